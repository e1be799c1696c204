"""A template: the paper, margins, fonts, colours, title and footer of the PDFs."""

import re
from pathlib import Path
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.places import shipped, with_home
from yatzy_cli.base.tomlfile import read_shipped_toml, read_toml
from yatzy_cli.core.documents import Document, DocumentError, Section
from yatzy_cli.core.names import suggestion

BUILT_IN = ("default", "large-print")
_PAPERS = {"a4": A4, "letter": LETTER}


class PageStyle(NamedTuple):
    source: str  # This is the template, for messages.
    paper: tuple[float, float]
    margin: float
    text_size: float
    title: str
    footer: str
    logo: Path | None
    regular: Path
    bold: Path
    fallback: Path | None  # It has the characters that the other two lack.
    colours: dict[str, str]


def load_style(template: str | None = None, paper: str | None = None, font: Path | None = None) -> PageStyle:
    name = template or "default"
    is_built_in = name.lower() in BUILT_IN
    path = shipped("templates", "layouts", f"{name.lower()}.toml") if is_built_in else with_home(name)
    if not path.exists():
        raise YatzyError(
            "unknown_template",
            _("“{name}” is neither a built-in template nor a file.", name=name),
            suggestion(name, BUILT_IN) or _("The built-in templates are {names}.", names=listed(BUILT_IN)),
        )
    try:
        section = _over_defaults(read_shipped_toml(path) if is_built_in else read_toml(path))
        fonts = section.table("fonts")
        colours = section.table("colours")
        regular = _file(fonts, "regular", path)
        section.document["paper"] = section.get("paper", str).strip().lower()
        return PageStyle(
            name,
            _PAPERS[paper or section.choice("paper", _PAPERS)],
            _measure(section, "margin", 5, 30) * mm,
            _measure(section, "text_size", 7, 16),
            _line(section, "title", 80),
            _line(section, "footer", 200),
            _file(section, "logo", path),
            regular or shipped("templates", "fonts", "DejaVuSans.ttf"),
            _file(fonts, "bold", path) or regular or shipped("templates", "fonts", "DejaVuSans-Bold.ttf"),
            font,
            {key: _colour(colours, key) for key in colours.document},
        )
    except DocumentError as error:
        raise YatzyError("invalid_template", f"{path}: {error.message}") from error


def _over_defaults(own: Document) -> Section:
    defaults = read_shipped_toml(shipped("templates", "layouts", "default.toml"))
    section = Section(own)
    section.only(defaults)
    merged = {**defaults, **own}
    for key in ("fonts", "colours"):
        if key in section:
            section.table(key).only(defaults[key])
            merged[key] = {**defaults[key], **own[key]}
    return Section(merged)


def _measure(section: Section, key: str, low: int, high: int) -> float:
    value: float = section.document[key] if type(section.document[key]) is int else section.get(key, float)
    if not low <= value <= high:
        raise section.error(key, _("must be from {low} to {high}", low=low, high=high))
    return value


def _line(section: Section, key: str, limit: int) -> str:
    return section.name(key, limit) if section.get(key, str).strip() else ""


def _file(section: Section, key: str, template: Path) -> Path | None:
    if not (name := _line(section, key, 250)):
        return None
    if not (path := template.parent / name).is_file():
        raise section.error(key, _("there is no file {file}", file=path))
    return path


def _colour(section: Section, key: str) -> str:
    text = section.get(key, str).strip()
    if not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", text):
        raise section.error(key, _('must be a colour, such as "#1a5c38"'))
    return text if len(text) == 7 else "#" + "".join(digit * 2 for digit in text[1:])

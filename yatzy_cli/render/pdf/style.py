"""Read a template: a TOML file that sets the paper, margins, fonts, colours, title and footer of the PDFs."""

import re
from pathlib import Path
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.places import expand_home, shipped
from yatzy_cli.base.tomlfile import read_shipped_toml, read_toml
from yatzy_cli.core.documents import Document, DocumentError, Section
from yatzy_cli.core.names import suggestion

BUILT_IN = ("default", "large-print")
_PAPERS = {"a4": A4, "letter": LETTER}


class PageStyle(NamedTuple):
    """A template as it was read. Lengths are in points."""

    source: str  # This is the template's name, for messages.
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
    """Read a built-in template or a file. `paper` goes before the template's own, and `font` is the fallback."""
    name = template or "default"
    is_built_in = name.lower() in BUILT_IN
    path = shipped("templates", "layouts", f"{name.lower()}.toml") if is_built_in else expand_home(name)
    if not path.exists():
        raise YatzyError(
            "unknown_template",
            _("“{name}” is neither a built-in template nor a file.", name=name),
            suggestion(name, BUILT_IN) or _("The built-in templates are {names}.", names=listed(BUILT_IN)),
        )
    try:
        document = read_shipped_toml(path) if is_built_in else read_toml(path)
        section = _merge_with_defaults(document)
        fonts = section.table("fonts")
        colours = section.table("colours")
        regular = _read_path(fonts, "regular", path)
        section.document["paper"] = section.get("paper", str).strip().lower()
        return PageStyle(
            source=name,
            paper=_PAPERS[paper or section.choice("paper", _PAPERS)],
            margin=_read_number(section, "margin", low=5, high=30) * mm,
            text_size=_read_number(section, "text_size", low=7, high=16),
            title=_read_text(section, "title", limit=80),
            footer=_read_text(section, "footer", limit=200),
            logo=_read_path(section, "logo", path),
            regular=regular or shipped("templates", "fonts", "DejaVuSans.ttf"),
            bold=_read_path(fonts, "bold", path) or regular or shipped("templates", "fonts", "DejaVuSans-Bold.ttf"),
            fallback=font,
            colours={key: _read_colour(colours, key) for key in colours.document},
        )
    except DocumentError as error:
        raise YatzyError("invalid_template", f"{path}: {error.message}") from error


def _merge_with_defaults(document: Document) -> Section:
    """Fill in what a template leaves out from the default one, and refuse any key that the default lacks."""
    defaults = read_shipped_toml(shipped("templates", "layouts", "default.toml"))
    section = Section(document)
    section.refuse_other_keys(defaults)
    merged = {**defaults, **document}
    for key in ("fonts", "colours"):
        if key in section:
            section.table(key).refuse_other_keys(defaults[key])
            merged[key] = {**defaults[key], **document[key]}
    return Section(merged)


def _read_number(section: Section, key: str, low: int, high: int) -> float:
    """Return a whole or a decimal number, and refuse one outside the limits."""
    is_whole = type(section.document[key]) is int
    value: float = section.document[key] if is_whole else section.get(key, float)
    if not low <= value <= high:
        raise section.error(key, _("must be from {low} to {high}", low=low, high=high))
    return value


def _read_text(section: Section, key: str, limit: int) -> str:
    """Return a line of at most `limit` characters. Unlike a name, it may be blank."""
    if not section.get(key, str).strip():
        return ""
    return section.name(key, limit)


def _read_path(section: Section, key: str, template: Path) -> Path | None:
    """Return the file that the key names, from the template's folder, or None if it is blank. Refuse a missing one."""
    name = _read_text(section, key, limit=250)
    if not name:
        return None
    path = template.parent / name
    if not path.is_file():
        raise section.error(key, _("there is no file {file}", file=path))
    return path


def _read_colour(section: Section, key: str) -> str:
    """Return a colour as "#rrggbb". It may be given as "#rgb"."""
    text = section.get(key, str).strip()
    if not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", text):
        raise section.error(key, _('must be a colour, such as "#1a5c38"'))
    if len(text) == len("#rrggbb"):
        return text
    return "#" + "".join(digit * 2 for digit in text[1:])

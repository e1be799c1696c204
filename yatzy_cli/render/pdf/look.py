"""A template: the paper, margins, fonts, colours, title and footer of the PDFs."""

import re
from pathlib import Path
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm

from yatzy_cli.core.names import suggestion
from yatzy_cli.core.shape import Document, Shape, ShapeError
from yatzy_cli.errors import YatzyError
from yatzy_cli.i18n import _, listed
from yatzy_cli.resources import shipped
from yatzy_cli.tomlfile import read_toml

BUILT_IN = ("default", "large-print")
_PAPERS = {"a4": A4, "letter": LETTER}


class Look(NamedTuple):
    source: str  # the template, for messages
    paper: tuple[float, float]
    margin: float
    text_size: float
    title: str
    footer: str
    logo: Path | None
    regular: Path
    bold: Path
    fallback: Path | None  # for the characters that the other two lack
    colours: dict[str, str]


def load_look(template: str | None = None, paper: str | None = None, font: Path | None = None) -> Look:
    name = template or "default"
    path = shipped("templates", "layouts", f"{name.lower()}.toml") if name.lower() in BUILT_IN else Path(name)
    if not path.exists():
        raise YatzyError(
            "unknown_template",
            _("“{name}” is neither a built-in template nor a file.", name=name),
            suggestion(name, BUILT_IN) or _("The built-in templates are {names}.", names=listed(BUILT_IN)),
        )
    try:
        shape = _over_defaults(read_toml(path))
        fonts, colours = shape.table("fonts"), shape.table("colours")
        regular = _file(fonts, "regular", path)
        shape.document["paper"] = shape.get("paper", str).strip().lower()
        return Look(
            name,
            _PAPERS[paper or shape.choice("paper", _PAPERS)],
            _measure(shape, "margin", 5, 30) * mm,
            _measure(shape, "text_size", 7, 16),
            _line(shape, "title", 80),
            _line(shape, "footer", 200),
            _file(shape, "logo", path),
            regular or shipped("templates", "fonts", "DejaVuSans.ttf"),
            _file(fonts, "bold", path) or regular or shipped("templates", "fonts", "DejaVuSans-Bold.ttf"),
            font,
            {key: _colour(colours, key) for key in colours.document},
        )
    except ShapeError as error:
        raise YatzyError("invalid_template", f"{path}: {error.message}") from error


def _over_defaults(own: Document) -> Shape:
    defaults, shape = read_toml(shipped("templates", "layouts", "default.toml")), Shape(own)
    shape.only(defaults)
    merged = {**defaults, **own}
    for key in ("fonts", "colours"):
        if key in shape:
            shape.table(key).only(defaults[key])
            merged[key] = {**defaults[key], **own[key]}
    return Shape(merged)


def _measure(shape: Shape, key: str, low: int, high: int) -> float:
    value: float = shape.document[key] if type(shape.document[key]) is int else shape.get(key, float)
    if not low <= value <= high:
        raise shape.error(key, _("must be from {low} to {high}", low=low, high=high))
    return value


def _line(shape: Shape, key: str, limit: int) -> str:
    return shape.name(key, limit) if shape.get(key, str).strip() else ""


def _file(shape: Shape, key: str, template: Path) -> Path | None:
    if not (name := _line(shape, key, 250)):
        return None
    if not (path := template.parent / name).is_file():
        raise shape.error(key, _("there is no file {file}", file=path))
    return path


def _colour(shape: Shape, key: str) -> str:
    text = shape.get(key, str).strip()
    if not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", text):
        raise shape.error(key, _('must be a colour, such as "#1a5c38"'))
    return text if len(text) == 7 else "#" + "".join(digit * 2 for digit in text[1:])

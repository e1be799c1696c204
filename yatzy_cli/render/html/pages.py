"""Filling a page's template in, with its links and its charts. Everything that goes into one is escaped."""

import datetime
import re
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from functools import cache
from math import floor
from typing import Literal, NamedTuple
from urllib.parse import quote, urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from yatzy_cli.base.i18n import _, day, decimal, language
from yatzy_cli.base.places import shipped
from yatzy_cli.render.html.tables import column_classes, table_class
from yatzy_cli.render.report import Chart, Report

# Like the language, this belongs to the request. It decides which buttons a page shows.
looking_as = ContextVar[Literal["organiser", "scorer", "visitor"]]("looking_as", default="visitor")


class Links:
    """Where the pages are, on the server."""

    is_live = True

    def static(self, file: str) -> str:
        return f"/static/{file}"

    def front(self) -> str:
        return "/"

    def game(self, game_id: int) -> str:
        return f"/games/{game_id}"

    def games(self, league: str | None = None, number: int = 1) -> str:
        return _with_query("/games", league=league, page=number if number > 1 else None)

    def standings(self, name: str, class_: str | None = None, clubs: bool = False, season: str | None = None) -> str:
        return _with_query(self.of("standings", name), clubs=1 if clubs else None, season=season, **{"class": class_})

    def all_standings(self) -> str:
        return "/standings"

    def evening(self, league: str | None, date: datetime.date | None = None) -> str:
        return _with_query("/evening", league=league, date=date)

    def night(self, league: str | None = None) -> str:
        return _with_query("/night", league=league)

    def printed_standings(self, name: str, season: str | None = None) -> str:
        return _with_query(self.of("print/standings", name), season=season)

    def players(self) -> str:
        return "/players"

    def player(self, name: str) -> str:
        return self.of("players", name)

    def of(self, kind: str, name: str) -> str:
        return f"/{kind}/{quote(name, safe='')}"


def _with_query(path: str, **values: object) -> str:
    query = urlencode({key: value for key, value in values.items() if value is not None})
    return f"{path}?{query}" if query else path


LIVE = Links()


class _Unindented(FileSystemLoader):
    """The templates are indented for their readers. A phone need not fetch all those spaces."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, file, is_current = super().get_source(environment, template)
        return re.sub(r"(?m)^ +", "", source), file, is_current


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=_Unindented(shipped("templates", "pages")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"_": _, "language": language, "day": day, "drawing_of": _drawing_of}
    environment.globals |= {"column_classes": column_classes, "table_class": table_class}
    environment.filters["whole_dates"] = _whole_dates
    environment.tests["a"] = lambda section, kind: type(section).__name__ == kind
    return environment


def _whole_dates(text: str) -> Markup:
    """Mark the dates in a text, so that no line is broken inside one."""
    return Markup(re.sub(r"[0-9]{2,4}[-.][0-9]{2}[-.][0-9]{2,4}", r"<time>\g<0></time>", str(escape(text))))


def page(template: str, links: Links | None, /, **values: object) -> str:
    """Return the page. One with no links stands alone, as a single file."""
    return _templates().get_template(f"{template}.html").render(links=links, role=looking_as.get(), **values)


def report_html(report: Report) -> str:
    sheet = shipped("templates", "static", "style.css").read_text(encoding="utf-8")
    style = Markup(f"<style>{sheet}</style>")
    return page("report", None, title=report.title, report=report, style=style)


def qr_image(url: str) -> str:
    import segno

    return segno.make(url, error="m").svg_data_uri(scale=8, light="#fff")


_WIDTH = 360
_HEIGHT = 170


class Drawing(NamedTuple):
    """A chart, ready for SVG."""

    lines: list[tuple[str, str]]  # Each has its name, and its points as SVG has them.
    high: str
    low: str
    ends: tuple[str, str]


def line_chart(
    series: Mapping[str, Sequence[float]], low: float, ends: tuple[str, str] = ("", ""), high: float = 0
) -> Drawing | None:
    high = high or max((value for values in series.values() if len(values) > 1 for value in values), default=low)
    if high == low:
        return None

    def points(values: Sequence[float]) -> str:
        step = _WIDTH / (len(values) - 1)
        return " ".join(
            f"{at * step:.1f},{_HEIGHT * (high - value) / (high - low):.1f}" for at, value in enumerate(values)
        )

    return Drawing([(name, points(values)) for name, values in series.items()], decimal(high, 0), decimal(low, 0), ends)


def _drawing_of(chart: Chart) -> Drawing | None:
    series = {name: [0, *(-gap for gap in gaps)] for name, gaps in chart.behind_the_leader().items()}
    lowest = min(min(values) for values in series.values())
    return line_chart(series, floor(lowest), (day(chart.days[0]), day(chart.days[-1])))

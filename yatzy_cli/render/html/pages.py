"""Fill in a page's template, with its links and its charts. Everything that goes into one is escaped."""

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
from yatzy_cli.render.game.scoreboard import absence
from yatzy_cli.render.html.tables import column_classes, table_class
from yatzy_cli.render.report import Chart, Report

# Like the language, this belongs to the request. It decides which buttons a page shows.
looking_as = ContextVar[Literal["organiser", "scorer", "visitor"]]("looking_as", default="visitor")

_DATE_PATTERN = r"[0-9]{2,4}[-.][0-9]{2}[-.][0-9]{2,4}"
_CHART_WIDTH = 360
_CHART_HEIGHT = 170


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
        """Return the address of one page of the list of games."""
        page_number = number if number > 1 else None
        return _with_query("/games", league=league, page=page_number)

    def standings(self, name: str, class_: str | None = None, clubs: bool = False, season: str | None = None) -> str:
        query = {"clubs": 1 if clubs else None, "season": season, "class": class_}
        return _with_query(self.of("standings", name), **query)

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
        """Return the address /kind/name, with the name escaped."""
        return f"/{kind}/{quote(name, safe='')}"


def _with_query(path: str, **values: object) -> str:
    """Return the path with a query of the values that are not None."""
    query = urlencode({key: value for key, value in values.items() if value is not None})
    return f"{path}?{query}" if query else path


LIVE = Links()


class Tab(NamedTuple):
    label: str
    url: str
    is_current: bool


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
    environment.globals |= {
        "_": _,
        "language": language,
        "day": day,
        "absence": absence,
        "drawing_of": _race_drawing,
        "column_classes": column_classes,
        "table_class": table_class,
    }
    environment.filters["whole_dates"] = _whole_dates
    environment.tests["a"] = _is_a
    return environment


def _is_a(section: object, class_name: str) -> bool:
    """Answer a template's test `section is a "Table"`."""
    return type(section).__name__ == class_name


def _whole_dates(text: str) -> Markup:
    """Mark the dates in a text, so that no line is broken inside one."""
    escaped = str(escape(text))
    return Markup(re.sub(_DATE_PATTERN, r"<time>\g<0></time>", escaped))


def page(template: str, links: Links | None, /, **values: object) -> str:
    """Return the page. One with no links stands alone, as a single file."""
    return _templates().get_template(f"{template}.html").render(links=links, role=looking_as.get(), **values)


def report_html(report: Report) -> str:
    """Return the report as a page that stands alone, with its style sheet inside it."""
    sheet = shipped("templates", "static", "style.css").read_text(encoding="utf-8")
    style = Markup(f"<style>{sheet}</style>")
    return page("report", None, title=report.title, report=report, style=style)


def qr_image(url: str) -> str:
    """Return a QR code for the address, as a data URI of an SVG picture."""
    import segno

    return segno.make(url, error="m").svg_data_uri(scale=8, light="#fff")


class Drawing(NamedTuple):
    """A chart, ready for SVG."""

    lines: list[tuple[str, str]]  # Each has its name, and its points as SVG has them.
    high: str  # This and the next are the labels at the top and at the bottom.
    low: str
    ends: tuple[str, str]  # These are the labels at the left and at the right.


def line_chart(
    series: Mapping[str, Sequence[float]], low: float, ends: tuple[str, str] = ("", ""), high: float = 0
) -> Drawing | None:
    """Return a chart with a line for each series, from `low` up to `high`, or with no `high` to the highest value.

    Return None if the chart would have no height, as when no series has two values to draw a line between.
    """
    if not high:
        peaks = [max(values) for values in series.values() if len(values) > 1]
        high = max(peaks, default=low)
    if high == low:
        return None
    lines = [(name, _svg_points(values, low, high)) for name, values in series.items()]
    return Drawing(lines, decimal(high, 0), decimal(low, 0), ends)


def _svg_points(values: Sequence[float], low: float, high: float) -> str:
    """Return the values, spaced evenly across the chart, as in "0.0,170.0 360.0,85.0"."""
    step = _CHART_WIDTH / (len(values) - 1)
    points = []
    for position, value in enumerate(values):
        x = position * step
        y = _CHART_HEIGHT * (high - value) / (high - low)
        points.append(f"{x:.1f},{y:.1f}")
    return " ".join(points)


def _race_drawing(chart: Chart) -> Drawing | None:
    """Return a chart of how far each player is behind the leader, or None if nobody ever is. All start level."""
    series = {}
    for name, gaps in chart.behind_the_leader().items():
        series[name] = [0.0] + [-gap for gap in gaps]
    lowest = min(min(values) for values in series.values())
    ends = (day(chart.days[0]), day(chart.days[-1]))
    return line_chart(series, floor(lowest), ends)

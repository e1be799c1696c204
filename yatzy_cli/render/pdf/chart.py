"""Draw the leaders' race on paper, to be read from a step away.

Points that only grow make lines that lie on top of each other, so it shows how far each is behind whoever leads.
The "plot" is the area that the lines are drawn in, with the leader along its top.
"""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from reportlab.lib.units import mm

from yatzy_cli.base.i18n import day, decimal
from yatzy_cli.render.pdf.pen import Area, Pen
from yatzy_cli.render.report import Chart

CHART_HEIGHT = 62 * mm
_LINE_WEIGHT = 2.4
_MOST_GRID_STEPS = 5


class _Look(NamedTuple):
    colour: str
    dash: Sequence[float]


# Each line has its own dashes and its own darkness too, so that they can be told apart in grey.
_LOOKS = (
    _Look("#000000", ()),
    _Look("#d55e00", (9, 3)),
    _Look("#00508c", (2.5, 2.5)),
    _Look("#e6a817", ()),
    _Look("#008a66", (9, 2.5, 2.5, 2.5)),
)


def draw_chart(pen: Pen, chart: Chart, area: Area) -> None:
    """Draw a line for each player, and to the right of it their name and their latest points."""
    line_height = 1.6 * pen.size
    left = area.x + 4 * pen.size
    plot = Area(left, area.y + line_height / 2, area.x + 0.7 * area.width - left, area.height - 2 * line_height)
    behind = chart.behind_the_leader()
    widest_gap = max(max(gaps) for gaps in behind.values())
    most_behind = max(1, math.ceil(widest_gap))
    _draw_grid(pen, plot, most_behind)
    xs = _draw_days(pen, plot, chart)

    looks = dict(zip(behind, cycle(_LOOKS)))
    paths = {name: _path(plot, xs, gaps, most_behind) for name, gaps in behind.items()}
    ranked = sorted(behind, key=lambda name: behind[name][-1])
    for name in reversed(ranked):
        pen.draw_line(paths[name], _LINE_WEIGHT, looks[name].colour, looks[name].dash)

    label_y = -math.inf
    for rank, name in enumerate(ranked):
        end_x, end_y = paths[name][-1]
        # Labels keep to the ends of their lines as far as the others leave room.
        highest = label_y + line_height
        lowest = plot.bottom - line_height * (len(ranked) - rank - 1)
        label_y = min(lowest, max(end_y, highest))
        sample_start = (plot.right + 4 * mm, label_y)
        sample_end = (plot.right + 12 * mm, label_y)
        pen.draw_line([(end_x, end_y), sample_start], 0.4)
        pen.draw_line([sample_start, sample_end], _LINE_WEIGHT, looks[name].colour, looks[name].dash)
        label = Area(plot.right + 13 * mm, label_y - line_height / 2, area.right - plot.right - 13 * mm, line_height)
        pen.write(f"{name} {decimal(chart.series[name][-1])}", label, 1.2, bold=True)


def _path(plot: Area, xs: Sequence[float], gaps: Sequence[float], most_behind: int) -> list[tuple[float, float]]:
    """Return the corners of one player's line, which begins level with the others in the plot's top left corner."""
    corners = [(plot.x, plot.y)]
    for x, gap in zip(xs, gaps, strict=True):
        corners.append((x, plot.y + plot.height * gap / most_behind))
    return corners


def _grid_step(most_behind: float) -> int:
    """Return the points between two grid lines: 1, 2 or 5 times a power of ten, so that five steps are enough."""
    least_step = max(1, most_behind / _MOST_GRID_STEPS)
    power: int = 10 ** math.floor(math.log10(least_step))
    for factor in (1, 2, 5):
        if _MOST_GRID_STEPS * power * factor >= most_behind:
            return power * factor
    return power * 10


def _draw_grid(pen: Pen, plot: Area, most_behind: int) -> None:
    for points in range(0, most_behind + 1, _grid_step(most_behind)):
        y = plot.y + plot.height * points / most_behind
        pen.draw_line([(plot.x, y), (plot.right, y)], 0.25)
        label = Area(plot.x - 4 * pen.size, y - 0.7 * pen.size, 3.5 * pen.size, 1.4 * pen.size)
        text = decimal(-points, 0) if points else "0"
        pen.write(text, label, align="right")


def _draw_days(pen: Pen, plot: Area, chart: Chart) -> list[float]:
    """Write as many dates as there is room for, and return the x of each step of the race.

    The steps are spaced by date if each has a date of its own. Otherwise they are spaced evenly, and only the first
    and the last get a date.
    """
    days = [date.toordinal() for date in chart.days if date]
    is_by_date = len(chart.days) > 1 and len(set(days)) == len(chart.days)
    times = days if is_by_date else list(range(len(chart.days)))
    start = times[0] - max(1, (times[-1] - times[0]) / len(times))  # Everyone starts level, a step earlier.
    xs = [plot.x + plot.width * (time - start) / (times[-1] - start) for time in times]
    width = 7 * pen.size
    free_from = -math.inf
    for x, date in zip(xs, chart.days, strict=True):
        label = Area(x - width / 2, plot.bottom + 5, width, 1.4 * pen.size)
        is_last = x == xs[-1]
        is_wanted = is_by_date or x == xs[0]
        has_room = label.x >= free_from and label.right <= xs[-1] - width / 2
        if is_last or (is_wanted and has_room):
            pen.draw_line([(x, plot.bottom), (x, plot.bottom + 4)])
            pen.write(day(date), label, 0.9, align="center")
            free_from = label.right + pen.size
    return xs

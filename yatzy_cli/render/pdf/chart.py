"""The leaders' race on paper, to be read from a step away.

Points that only grow make lines that lie on top of each other, so it shows how far each is behind whoever leads.
"""

import math
from collections.abc import Sequence
from itertools import cycle

from reportlab.lib.units import mm

from yatzy_cli.base.i18n import day, decimal
from yatzy_cli.render.pdf.pen import Area, Pen
from yatzy_cli.render.report import Chart

CHART_HEIGHT = 62 * mm
_WEIGHT = 2.4
# Each line has its own dashes and its own darkness too, so that they can be told apart in grey.
_LOOKS: tuple[tuple[str, Sequence[float]], ...] = (
    ("#000000", ()),
    ("#d55e00", (9, 3)),
    ("#00508c", (2.5, 2.5)),
    ("#e6a817", ()),
    ("#008a66", (9, 2.5, 2.5, 2.5)),
)


def draw_chart(pen: Pen, chart: Chart, area: Area) -> None:
    line_height = 1.6 * pen.size
    left = area.x + 4 * pen.size
    plot = Area(left, area.y + line_height / 2, area.x + 0.7 * area.width - left, area.height - 2 * line_height)
    behind = chart.behind_the_leader()
    most = max(1, math.ceil(max(map(max, behind.values()))))
    _draw_grid(pen, plot, most)
    xs = _draw_days(pen, plot, chart)
    looks = dict(zip(behind, cycle(_LOOKS)))
    paths = {
        name: [(plot.x, plot.y), *((x, plot.y + plot.height * gap / most) for x, gap in zip(xs, gaps, strict=True))]
        for name, gaps in behind.items()
    }
    ranked = sorted(behind, key=lambda name: behind[name][-1])
    for name in reversed(ranked):
        pen.line(paths[name], _WEIGHT, *looks[name])
    label_y = -math.inf
    for rank, name in enumerate(ranked):
        # Labels keep to the ends of their lines as far as the others leave room.
        lowest = plot.bottom - line_height * (len(ranked) - rank - 1)
        label_y = min(lowest, max(paths[name][-1][1], label_y + line_height))
        pen.line([paths[name][-1], (plot.right + 4 * mm, label_y)], 0.4)
        pen.line([(plot.right + 4 * mm, label_y), (plot.right + 12 * mm, label_y)], _WEIGHT, *looks[name])
        label = Area(plot.right + 13 * mm, label_y - line_height / 2, area.right - plot.right - 13 * mm, line_height)
        pen.write(f"{name} {decimal(chart.series[name][-1])}", label, 1.2, bold=True)


def _round_step(most: float) -> int:
    """Return 1, 2 or 5 times a power of ten, so that there are at most five grid lines."""
    power = 10 ** max(0, math.floor(math.log10(max(1, most / 5))))
    return int(next(power * factor for factor in (1, 2, 5, 10) if 5 * power * factor >= most))


def _draw_grid(pen: Pen, plot: Area, most: int) -> None:
    for points in range(0, most + 1, _round_step(most)):
        y = plot.y + plot.height * points / most
        pen.line([(plot.x, y), (plot.right, y)], 0.25)
        label = Area(plot.x - 4 * pen.size, y - 0.7 * pen.size, 3.5 * pen.size, 1.4 * pen.size)
        pen.write(decimal(-points, 0) if points else "0", label, align="right")


def _draw_days(pen: Pen, plot: Area, chart: Chart) -> list[float]:
    """Write as many dates as there is room for, and return where each step of the race is."""
    days = [date.toordinal() for date in chart.days if date]
    is_by_date = len(set(days)) == len(chart.days) > 1
    times = days if is_by_date else list(range(len(chart.days)))
    start = times[0] - max(1, (times[-1] - times[0]) / len(times))  # Everyone starts level, a step earlier.
    xs = [plot.x + plot.width * (time - start) / (times[-1] - start) for time in times]
    width = 7 * pen.size
    free_from = -math.inf
    for x, date in zip(xs, chart.days, strict=True):
        label = Area(x - width / 2, plot.bottom + 5, width, 1.4 * pen.size)
        has_room = label.x >= free_from and label.right <= xs[-1] - width / 2
        if x == xs[-1] or (has_room and (is_by_date or x == xs[0])):
            pen.line([(x, plot.bottom), (x, plot.bottom + 4)])
            pen.write(day(date), label, 0.9, align="center")
            free_from = label.right + pen.size
    return xs

"""Standings for the wall, with a chart of the leaders' points and the high scores."""

import math
from collections.abc import Sequence
from fractions import Fraction

from reportlab.lib.units import mm

from yatzy_cli.base.i18n import _, day
from yatzy_cli.core.league.standings import Race
from yatzy_cli.render.pdf.flow import Flow
from yatzy_cli.render.pdf.pen import Area, Pen, Printed
from yatzy_cli.render.pdf.style import PageStyle
from yatzy_cli.render.pdf.tournament import draw_chart
from yatzy_cli.render.report import Report
from yatzy_cli.render.tournament.chart import ChartRound

_SMALL = 0.85
# Lines are told apart by their dashes, so that black and white is enough.
_DASHES: tuple[tuple[float, ...], ...] = ((), (6, 2), (1.5, 1.5), (6, 2, 1.5, 2), (3, 3))


def standings_pdf(
    style: PageStyle,
    report: Report,
    chart: Race | None = None,
    records: Sequence[Report] = (),
    knockout: Sequence[ChartRound] = (),
) -> Printed:
    """`records` are the high scores at several lengths, the longest first. One that keeps to the page is taken."""
    pen = Pen(style, report.title)
    flow = Flow(pen, report.title, " · ".join(filter(None, [style.title, report.subtitle])))
    flow.report(report)
    heading, tallest, lowest = 2.7 * pen.size, 6 * mm * pen.size, 3.5 * mm * pen.size
    records = [each for each in records if each.table.rows]

    def room_for_chart(shown: Report) -> float:
        return flow.room.height - 2 * heading - flow.height_of(shown, _SMALL)

    fitting = next((each for each in records if room_for_chart(each) >= lowest), None)
    if chart and chart.names:
        height = min(tallest, room_for_chart(fitting)) if fitting else tallest
        flow.gap(0.5)
        flow.heading(_("The leaders' points over time"), height)
        _draw_chart(pen, chart, flow.take(height))
    if records:
        shown = fitting or records[0]
        flow.gap(0.5)
        flow.heading(_("High scores"), flow.height_of(shown, _SMALL) - 1)
        flow.report(shown, _SMALL)
    flow.end()
    if knockout:
        draw_chart(pen, report.title, knockout)
    return pen.finish()


def _round_step(most: float) -> int:
    """1, 2 or 5 times a power of ten, giving at most five grid lines."""
    power = 10 ** max(0, math.floor(math.log10(max(1, most / 5))))
    return int(next(power * factor for factor in (1, 2, 5, 10) if 5 * power * factor >= most))


def _draw_chart(pen: Pen, chart: Race, area: Area) -> None:
    line_height = 1.3 * pen.size
    plot = Area(
        area.x + 4 * pen.size, area.y + line_height, 0.76 * area.width - 4 * pen.size, area.height - 2.6 * line_height
    )
    finals = chart.steps[-1][1]
    step = _round_step(float(max(finals)))
    top = max(step, math.ceil(max(finals)))

    def y_of(points: Fraction | int) -> float:
        return plot.bottom - plot.height * float(points) / top

    for points in range(0, top + 1, step):
        pen.line([(plot.x, y_of(points)), (plot.right, y_of(points))], 0.25)
        pen.write(
            str(points),
            Area(area.x, y_of(points) - line_height / 2, 3.6 * pen.size, line_height),
            0.75,
            align="right",
            colour="faint",
        )
    days = [date.toordinal() for date, _points in chart.steps if date]
    by_date = len(set(days)) == len(chart.steps) > 1
    times = days if by_date else list(range(len(chart.steps)))
    start = times[0] - max(1, (times[-1] - times[0]) / len(times))  # Everyone starts from nothing, a step earlier.
    xs = [plot.x + plot.width * (time - start) / (times[-1] - start) for time in times]
    free_from = area.x
    for x, (date, _points) in zip(xs, chart.steps, strict=True):
        label = Area(x - 3 * pen.size, plot.bottom + 3, 6 * pen.size, line_height)
        if x == xs[-1] or (label.x >= free_from and label.right <= xs[-1] - 3 * pen.size and (by_date or x == xs[0])):
            pen.line([(x, plot.bottom), (x, plot.bottom + 3)])
            pen.write(day(date), label, 0.7, align="center", colour="faint")
            free_from = label.right + pen.size
    ranked = sorted(range(len(finals)), key=lambda at: -finals[at])
    label_y = area.y - line_height / 2
    for rank, at in enumerate(ranked):
        path = [
            (plot.x, plot.bottom),
            *((x, y_of(points[at])) for x, (_date, points) in zip(xs, chart.steps, strict=True)),
        ]
        pen.line(path, 1.1, "ink", _DASHES[at])
        pen.dot(*path[-1], 1.6)
        # Labels keep to the ends of their lines as far as the others leave room.
        lowest = area.bottom - line_height * (len(ranked) - rank - 0.5)
        label_y = min(lowest, max(path[-1][1], label_y + line_height))
        pen.line([path[-1], (plot.right + 4 * mm, label_y)], 0.3)
        left = plot.right + 5 * mm
        pen.write(chart.names[at], Area(left, label_y - line_height / 2, area.right - left, line_height), 0.9)

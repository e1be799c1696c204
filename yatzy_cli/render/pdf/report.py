"""A report as a PDF."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import cycle

from reportlab.lib.units import mm

from yatzy_cli.base.i18n import _, day
from yatzy_cli.render.pdf.flow import Flow
from yatzy_cli.render.pdf.pen import Area, Pen, Printed
from yatzy_cli.render.pdf.style import PageStyle
from yatzy_cli.render.report import Bracket, BracketSeat, Chart, Lines, Report, Section, SideBySide, Table

_SMALL = 0.85
_GUTTER = 10 * mm
_CHART_HEIGHT = 10  # in lines of type
_TABLE_WIDTH = 16  # in a bracket, in lines of type
# Lines are told apart by their dashes, so that black and white is enough.
_DASHES: tuple[tuple[float, ...], ...] = ((), (6, 2), (1.5, 1.5), (6, 2, 1.5, 2), (3, 3))


def report_pdf(style: PageStyle, report: Report, *shorter: Report) -> Printed:
    """If the report spills onto a second page, the first of its `shorter` forms that does not is taken."""
    pen = _drawn(style, report)
    if pen.pages == 2:
        pen = next((each for each in map(partial(_drawn, style), shorter) if each.pages == 1), pen)
    return pen.finish()


def _drawn(style: PageStyle, report: Report) -> Pen:
    pen = Pen(style, report.title)
    flow = Flow(pen, report.title, " · ".join(filter(None, [style.title, report.subtitle])))
    sections = list(report.shown())
    # On a wall, the winners are read first.
    sections.sort(key=lambda section: not (isinstance(section, Lines) and section.style == "leader"))
    for section in sections:
        draw_section(flow, section)
    flow.end()
    for section in sections:
        if isinstance(section, Bracket):
            _draw_bracket(pen, report.title, section)
    return pen


def draw_section(flow: Flow, section: Section, scale: float = 1) -> None:
    match section:
        case Lines(texts, "note"):
            flow.paragraphs(texts, _SMALL * scale, colour="faint")
        case Lines(texts, style):
            flow.paragraphs(texts, scale, bold=style == "leader")
            flow.gap(0.4)
        case Table():
            if section.title:
                scale *= _SMALL
                flow.heading(section.title, _height_of(flow, section))
            flow.table(section, scale)
            flow.gap(0.6 if section.title else 1)
        case SideBySide(tables):
            _draw_side_by_side(flow, tables)
        case Chart():
            flow.heading(section.title, height := _CHART_HEIGHT * flow.pen.size)
            _draw_chart(flow.pen, section, flow.take(height))


def _height_of(flow: Flow, small: Table) -> float:
    return flow.row_height(small, _SMALL) * (len(small.rows) + 1.4)


def _draw_side_by_side(flow: Flow, tables: Sequence[Table]) -> None:
    flow.need(3 * flow.pen.size + max(_height_of(flow, table) for table in tables))
    room, rooms_left = flow.room, []
    width = (room.width - _GUTTER) / 2
    for at, table in enumerate(tables):
        flow.room = room._replace(x=room.x + at * (width + _GUTTER), width=width)
        draw_section(flow, table)
        rooms_left.append(flow.room)
    flow.room = max(rooms_left, key=lambda left: left.y)._replace(x=room.x, width=room.width)


def _round_step(most: float) -> int:
    """1, 2 or 5 times a power of ten, giving at most five grid lines."""
    power = 10 ** max(0, math.floor(math.log10(max(1, most / 5))))
    return int(next(power * factor for factor in (1, 2, 5, 10) if 5 * power * factor >= most))


def _draw_chart(pen: Pen, chart: Chart, area: Area) -> None:
    line_height = 1.3 * pen.size
    plot = Area(
        area.x + 4 * pen.size, area.y + line_height, 0.76 * area.width - 4 * pen.size, area.height - 2.6 * line_height
    )
    most = max(map(max, chart.series.values()))
    step = _round_step(most)
    top = max(step, math.ceil(most))

    def y_of(points: float) -> float:
        return plot.bottom - plot.height * points / top

    for points in range(0, top + 1, step):
        pen.line([(plot.x, y_of(points)), (plot.right, y_of(points))], 0.25)
        pen.write(
            str(points),
            Area(area.x, y_of(points) - line_height / 2, 3.6 * pen.size, line_height),
            0.75,
            align="right",
            colour="faint",
        )
    days = [date.toordinal() for date in chart.days if date]
    by_date = len(set(days)) == len(chart.days) > 1
    times = days if by_date else list(range(len(chart.days)))
    start = times[0] - max(1, (times[-1] - times[0]) / len(times))  # Everyone starts from nothing, a step earlier.
    xs = [plot.x + plot.width * (time - start) / (times[-1] - start) for time in times]
    free_from = area.x
    for x, date in zip(xs, chart.days, strict=True):
        label = Area(x - 3 * pen.size, plot.bottom + 3, 6 * pen.size, line_height)
        if x == xs[-1] or (label.x >= free_from and label.right <= xs[-1] - 3 * pen.size and (by_date or x == xs[0])):
            pen.line([(x, plot.bottom), (x, plot.bottom + 3)])
            pen.write(day(date), label, 0.7, align="center", colour="faint")
            free_from = label.right + pen.size
    dashes = dict(zip(chart.series, cycle(_DASHES)))
    ranked = sorted(chart.series, key=lambda name: -chart.series[name][-1])
    label_y = area.y - line_height / 2
    for rank, name in enumerate(ranked):
        path = [(plot.x, plot.bottom), *zip(xs, map(y_of, chart.series[name]), strict=True)]
        pen.line(path, 1.1, "ink", dashes[name])
        pen.dot(*path[-1], 1.6)
        # Labels keep to the ends of their lines as far as the others leave room.
        lowest = area.bottom - line_height * (len(ranked) - rank - 0.5)
        label_y = min(lowest, max(path[-1][1], label_y + line_height))
        pen.line([path[-1], (plot.right + 4 * mm, label_y)], 0.3)
        left = plot.right + 5 * mm
        pen.write(name, Area(left, label_y - line_height / 2, area.right - left, line_height), 0.9)


def _draw_bracket(pen: Pen, title: str, bracket: Bracket) -> None:
    flow = Flow(pen, title, _("Who went on, and to which table"))
    across, line = max(1, int(flow.room.width / (_TABLE_WIDTH * pen.size))), 1.35 * pen.size
    for round_name, named_tables in bracket.rounds.items():
        tables = list(named_tables.items())
        height = line * (1.5 + max(map(len, named_tables.values()), default=0))
        flow.heading(round_name, height)
        for start in range(0, len(tables), across):
            beside, row = tables[start : start + across], flow.take(min(height, pen.body.height))
            width = row.width / across
            left = row.x + (across - len(beside)) * width / 2
            for at, (name, seats) in enumerate(beside):
                _bracket_table(pen, name, seats, Area(left + at * width, row.y, width, row.height).inset(1 * mm))
            flow.gap(0.5)
    flow.end()


def _bracket_table(pen: Pen, name: str, seats: Sequence[BracketSeat], area: Area) -> None:
    line = area.inset(2 * mm)._replace(
        y=area.y + 0.5 * mm, height=min(1.35 * pen.size, area.height / (1.5 + len(seats)))
    )
    pen.write(name, line, 0.8, colour="faint")
    for seat in seats:
        line = line._replace(y=line.bottom)
        if seat.went_on:
            pen.shade(line.inset(-1 * mm))
        pen.write(seat.name, line._replace(width=0.6 * line.width), 0.85, bold=seat.went_on)
        total = line._replace(x=line.x + 0.6 * line.width, width=0.17 * line.width)
        pen.write("–" if seat.total is None else str(seat.total), total, 0.85, align="right", bold=seat.went_on)
        pen.write(seat.to, line._replace(x=total.right + 1 * mm, width=0.23 * line.width - 1 * mm), 0.8, align="right")
    pen.outline(area, 0.5, 1.5 * mm)

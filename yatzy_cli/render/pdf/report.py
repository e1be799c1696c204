"""A report as a PDF."""

from collections.abc import Sequence

from reportlab.lib.units import mm

from yatzy_cli.base.i18n import _
from yatzy_cli.render.pdf.chart import CHART_HEIGHT, draw_chart
from yatzy_cli.render.pdf.flow import ROOMY, Flow, Setting
from yatzy_cli.render.pdf.pen import Area, Pen, Printed
from yatzy_cli.render.pdf.style import PageStyle
from yatzy_cli.render.report import Bracket, BracketSeat, Chart, Lines, Report, Section, SideBySide, Table

_SMALL = 0.85
_GUTTER = 10 * mm
_TABLE_WIDTH = 16  # It is measured in lines of type.
# A table that spills onto a second page is set closer, down to these heights of a row and sizes of type.
_CLOSER = (Setting(1.5, 1), Setting(1.3, 0.95), Setting(1.2, 0.85))


def report_pdf(style: PageStyle, report: Report, *shorter: Report) -> Printed:
    """Draw the report. If it spills onto a second page, take the first shorter or closer form that does not."""
    pen = _drawn(style, report, ROOMY)
    if pen.pages == 2:
        shortest = shorter[-1] if shorter else report
        forms = [*((form, ROOMY) for form in shorter), *((shortest, setting) for setting in _CLOSER)]
        pens = (_drawn(style, form, setting) for form, setting in forms)
        pen = next((tried for tried in pens if tried.pages == 1), pen)
    return pen.finish()


def _drawn(style: PageStyle, report: Report, setting: Setting) -> Pen:
    pen = Pen(style, report.title)
    flow = Flow(pen, report.title, " · ".join(filter(None, [style.title, report.subtitle])), setting=setting)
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
            flow.heading(section.title, CHART_HEIGHT)
            draw_chart(flow.pen, section, flow.take(CHART_HEIGHT))


def _height_of(flow: Flow, small: Table) -> float:
    return flow.row_height(small, _SMALL) * (len(small.rows) + 1.4)


def _draw_side_by_side(flow: Flow, tables: Sequence[Table]) -> None:
    flow.need(3 * flow.pen.size + max(_height_of(flow, table) for table in tables))
    room = flow.room
    rooms_left = []
    width = (room.width - _GUTTER) / 2
    for at, table in enumerate(tables):
        flow.room = room._replace(x=room.x + at * (width + _GUTTER), width=width)
        draw_section(flow, table)
        rooms_left.append(flow.room)
    flow.room = max(rooms_left, key=lambda left: left.y)._replace(x=room.x, width=room.width)


def _draw_bracket(pen: Pen, title: str, bracket: Bracket) -> None:
    flow = Flow(pen, title, _("Who went on, and to which table"))
    across = max(1, int(flow.room.width / (_TABLE_WIDTH * pen.size)))
    line = 1.35 * pen.size
    for round_name, named_tables in bracket.rounds.items():
        tables = list(named_tables.items())
        height = line * (1.5 + max(map(len, named_tables.values()), default=0))
        flow.heading(round_name, height)
        for start in range(0, len(tables), across):
            beside = tables[start : start + across]
            row = flow.take(min(height, pen.body.height))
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

"""Draw a report as a PDF. A bracket shows a knockout's tables, round by round."""

from collections.abc import Sequence

from reportlab.lib.units import mm

from yatzy_cli.base.i18n import _
from yatzy_cli.render.pdf.chart import CHART_HEIGHT, draw_chart
from yatzy_cli.render.pdf.flow import ROOMY, Flow, Spacing
from yatzy_cli.render.pdf.pen import Area, Pen, Printed
from yatzy_cli.render.pdf.style import PageStyle
from yatzy_cli.render.report import Bracket, BracketSeat, Chart, Lines, Report, Section, SideBySide, Table
from yatzy_cli.render.text import join_with_dots

_SMALL = 0.85  # This is the scale of the type in notes, and in tables with a title of their own.
_GUTTER = 10 * mm
_BRACKET_TABLE_WIDTH = 16  # It is measured in lines of type.
# A table that spills onto a second page is set closer, down to these heights of a row and sizes of type.
_CLOSER = (Spacing(1.5, 1), Spacing(1.3, 0.95), Spacing(1.2, 0.85))


def report_pdf(style: PageStyle, report: Report, *shorter: Report) -> Printed:
    """Draw the report. If it spills onto a second page, take the first shorter or closer form that does not."""
    pen = _draw_report(style, report, ROOMY)
    if pen.pages == 2:
        shortest = shorter[-1] if shorter else report
        attempts = [(form, ROOMY) for form in shorter]
        attempts += [(shortest, spacing) for spacing in _CLOSER]
        for form, spacing in attempts:
            attempt = _draw_report(style, form, spacing)
            if attempt.pages == 1:
                return attempt.finish()
    return pen.finish()


def _draw_report(style: PageStyle, report: Report, spacing: Spacing) -> Pen:
    """Draw the report with a new pen, and return that pen unfinished."""
    pen = Pen(style, report.title)
    flow = Flow(pen, report.title, join_with_dots(style.title, report.subtitle), spacing=spacing)
    sections = list(report.shown())
    # On a wall, the winners are read first.
    winners = [section for section in sections if _is_about_the_winners(section)]
    others = [section for section in sections if not _is_about_the_winners(section)]
    for section in winners + others:
        draw_section(flow, section)
    flow.end_page()
    for section in sections:
        if isinstance(section, Bracket):
            _draw_bracket(pen, report.title, section)
    return pen


def _is_about_the_winners(section: Section) -> bool:
    return isinstance(section, Lines) and section.style == "leader"


def draw_section(flow: Flow, section: Section, scale: float = 1) -> None:
    """Draw any section but a bracket, which has pages of its own."""
    match section:
        case Lines(texts, "note"):
            flow.write_paragraphs(texts, _SMALL * scale, colour="faint")
        case Lines(texts, style):
            flow.write_paragraphs(texts, scale, bold=style == "leader")
            flow.leave_gap(0.4)
        case Table() if section.title:
            flow.write_heading(section.title, _small_table_height(flow, section))
            flow.draw_table(section, scale * _SMALL)
            flow.leave_gap(0.6)
        case Table():
            flow.draw_table(section, scale)
            flow.leave_gap(1)
        case SideBySide(tables):
            _draw_side_by_side(flow, tables)
        case Chart():
            flow.write_heading(section.title, CHART_HEIGHT)
            draw_chart(flow.pen, section, flow.take(CHART_HEIGHT))


def _small_table_height(flow: Flow, table: Table) -> float:
    """Return the height of a table in small type, with its header."""
    return flow.row_height(table, _SMALL) * (len(table.rows) + 1.4)


def _draw_side_by_side(flow: Flow, tables: Sequence[Table]) -> None:
    """Draw each table in half the width, and go on under the longer of them."""
    tallest = max(_small_table_height(flow, table) for table in tables)
    flow.make_room(3 * flow.pen.size + tallest)
    room = flow.room
    rooms_left = []
    width = (room.width - _GUTTER) / 2
    for position, table in enumerate(tables):
        flow.room = room._replace(x=room.x + position * (width + _GUTTER), width=width)
        draw_section(flow, table)
        rooms_left.append(flow.room)
    lowest = max(rooms_left, key=lambda room_left: room_left.y)
    flow.room = lowest._replace(x=room.x, width=room.width)


def _draw_bracket(pen: Pen, title: str, bracket: Bracket) -> None:
    """Draw each round's tables in centred rows, beginning on a new page."""
    flow = Flow(pen, title, _("Who went on, and to which table"))
    tables_across = max(1, int(flow.room.width / (_BRACKET_TABLE_WIDTH * pen.size)))
    line_height = 1.35 * pen.size
    for round_name, seats_by_table in bracket.rounds.items():
        tables = list(seats_by_table.items())
        most_seats = max((len(seats) for seats in seats_by_table.values()), default=0)
        height = line_height * (1.5 + most_seats)
        flow.write_heading(round_name, height)
        for start in range(0, len(tables), tables_across):
            in_this_row = tables[start : start + tables_across]
            row = flow.take(min(height, pen.body.height))
            width = row.width / tables_across
            left = row.x + (tables_across - len(in_this_row)) * width / 2
            for position, (name, seats) in enumerate(in_this_row):
                area = Area(left + position * width, row.y, width, row.height)
                _draw_bracket_table(pen, name, seats, area.inset(1 * mm))
            flow.leave_gap(0.5)
    flow.end_page()


def _draw_bracket_table(pen: Pen, name: str, seats: Sequence[BracketSeat], area: Area) -> None:
    line_height = min(1.35 * pen.size, area.height / (1.5 + len(seats)))
    line = area.inset(2 * mm)._replace(y=area.y + 0.5 * mm, height=line_height)
    pen.write(name, line, 0.8, colour="faint")
    for seat in seats:
        line = line._replace(y=line.bottom)
        if seat.went_on:
            pen.shade(line.inset(-1 * mm))
        name_cell = line._replace(width=0.6 * line.width)
        total_cell = line._replace(x=name_cell.right, width=0.17 * line.width)
        next_table_cell = line._replace(x=total_cell.right + 1 * mm, width=0.23 * line.width - 1 * mm)
        total = "–" if seat.total is None else str(seat.total)
        pen.write(seat.name, name_cell, 0.85, bold=seat.went_on)
        pen.write(total, total_cell, 0.85, align="right", bold=seat.went_on)
        pen.write(seat.next_table, next_table_cell, 0.8, align="right")
    pen.outline(area, 0.5, 1.5 * mm)

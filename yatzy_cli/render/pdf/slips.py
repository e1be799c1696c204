"""Draw the slips that a tournament's players are handed. Each has a start number, and a table for each round."""

from collections.abc import Sequence

from reportlab.lib.units import mm

from yatzy_cli.base.i18n import _
from yatzy_cli.render.pdf.pen import Area, Pen, Printed
from yatzy_cli.render.pdf.style import PageStyle
from yatzy_cli.render.text import join_with_dots, split_evenly
from yatzy_cli.render.tournament.entrants import Slip

# These two are measured in lines of type. The first includes one row of rounds.
_SLIP_HEIGHT = 14
_FURTHER_ROW_HEIGHT = 5
_ROUNDS_IN_A_ROW = 7


def slips_pdf(style: PageStyle, name: str, date: str, slips: Sequence[Slip], url: str = "") -> Printed:
    """Draw the slips two across, with lines to cut along. With a `url`, each gets a QR code."""
    pen = Pen(style, _("Slips: {name}", name=name))
    frame = pen.frame
    heading = join_with_dots(name, date)
    most_rounds = max((len(slip.tables) for slip in slips), default=1)
    further_rows = max(0, most_rounds - 1) // _ROUNDS_IN_A_ROW
    least_height = (_SLIP_HEIGHT + _FURTHER_ROW_HEIGHT * further_rows) * pen.size
    slips_down = max(1, int(frame.height / least_height))
    slips_on_a_page = 2 * slips_down
    for start in range(0, len(slips), slips_on_a_page):
        for position, slip in enumerate(slips[start : start + slips_on_a_page]):
            row, column = divmod(position, 2)
            x = frame.x + column * frame.width / 2
            y = frame.y + row * frame.height / slips_down
            area = Area(x, y, frame.width / 2, frame.height / slips_down)
            corners = [(area.x, area.y), (area.right, area.y), (area.right, area.bottom), (area.x, area.bottom)]
            pen.draw_line([*corners, corners[0]], 0.3)
            _draw_slip(pen, heading, slip, area.inset(5 * mm, 4 * mm), url)
        pen.end_page()
    return pen.finish()


def _draw_slip(pen: Pen, heading: str, slip: Slip, area: Area, url: str) -> None:
    line = pen.size
    if url:
        side = 6.2 * line
        pen.draw_qr_code(url, Area(area.right - side, area.y, side, side))
        width = area.width - side
        number_width = 0.18 * area.width
    else:
        width = area.width
        number_width = 0.24 * area.width
    pen.write(heading, area._replace(width=width, height=1.4 * line), 0.85, colour="faint")
    name = Area(area.x, area.y + 1.5 * line, width - number_width, 2.8 * line)
    pen.write(slip.name, name, 1.7, bold=True)
    pen.write(slip.club_and_class, name._replace(y=name.bottom, height=1.5 * line))
    number_box = Area(name.right + 2 * mm, name.y, number_width - 2 * mm, 4 * line)
    _draw_start_number(pen, slip.number, number_box)

    top = area.y + 6.4 * line
    rows = split_evenly(slip.tables, _ROUNDS_IN_A_ROW)
    for row, rounds in enumerate(rows):
        cell_width = area.width / max(4, len(rows[0]))
        cell_height = (area.bottom - top) / len(rows)
        for column, (round_name, table) in enumerate(rounds):
            cell = Area(area.x + column * cell_width, top + row * cell_height, cell_width, cell_height)
            _draw_round(pen, round_name, table, cell.inset(0.5 * mm, 0.3 * mm))


def _draw_start_number(pen: Pen, number: int, box: Area) -> None:
    pen.outline(box, 1, 2 * mm)
    pen.write(_("No."), box._replace(height=1.4 * pen.size), 0.7, align="center", colour="faint")
    digits = box.inset(1 * mm)._replace(y=box.y + pen.size, height=2.8 * pen.size)
    pen.write(str(number), digits, 2.1, align="center", bold=True)


def _draw_round(pen: Pen, round_name: str, table: int, cell: Area) -> None:
    """Draw a shaded cell with the round's name, and the table's number in large type."""
    pen.shade(cell)
    line = cell._replace(height=cell.height / 4).inset(0.5 * mm)
    pen.write(round_name, line._replace(y=cell.y + 0.03 * cell.height), 0.8, align="center")
    pen.write(_("Table"), line._replace(y=cell.y + 0.27 * cell.height), 0.65, align="center", colour="faint")
    digits = line._replace(y=cell.y + 0.47 * cell.height, height=cell.height / 2)
    pen.write(str(table), digits, 1.9, align="center", bold=True)

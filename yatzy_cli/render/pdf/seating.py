"""Draw a round's seating, in type that reads from a wall.

The "finder" lists the players by name, each with the number of their table. A scale multiplies the size of type.
"""

from collections.abc import Sequence
from math import ceil

from reportlab.lib.units import mm

from yatzy_cli.base.i18n import _
from yatzy_cli.render.pdf.flow import Flow
from yatzy_cli.render.pdf.pen import Area, Pen, Printed
from yatzy_cli.render.pdf.style import PageStyle
from yatzy_cli.render.text import spread
from yatzy_cli.render.tournament.seating import RoundView, TableView

_SCALE = 1.8
_SMALLEST_SCALE = 1.25
_ROW = 1.5  # This is the height of a row, in sizes of its type.
_GUTTER = 8 * mm
_QR_SIDE = 32 * mm


def seating_pdf(style: PageStyle, name: str, views: Sequence[RoundView], url: str = "") -> Printed:
    """Draw each round's finder, and then its tables. With a `url`, the finder's pages get a QR code."""
    pen = Pen(style, _("Seating: {name}", name=name))
    for view in views:
        title = f"{name} · {view.title}"
        _draw_finder(Flow(pen, title, _("Find your table")), view, url)
        _draw_tables(Flow(pen, title, _("Players, the starter first")), view)
    return pen.finish()


def _halves(area: Area) -> list[Area]:
    """Return the left and the right half, with a gutter between them."""
    width = (area.width - _GUTTER) / 2
    return [area._replace(width=width), area._replace(x=area.right - width, width=width)]


def _draw_finder(flow: Flow, view: RoundView, url: str) -> None:
    """List the players down the left half of each page, and then down the right."""
    pen = flow.pen
    seats = view.finder()
    room = flow.room.height
    if url:
        room -= _QR_SIDE
    # The type gives way a little, if that saves a page.
    rows_in_smallest_type = int(room / (_ROW * _SMALLEST_SCALE * pen.size))
    pages = spread(len(seats), 2 * rows_in_smallest_type)
    most_rows = max(1, ceil(len(pages[0]) / 2))
    scale = min(_SCALE, room / (_ROW * most_rows * pen.size))
    height = _ROW * scale * pen.size
    number_width = 2.6 * scale * pen.size
    for page in pages:
        rows = ceil(len(page) / 2)
        body = flow.take(pen.body.height)
        if url:
            _draw_qr_code(pen, url, body)
        for position, (player, table) in enumerate(seats[page.start : page.stop]):
            half, row = divmod(position, rows)
            line = _halves(body)[half]._replace(y=body.y + row * height, height=height)
            name_cell = line._replace(width=line.width - number_width)
            number_cell = line._replace(x=line.right - number_width, width=number_width)
            pen.write(player, name_cell, scale)
            pen.write(str(table), number_cell, scale, align="right", bold=True)
            pen.underline(line)
    flow.end_page()


def _draw_qr_code(pen: Pen, url: str, body: Area) -> None:
    """Draw it in the bottom right corner, with a caption to its left."""
    code = Area(body.right - _QR_SIDE, body.bottom - _QR_SIDE, _QR_SIDE, _QR_SIDE)
    pen.draw_qr_code(url, code)
    caption = Area(body.x, code.y, body.width - _QR_SIDE, _QR_SIDE)
    pen.write(_("Your tables and results, on your phone") + " →", caption, 1.3, align="right")


def _draw_tables(flow: Flow, view: RoundView) -> None:
    """Draw the tables two by two, each with its players under it."""
    pen = flow.pen
    height = 1.3 * _SCALE * pen.size
    for start in range(0, len(view.tables), 2):
        pair = view.tables[start : start + 2]
        most_seats = max(len(table.players) for table in pair)
        flow.make_room(min(pen.body.height, (most_seats + 1.2) * height))
        heads = _halves(flow.take(1.2 * height))
        for table, head in zip(pair, heads, strict=False):
            _draw_table_head(pen, table, head)
        for seat in range(most_seats):
            lines = _halves(flow.take(height))
            for table, line in zip(pair, lines, strict=False):
                if seat < len(table.players):
                    pen.write(table.marked_names[seat], line, _SCALE)
        flow.leave_gap(1.5)
    flow.end_page()


def _draw_table_head(pen: Pen, table: TableView, head: Area) -> None:
    left = head._replace(width=0.65 * head.width)
    pen.write(_("Table {table}", table=table.table), left, 1.1 * _SCALE, bold=True)
    if table.game:
        right = head._replace(x=head.x + 0.7 * head.width, width=0.3 * head.width)
        pen.write(_("Game {game}", game=table.game), right, align="right", colour="faint")
    pen.underline(head, 1, "ink")

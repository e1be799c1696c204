"""A round's seating, in type that reads from a wall."""

from collections.abc import Sequence

from reportlab.lib.units import mm

from yatzy_cli.base.i18n import _
from yatzy_cli.render.pdf.flow import Flow
from yatzy_cli.render.pdf.pen import Area, Pen, Printed
from yatzy_cli.render.pdf.style import PageStyle
from yatzy_cli.render.text import spread
from yatzy_cli.render.tournament.seating import RoundView

_SCALE = 1.8
_SMALLEST_SCALE = 1.25
_ROW = 1.5  # This is the height of a row, in sizes of its type.
_GUTTER = 8 * mm
_CODE = 32 * mm


def seating_pdf(style: PageStyle, name: str, views: Sequence[RoundView], url: str = "") -> Printed:
    pen = Pen(style, _("Seating: {name}", name=name))
    for view in views:
        _finder(Flow(pen, f"{name} · {view.title}", _("Find your table")), view, url)
        _tables(Flow(pen, f"{name} · {view.title}", _("Players, the starter first")), view)
    return pen.finish()


def _halves(area: Area) -> list[Area]:
    width = (area.width - _GUTTER) / 2
    return [area._replace(width=width), area._replace(x=area.right - width, width=width)]


def _finder(flow: Flow, view: RoundView, url: str) -> None:
    pen = flow.pen
    seats = view.finder()
    room = flow.room.height - _CODE * bool(url)
    # The type gives way a little, if that saves a page.
    pages = spread(len(seats), 2 * int(room / (_ROW * _SMALLEST_SCALE * pen.size)))
    most_rows = max(1, -(-len(pages[0]) // 2))
    scale = min(_SCALE, room / (_ROW * most_rows * pen.size))
    height = _ROW * scale * pen.size
    for run in pages:
        page = seats[run.start : run.stop]
        rows = -(-len(page) // 2)
        block = flow.take(pen.body.height)
        if url:
            code = Area(block.right - _CODE, block.bottom - _CODE, _CODE, _CODE)
            pen.qr_code(url, code)
            beside = Area(block.x, code.y, block.width - _CODE, _CODE)
            pen.write(_("Your tables and results, on your phone") + " →", beside, 1.3, align="right")
        for at, (player, table) in enumerate(page):
            line = _halves(block)[at // rows]._replace(y=block.y + at % rows * height, height=height)
            number = 2.6 * scale * pen.size
            pen.write(player, line._replace(width=line.width - number), scale)
            pen.write(str(table), line._replace(x=line.right - number, width=number), scale, align="right", bold=True)
            pen.underline(line)
    flow.end()


def _tables(flow: Flow, view: RoundView) -> None:
    pen = flow.pen
    height = 1.3 * _SCALE * pen.size
    for at in range(0, len(view.tables), 2):
        pair = view.tables[at : at + 2]
        depth = max(len(table.players) for table in pair)
        flow.need(min(pen.body.height, (depth + 1.2) * height))
        for table, head in zip(pair, _halves(flow.take(1.2 * height)), strict=False):
            pen.write(
                _("Table {table}", table=table.table), head._replace(width=0.65 * head.width), 1.1 * _SCALE, bold=True
            )
            game = _("Game {game}", game=table.game) if table.game else ""
            pen.write(
                game, head._replace(x=head.x + 0.7 * head.width, width=0.3 * head.width), align="right", colour="faint"
            )
            pen.underline(head, 1, "ink")
        for seat in range(depth):
            for table, line in zip(pair, _halves(flow.take(height)), strict=False):
                pen.write("".join(table.marked[seat : seat + 1]), line, _SCALE)
        flow.gap(1.5)
    flow.end()

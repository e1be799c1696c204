"""The slips that a tournament's players are handed."""

from collections.abc import Sequence

from reportlab.lib.units import mm

from yatzy_cli.base.i18n import _
from yatzy_cli.render.pdf.pen import Area, Pen, Printed
from yatzy_cli.render.pdf.style import PageStyle
from yatzy_cli.render.text import spread
from yatzy_cli.render.tournament.entrants import Slip

_SLIP_HEIGHT = 14  # It is measured in lines of type.
_ROUNDS_IN_A_ROW = 7


def slips_pdf(style: PageStyle, name: str, date: str, slips: Sequence[Slip], url: str = "") -> Printed:
    pen = Pen(style, _("Slips: {name}", name=name))
    frame = pen.frame
    more_rows = max(0, max((len(slip.tables) for slip in slips), default=1) - 1) // _ROUNDS_IN_A_ROW
    rows = max(1, int(frame.height / ((_SLIP_HEIGHT + 5 * more_rows) * pen.size)))
    for at, slip in enumerate(slips):
        row, column = divmod(at % (2 * rows), 2)
        area = Area(
            frame.x + column * frame.width / 2,
            frame.y + row * frame.height / rows,
            frame.width / 2,
            frame.height / rows,
        )
        corners = [(area.x, area.y), (area.right, area.y), (area.right, area.bottom), (area.x, area.bottom)]
        pen.line([*corners, corners[0]], 0.3)
        _slip(pen, " · ".join(filter(None, [name, date])), slip, area.inset(5 * mm, 4 * mm), url)
        if (at + 1) % (2 * rows) == 0 or at + 1 == len(slips):
            pen.end_page()
    return pen.finish()


def _slip(pen: Pen, heading: str, slip: Slip, area: Area, url: str) -> None:
    line = pen.size
    number_width = (0.18 if url else 0.24) * area.width
    side = 6.2 * line if url else 0
    if url:
        pen.qr_code(url, Area(area.right - side, area.y, side, side))
    width = area.width - side
    pen.write(heading, area._replace(width=width, height=1.4 * line), 0.85, colour="faint")
    names = Area(area.x, area.y + 1.5 * line, width - number_width, 2.8 * line)
    pen.write(slip.name, names, 1.7, bold=True)
    pen.write(slip.belonging, names._replace(y=names.bottom, height=1.5 * line))
    number = Area(names.right + 2 * mm, area.y + 1.5 * line, number_width - 2 * mm, 4 * line)
    pen.outline(number, 1, 2 * mm)
    pen.write(_("No."), number._replace(height=1.4 * line), 0.7, align="center", colour="faint")
    pen.write(
        str(slip.number),
        number.inset(1 * mm)._replace(y=number.y + line, height=2.8 * line),
        2.1,
        align="center",
        bold=True,
    )
    top = area.y + 6.4 * line
    runs = spread(len(slip.tables), _ROUNDS_IN_A_ROW) if slip.tables else []
    for row, run in enumerate(runs):
        width = area.width / max(4, len(runs[0]))
        height = (area.bottom - top) / len(runs)
        for column, (title, table) in enumerate(slip.tables[run.start : run.stop]):
            cell = Area(area.x + column * width, top + row * height, width, height).inset(0.5 * mm, 0.3 * mm)
            pen.shade(cell)
            third = cell._replace(height=cell.height / 4).inset(0.5 * mm)
            pen.write(title, third._replace(y=cell.y + 0.03 * cell.height), 0.8, align="center")
            pen.write(_("Table"), third._replace(y=cell.y + 0.27 * cell.height), 0.65, align="center", colour="faint")
            pen.write(
                str(table),
                third._replace(y=cell.y + 0.47 * cell.height, height=cell.height / 2),
                1.9,
                align="center",
                bold=True,
            )

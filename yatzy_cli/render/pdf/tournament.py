"""What a tournament hands out: the players' slips and the diplomas."""

from collections.abc import Sequence

from reportlab.lib.units import mm

from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.tournament.standings import Prize
from yatzy_cli.render.pdf.pen import Area, Pen, Printed
from yatzy_cli.render.pdf.style import PageStyle
from yatzy_cli.render.text import spread
from yatzy_cli.render.tournament.entrants import Slip
from yatzy_cli.render.tournament.results import prize_name, prize_reason

_SLIP_HEIGHT = 14  # in lines of type
_ROUNDS_IN_A_ROW = 7


def slips_pdf(style: PageStyle, name: str, date: str, slips: Sequence[Slip]) -> Printed:
    pen = Pen(style, _("Slips: {name}", name=name))
    frame, more_rows = pen.frame, max(0, max((len(slip.tables) for slip in slips), default=1) - 1) // _ROUNDS_IN_A_ROW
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
        _slip(pen, " · ".join(filter(None, [name, date])), slip, area.inset(5 * mm, 4 * mm))
        if (at + 1) % (2 * rows) == 0 or at + 1 == len(slips):
            pen.end_page()
    return pen.finish()


def _slip(pen: Pen, heading: str, slip: Slip, area: Area) -> None:
    line, number_width = pen.size, 0.24 * area.width
    pen.write(heading, area._replace(height=1.4 * line), 0.85, colour="faint")
    names = Area(area.x, area.y + 1.5 * line, area.width - number_width, 2.8 * line)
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
    top, runs = area.y + 6.4 * line, spread(len(slip.tables), _ROUNDS_IN_A_ROW) if slip.tables else []
    for row, run in enumerate(runs):
        width, height = area.width / max(4, len(runs[0])), (area.bottom - top) / len(runs)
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


def diplomas_pdf(style: PageStyle, name: str, date: str, prizes: Sequence[Prize]) -> Printed:
    pen = Pen(style, _("Diplomas: {name}", name=name))
    for prize in prizes:
        _diploma(pen, name, date, prize)
        pen.end_page()
    return pen.finish()


def _diploma(pen: Pen, name: str, date: str, prize: Prize) -> None:
    pen.outline(pen.frame, 3, 4 * mm)
    pen.outline(pen.frame.inset(2.5 * mm, 2.5 * mm), 0.6, 2.5 * mm)
    page = pen.frame.inset(16 * mm, 10 * mm)

    def band(top: float, height: float) -> Area:
        return page._replace(y=page.y + top * page.height, height=height * page.height)

    def centred(
        text: str, top: float, height: float, points: float, *, bold: bool = False, colour: str = "ink"
    ) -> None:
        pen.write(text, band(top, height), points / pen.size, align="center", bold=bold, colour=colour)

    pen.logo(band(0.01, 0.1), "c")
    centred(pen.style.title, 0.115, 0.04, 16, colour="faint")
    centred(_("Diploma"), 0.16, 0.1, 56, bold=True)
    side = 13 * mm
    for die in range(5):
        pen.die(6, page.x + page.width / 2 + (die - 2.5) * 1.3 * side + 0.15 * side, band(0.285, 0).y, side)
    centred(prize_name(prize), 0.39, 0.07, 26)
    centred(prize.winner, 0.47, 0.11, 42, bold=True)
    pen.underline(band(0.47, 0.11).inset(0.1 * page.width), 0.8, "ink")
    centred(listed(prize.team, most=12), 0.59, 0.045, 15)
    centred(prize_reason(prize), 0.635 if prize.team else 0.6, 0.04, 17)
    centred(name, 0.72, 0.06, 24, bold=True)
    centred(date, 0.78, 0.035, 14)
    pen.underline(band(0.9, 0).inset(0.28 * page.width), 0.6, "ink")
    centred(_("Organiser"), 0.905, 0.025, 10, colour="faint")
    centred(pen.style.footer, 0.975, 0.025, 8, colour="faint")

"""A diploma for each prize."""

from collections.abc import Sequence

from reportlab.lib.units import mm

from yatzy_cli.base.i18n import _, listed
from yatzy_cli.render.awards import Award
from yatzy_cli.render.pdf.pen import Area, Pen, Printed
from yatzy_cli.render.pdf.style import PageStyle


def diplomas_pdf(style: PageStyle, name: str, date: str, awards: Sequence[Award]) -> Printed:
    pen = Pen(style, _("Diplomas: {name}", name=name))
    for award in awards:
        _diploma(pen, name, date, award)
        pen.end_page()
    return pen.finish()


def _diploma(pen: Pen, name: str, date: str, award: Award) -> None:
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
    centred(award.prize, 0.39, 0.07, 26)
    centred(award.winner, 0.47, 0.11, 42, bold=True)
    pen.underline(band(0.47, 0.11).inset(0.1 * page.width), 0.8, "ink")
    centred(listed(award.team, most=12), 0.59, 0.045, 15)
    centred(award.reason, 0.635 if award.team else 0.6, 0.04, 17)
    centred(name, 0.72, 0.06, 24, bold=True)
    centred(date, 0.78, 0.035, 14)
    pen.underline(band(0.9, 0).inset(0.28 * page.width), 0.6, "ink")
    centred(_("Organiser"), 0.905, 0.025, 10, colour="faint")
    centred(pen.style.footer, 0.975, 0.025, 8, colour="faint")

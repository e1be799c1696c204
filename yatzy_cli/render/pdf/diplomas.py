"""Draw a diploma for each prize."""

from collections.abc import Sequence

from reportlab.lib.units import mm

from yatzy_cli.base.i18n import _, listed
from yatzy_cli.render.awards import Award
from yatzy_cli.render.pdf.pen import Area, Pen, Printed
from yatzy_cli.render.pdf.style import PageStyle


def diplomas_pdf(style: PageStyle, name: str, date: str, awards: Sequence[Award]) -> Printed:
    pen = Pen(style, _("Diplomas: {name}", name=name))
    for award in awards:
        _draw_diploma(pen, name, date, award)
        pen.end_page()
    return pen.finish()


def _draw_diploma(pen: Pen, name: str, date: str, award: Award) -> None:
    """Draw one page. `name` is that of the tournament or the season."""
    pen.outline(pen.frame, 3, 4 * mm)
    pen.outline(pen.frame.inset(2.5 * mm, 2.5 * mm), 0.6, 2.5 * mm)
    page = pen.frame.inset(16 * mm, 10 * mm)

    def band(top: float, height: float) -> Area:
        """Return a band across the page. Its top and its height are given as shares of the page's height."""
        return page._replace(y=page.y + top * page.height, height=height * page.height)

    def write_centred(text: str, area: Area, *, size: float, bold: bool = False, colour: str = "ink") -> None:
        """Write in type of so many points, whatever the template's size of text."""
        pen.write(text, area, size / pen.size, align="center", bold=bold, colour=colour)

    pen.draw_logo(band(0.01, 0.1), anchor="c")
    write_centred(pen.style.title, band(0.115, 0.04), size=16, colour="faint")
    write_centred(_("Diploma"), band(0.16, 0.1), size=56, bold=True)
    _draw_five_sixes(pen, band(0.285, 0))

    write_centred(award.prize, band(0.39, 0.07), size=26)
    winner = band(0.47, 0.11)
    write_centred(award.winner, winner, size=42, bold=True)
    pen.underline(winner.inset(0.1 * page.width), 0.8, "ink")
    write_centred(listed(award.team, most=12), band(0.59, 0.045), size=15)
    reason_top = 0.635 if award.team else 0.6
    write_centred(award.reason, band(reason_top, 0.04), size=17)

    write_centred(name, band(0.72, 0.06), size=24, bold=True)
    write_centred(date, band(0.78, 0.035), size=14)
    signature = band(0.9, 0).inset(0.28 * page.width)
    pen.underline(signature, 0.6, "ink")
    write_centred(_("Organiser"), band(0.905, 0.025), size=10, colour="faint")
    write_centred(pen.style.footer, band(0.975, 0.025), size=8, colour="faint")


def _draw_five_sixes(pen: Pen, area: Area) -> None:
    """Draw them in a row, centred along the top of the area."""
    side = 13 * mm
    middle = area.x + area.width / 2
    for die in range(5):
        x = middle + (die - 2.5) * 1.3 * side + 0.15 * side
        pen.draw_die(6, x, area.y, side)

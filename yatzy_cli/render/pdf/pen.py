"""Draw on pages, measured in points from the top left corner. Text is never parsed as markup.

A `colour` is the name of one of the template's colours: "ink", "faint", "lines" or "shade".
A "form" is the PDF's word for a drawing that is stored once and shown wherever it is named.
"""

import io
import warnings
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps
from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import read_bytes
from yatzy_cli.base.i18n import _, language
from yatzy_cli.render.pdf.fonts import Fonts
from yatzy_cli.render.pdf.style import PageStyle
from yatzy_cli.render.text import Align, wrap

LEADING = 1.2  # This is the height of a line, in sizes of its type.
# A face's pips are at these places in a 3 × 3 grid, which is numbered row by row from 0.
_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}
_SHARE_OF_ROOM_ON_THE_LEFT = {"left": 0, "center": 0.5, "right": 1}
_LOGO_MEGABYTES = 30
_LOGO_PIXELS = 50_000_000
_UPRIGHT = 1  # This is EXIF's orientation for a picture that needs no turning.


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def inset(self, sideways: float, upright: float = 0) -> "Area":
        """Return the area less a margin to the left and right, and another above and below."""
        return Area(self.x + sideways, self.y + upright, self.width - 2 * sideways, self.height - 2 * upright)


class Printed(NamedTuple):
    """A finished PDF."""

    data: bytes
    missing: list[str]  # These are characters that no font had.
    unshaped: list[str]  # These are texts in scripts whose letters should join or change places, but do not.


def _read_logo(path: Path) -> io.BytesIO:
    """Return the picture upright. A camera saves it as the sensor lay, with a note of which way is up."""
    file = io.BytesIO(read_bytes(path, _LOGO_MEGABYTES))
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image = Image.open(file)
    if image.width * image.height > _LOGO_PIXELS:
        raise YatzyError("file_too_large", _("{file} has more than 50 million pixels. Make it smaller.", file=path))
    if image.getexif().get(ExifTags.Base.Orientation, _UPRIGHT) != _UPRIGHT:
        image.thumbnail((1000, 1000))
        turned = ImageOps.exif_transpose(image)
        file = io.BytesIO()
        turned.convert("RGBA").save(file, "PNG")
    file.seek(0)
    return file


class Pen:
    """Draws one PDF. `frame` is a page within its margins, and `body` is what the letterhead and `foot` leave of it."""

    def __init__(self, style: PageStyle, title: str) -> None:
        self.style = style
        self.size = style.text_size
        self.fonts = Fonts(style)
        self._file = io.BytesIO()
        self.canvas = Canvas(
            self._file,
            pagesize=style.paper,
            invariant=True,
            pageCompression=1,
            initialFontName=self.fonts.regular.fontName,  # type: ignore[arg-type]
            lang=language(),
        )
        self.canvas.setTitle(title)
        self.canvas.setAuthor(style.title)
        self.canvas.setSubject(title)
        self.canvas.setCreator("yatzy")
        self._logo = self._load_logo()
        self._forms: set[str] = set()
        self._numbered_pages = 0
        self._colours = {name: HexColor(code) for name, code in style.colours.items()}
        self.frame = Area(0, 0, *style.paper).inset(style.margin, style.margin)
        self.foot = Area(self.frame.x, self.frame.bottom - 1.1 * self.size, self.frame.width, 1.1 * self.size)
        top = self.frame.y + 4.8 * self.size
        self.body = Area(self.frame.x, top, self.frame.width, self.foot.y - 0.4 * self.size - top)

    def _load_logo(self) -> ImageReader | None:
        if self.style.logo is None:
            return None
        try:
            logo = ImageReader(_read_logo(self.style.logo))
            logo.getRGBData()  # type: ignore[no-untyped-call]
        except YatzyError as error:
            raise YatzyError("invalid_template", f"{self.style.source}: logo: {error.message}") from error
        except Exception as error:  # Pillow raises whatever its decoders run into.
            message = _(
                "{source}: logo: {file} is not a picture. Give a PNG or JPEG file.",
                source=self.style.source,
                file=self.style.logo,
            )
            raise YatzyError("invalid_template", message) from error
        return logo

    def _from_bottom(self, y: float) -> float:
        """Return a y as reportlab measures it, from the bottom of the page."""
        return self.style.paper[1] - y

    def wrapped(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        return wrap(text, width, lambda part: self.fonts.width(part, size, bold))

    def write(
        self, text: str, area: Area, scale: float = 1, *, align: Align = "left", bold: bool = False, colour: str = "ink"
    ) -> None:
        """Write the text centred from top to bottom, in `scale` times the template's size of type.

        If it is too long, it shrinks and wraps until it is inside the area.
        """
        if not text:
            return
        self.fonts.note_unshaped(text)
        lines, size = self._fit(text, area, scale, bold)
        self.canvas.setFillColor(self._colours[colour])
        y = area.y + (area.height - len(lines) * size * LEADING) / 2 + 0.95 * size
        for line in lines:
            spare_width = area.width - self.fonts.width(line, size, bold)
            x = area.x + spare_width * _SHARE_OF_ROOM_ON_THE_LEFT[align]
            for font, run in self.fonts.runs(line, bold):
                self.canvas.setFont(font.fontName, size)
                self.canvas.drawString(x, self._from_bottom(y), run)
                x += font.stringWidth(run, size)
            y += size * LEADING

    def _fit(self, text: str, area: Area, scale: float, bold: bool) -> tuple[list[str], float]:
        """Return the lines and the size of type with which the text is inside the area."""
        full_size = min(self.size * scale, area.height / LEADING)
        size = full_size
        lines = text.split("\n")
        one_line = " ".join(lines)
        while self._is_too_large(lines, size, area, bold) and size > 1:
            size *= 0.94
            # A little smaller reads better than broken, and broken at a space better than within a word.
            longest_word = max(self.fonts.width(word, size, bold) for word in one_line.split(" "))
            may_break_at_spaces = size < 0.8 * full_size and longest_word <= area.width
            may_break_words = size < 0.55 * full_size
            if may_break_at_spaces or may_break_words:
                lines = self.wrapped(one_line, area.width, size, bold)
            else:
                lines = [one_line]
        return lines, size

    def _is_too_large(self, lines: Sequence[str], size: float, area: Area, bold: bool) -> bool:
        is_too_tall = len(lines) * size * LEADING > area.height + 0.01
        return is_too_tall or any(self.fonts.width(line, size, bold) > area.width for line in lines)

    def draw_line(
        self,
        points: Sequence[tuple[float, float]],
        weight: float = 0.4,
        colour: str = "lines",
        dash: Sequence[float] = (),
    ) -> None:
        """Draw a line through the points. Its colour may also be a code, such as "#d55e00"."""
        self.canvas.setStrokeColor(self._colours.get(colour) or HexColor(colour))
        self.canvas.setLineWidth(weight)
        path = self.canvas.beginPath()
        for position, (x, y) in enumerate(points):
            if position == 0:
                path.moveTo(x, self._from_bottom(y))
            else:
                path.lineTo(x, self._from_bottom(y))
        if dash:
            self.canvas.setDash(list(dash))
        self.canvas.drawPath(path)
        if dash:
            self.canvas.setDash()

    def underline(self, area: Area, weight: float = 0.4, colour: str = "lines") -> None:
        self.draw_line([(area.x, area.bottom), (area.right, area.bottom)], weight, colour)

    def shade(self, area: Area) -> None:
        self.canvas.setFillColor(self._colours["shade"])
        self.canvas.rect(area.x, self._from_bottom(area.bottom), area.width, area.height, stroke=0, fill=1)

    def outline(self, area: Area, weight: float, radius: float) -> None:
        self.canvas.setStrokeColor(self._colours["ink"])
        self.canvas.setLineWidth(weight)
        self.canvas.roundRect(area.x, self._from_bottom(area.bottom), area.width, area.height, radius)

    def draw_dot(self, x: float, y: float, radius: float) -> None:
        self.canvas.setFillColor(self._colours["ink"])
        self.canvas.circle(x, self._from_bottom(y), radius, stroke=0, fill=1)

    def draw_qr_code(self, text: str, area: Area) -> None:
        """Draw the code in black, whatever the template's colours. The area includes a margin."""
        import segno

        rows = list(segno.make(text, error="m").matrix_iter(border=4))
        path = self.canvas.beginPath()
        side = area.width / len(rows)
        for down, row in enumerate(rows):
            across = 0
            for is_dark, run in groupby(row):
                length = len(list(run))
                if is_dark:
                    bottom = area.y + (down + 1) * side
                    path.rect(area.x + across * side, self._from_bottom(bottom), length * side, side)
                across += length
        self.canvas.setFillGray(0)
        self.canvas.drawPath(path, stroke=0, fill=1)

    def draw_die(self, face: int, x: float, y: float, side: float) -> None:
        """Draw a die with its top left corner at x and y."""
        margin = 1  # A form is cut off at its edges, and the outline must be whole.

        def draw() -> None:
            self.outline(Area(margin, margin, side, side), 0.5, side / 5)
            for place in _PIPS[face]:
                row, column = divmod(place, 3)
                pip_x = margin + side * (0.26 + 0.24 * column)
                pip_y = margin + side * (0.26 + 0.24 * row)
                self.draw_dot(pip_x, pip_y, side * 0.085)

        self.stamp(f"die{face}x{round(side * 100)}", draw, x - margin, y - margin)

    def stamp(self, name: str, draw: Callable[[], None], x: float = 0, y: float = 0) -> None:
        """Show the form of this name, moved by x and y. `draw` makes it, and is called only the first time.

        Storing once what is drawn again and again keeps a hundred copies small and quick.
        """
        if name not in self._forms:
            self._forms.add(name)
            self.canvas.beginForm(name)
            draw()
            self.canvas.endForm()
        self.canvas.saveState()
        self.canvas.translate(x, -y)
        self.canvas.doForm(name)
        self.canvas.restoreState()

    def draw_logo(self, area: Area, anchor: str) -> None:
        """Draw the template's logo, if it has one. `anchor` places it in the area: "c" is centre, "ne" top right."""
        if self._logo:
            self.canvas.drawImage(
                self._logo,
                area.x,
                self._from_bottom(area.bottom),
                area.width,
                area.height,
                mask="auto",
                preserveAspectRatio=True,
                anchor=anchor,
            )

    def draw_letterhead(self, heading: str, subheading: str = "", badge: str = "") -> Area:
        """Draw a page's head and foot, and return what is left between them. A badge is to be read from afar."""
        frame = self.frame
        head = Area(frame.x, frame.y, frame.width, 2.6 * self.size)
        if self._logo:
            pixels_wide, pixels_high = self._logo.getSize()
            logo_height = 1.5 * head.height
            logo_width = min(45 * mm, logo_height * pixels_wide / pixels_high)
            self.draw_logo(Area(frame.right - logo_width, frame.y, logo_width, logo_height), anchor="ne")
            head = head._replace(width=frame.width - logo_width - 3 * mm)
        if badge:
            box = Area(head.right - 0.3 * frame.width, head.y, 0.3 * frame.width, 1.6 * head.height)
            self.outline(box, 1.2, 1.5 * mm)
            self.write(badge, box.inset(2 * mm), 3.2, align="center", bold=True)
            head = head._replace(width=head.width - box.width - 3 * mm)
        self.write(heading, head, 2, bold=True)
        self.write(subheading, Area(head.x, head.bottom, head.width, 1.6 * self.size), 1.1)
        self.write(self.style.footer, self.foot._replace(width=0.78 * frame.width), 0.75, colour="faint")
        return self.body

    def end_page(self, *, numbered: bool = False) -> None:
        if numbered:
            self._numbered_pages += 1
            self.canvas.doForm(f"number{self._numbered_pages}")  # `finish` draws it, when the count is known.
        self.canvas.showPage()

    @property
    def pages(self) -> int:
        """Return how many pages have been ended."""
        return self.canvas.getPageNumber() - 1

    def finish(self) -> Printed:
        """Write the pages' numbers, and return the PDF."""
        corner = self.foot._replace(x=self.foot.x + 0.8 * self.foot.width, width=0.2 * self.foot.width)
        for page in range(1, self._numbered_pages + 1):
            self.canvas.beginForm(f"number{page}")
            text = _("Page {page} of {pages}", page=page, pages=self._numbered_pages)
            self.write(text, corner, 0.75, align="right", colour="faint")
            self.canvas.endForm()
        self.canvas.save()
        return Printed(self._file.getvalue(), list(self.fonts.missing), list(self.fonts.unshaped))

"""Drawing on pages, measured from the top left corner. Text is never parsed as markup."""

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

LEADING = 1.2
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # These are places in a 3 × 3 grid.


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
        return Area(self.x + sideways, self.y + upright, self.width - 2 * sideways, self.height - 2 * upright)


class Printed(NamedTuple):
    data: bytes
    missing: list[str]  # These are characters that no font had.
    unshaped: list[str]


_LOGO_MEGABYTES = 30
_LOGO_PIXELS = 50_000_000


def _read_logo(path: Path) -> io.BytesIO:
    """Return the picture upright. A camera saves it as the sensor lay, with a note of which way is up."""
    file = io.BytesIO(read_bytes(path, _LOGO_MEGABYTES))
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image = Image.open(file)
    if image.width * image.height > _LOGO_PIXELS:
        raise YatzyError("file_too_large", _("{file} has more than 50 million pixels. Make it smaller.", file=path))
    if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        image.thumbnail((1000, 1000))
        turned = ImageOps.exif_transpose(image)
        file = io.BytesIO()
        turned.convert("RGBA").save(file, "PNG")
    file.seek(0)
    return file


class Pen:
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
        self._numbered = 0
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

    def _up(self, y: float) -> float:
        return self.style.paper[1] - y

    def wrapped(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        return wrap(text, width, lambda part: self.fonts.width(part, size, bold))

    def write(
        self, text: str, area: Area, scale: float = 1, *, align: Align = "left", bold: bool = False, colour: str = "ink"
    ) -> None:
        """Write the text centred from top to bottom.

        If it is too long, it shrinks and wraps until it is inside the area.
        """
        if not text:
            return
        self.fonts.note_unshaped(text)
        size = min(self.size * scale, area.height / LEADING)
        lines = text.split("\n")
        full = size
        text = " ".join(lines)

        def overflows() -> bool:
            too_tall = len(lines) * size * LEADING > area.height + 0.01
            return too_tall or any(self.fonts.width(line, size, bold) > area.width for line in lines)

        while overflows() and size > 1:
            size *= 0.94
            # A little smaller reads better than broken, and broken at a space better than within a word.
            longest_word = max(self.fonts.width(word, size, bold) for word in text.split(" "))
            may_wrap = size < 0.8 * full and (longest_word <= area.width or size < 0.55 * full)
            lines = self.wrapped(text, area.width, size, bold) if may_wrap else [text]
        self.canvas.setFillColor(self._colours[colour])
        y = area.y + (area.height - len(lines) * size * LEADING) / 2 + 0.95 * size
        for line in lines:
            x = (
                area.x
                + (area.width - self.fonts.width(line, size, bold)) * {"left": 0, "center": 0.5, "right": 1}[align]
            )
            for font, run in self.fonts.runs(line, bold):
                self.canvas.setFont(font.fontName, size)
                self.canvas.drawString(x, self._up(y), run)
                x += font.stringWidth(run, size)
            y += size * LEADING

    def line(
        self,
        points: Sequence[tuple[float, float]],
        weight: float = 0.4,
        colour: str = "lines",
        dash: Sequence[float] = (),
    ) -> None:
        self.canvas.setStrokeColor(self._colours.get(colour) or HexColor(colour))
        self.canvas.setLineWidth(weight)
        path = self.canvas.beginPath()
        for at, (x, y) in enumerate(points):
            (path.lineTo if at else path.moveTo)(x, self._up(y))
        if dash:
            self.canvas.setDash(list(dash))
        self.canvas.drawPath(path)
        if dash:
            self.canvas.setDash()

    def underline(self, area: Area, weight: float = 0.4, colour: str = "lines") -> None:
        self.line([(area.x, area.bottom), (area.right, area.bottom)], weight, colour)

    def shade(self, area: Area) -> None:
        self.canvas.setFillColor(self._colours["shade"])
        self.canvas.rect(area.x, self._up(area.bottom), area.width, area.height, stroke=0, fill=1)

    def outline(self, area: Area, weight: float, radius: float) -> None:
        self.canvas.setStrokeColor(self._colours["ink"])
        self.canvas.setLineWidth(weight)
        self.canvas.roundRect(area.x, self._up(area.bottom), area.width, area.height, radius)

    def dot(self, x: float, y: float, radius: float) -> None:
        self.canvas.setFillColor(self._colours["ink"])
        self.canvas.circle(x, self._up(y), radius, stroke=0, fill=1)

    def qr_code(self, text: str, area: Area) -> None:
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
                    path.rect(area.x + across * side, self._up(area.y + (down + 1) * side), length * side, side)
                across += length
        self.canvas.setFillGray(0)
        self.canvas.drawPath(path, stroke=0, fill=1)

    def die(self, face: int, x: float, y: float, side: float) -> None:
        def draw() -> None:
            self.outline(Area(1, 1, side, side), 0.5, side / 5)
            for place in map(int, _PIPS[face]):
                self.dot(1 + side * (0.26 + 0.24 * (place % 3)), 1 + side * (0.26 + 0.24 * (place // 3)), side * 0.085)

        self.stamp(f"die{face}x{round(side * 100)}", draw, x - 1, y - 1)

    def stamp(self, name: str, draw: Callable[[], None], x: float = 0, y: float = 0) -> None:
        """What is drawn again and again is stored once, which keeps a hundred copies small and quick."""
        if name not in self._forms:
            self._forms.add(name)
            self.canvas.beginForm(name)
            draw()
            self.canvas.endForm()
        self.canvas.saveState()
        self.canvas.translate(x, -y)
        self.canvas.doForm(name)
        self.canvas.restoreState()

    def logo(self, area: Area, anchor: str) -> None:
        if self._logo:
            self.canvas.drawImage(
                self._logo,
                area.x,
                self._up(area.bottom),
                area.width,
                area.height,
                mask="auto",
                preserveAspectRatio=True,
                anchor=anchor,
            )

    def letterhead(self, heading: str, subheading: str = "", badge: str = "") -> Area:
        """Draw a page's head and foot. Returns what is left between them. A badge is to be read from afar."""
        frame = self.frame
        tall = 2.6 * self.size
        head = Area(frame.x, frame.y, frame.width, tall)
        if self._logo:
            wide, high = self._logo.getSize()
            room = min(45 * mm, 1.5 * tall * wide / high)
            self.logo(Area(frame.right - room, frame.y, room, 1.5 * tall), "ne")
            head = head._replace(width=frame.width - room - 3 * mm)
        if badge:
            box = Area(head.right - 0.3 * frame.width, head.y, 0.3 * frame.width, 1.6 * tall)
            self.outline(box, 1.2, 1.5 * mm)
            self.write(badge, box.inset(2 * mm), 3.2, align="center", bold=True)
            head = head._replace(width=head.width - box.width - 3 * mm)
        self.write(heading, head, 2, bold=True)
        self.write(subheading, Area(head.x, head.bottom, head.width, 1.6 * self.size), 1.1)
        self.write(self.style.footer, self.foot._replace(width=0.78 * frame.width), 0.75, colour="faint")
        return self.body

    def end_page(self, *, numbered: bool = False) -> None:
        if numbered:
            self._numbered += 1
            self.canvas.doForm(f"number{self._numbered}")  # Drawn at the end, when the count is known.
        self.canvas.showPage()

    @property
    def pages(self) -> int:
        return self.canvas.getPageNumber() - 1

    def finish(self) -> Printed:
        for page in range(1, self._numbered + 1):
            self.canvas.beginForm(f"number{page}")
            text = _("Page {page} of {pages}", page=page, pages=self._numbered)
            self.write(
                text,
                self.foot._replace(x=self.foot.x + 0.8 * self.foot.width, width=0.2 * self.foot.width),
                0.75,
                align="right",
                colour="faint",
            )
            self.canvas.endForm()
        self.canvas.save()
        return Printed(self._file.getvalue(), list(self.fonts.missing), list(self.fonts.unshaped))

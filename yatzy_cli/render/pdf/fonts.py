"""Load the fonts of a PDF, and choose which of them draws each character.

Some scripts need "shaping": their letters join or change places. reportlab does not do that.
"""

import io
import re
import zlib
from functools import cache
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import read_bytes
from yatzy_cli.base.i18n import _
from yatzy_cli.base.places import shipped
from yatzy_cli.render.pdf.style import PageStyle

# These are Hebrew and Arabic to Thaana, the scripts of India, Tibetan, Myanmar, Khmer, and the presentation forms.
_SHAPED = "[\u0590-\u0dff\u0f00-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]"
_NEEDS_SHAPING = re.compile(f"{_SHAPED}+(?: {_SHAPED}+)*")
_FONT_MEGABYTES = 60


@cache
def _load(path: Path) -> TTFont:
    font = TTFont(f"font{zlib.crc32(bytes(path))}", io.BytesIO(read_bytes(path, _FONT_MEGABYTES)))
    pdfmetrics.registerFont(font)
    return font


def _load_or_refuse(path: Path, source: str) -> TTFont:
    """Return the font, or raise `invalid_font`. `source` tells the user where the file was named."""
    try:
        return _load(path.resolve())
    except YatzyError as error:
        raise YatzyError("invalid_font", f"{source}: {error.message}") from error
    except Exception as error:  # reportlab raises whatever its parser runs into.
        message = _(
            "{source}: {file} is not a TrueType font that can be embedded. Give a .ttf file.", source=source, file=path
        )
        raise YatzyError("invalid_font", message) from error


class Fonts:
    def __init__(self, style: PageStyle) -> None:
        self.regular = _load_or_refuse(style.regular, f"{style.source}: fonts.regular")
        self.bold = _load_or_refuse(style.bold, f"{style.source}: fonts.bold")
        # A club's own font seldom has ✓, so the shipped one always stands behind it.
        self.fallbacks = [_load(shipped("templates", "fonts", "DejaVuSans.ttf").resolve())]
        if style.fallback:
            self.fallbacks.insert(0, _load_or_refuse(style.fallback, "--font"))
        # These two are ordered sets: the characters that no font had, and the texts that needed shaping.
        self.missing: dict[str, None] = {}
        self.unshaped: dict[str, None] = {}

    def note_unshaped(self, text: str) -> None:
        """Remember the parts of the text that need shaping, so that the user can be warned."""
        if not text.isascii():
            self.unshaped.update(dict.fromkeys(_NEEDS_SHAPING.findall(text)))

    def runs(self, text: str, bold: bool) -> list[tuple[TTFont, str]]:
        """Split the text into runs, each with the font that draws it. Note the characters that no font has."""
        preferred = self.bold if bold else self.regular

        def font_for(character: str) -> TTFont:
            for font in (preferred, *self.fallbacks):
                if ord(character) in font.face.charToGlyph:
                    return font
            self.missing[character] = None
            return preferred

        code_points = set(map(ord, text))
        if code_points <= preferred.face.charToGlyph.keys():
            return [(preferred, text)]
        return [(font, "".join(run)) for font, run in groupby(text, font_for)]

    def width(self, text: str, size: float, bold: bool = False) -> float:
        """Return the text's width in points."""
        return sum(font.stringWidth(run, size) for font, run in self.runs(text, bold))

"""This module sets how the full screens look, and hands their lines to prompt_toolkit."""

import os
import sys
from collections.abc import Iterable

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import Style

from yatzy_cli.base import windows
from yatzy_cli.render.text import Line

STYLE = Style.from_dict(
    {
        "bold": "bold",
        "sum": "bold",
        "leader": "bold ansiyellow",
        "faint": "ansibrightblack",
        "turn": "bold reverse",
        "last": "reverse",
        "preview": "ansigreen",
        "preview-zero": "ansibrightblack",
        "picked": "ansigreen bold reverse",
        "refusal": "ansired bold",
        "notice": "ansiyellow",
    }
)
ESCAPE_WAIT_SECONDS = 0.05  # Esc waits so long to see whether it begins an arrow key.
_SAME_ON_BLANKS = ("bold", "sum", "faint")  # A blank in one of these styles looks like any other blank.


def colour_depth() -> ColorDepth | None:
    """Return monochrome if NO_COLOR is set, or else None, which leaves the choice to prompt_toolkit."""
    return ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None


def fragments(lines: Iterable[Line]) -> StyleAndTextTuples:
    """Return the lines as prompt_toolkit takes them, with stand-ins for what the terminal cannot show."""
    encoding = sys.stdout.encoding
    pieces: StyleAndTextTuples = []
    for style, text in _join_pieces(lines):
        style_class = f"class:{style}" if style else ""
        showable = text.encode(encoding, "yatzy").decode(encoding)  # terminal.py registers that error handler.
        pieces.append((style_class, showable))
    return pieces


def _join_pieces(lines: Iterable[Line]) -> list[tuple[str, str]]:
    """Return all the lines as one list of styles and texts, with newlines between the lines.

    A redraw costs by the piece, so neighbouring pieces of one style are joined.
    """
    runs = []
    run_style = ""
    run_text = ""
    for line in lines:
        for style, text in (*line, ("", "\n")):
            is_plain_blank = not style and text.isspace()
            if style == run_style or (is_plain_blank and run_style in _SAME_ON_BLANKS):
                run_text += text
            elif text:
                runs.append((run_style, run_text))
                run_style = style
                run_text = text
    runs.append((run_style, run_text.removesuffix("\n")))
    return runs


def screen_output() -> Output | None:
    """Return the output for a screen.

    None leaves the choice to prompt_toolkit, which believes what a console says of itself.
    """
    if sys.platform == "win32" and windows.refuses_escape_codes(sys.stdout):
        from prompt_toolkit.output.win32 import Win32Output

        return Win32Output(sys.stdout)
    return None

"""How the full screens look, and how their lines are handed to prompt_toolkit."""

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
_SAME_ON_BLANKS = ("bold", "sum", "faint")


def colour_depth() -> ColorDepth | None:
    return ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None


def fragments(lines: Iterable[Line]) -> StyleAndTextTuples:
    """Return the lines for prompt_toolkit. A redraw costs by the piece, so pieces of one style are joined."""
    encoding = sys.stdout.encoding
    runs = [["", ""]]
    for line in lines:
        for style, text in (*line, ("", "\n")):
            if style == runs[-1][0] or (not style and text.isspace() and runs[-1][0] in _SAME_ON_BLANKS):
                runs[-1][1] += text
            elif text:
                runs.append([style, text])
    runs[-1][1] = runs[-1][1].removesuffix("\n")
    return [(style and f"class:{style}", text.encode(encoding, "yatzy").decode(encoding)) for style, text in runs]


def screen_output() -> Output | None:
    """Return the output for a screen.

    None leaves the choice to prompt_toolkit, which believes what a console says of itself.
    """
    if sys.platform == "win32" and windows.refuses_escape_codes(sys.stdout):
        from prompt_toolkit.output.win32 import Win32Output

        return Win32Output(sys.stdout)
    return None

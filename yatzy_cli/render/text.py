"""Measure, fit and join text in any script. A width is in a terminal's cells, unless a `measure` is given."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import ceil
from typing import Literal, TypeVar

T = TypeVar("T")
Align = Literal["left", "center", "right"]
Line = list[tuple[str, str]]  # Each piece of it is a style, such as "bold" or "", and a text.

# Latin letters and the board's own signs take one cell each. Any other character may take two, or none.
_NOT_SURELY_ONE_CELL = re.compile("[^ -\xac\xae-\u02ff–…−✓│─┼▸◂←↑↓→]")
_MOST_CHARACTERS_IN_A_LINE = 400


def width(text: str) -> int:
    """Return how many of a terminal's cells the text takes. With a control character it cannot be told, and is 0."""
    if not _NOT_SURELY_ONE_CELL.search(text):
        return len(text)
    from wcwidth import wcswidth  # It is slow to import, and most boards never need it.

    return max(0, wcswidth(text))


def pad(text: str, size: int, align: Align = "left") -> str:
    """Fill the text out with spaces to this width. A wider one is not cut."""
    room = max(0, size - width(text))
    left = {"left": 0, "center": room // 2, "right": room}[align]
    return " " * left + text + " " * (room - left)


def _start_that_fits(text: str, size: float, measure: Callable[[str], float] = width) -> str:
    """Return as much of the text's start as fits, and at least one character."""
    end = min(len(text), _MOST_CHARACTERS_IN_A_LINE)
    while end > 1 and measure(text[:end]) > size:
        end -= 1
    return text[:end]


def shorten(text: str, size: int) -> str:
    if width(text) <= size:
        return text
    return _start_that_fits(text, size - 1) + "…"


def wrap(text: str, size: float, measure: Callable[[str], float] = width) -> list[str]:
    """Break at spaces, and inside a word only when it is longer than a line: after a hyphen if possible."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and measure(f"{lines[-1]} {word}") <= size:
            lines[-1] += f" {word}"
            continue
        while measure(word) > size and len(word) > 1:
            start = _start_that_fits(word, size, measure)
            hyphen = start.rfind("-", len(start) // 3)  # An earlier one would leave too short a line.
            if hyphen >= 0:
                start = start[: hyphen + 1]
            lines.append(start)
            word = word[len(start) :]
        lines.append(word)
    return lines


def plain(text: str) -> Line:
    return [("", text)]


def without_empty(texts: Iterable[str | None]) -> list[str]:
    return [text for text in texts if text]


def join_with_dots(*parts: str | None) -> str:
    """Join the parts that are not empty, as in "Game 3 · Round 2"."""
    return " · ".join(without_empty(parts))


def join_paragraphs(paragraphs: Iterable[Sequence[str]]) -> str:
    """Join paragraphs of lines, with an empty line between them. One without any text is left out."""
    return "\n\n".join("\n".join(lines) for lines in paragraphs if any(lines))


def spread(count: int, most: int) -> list[range]:
    """Split `range(count)` into as few runs of at most `most` as possible, and as even as possible: 5 by 4 is 3 + 2.

    The longer runs come first. A count of 0 gives one empty run.
    """
    runs = max(1, ceil(count / most))
    size, longer_runs = divmod(count, runs)
    starts = [run * size + min(run, longer_runs) for run in range(runs + 1)]
    return [range(start, end) for start, end in pairwise(starts)]


def split_evenly(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """Split the items into groups of at most `most`, as `spread` does. No items give no groups."""
    if not items:
        return []
    return [items[run.start : run.stop] for run in spread(len(items), most)]

"""Measuring and fitting text in a terminal, in any script."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Literal

Align = Literal["left", "center", "right"]
Line = list[tuple[str, str]]  # These are pieces of text, each with a style such as "bold" or "".

_WIDE_OR_COMBINING = re.compile("[^ -\xac\xae-\u02ff–…−✓│─┼▸◂←↑↓→]")


def width(text: str) -> int:
    if not _WIDE_OR_COMBINING.search(text):
        return len(text)
    from wcwidth import wcswidth  # Slow to import, and most boards never need it.

    return max(0, wcswidth(text))


def pad(text: str, size: int, align: Align = "left") -> str:
    room = max(0, size - width(text))
    left = {"left": 0, "center": room // 2, "right": room}[align]
    return " " * left + text + " " * (room - left)


def _head(text: str, size: float, measure: Callable[[str], float] = width) -> str:
    end = min(len(text), 400)
    while end > 1 and measure(text[:end]) > size:
        end -= 1
    return text[:end]


def shorten(text: str, size: int) -> str:
    return text if width(text) <= size else _head(text, size - 1) + "…"


def wrap(text: str, size: float, measure: Callable[[str], float] = width) -> list[str]:
    """Break at spaces, and inside a word only when it is longer than a line: after a hyphen if possible."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and measure(f"{lines[-1]} {word}") <= size:
            lines[-1] += f" {word}"
            continue
        while measure(word) > size and len(word) > 1:
            head = _head(word, size, measure)
            lines.append(head[: head.rfind("-", len(head) // 3) + 1] or head)
            word = word[len(lines[-1]) :]
        lines.append(word)
    return lines


def plain(text: str) -> Line:
    return [("", text)]


def spread(count: int, most: int) -> list[range]:
    """Split into as few runs of at most `most` as possible, and as even as possible: 5 by 4 is 3 + 2."""
    runs = max(1, -(-count // most))
    size, longer = divmod(count, runs)
    starts = [run * size + min(run, longer) for run in range(runs + 1)]
    return [range(start, end) for start, end in pairwise(starts)]

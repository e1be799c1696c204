"""Warnings and problems about places in a file, with those that are alike said together."""

from collections.abc import Iterable
from typing import NamedTuple

from yatzy_cli.base.i18n import listed, plural


class Note(NamedTuple):
    kind: str
    place: str
    text: str


def _line(text: str, places: list[str], most: int) -> str:
    first, *others = dict.fromkeys(places)
    file = first.partition(", ")[0] + ", "
    return f"{listed([first, *(place.removeprefix(file) for place in others)], most)}: {text}"


def grouped(notes: Iterable[Note], most: int) -> list[str]:
    """Return the notes in words, with at most so many lines of each kind, and so many places in a line."""
    kinds: dict[str, dict[str, list[str]]] = {}
    for kind, place, text in notes:
        kinds.setdefault(kind, {}).setdefault(text, []).append(place)
    lines = []
    for texts in kinds.values():
        shown = list(texts) if len(texts) <= most + 1 else list(texts)[:most]
        lines += [_line(text, texts.pop(text), most + 1) for text in shown]
        if rest := sum(map(len, texts.values())):
            lines.append(plural("  … and {count} more like that.", "  … and {count} more like that.", rest))
    return lines

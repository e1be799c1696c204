"""This module words the warnings and problems about places in a file, and says together those that are alike."""

from collections.abc import Iterable
from typing import NamedTuple

from yatzy_cli.base.i18n import listed, plural


class Note(NamedTuple):
    kind: str
    place: str
    text: str


def _line(text: str, places: list[str], most: int) -> str:
    """Return the text after its places, of which only the first names the file."""
    first, *others = dict.fromkeys(places)
    file_prefix = first.partition(", ")[0] + ", "
    short_places = [place.removeprefix(file_prefix) for place in others]
    return f"{listed([first, *short_places], most)}: {text}"


def describe_notes(notes: Iterable[Note], most: int) -> list[str]:
    """Return a line for each text of the notes, with its places.

    Each kind of note gets `most` lines, and then one that counts the rest. If only one text is left, it is shown
    instead. The places in a line are cut short too.
    """
    by_kind: dict[str, dict[str, list[str]]] = {}
    for kind, place, text in notes:
        places_by_text = by_kind.setdefault(kind, {})
        places_by_text.setdefault(text, []).append(place)
    lines = []
    for places_by_text in by_kind.values():
        texts = list(places_by_text)
        shown_count = len(texts) if len(texts) <= most + 1 else most
        for text in texts[:shown_count]:
            lines.append(_line(text, places_by_text[text], most + 1))
        not_shown = sum(len(places_by_text[text]) for text in texts[shown_count:])
        if not_shown:
            lines.append(plural("  … and {count} more like that.", "  … and {count} more like that.", not_shown))
    return lines

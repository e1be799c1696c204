"""This module says which names of players, leagues and tournaments are allowed, which are the same, and their order.

A name's key is the form in which it is compared; see `name_key`.
"""

import difflib
import re
import shlex
import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, alphabet, either
from yatzy_cli.core.stored import Id, Stored

MAX_NAME = 40
MAX_REMARK = 200

_LONGEST_COMPARED = 80  # Only so many characters of a typed text are compared with names.
_MOST_SUGGESTIONS = 5
_AFTER_ALL_CHARACTERS = 0x110000  # This is one more than Unicode's last code point.

# These are the control codes, line separators, direction overrides, and what is no character at all.
_NOT_TEXT = "\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"
_UNPRINTABLE = f"[{_NOT_TEXT}]"
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th"})

_SOME_TEXT = rf"\A(?=.*\S)[^{_NOT_TEXT}]+\Z"
Name = Annotated[str, Meta(max_length=MAX_NAME, pattern=_SOME_TEXT)]
Remark = Annotated[str, Meta(max_length=MAX_REMARK, pattern=_SOME_TEXT)]  # This is a note, or a reason.


class Ref(Stored, frozen=True, order=True):
    """A permanent id, with the name that it had at the time."""

    id: Id
    name: Name


def printable(text: str) -> str:
    """Return text that cannot steer a terminal. Newlines are kept."""

    def replacement(match: re.Match[str]) -> str:
        return "\n" if match[0] == "\n" else "\N{REPLACEMENT CHARACTER}"

    return re.sub(_UNPRINTABLE, replacement, text)


def tidy(text: str) -> str:
    """Return the text without invisible spaces, and with one plain space between its words."""
    return " ".join(text.replace("\u200b", "").replace("\ufeff", "").split())


@lru_cache(maxsize=4096)
def clean_name(text: str, limit: int = MAX_NAME) -> str:
    """Return the name as it is stored. Refuse one that is empty, is too long or holds a control character."""
    name = unicodedata.normalize("NFC", tidy(text))
    if re.search(_UNPRINTABLE, text.strip(" \t\r\n")):
        shown = re.sub(_UNPRINTABLE, "?", text[:60])
        raise YatzyError("invalid_name", _("“{name}” holds a control character. Type it without.", name=shown))
    if not name:
        raise YatzyError("invalid_name", _("A name cannot be empty. Give at least one letter."))
    if len(name) > limit:
        message = _(
            "“{name}…” has {length} characters. Shorten it to {limit}.", name=name[:20], length=len(name), limit=limit
        )
        raise YatzyError("invalid_name", message)
    return name


def quoted(name: str) -> str:
    """Return a name as it must be typed in a shell."""
    if re.fullmatch(r"\w[\w./-]*|\+[0-9]+", name):
        return name
    # Double quotes work in every shell, Windows' too, as long as nothing inside means something to it.
    if re.search(r'["$`!]|\\(\\|$)', name):
        return shlex.quote(name)
    return f'"{name}"'


def refuse_repeats(players: Iterable[Ref]) -> None:
    """Raise a YatzyError if a player is there twice."""
    seen = set()
    for player in players:
        if player.id in seen:
            message = _("{name} is given twice. Tell two players apart with an initial or a surname.", name=player.name)
            raise YatzyError("duplicate_player", message)
        seen.add(player.id)


def free_name(name: str, taken: Container[str]) -> str:
    """Return a name that is free, such as Cup, or else Cup (2). `taken` has the keys of names."""
    candidate = name
    number = 1
    while name_key(candidate) in taken:
        number += 1
        suffix = f" ({number})"
        candidate = name[: MAX_NAME - len(suffix)].strip() + suffix
    return candidate


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in letter case, spacing or Unicode form."""
    folded = unicodedata.normalize("NFKC", tidy(name)).casefold()
    return unicodedata.normalize("NFKC", folded)  # Folding the case can undo the normal form.


def club_key(name: str) -> str:
    """Return a key for a club's name, in which letter case, spaces and full stops do not matter.

    A name that is only a dash has an empty key.
    """
    key = re.sub("[ .]", "", name_key(name)).replace("’", "'")
    return key if key.strip("-–—") else ""


def spellings_of(typed: str) -> list[str]:
    """Return the stored names that a typed one may mean, the most literal first."""
    bare = without_final_comma(typed)
    spellings = [typed, bare, bare.replace("’", "'"), bare.replace("'", "’")]
    return list(dict.fromkeys(spellings))


def without_final_comma(typed: str) -> str:
    return typed.strip().rstrip(", ")


def unaccented(text: str) -> str:
    """Return the text with plain letters, as e for é and ae for æ."""
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def sort_key(name: str) -> tuple[list[int], str]:
    """Return a key that sorts names by the current language's alphabet.

    A letter that is not in it sorts as its plain form. Digits and other signs come before all of its letters.
    """
    order = alphabet()
    letters = "".join(letter if letter in order else unaccented(letter) for letter in name_key(name))
    ranks = []
    for letter in letters:
        if letter in order:
            ranks.append(_AFTER_ALL_CHARACTERS + order.index(letter))
        else:
            ranks.append(ord(letter))
    return ranks, name


def _plain_key(name: str) -> str:
    return unaccented(name_key(name))


def near_matches(text: str, names: Iterable[str], cutoff: float = 0.7) -> list[str]:
    """Return up to three names that are like the text, the closest first. `cutoff` is the least likeness, of 1."""
    by_key = {_plain_key(name): name for name in names}
    typed = _plain_key(text[:_LONGEST_COMPARED])
    keys = difflib.get_close_matches(typed, by_key, n=3, cutoff=cutoff)
    return [by_key[key] for key in keys]


def slips_between(one: str, other: str) -> int:
    """Return how many letters are added, dropped, changed or swapped with their neighbour."""
    # rows[i][j] is the number of slips between one[:i] and other[:j].
    rows = [list(range(len(other) + 1))]
    for i, letter in enumerate(one):
        above = rows[i]
        row = [i + 1]
        for j, other_letter in enumerate(other):
            by_adding = row[j] + 1
            by_dropping = above[j + 1] + 1
            by_changing = above[j] if letter == other_letter else above[j] + 1
            slips = min(by_adding, by_dropping, by_changing)
            is_swapped = i > 0 and j > 0 and letter == other[j - 1] and one[i - 1] == other_letter
            if is_swapped:
                slips = min(slips, rows[i - 1][j - 1] + 1)
            row.append(slips)
        rows.append(row)
    return rows[-1][-1]


def _slips_allowed(typed: str) -> int:
    if len(typed) <= 2:
        return 0
    if len(typed) <= 6:
        return 1
    if len(typed) <= 11:
        return 2
    return 3


def likely_matches(text: str, names: Iterable[str]) -> list[str]:
    """Return up to five names that the text may have meant.

    They are those whose first words it is, or else those a slip of the fingers away, or else those that it begins.
    """
    typed = _plain_key(text[:_LONGEST_COMPARED]).lstrip("-")
    keys = {name: _plain_key(name).lstrip("-") for name in names}
    matches = [name for name, key in keys.items() if key.startswith(f"{typed} ")]
    if not matches:
        allowed = _slips_allowed(typed)
        near = near_matches(text, keys, cutoff=0.5)
        matches = [name for name in near if slips_between(typed, keys[name]) <= allowed]
    if not matches and len(typed) > 2:
        matches = [name for name, key in keys.items() if key.startswith(typed)]
    return matches[:_MOST_SUGGESTIONS]


def suggestion(text: str, names: Iterable[str]) -> str:
    """Return a "Did you mean" sentence, or an empty text if no name is likely."""
    matches = likely_matches(text, names)
    return _("Did you mean {names}?", names=either(matches)) if matches else ""

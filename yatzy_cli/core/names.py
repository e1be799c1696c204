"""Names of players, leagues and tournaments: what is allowed, what is the same, and their order."""

import difflib
import re
import shlex
import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import chain, count
from typing import Annotated

from msgspec import Meta

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, alphabet, either
from yatzy_cli.core.stored import Id, Stored

MAX_NAME = 40
MAX_REMARK = 200

# Besides the control codes: line separators, direction overrides, and what is no character at all.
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
    return re.sub(_UNPRINTABLE, lambda found: "\n" if found[0] == "\n" else "\ufffd", text)


def tidy(text: str) -> str:
    return " ".join(text.replace("\u200b", "").replace("\ufeff", "").split())


@lru_cache(maxsize=4096)
def clean_name(text: str, limit: int = MAX_NAME) -> str:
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
    return shlex.quote(name) if re.search(r'["$`!]|\\(\\|$)', name) else f'"{name}"'


def refuse_repeats(players: Iterable[Ref]) -> None:
    seen = set()
    for player in players:
        if player.id in seen:
            message = _("{name} is given twice. Tell two players apart with an initial or a surname.", name=player.name)
            raise YatzyError("duplicate_player", message)
        seen.add(player.id)


def free_name(name: str, taken: Container[str]) -> str:
    """Return a name that is free, such as Cup, or else Cup (2). `taken` has the keys of names."""
    numbered = (f"{name[: MAX_NAME - len(str(copy)) - 3].strip()} ({copy})" for copy in count(2))
    return next(candidate for candidate in chain([name], numbered) if name_key(candidate) not in taken)


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in letter case, spacing or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(name)).casefold())


def club_key(name: str) -> str:
    """Return a key in which letter case, spaces and full stops do not matter. That of a dash alone is empty."""
    key = re.sub("[ .]", "", name_key(name)).replace("’", "'")
    return key if key.strip("-–—") else ""


def spellings_of(typed: str) -> list[str]:
    """Return the stored names that a typed one may mean, the most literal first."""
    bare = without_final_comma(typed)
    return list(dict.fromkeys([typed, bare, bare.replace("’", "'"), bare.replace("'", "’")]))


def without_final_comma(typed: str) -> str:
    return typed.strip().rstrip(", ")


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.translate(_PLAIN_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def sort_key(name: str) -> tuple[list[int], str]:
    order = alphabet()
    letters = "".join(letter if letter in order else unaccented(letter) for letter in name_key(name))
    last = 0x110000
    return [last + order.index(letter) if letter in order else ord(letter) for letter in letters], name


def near_matches(text: str, names: Iterable[str], cutoff: float = 0.7) -> list[str]:
    by_key = {unaccented(name_key(name)): name for name in names}
    keys = difflib.get_close_matches(unaccented(name_key(text[:80])), by_key, n=3, cutoff=cutoff)
    return [by_key[key] for key in keys]


def slips_between(one: str, other: str) -> int:
    """Return how many letters are added, dropped, changed or swapped with their neighbour."""
    rows = [list(range(len(other) + 1))]
    for at, letter in enumerate(one):
        row = [at + 1]
        for place, wanted in enumerate(other):
            cost = min(row[-1] + 1, rows[-1][place + 1] + 1, rows[-1][place] + (letter != wanted))
            is_swapped = at and place and (letter, one[at - 1]) == (other[place - 1], wanted)
            row.append(min(cost, rows[-2][place - 1] + 1) if is_swapped else cost)
        rows.append(row)
    return rows[-1][-1]


def likely_matches(text: str, names: Iterable[str]) -> list[str]:
    """Return the names that the text is the beginning of, or a slip of the fingers away from."""
    typed = unaccented(name_key(text[:80])).lstrip("-")
    plain = {name: unaccented(name_key(name)).lstrip("-") for name in names}
    begun = [name for name, key in plain.items() if key.startswith(f"{typed} ")]
    allowed = 0 if len(typed) < 3 else 1 + (len(typed) > 6) + (len(typed) > 11)
    near = [name for name in near_matches(text, plain, cutoff=0.5) if slips_between(typed, plain[name]) <= allowed]
    return (begun or near or [name for name, key in plain.items() if len(typed) > 2 and key.startswith(typed)])[:5]


def suggestion(text: str, names: Iterable[str]) -> str:
    """Return a "Did you mean" sentence, or nothing."""
    matches = likely_matches(text, names)
    return _("Did you mean {names}?", names=either(matches)) if matches else ""

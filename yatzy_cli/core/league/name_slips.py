"""This module doubts a new name that is more likely a slip of the fingers, or no name at all.

A `Doubt` is a question to the user, with the answer that keeps what was typed and with other answers.
It is only made here. The caller asks it, and nothing is saved until it is answered.
It is "certain" if the first of those others is almost surely what was meant.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from yatzy_cli.base.doubts import Answer, Doubt
from yatzy_cli.base.i18n import _, either, plural
from yatzy_cli.base.vocabulary import meanings, words_for
from yatzy_cli.core.names import name_key, slips_between, unaccented

LEAVE_OUT = "\n"  # An answer's value has a name on each line, and this one has none.
_FEWEST_LETTERS = 3
_MOST_OFFERED = 3
# Danes who lack æ, ø and å on their keyboard write them so.
_SPELLED_OUT = str.maketrans({"æ": "ae", "ø": "oe", "å": "aa", "ä": "ae", "ö": "oe", "ü": "ue"})


def _plain(name: str) -> str:
    """Return the name as it is compared, with no regard to case or accents."""
    return unaccented(name_key(name))


def _spelled_out(name: str) -> str:
    return unaccented(name_key(name).translate(_SPELLED_OUT))


def _differ_only_by_accents(one: str, other: str) -> bool:
    return _plain(one) == _plain(other) or _spelled_out(one) == _spelled_out(other)


def _is_near(typed: str, known: str) -> bool:
    """Tell whether the names differ only by accents or by one slip. Very short names and other numbers do not count."""
    if _count_letters(typed) < _FEWEST_LETTERS or _count_letters(known) < _FEWEST_LETTERS:
        return False
    if _differ_only_by_accents(typed, known):
        return True
    if _differ_only_by_number(typed, known):
        return False
    return slips_between(_plain(typed), _plain(known)) == 1


def _count_letters(name: str) -> int:
    return sum(character.isalpha() for character in name)


def _differ_only_by_number(one: str, other: str) -> bool:
    """Tell whether the names have the same letters and other digits, as Team 1 and Team 2 have."""
    has_same_letters = re.sub("[0-9 ]", "", _plain(one)) == re.sub("[0-9 ]", "", _plain(other))
    return has_same_letters and re.findall("[0-9]", one) != re.findall("[0-9]", other)


class KnownNames:
    """An index of names that finds those near a typed one quickly, without comparing it with every name."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names_by_variant: dict[str, list[str]] = defaultdict(list)
        self._names_by_first_name: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self.add(name)

    @staticmethod
    def _variants(name: str) -> list[str]:
        """Return the name whole, and without each letter in turn. Two names a slip apart share one of these."""
        plain = _plain(name)
        shortened = [plain[:index] + plain[index + 1 :] for index in range(len(plain))]
        return [plain, _spelled_out(name), *shortened]

    def add(self, name: str) -> None:
        for variant in self._variants(name):
            self._names_by_variant[variant].append(name)
        first_name, _space, rest = name_key(name).partition(" ")
        if rest:
            self._names_by_first_name[first_name].append(name)

    def with_first_name(self, typed: str) -> list[str]:
        """Return the names of several words whose first word is the typed name."""
        return list(self._names_by_first_name.get(name_key(typed), ()))

    def near(self, typed: str) -> list[str]:
        """Return the names that differ only by accents or by one slip of the fingers, the former first."""
        candidates: list[str] = []
        for variant in self._variants(typed):
            candidates += self._names_by_variant.get(variant, ())
        near = [name for name in dict.fromkeys(candidates) if _is_near(typed, name)]
        return sorted(near, key=lambda name: not _differ_only_by_accents(typed, name))


def near_player(typed: str, near: Sequence[str]) -> Doubt | None:
    """Return a doubt whether a new player is one of the `near` ones, or None if there are none."""
    # Anne and Anna can well be two people, so only accents make it certain.
    is_certain = sum(_differ_only_by_accents(typed, name) for name in near) == 1
    return _near_name_doubt("player", typed, near, _("{name} is a new player", name=typed), is_certain)


def near_league(typed: str, near: Sequence[str]) -> Doubt | None:
    """Return a doubt whether a new league is one of the `near` ones, or None if there are none."""
    as_typed = _("{name} is a new league", name=typed)
    return _near_name_doubt("league", typed, near, as_typed, _is_only_mistyped(typed, near))


def near_club(typed: str, near: Sequence[str]) -> Doubt | None:
    """Return a doubt whether an entrant's club is one of the `near` ones, or None if there are none."""
    as_typed = _("Keep {name}", name=typed)
    return _near_name_doubt("club", typed, near, as_typed, _is_only_mistyped(typed, near))


def _is_only_mistyped(typed: str, near: Sequence[str]) -> bool:
    """Tell whether there is just one near name, and the slip is a letter too many, too few or out of order.

    One letter in place of another, as in Liga A and Liga B, may well be meant.
    """
    if len(near) != 1:
        return False
    plain = _plain(typed)
    known = _plain(near[0])
    return len(plain) != len(known) or sorted(plain) == sorted(known)


def _near_name_doubt(kind: str, typed: str, near: Sequence[str], as_typed: str, is_certain: bool) -> Doubt | None:
    """Return the doubt that offers the near names, or None if there are none. `as_typed` labels the new name."""
    if not near:
        return None
    offered = near[:_MOST_OFFERED]
    message = _("{name} is new. Do you mean {known}?", name=typed, known=either(offered))
    alternatives = [Answer(name, name) for name in offered]
    return Doubt("near_name", f"{kind} {typed}", message, as_typed, alternatives, is_certain)


def odd_name(typed: str, *, may_split: bool, may_leave_out: bool) -> Doubt | None:
    """Return a doubt if a new name looks like a heading, like several names or like none. Otherwise return None.

    The flags say what the caller can do about it, and so which answers are offered.
    """
    names = _names_in(typed)
    is_heading = name_key(typed).rstrip(":") in meanings("list_headings")
    if names == [typed] and not is_heading:
        return None
    alternatives = []
    if is_heading or not names:
        message = _("“{name}” does not look like a name.", name=typed)
        if may_leave_out:
            alternatives.append(Answer(LEAVE_OUT, _("Leave it out")))
    else:
        message = _("“{name}” does not look like one player's name.", name=typed)
        if may_split or len(names) == 1:
            label = plural("{count} player: {names}", "{count} players: {names}", len(names), names=", ".join(names))
            alternatives.append(Answer("\n".join(names), label))
    # Two names may be a pair who play as one, or a surname before a first name.
    is_certain = bool(alternatives) and len(names) != 2
    return Doubt("odd_name", typed, message, _("{name} is a new player", name=typed), alternatives, is_certain)


def _names_in(typed: str) -> list[str]:
    """Return the parts between words such as "and", and between commas. "Berg, Anna" is one name."""
    conjunctions = "|".join(re.escape(word) for word in words_for("conjunctions", "and"))
    conjunction_as_a_word = f"(?:^| )(?:{conjunctions})(?: |$)"
    # A single comma parts two names only if no space follows it.
    punctuation = r"[,;]\s*" if typed.count(",") > 1 else r",(?=\S)|;"
    parts = re.split(f"{punctuation}|{conjunction_as_a_word}", typed, flags=re.IGNORECASE)
    return [part.strip() for part in parts if _is_more_than_punctuation(part)]


def _is_more_than_punctuation(text: str) -> bool:
    return any(character.isalnum() or not character.isascii() for character in text)

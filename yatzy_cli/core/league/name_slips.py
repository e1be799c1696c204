"""New names that are more likely slips."""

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
    return unaccented(name_key(name))


def _spelled_out(name: str) -> str:
    return unaccented(name_key(name).translate(_SPELLED_OUT))


def _differ_only_by_accents(one: str, other: str) -> bool:
    return _plain(one) == _plain(other) or _spelled_out(one) == _spelled_out(other)


def _is_near(typed: str, known: str) -> bool:
    if min(sum(map(str.isalpha, name)) for name in (typed, known)) < _FEWEST_LETTERS:
        return False
    if _differ_only_by_accents(typed, known):
        return True
    differ_only_in_digits = re.sub("[0-9 ]", "", _plain(typed)) == re.sub("[0-9 ]", "", _plain(known))
    if differ_only_in_digits and re.findall("[0-9]", typed) != re.findall("[0-9]", known):
        return False
    return slips_between(_plain(typed), _plain(known)) == 1


class KnownNames:
    """It finds near names without comparing each of an entry list with each of a club."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_trace: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self.add(name)

    @staticmethod
    def _traces(name: str) -> list[str]:
        """Return the name with and without each letter. Two that are a slip apart have one of these in common."""
        plain = _plain(name)
        return [plain, _spelled_out(name), *(plain[:at] + plain[at + 1 :] for at in range(len(plain)))]

    def add(self, name: str) -> None:
        for trace in self._traces(name):
            self._by_trace[trace].append(name)

    def near(self, typed: str) -> list[str]:
        """Return the names that differ only by accents or by one slip of the fingers, the former first."""
        candidates = dict.fromkeys(name for trace in self._traces(typed) for name in self._by_trace.get(trace, ()))
        near = [name for name in candidates if _is_near(typed, name)]
        return sorted(near, key=lambda name: not _differ_only_by_accents(typed, name))


def near_player(typed: str, near: Sequence[str]) -> Doubt | None:
    # Anne and Anna can well be two people, so only accents make it certain.
    is_certain = sum(_differ_only_by_accents(typed, name) for name in near) == 1
    return _near_name("player", typed, near, _("{name} is a new player", name=typed), is_certain)


def near_league(typed: str, near: Sequence[str]) -> Doubt | None:
    return _near_name("league", typed, near, _("{name} is a new league", name=typed), _is_only_mistyped(typed, near))


def near_club(typed: str, near: Sequence[str]) -> Doubt | None:
    return _near_name("club", typed, near, _("Keep {name}", name=typed), _is_only_mistyped(typed, near))


def _is_only_mistyped(typed: str, near: Sequence[str]) -> bool:
    """Tell whether there is one such name, and no letter stands for another, as in Liga A and Liga B."""
    if len(near) != 1:
        return False
    plain = _plain(typed)
    known = _plain(near[0])
    return len(plain) != len(known) or sorted(plain) == sorted(known)


def _near_name(kind: str, typed: str, near: Sequence[str], as_typed: str, is_certain: bool) -> Doubt | None:
    if not near:
        return None
    offered = near[:_MOST_OFFERED]
    message = _("{name} is new. Do you mean {known}?", name=typed, known=either(offered))
    return Doubt(
        "near_name", f"{kind} {typed}", message, as_typed, [Answer(name, name) for name in offered], is_certain
    )


def odd_name(typed: str, *, may_split: bool, may_leave_out: bool) -> Doubt | None:
    """Return a doubt if a new name looks like none. The flags say what the caller can do about it."""
    names = _names_in(typed)
    is_heading = name_key(typed).rstrip(":") in meanings("list_headings")
    if names == [typed] and not is_heading:
        return None
    if is_heading or not names:
        message = _("“{name}” does not look like a name.", name=typed)
        alternatives = [Answer(LEAVE_OUT, _("Leave it out"))] if may_leave_out else []
    else:
        message = _("“{name}” does not look like one player's name.", name=typed)
        label = plural("{count} player: {names}", "{count} players: {names}", len(names), names=", ".join(names))
        alternatives = [Answer("\n".join(names), label)] if may_split or len(names) == 1 else []
    # Two names may be a pair who play as one, or a surname before a first name.
    is_certain = bool(alternatives) and len(names) != 2
    return Doubt("odd_name", typed, message, _("{name} is a new player", name=typed), alternatives, is_certain)


def _names_in(typed: str) -> list[str]:
    """Return the parts between words such as "and", and between commas. "Berg, Anna" is one name."""
    conjunctions = "|".join(map(re.escape, words_for("conjunctions", "and")))
    commas = r"[,;]\s*" if typed.count(",") > 1 else r",(?=\S)|;"
    parts = re.split(rf"{commas}|(?:^| )(?:{conjunctions})(?: |$)", typed, flags=re.IGNORECASE)
    return [part.strip() for part in parts if any(map(_is_more_than_a_sign, part))]


def _is_more_than_a_sign(character: str) -> bool:
    return character.isalnum() or not character.isascii()

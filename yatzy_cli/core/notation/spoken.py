"""What people say at the table, put into the plain notation: "streg yatzy", "hus 2 28", "6'ere ok"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.core.notation.values import looks_like_value
from yatzy_cli.core.rules.patterns import FACES
from yatzy_cli.core.rules.ruleset import Rules

_LONGEST = 12  # More words than this can be read in too many ways to try.
_APOSTROPHE = r"(?<=[0-9])['’‘´`](?=[^\W\d])"


class Phrasing(NamedTuple):
    words: tuple[str, ...]
    column: int | None = None  # A column that was said is taken out of the words.
    has_value: bool = True

    def column_or(self, given: int | None) -> int | None:
        """`given` is that of --column."""
        if None not in (given, self.column) and given != self.column:
            raise conflicting_columns(self.column, given)
        return given if self.column is None else self.column


def conflicting_columns(typed: int | None, given: int | None) -> YatzyError:
    message = _("The box says column {typed} and --column says {column}. Give only one.", typed=typed, column=given)
    return YatzyError("conflicting_columns", message)


def _means(word: str) -> str | None:
    return meanings("entries").get(word.lower())


def is_strike_word(word: str) -> bool:
    return _means(word) == "strike"


def rephrasings(typed: Sequence[str], rules: Rules, *, with_value: bool) -> list[Phrasing]:
    """Return every way to read the words, other than as they stand.

    A word may be a name, so each step is also left out.
    """
    if len(typed) > _LONGEST:
        return []
    words = tuple(re.sub(_APOSTROPHE, "", word).rstrip("!") or word for word in typed)
    found = [Phrasing(words)]
    found += [reading for phrasing in found for reading in _with_column_taken_out(phrasing, rules, with_value)]
    if with_value:
        found += [reading for phrasing in found for reading in _with_dice_counted(phrasing, rules)]
        found += [reading for phrasing in found for reading in _with_value_written(phrasing)]
    return [phrasing for phrasing in dict.fromkeys(found) if phrasing != Phrasing(tuple(typed))]


def _with_column_taken_out(phrasing: Phrasing, rules: Rules, with_value: bool) -> Iterator[Phrasing]:
    words = phrasing.words
    for at, word in enumerate(words):
        before = words[:at]
        after = words[at + 1 :]
        without_in = before[:-1] if before and _means(before[-1]) == "in" else before
        joined = re.fullmatch(r"(.*[^\W\d])\.?([0-9])", word)
        if _means(word) == "column" and after and re.fullmatch("[0-9]", after[0]):
            yield Phrasing(without_in + after[1:], int(after[0]))
        elif after and _means(after[0]) == "column" and word.lower() in meanings("ordinals"):
            yield Phrasing(without_in + after[1:], int(meanings("ordinals")[word.lower()]))
        elif joined and _means(joined[1]) == "column":
            yield Phrasing(without_in + after, int(joined[2]))
        elif joined and not rules.find_field(word):
            yield Phrasing((*before, joined[1], *after), int(joined[2]))
        elif before and _is_bare_column(before, word, after, rules, with_value):
            yield Phrasing(without_in + after, int(word))


def _is_bare_column(before: tuple[str, ...], word: str, after: tuple[str, ...], rules: Rules, with_value: bool) -> bool:
    """Tell whether the word is a column's number.

    Beside dice with spaces between them it is more likely a die too many.
    """
    after = after[:-1] if after and _means(after[-1]) == "points" else after
    is_column = rules.columns > 1 and word in map(str, range(1, rules.columns + 1))
    if not is_column or sum(word in map(str, FACES) for word in before) > 1:
        return False
    if not after:
        return True
    is_value = is_strike_word(after[0]) or _means(after[0]) == "checkmark" or looks_like_value(after[0])
    are_too_few_dice = after[0].isdigit() and 2 < len(after[0]) == rules.dice - 1
    return with_value and len(after) == 1 and is_value and not are_too_few_dice


def _with_dice_counted(phrasing: Phrasing, rules: Rules) -> Iterator[Phrasing]:
    """ "three sixes" and "pair of sixes" say the value, and "a big" has only an article."""
    words = phrasing.words
    for at, word in enumerate(words[:-1]):
        count = meanings("counts").get(word.lower(), word)
        field = rules.find_field(words[-1].partition(".")[0])
        face = field.pattern.face if field and at == len(words) - 2 and words[-1][-1].isalpha() else None
        if face and field and re.fullmatch("[0-9]", count):
            yield phrasing._replace(words=(*words[:at], words[-1], f"{int(count) * face - rules.par(field):+}"))
        elif face and _means(word) == "in":
            alike = (rules.find_field(" ".join(words[start:at])) for start in range(at))
            if (box := next(filter(None, alike), None)) and len(box.pattern.groups) == 1 and not rules.is_yatzy(box):
                yield phrasing._replace(words=(*words[:at], str(box.pattern.groups[0] * face)))
        elif count == "1" != word:
            yield phrasing._replace(words=words[:at] + words[at + 1 :])


def _with_value_written(phrasing: Phrasing) -> Iterator[Phrasing]:
    words = phrasing.words
    yield phrasing._replace(has_value=False)
    for at, word in enumerate(words):
        rest = words[:at] + words[at + 1 :]
        if is_strike_word(word) and rest:
            yield phrasing._replace(words=(*rest, "-"))
        elif _means(word) == "checkmark" and rest:
            yield phrasing._replace(words=(*rest, "✓"))
        elif _means(word) in ("plus", "minus") and at == len(words) - 2:
            yield phrasing._replace(words=(*words[:at], ("+" if _means(word) == "plus" else "-") + words[-1]))
        elif _means(word) == "in" and 0 < at < len(rest) and looks_like_value(words[at - 1]):
            yield phrasing._replace(words=(*words[: at - 1], *words[at + 1 :], words[at - 1]))
        elif _means(word) == "points" and rest and at == len(rest):
            yield phrasing._replace(words=rest)

"""This module puts what people say at the table into the plain notation, which is [PLAYER] BOX VALUE.

They say such things as "streg yatzy", "hus 2 28" and "6'ere ok". To strike a box is to write 0 in it. A box of the
upper section is written as a mark: ✓ for par, or its distance from par, such as +4.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.core.notation.values import looks_like_value
from yatzy_cli.core.rules.patterns import FACES
from yatzy_cli.core.rules.ruleset import Field, Rules

_MOST_WORDS = 12  # More words than this can be read in too many ways to try.
_APOSTROPHE = r"(?<=[0-9])['’‘´`](?=[^\W\d])"


class Phrasing(NamedTuple):
    """One way to read the words."""

    words: tuple[str, ...]
    column: int | None = None  # A column that was said is taken out of the words.
    has_value: bool = True  # If not, the words are read as a box alone.

    def column_or(self, given: int | None) -> int | None:
        """Return the column that was said, or else the one given with --column. Refuse two that differ."""
        if self.column is None:
            return given
        if given is not None and given != self.column:
            raise conflicting_columns(self.column, given)
        return self.column


def conflicting_columns(typed: int | None, given: int | None) -> YatzyError:
    """Return the error for an entry that names one column while --column names another."""
    message = _("The box says column {typed} and --column says {column}. Give only one.", typed=typed, column=given)
    return YatzyError("conflicting_columns", message)


def _meaning(word: str) -> str | None:
    """Return what a word in an entry means, such as "column", "strike" or "in", or None."""
    return meanings("entries").get(word.lower())


def is_strike_word(word: str) -> bool:
    return _meaning(word) == "strike"


def rephrasings(typed: Sequence[str], rules: Rules, *, with_value: bool) -> list[Phrasing]:
    """Return every way to read the words, other than as they stand. `with_value` says that they hold a value too.

    Any word may be part of a name, so each step keeps the phrasings that it began with, beside those that it makes.
    """
    if len(typed) > _MOST_WORDS:
        return []
    words = tuple(_without_punctuation(word) for word in typed)
    phrasings = [Phrasing(words)]
    phrasings += _with_column_taken_out(words, rules, with_value)
    if with_value:
        for phrasing in phrasings.copy():
            phrasings += _with_dice_counted(phrasing, rules)
        for phrasing in phrasings.copy():
            phrasings += _with_value_written(phrasing)
    as_typed = Phrasing(tuple(typed))
    return [phrasing for phrasing in dict.fromkeys(phrasings) if phrasing != as_typed]


def _without_punctuation(word: str) -> str:
    """Return the word without the apostrophe in "6'ere" or a final "!", unless that leaves nothing."""
    bare = re.sub(_APOSTROPHE, "", word).rstrip("!")
    return bare or word


def _with_column_taken_out(words: tuple[str, ...], rules: Rules, with_value: bool) -> Iterator[Phrasing]:
    """Yield a phrasing for each place where the words may name a column. An "in" before that goes with it."""
    ordinals = meanings("ordinals")
    for position, word in enumerate(words):
        before = words[:position]
        after = words[position + 1 :]
        next_word = after[0] if after else ""
        follows_in = bool(before) and _meaning(before[-1]) == "in"
        before_column = before[:-1] if follows_in else before
        joined = re.fullmatch(r"(?P<name>.*[^\W\d])\.?(?P<digit>[0-9])", word)
        if _meaning(word) == "column" and re.fullmatch("[0-9]", next_word):  # "column 2"
            yield Phrasing(before_column + after[1:], int(next_word))
        elif _meaning(next_word) == "column" and word.lower() in ordinals:  # "second column"
            yield Phrasing(before_column + after[1:], int(ordinals[word.lower()]))
        elif joined and _meaning(joined["name"]) == "column":  # "col2"
            yield Phrasing(before_column + after, int(joined["digit"]))
        elif joined and not rules.find_field(word):  # "house2"
            yield Phrasing((*before, joined["name"], *after), int(joined["digit"]))
        elif before and _is_bare_column(before, word, after, rules, with_value):  # "house 2 28"
            yield Phrasing(before_column + after, int(word))


def _is_bare_column(before: tuple[str, ...], word: str, after: tuple[str, ...], rules: Rules, with_value: bool) -> bool:
    """Tell whether the word is a column's number, given the words before and after it.

    It must come last, or have only a value after it. Beside dice, it is more likely one of them.
    """
    column_numbers = [str(column) for column in range(1, rules.columns + 1)]
    if rules.columns == 1 or word not in column_numbers:
        return False
    faces = [str(face) for face in FACES]
    dice_before = sum(earlier in faces for earlier in before)
    if dice_before > 1:
        return False
    if after and _meaning(after[-1]) == "points":
        after = after[:-1]
    if not after:
        return True
    if not with_value or len(after) > 1:
        return False
    value = after[0]
    is_value = is_strike_word(value) or _meaning(value) == "checkmark" or looks_like_value(value)
    lacks_one_die = value.isdigit() and len(value) > 2 and len(value) == rules.dice - 1
    return is_value and not lacks_one_die


def _with_dice_counted(phrasing: Phrasing, rules: Rules) -> Iterator[Phrasing]:
    """Yield the phrasings in which a count of dice is turned into a value.

    "four sixes" becomes "sixes +6", and "pair of sixes" becomes "pair 12". In "a big", the count is only an article.
    """
    words = phrasing.words
    for position, word in enumerate(words[:-1]):
        before = words[:position]
        count = meanings("counts").get(word.lower(), word)
        is_next_to_last = position == len(words) - 2
        face_field = _find_face_field(words[-1], rules) if is_next_to_last else None
        if face_field and re.fullmatch("[0-9]", count):
            mark = int(count) * face_field.pattern.face - rules.par(face_field)
            yield phrasing._replace(words=(*before, words[-1], f"{mark:+}"))
        elif face_field and _meaning(word) == "in":
            field = _find_field_at_end(before, rules)
            if field and len(field.pattern.groups) == 1 and not rules.is_yatzy(field):
                points = field.pattern.groups[0] * face_field.pattern.face
                yield phrasing._replace(words=(*before, str(points)))
        elif count == "1" and word != "1":
            yield phrasing._replace(words=before + words[position + 1 :])


def _find_face_field(word: str, rules: Rules) -> Field | None:
    """Return the field of the upper section that a word such as "sixes" names, or None. It must end in a letter."""
    name = word.partition(".")[0]
    field = rules.find_field(name)
    if field and field.pattern.face and word[-1].isalpha():
        return field
    return None


def _find_field_at_end(words: tuple[str, ...], rules: Rules) -> Field | None:
    """Return the field that the longest ending of the words names, or None."""
    for start in range(len(words)):
        if field := rules.find_field(" ".join(words[start:])):
            return field
    return None


def _with_value_written(phrasing: Phrasing) -> Iterator[Phrasing]:
    """Yield the phrasing as a box with no value, and then each one in which a spoken value is written last."""
    yield phrasing._replace(has_value=False)
    for position, word in enumerate(phrasing.words):
        before = phrasing.words[:position]
        after = phrasing.words[position + 1 :]
        other_words = before + after
        meaning = _meaning(word)
        if meaning == "strike" and other_words:  # "strike yatzy"
            yield phrasing._replace(words=(*other_words, "-"))
        elif meaning == "checkmark" and other_words:  # "sixes check"
            yield phrasing._replace(words=(*other_words, "✓"))
        elif meaning in ("plus", "minus") and len(after) == 1:  # "fours minus 4"
            sign = "+" if meaning == "plus" else "-"
            yield phrasing._replace(words=(*before, sign + after[0]))
        elif meaning == "in" and before and after and looks_like_value(before[-1]):  # "23 in chance"
            yield phrasing._replace(words=(*before[:-1], *after, before[-1]))
        elif meaning == "points" and before and not after:  # "chance 23 points"
            yield phrasing._replace(words=before)

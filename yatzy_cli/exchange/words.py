"""This module knows what the headings and row labels of a table mean, in every language.

A label's *meaning* is a word such as "date", "player" or "total", from the word lists in templates/words/.
A *role* is a meaning that the user gives a label with --map LABEL=ROLE. It is one of ROLES, or a field's id.
"""

import re
from collections.abc import Container, Sequence
from functools import cache, lru_cache

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.core.names import name_key, unaccented
from yatzy_cli.core.rules.ruleset import Field, Rules

ROLES = ("date", "game", "player", "total", "bonus", "skip")  # This is what --map can give, besides a field.
SUMS = ("total", "bonus", "repeat")  # These are a card's rows that are not boxes. "repeat" is for extra Yatzys.
SCORES = ("points", "total")  # These are the meanings of the headings that stand over scores.
_LONGEST_LABEL = 200  # No more characters than this are looked at.


@lru_cache(maxsize=4096)
def label_key(text: str) -> str:
    """Return a label without its case, spacing, punctuation, and any remark in brackets.

    A label that has nothing else, such as "#", keeps its punctuation.
    """
    text = name_key(text[:_LONGEST_LABEL]).replace("×", "x")
    without_remark = re.sub(r"(?<=\S)\s*\(.*\)", "", text)
    return re.sub(r"[\W_]", "", without_remark) or text


@cache
def _meanings_by_key(topic: str) -> dict[str, str]:
    return {label_key(word): meaning for word, meaning in meanings(topic).items()}


def meaning_of(topic: str, text: str) -> str | None:
    """Return what the text means in a topic of the word lists, or None if it is not there."""
    return _meanings_by_key(topic).get(label_key(text))


@lru_cache(maxsize=4096)
def heading_meaning(text: str) -> str | None:
    """Return what a column with this heading holds, such as "date", or None if the heading is unknown.

    It is "column 2" for the totals of the card's second column.
    """
    key = label_key(text)
    if re.fullmatch(".+[1-9]", key) and meaning_of("numbered_columns", key[:-1]):
        return f"column {key[-1]}"
    if re.fullmatch("[1-9].+", key) and meaning_of("numbered_columns", key[1:]) == "either side":
        return f"column {key[0]}"
    return meaning_of("headings", text)


def unnumbered(text: str) -> str:
    """Return the text without a number at its start or end: "Game" for both "Game 2" and "2. Game"."""
    return re.sub(r"^[0-9]+\W+|\W*[0-9]+\W*$", "", text[:_LONGEST_LABEL])


def is_numbered_game(text: str) -> bool:
    """Tell whether a heading is like "Game 2", "3. runde" or "game1_score"."""
    label = whose_scores(text) or text
    stem = unnumbered(label)
    return stem != label and heading_meaning(stem) in ("game", "round")


def seat_word_in(text: str) -> str | None:
    """Return the word, such as "winning", by which a heading points to one of a game's players, or None."""
    key = label_key(text)
    for word in _meanings_by_key("seats"):
        if re.match(rf"{word}(?:e?n?s)?$", key):  # The word may have a genitive ending.
            return word
    return None


@lru_cache(maxsize=4096)
def whose_scores(text: str) -> str | None:
    """Return whose scores a heading speaks of: "Anna" for "Anna's score", and "" for "Score 2".

    Return None if it does not speak of scores.
    """
    if heading_meaning(unnumbered(text)) in SCORES:
        return ""
    all_words = text[:_LONGEST_LABEL].replace("_", " ").split()
    other_words = [word for word in all_words if heading_meaning(word.strip("()")) not in SCORES]
    if len(other_words) < len(all_words):
        return re.sub("['’]s$", "", " ".join(other_words))
    # The heading may be one word, as "winningscore" is.
    key = label_key(text)
    for ending, meaning in _meanings_by_key("headings").items():
        ends_in_scores = meaning in SCORES and key.endswith(ending)
        if ends_in_scores and (seat_word := seat_word_in(key.removesuffix(ending))):
            return seat_word
    return None


def _parse_role(rules: Rules, text: str) -> str:
    """Return one of ROLES or a field's id, and refuse any other text."""
    if text.lower() in ROLES:
        return text.lower()
    try:
        return rules.field(text).id
    except YatzyError as error:
        raise YatzyError(error.code, error.text, _("--map also takes {roles}.", roles=listed(ROLES))) from error


class Labels:
    """This says what the labels of one import mean under one rule set, with --map going first."""

    def __init__(self, rules: Rules, maps: Sequence[str], players: Container[str] = ()) -> None:
        self.rules = rules
        self.players = players  # These are the keys of the club's names, which need not be asked about.
        self.mapped: dict[str, str] = {}  # These are the roles that --map gives, by the labels' keys.
        self.unmet: dict[str, str] = {}  # These are the labels of --map that no file has had, by their keys.
        for pair in maps:
            label, _equals, role = (part.strip() for part in pair.rpartition("="))
            if not (label and role):
                raise UsageError(_("--map takes LABEL=ROLE, such as --map Mökki=full_house, or --map E=total."))
            self.mapped[label_key(label)] = _parse_role(rules, role)
            self.unmet[label_key(label)] = label
        self._fields_in_any_language: dict[str, Field] = {}
        for word, field_id in _meanings_by_key("fields").items():
            if field := rules.find_field(field_id):
                self._fields_in_any_language[unaccented(word)] = field
        self._fields_by_spelling = {
            label_key(spelling): field for field in rules.fields for spelling in field.spellings
        }
        self.field = lru_cache(maxsize=4096)(self._field)
        self.heading_meaning = lru_cache(maxsize=4096)(self._heading_meaning)

    def mapped_role(self, label: str) -> str | None:
        """Return the role that --map gives the label, if any, and note that a file has had the label."""
        if role := self.mapped.get(label_key(label)):
            self.unmet.pop(label_key(label), None)
        return role

    def _field(self, label: str) -> Field | None:
        """Return the field that the label names, or None."""
        if role := self.mapped_role(label):
            return None if role in ROLES else self.rules.find_field(role)
        key = label_key(label)
        return (
            self._fields_by_spelling.get(key)
            or self.rules.find_field(key)
            or self._fields_in_any_language.get(unaccented(key))
        )

    def _heading_meaning(self, label: str) -> str | None:
        return self.mapped_role(label) or heading_meaning(label)

    def row_kind(self, label: str) -> str | None:
        """Return what a row of a paper sheet is, if it has no boxes: "total", "bonus", "repeat" or "skip".

        Return None for any other label.
        """
        if role := self.mapped_role(label):
            if role in ("date", "game", "skip"):
                return "skip"
            return role if role in ("total", "bonus") else None
        if self.rules.variant.repeat_bonus and meaning_of("entries", label) == "repeat":
            return "repeat"
        return meaning_of("sum_rows", label) or sum_named_in(label)


@lru_cache(maxsize=4096)
def sum_named_in(label: str) -> str | None:
    """Return "total" for a label such as "Upper subtotal", "bonus" for one such as "upper_bonus", or else None.

    If it names both, the one that stands first counts.
    """
    if meaning_of("entries", label) == "repeat":
        return None  # These are points of their own, under rules that have them.
    text = label[:_LONGEST_LABEL].lower().replace("_", " ")
    mentions = []
    for word, meaning in meanings("sum_words").items():
        if match := re.search(rf"{word}\b", text):
            mentions.append((match.start(), meaning))
    if not mentions:
        return None
    _start, first_meaning = min(mentions)
    return first_meaning


def may_be_a_number(name: str) -> bool:
    """Tell whether the day in a name such as "Game 4 May 2024" could as well count the games."""
    word_and_digit = re.match(r"([^\W\d]+) [0-9] [^\W\d]", name)
    return word_and_digit is not None and heading_meaning(word_and_digit[1]) in ("game", "round")

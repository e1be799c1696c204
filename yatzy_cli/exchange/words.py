"""The headings and row labels that an import knows."""

import re
from collections.abc import Container, Sequence
from functools import cache, lru_cache

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.core.names import name_key, unaccented
from yatzy_cli.core.rules.ruleset import Field, Rules

ROLES = ("date", "game", "player", "total", "bonus", "skip")  # This is what --map can give, besides a field.
SUMS = ("total", "bonus", "repeat")  # These are a card's rows that are not boxes.
SCORES = ("points", "total")


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """Return a label without its case, spacing, punctuation, and any remark in brackets."""
    text = name_key(text[:200]).replace("×", "x")
    return re.sub(r"[\W_]", "", re.sub(r"(?<=\S)\s*\(.*\)", "", text)) or text


@cache
def _by_key(topic: str) -> dict[str, str]:
    return {key(word): meaning for word, meaning in meanings(topic).items()}


def meaning_of(topic: str, text: str) -> str | None:
    return _by_key(topic).get(key(text))


@lru_cache(maxsize=4096)
def heading(text: str) -> str | None:
    """Return what a column holds; "column 2" for the second column's totals."""
    label = key(text)
    if re.fullmatch(".+[1-9]", label) and meaning_of("numbered_columns", label[:-1]):
        return f"column {label[-1]}"
    if re.fullmatch("[1-9].+", label) and meaning_of("numbered_columns", label[1:]) == "either side":
        return f"column {label[0]}"
    return meaning_of("headings", text)


def unnumbered(text: str) -> str:
    """Return the text without its number, as Game is of "Game 2" and "2. Game"."""
    return re.sub(r"^[0-9]+\W+|\W*[0-9]+\W*$", "", text[:200])


def is_numbered_game(text: str) -> bool:
    """Tell whether a heading is like "Game 2", "3. runde" or "game1_score"."""
    label = scorer(text) or text
    return unnumbered(label) != label and heading(unnumbered(label)) in ("game", "round")


def seat_in(text: str) -> str | None:
    """Return the word, such as "winning", by which a heading points to one of a game's players."""
    return next((word for word in _by_key("seats") if re.match(rf"{word}(?:e?n?s)?$", key(text))), None)


@lru_cache(maxsize=4096)
def scorer(text: str) -> str | None:
    """Return whose scores a heading speaks of: "Anna" for "Anna's score", nobody for "Score 2", and None if not of
    scores.
    """
    if heading(unnumbered(text)) in SCORES:
        return ""
    parts = text[:200].replace("_", " ").split()
    if len(rest := [part for part in parts if heading(part.strip("()")) not in SCORES]) < len(parts):
        return re.sub("['’]s$", "", " ".join(rest))
    endings = (word for word, meaning in _by_key("headings").items() if meaning in SCORES and key(text).endswith(word))
    return next(filter(None, (seat_in(key(text).removesuffix(ending)) for ending in endings)), None)


def _role(rules: Rules, text: str) -> str:
    try:
        return text.lower() if text.lower() in ROLES else rules.field(text).id
    except YatzyError as error:
        raise YatzyError(error.code, error.text, _("--map also takes {roles}.", roles=listed(ROLES))) from error


class Labels:
    """What the labels of one import mean under one rule set, with --map going first."""

    def __init__(self, rules: Rules, maps: Sequence[str], players: Container[str] = ()) -> None:
        self.rules = rules
        self.players = players  # These are the keys of the club's names, which need not be asked about.
        self.mapped: dict[str, str] = {}
        self.unmet: dict[str, str] = {}  # These are the labels of --map that no file has had, by their keys.
        for pair in maps:
            label, _equals, role = (part.strip() for part in pair.rpartition("="))
            if not (label and role):
                raise UsageError(_("--map takes LABEL=ROLE, such as --map Mökki=full_house, or --map E=total."))
            self.mapped[key(label)] = _role(rules, role)
            self.unmet[key(label)] = label
        abroad = {word: rules.find_field(field) for word, field in _by_key("fields").items()}
        self._abroad = {unaccented(word): field for word, field in abroad.items() if field}
        self._own = {key(spelling): field for field in rules.fields for spelling in field.spellings}
        self.field = lru_cache(maxsize=4096)(self._field)
        self.heading = lru_cache(maxsize=4096)(self._heading)

    def role(self, label: str) -> str | None:
        """Return the role that --map gives the label, if any."""
        if role := self.mapped.get(key(label)):
            self.unmet.pop(key(label), None)
        return role

    def _field(self, label: str) -> Field | None:
        if role := self.role(label):
            return None if role in ROLES else self.rules.find_field(role)
        text = key(label)
        return self._own.get(text) or self.rules.find_field(text) or self._abroad.get(unaccented(text))

    def _heading(self, label: str) -> str | None:
        return self.role(label) or heading(label)

    def other(self, label: str) -> str | None:
        """Return what a row of a paper sheet is, if it has no boxes: "total", "bonus", "repeat" or "skip"."""
        if role := self.role(label):
            return "skip" if role in ("date", "game") else role if role in ("total", "bonus", "skip") else None
        if self.rules.variant.repeat_bonus and meaning_of("entries", label) == "repeat":
            return "repeat"
        return meaning_of("sum_rows", label) or sum_named_in(label)


@lru_cache(maxsize=4096)
def sum_named_in(label: str) -> str | None:
    """Return "total" for a label such as "Upper subtotal", and "bonus" for one such as "upper_bonus"."""
    if meaning_of("entries", label) == "repeat":
        return None  # These are points of their own, under rules that have them.
    text = label[:200].lower().replace("_", " ")
    found = [
        (match.start(), meaning)
        for word, meaning in meanings("sum_words").items()
        if (match := re.search(rf"{word}\b", text))
    ]
    return min(found)[1] if found else None


def may_be_a_number(name: str) -> bool:
    """Tell whether the day in a name such as "Game 4 May 2024" could as well count the games."""
    found = re.match(r"([^\W\d]+) [0-9] [^\W\d]", name)
    return bool(found and heading(found[1]) in ("game", "round"))

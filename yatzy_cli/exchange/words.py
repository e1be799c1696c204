"""The headings and row labels that an import knows."""

import re
from functools import cache, lru_cache

from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.core.names import name_key
from yatzy_cli.core.rules.ruleset import Field, Rules

# The rows of a paper sheet that are not boxes. --map can give these too.
SUM_ROWS = ("total", "bonus", "skip")


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """A label without its case, spacing, punctuation, and any remark in brackets."""
    text = name_key(text[:200]).replace("×", "x")
    return re.sub(r"[\W_]", "", re.sub(r"(?<=\S)\s*\(.*\)", "", text)) or text


@cache
def _by_key(topic: str) -> dict[str, str]:
    return {key(word): meaning for word, meaning in meanings(topic).items()}


def meaning_of(topic: str, text: str) -> str | None:
    return _by_key(topic).get(key(text))


@lru_cache(maxsize=4096)
def heading(text: str) -> str | None:
    """What a column holds; "column 2" for the second column's totals."""
    label = key(text)
    if re.fullmatch(".+[1-9]", label) and meaning_of("numbered_columns", label[:-1]):
        return f"column {label[-1]}"
    if re.fullmatch("[1-9].+", label) and meaning_of("numbered_columns", label[1:]) == "either side":
        return f"column {label[0]}"
    return meaning_of("headings", text)


class Labels:
    """What the labels of one file mean under one rule set, with --map going first."""

    def __init__(self, rules: Rules, mapped: dict[str, str]) -> None:
        self.rules = rules
        self.mapped = {key(label): meaning for label, meaning in mapped.items()}
        self._fields = {key(spelling): field for field in rules.fields for spelling in field.spellings}

    def field(self, label: str) -> Field | None:
        if key(label) in self.mapped:
            return self.rules.find_field(self.mapped[key(label)])
        return self._fields.get(key(label)) or self.rules.find_field(key(label))

    def other(self, label: str) -> str | None:
        """One of SUM_ROWS."""
        beginnings = meanings("sum_row_beginnings").items()
        by_beginning = (meaning for word, meaning in beginnings if re.match(rf"{word}\b", label.lower()))
        meaning = self.mapped.get(key(label)) or meaning_of("sum_rows", label) or next(by_beginning, None)
        return meaning if meaning in SUM_ROWS else None

    def skipped(self, label: str) -> bool:
        return self.mapped.get(key(label)) == "skip"

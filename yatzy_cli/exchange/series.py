"""This module holds a series, and tells which patterns its numbers follow.

A *series* is a column under its heading, or a row after its label. Below, a "row" is one position along a series.
`is_value` tells whether a box could hold a text. A *strike* is a dash or the like for 0 points.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, islice, pairwise
from statistics import median

from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.dates import find_date
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import amount, is_absence, is_annotated, is_strike, is_sum_or_mean, is_value, summands
from yatzy_cli.exchange.grid import UNSAVED, Row

HIGHEST_BOX = 50  # A number up to this is more likely a box, a place or a count than a game's total.
_SCORE_IN_WORDS = re.compile(r"(?<!\S)([6-9][0-9]|[1-9][0-9]{2})(?![0-9\w]|[.:][0-9])")
_WITH_A_PLACE = re.compile(r"[0-9]{2,4} ?\([0-9]\.?\)")
_LONG_RUN = 8  # Real scores do not keep a pattern up for so many games.
_SURE_NUMBERING = 5  # So many numbers in a row count the rows, even if they do not start at 1.


@lru_cache(maxsize=4096)
def cell_kind(text: str) -> str:
    """Return "dates" for a date, "scores" for what may be a score, and "names" for anything else."""
    if find_date(text):
        return "dates"
    if is_value(text) or amount(text) or is_annotated(text):
        return "scores"
    return "names"


@lru_cache(maxsize=4096)
def _is_score(text: str) -> bool | None:
    """Tell whether the text is a score. Return None for one that says nothing either way, such as a date."""
    if not text or find_date(text) or words.heading_meaning(text):
        return None
    if is_absence(text) and not is_strike(text):
        return None
    is_a_number = is_value(summands(text)[0]) or amount(text) > HIGHEST_BOX or bool(_WITH_A_PLACE.fullmatch(text))
    return is_a_number and not text.startswith("00")


def has_scores(row: Row) -> bool:
    """Tell whether a quarter or more of the cells that say anything are scores, and none is a heading for dates."""
    verdicts = [verdict for verdict in map(_is_score, row.cells) if verdict is not None]
    scores = verdicts.count(True)
    has_enough = scores > 0 and 4 * scores >= len(verdicts)
    return has_enough and "date" not in map(words.heading_meaning, row.cells)


class Series:
    def __init__(self, label: str, texts: Sequence[str], *, index: int = 0, address: str = "") -> None:
        self.label = label
        self.texts = texts
        self.index = index  # This is a column's index from 0, or a row's number.
        self.address = address or label  # This is how --map names it.

    @cached_property
    def amounts(self) -> list[float]:
        """Return a number for each cell, which is 0 where the cell has none."""
        return list(map(amount, self.texts))

    @cached_property
    def values(self) -> list[float]:
        """Return its numbers, without zeros and the cells that have none."""
        return list(filter(None, self.amounts))

    @property
    def first_texts(self) -> list[str]:
        """Return the beginnings of the first four cells that are not empty, to show in a question."""
        filled = filter(None, self.texts)
        return [text.replace(UNSAVED, "=")[:20] for text in islice(filled, 4)]

    @cached_property
    def kind(self) -> str | None:
        """Return what most of its cells are: "dates", "scores" or "names". Return None if it is empty."""
        kinds = Counter(cell_kind(text) for text in self.texts if not is_absence(text))
        return max(kinds, key=lambda kind: (kinds[kind], kind), default=None)

    @cached_property
    def highest(self) -> float:
        return max(self.values, default=0)

    @cached_property
    def typical(self) -> float:
        return median(self.values or [0])

    @cached_property
    def has_unread_scores(self) -> bool:
        """Tell whether it holds scores that cannot be read. They are refused, and never passed over."""
        texts = set(self.texts)
        return UNSAVED in texts or (any(map(is_annotated, texts)) and self.kind == "scores")

    @property
    def has_numbers(self) -> bool:
        return bool(self.values) or self.has_unread_scores or self._has_scores_among_words

    @property
    def _has_scores_among_words(self) -> bool:
        """Tell whether most of its cells are like "about 120"."""
        texts = [text for text in self.texts if text]
        with_a_score = [text for text in texts if _SCORE_IN_WORDS.search(text) and not find_date(text)]
        return 2 * len(with_a_score) > len(texts)

    @cached_property
    def numbers_the_rows(self) -> bool:
        """Tell whether it counts up by one: from 1, or for so long that it cannot be a player's scores."""
        if not self.values or any(after != before + 1 for before, after in pairwise(self.values)):
            return False
        if self.values[0] == 1:
            return True
        is_nobody = not self.label or self.values[0] <= HIGHEST_BOX
        return is_nobody and len(self.values) >= _SURE_NUMBERING

    @cached_property
    def counts_in_steps(self) -> bool:
        """Tell whether it moves by equal steps, or over a long run in one direction or in round tens."""
        steps = {after - before for before, after in pairwise(self.values)}
        count = len(self.values)
        if count < 3:
            return False
        if count == 3:
            return steps in ({1}, {-1})
        if count < _LONG_RUN:
            return len(steps) == 1 and steps != {0}
        goes_one_way = min(steps) >= 0 or max(steps) <= 0
        return goes_one_way or all(value % 10 == 0 for value in self.values)

    @property
    def is_years(self) -> bool:
        return len(self.values) > 1 and all(1950 <= value <= 2100 for value in self.values)

    @property
    def is_called_a_number(self) -> bool:
        """Tell whether its label ends as "MatchId" and "Kamp nr." do."""
        spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", self.label)
        label_words = re.findall(r"[^\W\d_]+", spaced)
        return len(label_words) > 1 and words.heading_meaning(label_words[-1]) == "number"

    @property
    def is_called_an_extreme(self) -> bool:
        """Tell whether its label is a word such as Max or Min."""
        return name_key(self.label) in meanings("extremes")

    @property
    def variety(self) -> int:
        """Return how many different texts it has."""
        return len({name_key(text) for text in self.texts if text})

    def sums_up(self, others: Sequence["Series"]) -> bool:
        """Tell whether it is the others' sum, mean, highest or lowest, or the running total of one of them."""
        if not others:
            return False
        parts = zip(*(other.texts for other in others), strict=True)
        if is_sum_or_mean(self.texts, parts, fewest_sums=1, fewest_means=2) or self.is_extreme_of(others):
            return True
        return len(self.values) > 1 and any(map(self._is_running_total_of, others))

    def is_extreme_of(self, others: Sequence["Series"]) -> bool:
        """Tell whether it has the others' highest in every row, or their lowest, and not by chance."""
        contested_rows = self._count_contested_rows(others, max)
        if contested_rows is None:
            contested_rows = self._count_contested_rows(others, min)
        if contested_rows is None:
            return False
        # A player may share the win once or twice.
        return contested_rows >= 3 or self.is_called_an_extreme

    def _count_contested_rows(self, others: Sequence["Series"], pick: Callable[..., float]) -> int | None:
        """Return in how many rows the others' scores differ from each other.

        `pick` is max or min. Return None unless this series has that one of their scores in every row.
        """
        contested_rows = 0
        for own_amount, *other_amounts in self._rows_beside(others):
            scores = set(filter(None, other_amounts))
            if own_amount != pick(scores, default=0):
                return None
            if len(scores) > 1:
                contested_rows += 1
        return contested_rows

    def _rows_beside(self, others: Sequence["Series"]) -> Iterator[tuple[float, ...]]:
        """Return the amounts row by row, with its own first and then those of the others."""
        return zip(self.amounts, *(other.amounts for other in others), strict=True)

    def _is_running_total_of(self, other: "Series") -> bool:
        pairs = zip(self.amounts, accumulate(other.amounts), strict=True)
        return all(value in (0, sum_so_far) for value, sum_so_far in pairs)

    def is_adjusted(self, other: "Series") -> bool:
        """Tell whether it is `other` plus a fixed number, as "Anna net" is "Anna" plus her handicap."""
        extends_the_label = other.label != "" and self.label.startswith(f"{other.label} ")
        if not extends_the_label or len(self.values) < 2:
            return False
        differences = {adjusted - plain for adjusted, plain in self._rows_beside([other]) if adjusted}
        return len(differences) == 1

    def mostly_adds_up(self, parts: Sequence["Series"]) -> bool:
        """Tell whether it is the sum of the parts in most rows where it has a number. People's sums have slips."""
        verdicts = [total == sum(amounts) for total, *amounts in self._rows_beside(parts) if total]
        return 2 * verdicts.count(True) > len(verdicts)


def highest_value(all_series: Iterable[Series]) -> float:
    return max((series.highest for series in all_series), default=0)

"""A column under its heading, or a row after its label, and the patterns that its numbers follow."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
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
def kind_of(text: str) -> str:
    """Return "dates", "scores" or "names"."""
    if find_date(text):
        return "dates"
    return "scores" if is_value(text) or amount(text) or is_annotated(text) else "names"


@lru_cache(maxsize=4096)
def _is_score(text: str) -> bool | None:
    """Return None for a text that says nothing either way."""
    if not text or find_date(text) or words.heading(text) or (is_absence(text) and not is_strike(text)):
        return None
    is_a_number = is_value(summands(text)[0]) or amount(text) > HIGHEST_BOX or _WITH_A_PLACE.fullmatch(text)
    return bool(is_a_number) and not text.startswith("00")


def has_scores(row: Row) -> bool:
    verdicts = [verdict for verdict in map(_is_score, row.cells) if verdict is not None]
    return any(verdicts) and 4 * sum(verdicts) >= len(verdicts) and "date" not in map(words.heading, row.cells)


class Series:
    def __init__(self, label: str, texts: Sequence[str], *, at: int = 0, address: str = "") -> None:
        self.label = label
        self.texts = texts
        self.at = at
        self.address = address or label  # This is how --map names it.

    @cached_property
    def amounts(self) -> list[float]:
        """Return a number for each cell, which is 0 where the cell has none."""
        return list(map(amount, self.texts))

    @cached_property
    def values(self) -> list[float]:
        return list(filter(None, self.amounts))

    @property
    def first_texts(self) -> list[str]:
        return [text.replace(UNSAVED, "=")[:20] for text in islice(filter(None, self.texts), 4)]

    @cached_property
    def kind(self) -> str | None:
        """Return what most of its cells are, or None if it is empty."""
        kinds = Counter(kind_of(text) for text in self.texts if not is_absence(text))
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
        with_a_score = (text for text in texts if _SCORE_IN_WORDS.search(text) and not find_date(text))
        return 2 * sum(1 for _text in with_a_score) > len(texts)

    @cached_property
    def numbers_the_rows(self) -> bool:
        if not self.values or any(after != before + 1 for before, after in pairwise(self.values)):
            return False
        is_nobody = not self.label or self.values[0] <= HIGHEST_BOX
        return self.values[0] == 1 or (is_nobody and len(self.values) >= _SURE_NUMBERING)

    @cached_property
    def counts_in_steps(self) -> bool:
        """Tell whether it moves by equal steps, or over a long run in one direction or in round tens."""
        steps = {after - before for before, after in pairwise(self.values)}
        if len(self.values) < _LONG_RUN:
            is_counting = len(self.values) == 3 and steps in ({1}, {-1})
            return is_counting or (len(self.values) > 3 and len(steps) == 1 and steps != {0})
        is_round = not any(value % 10 for value in self.values)
        return min(steps) >= 0 or max(steps) <= 0 or is_round

    @property
    def is_years(self) -> bool:
        return len(self.values) > 1 and all(1950 <= value <= 2100 for value in self.values)

    @property
    def is_called_a_number(self) -> bool:
        """Tell whether its label ends as "MatchId" and "Kamp nr." do."""
        parts = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", self.label))
        return len(parts) > 1 and words.heading(parts[-1]) == "number"

    @property
    def is_called_an_extreme(self) -> bool:
        return name_key(self.label) in meanings("extremes")

    @property
    def variety(self) -> int:
        return len(set(map(name_key, filter(None, self.texts))))

    def sums_up(self, others: Sequence["Series"]) -> bool:
        """Tell whether it is the others' sum, mean, highest or lowest, or the running total of one of them."""
        if not others:
            return False
        parts = zip(*(other.texts for other in others), strict=True)
        if is_sum_or_mean(self.texts, parts, fewest=1, fewest_means=2) or self.is_extreme_of(others):
            return True
        return len(self.values) > 1 and any(map(self._is_running_total_of, others))

    def is_extreme_of(self, others: Sequence["Series"]) -> bool:
        for pick in (max, min):
            contests = 0
            for own, *amounts in zip(self.amounts, *(other.amounts for other in others), strict=True):
                scores = set(filter(None, amounts))
                if own != pick(scores, default=0):
                    break
                contests += len(scores) > 1
            else:
                # A player may share the win once or twice.
                return contests >= 3 or self.is_called_an_extreme
        return False

    def _is_running_total_of(self, other: "Series") -> bool:
        return all(value in (0, so_far) for value, so_far in zip(self.amounts, accumulate(other.amounts), strict=True))

    def is_adjusted(self, other: "Series") -> bool:
        """Tell whether it is another with a fixed number added, as "Anna net" is "Anna" with her handicap."""
        if not (other.label and self.label.startswith(f"{other.label} ")) or len(self.values) < 2:
            return False
        return len({own - plain for own, plain in zip(self.amounts, other.amounts, strict=True) if own}) == 1

    def mostly_adds_up(self, parts: Sequence["Series"]) -> bool:
        """Tell whether it is the sum of the parts in most rows. Sums that people make have slips."""
        rows = [row for row in zip(self.amounts, *(part.amounts for part in parts), strict=True) if row[0]]
        return 2 * sum(own == sum(amounts) for own, *amounts in rows) > len(rows)


def highest_of(series: Iterable[Series]) -> float:
    return max((one.highest for one in series), default=0)

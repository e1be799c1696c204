"""What a row or a column holds, told from its cells alone. Every layout goes by this."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from statistics import median, quantiles

from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.dates import find_date
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import amount, is_absence, is_annotated, is_strike, is_sum_or_mean, is_value, summands
from yatzy_cli.exchange.grid import UNSAVED, Row

_LONG = 8  # values; with so many, their order and their spread say something


@lru_cache(maxsize=4096)
def kind_of(text: str) -> str:
    return "dates" if find_date(text) else "scores" if is_value(text) or amount(text) or is_annotated(text) else "names"


@lru_cache(maxsize=4096)
def _is_score(text: str) -> bool | None:
    """None for what says nothing either way."""
    if not text or find_date(text) or words.heading(text) or (is_absence(text) and not is_strike(text)):
        return None
    return bool(is_value(summands(text)[0]) or amount(text) > 50) and not text.startswith("00")


def has_scores(row: Row) -> bool:
    found = [each for each in map(_is_score, row.cells) if each is not None]
    return any(found) and 4 * sum(found) >= len(found) and "date" not in map(words.heading, row.cells)


class Series:
    """A column under its heading, or a row after its label."""

    def __init__(self, label: str, texts: Sequence[str], *, at: int = 0, address: str = "") -> None:
        self.label, self.texts, self.at = label, texts, at
        self.address = address or label  # as --map takes it

    @cached_property
    def amounts(self) -> list[float]:
        return list(map(amount, self.texts))

    @cached_property
    def values(self) -> list[float]:
        return list(filter(None, self.amounts))

    @cached_property
    def kind(self) -> str | None:
        """Mostly "dates", "scores" or "names"."""
        kinds = Counter(kind_of(text) for text in self.texts if not is_absence(text))
        return max(kinds, key=lambda kind: (kinds[kind], kind), default=None)

    @cached_property
    def highest(self) -> float:
        return max(self.values, default=0)

    @cached_property
    def typical(self) -> float:
        return median(self.values or [0])

    @property
    def spread(self) -> float:
        """How far the middle half reaches, as a part of the typical value."""
        if len(self.values) < _LONG or self.typical <= 0:
            return 0
        low, _middle, high = quantiles(self.values)
        return (high - low) / self.typical

    @cached_property
    def is_unread(self) -> bool:
        """Whether it may hold scores that cannot be read, which are then refused and not passed over."""
        texts = set(self.texts)
        return UNSAVED in texts or (any(map(is_annotated, texts)) and self.kind == "scores")

    @cached_property
    def is_counter(self) -> bool:
        """It goes up or down by one; or, over a longer run, by equal steps or always one way."""
        steps = {after - before for before, after in pairwise(self.values)}
        if len(self.values) >= _LONG:
            return steps != {0} and (min(steps) >= 0 or max(steps) <= 0)
        return steps in ({1}, {-1}) or (len(self.values) > 3 and len(steps - {0}) == len(steps) == 1)

    @property
    def is_round(self) -> bool:
        """As stakes and prizes are."""
        return len(set(self.values)) > 1 and len(self.values) >= _LONG and not any(value % 10 for value in self.values)

    @cached_property
    def is_years(self) -> bool:
        return len(self.values) > 1 and all(1950 <= value <= 2100 for value in self.values)

    @property
    def is_called_a_number(self) -> bool:
        """As "MatchId" and "Kamp nr." are."""
        parts = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", self.label))
        return len(parts) > 1 and words.heading(parts[-1]) == "number"

    @property
    def variety(self) -> int:
        return len(set(map(name_key, filter(None, self.texts))))

    def sums_up(self, others: Sequence["Series"]) -> bool:
        """Whether it is the others' sum or mean, highest or lowest, or one of them added up as it goes."""
        parts = zip(*(other.texts for other in others), strict=True) if others else [()] * len(self.texts)
        return (
            is_sum_or_mean(self.texts, parts, 2 if self.label else 1)
            or self.is_extreme_of(others)
            or (len(self.values) > 1 and any(map(self._adds_up, others)))
        )

    def is_extreme_of(self, others: Sequence["Series"]) -> bool:
        """Max may also be somebody's name, and a player may share the win."""
        cases = [set(filter(None, each)) for each in zip(*(other.amounts for other in others), strict=True)]
        if not (cases and (self.is_called_an_extreme or sum(len(case) > 1 for case in cases) >= 3)):
            return False
        return any(self.amounts == [pick(case, default=0) for case in cases] for pick in (max, min))

    @property
    def is_called_an_extreme(self) -> bool:
        return name_key(self.label) in meanings("extremes")

    def _adds_up(self, other: "Series") -> bool:
        return all(value in (0, so_far) for value, so_far in zip(self.amounts, accumulate(other.amounts), strict=True))


def highest_of(series: Iterable[Series]) -> float:
    return max((each.highest for each in series), default=0)

"""Many cards as one array: for each card and column, its open fields, its bonus's need and its points."""

from collections.abc import Sequence

import numpy as np

from yatzy_cli.adviser.column import within_reach
from yatzy_cli.adviser.throws import Array, Throws
from yatzy_cli.core.game.scorecard import Column, Scorecard
from yatzy_cli.core.rules.ruleset import Rules

OPEN, NEED, POINTS = range(3)


class Tables:
    """All that follows from the rules alone."""

    def __init__(self, rules: Rules, throws: Throws, scores: Array, values: Array) -> None:
        self.rules = rules
        self.throws = throws
        self.scores = scores  # by field and roll
        self.values = values  # of one column, by open fields and need
        self.reach = within_reach(rules)
        self.upper = len(self.reach) - 1  # the groundplay's bits
        self.lower = len(values) - 1 - self.upper

    def encode(self, cards: Sequence[Scorecard]) -> Array:
        def encoded(column: Column) -> tuple[int, int, int]:
            opened = sum(1 << at for at, box in enumerate(column.boxes) if box is None)
            at_stake = self.rules.bonus.points and column.bonus_status == "open"
            return opened, self.rules.bonus.needed(column.groundplay) if at_stake else 0, column.total

        return np.array([[encoded(column) for column in card.columns] for card in cards], np.int32)

    def filled(self, cards: Array, column: Array, field: Array, points: Array) -> Array:
        """Each card with one more box filled."""
        rows, after = np.arange(len(cards)), cards.copy()
        opened, need, total = cards[rows, column].T
        opened = opened & ~(1 << field)
        in_groundplay = np.where(field < len(self.rules.groundplay), points, 0)
        still = need - in_groundplay
        after[rows, column, OPEN] = opened
        after[rows, column, NEED] = np.where((still > 0) & (still <= self.reach[opened & self.upper]), still, 0)
        after[rows, column, POINTS] = total + points + self.rules.bonus.paid_for(in_groundplay, need)
        return after

    def prospects(self, cards: Array) -> Array:
        """Each column's expected total, were it played alone."""
        totals: Array = cards[..., POINTS].astype(np.float32) + self.values[cards[..., OPEN], cards[..., NEED]]
        return totals

    def bonus_worth(self, opened: Array, need: Array) -> Array:
        worth: Array = self.values[opened, need] - self.values[opened, 0]
        return worth


def layers(opened: Array) -> Array:
    """The same open boxes, each moved as far left as it can go."""
    stacked = list(opened.T)
    for end in range(len(stacked) - 1, 0, -1):
        for at in range(end):
            stacked[at], stacked[at + 1] = stacked[at] | stacked[at + 1], stacked[at] & stacked[at + 1]
    return np.stack(stacked, axis=1)


def bits(numbers: Array, count: int) -> Array:
    """A further axis, with the lowest bits of each number."""
    as_bytes = np.ascontiguousarray(numbers, "<u4")[..., None].view(np.uint8)
    return np.unpackbits(as_bytes, axis=-1, count=count, bitorder="little")


def distinct(cards: Array) -> tuple[Array, Array]:
    """The different cards, and where each of the given ones is among them."""
    rows = np.ascontiguousarray(cards).reshape(len(cards), -1)
    _keys, first, where = np.unique(
        rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel(), return_index=True, return_inverse=True
    )
    return cards[first], where

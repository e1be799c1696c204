"""Many cards as one array: for each card and column, its open fields, its bonus's need and its points."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from yatzy_cli.adviser.column import within_reach
from yatzy_cli.adviser.throws import Array, Throws
from yatzy_cli.core.game.scorecard import Column, Scorecard
from yatzy_cli.core.rules.ruleset import Rules

OPEN, NEED, POINTS = range(3)
NO_COLUMNS = -1  # A result that is a total alone has this for its needs.


class Tables:
    """All that follows from the rules alone."""

    def __init__(self, rules: Rules, throws: Throws, scores: Array, values: Array) -> None:
        self.rules = rules
        self.throws = throws
        self.scores = scores  # It is by field and roll.
        self.values = values  # These are one column's, by open fields and need.
        self.reach = within_reach(rules)
        self.upper = len(self.reach) - 1  # These are the groundplay's bits.
        self.lower = len(values) - 1 - self.upper
        # An outcome is a field with a number of points.
        pairs = [(field, points) for field, row in enumerate(scores.tolist()) for points in sorted({0, *row})]
        index = {pair: at for at, pair in enumerate(pairs)}
        self.outcome_fields, self.outcome_points = np.array(pairs, np.int32).T
        self.outcomes = np.array(
            [[index[field, points] for points in row] for field, row in enumerate(scores.tolist())]
        )
        # It has the strike in each outcome's field.
        self.strikes = np.array([index[field, 0] for field, _points in pairs])

    def is_open(self, cards: Array) -> Array:
        """Return whether each box is empty, by card, column and outcome."""
        return bits(cards[..., OPEN], len(self.scores))[..., self.outcome_fields].astype(bool)

    @cached_property
    def reachable(self) -> Array:
        """Return the chance of at least each outcome, in a turn that is played for nothing else."""
        enough = self.outcome_points <= self.scores[self.outcome_fields].T
        return self.throws.turn_value(enough.astype(float))

    def with_outcomes(self, cards: Array, tried: Array) -> Array:
        """Return a card for each outcome that is marked, by card, column and outcome."""
        card, column, outcome = np.nonzero(tried)
        return self.filled(cards[card], column, self.outcome_fields[outcome], self.outcome_points[outcome])

    def by_roll(self, worth: Array) -> Array:
        """Return what each roll is worth in its best box, by roll and card. `worth` is by card, column and outcome."""
        best = np.ascontiguousarray(worth.max(axis=1).T)
        by_roll: Array = best[self.outcomes[0]]
        for outcomes in self.outcomes[1:]:
            np.maximum(by_roll, best[outcomes], out=by_roll)
        return by_roll

    def encode(self, cards: Sequence[Scorecard]) -> Array:
        def encoded(column: Column) -> tuple[int, int, int]:
            opened = sum(1 << at for at, box in enumerate(column.boxes) if box is None)
            at_stake = self.rules.bonus.points and column.bonus_status == "open"
            return opened, self.rules.bonus.needed(column.groundplay) if at_stake else 0, column.total

        return np.array([[encoded(column) for column in card.columns] for card in cards], np.int32)

    def encode_result(self, points: Sequence[int]) -> Array:
        """Return a full card with these column totals, or with a total alone spread over its columns."""
        card = np.zeros((1, self.rules.columns, 3), np.int32)
        columns = self.rules.columns
        card[..., POINTS] = points if len(points) == columns else [(points[0] + at) // columns for at in range(columns)]
        if len(points) < columns:
            card[..., NEED] = NO_COLUMNS
        return card

    @cached_property
    def _most_in_fields(self) -> Array:
        return sums_by_open_fields(self.scores.max(axis=1)).astype(np.int32)

    def most_to_come(self, cards: Array) -> Array:
        """Return the most that each column can still gain."""
        bonus = np.where(cards[..., NEED] > 0, self.rules.bonus.points, 0)
        most: Array = self._most_in_fields[cards[..., OPEN]] + bonus
        return most

    def highest_scores(self, cards: Array) -> Array:
        """Return the most that each card can end with, by contest."""
        perfect = cards.copy()
        perfect[..., POINTS] += self.most_to_come(cards)
        return final_scores(perfect)

    def filled(self, cards: Array, column: Array, field: Array, points: Array) -> Array:
        """Return each card with one more box filled."""
        rows = np.arange(len(cards))
        after = cards.copy()
        opened, need, total = cards[rows, column].T
        opened = opened & ~(1 << field)
        in_groundplay = np.where(field < len(self.rules.groundplay), points, 0)
        still = need - in_groundplay
        after[rows, column, OPEN] = opened
        after[rows, column, NEED] = np.where((still > 0) & (still <= self.reach[opened & self.upper]), still, 0)
        after[rows, column, POINTS] = total + points + self.rules.bonus.paid_for(in_groundplay, need)
        return after

    def prospects(self, cards: Array) -> Array:
        """Return each column's expected total, were it played alone."""
        totals: Array = cards[..., POINTS].astype(np.float32) + self.values[cards[..., OPEN], cards[..., NEED]]
        return totals

    def bonus_worth(self, opened: Array, need: Array) -> Array:
        worth: Array = self.values[opened, need] - self.values[opened, 0]
        return worth


def empty_boxes(cards: Array) -> Array:
    count: Array = np.bitwise_count(cards[..., OPEN]).sum(axis=-1, dtype=int)
    return count


def final_scores(cards: Array) -> Array:
    """Return the total and the best column, along a further axis. A total alone has no column."""
    columns = np.where(cards[..., NEED] == NO_COLUMNS, 0, cards[..., POINTS])
    return np.stack([cards[..., POINTS].sum(axis=-1), columns.max(axis=-1)], axis=-1)


def prizes(tables: Array) -> Array:
    """Return everyone's share of each prize, by game, seat and contest."""
    scores = final_scores(tables)
    won = scores == scores.max(axis=1, keepdims=True)
    shares: Array = won / won.sum(axis=1, keepdims=True)
    return shares


def sums_by_open_fields(by_field: Array) -> Array:
    sums = np.zeros(1, np.float32)
    for value in by_field.astype(np.float32):
        sums = np.concatenate([sums, sums + value])
    return sums


def layers(opened: Array) -> Array:
    """Return the same open boxes, each moved as far left as it can go."""
    stacked = list(opened.T)
    for end in range(len(stacked) - 1, 0, -1):
        for at in range(end):
            stacked[at], stacked[at + 1] = stacked[at] | stacked[at + 1], stacked[at] & stacked[at + 1]
    return np.stack(stacked, axis=1)


def bits(numbers: Array, count: int) -> Array:
    """Return a further axis, with the lowest bits of each number."""
    as_bytes = np.ascontiguousarray(numbers, "<u4")[..., None].view(np.uint8)
    return np.unpackbits(as_bytes, axis=-1, count=count, bitorder="little")


def distinct(cards: Array) -> tuple[Array, Array]:
    """Return the different cards, and where each of the given ones is among them."""
    rows = np.ascontiguousarray(cards).reshape(len(cards), -1)
    _keys, first, where = np.unique(
        rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel(), return_index=True, return_inverse=True
    )
    return cards[first], where

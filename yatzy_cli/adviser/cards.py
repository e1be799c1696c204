"""This module holds many scorecards as one array, and the tables that follow from the rules.

The array is by card and column, and has three numbers for each: OPEN has a bit for each open field, NEED is the points
that the bonus still needs (0 once it is won or lost), and POINTS is the column's total so far.
An outcome is a field with a number of points. The groundplay is the upper section, and a roll is a set of all the dice.
A mask is an OPEN number. "By card and column" names an array's axes, in order.
The two contests, each with a prize, are for the total and for the best column.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from yatzy_cli.adviser.column import column_state, groundplay_reach
from yatzy_cli.adviser.throws import Array, Throws
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.rules.ruleset import Rules

OPEN, NEED, POINTS = range(3)
TOTAL, COLUMN = range(2)  # These are the contests.
NO_COLUMNS = -1  # A result that is a total alone has this for its needs.


class Tables:
    """The lookup tables that follow from the rules alone."""

    def __init__(self, rules: Rules, throws: Throws, scores: Array, values: Array) -> None:
        self.rules = rules
        self.throws = throws
        self.scores = scores  # These are the points by field and roll.
        self.values = values  # These are the points to come in one column that is played alone, by OPEN and NEED.
        self._groundplay_reach = groundplay_reach(rules)  # This is the most that the open groundplay can give, by mask.
        # These two masks have all the groundplay's fields, and all the fields below it.
        self.groundplay_bits = len(self._groundplay_reach) - 1
        self.lower_bits = len(values) - 1 - self.groundplay_bits

        scores_by_field = scores.tolist()
        outcomes = []
        for field, field_scores in enumerate(scores_by_field):
            outcomes += [(field, points) for points in sorted({0, *field_scores})]
        self.outcome_fields, self.outcome_points = np.array(outcomes, np.int32).T
        index = {outcome: number for number, outcome in enumerate(outcomes)}
        outcomes_by_field = []
        for field, field_scores in enumerate(scores_by_field):
            outcomes_by_field.append([index[field, points] for points in field_scores])
        self.outcomes = np.array(outcomes_by_field)  # This is the outcome's number, by field and roll.
        # For each outcome, this is the number of the one with no points in the same field.
        self.strikes = np.array([index[field, 0] for field, _points in outcomes])

    @property
    def boxes_on_a_card(self) -> int:
        return self.rules.columns * len(self.rules.fields)

    def open_fields(self, masks: Array) -> Array:
        """Return a further axis for some OPEN numbers, with 1 for each open field and 0 for each filled one."""
        return bits(masks, len(self.scores))

    def is_open(self, cards: Array) -> Array:
        """Return whether each box is empty, by card, column and outcome."""
        by_field = self.open_fields(cards[..., OPEN])
        return by_field[..., self.outcome_fields].astype(bool)

    @cached_property
    def chance_of_reaching(self) -> Array:
        """Return the chance of at least each outcome, in a turn that is played for nothing else."""
        is_enough = self.outcome_points <= self.scores[self.outcome_fields].T
        return self.throws.turn_value(is_enough.astype(float))

    def with_outcomes(self, cards: Array, is_tried: Array) -> Array:
        """Return a card with one more box filled for each mark in `is_tried`, which is by card, column and outcome."""
        card, column, outcome = np.nonzero(is_tried)
        return self.filled(cards[card], column, self.outcome_fields[outcome], self.outcome_points[outcome])

    def in_best_box(self, worth: Array) -> Array:
        """Return what each roll is worth in its best box, by roll and card. `worth` is by card, column and outcome."""
        in_best_column = np.ascontiguousarray(worth.max(axis=1).T)
        by_roll: Array = in_best_column[self.outcomes[0]]
        for outcome_by_roll in self.outcomes[1:]:
            np.maximum(by_roll, in_best_column[outcome_by_roll], out=by_roll)
        return by_roll

    def encode(self, cards: Sequence[Scorecard]) -> Array:
        """Return the scorecards as an array by card and column, with OPEN, NEED and POINTS for each."""
        encoded = []
        for card in cards:
            encoded.append([(*column_state(self.rules, column), column.total) for column in card.columns])
        return np.array(encoded, np.int32)

    def encode_result(self, points: Sequence[int]) -> Array:
        """Return an array of one full card with these column totals, or with a total alone spread over its columns."""
        columns = self.rules.columns
        card = np.zeros((1, columns, 3), np.int32)
        if len(points) == columns:
            card[..., POINTS] = points
        else:
            card[..., POINTS] = [(points[0] + column) // columns for column in range(columns)]
        if len(points) < columns:
            card[..., NEED] = NO_COLUMNS
        return card

    @cached_property
    def _most_in_open_fields(self) -> Array:
        return sums_by_open_fields(self.scores.max(axis=1)).astype(np.int32)

    def most_to_come(self, cards: Array) -> Array:
        """Return the most that each column can still gain."""
        bonus = np.where(cards[..., NEED] > 0, self.rules.bonus.points, 0)
        most: Array = self._most_in_open_fields[cards[..., OPEN]] + bonus
        return most

    def highest_scores(self, cards: Array) -> Array:
        """Return the most that each card can end with, by contest."""
        perfect = cards.copy()
        perfect[..., POINTS] += self.most_to_come(cards)
        return final_scores(perfect)

    def filled(self, cards: Array, column: Array, field: Array, points: Array) -> Array:
        """Return a copy of each card with one more box filled. The other arguments have an item for each card."""
        rows = np.arange(len(cards))
        mask, need, total = cards[rows, column].T
        mask_after = mask & ~(1 << field)
        groundplay_points = np.where(field < len(self.rules.groundplay), points, 0)
        need_after = need - groundplay_points
        is_at_stake = (need_after > 0) & (need_after <= self._groundplay_reach[mask_after & self.groundplay_bits])
        after = cards.copy()
        after[rows, column, OPEN] = mask_after
        after[rows, column, NEED] = np.where(is_at_stake, need_after, 0)
        after[rows, column, POINTS] = total + points + self.rules.bonus.paid_for(groundplay_points, need)
        return after

    def prospects(self, cards: Array) -> Array:
        """Return each column's expected total, were it played alone."""
        totals: Array = cards[..., POINTS].astype(np.float32) + self.values[cards[..., OPEN], cards[..., NEED]]
        return totals

    def bonus_worth(self, masks: Array, need: Array) -> Array:
        """Return the points that a column can expect because its bonus is still at stake."""
        worth: Array = self.values[masks, need] - self.values[masks, 0]
        return worth

    def bonus_share(self, masks: Array, need: Array) -> Array:
        """Return `bonus_worth` as a part of the whole bonus, from 0 to 1."""
        return self.bonus_worth(masks, need) / max(1, self.rules.bonus.points)


def empty_boxes(cards: Array) -> Array:
    """Return how many empty boxes each card has."""
    count: Array = np.bitwise_count(cards[..., OPEN]).sum(axis=-1, dtype=int)
    return count


def final_scores(cards: Array) -> Array:
    """Return the total and the best column as they stand, along a further axis. A total alone has 0 for its column."""
    totals = cards[..., POINTS].sum(axis=-1)
    columns = np.where(cards[..., NEED] == NO_COLUMNS, 0, cards[..., POINTS])
    return np.stack([totals, columns.max(axis=-1)], axis=-1)


def prizes(tables: Array) -> Array:
    """Return everyone's share of each prize, by game, seat and contest.

    `tables` is no `Tables` here, but the full cards at the games' tables, by game and seat.
    """
    return prize_shares(final_scores(tables))


def prize_shares(scores: Array) -> Array:
    """Return everyone's share of each prize. Both the scores and the shares are by game, seat and contest."""
    has_won = scores == scores.max(axis=1, keepdims=True)
    shares: Array = has_won / has_won.sum(axis=1, keepdims=True)
    return shares


def sums_by_open_fields(by_field: Array) -> Array:
    """Return the sum of the open fields' values, for every number that OPEN can be."""
    sums = np.zeros(1, np.float32)
    for value in by_field.astype(np.float32):
        sums = np.concatenate([sums, sums + value])
    return sums


def shifted_left(masks: Array) -> Array:
    """Return the masks with each field's open boxes moved to the leftmost columns. They are by card and column."""
    columns = list(masks.T)
    # This is a bubble sort of every field's bits at once.
    for end in range(len(columns) - 1, 0, -1):
        for left in range(end):
            open_in_either = columns[left] | columns[left + 1]
            open_in_both = columns[left] & columns[left + 1]
            columns[left] = open_in_either
            columns[left + 1] = open_in_both
    return np.stack(columns, axis=1)


def bits(numbers: Array, count: int) -> Array:
    """Return a further axis, with the lowest `count` bits of each number. The lowest comes first."""
    as_bytes = np.ascontiguousarray(numbers, "<u4")[..., None].view(np.uint8)
    return np.unpackbits(as_bytes, axis=-1, count=count, bitorder="little")


def distinct(cards: Array) -> tuple[Array, Array]:
    """Return the different cards, and the index of each given card among them."""
    rows = np.ascontiguousarray(cards).reshape(len(cards), -1)
    bytes_per_card = rows.shape[1] * rows.itemsize
    keys = rows.view(f"V{bytes_per_card}").ravel()  # Each card becomes one value, of raw bytes.
    _keys, first_of_each, indexes = np.unique(keys, return_index=True, return_inverse=True)
    return cards[first_of_each], indexes

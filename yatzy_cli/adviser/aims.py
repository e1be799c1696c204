"""This module works out what a card is worth between turns, to one who aims for the total or for the best column.

The worth is the expected final result. It is worked out exactly where that is cheap. Elsewhere it is a guess from the
one-column values, with a correction that is fitted by self-play.

`cards` are encoded as `cards.py` describes. An outcome is a field with a number of points, and a strike has none.
The groundplay is the upper section. A column's prospect is its expected total, were it played alone.
A column's need is the points that its bonus still needs, and its mask has a bit for each open field.
Features are the inputs of the network that gives the correction. Each is scaled to a size of about 1.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser import network
from yatzy_cli.adviser.cards import NEED, OPEN, POINTS, Tables, bits, distinct, empty_boxes, shifted_left
from yatzy_cli.adviser.throws import Array

CARDS_AT_ONCE = 100
POINTS_PER_OUTPUT = 30  # One unit of the network's output is so many points.
COLUMN_POINT = 2.2  # A point in the best column does as much for the prizes as so many points of the total.
_BONUS_SHARE_KNOTS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)
_GROUNDPLAY_FIELDS = 6  # There are at most so many.
_FADING_POINTS = 30  # A column's nearness falls by a factor of e for so many points behind the strongest.
_POINTS_PER_FEATURE = 100  # One unit of a feature that counts points is so many points.


class Boxes(NamedTuple):
    """Every empty box of some cards, in the order of the cards, each filled with its card's roll."""

    column: Array
    field: Array
    after: Array  # This is the card with that box filled.
    worth: Array
    best_prospect: Array  # This is the best column's. It settles a tie in favour of the other prize.


class Aim(ABC):
    """Something to play for, without regard to the opponents."""

    exact_boxes: int  # With no more empty boxes than this, a card is solved outright.
    too_close = 0.0  # Options this near the best count as its equals.

    def __init__(self, tables: Tables, correction: list[Array]) -> None:
        """`correction` is the levels followed by the weights, or is empty if the guess is not to be corrected."""
        self.tables = tables
        # The levels are the correction's usual size for each number of empty boxes.
        self.levels = correction[0] if correction else np.zeros(0)
        # The weights are a network's, for how a card differs from that.
        self.weights = correction[1:]

    @abstractmethod
    def guess(self, cards: Array) -> tuple[Array, Array]:
        """Return the first guess at each card's worth, and the features for its correction, by card and feature."""

    @abstractmethod
    def plain_form(self, cards: Array) -> tuple[Array, Array]:
        """Return the cards without the differences that this aim ignores, and the points that were taken off each."""

    @abstractmethod
    def known_worth(self, cards: Array) -> tuple[Array, Array]:
        """Return whether each card's exact worth is known at once, and a worth for each that holds only if it is."""

    def is_alike_in_any_column(self, fields: Array) -> Array:
        """Tell whether the aim is indifferent to the column that each field is written in."""
        return np.zeros(len(fields), bool)

    def worth(self, cards: Array, *, alike_equal: bool = False) -> Array:
        """Return the expected final result of cards that all have equally many empty boxes.

        With `alike_equal`, cards that are alike get the very same number, with no rounding between them.
        """
        empty = int(empty_boxes(cards[0]))
        is_solvable = empty <= self.exact_boxes
        if alike_equal or is_solvable:
            plain_cards, points_taken_off = self.plain_form(cards)
            cards, indexes = distinct(plain_cards)
        else:
            points_taken_off = np.zeros(1)
            indexes = np.arange(len(cards))
        is_known, worth = self.known_worth(cards)
        if not is_known.all():
            unknown = cards[~is_known]
            if is_solvable:
                roll_values = self.roll_values(unknown, at_once=len(unknown))
                worth[~is_known] = self.tables.throws.turn_value(roll_values)
            else:
                worth[~is_known] = self.estimate(unknown, empty)
        result: Array = points_taken_off + worth[indexes].astype(float)
        return result

    def estimate(self, cards: Array, empty: Array | int) -> Array:
        """Return the corrected guess for each card. Nothing is solved, so it is always quick.

        `empty` is the number of empty boxes, on each card or on all alike.
        """
        guess, features = self.guess(cards)
        if self.weights:
            outputs = network.predict(self.weights, features)[:, 0]
            guess = guess + self.levels[empty] + POINTS_PER_OUTPUT * outputs
        best_column_so_far = cards[..., POINTS].max(axis=1)
        estimate: Array = np.maximum(guess, best_column_so_far)
        return estimate

    def levelled(self, worth: Array) -> Array:
        """Return the worth of options, along the last axis, with those too close to call raised to the best."""
        best = worth.max(axis=-1, keepdims=True)
        return np.where(worth >= best - self.too_close, best, worth)

    def boxes(self, cards: Array, rolls: Array) -> Boxes:
        """Try each card's roll, which is given by its index, in each of the card's empty boxes."""
        tables = self.tables
        card, column, field = np.nonzero(tables.open_fields(cards[..., OPEN]))
        points = tables.scores[field, rolls[card]]
        after = tables.filled(cards[card], column, field, points)
        worth = self.worth(after, alike_equal=True)
        return Boxes(column, field, after, worth, best_prospect=tables.prospects(after).max(axis=1))

    def roll_values(self, cards: Array, at_once: int = CARDS_AT_ONCE) -> Array:
        """Return what each roll is worth in its best box, by roll and card."""
        parts = []
        for start in range(0, len(cards), at_once):
            by_outcome = self.by_outcome(cards[start : start + at_once])
            parts.append(self.tables.in_best_box(by_outcome))
        return np.hstack(parts)

    def by_outcome(self, cards: Array) -> Array:
        """Return the worth after one more turn, by card, column and outcome. A filled box has minus infinity."""
        tables = self.tables
        is_open = tables.is_open(cards)
        # Where the column makes no difference, one strike in one column tells what every outcome is worth.
        is_alike = self.is_alike_in_any_column(tables.outcome_fields)
        is_in_a_later_column = is_open.cumsum(axis=1) > 1
        follows_from_a_strike = is_alike & ((tables.outcome_points > 0) | is_in_a_later_column)
        is_tried = is_open & ~follows_from_a_strike
        worth = np.full(is_tried.shape, -np.inf)
        worth[is_tried] = self.worth(tables.with_outcomes(cards, is_tried))
        after_a_strike = worth[..., tables.strikes[is_alike]].max(axis=1, keepdims=True)
        with_points = after_a_strike + tables.outcome_points[is_alike]
        worth[..., is_alike] = np.where(is_open[..., is_alike], with_points, -np.inf)
        return worth


def _nearness_to_knots(values: Array, knots: tuple[float, ...]) -> Array:
    """Return a further axis, with how near each value is to each knot; a network learns a curve easily from these.

    The nearness is 1 at the knot, and falls evenly to 0 at its neighbours.
    """
    by_knot = [np.interp(values, knots, peak) for peak in np.eye(len(knots))]
    return np.stack(by_knot, axis=-1).astype(np.float32)


class Total(Aim):
    """The highest total. Boxes below the groundplay count the same in any column."""

    exact_boxes = 5

    def is_alike_in_any_column(self, fields: Array) -> Array:
        return fields >= len(self.tables.rules.groundplay)

    def plain_form(self, cards: Array) -> tuple[Array, Array]:
        """Return the cards without their points and with the open lower boxes moved left, and those points."""
        open_in_groundplay = cards[..., OPEN] & self.tables.groundplay_bits
        open_below = cards[..., OPEN] & self.tables.lower_bits
        plain = cards.copy()
        plain[..., OPEN] = open_in_groundplay | shifted_left(open_below)
        plain[..., POINTS] = 0
        return plain, cards[..., POINTS].sum(axis=1)

    def known_worth(self, cards: Array) -> tuple[Array, Array]:
        """Return which cards have empty boxes that could all be in one column, and their exact worth."""
        masks = cards[..., OPEN]
        joint_mask = np.bitwise_or.reduce(masks, axis=1)
        has_no_field_open_twice = masks.sum(axis=1) == joint_mask
        open_groundplays = np.count_nonzero(masks & self.tables.groundplay_bits, axis=1)
        is_known = has_no_field_open_twice & (open_groundplays <= 1)
        to_come = self.tables.values[joint_mask, cards[..., NEED].max(axis=1)]
        return is_known, cards[..., POINTS].sum(axis=1) + to_come.astype(float)

    @cached_property
    def _groundplay_features(self) -> Array:
        """Return the features of one column's bonus, by the mask of its open groundplay fields, need and feature."""
        tables = self.tables
        masks, need = np.indices((tables.groundplay_bits + 1, tables.values.shape[1]))
        # These are how much of its bonus a column can expect, with every lower box left for bad throws, and with none.
        free = tables.bonus_share(masks | tables.lower_bits, need)[..., None]
        forced = tables.bonus_share(masks, need)[..., None]
        open_fields = bits(masks, len(tables.rules.groundplay))
        share_open = open_fields.sum(axis=-1, keepdims=True) / _GROUNDPLAY_FIELDS
        is_at_stake = free > 0
        nearness = _nearness_to_knots(free[..., 0], _BONUS_SHARE_KNOTS) * is_at_stake
        features = [
            nearness,
            nearness * share_open,
            open_fields * free,
            open_fields * free * (1 - free) * 4,  # This is 1 where the bonus is a toss-up, and 0 where it is settled.
            open_fields * (free - forced),  # This is how much the bonus depends on having lower boxes to spare.
            forced,
            free - forced,
        ]
        return np.concatenate(features, axis=-1, dtype=np.float32)

    def guess(self, cards: Array) -> tuple[Array, Array]:
        """Return the first guess at each card's total, and the features, by card and feature.

        The guess moves each field's open boxes to the leftmost columns, and plays each column alone with no bonus.
        It then adds what each real column can expect of its bonus.
        """
        tables = self.tables
        need = cards[..., NEED]
        shifted = shifted_left(cards[..., OPEN])
        open_in_groundplay = cards[..., OPEN] & tables.groundplay_bits
        open_below_in_any_column = shifted[:, :1] & tables.lower_bits
        bonuses = tables.bonus_worth(open_in_groundplay | open_below_in_any_column, need)
        guess = (cards[..., POINTS] + tables.values[shifted, 0] + bonuses).sum(axis=1)

        columns = range(need.shape[1])
        # These are which boxes are open, the share of each column that is open, and the sum of the bonuses' features.
        features = [
            tables.open_fields(shifted).reshape(len(cards), -1),
            np.bitwise_count(shifted) / np.float32(len(tables.scores)),
            sum(self._groundplay_features[open_in_groundplay[:, column], need[:, column]] for column in columns),
        ]
        return guess, np.concatenate(features, axis=1, dtype=np.float32)


class BestColumn(Aim):
    """The player's own highest column."""

    exact_boxes = 1
    too_close = 0.2  # Most boxes hardly matter to this aim, and the total is then a better guide than noise.

    def plain_form(self, cards: Array) -> tuple[Array, Array]:
        return cards, np.zeros(len(cards))

    def known_worth(self, cards: Array) -> tuple[Array, Array]:
        """Return which cards are full, and their best columns."""
        is_full = cards[..., OPEN].sum(axis=1) == 0
        return is_full, cards[..., POINTS].max(axis=1).astype(float)

    def guess(self, cards: Array) -> tuple[Array, Array]:
        """Return each card's highest prospect, and the features by card and feature, the strongest column's first."""
        tables = self.tables
        prospects = tables.prospects(cards)
        rows = np.arange(len(cards))[:, None]
        strongest_first = np.argsort(-prospects, axis=1, kind="stable")
        prospects = prospects[rows, strongest_first]
        masks = cards[rows, strongest_first, OPEN]
        need = cards[rows, strongest_first, NEED]
        points_behind = prospects[:, :1] - prospects
        bonus_share = tables.bonus_share(masks, need)
        nearness = np.exp(points_behind / -_FADING_POINTS)  # It is 1 for the strongest column, and 0 far behind it.
        features = [
            tables.open_fields(masks).reshape(len(cards), -1),
            nearness,
            nearness**4,  # This fades four times as fast, and so tells close columns apart.
            np.minimum(points_behind / _POINTS_PER_FEATURE, 2),  # Beyond 200 points behind, all columns are alike.
            bonus_share,  # This is the part of its bonus that a column can expect, while that is at stake.
            4 * bonus_share * (1 - bonus_share),  # This is 1 where the bonus is a toss-up, and 0 where it is settled.
            tables.values[masks, 0] / _POINTS_PER_FEATURE,  # These are the points to come, without the bonus.
            np.bitwise_count(masks) / np.float32(len(tables.scores)),  # This is the share of the column that is open.
        ]
        return prospects[:, 0], np.concatenate(features, axis=1, dtype=np.float32)


class Blend(BestColumn):
    """The best column plus the total, where `COLUMN_POINT` points of the total count as one.

    This aim is only played in order to fit its correction, which is then given to a BestColumn. That one says what the
    best column will come to for a player who minds the total too, less what it will cost the total.
    """

    too_close = 0

    def __init__(self, total: Aim) -> None:
        super().__init__(total.tables, [])
        self.total = total

    def known_worth(self, cards: Array) -> tuple[Array, Array]:
        is_full, best_column = super().known_worth(cards)
        return is_full, best_column + cards[..., POINTS].sum(axis=1) / COLUMN_POINT

    def guess(self, cards: Array) -> tuple[Array, Array]:
        best_column, features = super().guess(cards)
        total = self.total.estimate(cards, empty_boxes(cards))
        return best_column + total / COLUMN_POINT, features


# These aims are blind to the opponents' cards.
BLIND_AIMS: dict[str, type[Total] | type[BestColumn]] = {"total": Total, "column": BestColumn}

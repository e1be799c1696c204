"""What a card is worth between turns, for each of the two aims.

The worth is worked out exactly where that is cheap. Elsewhere it is a guess from the one-column values, with a
correction that is fitted by self-play.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser import network
from yatzy_cli.adviser.cards import NEED, OPEN, POINTS, Tables, bits, distinct, empty_boxes, layers
from yatzy_cli.adviser.throws import Array

CARDS_AT_ONCE = 100
POINTS_PER_OUTPUT = 30  # One unit of the network's output is so many points.
COLUMN_POINT = 2.2  # This is what it does for the prizes, in points of the total.


class Boxes(NamedTuple):
    """Every empty box of some cards, in the order of the cards, each filled with its card's roll."""

    column: Array
    field: Array
    after: Array
    worth: Array
    best_prospect: Array  # This is the best column's. It settles a tie in favour of the other prize.


class Aim(ABC):
    exact_boxes: int  # With no more empty boxes than this, a card is solved outright.
    too_close = 0.0  # Options this near the best count as its equals.

    def __init__(self, tables: Tables, correction: list[Array]) -> None:
        self.tables = tables
        # The correction's usual size for each number of empty boxes, and a network for how a card differs from that.
        self.levels, *self.weights = correction or [np.zeros(0)]

    @abstractmethod
    def guess(self, cards: Array) -> tuple[Array, Array]:
        """Return the first guess at each card's worth, and the features that the correction is worked out from."""

    @abstractmethod
    def plain_form(self, cards: Array) -> tuple[Array, Array]:
        """Return the cards with those that are alike for this aim made the same, and the points that this takes off
        each.
        """

    @abstractmethod
    def settled(self, cards: Array) -> tuple[Array, Array]:
        """Return which cards the first guess is exact for, and that guess."""

    def anywhere(self, fields: Array) -> Array:
        """Tell whether the aim is indifferent to the column that each field is written in."""
        return np.zeros(len(fields), bool)

    def worth(self, cards: Array, *, alike_equal: bool = False) -> Array:
        """Return the expected final result of cards that all have equally many empty boxes.

        With `alike_equal`, cards that are alike get the very same number, with no rounding between them.
        """
        empty = int(empty_boxes(cards[0]))
        if alike_equal or empty <= self.exact_boxes:
            plain, points = self.plain_form(cards)
            cards, where = distinct(plain)
        else:
            points = np.zeros(1)
            where = np.arange(len(cards))
        known, worth = self.settled(cards)
        if not known.all():
            rest = cards[~known]
            if empty <= self.exact_boxes:
                worth[~known] = self.tables.throws.turn_value(self.written(rest, len(rest)))
            else:
                worth[~known] = self.estimate(rest, empty)[0]
        result: Array = points + worth[where].astype(float)
        return result

    def estimate(self, cards: Array, empty: Array | int) -> tuple[Array, Array]:
        """Return the corrected guess, with its features. Nothing is solved, so it is always quick."""
        guess, features = self.guess(cards)
        if self.weights:
            guess = guess + self.levels[empty] + POINTS_PER_OUTPUT * network.predict(self.weights, features)[:, 0]
        return np.maximum(guess, cards[..., POINTS].max(axis=1)), features

    def levelled(self, worth: Array) -> Array:
        """Return the worth of options, along the last axis, with those too close to call raised to the best."""
        best = worth.max(axis=-1, keepdims=True)
        return np.where(worth >= best - self.too_close, best, worth)

    def boxes(self, cards: Array, rolls: Array) -> Boxes:
        tables = self.tables
        card, column, field = np.nonzero(bits(cards[..., OPEN], len(tables.scores)))
        after = tables.filled(cards[card], column, field, tables.scores[field, rolls[card]])
        return Boxes(column, field, after, self.worth(after, alike_equal=True), tables.prospects(after).max(axis=1))

    def written(self, cards: Array, at_once: int = CARDS_AT_ONCE) -> Array:
        """Return what each roll is worth in its best box, by roll and card."""
        parts = (cards[start : start + at_once] for start in range(0, len(cards), at_once))
        return np.hstack([self.tables.by_roll(self.by_outcome(part)) for part in parts])

    def by_outcome(self, cards: Array) -> Array:
        """Return what the cards are worth with each outcome in each column; minus infinity where the box is filled."""
        tables = self.tables
        is_open = self.tables.is_open(cards)
        # Where the column makes no difference, one strike in one column tells what every outcome is worth.
        anywhere = self.anywhere(tables.outcome_fields)
        tried = is_open & ~(anywhere & ((tables.outcome_points > 0) | (is_open.cumsum(axis=1) > 1)))
        worth = np.full(tried.shape, -np.inf)
        worth[tried] = self.worth(tables.with_outcomes(cards, tried))
        struck = worth[..., tables.strikes[anywhere]].max(axis=1, keepdims=True)
        worth[..., anywhere] = np.where(is_open[..., anywhere], struck + tables.outcome_points[anywhere], -np.inf)
        return worth


def _hats(values: Array, knots: tuple[float, ...]) -> Array:
    """Return a further axis, with how near each value is to each knot; a network learns a curve easily from these."""
    return np.stack([np.interp(values, knots, row) for row in np.eye(len(knots))], axis=-1).astype(np.float32)


class Total(Aim):
    """The highest total. Boxes below the groundplay count the same in any column."""

    exact_boxes = 5

    def anywhere(self, fields: Array) -> Array:
        return fields >= len(self.tables.rules.groundplay)

    def plain_form(self, cards: Array) -> tuple[Array, Array]:
        plain = cards.copy()
        plain[..., OPEN] = cards[..., OPEN] & self.tables.upper | layers(cards[..., OPEN] & self.tables.lower)
        plain[..., POINTS] = 0
        return plain, cards[..., POINTS].sum(axis=1)

    def settled(self, cards: Array) -> tuple[Array, Array]:
        """Return which cards have empty boxes that could all be in one column, and their exact worth."""
        opened = cards[..., OPEN]
        together = np.bitwise_or.reduce(opened, axis=1)
        known = (opened.sum(axis=1) == together) & (np.count_nonzero(opened & self.tables.upper, axis=1) <= 1)
        return known, cards[..., POINTS].sum(axis=1) + self.tables.values[
            together, cards[..., NEED].max(axis=1)
        ].astype(float)

    @cached_property
    def _groundplay_features(self) -> Array:
        """Return one column's features, by its open groundplay fields and its need."""
        tables = self.tables
        opened, need = np.indices((tables.upper + 1, tables.values.shape[1]))
        # How much of its bonus a column can expect, with every lower box left to put bad throws in, and with none.
        free, forced = (
            tables.bonus_worth(opened | lower, need)[..., None] / max(1, tables.rules.bonus.points)
            for lower in (tables.lower, 0)
        )
        fields = bits(opened, len(tables.rules.groundplay))
        count = fields.sum(axis=-1, keepdims=True) / 6
        hats = _hats(free[..., 0], (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)) * (free > 0)
        parts = [
            hats,
            hats * count,
            fields * free,
            fields * free * (1 - free) * 4,
            fields * (free - forced),
            forced,
            free - forced,
        ]
        return np.concatenate(parts, axis=-1, dtype=np.float32)

    def guess(self, cards: Array) -> tuple[Array, Array]:
        tables = self.tables
        opened = cards[..., OPEN]
        need = cards[..., NEED]
        stacked = layers(opened)
        upper = opened & tables.upper
        bonuses = tables.bonus_worth(upper | stacked[:, :1] & tables.lower, need)
        guess = (cards[..., POINTS] + tables.values[stacked, 0] + bonuses).sum(axis=1)
        groundplay = sum(self._groundplay_features[upper[:, at], need[:, at]] for at in range(upper.shape[1]))
        counts = np.bitwise_count(stacked) / np.float32(len(tables.scores))
        features = [bits(stacked, len(tables.scores)).reshape(len(cards), -1), counts, groundplay]
        return guess, np.concatenate(features, axis=1, dtype=np.float32)


class BestColumn(Aim):
    """The player's own highest column."""

    exact_boxes = 1
    too_close = 0.2  # Most boxes hardly matter to this aim, and the total is then a better guide than noise.

    def plain_form(self, cards: Array) -> tuple[Array, Array]:
        return cards, np.zeros(len(cards))

    def settled(self, cards: Array) -> tuple[Array, Array]:
        return cards[..., OPEN].sum(axis=1) == 0, cards[..., POINTS].max(axis=1).astype(float)

    def guess(self, cards: Array) -> tuple[Array, Array]:
        tables = self.tables
        prospects = self.tables.prospects(cards)
        order = np.arange(len(cards))[:, None], np.argsort(-prospects, axis=1, kind="stable")
        prospects = prospects[order]
        opened = cards[..., OPEN][order]
        need = cards[..., NEED][order]
        behind = prospects[:, :1] - prospects
        bonus = tables.bonus_worth(opened, need) / max(1, tables.rules.bonus.points)
        nearness = np.exp(behind / -30)
        measures = [
            nearness,
            nearness**4,
            np.minimum(behind / 100, 2),
            bonus,
            4 * bonus * (1 - bonus),
            tables.values[opened, 0] / 100,
        ]
        measures.append(np.bitwise_count(opened) / np.float32(len(tables.scores)))
        features = [bits(opened, len(tables.scores)).reshape(len(cards), -1), *measures]
        return prospects[:, 0], np.concatenate(features, axis=1, dtype=np.float32)


class Blend(BestColumn):
    """The best column and the total together, in column points. Its correction is fitted, and then used alone.

    A BestColumn with that correction says what a column is worth to one who minds the total too: what it will come
    to, less what that will cost.
    """

    too_close = 0

    def __init__(self, total: Aim) -> None:
        super().__init__(total.tables, [])
        self.total = total

    def settled(self, cards: Array) -> tuple[Array, Array]:
        known, best = super().settled(cards)
        return known, best + cards[..., POINTS].sum(axis=1) / COLUMN_POINT

    def guess(self, cards: Array) -> tuple[Array, Array]:
        guess, features = super().guess(cards)
        return guess + self.total.estimate(cards, empty_boxes(cards))[0] / COLUMN_POINT, features


BLIND_AIMS: dict[str, type[Total] | type[BestColumn]] = {"total": Total, "column": BestColumn}

"""Where a card is heading in the two contests, and what a player is up against.

Arrays here have an axis for the contests: the total, and then the best column.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser.aims import Aim
from yatzy_cli.adviser.cards import NEED, OPEN, POINTS, bits, empty_boxes, final_scores, sums_by_open_fields
from yatzy_cli.adviser.throws import Array

OUT_OF_REACH = 10_000  # A contest that is not held is played as one that is lost.
LOGISTIC = 1.7  # With this slope, a logistic curve is close to the normal distribution.


def logistic(odds: Array) -> Array:
    chance: Array = 0.5 + 0.5 * np.tanh(odds / 2)
    return chance


class Outlook(NamedTuple):
    """By card and contest."""

    mean: Array
    variance: Array
    lowest: Array
    highest: Array
    features: Array  # These are by card alone, and begin with the strongest column's open boxes.


class Forecaster:
    def __init__(self, total: Aim, column: Aim) -> None:
        self.total = total
        self.column = column
        self.tables = total.tables
        scores = self.tables.scores.T.astype(float)
        throws = self.tables.throws
        # The spread of one turn that is played for a field alone is rough, but the network corrects for it.
        mean = throws.turn_value(scores)
        squared = throws.turn_value(scores**2)
        self._variance = sums_by_open_fields(squared - mean**2)

    def outlook(self, cards: Array, total: Array | None = None) -> Outlook:
        """`total` is the cards' expected total, where that is known already."""
        tables = self.tables
        opened = cards[..., OPEN]
        need = cards[..., NEED]
        empty = empty_boxes(cards)
        total = self.total.estimate(cards, empty)[0] if total is None else total
        column = self.column.estimate(cards, empty)[0]
        bonus = tables.rules.bonus.points
        likely = tables.bonus_worth(opened, need)
        variances = self._variance[opened] + np.maximum(likely * (bonus - likely), 0)
        prospects = tables.prospects(cards)
        standing = np.exp((prospects - prospects.max(axis=1, keepdims=True)) / 15)
        variance = [variances.sum(axis=1), (variances * standing).sum(axis=1) / standing.sum(axis=1)]
        lowest = final_scores(cards)
        highest = tables.highest_scores(cards)
        mean = np.clip(np.stack([total, column], axis=1), lowest, highest)
        # Only the strongest column is shown to the network. Its noise about the others would cost points every turn.
        strongest = np.arange(len(cards)), prospects.argmax(axis=1)
        its_open = opened[strongest]
        its_bonus = likely[strongest][:, None] / max(1, bonus)
        boxes = bits(its_open, len(tables.scores))
        parts = [
            boxes,
            np.sort(standing**2, axis=1),
            its_bonus,
            4 * its_bonus * (1 - its_bonus),
            tables.values[its_open, :1] / 100,
            boxes.mean(axis=1, keepdims=True),
        ]
        features = np.concatenate(parts, axis=1, dtype=np.float32)
        return Outlook(mean, np.stack(variance, axis=1), lowest, highest, features)


def _higher(one: tuple[Array, Array], other: tuple[Array, Array]) -> tuple[Array, Array]:
    """Return the mean and variance of the higher of two normal scores, by Clark's formulas."""
    (mean, variance) = one
    (other_mean, other_variance) = other
    lead = mean - other_mean
    spread = np.sqrt(variance + other_variance + 1e-9)
    z = np.clip(lead / spread, -9, 9)
    ahead = logistic(1.5976 * z + 0.070566 * z**3)
    density = spread * np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
    gain = lead * ahead + density
    squared = (lead**2 + variance) * ahead + other_variance * (1 - ahead) + lead * density
    return other_mean + gain, np.maximum(squared - gain**2, 0)


class Rivals:
    """The best of a player's opponents, in each of many games. `cards` is by game and opponent."""

    def __init__(self, forecaster: Forecaster, cards: Array, contests: int) -> None:
        self._tables = forecaster.tables
        self.cards = cards
        self.contests = contests
        games, count = cards.shape[:2]
        outlook = Outlook(
            *(part.reshape(games, count, -1) for part in forecaster.outlook(cards.reshape(-1, *cards.shape[2:])))
        )
        best = outlook.mean[:, 0], outlook.variance[:, 0]
        for other in range(1, count):
            best = _higher(best, (outlook.mean[:, other], outlook.variance[:, other]))
        self.mean = best[0].copy()
        self.variance = best[1]
        self.lowest = outlook.lowest.max(axis=1)
        self.highest = outlook.highest.max(axis=1)
        for scores in (self.mean, self.lowest, self.highest):
            scores[:, contests:] = OUT_OF_REACH
        self.nearly_done: Array = empty_boxes(cards).max(axis=1) <= 1
        self.features = self._features(outlook)

    def _features(self, outlook: Outlook) -> Array:
        """Return what the network is told of the rivals. Much of it is the open boxes of each contest's favourite."""
        rules = self._tables.rules
        every = np.arange(len(self.cards))
        for_total, for_column = outlook.mean.argmax(axis=1).T
        empty = empty_boxes(self.cards).mean(axis=1, keepdims=True)
        parts = [
            bits(self.cards[every, for_total][..., OPEN], len(rules.fields)).mean(axis=1),
            outlook.features[every, for_column, : len(rules.fields)],
            np.sqrt(self.variance) / 30,
            np.tanh((self.mean - self.lowest) / 20),
            np.tanh((self.mean - outlook.mean.max(axis=1)) / 10),
            empty / (rules.columns * len(rules.fields)),
            2 / (2 + empty),
            np.full_like(empty, 1 / self.cards.shape[1]),
            (for_total == for_column)[:, None],
        ]
        return np.concatenate(parts, axis=1, dtype=np.float32)

    def shares(self, scores: Array, game: Array) -> Array:
        """Return what part of each prize final scores can expect, when the opponents are nearly done."""
        gains, reach = self._last_turns
        gains = gains[game]
        reach = reach[game]
        cards = self.cards[game]
        ends = gains[:, :, None, :] + self._starts(cards)[..., None]  # It is by card, opponent, contest and outcome.
        ends = np.maximum(ends, final_scores(cards)[..., None])
        mine = scores[:, None, :, None]
        beaten, matched = (np.where(enough, reach[:, :, None], 0).max(axis=3) for enough in (ends > mine, ends >= mine))
        # A tie among n is won one time in n, which is the integral of u ** (n - 1) from 0 to 1.
        powers = [np.ones(scores.shape)]
        for other in range(cards.shape[1]):
            below = 1 - matched[:, other]
            level = matched[:, other] - beaten[:, other]
            powers = [same * below + fewer * level for same, fewer in zip([*powers, 0], [0, *powers], strict=True)]
        shares: Array = np.sum([power / tied for tied, power in enumerate(powers, 1)], axis=0)
        shares[:, self.contests :] = 0
        return shares

    @staticmethod
    def _starts(cards: Array) -> Array:
        """Return the total, and the column that the last box is in."""
        points = cards[..., POINTS]
        return np.stack([points.sum(axis=-1), (points * (cards[..., OPEN] > 0)).sum(axis=-1)], axis=-1)

    @cached_property
    def _last_turns(self) -> tuple[Array, Array]:
        """Return what each opponent's last box can gain, and the chance of at least that for one who plays for it."""
        tables = self._tables
        is_open = tables.is_open(self.cards).max(axis=2)
        in_groundplay = tables.outcome_points * (tables.outcome_fields < len(tables.rules.groundplay))
        bonus = tables.rules.bonus.paid_for(in_groundplay, self.cards[..., NEED].max(axis=2, keepdims=True))
        is_open[..., 0] = True  # A strike, which is also what a full card gains.
        open_first = np.argsort(~is_open, axis=2, kind="stable")[..., : is_open.sum(axis=2).max()]
        gains = np.where(is_open, tables.outcome_points + bonus, 0)
        reach = np.where(is_open, tables.reachable, 0)
        return np.take_along_axis(gains, open_first, axis=2), np.take_along_axis(reach, open_first, axis=2)

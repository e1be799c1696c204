"""This module forecasts where a card is heading in the two contests, and sums up what a player is up against.

Arrays here have an axis for the contests: the total, and then the best column. `cards` are encoded as `cards.py`
describes. An outcome is a field with a number of points. A column's prospect is its expected total, played alone.
Features are the inputs of the network in `winning.py`; the bare numbers in them bring each to a size of about 1.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser.aims import Aim
from yatzy_cli.adviser.cards import NEED, OPEN, POINTS, empty_boxes, final_scores, sums_by_open_fields
from yatzy_cli.adviser.throws import Array

OUT_OF_REACH = 10_000  # A contest that is not held is played as one that is lost.
LOGISTIC_SLOPE = 1.7  # With this slope, a logistic curve is close to the normal distribution.
_FADING_POINTS = 15  # A column's standing falls by a factor of e for so many points behind the strongest.


def logistic(odds: Array) -> Array:
    """Return the chances that these log odds stand for."""
    chance: Array = 0.5 + 0.5 * np.tanh(odds / 2)
    return chance


class Outlook(NamedTuple):
    """The final scores that some cards can come to, by card and contest."""

    mean: Array
    variance: Array
    lowest: Array
    highest: Array
    features: Array  # These are by card and feature, and begin with the strongest column's open boxes.


class Forecaster:
    def __init__(self, total: Aim, column: Aim) -> None:
        """`total` estimates a card's final total, and `column` its best column."""
        self.total = total
        self.column = column
        self.tables = total.tables
        scores = self.tables.scores.T.astype(float)
        throws = self.tables.throws
        # The spread of one turn that is played for a field alone is rough, but the network corrects for it.
        mean = throws.turn_value(scores)
        mean_square = throws.turn_value(scores**2)
        self._variance_by_open_fields = sums_by_open_fields(mean_square - mean**2)

    def outlook(self, cards: Array, total: Array | None = None) -> Outlook:
        """Forecast the cards' final scores. `total` is their expected total, where that is known already."""
        tables = self.tables
        empty = empty_boxes(cards)
        if total is None:
            total = self.total.estimate(cards, empty)
        best_column = self.column.estimate(cards, empty)
        lowest = final_scores(cards)
        highest = tables.highest_scores(cards)
        mean = np.clip(np.stack([total, best_column], axis=1), lowest, highest)

        masks = cards[..., OPEN]
        expected_bonus = tables.bonus_worth(masks, cards[..., NEED])
        prospects = tables.prospects(cards)
        # A column's standing is 1 for the strongest, and near 0 for one that will hardly be the best.
        standing = np.exp((prospects - prospects.max(axis=1, keepdims=True)) / _FADING_POINTS)
        variance = self._variance(masks, expected_bonus, standing)
        features = self._features(masks, expected_bonus, standing, strongest=prospects.argmax(axis=1))
        return Outlook(mean, variance, lowest, highest, features)

    def _variance(self, masks: Array, expected_bonus: Array, standing: Array) -> Array:
        """Return the variance by card and contest. The arguments are by card and column."""
        bonus_variance = np.maximum(expected_bonus * (self.tables.rules.bonus.points - expected_bonus), 0)
        by_column = self._variance_by_open_fields[masks] + bonus_variance
        of_total = by_column.sum(axis=1)
        of_best_column = (by_column * standing).sum(axis=1) / standing.sum(axis=1)
        return np.stack([of_total, of_best_column], axis=1)

    def _features(self, masks: Array, expected_bonus: Array, standing: Array, strongest: Array) -> Array:
        """Return what the network is told, by card and feature.

        `strongest` is the index of each card's strongest column. The other arguments are by card and column.
        """
        tables = self.tables
        # Only the strongest column's boxes are shown. The network's errors about the others would cost points.
        rows = np.arange(len(masks))
        mask = masks[rows, strongest]
        bonus_share = expected_bonus[rows, strongest][:, None] / max(1, tables.rules.bonus.points)
        open_fields = tables.open_fields(mask)
        features = [
            open_fields,
            np.sort(standing**2, axis=1),  # This is how close the columns are. The square fades twice as fast.
            bonus_share,  # This is the part of its bonus that the column can expect, while that is at stake.
            4 * bonus_share * (1 - bonus_share),  # This is 1 where the bonus is a toss-up, and 0 where it is settled.
            tables.values[mask, :1] / 100,  # These are the points to come without the bonus, in hundreds.
            open_fields.mean(axis=1, keepdims=True),  # This is the share of the column that is open.
        ]
        return np.concatenate(features, axis=1, dtype=np.float32)


def _higher_of_two(mean: Array, variance: Array, other_mean: Array, other_variance: Array) -> tuple[Array, Array]:
    """Return the mean and variance of the higher of two normal scores, by Clark's formulas."""
    lead = mean - other_mean
    spread = np.sqrt(variance + other_variance + 1e-9)  # The 1e-9 prevents a division by 0 when both are certain.
    z = np.clip(lead / spread, -9, 9)  # A lead of nine standard deviations is as good as certain.
    chance_ahead = logistic(1.5976 * z + 0.070566 * z**3)  # This is very near to the normal distribution function.
    density = spread * np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
    # These two are counted from the other's mean.
    gain = lead * chance_ahead + density
    mean_square = (lead**2 + variance) * chance_ahead + other_variance * (1 - chance_ahead) + lead * density
    return other_mean + gain, np.maximum(mean_square - gain**2, 0)


class Rivals:
    """The best of a player's opponents, in each of many games. `cards` is by game and opponent.

    `mean`, `variance`, `lowest` and `highest` are of the score to beat, by game and contest.
    """

    def __init__(self, forecaster: Forecaster, cards: Array, contests: int) -> None:
        self._tables = forecaster.tables
        self.cards = cards
        self.contests = contests
        games, opponents, *card_shape = cards.shape
        outlook_by_card = forecaster.outlook(cards.reshape(-1, *card_shape))
        outlook = Outlook._make(array.reshape(games, opponents, -1) for array in outlook_by_card)
        mean = outlook.mean[:, 0]
        variance = outlook.variance[:, 0]
        for opponent in range(1, opponents):
            mean, variance = _higher_of_two(mean, variance, outlook.mean[:, opponent], outlook.variance[:, opponent])
        self.mean = mean.copy()
        self.variance = variance
        self.lowest = outlook.lowest.max(axis=1)
        self.highest = outlook.highest.max(axis=1)
        for scores in (self.mean, self.lowest, self.highest):
            scores[:, contests:] = OUT_OF_REACH
        self.is_nearly_done: Array = empty_boxes(cards).max(axis=1) <= 1
        self.features = self._features(outlook)

    def _features(self, outlook: Outlook) -> Array:
        """Return what the network is told of the rivals, by game and feature. `outlook` is by game and opponent.

        Much of it is the open boxes of each contest's favourite, who is the opponent that can expect most in it.
        """
        tables = self._tables
        games = np.arange(len(self.cards))
        opponents = self.cards.shape[1]
        total_favourite, column_favourite = outlook.mean.argmax(axis=1).T
        total_favourites_masks = self.cards[games, total_favourite][..., OPEN]
        empty = empty_boxes(self.cards).mean(axis=1, keepdims=True)
        features = [
            tables.open_fields(total_favourites_masks).mean(axis=1),
            outlook.features[games, column_favourite, : len(tables.rules.fields)],
            np.sqrt(self.variance) / 30,  # This is how unsure the score to beat is, in units of 30 points.
            np.tanh((self.mean - self.lowest) / 20),  # This is how much of that score is still to come.
            np.tanh((self.mean - outlook.mean.max(axis=1)) / 10),  # This is how far it is above the favourite's.
            empty / tables.boxes_on_a_card,
            2 / (2 + empty),  # This rises to 1 at the end of the game, and so tells the last turns apart.
            np.full_like(empty, 1 / opponents),
            (total_favourite == column_favourite)[:, None],
        ]
        return np.concatenate(features, axis=1, dtype=np.float32)

    def shares(self, scores: Array, game: Array) -> Array:
        """Return what part of each prize final scores can expect, when no opponent has more than one box left.

        The scores and the result are by card and contest. `game` says which game each card is in.
        """
        gains, chances = self._last_turns
        cards = self.cards[game]
        # The opponents' ends, and the chances of reaching them, are by card, opponent, contest and outcome.
        ends = gains[game][:, :, None, :] + _scores_before_last_box(cards)[..., None]
        ends = np.maximum(ends, final_scores(cards)[..., None])
        end_chances = chances[game][:, :, None]
        own_scores = scores[:, None, :, None]
        chance_above = np.where(ends > own_scores, end_chances, 0).max(axis=3)
        chance_level_or_above = np.where(ends >= own_scores, end_chances, 0).max(axis=3)
        shares = _share_of_prize(below=1 - chance_level_or_above, level=chance_level_or_above - chance_above)
        shares[:, self.contests :] = 0
        return shares

    @cached_property
    def _last_turns(self) -> tuple[Array, Array]:
        """Return what each opponent's last box can gain, and the chance of at least that for one who plays for it.

        Both are by game, opponent and outcome. To keep the last axis short, it has only a strike and that box's
        outcomes, padded with zeros.
        """
        tables = self._tables
        is_open = tables.is_open(self.cards).max(axis=2)
        is_open[..., 0] = True  # This is a strike, which is also what a full card gains.
        groundplay_points = np.where(tables.outcome_fields < len(tables.rules.groundplay), tables.outcome_points, 0)
        need = self.cards[..., NEED].max(axis=2, keepdims=True)
        bonus = tables.rules.bonus.paid_for(groundplay_points, need)
        gains = np.where(is_open, tables.outcome_points + bonus, 0)
        chances = np.where(is_open, tables.chance_of_reaching, 0)
        most_open = is_open.sum(axis=2).max()
        open_first = np.argsort(~is_open, axis=2, kind="stable")[..., :most_open]
        return np.take_along_axis(gains, open_first, axis=2), np.take_along_axis(chances, open_first, axis=2)


def _scores_before_last_box(cards: Array) -> Array:
    """Return the total, and the points of the column that the last box is in, along a further axis."""
    points = cards[..., POINTS]
    in_open_column = np.where(cards[..., OPEN] > 0, points, 0)
    return np.stack([points.sum(axis=-1), in_open_column.sum(axis=-1)], axis=-1)


def _share_of_prize(below: Array, level: Array) -> Array:
    """Return the expected part of the prize, by card and contest. A tie among n is won one time in n.

    The arguments are the chances that an opponent ends below the card and level with it, by card, opponent and contest.
    """
    shape = below[:, 0].shape
    # Item n is the chance that n of the opponents so far are level, and all the others below.
    by_ties = [np.ones(shape)]
    for opponent in range(below.shape[1]):
        if_below = [chance * below[:, opponent] for chance in by_ties]
        if_level = [chance * level[:, opponent] for chance in by_ties]
        by_ties = [*if_below, np.zeros(shape)]
        for ties, chance in enumerate(if_level):
            by_ties[ties + 1] += chance
    shares: Array = np.sum([chance / (ties + 1) for ties, chance in enumerate(by_ties)], axis=0)
    return shares

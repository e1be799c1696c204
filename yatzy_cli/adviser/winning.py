"""This module estimates a card's chances of the two prizes, for the total and for the best column, against its rivals.

They are an S-curve of the forecast lead over its spread, which a network shifts and stretches. The very last turns
are solved here too, for the games that the network is fitted on. What is shown of an ending comes from `endings`.

`cards` are encoded as `cards.py` describes. `game` has a number for each card: which of the rivals' games it is in.
An outcome is a field with a number of points. Odds are log odds. A `Worth` holds the two chances.
`self.tables` has the lookup tables of the rules, whereas a parameter `tables` has the players' cards by game and seat.
"""

from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser import network
from yatzy_cli.adviser.aims import CARDS_AT_ONCE
from yatzy_cli.adviser.cards import COLUMN, NEED, NO_COLUMNS, TOTAL, empty_boxes, final_scores
from yatzy_cli.adviser.rivals import LOGISTIC_SLOPE, Forecaster, Rivals, logistic
from yatzy_cli.adviser.throws import Array
from yatzy_cli.adviser.worth import Worth, keep_worths, worth_before_throwing

# Chances this close count as equal. In a game that is all but decided, the total is a better guide than noise.
_TOO_CLOSE = 3e-4
_LEAST_VARIANCE = 4  # It is added to every variance, so that no spread is below two points.
_LONGEST_ODDS = 12
_MOST_BOXES_SOLVED = 2


class Guess(NamedTuple):
    """The chances before the network corrects them. Each array is by card, and then by contest or by feature."""

    odds: Array
    features: Array
    is_won: Array
    is_lost: Array


def is_as_good_as_best(prizes: Array) -> Array:
    """Tell which options, along the last axis, have estimated prizes too close to the best for the two to be ranked."""
    is_close: Array = prizes >= prizes.max(axis=-1, keepdims=True) - _TOO_CLOSE
    return is_close


def corrected_chances(odds: Array, outputs: Array) -> Array:
    """Return the chances by card and contest. A card's four outputs are a shift for each contest, then a stretch."""
    shift = outputs[:, :2]
    stretch = 1 + outputs[:, 2:] / 2
    return logistic(odds * stretch + shift)


class Winning:
    def __init__(self, forecaster: Forecaster, weights: network.Weights) -> None:
        self.forecaster = forecaster
        self.tables = forecaster.tables
        self.weights = weights

    def rivals(self, cards: Array, contests: int = 2) -> Rivals:
        """Return what a player is up against. `cards` is by game and opponent."""
        return Rivals(self.forecaster, cards, min(contests, self.tables.rules.columns))

    def guess(self, cards: Array, rivals: Rivals, game: Array, total: Array | None = None) -> Guess:
        """Return the plain odds and the network's features. `total` is the cards' expected total, if that is known."""
        outlook = self.forecaster.outlook(cards, total)
        to_beat = rivals.mean[game]
        lead = (outlook.mean - to_beat).astype(np.float32)
        needed = (to_beat - outlook.lowest).astype(np.float32)
        spread = np.sqrt(outlook.variance + rivals.variance[game] + _LEAST_VARIANCE, dtype=np.float32)
        odds = np.clip(LOGISTIC_SLOPE * lead / spread, -_LONGEST_ODDS, _LONGEST_ODDS)
        empty = empty_boxes(cards)[:, None]
        # Each divisor is a typical size, which brings its feature to about 1. A tanh levels off beyond that size, so a
        # value that comes twice is seen both finely and coarsely. `needed` is the points that the card must still gain.
        features = [
            outlook.features,
            rivals.features[game],
            odds / 4,
            np.tanh(odds),
            np.tanh(lead / 8),
            np.tanh(lead / 40),
            np.tanh(needed / 15),
            np.tanh(needed / 60),
            np.tanh((outlook.highest - to_beat) / 30, dtype=np.float32),  # This is the lead if every turn is perfect.
            np.sqrt(outlook.variance) / 30,  # This is how unsure the card's own score is.
            10 / (5 + spread),  # This grows as less is left to chance.
            empty / self.tables.boxes_on_a_card,
            2 / (2 + empty),  # This rises to 1 for a full card, and so tells the last turns apart.
        ]
        return Guess(
            odds,
            np.concatenate(features, axis=1, dtype=np.float32),
            is_won=outlook.lowest > rivals.highest[game],
            is_lost=outlook.highest < rivals.lowest[game],
        )

    def estimate(self, guess: Guess) -> Array:
        """Return the chances by card and contest: 1 or 0 where it is decided, and otherwise the corrected guess."""
        outputs = network.predict(self.weights, guess.features)
        chances = corrected_chances(guess.odds, outputs).astype(float)
        chances[guess.is_lost] = 0
        chances[guess.is_won] = 1
        return chances

    @staticmethod
    def is_solved(cards: Array, rivals: Rivals, game: Array) -> Array:
        """Tell for each card whether its game is so near the end that its worth is worked out exactly."""
        is_solved: Array = (empty_boxes(cards) <= _MOST_BOXES_SOLVED) & rivals.is_nearly_done[game]
        return is_solved

    def worth(self, cards: Array, rivals: Rivals, game: Array) -> Worth:
        """Return what each card is worth between turns."""
        worth = Worth(np.zeros(len(cards)), np.zeros(len(cards)))
        is_solved = self.is_solved(cards, rivals, game)
        empty = empty_boxes(cards)
        if not is_solved.all():
            guess = self.guess(cards[~is_solved], rivals, game[~is_solved])
            worth[~is_solved] = Worth.from_chances(self.estimate(guess), expected_total=np.zeros(1))
        for count in set(empty[is_solved].tolist()):
            is_in_group = is_solved & (empty == count)
            worth[is_in_group] = self._exact_worth(cards[is_in_group], rivals, game[is_in_group])
        return worth

    def _exact_worth(self, cards: Array, rivals: Rivals, game: Array) -> Worth:
        """Return the exact worth of cards that all have equally many empty boxes."""
        tables = self.tables
        if not empty_boxes(cards[0]):
            scores = final_scores(cards)
            return Worth.from_chances(rivals.shares(scores, game), scores[:, TOTAL])
        is_open = tables.is_open(cards)
        source_card, _column, _outcome = np.nonzero(is_open)
        by_outcome = Worth.impossible(is_open.shape)
        by_outcome[is_open] = self._exact_worth(tables.with_outcomes(cards, is_open), rivals, game[source_card])
        return worth_before_throwing(keep_worths(tables, by_outcome))

    def by_outcome(self, cards: Array, rivals: Rivals, totals: Array) -> Worth:
        """Return the worth after one more turn, by card, column and outcome. Each card is in a game of its own.

        `totals` has the expected totals in the same shape, with minus infinity in the filled boxes.
        """
        worth = Worth.impossible(totals.shape)
        is_solved = self.is_solved(cards, rivals, np.arange(len(cards)))
        at_once = CARDS_AT_ONCE // 4
        for start in range(0, len(cards), at_once):
            part = slice(start, start + at_once)
            is_open = np.isfinite(totals[part])
            after = self.tables.with_outcomes(cards[part], is_open)
            source_card, _column, _outcome = np.nonzero(is_open)
            game = start + source_card
            if is_solved[part].all():
                worth[part][is_open] = self._exact_worth(after, rivals, game)
            else:
                total = totals[part][is_open]
                chances = self.estimate(self.guess(after, rivals, game, total))
                worth[part][is_open] = Worth.from_chances(chances, total)
        return worth

    def chances(self, tables: Array, contests: int = 2) -> Array:
        """Return everyone's chances, by game, seat and contest. Each contest's add up to 1, if it is held.

        `tables` has the cards by game and seat.
        """
        games, seats, *card_shape = tables.shape
        # Each seat counts as a game of its own, against the other seats.
        other_seats = (np.arange(seats)[:, None] + np.arange(1, seats)) % seats
        opponents = tables[:, other_seats].reshape(-1, seats - 1, *card_shape)
        rivals = self.rivals(opponents, contests)
        worth = self.worth(tables.reshape(-1, *card_shape), rivals, np.arange(games * seats))
        chances = _with_the_rest_shared(worth.chances().reshape(games, seats, -1), tables)
        has_only_a_total = tables[:, :, 0, NEED] == NO_COLUMNS
        chances[has_only_a_total, COLUMN] = 0
        normalised: Array = chances / np.maximum(chances.sum(axis=1, keepdims=True), 1e-12)
        return normalised


def _with_the_rest_shared(chances: Array, tables: Array) -> Array:
    """Return the chances by game, seat and contest, mended in the games where at most one player has boxes left.

    That player knows just what to beat, so their chances stand, and the best of the others share the rest.
    """
    is_playing = empty_boxes(tables)[..., None] > 0
    finished_scores = np.where(is_playing, -1, final_scores(tables))
    is_ahead = finished_scores == finished_scores.max(axis=1, keepdims=True)
    rest = 1 - (chances * is_playing).sum(axis=1, keepdims=True)
    share_of_rest = rest * is_ahead / is_ahead.sum(axis=1, keepdims=True)
    is_at_most_one_playing = is_playing.sum(axis=1, keepdims=True) <= 1
    return np.where(is_at_most_one_playing & ~is_playing, share_of_rest, chances)

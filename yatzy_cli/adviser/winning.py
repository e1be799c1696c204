"""A card's chances of the two prizes against its rivals.

They are an S-curve of the forecast lead over its spread, which a network shifts and stretches. The very last turns
are solved here too, for the games that the network is fitted on. What is shown of an ending comes from `endings`.

A worth here is a complex number: the real part is the sum of the chances, and the imaginary part is the chance of
the total. numpy orders such numbers by their real part, so the one solver of a turn carries both along.
"""

from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser import network
from yatzy_cli.adviser.aims import CARDS_AT_ONCE
from yatzy_cli.adviser.cards import NEED, NO_COLUMNS, empty_boxes, final_scores
from yatzy_cli.adviser.rivals import LOGISTIC, Forecaster, Rivals, logistic
from yatzy_cli.adviser.throws import Array

_POINT = 1e-12  # A point is worth this part of a prize, so it settles a tie and does nothing else.
# Chances this close count as equal. In a game that is all but decided, the total is a better guide than noise.
_TOO_CLOSE = 3e-4


class Guess(NamedTuple):
    """By card, and then by contest or by feature."""

    odds: Array
    features: Array
    won: Array
    lost: Array


def packed(chances: Array, total: Array) -> Array:
    worth: Array = chances.sum(axis=-1) + _POINT * total + 1j * chances[..., 0]
    return worth


def unpacked(worth: Array) -> Array:
    """Return a further axis, with the chance of each prize."""
    chances = np.stack([worth.imag, worth.real - worth.imag], axis=-1).round(8)
    return np.where(chances > 0, np.minimum(chances, 1), 0.0)


def levelled(worth: Array, solved: Array) -> Array:
    """Return the options' worth, along the last axis, with estimates too close to call raised to the best."""
    best = worth.max(axis=-1, keepdims=True)
    return np.where((worth.real >= best.real - _TOO_CLOSE) & ~solved[:, None], best, worth)


def corrected(odds: Array, outputs: Array) -> Array:
    return logistic(odds * (1 + outputs[:, 2:] / 2) + outputs[:, :2])


class Winning:
    def __init__(self, forecaster: Forecaster, weights: network.Weights) -> None:
        self.forecaster = forecaster
        self.tables = forecaster.tables
        self.weights = weights

    def rivals(self, cards: Array, contests: int = 2) -> Rivals:
        return Rivals(self.forecaster, cards, min(contests, self.tables.rules.columns))

    def guess(self, cards: Array, rivals: Rivals, game: Array, total: Array | None = None) -> Guess:
        """`game` says which of the rivals each card is up against."""
        own = self.forecaster.outlook(cards, total)
        to_beat = rivals.mean[game]
        rules = self.tables.rules
        lead = (own.mean - to_beat).astype(np.float32)
        needed = (to_beat - own.lowest).astype(np.float32)
        spread = np.sqrt(own.variance + rivals.variance[game] + 4, dtype=np.float32)
        odds = np.clip(LOGISTIC * lead / spread, -12, 12)
        empty = empty_boxes(cards)[:, None]
        parts = [
            own.features,
            rivals.features[game],
            odds / 4,
            np.tanh(odds),
            np.tanh(lead / 8),
            np.tanh(lead / 40),
            np.tanh(needed / 15),
            np.tanh(needed / 60),
            np.tanh((own.highest - to_beat) / 30, dtype=np.float32),
            np.sqrt(own.variance) / 30,
            10 / (5 + spread),
            empty / (rules.columns * len(rules.fields)),
            2 / (2 + empty),
        ]
        features = np.concatenate(parts, axis=1, dtype=np.float32)
        return Guess(odds, features, own.lowest > rivals.highest[game], own.highest < rivals.lowest[game])

    def estimate(self, guess: Guess) -> Array:
        chances = corrected(guess.odds, network.predict(self.weights, guess.features))
        return np.where(guess.won, 1.0, np.where(guess.lost, 0.0, chances.astype(float)))

    @staticmethod
    def is_solved(cards: Array, rivals: Rivals, game: Array) -> Array:
        solved: Array = (empty_boxes(cards) <= 2) & rivals.nearly_done[game]
        return solved

    def worth(self, cards: Array, rivals: Rivals, game: Array) -> Array:
        """Return what each card is worth between turns."""
        worth = np.zeros(len(cards), complex)
        solved = self.is_solved(cards, rivals, game)
        empty = empty_boxes(cards)
        if not solved.all():
            worth[~solved] = packed(self.estimate(self.guess(cards[~solved], rivals, game[~solved])), np.zeros(1))
        for count in set(empty[solved].tolist()):
            alike = solved & (empty == count)
            worth[alike] = self._solved(cards[alike], rivals, game[alike])
        return worth

    def _solved(self, cards: Array, rivals: Rivals, game: Array) -> Array:
        """Return the exact worth of cards that all have equally many empty boxes."""
        tables = self.tables
        if not empty_boxes(cards[0]):
            scores = final_scores(cards)
            return packed(rivals.shares(scores, game), scores[:, 0])
        is_open = tables.is_open(cards)
        worth = np.full(is_open.shape, -np.inf, complex)
        worth[is_open] = self._solved(tables.with_outcomes(cards, is_open), rivals, game[np.nonzero(is_open)[0]])
        return tables.throws.turn_value(tables.by_roll(worth))

    def by_outcome(self, cards: Array, rivals: Rivals, totals: Array) -> Array:
        """Return each card's worth by column and outcome, given its expected `totals`.

        Each card is in a game of its own.
        """
        worth = np.full(totals.shape, -np.inf, complex)
        solved = self.is_solved(cards, rivals, np.arange(len(cards)))
        step = CARDS_AT_ONCE // 4
        for start in range(0, len(cards), step):
            part = slice(start, start + step)
            is_open = np.isfinite(totals[part])
            after = self.tables.with_outcomes(cards[part], is_open)
            game = start + np.nonzero(is_open)[0]
            if solved[part].all():
                worth[part][is_open] = self._solved(after, rivals, game)
            else:
                total = totals[part][is_open]
                worth[part][is_open] = packed(self.estimate(self.guess(after, rivals, game, total)), total)
        return worth

    def chances(self, tables: Array, contests: int = 2) -> Array:
        """Return everyone's chances, by game, seat and contest. Each contest's add up to 1, if it is held."""
        games, seats, *card = tables.shape
        others = (np.arange(seats)[:, None] + np.arange(1, seats)) % seats
        rivals = self.rivals(tables[:, others].reshape(-1, seats - 1, *card), contests)
        worth = self.worth(tables.reshape(-1, *card), rivals, np.arange(games * seats))
        chances = unpacked(worth.reshape(games, seats))
        # The last one who is still playing knows just what to beat, and the best of the others share the rest.
        playing = empty_boxes(tables)[..., None] > 0
        scores = final_scores(tables)
        finished = np.where(playing, -1, scores)
        ahead = finished == finished.max(axis=1, keepdims=True)
        rest = (1 - (chances * playing).sum(axis=1, keepdims=True)) * ahead / ahead.sum(axis=1, keepdims=True)
        chances = np.where((playing.sum(axis=1, keepdims=True) <= 1) & ~playing, rest, chances)
        chances[tables[:, :, 0, NEED] == NO_COLUMNS, 1] = 0
        normalised: Array = chances / np.maximum(chances.sum(axis=1, keepdims=True), 1e-12)
        return normalised

"""This module works out who wins, when each player's end comes by chance from a spread of their own.

An end is a pair of final scores, one for each contest: the total, and the best column.

A tie among n players is won one time in n, which is the integral of u ** (n - 1) from 0 to 1. So a player's share is
the integral over u of a product, in which each rival has the chance of being below plus u times that of being level.
"""

from collections.abc import Sequence

import numpy as np

from yatzy_cli.adviser.throws import Array

# These five values of u and their weights give the integral exactly, for ties among up to ten.
_U = np.array([0.046910077030668, 0.230765344947158, 0.5, 0.769234655052842, 0.953089922969332])
_WEIGHTS = np.array([0.118463442528095, 0.239314335249683, 0.284444444444444, 0.239314335249683, 0.118463442528095])
_CONTESTS = np.arange(2)


class Spreads:
    def __init__(self, ends: Sequence[Array]) -> None:
        """`ends` has each player's possible scores, by end and contest."""
        # Every score below what somebody is sure to reach is as good as any other, so scores are counted from there.
        sure_to_reach = [player_ends.min(axis=0) for player_ends in ends]
        sure_to_lose = np.max(sure_to_reach, axis=0) - 1
        self._ends = [np.maximum(player_ends - sure_to_lose, 0) for player_ends in ends]
        score_count = 1 + max(int(player_ends.max()) for player_ends in self._ends)
        self._score_chances = np.zeros((len(ends), len(_CONTESTS), score_count))
        # These are each player's factors in the others' products, by player, contest, score and value of u.
        self._factors = np.zeros((*self._score_chances.shape, len(_U)))

    def set_end_chances(self, player: int, end_chances: Array) -> None:
        """Set the player's spread: the chance of each of their ends. The others' shares follow from it."""
        level = self._score_chances[player]
        for contest in _CONTESTS:
            level[contest] = np.bincount(self._ends[player][:, contest], end_chances, level.shape[1])
        below = level.cumsum(axis=1) - level
        self._factors[player] = below[..., None] + level[..., None] * _U

    def _product_without(self, players: list[int]) -> Array:
        """Return the product of the other players' factors, by contest, score and value of u."""
        product: Array = np.delete(self._factors, players, axis=0).prod(axis=0)
        return product

    def shares(self, player: int) -> Array:
        """Return what part of each prize the player can expect, by their end and the contest."""
        by_score = self._product_without([player]) @ _WEIGHTS
        shares: Array = by_score[_CONTESTS, self._ends[player]]
        return shares

    def chances_by_end(self, mover: int) -> Array:
        """Return everyone's chances, given each end of one player, the mover. They are by end, player and contest."""
        chances = []
        for player in range(len(self._ends)):
            if player == mover:
                chances.append(self.shares(mover))
            else:
                chances.append(self._shares_against(player, mover))
        return np.stack(chances, axis=1)

    def _shares_against(self, player: int, mover: int) -> Array:
        """Return what part of each prize another player can expect, by the mover's end and the contest."""
        beats_the_rest = self._score_chances[player, ..., None] * self._product_without([player, mover])
        with_a_higher_score = beats_the_rest.sum(axis=1, keepdims=True) - beats_the_rest.cumsum(axis=1)
        by_movers_score = (with_a_higher_score + beats_the_rest * _U) @ _WEIGHTS
        shares: Array = by_movers_score[_CONTESTS, self._ends[mover]]
        return shares

"""Who wins, when each player's end comes by chance from a spread of their own.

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
        # Every score below what somebody is sure to reach is as good as any other.
        sure_to_lose = np.max([own.min(axis=0) for own in ends], axis=0) - 1
        self._ends = [np.maximum(own - sure_to_lose, 0) for own in ends]
        scores = 1 + max(int(own.max()) for own in self._ends)
        self._level = np.zeros((len(ends), 2, scores))
        self._factors = np.zeros((*self._level.shape, len(_U)))

    def set(self, player: int, end_chances: Array) -> None:
        level = self._level[player]
        for contest in _CONTESTS:
            level[contest] = np.bincount(self._ends[player][:, contest], end_chances, level.shape[1])
        below = level.cumsum(axis=1) - level
        self._factors[player] = below[..., None] + level[..., None] * _U

    def shares(self, player: int) -> Array:
        """Return what part of each prize the player can expect, by their end and the contest."""
        by_score = np.delete(self._factors, player, axis=0).prod(axis=0) @ _WEIGHTS
        shares: Array = by_score[_CONTESTS, self._ends[player]]
        return shares

    def given_each_end_of(self, mover: int) -> Array:
        """Return everyone's chances, by the mover's end, the player and the contest."""
        players = range(len(self._ends))
        chances = [self.shares(mover) if player == mover else self._against(player, mover) for player in players]
        return np.stack(chances, axis=1)

    def _against(self, player: int, mover: int) -> Array:
        beats_the_rest = self._level[player, ..., None] * np.delete(self._factors, [player, mover], axis=0).prod(axis=0)
        above = beats_the_rest.sum(axis=1, keepdims=True) - beats_the_rest.cumsum(axis=1)
        by_movers_score = (above + beats_the_rest * _U) @ _WEIGHTS
        chances: Array = by_movers_score[_CONTESTS, self._ends[mover]]
        return chances

"""Everyone's chances in an ending, if all play to win.

Where the players' states are few enough together, each turn is chosen in the light of all that went before it, and the
answer is exact. Otherwise each player in turn plays for the prizes against the spread of the others' ends.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser.cards import Tables, empty_boxes, final_scores
from yatzy_cli.adviser.endings.choosing import MANY_LAST_TURNS, PLAN_WORK, Chooser
from yatzy_cli.adviser.endings.paths import CLOSED, COLUMN, TOTAL, Paths, Stakes
from yatzy_cli.adviser.endings.spreads import Spreads
from yatzy_cli.adviser.throws import Array

_MOST_TURNS_TOGETHER = 2500
_MOST_ENDS_TOGETHER = 30_000
_EXPECTED = 2  # A player's values are the chances of the two prizes, and then the expected total.
_POINT = 1e-12  # A point is worth this part of a prize, so it settles a tie and does nothing else.


class Solution(NamedTuple):
    """The next turn of an ending, by its moves."""

    columns: Array
    outcomes: Array
    move_chances: Array
    after_moves: Array  # These are the chances of the prizes, by move, player and contest.
    totals: Array  # This is the mover's expected total after each move.

    @property
    def chances(self) -> Array:
        chances: Array = np.tensordot(self.move_chances, self.after_moves, axes=1)
        return chances


class Ending:
    """`cards` are in the order that the players take their turns. Whoever has most empty boxes goes first."""

    def __init__(self, tables: Tables, chooser: Chooser, cards: Array, contests: int, grain: int) -> None:
        self._tables = tables
        self._chooser = chooser
        self._contests = contests
        self._empty: list[int] = empty_boxes(cards).tolist()
        stakes = self._stakes(cards)
        self._paths = [Paths(tables, card, own, grain) for card, own in zip(cards, stakes, strict=True)]

    def _stakes(self, cards: Array) -> list[Stakes]:
        if self._contests <= COLUMN:
            return [Stakes(0, 0)] * len(cards)
        lowest = final_scores(cards)[:, COLUMN].tolist()
        highest = self._tables.highest_scores(cards)[:, COLUMN].tolist()
        stakes = []
        for player, own in enumerate(lowest):
            floor = max(lowest[:player] + lowest[player + 1 :])
            out_of_reach = 1 + max(highest[:player] + highest[player + 1 :])
            stakes.append(Stakes(floor, max(own, out_of_reach)))
        return stakes

    def solve(self, first: int | None = None) -> Solution:
        """Solve an ending that has a turn left. `first` is a player who is to throw now, whoever's turn it is."""
        order = self._order(first)
        move_chances, values = self._together(order) if self._is_cheap_together(order) else self._apart(order[0])
        after_moves = values[..., :_EXPECTED]
        after_moves[..., self._contests :] = 0
        mover = self._paths[order[0]]
        return Solution(mover.columns, mover.outcomes, move_chances, after_moves, values[:, order[0], _EXPECTED])

    def _order(self, first: int | None) -> list[int]:
        """Return the player of each turn that is left."""
        empty = self._empty
        order = [player for left in range(max(empty), 0, -1) for player, own in enumerate(empty) if own >= left]
        if first is not None:
            order.remove(first)
            order.insert(0, first)
        return order

    def _is_cheap_together(self, order: Sequence[int]) -> bool:
        sizes = [[*map(len, paths.next_states), len(paths.ends)] for paths in self._paths]
        if math.prod(own[-1] for own in sizes) * len(sizes) > _MOST_ENDS_TOGETHER:
            return False
        had = [0] * len(sizes)
        work = 0.0
        for player in order:
            states = math.prod(own[turns] for own, turns in zip(sizes, had, strict=True))
            had[player] += 1
            has_plans = had[player] == self._empty[player] and states > MANY_LAST_TURNS
            work += states * (PLAN_WORK if has_plans else 1)
        return work <= _MOST_TURNS_TOGETHER

    def _together(self, order: Sequence[int]) -> tuple[Array, Array]:
        """Return the next turn's moves, by going backwards through every combination of the players' states."""
        sizes = [len(paths.ends) for paths in self._paths]
        scores = self._every_combination_of_ends()
        has_won = scores == scores.max(axis=1, keepdims=True)
        shares = has_won / has_won.sum(axis=1, keepdims=True)
        values = np.concatenate([shares, scores[..., [TOTAL]]], axis=2)
        turns_left = list(self._empty)
        for player in reversed(order):
            turns_left[player] -= 1
            paths = self._paths[player]
            next_states = paths.next_states[turns_left[player]]
            later = values.reshape(math.prod(sizes[:player]), sizes[player], -1, *values.shape[1:])
            # It is by the states of the earlier players, the mover and the later players, and then by move.
            by_move = later[:, next_states].swapaxes(2, 3)
            worth = np.where(next_states[:, None] == CLOSED, -np.inf, self._merit(by_move[..., player, :]))
            by_move = by_move.reshape(-1, *by_move.shape[3:])
            is_last_turn = turns_left[player] == paths.turns - 1
            chances = self._chooser.chances(paths.boxes, worth.reshape(len(by_move), -1), is_last_turn=is_last_turn)
            values = np.einsum("sm,smpk->spk", chances, by_move)
            sizes[player] = len(next_states)
        return chances[0], by_move[0]

    def _every_combination_of_ends(self) -> Array:
        """Return the final scores by combination, player and contest. The last player's end changes fastest."""
        count = math.prod(len(paths.ends) for paths in self._paths)
        scores = []
        run = count
        for paths in self._paths:
            run //= len(paths.ends)
            scores.append(paths.ends[np.arange(count) // run % len(paths.ends)])
        return np.stack(scores, axis=1)

    def _merit(self, values: Array) -> Array:
        merit: Array = values[..., : self._contests].sum(axis=-1) + _POINT * values[..., _EXPECTED]
        return merit

    def _apart(self, mover: int) -> tuple[Array, Array]:
        """Return the next turn's moves. The others play for points at first, and then each in turn for the prizes."""
        others = [player for player in range(len(self._paths)) if player != mover]
        spreads = Spreads([paths.ends for paths in self._paths])
        for player in others:
            policy = self._play(player, self._paths[player].ends.sum(axis=1, dtype=float))
            spreads.set(player, self._paths[player].reached(policy))
        for player in [mover, *others, mover]:
            own_values = np.hstack([spreads.shares(player), self._paths[player].ends[:, [TOTAL]]])
            policy = self._play(player, self._merit(own_values))
            spreads.set(player, self._paths[player].reached(policy))
        values = np.zeros((len(own_values), len(self._paths), _EXPECTED + 1))
        values[..., :_EXPECTED] = spreads.given_each_end_of(mover)
        values[:, mover] = own_values
        next_states = self._paths[mover].next_states
        for turn in reversed(range(1, len(policy))):
            values = _expected(policy[turn], next_states[turn], values)
        return policy[0][0], values[next_states[0][0]]

    def _play(self, player: int, merit: Array) -> list[Array]:
        """Return the chance of each move in each turn, for one who plays for this merit of each end."""
        paths = self._paths[player]
        policy: list[Array] = []
        values = merit
        for next_states in reversed(paths.next_states):
            by_move = values[next_states]
            worth = np.where(next_states == CLOSED, -np.inf, by_move)
            policy.insert(0, self._chooser.chances(paths.boxes, worth, is_last_turn=not policy))
            values = (policy[0] * by_move).sum(axis=1)
        return policy


def _expected(move_chances: Array, next_states: Array, values: Array) -> Array:
    """Return what each state can expect of the values of the states that follow it."""
    state, move = np.nonzero(move_chances)
    parts = move_chances[state, move, None, None] * values[next_states[state, move]]
    expected: Array = np.add.reduceat(parts, np.searchsorted(state, np.arange(len(move_chances))))
    return expected

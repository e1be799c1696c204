"""This module works out everyone's chances in an ending, if all play to win.

Where the players' states are few enough together, each turn is chosen in the light of all that went before it, and the
answer is exact. Otherwise each player in turn plays for the prizes against the spread of the others' ends.

A move is an empty box with a number of points. A state is what a card can be after some turns, and an end is a last
state. A policy has, for each of a player's turns, the chances by state and move. The two contests, each with a prize,
are for the total and for the best column; `contests` is how many of them are held.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser.cards import COLUMN, TOTAL, Tables, empty_boxes, final_scores, prize_shares
from yatzy_cli.adviser.endings.choosing import MANY_LAST_TURNS, PLAN_WORK, Chooser
from yatzy_cli.adviser.endings.paths import CLOSED, Paths, Stakes
from yatzy_cli.adviser.endings.spreads import Spreads
from yatzy_cli.adviser.throws import Array
from yatzy_cli.adviser.worth import POINT_IN_PRIZES

# An ending is only solved exactly up to so many turns to work out, and so many combinations of ends times players.
_MOST_TURNS_TOGETHER = 2500
_MOST_ENDS_TOGETHER = 30_000
_EXPECTED_TOTAL = 2  # A player's values are the chances of the two prizes, and then the expected total.


class Solution(NamedTuple):
    """The next turn of an ending, by its moves."""

    columns: Array
    outcomes: Array  # An outcome is a field with a number of points.
    move_chances: Array
    after_moves: Array  # These are the chances of the prizes, by move, player and contest.
    totals: Array  # This is the mover's expected total after each move.

    @property
    def chances(self) -> Array:
        """Return the chances before the turn, by player and contest."""
        chances: Array = np.tensordot(self.move_chances, self.after_moves, axes=1)
        return chances


class Ending:
    """The last turns of a game. `cards` are in the order of the turns, but whoever has most empty boxes goes first."""

    def __init__(self, tables: Tables, chooser: Chooser, cards: Array, contests: int, grain: int) -> None:
        """List each card's states. Gains in the total are rounded to `grain` points, and 1 keeps them exact.

        `chooser` says how likely each move is in a turn that is played for the best worth.
        """
        self._tables = tables
        self._chooser = chooser
        self._contests = contests
        self._empty_boxes: list[int] = empty_boxes(cards).tolist()
        self._paths = [
            Paths(tables, card, stakes, grain) for card, stakes in zip(cards, self._stakes(cards), strict=True)
        ]

    def _stakes(self, cards: Array) -> list[Stakes]:
        """Return, for each player, the range in which their best column can still decide who wins it.

        Below the floor it has lost to a column that a rival has already. At the ceiling no rival can reach it, and
        the ceiling is never below what the player has already. With no contest for the column, the range is empty.
        """
        if self._contests < 2:
            return [Stakes(floor=0, ceiling=0)] * len(cards)
        lowest = final_scores(cards)[:, COLUMN].tolist()  # These are the ends if nothing more is scored.
        highest = self._tables.highest_scores(cards)[:, COLUMN].tolist()
        stakes = []
        for player, own_lowest in enumerate(lowest):
            others_lowest = lowest[:player] + lowest[player + 1 :]
            others_highest = highest[:player] + highest[player + 1 :]
            out_of_reach = 1 + max(others_highest)
            stakes.append(Stakes(floor=max(others_lowest), ceiling=max(own_lowest, out_of_reach)))
        return stakes

    def solve(self, first: int | None = None) -> Solution:
        """Return the next turn's moves, with everyone's chances after each. The ending must have a turn left.

        `first` is a player who is to throw now, whoever's turn it is.
        """
        order = self._order_of_turns(first)
        mover = order[0]
        if self._is_cheap_together(order):
            move_chances, values = self._solve_together(order)
        else:
            move_chances, values = self._solve_apart(mover)
        after_moves = values[..., :_EXPECTED_TOTAL]
        after_moves[..., self._contests :] = 0
        paths = self._paths[mover]
        return Solution(paths.columns, paths.outcomes, move_chances, after_moves, values[:, mover, _EXPECTED_TOTAL])

    def _order_of_turns(self, first: int | None) -> list[int]:
        """Return the player of each turn that is left."""
        order = []
        for rounds_left in range(max(self._empty_boxes), 0, -1):
            order += [player for player, empty in enumerate(self._empty_boxes) if empty >= rounds_left]
        if first is not None:
            order.remove(first)
            order.insert(0, first)
        return order

    def _is_cheap_together(self, order: Sequence[int]) -> bool:
        """Tell whether the combinations of the players' states are few enough to go through them all."""
        players = len(self._paths)
        combinations_of_ends = math.prod(len(paths.ends) for paths in self._paths)
        if combinations_of_ends * players > _MOST_ENDS_TOGETHER:
            return False
        turns_had = [0] * players
        work = 0.0
        for player in order:
            states = math.prod(paths.count_states(turns) for paths, turns in zip(self._paths, turns_had, strict=True))
            turns_had[player] += 1
            is_last_turn = turns_had[player] == self._empty_boxes[player]
            if is_last_turn and states > MANY_LAST_TURNS:
                work += states * PLAN_WORK
            else:
                work += states
        return work <= _MOST_TURNS_TOGETHER

    def _solve_together(self, order: Sequence[int]) -> tuple[Array, Array]:
        """Return the chances of the next turn's moves, and the values after them, by move, player and value.

        It goes backwards through every combination of the players' states.
        """
        state_counts = [len(paths.ends) for paths in self._paths]
        scores = self._every_combination_of_ends()
        # The values are by combination, player and value.
        values = np.concatenate([prize_shares(scores), scores[..., [TOTAL]]], axis=2)
        turns_had = list(self._empty_boxes)
        for player in reversed(order):
            turns_had[player] -= 1
            paths = self._paths[player]
            next_states = paths.next_states[turns_had[player]]
            # The combinations are split into the states of the earlier players, the mover and the later players.
            earlier_states = math.prod(state_counts[:player])
            after_turn = values.reshape(earlier_states, state_counts[player], -1, *values.shape[1:])
            # This has the mover's state before the turn instead, and an axis for the move after those three.
            by_move = after_turn[:, next_states].swapaxes(2, 3)
            merit = self._merit(by_move[..., player, :])
            worth = np.where(next_states[:, None] == CLOSED, -np.inf, merit)
            # The three axes of states become one axis of combinations again.
            by_move = by_move.reshape(-1, *by_move.shape[3:])
            worth = worth.reshape(len(by_move), -1)
            is_last_turn = turns_had[player] == paths.turns - 1
            move_chances = self._chooser.chances(paths.boxes, worth, is_last_turn=is_last_turn)
            values = np.einsum("cm,cmpv->cpv", move_chances, by_move)  # This is the mean over the moves.
            state_counts[player] = len(next_states)
        return move_chances[0], by_move[0]

    def _every_combination_of_ends(self) -> Array:
        """Return the final scores by combination, player and contest. The last player's end changes fastest."""
        count = math.prod(len(paths.ends) for paths in self._paths)
        scores = []
        stride = count  # So many combinations in a row have the same end for the player.
        for paths in self._paths:
            stride //= len(paths.ends)
            end_by_combination = (np.arange(count) // stride) % len(paths.ends)
            scores.append(paths.ends[end_by_combination])
        return np.stack(scores, axis=1)

    def _merit(self, values: Array) -> Array:
        """Return what a player goes by: the sum of the chances, with the expected total to settle a tie."""
        merit: Array = values[..., : self._contests].sum(axis=-1) + POINT_IN_PRIZES * values[..., _EXPECTED_TOTAL]
        return merit

    def _solve_apart(self, mover: int) -> tuple[Array, Array]:
        """Return the chances of the next turn's moves, and the values after them, by move, player and value.

        The others play for points at first, and then each player in turn plays for the prizes.
        """
        others = [player for player in range(len(self._paths)) if player != mover]
        spreads = Spreads([paths.ends for paths in self._paths])
        for player in others:
            paths = self._paths[player]
            policy = self._best_policy(paths, merit=paths.ends.sum(axis=1, dtype=float))
            spreads.set_end_chances(player, paths.state_chances(policy))
        for player in [mover, *others, mover]:
            paths = self._paths[player]
            own_values = np.hstack([spreads.shares(player), paths.ends[:, [TOTAL]]])
            policy = self._best_policy(paths, self._merit(own_values))
            spreads.set_end_chances(player, paths.state_chances(policy))
        # The mover came last, so `paths`, `own_values` and `policy` are the mover's.
        values = np.zeros((len(own_values), len(self._paths), _EXPECTED_TOTAL + 1))
        values[..., :_EXPECTED_TOTAL] = spreads.chances_by_end(mover)
        values[:, mover] = own_values
        for turn in reversed(range(1, len(policy))):
            values = _values_before_turn(policy[turn], paths.next_states[turn], values)
        # The first turn has only one state.
        first_move_chances = policy[0][0]
        state_by_first_move = paths.next_states[0][0]
        return first_move_chances, values[state_by_first_move]

    def _best_policy(self, paths: Paths, merit: Array) -> list[Array]:
        """Return the policy that gives the highest expected merit. `merit` says how good each end is."""
        policy: list[Array] = []
        state_values = merit
        for next_states in reversed(paths.next_states):
            by_move = state_values[next_states]
            worth = np.where(next_states == CLOSED, -np.inf, by_move)
            move_chances = self._chooser.chances(paths.boxes, worth, is_last_turn=not policy)
            policy.insert(0, move_chances)
            state_values = (move_chances * by_move).sum(axis=1)
        return policy


def _values_before_turn(move_chances: Array, next_states: Array, values: Array) -> Array:
    """Return what each state can expect of the values of the states that follow it, by state, player and value."""
    state, move = np.nonzero(move_chances)
    weighted = move_chances[state, move, None, None] * values[next_states[state, move]]
    first_row_by_state = np.searchsorted(state, np.arange(len(move_chances)))
    sums_by_state: Array = np.add.reduceat(weighted, first_row_by_state)
    return sums_by_state

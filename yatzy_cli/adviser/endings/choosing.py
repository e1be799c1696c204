"""This module works out how likely each move is, in a turn that is played as well as it can be.

A move is an empty box with a number of points, and a state is what the card can be when the turn starts.
A plan is one way to play a last turn, given as the chance of each of its box's scores.
"""

from collections.abc import Sequence

import numpy as np

from yatzy_cli.adviser.cards import Tables
from yatzy_cli.adviser.endings.paths import Box
from yatzy_cli.adviser.throws import Array

MANY_LAST_TURNS = 300  # With more than this, each picks among ready plans. That is far quicker, and all but exact.
PLAN_WORK = 0.1  # Picking a plan takes this part of the work of solving a turn.
# In a plan, reaching the score that is needed is worth 1, and each point is worth one of these besides.
_POINT_AS_TIE_BREAK = 1e-6
_POINT_FOR_ITS_OWN_SAKE = 0.03
_AT_ONCE = 200  # More states than this would fall out of the processor's cache.


class Chooser:
    """It plays a turn for the best worth, and says how likely the turn is to end in each move."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._plans_by_field: dict[int, Array] = {}

    def chances(self, boxes: Sequence[Box], worth: Array, *, is_last_turn: bool) -> Array:
        """Return the chances by state and move. `worth` has that shape too, and is minus infinity in a filled box."""
        if is_last_turn and len(worth) > MANY_LAST_TURNS:
            return self._chances_by_plans(boxes, worth)
        moves_by_box = [box.move_by_roll for box in boxes]
        parts = (worth[start : start + _AT_ONCE] for start in range(0, len(worth), _AT_ONCE))
        return np.vstack([self._exact_chances(moves_by_box, part) for part in parts])

    def _exact_chances(self, moves_by_box: Sequence[Array], worth: Array) -> Array:
        """Return the chances by state and move. `moves_by_box` has, for each box, the move that each roll makes."""
        states, moves = worth.shape
        worth_by_move = np.ascontiguousarray(worth.T)
        # These two are by roll and state. They start with the first box, and each of the others may improve on it.
        best_worth = worth_by_move[moves_by_box[0]]
        best_move = np.repeat(moves_by_box[0][:, None], states, axis=1)
        for move_by_roll in moves_by_box[1:]:
            offered = worth_by_move[move_by_roll]
            np.copyto(best_move, move_by_roll[:, None], where=offered > best_worth)
            np.maximum(best_worth, offered, out=best_worth)
        roll_chances = self._tables.throws.last_roll_chances(best_worth)
        # Each roll's chance is added to that of its move, in a flat array by state and move.
        places = best_move + moves * np.arange(states)
        move_chances = np.bincount(places.ravel(), roll_chances.ravel(), states * moves)
        return move_chances.reshape(states, moves)

    def _chances_by_plans(self, boxes: Sequence[Box], worth: Array) -> Array:
        """Return the chances by state and move, when each state follows the best plan for the one box it has left."""
        chances = np.zeros(worth.shape)
        for box in boxes:
            has_box_left = np.isfinite(worth[:, box.moves.start])
            plans = self._plans(box)
            worth_by_plan = worth[has_box_left, box.moves] @ plans.T
            chances[has_box_left, box.moves] = plans[worth_by_plan.argmax(axis=1)]
        return chances

    def _plans(self, box: Box) -> Array:
        """Return the chances by plan and score. Each plan is for a player who needs at least one of the scores."""
        if box.field not in self._plans_by_field:
            tables = self._tables
            points = tables.outcome_points[tables.outcome_fields == box.field]
            if_enough = (points >= points[:, None]).astype(float)
            # Each needed score has two plans. `if_enough` is by needed score and score, and `worth` by plan and score.
            worth = np.vstack([if_enough + _POINT_AS_TIE_BREAK * points, if_enough + _POINT_FOR_ITS_OWN_SAKE * points])
            score_by_roll = box.move_by_roll - box.moves.start
            self._plans_by_field[box.field] = self._exact_chances([score_by_roll], worth)
        return self._plans_by_field[box.field]

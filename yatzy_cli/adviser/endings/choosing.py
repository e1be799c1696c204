"""How likely each move is, in a turn that is played as well as it can be."""

from collections.abc import Sequence

import numpy as np

from yatzy_cli.adviser.cards import Tables
from yatzy_cli.adviser.endings.paths import Box
from yatzy_cli.adviser.throws import Array

MANY_LAST_TURNS = 300  # With more than this, each picks among ready plans. That is far quicker, and all but exact.
PLAN_WORK = 0.1  # It is this part of the work.
_AT_ONCE = 200  # More states than this would fall out of the processor's cache.


class Chooser:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._plans: dict[int, Array] = {}

    def chances(self, boxes: Sequence[Box], worth: Array, *, is_last_turn: bool) -> Array:
        """Return each move's chance. `worth` is by state and move too, and is minus infinity in a filled box."""
        if is_last_turn and len(worth) > MANY_LAST_TURNS:
            return self._by_plans(boxes, worth)
        parts = (worth[start : start + _AT_ONCE] for start in range(0, len(worth), _AT_ONCE))
        return np.vstack([self._solved([box.move_by_roll for box in boxes], part) for part in parts])

    def _solved(self, moves_by_roll: Sequence[Array], worth: Array) -> Array:
        states, moves = worth.shape
        by_move = np.ascontiguousarray(worth.T)
        best = by_move[moves_by_roll[0]]
        chosen = np.repeat(moves_by_roll[0][:, None], states, axis=1)
        for move_by_roll in moves_by_roll[1:]:
            offered = by_move[move_by_roll]
            np.copyto(chosen, move_by_roll[:, None], where=offered > best)
            np.maximum(best, offered, out=best)
        roll_chances = self._tables.throws.last_roll_chances(best)
        places = chosen + moves * np.arange(states)
        return np.bincount(places.ravel(), roll_chances.ravel(), states * moves).reshape(states, moves)

    def _by_plans(self, boxes: Sequence[Box], worth: Array) -> Array:
        chances = np.zeros(worth.shape)
        for box in boxes:
            has_it_left = np.isfinite(worth[:, box.moves.start])
            plans = self._plans_for(box)
            best_plan = (worth[has_it_left, box.moves] @ plans.T).argmax(axis=1)
            chances[has_it_left, box.moves] = plans[best_plan]
        return chances

    def _plans_for(self, box: Box) -> Array:
        """Return the chance of each of the box's scores, for a player who needs at least one score or another."""
        if box.field not in self._plans:
            tables = self._tables
            points = tables.outcome_points[tables.outcome_fields == box.field]
            is_enough = points >= points[:, None]
            # The second half of the plans also care for the points as such.
            worth = np.vstack([is_enough + 1e-6 * points, is_enough + 0.03 * points])
            self._plans[box.field] = self._solved([box.move_by_roll - box.moves.start], worth)
        return self._plans[box.field]

"""This module gives the chances at a table: estimated early in a game, solved in its last turns, and mixed in between.

A table is its players' encoded cards (see `cards.py`), in the order of their seats. `contests` is how many prizes are
played for: the total, and then the best column. An outcome is a field with a number of points.
An ending is a game's last turns. `Tables` and `_tables` are something else: the lookup tables of the rules.
"""

import math
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser.cards import OPEN, Tables, empty_boxes, prizes
from yatzy_cli.adviser.endings.choosing import PLAN_WORK, Chooser
from yatzy_cli.adviser.endings.solving import Ending, Solution
from yatzy_cli.adviser.throws import Array
from yatzy_cli.adviser.winning import Winning
from yatzy_cli.adviser.worth import Worth

_ALWAYS_SOLVED = 4  # An ending is solved if no card has more empty boxes than this.
_NEVER_SOLVED = 9
_MOST_PLAYERS = 100
# Between those numbers of boxes it depends on how many turns must be worked out.
_LITTLE_WORK = 900
_MOST_WORK = 2700
# If that is too much in the last turns before the ending, it is solved with the totals rounded.
_ROUGH_TURNS = 2
_ROUGH_GRAIN = 5  # The totals are rounded to so many points.
_MOST_PLAYERS_SOLVED_ROUGHLY = 6


class Movement(NamedTuple):
    """How the chances move through a game. Both arrays are by moment, player and contest."""

    chances: Array
    # This is how much the next turn changed each chance, so it lacks the last moment. It leaves out the change that
    # comes of passing from estimating to solving.
    moved: Array


class TableChances:
    """The chances under one set of rules. `winning` gives the estimate, and is only called when that is needed."""

    def __init__(self, tables: Tables, winning: Callable[[], Winning]) -> None:
        self._tables = tables
        self._winning = winning

    @cached_property
    def _chooser(self) -> Chooser:
        """Return what works out how likely each move of a well played turn is. All endings share what it remembers."""
        return Chooser(self._tables)

    def weight_of_solving(self, table: Array) -> float:
        """Return how far the chances come from solving the ending: 0 well before it, and then up to 1."""
        return max(self._weight_of_exact_solving(table), _weight_of_rough_solving(table))

    def _weight_of_exact_solving(self, table: Array) -> float:
        """Return 1 for an ending that is little work to solve, 0 for one that is too much, or something in between."""
        most_empty = int(empty_boxes(table).max())
        if most_empty >= _NEVER_SOLVED or len(table) > _MOST_PLAYERS:
            return 0
        if most_empty <= _ALWAYS_SOLVED:
            return 1
        work = sum(self._turns_to_work_out(card) for card in table)
        weight = math.log(_MOST_WORK / work) / math.log(_MOST_WORK / _LITTLE_WORK)
        return float(np.clip(weight, 0, 1))

    def _turns_to_work_out(self, card: Array) -> float:
        """Return about how many states the card can come to, without listing them. A last turn counts for less."""
        _columns, fields = np.nonzero(self._tables.open_fields(card[:, OPEN]))
        states_by_boxes_filled = np.ones(1)
        for field in fields:
            # Each state so far can leave this box empty, or have any of its scores in it.
            score_count = np.count_nonzero(self._tables.outcome_fields == field)
            states_by_boxes_filled = np.convolve(states_by_boxes_filled, [1, score_count])
        earlier_turns = states_by_boxes_filled[:-2].sum()  # These states have two or more empty boxes.
        last_turns = states_by_boxes_filled[-2:-1].sum()  # A full card has none.
        return float(earlier_turns + PLAN_WORK * last_turns)

    def solve(self, table: Array, contests: int, first: int | None = None) -> Solution:
        """Return the next turn's moves, with everyone's chances after each. The ending must have a turn left.

        `first` is the seat that is to throw now, whoever's turn it is.
        """
        grain = 1 if self._weight_of_exact_solving(table) else _ROUGH_GRAIN
        return Ending(self._tables, self._chooser, table, contests, grain).solve(first)

    def _solved_chances(self, table: Array, contests: int) -> Array:
        """Return the chances by player and contest, in an ending or a finished game."""
        if not empty_boxes(table).any():
            final: Array = prizes(table[None])[0]
            return final
        return self.solve(table, contests).chances

    def through(self, moments: Array, contests: int) -> Movement:
        """Return the chances through one game. `moments` has its table at several moments, which are a turn apart."""
        weights = np.array([self.weight_of_solving(table) for table in moments], float)
        shape = (*moments.shape[:2], 2)  # The axes are the moment, the player and the contest.
        solved = np.zeros(shape)
        for moment in np.flatnonzero(weights):
            solved[moment] = self._solved_chances(moments[moment], contests)
        is_all_solved = weights.min() == 1
        estimated = np.zeros(shape) if is_all_solved else self._winning().chances(moments, contests)
        weights = weights[:, None, None]
        chances = _rounded(weights * solved + (1 - weights) * estimated)
        by_the_earlier_method = weights[:-1] * solved[1:] + (1 - weights[:-1]) * estimated[1:]
        return Movement(chances, by_the_earlier_method - chances[:-1])

    def by_outcome(self, card: Array, opponents: Array, contests: int) -> tuple[Worth, bool]:
        """Return the worth after one more turn, and whether it is wholly solved.

        A `Worth` holds the player's chances of the two prizes. It is by card (there is only one), column and outcome.
        """
        # Those who have fewer empty boxes have had this round's turn, and so sit before the player.
        has_thrown = empty_boxes(opponents) < empty_boxes(card)
        table = np.concatenate([opponents[has_thrown], card[None], opponents[~has_thrown]])
        seat = int(has_thrown.sum())
        weight = self.weight_of_solving(table)
        is_open = self._tables.is_open(card[None])
        worth = Worth.impossible(is_open.shape)
        worth.prizes[is_open] = 0
        if weight > 0:
            solution = self.solve(table, contests, first=seat)
            solved = Worth.from_chances(solution.after_moves[:, seat], solution.totals)
            worth[0, solution.columns, solution.outcomes] = solved.scaled(weight)
        if weight < 1:
            winning = self._winning()
            totals = winning.forecaster.total.by_outcome(card[None])
            rivals = winning.rivals(opponents[None], contests)
            estimate = winning.by_outcome(card[None], rivals, totals)
            worth[is_open] += estimate[is_open].scaled(1 - weight)
        return worth, weight == 1


def _weight_of_rough_solving(table: Array) -> float:
    """Return a weight from 0 to 1, which rises over the last turns before an ending that is always solved.

    The chances then pass from estimated to solved in several small steps.
    """
    empty = empty_boxes(table)
    if empty.max() > _ALWAYS_SOLVED + 1 or len(table) > _MOST_PLAYERS_SOLVED_ROUGHLY:
        return 0
    turns_to_the_ending = int(np.maximum(empty - _ALWAYS_SOLVED, 0).sum())
    return max(0, 1 - turns_to_the_ending / (_ROUGH_TURNS + 1))


def _rounded(chances: Array) -> Array:
    """Return the chances without their rounding errors, so that what is certain is just 0 or 1."""
    rounded: Array = np.clip(chances, 0, 1).round(12)
    return rounded

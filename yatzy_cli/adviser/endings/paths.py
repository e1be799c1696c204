"""Every way in which one card can be filled up, turn by turn.

Cards that differ only in what cannot change who wins count as one. That keeps the ways few.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser.cards import OPEN, POINTS, Tables, bits, distinct, final_scores
from yatzy_cli.adviser.throws import Array

TOTAL, COLUMN = range(2)  # These are the contests.
CLOSED = -1  # This stands for the next state of a move whose box is filled.
_FAR_BEHIND = -10_000  # No column can come back from this.


class Box(NamedTuple):
    column: int
    field: int
    moves: slice  # These of the card's moves write in it.
    move_by_roll: Array


class Stakes(NamedTuple):
    """A best column below `floor` is sure to lose, and one at `ceiling` is sure to win."""

    floor: int
    ceiling: int


class _States(NamedTuple):
    cards: Array  # A column that cannot become the best is put far behind.
    scores: Array  # These are the total and the best column so far.


class Paths:
    """A move is an empty box with a number of points. A state is what the card can be after some turns."""

    def __init__(self, tables: Tables, card: Array, stakes: Stakes, grain: int) -> None:
        """Find every state of the card. Gains are rounded to `grain` points, so a larger one leaves fewer states."""
        self._tables = tables
        self._start = int(card[:, POINTS].sum())
        self._grain = grain
        self._stakes = stakes
        is_open = tables.is_open(card[None])[0]
        self.columns, self.outcomes = np.nonzero(is_open)
        self.boxes = self._boxes(card)
        self.next_states: list[Array] = []  # For each turn it is by state and move.
        states = self._simplified(card[None], final_scores(card[None]))
        for _turn in self.boxes:
            states = self._after_a_turn(states)
        self.ends: Array = states.scores  # It is by last state and contest.

    @property
    def turns(self) -> int:
        return len(self.boxes)

    def reached(self, policy: Sequence[Array]) -> Array:
        """Return the chance of each state after so many turns as `policy` has the moves' chances for."""
        reached: Array = np.ones(1)
        for next_states, move_chances in zip(self.next_states, policy, strict=False):
            is_open = next_states != CLOSED
            reached = np.bincount(next_states[is_open], (reached[:, None] * move_chances)[is_open])
        return reached

    def _boxes(self, card: Array) -> list[Box]:
        tables = self._tables
        boxes = []
        for column, field in np.argwhere(bits(card[:, OPEN], len(tables.scores))).tolist():
            (own,) = np.nonzero((self.columns == column) & (tables.outcome_fields[self.outcomes] == field))
            move_by_roll = own[0] + tables.outcomes[field] - self.outcomes[own[0]]
            boxes.append(Box(column, field, slice(own[0], own[-1] + 1), move_by_roll))
        return boxes

    def _after_a_turn(self, states: _States) -> _States:
        tables = self._tables
        fields = tables.outcome_fields[self.outcomes]
        is_open = states.cards[:, self.columns, OPEN] >> fields & 1
        state, move = np.nonzero(is_open)
        before = states.cards[state]
        cards = tables.filled(before, self.columns[move], fields[move], tables.outcome_points[self.outcomes[move]])
        gain = cards[..., POINTS].sum(axis=1) - before[..., POINTS].sum(axis=1)
        total = self._rounded(states.scores[state, TOTAL] + gain)
        best_column = np.maximum(states.scores[state, COLUMN], cards[..., POINTS].max(axis=1))
        after = self._simplified(cards, np.stack([total, best_column], axis=1))
        rows = np.hstack([after.cards.reshape(len(cards), -1), after.scores]).astype(np.int32)
        different, where = distinct(rows)
        next_states = np.full(is_open.shape, CLOSED)
        next_states[state, move] = where
        self.next_states.append(next_states)
        return _States(different[:, :-2].reshape(-1, *cards.shape[1:]), different[:, -2:])

    def _rounded(self, total: Array) -> Array:
        grains = (total - self._start + self._grain // 2) // self._grain
        rounded: Array = self._start + grains * self._grain
        return rounded

    def _simplified(self, cards: Array, scores: Array) -> _States:
        floor, ceiling = self._stakes
        to_come = self._tables.most_to_come(cards)
        best_column = np.clip(scores[:, COLUMN], floor - 1, ceiling)
        can_matter = (cards[..., POINTS] + to_come > best_column[:, None]) & (best_column < ceiling)[:, None]
        plain = cards.copy()
        plain[..., POINTS] = np.where(can_matter, cards[..., POINTS], _FAR_BEHIND)
        return _States(plain, np.stack([scores[:, TOTAL], best_column], axis=1))

"""This module lists every way in which one card can be filled up, turn by turn.

Cards that differ only in what cannot change who wins count as one. That keeps the ways few.
A card is encoded as `cards.py` describes. An outcome is a field with a number of points.
The two contests are for the total and for the best column.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser.cards import COLUMN, OPEN, POINTS, TOTAL, Tables, distinct, final_scores
from yatzy_cli.adviser.throws import Array

CLOSED = -1  # This stands for the next state of a move whose box is filled.
_FAR_BEHIND = -10_000  # No column can come back from this.


class Box(NamedTuple):
    column: int
    field: int
    moves: slice  # These of the card's moves write in it.
    move_by_roll: Array  # This is the move that each roll makes if it is written here.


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
        self._starting_total = int(card[:, POINTS].sum())
        self._grain = grain
        self._stakes = stakes
        is_open = tables.is_open(card[None])[0]
        self.columns, self.outcomes = np.nonzero(is_open)  # These two have an item for each move.
        self.boxes = self._empty_boxes(card)
        self.next_states: list[Array] = []  # For each turn, this is the state that follows, by state and move.
        states = self._simplified(card[None], final_scores(card[None]))
        for _turn in self.boxes:
            states, next_states = self._after_a_turn(states)
            self.next_states.append(next_states)
        self.ends: Array = states.scores  # These are the final scores, by last state and contest.

    @property
    def turns(self) -> int:
        return len(self.boxes)

    def count_states(self, turns_had: int) -> int:
        """Return how many states the card can be in after so many of its remaining turns."""
        if turns_had == self.turns:
            return len(self.ends)
        return len(self.next_states[turns_had])

    def state_chances(self, policy: Sequence[Array]) -> Array:
        """Return the chance of each state after the turns of `policy`, each of which has chances by state and move."""
        chances: Array = np.ones(1)
        for next_states, move_chances in zip(self.next_states, policy, strict=False):
            is_open = next_states != CLOSED
            by_state_and_move = chances[:, None] * move_chances
            chances = np.bincount(next_states[is_open], by_state_and_move[is_open])
        return chances

    def _empty_boxes(self, card: Array) -> list[Box]:
        tables = self._tables
        move_fields = tables.outcome_fields[self.outcomes]
        boxes = []
        for column, field in np.argwhere(tables.open_fields(card[:, OPEN])).tolist():
            moves = np.flatnonzero((self.columns == column) & (move_fields == field))
            first_move = moves[0]
            # A box's moves are in the same order as its field's outcomes.
            move_by_roll = first_move + tables.outcomes[field] - self.outcomes[first_move]
            boxes.append(Box(column, field, slice(first_move, moves[-1] + 1), move_by_roll))
        return boxes

    def _after_a_turn(self, states: _States) -> tuple[_States, Array]:
        """Return the different states that can follow these, and which of them follows, by state and move."""
        tables = self._tables
        fields = tables.outcome_fields[self.outcomes]
        points = tables.outcome_points[self.outcomes]
        open_fields = states.cards[:, self.columns, OPEN]  # These have a bit for each field that is empty.
        is_open = (open_fields >> fields) & 1
        # From here on, the arrays have a row for each pair of a state and a move that is open in it.
        from_states, moves = np.nonzero(is_open)
        before = states.cards[from_states]
        after = tables.filled(before, self.columns[moves], fields[moves], points[moves])
        gain = after[..., POINTS].sum(axis=1) - before[..., POINTS].sum(axis=1)
        total = self._rounded(states.scores[from_states, TOTAL] + gain)
        best_column = np.maximum(states.scores[from_states, COLUMN], after[..., POINTS].max(axis=1))
        following = self._simplified(after, np.stack([total, best_column], axis=1))
        different, indexes = _distinct_states(following)
        next_states = np.full(is_open.shape, CLOSED)
        next_states[from_states, moves] = indexes
        return different, next_states

    def _rounded(self, total: Array) -> Array:
        """Return the totals with what has been gained since the start rounded to the nearest grain."""
        grains = (total - self._starting_total + self._grain // 2) // self._grain
        rounded: Array = self._starting_total + grains * self._grain
        return rounded

    def _simplified(self, cards: Array, scores: Array) -> _States:
        """Return the states without those differences between columns that cannot change who wins."""
        floor, ceiling = self._stakes
        best_column = np.clip(scores[:, COLUMN], floor - 1, ceiling)
        can_become_best = cards[..., POINTS] + self._tables.most_to_come(cards) > best_column[:, None]
        is_still_unsure = best_column < ceiling
        can_matter = can_become_best & is_still_unsure[:, None]
        plain = cards.copy()
        plain[..., POINTS] = np.where(can_matter, cards[..., POINTS], _FAR_BEHIND)
        return _States(plain, np.stack([scores[:, TOTAL], best_column], axis=1))


def _distinct_states(states: _States) -> tuple[_States, Array]:
    """Return the different states, and the index of each given state among them."""
    count, *card_shape = states.cards.shape
    # Each state becomes one row: its card, and then its two scores.
    rows = np.hstack([states.cards.reshape(count, -1), states.scores]).astype(np.int32)
    different_rows, indexes = distinct(rows)
    cards = different_rows[:, :-2].reshape(-1, *card_shape)
    return _States(cards, scores=different_rows[:, -2:]), indexes

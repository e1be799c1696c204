"""This module holds the worth of a card to one who plays to win, and solves a turn for it.

A game has two prizes, for the total and for the best column. The player goes by the sum of the two chances, but both
are shown. So the chance of the total is carried along in a second array, and follows each choice that the sum makes.
A roll is a set of all the dice, a keep is those that are not thrown again, and an outcome is a field with its points.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from yatzy_cli.adviser.cards import TOTAL, Tables
from yatzy_cli.adviser.throws import Array, Throws, value_before_throwing

POINT_IN_PRIZES = 1e-12  # A point is worth this part of a prize, so it settles a tie and does nothing else.


@dataclass(slots=True)
class Worth:
    """Two arrays of one shape, which are indexed together. More prizes are better, and `total_chance` settles a tie."""

    prizes: Array  # This is the sum of the two chances.
    total_chance: Array  # This is the chance of winning the total.

    @classmethod
    def from_chances(cls, chances: Array, expected_total: Array) -> "Worth":
        """Return the worth of chances whose last axis is the two contests. The expected total only settles ties."""
        prizes = chances.sum(axis=-1) + POINT_IN_PRIZES * expected_total
        return cls(prizes, chances[..., TOTAL])

    @classmethod
    def impossible(cls, shape: tuple[int, ...]) -> "Worth":
        """Return a worth below every other, such as a filled box has."""
        return cls(np.full(shape, -np.inf), np.zeros(shape))

    def __getitem__(self, index: Any) -> "Worth":
        return Worth(self.prizes[index], self.total_chance[index])

    def __setitem__(self, index: Any, worth: "Worth") -> None:
        self.prizes[index] = worth.prizes
        self.total_chance[index] = worth.total_chance

    def __add__(self, other: "Worth") -> "Worth":
        return Worth(self.prizes + other.prizes, self.total_chance + other.total_chance)

    def scaled(self, factor: float) -> "Worth":
        return Worth(factor * self.prizes, factor * self.total_chance)

    def best_along(self, axis: int) -> "Worth":
        """Return the best worth along an axis, which the result does not have."""
        most_prizes = self.prizes.max(axis=axis, keepdims=True)
        among_the_best = np.where(self.prizes == most_prizes, self.total_chance, -np.inf)
        return Worth(most_prizes.squeeze(axis), among_the_best.max(axis=axis))

    def raise_to(self, offered: "Worth") -> None:
        """Take over the offered worth, in place, wherever it is better."""
        wins_a_tie = (offered.prizes == self.prizes) & (offered.total_chance > self.total_chance)
        is_better = (offered.prizes > self.prizes) | wins_a_tie
        np.putmask(self.total_chance, is_better, offered.total_chance)
        np.maximum(self.prizes, offered.prizes, out=self.prizes)

    def chances(self) -> Array:
        """Return the chance of the total and of the column along a further axis, rounded and between 0 and 1."""
        column_chance = self.prizes - self.total_chance
        chances = np.stack([self.total_chance, column_chance], axis=-1).round(8)
        return np.where(chances > 0, np.minimum(chances, 1), 0.0)


def keep_worths(tables: Tables, by_outcome: Worth) -> list[Worth]:
    """Return each keep's worth by keep and card, with one, two and three throws left.

    `by_outcome` is the worth once the turn is written, by card, column and outcome.
    """
    throws = tables.throws
    by_throws_left = [_after_throwing(throws, _in_best_box(tables, by_outcome))]
    for _throw in range(2):
        by_roll = _with_best_keep(throws, by_throws_left[-1])
        by_throws_left.append(_after_throwing(throws, by_roll))
    return by_throws_left


def worth_before_throwing(by_throws_left: list[Worth]) -> Worth:
    """Return what the turn is worth to each card at its start, given the result of `keep_worths`."""
    return Worth(
        value_before_throwing([keeps.prizes for keeps in by_throws_left]),
        value_before_throwing([keeps.total_chance for keeps in by_throws_left]),
    )


def _in_best_box(tables: Tables, by_outcome: Worth) -> Worth:
    """Return what each roll is worth in its best box, by roll and card."""
    by_card = by_outcome.best_along(axis=1)
    in_best_column = Worth(np.ascontiguousarray(by_card.prizes.T), np.ascontiguousarray(by_card.total_chance.T))
    by_roll = in_best_column[tables.outcomes[0]]
    for outcome_by_roll in tables.outcomes[1:]:
        by_roll.raise_to(in_best_column[outcome_by_roll])
    return by_roll


def _after_throwing(throws: Throws, by_roll: Worth) -> Worth:
    """Return what each keep is worth when the other dice are thrown."""
    return Worth(throws.after_throwing(by_roll.prizes), throws.after_throwing(by_roll.total_chance))


def _with_best_keep(throws: Throws, by_keep: Worth) -> Worth:
    """Return what each roll is worth with the best of its keeps."""
    best = Worth(by_keep.prizes.copy(), by_keep.total_chance.copy())
    for rows, smaller_rows in throws.steps_to_smaller_keeps():
        best[rows].raise_to(best[smaller_rows])  # A slice is a view, so this changes `best`.
    return best[throws.first_roll :]

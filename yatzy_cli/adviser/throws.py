"""This module solves one turn exactly, for many cards at once.

A roll is a sorted set of all the dice. A keep is a sorted set of the dice that are not thrown again, from none to all.
Arrays have a row for each roll or keep, and a column for each card.
`written` is what each roll is worth if the turn ends with it, and it is written in its best box.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, combinations_with_replacement, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yatzy_cli.core.rules.patterns import FACES, Dice

Array = NDArray[Any]

_NO_DICE = 0  # This is the index of the keep without dice, which a turn starts from.


class Throws:
    """All the keeps of a number of dice, the smallest first, and how a throw leads from one to another."""

    def __init__(self, dice: int) -> None:
        self.dice = dice
        keeps_by_size = [list(combinations_with_replacement(FACES, size)) for size in range(dice + 1)]
        self.keeps = [keep for keeps in keeps_by_size for keep in keeps]
        self.rolls = keeps_by_size[-1]  # These are the keeps of all the dice, which come last.
        self.index = {keep: index for index, keep in enumerate(self.keeps)}
        self.first_roll = len(self.keeps) - len(self.rolls)  # This is where the rolls start among the keeps.
        starts = [self.index[keeps[0]] for keeps in keeps_by_size]
        self._rows_by_size = [slice(start, end) for start, end in pairwise([*starts, len(self.keeps)])]
        self.with_die = np.array([self._with_one_more_die(keep) for keep in self.keeps])  # It is by keep and face.
        self._without_die = [self._with_one_die_fewer(keeps, size) for size, keeps in enumerate(keeps_by_size)]

    def _with_one_more_die(self, keep: Dice) -> list[int]:
        """Return the index of the keep with a die added, for each face. A whole roll stays as it is."""
        if len(keep) == self.dice:
            return [self.index[keep]] * len(FACES)
        larger_keeps = [tuple(sorted((*keep, face))) for face in FACES]
        return [self.index[larger] for larger in larger_keeps]

    def _with_one_die_fewer(self, keeps: list[Dice], size: int) -> Array:
        """Return the indexes of these keeps with one die taken away, by that die's place and by keep."""
        indexes = []
        for die in range(size):
            smaller_keeps = [keep[:die] + keep[die + 1 :] for keep in keeps]
            indexes.append([self.index[smaller] for smaller in smaller_keeps])
        return np.array(indexes)

    def roll_index(self, roll: Dice) -> int:
        """Return the place of a sorted roll in `rolls`."""
        return self.index[roll] - self.first_roll

    def keeps_from(self, roll: Dice) -> list[Dice]:
        """Return every keep from these dice, from none to all. Equal keeps come as often as they can be picked."""
        return [keep for size in range(len(roll) + 1) for keep in combinations(sorted(roll), size)]

    def distinct_keeps_from(self, roll: Dice) -> list[Dice]:
        return list(dict.fromkeys(self.keeps_from(roll)))

    @cached_property
    def keeps_by_roll(self) -> Array:
        """Return a row for each roll, with the indexes of the keeps that can be picked from it."""
        return np.array([[self.index[keep] for keep in self.keeps_from(roll)] for roll in self.rolls])

    def steps_to_smaller_keeps(self) -> Iterator[tuple[slice, Array]]:
        """Yield the rows of all keeps of one size, and the rows of the same keeps without one of their dice.

        Each size comes once for each of its dice, and the small sizes first. So whatever is handed up from the
        smaller keeps at each step reaches every roll that they can be picked from.
        """
        for rows, smaller_by_die in zip(self._rows_by_size, self._without_die, strict=True):
            for smaller_rows in smaller_by_die:
                yield rows, smaller_rows

    def after_throwing(self, roll_values: Array) -> Array:
        """Return what each keep is worth when the other dice are thrown, given what each roll is worth."""
        keep_values = np.empty((len(self.keeps), roll_values.shape[1]), roll_values.dtype)
        keep_values[self.first_roll :] = roll_values
        # A keep is worth the mean of the six keeps that have one more die.
        for rows in reversed(self._rows_by_size[:-1]):
            total = keep_values[self.with_die[rows, 0]]
            for face in range(1, len(FACES)):
                total += keep_values[self.with_die[rows, face]]
            np.divide(total, len(FACES), out=keep_values[rows])
        return keep_values

    def best_keep_values(self, keep_values: Array) -> Array:
        """Return what each roll is worth with the best of its keeps, given what each keep is worth."""
        best = keep_values.copy()
        for rows, smaller_rows in self.steps_to_smaller_keeps():
            np.maximum(best[rows], best[smaller_rows], out=best[rows])
        return best[self.first_roll :]

    def best_keep_indexes(self, keep_values: Array) -> Array:
        """Return the index of the best keep of each roll, given what each keep is worth to one card.

        Of equals, the one with the most dice is taken.
        """
        largest_first = np.sort(self.keeps_by_roll)[:, ::-1]
        best_place = keep_values[largest_first].argmax(axis=1)
        best: Array = largest_first[np.arange(len(largest_first)), best_place]
        return best

    def keep_values(self, written: Array) -> list[Array]:
        """Return three arrays by keep and card: what each keep is worth with one, two and three throws left."""
        by_throws_left = [self.after_throwing(written)]
        for _throw in range(2):
            roll_values = self.best_keep_values(by_throws_left[-1])
            by_throws_left.append(self.after_throwing(roll_values))
        return by_throws_left

    def turn_value(self, written: Array) -> Array:
        """Return what a whole turn is worth to each card, before its first throw."""
        return value_before_throwing(self.keep_values(written))

    @cached_property
    def _roll_chances(self) -> Array:
        """Return the chance of each roll after each keep, by roll and keep."""
        by_keep_and_roll = self.after_throwing(np.eye(len(self.rolls)))
        return np.ascontiguousarray(by_keep_and_roll.T)

    def last_roll_chances(self, written: Array) -> Array:
        """Return the chance that a turn ends with each roll, if it is played for what each is worth."""
        before_last_throw, last_keep = self._best_keep_values_and_indexes(self._roll_chances.T @ written)
        _before_second_throw, first_keep = self._best_keep_values_and_indexes(self._roll_chances.T @ before_last_throw)
        card_count = written.shape[1]
        chances: Array = np.repeat(self._roll_chances[:, [_NO_DICE]], card_count, axis=1)
        for keep_by_roll in (first_keep, last_keep):
            # Each roll's chance is added to that of its keep, in a flat array by keep and card.
            places = keep_by_roll * card_count + np.arange(card_count)
            keep_chances = np.bincount(places.ravel(), chances.ravel(), len(self.keeps) * card_count)
            chances = self._roll_chances @ keep_chances.reshape(-1, card_count)
        return chances

    def _best_keep_values_and_indexes(self, keep_values: Array) -> tuple[Array, Array]:
        """Return what each roll is worth with the best of its keeps, and the index of that keep."""
        best = keep_values.copy()
        own_indexes = np.arange(len(keep_values), dtype=np.int32)
        indexes = np.repeat(own_indexes[:, None], keep_values.shape[1], axis=1)
        for rows, smaller_rows in self.steps_to_smaller_keeps():
            offered = best[smaller_rows]
            indexes[rows] = np.where(offered > best[rows], indexes[smaller_rows], indexes[rows])
            np.maximum(best[rows], offered, out=best[rows])
        return best[self.first_roll :], indexes[self.first_roll :]


def value_before_throwing(keep_values: list[Array]) -> Array:
    """Return what the turn is worth to each card at its start, given the result of `Throws.keep_values`."""
    with_three_throws = keep_values[2]
    value: Array = with_three_throws[_NO_DICE]
    return value

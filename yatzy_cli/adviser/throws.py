"""One turn solved exactly, for many cards at once: arrays have a row for each set of dice, a column for each card."""

from functools import cached_property
from itertools import combinations, combinations_with_replacement, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yatzy_cli.core.rules.patterns import FACES, Dice

Array = NDArray[Any]


class Throws:
    def __init__(self, dice: int) -> None:
        self.dice = dice
        by_size = [list(combinations_with_replacement(FACES, size)) for size in range(dice + 1)]
        self.keeps = [keep for keeps in by_size for keep in keeps]
        self.rolls = by_size[-1]  # These are the keeps of all the dice, which come last.
        self.index = {keep: at for at, keep in enumerate(self.keeps)}
        self.first_roll = len(self.keeps) - len(self.rolls)
        starts = [self.index[keeps[0]] for keeps in by_size]
        self._sizes = [slice(start, end) for start, end in pairwise([*starts, len(self.keeps)])]
        # Each keep with one more die of each face, and with one die fewer. A whole roll stays as it is.
        self.with_die = np.array(
            [[self.index.get(tuple(sorted((*keep, face))), at) for face in FACES] for at, keep in enumerate(self.keeps)]
        )
        self._without_die = [
            np.array([[self.index[keep[:die] + keep[die + 1 :]] for keep in keeps] for die in range(size)])
            for size, keeps in enumerate(by_size)
        ]

    def parts(self, roll: Dice) -> list[Dice]:
        """Return every keep from these dice, from none to all; equal ones as often as they can be picked."""
        return [keep for size in range(len(roll) + 1) for keep in combinations(sorted(roll), size)]

    @cached_property
    def choices(self) -> Array:
        return np.array([[self.index[keep] for keep in self.parts(roll)] for roll in self.rolls])

    def after_throwing(self, rolls: Array) -> Array:
        """Return what each keep is worth when the other dice are thrown, given what each roll is worth."""
        keeps = np.empty((len(self.keeps), rolls.shape[1]), rolls.dtype)
        keeps[self.first_roll :] = rolls
        for size in reversed(self._sizes[:-1]):
            total = keeps[self.with_die[size, 0]]
            for face in range(1, 6):
                total += keeps[self.with_die[size, face]]
            np.divide(total, 6, out=keeps[size])
        return keeps

    def best_keep(self, keeps: Array) -> Array:
        """Return what each roll is worth with the best of its keeps, given what each keep is worth."""
        best = keeps.copy()
        for size, smaller in zip(self._sizes, self._without_die, strict=True):
            for fewer in smaller:
                np.maximum(best[size], best[fewer], out=best[size])
        return best[self.first_roll :]

    def which_keep(self, worth: Array) -> Array:
        """Return the best keep of each roll, given what each keep is worth.

        Of equals, the one with the most dice is taken.
        """
        choices = np.sort(self.choices)[:, ::-1]
        best: Array = choices[np.arange(len(choices)), worth[choices].argmax(axis=1)]
        return best

    def keep_values(self, written: Array) -> list[Array]:
        """Return each keep's worth with one, two and three throws left, given each roll's worth when written."""
        values = [self.after_throwing(written)]
        for _throw in range(2):
            values.append(self.after_throwing(self.best_keep(values[-1])))
        return values

    def turn_value(self, written: Array) -> Array:
        value: Array = self.keep_values(written)[2][0]
        return value

    @cached_property
    def _roll_chances(self) -> Array:
        """Return the chance of each roll after each keep, by roll and keep."""
        return np.ascontiguousarray(self.after_throwing(np.eye(len(self.rolls))).T)

    def last_roll_chances(self, written: Array) -> Array:
        """Return the chance that a turn ends with each roll, if it is played for what each is worth."""
        before_last_throw, last_keep = self._best_keeps(self._roll_chances.T @ written)
        _before_second_throw, first_keep = self._best_keeps(self._roll_chances.T @ before_last_throw)
        cards = written.shape[1]
        chances: Array = np.repeat(self._roll_chances[:, :1], cards, axis=1)
        for keep_by_roll in (first_keep, last_keep):
            places = keep_by_roll * cards + np.arange(cards)
            by_keep = np.bincount(places.ravel(), chances.ravel(), len(self.keeps) * cards)
            chances = self._roll_chances @ by_keep.reshape(-1, cards)
        return chances

    def _best_keeps(self, keeps: Array) -> tuple[Array, Array]:
        """Return what each roll is worth with the best of its keeps, and which keep that is."""
        best = keeps.copy()
        which = np.repeat(np.arange(len(keeps), dtype=np.int32)[:, None], keeps.shape[1], axis=1)
        for size, smaller in zip(self._sizes, self._without_die, strict=True):
            for fewer in smaller:
                offered = best[fewer]
                which[size] = np.where(offered > best[size], which[fewer], which[size])
                np.maximum(best[size], offered, out=best[size])
        return best[self.first_roll :], which[self.first_roll :]

"""This module says how a field turns dice into points.

Pips are the sum of the faces that some dice show. To strike a box is to write 0 in it.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

FACES = (1, 2, 3, 4, 5, 6)
Dice = tuple[int, ...]


class Pattern(NamedTuple):
    """The dice that a field asks for. With no face, groups, straight or run it takes any, as Chance does."""

    face: int = 0  # A field of the upper section counts the dice that show this face.
    groups: tuple[int, ...] = ()  # Two pairs are (2, 2) and a full house is (3, 2). The largest is first.
    straight: tuple[int, ...] = ()
    same_face: bool = False  # It tells whether two groups may show one face.
    points: int = 0  # These fixed points are paid whenever the dice fit.
    pips: bool = True  # It tells whether the dice that fit are counted.
    run: int = 0  # With 4, any four faces in a row fit.
    all_pips: bool = False  # It tells whether the dice that do not fit are counted too.

    @property
    def dice_needed(self) -> int:
        return sum(self.groups) + len(self.straight) + self.run

    def score(self, dice: Sequence[int]) -> int:
        """Return the points for these dice, which is 0 if they do not fit."""
        if self.face:
            return self.face * dice.count(self.face)
        pips = self._fitting_pips(dice)
        if not pips:
            return 0
        if not self.pips:
            return self.points
        if self.all_pips:
            return self.points + sum(dice)
        return self.points + pips

    def _fitting_pips(self, dice: Sequence[int]) -> int:
        """Return the pips of the dice that fit, or 0 if the dice do not. In a run, all the dice count."""
        if self.groups:
            counts = tuple(map(dice.count, FACES))
            return _best_fit(self.groups, counts, self.same_face) or 0
        if self.straight:
            return sum(self.straight) if set(self.straight) <= set(dice) else 0
        if self.run and not _has_run(dice, self.run):
            return 0
        return sum(dice)

    def fits(self) -> set[Dice]:
        """Return every sorted set of dice that makes up the groups, with no die to spare."""
        fits: set[Dice] = {()}
        for size in self.groups:
            longer_fits = set()
            for fit in fits:
                for face in FACES:
                    if self.same_face or face not in fit:
                        group = (face,) * size
                        longer_fits.add(tuple(sorted(fit + group)))
            fits = longer_fits
        return fits

    def best_throw(self, dice: int) -> Dice:
        """Return a throw of so many dice that scores the most."""
        fit: Dice = ()
        if self.groups and not self.same_face:
            for face, size in zip(reversed(FACES), self.groups, strict=False):
                fit += (face,) * size
        elif self.straight:
            fit = self.straight
        elif self.run:
            fit = FACES[-self.run :]
        spare_face = self.face or 6
        return fit + (spare_face,) * (dice - len(fit))

    def telling_throws(self, dice: int) -> Iterator[Dice]:
        """Yield a throw of so many dice for every score, without trying all 6,188 throws of twelve dice.

        In each, the dice that fit come first.
        """
        spare = dice - self.dice_needed
        if self.face:
            other_face = self.face % 6 + 1
            for count in range(dice + 1):
                yield (self.face,) * count + (other_face,) * (dice - count)
        elif self.groups:
            for fit in self.fits():
                for face in set(fit):
                    yield fit + (face,) * spare
        elif self.straight:
            yield self.straight + (self.straight[0],) * spare
        else:
            for pips in range(dice, 6 * dice + 1):
                yield _throw_with_pips(dice, pips)


def _throw_with_pips(dice: int, pips: int) -> Dice:
    """Return a throw of so many dice that adds up to `pips`. It begins with as many sixes as it can."""
    throw = []
    above_ones = pips - dice
    for _die in range(dice):
        raised_by = min(5, above_ones)
        throw.append(1 + raised_by)
        above_ones -= raised_by
    return tuple(throw)


def _has_run(dice: Sequence[int], length: int) -> bool:
    """Tell whether the dice show so many faces in a row."""
    shown = set(dice)
    starts = range(len(FACES) - length + 1)
    return any(shown.issuperset(FACES[start : start + length]) for start in starts)


@lru_cache(maxsize=100_000)
def _best_fit(groups: tuple[int, ...], counts: tuple[int, ...], same_face: bool) -> int | None:
    """Return the most pips that the groups can take from dice with these counts of each face, or None if none fit."""
    if not groups:
        return 0
    size = groups[0]
    sums = []
    for face in reversed(FACES):
        count = counts[face - 1]
        if count < size:
            continue
        counts_left = list(counts)
        counts_left[face - 1] = count - size if same_face else 0
        other_pips = _best_fit(groups[1:], tuple(counts_left), same_face)
        if other_pips is not None:
            sums.append(face * size + other_pips)
        if not same_face:  # With a face to each group, the largest is never wrong to take the highest.
            break
    return max(sums, default=None)


@cache
def possible_points(pattern: Pattern, dice: int) -> frozenset[int]:
    """Return every number that can stand in a box in a game with so many dice. Any box can be struck."""
    if pattern.run or pattern.all_pips:
        every_throw = combinations_with_replacement(FACES, dice)
        return frozenset({0, *map(pattern.score, every_throw)})
    points = {0}
    pips_seen = set()
    for throw in pattern.telling_throws(dice):
        fitting_pips = sum(throw[: pattern.dice_needed])
        if pattern.groups and fitting_pips in pips_seen:
            continue  # Six groups fit in thousands of ways, with few different sums.
        score = pattern.score(throw)
        points.add(score)
        if pattern.pips:
            pips_seen.add(score - pattern.points)
        else:
            pips_seen.add(fitting_pips)
    return frozenset(points)

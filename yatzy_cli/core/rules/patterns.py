"""How a field turns dice into points."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

FACES = (1, 2, 3, 4, 5, 6)
Dice = tuple[int, ...]


class Pattern(NamedTuple):
    """The dice that a field asks for. With no face, groups, straight or run it takes any, as Chance does."""

    face: int = 0
    groups: tuple[int, ...] = ()  # Two pairs are (2, 2) and a full house is (3, 2). The largest is first.
    straight: tuple[int, ...] = ()
    same_face: bool = False  # It tells whether two groups may show one face.
    points: int = 0  # It is paid whenever the dice fit.
    pips: bool = True  # It tells whether the dice that fit are counted.
    run: int = 0  # Any so many faces in a row fit.
    all_pips: bool = False  # It tells whether the dice that do not fit are counted too.

    @property
    def dice_needed(self) -> int:
        return sum(self.groups) + len(self.straight) + self.run

    def score(self, dice: Sequence[int]) -> int:
        if self.face:
            return self.face * dice.count(self.face)
        if self.groups:
            pips = _best_fit(self.groups, tuple(map(dice.count, FACES)), self.same_face) or 0
        elif self.straight:
            pips = sum(self.straight) if set(self.straight) <= set(dice) else 0
        elif self.run:
            pips = any(set(FACES[at : at + self.run]) <= set(dice) for at in range(7 - self.run))
        else:
            pips = sum(dice)
        pips = sum(dice) if pips and self.all_pips else pips
        return self.points + pips * self.pips if pips else 0

    def fits(self) -> set[Dice]:
        """Return every set of dice that is just its groups."""
        fits: set[Dice] = {()}
        for size in self.groups:
            fits = {
                tuple(sorted(fit + (face,) * size))
                for fit in fits
                for face in FACES
                if self.same_face or face not in fit
            }
        return fits

    def best_throw(self, dice: int) -> Dice:
        if self.groups and not self.same_face:
            fit = tuple(6 - at for at, size in enumerate(self.groups) for _die in range(size))
        else:
            fit = self.straight or FACES[6 - self.run :]
        return fit + (self.face or 6,) * (dice - len(fit))

    def telling_throws(self, dice: int) -> Iterator[Dice]:
        """Yield a throw for every score, without trying all 6,188 throws of twelve dice."""
        spare = dice - self.dice_needed
        if self.face:
            for count in range(dice + 1):
                yield (self.face,) * count + (self.face % 6 + 1,) * (dice - count)
        elif self.groups:
            for fit in self.fits():
                yield from (fit + (face,) * spare for face in set(fit))
        elif self.straight:
            yield self.straight + self.straight[:1] * spare
        else:
            for extra in range(5 * dice + 1):
                yield tuple(1 + max(0, min(5, extra - 5 * die)) for die in range(dice))


@lru_cache(maxsize=100_000)
def _best_fit(groups: tuple[int, ...], counts: tuple[int, ...], same_face: bool) -> int | None:
    """Return the most pips that the groups can take from dice with these counts of each face."""
    if not groups:
        return 0
    size = groups[0]
    found = []
    for face in reversed(FACES):
        if counts[face - 1] >= size:
            left = (*counts[: face - 1], counts[face - 1] - size if same_face else 0, *counts[face:])
            if (rest := _best_fit(groups[1:], left, same_face)) is not None:
                found.append(face * size + rest)
            if not same_face:  # With a face to each group, the largest is never wrong to take the highest.
                break
    return max(found, default=None)


@cache
def possible_points(pattern: Pattern, dice: int) -> frozenset[int]:
    """Return every number that can stand in a box. Any box can be struck."""
    if pattern.run or pattern.all_pips:
        return frozenset({0, *map(pattern.score, combinations_with_replacement(FACES, dice))})
    points = {0}
    pips = set()
    for throw in pattern.telling_throws(dice):
        fit = sum(throw[: pattern.dice_needed])
        if not (pattern.groups and fit in pips):  # Six groups fit in thousands of ways, with few different sums.
            score = pattern.score(throw)
            points.add(score)
            pips.add(score - pattern.points if pattern.pips else fit)
    return frozenset(points)

"""How a field turns dice into points."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

FACES = (1, 2, 3, 4, 5, 6)
Dice = tuple[int, ...]


class Pattern(NamedTuple):
    """The dice that a field asks for. With no face, groups or straight it takes any, as Chance does."""

    face: int = 0
    groups: tuple[int, ...] = ()  # (2, 2) is two pairs and (3, 2) a full house; the largest is first
    straight: tuple[int, ...] = ()
    same_face: bool = False  # whether two groups may show one face
    points: int = 0  # paid whenever the dice fit
    pips: bool = True  # whether the dice that fit are counted

    @property
    def dice_needed(self) -> int:
        return sum(self.groups) + len(self.straight)

    def score(self, dice: Sequence[int]) -> int:
        if self.face:
            return self.face * dice.count(self.face)
        if self.groups:
            pips = max(map(sum, self._fits(self.groups, [dice.count(face) for face in FACES])), default=0)
        elif self.straight:
            pips = sum(self.straight) if set(self.straight) <= set(dice) else 0
        else:
            pips = sum(dice)
        return self.points + pips * self.pips if pips else 0

    def _fits(self, groups: tuple[int, ...], counts: list[int], top: int = 6) -> Iterator[Dice]:
        """Every way to take the groups from dice with these counts of each face."""
        if not groups:
            yield ()
            return
        size, rest = groups[0], groups[1:]
        for face in FACES[:top]:
            if counts[face - 1] >= size:
                left = counts.copy()
                left[face - 1] = left[face - 1] - size if self.same_face else 0
                # Groups of one size are interchangeable, so only one order of their faces is tried.
                for others in self._fits(rest, left, face if rest[:1] == (size,) else 6):
                    yield (face,) * size + others

    def telling_throws(self, dice: int) -> Iterator[Dice]:
        """A throw for every score, without trying all 6,188 throws of twelve dice."""
        spare = dice - self.dice_needed
        if self.face:
            for count in range(dice + 1):
                yield (self.face,) * count + (self.face % 6 + 1,) * (dice - count)
        elif self.groups:
            for fit in self._fits(self.groups, [dice] * 6):
                for face in {fit[0], min(fit)}:
                    yield fit + (face,) * spare
        elif self.straight:
            yield self.straight + self.straight[:1] * spare
        else:
            for extra in range(5 * dice + 1):
                yield tuple(1 + max(0, min(5, extra - 5 * die)) for die in range(dice))


@cache
def possible_points(pattern: Pattern, dice: int) -> frozenset[int]:
    """Every number that can stand in a box. Any box can be struck."""
    return frozenset({0, *map(pattern.score, pattern.telling_throws(dice))})

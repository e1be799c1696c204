"""What a place in a contest pays."""

from fractions import Fraction
from functools import lru_cache

from yatzy_cli.core.league.scales import SHARE

CONTEST_POINTS = 6


def places_points(way: str) -> list[Fraction]:
    return [Fraction(part) for part in way.split(",")]


@lru_cache(maxsize=4096)
def pay(way: str, better: int, equal: int, players: int) -> Fraction:
    """Return the points of someone with so many ahead. `equal` counts all who have that score."""
    if way == SHARE:
        beaten = players - better - equal + Fraction(equal - 1, 2)
        return CONTEST_POINTS * beaten / (players - 1)
    return sum(places_points(way)[better : better + equal], Fraction(0)) / equal

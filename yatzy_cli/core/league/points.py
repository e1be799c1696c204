"""This module works out the league points for a place in a contest, which is a game's highest total or column.

A way of paying is either SHARE, by the share of opponents beaten, or a list of points by place, such as "4,3,2,1".
"""

from fractions import Fraction
from functools import lru_cache

from yatzy_cli.core.league.scales import SHARE

CONTEST_POINTS = 6  # By SHARE, this is what beating every opponent pays.


def places_points(way: str) -> list[Fraction]:
    """Return the points in a list such as "4,3,2,1", the winner's first."""
    return [Fraction(part) for part in way.split(",")]


@lru_cache(maxsize=4096)
def points_for_place(way: str, better: int, equal: int, players: int) -> Fraction:
    """Return the points of someone who has `better` players ahead. `equal` counts all with that score, them too.

    By SHARE a tie counts as half a win. By a list, those who tie share the points of their places.
    """
    if way == SHARE:
        worse = players - better - equal
        beaten = worse + Fraction(equal - 1, 2)
        return CONTEST_POINTS * beaten / (players - 1)
    shared_points = places_points(way)[better : better + equal]
    return sum(shared_points, Fraction(0)) / equal

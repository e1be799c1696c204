"""This module ranks the players of several finished tournaments together, as a series."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from yatzy_cli.core.game.contests import shared_places
from yatzy_cli.core.names import sort_key
from yatzy_cli.core.tournament.placings import TournamentStandings

WINNERS_POINTS = 100


class SeriesRow(NamedTuple):
    place: int
    player: str
    points: Fraction
    events: list[Fraction | None]  # These are the points from each tournament, or None where they had no place.


class Series(NamedTuple):
    names: list[str]
    best: int  # This is how many of a player's events count; 0 for all.
    rows: list[SeriesRow]


def _points_in(standings: TournamentStandings) -> dict[str, Fraction]:
    """Return each player's points by name, for the share of the others that they have beaten. A tie counts as half."""
    place_by_name = {
        row.standing.player: row.standing.place for row in standings.rows if row.standing.place and row.standing.games
    }
    places = sorted(place_by_name.values())
    opponents = max(1, len(places) - 1)
    points = {}
    for name, place in place_by_name.items():
        ahead = bisect_left(places, place)
        behind = len(places) - bisect_right(places, place)
        tied_with = len(places) - ahead - behind - 1
        beaten = behind + Fraction(tied_with, 2)
        points[name] = WINNERS_POINTS * beaten / opponents
    return points


def series(tournaments: Sequence[TournamentStandings], best: int) -> Series:
    """Return the players ranked by their points. `best` is how many of a player's tournaments count; 0 for all.

    Of two with equal points, the one with the most from a single tournament comes first.
    """
    points_by_tournament = [_points_in(standings) for standings in tournaments]

    def merit(name: str) -> tuple[Fraction, Fraction]:
        """Return the player's points in the series, and the most that one tournament gave them."""
        highest_first = sorted((points[name] for points in points_by_tournament if name in points), reverse=True)
        counted = highest_first[:best] if best else highest_first
        return sum(counted, Fraction(0)), highest_first[0]

    merits = {name: merit(name) for name in set().union(*points_by_tournament)}
    names = sorted(merits, key=sort_key)
    names.sort(key=lambda name: merits[name], reverse=True)
    places = shared_places([merits[name] for name in names])
    rows = []
    for place, name in zip(places, names, strict=True):
        series_points, _most = merits[name]
        events = [points.get(name) for points in points_by_tournament]
        rows.append(SeriesRow(place, name, series_points, events))
    return Series([standings.event.tournament.name for standings in tournaments], best, rows)

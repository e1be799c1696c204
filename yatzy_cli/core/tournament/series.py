"""Several finished tournaments, ranked together."""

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
    events: list[Fraction | None]


class Series(NamedTuple):
    names: list[str]
    best: int  # This is how many of a player's events count; 0 for all.
    rows: list[SeriesRow]


def _paid(standings: TournamentStandings) -> dict[str, Fraction]:
    """Return each player's points, by the share of the field that they have beaten. A tie counts as half."""
    field = {
        row.standing.player: row.standing.place for row in standings.rows if row.standing.place and row.standing.games
    }
    places = sorted(field.values())
    halves = {
        name: 2 * len(places) - bisect_left(places, at) - bisect_right(places, at) - 1 for name, at in field.items()
    }
    return {name: Fraction(WINNERS_POINTS * count, 2 * max(1, len(places) - 1)) for name, count in halves.items()}


def series(tournaments: Sequence[TournamentStandings], best: int) -> Series:
    paid = list(map(_paid, tournaments))

    def merit(name: str) -> tuple[Fraction, Fraction]:
        own = sorted((payout[name] for payout in paid if name in payout), reverse=True)
        return sum(own[: best or None], Fraction(0)), own[0]

    names = sorted(sorted(set().union(*paid), key=sort_key), key=merit, reverse=True)
    rows = [
        SeriesRow(place, name, merit(name)[0], [payout.get(name) for payout in paid])
        for place, name in zip(shared_places(list(map(merit, names))), names, strict=True)
    ]
    return Series([member.event.tournament.name for member in tournaments], best, rows)

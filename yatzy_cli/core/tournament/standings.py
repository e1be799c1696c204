"""A tournament's standings."""

from typing import NamedTuple

from yatzy_cli.core.game.contests import shared_places
from yatzy_cli.core.league.standings import Standing, tally
from yatzy_cli.core.names import sort_key
from yatzy_cli.core.tournament.state import TournamentState


class EntrantRow(NamedTuple):
    standing: Standing
    rounds: list[int | None]
    penalty: int
    final_total: int | None
    withdrawn: bool


class TournamentStandings(NamedTuple):
    event: TournamentState
    rows: list[EntrantRow]
    games: int
    finished: bool
    champions: list[str]
    best_column: int | None
    column_holders: list[str]
    results_without_columns: int


def tournament_standings(event: TournamentState) -> TournamentStandings:
    tournament = event.tournament
    games = [game for tables in event.games for game in tables if game.finished]
    tallies, sums = tally(games), event.sums()
    totals = [event.totals(number) for number in range(1, len(event.games) + 1)]
    reached = {
        player: number
        for number, tables in enumerate(event.games, 1)
        for game in tables
        for player in event.seats(game)
    }
    final = len(totals) if tournament.seated and tournament.seated[-1].final else None
    finished = event.finished
    # With everyone else withdrawn there is no final to play, and the one who is left has won it.
    unopposed = event.cut_after(len(totals)).through if finished and not final else []
    merits: list[tuple[tuple[int, ...], EntrantRow]] = []
    for entrant in sorted(tournament.entrants, key=lambda entrant: sort_key(event.name(entrant.player.id))):
        player = entrant.player.id
        total_sum, last = sums.get(player, -event.penalties[player]), reached.get(player, 0)
        standing = tallies[event.people[player]].standing(event.name(player))
        overall = total_sum, standing.best_total or 0, standing.best_column or 0
        total_there = totals[last - 1].get(player, -1) if last else -1
        if last != final or not event.is_complete(last):
            merit = tournament.system.merit(last, total_there, overall)
        else:
            merit = last, total_there
        if last == final:  # Until the final is played, its players lead in the order that they got there.
            merit = last, *merit[1:]
        if player in unopposed:
            merit = (len(totals) + 1,)
        row = EntrantRow(
            standing._replace(points=None, points_per_game=None, total_sum=total_sum),
            [totals[number - 1].get(player) for number in event.ordinary_rounds],
            event.penalties[player],
            totals[final - 1].get(player) if final else None,
            entrant.withdrawn,
        )
        merits.append((merit, row))
    merits.sort(key=lambda pair: pair[0], reverse=True)
    places = shared_places([merit for merit, _row in merits])
    rows = [
        row._replace(standing=row.standing._replace(place=place))
        for (_merit, row), place in zip(merits, places, strict=True)
    ]
    champions = [row.standing.player for row in rows if row.standing.place == 1 and row.standing.games]
    if not finished or (final and not totals[final - 1]):
        champions = []
    best = max((row.standing.best_column or 0 for row in rows), default=0) if tournament.rules.columns > 1 else 0
    holders = [row.standing.player for row in rows if best and row.standing.best_column == best]
    unknown = sum(not result.columns for game in games for result in game.stayed)
    return TournamentStandings(event, rows, len(games), finished, champions, best or None, holders, unknown)

"""What the pages show, and signs that it has changed. Reports come from the cache, since a hall asks all the time."""

from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.club.leagues.reports import Filter, season_on, select
from yatzy_cli.club.leagues.yearbook import evening_of
from yatzy_cli.club.tournaments.access import find_tournament, from_summaries
from yatzy_cli.club.use_case import Club, reading
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.roster import League
from yatzy_cli.core.league.standings import league_table
from yatzy_cli.core.league.yearbook import Evening, LeagueStandings
from yatzy_cli.core.names import sort_key
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.standings import TournamentStandings, tournament_standings
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store import watching
from yatzy_cli.store.transaction import Transaction


class Front(NamedTuple):
    games: list[Summary]  # the latest first
    leagues: list[LeagueStandings]  # the latest season of each
    events: list[TournamentState]  # the latest first
    players: list[str]  # whoever played last comes first
    evening: Evening | None


@reading
def front(store: Transaction) -> Front:
    games, tournaments = store.summaries.live(), store.tournaments.live()
    store.release()
    return front_of(store, games, store.roster.live_leagues(), tournaments)


def front_of(
    store: Transaction, games: list[Summary], leagues: Sequence[League], tournaments: Sequence[Tournament]
) -> Front:
    games = sorted(games, key=lambda game: game.when, reverse=True)
    events = [from_summaries(store, each, games) for each in reversed(tournaments)]
    recent = (result.player.name for game in games if not game.table for result in game.results)
    players = dict.fromkeys([*recent, *sorted(store.roster.names(), key=sort_key)])
    tables = [
        select(store, games, Filter(league.name, season=season_on(league, None)))
        for league in sorted(leagues, key=lambda league: sort_key(league.name))
    ]
    names = {league.name for league in leagues}
    last = next((game.league for game in games if game.finished and not game.table), None)
    evening = evening_of(
        store, [game for game in games[::-1] if not game.table], last.name if last and last.name in names else None
    )
    return Front(games, [LeagueStandings(each, league_table(each)) for each in tables], events, list(players), evening)


@reading
def hall(store: Transaction, name: str) -> TournamentStandings:
    games = store.summaries.live()
    event = from_summaries(store, find_tournament(store, name), games)
    store.release()
    return tournament_standings(event)


def store_version(club: Club) -> object:
    """Differs when there may be something new to show. Like the two below, it takes no lock."""
    return watching.store_version(club.folder)


def names_version(club: Club) -> object:
    return watching.names_version(club.folder)


def game_versions(club: Club) -> dict[int, str]:
    return watching.game_versions(club.folder)

"""What the pages show, and signs that it has changed. Reports come from the cache, since a hall asks all the time."""

from typing import NamedTuple

from yatzy_cli.club.tournaments.access import find_tournament, from_summaries
from yatzy_cli.club.use_case import Club, reading
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.names import sort_key
from yatzy_cli.core.tournament.standings import TournamentStandings, tournament_standings
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store import watching
from yatzy_cli.store.transaction import Transaction


class Front(NamedTuple):
    games: list[Summary]  # the latest first
    leagues: list[str]
    events: list[TournamentState]  # the latest first
    players: list[str]  # whoever played last comes first


@reading
def front(store: Transaction) -> Front:
    games = sorted(store.summaries.live(), key=lambda game: game.when, reverse=True)
    events = [from_summaries(store, each, games) for each in reversed(store.tournaments.live())]
    recent = (result.player.name for game in games if not game.table for result in game.results)
    players = dict.fromkeys([*recent, *sorted(store.roster.names(), key=sort_key)])
    return Front(
        games, sorted((league.name for league in store.roster.live_leagues()), key=sort_key), events, list(players)
    )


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

"""What the pages show, and signs that it has changed. Reports come from the cache, since a hall asks all the time."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.club.leagues.reports import Filter, default_season, select
from yatzy_cli.club.leagues.yearbook import evening_of
from yatzy_cli.club.tournaments.access import find_tournament, from_summaries
from yatzy_cli.club.use_case import Club, reading
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.roster import League
from yatzy_cli.core.league.yearbook import Evening, LeagueStandings, standings_of
from yatzy_cli.core.names import sort_key
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.standings import TournamentStandings, tournament_standings
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.exchange.rule_files import BUILT_IN
from yatzy_cli.store import watching
from yatzy_cli.store.transaction import Transaction


class Front(NamedTuple):
    games: list[Summary]  # the latest first
    leagues: list[LeagueStandings]  # the latest season of each
    events: list[TournamentState]  # the latest first
    players: list[str]  # whoever played last comes first
    evenings: list[Evening]  # of the latest day of play: each league's, and that of the games in none

    @property
    def names(self) -> list[str | None]:
        """Return those of the leagues and the tournaments."""
        leagues = (standings.games.league for standings in self.leagues)
        return [*leagues, *(event.tournament.name for event in self.events)]

    @property
    def usual_rules(self) -> str | None:
        """A family that has just played another built-in game than the standard one will most likely do so again."""
        name = next((game.rules.name for game in self.games[:1] if not (game.league or game.table)), None)
        return name if name in BUILT_IN and name != "standard" else None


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
        select(store, games, Filter(league.name, season=default_season(league)))
        for league in sorted(leagues, key=lambda league: sort_key(league.name))
    ]
    return Front(games, list(map(standings_of, tables)), events, list(players), _evenings(store, games[::-1], leagues))


def _evenings(store: Transaction, games: list[Summary], leagues: Sequence[League]) -> list[Evening]:
    names, by_league = {league.name for league in leagues}, defaultdict(list)
    for game in (game for game in games if game.finished and not game.table):
        by_league[game.league.name if game.league and game.league.name in names else None].append(game)
    latest = max((own[-1].date for own in by_league.values() if own[-1].date), default=None)
    found = (evening_of(store, own, name, latest) for name, own in by_league.items() if own[-1].date == latest)
    return list(filter(None, found))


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

"""What the pages show, and signs that it has changed. Reports come from the cache, since a hall asks all the time."""

from collections.abc import Sequence

from yatzy_cli.base import clock
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club.leagues.reports import Filter, default_season, select
from yatzy_cli.club.leagues.yearbook import evening_in_turn, games_in
from yatzy_cli.club.tournaments.access import find_tournament, from_summaries
from yatzy_cli.club.use_case import Club, reading
from yatzy_cli.core.front import Front
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.roster import League
from yatzy_cli.core.league.yearbook import standings_of
from yatzy_cli.core.names import sort_key
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.placings import TournamentStandings, tournament_standings
from yatzy_cli.exchange.rule_files import BUILT_IN
from yatzy_cli.store import watching
from yatzy_cli.store.transaction import Transaction


@reading
def front(store: Transaction) -> Front:
    games = store.summaries.live()
    tournaments = store.tournaments.live()
    store.release()
    return front_of(store, games, store.roster.live_leagues(), tournaments)


def front_of(
    store: Transaction, games: list[Summary], leagues: Sequence[League], tournaments: Sequence[Tournament]
) -> Front:
    games = sorted(games, key=lambda game: game.when, reverse=True)
    leagues = sorted(leagues, key=lambda league: sort_key(league.name))
    tables = [select(store, games, Filter(league.name, season=default_season(league))) for league in leagues]
    in_no_league = select(store, games_in(games, None), Filter())
    if in_no_league.games:
        tables.append(in_no_league)
    evenings = filter(None, (evening_in_turn(store, games, league) for league in [*leagues, None]))
    recent = (result.player.name for game in games if not game.table for result in game.results)
    return Front(
        today=clock.day_of_play(),
        games=games,
        tables=[standings_of(table) for table in tables],
        events=[from_summaries(store, tournament, games) for tournament in reversed(tournaments)],
        players=list(dict.fromkeys([*recent, *sorted(store.roster.names(), key=sort_key)])),
        evenings=sorted(evenings, key=lambda found: found.games[-1].when, reverse=True),
        usual_rules=_usual_rules(games),
    )


def _usual_rules(games: Sequence[Summary]) -> str | None:
    """A family that has just played another built-in game than the standard one will most likely do so again."""
    name = next((game.rules.name for game in games[:1] if not (game.league or game.table)), None)
    return name if name in BUILT_IN and name != "standard" else None


@reading
def league_names(store: Transaction) -> list[str]:
    return sorted((league.name for league in store.roster.live_leagues()), key=sort_key)


@reading
def hall(store: Transaction, name: str) -> TournamentStandings:
    games = store.summaries.live()
    event = from_summaries(store, find_tournament(store, name), games)
    store.release()
    return tournament_standings(event)


@reading
def game_at_planned_table(store: Transaction, tournament_id: str, number: int, table: int) -> int:
    """Return the game that a planned table has got. It is refused until its round is seated."""
    tournament = next((found for found in store.tournaments.live() if found.id == tournament_id), None)
    if tournament and 0 < number <= len(tournament.seated):
        uids = tournament.seated[number - 1].uids
        if 0 < table <= len(uids) and (game := store.tournaments.game_ids(tournament).get(uids[table - 1])):
            return game
        raise YatzyError(
            "not_found", _("Round {round} has no table {table}. Ask at the desk.", round=number, table=table)
        )
    raise YatzyError(
        "round_not_seated",
        _("Round {round} has not begun. This page opens table {table} when it does.", round=number, table=table),
    )


def store_version(club: Club) -> object:
    """Return a value that differs when there may be something new to show. It takes no lock."""
    return watching.store_version(club.folder)


def names_version(club: Club) -> object:
    return watching.names_version(club.folder)


def game_versions(club: Club) -> dict[int, str]:
    return watching.game_versions(club.folder)

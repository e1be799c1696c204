"""Fetch what the web pages show, and the versions that tell when it has changed.

Reports are made from the cached summaries of the games, since the screens in a hall ask all the time.
`store.release()` lets the store's lock go, so that slow work keeps nobody waiting.
"""

from collections.abc import Sequence

from yatzy_cli.base import clock
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club.leagues.reports import Filter, default_season, select
from yatzy_cli.club.leagues.yearbook import evening_in_turn, games_in
from yatzy_cli.club.tournaments.access import event_from_summaries, find_tournament
from yatzy_cli.club.use_case import Club, reading
from yatzy_cli.core.front import Front
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.roster import League
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.core.league.yearbook import EveningInTurn, standings_of
from yatzy_cli.core.names import sort_key
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.placings import TournamentStandings, tournament_standings
from yatzy_cli.exchange.rule_files import BUILT_IN
from yatzy_cli.store import watching
from yatzy_cli.store.transaction import Transaction


@reading
def front(store: Transaction) -> Front:
    """Return the whole club at a glance, for the front page."""
    games = store.summaries.live()
    tournaments = store.tournaments.live()
    store.release()
    return build_front(store, games, store.roster.live_leagues(), tournaments)


def build_front(
    store: Transaction, games: list[Summary], leagues: Sequence[League], tournaments: Sequence[Tournament]
) -> Front:
    """Return the club at a glance, as the front page shows it."""
    games = sorted(games, key=lambda game: game.when, reverse=True)
    leagues = sorted(leagues, key=lambda league: sort_key(league.name))
    selections = _games_for_standings(store, games, leagues)
    return Front(
        today=clock.day_of_play(),
        games=games,
        tables=[standings_of(selection) for selection in selections],
        events=[event_from_summaries(store, tournament, games) for tournament in reversed(tournaments)],
        players=_names_with_recent_first(store, games),
        evenings=_latest_evenings(store, games, leagues),
        usual_rules=_usual_rules(games),
    )


def _games_for_standings(store: Transaction, games: list[Summary], leagues: Sequence[League]) -> list[Selection]:
    """Return the games of each league's latest season, and then the games in no league, if there are any."""
    selections = []
    for league in leagues:
        latest_season = Filter(league.name, season=default_season(league))
        selections.append(select(store, games, latest_season))
    in_no_league = select(store, games_in(games, league=None), Filter())
    if in_no_league.games:
        selections.append(in_no_league)
    return selections


def _names_with_recent_first(store: Transaction, newest_first: Sequence[Summary]) -> list[str]:
    """Return each player's name once.

    Those with a game outside a tournament come first, ordered by the latest such game. The rest are alphabetical.
    """
    recent_names: list[str] = []
    for game in newest_first:
        if not game.table:
            recent_names += [result.player.name for result in game.results]
    all_names = sorted(store.roster.names(), key=sort_key)
    return list(dict.fromkeys(recent_names + all_names))


def _latest_evenings(store: Transaction, games: Sequence[Summary], leagues: Sequence[League]) -> list[EveningInTurn]:
    """Return the latest evening of each league, and of the games in no league. The newest comes first."""
    evenings = []
    for league in [*leagues, None]:
        if evening := evening_in_turn(store, games, league):
            evenings.append(evening)
    return sorted(evenings, key=lambda evening: evening.games[-1].when, reverse=True)


def _usual_rules(newest_first: Sequence[Summary]) -> str | None:
    """Return the name of the rules to suggest for the next game, or None for the standard ones.

    The latest game's rules are suggested, if they are built in and the game was in no league or tournament.
    """
    if not newest_first:
        return None
    latest = newest_first[0]
    if latest.league or latest.table:
        return None
    name = latest.rules.name
    return name if name in BUILT_IN and name != "standard" else None


@reading
def league_names(store: Transaction) -> list[str]:
    return sorted((league.name for league in store.roster.live_leagues()), key=sort_key)


@reading
def hall_standings(store: Transaction, name: str) -> TournamentStandings:
    """Return the standings of the tournament with this name, for the screens in its hall."""
    games = store.summaries.live()
    event = event_from_summaries(store, find_tournament(store, name), games)
    store.release()
    return tournament_standings(event)


@reading
def game_at_planned_table(store: Transaction, tournament_id: str, round_number: int, table: int) -> int:
    """Return the id of the game at a table whose sheet was printed in advance. Refuse until its round is seated."""
    tournament = next((candidate for candidate in store.tournaments.live() if candidate.id == tournament_id), None)
    if tournament is None or not 1 <= round_number <= len(tournament.seated):
        message = _(
            "Round {round} has not begun. This page opens table {table} when it does.", round=round_number, table=table
        )
        raise YatzyError("round_not_seated", message)
    uids = tournament.seated[round_number - 1].uids
    if 1 <= table <= len(uids):
        ids_by_uid = store.tournaments.game_ids(tournament)
        if game_id := ids_by_uid.get(uids[table - 1]):
            return game_id
    message = _("Round {round} has no table {table}. Ask at the desk.", round=round_number, table=table)
    raise YatzyError("not_found", message)


def store_version(club: Club) -> object:
    """Return a value that differs when there may be something new to show. It takes no lock."""
    return watching.store_version(club.folder)


def names_version(club: Club) -> object:
    """Return a value that differs when the players, leagues or tournaments have changed. It takes no lock."""
    return watching.names_version(club.folder)


def game_versions(club: Club) -> dict[int, str]:
    """Return the version of each game's file, by the game's id. It takes no lock."""
    return watching.game_versions(club.folder)

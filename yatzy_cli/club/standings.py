"""The standings of a league, of all games, or of a tournament."""

from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.leagues.reports import Filter, season_on, selection
from yatzy_cli.club.tournaments.access import find_tournament, load_event, with_warnings
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.league.selection import Period
from yatzy_cli.core.league.standings import league_table, parse_order
from yatzy_cli.core.league.yearbook import LeagueStandings, with_history
from yatzy_cli.core.names import suggestion
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.standings import TournamentStandings, tournament_standings
from yatzy_cli.store.transaction import Transaction


class StandingsRequest(NamedTuple):
    name: str | None = None
    period: Period = Period()
    rank_by: str | None = None
    min_games: int | None = None
    with_history: bool = False  # the leaders' points over time, and the high scores
    class_: str | None = None
    clubs: bool = False
    season: str | None = None
    best: int | None = None


@reading
def find_standings(store: Transaction, request: StandingsRequest) -> LeagueStandings | TournamentStandings:
    order = None if request.rank_by is None else parse_order(request.rank_by)
    if request.name is None or store.roster.find_league(request.name):
        if request.class_ is not None or request.clubs:
            raise YatzyError(
                "not_for_leagues",
                _("Only a tournament has classes and clubs. Name one, or leave out --class and --clubs."),
            )
        return _of_league(store, request, order)
    event = load_event(store, _tournament(store, request.name))
    if any(request.period) or request.rank_by is not None or request.min_games is not None:
        message = _("A tournament has its own order and rounds. Leave out --rank-by, --min-games, --since and --until.")
        raise YatzyError("not_for_tournaments", message)
    if request.season is not None or request.best is not None:
        way_out = remedy(
            "To count the best rounds: {command}", command=Command("tournament set", event.tournament.name, best="N")
        )
        raise YatzyError("not_for_tournaments", _("--season and --best are for leagues."), way_out)
    store.release()
    found = tournament_standings(with_warnings(store, event))
    return found if request.class_ is None else found.of_class(request.class_)


def _of_league(store: Transaction, request: StandingsRequest, order: tuple[str, ...] | None) -> LeagueStandings:
    league, season = store.roster.find_league(request.name or ""), request.season
    if season is None and not any(request.period):
        season = season_on(league, None)
    chosen = selection(store, Filter(request.name, request.period, season=season))
    given = {"order": order, "min_games": request.min_games, "best": request.best}
    chosen = chosen._replace(**{key: value for key, value in given.items() if value is not None})  # type: ignore[arg-type]
    return with_history(chosen) if request.with_history else LeagueStandings(chosen, league_table(chosen))


def _tournament(store: Transaction, name: str) -> Tournament:
    try:
        return find_tournament(store, name)
    except YatzyError as error:
        if error.code != "unknown_tournament":
            raise
        names = [league.name for league in store.whole_roster().live_leagues()]
        names += [tournament.name for tournament in store.tournaments.live()]
        choices = _("There are: {names}.", names=listed(names)) if names else _("Leave the name out for all games.")
        cause = _("There is no league or tournament called “{name}”.", name=name[:60])
        raise YatzyError("unknown_league", cause, suggestion(name, names) or choices) from error

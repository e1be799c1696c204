"""The standings of a league, of all games, or of a tournament."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.leagues.reports import Filter, default_season, select
from yatzy_cli.club.tournaments.access import find_tournament, load_event, with_warnings
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.league.league_table import parse_order
from yatzy_cli.core.league.selection import Period
from yatzy_cli.core.league.yearbook import LeagueStandings, standings_of, with_history
from yatzy_cli.core.names import name_key, suggestion
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.placings import TournamentStandings, tournament_standings
from yatzy_cli.core.tournament.series import Series, series
from yatzy_cli.exchange.rule_files import RulesChoice
from yatzy_cli.store.transaction import Transaction


class StandingsRequest(NamedTuple):
    name: str | None = None
    period: Period = Period()
    rank_by: str | None = None
    min_games: int | None = None
    with_history: bool = False  # These are the leaders' points over time, and the high scores.
    class_: str | None = None
    clubs: bool = False
    season: str | None = None
    best: int | None = None
    rules: RulesChoice = RulesChoice()


class Qualifier(NamedTuple):
    place: int
    name: str
    club: str = ""
    class_: str = ""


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
    if request.rules.is_given:
        raise YatzyError(
            "not_for_tournaments", _("A tournament has its own rules. Leave out --rules, --dice and --columns.")
        )
    if request.season is not None or request.best is not None:
        way_out = remedy(
            "To count the best rounds: {command}", command=Command("tournament set", event.tournament.name, best="N")
        )
        raise YatzyError("not_for_tournaments", _("--season and --best are for leagues."), way_out)
    store.release()
    found = tournament_standings(with_warnings(store, event))
    return found if request.class_ is None else found.of_class(request.class_)


def _of_league(store: Transaction, request: StandingsRequest, order: tuple[str, ...] | None) -> LeagueStandings:
    league = store.roster.find_league(request.name or "")
    season = request.season
    if season is None and not any(request.period):
        season = default_season(league)
    games = store.summaries.live()
    if not store.writing:
        store.release()
    chosen = select(store, games, Filter(request.name, request.period, rules=request.rules, season=season))
    own = standings_of(chosen)
    given = {"order": order, "min_games": request.min_games, "best": request.best}
    asked = chosen._replace(**{key: value for key, value in given.items() if value is not None})  # type: ignore[arg-type]
    found = with_history(asked) if request.with_history else own if asked == chosen else standings_of(asked)
    return found._replace(champions=own.champions)


def _finished(store: Transaction, name: str) -> TournamentStandings:
    event = load_event(store, _tournament(store, name), whole=True)
    if not event.finished:
        way_out = remedy("See: {command}", command=Command("tournament status", event.tournament.name))
        raise YatzyError("not_finished", _("{name} is not finished.", name=event.tournament.name), way_out)
    return tournament_standings(event)


@reading
def find_series(store: Transaction, names: Sequence[str], best: int) -> Series:
    for league in filter(None, map(store.roster.find_league, names)):
        cause = _("{name} is a league, and a series is of tournaments. Ask for it by itself.", name=league.name)
        raise YatzyError("not_for_leagues", cause)
    if len(set(map(name_key, names))) < len(names):
        raise UsageError(_("Name each tournament once."))
    return series([_finished(store, name) for name in names], best)


def qualified(store: Transaction, name: str, top: int | None, entered: Container[str]) -> list[Qualifier]:
    """Return the best of a finished tournament or a league's latest season, but for those who are `entered`."""
    if store.roster.find_league(name):
        league = _of_league(store, StandingsRequest(name), None)
        name += f" {league.games.season.label}" if league.games.season else ""
        ranked = [Qualifier(row.place, row.player) for row in league.rows if row.place and row.games]
    else:
        ranked = [
            Qualifier(row.standing.place, row.standing.player, row.entrant.club or "", row.entrant.class_ or "")
            for row in _finished(store, name).rows
            if row.standing.place and row.standing.games
        ]
    if not ranked:
        raise YatzyError("no_results", _("{name} has no results yet.", name=name))
    free = [row for row in ranked if name_key(row.name) not in entered]
    chosen = [row for row in free if row.place <= free[:top][-1].place]
    if top and len(chosen) < top:
        store.notices.append(_("{name} gives only {count}.", name=name, count=len(chosen)))
    if top and len(chosen) > top:
        tied = listed(row.name for row in chosen if row.place == chosen[-1].place)
        store.notices.append(
            _("{names} are tied across the line in {name}, so all are entered.", names=tied, name=name)
        )
    return chosen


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

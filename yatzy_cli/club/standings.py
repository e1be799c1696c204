"""Find the standings of a league, of all games, of a tournament or of a series of tournaments."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.leagues.reports import Filter, default_season, select
from yatzy_cli.club.tournaments.access import find_tournament, load_event, with_warnings
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.league.league_table import parse_order
from yatzy_cli.core.league.selection import Period, Selection
from yatzy_cli.core.league.yearbook import LeagueStandings, standings_in_full, standings_of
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
    with_history: bool = False  # It adds the leaders' points over time, and the high scores.
    class_: str | None = None
    clubs: bool = False
    season: str | None = None
    best: int | None = None
    rules: RulesChoice = RulesChoice()

    @property
    def has_period(self) -> bool:
        return bool(self.period.since or self.period.until)


class Qualifier(NamedTuple):
    place: int
    name: str
    club: str = ""
    class_: str = ""


@reading
def find_standings(store: Transaction, request: StandingsRequest) -> LeagueStandings | TournamentStandings:
    """Return the standings of the league or tournament that is named, or with no name those of all games."""
    order = None if request.rank_by is None else parse_order(request.rank_by)
    if request.name is None or store.roster.find_league(request.name):
        _refuse_tournament_options(request)
        return _league_standings(store, request, order)
    event = load_event(store, _named_tournament(store, request.name))
    _refuse_league_options(request, event.tournament)
    store.release()
    standings = tournament_standings(with_warnings(store, event))
    if request.class_ is None:
        return standings
    return standings.of_class(request.class_)


def _refuse_tournament_options(request: StandingsRequest) -> None:
    """Refuse a request for a league's standings that has options which only a tournament takes."""
    if request.class_ is not None or request.clubs:
        message = _("Only a tournament has classes and clubs. Name one, or leave out --class and --clubs.")
        raise YatzyError("not_for_leagues", message)


def _refuse_league_options(request: StandingsRequest, tournament: Tournament) -> None:
    """Refuse a request for a tournament's standings that has options which only a league takes."""
    if request.has_period or request.rank_by is not None or request.min_games is not None:
        message = _("A tournament has its own order and rounds. Leave out --rank-by, --min-games, --since and --until.")
        raise YatzyError("not_for_tournaments", message)
    if request.rules.is_given:
        message = _("A tournament has its own rules. Leave out --rules, --dice and --columns.")
        raise YatzyError("not_for_tournaments", message)
    if request.season is not None or request.best is not None:
        command = Command("tournament set", tournament.name, best="N")
        way_out = remedy("To count the best rounds: {command}", command=command)
        raise YatzyError("not_for_tournaments", _("--season and --best are for leagues."), way_out)


def _league_standings(store: Transaction, request: StandingsRequest, order: tuple[str, ...] | None) -> LeagueStandings:
    """Return the standings of a league, by default in its latest season, or with no name those of all games.

    The request can rank the players in another way than the league does, but that does not change the champions.
    """
    league = store.roster.find_league(request.name or "")
    season = request.season
    if season is None and not request.has_period:
        season = default_season(league)
    games = store.summaries.live()
    if not store.writing:
        store.release()
    selection = select(store, games, Filter(request.name, request.period, rules=request.rules, season=season))
    official = standings_of(selection)
    as_requested = _with_requested_ranking(selection, request, order)
    if request.with_history:
        standings = standings_in_full(as_requested)
    elif as_requested == selection:
        standings = official
    else:
        standings = standings_of(as_requested)
    return standings._replace(champions=official.champions)


def _with_requested_ranking(
    selection: Selection, request: StandingsRequest, order: tuple[str, ...] | None
) -> Selection:
    """Return the selection with each ranking option that was given in place of the league's own."""
    if order is not None:
        selection = selection._replace(order=order)
    if request.min_games is not None:
        selection = selection._replace(min_games=request.min_games)
    if request.best is not None:
        selection = selection._replace(best=request.best)
    return selection


def _final_standings(store: Transaction, name: str) -> TournamentStandings:
    """Return the standings of the tournament with this name, or refuse if it is not finished."""
    event = load_event(store, _named_tournament(store, name), whole=True)
    if not event.finished:
        way_out = remedy("See: {command}", command=Command("tournament status", event.tournament.name))
        raise YatzyError("not_finished", _("{name} is not finished.", name=event.tournament.name), way_out)
    return tournament_standings(event)


@reading
def find_series(store: Transaction, names: Sequence[str], best: int) -> Series:
    """Return the joint standings of several finished tournaments. Refuse a league's name, or a name given twice.

    Each player's `best` tournaments count, or with 0 all of them.
    """
    for name in names:
        if league := store.roster.find_league(name):
            cause = _("{name} is a league, and a series is of tournaments. Ask for it by itself.", name=league.name)
            raise YatzyError("not_for_leagues", cause)
    distinct_names = {name_key(name) for name in names}
    if len(distinct_names) < len(names):
        raise UsageError(_("Name each tournament once."))
    return series([_final_standings(store, name) for name in names], best)


def qualified(store: Transaction, name: str, top: int | None, entered: Container[str]) -> list[Qualifier]:
    """Return the `top` best of a finished tournament or of a league's latest season, or with None all of them.

    Those whose name keys are in `entered` are passed over. A tie for the last place can give more than `top`.
    """
    title, ranked = _title_and_ranking(store, name)
    if not ranked:
        raise YatzyError("no_results", _("{name} has no results yet.", name=title))
    candidates = [player for player in ranked if name_key(player.name) not in entered]
    chosen = _best_with_ties(candidates, top)
    if top and len(chosen) < top:
        store.notices.append(_("{name} gives only {count}.", name=title, count=len(chosen)))
    if top and len(chosen) > top:
        tied = listed(player.name for player in chosen if player.place == chosen[-1].place)
        store.notices.append(
            _("{names} are tied across the line in {name}, so all are entered.", names=tied, name=title)
        )
    return chosen


def _title_and_ranking(store: Transaction, name: str) -> tuple[str, list[Qualifier]]:
    """Return a title for the league or tournament, and its players who have games and a place, the best first.

    The title is the name, followed by the season's label if it is a league with a season.
    """
    if store.roster.find_league(name):
        standings = _league_standings(store, StandingsRequest(name), order=None)
        season = standings.games.season
        title = f"{name} {season.label}" if season else name
        return title, [Qualifier(row.place, row.player) for row in standings.rows if row.place and row.games]
    ranked = []
    for row in _final_standings(store, name).rows:
        standing = row.standing
        if standing.place and standing.games:
            ranked.append(Qualifier(standing.place, standing.player, row.entrant.club or "", row.entrant.class_ or ""))
    return name, ranked


def _best_with_ties(ranked: list[Qualifier], top: int | None) -> list[Qualifier]:
    """Return the first `top` players, and any who share a place with the last of those."""
    if not ranked:
        return []
    best = ranked[:top]
    last_place = best[-1].place
    return [player for player in ranked if player.place <= last_place]


def _named_tournament(store: Transaction, name: str) -> Tournament:
    """Return the tournament with this name. If there is none, the refusal offers the leagues' names as well."""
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

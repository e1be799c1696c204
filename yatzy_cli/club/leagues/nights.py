"""Drawing a club night's tables, and finding them again."""

import datetime
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from yatzy_cli.base import clock
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.base.messages import Command, remedy, sentences, warning
from yatzy_cli.club.games.access import open_game
from yatzy_cli.club.games.lifecycle import Setup, blank_game, refuse_crowd, saved_game
from yatzy_cli.club.games.table_sheets import DeskRound
from yatzy_cli.club.leagues.enrolment import doubt_no_season, enrol_list, league_for
from yatzy_cli.club.leagues.reports import Filter, league_or_tournament, select
from yatzy_cli.club.use_case import reading, writing
from yatzy_cli.core.game.detail_keys import at_drawn_table, edited
from yatzy_cli.core.game.facts import DrawnTable
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.league_table import league_table
from yatzy_cli.core.league.nights import TABLE_SIZE, DrawnRound, Night, drawn_rounds, even_tables, latest_round, seated
from yatzy_cli.core.league.roster import League
from yatzy_cli.core.league.seasons import latest_begun, season_of
from yatzy_cli.core.league.selection import Period
from yatzy_cli.core.names import Ref, sort_key
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.next_round import no_such_table
from yatzy_cli.store.games import new_id
from yatzy_cli.store.transaction import Transaction


class DrawRequest(NamedTuple):
    names: Sequence[str] | None = None  # None means those of that date's latest round.
    table_size: int = TABLE_SIZE
    by_standings: bool = False
    seed: int | None = None


class Attendance(NamedTuple):
    members: list[str]
    last_time: set[str]


def _games_of(store: Transaction, name: str | None, *, deleted: bool = False) -> list[Summary]:
    games = store.summaries.live(deleted=deleted)
    league = store.whole_roster().find_league(name or "")
    return [game for game in games if league and game.league == league.ref]


def _rounds_on(games: Sequence[Summary], date: datetime.date | None) -> list[DrawnRound]:
    return [drawn for drawn in drawn_rounds(games) if date in (None, drawn.date)]


def tables_out_in(drawn: DrawnRound) -> str:
    return plural("table {tables}", "tables {tables}", len(drawn.out), tables=listed(drawn.out))


def _refuse_tables_out(rounds: Sequence[DrawnRound]) -> None:
    for drawn in (drawn for drawn in rounds if drawn.out):
        name = drawn.league.name
        date = None if drawn.date == clock.day_of_play() else drawn.date
        cancel = Command("draw", name, undo=True, date=date)
        raise YatzyError(
            "tables_out",
            _("Round {round} still has no result from {tables}.", round=drawn.number, tables=tables_out_in(drawn)),
            remedy("To type the sheets in: {command}", command=Command("desk", name, date=date)),
            remedy("To cancel that draw: {command}", command=cancel) if len(drawn.out) == len(drawn.tables) else "",
            remedy("If a table did not play: {command}", command=Command("delete", drawn.tables[drawn.out[0]].id)),
        )


def tell_of_tables_out(store: Transaction, games: Iterable[Summary]) -> None:
    for drawn in (drawn for drawn in drawn_rounds(games) if drawn.out):
        cause = _("{date} still has no result from {tables}.", date=day(drawn.date), tables=tables_out_in(drawn))
        desk = Command("desk", drawn.league.name, date=drawn.date)
        store.notices.append(warning(sentences(cause, remedy("To type the sheets in: {command}", command=desk))))


@reading
def attendance(store: Transaction, setup: Setup) -> Attendance:
    """What would refuse the draw does so now, before anyone is ticked."""
    store.summaries.survey()  # It may begin the transaction afresh, so it comes before any doubt.
    league = setup.league_in(store)
    games = _games_of(store, league)
    date = setup.date_in(store)
    setup.rules_in(store)
    _refuse_tables_out(_rounds_on(games, date))
    return _attendance(store, league, games, date)


def _attendance(store: Transaction, name: str | None, games: Sequence[Summary], date: datetime.date) -> Attendance:
    """A draw that has just been cancelled still knows who has come."""
    cancelled = [game._replace(deleted=False) for game in _games_of(store, name, deleted=True)]
    rounds = sorted(_rounds_on([*games, *cancelled], date), key=lambda drawn: drawn.first_game)
    last_day = max((game.date for game in games if game.date and game.date <= date), default=None)
    last = rounds[-1].tables.values() if rounds else [game for game in games if game.date == last_day]
    members = {result.player.name for game in (*games, *last) for result in game.results}
    return Attendance(sorted(members, key=sort_key), {result.player.name for game in last for result in game.stayed})


@reading
def tonight(store: Transaction, name: str) -> Night:
    if store.view:
        store.roster.league(name)  # Only the organiser can begin a new league's night.
    games = _games_of(store, name)
    today = clock.day_of_play()
    rounds = drawn_rounds(games)
    members, came = _attendance(store, name, games, today)
    return Night(
        league=name,
        rounds=[drawn for drawn in rounds if drawn.date == today],
        unfinished=[drawn for drawn in rounds if drawn.date != today and drawn.out],
        members=members or sorted(store.roster.names(), key=sort_key),
        expected=came,
    )


@writing
def draw(store: Transaction, setup: Setup, request: DrawRequest) -> DeskRound:
    games = store.without_holding_others_up(lambda: _games_of(store, setup.league_in(store)))
    if request.names is not None and not request.names:
        raise YatzyError("no_players", _("Nobody is ticked. Tick those who have come, and draw again."))
    _refuse_player_for_league(store, setup.league or "", request.names or ())
    rules = setup.rules_in(store)
    date = setup.date_in(store)
    rounds = _rounds_on(games, date)
    _refuse_tables_out(rounds)
    if not (request.names or rounds):
        command = Command("draw", setup.league, "Anna", "Bo", "Carl")
        raise YatzyError("no_players", remedy("Name those who have come: {command}", command=command))
    tell_of_tables_out(store, games)
    players = enrol_list(store, request.names) if request.names else rounds[-1].players
    league = store.roster.leagues[league_for(store, setup.league or "", rules).id]
    doubt_no_season(store, league.ref, date)
    sizes = even_tables(len(players), request.table_size)
    refuse_crowd(max(sizes))
    random = Random(request.seed)
    period = _period(league, date)
    players = sorted(players, key=lambda player: sort_key(player.name))
    if request.by_standings:
        players = _by_standings(store, games, league, date, random.sample(players, len(players)))
    tables = seated(players, sizes, period.select(games), random, in_order=request.by_standings)
    draw_id = new_id()
    number = 1 + max((drawn.number for drawn in rounds), default=0)
    states = {}
    for at, table in enumerate(tables, 1):
        game = blank_game(store, table, rules, date)._replace(league=league.ref)
        states[at] = saved_game(store, at_drawn_table(game, DrawnTable(draw_id, number, at)))
    return DeskRound(league.name, number, states, date=date)


def _refuse_player_for_league(store: Transaction, name: str, others: Sequence[str]) -> None:
    roster = store.roster
    if (leagues := roster.live_leagues()) and roster.named(name.rstrip(",")) and not roster.find_league(name):
        way_out = remedy("The league comes first: {command}", command=Command("draw", leagues[0].name, name, *others))
        raise YatzyError("unknown_league", _("{name} is a player, and no league.", name=name), way_out)


def _period(league: League, date: datetime.date) -> Period:
    """Return the period whose meetings count: the season, or else the twelve months up to that day."""
    if season := season_of(league.seasons, date):
        return Period(season.since, season.until)
    return Period(datetime.date.fromordinal(max(1, date.toordinal() - 365)), date)


def _by_standings(
    store: Transaction, games: list[Summary], league: League, date: datetime.date, players: Sequence[Ref]
) -> list[Ref]:
    season = latest_begun(league.seasons, date)
    rows = league_table(select(store, games, Filter(league.name, season=season.label if season else None)))
    ranks = {row.player: rank for rank, row in enumerate(rows) if row.games}
    return sorted(players, key=lambda player: ranks.get(player.name, len(rows)))


def _opened(store: Transaction, drawn: DrawnRound) -> DeskRound:
    states = {number: open_game(store, game.id) for number, game in drawn.tables.items()}
    return DeskRound(drawn.league.name, drawn.number, states, date=drawn.date)


def _latest(store: Transaction, name: str, date: datetime.date | None) -> DrawnRound:
    games = store.without_holding_others_up(lambda: _games_of(store, name))
    if isinstance(league := league_or_tournament(store, name), Tournament):
        way_out = remedy("See: {command}", command=Command("tournament", help=True))
        raise YatzyError("not_for_tournaments", _("{name} is a tournament, and no league.", name=league.name), way_out)
    rounds = _rounds_on(games, date)
    if found := latest_round([drawn for drawn in rounds if drawn.out and drawn.date == clock.day_of_play()] or rounds):
        return found
    cause = (
        _("{name} has no drawn round on {date}.", name=league.name, date=day(date))
        if date
        else _("{name} has no drawn round.", name=league.name)
    )
    raise YatzyError("round_not_seated", cause, remedy("To draw one: {command}", command=Command("draw", league.name)))


@reading
def night_round(store: Transaction, name: str, date: datetime.date | None) -> DeskRound:
    return _opened(store, _latest(store, name, date))


def round_of_draw(store: Transaction, name: str, draw_id: str) -> DrawnRound:
    for drawn in drawn_rounds(_games_of(store, name)):
        if drawn.draw == draw_id:
            return drawn
    raise YatzyError("draw_is_gone", _("That draw has been cancelled already. Nothing was changed."))


@writing
def cancel_draw(store: Transaction, name: str, date: datetime.date | None, draw_id: str | None = None) -> DeskRound:
    """Cancel the draw with that id, or else the latest."""
    opened = _opened(store, round_of_draw(store, name, draw_id) if draw_id else _latest(store, name, date))
    for table, state in opened.tables.items():
        if state.game.standing_entries():
            raise YatzyError(
                "round_has_results",
                _("Table {table} has a score, so round {round} cannot be cancelled.", table=table, round=opened.number),
                remedy("To erase that score: {command}", command=Command("undo", game=state.game.id)),
            )
        store.save_game(edited(state.game, deleted=True))
    return opened


def rounds_being_played(store: Transaction) -> list[DrawnRound]:
    return [
        drawn for drawn in drawn_rounds(store.summaries.survey().games if store.roster.leagues else ()) if drawn.out
    ]


def game_at_table(store: Transaction, table: int) -> int:
    """Return the table's game in today's round that is being played, or else in the round that was drawn last."""
    today = clock.day_of_play()
    drawn = max(rounds_being_played(store), key=lambda drawn: (drawn.date == today, drawn.first_game), default=None)
    if drawn is None:
        way_out = remedy("To see the games: {command}", command=Command("games"))
        raise YatzyError("round_not_seated", _("No club night is being played. Give the game, with --game."), way_out)
    if table not in drawn.tables:
        raise YatzyError("unknown_table", no_such_table(table, max(drawn.tables)))
    return drawn.tables[table].id

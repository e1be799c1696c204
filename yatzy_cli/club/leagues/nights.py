"""Draw a club night's tables, and find them again.

A night has one or more rounds. A draw seats one round, with a game for each table.
A table is "out" while it has no result, and `DrawnRound.out` has the numbers of those tables.
`store.without_holding_others_up` does slow work with the lock let go, and again if the store has changed meanwhile.
A doubt is a question for the user. The work goes on, but nothing is saved until it is run again with the answer.
"""

import datetime
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from yatzy_cli.base import clock
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.base.messages import Command, Text, remedy, sentences, warning
from yatzy_cli.club.games.access import open_game
from yatzy_cli.club.games.lifecycle import Setup, blank_game, refuse_crowd, save_and_get_state
from yatzy_cli.club.games.table_sheets import DeskRound
from yatzy_cli.club.leagues.enrolment import doubt_no_season, enrol_list, find_or_create_league
from yatzy_cli.club.leagues.reports import Filter, league_or_tournament, select
from yatzy_cli.club.use_case import reading, writing
from yatzy_cli.core.game.detail_keys import at_drawn_table, edited
from yatzy_cli.core.game.facts import DrawnTable
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.league_table import league_table
from yatzy_cli.core.league.nights import (
    TABLE_SIZE,
    DrawnRound,
    Night,
    drawn_rounds,
    even_tables,
    latest_round,
    seat_players,
)
from yatzy_cli.core.league.roster import League
from yatzy_cli.core.league.seasons import latest_begun, season_of
from yatzy_cli.core.league.selection import Period
from yatzy_cli.core.names import Ref, sort_key
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.next_round import no_such_table
from yatzy_cli.store.games import new_id
from yatzy_cli.store.transaction import Transaction

_DAYS_IN_A_YEAR = 365


class DrawRequest(NamedTuple):
    names: Sequence[str] | None = None  # None means the players of that date's latest round.
    table_size: int = TABLE_SIZE
    by_standings: bool = False
    seed: int | None = None


class Attendance(NamedTuple):
    members: list[str]  # These are the names of all who have played in the league, in order.
    last_time: set[str]  # These are the names of those who came last time.


def _league_games(store: Transaction, name: str | None, *, deleted: bool = False) -> list[Summary]:
    """Return the games of the league with this name, if there is one. With `deleted`, return its deleted games."""
    games = store.summaries.live(deleted=deleted)
    league = store.whole_roster().find_league(name or "")
    if league is None:
        return []
    return [game for game in games if game.league == league.ref]


def _rounds_on(games: Sequence[Summary], date: datetime.date | None) -> list[DrawnRound]:
    """Return the rounds that were drawn for this date, or with None for any."""
    return [drawn for drawn in drawn_rounds(games) if date is None or drawn.date == date]


def describe_tables_out(drawn: DrawnRound) -> str:
    """Return words such as "table 2" for the round's tables that have no result."""
    return plural("table {tables}", "tables {tables}", len(drawn.out), tables=listed(drawn.out))


def _refuse_tables_out(rounds: Sequence[DrawnRound]) -> None:
    """Refuse if one of the rounds has a table with no result."""
    for drawn in rounds:
        if drawn.out:
            raise _tables_out_error(drawn)


def _tables_out_error(drawn: DrawnRound) -> YatzyError:
    name = drawn.league.name
    date = None if drawn.date == clock.day_of_play() else drawn.date
    cause = _("Round {round} still has no result from {tables}.", round=drawn.number, tables=describe_tables_out(drawn))
    to_type_in = remedy("To type the sheets in: {command}", command=Command("desk", name, date=date))
    to_cancel: Text = ""
    if len(drawn.out) == len(drawn.tables):
        to_cancel = remedy("To cancel that draw: {command}", command=Command("draw", name, undo=True, date=date))
    first_table_out = drawn.tables[drawn.out[0]]
    to_delete = remedy("If a table did not play: {command}", command=Command("delete", first_table_out.id))
    return YatzyError("tables_out", cause, to_type_in, to_cancel, to_delete)


def tell_of_tables_out(store: Transaction, games: Iterable[Summary]) -> None:
    """Add a warning for each round among these games that has a table with no result."""
    for drawn in drawn_rounds(games):
        if not drawn.out:
            continue
        cause = _("{date} still has no result from {tables}.", date=day(drawn.date), tables=describe_tables_out(drawn))
        desk = Command("desk", drawn.league.name, date=drawn.date)
        way_out = remedy("To type the sheets in: {command}", command=desk)
        store.notices.append(warning(sentences(cause, way_out)))


@reading
def attendance(store: Transaction, setup: Setup) -> Attendance:
    """Return the players to offer for a draw.

    Bad rules and tables that are out are refused here already, before the user has ticked anyone.
    """
    store.summaries.survey()  # It may begin the transaction afresh, so it comes before any doubt.
    league = setup.league_in(store)
    games = _league_games(store, league)
    date = setup.date_in(store)
    setup.rules_in(store)  # It refuses rules that cannot be used.
    _refuse_tables_out(_rounds_on(games, date))
    return _attendance(store, league, games, date)


def _attendance(store: Transaction, name: str | None, games: Sequence[Summary], date: datetime.date) -> Attendance:
    """Return the league's players, and those who came last time.

    Last time is that date's latest draw, even a cancelled one, or else the last day of play up to that date.
    """
    # A draw that has just been cancelled still knows who has come.
    cancelled = [game._replace(deleted=False) for game in _league_games(store, name, deleted=True)]
    rounds = sorted(_rounds_on([*games, *cancelled], date), key=lambda drawn: drawn.first_game)
    if rounds:
        last_games = list(rounds[-1].tables.values())
    else:
        last_day = max((game.date for game in games if game.date and game.date <= date), default=None)
        last_games = [game for game in games if game.date == last_day]
    members = {result.player.name for game in (*games, *last_games) for result in game.results}
    last_time = {result.player.name for game in last_games for result in game.stayed}
    return Attendance(sorted(members, key=sort_key), last_time)


@reading
def tonight(store: Transaction, name: str) -> Night:
    """Return the league's rounds of today, its unfinished rounds of other days, and who is likely to come."""
    if store.view:
        store.roster.league(name)  # It refuses an unknown name. Only the organiser can begin a new league's night.
    games = _league_games(store, name)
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
    """Seat the night's next round, with a new game for each table. Refuse while that date has tables out.

    Players and a league that are new are added to the club.
    """
    games = store.without_holding_others_up(lambda: _league_games(store, setup.league_in(store)))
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
    league_ref = find_or_create_league(store, setup.league or "", rules)
    league = store.roster.leagues[league_ref.id]
    doubt_no_season(store, league.ref, date)
    tables = _divide_into_tables(store, games, league, date, players, request)

    draw_id = new_id()
    round_number = 1 + max((drawn.number for drawn in rounds), default=0)
    states = {}
    for table_number, seats in enumerate(tables, start=1):
        game = blank_game(store, seats, rules, date)._replace(league=league.ref)
        game = at_drawn_table(game, DrawnTable(draw_id, round_number, table_number))
        states[table_number] = save_and_get_state(store, game)
    return DeskRound(league.name, round_number, states, date=date)


def _divide_into_tables(
    store: Transaction,
    games: list[Summary],
    league: League,
    date: datetime.date,
    players: Sequence[Ref],
    request: DrawRequest,
) -> Sequence[Sequence[Ref]]:
    """Return each table's players. They are seated by the standings, or else so that few have met before."""
    sizes = even_tables(len(players), request.table_size)
    refuse_crowd(max(sizes))
    random = Random(request.seed)
    players = sorted(players, key=lambda player: sort_key(player.name))
    if request.by_standings:
        shuffled = random.sample(players, len(players))  # This decides the order of those who have no rank yet.
        players = _sorted_by_standings(store, games, league, date, shuffled)
    earlier_games = _period_of_meetings(league, date).select(games)
    return seat_players(players, sizes, earlier_games, random, in_order=request.by_standings)


def _refuse_player_for_league(store: Transaction, name: str, others: Sequence[str]) -> None:
    """Refuse a player's name in the place of the league's, as when the league was left out of the command."""
    roster = store.roster
    leagues = roster.live_leagues()
    if leagues and roster.named(name.rstrip(",")) and not roster.find_league(name):
        way_out = remedy("The league comes first: {command}", command=Command("draw", leagues[0].name, name, *others))
        raise YatzyError("unknown_league", _("{name} is a player, and no league.", name=name), way_out)


def _period_of_meetings(league: League, date: datetime.date) -> Period:
    """Return the period whose meetings count: the season, or else the twelve months up to that day."""
    if season := season_of(league.seasons, date):
        return Period(season.since, season.until)
    first_day = max(1, date.toordinal() - _DAYS_IN_A_YEAR)  # No date is earlier than day 1.
    return Period(datetime.date.fromordinal(first_day), date)


def _sorted_by_standings(
    store: Transaction, games: list[Summary], league: League, date: datetime.date, players: Sequence[Ref]
) -> list[Ref]:
    """Return the players in the order of the latest season's standings. Those who have no games in it come last."""
    season = latest_begun(league.seasons, date)
    label = season.label if season else None
    selection = select(store, games, Filter(league.name, season=label))
    rows = league_table(selection)
    ranks = {row.player: rank for rank, row in enumerate(rows) if row.games}
    return sorted(players, key=lambda player: ranks.get(player.name, len(rows)))


def _open_round(store: Transaction, drawn: DrawnRound) -> DeskRound:
    states = {number: open_game(store, game.id) for number, game in drawn.tables.items()}
    return DeskRound(drawn.league.name, drawn.number, states, date=drawn.date)


def _find_latest_round(store: Transaction, name: str, date: datetime.date | None) -> DrawnRound:
    """Return the league's latest round, on that date if one is given, or refuse.

    A round of today that has tables out is preferred to any other.
    """
    games = store.without_holding_others_up(lambda: _league_games(store, name))
    league = league_or_tournament(store, name)
    if isinstance(league, Tournament):
        way_out = remedy("See: {command}", command=Command("tournament", help=True))
        raise YatzyError("not_for_tournaments", _("{name} is a tournament, and no league.", name=league.name), way_out)
    rounds = _rounds_on(games, date)
    being_played = [drawn for drawn in rounds if drawn.out and drawn.date == clock.day_of_play()]
    if latest := latest_round(being_played or rounds):
        return latest
    if date:
        cause = _("{name} has no drawn round on {date}.", name=league.name, date=day(date))
    else:
        cause = _("{name} has no drawn round.", name=league.name)
    raise YatzyError("round_not_seated", cause, remedy("To draw one: {command}", command=Command("draw", league.name)))


@reading
def night_round(store: Transaction, name: str, date: datetime.date | None) -> DeskRound:
    """Return the league's latest round, on that date if one is given, with the game of each table."""
    return _open_round(store, _find_latest_round(store, name, date))


def round_of_draw(store: Transaction, name: str, draw_id: str) -> DrawnRound:
    """Return the league's round with that draw id. Refuse if there is none, as after it has been cancelled."""
    for drawn in drawn_rounds(_league_games(store, name)):
        if drawn.draw == draw_id:
            return drawn
    raise YatzyError("draw_is_gone", _("That draw has been cancelled already. Nothing was changed."))


@writing
def cancel_draw(store: Transaction, name: str, date: datetime.date | None, draw_id: str | None = None) -> DeskRound:
    """Delete the games of the draw with that id, or else of the latest. Refuse if a table has a score."""
    drawn = round_of_draw(store, name, draw_id) if draw_id else _find_latest_round(store, name, date)
    opened = _open_round(store, drawn)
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
    """Return the rounds, of any league and any date, that have tables out."""
    if not store.roster.leagues:
        return []
    games = store.summaries.survey().games
    return [drawn for drawn in drawn_rounds(games) if drawn.out]


def game_id_at_table(store: Transaction, table: int) -> int:
    """Return the id of the table's game in a round that has tables out: today's, or else the one drawn last."""
    today = clock.day_of_play()
    drawn = max(rounds_being_played(store), key=lambda drawn: (drawn.date == today, drawn.first_game), default=None)
    if drawn is None:
        way_out = remedy("To see the games: {command}", command=Command("games"))
        raise YatzyError("round_not_seated", _("No club night is being played. Give the game, with --game."), way_out)
    if table not in drawn.tables:
        raise YatzyError("unknown_table", no_such_table(table, max(drawn.tables)))
    return drawn.tables[table].id

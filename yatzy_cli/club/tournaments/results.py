"""The results desk: a table's sheet by its number, and confirming what tables have sent in themselves."""

from collections.abc import Sequence

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.games.access import open_game, refuse_if_changed
from yatzy_cli.club.games.table_sheets import DeskRound, TableSheet, record_sheet
from yatzy_cli.club.tournaments.access import find_tournament, load_event, with_warnings
from yatzy_cli.club.tournaments.rounds import not_seated, round_games
from yatzy_cli.club.use_case import reading, writing
from yatzy_cli.core.game.detail_keys import edited
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.next_round import no_such_table
from yatzy_cli.core.tournament.placings import Prize, prizes, tournament_standings
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.damage import files_left_out
from yatzy_cli.store.transaction import Transaction


def _table(store: Transaction, tournament: Tournament, table: int, number: int | None) -> GameState:
    number = len(tournament.seated) if number is None else number
    if not 1 <= number <= len(tournament.seated):
        raise not_seated(tournament, max(1, number))
    seated = tournament.seated[number - 1]
    if not 1 <= table <= len(seated.uids):
        raise YatzyError("unknown_table", no_such_table(table, len(seated.uids)))
    if (game := store.tournaments.game_ids(tournament).get(seated.uids[table - 1])) is None:
        raise YatzyError("unknown_table", _("Table {table}'s game has been set aside.", table=table), files_left_out())
    return open_game(store, game)


@reading
def desk_round(store: Transaction, name: str, number: int | None) -> DeskRound:
    tournament = find_tournament(store, name)
    states = round_games(store, tournament, number)
    tables = {state.game.table.number: state for state in states if state.game.table}
    number = number or len(tournament.seated)
    return DeskRound(tournament.name, number, tables, tournament.seated[number - 1].final)


@writing
def record_table(store: Transaction, name: str, table: int, sheet: TableSheet, number: int | None = None) -> GameState:
    return record_sheet(store, _table(store, find_tournament(store, name), table, number), sheet)


@writing
def confirm(
    store: Transaction, name: str, tables: Sequence[int], number: int | None, version: int | None = None
) -> TournamentState:
    tournament = find_tournament(store, name)
    for table in dict.fromkeys(tables):
        state = _table(store, tournament, table, number)
        refuse_if_changed(state, version)
        if not state.unconfirmed:
            way_out = remedy("See: {command}", command=Command("tournament status", tournament.name))
            raise YatzyError(
                "nothing_to_confirm", _("Table {table} has no result that waits to be confirmed.", table=table), way_out
            )
        store.save_game(edited(state.game, confirmed=state.game.last_sent_in))
    return load_event(store, tournament)


@reading
def round_results(store: Transaction, name: str, number: int | None) -> tuple[TournamentState, int]:
    tournament = find_tournament(store, name)
    if not 1 <= (number := number or len(tournament.seated)) <= len(tournament.seated):
        raise not_seated(tournament, max(1, number))
    return load_event(store, tournament), number


@reading
def prize_giving(store: Transaction, name: str, places: int, team_size: int) -> tuple[TournamentState, list[Prize]]:
    # With a table that cannot be read, a prize could go to the wrong player.
    event = with_warnings(store, load_event(store, find_tournament(store, name), whole=True))
    if not (found := prizes(tournament_standings(event), places, team_size)):
        way_out = remedy("See: {command}", command=Command("tournament status", event.tournament.name))
        raise YatzyError("no_results", _("{name} has no results yet.", name=event.tournament.name), way_out)
    if not event.finished:
        store.notices.append(
            _("{name} is not finished, so these are the leaders as it stands.", name=event.tournament.name)
        )
    return event, found

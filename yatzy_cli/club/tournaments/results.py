"""This module is the results desk: it records tables' sheets, confirms what tables have sent in, and gives prizes.

A parameter called `number` is a round's number, and None is the latest seated round.
An event is a tournament together with its games' results, a `TournamentState`.
"""

from collections.abc import Sequence

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.games.access import open_game, refuse_if_changed
from yatzy_cli.club.games.table_sheets import DeskRound, TableSheet, record_sheet
from yatzy_cli.club.tournaments.access import find_tournament, load_event, with_warnings
from yatzy_cli.club.tournaments.rounds import not_seated, round_games, seated_round
from yatzy_cli.club.use_case import reading, writing
from yatzy_cli.core.game.detail_keys import edited
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.next_round import no_such_table
from yatzy_cli.core.tournament.placings import Prize, prizes, tournament_standings
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.damage import files_left_out
from yatzy_cli.store.transaction import Transaction


def _open_table_game(store: Transaction, tournament: Tournament, table: int, number: int | None) -> GameState:
    """Return the game at that table in that round, or refuse if there is none."""
    seated = seated_round(tournament, number)
    if not 1 <= table <= len(seated.uids):
        raise YatzyError("unknown_table", no_such_table(table, len(seated.uids)))
    uid = seated.uids[table - 1]
    game_id = store.tournaments.game_ids(tournament).get(uid)
    if game_id is None:
        raise YatzyError("unknown_table", _("Table {table}'s game has been set aside.", table=table), files_left_out())
    return open_game(store, game_id)


@reading
def desk_round(store: Transaction, name: str, number: int | None) -> DeskRound:
    """Return the round's games by their tables' numbers. Refuse a round that is not seated."""
    tournament = find_tournament(store, name)
    states = round_games(store, tournament, number)
    tables = {state.game.table.number: state for state in states if state.game.table}
    number = number or len(tournament.seated)
    return DeskRound(tournament.name, number, tables, tournament.seated[number - 1].final)


@writing
def record_table(store: Transaction, name: str, table: int, sheet: TableSheet, number: int | None = None) -> GameState:
    """Record the sheet's scores and no-shows for that table, and return the new state of its game."""
    tournament = find_tournament(store, name)
    state = _open_table_game(store, tournament, table, number)
    return record_sheet(store, state, sheet)


@writing
def confirm(
    store: Transaction, name: str, tables: Sequence[int], number: int | None, version: int | None = None
) -> TournamentState:
    """Confirm the results that these tables have sent in. With `version`, a game that has changed since is refused."""
    tournament = find_tournament(store, name)
    for table in dict.fromkeys(tables):
        state = _open_table_game(store, tournament, table, number)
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
    """Return the event, and the number of the round that is meant. A round that is not seated is refused."""
    tournament = find_tournament(store, name)
    number = number or len(tournament.seated)
    if not 1 <= number <= len(tournament.seated):
        raise not_seated(tournament, max(1, number))
    return load_event(store, tournament), number


@reading
def prize_giving(store: Transaction, name: str, places: int, team_size: int) -> tuple[TournamentState, list[Prize]]:
    """Return the event and its prizes as it stands. One with no results is refused."""
    tournament = find_tournament(store, name)
    # With a table that cannot be read, a prize could go to the wrong player.
    event = with_warnings(store, load_event(store, tournament, whole=True))
    awarded = prizes(tournament_standings(event), places, team_size)
    if not awarded:
        way_out = remedy("See: {command}", command=Command("tournament status", event.tournament.name))
        raise YatzyError("no_results", _("{name} has no results yet.", name=event.tournament.name), way_out)
    if not event.finished:
        store.notices.append(
            _("{name} is not finished, so these are the leaders as it stands.", name=event.tournament.name)
        )
    return event, awarded

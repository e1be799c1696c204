"""A table's sheet, with a score for each seat, as a desk or a phone gives it."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, remedy, warning
from yatzy_cli.club.games.access import open_game, refuse_if_changed, stamped
from yatzy_cli.club.games.recording import record_results
from yatzy_cli.club.leagues.closing import minding_ended_seasons
from yatzy_cli.club.tournaments.access import warn_of_changed_cut
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.detail_keys import edited
from yatzy_cli.core.game.entries import Left, Returned
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.league.nights import TABLE_SIZE
from yatzy_cli.core.notation.results import NO_SHOW, read_sheet
from yatzy_cli.core.notation.turns import refuse_if_left
from yatzy_cli.core.tournament.next_round import no_such_table
from yatzy_cli.store.transaction import Transaction


class TableSheet(NamedTuple):
    scores: Sequence[str]  # Each seat has 251,230,262 or 251,230,262=743 or 743, or - for a no-show.
    replace: bool = False
    version: int | None = None  # This is the game's version when its seats were shown.


class DeskRound(NamedTuple):
    """A round of a tournament, or of a league's night."""

    name: str
    number: int
    tables: dict[int, GameState]
    is_final: bool = False
    date: datetime.date | None = None  # This is the night's date.

    @property
    def out(self) -> list[int]:
        return [number for number, state in self.tables.items() if not state.finished]

    @property
    def table_size(self) -> int:
        """Return how many a night's table has room for."""
        return max(TABLE_SIZE, *(len(state.players) for state in self.tables.values()))

    def table(self, number: int) -> GameState:
        if number not in self.tables:
            raise YatzyError("unknown_table", no_such_table(number, max(self.tables, default=0)))
        return self.tables[number]


@writing
@minding_ended_seasons
def record_game_sheet(store: Transaction, game_id: int, sheet: TableSheet) -> GameState:
    return record_sheet(store, open_game(store, game_id), sheet)


def record_sheet(store: Transaction, state: GameState, sheet: TableSheet) -> GameState:
    refuse_if_changed(state, sheet.version)
    if state.has_result and not sheet.replace:
        raise _has_a_result(state)
    scores = read_sheet(state, sheet.scores)
    changes = []
    for player, totals in scores:
        if totals and player.left and not sheet.replace and sheet.version is None:
            refuse_if_left(state, player)
        if player.left == bool(totals):
            changes.append(stamped(Returned(player.seat) if totals else Left(player.seat)))
        if not (totals or player.playing or player.left):
            store.notices.append(
                warning(
                    _("{name} had a result of {total}, which no longer counts.", name=player.name, total=player.total)
                )
            )
    news = [(player, totals) for player, totals in scores if totals and _is_news(player, totals)]
    # The whole sheet is one change, which one undo takes back.
    joined = len(changes) if news else len(changes) - 1
    changes = [change._replace(with_next=position < joined) for position, change in enumerate(changes)]
    game = state.game._replace(entries=(*state.game.entries, *changes))
    if game.last_sent_in:
        game = edited(game, confirmed=game.last_sent_in)
    state = store.state_of(game)
    if news:
        return record_results(store, state, [(state.by_seat[player.seat], totals) for player, totals in news])
    store.save_game(game)
    if game.table:
        warn_of_changed_cut(store, game.table)
    return state


def _is_news(player: Contestant, totals: tuple[int, ...]) -> bool:
    """A sheet that is mended for one player must leave the others' boxes as they are."""
    return player.playing or totals != (player.column_totals or (player.total,))


def _has_a_result(state: GameState) -> YatzyError:
    table = state.game.table_number
    totals = listed(f"{player.name} {NO_SHOW if player.left else player.total}" for player in state.players)
    cause = (
        _("Table {table} already has a result: {totals}.", table=table, totals=totals)
        if table
        else _("Game {game} already has a result: {totals}.", game=state.game.id, totals=totals)
    )
    if state.game.drawn:
        command = Command("record", f"{state.players[0].name}=…", game=state.game.id)
        return YatzyError("table_has_result", cause, remedy("To change a result: {command}", command=command))
    return YatzyError(
        "table_has_result", cause, _("Check the table's number. To put this sheet in its place, add --replace.")
    )

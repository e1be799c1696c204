"""Record a table's sheet, which has a score for each seat, as the organiser's desk or a phone gives it.

A player's totals are those of the columns, or the total alone. A no-show has none, and is marked as having left.
A player is `playing` until they have a result or have left.
"""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, remedy, warning
from yatzy_cli.club.games.access import open_game, refuse_if_changed, stamped
from yatzy_cli.club.games.recording import Totals, record_results
from yatzy_cli.club.leagues.ended_seasons import minding_ended_seasons
from yatzy_cli.club.tournaments.access import warn_of_changed_cut
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.detail_keys import edited
from yatzy_cli.core.game.entries import AnyEntry, Left, Returned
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
    tables: dict[int, GameState]  # Each game is under its table's number.
    is_final: bool = False
    date: datetime.date | None = None  # This is the night's date.

    @property
    def out(self) -> list[int]:
        """Return the numbers of the tables that are not finished."""
        return [number for number, state in self.tables.items() if not state.finished]

    @property
    def table_size(self) -> int:
        """Return how many players a night's table has room for: the usual number, or as many as the fullest has."""
        return max(TABLE_SIZE, *(len(state.players) for state in self.tables.values()))

    def table(self, number: int) -> GameState:
        if number not in self.tables:
            raise YatzyError("unknown_table", no_such_table(number, max(self.tables, default=0)))
        return self.tables[number]


@writing
@minding_ended_seasons
def record_game_sheet(store: Transaction, game_id: int, sheet: TableSheet) -> GameState:
    """Record the sheet for the game with this id, as `record_sheet` does, and return the game's new state."""
    return record_sheet(store, open_game(store, game_id), sheet)


def record_sheet(store: Transaction, state: GameState, sheet: TableSheet) -> GameState:
    """Record the sheet's scores and no-shows as one change, which one undo takes back. Return the game's new state.

    Refuse a game that has a result already, unless the sheet is to replace it.
    Whatever a player's phone has sent in for the game so far counts as confirmed afterwards.
    """
    refuse_if_changed(state, sheet.version)
    if state.has_result and not sheet.replace:
        raise _has_result_error(state)
    scores = read_sheet(state, sheet.scores)
    attendance = _attendance_entries(store, state, sheet, scores)
    new_scores = [(player, totals) for player, totals in scores if totals and _is_new_score(player, totals)]

    # Each entry but the very last is tied to the next one. If there are new scores, their entry is the last.
    attendance = [entry._replace(with_next=True) for entry in attendance]
    if attendance and not new_scores:
        attendance[-1] = attendance[-1]._replace(with_next=False)
    game = state.game._replace(entries=(*state.game.entries, *attendance))
    if game.last_sent_in:
        game = edited(game, confirmed=game.last_sent_in)
    state = store.state_of(game)

    if new_scores:
        results = [(state.by_seat[player.seat], totals) for player, totals in new_scores]
        return record_results(store, state, results)
    store.save_game(game)
    if game.table:
        warn_of_changed_cut(store, game.table)
    return state


def _attendance_entries(
    store: Transaction, state: GameState, sheet: TableSheet, scores: list[tuple[Contestant, Totals]]
) -> list[AnyEntry]:
    """Return entries that mark each new no-show as having left, and each leaver who has a score as being back.

    A score for a leaver is refused, unless the sheet is to replace what is there or was typed with the seats in view.
    """
    may_bring_back = sheet.replace or sheet.version is not None
    entries = []
    for player, totals in scores:
        if totals and player.left:
            if not may_bring_back:
                refuse_if_left(state, player)
            entries.append(stamped(Returned(player.seat)))
        elif not totals and not player.left:
            entries.append(stamped(Left(player.seat)))
            if not player.playing:
                message = _(
                    "{name} had a result of {total}, which no longer counts.", name=player.name, total=player.total
                )
                store.notices.append(warning(message))
    return entries


def _is_new_score(player: Contestant, totals: Totals) -> bool:
    """Tell whether the totals are other than the result that the player has already.

    A sheet that is mended for one player must leave the others' boxes as they are.
    """
    if player.playing:
        return True
    known_totals = player.column_totals or (player.total,)
    return totals != known_totals


def _has_result_error(state: GameState) -> YatzyError:
    """Return the refusal of a sheet for a game that already has a result."""
    table = state.game.table_number
    results = []
    for player in state.players:
        score = NO_SHOW if player.left else player.total
        results.append(f"{player.name} {score}")
    is_only_begun = not (state.finished or state.has_totals_from_paper)
    if table and is_only_begun:
        cause = _("Table {table} is being scored box by box: {totals}.", table=table, totals=listed(results))
    elif table:
        cause = _("Table {table} already has a result: {totals}.", table=table, totals=listed(results))
    else:
        cause = _("Game {game} already has a result: {totals}.", game=state.game.id, totals=listed(results))
    if state.game.drawn:
        command = Command("record", f"{state.players[0].name}=…", game=state.game.id)
        return YatzyError("table_has_result", cause, remedy("To change a result: {command}", command=command))
    return YatzyError(
        "table_has_result", cause, _("Check the table's number. To put this sheet in its place, add --replace.")
    )

"""What every use case on a game starts and ends with: finding the game, and adding an entry to it."""

import datetime

from yatzy_cli.core.board import Board
from yatzy_cli.core.game import Entry
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation import Reader
from yatzy_cli.errors import YatzyError
from yatzy_cli.i18n import _
from yatzy_cli.store.ledger import STATE, Ledger


def open_board(ledger: Ledger, game_id: int | None, *, deleted_too: bool = False) -> Board:
    """The game with this id, or else the current one."""
    if game_id is None:
        if STATE in ledger.damage:
            raise ledger.damage[STATE]
        if not (game_id := ledger.state.current):
            raise YatzyError(
                "no_current_game",
                _("There is no current game."),
                _("Start one with yatzy new-game Anna Bo, or pick one with yatzy resume ID."),
            )
    board = ledger.stored_board(game_id)
    if board is None:
        cause = _("There is no game {game}.", game=game_id)
        raise YatzyError("unknown_game", cause, _("To see the games: {command}", command="yatzy games"))
    if board.game.deleted and not deleted_too:
        way_out = _("To bring it back: {command}", command=f"yatzy restore {game_id}")
        cause = _("Game {game} is deleted.", game=game_id)
        raise YatzyError("game_deleted", cause, "" if board.game.table else way_out)
    return board


def reader_for(ledger: Ledger, board: Board) -> Reader:
    merged = (player for player in ledger.roster.players.values() if player.merged_into)
    aliases = {name_key(player.name): ledger.roster.kept(player).id for player in merged}
    if board.game.table is None:
        return Reader(board, aliases)
    from yatzy_cli.club.events import entrant_guard  # An ordinary `score` imports nothing of tournaments.

    return Reader(board, aliases, entrant_guard(ledger, board, board.game.table))


def stamped(entry: Entry) -> Entry:
    return entry._replace(at=datetime.datetime.now().astimezone().isoformat(timespec="seconds"))


def add_entry(ledger: Ledger, board: Board, entry: Entry) -> Board:
    after = ledger.board_of(board.game.after(stamped(entry)))
    ledger.save_game(after.game)
    if board.game.table and after.finished:
        from yatzy_cli.club.events import warn_of_changed_cut

        warn_of_changed_cut(ledger, board.game.table)
    return after

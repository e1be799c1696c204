"""Where things stand, for someone who types only `yatzy`."""

from yatzy_cli.core.board import Board
from yatzy_cli.store.ledger import Store


def current_game(store: Store) -> Board | None:
    with store.open() as ledger:
        board = ledger.stored_board(ledger.state.current)
        return board if board and not board.game.deleted else None

"""Changing a game's boxes."""

from collections.abc import Callable
from typing import NamedTuple

from yatzy_cli.club.access import add_entry, open_board, reader_for
from yatzy_cli.core.board import Board
from yatzy_cli.core.game import Entry
from yatzy_cli.core.turns import Scorer
from yatzy_cli.errors import YatzyError
from yatzy_cli.i18n import _
from yatzy_cli.store.ledger import Ledger, Store


class Change(NamedTuple):
    before: Board
    after: Board


def change_boxes(
    store: Store, game_id: int | None, write: Callable[[Scorer], Entry], *, at_prompt: bool = False
) -> Change:
    """`write` is one of the Scorer's methods, with what was typed."""
    with store.open(writing=True) as ledger:
        board = open_board(ledger, game_id)
        command = "{}" if at_prompt else "yatzy {}" if game_id is None else f"yatzy {{}} --game {game_id}"
        scorer = Scorer(reader_for(ledger, board), command)
        entry = write(scorer)
        ledger.notices += scorer.notices
        return Change(board, add_entry(ledger, board, entry))


def undo(store: Store, game_id: int | None) -> Change:
    with store.open(writing=True) as ledger:
        board = open_board(ledger, game_id)
        if game_id is None and ledger.state.latest != board.game.id:
            raise _which_game(ledger, board.game.id, ledger.state.latest)
        if not board.game.standing_entries():
            raise YatzyError("nothing_to_undo", _("Game {game} has no scores to take back.", game=board.game.id))
        return Change(board, add_entry(ledger, board, Entry("undo")))


def _which_game(ledger: Ledger, current: int, latest: int) -> YatzyError:
    other = ledger.stored_board(latest)
    for_other = f"yatzy restore {latest}" if other and other.game.deleted else f"yatzy undo --game {latest}"
    return YatzyError(
        "ambiguous_undo",
        _(
            "Game {current} is the current game, but game {latest} was changed after it. Say which:",
            current=current,
            latest=latest,
        ),
        f"  yatzy undo --game {current}",
        f"  {for_other}",
    )

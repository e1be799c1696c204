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
        if game_id is None and ledger.state.latest and not ledger.state.current:
            raise YatzyError(
                "no_current_game",
                _("There is no current game."),
                _("For the one that was last changed:"),
                f"  {_way_back(ledger)}",
            )
        board = open_board(ledger, game_id)
        if game_id is None and ledger.state.latest != board.game.id:
            raise _which_game(ledger)
        if not board.game.standing_entries():
            raise YatzyError("nothing_to_undo", _("Game {game} has no scores to take back.", game=board.game.id))
        return Change(board, add_entry(ledger, board, Entry("undo")))


def _way_back(ledger: Ledger) -> str:
    """The command that takes back what was last done, in whichever game."""
    latest = ledger.state.latest
    if (board := ledger.stored_board(latest)) and board.game.deleted:
        return f"yatzy restore {latest}"
    only_recorded = board and not board.game.table and [entry.kind for entry in board.game.entries] == ["record"]
    return f"yatzy undo --game {latest}" + (f"\n  yatzy delete {latest}" if only_recorded else "")


def _which_game(ledger: Ledger) -> YatzyError:
    current, latest = ledger.state.current, ledger.state.latest
    cause = _(
        "Game {current} is the current game, but game {latest} was changed after it. Say which:",
        current=current,
        latest=latest,
    )
    return YatzyError("ambiguous_undo", cause, f"  yatzy undo --game {current}", f"  {_way_back(ledger)}")

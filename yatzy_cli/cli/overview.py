"""`yatzy` alone: where things stand, and what to type next."""

from yatzy_cli.cli import session
from yatzy_cli.club.overview import current_game
from yatzy_cli.i18n import _


def overview() -> None:
    store = session.store()
    session.answer(
        {"store": str(store.root), "current": (board := current_game(store)) and board.game.id},
        _("See: {command}", command="yatzy --help"),
    )

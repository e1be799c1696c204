"""Where things stand, for someone who types only `yatzy`."""

from typing import NamedTuple

from yatzy_cli.club.events import event_of
from yatzy_cli.core.board import Board
from yatzy_cli.core.cuts import is_finished
from yatzy_cli.core.event import Event
from yatzy_cli.store.ledger import DamagedFileError, Store
from yatzy_cli.store.tournament_format import all_tournaments


class Situation(NamedTuple):
    has_games: bool
    current: Board | None
    leagues: list[str]
    running: list[Event]


def situation(store: Store) -> Situation:
    with store.open() as ledger:
        try:
            board = ledger.stored_board(ledger.state.current)
        except DamagedFileError as error:
            board = None
            ledger.notices.append(error.message)
        events = [event_of(ledger, tournament) for tournament in all_tournaments(ledger)]
        return Situation(
            ledger.state.next_game > 1,
            board if board and not board.game.deleted else None,
            [league.name for league in ledger.roster.live_leagues()],
            [event for event in events if not is_finished(event)],
        )

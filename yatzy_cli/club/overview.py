"""Where things stand, for someone who types only `yatzy`."""

from typing import NamedTuple

from yatzy_cli.club.tournaments.access import load_event
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.tournament.cuts import is_finished
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.formats.tournament import all_tournaments
from yatzy_cli.store.transaction import DamagedFileError, Store


class Situation(NamedTuple):
    has_games: bool
    current: GameState | None
    leagues: list[str]
    running: list[TournamentState]


def situation(store: Store) -> Situation:
    with store.open() as ledger:
        try:
            state = ledger.game(ledger.bookmarks.current)
        except DamagedFileError as error:
            state = None
            ledger.notices.append(error.message)
        events = [load_event(ledger, tournament) for tournament in all_tournaments(ledger)]
        return Situation(
            ledger.bookmarks.next_game > 1,
            state if state and not state.game.deleted else None,
            [league.name for league in ledger.roster.live_leagues()],
            [event for event in events if not is_finished(event)],
        )

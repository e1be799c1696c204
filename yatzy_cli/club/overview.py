"""Where things stand, for someone who types only `yatzy`."""

from typing import NamedTuple

from yatzy_cli.club.leagues.nights import rounds_being_played
from yatzy_cli.club.tournaments.access import all_events
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.league.nights import DrawnRound
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.damage import DamagedFileError
from yatzy_cli.store.transaction import Transaction


class Situation(NamedTuple):
    has_games: bool
    current: GameState | None
    leagues: list[str]
    running: list[TournamentState]
    nights: list[DrawnRound]  # These have tables out.


@reading
def situation(store: Transaction) -> Situation:
    events = all_events(store)
    try:
        state = store.game(store.bookmarks.current)
    except DamagedFileError as error:
        state = None
        store.notices.append(error.text)
    return Situation(
        store.bookmarks.next_game > 1,
        state if state and not state.game.deleted else None,
        [league.name for league in store.roster.live_leagues()],
        [event for event in events if not event.finished],
        rounds_being_played(store),
    )

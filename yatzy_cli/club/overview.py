"""Sum up where things stand, for someone who types only `yatzy`."""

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
    nights: list[DrawnRound]  # These rounds of club nights have tables with no result yet.


@reading
def situation(store: Transaction) -> Situation:
    """Return where things stand. A current game that is damaged or deleted counts as none."""
    tournaments = all_events(store)
    try:
        current = store.game(store.bookmarks.current)
    except DamagedFileError as error:
        current = None
        store.notices.append(error.text)
    if current and current.game.deleted:
        current = None
    return Situation(
        has_games=store.bookmarks.next_game > 1,
        current=current,
        leagues=[league.name for league in store.roster.live_leagues()],
        running=[tournament for tournament in tournaments if not tournament.finished],
        nights=rounds_being_played(store),
    )

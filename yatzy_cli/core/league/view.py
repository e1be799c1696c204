"""This module says which games a reader may see. A published site and a visitor's pages each have such a view.

An "event" is a league or a tournament.
"""

import datetime
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.roster import League, Player, Roster


class View(NamedTuple):
    """Everything is given by its id. No view has a deleted game."""

    events: frozenset[str] = frozenset()  # These are leagues and tournaments, each with all its games.
    games: frozenset[int] = frozenset()
    players: frozenset[str] = frozenset()  # Only these can be listed, or looked up by name.
    has_games_in_no_event: bool = False
    has_notes: bool = False

    def shows(self, game: Game | Summary) -> bool:
        """Tell whether the view has the game, whose league must be as the club knows it today."""
        if game.deleted:
            return False
        event = event_of(game)
        is_in_view = event in self.events if event else self.has_games_in_no_event
        return is_in_view or game.id in self.games


def event_of(game: Game | Summary) -> str | None:
    """Return the id of the game's tournament or league, or None if it is in neither."""
    if game.table:
        return game.table.tournament.id
    return game.league.id if game.league else None


def in_the_room(
    games: Sequence[Summary], running: Iterable[str], current: int, since: datetime.datetime, today: datetime.date
) -> View:
    """Return the view of what is being played: today's events, and the games outside any event that are in play.

    `running` has the ids of the unfinished tournaments, `current` is the current game's id, and `since` is when the
    server started.
    A game outside any event is in play if it has been played since then, or is the current game, today's and
    unfinished.
    """
    events = set(running)
    single_games = set()
    for game in games:
        event = event_of(game)
        is_played_since_start = game.played_at is not None and game.played_at >= since
        is_under_way = game.id == current and game.date == today and not game.finished
        if event and today in (game.date, game.changed_on):
            events.add(event)
        elif not event and (is_played_since_start or is_under_way):
            single_games.add(game.id)
    return View(frozenset(events), frozenset(single_games))


class RosterInView(Roster):
    """It knows everyone by their id, but lists and finds by name only those who are in view."""

    def __init__(self, whole: Roster, view: View) -> None:
        super().__init__(whole.players.values(), whole.leagues.values(), whole.history)
        self._view = view

    def names(self) -> list[str]:
        return [player.name for player in self.players.values() if player.id in self._view.players]

    def meant_by(self, typed: str) -> Player | None:
        player = super().meant_by(typed)
        return player if player and self.kept(player).id in self._view.players else None

    def live_leagues(self) -> list[League]:
        return [league for league in super().live_leagues() if league.id in self._view.events]

"""Work out what the server shows to visitors, who have no key.

A view says which games and players a reader may see. The room is whatever is being played just now.
"""

import datetime
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yatzy_cli.base import clock
from yatzy_cli.club.tournaments.access import event_from_summaries
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.view import View, in_the_room
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.store.transaction import Transaction


class Room(NamedTuple):
    view: View
    games: frozenset[int]  # These are the ids of all the games that are in view.


@reading
def room(store: Transaction, since: datetime.datetime) -> Room:
    """Return the view and the games of what is being played. `since` is the time at which the server started."""
    games = store.summaries.live()
    tournaments = store.tournaments.live()
    store.release()
    running = [
        tournament.id for tournament in tournaments if not event_from_summaries(store, tournament, games).finished
    ]
    view = in_the_room(games, running, store.bookmarks.current, since, clock.day_of_play())
    shown_games = [game for game in games if view.shows(game)]
    view = view_with_players(store, view, shown_games, tournaments)
    return Room(view, frozenset(game.id for game in shown_games))


def view_with_players(
    store: Transaction, view: View, games: Iterable[Summary], tournaments: Sequence[Tournament]
) -> View:
    """Return the view with the players of these games, and those whom its leagues and tournaments name."""
    players = {result.player for game in games for result in game.results}
    for league in store.roster.live_leagues():
        if league.id in view.events:
            players.update(adjustment.player for adjustment in league.adjustments)
    for tournament in tournaments:
        if tournament.id in view.events:
            players.update(entrant.player for entrant in tournament.entrants)
    player_ids = frozenset(store.roster.identify(player).id for player in players)
    return view._replace(players=player_ids)

"""What is shown to those who have no key."""

import datetime
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yatzy_cli.base import clock
from yatzy_cli.club.tournaments.access import from_summaries
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.view import View, in_the_room
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.store.transaction import Transaction


class Room(NamedTuple):
    view: View
    games: frozenset[int]  # These are all that are in view.


@reading
def room(store: Transaction, since: datetime.datetime) -> Room:
    """Return what is being played, for a server that started at that time."""
    games = store.summaries.live()
    tournaments = store.tournaments.live()
    store.release()
    running = [tournament.id for tournament in tournaments if not from_summaries(store, tournament, games).finished]
    view = in_the_room(games, running, store.bookmarks.current, since, clock.day_of_play())
    shown = list(filter(view.shows, games))
    return Room(with_its_players(store, view, shown, tournaments), frozenset(game.id for game in shown))


def with_its_players(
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
    return view._replace(players=frozenset(store.roster.identify(player).id for player in players))

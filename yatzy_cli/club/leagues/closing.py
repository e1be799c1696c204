"""Asking before a change alters a season that has ended."""

import functools
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from yatzy_cli.base import clock
from yatzy_cli.base.doubts import Doubt
from yatzy_cli.core.game.entries import RepeatStated, Scored
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import summarise
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.league.seasons import closed_seasons
from yatzy_cli.store.transaction import Transaction

T = TypeVar("T")
P = ParamSpec("P")
Work = Callable[Concatenate[Transaction, P], T]


def minding_ended_seasons(work: Work[P, T]) -> Work[P, T]:
    """Make the work raise a doubt if it would change the places or prizes of a season that has ended."""

    @functools.wraps(work)
    def minded(store: Transaction, /, *arguments: P.args, **options: P.kwargs) -> T:
        value = work(store, *arguments, **options)
        for doubt in doubts_about_ended_seasons(store):
            store.doubt(doubt)
        return value

    return minded


def doubts_about_ended_seasons(store: Transaction) -> list[Doubt]:
    """Return one for each ended season that the transaction would change, as it stands."""
    today = clock.day_of_play()
    changed_games = [game for game in store.saved_games.values() if _may_change_a_season(store, game)]
    if not (changed_games or store.roster.changed):
        return []
    committed = store.committed_roster()
    if not any(closed_seasons(league.seasons, today) for league in committed.live_leagues()):
        return []
    if not changed_games and _what_seasons_rest_on(committed) == _what_seasons_rest_on(store.roster):
        return []
    from yatzy_cli.core.league.closed import ClubState, changed_seasons  # Scoring need not load the standings.

    before = store.summaries.survey(as_stored=True).games
    after = {game.id: game for game in before} | {game.id: summarise(GameState(game)) for game in changed_games}
    return list(changed_seasons(ClubState(committed, before), ClubState(store.roster, list(after.values())), today))


def _what_seasons_rest_on(roster: Roster) -> object:
    merges = {player.id: player.merged_into for player in roster.players.values() if player.merged_into}
    return merges, {league.id: (set(league.seasons), league.adjustments) for league in roster.leagues.values()}


def _may_change_a_season(store: Transaction, game: Game) -> bool:
    """Tell whether the game is or was in an ended season, and has more happen to it than being played to its end."""
    if not any(league.seasons for league in store.roster.leagues.values()):
        return False
    committed = store.committed_game(game.id)
    if committed is None:
        return _is_in_a_closed_season(store.roster, game)
    was = committed.game
    if (was.date, was.league, was.deleted) != (game.date, game.league, game.deleted):
        return _is_in_a_closed_season(store.roster, was) or _is_in_a_closed_season(store.roster, game)
    fills_a_table = bool(was.drawn) and not committed.finished
    are_turns = all(isinstance(entry, Scored | RepeatStated) for entry in game.entries[len(was.entries) :])
    return not (fills_a_table or are_turns) and _is_in_a_closed_season(store.roster, game)


def _is_in_a_closed_season(roster: Roster, game: Game) -> bool:
    ref = roster.league_of(game.league)
    league = roster.leagues.get(ref.id) if ref else None
    if not (league and game.date):
        return False
    return any(season.has(game.date) for season in closed_seasons(league.seasons, clock.day_of_play()))

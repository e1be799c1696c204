"""Ask before a change alters a season that has ended.

A doubt is a question that `store.doubt` notes for the user. Nothing is saved until the use case is run again with
the answer.
A season is closed once its last day is over. The roster is the club's players and leagues.
What is "committed" is as it was before this transaction.
"""

import datetime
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
    """Wrap a function so that the user is asked before it changes the places or prizes of a season that has ended.

    The function runs first. The question only keeps its changes from being committed.
    """

    @functools.wraps(work)
    def minded(store: Transaction, /, *arguments: P.args, **options: P.kwargs) -> T:
        value = work(store, *arguments, **options)
        for doubt in doubts_about_ended_seasons(store):
            store.doubt(doubt)
        return value

    return minded


def doubts_about_ended_seasons(store: Transaction) -> list[Doubt]:
    """Return a doubt for each ended season that would change if the transaction were committed now."""
    today = _day_to_judge_by(store)
    changed_games = [game for game in store.saved_games.values() if _may_change_a_season(store, game, today)]
    if not (changed_games or store.roster.changed):
        return []
    committed = store.committed_roster()
    if not any(closed_seasons(league.seasons, today) for league in committed.live_leagues()):
        return []
    if not changed_games and _what_seasons_rest_on(committed) == _what_seasons_rest_on(store.roster):
        return []
    from yatzy_cli.core.league.closed import ClubState, changed_seasons  # Scoring need not load the standings.

    games_before = store.summaries.survey(as_stored=True).games
    games_after = {game.id: game for game in games_before}
    for game in changed_games:
        games_after[game.id] = summarise(GameState(game))
    before = ClubState(committed, games_before)
    after = ClubState(store.roster, list(games_after.values()))
    return list(changed_seasons(before, after, today))


def _day_to_judge_by(store: Transaction) -> datetime.date:
    """Return the day by which a season must be over, for a change to it to be asked about.

    That is today, so the last night's results come in unasked. But the prizes may be given that same night, so for
    a change to a game that was finished already, it is tomorrow.
    """
    today = clock.day_of_play()
    seasons = [season for league in store.roster.leagues.values() for season in league.seasons]
    if not any(season.until == today for season in seasons):
        return today
    games_before = [store.committed_game(game_id) for game_id in store.saved_games]
    changes_a_result = any(state.finished for state in games_before if state)
    return today + datetime.timedelta(days=1) if changes_a_result else today


def _what_seasons_rest_on(roster: Roster) -> object:
    """Return the roster's merges, seasons and adjustments of points, as a value that is only for comparing."""
    merges = {player.id: player.merged_into for player in roster.players.values() if player.merged_into}
    leagues = {league.id: (set(league.seasons), league.adjustments) for league in roster.leagues.values()}
    return merges, leagues


def _may_change_a_season(store: Transaction, game: Game, today: datetime.date) -> bool:
    """Tell whether the game is or was in a closed season, and its change is more than playing it to its end."""
    if not any(league.seasons for league in store.roster.leagues.values()):
        return False
    committed = store.committed_game(game.id)
    if committed is None:
        return _is_in_a_closed_season(store.roster, game, today)
    before = committed.game
    if (before.date, before.league, before.deleted) != (game.date, game.league, game.deleted):
        return _is_in_a_closed_season(store.roster, before, today) or _is_in_a_closed_season(store.roster, game, today)
    new_entries = game.entries[len(before.entries) :]
    fills_a_drawn_table = bool(before.drawn) and not committed.finished
    adds_only_turns = all(isinstance(entry, Scored | RepeatStated) for entry in new_entries)
    if fills_a_drawn_table or adds_only_turns:
        return False
    return _is_in_a_closed_season(store.roster, game, today)


def _is_in_a_closed_season(roster: Roster, game: Game, today: datetime.date) -> bool:
    ref = roster.league_of(game.league)
    league = roster.leagues.get(ref.id) if ref else None
    if not (league and game.date):
        return False
    return any(season.has(game.date) for season in closed_seasons(league.seasons, today))

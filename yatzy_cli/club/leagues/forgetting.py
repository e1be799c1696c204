"""Forget a player whose only trace is taken back, so that a mistyped name is not taken for a known one next time.

The roster is the club's players and leagues.
"""

from collections.abc import Collection

from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.league.club_keys import roster_of
from yatzy_cli.core.league.club_repairs import history_with_unknowns
from yatzy_cli.core.names import Ref
from yatzy_cli.store.transaction import Transaction


def forget_those_who_are_gone(store: Transaction, before: GameState, after: GameState) -> None:
    """Forget each player who has been taken off the game's board, and is nowhere else in the club."""
    still_there = {player.id for player in after.players}
    gone = [player.ref for player in before.players if player.id not in still_there]
    if gone:
        forget_if_unused(store, gone, just_left=[after.game.id])


def is_forgotten(store: Transaction, state: GameState, seat: int) -> bool:
    """Tell whether the roster lacks the player who was given that seat. It may have a newer one of the same name."""
    player = state.game.occupants()[seat]
    return store.roster.own_id(player.id) not in store.roster.players


def bring_back_if_forgotten(store: Transaction, state: GameState, seat: int) -> None:
    """Put the seat's player in the roster again. If their name has been added anew meanwhile, the two are one."""
    if is_forgotten(store, state, seat):
        player = state.game.occupants()[seat]
        history = history_with_unknowns(store.whole_roster(), [player], leagues=[])
        store.replace_roster(roster_of(history))


def forget_if_unused(store: Transaction, players: Collection[Ref], just_left: Collection[int] = ()) -> None:
    """Remove those of the players from the roster who are nowhere else in the club.

    The games with the ids in `just_left` do not count. If any file is damaged, nobody is removed.
    """
    roster = store.whole_roster()
    tournament_survey = store.tournaments.survey()
    game_survey = store.summaries.survey()
    if tournament_survey.damaged or game_survey.damaged:
        return
    ids_in_use: set[str | None] = set()
    for tournament in tournament_survey.tournaments:
        ids_in_use.update(roster.identify(entrant.player).id for entrant in tournament.entrants)
    for game in game_survey.games:
        if game.id not in just_left:
            ids_in_use.update(result.player.id for result in game.results)
    for player in roster.players.values():
        if player.guest:
            ids_in_use.add(player.id)
        ids_in_use.add(player.merged_into)
    for league in roster.leagues.values():
        ids_in_use.update(league.guests)
        ids_in_use.update(roster.identify(adjustment.player).id for adjustment in league.adjustments)
    unused_ids = {player.id for player in players} - ids_in_use
    roster.remove(unused_ids.intersection(roster.players))

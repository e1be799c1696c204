"""This module lets the organiser swap two players' seats, in a round that is seated or only planned.

A round is seated once its games have been made. A wish is a fixed table, or two players who are to be kept apart.
"""

from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.games.access import add_entry
from yatzy_cli.club.games.seats import mark_left, seat_instead_of
from yatzy_cli.club.tournaments.access import find_tournament, load_event
from yatzy_cli.club.tournaments.entrants import game_with_player, latest_games, no_seat
from yatzy_cli.club.tournaments.lookup import entrants_named
from yatzy_cli.club.tournaments.rounds import not_seated, round_games
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.entries import Swapped
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.tournament.facts import Entrant, Seating
from yatzy_cli.core.tournament.next_round import refuse_if_ended
from yatzy_cli.core.tournament.planned_sheets import ChangedSheets, changed_sheets
from yatzy_cli.core.tournament.planning import swapped, unmet_wishes
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.transaction import Transaction


class SwappedSeats(NamedTuple):
    event: TournamentState
    round: int
    players: list[str]
    sheets: Sequence[ChangedSheets]


class _Seat(NamedTuple):
    state: GameState
    player: Contestant


@writing
def swap(store: Transaction, name: str, typed: Sequence[str], number: int | None) -> SwappedSeats:
    """Swap the seats of the two entrants who are named, in round `number`."""
    tournament = find_tournament(store, name)
    refuse_if_ended(tournament)
    pair = entrants_named(store, tournament, typed)
    if len(pair) != 2:
        raise UsageError(_("Name two players."))
    event = load_event(store, tournament, whole=True)
    first_id = pair[0].player.id
    second_id = pair[1].player.id
    if first_id == second_id:
        raise YatzyError("duplicate_player", _("Name two players."))
    if number is None:
        number = _default_round(store, event, [first_id, second_id])

    before = _tables_of_round(event, number)
    for player_id in (first_id, second_id):
        if not any(player_id in table for table in before):
            raise no_seat(tournament, event.name(player_id))
    after = swapped(before, first_id, second_id)
    _refuse_broken_wishes(event, before, after)

    if number <= len(tournament.seated):
        _swap_in_games(store, round_games(store, tournament, number), pair)
    else:
        plan = list(tournament.plan)
        plan[number - len(tournament.seated) - 1] = after
        tournament = store.tournaments.save(tournament._replace(plan=tuple(plan)))
    sheets = changed_sheets({number: before}, {number: after})
    return SwappedSeats(load_event(store, tournament), number, [event.name(first_id), event.name(second_id)], sheets)


def _default_round(store: Transaction, event: TournamentState, player_ids: list[str]) -> int:
    """Return the number of the round in which to swap, when none is given.

    It is the latest seated round if both players sit at tables with no score, or if no later round is planned.
    Otherwise it is the next round.
    """
    tournament = event.tournament
    latest_round = len(tournament.seated)
    states = latest_games(store, tournament)
    their_games = [game_with_player(states, event.people[player_id]) for player_id in player_ids]
    if all(state and not state.has_result for state in their_games):
        return latest_round
    if tournament.seated and not tournament.plan:
        return latest_round
    return latest_round + 1


def _tables_of_round(event: TournamentState, number: int) -> Seating:
    """Return the players' ids at each table of the round. Refuse a round that is neither seated nor planned."""
    tournament = event.tournament
    seated_count = len(tournament.seated)
    if number > seated_count + len(tournament.plan):
        raise not_seated(tournament, number)
    if number <= seated_count:
        return tuple(tuple(event.seats(game)) for game in event.games[number - 1])
    return tournament.plan[number - seated_count - 1]


def _refuse_broken_wishes(event: TournamentState, before: Seating, after: Seating) -> None:
    """Refuse if the tables after the swap go against a wish that was met before it."""
    broken = [wish for wish in unmet_wishes(event, [after]) if wish not in unmet_wishes(event, [before])]
    if broken:
        way_out = remedy("To lift that wish, see: {command}", command=Command("tournament entrant", help=True))
        raise YatzyError("wish_not_met", _("The swap would go against a wish:"), *broken, way_out)


def _swap_in_games(store: Transaction, states: list[GameState], pair: list[Entrant]) -> None:
    """Swap the two entrants' seats in a round's games. Refuse if the table of either has a score."""
    seats = []
    for entrant in pair:
        who = store.roster.identify(entrant.player)
        for state in states:
            seats += [_Seat(state, player) for player in state.players if player.id == who.id]
    for seat in seats:
        _refuse_if_scored(seat)
    first, second = seats
    if first.state is second.state:
        add_entry(store, first.state, Swapped(seat=first.player.seat, other_seat=second.player.seat))
        return
    _hand_over_seat(store, first, coming=second.player, entrant=pair[1])
    _hand_over_seat(store, second, coming=first.player, entrant=pair[0])


def _refuse_if_scored(seat: _Seat) -> None:
    if seat.state.has_result:
        raise YatzyError(
            "table_has_result",
            _("{name}'s table has a score already, so they cannot change seats in that round.", name=seat.player.name),
            remedy("To take it back: {command}", command=Command("undo", game=seat.state.game.id)),
        )


def _hand_over_seat(store: Transaction, seat: _Seat, *, coming: Contestant, entrant: Entrant) -> None:
    """Give the seat to `coming`, a player from another table. `entrant` is that player's entry in the tournament.

    If they were marked as having left their old game, they are marked so in this one too.
    """
    state = seat_instead_of(store, seat.state, entrant.player._replace(name=coming.name), seat.player)
    if coming.left:
        mark_left(store, state, coming.name, undo=False)

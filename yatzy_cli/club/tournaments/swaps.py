"""The organiser changes two players' seats."""

from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.games.access import add_entry
from yatzy_cli.club.games.seats import mark_left, seat_instead_of
from yatzy_cli.club.tournaments.access import find_tournament, load_event
from yatzy_cli.club.tournaments.entrants import no_seat, seat_of
from yatzy_cli.club.tournaments.lookup import entrants_named
from yatzy_cli.club.tournaments.rounds import not_seated, round_games
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.entries import Swapped
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.tournament.facts import Entrant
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


@writing
def swap(store: Transaction, name: str, typed: Sequence[str], number: int | None) -> SwappedSeats:
    tournament = find_tournament(store, name)
    refuse_if_ended(tournament)
    pair = entrants_named(store, tournament, typed)
    if len(pair) != 2:
        raise UsageError(_("Name two players."))
    event = load_event(store, tournament, whole=True)
    (one, other) = (entrant.player.id for entrant in pair)
    if one == other:
        raise YatzyError("duplicate_player", _("Name two players."))
    seated = len(tournament.seated)
    if number is None:
        states = round_games(store, tournament, None) if seated else []
        tables = [seat_of(states, event.people[player]) for player in (one, other)]
        is_open = all(state and not state.has_result for state in tables)
        number = seated if is_open or (seated and not tournament.plan) else seated + 1
    if number > seated + len(tournament.plan):
        raise not_seated(tournament, number)
    before = (
        [event.seats(game) for game in event.games[number - 1]]
        if number <= seated
        else tournament.plan[number - seated - 1]
    )
    for player in (one, other):
        if not any(player in table for table in before):
            raise no_seat(tournament, event.name(player))
    after = swapped(before, one, other)
    if broken := [wish for wish in unmet_wishes(event, [after]) if wish not in unmet_wishes(event, [before])]:
        way_out = remedy("To lift that wish, see: {command}", command=Command("tournament entrant", help=True))
        raise YatzyError("wish_not_met", _("The swap would go against a wish:"), *broken, way_out)
    if number <= seated:
        _swap_in_games(store, round_games(store, tournament, number), pair)
    else:
        plan = (after if at == number else planned for at, planned in enumerate(tournament.plan, seated + 1))
        tournament = store.tournaments.save(tournament._replace(plan=tuple(plan)))
    sheets = changed_sheets({number: tuple(map(tuple, before))}, {number: after})
    return SwappedSeats(load_event(store, tournament), number, [event.name(one), event.name(other)], sheets)


def _swap_in_games(store: Transaction, states: list[GameState], pair: list[Entrant]) -> None:
    people = [store.roster.identify(entrant.player) for entrant in pair]
    seats = [(state, player) for who in people for state in states for player in state.players if player.id == who.id]
    for state, player in seats:
        if state.has_result:
            cause = _(
                "{name}'s table has a score already, so they cannot change seats in that round.", name=player.name
            )
            raise YatzyError(
                "table_has_result",
                cause,
                remedy("To take it back: {command}", command=Command("undo", game=state.game.id)),
            )
    (here, one), (there, other) = seats
    if here is there:
        add_entry(store, here, Swapped(seat=one.seat, other_seat=other.seat))
        return
    for state, leaving, coming, entrant in ((here, one, other, pair[1]), (there, other, one, pair[0])):
        state = seat_instead_of(store, state, entrant.player._replace(name=coming.name), leaving)
        if coming.left:
            mark_left(store, state, coming.name, undo=False)

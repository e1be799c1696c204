"""Penalties and disqualification, and taking each back."""

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.games.access import add_entry
from yatzy_cli.club.tournaments.access import load_event, with_warnings
from yatzy_cli.club.tournaments.entrants import find_entrant, latest_games, no_seat, seat_of
from yatzy_cli.club.tournaments.rounds import Changed, changed, replan_and_save
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.entries import Left, Returned
from yatzy_cli.core.names import MAX_REMARK, Ref, clean_name
from yatzy_cli.core.tournament.facts import Penalty, Tournament
from yatzy_cli.core.tournament.next_round import way_to_cancel
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.games import new_id
from yatzy_cli.store.transaction import Transaction

_MAX_PENALTY = 100_000


def _with_penalties(store: Transaction, tournament: Tournament, penalties: list[Penalty]) -> TournamentState:
    saved = store.tournaments.save(tournament._replace(penalties=tuple(penalties)))
    return with_warnings(store, load_event(store, saved))


def _round_meant(event: TournamentState, player: str, typed: int | None) -> int:
    """Return the round that was given, or else the latest in which the player has a seat, or else the first."""
    tournament = event.tournament
    own = [number for number, games in enumerate(event.games, 1) if any(player in event.seats(game) for game in games)]
    if typed is None:
        return max(own, default=1)
    if typed > tournament.last_known_round:
        cause = _(
            "{name} has no round {round}. The last is round {last}.",
            name=tournament.name,
            round=typed,
            last=tournament.last_known_round,
        )
        raise YatzyError("round_not_seated", cause)
    if typed <= len(tournament.seated) and tournament.follows_cut(typed) and typed not in own:
        raise no_seat(tournament, event.name(player))
    return typed


@writing
def penalise(
    store: Transaction, name: str, player: str, points: int | None, reason: str, number: int | None
) -> Changed:
    """Take the points off, whichever sign they are typed with."""
    points = abs(points or 0)
    if not (0 < points < _MAX_PENALTY and reason.strip()):
        command = Command("tournament penalty", name, player, points or 25, reason="…", round=number)
        raise UsageError(remedy("A penalty needs its points and its reason: {command}", command=command))
    tournament, entrant, who = find_entrant(store, name, player)
    number = _round_meant(load_event(store, tournament), entrant.player.id, number)
    penalty = Penalty(
        entrant.player.id, points, clean_name(reason, MAX_REMARK), new_id(), number, tournament.is_final(number)
    )
    return Changed(_with_penalties(store, tournament, [*tournament.penalties, penalty]), [who.name])


@writing
def take_penalty_back(store: Transaction, name: str, player: str, number: int | None) -> tuple[Changed, Penalty]:
    """Take back the player's latest penalty, or the latest in that round. Return it with the change."""
    tournament, entrant, who = find_entrant(store, name, player)
    own = [
        penalty
        for penalty in tournament.penalties
        if penalty.player == entrant.player.id and number in (None, penalty.round)
    ]
    if not own:
        raise YatzyError("nothing_to_undo", _("{name} has no penalty to take back.", name=who.name))
    others = [penalty for penalty in tournament.penalties if penalty is not own[-1]]
    return Changed(_with_penalties(store, tournament, others), [who.name]), own[-1]


@writing
def disqualify(store: Transaction, name: str, player: str, reason: str) -> Changed:
    tournament, entrant, who = find_entrant(store, name, player)
    if not reason.strip():
        command = Command("tournament disqualify", tournament.name, who.name, reason="…")
        raise UsageError(remedy("A disqualification needs its reason: {command}", command=command))
    if entrant.disqualified:
        raise YatzyError("nothing_to_change", _("{name} is already disqualified.", name=who.name))
    _take_from_table(store, tournament, who)
    after = tournament.with_entrants([entrant._replace(disqualified=clean_name(reason, MAX_REMARK))])
    return changed(tournament, replan_and_save(store, after), who.name)


def _take_from_table(store: Transaction, tournament: Tournament, who: Ref) -> None:
    """Mark the player as gone from a game that is under way, so that the others can finish it."""
    states = latest_games(store, tournament)
    state = seat_of(states, who)
    seat = next((seat for seat in state.players if seat.id == who.id and seat.playing), None) if state else None
    if not (state and seat):
        return
    add_entry(store, state, Left(seat.seat))
    store.notices.append(_("Table {table} plays on without {name}.", table=state.game.table_number, name=who.name))
    if tournament.follows_cut(len(tournament.seated)) and not any(table.has_result for table in states):
        store.notices.append(
            sentences(_("To give the seat to the next in line, seat the round again."), way_to_cancel(tournament.name))
        )


@writing
def reinstate(store: Transaction, name: str, player: str) -> Changed:
    tournament, entrant, who = find_entrant(store, name, player)
    if not entrant.disqualified:
        raise YatzyError("nothing_to_undo", _("{name} is not disqualified.", name=who.name))
    state = seat_of(latest_games(store, tournament), who)
    last = state.game.entries[-1] if state and state.game.entries else None
    # The seat is given back only if nothing has happened at the table since it was taken.
    if state and not state.finished and isinstance(last, Left) and state.by_seat[last.seat].id == who.id:
        add_entry(store, state, Returned(last.seat))
    after = tournament.with_entrants([entrant._replace(disqualified=None)])
    return changed(tournament, replan_and_save(store, after, undoing=True), who.name)

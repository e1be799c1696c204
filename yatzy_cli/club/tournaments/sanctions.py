"""This module gives penalties and disqualifies entrants, and takes each back.

A parameter called `number` is a round's number. A cut lets only the best go on to a later round.
"""

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.games.access import add_entry
from yatzy_cli.club.tournaments.access import load_event, with_warnings
from yatzy_cli.club.tournaments.entrants import find_entrant, game_with_player, latest_games, no_seat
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


def _save_penalties(store: Transaction, tournament: Tournament, penalties: list[Penalty]) -> TournamentState:
    saved = store.tournaments.save(tournament._replace(penalties=tuple(penalties)))
    return with_warnings(store, load_event(store, saved))


def _round_meant(event: TournamentState, player: str, typed: int | None) -> int:
    """Return the round that was given, or else the latest in which the player has a seat, or else the first.

    `player` is an id. Refuse a round beyond the last, and one after a cut that was seated without the player.
    """
    tournament = event.tournament
    rounds_with_a_seat = []
    for number, games in enumerate(event.games, 1):
        if any(player in event.seats(game) for game in games):
            rounds_with_a_seat.append(number)
    if typed is None:
        return max(rounds_with_a_seat, default=1)
    if typed > tournament.last_known_round:
        cause = _(
            "{name} has no round {round}. The last is round {last}.",
            name=tournament.name,
            round=typed,
            last=tournament.last_known_round,
        )
        raise YatzyError("round_not_seated", cause)
    is_seated_after_a_cut = typed <= len(tournament.seated) and tournament.follows_cut(typed)
    if is_seated_after_a_cut and typed not in rounds_with_a_seat:
        raise no_seat(tournament, event.name(player))
    return typed


@writing
def penalise(
    store: Transaction, name: str, player: str, points: int | None, reason: str, number: int | None
) -> Changed:
    """Give the entrant a penalty of so many points, whichever sign they are typed with. It needs a reason."""
    points = abs(points or 0)
    if not (0 < points < _MAX_PENALTY and reason.strip()):
        command = Command("tournament penalty", name, player, points or 25, reason="…", round=number)
        raise UsageError(remedy("A penalty needs its points and its reason: {command}", command=command))
    tournament, entrant, who = find_entrant(store, name, player)
    number = _round_meant(load_event(store, tournament), entrant.player.id, number)
    reason = clean_name(reason, MAX_REMARK)
    penalty = Penalty(entrant.player.id, points, reason, id=new_id(), round=number, final=tournament.is_final(number))
    event = _save_penalties(store, tournament, [*tournament.penalties, penalty])
    return Changed(event, [who.name])


@writing
def take_penalty_back(store: Transaction, name: str, player: str, number: int | None) -> tuple[Changed, Penalty]:
    """Take back the player's latest penalty, or the latest in that round. Return the change and that penalty."""
    tournament, entrant, who = find_entrant(store, name, player)
    candidates = [penalty for penalty in tournament.penalties if penalty.player == entrant.player.id]
    if number is not None:
        candidates = [penalty for penalty in candidates if penalty.round == number]
    if not candidates:
        raise YatzyError("nothing_to_undo", _("{name} has no penalty to take back.", name=who.name))
    latest = candidates[-1]
    others = [penalty for penalty in tournament.penalties if penalty is not latest]
    event = _save_penalties(store, tournament, others)
    return Changed(event, [who.name]), latest


@writing
def disqualify(store: Transaction, name: str, player: str, reason: str) -> Changed:
    """Disqualify the entrant, take them out of a game that is under way, and plan the rounds to come without them."""
    tournament, entrant, who = find_entrant(store, name, player)
    if not reason.strip():
        command = Command("tournament disqualify", tournament.name, who.name, reason="…")
        raise UsageError(remedy("A disqualification needs its reason: {command}", command=command))
    if entrant.disqualified:
        raise YatzyError("nothing_to_change", _("{name} is already disqualified.", name=who.name))
    _take_from_table(store, tournament, who)
    disqualified = entrant._replace(disqualified=clean_name(reason, MAX_REMARK))
    after = tournament.with_entrants([disqualified])
    return changed(tournament, replan_and_save(store, after), who.name)


def _take_from_table(store: Transaction, tournament: Tournament, who: Ref) -> None:
    """Mark the player as gone from a game that is under way, so that the others can finish it."""
    states = latest_games(store, tournament)
    state = game_with_player(states, who)
    if not state:
        return
    seats = [player.seat for player in state.players if player.id == who.id and player.playing]
    if not seats:
        return
    add_entry(store, state, Left(seats[0]))
    store.notices.append(_("Table {table} plays on without {name}.", table=state.game.table_number, name=who.name))
    if tournament.follows_cut(len(tournament.seated)) and not any(table.has_result for table in states):
        store.notices.append(
            sentences(_("To give the seat to the next in line, seat the round again."), way_to_cancel(tournament.name))
        )


@writing
def reinstate(store: Transaction, name: str, player: str) -> Changed:
    """Take a disqualification back, and plan the rounds to come anew. The player gets their seat back if possible."""
    tournament, entrant, who = find_entrant(store, name, player)
    if not entrant.disqualified:
        raise YatzyError("nothing_to_undo", _("{name} is not disqualified.", name=who.name))
    _give_seat_back(store, tournament, who)
    after = tournament.with_entrants([entrant._replace(disqualified=None)])
    return changed(tournament, replan_and_save(store, after, undoing=True), who.name)


def _give_seat_back(store: Transaction, tournament: Tournament, who: Ref) -> None:
    """Let the player back into their game, but only if nothing has happened at the table since they left it."""
    state = game_with_player(latest_games(store, tournament), who)
    if not state or not state.game.entries or state.finished:
        return
    last_entry = state.game.entries[-1]
    if isinstance(last_entry, Left) and state.by_seat[last_entry.seat].id == who.id:
        add_entry(store, state, Returned(last_entry.seat))

"""Changes on the day: late entries, withdrawals, no-shows and penalties, and taking each back."""

from collections.abc import Iterable
from typing import NamedTuple

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, either
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.games.seats import mark_left, seat_player, unseat_player
from yatzy_cli.club.leagues.enrolment import enrol
from yatzy_cli.club.tournaments.access import find_tournament, load_event, with_warnings
from yatzy_cli.club.tournaments.rounds import past_the_cut, refuse_too_many_entrants, replan_and_save, round_games
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.names import Ref, clean_name, suggestion
from yatzy_cli.core.tournament.facts import MAX_REASON, Entrant, Penalty, Tournament
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.transaction import Transaction, new_id

_MAX_PENALTY = 100_000


class Changed(NamedTuple):
    event: TournamentState
    player: str


def _entrant_of(store: Transaction, tournament: Tournament, who: Ref) -> Entrant | None:
    return next((entrant for entrant in tournament.entrants if store.roster.identify(entrant.player) == who), None)


def _find(store: Transaction, name: str, player: str) -> tuple[Tournament, Entrant, Ref]:
    tournament, known = find_tournament(store, name), store.whole_roster().named(player)
    who = known and store.roster.kept(known).ref
    if not who or not (entrant := _entrant_of(store, tournament, who)):
        raise YatzyError(
            "unknown_player",
            _("Nobody called “{player}” is entered in {name}.", player=player[:60], name=tournament.name),
            suggestion(player, (store.roster.identify(entrant.player).name for entrant in tournament.entrants))
            or remedy("See: {command}", command=Command("standings", tournament.name)),
        )
    return tournament, entrant, who


def _replaced(tournament: Tournament, old: Entrant, *new: Entrant) -> Tournament:
    at = tournament.entrants.index(old)
    return tournament._replace(entrants=(*tournament.entrants[:at], *new, *tournament.entrants[at + 1 :]))


def _latest_games(store: Transaction, tournament: Tournament) -> list[GameState]:
    return round_games(store, tournament, None) if tournament.seated else []


def _seat_of(states: list[GameState], who: Ref) -> GameState | None:
    return next((state for state in states if any(player.id == who.id for player in state.players)), None)


def _command(tournament: Tournament, action: str, who: Ref, **options: object) -> Command:
    return Command(f"tournament {action}", tournament.name, who.name, **options)


@writing
def join(store: Transaction, name: str, player: str, table: int | None) -> Changed:
    tournament = find_tournament(store, name)
    (who,) = enrol(store, [player], (store.roster.identify(entrant.player).name for entrant in tournament.entrants))
    entrant, states = _entrant_of(store, tournament, who), _latest_games(store, tournament)
    is_open = not tournament.follows_cut(len(tournament.seated)) and not _seat_of(states, who)
    free = {
        state.game.table.number: state
        for state in states
        if is_open and state.game.table and len(state.players) < tournament.table_size and not _has_result(state)
    }
    if table is not None and table not in free:
        raise YatzyError(
            "no_free_seat",
            _(
                "Table {table} has no free seat for {name}. That takes a short table with no result.",
                table=table,
                name=who.name,
            ),
            _("Choose table {tables}.", tables=either(free))
            if free
            else _("Leave out --table to join from the next round."),
        )
    if entrant and not entrant.withdrawn and table is None:
        raise YatzyError(
            "duplicate_player", _("{player} is already entered in {name}.", player=who.name, name=tournament.name)
        )
    if tournament.follows_cut(len(tournament.seated)):
        raise past_the_cut(tournament)
    if not entrant and not tournament.open_rounds and table is None:
        if not free:
            raise past_the_cut(tournament)
        table = next(iter(free))  # With no round left to join, the free seat is all that can be meant.
    refuse_too_many_entrants(len(tournament.entrants) + (not entrant))
    if table is not None:
        seat_player(store, free[table], entrant.player if entrant else who)
    elif free:
        command = _command(tournament, "join", who, table=next(iter(free)))
        store.notices.append(
            sentences(_("There is a free seat in this round."), remedy("To take it: {command}", command=command))
        )
    if entrant:
        tournament = _replaced(tournament, entrant, entrant._replace(withdrawn=False))
    else:
        tournament = tournament._replace(entrants=(*tournament.entrants, Entrant(who, tournament.next_number)))
    return Changed(replan_and_save(store, tournament), who.name)


def _has_result(state: GameState) -> bool:
    return state.finished or any(player.recorded for player in state.players)


@writing
def take_entry_back(store: Transaction, name: str, player: str) -> Changed:
    tournament, entrant, who = _find(store, name, player)
    event, state = (load_event(store, tournament, whole=True), _seat_of(_latest_games(store, tournament), who))
    games = [game for games in event.games for game in games if entrant.player.id in event.seats(game)]
    if games:
        seat = next(player for player in state.players if player.id == who.id) if state else None
        came_late = state and seat and any(e.kind == "join" and e.seat == seat.seat for e in state.game.entries)
        if len(games) > 1 or not (state and came_late):
            cause = _("{name} has been seated, and so keeps a row.", name=who.name)
            raise YatzyError(
                "already_seated",
                cause,
                remedy("To withdraw them: {command}", command=_command(tournament, "withdraw", who)),
            )
        unseat_player(store, state, who.name)
    penalties = tuple(penalty for penalty in tournament.penalties if penalty.player != entrant.player.id)
    roll_offs = tuple(roll_off for roll_off in tournament.roll_offs if entrant.player.id not in roll_off.tied)
    for penalty in set(tournament.penalties).difference(penalties):
        notice = _(
            "{name}'s penalty of {points} ({reason}) is taken back with the entry.",
            name=who.name,
            points=penalty.points,
            reason=penalty.reason,
        )
        store.notices.append(notice)
    return Changed(
        replan_and_save(store, _replaced(tournament, entrant)._replace(penalties=penalties, roll_offs=roll_offs)),
        who.name,
    )


@writing
def withdraw(store: Transaction, name: str, player: str, *, undo: bool) -> Changed:
    tournament, entrant, who = _find(store, name, player)
    if entrant.withdrawn != undo:
        message = (
            _("{name} is not withdrawn.", name=who.name) if undo else _("{name} is already withdrawn.", name=who.name)
        )
        raise YatzyError("nothing_to_change", message)
    state = _seat_of(_latest_games(store, tournament), who)
    if not undo and state and any(seat.id == who.id and seat.playing for seat in state.players):
        command = _command(tournament, "no-show", who)
        store.notices.append(
            sentences(
                _("{name} still has a seat in game {game}.", name=who.name, game=state.game.id),
                remedy("If they will not play it: {command}", command=command),
            )
        )
    return Changed(
        replan_and_save(store, _replaced(tournament, entrant, entrant._replace(withdrawn=not undo))), who.name
    )


@writing
def no_show(store: Transaction, name: str, player: str, number: int | None, *, undo: bool) -> Changed:
    tournament, _entrant, who = _find(store, name, player)
    if not (state := _seat_of(round_games(store, tournament, number), who)):
        command = Command("tournament seating", tournament.name, all=True)
        raise YatzyError(
            "not_at_table",
            sentences(_("{name} has no seat in that round.", name=who.name), remedy("See: {command}", command=command)),
        )
    mark_left(store, state, who.name, undo=undo)
    return Changed(load_event(store, tournament), who.name)


def _with_penalties(store: Transaction, tournament: Tournament, penalties: Iterable[Penalty]) -> TournamentState:
    store.tournaments.save(tournament := tournament._replace(penalties=tuple(penalties)))
    if note := tournament.system.penalty_note():
        store.notices.append(note)
    return with_warnings(store, load_event(store, tournament))


@writing
def penalise(store: Transaction, name: str, player: str, points: int | None, reason: str) -> Changed:
    """Points are taken off, whichever sign they are typed with."""
    points = abs(points or 0)
    if not (0 < points < _MAX_PENALTY and reason.strip()):
        command = Command("tournament penalty", name, player, points or 25, reason="…")
        raise UsageError(remedy("A penalty needs its points and its reason: {command}", command=command))
    tournament, entrant, who = _find(store, name, player)
    penalty = Penalty(entrant.player.id, points, clean_name(reason, MAX_REASON), new_id())
    return Changed(_with_penalties(store, tournament, [*tournament.penalties, penalty]), who.name)


@writing
def take_penalty_back(store: Transaction, name: str, player: str) -> Changed:
    tournament, entrant, who = _find(store, name, player)
    penalties = list(tournament.penalties)
    own = [at for at, penalty in enumerate(penalties) if penalty.player == entrant.player.id]
    if not own:
        raise YatzyError("nothing_to_undo", _("{name} has no penalty to take back.", name=entrant.player.name))
    del penalties[own[-1]]
    return Changed(_with_penalties(store, tournament, penalties), who.name)

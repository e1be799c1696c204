"""Changes on the day: late entries, withdrawals, no-shows and penalties, and taking each back."""

from collections.abc import Collection, Iterable

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, either
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.games.access import add_entry
from yatzy_cli.club.games.seats import mark_left, seat_instead_of, seat_player, unseat_player
from yatzy_cli.club.leagues.enrolment import enrol_each
from yatzy_cli.club.tournaments.access import find_tournament, load_event, with_warnings
from yatzy_cli.club.tournaments.lookup import entrant_named
from yatzy_cli.club.tournaments.rounds import Changed, changed, past_the_cut, replan_and_save, round_games
from yatzy_cli.club.tournaments.setup import refuse_too_many_entrants
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.entries import Joined, Left, Swapped
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.names import MAX_REMARK, Ref, clean_name
from yatzy_cli.core.tournament.facts import Entrant, Penalty, Tournament
from yatzy_cli.core.tournament.next_round import refuse_if_ended
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.games import new_id
from yatzy_cli.store.transaction import Transaction

_MAX_PENALTY = 100_000


def _entrant_of(store: Transaction, tournament: Tournament, who: Ref) -> Entrant | None:
    return next((entrant for entrant in tournament.entrants if store.roster.identify(entrant.player) == who), None)


def _find(store: Transaction, name: str, player: str) -> tuple[Tournament, Entrant, Ref]:
    entrant = entrant_named(store, tournament := find_tournament(store, name), player)
    return tournament, entrant, store.roster.identify(entrant.player)


def _latest_games(store: Transaction, tournament: Tournament) -> list[GameState]:
    return round_games(store, tournament, None) if tournament.seated else []


def seat_of(states: list[GameState], who: Ref) -> GameState | None:
    return next((state for state in states if any(player.id == who.id for player in state.players)), None)


def _command(tournament: Tournament, action: str, who: Ref, **options: object) -> Command:
    return Command(f"tournament {action}", tournament.name, who.name, **options)


@writing
def join(store: Transaction, name: str, player: str, table: int | None) -> Changed:
    refuse_if_ended(tournament := find_tournament(store, name))
    (who,) = enrol_each(
        store, [player], (store.roster.identify(entrant.player).name for entrant in tournament.entrants)
    )
    entrant, states = _entrant_of(store, tournament, who), _latest_games(store, tournament)
    is_open = not tournament.follows_cut(len(tournament.seated)) and not seat_of(states, who)
    free = {
        state.game.table.number: state
        for state in states
        if is_open and state.game.table and _has_a_free_chair(state, tournament.table_size)
    }
    if table is not None and table not in free:
        raise YatzyError(
            "no_free_seat",
            _(
                "Table {table} has no free seat for {name}. That takes a short table or a no-show, and no result.",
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
        _take_chair(store, free[table], entrant.player if entrant else who, tournament.table_size)
    elif free:
        command = _command(tournament, "join", who, table=next(iter(free)))
        store.notices.append(
            sentences(_("There is a free seat in this round."), remedy("To take it: {command}", command=command))
        )
    entrant = (entrant or Entrant(who, tournament.next_number))._replace(withdrawn=False)
    if any(other.checked_in for other in tournament.entrants):  # Whoever enters during check-in is there.
        entrant = entrant._replace(checked_in=True)
    return changed(tournament, replan_and_save(store, tournament.with_entrants([entrant])), who.name)


def _no_show_in(state: GameState) -> Contestant | None:
    return next((player for player in state.players if player.left and not player.card.filled), None)


def _has_a_free_chair(state: GameState, size: int) -> bool:
    has_result = state.finished or any(player.recorded for player in state.players)
    return not has_result and (len(state.players) < size or _no_show_in(state) is not None)


def _take_chair(store: Transaction, state: GameState, who: Ref, size: int) -> None:
    if len(state.players) >= size and (no_show := _no_show_in(state)):
        seat_instead_of(store, state, who, no_show)
    else:
        seat_player(store, state, who)


def _leave_chair(store: Transaction, states: list[GameState], who: Ref) -> bool:
    """Undo a late entrant's seat, and give it back to a no-show who had it. Returns whether it was such a seat."""
    if not (state := seat_of(states, who)):
        return False
    seat, entries = next(player.seat for player in state.players if player.id == who.id), state.game.entries
    taken_from = (each.other_seat for each in entries if isinstance(each, Swapped) and each.seat == seat)
    former = next((state.by_seat[each] for each in taken_from if state.by_seat[each] not in state.players), None)
    came_late = any(isinstance(each, Joined) and each.seat == seat for each in entries)
    if not came_late or (former and seat_of(states, former.ref)):
        return False
    state = unseat_player(store, state, who.name)
    if former:
        state = add_entry(store, state, Swapped(seat=former.seat, other_seat=seat))
        add_entry(store, state, Left(seat=former.seat))
    return True


def _forget_if_unused(store: Transaction, who: Ref, just_left: Collection[int]) -> None:
    """A mistyped entry leaves nobody behind in the club."""
    roster = store.whole_roster()
    player = roster.players[who.id]
    is_kept_track_of = (
        player.guest
        or any(other.merged_into == who.id for other in roster.players.values())
        or any(who.id in league.guests for league in roster.leagues.values())
    )
    tournaments, games = store.tournaments.survey(), store.summaries.survey()
    company = [
        *(roster.identify(each.player) for tournament in tournaments.tournaments for each in tournament.entrants),
        *(result.player for game in games.games if game.id not in just_left for result in game.results),
    ]
    if not (is_kept_track_of or tournaments.damaged or games.damaged or who in company):
        roster.remove([who.id])


@writing
def take_entry_back(store: Transaction, name: str, player: str) -> Changed:
    tournament, entrant, who = _find(store, name, player)
    event = load_event(store, tournament, whole=True)
    games = [game for games in event.games for game in games if entrant.player.id in event.seats(game)]
    if len(games) > 1 or (games and not _leave_chair(store, _latest_games(store, tournament), who)):
        cause = _("{name} has been seated, and so keeps a row.", name=who.name)
        raise YatzyError(
            "already_seated",
            cause,
            remedy("To withdraw them: {command}", command=_command(tournament, "withdraw", who)),
        )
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
    without = tournament._replace(
        entrants=tuple(other for other in tournament.entrants if other != entrant),
        apart=frozenset(pair for pair in tournament.apart if entrant.player.id not in pair),
        penalties=penalties,
        roll_offs=roll_offs,
    )
    event = replan_and_save(store, without, undoing=True)
    _forget_if_unused(store, who, [game.id for game in games])
    return changed(tournament, event, who.name)


@writing
def withdraw(store: Transaction, name: str, player: str, *, undo: bool) -> Changed:
    tournament, entrant, who = _find(store, name, player)
    if entrant.withdrawn != undo:
        message = (
            _("{name} is not withdrawn.", name=who.name) if undo else _("{name} is already withdrawn.", name=who.name)
        )
        raise YatzyError("nothing_to_change", message)
    state = seat_of(_latest_games(store, tournament), who)
    if not undo and state and any(seat.id == who.id and seat.playing for seat in state.players):
        command = _command(tournament, "no-show", who)
        store.notices.append(
            sentences(
                _("{name} still has a seat in game {game}.", name=who.name, game=state.game.id),
                remedy("If they will not play it: {command}", command=command),
            )
        )
    after = tournament.with_entrants([entrant._replace(withdrawn=not undo)])
    return changed(tournament, replan_and_save(store, after, undoing=undo), who.name)


def no_seat(tournament: Tournament, name: str) -> YatzyError:
    way_out = remedy("See: {command}", command=Command("tournament seating", tournament.name, all=True))
    return YatzyError("not_at_table", sentences(_("{name} has no seat in that round.", name=name), way_out))


@writing
def no_show(store: Transaction, name: str, player: str, number: int | None, *, undo: bool) -> Changed:
    tournament, _entrant, who = _find(store, name, player)
    if not (state := seat_of(round_games(store, tournament, number), who)):
        raise no_seat(tournament, who.name)
    mark_left(store, state, who.name, undo=undo)
    return Changed(load_event(store, tournament), [who.name])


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
    penalty = Penalty(entrant.player.id, points, clean_name(reason, MAX_REMARK), new_id())
    return Changed(_with_penalties(store, tournament, [*tournament.penalties, penalty]), [who.name])


@writing
def take_penalty_back(store: Transaction, name: str, player: str) -> Changed:
    tournament, entrant, who = _find(store, name, player)
    penalties = list(tournament.penalties)
    own = [at for at, penalty in enumerate(penalties) if penalty.player == entrant.player.id]
    if not own:
        raise YatzyError("nothing_to_undo", _("{name} has no penalty to take back.", name=entrant.player.name))
    del penalties[own[-1]]
    return Changed(_with_penalties(store, tournament, penalties), [who.name])

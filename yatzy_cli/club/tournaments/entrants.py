"""Changes on the day: late entries, withdrawals and no-shows, and taking each back."""

from collections.abc import Collection

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, either
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.games.access import add_entry
from yatzy_cli.club.games.seats import mark_left, seat_instead_of, seat_player, unseat_player
from yatzy_cli.club.leagues.enrolment import enrol_each
from yatzy_cli.club.tournaments.access import find_tournament, load_event
from yatzy_cli.club.tournaments.details import NO_DETAILS, Details, with_details
from yatzy_cli.club.tournaments.lookup import entrant_named
from yatzy_cli.club.tournaments.rounds import Changed, changed, past_the_cut, replan_and_save, round_games
from yatzy_cli.club.tournaments.setup import refuse_too_many_entrants
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.entries import Joined, Left, Swapped
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.names import Ref
from yatzy_cli.core.tournament.facts import Entrant, Tournament
from yatzy_cli.core.tournament.next_round import refuse_if_ended
from yatzy_cli.store.transaction import Transaction


def _entrant_of(store: Transaction, tournament: Tournament, who: Ref) -> Entrant | None:
    return next((entrant for entrant in tournament.entrants if store.roster.identify(entrant.player) == who), None)


def find_entrant(store: Transaction, name: str, player: str) -> tuple[Tournament, Entrant, Ref]:
    tournament = find_tournament(store, name)
    entrant = entrant_named(store, tournament, player)
    return tournament, entrant, store.roster.identify(entrant.player)


def latest_games(store: Transaction, tournament: Tournament) -> list[GameState]:
    return round_games(store, tournament, None) if tournament.seated else []


def seat_of(states: list[GameState], who: Ref) -> GameState | None:
    return next((state for state in states if any(player.id == who.id for player in state.players)), None)


def _command(tournament: Tournament, action: str, who: Ref, **options: object) -> Command:
    return Command(f"tournament {action}", tournament.name, who.name, **options)


@writing
def join(store: Transaction, name: str, player: str, table: int | None, details: Details = NO_DETAILS) -> Changed:
    return enter_late(store, find_tournament(store, name), player, table, details)


def enter_late(store: Transaction, tournament: Tournament, player: str, table: int | None, details: Details) -> Changed:
    refuse_if_ended(tournament)
    (who,) = enrol_each(
        store, [player], (store.roster.identify(entrant.player).name for entrant in tournament.entrants)
    )
    entrant = _entrant_of(store, tournament, who)
    states = latest_games(store, tournament)
    if entrant:
        _refuse_if_disqualified(tournament, entrant, who)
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
    after = with_details(store, tournament.with_entrants([entrant]), entrant, details)
    return changed(tournament, replan_and_save(store, after), who.name)


def _refuse_if_disqualified(tournament: Tournament, entrant: Entrant, who: Ref) -> None:
    if entrant.disqualified:
        way_out = remedy("To take that back: {command}", command=_command(tournament, "disqualify", who, undo=True))
        raise YatzyError("disqualified", _("{name} is disqualified.", name=who.name), way_out)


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
    seat = next(player.seat for player in state.players if player.id == who.id)
    entries = state.game.entries
    taken_from = (entry.other_seat for entry in entries if isinstance(entry, Swapped) and entry.seat == seat)
    former = next(
        (state.by_seat[other_seat] for other_seat in taken_from if state.by_seat[other_seat] not in state.players), None
    )
    came_late = any(isinstance(entry, Joined) and entry.seat == seat for entry in entries)
    if not came_late or (former and seat_of(states, former.ref)):
        return False
    state = unseat_player(store, state, who.name)
    if former:
        state = add_entry(store, state, Swapped(seat=former.seat, other_seat=seat))
        add_entry(store, state, Left(seat=former.seat))
    return True


def forget_if_unused(store: Transaction, players: Collection[Ref], just_left: Collection[int] = ()) -> None:
    """Remove those players from the club who are nowhere else in it, so that a mistyped entry leaves nobody behind."""
    roster = store.whole_roster()
    tournaments = store.tournaments.survey()
    games = store.summaries.survey()
    if tournaments.damaged or games.damaged:
        return
    in_use = {
        *(
            roster.identify(entrant.player).id
            for tournament in tournaments.tournaments
            for entrant in tournament.entrants
        ),
        *(result.player.id for game in games.games if game.id not in just_left for result in game.results),
        *(player.id for player in roster.players.values() if player.guest),
        *(player.merged_into for player in roster.players.values()),
        *(guest for league in roster.leagues.values() for guest in league.guests),
        *(roster.identify(given.player).id for league in roster.leagues.values() for given in league.adjustments),
    }
    roster.remove([player.id for player in players if player.id not in in_use])


def without_entrant(store: Transaction, tournament: Tournament, entrant: Entrant) -> Tournament:
    """Return the tournament with nothing left of the entrant."""
    player = entrant.player.id
    for penalty in tournament.penalties:
        if penalty.player == player:
            notice = _(
                "{name}'s penalty of {points} ({reason}) is taken back with the entry.",
                name=store.roster.identify(entrant.player).name,
                points=penalty.points,
                reason=penalty.reason,
            )
            store.notices.append(notice)
    return tournament._replace(
        entrants=tuple(other for other in tournament.entrants if other.player.id != player),
        apart=frozenset(pair for pair in tournament.apart if player not in pair),
        penalties=tuple(penalty for penalty in tournament.penalties if penalty.player != player),
        roll_offs=tuple(roll_off for roll_off in tournament.roll_offs if player not in roll_off.tied),
    )


@writing
def take_entry_back(store: Transaction, name: str, player: str) -> Changed:
    tournament, entrant, who = find_entrant(store, name, player)
    event = load_event(store, tournament, whole=True)
    games = [game for games in event.games for game in games if entrant.player.id in event.seats(game)]
    if len(games) > 1 or (games and not _leave_chair(store, latest_games(store, tournament), who)):
        cause = _("{name} has been seated, and so keeps a row.", name=who.name)
        raise YatzyError(
            "already_seated",
            cause,
            remedy("To withdraw them: {command}", command=_command(tournament, "withdraw", who)),
        )
    event = replan_and_save(store, without_entrant(store, tournament, entrant), undoing=True)
    forget_if_unused(store, [who], [game.id for game in games])
    return changed(tournament, event, who.name)


@writing
def withdraw(store: Transaction, name: str, player: str, *, undo: bool) -> Changed:
    tournament, entrant, who = find_entrant(store, name, player)
    _refuse_if_disqualified(tournament, entrant, who)
    if entrant.withdrawn != undo:
        message = (
            _("{name} is not withdrawn.", name=who.name) if undo else _("{name} is already withdrawn.", name=who.name)
        )
        raise YatzyError("nothing_to_change", message)
    state = seat_of(latest_games(store, tournament), who)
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
    tournament, _entrant, who = find_entrant(store, name, player)
    if not (state := seat_of(round_games(store, tournament, number), who)):
        raise no_seat(tournament, who.name)
    mark_left(store, state, who.name, undo=undo)
    return Changed(load_event(store, tournament), [who.name])

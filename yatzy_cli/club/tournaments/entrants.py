"""This module makes the changes on the day: late entries, withdrawals and no-shows. It also takes each of them back.

A round is seated once its games have been made. A no-show has a seat in a game, but left before scoring anything.
A cut lets only the best go on to a later round, and nobody can join after it.
A parameter called `name` is the tournament's, and `player` is an entrant as typed.
"""

from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, either
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.games.access import add_entry
from yatzy_cli.club.games.seats import mark_left, seat_instead_of, seat_player, unseat_player
from yatzy_cli.club.leagues.enrolment import enrol_each
from yatzy_cli.club.leagues.forgetting import forget_if_unused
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


class FoundEntrant(NamedTuple):
    tournament: Tournament
    entrant: Entrant
    who: Ref  # This is the entrant's player as the club knows them today, after any rename or merge.


def _entrant_for_player(store: Transaction, tournament: Tournament, who: Ref) -> Entrant | None:
    for entrant in tournament.entrants:
        if store.roster.identify(entrant.player) == who:
            return entrant
    return None


def find_entrant(store: Transaction, name: str, player: str) -> FoundEntrant:
    """Look up the tournament with that name and the entrant that `player` means. Refuse if either is unknown."""
    tournament = find_tournament(store, name)
    entrant = entrant_named(store, tournament, player)
    return FoundEntrant(tournament, entrant, store.roster.identify(entrant.player))


def latest_games(store: Transaction, tournament: Tournament) -> list[GameState]:
    """Return the games of the latest seated round, or none if no round is seated."""
    return round_games(store, tournament, number=None) if tournament.seated else []


def game_with_player(states: list[GameState], who: Ref) -> GameState | None:
    """Return the first of these games in which the player has a seat, or None."""
    for state in states:
        if any(player.id == who.id for player in state.players):
            return state
    return None


def _tournament_command(tournament: Tournament, action: str, who: Ref, **options: object) -> Command:
    return Command(f"tournament {action}", tournament.name, who.name, **options)


@writing
def join(store: Transaction, name: str, player: str, table: int | None, details: Details = NO_DETAILS) -> Changed:
    """Enter a player late in the tournament with that name, as `enter_late` does, and return what changed."""
    return enter_late(store, find_tournament(store, name), player, table, details)


def enter_late(store: Transaction, tournament: Tournament, player: str, table: int | None, details: Details) -> Changed:
    """Enter a player, or bring back one who has withdrawn, and plan the rounds to come anew.

    With `table`, they also take a free seat there in the latest round.
    A new name is added to the club's players.
    """
    refuse_if_ended(tournament)
    entered_names = (store.roster.identify(entrant.player).name for entrant in tournament.entrants)
    (who,) = enrol_each(store, [player], entered_names)
    entrant = _entrant_for_player(store, tournament, who)
    states = latest_games(store, tournament)
    if entrant:
        _refuse_if_disqualified(tournament, entrant, who)
    free_tables = _tables_with_a_seat_for(tournament, states, who)
    table = _table_to_join(tournament, entrant, who, table, list(free_tables))
    newcomers = 0 if entrant else 1
    refuse_too_many_entrants(len(tournament.entrants) + newcomers)

    if table is not None:
        as_entered = entrant.player if entrant else who
        _take_chair(store, free_tables[table], as_entered, tournament.table_size)
    elif free_tables:
        _tell_of_free_seat(store, tournament, who, list(free_tables))

    if not entrant:
        entrant = Entrant(who, tournament.next_number)
    entrant = entrant._replace(withdrawn=False)
    if any(other.checked_in for other in tournament.entrants):  # Whoever enters during check-in is there.
        entrant = entrant._replace(checked_in=True)
    after = with_details(store, tournament.with_entrants([entrant]), entrant, details)
    return changed(tournament, replan_and_save(store, after), who.name)


def _tables_with_a_seat_for(tournament: Tournament, states: list[GameState], who: Ref) -> dict[int, GameState]:
    """Return the games that the player could join, by their tables' numbers.

    There are none after a cut, or if the player has a seat already.
    """
    if tournament.follows_cut(len(tournament.seated)) or game_with_player(states, who):
        return {}
    return {
        state.game.table.number: state
        for state in states
        if state.game.table and _has_a_free_chair(state, tournament.table_size)
    }


def _table_to_join(
    tournament: Tournament, entrant: Entrant | None, who: Ref, asked_table: int | None, free_tables: list[int]
) -> int | None:
    """Return the table at which the player sits down at once, or None if they join from the next round.

    Refuse if they cannot join in the way that was asked for. `entrant` is None for someone who is not entered yet.
    """
    if asked_table is not None and asked_table not in free_tables:
        raise _no_free_seat(who, asked_table, free_tables)
    if entrant and not entrant.withdrawn and asked_table is None:
        raise YatzyError(
            "duplicate_player", _("{player} is already entered in {name}.", player=who.name, name=tournament.name)
        )
    if tournament.follows_cut(len(tournament.seated)):
        raise past_the_cut(tournament)
    if not entrant and not tournament.open_rounds and asked_table is None:
        if not free_tables:
            raise past_the_cut(tournament)
        return free_tables[0]  # With no round left to join, the free seat is all that can be meant.
    return asked_table


def _no_free_seat(who: Ref, asked_table: int, free_tables: list[int]) -> YatzyError:
    cause = _(
        "Table {table} has no free seat for {name}. That takes a short table or a no-show, and no result.",
        table=asked_table,
        name=who.name,
    )
    if free_tables:
        way_out = _("Choose table {tables}.", tables=either(free_tables))
    else:
        way_out = _("Leave out --table to join from the next round.")
    return YatzyError("no_free_seat", cause, way_out)


def _tell_of_free_seat(store: Transaction, tournament: Tournament, who: Ref, free_tables: list[int]) -> None:
    command = _tournament_command(tournament, "join", who, table=free_tables[0])
    store.notices.append(
        sentences(_("There is a free seat in this round."), remedy("To take it: {command}", command=command))
    )


def _refuse_if_disqualified(tournament: Tournament, entrant: Entrant, who: Ref) -> None:
    if entrant.disqualified:
        way_out = remedy(
            "To take that back: {command}", command=_tournament_command(tournament, "disqualify", who, undo=True)
        )
        raise YatzyError("disqualified", _("{name} is disqualified.", name=who.name), way_out)


def _no_show_in(state: GameState) -> Contestant | None:
    """Return the first player who has left the game with an empty card, or None."""
    for player in state.players:
        if player.left and not player.card.filled:
            return player
    return None


def _has_a_free_chair(state: GameState, size: int) -> bool:
    has_result = state.finished or any(player.recorded for player in state.players)
    return not has_result and (len(state.players) < size or _no_show_in(state) is not None)


def _take_chair(store: Transaction, state: GameState, who: Ref, size: int) -> None:
    """Seat the player in the game. At a table that is full, they take the place of a no-show."""
    if len(state.players) >= size and (no_show := _no_show_in(state)):
        seat_instead_of(store, state, who, no_show)
    else:
        seat_player(store, state, who)


def _leave_chair(store: Transaction, states: list[GameState], who: Ref) -> bool:
    """Take a late entrant's seat away, and give it back to a no-show who had it. Return whether that was done.

    It is not done if the player has no seat, had it from the start, or took it from a no-show who sits elsewhere.
    A player who has scored is refused.
    """
    state = game_with_player(states, who)
    if not state:
        return False
    seat = next(player.seat for player in state.players if player.id == who.id)
    replaced = _player_replaced_by(state, seat)
    came_late = any(isinstance(entry, Joined) and entry.seat == seat for entry in state.game.entries)
    if not came_late:
        return False
    if replaced and game_with_player(states, replaced.ref):
        return False
    state = unseat_player(store, state, who.name)
    if replaced:
        state = add_entry(store, state, Swapped(seat=replaced.seat, other_seat=seat))
        add_entry(store, state, Left(seat=replaced.seat))
    return True


def _player_replaced_by(state: GameState, seat: int) -> Contestant | None:
    """Return whoever is out of the game because the player in that seat took their place, or None."""
    for entry in state.game.entries:
        if isinstance(entry, Swapped) and entry.seat == seat:
            other = state.by_seat[entry.other_seat]
            if other not in state.players:
                return other
    return None


def without_entrant(store: Transaction, tournament: Tournament, entrant: Entrant) -> Tournament:
    """Return the tournament with nothing left of the entrant. Each penalty that goes with them gets a notice."""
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
    """Remove an entrant altogether. One who has been seated is refused, unless that was by joining the latest round.

    The player is also removed from the club, if nothing else there refers to them.
    """
    tournament, entrant, who = find_entrant(store, name, player)
    event = load_event(store, tournament, whole=True)
    own_games = []
    for games in event.games:
        own_games += [game for game in games if entrant.player.id in event.seats(game)]
    if len(own_games) > 1:
        raise _already_seated(tournament, who)
    if own_games:
        has_left = _leave_chair(store, latest_games(store, tournament), who)
        if not has_left:
            raise _already_seated(tournament, who)
    after = without_entrant(store, tournament, entrant)
    event = replan_and_save(store, after, undoing=True)
    forget_if_unused(store, [who], just_left=[game.id for game in own_games])
    return changed(tournament, event, who.name)


def _already_seated(tournament: Tournament, who: Ref) -> YatzyError:
    return YatzyError(
        "already_seated",
        _("{name} has been seated, and so keeps a row.", name=who.name),
        remedy("To withdraw them: {command}", command=_tournament_command(tournament, "withdraw", who)),
    )


@writing
def withdraw(store: Transaction, name: str, player: str, *, undo: bool) -> Changed:
    """Leave the entrant out of the rounds to come, or with `undo` let them in again. A seat that they have stays."""
    tournament, entrant, who = find_entrant(store, name, player)
    _refuse_if_disqualified(tournament, entrant, who)
    if undo and not entrant.withdrawn:
        raise YatzyError("nothing_to_change", _("{name} is not withdrawn.", name=who.name))
    if not undo and entrant.withdrawn:
        raise YatzyError("nothing_to_change", _("{name} is already withdrawn.", name=who.name))
    state = game_with_player(latest_games(store, tournament), who)
    if not undo and state and any(seat.id == who.id and seat.playing for seat in state.players):
        command = _tournament_command(tournament, "no-show", who)
        store.notices.append(
            sentences(
                _("{name} still has a seat in game {game}.", name=who.name, game=state.game.id),
                remedy("If they will not finish it: {command}", command=command),
            )
        )
    after = tournament.with_entrants([entrant._replace(withdrawn=not undo)])
    return changed(tournament, replan_and_save(store, after, undoing=undo), who.name)


def no_seat(tournament: Tournament, name: str) -> YatzyError:
    """Return the refusal for a player who has no seat in a round. Here `name` is the player's."""
    way_out = remedy("See: {command}", command=Command("tournament seating", tournament.name, all=True))
    return YatzyError("not_at_table", sentences(_("{name} has no seat in that round.", name=name), way_out))


@writing
def no_show(store: Transaction, name: str, player: str, number: int | None, *, undo: bool) -> Changed:
    """Mark the entrant as gone from their game in round `number`, by default the latest, or with `undo` as back."""
    tournament, _entrant, who = find_entrant(store, name, player)
    state = game_with_player(round_games(store, tournament, number), who)
    if not state:
        raise no_seat(tournament, who.name)
    mark_left(store, state, who.name, undo=undo)
    return Changed(load_event(store, tournament), [who.name])

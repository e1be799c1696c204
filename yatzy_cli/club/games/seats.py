"""Seat players who arrive late, and mark those who leave early.

`state.by_seat` has everyone who has ever had a seat in the game, and `state.players` those who are on the board.
A player who has left stays on the board, but one who is unseated does not.
An entry that is marked `with_next` is undone together with the one after it.
"""

import datetime

from yatzy_cli.base import clock
from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, day, listed
from yatzy_cli.base.messages import Command, remedy, warning
from yatzy_cli.club.games.access import add_entry, entry_reader, open_game, refuse_second_table
from yatzy_cli.club.games.lifecycle import readable_game, refuse_crowd, refuse_in_tournament
from yatzy_cli.club.leagues.ended_seasons import minding_ended_seasons
from yatzy_cli.club.leagues.enrolment import enrol_each
from yatzy_cli.club.leagues.forgetting import forget_those_who_are_gone, is_forgotten
from yatzy_cli.club.leagues.nights import game_id_at_table, rounds_being_played
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.entries import BoxFilled, Joined, Left, Recorded, Returned, Swapped, Traded, Unseated
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.names import Ref
from yatzy_cli.core.notation.turns import refuse_if_left
from yatzy_cli.store.transaction import Transaction


def seat_player(store: Transaction, state: GameState, who: Ref) -> GameState:
    """Give the player a new seat, or the one that they had before. Refuse someone who is in the game already."""
    if seated := _own_seat(store, state, who):
        if seated in state.players and not seated.left:
            message = _("{name} is already in game {game}.", name=who.name, game=state.game.id)
            raise YatzyError("duplicate_player", message)
        return add_entry(store, state, Returned(seat=seated.seat))
    refuse_crowd(len(state.by_seat) + 1)
    state = store.state_of(state.game._replace(seats=(*state.game.seats, who)))
    new_seat = len(state.by_seat) - 1
    return add_entry(store, state, Joined(seat=new_seat))


def _own_seat(store: Transaction, state: GameState, who: Ref) -> Contestant | None:
    """Return the seat that the player has or has had, or None. A forgotten namesake's old seat is not theirs."""
    player_id = store.roster.identify(who).id
    for player in state.by_seat:
        if player.id == player_id and (player in state.players or not is_forgotten(store, state, player.seat)):
            return player
    return None


def seat_instead_of(store: Transaction, state: GameState, who: Ref, former: Contestant) -> GameState:
    """Seat a newcomer in place of a player with no scores, at the same place in the order."""
    state = seat_player(store, state, who)
    player_id = store.roster.identify(who).id
    seat = next(player.seat for player in state.players if player.id == player_id)
    state = add_entry(store, state, Swapped(seat=seat, other_seat=former.seat))
    return add_entry(store, state, Unseated(seat=former.seat))


def hand_card_over(store: Transaction, state: GameState, former: Contestant, who: Ref) -> GameState:
    """Give a card, with all that is on it, to someone who is not in the game. One undo takes it back."""
    refuse_second_table(store, state, who)
    seated = seat_player(store, state, who)
    *earlier_entries, joining = seated.game.entries
    assert isinstance(joining, Joined | Returned)
    entries = (*earlier_entries, joining._replace(with_next=True))
    state = store.state_of(seated.game._replace(entries=entries))
    # The two trade cards, which leaves the former player in the new seat, and that seat is then removed.
    state = add_entry(store, state, Traded(seat=former.seat, other_seat=joining.seat, with_next=True))
    return add_entry(store, state, Unseated(seat=joining.seat))


def unseat_player(store: Transaction, state: GameState, name: str) -> GameState:
    """Take a player off the board. Refuse one who has scored, or who is alone in the game."""
    player = entry_reader(store, state).player(name)
    if player.seat in _seats_with_scores(state) or len(state.players) == 1:
        raise YatzyError(
            "player_has_scores",
            _(
                "{name} has scored in game {game}, or is alone in it, and so stays on the board.",
                name=player.name,
                game=state.game.id,
            ),
            remedy("To mark that they left: {command}", command=Command("leave", player.name, game=state.game.id)),
        )
    return add_entry(store, state, Unseated(seat=player.seat))


def _seats_with_scores(state: GameState) -> set[int]:
    """Return the seats that have had a box filled or a result recorded, by an entry that has not been undone."""
    seats = set()
    for entry in state.game.standing_entries():
        if isinstance(entry, BoxFilled):
            seats.add(entry.seat)
        elif isinstance(entry, Recorded):
            seats.update(result.seat for result in entry.results)
    return seats


@writing
@minding_ended_seasons
def join(store: Transaction, game_id: int | None, name: str, *, undo: bool, table: int | None = None) -> GameState:
    """Seat a latecomer, or with `undo` unseat one. `table` gives the game by its table's number on a club night."""
    state = _game_meant(store, game_id, table, "join", name)
    refuse_in_tournament(state, "join")
    if not undo:
        return seat_newcomer(store, state, name)
    unseated = unseat_player(store, state, name)
    forget_those_who_are_gone(store, state, unseated)
    return unseated


def seat_newcomer(store: Transaction, state: GameState, name: str) -> GameState:
    """Seat the player with this name, who is added to the club if the name is new."""
    (who,) = enrol_each(store, [name], company=[player.name for player in state.players])
    refuse_second_table(store, state, who)
    joined = seat_player(store, state, who)
    if state.finished and not joined.finished:
        store.notices.append(
            _("Game {game} is open again, until {name} has a result.", game=state.game.id, name=who.name)
        )
    return joined


def _game_meant(store: Transaction, game_id: int | None, table: int | None, command: str, name: str) -> GameState:
    """Return the game with this id or at this table, or else the current one.

    With neither, refuse if a club night's table may be meant instead, or the current game is finished and not today's.
    `command` and `name` are for the command that the refusal suggests.
    """
    if table is not None:
        if game_id is not None:
            raise UsageError(_("Give either --game or --table."))
        return open_game(store, game_id_at_table(store, table))
    if game_id is not None:
        return open_game(store, game_id)
    today = clock.day_of_play()
    current = readable_game(store, store.bookmarks.current)
    if current and not current.finished and current.game.date == today:
        return current
    # With no current game, a table of any day may be meant.
    tables_out = _ids_of_unfinished_tables(store, today if current else None)
    is_current_among_them = current is not None and current.game.id in tables_out
    if tables_out and not is_current_among_them:
        cause = _("Tonight's tables are game {games}.", games=listed(tables_out))
        way_out = remedy("For one of those: {command}", command=Command(command, name, game=tables_out[-1]))
        code = "ambiguous_game" if current else "no_current_game"
        raise YatzyError(code, cause, way_out)
    if current and current.finished and current.game.date != today:
        cause = _("The current game is finished, and is from {date}.", date=day(current.game.date))
        way_out = remedy("If you mean that one: {command}", command=Command(command, name, game=current.game.id))
        raise YatzyError("ambiguous_game", cause, way_out)
    return open_game(store, game_id=None)


def _ids_of_unfinished_tables(store: Transaction, date: datetime.date | None) -> list[int]:
    """Return the ids of the club nights' games that have no result yet, on that date or with None on any."""
    game_ids: list[int] = []
    for drawn in rounds_being_played(store):
        if date is None or drawn.date == date:
            game_ids += [drawn.tables[number].id for number in drawn.out]
    return game_ids


def mark_left(store: Transaction, state: GameState, name: str, *, undo: bool) -> GameState:
    """Mark that the player has left the game, or with `undo` that they are back."""
    player = entry_reader(store, state).player(name)
    if undo:
        if not player.left:
            message = _("{name} has not left game {game}.", name=player.name, game=state.game.id)
            raise YatzyError("nothing_to_undo", message)
        return add_entry(store, state, Returned(player.seat))
    refuse_if_left(state, player)
    if not player.playing:
        message = _("{name} had a result of {total}, which no longer counts.", name=player.name, total=player.total)
        store.notices.append(warning(message))
    return add_entry(store, state, Left(player.seat))


@writing
@minding_ended_seasons
def leave(store: Transaction, game_id: int | None, name: str, *, undo: bool, table: int | None = None) -> GameState:
    """Mark that the player has left, or with `undo` is back. `table` gives the game by its number on a club night."""
    state = _game_meant(store, game_id, table, "leave", name)
    return mark_left(store, state, name, undo=undo)

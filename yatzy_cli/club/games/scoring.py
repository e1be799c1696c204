"""Change a game's boxes, and take changes back.

`words` are an entry as it was typed, and no game id means the current game.
`minding_ended_seasons` has the user asked before a change to the places or prizes of an ended season is saved.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.games.access import add_entry, entry_reader, open_game, refuse_second_table, refuse_unless_latest
from yatzy_cli.club.leagues.ended_seasons import minding_ended_seasons
from yatzy_cli.club.leagues.forgetting import bring_back_if_forgotten, forget_those_who_are_gone
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.entries import AnyEntry, Joined, Recorded, Returned, Swapped, Unseated
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.undoing import inverse_of, latest_change
from yatzy_cli.core.notation.entries import split_words
from yatzy_cli.core.notation.turns import EntryMaker
from yatzy_cli.store.transaction import Transaction


class BoxChange(NamedTuple):
    before: GameState
    after: GameState


def _make_and_add_entry(
    store: Transaction, game_id: int | None, make_entry: Callable[[EntryMaker], AnyEntry]
) -> BoxChange:
    """Open the game, and save it with the entry that `make_entry` returns."""
    state = open_game(store, game_id)
    maker = EntryMaker(entry_reader(store, state), game_id)
    entry = make_entry(maker)
    store.notices += maker.notices
    return BoxChange(state, add_entry(store, state, entry))


@writing
def score(
    store: Transaction,
    game_id: int | None,
    words: Sequence[str],
    column: int | None = None,
    *,
    shown: GameState | None = None,
) -> BoxChange:
    """Fill a box.

    `shown` is the game as the scorer sees it. The entry was meant for whoever is next there, so it is refused if
    it is someone else's turn by now.
    """

    def make_entry(maker: EntryMaker) -> AnyEntry:
        if shown and shown.next_seat != maker.state.next_seat:
            message = _("The game was changed from another terminal. Check whose turn it is, and enter the line again.")
            raise YatzyError("game_changed", message)
        return maker.score(split_words(words), column)

    return _make_and_add_entry(store, game_id, make_entry)


@writing
@minding_ended_seasons
def correct(store: Transaction, game_id: int | None, words: Sequence[str], column: int | None = None) -> BoxChange:
    """Change the score in a box that is filled."""
    return _make_and_add_entry(store, game_id, lambda maker: maker.correct(split_words(words), column))


@writing
@minding_ended_seasons
def move(store: Transaction, game_id: int | None, words: Sequence[str]) -> BoxChange:
    """Move a score from one box to another."""
    return _make_and_add_entry(store, game_id, lambda maker: maker.move(split_words(words)))


@writing
@minding_ended_seasons
def clear(store: Transaction, game_id: int | None, words: Sequence[str], column: int | None = None) -> BoxChange:
    """Empty a box."""
    return _make_and_add_entry(store, game_id, lambda maker: maker.clear(split_words(words), column))


@writing
@minding_ended_seasons
def undo(store: Transaction, game_id: int | None) -> BoxChange:
    """Take back the game's latest change. With no id, refuse if another game than the current one was changed last."""
    if game_id is None:
        refuse_unless_latest("ambiguous_undo", store, partial(_commands_to_take_back, store))
    state = open_game(store, game_id)
    return BoxChange(state, undo_latest(store, state))


def undo_latest(store: Transaction, state: GameState) -> GameState:
    """Add the entries that take the game's latest change back, and return its new state."""
    before = state
    game = state.game
    _refuse_tournaments_seating(state)
    change = latest_change(game)
    if not change:
        raise YatzyError("nothing_to_undo", _("Game {game} has nothing to take back.", game=game.id))
    for position in change:
        inverse = inverse_of(game, position)
        if isinstance(inverse, Returned):
            _refuse_second_seat(state, inverse.seat)
            bring_back_if_forgotten(store, state, inverse.seat)
            refuse_second_table(store, state, state.by_seat[inverse.seat].ref)
        state = add_entry(store, state, inverse)
    forget_those_who_are_gone(store, before, state)
    return state


def _refuse_second_seat(state: GameState, seat: int) -> None:
    """Refuse to put the seat back on the board if a rename or a merge has given its player another seat there."""
    returning = state.by_seat[seat]
    if any(player.id == returning.id and player.seat != seat for player in state.players):
        cause = _("Taking that back would seat {name} twice in game {game}.", name=returning.name, game=state.game.id)
        way_out = remedy("To empty a box, see: {command}", command=Command("clear", help=True))
        raise YatzyError("duplicate_player", cause, way_out)


def _refuse_tournaments_seating(state: GameState) -> None:
    """Refuse if the latest change was a tournament's seating of a player, which only the tournament can take back."""
    last_two = [type(entry) for entry in state.game.entries[-2:]]
    took_a_new_seat = last_two[-1:] == [Joined]
    took_anothers_seat = last_two == [Swapped, Unseated]
    if state.game.table and (took_a_new_seat or took_anothers_seat):
        cause = _("The latest change at this table is to who sits there, and the tournament takes that back.")
        way_out = remedy("See: {command}", command=Command("tournament join", help=True))
        raise YatzyError("tournament_game", cause, way_out)


def _commands_to_take_back(store: Transaction, game_id: int) -> list[Command]:
    """Return the commands that take back what was last done to a game."""
    state = store.game(game_id)
    if state and state.game.deleted:
        return [Command("restore", game_id)]
    commands = [Command("undo", game=game_id)]
    if state and not state.game.table:
        is_one_result_from_paper = [type(entry) for entry in state.game.entries] == [Recorded]
        if is_one_result_from_paper:
            commands.append(Command("delete", game_id))
    return commands

"""Changing a game's boxes. `words` are an entry as it was typed, and no game id means the current game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, Remedy, on_its_own_line
from yatzy_cli.club.games.access import add_entry, open_game, reader_for
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.entries import AnyEntry, Recorded, Undone
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.notation.entries import split_words
from yatzy_cli.core.notation.turns import EntryMaker
from yatzy_cli.store.transaction import Transaction


class BoxChange(NamedTuple):
    before: GameState
    after: GameState


def _write(store: Transaction, game_id: int | None, entry_of: Callable[[EntryMaker], AnyEntry]) -> BoxChange:
    state = open_game(store, game_id)
    maker = EntryMaker(reader_for(store, state), game_id)
    entry = entry_of(maker)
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
    """`shown` is the game as the scorer sees it. The entry was meant for whoever is next there."""

    def entry_of(maker: EntryMaker) -> AnyEntry:
        if shown and shown.next_seat != maker.state.next_seat:
            message = _("The game was changed from another terminal. Check whose turn it is, and enter the line again.")
            raise YatzyError("game_changed", message)
        return maker.score(split_words(words), column)

    return _write(store, game_id, entry_of)


@writing
def correct(store: Transaction, game_id: int | None, words: Sequence[str], column: int | None = None) -> BoxChange:
    return _write(store, game_id, lambda maker: maker.correct(split_words(words), column))


@writing
def move(store: Transaction, game_id: int | None, words: Sequence[str]) -> BoxChange:
    return _write(store, game_id, lambda maker: maker.move(split_words(words)))


@writing
def clear(store: Transaction, game_id: int | None, words: Sequence[str], column: int | None = None) -> BoxChange:
    return _write(store, game_id, lambda maker: maker.clear(split_words(words), column))


@writing
def undo(store: Transaction, game_id: int | None) -> BoxChange:
    if game_id is None and store.bookmarks.latest and not store.bookmarks.current:
        raise YatzyError(
            "no_current_game",
            _("There is no current game."),
            _("For the one that was last changed:"),
            *_ways_back(store),
        )
    state = open_game(store, game_id)
    if game_id is None and store.bookmarks.latest != state.game.id:
        raise _which_game(store)
    return BoxChange(state, undo_latest(store, state))


def undo_latest(store: Transaction, state: GameState) -> GameState:
    if not state.game.standing_entries():
        raise YatzyError("nothing_to_undo", _("Game {game} has no scores to take back.", game=state.game.id))
    return add_entry(store, state, Undone())


def _ways_back(store: Transaction) -> list[Remedy]:
    """The commands that take back what was last done, in whichever game."""
    latest = store.bookmarks.latest
    state = store.game(latest)
    if state and state.game.deleted:
        return [on_its_own_line(Command("restore", latest))]
    commands = [Command("undo", game=latest)]
    if state and not state.game.table and list(map(type, state.game.entries)) == [Recorded]:
        commands.append(Command("delete", latest))
    return list(map(on_its_own_line, commands))


def _which_game(store: Transaction) -> YatzyError:
    current, latest = store.bookmarks.current, store.bookmarks.latest
    cause = _(
        "Game {current} is the current game, but game {latest} was changed after it. Say which:",
        current=current,
        latest=latest,
    )
    return YatzyError("ambiguous_undo", cause, on_its_own_line(Command("undo", game=current)), *_ways_back(store))

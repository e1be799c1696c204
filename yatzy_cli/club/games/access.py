"""This module holds what every use case on a game starts and ends with: finding the game, and adding an entry to it.

An entry is one thing that happened in a game, such as a score or an undo. A `GameState` is what the entries add up to.
The store's bookmarks say which game is current and which was changed last. They are kept in the file `STATE`.
A drawn table is a game of a league's club night. `game.table` is set only for a tournament's game.
"""

from collections.abc import Callable

from yatzy_cli.base import clock
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, on_its_own_line, remedy
from yatzy_cli.core.game.entries import AnyEntry, Recorded, Scored
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.names import Ref, name_key
from yatzy_cli.core.notation.entries import EntryReader
from yatzy_cli.store.layout import STATE
from yatzy_cli.store.transaction import Transaction


def open_game(store: Transaction, game_id: int | None, *, deleted_too: bool = False) -> GameState:
    """Return the game with this id, or with None the current one. Refuse a deleted game, unless `deleted_too`."""
    if game_id is None:
        game_id = _current_game_id(store)
    state = store.game(game_id)
    if state is None:
        cause = _("There is no game {game}.", game=game_id)
        raise YatzyError("unknown_game", cause, remedy("To see the games: {command}", command=Command("games")))
    if state.game.deleted and not deleted_too:
        cause = _("Game {game} is deleted.", game=game_id)
        to_restore = remedy("To bring it back: {command}", command=Command("restore", game_id))
        way_out = "" if state.game.table else to_restore
        raise YatzyError("game_deleted", cause, way_out)
    return state


def _current_game_id(store: Transaction) -> int:
    """Return the id of the current game. Refuse if there is none, or if the file that says so is damaged."""
    if STATE in store.damage:
        raise store.damage[STATE]
    if not store.bookmarks.current:
        way_out = remedy(
            "Start one with {start}, or pick one with {pick}.",
            start=Command("play", "Anna", "Bo"),
            pick=Command("resume", "ID"),
        )
        raise YatzyError("no_current_game", _("There is no current game."), way_out)
    return store.bookmarks.current


def refuse_unless_latest(code: str, store: Transaction, commands_for: Callable[[int], list[Command]]) -> None:
    """Refuse a command that names no game, if another game than the current one was changed last.

    `code` is the error's code, unless there is no current game at all.
    `commands_for` takes a game's id, and returns what could be typed to mean that game.
    """
    current = store.bookmarks.current
    latest = store.bookmarks.latest
    if not latest or latest == current or STATE in store.damage:
        return
    if not current:
        heading = _("For the one that was last changed:")
        lines = [on_its_own_line(command) for command in commands_for(latest)]
        raise YatzyError("no_current_game", _("There is no current game."), heading, *lines)
    cause = _(
        "Game {current} is the current game, but game {latest} was changed after it. Say which:",
        current=current,
        latest=latest,
    )
    commands = commands_for(current)[:1] + commands_for(latest)
    lines = [on_its_own_line(command) for command in commands]
    raise YatzyError(code, cause, *lines)


def entry_reader(store: Transaction, state: GameState) -> EntryReader:
    """Return a reader of typed entries for this game. It also knows the players by the names of merged duplicates.

    At a tournament's table, it refuses the name of an entrant who sits elsewhere.
    """
    merged = (player for player in store.roster.players.values() if player.merged_into)
    aliases = {name_key(player.name): store.roster.kept(player).id for player in merged}
    if state.game.table is None:
        return EntryReader(state, aliases)
    from yatzy_cli.club.tournaments.access import entrant_guard  # An ordinary `score` imports nothing of tournaments.

    return EntryReader(state, aliases, entrant_guard(store, state, state.game.table))


def now() -> str:
    return clock.now().isoformat(timespec="seconds")


def stamped(entry: AnyEntry) -> AnyEntry:
    """Return the entry with the present time on it."""
    return entry._replace(at=now())


def being_played(game: Game) -> Game:
    """Return the game marked as started, scored or resumed just now, which shows it to the server's visitors."""
    return game.with_local(played_at=clock.now())


def add_entry(store: Transaction, state: GameState, entry: AnyEntry) -> GameState:
    """Save the game with one more entry, and return its new state.

    A score or a result also marks the game as being played.
    If a tournament's game is finished afterwards, the user is warned of any change in who should have made the cut.
    """
    game = state.game.after(stamped(entry))
    if isinstance(entry, Scored | Recorded):
        game = being_played(game)
    after = store.state_of(game)
    store.save_game(after.game)
    if state.game.table and after.finished:
        from yatzy_cli.club.tournaments.access import warn_of_changed_cut

        warn_of_changed_cut(store, state.game.table)
    return after


def refuse_if_changed(state: GameState, version: int | None) -> None:
    """Refuse if the game has changed since the user saw it at `version`. With None, nothing is checked."""
    if version is None or version == state.game.version:
        return
    if state.game.table_number:
        message = _("Someone else has changed this table meanwhile. Look at it again.")
    else:
        message = _("Someone else has changed this game meanwhile. Look at it again.")
    raise YatzyError("game_changed", message)


def refuse_second_table(store: Transaction, state: GameState, who: Ref) -> None:
    """Refuse a seat at a drawn table to someone who sits at another table of that draw."""
    drawn = state.game.drawn
    if drawn is None:
        return
    for game in store.summaries.survey().games:
        if game.drawn is None or game.drawn.draw != drawn.draw:
            continue
        if game.id == state.game.id or game.deleted:
            continue
        if any(result.player == who for result in game.stayed):
            cause = _("{name} sits at table {table} in this round.", name=who.name, table=game.drawn.number)
            way_out = remedy("First: {command}", command=Command("join", who.name, game=game.id, undo=True))
            raise YatzyError("duplicate_player", cause, way_out)

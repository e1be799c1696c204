"""What every use case on a game starts and ends with: finding the game, and adding an entry to it."""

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
    """Return the game with this id, or else the current one."""
    if game_id is None:
        if STATE in store.damage:
            raise store.damage[STATE]
        if not (game_id := store.bookmarks.current):
            raise YatzyError(
                "no_current_game",
                _("There is no current game."),
                remedy(
                    "Start one with {start}, or pick one with {pick}.",
                    start=Command("play", "Anna", "Bo"),
                    pick=Command("resume", "ID"),
                ),
            )
    state = store.game(game_id)
    if state is None:
        cause = _("There is no game {game}.", game=game_id)
        raise YatzyError("unknown_game", cause, remedy("To see the games: {command}", command=Command("games")))
    if state.game.deleted and not deleted_too:
        way_out = remedy("To bring it back: {command}", command=Command("restore", game_id))
        cause = _("Game {game} is deleted.", game=game_id)
        raise YatzyError("game_deleted", cause, "" if state.game.table else way_out)
    return state


def refuse_unless_latest(code: str, store: Transaction, ways: Callable[[int], list[Command]]) -> None:
    """Refuse a command that names no game, if another game than the current one was changed last.

    `ways` returns what could be typed to mean a game.
    """
    current = store.bookmarks.current
    latest = store.bookmarks.latest
    if latest in (0, current) or STATE in store.damage:
        return
    if not current:
        heading = _("For the one that was last changed:")
        raise YatzyError(
            "no_current_game", _("There is no current game."), heading, *map(on_its_own_line, ways(latest))
        )
    cause = _(
        "Game {current} is the current game, but game {latest} was changed after it. Say which:",
        current=current,
        latest=latest,
    )
    raise YatzyError(code, cause, *map(on_its_own_line, [*ways(current)[:1], *ways(latest)]))


def reader_for(store: Transaction, state: GameState) -> EntryReader:
    merged = (player for player in store.roster.players.values() if player.merged_into)
    aliases = {name_key(player.name): store.roster.kept(player).id for player in merged}
    if state.game.table is None:
        return EntryReader(state, aliases)
    from yatzy_cli.club.tournaments.access import entrant_guard  # An ordinary `score` imports nothing of tournaments.

    return EntryReader(state, aliases, entrant_guard(store, state, state.game.table))


def now() -> str:
    return clock.now().isoformat(timespec="seconds")


def stamped(entry: AnyEntry) -> AnyEntry:
    return entry._replace(at=now())


def being_played(game: Game) -> Game:
    """Return the game marked as started, scored or resumed just now, which shows it to the room."""
    return game.with_local(played_at=clock.now())


def add_entry(store: Transaction, state: GameState, entry: AnyEntry) -> GameState:
    game = state.game.after(stamped(entry))
    after = store.state_of(being_played(game) if isinstance(entry, Scored | Recorded) else game)
    store.save_game(after.game)
    if state.game.table and after.finished:
        from yatzy_cli.club.tournaments.access import warn_of_changed_cut

        warn_of_changed_cut(store, state.game.table)
    return after


def refuse_if_changed(state: GameState, version: int | None) -> None:
    """`version` is the game's as it was shown to whoever makes the change."""
    if version not in (None, state.game.version):
        of_a_table = _("Someone else has changed this table meanwhile. Look at it again.")
        of_a_game = _("Someone else has changed this game meanwhile. Look at it again.")
        raise YatzyError("game_changed", of_a_table if state.game.table_number else of_a_game)


def refuse_second_table(store: Transaction, state: GameState, who: Ref) -> None:
    """Refuse a seat at a drawn table to someone who sits at another table of that draw."""
    drawn = state.game.drawn
    if drawn is None:
        return
    for game in store.summaries.survey().games:
        if game.drawn is None or game.drawn.draw != drawn.draw or game.id == state.game.id or game.deleted:
            continue
        if any(result.player == who for result in game.stayed):
            cause = _("{name} sits at table {table} in this round.", name=who.name, table=game.drawn.number)
            way_out = remedy("First: {command}", command=Command("join", who.name, game=game.id, undo=True))
            raise YatzyError("duplicate_player", cause, way_out)

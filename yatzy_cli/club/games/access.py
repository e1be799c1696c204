"""What every use case on a game starts and ends with: finding the game, and adding an entry to it."""

import datetime

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.facts import Entry
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.entries import EntryReader
from yatzy_cli.store.transaction import STATE, Transaction


def open_game(ledger: Transaction, game_id: int | None, *, deleted_too: bool = False) -> GameState:
    """The game with this id, or else the current one."""
    if game_id is None:
        if STATE in ledger.damage:
            raise ledger.damage[STATE]
        if not (game_id := ledger.bookmarks.current):
            raise YatzyError(
                "no_current_game",
                _("There is no current game."),
                _("Start one with yatzy new-game Anna Bo, or pick one with yatzy resume ID."),
            )
    state = ledger.game(game_id)
    if state is None:
        cause = _("There is no game {game}.", game=game_id)
        raise YatzyError("unknown_game", cause, _("To see the games: {command}", command="yatzy games"))
    if state.game.deleted and not deleted_too:
        way_out = _("To bring it back: {command}", command=f"yatzy restore {game_id}")
        cause = _("Game {game} is deleted.", game=game_id)
        raise YatzyError("game_deleted", cause, "" if state.game.table else way_out)
    return state


def reader_for(ledger: Transaction, state: GameState) -> EntryReader:
    merged = (player for player in ledger.roster.players.values() if player.merged_into)
    aliases = {name_key(player.name): ledger.roster.kept(player).id for player in merged}
    if state.game.table is None:
        return EntryReader(state, aliases)
    from yatzy_cli.club.tournaments.access import entrant_guard  # An ordinary `score` imports nothing of tournaments.

    return EntryReader(state, aliases, entrant_guard(ledger, state, state.game.table))


def stamped(entry: Entry) -> Entry:
    return entry._replace(at=datetime.datetime.now().astimezone().isoformat(timespec="seconds"))


def add_entry(ledger: Transaction, state: GameState, entry: Entry) -> GameState:
    after = ledger.state_of(state.game.after(stamped(entry)))
    ledger.save_game(after.game)
    if state.game.table and after.finished:
        from yatzy_cli.club.tournaments.access import warn_of_changed_cut

        warn_of_changed_cut(ledger, state.game.table)
    return after

"""This module migrates format 3 to format 4.

Format 3 rewrote each file only when it was changed, and left some things from formats 1 and 2 to be worked out
whenever they were needed. These steps work them out once.

A receipt says what an import brought. A copy of a game "gave way" if an import chose another copy's entries over its
own, and it is then kept as a deleted game.

`Tables` are the tables of one database file, and `around` answers questions about the store's other files.
"""

import contextlib
from collections.abc import Iterable

from msgspec import field

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.core.codec import from_document, to_document
from yatzy_cli.core.combining.receipts import GameReceipt, Receipt, TournamentReceipt
from yatzy_cli.core.game.copies import GivenUp, given_up_in, leads_to, shared_entries, with_given_up
from yatzy_cli.core.game.detail_keys import history_of
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import fingerprint, summarise
from yatzy_cli.core.history import OLDEST, Change, History
from yatzy_cli.core.league.club_keys import all_columns_key, roster_of
from yatzy_cli.core.league.seasons import closed_seasons
from yatzy_cli.core.names import Ref, name_key
from yatzy_cli.store.formats.database import Tables
from yatzy_cli.store.formats.game import GameFile, checked_game
from yatzy_cli.store.layout import game_file, tournament_file
from yatzy_cli.store.migrations.surroundings import Step, Surroundings, without
from yatzy_cli.store.records import ClubFile, TournamentFile


class _OldGameReceipt(GameReceipt, frozen=True):
    entries_after: int | None = None  # type: ignore[assignment]


class _OldTournamentReceipt(TournamentReceipt, frozen=True):
    before: tuple[Change, ...] = field(default=(), name="changes")  # Format 1 kept a copy, having no changes to name.


class _OldReceipt(Receipt, frozen=True):
    games: tuple[_OldGameReceipt, ...]
    tournaments: tuple[_OldTournamentReceipt, ...]


def _stored_game(game_id: int, around: Surroundings) -> Game | None:
    """Return that game of the store, or None if its file is missing or damaged."""
    with contextlib.suppress(YatzyError):
        tables = around.file(game_file(game_id))
        game = from_document(tables, GameFile).read(game_id)
        return checked_game(game)
    return None


def _migrate_game(tables: Tables, around: Surroundings) -> Tables:
    # The key of a game from before format 3 went by its number, and now goes by its uid like any other.
    local = [without(document, "keyed_by_number") for document in tables.get("local", [])]
    return _with_copies_that_gave_way(tables | {"local": local}, around)


def _with_copies_that_gave_way(tables: Tables, around: Surroundings) -> Tables:
    """Write into the game's history which copies gave way to it. Format 2 said that only in a receipt."""
    kept_ids: list[int] = []
    for head in tables.get("game", []):
        uid = str(head.get("uid"))
        kept_ids += around.copies_that_gave_way(uid)
    if not kept_ids:
        return tables
    game = from_document(tables, GameFile).read(game_id=0)
    game = _with_copies_in_history(game, kept_ids, around)
    return tables | {"changes": to_document(list(game.history))}


def _player_key(seat: Ref) -> str:
    return name_key(seat.name)


def _with_copies_in_history(game: Game, kept_ids: Iterable[int], around: Surroundings) -> Game:
    """Return the game, with a note in its history of each copy that gave way. `kept_ids` are the games that keep those.

    A copy needs no note if it has one already, or if it has all of this game's entries.
    """
    for kept_id in kept_ids:
        kept = _stored_game(kept_id, around)
        noted_uids = {copy.kept_as for copy in given_up_in(game.history)}
        if kept and kept.uid not in noted_uids and not leads_to(game, kept, _player_key):
            shared = shared_entries(game, kept, _player_key)
            copy = GivenUp(kept.seats, kept.entries, shared, kept.uid)
            game = game._replace(history=with_given_up(history_of(game), copy))
    return game


def _migrate_club(tables: Tables, around: Surroundings) -> Tables:
    """Mark each season that has ended as counted in the old way, so that it keeps its points.

    In the old way, a game had no contest for the best column if one player had only a total.
    """
    history = History(from_document(tables, ClubFile).changes)
    marks = {}
    for league in roster_of(history).leagues.values():
        for season in closed_seasons(league.seasons, around.today()):
            marks[all_columns_key(league, season)] = {"label": season.label}
    history = history.with_values(marks, oldest=True)
    return {"changes": to_document(list(history))}


def _migrate_receipt(tables: Tables, around: Surroundings) -> Tables:
    old = from_document(tables, _OldReceipt)
    if old.head.unimported:
        around = Surroundings()  # Nothing more will be done with it, so the games need not be read.
    games = [_migrate_game_receipt(brought, around) for brought in old.games]
    tournaments = [_migrate_tournament_receipt(brought, around) for brought in old.tournaments]
    return tables | {"games": to_document(games), "tournaments": to_document(tournaments)}


def _migrate_game_receipt(brought: _OldGameReceipt, around: Surroundings) -> GameReceipt:
    """Return a game's part of a receipt, with the count of entries or the changes that an older format left out."""
    if brought.entries_after is None:
        return brought._replace(entries_after=_entries_imported(brought.game, around))
    if not brought.earlier:  # That is the id of the game that keeps a copy which gave way, or 0 for none.
        return brought
    game = _stored_game(brought.game, around)
    if not game:
        return brought
    # The change that `_migrate_game` makes belongs to this import, and must go when that is taken back.
    kept_ids = around.copies_that_gave_way(game.uid)
    history = _with_copies_in_history(game, kept_ids, around).history
    added = tuple(change.id for change in history if change.id not in history_of(game).changes)
    return brought._replace(added=brought.added + added, known=brought.known + added)


def _entries_imported(game_id: int, around: Surroundings) -> int:
    """Return how many entries a game had when it came in, which format 1 did not note."""
    game = _stored_game(game_id, around)
    if game is None or not game.entries:
        return 0
    if not game.entries[0].at:  # It came from a spreadsheet, and only the entries that were made here have a time.
        return sum(not entry.at for entry in game.entries)
    with contextlib.suppress(YatzyError):
        if game.origin and fingerprint(summarise(GameState(game))) != game.origin.fingerprint:
            return len(game.entries) - 1  # At least the last one was made here.
    return len(game.entries)


def _migrate_tournament_receipt(brought: _OldTournamentReceipt, around: Surroundings) -> TournamentReceipt:
    """Return a tournament's part of a receipt, with the ids of the changes that the import brought.

    Format 1 kept a copy of the tournament instead, in `before`, so the ids are worked out from that.
    """
    if not brought.before:
        return TournamentReceipt(brought.id, brought.new, brought.added, brought.known)
    before = tuple(change.id for change in brought.before)
    if brought.new:
        return TournamentReceipt(brought.id, new=True, added=before, known=before)
    keys_before = {change.key for change in brought.before}
    added = tuple(
        change.id
        for change in _tournament_changes(brought.id, around)
        if change.stamp == OLDEST and change.key not in keys_before
    )
    return TournamentReceipt(brought.id, new=False, added=added, known=before + added)


def _tournament_changes(tournament_id: str, around: Surroundings) -> tuple[Change, ...]:
    """Return the changes in the tournament's file, or none if that is missing or damaged."""
    with contextlib.suppress(YatzyError):
        return from_document(around.file(tournament_file(tournament_id)), TournamentFile).changes
    return ()


STEPS: dict[str, Step] = {"club": _migrate_club, "games": _migrate_game, "imports": _migrate_receipt}

"""From format 3 to format 4.

Format 3 rewrote each file only when it was changed, and left some things from formats 1 and 2 to be worked out
whenever they were needed. These steps work them out once.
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


class _GameReceipt(GameReceipt, frozen=True):
    entries_after: int | None = None  # type: ignore[assignment]


class _TournamentReceipt(TournamentReceipt, frozen=True):
    before: tuple[Change, ...] = field(default=(), name="changes")  # Format 1 kept a copy, having no changes to name.


class _Receipt(Receipt, frozen=True):
    games: tuple[_GameReceipt, ...]
    tournaments: tuple[_TournamentReceipt, ...]


def _stored_game(game_id: int, around: Surroundings) -> Game | None:
    with contextlib.suppress(YatzyError):
        return checked_game(from_document(around.file(game_file(game_id)), GameFile).read(game_id))
    return None


def _game(tables: Tables, around: Surroundings) -> Tables:
    # The key of a game from before format 3 went by its number, and now goes by its uid like any other.
    local = [without(document, "keyed_by_number") for document in tables.get("local", [])]
    return _with_copies_that_gave_way(tables | {"local": local}, around)


def _with_copies_that_gave_way(tables: Tables, around: Surroundings) -> Tables:
    """Write into the game's history which copies gave way to it. Format 2 said that only in a receipt."""
    uids = [str(head.get("uid")) for head in tables.get("game", [])]
    kept_ids = [game_id for uid in uids for game_id in around.copies_that_gave_way(uid)]
    if not kept_ids:
        return tables
    game = _knowing_its_copies(from_document(tables, GameFile).read(0), kept_ids, around)
    return tables | {"changes": to_document(list(game.history))}


def _who(seat: Ref) -> str:
    return name_key(seat.name)


def _knowing_its_copies(game: Game, kept_ids: Iterable[int], around: Surroundings) -> Game:
    for kept_id in kept_ids:
        kept = _stored_game(kept_id, around)
        known = {copy.kept_as for copy in given_up_in(game.history)}
        if kept and kept.uid not in known and not leads_to(game, kept, _who):
            copy = GivenUp(kept.seats, kept.entries, shared_entries(game, kept, _who), kept.uid)
            game = game._replace(history=with_given_up(history_of(game), copy))
    return game


def _club(tables: Tables, around: Surroundings) -> Tables:
    """Let each season that has ended keep its points: there, one total alone left a game with no column's contest."""
    history = History(from_document(tables, ClubFile).changes)
    kept = {
        all_columns_key(league, season): {"label": season.label}
        for league in roster_of(history).leagues.values()
        for season in closed_seasons(league.seasons, around.today())
    }
    return {"changes": to_document(list(history.with_values(kept, oldest=True)))}


def _receipt(tables: Tables, around: Surroundings) -> Tables:
    old = from_document(tables, _Receipt)
    if old.head.unimported:
        around = Surroundings()  # Nothing more will be done with it, so the games need not be read.
    games = [_game_receipt(brought, around) for brought in old.games]
    tournaments = [_tournament_receipt(brought, around) for brought in old.tournaments]
    return tables | {"games": to_document(games), "tournaments": to_document(tournaments)}


def _game_receipt(brought: _GameReceipt, around: Surroundings) -> GameReceipt:
    if brought.entries_after is None:
        return brought._replace(entries_after=_entries_imported(brought.game, around))
    if not brought.earlier or not (game := _stored_game(brought.game, around)):
        return brought
    # The change that `_game` makes belongs to this import, and must go when that is taken back.
    history = _knowing_its_copies(game, around.copies_that_gave_way(game.uid), around).history
    added = tuple(change.id for change in history if change.id not in history_of(game).changes)
    return brought._replace(added=brought.added + added, known=brought.known + added)


def _entries_imported(game_id: int, around: Surroundings) -> int:
    """Return how many entries a game had when it came in, which format 1 did not note."""
    game = _stored_game(game_id, around)
    if game is None or not game.entries:
        return 0
    if not game.entries[0].at:  # It came from a table, and only the entries that were made here have a time.
        return sum(not entry.at for entry in game.entries)
    with contextlib.suppress(YatzyError):
        if game.origin and fingerprint(summarise(GameState(game))) != game.origin.fingerprint:
            return len(game.entries) - 1  # At least the last one was made here.
    return len(game.entries)


def _tournament_receipt(brought: _TournamentReceipt, around: Surroundings) -> TournamentReceipt:
    """Name the changes that an import in format 1 brought, in place of the copy that it kept."""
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
    with contextlib.suppress(YatzyError):
        return from_document(around.file(tournament_file(tournament_id)), TournamentFile).changes
    return ()


STEPS: dict[str, Step] = {"club": _club, "games": _game, "imports": _receipt}

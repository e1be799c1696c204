"""This module migrates a store's old files in memory, with its other files at hand.

A receipt says what an import brought. A copy of a game "gave way" if an import chose another copy's entries over its
own, and it is then kept as a deleted game.
"""

import contextlib
from collections import defaultdict
from functools import cached_property

from msgspec import field

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.core.codec import from_document
from yatzy_cli.core.combining.receipts import ReceiptHead
from yatzy_cli.core.stored import Stored
from yatzy_cli.store.folder import Folder
from yatzy_cli.store.formats import database
from yatzy_cli.store.formats.database import Contents, Tables
from yatzy_cli.store.formats.game import uid_in
from yatzy_cli.store.layout import DATABASE_FILE, game_file, kind_of
from yatzy_cli.store.migrations.steps import migrated
from yatzy_cli.store.migrations.surroundings import Surroundings


class _BroughtGame(Stored, frozen=True):
    game: int
    earlier: int = 0  # This deleted game keeps the copy that gave way. It is 0 for none.


class _BroughtTournament(Stored, frozen=True):
    id: str


class _Receipt(Stored, frozen=True):
    """The part of a receipt that the steps for other files ask about."""

    heads: tuple[ReceiptHead] = field(name="import")
    games: tuple[_BroughtGame, ...]
    tournaments: tuple[_BroughtTournament, ...]


class OldFiles:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._around = Surroundings(
            uid_of=self._uid_of,
            file=self._other_file,
            unimported_ids=self._unimported_ids,
            copies_that_gave_way=lambda uid: self._kept_copies.get(uid, ()),
        )

    def migrated(self, name: str, contents: Contents) -> Tables:
        return migrated(kind_of(name), contents, self._around)

    def _uid_of(self, game_id: int) -> str | None:
        """Return the uid in the game's file, even if that is set aside, or None if there is none to be read."""
        for place in ("", "set-aside/"):
            with contextlib.suppress(OSError):
                data = self._folder.read(place + game_file(game_id)) or b""
                if uid := uid_in(data):
                    return uid
        return None

    def _other_file(self, name: str) -> Tables | None:
        """Return the file's tables in format 3 or later, or None if it is missing or damaged."""
        # It stops at format 3, since the steps from there ask about each other's files.
        with contextlib.suppress(YatzyError, IsADirectoryError, PermissionError):
            if contents := database.read(lambda: self._folder.read(name), name):
                return migrated(kind_of(name), contents, self._around, target=3)
        return None

    @cached_property
    def _receipts(self) -> list[_Receipt]:
        """Return the receipts that can be read, in the order of their numbers."""
        receipts = []
        for name in sorted(self._folder.listing("imports"), key=lambda name: (len(name), name)):
            if DATABASE_FILE.fullmatch(f"imports/{name}"):
                with contextlib.suppress(YatzyError):
                    receipts.append(from_document(self._other_file(f"imports/{name}"), _Receipt))
        return receipts

    def _unimported_ids(self) -> list[str]:
        """Return the ids of the players, leagues and tournaments in the imports that were taken back."""
        ids: list[str] = []
        for receipt in self._receipts:
            if receipt.heads[0].unimported:
                ids += receipt.heads[0].newcomers
                ids += [tournament.id for tournament in receipt.tournaments]
        return ids

    @cached_property
    def _kept_copies(self) -> dict[str | None, list[int]]:
        """Map a game's uid to the deleted games that keep the copies which gave way to it."""
        standing = [receipt for receipt in self._receipts if not receipt.heads[0].unimported]
        copies = defaultdict(list)
        for receipt in standing:
            for brought in receipt.games:
                if brought.earlier:
                    copies[self._uid_of(brought.game)].append(brought.earlier)
        return copies

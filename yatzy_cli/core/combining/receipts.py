"""This module declares an import's receipt, which lists what it added and changed so that it can be taken back."""

from msgspec import field

from yatzy_cli.core.game.copies import Log
from yatzy_cli.core.stored import FromOne, FromZero, Id, Stored


class ReceiptHead(Stored, frozen=True):
    number: int
    unimported: bool = field(name="taken_back")
    club_changes: tuple[str, ...] = ()
    newcomers: tuple[str, ...] = ()  # These are the ids of the players and leagues that it brought.


class GameReceipt(Stored, frozen=True):
    game: FromOne
    new: bool
    # These are how many entries the game had before and after the import.
    entries_before: FromZero
    entries_after: FromZero
    added: tuple[str, ...] = ()  # These are the ids of the changes that the import brought.
    known: tuple[str, ...] = ()  # These are the ids of all the changes that the game had afterwards.
    earlier: FromZero = 0  # This is the id of the deleted game that keeps the entries that gave way, or 0.
    replaced: Log | None = None  # This is what it had, if the other store's copy with the same scores took its place.
    got_table: bool = False  # It was here as an ordinary game, and the import brought its tournament.


class TournamentReceipt(Stored, frozen=True):
    id: Id
    new: bool
    added: tuple[str, ...] = ()  # These are the ids of the changes that the import brought.
    known: tuple[str, ...] = ()  # These are the ids of all the changes that the tournament had afterwards.


class ImportedCopy(Stored, frozen=True):
    """A conflict copy in the store's own folder."""

    file: str
    checksum: int


class Receipt(Stored, frozen=True):
    """What an import added and changed, so that it can be taken back."""

    heads: tuple[ReceiptHead] = field(name="import")
    games: tuple[GameReceipt, ...]
    tournaments: tuple[TournamentReceipt, ...]
    copies: tuple[ImportedCopy, ...]

    @property
    def head(self) -> ReceiptHead:
        return self.heads[0]

    def with_head(self, **changes: object) -> "Receipt":
        return self._replace(heads=(self.head._replace(**changes),))

"""What the store's files hold, apart from games: the club, the state, a tournament, and an import's receipt."""

from msgspec import field

from yatzy_cli.core.history import Change
from yatzy_cli.core.names import Ref
from yatzy_cli.core.stored import FromOne, FromZero, Id, Stored


class ClubFile(Stored, frozen=True):
    changes: tuple[Change, ...]


class Bookmarks(Stored, frozen=True):
    next_game: FromOne
    current: FromZero  # 0 for none
    latest: FromZero  # the game that was last changed or picked


class StateFile(Stored, frozen=True):
    """What is this store's own."""

    state: tuple[Bookmarks]
    renamed: tuple[Ref, ...]  # tournaments, so that showing their games takes none of their files


class TournamentHead(Stored, frozen=True):
    id: Id
    unimported: bool = field(name="taken_back")


class GameNumber(Stored, frozen=True):
    uid: Id
    id: FromOne  # in this store


class TournamentFile(Stored, frozen=True):
    tournament: tuple[TournamentHead]
    games: tuple[GameNumber, ...]
    changes: tuple[Change, ...]

    @property
    def game_ids(self) -> dict[str, int]:
        return {game.uid: game.id for game in self.games}


class ReceiptHead(Stored, frozen=True):
    number: int
    unimported: bool = field(name="taken_back")
    club_changes: tuple[str, ...] = ()
    newcomers: tuple[str, ...] = ()  # the ids of the players and leagues that it brought


class GameReceipt(Stored, frozen=True):
    game: FromOne
    new: bool
    entries_before: FromZero
    entries_after: FromZero | None = None  # format 1 did not note it for a new game
    added: tuple[str, ...] = ()  # changes that the import brought
    known: tuple[str, ...] = ()  # all the changes that the game had afterwards
    earlier: FromZero = 0  # the deleted game that has the entries that gave way
    got_table: bool = False  # It was here as an ordinary game, and the import brought its tournament.


class TournamentReceipt(Stored, frozen=True):
    id: Id
    new: bool
    added: tuple[str, ...] = ()
    known: tuple[str, ...] = ()
    before: tuple[Change, ...] = field(default=(), name="changes")  # format 1 kept a copy, having no changes to name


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

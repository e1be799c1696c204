"""The receipt of each import: what it added and changed, so that it can be taken back."""

import contextlib
import re
import zlib
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.core.documents import Section
from yatzy_cli.core.history import NO_HISTORY, History
from yatzy_cli.store.damage import DamagedFileError, Stray, stray
from yatzy_cli.store.formats.changes import change_documents, read_history
from yatzy_cli.store.formats.database import Tables, only_document
from yatzy_cli.store.transaction import Transaction

_FILE = re.compile(r"([1-9][0-9]{0,8})\.json")


class GameReceipt(NamedTuple):
    game: int
    new: bool
    entries_before: int
    entries_after: int | None  # format 1 did not note it for a new game
    added: tuple[str, ...] = ()  # changes that the import brought
    known: tuple[str, ...] = ()  # all the changes that the game had afterwards
    earlier: int = 0  # the deleted game that has the entries that gave way
    got_table: bool = False  # It was here as an ordinary game, and the import brought its tournament.


class TournamentReceipt(NamedTuple):
    id: str
    new: bool
    added: tuple[str, ...]
    known: tuple[str, ...]
    before: History = NO_HISTORY  # format 1 kept a copy, having no changes to name


class Receipt(NamedTuple):
    number: int
    games: list[GameReceipt]
    tournaments: list[TournamentReceipt]
    club_changes: list[str]
    newcomers: list[str]  # the ids of the players and leagues that it brought
    copies: dict[str, int]  # the store's own conflict copies that it read, with their checksums
    taken_back: bool = False


def receipt_tables(receipt: Receipt) -> Tables:
    head = {key: getattr(receipt, key) for key in ("number", "taken_back", "club_changes", "newcomers")}
    return {
        "import": [head],
        "games": [game._asdict() for game in receipt.games],
        "tournaments": [
            {
                "id": each.id,
                "new": each.new,
                "added": each.added,
                "known": each.known,
                "changes": change_documents(each.before),
            }
            for each in receipt.tournaments
        ],
        "copies": [{"file": name, "checksum": checksum} for name, checksum in receipt.copies.items()],
    }


def _ids(section: Section, key: str) -> tuple[str, ...]:
    return section.each(key, str, [])


def read_receipt(tables: Section, number: int) -> Receipt:
    head = only_document(tables, "import")
    games = [
        GameReceipt(
            each.number("game", 1),
            each.get("new", bool),
            each.number("entries_before", 0),
            each.number("entries_after", 0) if "entries_after" in each else None,
            _ids(each, "added"),
            _ids(each, "known"),
            each.number("earlier", 0, default=0),
            each.get("got_table", bool, False),
        )
        for each in tables.tables("games")
    ]
    tournaments = [
        TournamentReceipt(
            each.id(), each.get("new", bool), _ids(each, "added"), _ids(each, "known"), read_history(each)
        )
        for each in tables.tables("tournaments")
    ]
    copies = {each.get("file", str): each.get("checksum", int) for each in tables.tables("copies")}
    changes, newcomers = list(_ids(head, "club_changes")), list(_ids(head, "newcomers"))
    return Receipt(number, games, tournaments, changes, newcomers, copies, head.get("taken_back", bool))


class Receipts:
    def __init__(self, store: Transaction) -> None:
        self._store = store

    def numbers(self) -> list[int]:
        return sorted(
            int(found[1]) for name in self._store.folder.listing("imports") if (found := _FILE.fullmatch(name))
        )

    def save(self, receipt: Receipt) -> None:
        self._store.save(f"imports/{receipt.number}.json", receipt_tables(receipt))

    def load(self, number: int) -> Receipt | None:
        return self._store.load(f"imports/{number}.json", lambda tables: read_receipt(tables, number))

    def has_taken_back(self, item_id: str) -> bool:
        """Whether an import that brought this player, league or tournament has been taken back."""
        for number in self.numbers():
            with contextlib.suppress(DamagedFileError):
                receipt = self.load(number)
                if (
                    receipt
                    and receipt.taken_back
                    and item_id in (*receipt.newcomers, *(each.id for each in receipt.tournaments))
                ):
                    return True
        return False

    def that_brought(self, games: Collection[int]) -> list[int]:
        found = []
        for number in self.numbers():
            with contextlib.suppress(DamagedFileError):
                receipt = self.load(number)
                if (
                    receipt
                    and not receipt.taken_back
                    and any(each.new and each.game in games for each in receipt.games)
                ):
                    found.append(number)
        return found

    def as_a_copy(self, path: Path) -> dict[str, int]:
        """For a file that lies in this store, its name there and its checksum."""
        with contextlib.suppress(ValueError, OSError):
            name = path.resolve().relative_to(self._store.root.resolve()).as_posix()
            return {name: zlib.crc32(path.read_bytes())}
        return {}

    def strays(self, names: Sequence[str]) -> list[Stray]:
        imported: dict[str, int] = {}
        for number in self.numbers() if names else ():
            with contextlib.suppress(DamagedFileError):
                receipt = self.load(number)
                imported |= receipt.copies if receipt and not receipt.taken_back else {}
        root = self._store.root
        return [
            stray(root, name)._replace(
                imported=name in imported and self.as_a_copy(root / name) == {name: imported[name]}
            )
            for name in names
        ]

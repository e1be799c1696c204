"""The receipt of an import: what it added and changed, so that it can be taken back."""

import re
from typing import TYPE_CHECKING, NamedTuple

from yatzy_cli.core.documents import Section
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.store.formats.database import only_document
from yatzy_cli.store.formats.game import MAX_ID, read_id
from yatzy_cli.store.formats.tournament import read_tournament, tournament_tables

if TYPE_CHECKING:
    from yatzy_cli.store.transaction import Transaction

IMPORT_FILE = re.compile(r"([1-9][0-9]{0,8})\.json")


class Extension(NamedTuple):
    """A game that was here already, and whose entries the import continued."""

    game: int
    seats_before: int
    entries_before: int
    entries_after: int


class Receipt(NamedTuple):
    number: int
    games: list[int]
    extensions: list[Extension]
    players: list[str]
    leagues: list[str]
    tournaments: list[Tournament]  # as they were before; one that was new is marked as deleted
    taken_back: bool = False


class Receipts:
    def __init__(self, store: "Transaction") -> None:
        self._store = store

    def numbers(self) -> list[int]:
        return sorted(
            int(found[1]) for name in self._store.folder.listing("imports") if (found := IMPORT_FILE.fullmatch(name))
        )

    def save(self, receipt: Receipt) -> None:
        tables = {
            "import": [{"number": receipt.number, "games": receipt.games, "taken_back": receipt.taken_back}],
            "extensions": [extension._asdict() for extension in receipt.extensions],
            "players": [{"id": player} for player in receipt.players],
            "leagues": [{"id": league} for league in receipt.leagues],
            "tournaments": list(map(tournament_tables, receipt.tournaments)),
        }
        self._store.save(f"imports/{receipt.number}.json", tables)

    def load(self, number: int) -> Receipt | None:
        def read(tables: Section) -> Receipt:
            head = only_document(tables, "import")
            return Receipt(
                number,
                list(head.each("games", int)),
                [
                    Extension(*(section.number(key, 0, MAX_ID) for key in Extension._fields))
                    for section in tables.tables("extensions")
                ],
                list(map(read_id, tables.tables("players"))),
                list(map(read_id, tables.tables("leagues"))),
                list(map(read_tournament, tables.tables("tournaments"))),
                head.get("taken_back", bool),
            )

        return self._store.load(f"imports/{number}.json", read)

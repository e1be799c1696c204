"""The JSON export: the store's own documents, gathered in one file with a line for each game."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.history import History
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.rulebook import stored_document
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.store.formats.changes import change_documents
from yatzy_cli.store.formats.database import FORMAT
from yatzy_cli.store.formats.entries import SCORE_KEYS, entry_document
from yatzy_cli.store.formats.game import game_head
from yatzy_cli.store.formats.tournament import tournament_tables

GAMES_BEGIN, GAMES_END = b'\n"games": [\n', b"\n]}\n"
_compact = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class Packed(NamedTuple):
    """A game as its line, with what it takes to choose among the games."""

    line: bytes
    league: Ref | None
    seats: tuple[Ref, ...]
    deleted: bool
    tournament: Ref | None
    former_leagues: list[str]  # their ids
    is_exported: bool


class ArchiveWriter:
    def __init__(self) -> None:
        self.rule_sets: list[Document] = []

    def pack(self, state: GameState) -> Packed:
        game, rules = state.game, stored_document(state.rules)
        if rules not in self.rule_sets:
            self.rule_sets.append(rules)
        document = {
            "id": game.id,
            **game_head(game),
            "rules": self.rule_sets.index(rules),
            "seats": [seat._asdict() for seat in game.seats],
            "changes": change_documents(game.history),
            "entries": [
                [*entry.box, entry.points, entry.throws or None, entry.at or None]
                if entry.box and entry.kind == "score" and not (entry.sent_in or entry.request)
                else entry_document(entry)
                for entry in game.entries
            ],
        }
        # Taking an import back is this store's own affair, but entries that were made here belong in its backup.
        is_exported = not game.taken_back or bool(game.origin and game.origin.worked_on)
        return Packed(
            _compact(document).encode(),
            game.league,
            game.seats,
            game.deleted,
            game.table and game.table.tournament,
            game.history.all_values("league"),
            is_exported,
        )

    def whole(
        self,
        club: History,
        tournaments: Iterable[tuple[Tournament, Mapping[str, int]]],
        games: Iterable[Packed],
        unreadable: Sequence[int],
        former: Iterable[Packed] = (),
    ) -> bytes:
        """`former` games have left what is exported. They only bring a store that has them up to date."""
        head = {
            "yatzy_export": FORMAT,
            "unreadable": unreadable,
            "changes": change_documents(club),
            "tournaments": [tournament_tables(*each) for each in tournaments],
            "rule_sets": self.rule_sets,
            "score_keys": SCORE_KEYS,
            "former_games": [json.loads(game.line) for game in former if game.is_exported],
        }
        members = "".join(f"\n{_compact(key)}: {_compact(value)}," for key, value in head.items())
        lines = [part for game in games if game.is_exported for part in (b",\n", game.line)]
        return b"".join([b"{", members.encode(), GAMES_BEGIN, *lines[1:], GAMES_END])

"""Every game in brief. A cache that can be deleted at any time saves reading thousands of files."""

import contextlib
import datetime
import json
import zlib
from typing import Any

from yatzy_cli.base.i18n import _
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.facts import Origin, TournamentTable
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Result, Summary, summarise
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.rulebook import stored_document, stored_rules
from yatzy_cli.store.scanning import Reading, Scan, scan, tell_what_is_left_out
from yatzy_cli.store.transaction import Transaction

CACHE = "summaries.cache"
_LAYOUT = 6  # Raise it when a row changes, or the way that one is worked out.
_WORTH_CACHING = 20  # Reading fewer games than this is quicker than rewriting a large cache.

Row = list[Any]


def _seal(payload: bytes) -> bytes:
    return f"{_LAYOUT} {zlib.crc32(payload)}".encode()


class Summaries:
    """Rows hold the names as they are stored, so that a rename or a merge leaves the cache good."""

    def __init__(self, store: Transaction) -> None:
        self._store = store
        self._rows: dict[int, Reading[Row]] = {}
        self._rules: list[Document] = []
        self._refs: dict[Ref, int] = {}
        self._unsaved = 0
        with contextlib.suppress(OSError):
            seal, _newline, payload = (store.folder.read(CACHE) or b"").partition(b"\n")
            if seal == _seal(payload):
                self._rules, refs, rows = json.loads(payload)
                self._refs = {Ref(*ref): index for index, ref in enumerate(refs)}
                self._rows = {row[0]: Reading(version, row[1], row) for version, row in rows}

    def survey(self, *, trust_cache: bool = True, let_go: bool | None = None, as_stored: bool = False) -> Scan[Summary]:
        """With today's names, unless `as_stored`. For slow reading, a reader lets the lock go by default."""
        store = self._store
        if not trust_cache:
            self._rows.clear()
        found = scan(
            store, self._rows, self._row, _("Reading games"), let_go=not store.writing if let_go is None else let_go
        )
        self._save()
        return Scan(self._summaries(found.games, as_stored), found.damaged, found.strays, found.missing)

    def live(self, *, deleted: bool = False) -> list[Summary]:
        """With a warning for each file that had to be left out."""
        tell_what_is_left_out(self._store, found := self.survey())
        return [game for game in found.games if game.deleted == deleted]

    def version(self, game_id: int) -> str | None:
        """Of a game's file at the latest survey."""
        return self._rows[game_id].version if game_id in self._rows else None

    def _row(self, state: GameState) -> Row:
        game, document = summarise(state), stored_document(state.rules)
        if document not in self._rules:
            self._rules.append(document)
        results = [[self._ref(result.player), *result[1:]] for result in game.results]
        table = game.table and [self._ref(game.table.tournament), *game.table[1:]]
        date, league = game.date and game.date.toordinal(), game.league and self._ref(game.league)
        self._unsaved += 1
        return [
            game.id,
            game.uid,
            date,
            self._rules.index(document),
            league,
            table,
            game.origin,
            game.deleted,
            game.finished,
            results,
            game.unconfirmed,
            game.version,
            game.note,
        ]

    def _ref(self, ref: Ref) -> int:
        return self._refs.setdefault(ref, len(self._refs))

    def _save(self) -> None:
        if self._unsaved >= _WORTH_CACHING:
            rows = [(reading.version, reading.value) for reading in self._rows.values()]
            payload = json.dumps([self._rules, list(self._refs), rows], separators=(",", ":")).encode()
            with contextlib.suppress(OSError):  # A read-only store is only slower. The seal shows a torn write.
                (self._store.root / CACHE).write_bytes(_seal(payload) + b"\n" + payload)
            self._unsaved = 0

    def _summaries(self, rows: list[Row], as_stored: bool) -> list[Summary]:
        refs, roster = list(self._refs), self._store.roster
        players, tournaments = refs, refs
        leagues: list[Ref | None] = [*refs]
        if not as_stored:
            players, tournaments = list(map(roster.identify, refs)), list(map(self._store.tournament_today, refs))
            for index in {row[4] for row in rows} - {None}:
                leagues[index] = roster.league_of(refs[index])
        rule_sets = list(map(stored_rules, self._rules))
        return [
            Summary(
                game_id,
                uid,
                date and datetime.date.fromordinal(date),
                rule_sets[rules],
                None if league is None else leagues[league],
                table and TournamentTable(tournaments[table[0]], *table[1:]),
                origin and Origin(*origin),
                deleted,
                finished,
                tuple(
                    [
                        Result(players[who], left, total, tuple(sums), boxes, playing)
                        for who, left, total, sums, boxes, playing in results
                    ]
                ),
                *marks,
            )
            for game_id, uid, date, rules, league, table, origin, deleted, finished, results, *marks in rows
        ]

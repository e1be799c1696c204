"""Every game in brief. A cache that can be deleted at any time saves reading thousands of files."""

import contextlib
import datetime
import json
import zlib
from typing import Any, NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.facts import Origin, TournamentTable
from yatzy_cli.core.game.summary import Result, Summary, summarise
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.rulebook import parse_rules, rules_document
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.store.damage import DamagedFileError, Stray, files_left_out, stray
from yatzy_cli.store.transaction import GAME_FILE, Transaction

CACHE = "summaries.cache"
_LAYOUT = 2  # Raise it when a row changes, or the way that one is worked out.
_WORTH_CACHING = 20  # Reading fewer games than this is quicker than rewriting a large cache.
_SLOW = 200  # Reading more would keep a table waiting, so the lock is let go meanwhile.

Row = list[Any]


class Survey(NamedTuple):
    games: list[Summary]  # by id, with today's names; deleted ones too
    damaged: list[DamagedFileError]
    strays: list[Stray]


class Summaries:
    def __init__(self, store: "Transaction") -> None:
        self._store = store

    def survey(self, *, trust_cache: bool = True) -> Survey:
        cache = _Cache(self._store, trust_cache)
        stamps, strays = _stamps(self._store)
        if len(cache.stale(stamps)) > _SLOW and not self._store.writing:
            with self._store.folder.released():
                cache.update(stamps)
            self._store.refresh()
            stamps, strays = _stamps(self._store)
        damaged = cache.update(stamps)
        cache.save(stamps)
        games: dict[str, Summary] = {}
        for game in cache.summaries(sorted(stamps)):
            if games.setdefault(game.uid, game) is not game:
                strays.append(stray(self._store.root, f"games/{game.id}.json"))
        strays += [
            stray(self._store.root, name) for name in self._store.folder.listing("") if _is_copy_of_a_root_file(name)
        ]
        return Survey(list(games.values()), damaged, strays)

    def live(self, *, deleted: bool = False) -> list[Summary]:
        """With a warning for each file that had to be left out."""
        found = self.survey()
        self._store.notices += [error.cause for error in found.damaged] + [other.cause for other in found.strays]
        if found.damaged or found.strays:
            self._store.notices.append(files_left_out())
        return [game for game in found.games if game.deleted == deleted]


def _is_copy_of_a_root_file(name: str) -> bool:
    return name.startswith(("club", "state")) and ".json" in name and name not in ("club.json", "state.json")


def _stamps(store: Transaction) -> tuple[dict[int, str], list[Stray]]:
    stamps, strays = {}, []
    for name, entry in store.folder.listing("games").items():
        if found := GAME_FILE.fullmatch(name):
            try:
                stat = entry.stat()
            except FileNotFoundError:  # A link that leads nowhere.
                continue
            stamps[int(found[1])] = f"{stat.st_mtime_ns} {stat.st_ctime_ns} {stat.st_size} {stat.st_ino}"
        elif name.lower() not in ("desktop.ini", "thumbs.db"):
            strays.append(stray(store.root, f"games/{name}"))
    return stamps, strays


def _seal(payload: bytes) -> bytes:
    return f"{_LAYOUT} {zlib.crc32(payload)}".encode()


class _Cache:
    """Rows hold the names as they are stored, so that a rename or a merge leaves the cache good."""

    def __init__(self, store: Transaction, trusted: bool) -> None:
        self.store = store
        self.rows: dict[int, Row] = {}
        self.rules: list[Rules] = []
        self.refs: dict[Ref, int] = {}
        self.fresh = 0
        with contextlib.suppress(OSError, YatzyError):
            seal, _newline, payload = (store.folder.read(CACHE) or b"").partition(b"\n")
            if trusted and seal == _seal(payload):
                rules, refs, rows = json.loads(payload)
                self.rules = [parse_rules(document) for document in rules]
                self.refs = {Ref(*ref): index for index, ref in enumerate(refs)}
                self.rows = {row[0]: row for row in rows}
        self._rules_index = {id(rules): index for index, rules in enumerate(self.rules)}

    def stale(self, stamps: dict[int, str]) -> list[int]:
        return sorted(game for game, stamp in stamps.items() if game not in self.rows or self.rows[game][1] != stamp)

    def update(self, stamps: dict[int, str]) -> list[DamagedFileError]:
        damaged = []
        for game_id in self.store.progress(self.stale(stamps), _("Reading games")):
            self.rows.pop(game_id, None)
            try:
                if state := self.store.game(game_id, as_today=False):
                    self.rows[game_id] = self._row(summarise(state), stamps[game_id])
                    self.fresh += 1
            except DamagedFileError as error:
                damaged.append(error)
        return damaged

    def _row(self, game: Summary, stamp: str) -> Row:
        if id(game.rules) not in self._rules_index:  # The store gives games with the same rules one object.
            known = [rules_document(rules) for rules in self.rules]
            if (document := rules_document(game.rules)) not in known:
                self.rules.append(game.rules)
            self._rules_index[id(game.rules)] = [*known, document].index(document)
        results = [[self._ref(result.player), *result[1:]] for result in game.results]
        table = game.table and [self._ref(game.table.tournament), *game.table[1:]]
        date, rules = game.date and game.date.toordinal(), self._rules_index[id(game.rules)]
        league = game.league and self._ref(game.league)
        return [game.id, stamp, game.uid, date, rules, league, table, game.origin, game.deleted, game.finished, results]

    def _ref(self, ref: Ref) -> int:
        return self.refs.setdefault(ref, len(self.refs))

    def save(self, stamps: dict[int, str]) -> None:
        if self.fresh >= _WORTH_CACHING and not self.store.writing:
            rows = [row for game_id, row in self.rows.items() if game_id in stamps]
            content = [list(map(rules_document, self.rules)), list(self.refs), rows]
            payload = json.dumps(content, separators=(",", ":")).encode()
            with contextlib.suppress(OSError):  # A read-only store is only slower. The seal shows a torn write.
                (self.store.root / CACHE).write_bytes(_seal(payload) + b"\n" + payload)

    def summaries(self, ids: list[int]) -> list[Summary]:
        refs, roster = list(self.refs), self.store.roster
        players = [roster.identify(ref) for ref in refs]
        rows = [self.rows[game_id] for game_id in ids if game_id in self.rows]
        leagues = {index: roster.league_of(refs[index]) for index in {row[5] for row in rows} - {None}}
        return [
            Summary(
                game_id,
                uid,
                date and datetime.date.fromordinal(date),
                self.rules[rules],
                leagues.get(league),
                table and TournamentTable(refs[table[0]], *table[1:]),
                origin and Origin(*origin),
                deleted,
                finished,
                tuple(
                    [Result(players[who], left, total, tuple(sums), boxes) for who, left, total, sums, boxes in results]
                ),
            )
            for game_id, _stamp, uid, date, rules, league, table, origin, deleted, finished, results in rows
        ]

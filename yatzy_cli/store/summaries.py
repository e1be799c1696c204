"""This module gives every game in brief. A cache that can be deleted at any time saves reading thousands of files."""

import contextlib
import zlib

import msgspec

from yatzy_cli.base.i18n import _
from yatzy_cli.core.codec import from_json, to_json
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary, summarise
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.store.games import GameStore
from yatzy_cli.store.scanning import Reading, Scan, scan, tell_what_is_left_out

CACHE = "summaries.cache"
_LAYOUT = 12  # Raise it when a Summary changes, or the way that one is worked out.
_WORTH_CACHING = 20  # Reading fewer games than this is quicker than rewriting a large cache.

Readings = dict[int, Reading[Summary]]  # It is by the game's id.


def _seal(payload: bytes) -> bytes:
    """Return the cache file's first line, which tells whether the rest is whole and in today's layout."""
    return f"{_LAYOUT} {zlib.crc32(payload)}".encode()


def _encode_cache(readings: Readings) -> bytes:
    """Return a line with the rule sets, and one with the games, which refer to those by number."""
    # Rule sets are told apart by identity, since equal ones may differ in their names.
    rule_sets = {id(reading.value.rules): reading.value.rules for reading in readings.values()}
    numbers = {identity: number for number, identity in enumerate(rule_sets)}
    games_line = msgspec.json.encode(readings, enc_hook=lambda rules: numbers[id(rules)])
    rules_line = to_json(list(rule_sets.values()))
    return rules_line + b"\n" + games_line


def _decode_cache(payload: bytes) -> Readings:
    rules_line, _newline, games_line = payload.partition(b"\n")
    rule_sets = from_json(rules_line, list[Rules])
    return msgspec.json.decode(games_line, type=Readings, dec_hook=lambda _kind, number: rule_sets[number])


class Summaries:
    """The store's games in brief. The cache has names as they are stored, so a rename or a merge leaves it good."""

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._readings: Readings = {}
        self._unsaved_count = 0
        with contextlib.suppress(OSError):
            cached = store.folder.read(CACHE) or b""
            seal, _newline, payload = cached.partition(b"\n")
            if seal == _seal(payload):
                self._readings = _decode_cache(payload)

    def survey(self, *, trust_cache: bool = True, let_go: bool | None = None, as_stored: bool = False) -> Scan[Summary]:
        """Return the games, deleted ones too, and the files that could not be counted. The cache may be rewritten.

        Unless `as_stored`, the games are only those that the reader may see, with names after any renames and merges.
        With `let_go`, the store's lock is let go during slow reading. That is the default for a reader.
        """
        store = self._store
        if not trust_cache:
            self._readings.clear()
        if let_go is None:
            let_go = not store.writing
        scanned = scan(store, self._readings, self._summarise, _("Reading games"), let_go=let_go)
        self._save_if_worthwhile()
        if as_stored:
            return scanned
        return scanned._replace(games=store.summaries_as_seen(scanned.games))

    def live(self, *, deleted: bool = False) -> list[Summary]:
        """Return the games that are not deleted, or those that are.

        Each file that had to be left out gets a warning.
        """
        scanned = self.survey()
        tell_what_is_left_out(self._store, scanned)
        return [game for game in scanned.games if game.deleted == deleted]

    def _summarise(self, state: GameState) -> Summary:
        self._unsaved_count += 1
        return summarise(state)

    def _save_if_worthwhile(self) -> None:
        if self._unsaved_count >= _WORTH_CACHING:
            payload = _encode_cache(self._readings)
            with contextlib.suppress(OSError):  # A read-only store is only slower. The seal shows a torn write.
                (self._store.root / CACHE).write_bytes(_seal(payload) + b"\n" + payload)
            self._unsaved_count = 0

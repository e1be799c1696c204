"""Every game in brief. A cache that can be deleted at any time saves reading thousands of files."""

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
    return f"{_LAYOUT} {zlib.crc32(payload)}".encode()


def _packed(readings: Readings) -> bytes:
    """Return a line with the rule sets, and one with the games, which refer to those by number."""
    rule_sets = {
        id(reading.value.rules): reading.value.rules for reading in readings.values()
    }  # Equal ones may differ in names.
    numbers = {key: number for number, key in enumerate(rule_sets)}
    games = msgspec.json.encode(readings, enc_hook=lambda rules: numbers[id(rules)])
    return to_json(list(rule_sets.values())) + b"\n" + games


def _unpacked(payload: bytes) -> Readings:
    rules, _newline, games = payload.partition(b"\n")
    rule_sets = from_json(rules, list[Rules])
    return msgspec.json.decode(games, type=Readings, dec_hook=lambda _kind, number: rule_sets[number])


class Summaries:
    """The cache holds the names as they are stored, so that a rename or a merge leaves it good."""

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._readings: Readings = {}
        self._unsaved = 0
        with contextlib.suppress(OSError):
            seal, _newline, payload = (store.folder.read(CACHE) or b"").partition(b"\n")
            if seal == _seal(payload):
                self._readings = _unpacked(payload)

    def survey(self, *, trust_cache: bool = True, let_go: bool | None = None, as_stored: bool = False) -> Scan[Summary]:
        """Return every game, with today's names unless `as_stored`.

        For slow reading, a reader lets the lock go by default.
        """
        store = self._store
        if not trust_cache:
            self._readings.clear()
        let_go = not store.writing if let_go is None else let_go
        found = scan(store, self._readings, self._summarise, _("Reading games"), let_go=let_go)
        self._save()
        return found if as_stored else found._replace(games=store.summaries_as_seen(found.games))

    def live(self, *, deleted: bool = False) -> list[Summary]:
        """Return the games that are not deleted, or those that are.

        Each file that had to be left out gets a warning.
        """
        found = self.survey()
        tell_what_is_left_out(self._store, found)
        return [game for game in found.games if game.deleted == deleted]

    def _summarise(self, state: GameState) -> Summary:
        self._unsaved += 1
        return summarise(state)

    def _save(self) -> None:
        if self._unsaved >= _WORTH_CACHING:
            payload = _packed(self._readings)
            with contextlib.suppress(OSError):  # A read-only store is only slower. The seal shows a torn write.
                (self._store.root / CACHE).write_bytes(_seal(payload) + b"\n" + payload)
            self._unsaved = 0

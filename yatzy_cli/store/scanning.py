"""This module reads every game without holding others up, and finds the files that cannot be counted.

A file's version is a text that changes whenever the file does.
A stray is a file that the store does not count, such as the conflict copy that a sync tool leaves.
"""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from yatzy_cli.core.game.state import GameState
from yatzy_cli.store.damage import DamagedFileError, Stray, files_left_out, missing_games
from yatzy_cli.store.games import GameStore
from yatzy_cli.store.layout import CLUB, GAME_FILE, STATE, TOURNAMENT_FILE, game_file

T = TypeVar("T")
_MOST_READ_UNDER_THE_LOCK = 200  # Reading more games than this would keep a table waiting.
_ROUNDS_WITHOUT_THE_LOCK = 3
_LONGEST_GAP = 200_000  # Past this, it is the state file that is wrong.


class Reading(NamedTuple, Generic[T]):
    """What was made of one version of a game's file."""

    version: str
    uid: str
    value: T


class Scan(NamedTuple, Generic[T]):
    games: list[T]  # They are in the order of their ids, and deleted ones are among them.
    damaged: list[DamagedFileError]
    strays: list[Stray]
    missing: list[int]  # These are the ids of the games whose files are gone.

    @property
    def unreadable(self) -> list[int]:
        """Return the ids of the games that are missing or damaged."""
        damaged_ids = [int(Path(error.name).stem) for error in self.damaged]
        return sorted(self.missing + damaged_ids)


def _list_game_files(store: GameStore) -> tuple[dict[int, str], list[str]]:
    """Return the version of each game's file by the game's id, and the names of the other files in that folder."""
    versions = {}
    others = []
    for name, version in store.folder.versions("games").items():
        if match := GAME_FILE.fullmatch(name):
            versions[int(match[1])] = version
        else:
            others.append(f"games/{name}")
    return versions, others


class _GameReader(Generic[T]):
    """It keeps a reading of each game's file, and reads again those whose files have changed."""

    def __init__(
        self, store: GameStore, readings: dict[int, Reading[T]], make: Callable[[GameState], T], label: str
    ) -> None:
        self._store = store
        self._readings = readings
        self._make = make
        self._label = label
        self.damaged: dict[int, Reading[DamagedFileError]] = {}

    def stale_ids(self, versions: dict[int, str]) -> list[int]:
        """Return the ids of the games that have not been read in these versions."""
        read: dict[int, Reading[Any]] = {**self._readings, **self.damaged}
        return sorted(game for game, version in versions.items() if game not in read or read[game].version != version)

    def read_stale(self, versions: dict[int, str]) -> None:
        for game_id in self._store.progress(self.stale_ids(versions), self._label):
            self._readings.pop(game_id, None)
            self.damaged.pop(game_id, None)
            try:
                if state := self._store.committed_game(game_id):
                    self._readings[game_id] = Reading(versions[game_id], state.game.uid, self._make(state))
            except DamagedFileError as error:
                self.damaged[game_id] = Reading(versions[game_id], uid="", value=error)


def scan(
    store: GameStore, readings: dict[int, Reading[T]], make: Callable[[GameState], T], label: str, *, let_go: bool
) -> Scan[T]:
    """Bring `readings` up to date. Return what `make` made of each game, and the files that could not be counted.

    `readings` has what was made of the files before, by game id. `label` names the work while progress is shown.
    With `let_go`, a long read is done without the lock. The transaction then begins afresh, so nothing must have been
    done in it yet. The last few games are always read under the lock, so the result is of one moment.
    """
    reader = _GameReader(store, readings, make, label)
    versions, strays = _list_game_files(store)
    for _round in range(_ROUNDS_WITHOUT_THE_LOCK):
        if not let_go or len(reader.stale_ids(versions)) <= _MOST_READ_UNDER_THE_LOCK:
            break
        with store.folder.released():
            reader.read_stale(versions)
        store.begin()
        versions, strays = _list_game_files(store)
    reader.read_stale(versions)

    games_by_uid: dict[str, T] = {}
    for game_id in sorted(readings):
        reading = readings[game_id]
        if game_id not in versions:
            del readings[game_id]
        elif reading.uid in games_by_uid:  # It is a copy of a game with a lower id.
            strays.append(game_file(game_id))
        else:
            games_by_uid[reading.uid] = reading.value
    strays += _copies_of_root_files(store)
    return Scan(
        games=list(games_by_uid.values()),
        damaged=[reading.value for game_id, reading in reader.damaged.items() if game_id in versions],
        strays=store.receipts.strays(strays),
        missing=_missing_ids(store, versions),
    )


def _copies_of_root_files(store: GameStore) -> list[str]:
    return [name for name in store.folder.listing("") if _is_copy_of_a_root_file(name)]


def _is_copy_of_a_root_file(name: str) -> bool:
    return name.startswith(("club", "state")) and ".json" in name and name not in (CLUB, STATE)


def _missing_ids(store: GameStore, present: Collection[int]) -> list[int]:
    """Return the ids of the games whose files are lost, and have not been set aside.

    Ids are given in order and no file is ever removed, so a gap is a loss.
    """
    set_aside = store.folder.listing("set-aside/games")
    last = max(store.stored_next_game - 1, max(present, default=0))
    last = min(last, len(present) + len(set_aside) + _LONGEST_GAP)
    return [game for game in range(1, last + 1) if game not in present and f"{game}.json" not in set_aside]


def tell_what_is_left_out(store: GameStore, scanned: Scan[Any]) -> None:
    """Note the games that could not be read, and add a warning for each file that is not counted."""
    store.leave_out(scanned.unreadable)
    causes = [error.cause for error in scanned.damaged]
    causes += [stray.cause for stray in scanned.strays if not stray.imported]
    if scanned.missing:
        causes.append(missing_games(scanned.missing))
    if causes:
        store.notices += [*causes, files_left_out()]
    _warn_of_strays(store, _copies_of_tournaments(store))


def tell_of_conflict_copies(store: GameStore) -> None:
    """Say which files a sync tool has left in the store. A report may lack what they hold."""
    if store.writing or store.view:
        return  # A change is no report, and a visitor is told nothing of the files.
    games = [f"games/{name}" for name in sorted(store.folder.listing("games")) if not GAME_FILE.fullmatch(name)]
    _warn_of_strays(store, games + _copies_of_root_files(store) + _copies_of_tournaments(store))


def _copies_of_tournaments(store: GameStore) -> list[str]:
    names = sorted(store.folder.listing("tournaments"))
    return [f"tournaments/{name}" for name in names if not TOURNAMENT_FILE.fullmatch(name)]


def _warn_of_strays(store: GameStore, names: list[str]) -> None:
    """Add a warning for each of these files, unless it has been imported."""
    causes = [stray.cause for stray in store.receipts.strays(names) if not stray.imported]
    if causes:
        store.notices += [*causes, files_left_out()]

"""Reading every game without holding others up, and finding the files that cannot be counted."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from yatzy_cli.core.game.state import GameState
from yatzy_cli.store.damage import DamagedFileError, Stray, files_left_out, missing_games
from yatzy_cli.store.games import GameStore
from yatzy_cli.store.layout import CLUB, GAME_FILE, STATE, TOURNAMENT_FILE, game_file

T = TypeVar("T")
_SLOW = 200  # Reading more games than this would keep a table waiting, so the lock is let go meanwhile.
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
    missing: list[int]

    @property
    def unreadable(self) -> list[int]:
        return sorted([*self.missing, *(int(Path(error.name).stem) for error in self.damaged)])


def _versions(store: GameStore) -> tuple[dict[int, str], list[str]]:
    """Return the versions of the games' files, and the names of the other files among them."""
    versions = {}
    others = []
    for name, version in store.folder.versions("games").items():
        if found := GAME_FILE.fullmatch(name):
            versions[int(found[1])] = version
        else:
            others.append(f"games/{name}")
    return versions, others


def scan(
    store: GameStore, readings: dict[int, Reading[T]], make: Callable[[GameState], T], label: str, *, let_go: bool
) -> Scan[T]:
    """Bring `readings` up to date. The last few games are read under the lock, so the result is of one moment.

    With `let_go`, the transaction may begin afresh, so nothing must have been done in it yet.
    """
    damaged: dict[int, Reading[DamagedFileError]] = {}

    def stale() -> list[int]:
        read: dict[int, Reading[Any]] = {**readings, **damaged}
        return sorted(game for game, version in versions.items() if game not in read or read[game].version != version)

    def read_stale() -> None:
        for game_id in store.progress(stale(), label):
            readings.pop(game_id, None)
            damaged.pop(game_id, None)
            try:
                if state := store.committed_game(game_id):
                    readings[game_id] = Reading(versions[game_id], state.game.uid, make(state))
            except DamagedFileError as error:
                damaged[game_id] = Reading(versions[game_id], "", error)

    versions, strays = _versions(store)
    for _round in range(_ROUNDS_WITHOUT_THE_LOCK):
        if not let_go or len(stale()) <= _SLOW:
            break
        with store.folder.released():
            read_stale()
        store.begin()
        versions, strays = _versions(store)
    read_stale()
    first: dict[str, int] = {}
    for game_id in sorted(readings):
        if game_id not in versions:
            del readings[game_id]
        elif first.setdefault(readings[game_id].uid, game_id) != game_id:
            strays.append(game_file(game_id))
    strays += filter(_is_copy_of_a_root_file, store.folder.listing(""))
    return Scan(
        [readings[game_id].value for game_id in first.values()],
        [reading.value for game_id, reading in damaged.items() if game_id in versions],
        store.receipts.strays(strays),
        _missing(store, versions),
    )


def _is_copy_of_a_root_file(name: str) -> bool:
    return name.startswith(("club", "state")) and ".json" in name and name not in (CLUB, STATE)


def _missing(store: GameStore, present: Collection[int]) -> list[int]:
    """Ids are given in order and no file is ever removed, so a gap is a loss."""
    accepted = store.folder.listing("set-aside/games")
    last = max(store.stored_next_game - 1, max(present, default=0))
    last = min(last, len(present) + len(accepted) + _LONGEST_GAP)
    return [game for game in range(1, last + 1) if game not in present and f"{game}.json" not in accepted]


def tell_what_is_left_out(store: GameStore, found: Scan[Any]) -> None:
    store.leave_out(found.unreadable)
    causes = [error.cause for error in found.damaged] + [stray.cause for stray in found.strays if not stray.imported]
    if found.missing:
        causes.append(missing_games(found.missing))
    if causes:
        store.notices += [*causes, files_left_out()]
    _tell_of(store, _copies_of_tournaments(store))


def tell_of_conflict_copies(store: GameStore) -> None:
    """Say which files a sync tool has left in the store. A report may lack what they hold."""
    if store.writing or store.view:
        return  # A change is no report, and a visitor is told nothing of the files.
    games = [f"games/{name}" for name in sorted(store.folder.listing("games")) if not GAME_FILE.fullmatch(name)]
    others = filter(_is_copy_of_a_root_file, store.folder.listing(""))
    _tell_of(store, [*games, *others, *_copies_of_tournaments(store)])


def _copies_of_tournaments(store: GameStore) -> list[str]:
    names = sorted(store.folder.listing("tournaments"))
    return [f"tournaments/{name}" for name in names if not TOURNAMENT_FILE.fullmatch(name)]


def _tell_of(store: GameStore, names: list[str]) -> None:
    if causes := [stray.cause for stray in store.receipts.strays(names) if not stray.imported]:
        store.notices += [*causes, files_left_out()]

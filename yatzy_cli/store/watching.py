"""Cheap signs that something has changed, for screens that ask twice a second and take no lock."""

import contextlib
import time
from pathlib import Path

from yatzy_cli.store.folder import Folder
from yatzy_cli.store.layout import CLUB, GAME_FILE, game_file

_STEP = 0.02


def _version(path: Path) -> object:
    with contextlib.suppress(OSError):
        stat = path.stat()
        # A file's time moves in steps, so one that has only just changed may change again without showing it.
        return object() if abs(time.time() - stat.st_mtime) < _STEP else (stat.st_mtime_ns, stat.st_size, stat.st_ino)
    return None


def version_of(root: Path, game_id: int) -> object:
    return _version(root / game_file(game_id))


def store_version(root: Path) -> object:
    """A file is written by putting a new one in its place, which changes its folder's time."""
    return _version(root / "games"), names_version(root)


def names_version(root: Path) -> object:
    """Return a value that changes with all but the games."""
    return _version(root / "tournaments"), _version(root / CLUB)


def game_versions(root: Path) -> dict[int, str]:
    versions = Folder(root).versions("games").items()
    return {int(found[1]): version for name, version in versions if (found := GAME_FILE.fullmatch(name))}

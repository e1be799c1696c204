"""This module gives cheap signs that something has changed, for screens that ask twice a second and take no lock.

Such a sign is a version: a value that is only good for comparing with an earlier one.
"""

import contextlib
import time
from pathlib import Path

from yatzy_cli.store.folder import Folder
from yatzy_cli.store.layout import CLUB, GAME_FILE, game_file

_FILE_TIME_STEP = 0.02  # It is in seconds.


def _version(path: Path) -> object:
    """Return a value that changes when the file or folder does, or None if it cannot be looked at."""
    with contextlib.suppress(OSError):
        stat = path.stat()
        # A file's time moves in steps, so one that has only just changed may change again without showing it.
        if abs(time.time() - stat.st_mtime) < _FILE_TIME_STEP:
            return object()  # It equals no other version.
        return stat.st_mtime_ns, stat.st_size, stat.st_ino
    return None


def game_file_version(root: Path, game_id: int) -> object:
    return _version(root / game_file(game_id))


def store_version(root: Path) -> object:
    """Return a value that changes with any game, any tournament and the club.

    A file is written by putting a new one in its place, which changes its folder's time.
    """
    return _version(root / "games"), names_version(root)


def names_version(root: Path) -> object:
    """Return a value that changes with the tournaments and the club, but not with the games."""
    return _version(root / "tournaments"), _version(root / CLUB)


def game_versions(root: Path) -> dict[int, str]:
    """Return the version of each game's file, by the game's id."""
    versions = {}
    for name, version in Folder(root).versions("games").items():
        if match := GAME_FILE.fullmatch(name):
            versions[int(match[1])] = version
    return versions

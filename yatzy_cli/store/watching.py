"""Cheap signs that something has changed, for screens that ask twice a second and take no lock."""

import contextlib
from pathlib import Path

from yatzy_cli.store.transaction import game_file


def _version(path: Path) -> tuple[int, int] | None:
    with contextlib.suppress(OSError):
        stat = path.stat()
        return stat.st_mtime_ns, stat.st_size
    return None


def version_of(root: Path, game_id: int) -> object:
    return _version(root / game_file(game_id))


def store_version(root: Path) -> object:
    """A file is written by putting a new one in its place, which changes its folder's time."""
    return [_version(root / folder) for folder in ("games", "tournaments")]

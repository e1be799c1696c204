"""This module takes the store's one lock. The system releases it when its holder dies, so none is ever left behind."""

import contextlib
import os
import sys
import time
from pathlib import Path

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import retry_while_locked
from yatzy_cli.base.i18n import _

DEFAULT_WAIT = 10.0  # It is in seconds.
_SECONDS_BETWEEN_TRIES = 0.005
_SIGNS_OF_A_STORE = ("games", "tournaments", "commit")

if sys.platform == "win32":
    import msvcrt

    def _try_lock(descriptor: int) -> bool:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

else:
    import fcntl

    def _try_lock(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


def _seconds_to_wait() -> float:
    with contextlib.suppress(KeyError, ValueError):
        return float(os.environ["YATZY_LOCK_WAIT"])
    return DEFAULT_WAIT


def acquire(path: Path, *, writing: bool, wait: bool = True, may_make: bool = True) -> int | None:
    """Take the lock, and return its descriptor. Closing that lets the lock go. Refuse if another process keeps it.

    A reader that cannot open the lock's file, as on a read-only disk, goes without and gets None.
    Without `may_make`, a reader never creates that file.
    """
    patience = _seconds_to_wait() if wait else 0
    deadline = time.monotonic() + patience
    while True:
        descriptor = _open_lock_file(path, writing, may_make)
        if descriptor is None:
            return None
        if _lock_or_close(path, descriptor):
            return descriptor
        has_time_left = time.monotonic() < deadline
        if not has_time_left:
            raise YatzyError(
                "store_locked",
                _("Another yatzy command is using the store in {folder}. Nothing was changed.", folder=path.parent),
                _("Let it finish, or close it, and try again."),
            )
        time.sleep(_SECONDS_BETWEEN_TRIES)


def _lock_or_close(path: Path, descriptor: int) -> bool:
    """Try once to lock the open file, and return whether that worked. If it did not, the descriptor is closed."""
    is_held = False
    try:
        # The file may have been removed, with a store that was never written, while this process waited.
        with contextlib.suppress(FileNotFoundError):
            is_held = _try_lock(descriptor) and os.path.samestat(os.fstat(descriptor), path.stat())
    finally:
        if not is_held:
            os.close(descriptor)
    return is_held


def remove(path: Path, descriptor: int) -> None:
    """Let the lock go, and delete its file if that is possible."""
    if sys.platform == "win32":
        # Windows only deletes a file that nobody has open.
        with contextlib.suppress(OSError):
            os.close(descriptor)
        with contextlib.suppress(OSError):
            path.unlink()
    else:
        # Elsewhere the file must go while the lock is still held.
        with contextlib.suppress(OSError):
            path.unlink()
        with contextlib.suppress(OSError):
            os.close(descriptor)


def _open_lock_file(path: Path, writing: bool, may_make: bool) -> int | None:
    """Return a descriptor of the file, or None if a reader cannot open it."""
    if writing:
        path.parent.mkdir(parents=True, exist_ok=True)
        return retry_while_locked(lambda: os.open(path, os.O_RDWR | os.O_CREAT, 0o666), path)
    preferred_flags = os.O_RDWR
    if may_make and any((path.parent / name).exists() for name in _SIGNS_OF_A_STORE):
        preferred_flags |= os.O_CREAT
    for flags in (preferred_flags, os.O_RDONLY):
        with contextlib.suppress(OSError):
            return os.open(path, flags, 0o666)
    return None

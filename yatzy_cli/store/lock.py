"""The store's one lock. The system releases it when its holder dies, so none is ever left behind."""

import contextlib
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import retry_while_locked
from yatzy_cli.base.i18n import _

DEFAULT_WAIT = 10.0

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


def _patience() -> float:
    with contextlib.suppress(KeyError, ValueError):
        return float(os.environ["YATZY_LOCK_WAIT"])
    return DEFAULT_WAIT


def acquire(path: Path, *, writing: bool, wait: bool = True, may_make: bool = True) -> int | None:
    """Return the lock's descriptor, to be closed.

    A reader that cannot open the lock, as on a read-only disk, goes without.
    """
    deadline = time.monotonic() + (_patience() if wait else 0)
    while True:
        descriptor = _open(path, writing, may_make)
        if descriptor is None:
            return None
        held = False
        try:
            # The file may have been removed, with a store that was never written, while this process waited.
            with contextlib.suppress(FileNotFoundError):
                held = _try_lock(descriptor) and os.path.samestat(os.fstat(descriptor), path.stat())
        finally:
            if not held:
                os.close(descriptor)
        if held:
            return descriptor
        if not time.monotonic() < deadline:
            raise YatzyError(
                "store_locked",
                _("Another yatzy command is using the store in {folder}. Nothing was changed.", folder=path.parent),
                _("Let it finish, or close it, and try again."),
            )
        time.sleep(0.005)


def remove(path: Path, descriptor: int) -> None:
    """Windows only deletes a file that nobody has open. Elsewhere it must go while it is still held."""
    steps: list[Callable[[], None]] = [path.unlink, lambda: os.close(descriptor)]
    for step in reversed(steps) if sys.platform == "win32" else steps:
        with contextlib.suppress(OSError):
            step()


def _open(path: Path, writing: bool, may_make: bool) -> int | None:
    if writing:
        path.parent.mkdir(parents=True, exist_ok=True)
        return retry_while_locked(lambda: os.open(path, os.O_RDWR | os.O_CREAT, 0o666), path)
    in_use = may_make and any((path.parent / name).exists() for name in ("games", "tournaments", "commit"))
    for flags in (os.O_RDWR | (os.O_CREAT if in_use else 0), os.O_RDONLY):
        with contextlib.suppress(OSError):
            return os.open(path, flags, 0o666)
    return None

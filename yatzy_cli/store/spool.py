"""Where a large change writes its files while others use the store, so that committing it is only renaming."""

import contextlib
import os
import shutil
from pathlib import Path

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import write_durably
from yatzy_cli.store import lock

IN_MEMORY = 100  # files; a change with no more than these needs no spool


class Spool:
    def __init__(self, root: Path) -> None:
        self._folder = root / "incoming"
        self._lock_file = root / "incoming.lock"
        self._lock: int | None = None
        self._count = 0

    def put(self, data: bytes) -> bytes | Path:
        self._count += 1
        if self._count <= IN_MEMORY:
            return data
        if self._lock is None:
            self._lock = lock.acquire(self._lock_file, writing=True)
            self._folder.mkdir(exist_ok=True)
        write_durably(path := self._folder / str(self._count), data)
        return path

    def close(self) -> None:
        if self._lock is not None:
            shutil.rmtree(self._folder, ignore_errors=True)
            with contextlib.suppress(OSError):  # On Windows a file that is open stays.
                self._lock_file.unlink()
            os.close(self._lock)
            self._lock = None

    def clear_if_abandoned(self) -> None:
        """By a command that was killed."""
        if self._lock is None and self._lock_file.exists():
            with contextlib.suppress(YatzyError):
                self._lock = lock.acquire(self._lock_file, writing=True, wait=False)
                self.close()

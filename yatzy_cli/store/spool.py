"""This module holds the spool, a folder where a large change writes its files while others use the store.

Committing the change is then only a matter of renaming them.
"""

import contextlib
from collections import deque
from pathlib import Path
from typing import TYPE_CHECKING

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import write_durably
from yatzy_cli.store import lock

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

_MOST_WRITES_UNDER_WAY = 64  # So many writes wait for the disk while the next games are worked out.
IN_MEMORY = 100  # A change with no more files than this needs no spool.
_WRITER_THREADS = 8


class Spool:
    def __init__(self, root: Path) -> None:
        self._folder = root / "incoming"
        self._lock_file = root / "incoming.lock"
        self._lock: int | None = None
        self._count = 0
        self._writers: ThreadPoolExecutor | None = None
        self._writes: deque[Future[None]] = deque()

    def put(self, data: bytes) -> bytes | Path:
        """Start writing the data to the spool, and return its path. The first few files are handed back as bytes."""
        self._count += 1
        if self._count <= IN_MEMORY:
            return data
        if self._writers is None:
            from concurrent.futures import ThreadPoolExecutor

            self._lock = lock.acquire(self._lock_file, writing=True)
            self._folder.mkdir(exist_ok=True)
            self._writers = ThreadPoolExecutor(_WRITER_THREADS)
        path = self._folder / str(self._count)
        self._writes.append(self._writers.submit(write_durably, path, data))
        self.wait(still_under_way=_MOST_WRITES_UNDER_WAY)
        return path

    def wait(self, still_under_way: int = 0) -> None:
        """Wait until all but the last `still_under_way` files are on the disk. Raise the error of a failed write."""
        while len(self._writes) > still_under_way:
            self._writes.popleft().result()

    def close(self) -> None:
        """Stop writing, and delete the spool with whatever is left in it."""
        if self._writers:
            self._writers.shutdown(cancel_futures=True)
        if self._lock is not None:
            with contextlib.suppress(OSError):
                for path in self._folder.iterdir():
                    if path.name.isdigit():  # Nothing else was put there by this program.
                        path.unlink()
                self._folder.rmdir()
            lock.remove(self._lock_file, self._lock)
            self._lock = None

    def clear_if_abandoned(self) -> None:
        """Clear the spool if it was left by a command that was killed."""
        if self._lock is None and self._lock_file.exists():
            with contextlib.suppress(YatzyError):
                self._lock = lock.acquire(self._lock_file, writing=True, wait=False)
                self.close()

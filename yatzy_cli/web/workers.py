"""Calling use cases off the event loop, and working each answer out once for each change."""

import asyncio
import contextvars
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from yatzy_cli.base.i18n import alphabet, language

T = TypeVar("T")


class _Kept(NamedTuple):
    version: object
    begun: float
    value: Any


class Worker:
    """One thread, so that requests take the store's lock in the order that they came."""

    def __init__(self, keeps: int = 0, rest: float = 0) -> None:
        """`rest` is the least time between two workings-out of one answer, which leaves the store to the writers."""
        self._rest = rest
        self._thread = ThreadPoolExecutor(1)
        self._keeps = keeps
        self._kept: dict[Hashable, _Kept] = {}

    async def run(self, work: Callable[[], T]) -> T:
        """Do the work on this thread, in the request's language."""
        return await asyncio.wrap_future(self._thread.submit(contextvars.copy_context().run, work))

    async def once(self, key: Hashable, version: Callable[[], object], work: Callable[[], T]) -> T:
        """Work that began after a request came is fresh enough for it, so a crowd that waits shares one answer."""
        asked = time.perf_counter()
        key = (key, language(), alphabet())

        def kept_or_new() -> T:
            begun = time.perf_counter()
            now = version()
            kept = self._kept.pop(key, None)
            if kept is None or (kept.begun <= asked and kept.version != now):
                time.sleep(max(0, kept.begun + self._rest - begun) if kept else 0)
                begun = time.perf_counter()
                now = version()
                kept = _Kept(now, begun, work())
            self._kept[key] = kept
            if len(self._kept) > self._keeps:
                del self._kept[next(iter(self._kept))]
            value: T = kept.value
            return value

        return await self.run(kept_or_new)

"""This module calls use cases off the event loop, and works each answer out only once for each change."""

import asyncio
import contextvars
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from yatzy_cli.base.i18n import alphabet, language

T = TypeVar("T")


class _KeptAnswer(NamedTuple):
    version: object
    begun_at: float  # The work began at this reading of `time.perf_counter`.
    value: Any


class Worker:
    """One thread, so that requests take the store's lock in the order that they came."""

    def __init__(self, keeps: int = 0, rest: float = 0) -> None:
        """It remembers the `keeps` answers that were last asked for.

        `rest` is the least time in seconds between two workings-out of one answer, which leaves the store to writers.
        """
        self._rest = rest
        self._thread = ThreadPoolExecutor(1)
        self._keeps = keeps
        self._kept: dict[Hashable, _KeptAnswer] = {}  # The one that was last asked for is last.

    async def run(self, work: Callable[[], T]) -> T:
        """Do the work on this thread, in the request's language."""
        context = contextvars.copy_context()
        return await asyncio.wrap_future(self._thread.submit(context.run, work))

    async def once(self, key: Hashable, version: Callable[[], object], work: Callable[[], T]) -> T:
        """Return the answer that is kept under `key`, or do the work if there is none or `version` has changed since.

        Work that began after a request came is fresh enough for it, so a crowd that waits shares one answer.
        """
        asked_at = time.perf_counter()
        key = (key, language(), alphabet())

        def kept_or_new() -> T:
            looked_at = time.perf_counter()
            current_version = version()
            answer = self._kept.pop(key, None)
            if answer is None:
                answer = _work_out(version, work, pause=0)
            elif answer.begun_at <= asked_at and answer.version != current_version:
                rest_left = max(0, answer.begun_at + self._rest - looked_at)
                answer = _work_out(version, work, pause=rest_left)
            self._keep(key, answer)
            value: T = answer.value
            return value

        return await self.run(kept_or_new)

    def _keep(self, key: Hashable, answer: _KeptAnswer) -> None:
        self._kept[key] = answer
        if len(self._kept) > self._keeps:
            oldest_key = next(iter(self._kept))
            del self._kept[oldest_key]


def _work_out(version: Callable[[], object], work: Callable[[], object], *, pause: float) -> _KeptAnswer:
    """Wait `pause` seconds, and do the work. The version is read first, so that a change during the work is noticed."""
    time.sleep(pause)
    begun_at = time.perf_counter()
    version_before = version()
    return _KeptAnswer(version_before, begun_at, work())

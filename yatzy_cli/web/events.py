"""Telling open pages of changes. It watches the store's files, so a command is heard as well as a phone."""

import asyncio
import contextlib
import json
import time
import weakref
from collections.abc import AsyncIterator

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club import browsing
from yatzy_cli.club.use_case import Club

MOST_STREAMS = 2000
_BACKLOG = 500  # A stream that is so far behind is ended, and its page connects again.
_LOOK_SECONDS = 0.1
_SURVEY_SECONDS = 3  # Some file systems do not show a change in a folder's time.
_HEARTBEAT_SECONDS = 15


class Events:
    def __init__(self, club: Club) -> None:
        self._club = club
        # With whether each is a page's. One that is dropped before it has begun goes by itself.
        self._streams = weakref.WeakKeyDictionary[asyncio.Queue[str | None], bool]()
        self._games = browsing.game_versions(club)
        self.unannounced = 0  # changes that only a survey found

    def stream(self, *, for_a_page: bool) -> AsyncIterator[str]:
        """Pages also hear of changes to other things than games, and that the server is alive."""
        if len(self._streams) >= MOST_STREAMS:
            raise YatzyError("too_many_streams", _("Too many pages are open. Close some, and try again."))
        queue: asyncio.Queue[str | None] = asyncio.Queue()
        self._streams[queue] = for_a_page  # at once, so that a burst cannot pass the limit
        return self._from(queue)

    async def _from(self, queue: asyncio.Queue[str | None]) -> AsyncIterator[str]:
        try:
            yield "retry: 1000\n\n"
            while (text := await queue.get()) is not None:
                yield text
        finally:
            self._streams.pop(queue, None)

    def close(self) -> None:
        for queue in self._streams:
            queue.put_nowait(None)

    def _send(self, to_all: str, to_pages: str = "") -> None:
        for queue, is_a_page in list(self._streams.items()):
            if queue.qsize() > _BACKLOG:
                del self._streams[queue]
                queue.put_nowait(None)
            elif text := to_all + to_pages * is_a_page:
                queue.put_nowait(text)

    async def watch(self) -> None:
        seen, names, surveyed, beaten = None, browsing.names_version(self._club), 0.0, time.monotonic()
        while True:
            now, version = time.monotonic(), browsing.store_version(self._club)
            is_announced = version != seen
            seen = version
            if is_announced or now - surveyed > _SURVEY_SECONDS:
                with contextlib.suppress(OSError):
                    games = await asyncio.to_thread(browsing.game_versions, self._club)
                    changed = sorted({game for game, _version in games.items() ^ self._games.items()})
                    self._games, surveyed = games, now
                    self.unannounced += bool(changed) and not is_announced
                    names_now = browsing.names_version(self._club)
                    self._send(
                        "".join(f"data: {json.dumps({'game': game})}\n\n" for game in changed),
                        "event: club\ndata: {}\n\n" if names_now != names else "",
                    )
                    names = names_now
            if now - beaten > _HEARTBEAT_SECONDS:
                self._send(":\n\n", "event: alive\ndata: {}\n\n")
                beaten = now
            await asyncio.sleep(_LOOK_SECONDS)

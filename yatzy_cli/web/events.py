"""Telling open pages of changes. It watches the store's files, so a command is heard as well as a phone."""

import asyncio
import contextlib
import json
import time
import weakref
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club import browsing
from yatzy_cli.club.audience import Room
from yatzy_cli.club.use_case import Club

MOST_STREAMS = 2000
_BACKLOG = 500  # A stream that is so far behind is ended, and its page connects again.
_LOOK_SECONDS = 0.1
_SURVEY_SECONDS = 3  # Some file systems do not show a change in a folder's time.
_HEARTBEAT_SECONDS = 15


class _Listener(NamedTuple):
    is_a_page: bool  # Pages also hear of changes to other things than games, and that the server is alive.
    hears_everything: Callable[[], bool]  # A key can be reset while its stream is open.


class Events:
    def __init__(self, club: Club, room: Callable[[], Awaitable[Room]]) -> None:
        self._club = club
        self._room = room
        self._in_the_room: frozenset[int] = frozenset()
        # A stream that is dropped before it has begun goes by itself.
        self._streams = weakref.WeakKeyDictionary[asyncio.Queue[str | None], _Listener]()
        self._games = browsing.game_versions(club)
        self.unannounced = 0  # These are changes that only a survey found.

    def stream(self, *, for_a_page: bool, hears_everything: Callable[[], bool]) -> AsyncIterator[str]:
        if len(self._streams) >= MOST_STREAMS:
            raise YatzyError("too_many_streams", _("Too many pages are open. Close some, and try again."))
        queue: asyncio.Queue[str | None] = asyncio.Queue()
        # It is listed at once, so that a burst cannot pass the limit.
        self._streams[queue] = _Listener(for_a_page, hears_everything)
        return self._from(queue)

    async def expect_a_visitor(self) -> None:
        """Note the games that are in the room, so that a visitor can be told when one leaves it."""
        self._in_the_room |= (await self._room()).games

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

    def _send(self, queue: asyncio.Queue[str | None], text: str) -> None:
        if queue.qsize() > _BACKLOG:
            del self._streams[queue]
            queue.put_nowait(None)
        elif text:
            queue.put_nowait(text)

    async def _tell_of(self, changed: list[int], *, has_club_changed: bool) -> None:
        """Tell a visitor only of the games that are in the room, or that have just left it."""
        before = self._in_the_room
        if not all(listener.hears_everything() for listener in self._streams.values()):
            with contextlib.suppress(YatzyError):
                self._in_the_room = (await self._room()).games
        # A game can leave the room before its own change is seen, and by then a visitor may not hear of it.
        just_left = before - self._in_the_room
        public = sorted(self._in_the_room.intersection(changed) | just_left)
        # Other games can have come with those, or gone with them.
        has_club_changed = has_club_changed or not (before ^ self._in_the_room) <= set(changed)
        for_pages = "event: club\ndata: {}\n\n" if has_club_changed else ""
        for queue, listener in list(self._streams.items()):
            games = changed if public == changed or listener.hears_everything() else public
            text = "".join(f"data: {json.dumps({'game': game})}\n\n" for game in games)
            self._send(queue, text + for_pages if listener.is_a_page else text)

    def _say_it_is_alive(self) -> None:
        for queue, listener in list(self._streams.items()):
            self._send(queue, ":\n\nevent: alive\ndata: {}\n\n" if listener.is_a_page else ":\n\n")

    async def watch(self) -> None:
        seen = None
        names = browsing.names_version(self._club)
        surveyed = 0.0
        beaten = time.monotonic()
        while True:
            now = time.monotonic()
            version = browsing.store_version(self._club)
            is_announced = version != seen
            seen = version
            if is_announced or now - surveyed > _SURVEY_SECONDS:
                with contextlib.suppress(OSError):
                    games = await asyncio.to_thread(browsing.game_versions, self._club)
                    changed = sorted({game for game, _version in games.items() ^ self._games.items()})
                    self._games = games
                    surveyed = now
                    self.unannounced += bool(changed) and not is_announced
                    names_now = browsing.names_version(self._club)
                    if changed or names_now != names:
                        await self._tell_of(changed, has_club_changed=names_now != names)
                    names = names_now
            if now - beaten > _HEARTBEAT_SECONDS:
                self._say_it_is_alive()
                beaten = now
            await asyncio.sleep(_LOOK_SECONDS)

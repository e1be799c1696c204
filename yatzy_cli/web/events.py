"""This module tells open pages of changes. It watches the store's files, so a command is heard as well as a phone.

Each listener has a stream of server-sent events, with a queue of the texts to send. None in a queue ends its stream.
A visitor is a listener who may hear only of the games in the room, which are those that are being played here.
"""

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
        self._game_versions = browsing.game_versions(club)
        # It counts the changes that did not show in the folders' times, and were found only by looking at every file.
        self.unannounced = 0

    def stream(self, *, for_a_page: bool, hears_everything: Callable[[], bool]) -> AsyncIterator[str]:
        """Return the texts to send to a new listener, or refuse if there are too many listeners."""
        if len(self._streams) >= MOST_STREAMS:
            raise YatzyError("too_many_streams", _("Too many pages are open. Close some, and try again."))
        queue: asyncio.Queue[str | None] = asyncio.Queue()
        # It is listed at once, so that a burst cannot pass the limit.
        self._streams[queue] = _Listener(for_a_page, hears_everything)
        return self._texts_from(queue)

    async def expect_a_visitor(self) -> None:
        """Note the games that are in the room, so that a visitor can be told when one leaves it."""
        self._in_the_room |= (await self._room()).games

    async def _texts_from(self, queue: asyncio.Queue[str | None]) -> AsyncIterator[str]:
        try:
            yield "retry: 1000\n\n"
            while (text := await queue.get()) is not None:
                yield text
        finally:
            self._streams.pop(queue, None)

    def close(self) -> None:
        """End every stream."""
        for queue in self._streams:
            queue.put_nowait(None)

    def _enqueue(self, queue: asyncio.Queue[str | None], text: str) -> None:
        """Put the text in a stream's queue unless it is empty, or end the stream if that is too far behind."""
        if queue.qsize() > _BACKLOG:
            del self._streams[queue]
            queue.put_nowait(None)
        elif text:
            queue.put_nowait(text)

    async def _tell_of(self, changed: list[int], *, has_club_changed: bool) -> None:
        """Tell every stream of the changed games. A visitor hears only of those in the room, or that have just left it.

        Pages also get a "club" event if `has_club_changed`, which is about players, leagues and tournaments, or if an
        unchanged game came into the room or left it.
        """
        before = self._in_the_room
        has_visitors = not all(listener.hears_everything() for listener in self._streams.values())
        if has_visitors:
            with contextlib.suppress(YatzyError):
                room = await self._room()
                self._in_the_room = room.games
        # A game can leave the room before its own change is seen, and by then a visitor may not hear of it.
        just_left = before - self._in_the_room
        public = sorted(self._in_the_room.intersection(changed) | just_left)
        # Other games can have come into the room with the changed ones, or gone with them.
        came_or_went = before ^ self._in_the_room
        is_club_news = has_club_changed or not came_or_went.issubset(changed)
        is_all_public = public == changed
        for queue, listener in list(self._streams.items()):
            games = changed if is_all_public or listener.hears_everything() else public
            text = "".join(f"data: {json.dumps({'game': game})}\n\n" for game in games)
            if listener.is_a_page and is_club_news:
                text += "event: club\ndata: {}\n\n"
            self._enqueue(queue, text)

    def _send_heartbeats(self) -> None:
        """Send every stream an empty comment. A page's script cannot see a comment, so a page also gets an event."""
        for queue, listener in list(self._streams.items()):
            text = ":\n\n"
            if listener.is_a_page:
                text += "event: alive\ndata: {}\n\n"
            self._enqueue(queue, text)

    async def watch(self) -> None:
        """Look for changes and tell the streams of them, until this is cancelled.

        The store's version is cheap to read. Every game's file is surveyed when that changes, and now and then anyway.
        """
        last_store_version = None
        last_names_version = browsing.names_version(self._club)
        surveyed_at = 0.0
        heartbeat_at = time.monotonic()
        while True:
            now = time.monotonic()
            store_version = browsing.store_version(self._club)
            is_announced = store_version != last_store_version
            last_store_version = store_version
            if is_announced or now - surveyed_at > _SURVEY_SECONDS:
                with contextlib.suppress(OSError):
                    changed = await self._survey_games()
                    surveyed_at = now
                    if changed and not is_announced:
                        self.unannounced += 1
                    names_version = browsing.names_version(self._club)
                    has_club_changed = names_version != last_names_version
                    if changed or has_club_changed:
                        await self._tell_of(changed, has_club_changed=has_club_changed)
                    last_names_version = names_version
            if now - heartbeat_at > _HEARTBEAT_SECONDS:
                self._send_heartbeats()
                heartbeat_at = now
            await asyncio.sleep(_LOOK_SECONDS)

    async def _survey_games(self) -> list[int]:
        """Return the ids of the games whose files have changed, come or gone since the last survey."""
        versions = await asyncio.to_thread(browsing.game_versions, self._club)
        differences = versions.items() ^ self._game_versions.items()
        self._game_versions = versions
        return sorted({game for game, _version in differences})

"""What the routes share: the club, and the threads that work on it."""

import asyncio
from collections.abc import Callable, Hashable
from typing import TypeVar

from yatzy_cli.base.progress import Watched
from yatzy_cli.club import browsing, links
from yatzy_cli.club.games.lifecycle import game_version
from yatzy_cli.club.use_case import Club
from yatzy_cli.web.events import Events
from yatzy_cli.web.workers import Worker

T = TypeVar("T")
_PATIENCE = 3  # seconds


class Backend:
    def __init__(self, club: Club, url: str) -> None:
        self.club, self.url = club, url
        self.events = Events(club)
        self.writer = Worker()
        # Reports have a thread of their own, so that a slow one keeps no table waiting.
        self._games, self._reports = Worker(keeps=400), Worker(keeps=24, rest=0.4)
        self._adviser, self.advising = Worker(keeps=24), Watched()

    def _version(self, game_id: int) -> object:
        return game_version(self.club, game_id), browsing.names_version(self.club)

    async def of_game(self, game_id: int, key: Hashable, work: Callable[[], T]) -> T:
        return await self._games.once((game_id, key), lambda: self._version(game_id), work)

    async def role_of(self, key: str, game_id: int | None) -> links.Role | None:
        return (await self._games.run(lambda: links.role_of(self.club, key, game_id))).value

    async def advice(self, game_id: int, work: Callable[[Club], T]) -> T:
        """Raises TimeoutError while the adviser's tables are being built. The building goes on."""
        club = self.club._replace(progress=self.advising)
        answer = self._adviser.once(game_id, lambda: self._version(game_id), lambda: work(club))
        return await asyncio.wait_for(answer, _PATIENCE)

    async def report(self, key: Hashable, work: Callable[[], T]) -> T:
        return await self._reports.once(key, lambda: (browsing.store_version(self.club), self.events.unannounced), work)

"""What the routes share: the club, and the threads that work on it."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from yatzy_cli.club import browsing
from yatzy_cli.club.games.lifecycle import game_version
from yatzy_cli.club.use_case import Club
from yatzy_cli.web.events import Events
from yatzy_cli.web.workers import Worker

T = TypeVar("T")


class Backend:
    def __init__(self, club: Club, url: str) -> None:
        self.club, self.url = club, url
        self.events = Events(club)
        self.writer = Worker()
        # Reports have a thread of their own, so that a slow one keeps no table waiting.
        self._games, self._reports = Worker(keeps=400), Worker(keeps=24, rest=0.4)

    async def of_game(self, game_id: int, key: Hashable, work: Callable[[], T]) -> T:
        def version() -> object:
            return game_version(self.club, game_id), browsing.names_version(self.club)

        return await self._games.once((game_id, key), version, work)

    async def report(self, key: Hashable, work: Callable[[], T]) -> T:
        return await self._reports.once(key, lambda: (browsing.store_version(self.club), self.events.unannounced), work)

"""What the routes share: the club, the threads that work on it, and the check of keys."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVar

from starlette.requests import Request

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Watched
from yatzy_cli.club import browsing, links
from yatzy_cli.club.games import lifecycle
from yatzy_cli.club.use_case import Club
from yatzy_cli.core.game.state import GameState
from yatzy_cli.web.addresses import is_loopback
from yatzy_cli.web.events import Events
from yatzy_cli.web.workers import Worker

T = TypeVar("T")
_PATIENCE = 3  # seconds
_WRONG_KEY_WAIT = 0.5  # seconds; right keys never wait, since a whole hall may come from one address
_OPEN_GAMES, _CROWD = 200, 16


class NotReadyError(Exception):
    """The adviser's tables are being built, and the building goes on."""

    def __init__(self, share: float) -> None:
        self.share = share


class Backend:
    """Reports, each game, and the adviser for each rule set have a thread, so that nobody waits behind another."""

    def __init__(self, club: Club, url: str) -> None:
        self.club, self.url = club, url
        self.events = Events(club)
        self.writer, self._reports = Worker(), Worker(keeps=24, rest=0.4)
        self._worker_of = lru_cache(_OPEN_GAMES)(lambda _game_id: Worker(keeps=8))
        self._advisers: dict[Hashable, tuple[Worker, Watched]] = defaultdict(lambda: (Worker(keeps=24), Watched()))

    def stop(self) -> None:
        for _worker, progress in self._advisers.values():
            progress.is_stopped = True

    def _version(self, game_id: int) -> object:
        return lifecycle.game_version(self.club, game_id), browsing.names_version(self.club)

    async def of_game(self, game_id: int, key: Hashable, work: Callable[[], T]) -> T:
        return await self._worker_of(game_id).once(key, lambda: self._version(game_id), work)

    async def state(self, game_id: int) -> GameState:
        return await self.of_game(game_id, "state", lambda: lifecycle.look(self.club, game_id).value)

    async def advice(self, game_id: int, key: Hashable, work: Callable[[Club], T]) -> T:
        state = await self.state(game_id)
        worker, progress = self._advisers[state.rules, len(state.players) > _CROWD]
        club = self.club._replace(progress=progress)
        try:
            answer = worker.once((game_id, key), lambda: self._version(game_id), lambda: work(club))
            return await asyncio.wait_for(answer, _PATIENCE)
        except TimeoutError as error:
            raise NotReadyError(progress.share) from error

    async def report(self, key: Hashable, work: Callable[[], T]) -> T:
        return await self._reports.once(key, lambda: (browsing.store_version(self.club), self.events.unannounced), work)

    async def is_organiser(self, request: Request, game_id: int | None) -> bool:
        """Refuses all but the organiser's key and that game's."""
        scheme, _space, key = request.headers.get("authorization", "").partition(" ")
        found = await self._worker_of(game_id).run(lambda: links.role_of(self.club, key.strip(), game_id))
        if found.value is None or scheme.lower() != "bearer":
            await asyncio.sleep(_WRONG_KEY_WAIT if key else 0)
            raise YatzyError(
                "wrong_key", _("This phone has no key for that. Scan the code again, or ask the organiser.")
            )
        return found.value == "organiser"

    def address_for(self, request: Request) -> str:
        """For a code that other phones will scan."""
        host = request.headers["host"]
        return self.url if is_loopback(host) else f"http://{host}/"

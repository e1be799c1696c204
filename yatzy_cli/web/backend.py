"""What the routes share: the club, the threads that work on it, and who is asking."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVar

from starlette.requests import Request

from yatzy_cli.base import clock
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Watched
from yatzy_cli.club import audience, browsing, links
from yatzy_cli.club.games import lifecycle
from yatzy_cli.club.use_case import Club
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.league.view import View
from yatzy_cli.render.html.pages import looking_as
from yatzy_cli.web import cookies
from yatzy_cli.web.addresses import is_loopback
from yatzy_cli.web.events import Events
from yatzy_cli.web.workers import Worker

T = TypeVar("T")
_PATIENCE = 3  # It is in seconds.
# A wrong key waits so many seconds. Right keys never wait, since a whole hall may come from one address.
_WRONG_KEY_WAIT = 0.5
_OPEN_GAMES = 200
_CROWD = 16


class NotReadyError(Exception):
    """The adviser's tables are being built, and the building goes on."""

    def __init__(self, share: float) -> None:
        self.share = share


class Backend:
    """Reports, each game, and the adviser for each rule set have a thread, so that nobody waits behind another.

    A route reads only through `of_game`, `advice` and `report`. They hand it the club as its reader may see it.
    """

    def __init__(self, club: Club, url: str, *, lan: bool) -> None:
        self.club = club
        self.url = url
        self._lan = lan
        self._started = clock.now()
        self.events = Events(club, self.room)
        self.writer = Worker()
        self._reports = Worker(keeps=24, rest=0.4)
        self._doorkeeper = Worker(keeps=4, rest=0.2)
        self._worker_of = lru_cache(_OPEN_GAMES)(lambda _game_id: Worker(keeps=8))
        self._advisers: dict[Hashable, tuple[Worker, Watched]] = defaultdict(lambda: (Worker(keeps=24), Watched()))

    def stop(self) -> None:
        for _worker, progress in self._advisers.values():
            progress.is_stopped = True

    def _game_version(self, game_id: int) -> object:
        return lifecycle.game_version(self.club, game_id), browsing.names_version(self.club)

    def _store_version(self) -> object:
        return browsing.store_version(self.club), self.events.unannounced, clock.day_of_play()

    async def room(self) -> audience.Room:
        return await self._doorkeeper.once(
            "room", self._store_version, lambda: audience.room(self.club, self._started).value
        )

    def organisers_key(self, request: Request) -> str | None:
        keys = cookies.keys_for_reading(request)
        return links.organisers_among(self.club, keys) if keys else None

    def sees_everything(self, request: Request) -> bool:
        return not self._lan or bool(self.organisers_key(request))

    async def _opens_game(self, keys: list[str], game_id: int | None) -> bool:
        if not (keys and game_id):
            return False
        return await self._worker_of(game_id).run(lambda: links.opens_game(self.club, keys, game_id).value)

    async def _club_for(self, request: Request) -> Club:
        """Return the club as this reader may see it, and have the pages show the buttons that the reader can use."""
        game_id = request.path_params.get("game")
        if self.organisers_key(request):
            looking_as.set("organiser")
            return self.club
        has_games_key = await self._opens_game(cookies.keys_for_reading(request), game_id)
        looking_as.set("scorer" if has_games_key else "visitor")
        if not self._lan:
            return self.club
        if game_id is None:
            return self.club._replace(view=(await self.room()).view)
        is_shown = has_games_key or game_id in (await self.room()).games
        return self.club._replace(view=View(games=frozenset([game_id] if is_shown else [])))

    async def of_game(self, request: Request, key: Hashable, work: Callable[[Club], T]) -> T:
        """Return what the work makes of the game in the request's path."""
        game_id = request.path_params["game"]
        club = await self._club_for(request)
        return await self._worker_of(game_id).once(
            (key, club.view, looking_as.get()), lambda: self._game_version(game_id), lambda: work(club)
        )

    async def state(self, request: Request) -> GameState:
        return await self.of_game(
            request, "state", lambda club: lifecycle.look(club, request.path_params["game"]).value
        )

    async def advice(self, request: Request, key: Hashable, work: Callable[[Club], T]) -> T:
        state = await self.state(request)
        game_id = state.game.id
        worker, progress = self._advisers[state.rules, len(state.players) > _CROWD]
        club = (await self._club_for(request))._replace(progress=progress)
        try:
            answer = worker.once(
                (game_id, key, club.view, looking_as.get()), lambda: self._game_version(game_id), lambda: work(club)
            )
            return await asyncio.wait_for(answer, _PATIENCE)
        except TimeoutError as error:
            raise NotReadyError(progress.share) from error

    async def report(self, request: Request, key: Hashable, work: Callable[[Club], T]) -> T:
        club = await self._club_for(request)
        return await self._reports.once((key, club.view, looking_as.get()), self._store_version, lambda: work(club))

    async def is_organiser(self, request: Request, game_id: int | None) -> bool:
        """Tell whether a change comes from the organiser. It is refused unless it has that key or that game's."""
        keys = cookies.keys_for_changing(request)
        if links.organisers_among(self.club, keys):
            return True
        if await self._opens_game(keys, game_id):
            return False
        await asyncio.sleep(_WRONG_KEY_WAIT if keys else 0)
        raise YatzyError("wrong_key", _("This phone has no key for that. Scan the code again, or ask the organiser."))

    def address_for(self, request: Request) -> str:
        """Return the address for a code that other phones will scan."""
        host = request.headers["host"]
        return self.url if is_loopback(host) else f"http://{host}/"

"""This module holds what the routes share: the club, the threads that work on it, and who is asking.

A key is a secret that a phone gets from a QR code. The organiser's opens everything, and a game's opens that game.
With `lan`, a visitor who has none sees only the room, which is what is being played here. A view says which games
a reader may see. A version is a value that changes when what it stands for does.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVar

from starlette.requests import Request

from yatzy_cli.base import clock
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import WatchedProgress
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
_ADVICE_WAIT = 3  # It is in seconds.
# A wrong key waits so many seconds. Right keys never wait, since a whole hall may come from one address.
_WRONG_KEY_WAIT = 0.5
_MOST_GAME_WORKERS = 200
_CROWD = 16  # Games with more players than this have an adviser's thread apart from the others.


class NotReadyError(Exception):
    """The adviser's tables are still being built. `share` is the fraction of that work that is done."""

    def __init__(self, share: float) -> None:
        self.share = share


class Backend:
    """The routes' way to the club. Reports, each game and each rule set's adviser have their own threads.

    A route reads only through `of_game`, `advice` and `report`. They hand it the club as its reader may see it, and
    cache the answer until what it rests on changes. Their `key` is the route's name for that answer, and is no secret.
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
        self._worker_for_game = lru_cache(_MOST_GAME_WORKERS)(lambda _game_id: Worker(keeps=8))
        self._advisers: dict[Hashable, tuple[Worker, WatchedProgress]] = defaultdict(
            lambda: (Worker(keeps=24), WatchedProgress())
        )

    def stop(self) -> None:
        """Tell the advisers to stop building their tables."""
        for _worker, progress in self._advisers.values():
            progress.is_stopped = True

    def _game_version(self, game_id: int) -> object:
        return lifecycle.game_version(self.club, game_id), browsing.names_version(self.club)

    def _store_version(self) -> object:
        return browsing.store_version(self.club), self.events.unannounced, clock.day_of_play()

    async def room(self) -> audience.Room:
        """Return the view and the games of what is being played here. It is worked out anew when the store changes."""
        return await self._doorkeeper.once(
            "room", self._store_version, lambda: audience.room(self.club, self._started).value
        )

    def organisers_key(self, request: Request) -> str | None:
        """Return the organiser's key if the request has it, and otherwise None."""
        keys = cookies.keys_for_reading(request)
        return links.find_organisers_key(self.club, keys) if keys else None

    def sees_everything(self, request: Request) -> bool:
        """Tell whether the reader is the organiser, or the server is for this computer alone."""
        return not self._lan or bool(self.organisers_key(request))

    async def _opens_game(self, keys: list[str], game_id: int | None) -> bool:
        """Tell whether any of the keys opens that game."""
        if not (keys and game_id):
            return False
        return await self._worker_for_game(game_id).run(lambda: links.opens_game(self.club, keys, game_id).value)

    async def _club_for(self, request: Request) -> Club:
        """Return the club as this reader may see it.

        It also sets `looking_as` to the reader's role, which decides the buttons that a page shows.
        """
        game_id = request.path_params.get("game")
        if self.organisers_key(request):
            looking_as.set("organiser")
            return self.club
        has_games_key = await self._opens_game(cookies.keys_for_reading(request), game_id)
        looking_as.set("scorer" if has_games_key else "visitor")
        if not self._lan:
            return self.club
        view = await self._view_for_visitor(game_id, has_games_key=has_games_key)
        return self.club._replace(view=view)

    async def _view_for_visitor(self, game_id: int | None, *, has_games_key: bool) -> View:
        """Return the room's view, or for a request about one game, a view with that game if it may be seen."""
        if game_id is not None and has_games_key:
            return View(games=frozenset([game_id]))
        room = await self.room()
        if game_id is None:
            return room.view
        if game_id in room.games:
            return View(games=frozenset([game_id]))
        return View(games=frozenset())

    async def of_game(self, request: Request, key: Hashable, work: Callable[[Club], T]) -> T:
        """Return what the work makes of the game in the request's path."""
        game_id = request.path_params["game"]
        club = await self._club_for(request)
        worker = self._worker_for_game(game_id)
        readers_key = (key, club.view, looking_as.get())
        return await worker.once(readers_key, version=lambda: self._game_version(game_id), work=lambda: work(club))

    async def state(self, request: Request) -> GameState:
        """Return the game in the request's path. Refuse one that is unknown, deleted or hidden from this reader."""

        def look(club: Club) -> GameState:
            return lifecycle.read_game(club, request.path_params["game"]).value

        return await self.of_game(request, "state", look)

    async def advice(self, request: Request, key: Hashable, work: Callable[[Club], T]) -> T:
        """Return what the work gives on the adviser's thread. If it is slow, raise `NotReadyError` and let it go on."""
        state = await self.state(request)
        game_id = state.game.id
        is_crowd = len(state.players) > _CROWD
        worker, progress = self._advisers[state.rules, is_crowd]
        readers_club = await self._club_for(request)
        club = readers_club._replace(progress=progress)
        readers_key = (game_id, key, club.view, looking_as.get())
        try:
            answer = worker.once(readers_key, version=lambda: self._game_version(game_id), work=lambda: work(club))
            return await asyncio.wait_for(answer, _ADVICE_WAIT)
        except TimeoutError as error:
            raise NotReadyError(progress.share) from error

    async def report(self, request: Request, key: Hashable, work: Callable[[Club], T]) -> T:
        """Return what the work makes of the whole club, as far as this reader may see it."""
        club = await self._club_for(request)
        readers_key = (key, club.view, looking_as.get())
        return await self._reports.once(readers_key, version=self._store_version, work=lambda: work(club))

    async def require_organiser(self, request: Request) -> None:
        """Refuse a change that does not have the organiser's key."""
        await self.require_key(request, game_id=None)

    async def require_key(self, request: Request, game_id: int | None) -> bool:
        """Refuse a change that has neither the organiser's key nor that game's. Return whether it is the organiser."""
        keys = cookies.keys_for_changing(request)
        if links.find_organisers_key(self.club, keys):
            return True
        if await self._opens_game(keys, game_id):
            return False
        await asyncio.sleep(_WRONG_KEY_WAIT if keys else 0)
        raise YatzyError("wrong_key", _("This phone has no key for that. Scan the code again, or ask the organiser."))

    def address_for(self, request: Request) -> str:
        """Return the address for a code that other phones will scan: the request's own, unless that is localhost.

        Then it is the address that the server was started with.
        """
        host = request.headers["host"]
        return self.url if is_loopback(host) else f"http://{host}/"

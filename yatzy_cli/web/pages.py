"""The routes that answer with a page. None of them takes a key, so none shows one."""

from collections.abc import Awaitable, Callable, Hashable

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club import browsing
from yatzy_cli.club.games import advice, lifecycle
from yatzy_cli.club.leagues import nights, yearbook
from yatzy_cli.club.leagues.reports import Filter, list_games
from yatzy_cli.club.use_case import Club
from yatzy_cli.core.names import name_key, sort_key
from yatzy_cli.render.html import club, game, hall
from yatzy_cli.render.html.chances import chances_page, review_page, waiting_page
from yatzy_cli.render.html.night import night_page
from yatzy_cli.render.html.pages import LIVE, page
from yatzy_cli.render.rules import built_in_titles
from yatzy_cli.web.backend import Backend, NotReadyError
from yatzy_cli.web.bodies import number_in


class Pages:
    def __init__(self, backend: Backend) -> None:
        self._backend, self._club = backend, backend.club

    def routes(self) -> list[Route]:
        return [
            Route("/", self.front),
            Route("/new", self.new_game),
            Route("/games", self.games),
            Route("/games/{game:int}", self.game),
            Route("/games/{game:int}/chances", self.chances),
            Route("/games/{game:int}/review", self.review),
            Route("/deleted", self.deleted_games),
            Route("/night", self.night),
            Route("/players", self.players),
            Route("/players/{name:path}", self.player),
            Route("/standings/{name:path}", self.standings),
            Route("/tournaments/{name:path}", self._of_hall(hall.finder_page)),
            Route("/projector/{name:path}", self._of_hall(hall.projector_page)),
            Route("/desk/{name:path}", self._of_hall(hall.desk_page)),
            Route("/entrants/{name:path}/{number:int}", self.entrant),
        ]

    async def _page(self, key: Hashable, work: Callable[[], str]) -> Response:
        return HTMLResponse(await self._backend.report(key, work))

    async def _front(self) -> browsing.Front:
        return await self._backend.report("club", lambda: browsing.front(self._club).value)

    async def _hall(self, name: str) -> hall.Hall:
        return await self._backend.report(
            ("hall", name_key(name)), lambda: hall.Hall(browsing.hall(self._club, name).value, self._backend.url)
        )

    async def front(self, request: Request) -> Response:
        def work() -> str:
            found = browsing.front(self._club).value
            return club.front_page(LIVE, found.games, found.leagues, found.events, found.evenings, found.usual_rules)

        return await self._page("front", work)

    async def new_game(self, request: Request) -> Response:
        found = await self._front()
        return HTMLResponse(
            page(
                "new_game",
                LIVE,
                title=_("New game"),
                players=found.players,
                leagues=[each.games.league for each in found.leagues],
                titles=built_in_titles(),
                usual=found.usual_rules,
            )
        )

    async def games(self, request: Request) -> Response:
        found, league = await self._front(), request.query_params.get("league")
        games = club.games_of(found.games, league)
        return HTMLResponse(club.games_page(LIVE, games, league, number_in(request, "page") or 1))

    async def game(self, request: Request) -> Response:
        game_id, seat = request.path_params["game"], number_in(request, "seat")

        def work() -> str:
            return game.game_page(LIVE, lifecycle.look(self._club, game_id).value, seat)

        return HTMLResponse(await self._backend.of_game(game_id, ("page", seat), work))

    async def chances(self, request: Request) -> Response:
        return await self._advised(request, lambda club, game_id: chances_page(*advice.chances(club, game_id).value))

    async def review(self, request: Request) -> Response:
        return await self._advised(request, lambda club, game_id: review_page(*advice.review(club, game_id).value))

    async def _advised(self, request: Request, render: Callable[[Club, int], str]) -> Response:
        game_id = request.path_params["game"]
        try:
            html = await self._backend.advice(game_id, request.url.path, lambda club: render(club, game_id))
        except NotReadyError as waiting:
            html = waiting_page(game_id, waiting.share)
        return HTMLResponse(html)

    async def night(self, request: Request) -> Response:
        name = request.query_params.get("league", "")
        return await self._page(("night", name), lambda: night_page(name, *nights.tonight(self._club, name).value))

    async def deleted_games(self, request: Request) -> Response:
        def work() -> str:
            return club.deleted_games_page(LIVE, list_games(self._club, Filter(), deleted=True).value)

        return await self._page("deleted", work)

    async def standings(self, request: Request) -> Response:
        name, class_, clubs = (
            request.path_params["name"],
            request.query_params.get("class"),
            "clubs" in request.query_params,
        )

        def work() -> str:
            try:
                return hall.standings_page(LIVE, browsing.hall(self._club, name).value, class_, clubs)
            except YatzyError as error:
                if error.code != "unknown_tournament":
                    raise
            return club.league_page(LIVE, yearbook.league_page(self._club, name, season).value)

        season = request.query_params.get("season")
        return await self._page(("standings", name, class_, clubs, season), work)

    async def players(self, request: Request) -> Response:
        return HTMLResponse(club.players_page(LIVE, sorted((await self._front()).players, key=sort_key)))

    async def player(self, request: Request) -> Response:
        name = request.path_params["name"]
        return await self._page(
            ("player", name), lambda: club.player_page(LIVE, yearbook.career(self._club, name).value)
        )

    def _of_hall(self, render: Callable[[hall.Hall], str]) -> Callable[[Request], Awaitable[Response]]:
        async def route(request: Request) -> Response:
            return HTMLResponse((await self._hall(request.path_params["name"])).once(render))

        return route

    async def entrant(self, request: Request) -> Response:
        return HTMLResponse(
            hall.entrant_page(await self._hall(request.path_params["name"]), request.path_params["number"])
        )

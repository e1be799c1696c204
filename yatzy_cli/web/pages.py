"""This module holds the routes that answer with a page. None of them shows a key.

The front is the club at a glance, and a hall is what the pages show of one tournament.
`LIVE` has a page drawn for this server, and not for a published site.
A route refuses by raising, as for an unknown name, and the application then answers with a page that says why.
"""

from collections.abc import Awaitable, Callable, Hashable

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club import browsing
from yatzy_cli.club.games import advice, lifecycle
from yatzy_cli.club.leagues import nights, yearbook
from yatzy_cli.club.leagues.reports import Filter, list_games
from yatzy_cli.club.use_case import Club
from yatzy_cli.core.front import Front
from yatzy_cli.core.names import name_key, sort_key
from yatzy_cli.render.html import club as club_pages
from yatzy_cli.render.html import game, hall
from yatzy_cli.render.html.chances import chances_page, review_page, waiting_page
from yatzy_cli.render.html.evening import evening_page, night_page
from yatzy_cli.render.html.front import all_standings_page, front_page
from yatzy_cli.render.html.pages import LIVE, page
from yatzy_cli.render.html.projector import projector_page
from yatzy_cli.render.rules import built_in_titles
from yatzy_cli.web.backend import Backend, NotReadyError
from yatzy_cli.web.bodies import date_in, number_in


class Pages:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def routes(self) -> list[Route]:
        return [
            Route("/", self.front),
            Route("/new", self.new_game),
            Route("/games", self.games),
            Route("/games/{game:int}", self.game),
            Route("/games/{game:int}/chances", self.chances),
            Route("/games/{game:int}/review", self.review),
            Route("/tables/{tournament}/{round:int}/{table:int}", self.planned_table),
            Route("/deleted", self.deleted_games),
            Route("/night", self.night),
            Route("/evening", self.evening),
            Route("/standings", self.all_standings),
            Route("/players", self.players),
            Route("/players/{name:path}", self.player),
            Route("/standings/{name:path}", self.standings),
            Route("/tournaments/{name:path}", self._hall_route(hall.finder_page)),
            Route("/projector/{name:path}", self._hall_route(projector_page)),
            Route("/desk/{name:path}", self._hall_route(hall.desk_page)),
            Route("/entrants/{name:path}/{number:int}", self.entrant),
        ]

    async def _cached_page(self, request: Request, key: Hashable, work: Callable[[Club], str]) -> Response:
        """Answer with the HTML that `work` draws. It is kept under `key` until the store changes."""
        return HTMLResponse(await self._backend.report(request, key, work))

    async def _load_front(self, request: Request) -> Front:
        return await self._backend.report(request, "club", lambda club: browsing.front(club).value)

    async def _load_hall(self, request: Request) -> hall.Hall:
        """Return the hall of the tournament that is named in the path."""
        name = request.path_params["name"]

        def work(club: Club) -> hall.Hall:
            return hall.Hall(browsing.hall_standings(club, name).value, self._backend.url)

        return await self._backend.report(request, ("hall", name_key(name)), work)

    async def front(self, request: Request) -> Response:
        """Answer with the front page. For a reader who may not see everything, it has only what is in their view."""

        def work(club: Club) -> str:
            return front_page(LIVE, browsing.front(club).value, is_partial=bool(club.view))

        return await self._cached_page(request, "front", work)

    async def all_standings(self, request: Request) -> Response:
        front = await self._load_front(request)
        return HTMLResponse(all_standings_page(LIVE, front))

    async def new_game(self, request: Request) -> Response:
        """Answer with the form for starting a game."""
        front = await self._load_front(request)
        return HTMLResponse(
            page(
                "new_game",
                LIVE,
                title=_("New game"),
                players=front.players,
                leagues=front.leagues,
                titles=built_in_titles(),
                usual=front.usual_rules,
            )
        )

    async def games(self, request: Request) -> Response:
        """Answer with a page of the list of games. The query's `league` narrows it to a league or a tournament.

        An unknown `league` gives a 404. A missing or bad `page` means the first.
        """
        front = await self._load_front(request)
        league = request.query_params.get("league")
        tournament_names = [event.tournament.name for event in front.events]
        if league is not None and league not in front.leagues and league not in tournament_names:
            raise HTTPException(404)
        games = club_pages.games_of(front.games, league)
        page_number = number_in(request, "page") or 1
        return HTMLResponse(club_pages.games_page(LIVE, games, league, page_number))

    async def game(self, request: Request) -> Response:
        opens_sheet = request.url.query == "sheet"

        def work(club: Club) -> str:
            state = lifecycle.read_game(club, request.path_params["game"]).value
            leagues = browsing.league_names(club).value
            return game.game_page(LIVE, state, leagues, opens_sheet=opens_sheet)

        return HTMLResponse(await self._backend.of_game(request, ("page", opens_sheet), work))

    async def planned_table(self, request: Request) -> Response:
        """Redirect to a table's game, from the QR code on a sheet that was printed before the round was seated.

        Until it is seated, the request is refused. A browser takes the key after the # along.
        """
        tournament_id = request.path_params["tournament"]
        round_number = request.path_params["round"]
        table = request.path_params["table"]

        def work(club: Club) -> int:
            return browsing.game_at_planned_table(club, tournament_id, round_number, table).value

        game_id = await self._backend.report(request, ("table", tournament_id, round_number, table), work)
        return RedirectResponse(LIVE.game(game_id))

    async def chances(self, request: Request) -> Response:
        """Answer with the page of the players' chances of winning the game, now and as they have moved."""
        return await self._adviser_page(
            request, lambda club, game_id: chances_page(*advice.chances(club, game_id).value)
        )

    async def review(self, request: Request) -> Response:
        """Answer with the page on which the adviser reviews each player's choices in the game."""
        return await self._adviser_page(request, lambda club, game_id: review_page(*advice.review(club, game_id).value))

    async def _adviser_page(self, request: Request, render: Callable[[Club, int], str]) -> Response:
        """Answer with the page that `render` draws of the game, or with one that waits while the adviser gets ready."""
        game_id = request.path_params["game"]
        try:
            html = await self._backend.advice(request, request.url.path, lambda club: render(club, game_id))
        except NotReadyError as waiting:
            html = waiting_page(game_id, waiting.share)
        return HTMLResponse(html)

    async def night(self, request: Request) -> Response:
        """Answer with the page for running tonight's play in the league that the query names."""
        name = request.query_params.get("league", "")

        def work(club: Club) -> str:
            return night_page(nights.tonight(club, name).value)

        return await self._cached_page(request, ("night", name), work)

    async def evening(self, request: Request) -> Response:
        """Answer with the results of the query's `league` on its `date`.

        No league means the games that are in none, and no date the latest evening. A badly written date is refused.
        """
        name = request.query_params.get("league", "")
        date = date_in(request)

        def work(club: Club) -> str:
            return evening_page(LIVE, yearbook.evening_page(club, name, date).value)

        return await self._cached_page(request, ("evening", name, date), work)

    async def deleted_games(self, request: Request) -> Response:
        """Answer with the deleted games. A reader who may not see everything gets a 404."""

        def work(club: Club) -> str:
            if club.view:
                raise HTTPException(404)
            return club_pages.deleted_games_page(LIVE, list_games(club, Filter(), deleted=True).value)

        return await self._cached_page(request, "deleted", work)

    async def standings(self, request: Request) -> Response:
        """Answer with the standings of the tournament with that name, or else of the league.

        The query's `class` and `clubs` are for a tournament. Its `season` is for a league, and by default the latest.
        """
        name = request.path_params["name"]
        class_ = request.query_params.get("class")
        clubs = "clubs" in request.query_params
        season = request.query_params.get("season")

        def work(club: Club) -> str:
            try:
                return hall.standings_page(LIVE, browsing.hall_standings(club, name).value, class_, clubs)
            except YatzyError as error:
                if error.code != "unknown_tournament":
                    raise
            return club_pages.league_page(LIVE, yearbook.league_page(club, name, season).value)

        return await self._cached_page(request, ("standings", name, class_, clubs, season), work)

    async def players(self, request: Request) -> Response:
        front = await self._load_front(request)
        return HTMLResponse(club_pages.players_page(LIVE, sorted(front.players, key=sort_key)))

    async def player(self, request: Request) -> Response:
        """Answer with the career of the player who is named in the path. An unknown name is refused."""
        name = request.path_params["name"]

        def work(club: Club) -> str:
            return club_pages.player_page(LIVE, yearbook.career(club, name).value)

        return await self._cached_page(request, ("player", name), work)

    def _hall_route(self, render: Callable[[hall.Hall], str]) -> Callable[[Request], Awaitable[Response]]:
        """Return a route for the page that `render` draws. It is drawn only once for each state of the hall."""

        async def route(request: Request) -> Response:
            current_hall = await self._load_hall(request)
            return HTMLResponse(current_hall.once(render))

        return route

    async def entrant(self, request: Request) -> Response:
        """Answer with the page of the tournament's entrant whose start number is in the path."""
        current_hall = await self._load_hall(request)
        return HTMLResponse(hall.entrant_page(current_hall, request.path_params["number"]))

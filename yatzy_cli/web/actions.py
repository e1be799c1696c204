"""The organiser's buttons. Each is a route and a use case, and all have one guard: the key, the retry, the version."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from yatzy_cli.club.games import lifecycle, seats
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.club.guarding import once
from yatzy_cli.club.leagues import members, nights
from yatzy_cli.club.use_case import Club, Outcome
from yatzy_cli.web.backend import Backend
from yatzy_cli.web.bodies import Answering, RequestId, notices_of, read_body


class _Body(Answering, kw_only=True):
    request: RequestId
    version: int | None = None


class _Seat(_Body):
    player: str
    undo: bool = False


class _Names(_Body):
    old: str
    new: str


class _Night(_Body):
    league: str


class _Draw(_Night):
    players: list[str]
    by: Literal["meetings", "standings"] = "meetings"


B = TypeVar("B", bound=_Body)


def action_routes(backend: Backend) -> list[Route]:
    def action(path: str, kind: type[B], use_case: Callable[[Club, Any, B], Outcome[Any]]) -> Route:
        """The use case is given the game in the path, if there is one."""

        async def route(request: Request) -> Response:
            await backend.is_organiser(request, None)
            game, body = request.path_params.get("game"), await read_body(request, kind)
            which = request.url.path, body.request
            outcome = await backend.writer.run(
                lambda: once(
                    body.answering(backend.club), which, lambda club: use_case(club, game, body), game, body.version
                )
            )
            return JSONResponse({"id": outcome.value, "notices": notices_of(outcome)})

        return Route(path, route, methods=["POST"])

    game = "/api/games/{game:int}"
    return [
        action(f"{game}/join", _Seat, lambda club, game, body: seats.join(club, game, body.player, undo=body.undo)),
        action(f"{game}/leave", _Seat, lambda club, game, body: seats.leave(club, game, body.player, undo=body.undo)),
        action(f"{game}/delete", _Body, lambda club, game, _body: lifecycle.delete(club, game)),
        action(f"{game}/restore", _Body, lambda club, game, _body: lifecycle.restore(club, game)),
        action(f"{game}/rematch", _Body, lambda club, game, _body: lifecycle.rematch(club, game)),
        action(
            "/api/players/rename", _Names, lambda club, _game, body: members.rename_player(club, body.old, body.new)
        ),
        action("/api/players/merge", _Names, lambda club, _game, body: members.merge_players(club, body.old, body.new)),
        action("/api/draws", _Draw, _draw),
        action("/api/draws/cancel", _Night, lambda club, _game, body: nights.cancel_draw(club, body.league, None)),
    ]


def _draw(club: Club, _game: None, body: _Draw) -> Outcome[Any]:
    request = nights.DrawRequest(body.players, by_standings=body.by == "standings")
    return nights.draw(club, Setup(league=body.league), request)

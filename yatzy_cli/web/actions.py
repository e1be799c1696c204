"""This module holds the routes behind the organiser's buttons, each of which calls one use case.

All have the same guard. It takes the organiser's key, does not redo a request that is sent again, and refuses one that
was made for another version of the game.
"""

from collections.abc import Callable
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from yatzy_cli.base.doubts import Doubt
from yatzy_cli.club import large_changes
from yatzy_cli.club.games import lifecycle, seats, wrong_name
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.club.guarding import Tap, carry_out_once
from yatzy_cli.club.leagues import members, nights
from yatzy_cli.club.use_case import Club, Outcome
from yatzy_cli.web.backend import Backend
from yatzy_cli.web.bodies import Answering, RequestId, notices_of, read_body


class _Body(Answering, kw_only=True):
    request: RequestId
    version: int | None = None
    ask: bool = False  # A page wants to be asked before something is removed.


class _PlayerBody(_Body):
    player: str
    undo: bool = False


class _NamesBody(_Body):
    old: str
    new: str


class _LeagueBody(_Body):
    league: str


class _DrawBody(_LeagueBody):
    players: list[str]
    by: Literal["meetings", "standings"] = "meetings"


class _DrawnRoundBody(_LeagueBody):
    draw: str | None = None


B = TypeVar("B", bound=_Body)


class _Action(NamedTuple, Generic[B]):
    """A button's route. Its functions are given the game's id from the path, or None, and the request's body."""

    path: str
    body: type[B]
    use_case: Callable[[Club, Any, B], Outcome[Any]]
    # It is given the open store first, and returns what to ask the user before something is removed.
    question: Callable[[Any, Any, B], Doubt] | None = None
    leads_to_rematch: bool = False


def _draw_tables(club: Club, _game: None, body: _DrawBody) -> Outcome[Any]:
    request = nights.DrawRequest(body.players, by_standings=body.by == "standings")
    return nights.draw(club, Setup(league=body.league), request)


def _move_to_league(club: Club, game: int, body: _LeagueBody) -> Outcome[Any]:
    """Put the game in the league that the body names, or in none if the name is empty."""
    return lifecycle.edit(club, game, date=None, league=body.league or None, no_league=not body.league)


_GAME = "/api/games/{game:int}"
_ACTIONS: list[_Action[Any]] = [
    _Action(f"{_GAME}/join", _PlayerBody, lambda club, game, body: seats.join(club, game, body.player, undo=body.undo)),
    _Action(
        f"{_GAME}/leave", _PlayerBody, lambda club, game, body: seats.leave(club, game, body.player, undo=body.undo)
    ),
    _Action(f"{_GAME}/name", _NamesBody, lambda club, game, body: wrong_name.mend_name(club, game, body.old, body.new)),
    _Action(f"{_GAME}/league", _LeagueBody, _move_to_league),
    _Action(
        f"{_GAME}/delete",
        _Body,
        lambda club, game, _body: lifecycle.delete(club, game),
        question=lambda store, game, _body: large_changes.about_deleting_game(store, game),
    ),
    _Action(f"{_GAME}/restore", _Body, lambda club, game, _body: lifecycle.restore(club, game)),
    _Action(f"{_GAME}/rematch", _Body, lambda club, game, _body: lifecycle.rematch(club, game), leads_to_rematch=True),
    _Action(
        "/api/players/rename", _NamesBody, lambda club, _game, body: members.rename_player(club, body.old, body.new)
    ),
    _Action(
        "/api/players/merge", _NamesBody, lambda club, _game, body: members.merge_players(club, body.old, body.new)
    ),
    _Action(
        "/api/players/delete",
        _PlayerBody,
        lambda club, _game, body: members.delete_player(club, body.player),
        question=lambda store, _game, body: large_changes.about_deleting_player(store, body.player),
    ),
    _Action(
        "/api/leagues/delete",
        _LeagueBody,
        lambda club, _game, body: members.change_league(club, body.league, deleted=True),
        question=lambda store, _game, body: large_changes.about_deleting_league(store, body.league),
    ),
    _Action("/api/draws", _DrawBody, _draw_tables),
    _Action(
        "/api/draws/cancel",
        _DrawnRoundBody,
        lambda club, _game, body: nights.cancel_draw(club, body.league, None, body.draw),
        question=lambda store, _game, body: large_changes.about_cancelling_draw(store, body.league, body.draw or ""),
    ),
]


def action_routes(backend: Backend) -> list[Route]:
    return [_guarded_route(backend, action) for action in _ACTIONS]


def _guarded_route(backend: Backend, action: _Action[B]) -> Route:
    """Return the action's POST route, which needs the organiser's key and carries each request out once.

    It answers with the notices and an "id": that of the game that the change started or was about, or else null.
    """

    async def answer(request: Request) -> Response:
        await backend.require_organiser(request)
        game = request.path_params.get("game")
        body = await read_body(request, action.body)
        request_identity = (request.url.path, body.request)
        tap = Tap(request_identity, game, body.version, leads_to_rematch=action.leads_to_rematch)
        if body.ask and (question := action.question):
            tap = tap._replace(question=lambda store: question(store, game, body))
        club = body.answering(backend.club)

        def carry_out(guarded_club: Club) -> Outcome[Any]:
            return action.use_case(guarded_club, game, body)

        outcome = await backend.writer.run(lambda: carry_out_once(club, tap, carry_out))
        return JSONResponse({"id": outcome.value, **notices_of(outcome)})

    return Route(action.path, answer, methods=["POST"])

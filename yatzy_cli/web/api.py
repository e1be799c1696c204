"""The routes under /api."""

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from yatzy_cli.base.i18n import _
from yatzy_cli.club import links
from yatzy_cli.club.games import advice, remote
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.club.games.remote import Sender, Sent
from yatzy_cli.club.standings import StandingsRequest, find_standings
from yatzy_cli.club.tournaments import rounds
from yatzy_cli.club.use_case import Club, Outcome
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.entries import Box
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.league.yearbook import LeagueStandings
from yatzy_cli.core.notation.prompt import HintRequest
from yatzy_cli.render.game.for_scripts import game_json
from yatzy_cli.render.game.hints import hint_in_brief
from yatzy_cli.render.html.cards import previews, said, whose_card
from yatzy_cli.render.html.pages import qr_image
from yatzy_cli.render.league.table_report import league_report
from yatzy_cli.render.tournament.placings_report import tournament_report
from yatzy_cli.render.tournament.seating import round_views, seating_json
from yatzy_cli.web import cookies
from yatzy_cli.web.backend import Backend, NotReadyError
from yatzy_cli.web.bodies import (
    BoxBody,
    ConfirmBody,
    EntryBody,
    ResultBody,
    StartBody,
    TakeBackBody,
    bad_key,
    notices_of,
    number_in,
    read_body,
)

B = TypeVar("B", EntryBody, BoxBody, ResultBody, TakeBackBody)


def _game(state: GameState) -> Document:
    return {**game_json(state), "version": state.game.version}


def _report(outcome: Outcome[Any], document: Document) -> bytes:
    return json.dumps({**document, "unreadable": outcome.unreadable or []}, ensure_ascii=False).encode()


class Api:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._club = backend.club

    def routes(self) -> list[Route]:
        game = "/api/games/{game:int}"
        post = ["POST"]
        return [
            Route("/api/games", self.start, methods=post),
            Route(game, self.game),
            Route(f"{game}/entries", self.entry, methods=post),
            Route(f"{game}/boxes", self.box, methods=post),
            Route(f"{game}/take-back", self.take_back, methods=post),
            Route(f"{game}/result", self.result, methods=post),
            Route(f"{game}/confirm", self.confirm, methods=post),
            Route(f"{game}/points", self.points),
            Route(f"{game}/hint", self.hint),
            Route(f"{game}/link", self.link),
            Route("/api/standings/{name:path}", self.standings),
            Route("/api/tournaments/{name:path}/seating", self.seating),
            Route("/api/events", self.events),
            Route("/api/keys", self.keep_key, methods=post),
        ]

    async def game(self, request: Request) -> Response:
        return JSONResponse(_game(await self._backend.state(request)))

    async def _send(
        self, request: Request, kind: type[B], use_case: Callable[[int, Sender, B], Outcome[Sent]]
    ) -> Response:
        game = request.path_params["game"]
        is_organiser = await self._backend.is_organiser(request, game)
        body = await read_body(request, kind)
        sender = Sender(is_organiser, body.request, body.version)
        outcome = await self._backend.writer.run(lambda: use_case(game, sender, body))
        state, before = outcome.value
        if "page" not in request.query_params:
            return JSONResponse(_game(state))
        return JSONResponse({**_game(state), "said": said(before, state), **notices_of(outcome)})

    async def entry(self, request: Request) -> Response:
        def send(game: int, sender: Sender, body: EntryBody) -> Outcome[Sent]:
            return remote.send_entry(body.answering(self._club), game, sender, body.text)

        return await self._send(request, EntryBody, send)

    async def box(self, request: Request) -> Response:
        def send(game: int, sender: Sender, body: BoxBody) -> Outcome[Sent]:
            if body.version is None and body.seen is None:
                raise bad_key("version")
            box = Box(body.seat, body.field, body.column)
            return remote.send_box(body.answering(self._club), game, sender, box, body.value, body.seen)

        return await self._send(request, BoxBody, send)

    async def take_back(self, request: Request) -> Response:
        def send(game: int, sender: Sender, body: TakeBackBody) -> Outcome[Sent]:
            return remote.take_back(body.answering(self._club), game, sender, body.takes_back)

        return await self._send(request, TakeBackBody, send)

    async def result(self, request: Request) -> Response:
        def send(game: int, sender: Sender, body: ResultBody) -> Outcome[Sent]:
            return remote.send_result(body.answering(self._club), game, sender, body.scores, bool(body.replace))

        return await self._send(request, ResultBody, send)

    async def confirm(self, request: Request) -> Response:
        await self._backend.is_organiser(request, None)
        game = request.path_params["game"]
        body = await read_body(request, ConfirmBody)
        outcome = await self._backend.writer.run(lambda: remote.confirm_game(self._club, game, body.version))
        return JSONResponse(_game(outcome.value))

    async def start(self, request: Request) -> Response:
        await self._backend.is_organiser(request, None)
        body = await read_body(request, StartBody)
        setup = Setup(remote.built_in(body.rules), body.league, body.date)
        club = body.answering(self._club)
        outcome = await self._backend.writer.run(
            lambda: remote.start_game(club, body.request, body.players, setup, on_paper=body.on_paper)
        )
        for_a_page = notices_of(outcome) if "page" in request.query_params else {}
        return JSONResponse(_game(outcome.value) | for_a_page)

    async def points(self, request: Request) -> Response:
        state = await self._backend.state(request)
        return JSONResponse(previews(state, number_in(request, "seat"), request.query_params.get("dice", "")))

    async def hint(self, request: Request) -> Response:
        game = request.path_params["game"]
        dice = request.query_params.get("dice", "")
        player = whose_card(await self._backend.state(request), number_in(request, "seat"))
        throws_left = number_in(request, "throws_left")
        asked = HintRequest((player.name, dice), 2 if throws_left is None else min(2, throws_left))
        try:
            hint = await self._backend.advice(request, asked, lambda club: advice.hint(club, game, asked).value)
        except NotReadyError:
            return JSONResponse({"ready": False, "lines": [_("The adviser is getting ready. You can go on scoring.")]})
        return JSONResponse({"ready": True, "lines": hint_in_brief(hint)})

    async def link(self, request: Request) -> Response:
        """Answer with a game's own key, to hand on to another phone."""
        game = request.path_params["game"]
        await self._backend.is_organiser(request, game)
        address = self._backend.address_for(request)
        link = (await self._backend.writer.run(lambda: links.link(self._club, game, address=address))).value
        return JSONResponse({**link._asdict(), "image": qr_image(link.url or "")})

    async def standings(self, request: Request) -> Response:
        def work(club: Club) -> bytes:
            outcome = find_standings(club, StandingsRequest(name))
            found = outcome.value
            report = league_report(found) if isinstance(found, LeagueStandings) else tournament_report(found)
            return _report(outcome, report.document)

        name = request.path_params["name"]
        document = await self._backend.report(request, ("standings json", name), work)
        return Response(document, media_type="application/json")

    async def seating(self, request: Request) -> Response:
        def work(club: Club) -> bytes:
            outcome = rounds.seating(club, name, None, every_round=False)
            event, numbers = outcome.value
            return _report(outcome, seating_json(event, [view for view in round_views(event) if view.round in numbers]))

        name = request.path_params["name"]
        document = await self._backend.report(request, ("seating json", name), work)
        return Response(document, media_type="application/json")

    async def events(self, request: Request) -> Response:
        if not self._backend.sees_everything(request):
            await self._backend.events.expect_a_visitor()
        stream = self._backend.events.stream(
            for_a_page="page" in request.query_params, hears_everything=lambda: self._backend.sees_everything(request)
        )
        return StreamingResponse(stream, media_type="text/event-stream")

    async def keep_key(self, request: Request) -> Response:
        """Move the key of a code that was scanned into the browser's cookie."""
        if not self._has_planned_tables_key(request):
            await self._backend.is_organiser(request, number_in(request, "game"))
        # The organiser's comes first, so that no number of games' keys can push it out.
        keys = [*filter(None, [self._backend.organisers_key(request)]), *cookies.keys_for_reading(request)]
        response = JSONResponse({})
        cookies.keep(request, response, keys)
        return response

    def _has_planned_tables_key(self, request: Request) -> bool:
        place = re.fullmatch(r"(\w+)/([0-9]{1,9})/([0-9]{1,9})", request.query_params.get("table", ""))
        keys = cookies.keys_for_changing(request)
        return bool(place and links.opens_planned_table(self._club, keys, place[1], int(place[2]), int(place[3])))

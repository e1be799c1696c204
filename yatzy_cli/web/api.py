"""This module holds the routes under /api, which answer with JSON.

A request with `page` in its query comes from one of the server's own pages, and also gets the texts to show.
A key is a secret that a phone gets from a QR code. The organiser's opens everything, and a game's opens that game.
A route refuses by raising a `YatzyError`, which the application turns into a JSON error with a fitting status.
"""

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
from yatzy_cli.render.html.cards import change_line, previews, whose_card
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
_MOST_THROWS_LEFT = 2


def _game_document(state: GameState) -> Document:
    return {**game_json(state), "version": state.game.version}


def _report_json(outcome: Outcome[Any], document: Document) -> bytes:
    """Return the document as JSON, with the ids of the games that the report had to leave out."""
    whole = {**document, "unreadable": outcome.unreadable or []}
    return json.dumps(whole, ensure_ascii=False).encode()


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
        """Answer with the game and its version. One that is unknown, deleted or hidden from this reader is refused."""
        state = await self._backend.state(request)
        return JSONResponse(_game_document(state))

    async def _change_game(
        self, request: Request, kind: type[B], use_case: Callable[[int, Sender, B], Outcome[Sent]]
    ) -> Response:
        """Check the key, read a body of that kind and run the use case. Answer with the game as it then is."""
        game = request.path_params["game"]
        is_organiser = await self._backend.require_key(request, game)
        body = await read_body(request, kind)
        sender = Sender(is_organiser, body.request, body.version)
        outcome = await self._backend.writer.run(lambda: use_case(game, sender, body))
        state, before = outcome.value
        if "page" not in request.query_params:
            return JSONResponse(_game_document(state))
        return JSONResponse({**_game_document(state), "said": change_line(before, state), **notices_of(outcome)})

    async def entry(self, request: Request) -> Response:
        """Make the entry that the body's text gives, such as a score or "undo". Answer with the game."""

        def send(game: int, sender: Sender, body: EntryBody) -> Outcome[Sent]:
            return remote.send_entry(body.answering(self._club), game, sender, body.text)

        return await self._change_game(request, EntryBody, send)

    async def box(self, request: Request) -> Response:
        """Write the body's value in a box, and answer with the game. The body needs either `version` or `seen`."""

        def send(game: int, sender: Sender, body: BoxBody) -> Outcome[Sent]:
            if body.version is None and body.seen is None:
                raise bad_key("version")
            box = Box(body.seat, body.field, body.column)
            return remote.send_box(body.answering(self._club), game, sender, box, body.value, body.seen)

        return await self._change_game(request, BoxBody, send)

    async def take_back(self, request: Request) -> Response:
        """Undo the earlier request whose id is the body's `takes_back`. Answer with the game."""

        def send(game: int, sender: Sender, body: TakeBackBody) -> Outcome[Sent]:
            return remote.take_back(body.answering(self._club), game, sender, body.takes_back)

        return await self._change_game(request, TakeBackBody, send)

    async def result(self, request: Request) -> Response:
        """Record the body's scores, one for each seat, as the game's result. Answer with the game."""

        def send(game: int, sender: Sender, body: ResultBody) -> Outcome[Sent]:
            return remote.send_result(body.answering(self._club), game, sender, body.scores, bool(body.replace))

        return await self._change_game(request, ResultBody, send)

    async def confirm(self, request: Request) -> Response:
        """Confirm the result that a tournament's table has sent in, and answer with the game."""
        await self._backend.require_organiser(request)
        game = request.path_params["game"]
        body = await read_body(request, ConfirmBody)
        outcome = await self._backend.writer.run(lambda: remote.confirm_game(self._club, game, body.version))
        return JSONResponse(_game_document(outcome.value))

    async def start(self, request: Request) -> Response:
        """Start a new game, and answer with it."""
        await self._backend.require_organiser(request)
        body = await read_body(request, StartBody)
        setup = Setup(remote.built_in_rules_choice(body.rules), body.league, body.date)
        club = body.answering(self._club)
        outcome = await self._backend.writer.run(
            lambda: remote.start_game(club, body.request, body.players, setup, on_paper=body.on_paper)
        )
        notices = notices_of(outcome) if "page" in request.query_params else {}
        return JSONResponse(_game_document(outcome.value) | notices)

    async def points(self, request: Request) -> Response:
        """Answer with what the query's dice would score in the boxes on that seat's card.

        A missing or unknown seat means whoever is next. Dice that cannot be read are refused.
        """
        state = await self._backend.state(request)
        seat = number_in(request, "seat")
        dice = request.query_params.get("dice", "")
        return JSONResponse(previews(state, seat, dice))

    async def hint(self, request: Request) -> Response:
        """Answer with the adviser's hint for the query's dice, or say that the adviser is not ready.

        A missing or unknown seat means whoever is next. A missing, bad or too high `throws_left` means the most.
        """
        game = request.path_params["game"]
        dice = request.query_params.get("dice", "")
        state = await self._backend.state(request)
        player = whose_card(state, number_in(request, "seat"))
        throws_left = number_in(request, "throws_left")
        if throws_left is None or throws_left > _MOST_THROWS_LEFT:
            throws_left = _MOST_THROWS_LEFT
        asked = HintRequest((player.name, dice), throws_left)
        try:
            hint = await self._backend.advice(request, asked, lambda club: advice.hint(club, game, asked).value)
        except NotReadyError:
            return JSONResponse({"ready": False, "lines": [_("The adviser is getting ready. You can go on scoring.")]})
        return JSONResponse({"ready": True, "lines": hint_in_brief(hint)})

    async def link(self, request: Request) -> Response:
        """Answer with a game's own key, its link and that link's QR code, to hand on to another phone."""
        game = request.path_params["game"]
        await self._backend.require_key(request, game)
        address = self._backend.address_for(request)
        outcome = await self._backend.writer.run(lambda: links.link(self._club, game, address=address))
        link = outcome.value
        return JSONResponse({**link._asdict(), "image": qr_image(link.url or "")})

    async def standings(self, request: Request) -> Response:
        """Answer with the standings of the league or the tournament with that name."""
        name = request.path_params["name"]

        def work(club: Club) -> bytes:
            outcome = find_standings(club, StandingsRequest(name))
            standings = outcome.value
            if isinstance(standings, LeagueStandings):
                report = league_report(standings)
            else:
                report = tournament_report(standings)
            return _report_json(outcome, report.document)

        document = await self._backend.report(request, ("standings json", name), work)
        return Response(document, media_type="application/json")

    async def seating(self, request: Request) -> Response:
        """Answer with the tables of the tournament's latest seated round."""
        name = request.path_params["name"]

        def work(club: Club) -> bytes:
            outcome = rounds.seating(club, name, number=None, every_round=False)
            event, numbers = outcome.value
            shown_rounds = [view for view in round_views(event) if view.round in numbers]
            return _report_json(outcome, seating_json(event, shown_rounds))

        document = await self._backend.report(request, ("seating json", name), work)
        return Response(document, media_type="application/json")

    async def events(self, request: Request) -> Response:
        """Answer with a stream of server-sent events that tell which games have changed."""
        if not self._backend.sees_everything(request):
            await self._backend.events.expect_a_visitor()
        stream = self._backend.events.stream(
            for_a_page="page" in request.query_params, hears_everything=lambda: self._backend.sees_everything(request)
        )
        return StreamingResponse(stream, media_type="text/event-stream")

    async def keep_key(self, request: Request) -> Response:
        """Move the key of a code that was scanned into the browser's cookie. A wrong key is refused."""
        if not self._has_planned_tables_key(request):
            await self._backend.require_key(request, number_in(request, "game"))
        keys = cookies.keys_for_reading(request)
        if organisers_key := self._backend.organisers_key(request):
            # The organiser's comes first, so that no number of games' keys can push it out.
            keys = [organisers_key, *keys]
        response = JSONResponse({})
        cookies.keep_keys(request, response, keys)
        return response

    def _has_planned_tables_key(self, request: Request) -> bool:
        """Tell whether the request has the key printed on a table's sheet before its round was seated.

        The query's `table` names it as tournament/round/table. If that is missing or badly written, the answer is no.
        """
        match = re.fullmatch(r"(\w+)/([0-9]{1,9})/([0-9]{1,9})", request.query_params.get("table", ""))
        if not match:
            return False
        tournament_id, round_number, table = match.groups()
        keys = cookies.keys_for_changing(request)
        return bool(links.opens_planned_table(self._club, keys, tournament_id, int(round_number), int(table)))

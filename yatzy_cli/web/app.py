"""The application: what every request goes through before its route, and how a refusal is answered."""

import asyncio
import contextlib
import mimetypes
import re
from collections.abc import AsyncIterator
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from yatzy_cli.base.doubts import DoubtError
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, languages, speaking
from yatzy_cli.base.places import shipped
from yatzy_cli.club.links import printed_hosts
from yatzy_cli.club.use_case import Club
from yatzy_cli.core.names import printable
from yatzy_cli.render.html.pages import LIVE, page
from yatzy_cli.web.actions import action_routes
from yatzy_cli.web.addresses import OwnHosts
from yatzy_cli.web.api import Api
from yatzy_cli.web.backend import Backend
from yatzy_cli.web.pages import Pages
from yatzy_cli.web.printing import Printing

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
    "Vary": "Accept-Language, Authorization, Cookie",
}
_FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_CODES = {
    400: "bad_request bad_host",
    401: "wrong_key",
    403: "organiser_only advice_in_tournament",
    404: "not_found unknown_game game_deleted unknown_league unknown_tournament unknown_class round_not_seated "
    "unknown_season",
    405: "method_not_allowed",
    409: "game_changed turn_taken table_has_result draw_is_gone",
    413: "body_too_large",
    500: "damaged_file newer_format",
    503: "store_locked store_unavailable too_many_streams",
}
_STATUSES = {code: status for status, codes in _CODES.items() for code in codes.split()}
_REFUSED_BY_THE_RULES = 422
_ABOUT_FILES = ("damaged_file", "newer_format", "store_unavailable")  # Their messages can quote a folder or a name.


def _language(header: str) -> str:
    """Return the browser's favourite among those that there are."""
    wishes = re.findall(r"([a-z]{2,3})[a-z0-9-]*\s*(?:;\s*q=([01](?:\.[0-9]+)?))?", header[:200].lower())
    known = [(float(weight or 1), code) for code, weight in wishes if code in languages() and float(weight or 1)]
    return max(known, key=lambda wish: wish[0], default=(0, "en"))[1]


def _for_a_dialog(error: DoubtError) -> dict[str, object]:
    doubts = [
        {
            "id": doubt.id,
            "code": doubt.code,
            "message": doubt.message,
            "answers": [answer._asdict() for answer in doubt.answers],
        }
        for doubt in error.doubts
    ]
    return {"doubts": doubts}


def _for_a_program(error: DoubtError) -> dict[str, object]:
    way_out = _('Nothing was saved. To save it as it is, send it again with "as_typed": true.')
    return {"message": f"{error.message}\n{way_out}"}


def _refusal(request: Request, error: Exception, *, is_visitor: bool = False) -> Response:
    if not isinstance(error, YatzyError):
        is_method = isinstance(error, HTTPException) and error.status_code == 405
        error = YatzyError("method_not_allowed" if is_method else "not_found", _("There is no such page."))
    status = _STATUSES.get(error.code, _REFUSED_BY_THE_RULES)
    if is_visitor and error.code in _ABOUT_FILES:
        error = YatzyError(error.code, _("Something is wrong with the games' files. Tell the organiser."))
    if request.method == "GET" and error.code == "unknown_player":
        status = 404
    if request.scope["path"].startswith("/api/") or error.code == "bad_host":
        headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
        document = {"code": error.code, "message": printable(error.message), **error.details}
        if isinstance(error, DoubtError):
            document |= _for_a_dialog(error) if "page" in request.query_params else _for_a_program(error)
        return JSONResponse({"error": document}, status, headers)
    deleted = request.path_params.get("game") if error.code == "game_deleted" else None
    title = _("Game {game}", game=deleted) if deleted else _("That did not work")
    is_early = error.code == "round_not_seated" and "table" in request.path_params
    if is_early:
        title = _("Table {table}", table=request.path_params["table"])
    lines = [printable(error.message)]
    if is_visitor and status == 404 and not is_early:
        lines.append(_("Without a key, you see only what is being played here."))
    return HTMLResponse(page("refusal", LIVE, title=title, message="\n".join(lines), deleted=deleted), status)


class Application:
    def __init__(self, club: Club, url: str, *, lan: bool) -> None:
        backend = Backend(club, url, lan=lan)
        self.events = backend.events
        self._backend = backend
        self._hosts = OwnHosts(lambda: [urlsplit(url).netloc, *printed_hosts(club)], lan=lan)
        for suffix, kind in _FILE_TYPES.items():  # Windows' registry may say otherwise, and then no script runs.
            mimetypes.add_type(kind, suffix)
        files = Mount("/static", StaticFiles(directory=shipped("templates", "static")))
        self.router = Starlette(
            routes=[
                *Api(backend).routes(),
                *action_routes(backend),
                *Pages(backend).routes(),
                *Printing(backend).routes(),
                files,
            ],
            exception_handlers={YatzyError: self._refuse, HTTPException: self._refuse},
            lifespan=self._watching,
        )

    async def _refuse(self, request: Request, error: Exception) -> Response:
        return _refusal(request, error, is_visitor=not self._backend.sees_everything(request))

    @contextlib.asynccontextmanager
    async def _watching(self, _application: Starlette) -> AsyncIterator[None]:
        watcher = asyncio.create_task(self.events.watch())
        yield
        watcher.cancel()
        self._backend.stop()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.router(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        with speaking(_language(headers.get("accept-language", "")), for_scripts=scope["path"].startswith("/api/")):
            answer: ASGIApp = self.router
            if headers.get("host", "") not in self._hosts:
                answer = _refusal(Request(scope), YatzyError("bad_host", _("Use the address that yatzy serve shows.")))
            elif re.search("[0-9]{100}", scope["path"]):  # Python refuses to make a number of very many digits.
                answer = _refusal(Request(scope), HTTPException(404))
            await answer(scope, receive, send_with_headers)

"""This module holds the application: its routes, and what every request goes through before its route."""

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
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, languages, speaking
from yatzy_cli.base.places import shipped
from yatzy_cli.club.links import printed_hosts
from yatzy_cli.club.use_case import Club
from yatzy_cli.web.actions import action_routes
from yatzy_cli.web.addresses import OwnHosts
from yatzy_cli.web.api import Api
from yatzy_cli.web.backend import Backend
from yatzy_cli.web.pages import Pages
from yatzy_cli.web.printing import Printing
from yatzy_cli.web.refusals import refusal_response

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
# It matches one wish in Accept-Language, such as "da-dk;q=0.8". Its groups are the language's code and the weight.
_LANGUAGE_WISH = re.compile(r"([a-z]{2,3})[a-z0-9-]*\s*(?:;\s*q=([01](?:\.[0-9]+)?))?")
_LONGEST_LANGUAGE_HEADER = 200


def _preferred_language(header: str) -> str:
    """Return the code of the language that an Accept-Language header likes best among yatzy's, or else English."""
    best_code = "en"
    best_weight = 0.0
    for code, weight_text in _LANGUAGE_WISH.findall(header[:_LONGEST_LANGUAGE_HEADER].lower()):
        weight = float(weight_text) if weight_text else 1.0
        if code in languages() and weight > best_weight:
            best_code = code
            best_weight = weight
    return best_code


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
        return refusal_response(request, error, is_visitor=not self._backend.sees_everything(request))

    @contextlib.asynccontextmanager
    async def _watching(self, _application: Starlette) -> AsyncIterator[None]:
        """Watch the store for changes for as long as the server runs."""
        watcher = asyncio.create_task(self.events.watch())
        yield
        watcher.cancel()
        self._backend.stop()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer a request in its own language, with the security headers. One for another host is refused."""
        if scope["type"] != "http":
            await self.router(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        language = _preferred_language(headers.get("accept-language", ""))
        with speaking(language, for_scripts=scope["path"].startswith("/api/")):
            answer: ASGIApp = self.router
            if headers.get("host", "") not in self._hosts:
                error = YatzyError("bad_host", _("Use the address that yatzy serve shows."))
                answer = refusal_response(Request(scope), error)
            elif re.search("[0-9]{100}", scope["path"]):  # Python refuses to make a number of very many digits.
                answer = refusal_response(Request(scope), HTTPException(404))
            await answer(scope, receive, send_with_headers)

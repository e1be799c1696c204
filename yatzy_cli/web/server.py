"""This module runs the application until Ctrl-C."""

import asyncio
import contextlib
import socket
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import uvicorn
from wakepy import keep

from yatzy_cli.club.use_case import Club
from yatzy_cli.web.app import Application
from yatzy_cli.web.events import MOST_STREAMS

T = TypeVar("T")
_AFTER_A_DROP = 0.05  # It is in seconds.


class _Server(uvicorn.Server):
    def __init__(self, application: Application) -> None:
        config = uvicorn.Config(
            application,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            lifespan="on",
            timeout_graceful_shutdown=5,
            timeout_keep_alive=30,
        )
        super().__init__(config)
        self._application = application

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._application.events.close()  # A stream never ends by itself.
        await super().shutdown(sockets)


def serve(club: Club, listener: socket.socket, url: str, *, lan: bool) -> None:
    """Serve the club on the listening socket until the server is stopped."""
    _raise_open_files_limit()
    # A laptop that falls asleep takes the room's pages with it. One that has no desktop to ask does not sleep.
    with keep.running(on_fail="pass"), asyncio.Runner(loop_factory=_new_loop) as runner:
        server = _Server(Application(club, url, lan=lan))
        runner.run(server.serve([listener]))


async def accept_despite_drops(accept: Callable[[], Awaitable[T]], listener: socket.socket) -> T:
    """Return the next connection that is not dropped while it is being accepted."""
    while True:
        try:
            return await accept()
        except OSError:
            is_closed = listener.fileno() < 0
            if is_closed:
                raise
            await asyncio.sleep(_AFTER_A_DROP)


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":

        class Proactor(asyncio.IocpProactor):
            """This goes on listening after an error, whereas asyncio's own proactor closes the listener.

            asyncio's other kind of loop is no way out, since it takes too few connections for a hall.
            """

            def accept(self, listener: socket.socket) -> "asyncio.Future[object]":
                accept_once = partial(super().accept, listener)
                return asyncio.ensure_future(accept_despite_drops(accept_once, listener))

        return asyncio.ProactorEventLoop(Proactor())
    return asyncio.new_event_loop()


def _raise_open_files_limit() -> None:
    """Let this process have enough connections for a hall full of phones, as far as the system allows."""
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
            new_limit = max(soft_limit, 4 * MOST_STREAMS)
            if hard_limit >= 0:  # A negative one means that there is none.
                new_limit = min(new_limit, hard_limit)
            resource.setrlimit(resource.RLIMIT_NOFILE, (new_limit, hard_limit))

"""Running the application until Ctrl-C."""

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
    _allow_a_hall_of_connections()
    # A laptop that falls asleep takes the room's pages with it. One that has no desktop to ask does not sleep.
    with keep.running(on_fail="pass"), asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(_Server(Application(club, url, lan=lan)).serve([listener]))


async def accepted(accept: Callable[[], Awaitable[T]], listener: socket.socket) -> T:
    """Return the next connection that is not dropped while it is being accepted."""
    while True:
        try:
            return await accept()
        except OSError:
            if listener.fileno() < 0:
                raise
            await asyncio.sleep(_AFTER_A_DROP)


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":

        class Proactor(asyncio.IocpProactor):
            """asyncio's own closes the listener on any error. Its other loop takes too few connections for a hall."""

            def accept(self, listener: socket.socket) -> "asyncio.Future[object]":
                return asyncio.ensure_future(accepted(partial(super().accept, listener), listener))

        return asyncio.ProactorEventLoop(Proactor())
    return asyncio.new_event_loop()


def _allow_a_hall_of_connections() -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            wanted = max(soft, 4 * MOST_STREAMS)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))

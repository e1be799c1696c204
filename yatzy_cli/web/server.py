"""Running the application until Ctrl-C."""

import contextlib
import socket
import sys

import uvicorn

from yatzy_cli.club.use_case import Club
from yatzy_cli.web.app import Application
from yatzy_cli.web.events import MOST_STREAMS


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
    _Server(Application(club, url, lan=lan)).run([listener])


def _allow_a_hall_of_connections() -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            wanted = max(soft, 4 * MOST_STREAMS)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))

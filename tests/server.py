"""A real server process, on the loopback address."""

import asyncio
import itertools
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
from helpers import ROOT

LAPTOP = "laptop.test"  # The tests' browser takes this name to mean the loopback address.


def with_key(key):
    """Return the headers of a request that carries the key."""
    return {"Authorization": f"Bearer {key}"}


def news_in(stream):
    """Yield each piece of news from an open stream of /api/events, as it comes."""
    for line in stream.iter_lines():
        if line.startswith("data:"):
            yield json.loads(line.removeprefix("data:"))


def in_another_thread(function, *arguments):
    """Call what starts an event loop. Once a browser's test has run, the main thread has one already."""
    with ThreadPoolExecutor() as threads:
        return threads.submit(function, *arguments).result()


def result_of(coroutine):
    return in_another_thread(asyncio.run, coroutine)


class Server:
    """Runs `yatzy serve` on a store, and sends it requests as a phone would."""

    def __init__(self, yatzy, flags=""):
        self.yatzy = yatzy
        self.flags = flags
        self.port = 0  # The system picks a free port.
        self._request_numbers = itertools.count()

    def command(self):
        return self.yatzy.command(f"serve --json --port {self.port} {self.flags}")

    def start(self):
        """Start the server. If it has run before, it gets the same port again."""
        self.process = subprocess.Popen(self.command(), stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        greeting = json.loads(self.process.stdout.readline())
        self.port = httpx.URL(greeting["url"]).port
        self.url = f"http://127.0.0.1:{self.port}/"
        self.client = httpx.Client(base_url=self.url, trust_env=False, timeout=60)

    def kill(self):
        """End the server without warning. It must have written no errors."""
        self.process.kill()
        errors = self.process.communicate()[1].decode()
        assert errors == "", errors[-2000:]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_error):
        if self.process.returncode is None:
            self.kill()
        self.client.close()

    def link(self, game=None, flags=""):
        """Return the "url" and the "key" of a game's link, or of the organiser's if no game is given."""
        holder = f"--game {game}" if game else "--organiser"
        return self.yatzy.json(f"link {holder} {flags}")

    def get(self, path, **headers):
        return self.client.get(path, headers=headers)

    def post(self, path, key, **body):
        """Send a change to a path under /api/games. It is a new request, unless `request` repeats an earlier name."""
        body = {"request": f"request {next(self._request_numbers)}"} | body
        return self.client.post(f"/api/games{path}", content=json.dumps(body), headers=with_key(key))


class RoomServer(Server):
    """A server that treats its readers as under --lan, but listens on the loopback address alone."""

    def command(self):
        return [sys.executable, ROOT / "tools" / "serve_as_in_a_room.py", self.yatzy.store]

"""A real server process, on the loopback address."""

import itertools
import json
import subprocess
import sys

import httpx
from helpers import ROOT

LAPTOP = "laptop.test"


class Server:
    def __init__(self, yatzy, flags=""):
        self.yatzy = yatzy
        self.flags = flags
        self.port = 0
        self._requests = itertools.count()

    def command(self):
        return self.yatzy.command(f"serve --json --port {self.port} {self.flags}")

    def start(self):
        """Again on the same port, once it has had one."""
        self.process = subprocess.Popen(self.command(), stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.port = httpx.URL(json.loads(self.process.stdout.readline())["url"]).port
        self.url = f"http://127.0.0.1:{self.port}/"
        self.client = httpx.Client(base_url=self.url, trust_env=False, timeout=60)

    def kill(self):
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
        return self.yatzy.json(f"link {f'--game {game}' if game else '--organiser'} {flags}")

    def get(self, path, **headers):
        return self.client.get(path, headers=headers)

    def post(self, path, key, **body):
        body = {"request": f"request {next(self._requests)}"} | body
        return self.client.post(
            f"/api/games{path}", content=json.dumps(body), headers={"Authorization": f"Bearer {key}"}
        )


class RoomServer(Server):
    """It treats its readers as under --lan, but listens on the loopback address alone."""

    def command(self):
        return [sys.executable, ROOT / "tools" / "serve_as_in_a_room.py", self.yatzy.store]

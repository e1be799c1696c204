"""The server, alone and with a full hall. Readers are visitors with no key, on the loopback address."""

import asyncio
import contextlib
import json
import os
import re
import resource
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from speed import half_played
from timing import Row, ratio, run, yatzy

PLAYERS = 500
TABLES = 125
STREAMS = 500
SECONDS = 10
ROUNDS = 6
SERVING = Path(__file__).parents[1] / "tools" / "serve_as_in_a_room.py"
SHEET = ["251,230,262=743"] * 4


class Server:
    def __init__(self, store: Path) -> None:
        self.process = subprocess.Popen([sys.executable, SERVING, store], stdout=subprocess.PIPE)
        assert self.process.stdout
        self.port = int(json.loads(self.process.stdout.readline())["url"].split(":")[-1].strip("/"))

    def stop(self) -> float:
        """Returns its peak memory, in megabytes."""
        self.process.send_signal(signal.SIGINT)
        _pid, self.process.returncode, usage = os.wait4(self.process.pid, 0)
        return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)

    async def open(
        self, path: str, key: str = "", body: object = None
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        data = b"" if body is None else json.dumps(body).encode()
        head = f"{'POST' if data else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
        writer.write(f"{head}Authorization: Bearer {key}\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data)
        return reader, writer

    async def ask(self, path: str, key: str = "", body: object = None) -> tuple[int, bytes]:
        reader, writer = await self.open(path, key, body)
        answer = await reader.read()
        writer.close()
        return int(answer.split()[1]), answer.partition(b"\r\n\r\n")[2]


def _json(store: Path, *arguments: str) -> dict[str, Any]:
    return dict(json.loads(subprocess.check_output(yatzy(store, *arguments, "--json"))))


def server(folder: Path) -> Iterator[Row]:
    yield from _alone(folder / "served")
    yield from _full_hall(folder / "hall")
    yield _beside_a_crowd(folder / "crowd")


def _beside_a_crowd(store: Path) -> Row:
    run(yatzy(store, "new-game", *(f"P{number}" for number in range(1000))))
    half_played(store)
    running = Server(store)
    for game in ("1", "2"):  # Both are being played, so that visitors see them.
        run(yatzy(store, "resume", game))

    async def slowest() -> float:
        crowd = asyncio.gather(*(running.ask(f"/games/1?seat={seat}") for seat in range(20)))
        times = list[float]()
        while not crowd.done():
            start = time.perf_counter()
            assert (await running.ask(f"/games/2?seat={len(times) % 40}"))[0] == 200
            times.append(time.perf_counter() - start)
        return max(times)

    try:
        return Row("a game's page beside 20 views of a crowd, in s", asyncio.run(slowest()), 1)
    finally:
        running.stop()


def _alone(store: Path) -> Iterator[Row]:
    reset = half_played(store)
    key = _json(store, "link", "--game", "1")["key"]
    running = Server(store)

    async def entry(number: int) -> float:
        start = time.perf_counter()
        status, answer = await running.ask(
            "/api/games/1/entries", key, {"text": "h 66655", "version": 90, "request": str(number)}
        )
        assert status == 200, answer
        return time.perf_counter() - start

    times = []
    for number in range(31):
        reset()
        served = asyncio.run(entry(number))
        reset()
        times.append((served, run(yatzy(store, "score", "h", "66655")).seconds))
    size = _size_with_its_files(running, "/games/1")
    running.stop()
    served, command = map(statistics.median, zip(*times, strict=True))
    yield ratio("an entry through the server / score", served, command, 0.2)
    yield Row("a game's page with its files, KB", size / 1000, 100)


def _size_with_its_files(running: Server, path: str, fetched: set[str] | None = None) -> int:
    """Return the bytes of a page, and of all the styles and scripts that it needs."""
    fetched = set() if fetched is None else fetched
    if path in fetched:
        return 0
    fetched.add(path)
    _status, content = asyncio.run(running.ask(path))
    files = re.findall(rb'"(?:/static|\.)/([a-z_.]+)"', content)
    return len(content) + sum(_size_with_its_files(running, f"/static/{file.decode()}", fetched) for file in files)


def _full_hall(store: Path) -> Iterator[Row]:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, hard), hard))
    run(yatzy(store, "tournament", "new", "Cup", *(f"P{number}" for number in range(PLAYERS)), "--rounds", str(ROUNDS)))
    for _round in range(ROUNDS - 1):
        run(yatzy(store, "tournament", "next", "Cup"))
        lines = "\n".join(f"{table} {' '.join(SHEET)}" for table in range(1, TABLES + 1))
        subprocess.run(yatzy(store, "tournament", "desk", "Cup"), input=lines.encode(), capture_output=True, check=True)
    games = [table["game"] for table in _json(store, "tournament", "next", "Cup")["rounds"][0]["tables"]]
    running = Server(store)
    try:
        refused, slowest, late = asyncio.run(_play_round(running, games, _json(store, "link", "--organiser")["key"]))
    finally:
        megabytes = running.stop()
    lost = len(_json(store, "tournament", "status", "Cup")["tables_out"])
    yield Row("a full hall: results refused or lost", refused + lost, 0, f"the slowest answer took {slowest:.2f} s")
    yield Row("a full hall: seconds until all had heard", late, 2)
    yield Row("a full hall: the server's memory, MB", megabytes, 250)


async def _play_round(running: Server, games: list[int], organiser: str) -> tuple[int, float, float]:
    """A fifth of the streams also fetch a player's page again on news, as a phone does."""
    keys = [json.loads((await running.ask(f"/api/games/{game}/link", organiser))[1])["key"] for game in games]
    streams = [await running.open("/api/events") for _stream in range(STREAMS)]
    for reader, _writer in streams:
        await reader.readuntil(b"retry")

    async def listen(reader: asyncio.StreamReader) -> float:
        unheard = set(games)
        while unheard:
            if (line := await reader.readline()).startswith(b"data:"):
                unheard.discard(json.loads(line[5:])["game"])
            assert line, "a stream was closed"
        return time.perf_counter()

    async def follow(number: int) -> None:
        while True:
            assert (await running.ask(f"/entrants/Cup/{number}"))[0] == 200
            await asyncio.sleep(0.6)

    async def send(at: int) -> tuple[int, float, float]:
        await asyncio.sleep(SECONDS * at / len(games))
        start = time.perf_counter()
        status, _answer = await running.ask(
            f"/api/games/{games[at]}/result", keys[at], {"scores": SHEET, "request": "r"}
        )
        return status, start, time.perf_counter()

    heard = asyncio.gather(*(listen(reader) for reader, _writer in streams))
    following = asyncio.gather(*map(follow, range(1, STREAMS // 5 + 1)))
    sent = await asyncio.gather(*map(send, range(len(games))))
    late = max(await asyncio.wait_for(heard, 60)) - max(start for _status, start, _end in sent)
    following.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await following
    for _reader, writer in streams:
        writer.close()
    return sum(status != 200 for status, _start, _end in sent), max(end - start for _status, start, end in sent), late

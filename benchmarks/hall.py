"""This part of the benchmark times the server, alone and with a full hall.

Readers are visitors with no key, on the loopback address.
"""

import asyncio
import contextlib
import json
import re
import resource
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from speed import half_played
from timing import Row, metered, ratio, read_usage, run, yatzy

PLAYERS = 500
TABLES = 125
STREAMS = 500
SECONDS = 10
ROUNDS = 6
SERVING = Path(__file__).parents[1] / "tools" / "serve_as_in_a_room.py"
SHEET = ["251,230,262=743"] * 4


class _Delivery(NamedTuple):
    """The sending of one table's result. The times are those of `perf_counter`."""

    status: int
    start: float
    end: float


class _RoundFigures(NamedTuple):
    refused: int
    slowest_answer: float  # It is in seconds.
    delay_of_news: float  # These are the seconds from the sending of the last result until every stream has them all.


class Server:
    def __init__(self, store: Path) -> None:
        self.report = store.with_suffix(".usage.json")
        serving = metered([sys.executable, SERVING, store], self.report)
        self.process = subprocess.Popen(serving, stdout=subprocess.PIPE)
        assert self.process.stdout
        url = json.loads(self.process.stdout.readline())["url"]
        self.port = int(url.split(":")[-1].strip("/"))

    def stop(self) -> float:
        """Stop the server, and return its peak memory in megabytes."""
        self.process.send_signal(signal.SIGINT)
        self.process.wait()
        return read_usage(self.report).megabytes

    async def open(
        self, path: str, key: str = "", body: object = None
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        """Send a request, which is a POST of JSON if it has a body, and return the open connection."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        data = b"" if body is None else json.dumps(body).encode()
        method = "POST" if data else "GET"
        head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
        writer.write(f"{head}Authorization: Bearer {key}\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data)
        return reader, writer

    async def ask(self, path: str, key: str = "", body: object = None) -> tuple[int, bytes]:
        """Send a request, and return the answer's status and content."""
        reader, writer = await self.open(path, key, body)
        answer = await reader.read()
        writer.close()
        head, _blank_line, content = answer.partition(b"\r\n\r\n")
        return int(head.split()[1]), content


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
            status, _page = await running.ask(f"/games/2?seat={len(times) % 40}")
            assert status == 200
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

    served_times = []
    command_times = []
    for number in range(31):
        reset()
        served_times.append(asyncio.run(entry(number)))
        reset()
        command_times.append(run(yatzy(store, "score", "h", "66655")).seconds)
    size = _size_with_its_files(running, "/games/1")
    running.stop()
    served = statistics.median(served_times)
    command = statistics.median(command_times)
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
    last_round = _json(store, "tournament", "next", "Cup")["rounds"][0]
    games = [table["game"] for table in last_round["tables"]]
    running = Server(store)
    try:
        organiser_key = _json(store, "link", "--organiser")["key"]
        refused, slowest, late = asyncio.run(_play_round(running, games, organiser_key))
    finally:
        megabytes = running.stop()
    lost = len(_json(store, "tournament", "status", "Cup")["tables_out"])
    yield Row("a full hall: results refused or lost", refused + lost, 0, f"the slowest answer took {slowest:.2f} s")
    yield Row("a full hall: seconds until all had heard", late, 2)
    yield Row("a full hall: the server's memory, MB", megabytes, 250)


async def _hear_of_every_game(reader: asyncio.StreamReader, games: list[int]) -> float:
    """Read a stream of news until each game has been in it, and return the time by then."""
    unheard = set(games)
    while unheard:
        line = await reader.readline()
        assert line, "a stream was closed"
        if line.startswith(b"data:"):
            news = json.loads(line.removeprefix(b"data:"))
            unheard.discard(news["game"])
    return time.perf_counter()


async def _follow_entrant(running: Server, number: int) -> None:
    while True:
        status, _page = await running.ask(f"/entrants/Cup/{number}")
        assert status == 200
        await asyncio.sleep(0.6)


async def _send_result(running: Server, game: int, key: str, delay: float) -> _Delivery:
    await asyncio.sleep(delay)
    start = time.perf_counter()
    status, _answer = await running.ask(f"/api/games/{game}/result", key, {"scores": SHEET, "request": "r"})
    return _Delivery(status, start, time.perf_counter())


async def _play_round(running: Server, games: list[int], organiser_key: str) -> _RoundFigures:
    """Send every table's result within SECONDS, while the streams listen for news.

    A fifth as many readers also fetch a player's page again and again, as a phone does on news.
    """
    keys = []
    for game in games:
        _status, link = await running.ask(f"/api/games/{game}/link", organiser_key)
        keys.append(json.loads(link)["key"])
    streams = [await running.open("/api/events") for _stream in range(STREAMS)]
    for reader, _writer in streams:
        await reader.readuntil(b"retry")

    listening = asyncio.gather(*(_hear_of_every_game(reader, games) for reader, _writer in streams))
    following = asyncio.gather(*(_follow_entrant(running, number) for number in range(1, STREAMS // 5 + 1)))
    sending = [
        _send_result(running, game, key, delay=SECONDS * place / len(games))
        for place, (game, key) in enumerate(zip(games, keys, strict=True))
    ]
    deliveries = await asyncio.gather(*sending)
    all_had_heard = max(await asyncio.wait_for(listening, 60))
    following.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await following
    for _reader, writer in streams:
        writer.close()
    return _RoundFigures(
        refused=sum(delivery.status != 200 for delivery in deliveries),
        slowest_answer=max(delivery.end - delivery.start for delivery in deliveries),
        delay_of_news=all_had_heard - max(delivery.start for delivery in deliveries),
    )

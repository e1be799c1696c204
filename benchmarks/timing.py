"""Timing whole processes against each other."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]
RUNS = 31


class Row(NamedTuple):
    what: str
    measured: float
    target: float | None = None  # the most that it may be
    detail: str = ""
    at_least: bool = False

    @property
    def missed(self) -> bool:
        return self.target is not None and (
            self.measured < self.target if self.at_least else self.measured > self.target
        )


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    processor_seconds: float


def python(code: str) -> Command:
    return [sys.executable, "-c", code]


def yatzy(store: Path, *arguments: str | Path) -> Command:
    return [Path(sys.executable).with_name("yatzy"), "--store", store, *arguments]


BASELINE = python("import typer, tinydb")


def run(command: Command, stdin: Path | None = None, status: int = 0) -> Usage:
    with open(stdin or os.devnull, "rb") as given:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdin=given, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _pid, ended, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(ended)
    if child.returncode != status:
        raise SystemExit(f"This failed: {' '.join(map(str, command))[:300]}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Usage(seconds, megabytes, usage.ru_utime + usage.ru_stime)


def medians(commands: Sequence[Command], runs: int = RUNS, reset: Callable[[], object] = lambda: None) -> list[float]:
    """The commands take turns, so that a busy moment slows them alike."""
    times: list[list[float]] = [[] for _command in commands]
    for _run in range(runs):
        for command, taken in zip(commands, times, strict=True):
            reset()
            taken.append(run(command).seconds)
    return [statistics.median(taken) for taken in times]


def ratio(what: str, seconds: float, against: float, target: float | None) -> Row:
    return Row(what, seconds / against, target, f"{1000 * seconds:,.0f} ms against {1000 * against:,.0f} ms")

"""This module times whole processes against each other, and holds the rows of the benchmark's table."""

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
    target: float | None = None  # This is the most that it may be, or with `at_least` the least.
    detail: str = ""
    at_least: bool = False

    @property
    def is_missed(self) -> bool:
        if self.target is None:
            return False
        if self.at_least:
            return self.measured < self.target
        return self.measured > self.target


class Usage(NamedTuple):
    seconds: float
    megabytes: float  # This is the peak memory.
    processor_seconds: float


def python(code: str) -> Command:
    return [sys.executable, "-c", code]


def yatzy(store: Path, *arguments: str | Path) -> Command:
    return [Path(sys.executable).with_name("yatzy"), "--store", store, *arguments]


BASELINE = python("import typer, tinydb")


def peak_megabytes(max_rss: int) -> float:
    """Convert a process's `ru_maxrss`, which is in bytes on macOS and in kilobytes on Linux."""
    units_per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return max_rss / units_per_megabyte


def run(command: Command, stdin: Path | None = None, status: int = 0) -> Usage:
    """Run a command silently, and return what it used. End the benchmark unless it exits with `status`."""
    with open(stdin or os.devnull, "rb") as typed:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdin=typed, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _pid, wait_status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(wait_status)
    if child.returncode != status:
        command_line = " ".join(str(word) for word in command)
        raise SystemExit(f"This failed: {command_line[:300]}")
    return Usage(seconds, peak_megabytes(usage.ru_maxrss), usage.ru_utime + usage.ru_stime)


def medians(commands: Sequence[Command], runs: int = RUNS, reset: Callable[[], object] = lambda: None) -> list[float]:
    """Return each command's median seconds. They take turns, so that a busy moment slows them alike."""
    times: list[list[float]] = [[] for _command in commands]
    for _run in range(runs):
        for command, taken in zip(commands, times, strict=True):
            reset()
            taken.append(run(command).seconds)
    return [statistics.median(taken) for taken in times]


def ratio(what: str, seconds: float, against: float, target: float | None) -> Row:
    return Row(what, seconds / against, target, f"{1000 * seconds:,.0f} ms against {1000 * against:,.0f} ms")

"""This module times whole processes against each other, and holds the rows of the benchmark's table."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]
RUNS = 31
METER = Path(__file__).with_name("meter.py")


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


def metered(command: Command, report: Path) -> Command:
    """Return a command that runs this one, and leaves a report for `read_usage` when it ends."""
    return [sys.executable, METER, report, *command]


def read_usage(report: Path) -> Usage:
    return Usage(**json.loads(report.read_bytes()))


def run(command: Command, stdin: Path | None = None, status: int = 0) -> Usage:
    """Run a command silently, and return what it used. End the benchmark unless it exits with `status`."""
    with tempfile.TemporaryDirectory() as folder, open(stdin or os.devnull, "rb") as typed:
        report = Path(folder) / "usage.json"
        ended = subprocess.run(
            metered(command, report), stdin=typed, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        if ended.returncode != status:
            command_line = " ".join(str(word) for word in command)
            raise SystemExit(f"This failed: {command_line[:300]}")
        return read_usage(report)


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

import contextlib
import datetime
import io
import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest
from openpyxl import Workbook

from yatzy_cli import load_rules
from yatzy_cli.cli.app import build
from yatzy_cli.cli.main import main

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
STANDARD = load_rules("standard")
# These throws give the most points in each box of a column, from Ones down to Yatzy.
PERFECT = ["11111", "22222", "33333", "44444", "55555", "66666", "66123", "66551"]
PERFECT += ["66612", "66661", "12345", "23456", "66655", "66666", "66666"]
AWKWARD_NAMES = ["<b>Bo</b>", "A|B", "=1+1", "007", "+45 Bo", "@home", "'quoted", "Å & ø", 'Say "hi", Bo;']


class Run(NamedTuple):
    status: int
    out: str
    err: str


def _no_terminal(*_file):
    raise OSError


def _text_written_to(stream):
    return stream.detach().getvalue().decode()


class Yatzy:
    """Runs the command line against one store: in this process, or with `process` in one of its own."""

    def __init__(self, store, *, as_typed=False):
        self.store = store
        self.as_typed = as_typed  # This is for tests whose made-up names and scores would raise doubts.

    def arguments(self, line, *more):
        flags = ["--as-typed"] if self.as_typed else []
        return ["--store", str(self.store), *flags, *shlex.split(line), *map(str, more)]

    def run(self, line, *more, stdin=b"", columns=None, at_a_terminal=False):
        """Run a command, whether it succeeds or not. `line` is split as by a shell, and `more` is passed whole."""
        out = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
        err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
        input_bytes = stdin.encode() if isinstance(stdin, str) else stdin
        given = io.TextIOWrapper(io.BufferedReader(io.BytesIO(input_bytes)))
        given.isatty = lambda: at_a_terminal
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "stdin", given)
            patch.setattr(sys, "stdout", out)
            patch.setattr(sys, "stderr", err)
            patch.setattr(os, "get_terminal_size", _no_terminal)
            if columns:
                patch.setenv("COLUMNS", str(columns))
            status = main(self.arguments(line, *more))
        return Run(status, _text_written_to(out), _text_written_to(err))

    def __call__(self, line, *more, **options):
        """Run a command that must succeed."""
        result = self.run(line, *more, **options)
        assert result.status == 0, result.err
        return result

    def json(self, line, *more):
        return json.loads(self(f"--json {line}", *more).out)

    def refused(self, line, *more, status=1, **options):
        """Return the message of a refusal, which must have changed nothing."""
        before = self.files()
        result = self.run(line, *more, **options)
        assert result.status == status, result
        assert self.files() == before, result
        return result.err

    def doubts(self, line, *more):
        """Return the codes of a command's doubts. It must have been refused for them, and have changed nothing."""
        before = self.files()
        run = self.run(f"--json {line}", *more)
        assert run.status == 1, run
        assert self.files() == before
        error = json.loads(run.out)["error"]
        assert error["code"] == "doubt", error
        assert "--as-typed" in error["message"]
        return [doubt["code"] for doubt in error["doubts"]]

    def answered(self, line, keys, *more):
        """Run the command at a terminal, where the keys are pressed in turn. Each of them must be asked for."""
        left = list(keys)
        with mock.patch("typer.getchar", lambda: left.pop(0)):
            run = self.run(line, *more, at_a_terminal=True)
        assert left == [], run
        return run

    def files(self):
        """Return the bytes of the store's files by name, without the lock and the cache, which reading may change."""
        if not self.store.is_dir():
            return {}
        return {
            path.relative_to(self.store).as_posix(): path.read_bytes()
            for path in self.store.rglob("*")
            if path.is_file() and path.name not in ("lock", "summaries.cache")
        }

    def command(self, line, *more):
        return [sys.executable, "-m", "yatzy_cli", *self.arguments(line, *more)]

    def process(self, line, *more, env=None, **options):
        done = subprocess.run(
            self.command(line, *more), capture_output=True, env={**os.environ, **(env or {})}, **options
        )
        return Run(done.returncode, done.stdout.decode("utf-8", "replace"), done.stderr.decode("utf-8", "replace"))

    def box(self, player, field, column=1):
        """Return the points in a box of the current game. `player` is a seat, and the first seat is 0."""
        return self.json("board")["players"][player]["columns"][column - 1]["boxes"][field]

    def rows(self, name=""):
        """Return each player's row in the standings of a league or a tournament, or of all games."""
        return {row["player"]: row for row in self.json(f"standings {name}")["rows"]}

    def totals(self):
        """Return each game as in {"date": "2026-01-09", "totals": {"Anna": 700, "Bo": 600}}."""
        found = []
        for game in self.json("games")["games"]:
            totals = {player["name"]: player["total"] for player in game["players"]}
            found.append({"date": game["date"], "totals": totals})
        return found

    def copy_to(self, other):
        shutil.copytree(self.store, other.store)

    def take_in(self, other, flags=""):
        """Import the other store's export, and return the import's report."""
        file = other.store.with_suffix(".json")
        other("export --force -o", file)
        return self.json(f"import {flags}", file)

    def play_out(self, players, seed=0, rules=STANDARD, game=""):
        self(f"play {game}", stdin="\n".join(turns(players, seed, rules)))


def turns(players, seed=0, rules=STANDARD):
    """Yield a whole game's lines for that number of players, with random dice."""
    dice = random.Random(seed)
    for _column in range(rules.columns):
        for field in rules.fields:
            for _player in range(players):
                throw = "".join(dice.choices("123456", k=rules.dice))
                yield f"{field.id} {throw}"


@contextlib.contextmanager
def scratch(*, as_typed=False):
    """Give a fresh store where a fixture cannot, as in each example of a property test."""
    with tempfile.TemporaryDirectory() as folder:
        yield Yatzy(Path(folder, "store"), as_typed=as_typed)


def write(path, text, encoding="utf-8"):
    Path(path).write_bytes(text.encode(encoding))
    return path


def commands(group=None, prefix=""):
    """Return the flags of every command, by the command's whole name."""
    group = group or build()
    found = {}
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if hasattr(command, "list_commands"):
            found |= commands(command, f"{name} ")
        else:
            found[prefix + name] = _flags_of(command)
    return found


def _flags_of(command):
    flags = []
    for parameter in command.params:
        flags += [spelling for spelling in parameter.opts if spelling.startswith("-")]
    return flags


def workbook(sheets, file="book.xlsx"):
    """Save an Excel file, given the rows of each sheet by the sheet's name."""
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([typed(cell) for cell in row])
    book.save(file)
    return file


def date_in(cell):
    """Return the date in a text such as 2026-01-16 or 16-01-2026, or else None."""
    if not re.fullmatch(r"[0-9-]{10}", cell):
        return None
    if cell[4] == "-":
        return datetime.datetime.strptime(cell, "%Y-%m-%d")
    if cell[2] == "-":
        return datetime.datetime.strptime(cell, "%d-%m-%Y")
    return None


def typed(cell):
    """Return what a spreadsheet holds when this is typed into a cell: a date, a number, text or nothing."""
    if not isinstance(cell, str):
        return cell
    if date := date_in(cell):
        return date
    if re.fullmatch("[-+]?[0-9]+", cell):
        return int(cell)
    return cell or None


def _without_ids(value):
    if isinstance(value, dict):
        return {key: _without_ids(item) for key, item in value.items() if key not in ("id", "game")}
    if isinstance(value, list):
        return [_without_ids(item) for item in value]
    return value


def reports(yatzy):
    """Return all that a store shows, without its games' ids and the order that follows from them."""
    found = {line: yatzy.json(line) for line in ("player list", "league list", "tournament list")}
    for player in found["player list"]["players"]:
        player["merged"].sort()
    for league in found["league list"]["leagues"]:
        lines = ("standings", "standings --season all", "season list")
        found[league["name"]] = [yatzy.json(line, league["name"]) for line in lines]
    for tournament in found["tournament list"]["tournaments"]:
        name = tournament["name"]
        found[name] = [
            yatzy.json("standings", name),
            yatzy.json("tournament entrants", name),
            json.loads(yatzy.run("tournament seating --all --json", name).out),
        ]
    boards = (yatzy.json(f"board --game {game['id']}") for game in yatzy.json("games")["games"])
    found["games"] = sorted(map(_without_ids, boards), key=json.dumps)
    return _without_ids(found)


def cannot_run(reason):
    """Skip the test, or fail it where YATZY_NO_SKIPS says that every test must run."""
    if os.environ.get("YATZY_NO_SKIPS"):
        pytest.fail(reason)
    pytest.skip(reason)


def pdf_pages(file):
    import pdfplumber

    with pdfplumber.open(file) as pdf:
        return [page.extract_text() for page in pdf.pages]


def long_pdf_pages(file):
    """Return each page's text in the order that it was drawn. That is far quicker than putting it in lines."""
    import pypdfium2

    pages = pypdfium2.PdfDocument(Path(file).read_bytes())
    return [page.get_textpage().get_text_bounded().replace("\r\n", "\n") for page in pages]


def code_on(file, page):
    """Return what a camera reads in the QR code on that page of a PDF."""
    import pypdfium2
    import zxingcpp

    picture = pypdfium2.PdfDocument(Path(file).read_bytes())[page].render(scale=3, grayscale=True).to_pil()
    (code,) = zxingcpp.read_barcodes(picture)
    return code.text

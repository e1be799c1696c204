import json
import os
import re
import subprocess
import sys

import pytest
from helpers import write

from yatzy_cli import __version__


def test_global_options_go_anywhere(yatzy):
    yatzy("new-game Anna")
    assert yatzy("--json --lang da board").out == yatzy("board --lang=en --json").out
    assert yatzy("--version").out == f"yatzy {__version__}\n"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("scroe c 20", "Did you mean score"),
        ("score c 20 --colum 2", "Did you mean --column?"),
        ("score c 20 -x", "no option -x"),
        ("score", "is missing"),
        ("score c 20 --column two", "whole number"),
        ("score c 20 --game", "needs a value"),
        ("board --store", "needs a value"),
        ("board --force=1", "takes no value"),
        ("board extra", "too many arguments"),
        ("board --lang sv", "Choose en or da"),
        ("standings --format pdf", "text, csv, markdown or html"),
        ("standings --format csv --json", "--json does not go with"),
        ("export --format csv --json", "--json does not go with"),
        ("play --json", "--json does not go with"),
        ("player", "merge"),
        ("record Anna", "is not a result"),
    ],
)
def test_wrong_usage(game, line, said):
    assert said in game.refused(line, status=2)


def test_a_refusal_as_json(game):
    game("score hus.1 28")
    errors = [json.loads(game.run(f"score Anna hus.1 28 --json --lang {code}").out)["error"] for code in ("en", "da")]
    assert [error["code"] for error in errors] == ["box_filled", "box_filled"]
    assert errors[0]["message"] != errors[1]["message"]


@pytest.mark.parametrize("date", ["2026-12-24", "24-12-2026", "24.12.2026", "24/12/2026", "12/24/2026"])
def test_dates(yatzy, date):
    assert yatzy.json("new-game Anna --date", date)["date"] == "2026-12-24"


def test_bad_dates(yatzy):
    assert "2026-03-04 or 2026-04-03" in yatzy.refused("new-game Anna --date 3/4/2026")
    assert "is not a date" in yatzy.refused("new-game Anna --date 2026-02-30")
    assert yatzy.json("new-game A --date yesterday")["date"] < yatzy.json("new-game A --date today")["date"]


def test_the_limit_on_names(yatzy):
    yatzy("new-game", "x" * 40)
    assert "41 characters" in yatzy.refused("new-game", "x" * 41)
    assert "empty" in yatzy.refused("new-game", " ")
    for name in ["a\tb", "a\x1b[31m", "a\x9bb", "a\u202eb", "a\udc80"]:
        message = yatzy.refused("new-game", name)
        assert "control character" in message
        assert message.strip().isprintable()


def test_the_limit_on_players(yatzy):
    names = [f"P{number}" for number in range(1001)]
    assert "at most 1000" in yatzy.refused("new-game", *names)
    yatzy("new-game", *names[:1000])
    assert "at most 1000" in yatzy.refused("join Late")
    yatzy("score P999 hus 28")
    assert yatzy("board").out.count("Full house") == 250


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_without_unicode(game, encoding):
    game("play", stdin="4 ok\n4 -4\ny 0")
    board = game.process("board", env={"PYTHONIOENCODING": encoding})
    fours = next(line for line in board.out.splitlines() if line.startswith("Fours"))
    assert board.status == 0
    assert fours.split()[2] == "v"
    assert fours.split()[6] == "-4"
    assert "?" not in board.out
    assert json.loads(game.process("board --json", env={"PYTHONIOENCODING": encoding}).out) == game.json("board")


def test_40_columns(game):
    game("record Anna=251,230,262 Søren=198,305,240 --league Friday")
    lines = ["board", "standings", "games", "stats Anna", "highscores", "rules", "--help", "score c 20", "log", ""]
    for line in lines:
        shown = game(line, columns=40).out.splitlines()
        assert [text for text in shown if len(text) > 40 and "yatzy " not in text and "/" not in text] == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes")
def test_a_closed_pipe(game):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(game.command("board"), stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.returncode == 1
    assert done.stderr == b""


def test_the_store_is_found_without_the_option(tmp_path):
    def folder(**env):
        program = [sys.executable, "-m", "yatzy_cli", "--json"]
        return json.loads(subprocess.run(program, env=os.environ | env, capture_output=True).stdout)["store"]

    assert folder(YATZY_STORE=str(tmp_path)) == str(tmp_path)
    name = "yatzy-store" if sys.platform == "win32" else "yatzy"
    assert folder(XDG_DATA_HOME=str(tmp_path), USERPROFILE=str(tmp_path)) == str(tmp_path / name)


def test_no_home_folder(yatzy, monkeypatch):
    monkeypatch.setattr(os.path, "expanduser", lambda path: path)
    for name in ("XDG_DATA_HOME", "LOCALAPPDATA"):
        monkeypatch.delenv(name)
    yatzy("new-game Anna")
    monkeypatch.setattr(yatzy, "arguments", lambda line: line.split())
    assert "--store or YATZY_STORE" in yatzy.refused("new-game Anna")


def test_completion(yatzy):
    def completions(words):
        env = {"_YATZY_COMPLETE": "complete_bash", "COMP_WORDS": words, "COMP_CWORD": str(len(words.split()) - 1)}
        return yatzy.process("", env=env).out.split()

    assert completions("yatzy sta") == ["standings", "stats"]
    assert completions("yatzy tournament sea") == ["seating"]
    assert completions("yatzy score --col") == ["--column"]


def test_score_imports_nothing_heavy(game):
    loaded = game.process("score c 20", env={"PYTHONPROFILEIMPORTTIME": "1"}).err
    assert "tinydb" in loaded
    heavy = "numpy reportlab openpyxl prompt_toolkit tabulate rich wcwidth tomllib core.tournament standings statistics"
    heavy += " starlette uvicorn jinja2 segno ifaddr asyncio fractions"
    assert [name for name in heavy.split() if name in loaded] == []


def test_yatzy_alone_says_what_to_type(yatzy):
    assert "yatzy play Anna" in yatzy("").out
    yatzy("new-game Anna Bo")
    yatzy("tournament new Cup A B C")
    said = yatzy("").out
    assert "Next: Anna" in said
    assert "yatzy tournament next Cup" in said


def test_a_file_is_replaced_only_with_force(yatzy, tmp_path):
    write("ours.toml", "mine")
    assert "--force" in yatzy.refused("rules -o ours.toml")
    assert (tmp_path / "ours.toml").read_text() == "mine"
    assert yatzy.json("rules -o ours.toml --force") == {"file": "ours.toml"}
    assert "no such file or folder" in yatzy.refused("rules -o nowhere/ours.toml")
    assert re.search("Check the file's name|nor a file", yatzy.refused("rules", "x" * 5000))
    assert "it is a folder" in yatzy.refused("rules -o . --force")


def test_an_option_may_be_repeated_with_its_value(yatzy):
    assert yatzy.json("record Anna=700 Bo=650 --json --league F --league F")["league"] == "F"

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
def test_wrong_usage_is_explained(game, line, said):
    assert said in game.refused(line, status=2)


def test_a_refusal_as_json_has_the_same_code_in_each_language(game):
    game("score hus.1 28")
    english = json.loads(game.run("score Anna hus.1 28 --json --lang en").out)["error"]
    danish = json.loads(game.run("score Anna hus.1 28 --json --lang da").out)["error"]
    assert english["code"] == "box_filled"
    assert danish["code"] == "box_filled"
    assert english["message"] != danish["message"]


@pytest.mark.parametrize("date", ["2026-12-24", "24-12-2026", "24.12.2026", "24/12/2026", "12/24/2026"])
def test_a_date_can_be_written_in_several_ways(yatzy, date):
    assert yatzy.json("new-game Anna --date", date)["date"] == "2026-12-24"


def test_an_ambiguous_or_impossible_date_is_refused(yatzy):
    assert "2026-03-04 or 2026-04-03" in yatzy.refused("new-game Anna --date 3/4/2026")
    assert "is not a date" in yatzy.refused("new-game Anna --date 2026-02-30")


def test_yesterday_and_today_are_dates(yatzy):
    yesterday = yatzy.json("new-game Anna --date yesterday")["date"]
    today = yatzy.json("new-game Anna --date today")["date"]
    assert yesterday < today


def test_a_name_has_from_1_to_40_characters(yatzy):
    yatzy("new-game", "x" * 40)
    assert "41 characters" in yatzy.refused("new-game", "x" * 41)
    assert "empty" in yatzy.refused("new-game", " ")


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("a\tb", id="a_tab"),
        pytest.param("a\x1b[31m", id="a_colour_code"),
        pytest.param("a\x9bb", id="an_eight_bit_escape"),
        pytest.param("a\u202eb", id="a_right_to_left_override"),
        pytest.param("a\udc80", id="a_byte_that_is_not_utf_8"),
    ],
)
def test_a_control_character_in_a_name_is_refused_and_not_echoed(yatzy, name):
    message = yatzy.refused("new-game", name)
    assert "control character" in message
    assert message.strip().isprintable()


def test_a_game_has_at_most_1000_players(yatzy):
    names = [f"P{number}" for number in range(1001)]
    assert "at most 1000" in yatzy.refused("new-game", *names)
    yatzy("new-game", *names[:1000])
    assert "at most 1000" in yatzy.refused("join Late")
    yatzy("score P999 hus 28")
    players_side_by_side = 4
    assert yatzy("board").out.count("Full house") == 1000 // players_side_by_side


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_without_unicode_gets_plain_marks(game, encoding):
    console = {"PYTHONIOENCODING": encoding}
    game("play", stdin="fours ok\nfours -4\nyatzy 0")
    board = game.process("board", env=console)
    assert board.status == 0
    fours = next(line for line in board.out.splitlines() if line.startswith("Fours"))
    _label, annas_boxes, sorens_boxes, _aases_boxes = fours.split("|")
    assert annas_boxes.split()[0] == "v"
    assert sorens_boxes.split()[0] == "-4"
    assert "?" not in board.out
    assert json.loads(game.process("board --json", env=console).out) == game.json("board")


def test_only_commands_and_paths_are_too_wide_for_40_columns(game):
    game("record Anna=251,230,262 Søren=198,305,240 --league Friday")
    lines = ["board", "standings", "games", "stats Anna", "highscores", "rules", "--help", "score c 20", "log", ""]
    for line in lines:
        shown = game(line, columns=40).out.splitlines()
        too_wide = [text for text in shown if len(text) > 40]
        assert [text for text in too_wide if "yatzy " not in text and "/" not in text] == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes")
def test_a_closed_pipe_ends_the_command_quietly(game):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(game.command("board"), stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.returncode == 1
    assert done.stderr == b""


def test_the_store_is_found_without_the_option(tmp_path):
    def store_with(**environment):
        program = [sys.executable, "-m", "yatzy_cli", "--json"]
        done = subprocess.run(program, env=os.environ | environment, capture_output=True)
        return json.loads(done.stdout)["store"]

    assert store_with(YATZY_STORE=str(tmp_path)) == str(tmp_path)
    name = "yatzy-store" if sys.platform == "win32" else "yatzy"
    assert store_with(XDG_DATA_HOME=str(tmp_path), USERPROFILE=str(tmp_path)) == str(tmp_path / name)


def test_without_a_home_folder_the_store_must_be_named(yatzy, monkeypatch):
    monkeypatch.setattr(os.path, "expanduser", lambda path: path)
    for name in ("XDG_DATA_HOME", "LOCALAPPDATA"):
        monkeypatch.delenv(name)
    yatzy("new-game Anna")
    monkeypatch.setattr(yatzy, "arguments", lambda line: line.split())  # From here on, no --store is given.
    assert "--store or YATZY_STORE" in yatzy.refused("new-game Anna")


def test_the_shell_completes_commands_and_options(yatzy):
    def completions(typed):
        last_word = len(typed.split()) - 1
        from_bash = {"_YATZY_COMPLETE": "complete_bash", "COMP_WORDS": typed, "COMP_CWORD": str(last_word)}
        return yatzy.process("", env=from_bash).out.split()

    assert completions("yatzy sta") == ["standings", "stats"]
    assert completions("yatzy tournament sea") == ["seating"]
    assert completions("yatzy score --col") == ["--column"]


def test_score_imports_nothing_heavy(game):
    loaded = game.process("score chance 20", env={"PYTHONPROFILEIMPORTTIME": "1"}).err
    assert "tinydb" in loaded
    for_files = ["reportlab", "openpyxl", "tomllib"]
    for_screens = ["prompt_toolkit", "tabulate", "rich", "wcwidth"]
    for_sums = ["numpy", "core.tournament", "standings", "statistics", "fractions"]
    for_the_web = ["starlette", "uvicorn", "jinja2", "segno", "ifaddr", "asyncio"]
    heavy = for_files + for_screens + for_sums + for_the_web
    assert [module for module in heavy if module in loaded] == []


def test_yatzy_alone_says_what_to_type(yatzy):
    assert "yatzy play Anna" in yatzy("").out
    yatzy("new-game Anna Bo")
    yatzy("tournament new Cup Carl Dorte Erik")
    said = yatzy("").out
    assert "Next: Anna" in said
    assert "yatzy tournament next Cup" in said


def test_a_file_is_replaced_only_with_force(yatzy, tmp_path):
    write("ours.toml", "mine")
    assert "--force" in yatzy.refused("rules -o ours.toml")
    assert (tmp_path / "ours.toml").read_text() == "mine"
    assert yatzy.json("rules -o ours.toml --force") == {"file": "ours.toml"}


def test_a_file_name_that_cannot_be_used_is_explained(yatzy):
    assert "no such file or folder" in yatzy.refused("rules -o nowhere/ours.toml")
    assert re.search("Check the file's name|nor a file", yatzy.refused("rules", "x" * 5000))
    assert "it is a folder" in yatzy.refused("rules -o . --force")


def test_an_option_may_be_repeated_with_its_value(yatzy):
    assert yatzy.json("record Anna=700 Bo=650 --json --league Friday --league Friday")["league"] == "Friday"

"""Nothing is left out, replaced or misread in silence."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import reports, write

REPORTS = [
    "games",
    "standings",
    "stats Anna",
    "highscores",
    "player list",
    "league list",
    "export -o backup.json",
    "export -o backup.csv",
    "export",
]


@pytest.fixture
def two_games(yatzy):
    yatzy("record Anna=700 Bo=600")
    yatzy("record Anna=710 Bo=600")
    return yatzy


@pytest.mark.parametrize("line", REPORTS)
def test_a_report_of_a_whole_store_leaves_nothing_out(two_games, line):
    run = two_games(f"{line} --json")
    assert json.loads(run.out)["unreadable"] == []
    assert "yatzy check" not in run.err


@pytest.mark.parametrize("line", REPORTS)
@pytest.mark.parametrize(
    "harm",
    [
        pytest.param(lambda file: file.rename(file.with_name(".1.json.icloud")), id="moved_to_icloud"),
        pytest.param(lambda file: file.write_text("{"), id="damaged"),
    ],
)
def test_a_report_names_the_games_that_it_left_out(two_games, line, harm):
    harm(two_games.store / "games/1.json")
    run = two_games(f"{line} --json")
    assert json.loads(run.out)["unreadable"] == [1]
    assert "yatzy check" in run.err


def test_a_tournaments_reports_name_its_missing_games(yatzy):
    yatzy("tournament new Cup Anna Bo Carl Dorte Erik Freja")
    yatzy("tournament next Cup")
    (yatzy.store / "games/2.json").unlink()
    for line in ("standings Cup", "tournament status Cup", "tournament seating Cup", "tournament list"):
        assert yatzy.json(line)["unreadable"] == [2]


@pytest.mark.parametrize("name", ["good.json", "good.csv", "good.xlsx"])
def test_an_export_that_is_not_whole_replaces_no_file(two_games, name):
    two_games("export -o", name)
    whole = Path(name).read_bytes()
    (two_games.store / "games/1.json").write_text("{")
    assert "would not be whole" in two_games.refused("export --force -o", name)
    assert Path(name).read_bytes() == whole


def test_importing_an_export_that_is_not_whole_says_so(two_games, other):
    (two_games.store / "games/1.json").unlink()
    two_games("export -o part.json")
    assert "could not read these games: 1" in other("import part.json").err


def test_no_output_replaces_a_file_of_the_store(two_games):
    assert "the store's own files" in two_games.refused("export --force -o", two_games.store / "games/1.json")


def test_clutter_is_not_a_problem(yatzy):
    yatzy("tournament new Cup Anna Bo")
    yatzy("tournament next Cup")
    clutter = ["Thumbs.db", "desktop.ini"]
    if sys.platform != "win32":
        clutter.append("Icon\r")  # macOS keeps a folder's icon under this name, which Windows does not allow.
    for folder in ("", "games", "tournaments"):
        for name in clutter:
            (yatzy.store / folder / name).touch()
    assert yatzy.json("check")["ok"]


def test_a_total_is_a_check_on_its_columns(as_typed, yatzy):
    assert "add up to 743, not 753" in yatzy.refused("record Anna=251,230,262=753 Bo=700")
    for typed in ("Anna=251,230,262=743", "Anna=251, 230, 262=743", "Anna=251+230+262 = 743"):
        assert yatzy.json(f"record {typed} Bo=700")["players"][0]["best_column"] == 262
    assert list(yatzy.rows()) == ["Anna", "Bo"]


def test_a_total_that_replaces_columns_says_so(yatzy):
    yatzy("record Anna=251,230,262 Bo=200,200,200")
    said = yatzy("record --game 1 Anna=753").err
    assert "columns (251, 230 and 262) are gone" in said


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("import later.csv", "Dates in the future, or very long ago: 2962-01-01."),
        ("new-game Anna --rules four.toml", "a checkmark in every box is 84 points"),
        ("rules four.toml", "the bonus comes at 63"),
    ],
)
def test_what_is_unlikely_gets_a_notice(two_games, line, said):
    write("later.csv", "Date,Anna,Bo\n2962-01-01,700,600")
    standard_rules = two_games("rules --toml").out
    write("four.toml", standard_rules.replace("checkmark = 3", "checkmark = 4"))
    assert said in two_games(line).err


def test_what_is_likely_gets_no_notice(two_games):
    assert two_games("record Anna=251,230,262 Bo=520 --date today").err == ""
    assert two_games("record Anna=251 Bo=120 --rules classic").err == ""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_saved_change_is_status_0_even_if_it_cannot_be_shown(game, stream):
    with open("/dev/full", "w") as full:
        assert subprocess.run(game.command("score house 12345"), **{stream: full}).returncode == 0
        assert subprocess.run(game.command("board"), stdout=full).returncode == 1
    assert game.box(0, "full_house") == 0


def test_a_deleted_league_or_tournament_comes_back(yatzy):
    yatzy("record Anna=700 Bo=600 --league Friday")
    yatzy("tournament new Cup Anna Bo")
    before = reports(yatzy)
    yatzy("league delete Friday")
    yatzy("league delete Friday --undo")
    yatzy("tournament delete Cup")
    yatzy("tournament delete Cup --undo")
    assert reports(yatzy) == before


def test_a_penalty_that_goes_with_an_entry_is_named(yatzy):
    yatzy("tournament new Cup Anna Bo Carl")
    yatzy("tournament penalty Cup Carl 5 --reason late")
    assert "penalty of 5 (late)" in yatzy("tournament join Cup Carl --undo").err


def test_a_danish_name_is_read_rightly_under_an_ascii_locale(yatzy):
    run = yatzy.process("new-game Søren", env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})
    assert run.status == 0
    assert yatzy.json("board")["next_player"] == "Søren"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes")
def test_a_saved_change_is_status_0_even_into_a_closed_pipe(yatzy):
    yatzy("tournament new Cup Anna Bo")
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(yatzy.command("tournament next Cup"), stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.returncode == 0
    assert done.stderr == b""

"""What goes wrong on Windows. The faults are put in by hand, so most of this runs anywhere."""

import builtins
import errno
import os
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import Yatzy, write

from yatzy_cli.base import files, windows
from yatzy_cli.cli import main
from yatzy_cli.store.migrations.windows import move_old_store

real_list_and_decimal_marks = windows.list_and_decimal_marks  # On Windows, conftest.py replaces it for all tests.
FOR_EVER = 10**6
only_on_windows = pytest.mark.skipif(sys.platform != "win32", reason="asks Windows itself")


@pytest.fixture
def held(monkeypatch):
    """Makes a call fail so many times for files of one name, as while a virus scanner has them open."""
    monkeypatch.setattr(files, "_PATIENCE", 0.5)

    def hold(owner, function, name, times):
        real = getattr(owner, function)
        scanner = SimpleNamespace(denials_left=times)

        def denied(*arguments, **options):
            if scanner.denials_left and any(str(argument).endswith(name) for argument in arguments):
                scanner.denials_left -= 1
                raise PermissionError(errno.EACCES, "Access is denied")
            return real(*arguments, **options)

        monkeypatch.setattr(owner, function, denied)
        return scanner

    return hold


@pytest.mark.parametrize(
    ("owner", "function"),
    [pytest.param(os, "replace", id="when_it_is_replaced"), pytest.param(builtins, "open", id="when_it_is_opened")],
)
def test_a_file_that_is_held_is_waited_for(game, held, owner, function):
    scanner = held(owner, function, "1.json", times=3)
    game("score yatzy 50")
    assert scanner.denials_left == 0
    scanner.denials_left = FOR_EVER
    message = game.run("score yatzy 50").err
    assert "another program has 1.json open" in message
    assert "damaged" not in message
    scanner.denials_left = 0
    assert [player["total"] for player in game.json("board")["players"]] == [50, 0, 0]


@pytest.mark.parametrize("name", ["commit", "club.json"])
def test_a_change_of_several_files_waits_for_one_that_is_held(game, held, name):
    scanner = held(os, "replace", name, times=3)
    game("new-game Bo Carl")
    assert scanner.denials_left == 0
    assert game.json("check")["ok"]
    assert not (game.store / "commit").exists()


def test_a_pdf_that_is_open_in_a_viewer_is_left_as_it_is(yatzy, held):
    write("a.pdf", "old")
    held(os, "replace", "a.pdf", times=FOR_EVER)
    assert "a.pdf open. Close it there" in yatzy.refused("sheet -o a.pdf --force")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.pdf", "old")]


@only_on_windows
def test_a_file_that_is_really_open_is_waited_for(game):
    with (game.store / "games" / "1.json").open("rb") as file:
        threading.Timer(0.5, file.close).start()
        game("score yatzy 50")
        assert file.closed


@pytest.mark.parametrize(
    "old_place",
    [
        pytest.param("yatzy", id="an_ordinary_python"),
        pytest.param(
            "Packages/PythonSoftwareFoundation.Python.3.12_q/LocalCache/Local/yatzy", id="the_microsoft_stores_python"
        ),
    ],
)
def test_a_store_in_app_data_is_moved_once(tmp_path, old_place):
    app_data = tmp_path / "AppData" / "Local"
    usual_place = tmp_path / "yatzy-store"
    old = Yatzy(app_data / old_place)
    assert move_old_store(usual_place, app_data) == usual_place

    old("record Anna=700")
    assert move_old_store(usual_place, app_data) == usual_place
    assert not old.store.exists()

    # A store that turns up in the old place later does not replace the one that was moved.
    old("record Bo=600")
    in_use = Yatzy(move_old_store(usual_place, app_data))
    assert in_use.rows().keys() == {"Anna"}


def test_a_store_that_cannot_be_moved_is_used_where_it_is(tmp_path, held):
    Yatzy(tmp_path / "yatzy")("record Anna=700")
    held(Path, "rename", "yatzy-store", times=1)
    assert move_old_store(tmp_path / "yatzy-store", tmp_path).samefile(tmp_path / "yatzy")


def test_a_refused_first_command_leaves_nothing(yatzy):
    yatzy.refused("score yatzy 50")
    assert not yatzy.store.exists()


def test_piped_json_is_ascii_which_powershell_cannot_garble(game, other):
    game("record Søren=700 Åse=701")
    assert game("games --json").out.isascii()
    through_powershell = game("export").out.encode().decode("cp850").replace("\n", "\r\n")
    other("import", write("saved", through_powershell, "utf-16"))
    assert other.totals()[-1]["totals"] == {"Søren": 700, "Åse": 701}


def test_piped_csv_that_may_be_garbled_suggests_the_output_option(game, monkeypatch):
    monkeypatch.setattr(windows, "may_garble", lambda stream: True)
    assert "--output" in game("export --format csv").err


def test_wildcards_and_the_home_folder_need_no_shell(yatzy):
    write("a [1].csv", "Anna,Bo\n700,650")
    write("b.csv", "Anna,Bo\n701,650")
    write("~$b.csv", "Anna,Bo\n702,650")  # Excel keeps such a file while b.csv is open.
    assert yatzy.json("import *.csv")["imported"] == 2
    assert "*.ods" in yatzy.refused("import *.ods")

    yatzy("export --force", f"--output=~{os.sep}b.json")
    assert yatzy.json("import ~/b.json")["duplicates"] == 2
    assert (Path.home() / "b.json").exists()
    yatzy("rules classic --toml --force -o ~/house.toml")
    assert yatzy.json("rules --rules ~/house.toml")["columns"] == 1


def test_a_tilde_in_a_text_is_kept(game):
    assert game.json("edit --note", "~/2 of the pot")["note"] == "~/2 of the pot"


def test_completion_leaves_powershells_policy_alone(yatzy, monkeypatch):
    monkeypatch.setattr(main, "shell_name", lambda: "powershell")
    monkeypatch.setattr(subprocess, "run", lambda *arguments, **options: pytest.fail("it ran a program"))
    assert "Add-Content $PROFILE" in yatzy("--install-completion").out


def test_csv_follows_the_region(yatzy, monkeypatch):
    yatzy("record Anna=700 Bo=700")
    monkeypatch.setattr(windows, "list_and_decimal_marks", lambda: (";", ","))
    assert "1;Anna;1;3,0" in yatzy("standings --format csv").out
    monkeypatch.setattr(windows, "list_and_decimal_marks", lambda: (",", "."))
    assert "1,Anna,1,3.0" in yatzy("standings --format csv --lang da").out


@only_on_windows
def test_windows_tells_its_region_its_language_and_what_a_pipe_can_take():
    assert real_list_and_decimal_marks() in ((",", "."), (";", ","))
    assert "_" in windows.language()
    read, written = os.pipe()
    with open(read), open(written, "w") as pipe:
        assert windows.may_garble(pipe)
        assert windows.refuses_escape_codes(pipe)


@pytest.mark.parametrize(
    "takes_escape_codes", [pytest.param(True, id="a_modern_console"), pytest.param(False, id="an_old_console")]
)
def test_only_a_console_that_takes_escape_codes_gets_them(game, monkeypatch, takes_escape_codes):
    monkeypatch.setattr("yatzy_cli.cli.terminal.is_capable", lambda stream: True)
    monkeypatch.setattr(windows, "refuses_escape_codes", lambda stream: not takes_escape_codes)
    assert ("\x1b[" in game("board").out) == takes_escape_codes


def test_nothing_is_said_about_a_closed_pipe(game):
    with subprocess.Popen(game.command("board"), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for xdg-open")
def test_open_hands_the_file_to_the_systems_viewer(game, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "Open it yourself" in game("sheet --open").err

    # This viewer notes what it is given. What it prints must not get into the JSON.
    viewer = """\
#!/bin/sh
echo "$1" >> opened
echo noise
"""
    Path(write("xdg-open", viewer)).chmod(0o755)
    assert game.json("board --pdf a.pdf --open")["file"]
    assert game.json("standings -o b.html --open")["file"]
    assert game.json("publish site --all --open")["file"]
    assert Path("opened").read_text().split() == [
        str(tmp_path / "a.pdf"),
        str(tmp_path / "b.html"),
        str(tmp_path / "site/index.html"),
    ]
    assert "Add --pdf FILE" in game.refused("standings --open", status=2)

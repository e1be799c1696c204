"""What goes wrong on Windows. The faults are put in by hand, so most of this runs anywhere."""

import builtins
import errno
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from helpers import Yatzy, write

from yatzy_cli.base import files, windows
from yatzy_cli.cli import main
from yatzy_cli.store.migrations.windows import move_old_store

REGION = windows.list_and_decimal_marks  # The other tests do without it.
only_on_windows = pytest.mark.skipif(sys.platform != "win32", reason="asks Windows itself")


@pytest.fixture
def held(monkeypatch):
    """Makes a call fail so many times for files of one name, as while a virus scanner has them open."""
    monkeypatch.setattr(files, "_PATIENCE", 0.5)

    def hold(owner, function, name, times):
        real = getattr(owner, function)
        left = [times]

        def denied(*arguments, **options):
            if left[0] and any(str(each).endswith(name) for each in arguments):
                left[0] -= 1
                raise PermissionError(errno.EACCES, "Access is denied")
            return real(*arguments, **options)

        monkeypatch.setattr(owner, function, denied)
        return left

    return hold


@pytest.mark.parametrize(("owner", "function"), [(os, "replace"), (builtins, "open")])
def test_a_file_that_is_held_is_waited_for(game, held, owner, function):
    left = held(owner, function, "1.json", 3)
    game("score y 50")
    assert left == [0]
    left[0] = 10**6
    message = game.run("score y 50").err
    assert "another program has 1.json open" in message
    assert "damaged" not in message
    left[0] = 0
    assert [player["total"] for player in game.json("board")["players"]] == [50, 0, 0]


@pytest.mark.parametrize("name", ["commit", "club.json"])
def test_a_change_of_several_files_waits_too(game, held, name):
    left = held(os, "replace", name, 3)
    game("new-game Bo Carl")
    assert left == [0]
    assert game.json("check")["ok"]
    assert not (game.store / "commit").exists()


def test_a_pdf_that_is_open_in_a_viewer(yatzy, held):
    write("a.pdf", "old")
    held(os, "replace", "a.pdf", 10**6)
    assert "a.pdf open. Close it there" in yatzy.refused("sheet -o a.pdf --force")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.pdf", "old")]


@only_on_windows
def test_a_file_that_is_really_open(game):
    with (game.store / "games" / "1.json").open("rb") as file:
        threading.Timer(0.5, file.close).start()
        game("score y 50")
        assert file.closed


@pytest.mark.parametrize(
    "old_place", ["yatzy", "Packages/PythonSoftwareFoundation.Python.3.12_q/LocalCache/Local/yatzy"]
)
def test_a_store_in_app_data_is_moved_once(tmp_path, old_place):
    app_data = tmp_path / "AppData" / "Local"
    usual = tmp_path / "yatzy-store"
    assert move_old_store(usual, app_data) == usual
    Yatzy(app_data / old_place)("record Anna=700")
    assert move_old_store(usual, app_data) == usual
    assert not (app_data / old_place).exists()
    Yatzy(app_data / old_place)("record Bo=600")
    assert Yatzy(move_old_store(usual, app_data)).rows().keys() == {"Anna"}


def test_a_store_that_cannot_be_moved_is_used_where_it_is(tmp_path, held):
    Yatzy(tmp_path / "yatzy")("record Anna=700")
    held(Path, "rename", "yatzy-store", 1)
    assert move_old_store(tmp_path / "yatzy-store", tmp_path).samefile(tmp_path / "yatzy")


def test_a_refused_first_command_leaves_nothing(yatzy):
    yatzy.refused("score y 50")
    assert not yatzy.store.exists()


def test_piped_json_is_ascii_which_powershell_cannot_garble(game, other):
    game("record Søren=700 Åse=701")
    assert game("games --json").out.isascii()
    through_powershell = game("export").out.encode().decode("cp850").replace("\n", "\r\n")
    other("import", write("saved", through_powershell, "utf-16"))
    assert other.totals()[-1]["totals"] == {"Søren": 700, "Åse": 701}


def test_piped_csv_names_the_safe_way(game, monkeypatch):
    monkeypatch.setattr(windows, "may_garble", lambda stream: True)
    assert "--output" in game("export --format csv").err


def test_wildcards_and_the_home_folder(yatzy):
    for name, total in (("a [1].csv", 700), ("b.csv", 701), ("~$b.csv", 702)):
        write(name, f"A,B\n{total},650")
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
def test_windows_answers():
    assert REGION() in ((",", "."), (";", ","))
    assert "_" in windows.language()
    read, written = os.pipe()
    with open(read), open(written, "w") as pipe:
        assert windows.may_garble(pipe)
        assert windows.refuses_escape_codes(pipe)


@pytest.mark.parametrize("refuses", [False, True])
def test_a_console_that_takes_no_escape_codes(game, monkeypatch, refuses):
    monkeypatch.setattr("yatzy_cli.cli.terminal.is_capable", lambda stream: True)
    monkeypatch.setattr(windows, "refuses_escape_codes", lambda stream: refuses)
    assert ("\x1b[" in game("board").out) != refuses


def test_a_closed_pipe_is_no_news(game):
    with subprocess.Popen(game.command("board"), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for xdg-open")
def test_open(game, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "Open it yourself" in game("sheet --open").err
    Path(write("xdg-open", '#!/bin/sh\necho "$1" >> opened\necho noise')).chmod(0o755)
    for line in ("board --pdf a.pdf", "standings -o b.html", "publish site --all"):
        assert game.json(f"{line} --open")["file"]
    assert Path("opened").read_text().split() == [
        str(tmp_path / name) for name in ("a.pdf", "b.html", "site/index.html")
    ]
    assert "Add --pdf FILE" in game.refused("standings --open", status=2)

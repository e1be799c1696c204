"""The program touches only what it wrote."""

import shutil
import sys
from types import SimpleNamespace

import pytest
from helpers import DATA

from yatzy_cli.base.files import flush


@pytest.fixture
def stranger(other):
    """This folder is no store, though it has some of the names of one."""
    for name in ("games/chess.txt", "staging/mine", "commit/n", "n"):
        (other.store / name).parent.mkdir(parents=True, exist_ok=True)
        (other.store / name).write_text(name)
    return other


@pytest.mark.parametrize("line", ["import --dry-run", "import"])
def test_a_folder_that_is_no_store_is_only_read(yatzy, stranger, line):
    paths_before = sorted(stranger.store.rglob("*"))
    files_before = stranger.files()
    yatzy.run(line, stranger.store)
    assert sorted(stranger.store.rglob("*")) == paths_before
    assert stranger.files() == files_before


def test_a_folder_that_is_mistaken_for_the_store_is_not_tidied(stranger):
    stranger.refused("score yatzy 11111")
    shutil.rmtree(stranger.store / "games")
    assert "is in the way" in stranger.refused("new-game Anna Bo")


def test_a_source_that_was_cut_off_in_a_commit_is_read_whole_and_left_so(yatzy, other):
    other("record Anna=700 Bo=650")
    (other.store / "commit").mkdir()
    shutil.move(other.store / "games", other.store / "commit")
    before = other.files()
    yatzy("import", other.store)
    assert other.files() == before
    assert yatzy.totals() == other.totals()
    assert yatzy.totals() != []


@pytest.mark.parametrize("name", ["commit", "staging", "tournaments", "imports", "keys", "games/9.json", "Commit/x"])
def test_the_stores_own_names_are_refused_as_output(game, name):
    assert "store" in game.refused("export --format json --force -o", game.store / name)
    assert "store" in game.refused("publish", game.store / name)
    game("record Anna=700 Bo=650")


def test_a_newer_store_is_refused_and_left_as_it_is(yatzy):
    shutil.copytree(DATA / "format-2" / "store", yatzy.store)
    club = yatzy.store / "club.json"
    club.write_bytes(
        club.read_bytes().replace(b'"version":2', b'"version":99').replace(b'"version": 2', b'"version": 99')
    )
    assert "newer" in yatzy.refused("new-game Anna Bo")


def test_macos_is_asked_to_flush_the_drive_itself(monkeypatch):
    full_sync = 51
    descriptor = 7
    asked = []
    fcntl_of_macos = SimpleNamespace(F_FULLFSYNC=full_sync, fcntl=lambda *call: asked.append(call))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl_of_macos)
    monkeypatch.setattr(sys, "platform", "darwin")
    flush(descriptor)
    assert asked == [(descriptor, full_sync)]

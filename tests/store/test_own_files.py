"""The program touches only what it wrote."""

import shutil
import sys
from types import SimpleNamespace

import pytest
from helpers import DATA

from yatzy_cli.base.files import flush


@pytest.fixture
def stranger(other):
    """A folder that is no store, though it has some of the names of one."""
    for name in ("games/chess.txt", "staging/mine", "commit/n", "n"):
        (other.store / name).parent.mkdir(parents=True, exist_ok=True)
        (other.store / name).write_text(name)
    return other


@pytest.mark.parametrize("flags", ["--dry-run", ""])
def test_a_folder_that_is_no_store_is_only_read(yatzy, stranger, flags):
    before = sorted(stranger.store.rglob("*")), stranger.files()
    yatzy.run(f"import {flags}", stranger.store)
    assert (sorted(stranger.store.rglob("*")), stranger.files()) == before


def test_nor_is_it_tidied_when_it_is_taken_for_the_store(stranger):
    stranger.refused("score y 11111")
    shutil.rmtree(stranger.store / "games")
    assert "is in the way" in stranger.refused("new-game Anna Bo")


def test_a_source_that_was_cut_off_in_a_commit_is_read_whole_and_left_so(yatzy, other):
    other("record Anna=700 Bo=650")
    (other.store / "commit").mkdir()
    shutil.move(other.store / "games", other.store / "commit")
    before = other.files()
    yatzy("import", other.store)
    assert other.files() == before
    assert yatzy.totals() == other.totals() != []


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
    asked = []
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda *call: asked.append(call)))
    monkeypatch.setattr(sys, "platform", "darwin")
    flush(7)
    assert asked == [(7, 51)]

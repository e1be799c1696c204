"""What has been released goes on working."""

import json
import shutil
from importlib import import_module

import pytest
from helpers import DATA, STANDARD, commands, scratch, turns, write
from hypothesis import given
from hypothesis import strategies as st

from yatzy_cli.core.game.facts import Box, Entry, Game
from yatzy_cli.core.names import Ref, clean_name
from yatzy_cli.store.transaction import open_store

PROMISES = json.loads((DATA / "promises.json").read_text("utf-8"))


def keys(value, path=""):
    """The path to every key, as in players.columns.total."""
    if isinstance(value, dict):
        return {found for key, item in value.items() for found in (path + key, *keys(item, f"{path}{key}."))}
    return {found for item in value for found in keys(item, path)} if isinstance(value, list) else set()


def includes(new, old):
    """Whether `new` is `old` with, at most, more keys."""
    if isinstance(old, dict):
        return all(key in new and includes(new[key], item) for key, item in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(includes, new, old))
    return new == old


@pytest.fixture
def released(yatzy):
    shutil.copytree(DATA / "format-1" / "store", yatzy.store)
    return yatzy


def test_a_store_of_format_1_opens_whole(released):
    for line, expected in json.loads((DATA / "format-1" / "expected.json").read_text("utf-8")).items():
        assert includes(released.json(line), expected), line
    assert released.json("check")["ok"]
    assert released.json("undo")["players"][2]["columns"][0]["boxes"]["yatzy"] == 0
    assert released.json("import", DATA / "imports" / "sheet-points.csv")["duplicates"] == 1
    assert released.json("tournament next Cup")["rounds"][0]["round"] == 2
    released("player unmerge Soren")
    assert "Soren" in released.rows("Friday")


def test_an_export_of_format_1_comes_in_whole(yatzy):
    yatzy("import", DATA / "format-1" / "export.json")
    yatzy("resume 1")
    for line, expected in json.loads((DATA / "format-1" / "expected.json").read_text("utf-8")).items():
        assert includes(yatzy.json(line), expected), line


def test_no_command_or_flag_goes_away():
    now = commands()
    assert {name: set(flags.split()) - set(now[name]) for name, flags in PROMISES["flags"].items()} == {
        name: set() for name in PROMISES["flags"]
    }


def test_no_json_key_or_exit_status_goes_away(released):
    write("other.csv", "Date,A,B\n2026-01-01,700,600")
    for line, status, promised in PROMISES["json"]:
        run = released.run(f"--json {line}")
        assert run.status == status, line
        assert set(promised.split()) - keys(json.loads(run.out)) == set(), line


def test_no_python_name_goes_away():
    for module, names in PROMISES["python"].items():
        for name, attributes in names.items():
            assert name in import_module(module).__all__
            assert set(attributes.split()) <= set(dir(getattr(import_module(module), name)))


names = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=9)


@given(st.lists(names, min_size=1, max_size=4), st.integers(0, 45), st.none() | st.dates(), st.booleans())
def test_what_is_stored_reads_back_equal(players, count, date, deleted):
    seats = tuple(Ref(f"{seat:x}", clean_name(name)) for seat, name in enumerate(players))
    entries = []
    for number, line in enumerate(list(turns(1, count))[:count]):
        field, throw = line.split()
        box = Box(number % len(seats), field, number // 15 + 1)
        entries.append(Entry("score", box, STANDARD.score(field, list(map(int, throw))), ("11111", throw), at="now"))
    entries += [Entry("record", results=((0, (700,)),)), Entry("undo"), Entry("leave", seat=0)]
    game = Game(1, "abc", date, STANDARD, seats, tuple(entries), seats[0], deleted=deleted)
    with scratch() as yatzy:
        with open_store(yatzy.store, writing=True) as store:
            store.save_game(game)
        with open_store(yatzy.store) as store:
            assert store.game(1).game == game

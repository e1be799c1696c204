"""What has been released goes on working."""

import json
import re
import shutil
import uuid
from importlib import import_module

import pytest
from helpers import DATA, STANDARD, commands, reports, scratch, turns, write
from hypothesis import given
from hypothesis import strategies as st
from server import Server

from yatzy_cli.club.use_case import Club
from yatzy_cli.core.game.entries import Left, PaperResult, Recorded, Scored, Undone
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.names import Ref, clean_name
from yatzy_cli.store.transaction import open_store
from yatzy_cli.web.app import Application

PROMISES = json.loads((DATA / "promises.json").read_text("utf-8"))
OTHER_GAMES = "Date,A,B\n2026-01-01,700,600\n,701,601\n2026-01-17,743,743"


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


@pytest.fixture
def second(yatzy):
    shutil.copytree(DATA / "format-2" / "store", yatzy.store)
    return yatzy


@pytest.fixture
def third(yatzy):
    shutil.copytree(DATA / "format-3" / "store", yatzy.store)
    return yatzy


def assert_shows(yatzy, name):
    for line, expected in json.loads((DATA / name / "expected.json").read_text("utf-8")).items():
        assert includes(yatzy.json(line), expected), line


def test_a_store_of_format_1_opens_whole(released):
    assert_shows(released, "format-1")
    assert released.json("check")["ok"]
    assert released.json("undo")["players"][2]["columns"][0]["boxes"]["yatzy"] == 0
    assert released.json("import", DATA / "imports" / "sheet-points.csv")["duplicates"] == 1
    assert released.json("tournament next Cup")["rounds"][0]["round"] == 2
    released("player unmerge Soren")
    assert "Soren" in released.rows("Friday")


def test_an_export_of_format_1_comes_in_whole(yatzy):
    yatzy("import", DATA / "format-1" / "export.json")
    yatzy("resume 1")
    assert_shows(yatzy, "format-1")


def test_a_store_of_format_2_opens_whole(second):
    assert_shows(second, "format-2")
    assert second.json("check")["ok"]
    assert second.json("link --game 8")["key"] == "xrksrrzv44tndgpxlhts6s5r"  # It may be on a printed sheet.
    assert second.json("import", DATA / "imports" / "sheet-points.csv")["duplicates"] == 1
    assert second.json("import", DATA / "format-2" / "export.json")["changes"] == 0
    assert second.json("undo")["players"][0]["total"] == 12
    assert "Kaj" in second.refused("unimport")


def test_an_export_of_format_2_comes_in_whole(second, other):
    other("import", DATA / "format-2" / "export.json")
    assert reports(other) == reports(second)
    assert [game["note"] for game in other.json("games")["games"] if game["note"]] == ["Christmas"]


def test_a_store_of_format_3_opens_whole(third):
    assert_shows(third, "format-3")
    assert third.json("check")["ok"]
    assert third.json("import", DATA / "format-3" / "export.json")["changes"] == 0
    assert [player["total"] for player in third.json("board --game 4")["players"]] == [305, 150]


def test_the_store_of_format_3_has_every_kind_of_entry_and_change():
    def kinds(folder):
        text = "".join(path.read_text("utf-8") for path in (DATA / folder / "store").rglob("*.json"))
        return {re.sub("/[0-9a-f]+(?=/|$)", "", found) for found in re.findall('"(?:kind|key)": ?"([^"]+)"', text)}

    assert kinds("format-3") == kinds("format-2") | {"repeat", "drawn", "given_up", "league/counting"}


def test_an_export_of_format_3_comes_in_whole(third, other):
    other("import", DATA / "format-3" / "export.json")
    assert_shows(other, "format-3")
    assert reports(other) == reports(third)


def test_the_commands_and_flags_are_those_that_are_promised():
    promised = {name: set(flags.split()) for name, flags in PROMISES["flags"].items()}
    assert {name: set(flags) for name, flags in commands().items()} == promised


def assert_answers(yatzy, promises):
    for line, status, promised in promises:
        run = yatzy.run(f"--json {line}")
        assert run.status == status, line
        assert set(promised.split()) - keys(json.loads(run.out)) == set(), line


def test_no_json_key_or_exit_status_goes_away(released):
    write("other.csv", "Date,A,B\n2026-01-01,700,600")
    assert_answers(released, PROMISES["json"])


def test_nor_any_that_came_with_format_2(second):
    write("other.csv", OTHER_GAMES)
    assert_answers(second, PROMISES["json_2"])


def test_nor_any_that_came_with_format_3(third):
    write("other.csv", OTHER_GAMES, "utf-16")
    assert_answers(third, PROMISES["json_3"])


def routes():
    served = Application(Club(DATA), "", lan=False)._routes.routes
    return [f"{'POST' if 'POST' in getattr(route, 'methods', ()) else 'GET'} {route.path}" for route in served]


def called(server, path, body):
    authorised = {"Authorization": f"Bearer {server.link()['key']}"}
    if body is None:
        return server.get(path, **authorised)
    if "version" in body:
        body = body | {"version": server.get(path.rpartition("/")[0]).json()["version"]}
    return server.client.post(path, json={"request": str(uuid.uuid4())} | body, headers=authorised)


def assert_serves(yatzy, promises):
    with Server(yatzy) as server:
        for path, body, status, promised in promises:
            answer = called(server, path, body)
            assert answer.status_code == status, path
            assert set(promised.split()) - keys(answer.json()) == set(), path


def test_the_routes_are_those_that_are_promised():
    assert set(PROMISES["routes"]) == set(routes())


def test_no_key_of_the_api_goes_away(second):
    assert_serves(second, PROMISES["api"])


def test_nor_any_of_the_routes_that_came_with_format_3(third):
    assert_serves(third, PROMISES["api_3"])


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
        box = (number % len(seats), field, number // 15 + 1)
        entries.append(Scored(*box, STANDARD.score(field, list(map(int, throw))), ("11111", throw), at="now"))
    entries += [Recorded((PaperResult(0, (700,)),)), Undone(), Left(seat=0)]
    game = Game(1, "abc", date, STANDARD, seats, tuple(entries), seats[0], deleted=deleted)
    with scratch() as yatzy:
        with open_store(yatzy.store, writing=True) as store:
            store.save_game(game)
        with open_store(yatzy.store) as store:
            assert store.game(1).game == game

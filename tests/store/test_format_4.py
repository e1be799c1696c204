"""The kept store of format 4 has all that the format can hold, and it opens whole."""

import json
import re
import shutil

import msgspec
import pytest
from helpers import DATA, reports

from yatzy_cli.core.combining.receipts import Receipt
from yatzy_cli.core.game.copies import GivenUp
from yatzy_cli.core.game.facts import DrawnTable
from yatzy_cli.core.league.roster import Player
from yatzy_cli.core.league.seasons import Adjustment, Counting
from yatzy_cli.core.tournament.cuts import RollOff
from yatzy_cli.core.tournament.facts import Entrant, Penalty
from yatzy_cli.core.tournament.tournament_keys import StoredPlan, StoredRound
from yatzy_cli.store.archive import ExportFile
from yatzy_cli.store.formats.game import GameFile
from yatzy_cli.store.records import ClubFile, RequestFile, StateFile, TournamentFile

KEPT = DATA / "format-4"
FILES = [GameFile, ClubFile, TournamentFile, StateFile, Receipt, RequestFile, ExportFile]
VALUES_OF_CHANGES = [Player, Counting, Adjustment, DrawnTable, GivenUp]
VALUES_OF_CHANGES += [Entrant, Penalty, RollOff, StoredRound, StoredPlan]


@pytest.fixture
def kept(yatzy):
    """Runs commands on a copy of the kept store."""
    shutil.copytree(KEPT / "store", yatzy.store)
    return yatzy


def names_in_use(value):
    """Yield the names that have a value in a JSON document, the parts of its changes' keys, and its kinds."""
    if isinstance(value, list):
        for item in value:
            yield from names_in_use(item)
    if isinstance(value, dict):
        if "stamp" in value and value["value"]:
            yield from value["key"].split("/")
        if "kind" in value:
            yield value["kind"]
        for name, item in value.items():
            if item:
                yield name
            yield from names_in_use(item)


def names_declared(records):
    """Yield the fields and kinds of the records, and of all the records in them."""
    _schemas, components = msgspec.json.schema_components(records, schema_hook=lambda _rules: {"type": "object"})
    for component in components.values():
        properties = component.get("properties", {})
        yield from properties
        yield from properties.get("kind", {}).get("enum", [])


def kinds_of_change(folder):
    """Return the keys of a kept store's changes without their ids, such as "league/points"."""
    text = "".join(path.read_text("utf-8") for path in (folder / "store").rglob("*.json"))
    keys = re.findall('"key": ?"([^"]+)"', text)
    return {re.sub("/[0-9a-f]+(?=/|$)", "", key) for key in keys}


def test_the_kept_store_has_every_field_and_kind_of_entry_that_can_be_stored():
    """A field that is added makes a new format, with a kept store of its own."""
    files = [path for path in KEPT.rglob("*.json") if path.name != "expected.json"]
    documents = [json.loads(path.read_text("utf-8")) for path in files]
    declared = set(names_declared(FILES + VALUES_OF_CHANGES))
    assert {"trade", "rematch_of", "disqualified", "former_games"} <= declared
    assert declared - set(names_in_use(documents)) == set()


def test_the_kept_store_has_the_kinds_of_change_that_format_4_adds():
    assert kinds_of_change(KEPT) == kinds_of_change(DATA / "format-3") | {
        "entrant/disqualified",
        "league/all_columns",
        "league/column_points",
        "league/past_counting",
        "league/past_guest",
        "league/points",
    }


def test_the_kept_store_shows_what_its_release_did_and_is_not_changed_by_that(kept):
    before = kept.files()
    for line, expected in json.loads((KEPT / "expected.json").read_text("utf-8")).items():
        assert kept.json(line) == expected, line
    assert kept.json("check")["ok"]
    assert kept.files() == before


def test_the_kept_export_comes_in_whole(kept, other):
    other("import", KEPT / "export.json")
    assert reports(other) == reports(kept)
    assert other.json("tournament prizes Julecup") == kept.json("tournament prizes Julecup")


@pytest.mark.parametrize("export", ["export.json", "friday-without-game-3.json"])
def test_the_kept_store_has_nothing_to_learn_from_its_own_exports(kept, export):
    before = kept.files()
    kept("import", KEPT / export)
    assert kept.files() == before


def test_an_export_of_one_league_brings_that_league_alone(other):
    other("import", KEPT / "friday-without-game-3.json")
    games = other.json("games")["games"]
    assert [(game["date"], game["league"]) for game in games] == [("2026-09-04", "Friday"), ("2026-12-04", "Friday")]


def test_the_kept_store_goes_on_where_it_stopped(kept):
    """In game 34, Bo's card was last handed over to Dorte."""
    players = kept.json("undo --game 34")["players"]
    assert [(player["name"], player["total"]) for player in players] == [("Anna", 28), ("Bo", 16)]


def test_the_kept_stores_printed_keys_still_work(kept):
    assert kept.json("link --organiser")["key"] == "axyvutuwxpjnvjgjqidrrjk3"
    assert kept.json("link --game 34")["key"] == "tpyw74mfs63egq6ts4uxp5al"

import json
import shutil

import pytest
from helpers import write
from tinydb import TinyDB

DAMAGE = {
    "cut short": lambda text: text[: len(text) // 2],
    "empty": lambda text: "",
    "zeros, as after a power cut": lambda text: "\0" * 1001,
    "the wrong shape": lambda text: "[1, 2]",
    "a table lost": lambda text: text.replace('"seats"', '"sets"'),
    "an impossible score": lambda text: text.replace('"points": 28', '"points": 29'),
    "dice that disagree": lambda text: text.replace('"points": 28', '"points": 27'),
    "an impossible total": lambda text: text.replace("[700]", "[7000]"),
    "a box filled twice": lambda text: text.replace('"field": "chance"', '"field": "full_house"'),
    "an escape code": lambda text: text.replace('"Anna"', '"\\u001b[2JAnna"'),
}


@pytest.fixture
def club(yatzy):
    """Holds two games of a league. Game 1 is the current one, and has two scored boxes and a result from paper."""
    yatzy("new-game Anna Bo --league Friday")
    yatzy("play", stdin="Anna house 66655\nAnna chance 22")
    yatzy("record --game 1 Anna=700 Bo=600")
    yatzy("record Anna=600 Carl=650 --league Friday")
    yatzy("resume 1")
    return yatzy


def edit(club, name, change):
    """Change the text of one of the store's files, as an editor or a failing disk might."""
    file = club.store / name
    write(file, change(file.read_text("utf-8")))


def tournament_file(yatzy):
    (name,) = (name for name in yatzy.files() if name.startswith("tournaments"))
    return name


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_game_is_named_and_never_overwritten(club, kind):
    edit(club, "games/1.json", DAMAGE[kind])
    damaged = club.files()["games/1.json"]
    for line in ("board", "score chance 20", "record --game 1 Bo=700", "delete 1"):
        assert "1.json is damaged" in club.refused(line)
    standings = club("standings Friday --json")
    assert json.loads(standings.out)["games"] == 1
    assert "1.json" in standings.err
    assert "\x1b" not in standings.err
    assert club.json("new-game Anna")["id"] == 3
    check = club.run("check")
    assert check.status == 1
    assert "yatzy check --set-aside games/1.json" in check.out
    club("check --set-aside games/1.json")
    assert club.json("check")["ok"] is True
    assert club.files()["set-aside/games/1.json"] == damaged
    assert "not a file that can be set aside" in club.refused("check --set-aside games/2.json")


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        pytest.param(
            "games/1.json",
            '"points": 22',
            '"points": "22"',
            "entries.2.points: must be a whole number",
            id="points_in_quotes",
        ),
        pytest.param(
            "games/1.json",
            '"points": 28',
            '"points": 27',
            "entries.1.points: is not what the throw scores",
            id="points_that_the_dice_do_not_give",
        ),
        pytest.param(
            "games/1.json",
            '"kind": "record"',
            '"kind": "other"',
            "entries.3.kind: cannot have that value",
            id="an_unknown_kind_of_entry",
        ),
        pytest.param(
            "games/1.json",
            '"chance", "column": 1',
            '"chance", "column": 4',
            "entries.2.column: must be from 1 to 3",
            id="a_fourth_column",
        ),
        pytest.param(
            "games/1.json", '"chance", "column": 1,', '"chance",', "entries.2.column: is missing", id="no_column"
        ),
        pytest.param(
            "games/1.json", '"date": "2', '"date": "x', "game.1.date: must be a date", id="a_letter_in_the_date"
        ),
        pytest.param(
            "games/1.json",
            '"points": 22,',
            '"points": 22, "throws": null,',
            "entries.2.throws: must be a list",
            id="null_for_a_list",
        ),
        pytest.param("games/1.json", '"changes"', '"others"', "changes: is missing", id="a_missing_table"),
        pytest.param(
            "games/1.json", '"2": {"kind"', '"1": {"kind"', "1: is there twice", id="two_entries_with_one_number"
        ),
        pytest.param(
            "games/1.json",
            '"2": {"kind"',
            '"2a": {"kind"',
            "entries: must be a table of numbered documents",
            id="a_letter_in_an_entrys_number",
        ),
        pytest.param(
            "club.json",
            '"value": "Bo"',
            f'"value": "{"o" * 41}"',
            ".name: must have at most 40 characters",
            id="too_long_a_name",
        ),
        pytest.param("club.json", '"value": "Bo"', '"value": " "', ".name: cannot have that value", id="a_blank_name"),
        pytest.param("club.json", '"value": "Bo"', '"value": 5', ".name: must be text", id="a_number_for_a_name"),
        pytest.param(
            "state.json",
            '"next_game": 3',
            '"next_game": 0',
            "state.1.next_game: must be at least 1",
            id="game_0_comes_next",
        ),
    ],
)
def test_the_place_of_the_damage_is_named(club, name, old, new, said):
    edit(club, name, lambda text: text.replace(old, new))
    (problem,) = json.loads(club.run("check --json").out)["problems"]
    assert problem["file"] == name
    assert said in problem["message"]
    assert said not in club.run("check --lang da").out


def test_a_file_that_tinydb_has_rewritten_is_no_damage(club):
    before = club("log --game 1")
    with TinyDB(club.store / "games/1.json", encoding="utf-8") as database:
        assert len(database.table("entries")) == 3
        database.table("game").update({"deleted": False})
    assert club("log --game 1") == before


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        pytest.param("games/1.json", '"table": null, "origin": null,', "", id="empty_fields_left_out"),
        pytest.param("games/1.json", '"2": {"kind"', '"02": {"kind"', id="a_zero_before_an_entrys_number"),
        pytest.param(
            "club.json",
            '"changes": {',
            '"changes": {"99": {"id": "a", "stamp": 1, "key": "", "value": 1, "replaces": []},',
            id="a_change_with_an_empty_key",
        ),
    ],
)
def test_a_harmless_edit_is_no_damage(club, name, old, new):
    before = club("log --game 1")
    files = club.files()
    edit(club, name, lambda text: text.replace(old, new))
    assert club.files() != files
    assert club("log --game 1") == before
    assert club.json("check")["ok"]


def test_a_line_whose_number_stands_twice_is_never_written_away(club):
    edit(club, "games/1.json", lambda text: text.replace('"2": {"kind"', '"1": {"kind"'))
    assert "1: is there twice" in club.refused("delete 1")


def test_a_bom_and_crlf_are_no_damage(club):
    before = club("standings Friday")
    for name in ("games/1.json", "club.json", "state.json"):
        edit(club, name, lambda text: "\ufeff" + text.replace("\n", "\r\n"))
    assert club("standings Friday") == before
    assert club.json("check")["ok"] is True


@pytest.mark.parametrize("copy", ["games/1 (conflicted copy).json", "games/1.sync-conflict-2026.json", "games/3.json"])
def test_a_conflict_copy_is_reported_and_not_counted(club, copy):
    shutil.copy(club.store / "games/1.json", club.store / copy)
    standings = club("standings Friday --json")
    assert json.loads(standings.out)["games"] == 2
    assert copy.removeprefix("games/") in standings.err
    club("check --set-aside", copy)
    assert club("standings Friday").err == ""


@pytest.mark.parametrize(
    "lose",
    [
        pytest.param(lambda file: file.unlink(), id="deleted"),
        pytest.param(lambda file: file.write_text("{"), id="cut_short"),
    ],
)
def test_a_lost_club_file_is_rebuilt(club, lose):
    before = club.json("standings Friday")
    lose(club.store / "club.json")
    for line in ("new-game Anna", "player merge Bo Carl", "standings Friday"):
        assert "club.json is damaged" in club.refused(line)
    assert club.json("record --game 1 Bo=600")["league"] == "Friday"
    assert "--rebuild-club" in club.run("check").out
    assert "Not recovered: merges, guests" in club("check --rebuild-club").out
    assert club.json("standings Friday") == before
    assert club.json("check")["ok"] is True


def test_older_club_and_state_files_catch_up_with_newer_games(club):
    older = {name: club.files()[name] for name in ("club.json", "state.json")}
    club("record Dorte=700 Anna=600")
    for name, data in older.items():
        (club.store / name).write_bytes(data)
    assert "lacks Dorte" in club.run("check").out
    assert club.json("record Dorte=700 Anna=600")["id"] == 4
    assert club.rows()["Dorte"]["games"] == 2
    assert club.json("check")["ok"] is True


def test_a_damaged_state_file_stops_a_new_game_but_not_a_result_from_paper(club):
    edit(club, "state.json", lambda text: "")
    assert "state.json is damaged" in club.refused("new-game Anna")
    assert club.json("record Anna=700")["id"] == 3
    assert club.files()["state.json"] == b""
    club("check --set-aside state.json")
    assert club.json("new-game Anna")["id"] == 4


def test_a_missing_game_is_found_and_its_id_is_not_reused(club):
    (club.store / "games/2.json").unlink()
    assert "game 2 is missing" in club.run("check").out
    club("check --set-aside games/2.json")
    assert club.json("check")["ok"] is True
    assert club.json("new-game Anna")["id"] == 3


def test_a_tournament_names_its_damaged_files_and_goes_on_where_it_can(yatzy):
    yatzy("tournament new Cup Anna Bo Carl Dorte Erik Freja --table-size 3")
    _first_table, second_table = yatzy.json("tournament next Cup")["rounds"][0]["tables"]

    edit(yatzy, "games/1.json", lambda text: "")
    yatzy("record --game 2", *(f"{name}=700" for name in second_table["players"]))
    assert "1.json" in yatzy("standings Cup").err
    assert "1.json is damaged" in yatzy.refused("tournament next Cup")
    yatzy("check --set-aside 1.json")
    yatzy("tournament next Cup")

    edit(yatzy, tournament_file(yatzy), lambda text: text[:99])
    assert "is damaged" in yatzy.refused("tournament status Cup")
    assert "is damaged" in yatzy("score chance 20 --game 3").err


@pytest.mark.parametrize("name", ["games/1.json", "club.json", "state.json"])
def test_a_newer_format_is_refused_untouched(club, name):
    edit(club, name, lambda text: text.replace('"version": 4', '"version": 5'))
    for line in (
        "undo --game 1",
        "standings",
        "player merge Bo Carl",
        "check --rebuild-club",
        f"check --set-aside {name}",
    ):
        assert "newer yatzy" in club.refused(line)


def test_what_a_damaged_file_would_have_forbidden_stays_forbidden(yatzy):
    yatzy("tournament new Cup Bo Carl Bodil Dorte --table-size 2 --seed 1")
    tables = yatzy.json("tournament next Cup")["rounds"][0]["tables"]
    (game,) = (table["game"] for table in tables if "Bodil" in table["players"] and "Bo" not in table["players"])
    edit(yatzy, tournament_file(yatzy), lambda text: "{")
    assert "Bo is not at table" in yatzy.refused(f"record --game {game} Bo=700")
    assert "is damaged" in yatzy.refused("player merge Bo Bodil")

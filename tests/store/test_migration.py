"""What any release has stored opens whole, and is rewritten in today's format by the first change."""

import io
import json
import re
import shutil
import subprocess
import zipfile

import pytest
from helpers import DATA, ROOT, Yatzy, cannot_run, reports, write

from yatzy_cli.store.formats.database import FORMAT

KEPT = ["format-1", "format-2", "format-3"]
LAST_RELEASE_OF_FORMAT_3 = "2004b2d"


def put_in_place(yatzy, kept):
    """Give this laptop a copy of a store that an earlier release wrote, and return the laptop."""
    shutil.copytree(DATA / kept / "store", yatzy.store)
    return yatzy


def rewrite(yatzy):
    """Make a change, and take it back, so that the store is rewritten and holds what it did."""
    notice = yatzy("edit --game 2 --note Rewritten").err
    yatzy("edit --game 2 --note ''")
    return notice


def formats_in_use(yatzy):
    """Return the formats of the store's files, but for the copies from before an upgrade."""
    found = set()
    for name, data in yatzy.files().items():
        if name.endswith(".json") and "upgrade" not in name:
            found.add(json.loads(data)["format"]["1"]["version"])
    return found


def notes(yatzy):
    return [game["note"] for game in yatzy.json("games")["games"]]


def kinds_of_entry_and_change(kept):
    """Return a kept store's kinds of entry, and the keys of its changes without their ids."""
    text = "".join(path.read_text("utf-8") for path in (DATA / kept / "store").rglob("*.json"))
    kinds_and_keys = re.findall('"(?:kind|key)": ?"([^"]+)"', text)
    return {re.sub("/[0-9a-f]+(?=/|$)", "", found) for found in kinds_and_keys}


def includes(new, old):
    """Tell whether `new` is `old` with, at most, more keys."""
    if isinstance(old, dict):
        return all(key in new and includes(new[key], item) for key, item in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(includes, new, old))
    return new == old


def assert_shows_what_its_release_did(yatzy, kept):
    for line, expected in json.loads((DATA / kept / "expected.json").read_text("utf-8")).items():
        assert includes(yatzy.json(line), expected), line


def prizes(yatzy):
    leagues = [league["name"] for league in yatzy.json("league list")["leagues"]]
    tournaments = [tournament["name"] for tournament in yatzy.json("tournament list")["tournaments"]]
    return [
        *(yatzy.run("--json season prizes", league).out for league in leagues),
        *(yatzy.run("--json tournament prizes", tournament).out for tournament in tournaments),
    ]


@pytest.mark.parametrize("kept", KEPT)
def test_a_store_is_the_same_before_and_after_it_is_rewritten(yatzy, kept):
    put_in_place(yatzy, kept)
    old_files = yatzy.files()
    assert_shows_what_its_release_did(yatzy, kept)
    reports_before = reports(yatzy)
    prizes_before = prizes(yatzy)
    assert yatzy.json("check")["ok"]
    assert yatzy.files() == old_files

    notice = rewrite(yatzy)
    old_copy = yatzy.store / "before-upgrade"
    assert str(old_copy) in notice
    assert formats_in_use(yatzy) == {FORMAT}
    old_files_but_the_keys = {name: data for name, data in old_files.items() if name != "keys"}
    assert Yatzy(old_copy).files() == old_files_but_the_keys
    assert_shows_what_its_release_did(yatzy, kept)
    assert reports(yatzy) == reports_before
    assert prizes(yatzy) == prizes_before
    assert yatzy.json("check")["ok"]


@pytest.mark.parametrize("kept", KEPT)
def test_an_export_comes_in_whole(yatzy, other, kept):
    put_in_place(yatzy, kept)
    other("import", DATA / kept / "export.json")
    assert reports(other) == reports(yatzy)
    assert prizes(other) == prizes(yatzy)
    assert notes(other) == notes(yatzy)


@pytest.mark.parametrize("kept", KEPT)
def test_a_store_has_nothing_to_learn_from_its_own_export_or_folder(yatzy, other, kept):
    rewrite(put_in_place(yatzy, kept))
    before = yatzy.files()
    yatzy("import", DATA / kept / "export.json")
    yatzy("import", put_in_place(other, kept).store)
    assert yatzy.files() == before


@pytest.mark.parametrize("kept", KEPT)
def test_two_laptops_that_each_migrate_a_copy_become_one(yatzy, other, kept):
    put_in_place(yatzy, kept)
    put_in_place(other, kept)
    games = len(yatzy.totals())
    players = len(other.json("player list")["players"])
    yatzy("record Anna=700 Bo=600")
    other("record Anna=710 Bo=610")
    for imported in (yatzy.take_in(other), other.take_in(yatzy)):
        assert imported["imported"] == 1
        assert imported["changes"] == 0
        assert imported["conflicts"] == []
    assert len(yatzy.totals()) == games + 2
    assert len(yatzy.json("player list")["players"]) == players
    assert reports(yatzy) == reports(other)


@pytest.mark.parametrize("kept", KEPT)
@pytest.mark.parametrize("pattern", ["games/3.json", "tournaments/*", "imports/1.json"])
def test_an_old_file_that_is_put_back_by_hand_is_read(yatzy, kept, pattern):
    rewrite(put_in_place(yatzy, kept))
    before = reports(yatzy)
    old_file = min((DATA / kept / "store").glob(pattern))
    shutil.copy(old_file, yatzy.store / old_file.parent.name)
    assert reports(yatzy) == before
    assert yatzy.json("check")["ok"]


def test_a_second_rewriting_keeps_the_first_copy(yatzy):
    rewrite(put_in_place(yatzy, "format-3"))
    first_copy = Yatzy(yatzy.store / "before-upgrade").files()
    shutil.copy(yatzy.store / "before-upgrade/club.json", yatzy.store)
    assert "before-upgrade-2" in rewrite(yatzy)
    assert Yatzy(yatzy.store / "before-upgrade").files() == first_copy


def test_a_refused_change_does_not_rewrite_the_store(yatzy):
    put_in_place(yatzy, "format-1")
    assert "No throw scores" in yatzy.refused("score house 25")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param("[759]", '["759"]', id="a_total_in_quotes"),
        pytest.param('"2": {"id"', '"1": {"id"', id="a_number_twice"),
        pytest.param('"seats": {', '"entries": {}, "seats": {', id="a_table_twice"),
    ],
)
def test_a_damaged_file_is_left_as_it_is_and_still_named(yatzy, old, new):
    file = put_in_place(yatzy, "format-1").store / "games/3.json"
    write(file, file.read_text("utf-8").replace(old, new))
    damaged = file.read_bytes()
    rewrite(yatzy)
    assert file.read_bytes() == damaged
    assert "3.json is damaged" in yatzy.run("check").out


def test_an_impossible_score_is_carried_over_and_still_named(yatzy):
    file = put_in_place(yatzy, "format-1").store / "games/3.json"
    write(file, file.read_text("utf-8").replace("[759]", "[7590]"))
    rewrite(yatzy)
    assert "entries.1.results: Seat 0 cannot have a total of 7590" in yatzy.run("check").out


def test_a_store_of_format_1_goes_on_where_it_stopped(yatzy):
    put_in_place(yatzy, "format-1")
    assert yatzy.json("undo")["players"][2]["columns"][0]["boxes"]["yatzy"] == 0
    assert yatzy.json("import", DATA / "imports" / "sheet-points.csv")["duplicates"] == 1
    assert yatzy.json("tournament next Cup")["rounds"][0]["round"] == 2
    yatzy("player unmerge Soren")
    assert "Soren" in yatzy.rows("Friday")


def test_a_store_of_format_2_goes_on_where_it_stopped(yatzy):
    put_in_place(yatzy, "format-2")
    assert yatzy.json("import", DATA / "imports" / "sheet-points.csv")["duplicates"] == 1
    assert yatzy.json("undo")["players"][0]["total"] == 12
    assert "Kaj" in yatzy.refused("unimport")


def test_the_store_of_format_3_has_every_kind_of_entry_and_change():
    new_in_format_3 = {"repeat", "drawn", "given_up", "league/counting"}
    assert kinds_of_entry_and_change("format-3") == kinds_of_entry_and_change("format-2") | new_in_format_3


def test_printed_keys_still_work_but_for_games_from_before_format_3(yatzy):
    """These are the keys that the last release of format 3 prints for this store."""
    rewrite(put_in_place(yatzy, "format-3"))
    assert yatzy.json("link --organiser")["key"] == "axyvutuwxpjnvjgjqidrrjk3"
    assert yatzy.json("link --game 9")["key"] == "wr2yvnnejh3ice2et426nkjn"
    assert yatzy.json("link --game 1")["key"] != "tu5thr7e2y33nx5cm2h5lqpi"


@pytest.mark.parametrize("rewritten_first", [False, True], ids=["still_in_format_1", "rewritten_first"])
def test_a_backup_of_format_1_brings_back_nothing_that_was_taken_back(yatzy, rewritten_first):
    """After the backup, a penalty, a guest, a merge, a deletion, a withdrawal and a round were taken back."""
    put_in_place(yatzy, "format-1/second-thoughts")
    if rewritten_first:
        rewrite(yatzy)
    before = yatzy.files()
    said = yatzy("import", DATA / "format-1/second-thoughts/backup.json").err
    assert "Not kept: Bo has a penalty of 25 (late)." in said
    assert yatzy.files() == before


def test_a_backup_of_format_1_brings_back_a_lost_game_and_no_more(yatzy):
    before = reports(put_in_place(yatzy, "format-1/second-thoughts"))
    (yatzy.store / "games/2.json").unlink()
    yatzy("check --set-aside games/2.json")
    assert yatzy.json("import", DATA / "format-1/second-thoughts/backup.json")["imported"] == 1
    assert reports(yatzy) == before


def test_a_source_of_format_1_adds_later_entries_and_rounds_and_names_the_rest(yatzy):
    # The earlier export lacks the last entry of game 1, and the tournament's round (games 7 and 8) and penalty.
    earlier = json.loads((DATA / "format-1/export.json").read_text("utf-8"))
    del earlier["games"][0]["entries"][-1]
    del earlier["games"][6:]
    earlier["tournaments"][0].update(seated=[], plan=[], penalties=[])
    # It also has another name for Anna, and another date for game 2.
    earlier["players"][0]["name"] = "Annie"
    earlier["games"][1]["date"] = "2020-01-01"
    yatzy("import", write("earlier.json", json.dumps(earlier)))

    imported = yatzy.json("import", DATA / "format-1/export.json")
    assert imported["games"] == [1, 7, 8]
    assert {conflict["code"] for conflict in imported["conflicts"]} == {"changed_in_both"}
    conflicts = str(imported["conflicts"])
    assert "called Anna." in conflicts
    assert "2026-02-06" in conflicts
    assert "has a penalty" in conflicts

    status = yatzy.json("tournament status Cup")
    assert status["round"] == 1
    assert status["penalties"] == []
    second_game = yatzy.totals()[1]
    assert second_game["date"] == "2020-01-01"
    assert "Annie" in second_game["totals"]
    assert yatzy.json("check")["ok"]


@pytest.mark.parametrize("game", [7, 8])
@pytest.mark.parametrize("backup", ["today.json", DATA / "format-1/export.json"], ids=["today", "format_1"])
def test_a_lost_game_of_a_tournament_in_format_1_comes_back_to_its_round(yatzy, game, backup):
    before = reports(put_in_place(yatzy, "format-1"))
    yatzy("export -o today.json")
    (yatzy.store / f"games/{game}.json").write_text("{")
    yatzy(f"check --set-aside games/{game}.json")
    yatzy("import", backup)
    assert reports(yatzy) == before


@pytest.mark.parametrize("game", [7, 8])
def test_a_game_of_format_1_that_is_put_back_by_hand_comes_back_to_its_round(yatzy, other, game):
    before = reports(put_in_place(yatzy, "format-1"))
    (yatzy.store / f"games/{game}.json").unlink()
    rewrite(yatzy)
    shutil.copy(DATA / f"format-1/store/games/{game}.json", yatzy.store / "games")
    other.take_in(yatzy)
    assert reports(yatzy) == reports(other) == before


def test_a_round_that_format_1_imported_can_be_taken_back(yatzy):
    shutil.copytree(DATA / "format-1/imported-round-store", yatzy.store)
    yatzy("unimport")
    status = yatzy.json("tournament status Cup")
    assert status["round"] == 0
    assert yatzy.totals() == []
    assert yatzy.json("tournament next Cup")["rounds"][0]["round"] == 1


def test_a_copy_that_gave_way_in_format_2_is_known_again(yatzy):
    put_in_place(yatzy, "format-2/gave-way")
    backup = DATA / "format-2/gave-way/backup.json"
    assert [conflict["code"] for conflict in yatzy.json("import", backup)["conflicts"]] == ["gave_way"]
    assert yatzy.box(0, "chance") == 30
    yatzy("unimport 1")
    assert yatzy.box(0, "chance") == 20
    assert yatzy.json("import", backup)["conflicts"] == []


@pytest.mark.parametrize("code_page", ["cp850", "cp437", "cp865"])
def test_an_old_export_that_powershell_has_garbled_is_mended(yatzy, code_page):
    garbled = (DATA / "format-1/export.json").read_bytes().decode(code_page)
    yatzy("import", write("saved.json", garbled.replace("\n", "\r\n"), "utf-16"))
    assert {"Søren", "Åse", "Gæst"} <= {player["name"] for player in yatzy.json("player list")["players"]}


@pytest.fixture
def last_release(tmp_path):
    """Return a function that runs the last release of format 3, out of the repository's history."""
    paths = [LAST_RELEASE_OF_FORMAT_3, "yatzy_cli", "data", "templates"]
    archive = None
    if shutil.which("git"):
        command = ["git", "archive", "--format=zip", *paths]
        archive = subprocess.run(command, cwd=ROOT, capture_output=True).stdout
    if not archive:
        cannot_run("needs git, and the repository's history")
    folder = tmp_path / "release"
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        files.extractall(folder)
    for name in ("data", "templates"):
        (folder / name).rename(folder / "yatzy_cli" / name)

    def run(yatzy, line):
        return subprocess.run(yatzy.command(line), cwd=folder, capture_output=True, encoding="utf-8")

    return run


def test_the_last_release_refuses_a_rewritten_store_and_leaves_it_untouched(yatzy, last_release):
    put_in_place(yatzy, "format-3")
    assert last_release(yatzy, "games").returncode == 0
    rewrite(yatzy)
    before = yatzy.files()
    for line in ("games", "record Anna=700 Bo=600", "check --rebuild-club"):
        refusal = last_release(yatzy, line)
        assert refusal.returncode == 1
        assert "written by a newer yatzy" in refusal.stderr
    assert yatzy.files() == before
    assert last_release(Yatzy(yatzy.store / "before-upgrade"), "check").returncode == 0


def test_no_module_outside_the_migrations_names_an_old_format():
    old_numbers = "|".join(map(str, range(1, FORMAT)))
    by_number = rf"formats?[ _-]({old_numbers})\b"
    in_a_comparison = rf"(format|version|yatzy_export)\W{{0,2}} *(==|!=|<=?|>|in) *\(?({old_numbers})\b"
    in_words = r"(first|second|earlier|older)[ _]release|old(er)?[ _]format"
    naming = re.compile(f"{by_number}|{in_a_comparison}|{in_words}", re.IGNORECASE)
    package = ROOT / "yatzy_cli"
    found = {file.parent for file in package.rglob("*.py") if naming.search(file.read_text("utf-8"))}
    assert found == {package / "store" / "migrations"}

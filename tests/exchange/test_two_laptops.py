"""Nothing is lost and nothing is silently wrong when two stores are combined."""

import shutil
from pathlib import Path

import pytest
from helpers import DATA, reports, scratch

from yatzy_cli.core.combining.narration import WORDINGS
from yatzy_cli.core.game.detail_keys import game_values
from yatzy_cli.core.league.club_keys import club_values
from yatzy_cli.core.tournament.tournament_keys import tournament_values
from yatzy_cli.store.transaction import open_store

FORMAT_1 = DATA / "format-1"


def codes(result):
    return [conflict["code"] for conflict in result["conflicts"]]


def exchange(one, other):
    """Each takes in what the other had before."""
    for store in (one, other):
        store("export --force -o", store.store.with_suffix(".json"))
    return [a.json("import", b.store.with_suffix(".json")) for a, b in ((one, other), (other, one))]


def penalties(store):
    return sorted(penalty["player"] for penalty in store.json("tournament status Cup")["penalties"])


def test_an_old_backup_reverts_nothing(yatzy):
    yatzy("tournament new Cup A B C D")
    yatzy("tournament penalty Cup B 25 --reason late")
    yatzy("export -o old.json")
    yatzy("tournament penalty Cup B --undo")
    yatzy("tournament set Cup --rounds 5")
    before = yatzy.files()
    assert yatzy.json("import old.json")["changes"] == 0
    assert yatzy.files() == before


def test_a_cancelled_round_stays_cancelled(yatzy, other):
    yatzy("tournament new Cup A B C D")
    yatzy("tournament next Cup")
    yatzy("export -o old.json")
    yatzy("tournament cancel Cup")
    yatzy("import old.json")
    other.take_in(yatzy)
    assert [store.json("tournament status Cup")["round"] for store in (yatzy, other)] == [0, 0]


def test_both_laptops_penalties_stand(yatzy, other):
    yatzy("tournament new Cup A B C D")
    yatzy.copy_to(other)
    yatzy("tournament penalty Cup A 25 --reason late")
    other("tournament penalty Cup B 25 --reason late")
    assert codes(yatzy.take_in(other)) == []
    assert penalties(yatzy) == ["A", "B"]


def test_a_name_that_is_used_again_joins_nobody(yatzy, other):
    yatzy("record Anna=700 Bo=600 --league Fri")
    yatzy.copy_to(other)
    yatzy("league rename Fri Old")
    yatzy("player rename Bo Bob")
    yatzy("record Anna=400 Bo=500 --league Fri")
    other.take_in(yatzy)
    assert {league["name"]: league["games"] for league in other.json("league list")["leagues"]} == {"Fri": 1, "Old": 1}
    assert {name: row["games"] for name, row in other.rows().items()} == {"Anna": 2, "Bo": 1, "Bob": 1}


@pytest.mark.parametrize(
    ("line", "listed"),
    [
        ("delete 1", "Game 1: deleted"),
        ("edit --game 1 --date 2020-02-02", "Game 1: the date is 2020-02-02"),
        ("edit --game 1 --no-league", "Game 1: in no league"),
        ("record --game 1 Bo=610", "Game 1: 1 more entry"),
        ("player guest Bo", "Bo: a guest"),
        ("player guest Bo --league Fri", "Fri: Bo is a guest"),
        ("player rename Bo Bob", "Bo: called Bob"),
        ("player merge Bo A", "Bo: merged into A"),
        ("league set Fri --min-games 3", "Fri: games for a place: 3"),
        ("league delete Fri", "Fri: deleted"),
        ("tournament withdraw Cup C", "Cup: C is withdrawn"),
        ("tournament next Cup", "Cup: round 1 is seated"),
        ("tournament delete Cup", "Cup: deleted"),
    ],
)
def test_a_change_arrives_and_is_listed(yatzy, other, line, listed):
    yatzy("record Anna=700 Bo=600 --league Fri")
    yatzy("tournament new Cup A B C")
    yatzy.copy_to(other)
    yatzy(line)
    yatzy("export -o a.json")
    before = other.files()
    assert listed in other("import a.json --dry-run").out
    foreseen = other.json("import a.json --dry-run")["changes"]
    assert other.files() == before
    assert other.json("import a.json")["changes"] == foreseen > 0
    assert reports(other) == reports(yatzy)


def test_one_thing_changed_in_both_ends_the_same_and_is_named(yatzy, other):
    yatzy("record Anna=700 Bo=600")
    yatzy.copy_to(other)
    yatzy("player rename Bo Bob")
    other("player rename Bo Boris")
    for result in exchange(yatzy, other):
        assert codes(result) == ["changed_in_both"]
        assert all(word in result["conflicts"][0]["message"] for word in ("Bob", "Boris", "yatzy player rename"))
    assert reports(yatzy) == reports(other)
    assert [codes(result) for result in exchange(yatzy, other)] == [[], []]


def test_players_who_were_joined_by_name_share_their_later_changes(yatzy, other):
    for name in "CDE":
        yatzy(f"new-game {name}")
    yatzy("record Anna=700 Bo=600")
    other("record ANNA=500 Bo=600")
    yatzy.take_in(other)
    other("player rename ANNA Annie")
    assert codes(yatzy.take_in(other)) == []
    assert yatzy.rows()["Annie"]["games"] == 2


def test_a_merge_never_gives_one_player_two_seats(as_typed, yatzy, other):
    yatzy("record Soren=700 Bo=600")
    yatzy("new-game Søren Bo")
    yatzy.copy_to(other)
    yatzy("player merge Soren Søren")
    other("join Soren")
    assert codes(yatzy.take_in(other)) == ["merged_opponents"]
    assert list(yatzy.totals()[1]["totals"]) == ["Søren", "Bo", "Soren"]
    assert yatzy.json("check")["ok"]


def test_merges_in_opposite_ways(as_typed, yatzy, other):
    yatzy("record Soren=700")
    yatzy("record Søren=600")
    yatzy.copy_to(other)
    yatzy("player merge Soren Søren")
    other("player merge Søren Soren")
    assert [codes(result) for result in exchange(yatzy, other)] == [["merged_both_ways"]] * 2
    assert len(yatzy.rows()) == 1
    assert yatzy.rows() == other.rows()


@pytest.mark.parametrize("order", ["a.csv a.json", "a.json a.csv"])
def test_one_game_as_csv_and_as_json(yatzy, other, order):
    yatzy("record A=700 B=600")
    yatzy("new-game A B")
    yatzy("play", stdin="y 11111\nc 12345")
    for form in ("csv", "json"):
        yatzy(f"export -o a.{form}")
    result = other.json(f"import {order}")
    assert [result[key] for key in ("imported", "duplicates", "invalid")] == [2, 2, 0]
    assert other.json("log --game 2") == yatzy.json("log --game 2")


def test_a_game_scored_in_two_ways_is_refused_and_can_be_settled(yatzy, other):
    yatzy("new-game Anna Bo")
    yatzy.copy_to(other)
    yatzy("score c 20")
    other("score c 30")
    other("export -o b.json")
    yatzy("export -o old.json")
    message = yatzy.refused("import b.json")
    assert "There: Anna, Chance in column 1: 30" in message
    assert "yatzy import b.json --take-theirs" in message
    skipped = yatzy.json("import b.json --skip-invalid")
    assert skipped["invalid"] == 1
    assert codes(skipped) == ["scored_twice"]
    yatzy("import b.json --take-theirs")
    assert yatzy.totals()[0]["totals"]["Anna"] == 30
    assert yatzy.json("games --deleted")["games"][0]["players"][0]["total"] == 20
    before = yatzy.files()
    yatzy("import old.json")
    assert yatzy.files() == before
    yatzy("unimport")
    assert yatzy.totals()[0]["totals"]["Anna"] == 20


def test_one_sheet_typed_in_on_both_laptops_is_no_conflict(yatzy, other):
    yatzy("new-game Anna Bo")
    yatzy.copy_to(other)
    yatzy("record --game 1 Anna=700 Bo=600")
    other("record --game 1 Bo=600 Anna=700")
    assert [result["duplicates"] for result in exchange(yatzy, other)] == [1, 1]
    other("record --game 1 Bo=610")
    exchange(yatzy, other)
    assert [store.totals()[0]["totals"]["Bo"] for store in (yatzy, other)] == [610, 610]


def test_a_game_deleted_in_one_store_and_scored_in_the_other(yatzy, other):
    yatzy("new-game Anna Bo")
    yatzy.copy_to(other)
    yatzy("delete 1")
    other("score c 20")
    assert [codes(result) for result in exchange(yatzy, other)] == [["deleted_and_played"]] * 2
    assert yatzy.json("restore 1")["players"][0]["total"] == 20


@pytest.mark.parametrize("way_out", ["cancel", "take theirs"])
def test_a_round_seated_twice(yatzy, other, way_out):
    yatzy("tournament new Cup A B C D")
    yatzy.copy_to(other)
    for store in (yatzy, other):
        store("tournament next Cup")
    other("record --game 1 A=700 B=600 C=500 D=400")
    other("export -o b.json")
    assert "Round 1 of Cup was seated in both stores" in yatzy.refused("import b.json")
    if way_out == "cancel":
        yatzy("tournament cancel Cup")
        yatzy("import b.json")
    else:
        yatzy("record --game 1 A=650")
        yatzy("import b.json --take-theirs")
        assert 650 in [player["total"] for player in yatzy.json("games --deleted")["games"][0]["players"]]
    other.take_in(yatzy)
    assert yatzy.rows("Cup")["A"]["rounds"] == [700]
    assert reports(yatzy) == reports(other)


def test_a_round_cancelled_in_one_store_and_played_in_the_other_is_refused(yatzy, other):
    yatzy("tournament new Cup A B C D")
    yatzy("tournament next Cup")
    yatzy.copy_to(other)
    yatzy("tournament cancel Cup")
    other("record --game 1 A=700")
    assert codes(other.take_in(yatzy, "--skip-invalid")) == ["seated_twice"]
    assert codes(yatzy.take_in(other, "--skip-invalid")) == ["seated_twice"]
    yatzy.take_in(other, "--take-theirs")
    assert yatzy.totals() == other.totals() != []


def test_late_entries_on_both_laptops(yatzy, other):
    yatzy("tournament new Cup A B C D E F G")
    yatzy.copy_to(other)
    yatzy("tournament join Cup H")
    other("tournament penalty Cup A 5 --reason late")
    other("tournament join Cup I")
    for result in exchange(yatzy, other):
        assert codes(result) == ["start_number_taken"]
        assert "H keeps it, and I now has 9" in result["conflicts"][0]["message"]
    assert reports(yatzy) == reports(other)
    for planned in yatzy.json("tournament seating Cup --all")["rounds"]:
        assert sorted(name for table in planned["tables"] for name in table["players"]) == list("ABCDEFGHI")


def test_two_tournaments_of_one_name(yatzy, other):
    yatzy("tournament new Cup A B --date 2026-01-01")
    other("tournament new Cup C D --date 2026-02-01")
    other("tournament next Cup")
    assert [codes(result) for result in exchange(yatzy, other)] == [["name_taken"]] * 2
    assert [store.json("board --game 1")["tournament"] for store in (yatzy, other)] == ["Cup (2)"] * 2


def test_another_stores_folder(yatzy, other):
    shutil.copytree(FORMAT_1 / "store", other.store)
    before = other.files()
    yatzy("import", other.store)
    assert reports(yatzy) == reports(other)
    assert other.files() == before
    assert "is not a store" in yatzy.refused("import", FORMAT_1)


def test_a_conflict_copy_of_a_game_is_added(yatzy, other):
    yatzy("record Anna=700 Bo=600")
    yatzy.copy_to(other)
    yatzy("record Anna=500 Bo=510")
    other("record Anna=400 Carl=410 --league Fri")
    shutil.copy(other.store / "games/2.json", copy := yatzy.store / "games/2 (conflicted copy).json")
    assert f'yatzy import "{copy}"' in yatzy.run("check").out
    assert yatzy.json("import", copy)["games"] == [3]
    assert yatzy.rows("Fri")["Carl"]["total_sum"] == 410
    assert yatzy.json("check")["ok"]
    yatzy("check --set-aside", copy)
    assert yatzy.take_in(other)["imported"] == 0
    assert len(yatzy.json("player list")["players"]) == 3


def test_an_export_of_format_1_overrides_no_later_change(yatzy):
    shutil.copytree(FORMAT_1 / "store", yatzy.store)
    for line in (
        "player unmerge Soren",
        "delete 2",
        "tournament set Cup --rounds 5",
        "league rename Friday Fredag",
        "undo --game 1",
    ):
        yatzy(line)
    before = yatzy.files()
    assert yatzy.json("import", FORMAT_1 / "export.json")["changes"] == 0
    assert yatzy.files() == before


def test_every_kind_of_change_has_its_words(yatzy):
    shutil.copytree(FORMAT_1 / "store", yatzy.store)
    with open_store(yatzy.store) as store:
        (tournament,) = store.tournaments.live()
        keys = {
            "game": game_values(store.game(1).game),
            "club": club_values(store.roster),
            "tournament": tournament_values(tournament),
        }
    fixed = {"rules", "system", "seed"}
    for kind, values in keys.items():
        assert {key.pattern for key in values} - fixed <= set(WORDINGS[kind])


def test_a_tournaments_conflict_copy_needs_its_games(yatzy, other, played):
    shutil.copy(played, copy := yatzy.store / "tournaments" / f"{played.stem} (copy).json")
    assert "cannot come in whole" in yatzy.refused("import", copy)
    shutil.copytree(other.store / "games", yatzy.store / "games")
    (yatzy.store / "games/1.json").rename(yatzy.store / "games/1 (copy).json")
    yatzy("import", copy)
    assert yatzy.rows("Cup")["A"]["rounds"] == [700]


def test_a_game_that_was_set_aside_comes_back_to_its_round(yatzy, other, played):
    yatzy.take_in(other)
    (yatzy.store / "games/1.json").unlink()
    yatzy("check --set-aside games/1.json")
    yatzy.take_in(other)
    assert yatzy.rows("Cup")["A"]["rounds"] == [700]
    assert yatzy.json("check")["ok"]


def test_a_restored_game_rejoins_its_round(yatzy, other, played):
    yatzy.take_in(other)
    yatzy("record --game 1 A=710")
    yatzy("unimport --force")
    yatzy("restore 1")
    yatzy.take_in(other)
    assert yatzy.rows("Cup")["A"]["rounds"] == [710]
    assert len(yatzy.totals()) == 1


def test_an_export_without_a_tournaments_file_is_not_whole(other, played):
    other("export -o good.json")
    played.unlink()
    assert "would not be whole" in other.refused("export -o good.json --force")


def test_taking_theirs_on_both_laptops_can_still_be_settled(yatzy, other):
    yatzy("new-game Anna")
    yatzy.copy_to(other)
    yatzy("score c 20")
    other("score c 30")
    yatzy("export -o a.json")
    yatzy.take_in(other, "--take-theirs")
    other("import a.json --take-theirs")
    assert codes(yatzy.take_in(other)) == ["gave_way"]
    yatzy.take_in(other, "--take-theirs")
    assert yatzy.totals() == other.totals()


def test_the_same_penalty_on_both_laptops_is_named(yatzy, other, played):
    for store in (yatzy, other):
        store("tournament penalty Cup B 25 --reason late")
    assert codes(yatzy.take_in(other)) == ["penalty_twice"]


def test_a_leagues_export_brings_deletions_and_moves(yatzy, other):
    for total in (700, 710, 720):
        yatzy(f"record A={total} B=600 --league Fri")
    yatzy.copy_to(other)
    yatzy("delete 1")
    yatzy("edit --game 2 --league Sat")
    yatzy("export --league Fri -o fri.json")
    assert other.json("import fri.json")["changes"] == 2
    assert other.rows("Fri") == yatzy.rows("Fri")
    with scratch() as empty:
        assert empty.json("import", Path("fri.json").resolve())["imported"] == 1


def test_a_backup_does_not_tell_an_empty_store_of_old_conflicts(yatzy, other):
    yatzy("record Anna=700 Bo=600")
    yatzy.copy_to(other)
    yatzy("player rename Bo Carl")
    other("player rename Bo Dorte")
    assert len(yatzy.take_in(other)["conflicts"]) == 1
    assert len(other.take_in(yatzy)["conflicts"]) == 1
    with scratch() as empty:
        assert empty.take_in(yatzy)["conflicts"] == []

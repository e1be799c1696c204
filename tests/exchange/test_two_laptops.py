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
    """Let each take in what the other had before, and return the reports of the two imports."""
    one("export --force -o one.json")
    other("export --force -o other.json")
    return [one.json("import other.json"), other.json("import one.json")]


def penalised_players(store):
    return sorted(penalty["player"] for penalty in store.json("tournament status Cup")["penalties"])


def test_an_old_backup_reverts_nothing(yatzy):
    yatzy("tournament new Cup Anna Bo Carl Dorte")
    yatzy("tournament penalty Cup Bo 25 --reason late")
    yatzy("export -o old.json")
    yatzy("tournament penalty Cup Bo --undo")
    yatzy("tournament set Cup --rounds 5")
    before = yatzy.files()
    assert yatzy.json("import old.json")["changes"] == 0
    assert yatzy.files() == before


def test_a_cancelled_round_stays_cancelled(yatzy, other):
    yatzy("tournament new Cup Anna Bo Carl Dorte")
    yatzy("tournament next Cup")
    yatzy("export -o old.json")
    yatzy("tournament cancel Cup")
    yatzy("import old.json")
    other.take_in(yatzy)
    assert yatzy.json("tournament status Cup")["round"] == 0
    assert other.json("tournament status Cup")["round"] == 0


def test_both_laptops_penalties_stand(yatzy, other):
    yatzy("tournament new Cup Anna Bo Carl Dorte")
    yatzy.copy_to(other)
    yatzy("tournament penalty Cup Anna 25 --reason late")
    other("tournament penalty Cup Bo 25 --reason late")
    assert codes(yatzy.take_in(other)) == []
    assert penalised_players(yatzy) == ["Anna", "Bo"]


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
        ("player merge Bo Carl", "Bo: merged into Carl"),
        ("league set Fri --min-games 3", "Fri: games for a place: 3"),
        ("league delete Fri", "Fri: deleted"),
        ("tournament withdraw Cup Erik", "Cup: Erik is withdrawn"),
        ("tournament next Cup", "Cup: round 1 is seated"),
        ("tournament delete Cup", "Cup: deleted"),
    ],
)
def test_a_change_arrives_and_is_listed(yatzy, other, line, listed):
    yatzy("record Anna=700 Bo=600 --league Fri")
    yatzy("tournament new Cup Carl Dorte Erik")
    yatzy.copy_to(other)
    yatzy(line)
    yatzy("export -o ours.json")
    before = other.files()
    assert listed in other("import ours.json --dry-run").out
    foreseen = other.json("import ours.json --dry-run")["changes"]
    assert other.files() == before
    assert foreseen > 0
    assert other.json("import ours.json")["changes"] == foreseen
    assert reports(other) == reports(yatzy)


def test_one_thing_changed_in_both_ends_the_same_and_is_named(yatzy, other):
    yatzy("record Anna=700 Bo=600")
    yatzy.copy_to(other)
    yatzy("player rename Bo Bob")
    other("player rename Bo Boris")
    for result in exchange(yatzy, other):
        assert codes(result) == ["changed_in_both"]
        message = result["conflicts"][0]["message"]
        assert "Bob" in message
        assert "Boris" in message
        assert "yatzy player rename" in message
    assert reports(yatzy) == reports(other)
    for result in exchange(yatzy, other):
        assert codes(result) == []


def test_players_who_were_joined_by_name_share_their_later_changes(yatzy, other):
    for name in ("Carl", "Dorte", "Erik"):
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


def test_merges_in_opposite_ways_leave_one_player_and_are_named(as_typed, yatzy, other):
    yatzy("record Soren=700")
    yatzy("record Søren=600")
    yatzy.copy_to(other)
    yatzy("player merge Soren Søren")
    other("player merge Søren Soren")
    for result in exchange(yatzy, other):
        assert codes(result) == ["merged_both_ways"]
    assert len(yatzy.rows()) == 1
    assert yatzy.rows() == other.rows()


@pytest.mark.parametrize("line", ["import games.csv games.json", "import games.json games.csv"])
def test_games_that_come_both_as_csv_and_as_json_count_once(yatzy, other, line):
    yatzy("record Anna=700 Bo=600")
    yatzy("new-game Anna Bo")
    yatzy("play", stdin="yatzy 11111\nchance 12345")
    yatzy("export -o games.csv")
    yatzy("export -o games.json")
    result = other.json(line)
    assert result["imported"] == 2
    assert result["duplicates"] == 2
    assert result["invalid"] == 0
    assert other.json("log --game 2") == yatzy.json("log --game 2")


def test_a_game_scored_in_two_ways_is_refused_and_can_be_settled(yatzy, other):
    yatzy("new-game Anna Bo")
    yatzy.copy_to(other)
    yatzy("score chance 20")
    other("score chance 30")
    other("export -o theirs.json")
    yatzy("export -o old.json")
    message = yatzy.refused("import theirs.json")
    assert "There: Anna, Chance in column 1: 30" in message
    assert "yatzy import theirs.json --take-theirs" in message
    skipped = yatzy.json("import theirs.json --skip-invalid")
    assert skipped["invalid"] == 1
    assert codes(skipped) == ["scored_twice"]
    yatzy("import theirs.json --take-theirs")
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
    assert yatzy.totals()[0]["totals"]["Bo"] == 610
    assert other.totals()[0]["totals"]["Bo"] == 610


def test_a_game_deleted_in_one_store_and_scored_in_the_other_is_named_and_keeps_its_score(yatzy, other):
    yatzy("new-game Anna Bo")
    yatzy.copy_to(other)
    yatzy("delete 1")
    other("score chance 20")
    for result in exchange(yatzy, other):
        assert codes(result) == ["deleted_and_played"]
    assert yatzy.json("restore 1")["players"][0]["total"] == 20


@pytest.fixture
def seated_twice(yatzy, other):
    """Each laptop has seated round 1, and the other has its result. Importing the other's export is refused."""
    yatzy("tournament new Cup Anna Bo Carl Dorte")
    yatzy.copy_to(other)
    yatzy("tournament next Cup")
    other("tournament next Cup")
    other("record --game 1 Anna=700 Bo=600 Carl=500 Dorte=400")
    other("export -o other.json")
    assert "Round 1 of Cup was seated in both stores" in yatzy.refused("import other.json")


def test_a_round_seated_twice_is_settled_by_cancelling_ours(yatzy, other, seated_twice):
    yatzy("tournament cancel Cup")
    yatzy("import other.json")
    other.take_in(yatzy)
    assert yatzy.rows("Cup")["Anna"]["rounds"] == [700]
    assert reports(yatzy) == reports(other)


def test_a_round_seated_twice_is_settled_by_taking_theirs_and_ours_is_kept_as_deleted(yatzy, other, seated_twice):
    yatzy("record --game 1 Anna=650")
    yatzy("import other.json --take-theirs")
    deleted_game = yatzy.json("games --deleted")["games"][0]
    assert 650 in [player["total"] for player in deleted_game["players"]]
    other.take_in(yatzy)
    assert yatzy.rows("Cup")["Anna"]["rounds"] == [700]
    assert reports(yatzy) == reports(other)


def test_a_round_cancelled_in_one_store_and_played_in_the_other_is_refused(yatzy, other):
    yatzy("tournament new Cup Anna Bo Carl Dorte")
    yatzy("tournament next Cup")
    yatzy.copy_to(other)
    yatzy("tournament cancel Cup")
    other("record --game 1 Anna=700")
    assert codes(other.take_in(yatzy, "--skip-invalid")) == ["seated_twice"]
    assert codes(yatzy.take_in(other, "--skip-invalid")) == ["seated_twice"]
    yatzy.take_in(other, "--take-theirs")
    assert yatzy.totals() == other.totals()
    assert yatzy.totals() != []


def test_late_entries_on_both_laptops_get_a_start_number_and_a_seat_each(yatzy, other):
    yatzy("tournament new Cup Anna Bo Carl Dorte Erik Freja Gorm")
    yatzy.copy_to(other)
    yatzy("tournament join Cup Hanne")
    other("tournament penalty Cup Anna 5 --reason late")
    other("tournament join Cup Ida")
    for result in exchange(yatzy, other):
        assert codes(result) == ["start_number_taken"]
        assert "Hanne keeps it, and Ida now has 9" in result["conflicts"][0]["message"]
    assert reports(yatzy) == reports(other)
    for planned in yatzy.json("tournament seating Cup --all")["rounds"]:
        seated = []
        for table in planned["tables"]:
            seated += table["players"]
        assert sorted(seated) == ["Anna", "Bo", "Carl", "Dorte", "Erik", "Freja", "Gorm", "Hanne", "Ida"]


def test_of_two_tournaments_of_one_name_the_later_is_renamed(yatzy, other):
    yatzy("tournament new Cup Anna Bo --date 2026-01-01")
    other("tournament new Cup Carl Dorte --date 2026-02-01")
    other("tournament next Cup")
    for result in exchange(yatzy, other):
        assert codes(result) == ["name_taken"]
    assert yatzy.json("board --game 1")["tournament"] == "Cup (2)"
    assert other.json("board --game 1")["tournament"] == "Cup (2)"


def test_another_stores_folder_is_imported_whole_and_left_as_it_is(yatzy, other):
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
    copy = yatzy.store / "games/2 (conflicted copy).json"
    shutil.copy(other.store / "games/2.json", copy)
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
    never_changed = {"rules", "system", "seed"}
    for kind, values in keys.items():
        changeable = {key.pattern for key in values} - never_changed
        assert changeable <= set(WORDINGS[kind])


def test_a_tournaments_conflict_copy_needs_its_games(yatzy, other, played):
    copy = yatzy.store / "tournaments" / f"{played.stem} (copy).json"
    shutil.copy(played, copy)
    assert "cannot come in whole" in yatzy.refused("import", copy)
    shutil.copytree(other.store / "games", yatzy.store / "games")
    (yatzy.store / "games/1.json").rename(yatzy.store / "games/1 (copy).json")
    yatzy("import", copy)
    assert yatzy.rows("Cup")["Anna"]["rounds"] == [700]


def test_a_game_that_was_set_aside_comes_back_to_its_round(yatzy, other, played):
    yatzy.take_in(other)
    (yatzy.store / "games/1.json").unlink()
    yatzy("check --set-aside games/1.json")
    yatzy.take_in(other)
    assert yatzy.rows("Cup")["Anna"]["rounds"] == [700]
    assert yatzy.json("check")["ok"]


def test_a_restored_game_rejoins_its_round(yatzy, other, played):
    yatzy.take_in(other)
    yatzy("record --game 1 Anna=710")
    yatzy("unimport --force")
    yatzy("restore 1")
    yatzy.take_in(other)
    assert yatzy.rows("Cup")["Anna"]["rounds"] == [710]
    assert len(yatzy.totals()) == 1


def test_an_export_without_a_tournaments_file_is_not_whole(other, played):
    other("export -o good.json")
    played.unlink()
    assert "would not be whole" in other.refused("export -o good.json --force")


def test_taking_theirs_on_both_laptops_can_still_be_settled(yatzy, other):
    yatzy("new-game Anna")
    yatzy.copy_to(other)
    yatzy("score chance 20")
    other("score chance 30")
    yatzy("export -o ours.json")
    yatzy.take_in(other, "--take-theirs")
    other("import ours.json --take-theirs")
    assert codes(yatzy.take_in(other)) == ["gave_way"]
    yatzy.take_in(other, "--take-theirs")
    assert yatzy.totals() == other.totals()


def test_the_same_penalty_on_both_laptops_is_named(yatzy, other, played):
    for store in (yatzy, other):
        store("tournament penalty Cup Bo 25 --reason late")
    assert codes(yatzy.take_in(other)) == ["penalty_twice"]


def test_a_leagues_export_brings_deletions_and_moves(yatzy, other):
    for total in (700, 710, 720):
        yatzy(f"record Anna={total} Bo=600 --league Fri")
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


def test_a_merged_spelling_is_no_new_player(yatzy, other):
    other("record Søren=700 Anna=650")
    other("--as-typed record Soren=710 Anna=660")
    other("player merge Soren Søren")
    assert sorted(yatzy.take_in(other)["new_players"]) == ["Anna", "Søren"]

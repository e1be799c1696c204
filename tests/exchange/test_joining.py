"""Two laptops say what they join, count one thing once, and can take a join back."""

import shutil

import pytest
from helpers import reports

SHEET = "record Anna=700 Bo=600 --league Fri --date 2026-01-09"


def names(yatzy):
    return sorted(player["name"] for player in yatzy.json("player list")["players"])


def codes(imported):
    return [conflict["code"] for conflict in imported["conflicts"]]


def exchange(one, other):
    """Let each laptop import from the other. They must then show the same."""
    one.take_in(other)
    other.take_in(one)
    assert reports(one) == reports(other)


@pytest.mark.parametrize("attempt", range(4))  # Which copy stays is a matter of chance.
def test_one_sheet_typed_on_both_is_one_game(yatzy, other, attempt):
    yatzy(SHEET)
    other(SHEET)
    imported = yatzy.take_in(other)
    assert imported["imported"] == 0
    assert imported["duplicates"] == 1
    assert yatzy.rows("Fri")["Anna"]["games"] == 1
    assert yatzy.json("board")["players"][0]["total"] == 700
    exchange(other, yatzy)
    assert len(other.totals()) == 1


def test_a_sheet_that_was_taken_for_one_game_can_be_made_two_again(yatzy, other):
    yatzy(SHEET)
    other(SHEET)
    other("export -o other.json")
    said = yatzy("import other.json").err
    advised_command = said.split("If they are two games: yatzy ")[1].splitlines()[0]
    yatzy(advised_command)
    exchange(other, yatzy)
    assert len(other.totals()) == 2


@pytest.mark.parametrize("change", ["--date 2026-01-10", "--no-league"])
def test_a_sheet_of_another_day_or_league_is_another_game(yatzy, other, change):
    yatzy(SHEET)
    other(SHEET)
    other(f"edit --game 1 {change}")
    assert yatzy.take_in(other)["imported"] == 1


def test_two_alike_games_that_a_store_holds_stay_two(as_typed, yatzy, other):
    yatzy(SHEET)
    yatzy(SHEET)
    other(SHEET)
    exchange(other, yatzy)
    assert len(yatzy.totals()) == 2


def test_of_two_copies_of_a_sheet_the_one_at_a_drawn_table_stays(yatzy, other):
    yatzy("record Anna=100,300,300 Bo=200,200,200 --league Fri --date 2026-01-09")
    other("draw Fri Anna Bo --date 2026-01-09")
    other(SHEET)
    yatzy.take_in(other)
    assert [game["id"] for game in yatzy.json("games")["games"]] == [2]


def test_a_sheet_is_not_lost_when_each_laptop_lets_the_others_copy_stay(yatzy, other):
    for laptop in (yatzy, other):
        laptop("record Anna=100,300,300 Bo=200,200,200 --league Fri --date 2026-01-09")
        laptop("export -o", laptop.store.with_suffix(".old"))
        laptop("record --game 1 Anna=700 Bo=600")
    yatzy("import", other.store.with_suffix(".old"))
    other("import", yatzy.store.with_suffix(".old"))
    exchange(yatzy, other)
    assert len(yatzy.totals()) == 1


def test_two_people_whom_a_store_knows_apart_stay_two(yatzy, other):
    yatzy("record Anna=700 Bo=600")
    other("record Anna=710 Carl=600")
    other("export -o old.json")
    other.take_in(yatzy)
    yatzy("player rename Anna 'Anna K'")
    yatzy("record Anna=500 Bo=400 --as-typed")
    yatzy("import old.json")
    assert "kept_apart" in codes(yatzy.take_in(other))
    assert names(yatzy) == ["Anna", "Anna K", "Bo", "Carl"]
    assert [game["totals"] for game in yatzy.totals()[:2]] == [{"Anna K": 700, "Bo": 600}, {"Anna": 500, "Bo": 400}]
    exchange(other, yatzy)


def test_an_import_lists_what_it_joins_in_a_dry_run_too(yatzy, other):
    yatzy(SHEET)
    other("record Anna=710 Carl=600 --league Fri")
    other("export -o other.json")
    joined = "are taken to be the same:\n  Players: Anna\n  Leagues: Fri\n"
    assert joined in yatzy("import other.json --dry-run").out
    assert yatzy.json("import other.json --dry-run")["joined_players"] == ["Anna"]
    assert joined in yatzy("import other.json").out
    assert "the same" not in yatzy("import other.json").out


@pytest.mark.parametrize("attempt", range(6))  # Which of two ids stands for both is a matter of chance.
def test_unimport_parts_joined_players_and_leagues_and_keeps_what_was_played_since(yatzy, other, attempt):
    yatzy(SHEET)
    other("record Anna=710 Carl=600 --league Fri")
    yatzy.take_in(other)
    yatzy("record Anna=720 Bo=610 --league Fri")
    yatzy("league adjust Fri Anna 3 --reason cake")
    yatzy("tournament new Cup Anna Bo")
    yatzy("tournament next Cup")
    yatzy("unimport --force")
    assert names(yatzy) == ["Anna", "Bo"]
    other("player rename Anna 'Anna Holm'")
    other("league rename Fri Town")
    yatzy.take_in(other)
    assert names(yatzy) == ["Anna", "Anna Holm", "Bo", "Carl"]
    assert {name: row["games"] for name, row in yatzy.rows("Fri").items()} == {"Anna": 2, "Bo": 2}
    assert yatzy.rows("Fri")["Anna"]["adjustment"] == 3
    assert sorted(yatzy.rows("Town")) == ["Anna Holm", "Carl"]
    assert yatzy.json("tournament status Cup")["players"] == ["Anna", "Bo"]
    assert yatzy.json("check")["ok"]


def test_a_join_stays_while_a_later_import_rests_on_it(yatzy, other):
    yatzy(SHEET)
    other("record Anna=710 Carl=600")
    yatzy.take_in(other)
    other("record Anna=720 Carl=610")
    yatzy.take_in(other)
    yatzy("unimport 1")
    assert names(yatzy) == ["Anna", "Bo", "Carl"]


@pytest.fixture
def season(yatzy, other):
    """Both laptops have a league whose season 2026 has ended."""
    yatzy("season start Fri 2026 --date 2026-01-01")
    yatzy(SHEET)
    yatzy("season end Fri --date 2026-02-01")
    yatzy.copy_to(other)


def how_2026_is_counted(yatzy):
    table = yatzy.json("standings Fri --season 2026")
    return {"best": table["best"], "min_games": table["min_games"]}


def test_settings_that_each_laptop_changed_are_both_kept(season, yatzy, other):
    yatzy("league set Fri --best 1 --from-season 2026")
    other("league set Fri --min-games 2 --from-season 2026")
    assert codes(yatzy.take_in(other)) == []
    assert how_2026_is_counted(yatzy) == {"best": 1, "min_games": 2}
    exchange(other, yatzy)


def test_one_setting_that_both_changed_is_a_conflict(season, yatzy, other):
    yatzy("league set Fri --best 1 --from-season 2026")
    other("league set Fri --best 2 --from-season 2026")
    assert codes(yatzy.take_in(other)) == ["changed_in_both"]
    exchange(other, yatzy)


def test_a_setting_for_an_ended_season_survives_one_for_the_seasons_to_come(season, yatzy, other):
    yatzy("league set Fri --best 1")
    other("league set Fri --min-games 2 --from-season 2026")
    exchange(yatzy, other)
    assert how_2026_is_counted(yatzy) == {"best": None, "min_games": 2}


def test_the_same_penalty_on_both_laptops_counts_once(yatzy, other):
    yatzy(SHEET)
    yatzy("tournament new Cup Anna Bo")
    yatzy.copy_to(other)
    yatzy("tournament penalty Cup Anna 3 --reason late")
    other("tournament penalty Cup Anna 3 --reason Late")
    other("tournament penalty Cup Anna 3 --reason noise")
    assert codes(yatzy.take_in(other)) == ["penalty_twice"]
    assert yatzy.rows("Cup")["Anna"]["penalty"] == 3 + 3
    exchange(other, yatzy)


def test_the_same_adjustment_on_both_laptops_counts_once(yatzy, other):
    yatzy(SHEET)
    yatzy("tournament new Cup Anna Bo")
    yatzy.copy_to(other)
    yatzy("league adjust Fri Anna 3 --date 2026-01-09 --reason late")
    other("league adjust Fri Anna 3 --date 2026-01-09 --reason Late")
    other("league adjust Fri Anna 3 --date 2026-01-09 --reason noise")
    assert codes(yatzy.take_in(other)) == ["adjustment_twice"]
    assert yatzy.rows("Fri")["Anna"]["adjustment"] == 3 + 3
    exchange(other, yatzy)


@pytest.fixture
def replaced_table(yatzy, other):
    """A sync tool has put another laptop's game in the place of table 2, whose file is returned."""
    yatzy("tournament new Cup Anna Bo Carl Dorte --table-size 2 --rounds 1 --final 0 --seed 1")
    yatzy.copy_to(other)
    yatzy("tournament next Cup")
    yatzy("tournament record Cup 1 700 600")
    yatzy("tournament record Cup 2 800 650")
    other("record Anna=500 Bo=510")
    other("record Anna=900 Bo=910")
    table = shutil.copy(yatzy.store / "games" / "2.json", "2 (conflicted copy).json")
    shutil.copy(other.store / "games" / "2.json", yatzy.store / "games")
    return table


def test_a_table_whose_file_is_replaced_is_missing(replaced_table, yatzy):
    assert "table 2 is missing" in yatzy("standings Cup").err
    assert max(row["total_sum"] for row in yatzy.rows("Cup").values()) == 700
    assert "table 2 is missing" in yatzy("tournament list").err
    assert yatzy.run("tournament diplomas Cup -o diplomas.pdf").status == 1
    checked = yatzy.run("check")
    assert checked.status == 1
    assert "table 2 is missing" in checked.out + checked.err


def test_every_report_tells_of_a_conflicted_copy_until_it_is_imported(replaced_table, yatzy):
    copy = shutil.copy(replaced_table, yatzy.store / "games")
    lines = ["standings", "standings Cup", "tournament status Cup", "tournament results Cup", "games", "board --game 1"]
    for line in lines:
        assert "conflicted copy" in yatzy(line).err, line
    yatzy("import", copy)
    assert max(row["total_sum"] for row in yatzy.rows("Cup").values()) == 800
    for line in lines:
        assert yatzy(line).err == "", line
    assert yatzy.json("check")["ok"]

"""Where only one thing can have been meant, that is done."""

import pytest
from helpers import write


def still_playing(game):
    return [player["name"] for player in game["players"] if not player["left"]]


@pytest.fixture
def family(yatzy):
    """The family has played five games with three columns, and then one with a single column."""
    for total in (701, 702, 703, 704, 705):
        yatzy(f"record Mor={total} Far=650")
    yatzy("record Mor=231 Ida=244 --columns 1")
    return yatzy


@pytest.mark.parametrize("report", ["standings", "highscores", "stats Mor"])
def test_a_report_covers_the_rules_of_most_games(family, report):
    assert family.json(report)["games"] == 5
    assert "To see others, add --rules standard --columns 1." in family(report, columns=200).out
    assert family.json(f"{report} --rules standard --columns 1")["games"] == 1
    assert "standard (5 dice, 1 column)" in family(f"{report} --columns 1").out


def test_stats_cover_the_rules_of_the_players_own_games_and_the_latest_in_a_tie(family):
    assert family.json("stats Ida")["best_total"] == 244
    family("record Ida=700")
    assert family.json("stats Ida")["best_total"] == 700


def test_those_whose_columns_are_known_compete_for_the_column(yatzy):
    game = yatzy.json("record Anna=251,230,262 Bo=198,305,240 Carl=751 Dorte=220,231,208 --league Friday")
    assert [player["column_place"] for player in game["players"]] == [2, 1, None, 3]
    for_the_total = {"Anna": 3, "Bo": 3, "Carl": 6, "Dorte": 0}
    for_the_column = {name: row["points"] - for_the_total[name] for name, row in yatzy.rows("Friday").items()}
    assert for_the_column == {"Anna": 3, "Bo": 6, "Carl": 0, "Dorte": 0}
    assert yatzy.json("record Anna=251,230,262 Bo=700")["winners"]["column"] == []


def test_the_recorded_game_is_the_current_one(yatzy):
    yatzy("new-game Anna --rules classic")
    yatzy("record --game 1 Anna=231")
    yatzy("record Anna=700 Bo=650")
    assert yatzy.json("edit --date 2026-01-09")["id"] == 2
    assert yatzy("board --pdf board.pdf").out == "Wrote game 2 to board.pdf.\n"


def test_a_game_being_played_stays_the_current_one_and_edit_asks_which_is_meant(game):
    game("record Anna=700 Bo=650")
    assert game.json("board")["id"] == 1
    assert "yatzy edit --game 2 --date 2026-01-09" in game.refused("edit --date 2026-01-09")


def test_undo_takes_back_a_join_a_leave_and_then_the_score(game):
    game("score chance 22")
    game("leave Åse")
    game("join Frar")
    assert game("undo").out.startswith("Taken back: Frar joins the game.")
    assert still_playing(game.json("board")) == ["Anna", "Søren"]
    assert still_playing(game.json("undo")) == ["Anna", "Søren", "Åse"]
    assert game.box(0, "chance") == 22
    game("undo")
    assert game.box(0, "chance") is None
    # The log has the three changes, and then the three undos.
    assert [entry["undone"] for entry in game.json("log")["entries"]] == [True, True, True, False, False, False]
    assert "nothing to take back" in game.refused("undo")


def known_names(yatzy):
    return [player["name"] for player in yatzy.json("player list")["players"]]


@pytest.mark.parametrize("taking_back", ["undo", "join Frar --undo"])
def test_a_mistyped_name_is_forgotten_with_its_join_and_asked_about_next_time(yatzy, taking_back):
    yatzy("new-game Mor Far")
    yatzy("join Frar")
    yatzy(taking_back)
    assert known_names(yatzy) == ["Far", "Mor"]
    assert "Far" in yatzy.refused("new-game Mor Frar")
    yatzy("check")


def test_a_player_with_another_game_stays_when_a_join_is_taken_back(yatzy):
    yatzy("record Mor=700 Ida=650")
    yatzy("new-game Mor Far")
    yatzy("join Ida")
    yatzy("undo")
    assert known_names(yatzy) == ["Far", "Ida", "Mor"]


@pytest.mark.parametrize("bringing_back", ["undo", "join Ida"])
@pytest.mark.parametrize("is_added_meanwhile", [False, True])
def test_a_forgotten_player_comes_back_with_their_seat(yatzy, bringing_back, is_added_meanwhile):
    yatzy("new-game Mor Far")
    yatzy("join Ida")
    yatzy("join Ida --undo")
    if is_added_meanwhile:
        yatzy("record Mor=710 Ida=690")
    yatzy(f"{bringing_back} --game 1")
    yatzy("record --game 1 Mor=700 Far=650 Ida=720")
    yatzy("player rename Ida Signe")
    assert known_names(yatzy) == ["Far", "Mor", "Signe"]
    assert yatzy.json("stats Signe")["games"] == (2 if is_added_meanwhile else 1)
    yatzy("check")


def test_undo_does_not_seat_a_renamed_player_twice(yatzy):
    yatzy("new-game Anna Mormo")
    yatzy("join Mormor")
    yatzy("join Mormor --undo")
    yatzy("player rename Mormo Mormor")
    assert "would seat Mormor twice" in yatzy.refused("undo")


def test_restoring_a_game_does_not_bring_a_mistyped_name_back(yatzy):
    yatzy("new-game Mor Far")
    yatzy("join Frar")
    yatzy("undo")
    yatzy("delete 1")
    yatzy("restore 1")
    assert known_names(yatzy) == ["Far", "Mor"]


def test_taking_back_a_join_makes_a_finished_game_finished_again(yatzy):
    yatzy("record Anna=700 Bo=650")
    yatzy("join Frar")
    assert yatzy.json("undo")["finished"]


def test_one_undo_takes_back_a_whole_sheet(yatzy):
    yatzy("draw Friday Anna Bo Carl")
    before = yatzy.json("board --game 1")
    yatzy("desk Friday", stdin="1 700 - 650")
    assert yatzy("undo --game 1").out.startswith("Taken back: Result ")
    assert yatzy.json("board --game 1") == before


def test_undo_leaves_a_tournaments_seating_to_the_tournament(yatzy):
    yatzy("tournament new Cup Anna Bo Carl")
    yatzy("tournament next Cup")
    yatzy("score chance 22 --game 1")
    yatzy("tournament join Cup Dorte --table 1")
    assert "yatzy tournament join" in yatzy.refused("undo --game 1")
    yatzy("tournament join Cup Dorte --undo")
    assert yatzy.json("undo --game 1")["players"][0]["total"] == 0


def test_join_does_not_mean_an_old_game(yatzy):
    yatzy("record Anna=700 Bo=650 --date 2026-01-09")
    assert "yatzy join Ida --game 1" in yatzy.refused("join Ida")
    yatzy("draw Friday Anna Bo")
    assert "yatzy join Ida --game 2" in yatzy.refused("join Ida")


@pytest.mark.parametrize(
    "line",
    [
        "edit --game 1 --game 2 --league Friday",
        "edit --game=1 --game 2 --league Friday",
        "export -o a.json --output b.json",
        "games --lang en --lang da",
        "games --store elsewhere",
    ],
)
def test_two_values_for_one_option_are_wrong_usage(family, line):
    assert "was given two" in family.refused(line, status=2)


@pytest.mark.parametrize(
    "line",
    [
        "export -o games.ods",
        "export --format csv -o games.xlsx",
        "standings -o table.xlsx",
        "standings -o table.json",
        "standings --pdf table.html",
        "sheet -o sheet.png",
        "rules --toml -o rules.pdf",
        "draw Friday Anna Bo --pdf sheets.docx",
    ],
)
def test_a_file_name_with_another_formats_ending_is_wrong_usage(family, line, tmp_path):
    assert "End the name in" in family.refused(line, status=2)
    assert [path.name for path in tmp_path.iterdir()] == ["store"]


def test_the_advice_after_a_mark_is_a_correction(game):
    """A 4 in Fours can mean four points or the mark +4. The advice gives Anna the mark, though it is Søren's turn."""
    said = game("play", stdin="4 4").err
    advice = said.split(": ")[-1]
    assert advice == "correct Anna 4.1 +4\n"
    game("play", stdin=advice)
    assert game.box(0, "fours") == 12 + 4
    assert game.box(1, "fours") is None


def test_season_start_makes_the_league_and_its_first_game_gives_the_rules(yatzy):
    yatzy("season start Friday 2026 --date 2026-01-01")
    yatzy("record Anna=231 Bo=244 --rules classic --league Friday")
    assert yatzy.json("standings Friday")["rules"] == "classic"


def test_in_danish_the_day_comes_first(yatzy, set_clock):
    set_clock("2026-12-24 12:00")
    assert yatzy.json("record Anna=700 --date 4/12 --lang da")["date"] == "2026-12-04"


def test_an_imports_json_is_the_same_in_danish(yatzy):
    games = """\
Our games
Dato,Anna,Bo,
2026-01-16,743,afbud,x
2026-01-23,700,701,y
"""
    write("games.csv", games)
    danish = yatzy.json("import games.csv --dry-run --lang da")
    english = yatzy.json("import games.csv --dry-run")
    assert danish["read"] == english["read"]


def test_an_evening_marks_its_guest_and_has_league_points_only_in_a_league(yatzy):
    yatzy("record Anna=700 Bo=650 Carl=710")
    yatzy("player guest Carl")
    said = yatzy("evening").out
    assert "Carl (guest) 710" in said
    assert "league points" not in said


def test_someone_whose_join_was_taken_back_joins_anew(game):
    game("join Dorte")
    game("undo")
    game("join Dorte")
    assert "is back" not in game("log").out

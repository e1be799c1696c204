"""A sheet counts once, at its table, on its night."""

import json

import pytest
from helpers import write
from starlette.testclient import TestClient

from yatzy_cli.club.use_case import Club
from yatzy_cli.web.app import Application

ENTER = "\r"
SHEET = "record Anna=700 Bo=650 Carl=640"


def dates(yatzy):
    return [game["date"] for game in yatzy.json("games")["games"]]


@pytest.fixture
def drawn(yatzy, set_clock):
    """It is Friday evening, and the sheet of Anna, Bo and Carl's table is still out."""
    set_clock("2026-01-09 19:00")
    yatzy("draw Friday Anna Bo Carl")
    return yatzy


def test_a_night_goes_on_until_five_in_the_morning(drawn, set_clock):
    drawn(f"{SHEET} --league Friday")
    set_clock("2026-01-10 00:15")
    assert drawn.json("draw Friday")["round"] == 2
    assert dates(drawn) == ["2026-01-09", "2026-01-09"]
    set_clock("2026-01-10 04:59")
    assert drawn.json("record Dorte=700")["date"] == "2026-01-09"
    assert drawn.json("record Dorte=701 --date today")["date"] == "2026-01-10"
    assert drawn.json("record Dorte=702 --date yesterday")["date"] == "2026-01-09"
    set_clock("2026-01-10 05:00")
    assert drawn.json("record Dorte=703")["date"] == "2026-01-10"
    assert dates(drawn) == ["2026-01-09", "2026-01-09", "2026-01-09", "2026-01-10", "2026-01-09", "2026-01-10"]


def test_a_round_drawn_on_a_phone_after_midnight_belongs_to_the_same_night(drawn, set_clock):
    drawn(f"{SHEET} --league Friday")
    set_clock("2026-01-10 00:15")
    key = drawn.json("link --organiser")["key"]
    phone = TestClient(Application(Club(drawn.store), "http://127.0.0.1:8045/", lan=False), "http://127.0.0.1:8045")
    body = {"request": "a", "league": "Friday", "players": ["Anna", "Bo"]}
    assert phone.post("/api/draws", json=body, headers={"Authorization": f"Bearer {key}"}).status_code == 200
    shown = drawn.json("draw Friday --show")
    assert shown["date"] == "2026-01-09"
    assert shown["round"] == 2


def test_a_seasons_last_night_goes_on_after_midnight(yatzy, set_clock):
    set_clock("2026-06-30 23:15")
    yatzy("season start Friday Spring --date 2026-01-01")
    yatzy("season start Friday Autumn --date 2026-07-01")
    yatzy("record Anna=700 Bo=650 --league Friday")
    set_clock("2026-07-01 00:15")
    yatzy("record Anna=600 Bo=750 --league Friday")
    yatzy("record Anna=610 Bo=760 --league Friday")
    set_clock("2026-07-01 12:00")
    assert yatzy.json("standings Friday --season Spring")["champions"] == ["Bo"]


def test_record_fills_the_table_that_is_out_and_the_desk_then_refuses_it(drawn):
    assert drawn.json(f"{SHEET} --league Friday")["id"] == 1
    assert "already has a result" in drawn.refused("desk Friday", stdin="1 700 650 640")
    assert drawn.rows("Friday")["Anna"]["games"] == 1


@pytest.mark.parametrize(
    ("key", "dates_of_the_games"),
    [
        pytest.param(ENTER, ["2026-01-09"], id="it_is_the_waiting_tables_sheet"),
        pytest.param("2", ["2026-01-09", "2026-01-12"], id="it_is_a_new_game"),
    ],
)
def test_a_late_sheet_with_no_date_is_asked_about(drawn, set_clock, key, dates_of_the_games):
    set_clock("2026-01-12 12:00")
    assert drawn.doubts(f"{SHEET} --league Friday") == ["table_waiting"]
    drawn.answered(f"{SHEET} --league Friday", key)
    assert dates(drawn) == dates_of_the_games


def test_a_late_sheet_with_its_date_goes_to_its_table(drawn, set_clock):
    set_clock("2026-01-12 12:00")
    assert drawn.json(f"{SHEET} --league Friday --date friday")["id"] == 1


@pytest.mark.parametrize(
    "seating",
    [
        pytest.param(["draw Friday Anna Bo Carl"], id="on_a_league_night"),
        pytest.param(["tournament new Cup Anna Bo Carl", "tournament next Cup"], id="in_a_tournament"),
    ],
)
def test_a_tables_sheet_with_no_league_is_asked_about(yatzy, seating):
    for line in seating:
        yatzy(line)
    assert yatzy.doubts(SHEET) == ["table_waiting"]
    yatzy.answered(SHEET, ENTER)
    assert [game["finished"] for game in yatzy.json("games")["games"]] == [True]


@pytest.mark.parametrize(
    ("key", "finished", "hannes"),
    [
        pytest.param("1", [True], ["Hanne Lund"], id="it_is_her"),
        pytest.param("2", [False, True], ["Hanne", "Hanne Lund"], id="it_is_a_new_player"),
    ],
)
def test_a_first_name_alone_on_a_tables_sheet_is_asked_about(yatzy, key, finished, hannes):
    yatzy("draw Friday Dorte 'Hanne Lund'")
    sheet = "record Dorte=743 Hanne=701 --league Friday"
    assert yatzy.doubts(sheet) == ["near_name"]
    assert "Hanne is new. Do you mean Hanne Lund?" in yatzy.answered(sheet, key).err
    assert [game["finished"] for game in yatzy.json("games")["games"]] == finished
    assert [player["name"] for player in yatzy.json("player list")["players"]] == ["Dorte", *hannes]


def test_a_sheet_without_someone_who_went_home_is_asked_about(yatzy):
    yatzy("draw Friday Anna Bo Carl Dorte")
    sheet = "record Anna=743 Bo=701 Dorte=690 --league Friday"
    assert yatzy.doubts(sheet) == ["table_waiting"]
    assert "Yes, and Carl has left" in yatzy.answered(sheet, "1").err
    (game,) = yatzy.json("games")["games"]
    assert game["finished"]
    assert [player["name"] for player in game["players"] if player["left"]] == ["Carl"]

    # One undo takes the whole sheet back. As another game, it leaves the table as it is.
    assert not any(player["left"] or player["total"] for player in yatzy.json("undo --game 1")["players"])
    yatzy.answered(sheet, "2")
    assert [game["finished"] for game in yatzy.json("games")["games"]] == [False, True]


def test_the_same_sheet_twice_on_one_date_is_a_doubt(yatzy):
    yatzy(SHEET)
    yatzy("record Anna=600 Bo=601")
    assert yatzy.doubts("record Carl=640 Bo=650 Anna=230,230,240 --league Friday") == ["same_sheet"]
    yatzy(f"{SHEET} --date 2026-01-09")
    assert yatzy.json(f"{SHEET} --as-typed")["id"] == 4


def test_the_desk_refuses_a_sheet_that_is_already_recorded(drawn):
    first, second, third = drawn.json("draw Friday --show")["tables"][0]["players"]
    drawn(f"record {first}=700 {second}=701 {third}=702 --as-typed")
    assert "Game 2 has that date" in drawn.refused("desk Friday", stdin="1 700 701 702")


def test_totals_that_look_like_one_column_can_be_saved_as_a_one_column_game(yatzy):
    assert yatzy.doubts("record Mor=231 Far=244") == ["unlikely_score"]
    assert "The game had one column" in yatzy.answered("record Mor=231 Far=244", [ENTER, "1"]).err
    assert yatzy.json("rules --game 1")["columns"] == 1


def test_a_column_that_lacks_a_digit_is_a_doubt(yatzy):
    assert yatzy.doubts("record Anna=251,23,262 Bo=700") == ["unlikely_score"]


def test_a_child_who_usually_scores_so_little_is_not_asked_about(yatzy):
    for total in (301, 302, 303):
        yatzy(f"record Emil={total} Mor=700 --as-typed")
    yatzy("record Emil=304 Mor=700")
    assert yatzy.doubts("record Emil=305 Mor=240") == ["unlikely_score"]


@pytest.mark.parametrize("line", ["record Anna=700", "new-game Anna", "draw Friday Anna Bo Carl Dorte Erik", "edit"])
@pytest.mark.parametrize("date", ["2026-12-30", "1926-12-30"])
def test_an_unlikely_date_is_asked_about_once(yatzy, set_clock, line, date):
    set_clock("2026-01-02 20:00")
    yatzy("record Dorte=700")
    assert yatzy.doubts(f"{line} --date {date}") == ["unlikely_date"]
    yatzy.answered(f"{line} --date {date}", "1")
    assert dates(yatzy)[-1] == "2025-12-30"


def test_a_tournament_may_be_set_up_ahead(yatzy):
    yatzy("tournament new Cup Anna Bo --date 2962-01-01")
    assert yatzy.json("tournament next Cup")["rounds"][0]["date"] == "2962-01-01"


def test_in_a_pipe_the_first_doubtful_line_stops_it(yatzy):
    yatzy("draw Friday Anna Bo Carl Dorte Erik Freja --table-size 2")
    lines = """\
1 700 650
2 700 250
3 700 600
"""
    run = yatzy.run("desk Friday --json", stdin=lines)
    error = json.loads(run.out)["error"]
    assert run.status == 1
    assert error["code"] == "doubt"
    assert error["doubts"][0]["code"] == "unlikely_score"
    assert error["message"].startswith("Line 2: ")
    assert "The lines before it are saved" in error["message"]
    assert [game["finished"] for game in yatzy.json("games")["games"]] == [True, False, False]
    yatzy("desk Friday --as-typed", stdin="2 700 250\n3 700 600\n")
    assert len(yatzy.rows("Friday")) == 6


def results_file(annas_first_total):
    text = f"""\
Date,Anna,Bo
2026-01-09,{annas_first_total},650
2026-01-16,710,660
"""
    return write("results.csv", text)


def annas_totals(yatzy):
    return [game["totals"]["Anna"] for game in yatzy.totals()]


def test_a_total_that_was_changed_in_the_file_corrects_its_game(yatzy):
    yatzy("import", results_file(annas_first_total=700))
    assert yatzy.doubts("import", results_file(annas_first_total=750)) == ["changed_game"]
    said = yatzy.answered("import results.csv", [ENTER, ENTER]).out
    assert "Imported 0 games" in said
    assert "Game 1: corrected" in said
    assert annas_totals(yatzy) == [750, 710]
    assert yatzy.json("import results.csv")["duplicates"] == 2
    yatzy("unimport")
    assert annas_totals(yatzy) == [700, 710]
    yatzy("import results.csv --as-typed")
    assert annas_totals(yatzy) == [700, 710, 750]


def test_a_game_that_is_still_in_the_file_is_not_the_changed_one(yatzy):
    yatzy("import", results_file(annas_first_total=700))
    with_a_second_game_that_night = """\
Date,Anna,Bo
2026-01-09,700,650
2026-01-09,750,650
"""
    write("results.csv", with_a_second_game_that_night)
    assert yatzy.json("import results.csv")["imported"] == 1


def test_a_game_that_is_moved_or_restored_onto_its_twin_is_a_doubt(yatzy):
    yatzy("record Anna=700 Bo=600 --date 2026-05-01")
    yatzy("record Anna=700 Bo=600 --date 2026-05-02")
    assert yatzy.doubts("edit --game 2 --date 2026-05-01") == ["same_sheet"]
    yatzy("delete 1")
    yatzy("edit --game 2 --date 2026-05-01")
    assert yatzy.doubts("restore 1") == ["same_sheet"]


def test_a_blank_game_can_turn_out_to_have_had_one_column(yatzy):
    yatzy("new-game Mor Far")
    assert "one column" in yatzy.answered("record --game 1 Mor=231 Far=244", "1").err
    assert yatzy.json("rules --game 1")["columns"] == 1

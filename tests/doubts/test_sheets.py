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
    set_clock("2026-01-09 19:00")
    yatzy("draw Friday Anna Bo Carl")
    return yatzy


def test_a_round_after_midnight_is_the_same_nights(drawn, set_clock):
    drawn(f"{SHEET} --league Friday")
    set_clock("2026-01-10 00:15")
    assert drawn.json("draw Friday")["round"] == 2
    set_clock("2026-01-10 04:59")
    drawn("record Dorte=700")
    drawn("record Dorte=701 --date today")
    drawn("record Dorte=702 --date yesterday")
    set_clock("2026-01-10 05:00")
    drawn("record Dorte=703")
    assert dates(drawn) == ["2026-01-09", "2026-01-09", "2026-01-09", "2026-01-10", "2026-01-09", "2026-01-10"]


def test_so_is_one_that_is_drawn_on_a_phone(drawn, set_clock):
    drawn(f"{SHEET} --league Friday")
    set_clock("2026-01-10 00:15")
    key = drawn.json("link --organiser")["key"]
    phone = TestClient(Application(Club(drawn.store), "http://127.0.0.1:8045/", lan=False), "http://127.0.0.1:8045")
    body = {"request": "a", "league": "Friday", "players": ["Anna", "Bo"]}
    assert phone.post("/api/draws", json=body, headers={"Authorization": f"Bearer {key}"}).status_code == 200
    shown = drawn.json("draw Friday --show")
    assert (shown["date"], shown["round"]) == ("2026-01-09", 2)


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


@pytest.mark.parametrize(("keys", "expected"), [(ENTER, ["2026-01-09"]), ("2", ["2026-01-09", "2026-01-12"])])
def test_a_late_sheet_with_no_date_is_asked_about(drawn, set_clock, keys, expected):
    set_clock("2026-01-12 12:00")
    assert drawn.doubts(f"{SHEET} --league Friday") == ["table_waiting"]
    drawn.answered(f"{SHEET} --league Friday", keys)
    assert dates(drawn) == expected


def test_a_late_sheet_with_its_date_goes_to_its_table(drawn, set_clock):
    set_clock("2026-01-12 12:00")
    assert drawn.json(f"{SHEET} --league Friday --date friday")["id"] == 1


@pytest.mark.parametrize(
    "seating", [["draw Friday Anna Bo Carl"], ["tournament new Cup Anna Bo Carl", "tournament next Cup"]]
)
def test_a_tables_sheet_with_no_league_is_asked_about(yatzy, seating):
    for line in seating:
        yatzy(line)
    assert yatzy.doubts(SHEET) == ["table_waiting"]
    yatzy.answered(SHEET, ENTER)
    assert [game["finished"] for game in yatzy.json("games")["games"]] == [True]


def test_the_same_sheet_twice(yatzy):
    yatzy(SHEET)
    yatzy("record Anna=600 Bo=601")
    assert yatzy.doubts("record Carl=640 Bo=650 Anna=230,230,240 --league Friday") == ["same_sheet"]
    yatzy(f"{SHEET} --date 2026-01-09")
    assert yatzy.json(f"{SHEET} --as-typed")["id"] == 4


def test_nor_does_the_desk_take_a_sheet_that_is_there(drawn):
    seats = drawn.json("draw Friday --show")["tables"][0]["players"]
    drawn("record --as-typed", *(f"{name}=70{seat}" for seat, name in enumerate(seats)))
    assert "Game 2 has that date" in drawn.refused("desk Friday", stdin="1 700 701 702")


def test_totals_that_look_like_one_column_can_be_that(yatzy):
    assert yatzy.doubts("record Mor=231 Far=244") == ["unlikely_score"]
    assert "The game had one column" in yatzy.answered("record Mor=231 Far=244", [ENTER, "1"]).err
    assert yatzy.json("rules --game 1")["columns"] == 1


def test_a_column_that_lacks_a_digit(yatzy):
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
    assert (run.status, error["code"], error["doubts"][0]["code"]) == (1, "doubt", "unlikely_score")
    assert error["message"].startswith("Line 2: ")
    assert "The lines before it are saved" in error["message"]
    assert [game["finished"] for game in yatzy.json("games")["games"]] == [True, False, False]
    yatzy("desk Friday --as-typed", stdin=lines.partition("\n")[2])
    assert len(yatzy.rows("Friday")) == 6


def results(total):
    return write("results.csv", f"Date,Anna,Bo\n2026-01-09,{total},650\n2026-01-16,710,660")


def test_a_total_that_was_changed_in_the_file_corrects_its_game(yatzy):
    yatzy("import", results(700))
    assert yatzy.doubts("import", results(750)) == ["changed_game"]
    said = yatzy.answered("import results.csv", ENTER + ENTER).out
    assert "Imported 0 games" in said
    assert "Game 1: corrected" in said
    assert [game["totals"]["Anna"] for game in yatzy.totals()] == [750, 710]
    assert yatzy.json("import results.csv")["duplicates"] == 2
    yatzy("unimport")
    assert [game["totals"]["Anna"] for game in yatzy.totals()] == [700, 710]
    yatzy("import results.csv --as-typed")
    assert [game["totals"]["Anna"] for game in yatzy.totals()] == [700, 710, 750]


def test_a_game_that_is_still_in_the_file_is_not_the_changed_one(yatzy):
    yatzy("import", results(700))
    write("results.csv", "Date,Anna,Bo\n2026-01-09,700,650\n2026-01-09,750,650")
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

"""Taking results: in one line, from a pipe, and on the desk's screen."""

import pytest
from terminal import Terminal, on_a_terminal

from yatzy_cli.club.games.remote import Sender, send_result
from yatzy_cli.club.use_case import Club

SHEET = "251,230,262=743 198,305,240 751 -"
# On the desk's screen, a player's three columns and total are typed with nothing in between.
KEYS = "251 230 262 743  198 305 240 743  200 210 220 630  244 259 270 773".replace(" ", "")
CTRL_C = "\x03"


@pytest.fixture
def hall(yatzy):
    """A tournament whose first round is seated at twelve tables of four."""
    yatzy("tournament new Cup --seed 1 --rounds 2", *(f"P{number}" for number in range(1, 49)))
    yatzy("tournament next Cup")
    return yatzy


def results(hall, table):
    """Return each seat's columns, or its total if that is all that is known, or None for a no-show."""
    players = hall.json("tournament results Cup")["tables"][table - 1]["players"]
    return [None if player["no_show"] else player["columns"] or player["total"] for player in players]


def seats(hall, table):
    return hall.json("tournament seating Cup")["rounds"][0]["tables"][table - 1]["players"]


def send_in(hall, table):
    """Send in a result as the table's own players do, so that it waits to be confirmed."""
    send_result(Club(hall.store), table, Sender(is_organiser=False, request="once"), SHEET.split())


def test_a_sheet_is_recorded_in_one_line_and_replaced_only_on_request(hall):
    game = hall.json(f"tournament record Cup 7 {SHEET}")
    assert game["finished"]
    assert [player["name"] for player in game["players"]] == seats(hall, 7)
    assert results(hall, 7) == [[251, 230, 262], [198, 305, 240], 751, None]
    assert f"{seats(hall, 7)[3]} (no-show)" in hall("tournament seating Cup").out
    assert "Table 7 already has a result" in hall.refused("tournament record Cup 7 700 700 700 700")
    hall("tournament record Cup 7 --replace - 198, 305, 240 700 701")
    assert results(hall, 7) == [None, [198, 305, 240], 700, 701]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        pytest.param("7 700 700 700", "the table has 4 seats", id="a_score_too_few"),
        pytest.param("7 700 700 700 251,230,262=734", "add up to 743, not 734", id="a_wrong_sum"),
        pytest.param("7 700 - 700 251,230", "Give all 3 column totals", id="a_column_too_few"),
        pytest.param("7 700 700 700 Anna=700", "without the name", id="a_name"),
        pytest.param("7 700 700 700 9999", "cannot have a total", id="an_impossible_total"),
        pytest.param("13 700 700 700 700", "The tables are 1 to 12", id="a_table_after_the_last"),
        pytest.param("0 700 700 700 700", "The tables are 1 to 12", id="table_zero"),
        pytest.param("7 700 700 700 700 --round 2", "is not seated", id="a_round_to_come"),
    ],
)
def test_a_bad_sheet_writes_nothing(hall, typed, cause):
    assert cause in hall.refused(f"tournament record Cup {typed}")


def test_a_pipe_stops_at_the_first_refusal(hall):
    run = hall.run("tournament desk Cup", stdin=f"\ufeff1 {SHEET}\r\n\r\n1 {SHEET}\r\n2 {SHEET}")
    assert run.status == 1
    assert "Line 3: Table 1 already has a result" in run.err
    assert [out["table"] for out in hall.json("tournament status Cup")["tables_out"]] == list(range(2, 13))


def test_status_names_only_those_whose_result_is_missing(hall):
    *done, missing = seats(hall, 1)
    hall("record --game 1", *(f"{name}=700" for name in done))
    lines = [line.split() for line in hall("tournament status Cup").out.split("\n")]
    assert ["1", "1", "1", missing] in lines  # The round, the table and the game all have the number 1.


def test_confirming_travels_to_another_store(hall, other):
    send_in(hall, 3)
    other.take_in(hall)
    assert other.json("tournament status Cup")["unconfirmed"] == [{"round": 1, "table": 3, "game": 3}]
    assert "Table 4 has no result that waits" in other.refused("tournament confirm Cup 3 4")
    other("tournament confirm Cup 3")
    hall.take_in(other)
    assert hall.json("tournament status Cup")["unconfirmed"] == []


def open_desk(hall):
    desk = Terminal(hall, "tournament desk Cup")
    desk.wait("Type a table's number")
    return desk


@on_a_terminal
def test_a_sheet_takes_at_most_60_keys(hall):
    desk = open_desk(hall)
    table = "12\r"
    scores = f"{KEYS}\r"
    desk.type(table, seats(hall, 12)[3])
    desk.type(scores, "Still out: 1–11")
    assert len(table + scores) <= 60
    assert results(hall, 12) == [[251, 230, 262], [198, 305, 240], [200, 210, 220], [244, 259, 270]]
    # Enter may end each number. A star begins a total without columns, and a dash is a no-show.
    desk.type("3\r251\r230\r262\r743\r98\r305\r240\r643\r*751\r-\r", "Still out: 1 2 4–11")
    assert results(hall, 3) == [[251, 230, 262], [98, 305, 240], 751, None]
    assert desk.end("q") == 0


@on_a_terminal
def test_a_wrong_sum_stops_at_that_player_and_a_slip_is_mended(hall):
    """A slash goes back, a dash is a no-show, and a star begins a total without columns."""
    desk = open_desk(hall)
    desk.type("1\r251230262743198305204743", f"{seats(hall, 1)[1]}'s columns add up to 707, not 743")
    desk.type("/240743--", "Enter saves the sheet")
    desk.type("//*700\r-\r", "Saved.")
    assert results(hall, 1) == [[251, 230, 262], [198, 305, 240], 700, None]
    hall("tournament no-show Cup", seats(hall, 2)[0])
    desk.type("2\r251230", "Press - to keep that")
    desk.type("/1\r/", "Type a table's number")
    desk.type("/", "already has a result")
    desk.type(f"**{KEYS}", "Enter replaces")
    desk.type("\r", "Saved.")
    assert results(hall, 1)[3] == [244, 259, 270]
    assert desk.end(CTRL_C) == 0


@on_a_terminal
def test_two_desks_never_overwrite_each_other(hall):
    one = open_desk(hall)
    other = open_desk(hall)
    one.type(f"5\r{KEYS}", "Enter saves the sheet")
    other.type("5\r*700\r*701\r*702\r*703\r\r", "Saved.")
    one.wait("Still out: 1–4 6–12")
    one.type("\r", "Someone else has changed this table")
    one.type(f"{KEYS}\r*700\r\r/", "Type a table's number")
    assert results(hall, 5) == [700, 701, 702, 703]
    send_in(hall, 8)
    one.wait("Sent in, and not confirmed: table 8")
    one.type("8\r", "The table sent this in itself")
    one.type("++", "Confirmed: table 8")
    assert hall.json("tournament status Cup")["unconfirmed"] == []
    assert one.end("q") == 0
    assert other.end("q") == 0


@on_a_terminal
@pytest.mark.parametrize(
    ("setup", "line"),
    [
        pytest.param(
            ["tournament new Cup Anna Bo Carl", "tournament next Cup"], "tournament desk Cup", id="a_tournament"
        ),
        pytest.param(["draw Friday Anna Bo Carl"], "desk Friday", id="a_club_night"),
    ],
)
def test_a_latecomer_is_added_at_the_desk_and_what_is_typed_stays(yatzy, setup, line):
    yatzy("record Søren=700")
    for command in setup:
        yatzy(command)
    desk = Terminal(yatzy, line)
    desk.type("1\r*700\r*701\r*702\r", "N latecomer")
    desk.type("nSoren\r", "Do you mean Søren?")
    desk.type("1", "▸ Søren")
    desk.type("*703\r\r", "Saved.")
    players = yatzy.json("board --game 2")["players"]
    assert [player["total"] for player in players] == [700, 701, 702, 703]
    assert players[-1]["name"] == "Søren"
    assert desk.end("q") == 0


@on_a_terminal
def test_a_total_alone_needs_no_enter_and_q_says_why_it_does_not_quit(hall):
    desk = Terminal(hall, "tournament desk Cup")
    desk.wait("Type a table's number")
    desk.type("7\r*700q", "To quit, drop it with Esc")
    desk.type("233241230704*1002*6550", "cannot have a total of 6550")
    desk.type("650\r\r", "Saved")
    assert desk.end("Q") == 0
    assert results(hall, 7) == [700, [233, 241, 230], 1002, 650]

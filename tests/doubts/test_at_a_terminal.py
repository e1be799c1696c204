"""The questions in a terminal emulator, in both languages."""

import pytest
from terminal import CTRL_D, ESCAPE, Terminal, on_a_terminal

pytestmark = on_a_terminal
NEAR_NAME = {"en": "Soren is new. Do you mean Søren?", "da": "Soren er ny. Mener du Søren?"}
LOW_TOTAL = {"en": "looks like one column", "da": "ligner én kolonne"}
SAVED = {"en": "Saved.", "da": "Gemt."}
IN_THE_DESKS_HEADING = {"en": "Friday · 2026-01-09", "da": "2026"}


@pytest.fixture(params=["en", "da"])
def language(request):
    return request.param


@pytest.fixture
def club(yatzy):
    """Søren and Anna are known from an earlier game."""
    yatzy("record Søren=700 Anna=650")
    return yatzy


def seated(yatzy):
    return [player["name"] for player in yatzy.json("board")["players"]]


def test_a_command_that_waits_for_an_answer_holds_up_no_other(club, language, monkeypatch):
    command = Terminal(club, f"new-game Soren Bo --lang {language}")
    command.wait("  0  ")  # The question's last choice is 0, for giving up.
    assert command.lines[:2] == [NEAR_NAME[language], "  1  Søren (Enter)"]
    monkeypatch.setenv("YATZY_LOCK_WAIT", "0")
    club("record Carl=700")
    assert command.end("\r") == 0
    assert seated(club) == ["Søren", "Bo"]


def test_play_asks_on_its_screen(club, language):
    question = NEAR_NAME[language]
    play = Terminal(club, f"play Anna Bo --lang {language}")
    play.wait(play.prompt("Anna>"))
    play.type("join Soren\r", question)
    # The x is no answer. The 0 gives up, and leaves the line to be mended.
    play.type("x0", lambda: question not in play.lines)
    assert play.lines[-1] == "Anna> join Soren"
    assert seated(club) == ["Anna", "Bo"]
    play.type("\r", question)
    play.type("1", lambda: "Søren" in play.lines[0])
    play.type("undo\r", lambda: "Søren" not in play.lines[0])
    assert play.end(CTRL_D) == 0
    assert seated(club) == ["Anna", "Bo"]


@pytest.mark.parametrize("giving_up", ["0", ESCAPE], ids=["save_nothing", "escape"])
def test_what_is_typed_after_giving_up_is_no_part_of_the_doubted_name(club, giving_up):
    play = Terminal(club, "play Anna Bo")
    play.wait(play.prompt("Anna>"))
    play.type("join Soren\r", NEAR_NAME["en"])
    play.type(giving_up, lambda: NEAR_NAME["en"] not in play.lines)
    play.type("chance 20\r", play.prompt("Bo>"))
    assert play.end(CTRL_D) == 0
    assert seated(club) == ["Anna", "Bo"]
    assert club.box(0, "chance") == 20


def test_the_desk_asks_and_takes_no_answer_from_typing_on(club, language):
    question = LOW_TOTAL[language]
    club("draw Friday Anna Bo --date 2026-01-09")
    desk = Terminal(club, f"desk Friday --lang {language}")
    desk.wait(IN_THE_DESKS_HEADING[language])
    # Table 1 gets the totals 700 and 250.
    desk.type("1\r*700\r*250\r\r", question)
    # Someone who has not looked up goes on with table 2, until / closes the question.
    desk.type("2\r251+230/", lambda: question not in "".join(desk.lines))
    assert not club.json("board --game 2")["finished"]
    # The question comes again, and + saves the sheet as it was typed.
    desk.type("\r", question)
    desk.type("+", SAVED[language])
    assert desk.end("q") == 0
    assert [player["total"] for player in club.json("board --game 2")["players"]] == [700, 250]

"""The questions in a terminal emulator, in both languages."""

import pytest
from terminal import Terminal, on_a_terminal

pytestmark = on_a_terminal
WORDS = {
    "en": {"near": "Soren is new. Do you mean Søren?", "low": "looks like one column", "saved": "Saved."},
    "da": {"near": "Soren er ny. Mener du Søren?", "low": "ligner én kolonne", "saved": "Gemt."},
}


@pytest.fixture(params=WORDS)
def language(request, yatzy):
    yatzy("record Søren=700 Anna=650")
    return request.param


def seated(yatzy):
    return [player["name"] for player in yatzy.json("board")["players"]]


def test_a_command_asks_and_nobody_waits_meanwhile(yatzy, language, monkeypatch):
    command = Terminal(yatzy, f"new-game Soren Bo --lang {language}")
    command.wait("  0  ")
    assert command.lines[:2] == [WORDS[language]["near"], "  1  Søren (Enter)"]
    monkeypatch.setenv("YATZY_LOCK_WAIT", "0")
    yatzy("record Carl=700")
    assert command.end("\r") == 0
    assert seated(yatzy) == ["Søren", "Bo"]


def test_play_asks_on_its_screen(yatzy, language):
    play = Terminal(yatzy, f"play Anna Bo --lang {language}")
    play.wait(play.prompt("Anna>"))
    play.type("join Soren\r", WORDS[language]["near"])
    play.type("x0", lambda: WORDS[language]["near"] not in play.lines)
    assert play.lines[-1] == "Anna> join Soren"
    assert seated(yatzy) == ["Anna", "Bo"]
    play.type("\r", WORDS[language]["near"])
    play.type("1", lambda: "Søren" in play.lines[0])
    play.type("undo\r", lambda: "Søren" not in play.lines[0])
    assert play.end("\x04") == 0
    assert seated(yatzy) == ["Anna", "Bo"]


def test_the_desk_asks_and_takes_no_answer_from_typing_on(yatzy, language):
    yatzy("draw Friday Anna Bo --date 2026-01-09")
    desk = Terminal(yatzy, f"desk Friday --lang {language}")
    desk.wait("Friday · 2026-01-09" if language == "en" else "2026")
    desk.type("1\r*700\r*250\r\r", WORDS[language]["low"])
    desk.type("2\r251+230/", lambda: WORDS[language]["low"] not in "".join(desk.lines))
    assert not yatzy.json("board --game 2")["finished"]
    desk.type("\r", WORDS[language]["low"])
    desk.type("+", WORDS[language]["saved"])
    assert desk.end("q") == 0
    assert [player["total"] for player in yatzy.json("board --game 2")["players"]] == [700, 250]

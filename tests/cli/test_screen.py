"""The screen of `play` at 80 × 24."""

import pytest
from helpers import STANDARD
from terminal import CLEAR_LINE, CTRL_D, DOWN, ESCAPE, RIGHT, UP, Terminal, on_a_terminal

pytestmark = on_a_terminal
NAMES = ["Anna", "Søren", "Åse", "Bo", "Carl", "Dorte", "Erik", "Wilhelmina Berg"]
LABELS = {
    "en": {"turn": "Turn 2 of 45", "columns": "Column total", "contests": "Total, best col."},
    "da": {"turn": "Tur 2 af 45", "columns": "Kolonne i alt", "contests": "I alt, bedste"},
}
START_OF_PASTE = "\x1b[200~"
END_OF_PASTE = "\x1b[201~"


def row_labels(play):
    """Return the label of each row of the board that is in view."""
    return [line.split("│")[0].strip() for line in play.lines[1:] if "│" in line]


def in_the_message(play, text):
    """Return the condition that the two lines above the prompt have this text."""
    return lambda: text in "".join(play.lines[-3:-1])


@pytest.mark.parametrize("language", LABELS)
@pytest.mark.parametrize("players", [2, 4, 8])
def test_both_contests_and_every_row_stay_in_view(yatzy, language, players):
    labels = LABELS[language]
    names = NAMES[:players]
    last_player = names[-1]
    yatzy("new-game", *names)
    # Anna leads the total with 28 + 25, and Søren the column with 50. The last player's second turn is still to come.
    first_round = ["house.1 28", "yatzy.1 50"] + ["chance 5"] * (players - 2)
    second_round = ["chance.2 25", "yatzy.2 0"] + ["yatzy 0"] * (players - 2)
    played = first_round + second_round[:-1]
    yatzy("play", stdin="\n".join(played))

    play = Terminal(yatzy, f"play --lang {language}")
    play.wait(play.prompt(f"{last_player}>"))
    rows = row_labels(play)
    fields_in_view = [row for row in rows if STANDARD.find_field(row)]
    assert fields_in_view == [field.names[language] for field in STANDARD.fields]
    assert labels["columns"] in rows

    part_of_the_answer_to = {
        "": "",
        "help": "66655",
        "log": f"{len(played)}  ",
        "h 25": "24",
        "Anna h.1 27": "27",
        "move": "h.2",
    }
    for line, answer in part_of_the_answer_to.items():
        play.type(f"{CLEAR_LINE}{line}\r", in_the_message(play, answer))
        assert row_labels(play) == rows
        assert play.lines[0].startswith(labels["turn"])
        assert f"▸ {last_player[:8]}" in play.lines[0]
        if players <= 4:
            # A star marks the leader of a contest.
            assert play.row(labels["contests"])[:2] == [["53*", "28"], ["50", "50*"]]
            annas_column_numbers = play.lines[1].split("│")[1].split()
            assert annas_column_numbers == ["1", "2", "3"]
        else:
            # The board has no room for all, so two lines below it have each name, total and best column.
            short_names = [name.lstrip("▸")[:4] for name in play.lines[-5].split()]
            assert short_names == [name[:4] for name in names]
            assert play.lines[-4].split() == ["53*/28", "50/50*", "5/5", "5/5", "5/5", "5/5", "5/5", "5/5"]
    assert play.end(CLEAR_LINE + CTRL_D) == 0


def test_after_dice_alone_the_arrow_keys_pick_the_box(game, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    annas_turns = """\
Anna ones.1 2
Anna ones.2 2
Anna ones.3 2
Anna house.1 28
"""
    game("play", stdin=annas_turns)
    play = Terminal(game, "play")
    play.wait(play.prompt("Søren>"))
    play.type("Anna 66655", lambda: play.row("Full house")[:1] == [["28", "28?", "28?"]])
    assert play.row("Fours")[0] == ["−12?", '"?', '"?']  # Three such marks would run together.
    play.type("\r\r", "Which box?")
    play.type(DOWN, "Anna, Twos in column 1: −6 (0 points)?")
    assert play.row("Twos")[0] == ["−6◂", "−6?", "−6?"]
    play.type(UP * 3, "Full house in column 2: 28?")
    play.type(RIGHT, "Full house in column 3: 28?")
    assert game.box(0, "full_house", column=3) is None
    play.type("\r", lambda: play.row("Full house")[:1] == [["28", "·", "28"]])
    assert game.json("log")["entries"][-1]["throws"] == ["66655"]

    # Søren leaves the arrow keys, and types the Danish name of Small straight for the same dice.
    play.type(f"1 2 3 4 5\r{DOWN}", "Søren, Ones in column 1")
    play.type(ESCAPE, lambda: "Arrow keys" not in "".join(play.lines))
    play.type(f" {CLEAR_LINE}lille\r", play.prompt("Åse>"))
    assert play.end("quit\r") == 0
    assert game.box(1, "small_straight") == 15


def test_a_long_message_is_paged(game):
    game("play", stdin="chance 11\nchance 12\nchance 13")
    play = Terminal(game, "play")
    play.wait(play.prompt("Anna>"))
    play.type("log\r", "(Enter: more)")
    assert "Åse, Chance in column 1: 13" in play.lines[-3]
    play.type("\r", lambda: "Anna, Chance in column 1: 11" in play.lines[-2])
    assert "more" not in play.lines[-2]
    assert play.end("quit\r") == 0


def play_all_but_bos_last_yatzy(yatzy):
    """Play a league's second game, in which they score in Chance alone: Anna has 35, and Bo 70."""
    yatzy("record Anna=20,20,20 Bo=30,10,10 --league Pub --date 2026-01-01")
    yatzy("new-game Anna Bo --league Pub")
    in_chance = {"Anna": [25, 5, 5], "Bo": [30, 20, 20]}
    lines = []
    for field in STANDARD.index:
        for column in (1, 2, 3):
            for name in ("Anna", "Bo"):
                points = in_chance[name][column - 1] if field == "chance" else 0
                lines.append(f"{name} {field}.{column} {points}")
    yatzy("play", stdin="\n".join(lines[:-1]))


def test_a_finished_game_ends_with_winners_records_and_the_league(as_typed, yatzy):
    play_all_but_bos_last_yatzy(yatzy)
    said = yatzy("play", stdin="yatzy").out
    assert "Highest total: Bo, 120, by 85 · Highest column: Bo, 70, by 45" in said
    assert "Record total in Pub: Bo 120 (was 60) · Record column in Pub: Bo 70 (was 30)" in said
    assert "Pub: Bo +12, no. 1 ↑1 · Anna +0, no. 2 ↓1" in said
    assert "Anna's column of 25" in said

    # On the screen, Bo strikes the Yatzy instead.
    yatzy("undo")
    play = Terminal(yatzy, "play")
    play.wait(play.prompt("Bo>"))
    play.type("yatzy 0\r", "Rematch, with Bo starting?")
    assert play.lines[-4:-1] == [
        "Highest total: Bo, 70, by 35 · Highest column: Bo, 30, by 5",
        "Record total in Pub: Bo 70 (was 60) · Personal best: Anna's column of 25",
        "Pub: Bo +12, no. 1 ↑1 · Anna +0, no. 2 ↓1",
    ]
    for field in STANDARD.fields:
        assert play.row(field.name)
    play.type("correct Anna chance.2 6\r", "Corrected: Anna, Chance in column 2: 6")
    assert play.lines[-2].startswith("Highest total: Bo, 70, by 34")
    play.type("rematch\r", play.prompt("Bo>"))
    assert play.end("quit\r") == 0
    assert yatzy.json("board")["league"] == "Pub"


@pytest.mark.parametrize(
    ("line", "language", "said"),
    [
        pytest.param(
            "correct", "en", "correct PLAYER BOX VALUE changes a box: correct Anna h.1 66655", id="correct_alone"
        ),
        pytest.param("ret", "da", "ret Anna h.1 66655", id="correct_alone_in_danish"),
        pytest.param("move", "da", "flyt Anna h.1 til h.2", id="move_alone_is_explained_in_danish"),
        pytest.param("hint", "en", "hint 13356 1", id="hint_without_dice"),
        pytest.param("join", "da", "kom Carl", id="join_alone_is_explained_in_danish"),
        pytest.param("h.1 28\nAnna h.1 27", "da", ": ret Anna h.1 27", id="a_filled_box_in_danish"),
        pytest.param("rename Ana Anna", "en", "yatzy player rename WRONG RIGHT", id="a_name_is_mended_in_the_shell"),
        pytest.param("yatzy player rename Ana Anna", "en", "type quit and then", id="the_shells_rename_at_the_prompt"),
        pytest.param("rematch", "en", "is not finished", id="a_rematch_too_soon"),
    ],
)
def test_the_prompt_explains_itself_in_its_own_words(game, line, language, said):
    run = game.run(f"play --lang {language}", stdin=line)
    assert run.status == 1
    assert said in run.err


def test_log_and_forecast_from_a_pipe(yatzy):
    yatzy("new-game Anna Bo --rules classic")
    said = yatzy("play", stdin="yatzy 50\nlog\nforecast").out
    assert said.count("Anna, Yatzy: 50") == 2  # It is said when it is scored, and again in the log.
    assert "Bo 248" in said


def test_a_refused_line_can_be_dropped_and_the_prompt_comes_back(game):
    play = Terminal(game, "play")
    play.wait(play.prompt("Anna>"))
    wider_than_the_screen = "chance 12346" + " and more" * 12
    play.type(f"{wider_than_the_screen}\r", lambda: "and more" in play.lines[-1] and "Type" not in play.lines[-3])
    play.type(ESCAPE, play.prompt("Anna>"))
    play.type("hint\r", lambda: "13356" in "".join(play.lines) and play.lines[-1] == "Anna>")
    assert play.end("quit\r") == 0


def test_a_refused_line_is_mended_by_a_digit_and_replaced_by_a_word(game):
    play = Terminal(game, "play")
    play.wait(play.prompt("Anna>"))
    play.type("h 6665\r", lambda: "4 dice" in "".join(play.lines))
    play.type("5\r", play.prompt("Søren>"))
    play.type("h 29\r", lambda: "No throw" in "".join(play.lines))
    play.type("c 20\r", play.prompt("Åse>"))
    play.type("huss 66666\r", lambda: "huss”" in "".join(play.lines))
    play.type("6 66666\r", play.prompt("Anna>"))
    play.type("move Åse y to c\r", lambda: "is empty" in "".join(play.lines))
    play.type("Anna 2p 66554\r", play.prompt("Søren>"))
    assert play.end("quit\r") == 0
    assert game.box(0, "two_pairs") == 22
    assert game.box(0, "full_house") == 28
    assert game.box(1, "chance") == 20
    assert game.box(2, "sixes") == 30


def test_an_entry_that_begins_with_a_digit_replaces_a_refused_line(game):
    play = Terminal(game, "play")
    play.wait(play.prompt("Anna>"))
    play.type("h 29\r", lambda: "No throw" in "".join(play.lines))
    play.type("4 -4\r", play.prompt("Søren>"))
    play.type("66655 huss\r", lambda: "huss”" in "".join(play.lines))
    play.type("66655 house\r", play.prompt("Åse>"))
    assert play.end("quit\r") == 0
    assert game.box(0, "fours") == 8
    assert game.box(1, "full_house") == 28


@pytest.mark.parametrize(
    ("too_soon", "whole_line", "field", "points"),
    [
        pytest.param("h 666", "h 66655", "full_house", 28, id="dice"),
        pytest.param("c 2", "c 23", "chance", 23, id="points"),
        pytest.param("6", "66612 sixes", "sixes", 18, id="dice_first"),
    ],
)
def test_a_line_that_was_entered_too_soon_can_be_typed_again(game, too_soon, whole_line, field, points):
    play = Terminal(game, "play")
    play.wait(play.prompt("Anna>"))
    play.type(f"{too_soon}\r{whole_line}\r", play.prompt("Søren>"))
    assert play.end("quit\r") == 0
    assert game.box(0, field) == points


def test_a_name_that_was_entered_too_soon_keeps_the_rest_of_its_entry(game):
    play = Terminal(game, "play")
    play.wait(play.prompt("Anna>"))
    play.type("Åse\rchance 20\r", "Chance in column 1: 20")
    assert play.end("quit\r") == 0
    assert game.box(0, "chance") is None
    assert game.box(2, "chance") == 20


def test_a_name_alone_does_not_get_an_entry_that_names_someone_else(as_typed, yatzy):
    yatzy("new-game Mor Mormor")
    play = Terminal(yatzy, "play")
    play.wait(play.prompt("Mor>"))
    refused_once = "Mor\rMormor c 20\r"
    play.type(refused_once + "Mormor c 21\r", "Chance in column 1: 21")
    assert play.end("quit\r") == 0
    assert yatzy.box(0, "chance") is None
    assert yatzy.box(1, "chance") == 21


def test_a_pasted_line_replaces_a_refused_one(game):
    play = Terminal(game, "play")
    play.wait(play.prompt("Anna>"))
    play.type("h 29\r", lambda: "No throw" in "".join(play.lines))
    play.type(START_OF_PASTE + "chance 20\r" + END_OF_PASTE, play.prompt("Søren>"))
    assert play.end("quit\r") == 0
    assert game.box(0, "chance") == 20


def test_the_question_of_which_box_can_be_answered_by_name(game):
    play = Terminal(game, "play")
    play.wait(play.prompt("Anna>"))
    play.type("66655\r", "Which box?")
    play.type("house\r", play.prompt("Søren>"))
    play.type("11223\r", "Which box?")
    play.type("2p\r", play.prompt("Åse>"))
    assert play.end("quit\r") == 0
    assert game.box(0, "full_house") == 28
    assert game.box(1, "two_pairs") == 6


def test_pasted_lines_are_entered_one_by_one(game):
    play = Terminal(game, "play")
    play.wait(play.prompt("Anna>"))
    two_lines_and_a_half = "yatzy 66666\r\nchance 12346\rhouse 6"
    play.type(START_OF_PASTE + two_lines_and_a_half + END_OF_PASTE, play.prompt("Åse> house 6"))
    assert game.box(0, "yatzy") == 50
    assert game.box(1, "chance") == 16

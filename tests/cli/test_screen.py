"""The screen of `play` at 80 × 24."""

import pytest
from helpers import STANDARD
from terminal import Terminal, on_a_terminal

pytestmark = on_a_terminal
NAMES = ["Anna", "Søren", "Åse", "Bo", "Carl", "Dorte", "Erik", "Wilhelmina Berg"]
LABELS = {
    "en": ("Turn {} of 45", "Column total", "Total, best col."),
    "da": ("Tur {} af 45", "Kolonne i alt", "I alt, bedste"),
}


def board_rows(play):
    return [line.split("│")[0].strip() for line in play.lines[1:] if "│" in line]


@pytest.mark.parametrize("language", LABELS)
@pytest.mark.parametrize("count", [2, 4, 8])
def test_both_contests_and_every_row_stay_in_view(yatzy, language, count):
    turn, columns, contests = LABELS[language]
    names = NAMES[:count]
    yatzy("new-game", *names)
    # Anna leads the total with 28 + 25, and Søren the column with 50.
    yatzy(
        "play",
        stdin="\n".join(
            ["h.1 28", "y.1 50", *["c 5"] * (count - 2), "c.2 25", "y.2 0", *["y 0"] * (count - 3)][: 2 * count - 1]
        ),
    )
    play = Terminal(yatzy, f"play --lang {language}")
    play.wait(play.prompt(f"{names[-1]}>"))
    rows = board_rows(play)
    assert [field.names[language] for field in STANDARD.fields] == [row for row in rows if STANDARD.find_field(row)]
    assert columns in rows
    for line, word in [
        ("", ""),
        ("help", "66655"),
        ("log", f"{2 * count - 1}  "),
        ("h 25", "24"),
        ("Anna h.1 27", "27"),
        ("move", "h.2"),
    ]:
        play.type(f"\x15{line}\r", lambda word=word: word in "".join(play.lines[-3:-1]))
        assert board_rows(play) == rows
        assert play.lines[0].startswith(turn.format(2))
        assert f"▸ {names[-1][:8]}" in play.lines[0]
        if count <= 4:
            assert play.row(contests)[:2] == [["53*", "28"], ["50", "50*"]]
            assert play.lines[1].split("│")[1].split() == ["1", "2", "3"]
        else:
            assert [name[:4] for name in names] == [name.lstrip("▸")[:4] for name in play.lines[-5].split()]
            assert play.lines[-4].split() == ["53*/28", "50/50*", *["5/5"] * 6]
    assert play.end("\x15\x04") == 0


def test_dice_alone_and_the_arrow_keys(game, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    game("play", stdin="Anna 1.1 2\nAnna 1.2 2\nAnna 1.3 2\nAnna h.1 28")
    play = Terminal(game, "play")
    play.wait(play.prompt("Søren>"))
    play.type("Anna 66655", lambda: play.row("Full house")[:1] == [["28", "28?", "28?"]])
    play.type("\r\r", "Which box?")
    play.type("\x1b[B", "Anna, Twos in column 1: −6 (0 points)?")
    assert play.row("Twos")[0] == ["−6◂", "−6?", "−6?"]
    play.type("\x1b[A" * 3, "Full house in column 2: 28?")
    play.type("\x1b[C", "Full house in column 3: 28?")
    assert game.box(0, "full_house", 3) is None
    play.type("\r", lambda: play.row("Full house")[:1] == [["28", "·", "28"]])
    assert game.json("log")["entries"][-1]["throws"] == ["66655"]
    play.type("1 2 3 4 5\r\x1b[B", "Søren, Ones in column 1")
    play.type("\x1b", lambda: "Arrow keys" not in "".join(play.lines))
    play.type(" \x15lille\r", play.prompt("Åse>"))
    assert play.end("quit\r") == 0
    assert game.box(1, "small_straight") == 15


def test_a_long_message_is_paged(game):
    game("play", stdin="c 11\nc 12\nc 13")
    play = Terminal(game, "play")
    play.wait(play.prompt("Anna>"))
    play.type("log\r", "(Enter: more)")
    assert "Åse, Chance in column 1: 13" in play.lines[-3]
    play.type("\r", lambda: "Anna, Chance in column 1: 11" in play.lines[-2])
    assert "more" not in play.lines[-2]
    assert play.end("quit\r") == 0


def nearly_finished(yatzy):
    yatzy("record Anna=20,20,20 Bo=30,10,10 --league L --date 2026-01-01")
    yatzy("new-game Anna Bo --league L")
    chances = {"Anna": [25, 5, 5], "Bo": [30, 20, 20]}
    lines = [
        f"{name} {f}.{c} {chances[name][c - 1] if f == 'chance' else 0}"
        for f in STANDARD.index
        for c in (1, 2, 3)
        for name in chances
    ]
    yatzy("play", stdin="\n".join(lines[:-1]))


FINALE = [
    "Highest total: Bo, 120, by 85 · Highest column: Bo, 70, by 45",
    "Record total in L: Bo 120 (was 60) · Record column in L: Bo 70 (was 30)",
    "L: Bo +12, no. 1 ↑1 · Anna +0, no. 2 ↓1",
]


def test_a_finished_game_ends_with_winners_records_and_the_league(as_typed, yatzy):
    nearly_finished(yatzy)
    said = yatzy("play", stdin="yatzy").out
    assert all(line in said for line in FINALE)
    assert "Anna's column of 25" in said
    yatzy("undo")
    play = Terminal(yatzy, "play")
    play.wait(play.prompt("Bo>"))
    play.type("y 0\r", "Rematch, with Bo starting?")
    assert play.lines[-4:-1] == [
        "Highest total: Bo, 70, by 35 · Highest column: Bo, 30, by 5",
        "Record total in L: Bo 70 (was 60) · Personal best: Anna's column of 25",
        "L: Bo +12, no. 1 ↑1 · Anna +0, no. 2 ↓1",
    ]
    assert all(play.row(field.name) for field in STANDARD.fields)
    play.type("rematch\r", play.prompt("Bo>"))
    assert play.end("quit\r") == 0
    assert yatzy.json("board")["league"] == "L"


@pytest.mark.parametrize(
    ("line", "language", "said"),
    [
        ("correct", "en", "correct PLAYER BOX VALUE changes a box: correct Anna h.1 66655"),
        ("ret", "da", "ret Anna h.1 66655"),
        ("move", "da", "flyt Anna h.1 til h.2"),
        ("hint", "en", "hint 13356 1"),
        ("join", "da", "kom Carl"),
        ("h.1 28\nAnna h.1 27", "da", ": ret Anna h.1 27"),
        ("rematch", "en", "is not finished"),
    ],
)
def test_the_prompt_explains_itself_in_its_own_words(game, line, language, said):
    run = game.run(f"play --lang {language}", stdin=line)
    assert run.status == 1
    assert said in run.err


def test_log_and_forecast_from_a_pipe(yatzy):
    yatzy("new-game Anna Bo --rules classic")
    said = yatzy("play", stdin="y 50\nlog\nforecast").out
    assert said.count("Anna, Yatzy: 50") == 2
    assert "Bo 248" in said


@on_a_terminal
def test_a_refused_line_can_be_dropped_and_the_prompt_comes_back(game):
    play = Terminal(game, "play")
    play.wait(play.prompt("Anna>"))
    play.type(
        "chance 12346" + " and more" * 12 + "\r", lambda: "and more" in play.lines[-1] and "Type" not in play.lines[-3]
    )
    play.type("\x1b", play.prompt("Anna>"))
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
    assert play.end("quit\r") == 0
    assert (game.box(0, "full_house"), game.box(1, "chance"), game.box(2, "sixes")) == (28, 20, 30)


def test_pasted_lines_are_entered_one_by_one(game):
    screen = Terminal(game, "play")
    screen.wait(screen.prompt("Anna>"))
    screen.type("\x1b[200~y 66666\r\nc 12346\rh 6\x1b[201~", screen.prompt("Åse> h 6"))
    assert (game.box(0, "yatzy"), game.box(1, "chance")) == (50, 16)

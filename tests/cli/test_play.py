import pytest
from helpers import turns, write
from terminal import BACKSPACE, CLEAR_LINE, CTRL_C, CTRL_D, PAGE_DOWN, UP, Terminal, on_a_terminal

ENTER_SCREEN = "\x1b[?1049h"
LEAVE_SCREEN = "\x1b[?1049l"
INTERRUPTED = 130  # This is the exit status after Ctrl-C.


def totals(yatzy):
    return [player["total"] for player in yatzy.json("board")["players"]]


@on_a_terminal
def test_a_whole_game_with_a_mistake_an_undo_a_ctrl_c_and_a_resume(yatzy):
    play = Terminal(yatzy, "play Anna Søren Åse Bo")
    play.wait(play.prompt("Anna>"))
    for label in ("Ones", "Bonus", "Yatzy", "Column total", "Total"):
        assert len(play.row(label)) == 4
    play.type("help\r", "A slip:")

    # While Anna types her dice, her boxes show what they would give. Then she picks h, for Full house.
    play.type("66655", lambda: play.row("Chance")[0] == ["28?", "28?", "28?"] and play.row("Yatzy"))
    assert play.row("Sixes")[0] == ["✓?", "✓?", "✓?"]
    assert play.row("Sixes")[1] == ["·", "·", "·"]
    assert play.row("Full house")[0] == ["28?", "28?", "28?"]
    play.type(" h\r", play.prompt("Søren>"))
    assert play.row("Full house")[0] == ["28", "·", "·"]
    assert "▸ Søren" in play.lines[0]

    # Søren mends a line that is refused. Åse tries the history and Tab, and takes his turn back.
    play.type("h.2 25\r", "No throw scores 25")
    play.type(f"{BACKSPACE}4\r", play.prompt("Åse>"))
    play.type(UP, play.prompt("Åse> h.2 24"))
    play.type(f"{CLEAR_LINE}yat\t", play.prompt("Åse> Yatzy"))
    play.type(f"{CLEAR_LINE}undo\r", "Taken back: Søren")
    assert play.end(CTRL_C) == INTERRUPTED
    assert play.raw.rindex(LEAVE_SCREEN) > play.raw.rindex(ENTER_SCREEN)

    # The game is resumed, and played from its first turn to its last, 20 lines at a time.
    play = Terminal(yatzy, "play")
    play.wait(play.prompt("Søren>"))
    play.type("undo\r", play.prompt("Anna>"))
    lines = [f"{turn}\r" for turn in turns(players=4)]
    for start in range(0, len(lines), 20):
        play.child.send("".join(lines[start : start + 20]))
    play.wait("Rematch, with Søren starting?")
    winners = yatzy.json("board")["winners"]
    play.wait(f"Highest total: {winners['total'][0]}")
    play.wait(f"Highest column: {winners['column'][0]}")
    play.type("y\r", play.prompt("Søren>"))
    assert play.end(CTRL_D) == 0
    assert [player["name"] for player in yatzy.json("board")["players"]] == ["Søren", "Åse", "Bo", "Anna"]


@on_a_terminal
def test_a_small_screen_scrolls_follows_another_terminal_and_can_be_resized(yatzy):
    play = Terminal(yatzy, "play Anna Bo Carl Dorte Erik Freja --rules maxi", rows=16, columns=60)
    play.wait(play.prompt("Anna>"))
    assert play.row("Yatzy") == []
    assert len(play.row("Total")) == 4
    play.type(PAGE_DOWN * 3, lambda: play.row("Yatzy"))

    from_another_terminal = """\
chance 20
chance 21
chance 22
chance 23
ones 1
"""
    yatzy("play", stdin=from_another_terminal)
    play.wait(play.prompt("Freja>"))
    assert "▸ Freja" in play.lines[0]
    *_others, eriks_ones, _frejas_ones = play.row("Ones")
    assert eriks_ones == ["−3"]

    play.screen.resize(40, 100)
    play.child.setwinsize(40, 100)
    play.wait(lambda: len(play.row("Yatzy")) == len(play.row("Ones")) == 6)
    assert play.end("quit\r") == 0


@on_a_terminal
def test_a_dumb_terminal_reads_lines_and_never_scores_for_the_wrong_player(yatzy):
    play = Terminal(yatzy, "play Anna Bo", term="dumb")
    play.wait("Anna>")
    play.type("house 25\r", "No throw scores")
    yatzy("score chance 20")
    play.type("house 28\r", "changed from another terminal")
    assert play.end("quit\r") == 0
    assert "\x1b" not in play.raw
    assert totals(yatzy) == [20, 0]


@on_a_terminal
@pytest.mark.parametrize(
    ("no_color", "has_colour"),
    [pytest.param("", True, id="no_color_is_empty"), pytest.param("1", False, id="no_color_is_set")],
)
def test_colour_on_a_terminal_only(game, monkeypatch, no_color, has_colour):
    monkeypatch.setenv("NO_COLOR", no_color)
    board = Terminal(game, "board")
    board.end("")
    assert ("\x1b[" in board.raw) == has_colour
    assert "\x1b[" not in game("board").out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_pipe_stops_at_the_first_refusal(game, encoding):
    lines = """\
house 28

Søren chance 20
ret Anna house 27
board
help
house 25
yatzy 50"""
    run = game.run("play", stdin=lines.replace("\n", "\r\n").encode(encoding))
    assert run.status == 1
    assert "Line 7: No throw scores 25" in run.err
    assert totals(game) == [27, 20, 0]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_pipe_in_another_encoding_is_refused(game, encoding):
    assert "Line 1 is not in UTF-8" in game.refused("play", stdin="Søren chance 20".encode(encoding))


@on_a_terminal
def test_slow_work_shows_a_progress_bar_on_a_terminal_only(yatzy, monkeypatch):
    yatzy("import", write("many.csv", "Anna,Bo\n" + "700,600\n" * 300))
    # The bar waits for work to prove slow, which a test cannot count on.
    write("sitecustomize.py", "import yatzy_cli.cli.terminal as terminal; terminal._PATIENCE = 0")
    monkeypatch.setenv("PYTHONPATH", ".")
    assert yatzy.process("check").err == ""
    check = Terminal(yatzy, "check")
    assert check.end("") == 0
    assert "Reading games" in check.raw
    assert "100%" in check.raw

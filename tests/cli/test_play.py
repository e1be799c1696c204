import pytest
from helpers import turns, write
from terminal import Terminal, on_a_terminal

ENTER_SCREEN = "\x1b[?1049h"
LEAVE_SCREEN = "\x1b[?1049l"


@on_a_terminal
def test_a_whole_game_with_a_mistake_an_undo_a_ctrl_c_and_a_resume(yatzy):
    play = Terminal(yatzy, "play Anna Søren Åse Bo")
    play.wait(play.prompt("Anna>"))
    assert all(len(play.row(label)) == 4 for label in ("Ones", "Bonus", "Yatzy", "Column total", "Total"))
    play.type("help\r", "A slip:")
    play.type("66655", lambda: play.row("Chance")[0] == ["28?"] * 3 and play.row("Yatzy"))
    assert play.row("Sixes")[:2] == [["✓?"] * 3, ["·"] * 3]
    assert play.row("Full house")[0] == ["28?"] * 3
    play.type(" h\r", play.prompt("Søren>"))
    assert play.row("Full house")[0] == ["28", "·", "·"]
    assert "▸ Søren" in play.lines[0]
    play.type("h.2 25\r", "No throw scores 25")
    play.type("\x7f4\r", play.prompt("Åse>"))
    play.type("\x1b[A", play.prompt("Åse> h.2 24"))
    play.type("\x15yat\t", play.prompt("Åse> Yatzy"))
    play.type("\x15undo\r", "Taken back: Søren")
    assert play.end("\x03") == 130
    assert play.raw.rindex(LEAVE_SCREEN) > play.raw.rindex(ENTER_SCREEN)

    play = Terminal(yatzy, "play")
    play.wait(play.prompt("Søren>"))
    play.type("undo\r", play.prompt("Anna>"))
    lines = list(turns(4))
    for start in range(0, len(lines), 20):
        play.type("".join(f"{line}\r" for line in lines[start : start + 20]), lambda: True)
    play.wait("Rematch, with Søren starting?")
    game = yatzy.json("board")
    for prize, key in (("Highest total", "total"), ("Highest column", "column")):
        play.wait(f"{prize}: {game['winners'][key][0]}")
    play.type("y\r", play.prompt("Søren>"))
    assert play.end("\x04") == 0
    assert [player["name"] for player in yatzy.json("board")["players"]] == ["Søren", "Åse", "Bo", "Anna"]


@on_a_terminal
def test_another_terminal_a_resize_and_scrolling(yatzy):
    play = Terminal(yatzy, "play A B C D E F --rules maxi", rows=16, columns=60)
    play.wait(play.prompt("A>"))
    assert play.row("Yatzy") == []
    assert len(play.row("Total")) == 4
    play.type("\x1b[6~" * 3, lambda: play.row("Yatzy"))
    yatzy("play", stdin="c 20\nc 21\nc 22\nc 23\n1 1")
    play.wait(play.prompt("F>"))
    assert "▸ F" in play.lines[0]
    assert play.row("Ones")[-2] == ["−3"]
    play.screen.resize(40, 100)
    play.child.setwinsize(40, 100)
    play.wait(lambda: len(play.row("Yatzy")) == len(play.row("Ones")) == 6)
    assert play.end("quit\r") == 0


@on_a_terminal
def test_a_dumb_terminal_reads_lines_and_never_scores_for_the_wrong_player(yatzy):
    play = Terminal(yatzy, "play Anna Bo", term="dumb")
    play.wait("Anna>")
    play.type("h 25\r", "No throw scores")
    yatzy("score c 20")
    play.type("h 28\r", "changed from another terminal")
    assert play.end("quit\r") == 0
    assert "\x1b" not in play.raw
    assert [player["total"] for player in yatzy.json("board")["players"]] == [20, 0]


@on_a_terminal
@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour_on_a_terminal_only(game, monkeypatch, no_color):
    monkeypatch.setenv("NO_COLOR", no_color)
    board = Terminal(game, "board")
    board.end("")
    assert ("\x1b[" in board.raw) == (not no_color)
    assert "\x1b[" not in game("board").out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_pipe_stops_at_the_first_refusal(game, encoding):
    lines = "h 28\r\n\r\nSøren c 20\r\nret Anna h 27\r\nboard\r\nhelp\r\nh 25\r\ny 50"
    run = game.run("play", stdin=lines.encode(encoding))
    assert run.status == 1
    assert "Line 7: No throw scores 25" in run.err
    assert [player["total"] for player in game.json("board")["players"]] == [27, 20, 0]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_pipe_in_another_encoding_is_refused(game, encoding):
    assert "Line 1 is not in UTF-8" in game.refused("play", stdin="Søren c 20".encode(encoding))


@on_a_terminal
def test_slow_work_shows_a_progress_bar_on_a_terminal_only(yatzy, monkeypatch):
    yatzy("import", write("many.csv", "A,B\n" + "700,600\n" * 300))
    # The bar waits for work to prove slow, which a test cannot count on.
    write("sitecustomize.py", "import yatzy_cli.cli.terminal as terminal; terminal._PATIENCE = 0")
    monkeypatch.setenv("PYTHONPATH", ".")
    assert yatzy.process("check").err == ""
    check = Terminal(yatzy, "check")
    assert check.end("") == 0
    assert "Reading games" in check.raw
    assert "100%" in check.raw

"""The organiser's routes, and what the server assumes of its computer."""

import ipaddress
import json
import os
import queue
import socket
import sys
from pathlib import Path

import pdfplumber
import pexpect
import pyte
import pytest
import wakepy
from helpers import turns
from server import Server, in_another_thread, result_of, with_key

from yatzy_cli.base.i18n import language
from yatzy_cli.club.use_case import Club
from yatzy_cli.web import addresses, events
from yatzy_cli.web.actions import action_routes
from yatzy_cli.web.backend import Backend
from yatzy_cli.web.server import accept_despite_drops

NOT_UNICODE = "\ud800"  # JSON can carry this half of a character, but UTF-8 cannot.
# Each action has its path, its body, and the game that its answer names. They are done in this order.
ACTIONS = [
    ("/api/games/2/join", {"player": "Carl"}, 2),
    ("/api/games/2/leave", {"player": "Bo"}, 2),
    ("/api/games/2/name", {"old": "Carl", "new": "CARL", "as_typed": True}, 2),
    ("/api/games/2/league", {"league": "Slip"}, 2),
    ("/api/leagues/delete", {"league": "Slip"}, None),
    ("/api/players/delete", {"player": "Zed"}, None),
    ("/api/games/2/delete", {}, 2),
    ("/api/games/2/restore", {}, 2),
    ("/api/games/1/rematch", {}, 3),
    ("/api/players/rename", {"old": "Carl", "new": "Karl"}, None),
    ("/api/players/merge", {"old": "Karl", "new": "Ib"}, None),
    ("/api/draws", {"league": "Friday", "players": ["Anna", "Bo"]}, 4),
    ("/api/draws/cancel", {"league": "Friday"}, None),
]


def send_action(server, path, key, body):
    """The request always has the same odd name, so an action that is sent again counts as a retry."""
    content = json.dumps(body | {"request": NOT_UNICODE})
    return server.client.post(path, content=content, headers=with_key(key))


def test_every_action_takes_the_organisers_key_and_is_done_once(yatzy, server):
    assert len(ACTIONS) == len(action_routes(Backend(Club(yatzy.store), "", lan=False)))
    yatzy("record Ib=700 Eva=650")
    yatzy("new-game Anna Bo Zed")
    yatzy("player guest Zed")  # A guest stays in the club when they are taken off the board.
    yatzy("join Zed --undo")
    key_of_game_1 = server.link(1)["key"]
    key_of_game_2 = server.link(2)["key"]
    organiser = server.link()["key"]

    for path, body, game in ACTIONS:
        before = yatzy.files()
        games_key = key_of_game_2 if path.startswith("/api/games/2/") else key_of_game_1
        assert send_action(server, path, games_key, body).status_code == 401, path
        assert server.client.post(path, json={}).status_code == 401, path
        assert yatzy.files() == before, path

        answer = send_action(server, path, organiser, body)
        assert answer.status_code == 200, path
        assert answer.json()["id"] == game, path
        assert yatzy.files() != before, path

    # A retry names the same game again, and changes nothing. Nor do the two refusals.
    before = yatzy.files()
    for path, body, game in ACTIONS:
        assert send_action(server, path, organiser, body).json()["id"] == game, path
    assert server.post("/1/rematch", organiser, request="other", version=1).status_code == 409
    assert server.get("/api/draws/sheets/Friday", **with_key(key_of_game_1)).status_code == 401
    assert yatzy.files() == before
    assert yatzy.json("check")["ok"]


def test_odd_requests_are_no_crash_and_name_no_file(game, server):
    key = server.link()["key"]
    assert server.post("", key, request=NOT_UNICODE, players=["Ib"]).status_code == 200
    assert server.post("", key, players=["Ib"], date=NOT_UNICODE).status_code == 400
    assert server.post("/1/entries", key, text="yatzy 50", version=NOT_UNICODE).status_code == 400
    assert server.get("/evening?date=today").status_code == 400
    assert server.get(f"/api/games/{'9' * 5000}").status_code == 404
    assert server.get("/print/sheet?rules=store/club.json").status_code == 422


def test_mending_one_total_leaves_the_others_boxes(yatzy, server):
    yatzy("tournament new Cup Anna Bo --rounds 1")
    yatzy("tournament next Cup")
    yatzy("play --game 1", stdin="\n".join(turns(2)))
    columns = yatzy.json("board --game 1")["players"][0]["columns"]
    same_totals = ",".join(str(column["total"]) for column in columns)

    answer = server.post("/1/result", server.link()["key"], scores=[same_totals, "700"], replace=True)

    untouched, mended = answer.json()["players"]
    assert untouched["columns"] == columns
    assert mended["total"] == 700


def test_a_table_changes_nothing_once_the_tournament_has_ended(yatzy, server):
    yatzy("tournament new Cup Anna Bo Carl Dorte --table-size 2")
    yatzy("tournament next Cup")
    sheet = {"scores": ["700", "701"], "request": "sheet"}
    assert server.post("/1/result", server.link(1)["key"], **sheet).status_code == 200
    yatzy("tournament finish Cup")

    # Table 1 only retries what was saved in time. Table 2 is too late.
    assert server.post("/1/result", server.link(1)["key"], **sheet).status_code == 200
    assert server.post("/2/result", server.link(2)["key"], **sheet).status_code == 403


def test_scripts_are_javascript_whatever_the_computer_thinks(yatzy, monkeypatch, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import mimetypes; mimetypes.add_type('text/plain', '.js')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Server(yatzy) as server:
        assert server.get("/static/game.js").headers["content-type"].startswith("text/javascript")


def accepting_in_turn(*outcomes):
    """Return a stand-in for a socket's accept, which raises or returns the next outcome at each call."""
    left = list(outcomes)

    async def accept():
        outcome = left.pop(0)
        if isinstance(outcome, OSError):
            raise outcome
        return outcome

    return accept


def test_a_connection_that_drops_does_not_end_the_listening():
    accept = accepting_in_turn(
        ConnectionResetError(),
        OSError(64, "The network name is no longer available"),
        "a phone",
    )
    with socket.socket() as listener:
        assert result_of(accept_despite_drops(accept, listener)) == "a phone"


def test_an_error_on_a_closed_socket_ends_the_listening():
    listener = socket.socket()
    listener.close()
    with pytest.raises(OSError):
        result_of(accept_despite_drops(accepting_in_turn(OSError()), listener))


def test_a_burst_does_not_pass_the_limit_of_streams(yatzy, monkeypatch):
    monkeypatch.setattr(events, "MOST_STREAMS", 2)
    source = events.Events(Club(yatzy.store), room=None)

    def open_stream():
        return source.stream(for_a_page=True, hears_everything=lambda: True)

    streams = [open_stream(), open_stream()]
    with pytest.raises(Exception, match="Too many pages"):
        open_stream()
    streams.pop()
    assert open_stream()


def test_the_address_with_the_default_route_comes_first(monkeypatch):
    own = ["127.0.0.1", "192.168.56.1", "172.17.0.1", "172.20.10.2"]
    monkeypatch.setattr(addresses, "_own_addresses", lambda: list(map(ipaddress.IPv4Address, own)))
    monkeypatch.setattr(addresses, "_default_route_address", lambda: "172.20.10.2")
    assert addresses.room_addresses() == ["172.20.10.2", "192.168.56.1", "172.17.0.1"]


def test_a_name_that_is_given_or_printed_is_answered_to(yatzy):
    yatzy("tournament new Cup Anna Bo Carl Dorte")
    yatzy("tournament next Cup")
    yatzy("tournament sheets Cup -o sheets.pdf --address Hall.example")
    with Server(yatzy, "--address club.example") as server:
        assert server.link(1)["url"].startswith(f"http://club.example:{server.port}/games/1#")
        assert server.get("/", Host="club.example:80").status_code == 200
        assert server.get("/", Host="hall.example:80").status_code == 200
        assert server.get("/", Host="other.example:80").status_code == 400


def rectangles_on_the_first_page(file):
    with pdfplumber.open(file) as pdf:
        return len(pdf.pages[0].rects)


@pytest.mark.parametrize("command", ["tournament slips Cup -o", "tournament seating Cup --pdf"])
def test_slips_and_the_seating_list_have_the_finders_code(yatzy, command):
    yatzy("tournament new Cup Anna Bo Carl Dorte")
    yatzy("tournament next Cup")
    yatzy(f"{command} out.pdf --address 10.0.0.5")
    with_the_code = rectangles_on_the_first_page("out.pdf")
    yatzy(f"{command} out.pdf --force")
    without_the_code = rectangles_on_the_first_page("out.pdf")

    # A QR code is drawn as more than a hundred rectangles.
    assert with_the_code > without_the_code + 100


@pytest.mark.skipif(sys.platform == "win32", reason="BROWSER is a POSIX habit")
def test_open_gives_the_browser_a_pass_for_the_organisers_key(yatzy, monkeypatch):
    def assert_opened_with_a_pass():
        url, given_pass = Path("opened").read_text().strip().split("#")
        organisers_key = server.link()["key"]
        assert url == server.url
        assert given_pass != organisers_key
        answer = server.client.post("/api/keys", headers=with_key(given_pass))
        assert organisers_key in answer.headers["set-cookie"]

    # This browser only writes its address to the file "opened".
    Path("browser").write_text('#!/bin/sh\necho "$1" > half && mv half opened')
    Path("browser").chmod(0o755)
    monkeypatch.setenv("BROWSER", str(Path("browser").absolute()))
    with Server(yatzy, "--open") as server:
        while not Path("opened").exists():
            assert server.get("/").status_code == 200
        assert_opened_with_a_pass()

        Path("opened").unlink()
        assert "running already" in yatzy(f"serve --open --port {server.port}").out
        assert_opened_with_a_pass()


@pytest.mark.skipif(sys.platform == "win32", reason="BROWSER is a POSIX habit")
def test_a_shortcut_with_no_network_opens_on_this_computer_alone(yatzy, monkeypatch):
    listening = []
    opened = queue.Queue()

    def note_what_is_opened(url):
        opened.put((url, language()))
        return True

    def note_where_it_listens(_club, listener, *_arguments, **_options):
        listening.append(listener.getsockname())

    monkeypatch.setattr("ifaddr.get_adapters", list)  # The computer has no network adapters.
    monkeypatch.setattr("webbrowser.open", note_what_is_opened)
    monkeypatch.setattr("yatzy_cli.web.server.serve", note_where_it_listens)

    assert "ikke på et netværk" in yatzy("serve --lan --open --port 0 --lang da").err

    [(host, port)] = listening
    assert host == "127.0.0.1"
    url, language_when_opened = opened.get(timeout=60)
    assert url.partition("#")[0] == f"http://127.0.0.1:{port}/"
    assert language_when_opened == "da"


def test_the_pages_offer_the_game_that_was_played_last(yatzy, server):
    assert "selected" not in server.get("/new").text
    yatzy("new-game Anna Bo --rules american")
    assert '<option value="american" selected>Yahtzee' in server.get("/new").text
    assert "/print/sheet?rules=american" in server.get("/").text


def test_old_requests_are_forgotten_and_a_damaged_one_is_found(game, server):
    key = server.link()["key"]
    server.post("/1/join", key, player="Bo")
    (old,) = (game.store / "requests").iterdir()
    os.utime(old, (0, 0))  # This dates the file to 1970.
    server.post("/1/join", key, player="Carl")
    (recent,) = (game.store / "requests").iterdir()
    assert recent != old

    recent.write_text("{")
    assert f"requests/{recent.name}" in game.run("check --json").out
    game("check --set-aside", f"requests/{recent.name}")
    assert game.json("check")["ok"]


def test_a_hotspot_with_only_ipv6_is_named_as_the_cause(yatzy, monkeypatch):
    """On such a hotspot the laptop gets 192.0.0.2, which is only for its own use."""
    monkeypatch.setattr(
        addresses, "_own_addresses", lambda: list(map(ipaddress.IPv4Address, ["127.0.0.1", "192.0.0.2"]))
    )
    assert "no address that phones can reach" in yatzy.refused("serve --lan")


def test_the_laptop_is_kept_awake_while_it_serves(yatzy, monkeypatch):
    modes = []

    async def note_the_mode(_server, _sockets):
        modes.append((wakepy.current_mode().name, wakepy.current_mode().active))

    monkeypatch.setattr("uvicorn.Server.serve", note_the_mode)
    in_another_thread(yatzy, "serve --port 0")
    assert modes == [("keep.running", True)]
    assert wakepy.modecount() == 0


@pytest.mark.skipif(sys.platform == "win32", reason="It takes a pseudo-terminal")
def test_the_organisers_code_is_whole_in_a_small_window(yatzy):
    """The laptop is given three addresses, but it listens on none of them."""
    program = f"""
from yatzy_cli.cli.main import main
from yatzy_cli.web import addresses, server
listen = addresses.listen
addresses.listen = lambda port, lan: listen(0, lan=False)
addresses.room_addresses = lambda: ["192.168.100.200", "192.168.56.1", "172.17.0.1"]
server.serve = lambda *arguments, **options: None
main({yatzy.arguments("serve --lan --lang da")})
"""
    screen = pyte.Screen(80, 24)
    environment = {**os.environ, "TERM": "xterm"}
    with pexpect.spawn(sys.executable, ["-c", program], dimensions=(24, 80), env=environment) as child:
        written = child.read()
    pyte.ByteStream(screen).feed(written)

    code_lines_written = sum("█" in line for line in written.decode().splitlines())
    code_lines_in_view = sum("█" in line for line in screen.display)
    assert code_lines_written > 15
    assert code_lines_in_view == code_lines_written

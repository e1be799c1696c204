"""Every route and status, against a real server."""

import contextlib
import json
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from helpers import code_on, turns

SHEET = ["251,230,262=743", "-"]


def refusal(answer):
    assert answer.json()["error"]["message"]
    return answer.status_code, answer.json()["error"]["code"]


def test_entries_and_their_refusals(game, server):
    game("new-game Bo")
    own, other, organiser = (server.link(number)["key"] for number in (1, 2, None))
    assert server.get("/api/games/1").json() == {**game.json("board --game 1"), "version": 0}
    first = {"text": "hus 66655", "version": 0, "request": "first"}
    for key in ("x", other, own.upper(), own[:-1]):
        assert refusal(server.post("/1/entries", key, **first)) == (401, "wrong_key")
    assert server.client.post("/api/games/1/entries", json=first).status_code == 401
    assert server.post("/1/entries", own, **first).json()["players"][0]["total"] == 28
    files = game.files()
    assert server.post("/1/entries", own, **first).json()["version"] == 1
    assert refusal(server.post("/1/entries", own, text="nonsense", version=0)) == (409, "game_changed")
    again = {"version": 1, "request": "second"}
    assert refusal(server.post("/1/entries", own, text="Anna hus.1 28", **again)) == (422, "box_filled")
    for text in ("", "undo it", "\ud800 \0", "x " * 100):
        assert server.post("/1/entries", own, text=text, version=1).status_code == 422
    assert refusal(server.post("/9/entries", organiser, **first)) == (404, "unknown_game")
    assert refusal(server.post("/9/entries", own, **first)) == (401, "wrong_key")
    assert game.files() == files
    assert server.post("/1/entries", organiser, text="undo", **again).json()["players"][0]["total"] == 0
    game("edit --game 1 --date 2026-01-01")
    assert server.get("/api/games/1").json()["version"] == 3
    game("delete 1")
    assert [server.get(path).status_code for path in ("/api/games/1", "/games/1", "/api/games/x")] == [404] * 3


def test_bad_bodies_and_hosts(game, server):
    headers = {"Authorization": f"Bearer {server.link(1)['key']}"}
    good = {"text": "hus 28", "version": 0, "request": "r"}
    wrong = [{"text": 1}, {"version": "0"}, {"version": False}, {"version": None}, {"request": ""}, {"request": 1}]
    for body in [b"", b"[]", b"\xff", b"[" * 50_000, *(json.dumps(good | each) for each in wrong)]:
        answer = server.client.post("/api/games/1/entries", content=body, headers=headers)
        assert refusal(answer) == (400, "bad_request")
    for body in (b" " * 65_537, iter([b" " * 40_000] * 2)):
        assert server.client.post("/api/games/1/entries", content=body, headers=headers).status_code == 413
    assert refusal(server.get("/", Host="yatzy.example")) == (400, "bad_host")
    assert server.get("/", Host=f"localhost:{server.port}").status_code == 200
    assert server.get("/api/games/1/entries").status_code == 405
    assert server.get("/api/games/1").json()["version"] == 0


def test_a_table_sends_its_result_once(yatzy, server):
    yatzy("tournament new 'Cup 26/27' A B C D --table-size 2")
    yatzy("tournament next 'Cup 26/27'")
    own = server.link(1)["key"]
    organiser = server.link()["key"]
    assert refusal(server.post("/1/result", own, scores=["251,230,262=734", "-"])) == (422, "wrong_sum")
    assert refusal(server.post("/1/result", own, scores=[743, "-"])) == (400, "bad_request")
    assert server.post("/1/result", own, scores=SHEET, replace=True).status_code == 403
    yatzy("tournament swap 'Cup 26/27'", *(each["name"] for each in yatzy.json("board --game 1")["players"]))
    assert refusal(server.post("/1/result", own, scores=SHEET, version=0)) == (409, "game_changed")
    for _twice in range(2):
        assert server.post("/1/result", own, scores=SHEET, request="sheet").json()["finished"]
    assert refusal(server.post("/1/result", own, scores=SHEET, version=0)) == (403, "organiser_only")
    assert server.post("/1/entries", own, text="undo", version=3).status_code == 403
    assert server.post("/1/confirm", own, version=3).status_code == 401
    assert [server.post("/2/confirm", organiser, version=version).status_code for version in (9, 0)] == [409, 422]
    assert refusal(server.post("/1/result", organiser, scores=SHEET)) == (409, "table_has_result")
    assert len(yatzy.json("tournament status 'Cup 26/27'")["unconfirmed"]) == 1
    assert server.post("/1/result", organiser, scores=["700", "701"], replace=True).status_code == 200
    assert yatzy.json("tournament status 'Cup 26/27'")["unconfirmed"] == []
    assert server.get("/api/standings/cup 26%2F27").json() == yatzy.json("standings 'Cup 26/27'")
    assert server.get("/api/tournaments/Cup 26%2F27/seating").json() == yatzy.json("tournament seating 'Cup 26/27'")
    for path in (
        "/api/standings/x",
        "/standings/x",
        "/api/tournaments/x/seating",
        "/entrants/Cup 26%2F27/9",
        "/x",
        "/players/x",
    ):
        assert server.get(path).status_code == 404


def test_a_phone_starts_a_game_once_and_writes_a_box(yatzy, server):
    organiser = server.link()["key"]
    for _twice in range(2):
        assert server.post("", organiser, players=["6", "Hus"], rules="maxi", request="new").json()["id"] == 1
    assert server.post("", server.link(1)["key"], players=["A"]).status_code == 401
    assert refusal(server.post("", organiser, players=["A"], rules="house.toml")) == (422, "unknown_rules")
    box = {"seat": 1, "field": "sixes", "column": 1}
    for version, (value, points) in enumerate([("6,6,6,1,2,3", 18), ("+6", 30), ("", None)]):
        assert server.post("/1/boxes", organiser, **box, value=value, version=version).status_code == 200
        assert yatzy.box(1, "sixes") == points
    for wrong in ({"seat": 2}, {"seat": -1}, {"field": "x"}, {"column": 9}):
        assert server.post("/1/boxes", organiser, **box | wrong, value="0", version=3).status_code == 422


def test_keys_are_reset_at_once_and_are_shown_nowhere(game, server):
    old = server.link(1)
    organiser = server.link()["key"]
    assert old["url"] == f"{server.url}games/1#{old['key']}"
    new = server.link(1, "--reset")["key"]
    assert server.post("/1/entries", old["key"], text="y 0", version=0).status_code == 401
    assert server.post("/1/entries", new, text="y 0", version=0).status_code == 200
    assert server.get("/api/games/1/link").status_code == 401
    assert server.get("/api/games/1/link", Authorization=f"Bearer {organiser}").json()["key"] == new
    secret = json.loads((game.store / "keys").read_text())["secret"]
    shown = game("export").out + "".join(server.get(path).text for path in ("/", "/new", "/games/1", "/api/games/1"))
    assert not any(key in shown for key in (new, organiser, secret))
    server.kill()
    assert server.link(1) == {"key": new, "url": None}


def test_pages_keep_names_as_text_and_follow_the_browsers_language(yatzy, server):
    name = "<i>Bo</i> {{1+1}} '\""
    yatzy("record A=700", f"{name}=701", "--league", name)
    yatzy("tournament new '<i>Cup' A", name)
    yatzy("tournament entrant '<i>Cup' A --club '<i>' --class '<i>'")
    yatzy("tournament next '<i>Cup'")
    halls = [f"/{kind}/<i>Cup" for kind in ("standings", "tournaments", "projector", "desk")]
    for path in [
        "/",
        "/new",
        "/games",
        "/players",
        "/players/A",
        f"/standings/{name}?season=all",
        "/games/1",
        "/games/2",
        f"/standings/{name}",
        "/entrants/<i>Cup/2",
        *halls,
    ]:
        page = server.get(path)
        assert page.status_code == 200, path
        assert "&lt;i&gt;" in page.text
        assert "<i>Bo" not in page.text
        assert "<i>Cup" not in page.text
        assert page.headers["content-security-policy"].startswith("default-src 'none'")
    for wishes, code in {"da-DK,en;q=0.8": "da", "de,en;q=0.5,da;q=0.4": "en", "fr": "en", "en;q=0,da": "da"}.items():
        assert f'<html lang="{code}">' in server.get("/", **{"Accept-Language": wishes}).text
    assert server.get(f"/api/standings/{name}").json() == yatzy.json("standings", name)


def test_a_stream_hears_of_commands_and_phones(game, server):
    game("new-game Bo")
    with server.client.stream("GET", "/api/events") as stream:
        events = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
        game("score y 0 --game 1")
        assert {"game": 1} in events
        server.post("/2/entries", server.link(2)["key"], text="y 0", version=0)
        assert {"game": 2} in events
        if sys.platform != "win32":
            server.process.send_signal(signal.SIGINT)
            assert server.process.communicate(timeout=60)[1] == b""


def test_of_two_phones_at_once_one_is_refused(game, server):
    key = server.link(1)["key"]
    with ThreadPoolExecutor(8) as threads:
        answers = threads.map(lambda _n: server.post("/1/entries", key, text="c 20", version=0).status_code, range(8))
        assert sorted(answers) == [200] + [409] * 7


def test_a_kill_loses_nothing_that_was_answered_and_a_retry_doubles_nothing(yatzy, server):
    lines = list(turns(1))[:20]
    answered = dict.fromkeys(range(1, 7), 0)
    enough = threading.Event()
    for _game in answered:
        yatzy("new-game Anna")
    key = server.link()["key"]

    def play(game):
        with contextlib.suppress(httpx.TransportError):
            for version, text in enumerate(lines):
                answer = server.post(f"/{game}/entries", key, text=text, version=version, request=str(version))
                assert answer.status_code == 200
                answered[game] = version + 1
                if version == 5:
                    enough.set()

    with ThreadPoolExecutor(6) as threads:
        playing = threads.map(play, answered)
        assert enough.wait(60)
        server.kill()
        list(playing)
        assert min(answered.values()) < len(lines)
        assert all(
            0 <= len(yatzy.json(f"log --game {game}")["entries"]) - count <= 1 for game, count in answered.items()
        )
        server.start()
        list(threads.map(play, answered))
    assert [len(yatzy.json(f"log --game {game}")["entries"]) for game in answered] == [len(lines)] * 6
    assert yatzy.json("check")["ok"]


def test_a_port_in_use_and_no_network(yatzy, server, monkeypatch):
    assert f"yatzy serve --port {server.port + 1}" in yatzy.refused(f"serve --port {server.port}")
    monkeypatch.setattr("ifaddr.get_adapters", list)
    assert "on no network" in yatzy.refused("serve --lan")
    assert "either --game" in yatzy.refused("link", status=2)


@pytest.mark.parametrize("address", ["", "--address 192.168.1.20"])
def test_a_tables_sheet_has_its_link_as_a_code(yatzy, server, address):
    yatzy("tournament new Cup A B")
    yatzy("tournament next Cup")
    url = server.link(1)["url"]
    if address:
        server.kill()
        url = url.replace(server.url, "http://192.168.1.20:8045/")
    yatzy(f"tournament sheets Cup -o sheets.pdf {address}")
    assert code_on("sheets.pdf", 0) == url


def test_a_key_does_not_open_another_game_that_gets_its_number(server, yatzy):
    yatzy("new-game Anna Bo")
    saved = yatzy.files()
    yatzy("new-game Carl Dorte")
    key = server.link(2)["key"]
    (yatzy.store / "games" / "2.json").unlink()
    for name, data in saved.items():
        (yatzy.store / name).write_bytes(data)
    yatzy("new-game Erik Freja")
    assert server.post("/2/entries", key, text="y 11111", version=0).status_code == 401
    assert server.post("/2/entries", server.link(2)["key"], text="y 11111", version=0).status_code == 200

"""Every route and status, against a real server."""

import contextlib
import json
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
from helpers import code_on, turns
from server import news_in, with_key

SHEET = ["251,230,262=743", "-"]  # The second player is a no-show.
LARGEST_BODY = 64 * 1024


def refusal(answer):
    """Return a refusal's status and code. It must have a message too."""
    error = answer.json()["error"]
    assert error["message"]
    return answer.status_code, error["code"]


def test_an_entry_takes_the_games_key_and_version_and_is_written_once(game, server):
    game("new-game Bo")
    own = server.link(1)["key"]
    another_games = server.link(2)["key"]
    organiser = server.link()["key"]
    assert server.get("/api/games/1").json() == {**game.json("board --game 1"), "version": 0}

    # Only the right key writes a turn.
    turn = {"text": "hus 66655", "version": 0, "request": "first"}
    for wrong_key in ("x", another_games, own.upper(), own[:-1]):
        assert refusal(server.post("/1/entries", wrong_key, **turn)) == (401, "wrong_key")
    assert server.client.post("/api/games/1/entries", json=turn).status_code == 401
    assert server.post("/1/entries", own, **turn).json()["players"][0]["total"] == 28

    # Neither a retry nor a refusal changes anything.
    before = game.files()
    assert server.post("/1/entries", own, **turn).json()["version"] == 1
    assert refusal(server.post("/1/entries", own, text="nonsense", version=0)) == (409, "game_changed")
    same_box = server.post("/1/entries", own, text="Anna hus.1 28", version=1, request="second")
    assert refusal(same_box) == (422, "box_filled")
    for nonsense in ("", "undo it", "\ud800 \0", "x " * 100):
        assert server.post("/1/entries", own, text=nonsense, version=1).status_code == 422
    assert refusal(server.post("/9/entries", organiser, **turn)) == (404, "unknown_game")
    assert refusal(server.post("/9/entries", own, **turn)) == (401, "wrong_key")
    assert game.files() == before

    # The name of a refused request can be used again.
    undone = server.post("/1/entries", organiser, text="undo", version=1, request="second")
    assert undone.json()["players"][0]["total"] == 0

    # The turn, the undo and an edit each count as a version.
    game("edit --game 1 --date 2026-01-01")
    assert server.get("/api/games/1").json()["version"] == 3

    game("delete 1")
    for path in ("/api/games/1", "/games/1", "/api/games/x"):
        assert server.get(path).status_code == 404, path


def test_a_bad_body_host_or_method_is_refused(game, server):
    headers = with_key(server.link(1)["key"])

    def send(body):
        return server.client.post("/api/games/1/entries", content=body, headers=headers)

    good = {"text": "hus 28", "version": 0, "request": "first"}
    bad_bodies = {
        "empty": b"",
        "a list": b"[]",
        "not UTF-8": b"\xff",
        "nested too deeply": b"[" * 50_000,
        "the text is a number": json.dumps(good | {"text": 1}),
        "the version is a text": json.dumps(good | {"version": "0"}),
        "the version is false": json.dumps(good | {"version": False}),
        "the version is null": json.dumps(good | {"version": None}),
        "the request's name is empty": json.dumps(good | {"request": ""}),
        "the request's name is a number": json.dumps(good | {"request": 1}),
    }
    for fault, body in bad_bodies.items():
        assert refusal(send(body)) == (400, "bad_request"), fault

    assert send(b" " * (LARGEST_BODY + 1)).status_code == 413
    too_large_in_two_parts = iter([b" " * 40_000, b" " * 40_000])
    assert send(too_large_in_two_parts).status_code == 413

    assert refusal(server.get("/", Host="yatzy.example")) == (400, "bad_host")
    assert server.get("/", Host=f"localhost:{server.port}").status_code == 200
    assert server.get("/api/games/1/entries").status_code == 405
    assert server.get("/api/games/1").json()["version"] == 0


def test_a_table_sends_its_result_once(yatzy, server):
    yatzy("tournament new 'Cup 26/27' Anna Bo Carl Dorte --table-size 2")
    yatzy("tournament next 'Cup 26/27'")
    own = server.link(1)["key"]
    organiser = server.link()["key"]
    assert refusal(server.post("/1/result", own, scores=["251,230,262=734", "-"])) == (422, "wrong_sum")
    assert refusal(server.post("/1/result", own, scores=[743, "-"])) == (400, "bad_request")
    assert server.post("/1/result", own, scores=SHEET, replace=True).status_code == 403

    # A sheet that was typed before two players changed seats is refused.
    first, second = yatzy.json("board --game 1")["players"]
    yatzy("tournament swap 'Cup 26/27'", first["name"], second["name"])
    assert refusal(server.post("/1/result", own, scores=SHEET, version=0)) == (409, "game_changed")

    # The table sends its sheet, and may retry. After that it can neither change the result nor confirm it.
    assert server.post("/1/result", own, scores=SHEET, request="sheet").json()["finished"]
    assert server.post("/1/result", own, scores=SHEET, request="sheet").json()["finished"]
    assert refusal(server.post("/1/result", own, scores=SHEET, version=0)) == (403, "organiser_only")
    assert server.post("/1/entries", own, text="undo", version=3).status_code == 403
    assert server.post("/1/confirm", own, version=3).status_code == 401

    # The organiser cannot confirm a wrong version, or a table that has no result.
    assert server.post("/2/confirm", organiser, version=9).status_code == 409
    assert server.post("/2/confirm", organiser, version=0).status_code == 422

    # The organiser must ask to replace a result. The new one needs no confirming.
    assert refusal(server.post("/1/result", organiser, scores=SHEET)) == (409, "table_has_result")
    assert len(yatzy.json("tournament status 'Cup 26/27'")["unconfirmed"]) == 1
    assert server.post("/1/result", organiser, scores=["700", "701"], replace=True).status_code == 200
    assert yatzy.json("tournament status 'Cup 26/27'")["unconfirmed"] == []

    # The tournament is found in spite of the slash in its name, and what does not exist is not.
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
        assert server.get(path).status_code == 404, path


def test_a_phone_starts_a_game_once_and_writes_a_box(yatzy, server):
    organiser = server.link()["key"]
    new_game = {"players": ["6", "Hus"], "rules": "maxi", "request": "new"}  # The names look like those of boxes.
    assert server.post("", organiser, **new_game).json()["id"] == 1
    assert server.post("", organiser, **new_game).json()["id"] == 1
    assert server.post("", server.link(1)["key"], players=["Anna"]).status_code == 401
    assert refusal(server.post("", organiser, players=["Anna"], rules="house.toml")) == (422, "unknown_rules")

    # A box takes dice, or points above par. An empty value clears it.
    box = {"seat": 1, "field": "sixes", "column": 1}
    assert server.post("/1/boxes", organiser, **box, value="6,6,6,1,2,3", version=0).status_code == 200
    assert yatzy.box(1, "sixes") == 18
    assert server.post("/1/boxes", organiser, **box, value="+6", version=1).status_code == 200
    assert yatzy.box(1, "sixes") == 30
    assert server.post("/1/boxes", organiser, **box, value="", version=2).status_code == 200
    assert yatzy.box(1, "sixes") is None

    for mistake in ({"seat": 2}, {"seat": -1}, {"field": "x"}, {"column": 9}):
        no_such_box = box | mistake
        assert server.post("/1/boxes", organiser, **no_such_box, value="0", version=3).status_code == 422


def test_keys_are_reset_at_once_and_are_shown_nowhere(game, server):
    old_link = server.link(1)
    organiser = server.link()["key"]
    assert old_link["url"] == f"{server.url}games/1#{old_link['key']}"

    new_key = server.link(1, "--reset")["key"]
    assert server.post("/1/entries", old_link["key"], text="yatzy 0", version=0).status_code == 401
    assert server.post("/1/entries", new_key, text="yatzy 0", version=0).status_code == 200
    assert server.get("/api/games/1/link").status_code == 401
    assert server.get("/api/games/1/link", **with_key(organiser)).json()["key"] == new_key

    secret = json.loads((game.store / "keys").read_text())["secret"]
    shown = game("export").out
    for path in ("/", "/new", "/games/1", "/api/games/1"):
        shown += server.get(path).text
    assert new_key not in shown
    assert organiser not in shown
    assert secret not in shown

    server.kill()
    assert server.link(1) == {"key": new_key, "url": None}


def test_pages_keep_names_as_text_and_follow_the_browsers_language(yatzy, server):
    name = "<i>Bo</i> {{1+1}} '\""  # Both a player and a league are called this.
    yatzy("record Anna=700", f"{name}=701", "--league", name)
    yatzy("tournament new '<i>Cup' Anna", name)
    yatzy("tournament entrant '<i>Cup' Anna --club '<i>' --class '<i>'")
    yatzy("tournament next '<i>Cup'")
    for path in [
        "/",
        "/new",
        "/games",
        "/players",
        "/players/Anna",
        f"/standings/{name}?season=all",
        "/games/1",
        "/games/2",
        f"/standings/{name}",
        "/entrants/<i>Cup/2",
        "/standings/<i>Cup",
        "/tournaments/<i>Cup",
        "/projector/<i>Cup",
        "/desk/<i>Cup",
    ]:
        page = server.get(path)
        assert page.status_code == 200, path
        assert "&lt;i&gt;" in page.text
        assert "<i>Bo" not in page.text
        assert "<i>Cup" not in page.text
        assert page.headers["content-security-policy"].startswith("default-src 'none'")
    assert server.get(f"/api/standings/{name}").json() == yatzy.json("standings", name)

    language_for_wishes = {
        "da-DK,en;q=0.8": "da",
        "de,en;q=0.5,da;q=0.4": "en",
        "fr": "en",
        "en;q=0,da": "da",
    }
    for wishes, language in language_for_wishes.items():
        page = server.get("/", **{"Accept-Language": wishes})
        assert f'<html lang="{language}">' in page.text


def test_a_stream_hears_of_commands_and_phones(game, server):
    game("new-game Bo")
    with server.client.stream("GET", "/api/events") as stream:
        news = news_in(stream)
        game("score yatzy 0 --game 1")
        assert {"game": 1} in news
        server.post("/2/entries", server.link(2)["key"], text="yatzy 0", version=0)
        assert {"game": 2} in news

        # Ctrl-C ends the server quietly, though the stream is still open.
        if sys.platform != "win32":
            server.process.send_signal(signal.SIGINT)
            _output, errors = server.process.communicate(timeout=60)
            assert errors == b""


def test_of_eight_phones_that_score_at_once_seven_are_refused(game, server):
    key = server.link(1)["key"]

    def score(_phone):
        return server.post("/1/entries", key, text="chance 20", version=0).status_code

    with ThreadPoolExecutor(8) as threads:
        statuses = sorted(threads.map(score, range(8)))
    assert statuses == [200, 409, 409, 409, 409, 409, 409, 409]


def test_a_kill_loses_nothing_that_was_answered_and_a_retry_doubles_nothing(yatzy, server):
    games = [1, 2, 3, 4, 5, 6]
    lines = list(turns(1))[:20]
    turns_answered = dict.fromkeys(games, 0)
    well_under_way = threading.Event()
    for _game in games:
        yatzy("new-game Anna")
    key = server.link()["key"]

    def play_from_the_start(game):
        with contextlib.suppress(httpx.TransportError):
            for version, text in enumerate(lines):
                answer = server.post(f"/{game}/entries", key, text=text, version=version, request=str(version))
                assert answer.status_code == 200
                turns_answered[game] = version + 1
                if version == 5:
                    well_under_way.set()

    def turns_saved(game):
        return len(yatzy.json(f"log --game {game}")["entries"])

    with ThreadPoolExecutor(len(games)) as threads:
        playing = threads.map(play_from_the_start, games)
        assert well_under_way.wait(60)
        server.kill()
        list(playing)  # This waits until every phone has lost its connection.
        assert min(turns_answered.values()) < len(lines)
        for game, answered in turns_answered.items():
            # One more turn may have been saved just before the kill, with no time to answer.
            assert turns_saved(game) in (answered, answered + 1)

        server.start()
        list(threads.map(play_from_the_start, games))

    for game in games:
        assert turns_saved(game) == len(lines)
    assert yatzy.json("check")["ok"]


def test_a_port_in_use_is_refused_and_the_next_is_suggested(yatzy, server):
    assert f"yatzy serve --port {server.port + 1}" in yatzy.refused(f"serve --port {server.port}")


def test_lan_is_refused_on_a_computer_with_no_network(yatzy, monkeypatch):
    monkeypatch.setattr("ifaddr.get_adapters", list)  # The computer has no network adapters.
    assert "on no network" in yatzy.refused("serve --lan")


def test_link_must_be_told_whose_link_to_give(yatzy):
    assert "either --game" in yatzy.refused("link", status=2)


def test_a_tables_sheet_has_its_link_as_a_code(yatzy, server):
    yatzy("tournament new Cup Anna Bo")
    yatzy("tournament next Cup")
    url = server.link(1)["url"]
    yatzy("tournament sheets Cup -o sheets.pdf")
    assert code_on("sheets.pdf", 0) == url


def test_a_sheet_that_is_printed_with_no_server_has_the_given_address_in_its_code(yatzy, server):
    yatzy("tournament new Cup Anna Bo")
    yatzy("tournament next Cup")
    key = server.link(1)["key"]
    server.kill()
    yatzy("tournament sheets Cup -o sheets.pdf --address 192.168.1.20")
    assert code_on("sheets.pdf", 0) == f"http://192.168.1.20:8045/games/1#{key}"


def test_a_key_does_not_open_another_game_that_gets_its_number(server, yatzy):
    yatzy("new-game Anna Bo")
    backup = yatzy.files()
    yatzy("new-game Carl Dorte")
    old_key = server.link(2)["key"]

    # The backup is put back, so the next game is number 2 again.
    (yatzy.store / "games" / "2.json").unlink()
    for name, data in backup.items():
        (yatzy.store / name).write_bytes(data)
    yatzy("new-game Erik Freja")

    assert server.post("/2/entries", old_key, text="yatzy 11111", version=0).status_code == 401
    assert server.post("/2/entries", server.link(2)["key"], text="yatzy 11111", version=0).status_code == 200

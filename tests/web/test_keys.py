"""What a key opens, and that it is never on show."""

import pytest
from helpers import code_on
from playwright.sync_api import expect
from server import with_key
from tapping import box, says, tap, throw, warns

from yatzy_cli import load_rules
from yatzy_cli.club import links
from yatzy_cli.club.use_case import Club

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })"
CLASSIC = load_rules("classic")
SHEET = ["251,230,262", "198,305,240"]


def undo(server, key):
    """Try to take back the last entry in game 1, and return the answer's status."""
    version = server.get("/api/games/1", **with_key(key)).json()["version"]
    return server.post("/1/entries", key, text="undo", version=version).status_code


def test_a_table_cannot_change_the_organisers_result(yatzy, server):
    yatzy("draw Friday Anna Bo")
    key = server.link(1)["key"]
    yatzy("record --game 1 Anna=700 Bo=600")
    assert undo(server, key) == 403
    assert server.post("/1/result", key, scores=SHEET).status_code == 403
    assert yatzy.totals()[0]["totals"] == {"Anna": 700, "Bo": 600}


def test_a_table_can_take_back_its_own_result_until_the_organiser_mends_it(yatzy, server):
    yatzy("draw Friday Anna Bo")
    key = server.link(1)["key"]
    assert server.post("/1/result", key, scores=SHEET).status_code == 200
    assert undo(server, key) == 200
    assert server.post("/1/result", key, scores=SHEET).status_code == 200
    yatzy("record --game 1 Anna=700")
    assert undo(server, key) == 403


@pytest.mark.parametrize("organisers_command", ["record --game 1 Anna=700", "leave Anna", "join Carl"])
def test_a_table_plays_on_but_takes_back_only_turns(game, server, organisers_command):
    key = server.link(1)["key"]
    game(organisers_command)
    assert server.post("/1/entries", key, text="Søren yatzy 50", version=1).status_code == 200
    assert undo(server, key) == 200  # This takes back Søren's turn.
    assert undo(server, key) == 403  # This would take back what the organiser did.


def test_a_table_cannot_change_a_season_that_has_ended(yatzy, server):
    yatzy("season start Friday Spring --date 2026-01-01")
    yatzy("draw Friday Anna Bo --date 2026-01-09")
    key = server.link(1)["key"]
    yatzy("record Anna=700 Carl=600 --league Friday --date 2026-01-02")
    assert server.post("/1/result", key, scores=SHEET).status_code == 200
    yatzy("season end Friday --date 2026-06-30")
    assert server.post("/1/entries", key, text="undo", version=1, as_typed=True).status_code == 403


def test_a_games_key_opens_its_rematches_until_one_is_reset(yatzy, server):
    # Games 2 and 3 are rematches that follow from game 1. Game 4 only has the same players.
    organiser = server.link()["key"]
    yatzy("record Anna=700 Bo=600")
    key_of_game_1 = server.link(1)["key"]
    server.post("/1/rematch", organiser)
    yatzy("record --game 2 Anna=710 Bo=600")
    server.post("/2/rematch", organiser)
    yatzy("new-game Anna Bo")

    assert server.post("/3/entries", key_of_game_1, text="yatzy 50", version=0).status_code == 200
    assert server.post("/4/entries", key_of_game_1, text="yatzy 50", version=0).status_code == 401

    key_of_game_3 = server.link(3)["key"]
    assert server.post("/2/entries", key_of_game_3, text="undo", version=2).status_code == 401

    server.link(3, "--reset")
    assert server.post("/3/entries", key_of_game_1, text="yatzy 50", version=1).status_code == 401


@pytest.mark.parametrize(
    "has_storage",
    [pytest.param(True, id="an_ordinary_browser"), pytest.param(False, id="a_browser_that_blocks_storage")],
)
def test_no_key_is_in_any_address_after_the_first(yatzy, room, phone, has_storage):
    yatzy("tournament new Cup Anna Bo")
    organiser = room.link()
    page = phone("about:blank")
    if not has_storage:
        page.add_init_script(NO_STORAGE)
    shown = []
    page.on("request", lambda request: shown.extend([request.url, request.headers.get("referer", "")]))
    page.goto(organiser["url"])
    assert page.url == room.url

    # The organiser goes through the tournament's pages, and then starts a game and shares it.
    for label, path in (("Cup", "tournaments/Cup"), ("Desk", "desk/Cup"), ("Projector", "projector/Cup")):
        page.get_by_role("link", name=label).tap()
        page.wait_for_url(f"**/{path}")
        shown.extend([page.url, page.content(), page.evaluate("document.cookie")])
    page.goto(room.url)
    page.get_by_text("New game").tap()
    tap(page, "Anna")
    tap(page, "Start the game")
    tap(page, "Share")
    expect(page.locator("#code img")).to_be_visible()
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
    shown.append(page.content())
    shown.extend(entry["url"] for entry in history)

    for key in (organiser["key"], room.link(1)["key"]):
        assert [text for text in shown if key in text] == []
    phone_with_the_same_address = phone(page.url)
    expect(phone_with_the_same_address.locator("#faces")).to_be_hidden()


def test_a_phone_opens_a_private_game_and_scores_its_rematch(yatzy, phone, request):
    yatzy("new-game Anna Bo --date 2026-01-09")
    room = request.getfixturevalue("room")  # The game is private because the server starts after it.
    page = phone(room.link(1)["url"])
    expect(page.locator(".scorer #faces")).to_be_visible()
    yatzy("record --game 1 Anna=700 Bo=600")
    room.post("/1/rematch", room.link()["key"])
    expect(page.locator("h1")).to_have_text("Game 2")
    throw(page, "66666")
    box(page, "yatzy").tap()
    says(page, "Saved.")


def test_another_sites_page_cannot_use_the_cookie(game, server, room, phone):
    """The other site is a server on another port, which is as near as another site can get."""
    page = phone(room.link()["url"])
    expect(page.get_by_text("New game")).to_be_visible()
    page.route(f"{server.url}other", lambda route: route.fulfill(body="<p>Another site", content_type="text/html"))
    page.goto(f"{server.url}other")
    outcomes = page.evaluate(
        """async (url) => {
          const change = { method: "POST", credentials: "include", body: JSON.stringify({ request: "a" }) };
          const tries = [
            fetch(`${url}api/games/1/delete`, { ...change, mode: "no-cors" }),
            fetch(`${url}api/games/1/delete`, { ...change, headers: { "X-Yatzy-Page": "1" } }),
            fetch(`${url}api/games/1`, { credentials: "include" }),
          ];
          const cookie = document.cookie;
          const settled = await Promise.allSettled(tries);
          return { cookie, tries: settled.map((outcome) => outcome.status) };
        }""",
        room.url,
    )
    assert outcomes == {"cookie": "", "tries": ["rejected", "rejected", "rejected"]}
    assert game.json("board")["deleted"] is False


def test_a_game_that_the_organiser_has_mended_stays_closed(yatzy, server):
    yatzy("new-game Anna --rules classic")
    key = server.link(1)["key"]
    assert server.post("/1/entries", key, text="yatzy 0", version=0).status_code == 200
    the_other_turns = [f"{field.id} 0" for field in CLASSIC.fields if field.id != "yatzy"]
    yatzy("play", stdin="\n".join(the_other_turns))

    # After the fifteen turns, the table may still correct a box.
    assert server.post("/1/boxes", key, seat=0, field="yatzy", column=1, value="50", version=15).status_code == 200

    yatzy("clear Anna chance")
    yatzy("score Anna chance 7")
    assert server.post("/1/boxes", key, seat=0, field="chance", column=1, value="30", version=18).status_code == 403


def test_a_pass_is_the_organisers_key_for_a_few_minutes(game, set_clock):
    club = Club(game.store)
    set_clock("2026-01-09 19:00")
    given_pass = links.organisers_pass(club).value
    organisers_key = game.json("link --organiser")["key"]
    assert given_pass != organisers_key

    set_clock("2026-01-09 19:02")
    assert links.find_organisers_key(club, [given_pass]) == organisers_key

    set_clock("2026-01-09 19:04")
    assert links.find_organisers_key(club, [given_pass]) is None


def test_a_projector_that_was_set_up_early_comes_to_life(yatzy, room, phone):
    wall = phone(f"{room.url}projector/Cup")
    yatzy("tournament new Cup Anna Bo")
    expect(wall.locator("#pause")).to_be_attached()


def test_a_key_that_was_reset_is_refused_when_it_is_scanned(game, server, phone):
    url = server.link(1)["url"]
    server.link(1, "--reset")
    page = phone("about:blank")
    page.goto(url)
    warns(page, "no key for that")


def test_a_code_that_is_scanned_before_its_round_opens_the_table_when_it_is_seated(yatzy, room, phone):
    yatzy("tournament new Cup Anna Bo")
    yatzy("tournament sheets Cup --all -o day.pdf")
    first_sheets_url = code_on("day.pdf", 0)
    second_sheets_url = code_on("day.pdf", 1)
    page = phone("about:blank")
    page.goto(first_sheets_url)
    expect(page.locator("main")).to_contain_text("Round 1 has not begun")
    expect(page.locator("#warning")).to_be_hidden()

    yatzy("tournament next Cup")
    throw(page, "66666")
    box(page, "yatzy").tap()
    says(page, "Saved.")
    assert phone(first_sheets_url).url == f"{room.url}games/1"

    # Another sheet's key does not open the game. Nor does its own, once that is reset.
    first_sheets_key = first_sheets_url.partition("#")[2]
    second_sheets_key = second_sheets_url.partition("#")[2]
    assert undo(room, second_sheets_key) == 401
    room.link(1, "--reset")
    assert undo(room, first_sheets_key) == 401

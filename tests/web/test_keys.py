"""What a key opens, and that it is never on show."""

import pytest
from helpers import code_on
from playwright.sync_api import expect
from tapping import box, says, tap, throw, warns

from yatzy_cli import load_rules
from yatzy_cli.club import links
from yatzy_cli.club.use_case import Club

NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })"
CLASSIC = load_rules("classic")
SHEET = ["251,230,262", "198,305,240"]


def undo(server, key, game=1):
    version = server.get(f"/api/games/{game}", Authorization=f"Bearer {key}").json()["version"]
    return server.post(f"/{game}/entries", key, text="undo", version=version).status_code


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


@pytest.mark.parametrize("organisers", ["record --game 1 Anna=700", "leave Anna", "join Carl"])
def test_a_table_plays_on_but_takes_back_only_turns(game, server, organisers):
    key = server.link(1)["key"]
    game(organisers)
    assert server.post("/1/entries", key, text="Søren y 50", version=1).status_code == 200
    assert undo(server, key) == 200
    assert undo(server, key) == 403


def test_a_table_cannot_change_a_season_that_has_ended(yatzy, server):
    yatzy("season start Friday Spring --date 2026-01-01")
    yatzy("draw Friday Anna Bo --date 2026-01-09")
    key = server.link(1)["key"]
    yatzy("record Anna=700 Carl=600 --league Friday --date 2026-01-02")
    assert server.post("/1/result", key, scores=SHEET).status_code == 200
    yatzy("season end Friday --date 2026-06-30")
    assert server.post("/1/entries", key, text="undo", version=1, as_typed=True).status_code == 403


def test_a_games_key_opens_its_rematches_until_one_is_reset(yatzy, server):
    organiser = server.link()["key"]
    yatzy("record Anna=700 Bo=600")
    first = server.link(1)["key"]
    server.post("/1/rematch", organiser)
    yatzy("record --game 2 Anna=710 Bo=600")
    server.post("/2/rematch", organiser)
    yatzy("new-game Anna Bo")
    assert server.post("/3/entries", first, text="y 50", version=0).status_code == 200
    assert server.post("/4/entries", first, text="y 50", version=0).status_code == 401
    assert server.post("/2/entries", server.link(3)["key"], text="undo", version=2).status_code == 401
    server.link(3, "--reset")
    assert server.post("/3/entries", first, text="y 50", version=1).status_code == 401


@pytest.mark.parametrize("has_storage", [True, False])
def test_no_key_is_in_any_address_after_the_first(yatzy, room, phone, has_storage):
    yatzy("tournament new Cup Anna Bo")
    link = room.link()
    page = phone("about:blank")
    if not has_storage:
        page.add_init_script(NO_STORAGE)
    shown = []
    page.on("request", lambda request: shown.extend([request.url, request.headers.get("referer", "")]))
    page.goto(link["url"])
    assert page.url == room.url
    for step, place in (("Cup", "tournaments"), ("Desk", "desk"), ("Projector", "projector")):
        page.get_by_role("link", name=step).tap()
        page.wait_for_url(f"**/{place}/Cup")
        shown.extend([page.url, page.content(), page.evaluate("document.cookie")])
    page.goto(room.url)
    page.get_by_text("New game").tap()
    tap(page, "Anna")
    tap(page, "Start the game")
    tap(page, "Share")
    expect(page.locator("#code img")).to_be_visible()
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")["entries"]
    shown.extend([page.content(), *(entry["url"] for entry in history)])
    for key in (link["key"], room.link(1)["key"]):
        assert [text for text in shown if key in text] == []
    expect(phone(page.url).locator("#faces")).to_be_hidden()


def test_a_phone_opens_a_private_game_and_scores_its_rematch(yatzy, phone, request):
    yatzy("new-game Anna Bo --date 2026-01-09")
    room = request.getfixturevalue("room")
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
          return [document.cookie, ...(await Promise.allSettled(tries)).map((outcome) => outcome.status)];
        }""",
        room.url,
    )
    assert outcomes == ["", "rejected", "rejected", "rejected"]
    assert game.json("board")["deleted"] is False


def test_a_game_that_the_organiser_has_mended_stays_closed(yatzy, server):
    yatzy("new-game Anna --rules classic")
    key = server.link(1)["key"]
    assert server.post("/1/entries", key, text="y 0", version=0).status_code == 200
    yatzy("play", stdin="\n".join(f"{field.id} 0" for field in CLASSIC.fields if field.id != "yatzy"))
    assert server.post("/1/boxes", key, seat=0, field="yatzy", column=1, value="50", version=15).status_code == 200
    yatzy("clear Anna chance")
    yatzy("score Anna chance 7")
    assert server.post("/1/boxes", key, seat=0, field="chance", column=1, value="30", version=18).status_code == 403


def test_a_pass_is_the_organisers_key_for_a_few_minutes(game, set_clock):
    club = Club(game.store)
    set_clock("2026-01-09 19:00")
    given = links.organisers_pass(club).value
    set_clock("2026-01-09 19:02")
    assert links.organisers_among(club, [given]) == game.json("link --organiser")["key"] != given
    set_clock("2026-01-09 19:04")
    assert links.organisers_among(club, [given]) is None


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
    page = phone("about:blank")
    page.goto(code_on("day.pdf", 0))
    expect(page.locator("main")).to_contain_text("Round 1 has not begun")
    expect(page.locator("#warning")).to_be_hidden()
    yatzy("tournament next Cup")
    throw(page, "66666")
    box(page, "yatzy").tap()
    says(page, "Saved.")
    assert phone(code_on("day.pdf", 0)).url == f"{room.url}games/1"
    keys = [code_on("day.pdf", number).partition("#")[2] for number in (1, 0)]
    assert undo(room, keys[0]) == 401
    room.link(1, "--reset")
    assert undo(room, keys[1]) == 401

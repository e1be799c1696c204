"""The questions on the routes and on the pages."""

import pytest
from playwright.sync_api import expect
from server import with_key
from tapping import after_a_moment, lose_the_request, open_more, tap

WORDS = {
    "en-GB": {"near": "Soren is new. Do you mean Søren?", "as_typed": "The sheet says so", "see": "See the question"},
    "da-DK": {"near": "Soren er ny. Mener du Søren?", "as_typed": "Det står der på arket", "see": "Se spørgsmålet"},
}


def test_a_route_refuses_a_doubt_and_takes_the_same_body_as_typed(yatzy, server):
    yatzy("record Søren=700")
    headers = with_key(server.link()["key"])
    body = {"request": "one", "players": ["Soren", "Bo"]}

    refusal = server.client.post("/api/games", json=body, headers=headers)
    assert refusal.status_code == 422
    error = refusal.json()["error"]
    assert error["code"] == "doubt"
    assert error["doubts"] == [{"code": "near_name", "message": "Soren is new. Do you mean Søren?"}]
    assert '"as_typed": true' in error["message"]

    taken = server.client.post("/api/games", json=body | {"as_typed": True}, headers=headers)
    assert [player["name"] for player in taken.json()["players"]] == ["Soren", "Bo"]


@pytest.mark.parametrize("locale", WORDS)
def test_a_page_asks_in_a_dialog_and_what_was_typed_stays(yatzy, server, phone, locale):
    yatzy("record Søren=700")
    yatzy("new-game Anna Bo")
    yatzy("score chance 22")
    page = phone(server.link()["url"], locale=locale)
    page.goto(f"{server.url}games/2")
    open_more(page)
    page.fill("#late", "Soren")
    join = page.locator("#joining button")
    dialog = page.locator("#doubt")
    join.tap()
    expect(dialog).to_contain_text(WORDS[locale]["near"])
    go_back = dialog.locator("form > button")
    go_back.tap()
    expect(dialog).to_be_hidden()
    expect(page.locator("#late")).to_have_value("Soren")

    after_a_moment(page)
    join.tap()
    dialog.get_by_role("button", name="Søren", exact=True).tap()
    expect(page.locator(".players")).to_contain_text("Søren")
    page.tap("#undo")
    expect(page.locator(".players")).not_to_contain_text("Søren")
    assert yatzy.box(0, "chance") == 22


@pytest.mark.parametrize("locale", WORDS)
def test_a_doubt_about_a_waiting_sheet_holds_up_nothing_else(yatzy, server, phone, locale):
    yatzy("draw Friday Anna Bo")
    yatzy("new-game Carl Dorte")
    page = phone(server.link()["url"], locale=locale)

    # A sheet with a doubtfully low total is sent while there is no connection.
    page.goto(f"{server.url}games/1?sheet")
    first_total, second_total = page.locator("[name=total]").all()
    first_total.fill("700")
    second_total.fill("250")
    page.route("**/result?page", lose_the_request)
    page.tap("#sheet .primary")
    expect(page.locator("#unsent .offline")).to_be_visible()

    # The connection comes back in another game, which Erik joins while the question waits.
    page.goto(f"{server.url}games/2")
    page.unroute("**/result?page")
    question = page.get_by_role("button", name=WORDS[locale]["see"])
    expect(question).to_be_visible()
    open_more(page)
    page.fill("#late", "Erik")
    page.tap("#joining button")
    expect(page.locator(".players")).to_contain_text("Erik")

    question.tap()
    tap(page, WORDS[locale]["as_typed"])
    expect(page.locator("#unsent li")).to_have_count(0)
    assert [player["total"] for player in yatzy.json("board --game 1")["players"]] == [700, 250]


def test_a_late_sheet_on_a_phone_goes_to_its_table(yatzy, server, phone):
    yatzy("draw Friday Anna Bo --date 2026-01-09")
    page = phone(server.link()["url"])
    page.get_by_text("New game").tap()
    tap(page, "Anna")
    tap(page, "Bo")
    page.get_by_text("It was played on paper").tap()
    tap(page, "Type its sheet in")
    tap(page, "Yes, it is that table's sheet")
    expect(page.locator("h1")).to_have_text("Table 1")
    expect(page.locator("#sheet h3").first).to_be_visible()
    assert len(yatzy.totals()) == 1

"""The pages in Chromium, at a phone's size."""

import pytest
from playwright.sync_api import expect
from tapping import box, says, tap, throw, warns, whose

from yatzy_cli.render.html.pages import qr_image


def entries(yatzy):
    return len(yatzy.json("log --game 1")["entries"])


def test_a_family_starts_a_game_and_scores(yatzy, server, phone):
    yatzy("record Anna=700 Bo=701")
    page = phone(server.link()["url"])
    page.get_by_text("New game").tap()
    page.get_by_role("button", name="Bo").tap()
    page.get_by_label("Someone else").fill("<b>Åse")
    page.get_by_text("Start the game").tap()
    expect(whose(page)).to_have_text("Bo")
    watcher = phone(page.url, locale="da-DK")
    expect(watcher.locator("#faces")).to_be_hidden()

    throw(page, "66655")
    expect(box(page, "full_house", 2)).to_have_text("28")
    box(page, "full_house", 2).dblclick()
    expect(page.locator("#status")).to_contain_text("Saved. Bo, Full house in column 2: 28")
    expect(whose(watcher)).to_have_text("<b>Åse")
    expect(watcher.locator(".board")).to_contain_text("Hus")
    assert len(yatzy.json("log")["entries"]) == 1

    def choose(field, column, label):
        page.wait_for_timeout(360)
        box(page, field, column).tap()
        page.wait_for_timeout(360)  # Sooner, a tap counts as the second of a double one.
        page.locator("#values").get_by_role("button", name=label).tap()
        says(page, "Saved.")

    choose("fours", 1, "−4")
    expect(whose(page)).to_have_text("Bo")
    choose("full_house", 2, "strike")
    expect(page.locator("#status")).to_contain_text("Corrected")
    page.locator(".players").get_by_text("Åse").tap()
    expect(page.locator(".owner")).to_contain_text("Next: Bo")
    choose("chance", 3, "23")
    expect(page.locator("#status")).to_contain_text("Åse, Chance")
    assert [yatzy.box(0, "full_house", 2), yatzy.box(1, "fours"), yatzy.box(1, "chance", 3)] == [0, 8, 23]
    page.wait_for_timeout(360)
    page.locator("#undo").tap()
    expect(page.locator("#status")).to_contain_text("Taken back")

    tap(page, "Share")
    expect(page.locator("#code img")).to_have_attribute("src", qr_image(server.link(2)["url"]))
    second = phone(server.link(2)["url"])
    expect(second.locator("#faces")).to_be_visible()


@pytest.mark.parametrize("rules", ["", "--rules classic", "--rules six-dice", "--rules maxi", "--dice 6 --columns 6"])
def test_every_rule_set_fits_a_narrow_phone(yatzy, server, phone, rules):
    yatzy(f"new-game Anna Christoffer Marie-Louise Bo Åse {rules}")
    page = phone(server.link(1)["url"])
    dice = "66655443"[: page.locator("#tray button").count()]
    throw(page, dice)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert min(box(page, "chance").bounding_box()[side] for side in ("width", "height")) >= 32
    box(page, "chance").tap()
    expect(whose(page)).to_have_text("Christoffer")
    says(page, "Saved.")
    assert yatzy.box(0, "chance") == sum(map(int, dice))


def test_an_entry_waits_for_the_server_and_is_written_once(game, server, phone):
    page = phone(server.link(1)["url"])
    throw(page, "66655")
    server.kill()
    box(page, "full_house").tap()
    expect(page.locator("#unsent")).to_contain_text("Anna, Full house")
    server.start()
    expect(page.locator("#status")).to_contain_text("Saved.")

    # This one arrives, but its answers are lost until the page has been opened again.
    page.route("**/boxes?page", lambda route: (route.fetch(), route.abort()))
    throw(page, "12345")
    box(page, "small_straight").tap()
    expect(page.locator(".players")).to_contain_text("15")
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    expect(whose(page)).to_have_text("Åse")
    expect(page.locator("#unsent")).to_be_hidden()
    assert entries(game) == 2
    game("score chance 20")
    expect(whose(page)).to_have_text("Anna")
    expect(page.locator("#offline")).to_be_hidden()


def test_a_tournament_from_the_table_to_the_wall(yatzy, server, phone):
    yatzy("tournament new Cup Anna Bo Åse Søren --table-size 2 --final 2")
    (one, other), _second = (each["players"] for each in yatzy.json("tournament next Cup")["rounds"][0]["tables"])
    wall = phone(f"{server.url}projector/Cup?seconds=0.3", viewport={"width": 1280, "height": 720})
    player = phone(server.url)
    player.get_by_text("Find your table").tap()
    player.get_by_label("Your name").fill(one[:3].lower())
    expect(player.locator(".seats li:visible")).to_have_count(1)
    player.locator(".seats li:visible").tap()
    expect(player.locator(".tile")).to_contain_text("Table 1")

    table = phone(server.link(1)["url"])
    table.get_by_role("button", name="Send in the paper sheet").tap()
    first = table.get_by_role("group", name=one)
    for label, text in {"Column 1": "251", "Column 2": "230", "Column 3": "262", "Total": "734"}.items():
        first.get_by_label(label).fill(text)
    table.get_by_role("group", name=other).get_by_label("no-show").check()
    yatzy("tournament record Cup 2 600 601")
    tap(table, "Send the result")
    warns(table, "add up to 743, not 734")
    first.get_by_label("Total").fill("743")
    tap(table, "Send the result")
    expect(table.get_by_text("waits for the organiser")).to_be_visible()
    expect(player.locator(".cards")).to_contain_text("743")
    expect(wall.locator(".standings .line")).to_be_visible()

    desk = phone(server.link()["url"])
    desk.goto(f"{server.url}desk/Cup")
    desk.get_by_text("Confirm table 1").tap()
    expect(table.get_by_text("The result is in.")).to_be_visible()
    desk.get_by_label("Table 2").tap()
    desk.get_by_label("Total").first.fill("610")
    desk.get_by_text("Replace the result").tap()
    expect(desk.locator("#status")).to_contain_text("Saved.")
    assert [each["total"] for each in yatzy.json("board --game 2")["players"]] == [610, 601]


def test_the_chances_are_shown_on_request_and_follow_the_game(game, server, phone):
    page = phone(f"{server.url}games/1")
    assert "%" not in page.inner_text("body")
    page.get_by_role("link", name="Chances").click()
    expect(page.locator("tbody tr").first).to_contain_text("33%", timeout=120_000)
    game("score y 50")
    expect(page.locator("figure.chart")).to_have_count(2)
    expect(page.locator("tbody tr").first).not_to_contain_text("33%")


def test_a_running_tournament_game_has_no_chances(yatzy, server):
    yatzy("tournament new Cup Anna Bo Carl Dorte --rounds 1")
    yatzy("tournament next Cup")
    assert "/chances" not in server.get("/games/1").text
    assert server.get("/games/1/chances").status_code == 403

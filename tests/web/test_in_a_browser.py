"""The pages in Chromium, at a phone's size."""

import pytest
from playwright.sync_api import expect
from tapping import after_a_moment, box, lose_the_answer, says, tap, throw, warns, whose

from yatzy_cli.render.html.pages import qr_image


def pick_a_value(page, field, column, label):
    """Score without dice: tap the box, and then one of the values that it offers."""
    after_a_moment(page)
    box(page, field, column).tap()
    after_a_moment(page)
    page.locator("#values").get_by_role("button", name=label).tap()
    says(page, "Saved.")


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

    # Bo's double tap scores once, and the watcher sees it in Danish.
    throw(page, "66655")
    expect(box(page, "full_house", 2)).to_have_text("28")
    box(page, "full_house", 2).dblclick()
    says(page, "Saved. Bo, Full house in column 2: 28")
    expect(whose(watcher)).to_have_text("<b>Åse")
    expect(watcher.locator(".board")).to_contain_text("Hus")
    assert len(yatzy.json("log")["entries"]) == 1

    # Åse scores, Bo's full house is struck, and Åse scores again out of turn.
    pick_a_value(page, "fours", 1, "−4")
    expect(whose(page)).to_have_text("Bo")
    pick_a_value(page, "full_house", 2, "strike")
    says(page, "Corrected")
    page.locator(".players").get_by_text("Åse").tap()
    expect(page.locator(".owner")).to_contain_text("Next: Bo")
    pick_a_value(page, "chance", 3, "23")
    says(page, "Åse, Chance")
    assert yatzy.box(0, "full_house", 2) == 0
    assert yatzy.box(1, "fours") == 8
    assert yatzy.box(1, "chance", 3) == 23

    after_a_moment(page)
    page.locator("#undo").tap()
    says(page, "Taken back")

    tap(page, "Share")
    expect(page.locator("#code img")).to_have_attribute("src", qr_image(server.link(2)["url"]))
    second_phone = phone(server.link(2)["url"])
    expect(second_phone.locator("#faces")).to_be_visible()


@pytest.mark.parametrize(
    ("rules", "dice", "points"),
    [
        pytest.param("", "66655", 28, id="standard"),
        pytest.param("--rules classic", "66655", 28, id="classic"),
        pytest.param("--rules six-dice", "666554", 32, id="six_dice"),
        pytest.param("--rules maxi", "666554", 32, id="maxi"),
        pytest.param("--dice 6 --columns 6", "666554", 32, id="six_dice_and_six_columns"),
    ],
)
def test_every_rule_set_fits_a_narrow_phone(yatzy, server, phone, rules, dice, points):
    yatzy(f"new-game Anna Christoffer Marie-Louise Bo Åse {rules}")
    page = phone(server.link(1)["url"])
    throw(page, dice)
    phones_width = 360
    assert page.evaluate("document.documentElement.scrollWidth") == phones_width
    fingertip = 32
    size = box(page, "chance").bounding_box()
    assert size["width"] >= fingertip
    assert size["height"] >= fingertip

    box(page, "chance").tap()
    expect(whose(page)).to_have_text("Christoffer")
    says(page, "Saved.")
    assert yatzy.box(0, "chance") == points


def test_an_entry_waits_for_the_server_and_is_written_once(game, server, phone):
    page = phone(server.link(1)["url"])
    throw(page, "66655")
    server.kill()
    box(page, "full_house").tap()
    expect(page.locator("#unsent")).to_contain_text("Anna, Full house")
    server.start()
    expect(page.locator("#status")).to_contain_text("Saved.")

    # This one arrives, but its answers are lost until the page has been opened again.
    page.route("**/boxes?page", lose_the_answer)
    throw(page, "12345")
    box(page, "small_straight").tap()
    expect(page.locator(".players")).to_contain_text("15")
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    expect(whose(page)).to_have_text("Åse")
    expect(page.locator("#unsent")).to_be_hidden()
    assert len(game.json("log --game 1")["entries"]) == 2
    game("score chance 20")
    expect(whose(page)).to_have_text("Anna")
    expect(page.locator("#offline")).to_be_hidden()


def test_a_tournament_from_the_table_to_the_wall(yatzy, server, phone):
    yatzy("tournament new Cup Anna Bo Åse Søren --table-size 2 --final 2")
    table_1, _table_2 = yatzy.json("tournament next Cup")["rounds"][0]["tables"]
    present, absent = table_1["players"]
    wall = phone(f"{server.url}projector/Cup?seconds=0.3", viewport={"width": 1280, "height": 720})

    # A player finds their table by the first letters of their name.
    player = phone(server.url)
    player.get_by_text("Find your table").tap()
    player.get_by_label("Your name").fill(present[:3].lower())
    expect(player.locator(".seats li:visible")).to_have_count(1)
    player.locator(".seats li:visible").tap()
    expect(player.locator(".tile")).to_contain_text("Table 1")

    # The table sends its sheet, at first with a wrong sum.
    table = phone(server.link(1)["url"])
    table.get_by_role("button", name="Send in the paper sheet").tap()
    seat = table.get_by_role("group", name=present)
    seat.get_by_label("Column 1").fill("251")
    seat.get_by_label("Column 2").fill("230")
    seat.get_by_label("Column 3").fill("262")
    seat.get_by_label("Total").fill("734")
    table.get_by_role("group", name=absent).get_by_label("no-show").check()
    yatzy("tournament record Cup 2 600 601")
    tap(table, "Send the result")
    warns(table, "add up to 743, not 734")
    seat.get_by_label("Total").fill("743")
    tap(table, "Send the result")
    expect(table.get_by_text("waits for the organiser")).to_be_visible()
    expect(player.locator(".cards")).to_contain_text("743")
    expect(wall.locator(".standings .line")).to_be_visible()

    # The organiser confirms table 1, and mends table 2.
    desk = phone(server.link()["url"])
    desk.goto(f"{server.url}desk/Cup")
    desk.get_by_text("Confirm table 1").tap()
    expect(table.get_by_text("The result is in.")).to_be_visible()
    desk.get_by_label("Table 2").tap()
    desk.get_by_label("Total").first.fill("610")
    desk.get_by_text("Replace the result").tap()
    says(desk, "Saved.")
    assert [seated["total"] for seated in yatzy.json("board --game 2")["players"]] == [610, 601]


def test_the_chances_are_shown_on_request_and_follow_the_game(game, server, phone):
    page = phone(f"{server.url}games/1")
    assert "%" not in page.inner_text("body")
    page.get_by_role("link", name="Chances").click()
    expect(page.locator("tbody tr").first).to_contain_text("33%", timeout=120_000)
    game("score yatzy 50")
    expect(page.locator("figure.chart")).to_have_count(2)
    expect(page.locator("tbody tr").first).not_to_contain_text("33%")


def test_a_running_tournament_game_has_no_chances(yatzy, server):
    yatzy("tournament new Cup Anna Bo Carl Dorte --rounds 1")
    yatzy("tournament next Cup")
    assert "/chances" not in server.get("/games/1").text
    assert server.get("/games/1/chances").status_code == 403

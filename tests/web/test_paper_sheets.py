"""A paper sheet's form, at a table and at the desk."""

import pytest
from playwright.sync_api import expect
from tapping import (
    PHONE,
    faults_in_layout,
    hidden_among,
    lose_the_answer,
    lose_the_request,
    open_more,
    says,
    tap,
    warns,
)


def seat(page, name):
    return page.get_by_role("group", name=name, exact=True)


def type_in(page, name, **fields):
    """Fill in a player's part of the form. `Column_1=251` goes in the field that is labelled "Column 1"."""
    for label, number in fields.items():
        seat(page, name).get_by_label(label.replace("_", " ")).fill(str(number))


@pytest.fixture
def desk(yatzy, server, phone):
    """The organiser's phone, which has gone from the desk to the recorded sheet of table 1."""
    yatzy("tournament new Cup Anna Bo Carl --rounds 1 --final 2")
    yatzy("tournament next Cup")
    yatzy("record --game 1 Anna=700 Bo=650 Carl=600")
    page = phone(server.link()["url"], viewport=PHONE)
    page.goto(f"{server.url}desk/Cup")
    page.get_by_label("Table 1").tap()
    return page


def test_an_abandoned_mend_is_marked_and_can_be_dropped(yatzy, desk):
    type_in(desk, "Anna", Total=777)
    desk.go_back()
    desk.get_by_label("Table 1").tap()
    expect(desk.locator("#left-over")).to_be_in_viewport()
    expect(desk.locator("#sheet .draft")).to_contain_text("Not sent. Saved: 700")
    tap(desk, "Drop them")
    expect(seat(desk, "Anna").get_by_label("Total")).to_have_value("700")
    type_in(desk, "Bo", Total=655)
    type_in(desk, "Carl", Total=611)
    seat(desk, "Carl").get_by_text("Drop it").tap()
    tap(desk, "Replace the result")
    says(desk, "Saved.")
    assert yatzy.totals()[0]["totals"] == {"Anna": 700, "Bo": 655, "Carl": 600}


def test_a_mend_that_upsets_the_final_is_a_whole_warning_that_stays_at_the_desk(yatzy, desk):
    yatzy("tournament next Cup")
    type_in(desk, "Carl", Total=690)
    tap(desk, "Replace the result")
    warns(desk, "Carl should have gone through. Bo should not have gone through.")
    assert hidden_among(desk, "#warning p") == []
    assert faults_in_layout(desk) == []
    desk.get_by_text("Back to the desk").tap()
    expect(desk.locator("main .warning")).to_contain_text("the final is already seated")


def test_a_table_goes_over_to_paper_and_a_mistaken_tick_loses_nothing(yatzy, server, phone):
    yatzy("draw Friday Anna Bo")
    key = server.link(1)["key"]
    server.post("/1/entries", key, text="chance 20", version=0)
    page = phone(server.link(1)["url"], viewport=PHONE)
    open_more(page)
    tap(page, "Go over to paper")
    expect(page.locator("#faces")).to_be_hidden()
    type_in(page, "Anna", Column_1=251, Column_2=230, Column_3=262)
    type_in(page, "Bo", Total=600)
    seat(page, "Anna").get_by_label("no-show").check()
    seat(page, "Anna").get_by_label("no-show").uncheck()
    expect(seat(page, "Anna").get_by_label("Column 2")).to_have_value("230")
    tap(page, "Send the result")
    says(page, "Saved.")
    assert yatzy.totals()[0]["totals"] == {"Anna": 743, "Bo": 600}


def test_a_sheets_numbers_stay_with_their_players(yatzy, server, phone):
    yatzy("tournament new Cup Anna Bo Carl --rounds 1")
    yatzy("tournament next Cup")
    yatzy("tournament no-show Cup Carl")
    page = phone(server.link(1)["url"])
    tap(page, "Send in the paper sheet")
    type_in(page, "Anna", Total=701)
    type_in(page, "Carl", Total=703)
    yatzy("tournament swap Cup Anna Bo --round 1")
    yatzy("tournament no-show Cup Bo")
    expect(seat(page, "Bo").get_by_label("no-show")).to_be_checked()
    expect(seat(page, "Anna").get_by_label("Total")).to_have_value("701")
    page.reload()
    tap(page, "Send the result")
    says(page, "Saved.")
    assert yatzy.totals()[0]["totals"] == {"Anna": 701, "Bo": 0, "Carl": 703}


def test_a_sheet_is_locked_on_its_way_and_an_overtaken_draft_is_marked(yatzy, server, phone):
    yatzy("draw Friday Anna Bo")
    drafter = phone(server.link()["url"])
    sender = phone(server.link()["url"])
    for page, total in ((drafter, 600), (sender, 750)):
        page.goto(f"{server.url}games/1?sheet")
        type_in(page, "Anna", Total=total)
        type_in(page, "Bo", Total=total)

    sender.route("**/result?page", lose_the_request)
    tap(sender, "Send the result")
    expect(sender.locator("#unsent")).to_contain_text("The paper sheet: 750 750")
    expect(sender.get_by_label("Total").first).to_be_disabled()

    sender.unroute_all()
    expect(drafter.locator("#left-over")).to_be_visible()
    expect(seat(drafter, "Anna")).to_contain_text("Not sent. Saved: 750")


@pytest.mark.parametrize(
    ("mishap", "finished_games_shown"),
    [
        pytest.param(lose_the_request, 0, id="it_never_arrived"),
        pytest.param(lose_the_answer, 1, id="it_arrived_but_the_answer_was_lost"),
    ],
)
def test_a_sheet_that_is_dropped_on_its_way_does_not_count(yatzy, server, phone, mishap, finished_games_shown):
    yatzy("draw Friday Anna Bo")
    page = phone(server.link(1)["url"])
    tap(page, "Send in the paper sheet")
    type_in(page, "Anna", Total=700)
    type_in(page, "Bo", Total=600)
    page.route("**/result?page", mishap)
    tap(page, "Send the result")
    expect(page.locator("main.finished")).to_have_count(finished_games_shown)

    page.locator("#unsent summary").tap()
    page.locator("#unsent").get_by_text("Drop it").tap()
    says(page, "Saved.")
    assert not yatzy.json("board --game 1")["finished"]
    expect(seat(page, "Anna").get_by_label("Total")).to_have_value("700")

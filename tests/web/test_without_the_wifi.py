"""A tap writes what was on the screen, and the game goes on when the network is slow or gone."""

import re

import pytest
from helpers import turns
from playwright.sync_api import expect
from tapping import (
    after_a_moment,
    box,
    lose_the_answer,
    lose_the_request,
    says,
    show_card,
    slow_down,
    tap,
    tap_dice,
    throw,
    warns,
    whose,
)

from yatzy_cli import load_rules


@pytest.fixture
def table(yatzy, server, phone):
    """The phone that scores a new game of Anna, Søren and Bo."""
    yatzy("new-game Anna Søren Bo")
    return phone(server.link(1)["url"])


def score(page, dice, field, column=1):
    tap_dice(page, dice)
    box(page, field, column).tap()


def saved_turns(yatzy):
    """Return the turns in the store, each like ("Anna", "full_house", "66655")."""
    entries = yatzy.json("log --game 1")["entries"]
    return [(entry["player"], entry["field"], *entry["throws"]) for entry in entries if entry["kind"] == "score"]


def all_is_saved(page):
    expect(page.locator("#unsent")).to_be_hidden()
    expect(page.locator(".row .waiting")).to_have_count(0)


def test_turns_that_are_tapped_with_no_network_go_to_their_players(yatzy, table):
    table.context.set_offline(True)
    tap_dice(table, "66666")
    show_card(table, "Søren")
    box(table, "yatzy").tap()
    show_card(table, "Bo")
    score(table, "12345", "small_straight")
    expect(table.locator("#unsent summary")).to_contain_text(
        "No connection. Waiting to be saved: 2", use_inner_text=True
    )
    assert "Saved" not in table.locator("#dock").inner_text()
    show_card(table, "Søren")
    expect(box(table, "yatzy")).to_have_text("66666")
    table.context.set_offline(False)
    all_is_saved(table)
    assert saved_turns(yatzy) == [("Søren", "yatzy", "66666"), ("Bo", "small_straight", "12345")]
    expect(box(table, "yatzy")).to_have_text("50")


def test_whole_rounds_follow_the_turn_and_outlive_the_page(yatzy, server, table):
    two_rounds = [
        ("Anna", "chance", "66543"),
        ("Søren", "chance", "66543"),
        ("Bo", "chance", "66543"),
        ("Anna", "full_house", "22333"),
        ("Søren", "full_house", "22333"),
        ("Bo", "full_house", "22333"),
    ]
    table.context.set_offline(True)
    for name, field, dice in two_rounds:
        expect(whose(table)).to_have_text(name)
        score(table, dice, field)

    # The page is left, and is opened again while the turns still cannot be sent.
    table.goto("about:blank")
    table.context.set_offline(False)
    table.route("**/boxes?page", lose_the_request)
    table.goto(f"{server.url}games/1")
    expect(table.locator("#unsent li")).to_have_count(6)
    expect(box(table, "full_house")).to_have_text("22333")

    table.unroute_all()
    all_is_saved(table)
    assert saved_turns(yatzy) == two_rounds


def test_a_slow_network_does_not_change_whose_card_it_is(yatzy, table):
    slow_down(table)
    tap_dice(table, "66655")
    show_card(table, "Søren")
    show_card(table, "Anna")
    box(table, "full_house").tap()
    show_card(table, "Bo")
    tap_dice(table, "1234")
    says(table, "Saved. Anna")
    expect(table.locator(".players")).to_contain_text("28")
    score(table, "5", "small_straight")
    says(table, "Saved. Bo")
    assert saved_turns(yatzy) == [("Anna", "full_house", "66655"), ("Bo", "small_straight", "12345")]


def test_a_turn_that_no_longer_fits_is_named_and_kept_until_it_is_dropped(yatzy, table):
    table.context.set_offline(True)
    score(table, "66655", "full_house")
    score(table, "12345", "small_straight")
    score(table, "44412", "fours")
    yatzy("score Anna full_house 22333")
    yatzy("score Søren chance 12346")
    table.context.set_offline(False)
    named = table.locator("#unsent .warning p")
    expect(named).to_have_text(
        [
            "Anna, Full house in column 1: 66655 That box now holds 13.",
            "Søren, Small straight in column 1: 12345 A turn was scored for Søren on another screen meanwhile.",
        ]
    )
    expect(table.locator("#unsent li")).to_have_count(2)
    assert saved_turns(yatzy)[2:] == [("Bo", "fours", "44412")]
    table.reload()
    expect(named.first).to_be_visible()
    table.wait_for_timeout(700)  # A list that has just opened takes no taps.
    table.get_by_role("button", name="Drop it").first.tap()
    expect(named).to_have_count(1)
    assert len(saved_turns(yatzy)) == 3


def test_undo_takes_back_the_turn_that_was_last_tapped(yatzy, server, table):
    # The first turn arrives, but its answers are lost. The second is never sent.
    table.route("**/boxes?page", lose_the_answer)
    score(table, "66655", "full_house")
    expect(table.locator(".players")).to_contain_text("28")
    score(table, "12345", "small_straight")
    for name in ("Søren", "Anna"):
        tap(table, "Undo")
        expect(whose(table)).to_have_text(name)
    score(table, "66655", "two_pairs")
    table.unroute_all(behavior="ignoreErrors")
    all_is_saved(table)
    assert yatzy.box(0, "full_house") is None
    assert yatzy.box(0, "two_pairs") == 22
    assert yatzy.box(1, "small_straight") is None


def test_an_undo_that_has_waited_leaves_another_phones_turn(yatzy, table):
    score(table, "66655", "full_house")
    all_is_saved(table)
    table.context.set_offline(True)
    tap(table, "Undo")
    expect(whose(table)).to_have_text("Anna")
    expect(table.locator("#unsent")).to_contain_text("No connection")
    yatzy("score chance 20")
    table.context.set_offline(False)
    expect(table.locator("#unsent .warning")).to_contain_text("Undo: Anna, Full house")
    assert yatzy.box(0, "full_house") == 28
    assert yatzy.box(1, "chance") == 20


def test_dice_stay_with_their_card_unless_its_turn_is_scored_elsewhere(yatzy, table):
    throw(table, "66655")
    yatzy("score Bo chance 20")
    expect(table.locator(".players")).to_contain_text("20")
    expect(table.locator(".offer").first).to_be_visible()
    yatzy("score Anna chance 21")
    warns(table, "from another screen")
    expect(table.locator("#tray :enabled")).to_have_count(0)
    expect(whose(table)).to_have_text("Søren")


def test_an_extra_yatzy_is_shown_where_it_may_go(yatzy, server, phone):
    yatzy("new-game Anna --rules american")
    yatzy("score yatzy 66666")
    page = phone(server.link(1)["url"])
    throw(page, "66666")
    box(page, "yatzy").tap()
    warns(page, "It must go in Sixes")
    box(page, "sixes").tap()
    says(page, "Repeat bonus: +100")
    refusal = server.post("/1/boxes", server.link(1)["key"], seat=0, field="yatzy", column=1, value="55555", version=2)
    assert refusal.json()["error"]["code"] == "box_not_allowed"
    assert yatzy.json("board")["players"][0]["total"] == 50 + 30 + 100  # These are the Yatzy, the sixes and the bonus.


def test_the_second_of_a_double_tap_lands_on_nothing(yatzy, table):
    table.evaluate("document.addEventListener('click', (tap) => { window.reached = tap.target.textContent; })")
    box(table, "fours").tap()
    after_a_moment(table)
    table.locator("#values").get_by_role("button", name="+4").dblclick()
    says(table, "Saved. Anna, Fours")
    assert table.evaluate("window.reached").startswith(("+4", "4 × 4"))
    expect(table.locator("dialog[open]")).to_have_count(0)


def test_a_card_that_has_changed_hands_takes_no_turn_of_its_former_player(yatzy, server):
    yatzy("new-game Anna Bo")
    key = server.link()["key"]
    annas_id = re.search(r'data-player="([^"]*)"', server.get("/games/1").text)[1]
    card_as_seen = {"player": annas_id, "filled": 0, "held": ""}
    annas_turn = {"seat": 0, "field": "chance", "column": 1, "value": "20", "seen": card_as_seen}

    # Carl takes over Anna's card.
    question = server.post("/1/name?page", key, old="Anna", new="Carl").json()["error"]["doubts"][0]
    only_this_game = question["answers"][0]["value"]
    server.post("/1/name", key, old="Anna", new="Carl", answers={question["id"]: only_this_game})
    refusal = server.post("/1/boxes", key, **annas_turn)
    assert refusal.json()["error"]["message"] == "That seat has changed hands meanwhile."

    yatzy("undo")
    assert server.post("/1/boxes", key, **annas_turn).status_code == 200


def test_a_last_turn_that_is_undone_with_no_network_never_closes_the_game(yatzy, server, phone):
    yatzy("tournament new Cup Anna Bo --rules classic")
    yatzy("tournament next Cup")
    *all_but_the_last_turn, _last_turn = turns(2, rules=load_rules("classic"))
    yatzy("play --game 1", stdin="\n".join(all_but_the_last_turn))
    page = phone(server.link(1)["url"])
    page.context.set_offline(True)
    score(page, "66665", "yatzy")
    expect(page.locator("#unsent .offline")).to_be_visible()
    tap(page, "Undo")
    score(page, "66666", "yatzy")
    page.context.set_offline(False)
    expect(page.locator("main.finished")).to_be_attached()
    _player, field, dice = saved_turns(yatzy)[-1]
    assert (field, dice) == ("yatzy", "66666")


def test_a_request_that_comes_after_it_was_taken_back_writes_nothing(game, server):
    key = server.link(1)["key"]
    assert server.post("/1/take-back", key, takes_back="late").status_code == 200
    assert server.post("/1/entries", key, text="yatzy 50", version=0, request="late").status_code == 200
    assert game.box(0, "yatzy") is None


def test_dice_that_another_phone_has_scored_are_not_saved_twice(yatzy, table):
    table.context.set_offline(True)
    for dice, field in (("11123", "ones"), ("66654", "sixes"), ("22234", "twos"), ("22234", "chance")):
        show_card(table, "Anna")
        score(table, dice, field)
    yatzy("score Anna sixes.2 45666")
    table.context.set_offline(False)
    expect(table.locator("#unsent li:not(.warning)")).to_have_count(0)
    expect(table.locator("#unsent .warning")).to_contain_text(["11123 A turn was scored", "66654 These dice were"])
    table.wait_for_timeout(700)  # A list that has just opened takes no taps.
    table.get_by_role("button", name="Save it too").first.tap()
    says(table, "Saved. Anna, Ones")
    assert [field for _name, field, _dice in saved_turns(yatzy)] == ["sixes", "twos", "chance", "ones"]

"""Nothing large happens on one tap. It is asked about first, and it means only what was shown."""

import pytest
from playwright.sync_api import expect
from tapping import after_a_moment, open_more, says, tap, warns


@pytest.fixture
def organiser(server, phone):
    """Opens a page on a phone that has the organiser's key."""

    def open_page(path):
        page = phone(server.link()["url"])
        page.goto(server.url + path)
        return page

    return open_page


def answer(page, label):
    after_a_moment(page)
    page.locator("#doubt").get_by_role("button", name=label).tap()


def asks(page, text):
    expect(page.locator("#doubt[open]")).to_contain_text(text)


def test_cancelling_a_draw_asks_first(yatzy, organiser):
    yatzy("draw Friday Anna Bo Carl")
    page = organiser("night?league=Friday")
    open_more(page)
    tap(page, "Cancel the draw")
    asks(page, "will be deleted: 1 table, with ")
    answer(page, "Go back")
    assert len(yatzy.totals()) == 1
    tap(page, "Cancel the draw")
    answer(page, "Cancel the draw")
    expect(page.locator(".ticks :checked")).to_have_count(3)
    assert yatzy.totals() == []


def test_a_cancelling_that_has_waited_leaves_a_newer_draw(yatzy, organiser):
    yatzy("draw Friday Anna Bo Carl")
    page = organiser("night?league=Friday")
    open_more(page)
    page.context.set_offline(True)
    tap(page, "Cancel the draw")
    expect(page.locator("#unsent .offline")).to_be_visible()
    yatzy("draw Friday --undo")
    yatzy("draw Friday Anna Bo")
    page.context.set_offline(False)
    expect(page.locator("#unsent .warning")).to_contain_text("That draw has been cancelled already")
    assert len(yatzy.totals()) == 1


def test_a_draw_with_nobody_ticked_is_refused(yatzy, organiser):
    yatzy("draw Friday Anna Bo")
    yatzy("record --game 1 Anna=700 Bo=600")
    page = organiser("night?league=Friday")
    for name in ("Anna", "Bo"):
        page.get_by_label(name).uncheck()
    tap(page, "Draw the tables")
    warns(page, "Nobody is ticked")
    assert len(yatzy.totals()) == 1


def test_a_night_has_its_draw_its_rounds_and_what_is_left_of_an_earlier_one(yatzy, organiser):
    yatzy("draw Friday Anna Bo --date 2026-01-09")
    page = organiser("night?league=Friday")
    expect(page.locator("#unfinished")).to_contain_text("Round 1 · 2026-01-09")
    tap(page, "Draw the tables")
    expect(page.get_by_text("The sheets, as a PDF")).to_be_visible()
    yatzy("record --game 2 Anna=700 Bo=600")
    yatzy("draw Friday")
    expect(page.locator("main h2")).to_contain_text(["Round 2", "Round 1", "Round 1 · 2026-01-09"])
    expect(page.locator(".cards a").nth(1)).to_contain_text("Anna 700")


@pytest.fixture
def wrong_player(yatzy, organiser):
    """Dorte was picked for game 3, and has scored in it. It was Carl who played."""
    yatzy("record Anna=700 Dorte=600")
    yatzy("record Anna=710 Carl=610")
    yatzy("new-game Dorte Anna")
    yatzy("score chance 22")
    page = organiser("games/3")
    open_more(page)
    page.get_by_label("The name on the card").select_option("Dorte")
    return page


def mend(page, name):
    page.get_by_label("The right name").fill(name)
    tap(page, "Mend", exact=True)


def test_the_wrong_player_is_changed_in_this_game_alone(yatzy, other, wrong_player):
    yatzy.copy_to(other)
    mend(wrong_player, "Carl")
    asks(wrong_player, "Dorte has 2 games")
    answer(wrong_player, "Only this game")
    expect(wrong_player.locator(".players")).to_contain_text("Carl")
    expected = [{"Anna": 700, "Dorte": 600}, {"Anna": 710, "Carl": 610}, {"Carl": 22, "Anna": 0}]
    assert [game["totals"] for game in yatzy.totals()] == expected
    assert "Carl takes over the card of Dorte" in yatzy("log").out
    assert "Dorte" in yatzy.refused("score Dorte yatzy 50")
    assert other.take_in(yatzy)["conflicts"] == []
    assert [game["totals"] for game in other.totals()] == expected
    yatzy("undo")
    assert yatzy.totals()[-1]["totals"] == {"Dorte": 22, "Anna": 0}


@pytest.mark.parametrize(
    ("name", "label"),
    [
        pytest.param("Dorthe", "Dorte is called Dorthe", id="a_new_name_renames_her"),
        pytest.param("Carl", "are one person", id="a_known_name_merges_the_two"),
    ],
)
def test_a_name_is_changed_everywhere_once_that_is_the_answer(yatzy, wrong_player, name, label):
    mend(wrong_player, name)
    asks(wrong_player, "Dorte has 2 games")

    # She gets one more game while the question is open, so it is asked again.
    yatzy("record Dorte=650 Bo=640")
    answer(wrong_player, label)
    asks(wrong_player, "Dorte has 3 games")

    answer(wrong_player, label)
    expect(wrong_player.locator(".players")).to_contain_text(name)
    assert yatzy.totals()[0]["totals"] == {"Anna": 700, name: 600}


def test_a_name_with_no_other_game_is_forgotten_with_its_card_and_comes_back_on_undo(yatzy, wrong_player):
    yatzy("new-game Anna Frar")
    wrong_player.goto(wrong_player.url.replace("games/3", "games/4"))
    open_more(wrong_player)
    wrong_player.get_by_label("The name on the card").select_option("Frar")
    mend(wrong_player, "Carl")
    answer(wrong_player, "Only this game")
    expect(wrong_player.locator(".players")).to_contain_text("Carl")
    assert "Frar" not in yatzy("player list").out
    yatzy("undo")
    assert "Frar" in yatzy("player list").out
    yatzy("check")


def test_two_who_have_met_are_not_offered_to_be_one(yatzy, wrong_player):
    yatzy("record Dorte=650 Carl=640")
    mend(wrong_player, "Carl")
    expect(wrong_player.locator("#doubt .answers button")).to_have_text(["Only this game: it was Carl who played"])
    answer(wrong_player, "Only this game")
    expect(wrong_player.locator(".players")).to_contain_text("Carl")


def test_deleting_a_game_means_the_game_as_it_was_shown(game, organiser):
    page = organiser("games/1")
    open_more(page)
    tap(page, "Delete the game")
    asks(page, "Game 1 will no longer count: Anna 0, Søren 0 and Åse 0")
    game("score yatzy 50")
    answer(page, "Delete the game")
    warns(page, "Someone else has changed")
    assert len(game.totals()) == 1


def test_a_player_and_a_league_that_were_added_by_mistake_are_removed(yatzy, server, organiser):
    yatzy("record Anna=700 Bo=600 --league Friday")
    yatzy("new-game Anna Bo Zed --league Oops")
    yatzy("new-game Anna Zed")
    yatzy("delete 3")  # Zed stays in the club, since this game may be restored.
    page = organiser("games/2")
    open_more(page)
    page.locator(".seated li", has_text="Zed").get_by_text("Remove").tap()
    expect(page.locator(".players")).not_to_contain_text("Zed")
    page.get_by_label("League").select_option("Friday")
    tap(page, "Move", exact=True)
    expect(page.locator("#subtitle")).to_contain_text("Friday")
    for path, label in (("players/Zed", "Delete the player"), ("standings/Oops", "Delete the league")):
        page.goto(server.url + path)
        page.evaluate("document.querySelector('#more')?.setAttribute('open', '')")
        tap(page, label)
        answer(page, label)
        says(page, "Saved.")
    assert [player["name"] for player in yatzy.json("player list")["players"]] == ["Anna", "Bo"]
    assert [(league["name"], league["games"]) for league in yatzy.json("league list")["leagues"]] == [("Friday", 2)]


def test_asking_twice_for_a_rematch_gives_the_same_game_unless_it_was_deleted(yatzy, server):
    yatzy("record Anna=700 Bo=600")
    key = server.link()["key"]
    assert server.post("/1/rematch", key).json()["id"] == 2
    assert server.post("/1/rematch", key).json()["id"] == 2
    yatzy("delete 2")
    assert server.post("/1/rematch", key).json()["id"] == 3

"""A family's evening and a club's night, with no command after `serve`."""

from helpers import pdf_pages
from playwright.sync_api import expect
from tapping import box, says, slow_down, tap, throw, whose


def fill_sheet(page, totals):
    for seat, total in zip(page.locator("#sheet fieldset").all(), totals, strict=True):
        seat.get_by_label("Total").fill(str(total))
    tap(page, "the result")
    says(page, "Saved.")


def downloaded(page, part):
    with page.expect_download() as download:
        part.tap()
    return pdf_pages(download.value.path())


def test_a_familys_evening(yatzy, server, phone):
    page = phone(server.link()["url"])
    assert "Yatzy" in downloaded(page, page.get_by_text("A blank sheet"))[0]
    page.get_by_text("New game").tap()
    page.get_by_label("Someone else").fill("Ib, Evaa, Ole")
    page.get_by_label("Rules").select_option("american")
    tap(page, "Start the game")
    expect(whose(page)).to_have_text("Ib")
    television = phone(f"{server.url}games/1", viewport={"width": 1920, "height": 1080})

    page.get_by_text("Add a player, mend a name, delete the game").tap()
    page.get_by_label("comes late").fill("Mormor")
    tap(page, "Join")
    says(page, "New player: Mormor")
    expect(page.get_by_label("comes late")).to_have_value("")
    page.get_by_label("A misspelt name").select_option("Evaa")
    page.get_by_label("The right name").fill("Eva")
    tap(page, "Rename")
    expect(page.locator(".players")).not_to_contain_text("Evaa")
    tap(page, "Ole leaves")
    expect(television.locator(".board thead")).to_contain_text("EvaOle (no-show)Mormor")
    tap(page, "Delete the game")
    expect(page.locator("#faces")).to_be_hidden()
    tap(page, "Restore the game")

    throw(page, "66665")
    tap(page, "Hint")
    expect(page.locator("#advice .lines")).to_contain_text("Keep 6 6 6 6", timeout=120_000)
    tap(page, "Close")
    box(page, "four_of_a_kind").tap()
    says(page, "Saved. Ib, Four of a kind")
    yatzy("record --game 1 Eva=250 Mormor=240")  # The rest of the game is no part of this test.
    yatzy(
        "play --game 1",
        stdin="\n".join(
            f"{field} 0"
            for field in yatzy.json("board --game 1")["players"][0]["columns"][0]["boxes"]
            if field != "four_of_a_kind"
        ),
    )
    assert "Eva" in downloaded(page, page.get_by_text("As a PDF"))[0]
    page.get_by_text("Review").tap()
    expect(page.locator(".panel").first).to_contain_text("Ib", timeout=120_000)
    page.go_back()
    tap(page, "Rematch")
    for screen in (page, television):
        expect(screen.locator("h1")).to_have_text("Game 2")

    page.goto(f"{server.url}new")
    page.get_by_label("Someone else").fill("Ib, Mormo")
    page.get_by_text("It was played on paper").tap()
    page.get_by_label("The day").fill("2026-01-02")
    tap(page, "Type its sheet in")
    tap(page, "Mormo is a new player")
    expect(page.locator("#sheet legend").first).to_be_in_viewport()
    fill_sheet(page, [700, 701])
    page.get_by_text("Add a player, mend a name, delete the game").tap()
    page.get_by_label("A misspelt name").select_option("Mormo")
    page.get_by_label("The right name").fill("Mormor")
    tap(page, "It is that player")
    expect(page.locator(".board thead")).to_contain_text("Mormor")
    assert yatzy.totals()[-1] == {"date": "2026-01-02", "totals": {"Ib": 700, "Mormor": 701}}


def test_a_clubs_night(yatzy, server, phone):
    page = phone(server.link()["url"], viewport={"width": 360, "height": 640})
    page.get_by_text("A new league's night").tap()
    page.get_by_label("The league's name").fill("Fredag & co")
    page.get_by_label("Newcomers").fill("Anna, Bo, Carl, Dorte, Erik")
    tap(page, "Draw the tables")
    tap(page, "Cancel the draw")
    expect(page.locator(".ticks :checked")).to_have_count(5)
    page.get_by_label("Newcomers").fill("Freja")
    tap(page, "Draw the tables")
    sheets = downloaded(page, page.get_by_text("The sheets, as a PDF"))
    assert ["Score on a phone" in sheet for sheet in sheets] == [True, True]
    for table in (1, 2):
        page.get_by_text(f"Table {table}").tap()
        tap(page, "Send in the paper sheet")
        fill_sheet(page, [700, 650, 600])
        page.locator("#subtitle a").tap()
    expect(page.locator(".ticks :checked")).to_have_count(6)
    page.get_by_role("link", name="Standings").tap()
    assert "Freja" in downloaded(page, page.get_by_text("As a PDF"))[0]
    assert sorted(row["points"] for row in yatzy.rows("'Fredag & co'").values()) == [0, 0, 3, 3, 6, 6]


def test_a_tap_waits_for_the_card_that_was_asked_for(game, server, phone):
    page = phone(server.link(1)["url"])
    throw(page, "66655")
    slow_down(page)
    page.locator(".players").get_by_text("Åse").tap()
    box(page, "full_house").tap()
    says(page, "Saved. Åse, Full house")
    assert [game.box(seat, "full_house") for seat in range(3)] == [None, None, 28]


def test_a_watcher_can_follow_the_turn_again_and_hears_of_an_undo(game, server, phone):
    page = phone(server.link(1)["url"])
    page.locator(".players").get_by_text("Åse").tap()
    page.get_by_text("Anna is next").tap()
    game("score chance 20")
    expect(whose(page)).to_have_text("Søren")
    game("undo")
    says(page, "Taken back: Anna, Chance")


def test_every_page_knows_what_waits(game, server, phone):
    page = phone(server.link()["url"])
    page.goto(f"{server.url}games/1")
    page.route("**/api/games?page", lambda route: route.abort())
    page.route("**/link", lambda route: route.abort())
    tap(page, "Share")
    says(page, "No connection")
    throw(page, "66655")
    page.route("**/boxes?page", lambda route: route.abort())
    box(page, "full_house").tap()
    page.goto(f"{server.url}players")
    expect(page.locator("#unsent")).to_contain_text("Game 1: Anna, Full house")
    page.unroute("**/boxes?page")
    says(page, "Saved. Anna")

    page.goto(f"{server.url}new")
    tap(page, "Anna")
    tap(page, "Start the game")
    says(page, "Not saved yet")
    page.goto(server.url)
    page.unroute_all()
    page.get_by_text("New game", exact=True).dispatch_event("click")
    expect(page.locator("#unsent")).to_contain_text("New game: Anna")
    tap(page, "Drop it")
    expect(page.locator("#unsent p")).to_have_count(0)
    assert len(game.totals()) == 1


def test_a_deleted_game_is_restored_from_its_page(game, server, phone):
    game("new-game Carl")
    deleted = server.link(2)["url"]
    game("delete 2")
    organiser = phone(server.link()["url"])
    organiser.goto(deleted)
    tap(organiser, "Restore the game")
    expect(whose(organiser)).to_have_text("Carl")


def test_a_sheets_numbers_stay_with_their_players(yatzy, server, phone):
    yatzy("tournament new Cup Anna Bo Carl --rounds 1")
    yatzy("tournament next Cup")
    yatzy("tournament no-show Cup Carl")
    page = phone(server.link(1)["url"])
    tap(page, "Send in the paper sheet")
    for name, total in (("Anna", "701"), ("Carl", "703")):
        page.get_by_role("group", name=name).get_by_label("Total").fill(total)
    yatzy("tournament swap Cup Anna Bo --round 1")
    yatzy("tournament no-show Cup Bo")
    expect(page.get_by_role("group", name="Bo").get_by_label("no-show")).to_be_checked()
    expect(page.get_by_role("group", name="Anna").get_by_label("Total")).to_have_value("701")
    page.reload()
    tap(page, "Send the result")
    says(page, "Saved.")
    assert yatzy.totals()[0]["totals"] == {"Anna": 701, "Bo": 0, "Carl": 703}


def test_a_sheet_is_locked_on_its_way_and_an_old_draft_never_poses_as_the_result(yatzy, server, phone):
    yatzy("draw F Anna Bo")
    early, page = (phone(server.link()["url"]) for _phone in range(2))
    for each, total in ((early, "600"), (page, "750")):
        each.goto(f"{server.url}games/1?sheet")
        for name in ("Anna", "Bo"):
            each.get_by_role("group", name=name).get_by_label("Total").fill(total)
    page.route("**/result?page", lambda route: route.abort())
    tap(page, "Send the result")
    says(page, "Not saved yet")
    page.get_by_label("Total").first.press("Backspace")
    expect(page.get_by_label("Total").first).to_have_value("750")
    page.unroute_all()
    expect(early.get_by_label("Total").first).to_have_value("750")

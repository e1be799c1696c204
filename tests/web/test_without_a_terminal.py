"""A family's evening and a club's night, with no command after `serve`."""

import io

import pytest
from helpers import pdf_pages
from playwright.sync_api import expect
from server import LAPTOP, Server, with_key
from tapping import PHONE, TELEVISION, box, lose_the_request, open_more, says, show_card, tap, throw, warns, whose


@pytest.fixture
def laptop(yatzy):
    """A server whose address is one that the browser does not count as secure, as a laptop's on the wifi is."""
    with Server(yatzy, f"--address {LAPTOP}") as running:
        yield running


def fill_sheet(page, totals):
    for seat, total in zip(page.locator("#sheet fieldset").all(), totals, strict=True):
        seat.get_by_label("Total").fill(str(total))
    tap(page, "Send the result")
    says(page, "Saved.")


def opened_pdf(page, laptop, label):
    """Return the texts of the pages of a PDF. The browser must show it, since it would block a download."""
    link = page.get_by_role("link", name=label)
    path = link.get_attribute("href")
    link.tap()
    page.wait_for_url(f"**{path}")
    assert page.evaluate("document.contentType") == "application/pdf"
    page.go_back()
    pdf = laptop.get(path, **with_key(laptop.link()["key"]))
    return pdf_pages(io.BytesIO(pdf.content))


def go_to(page, place):
    page.locator(".places").get_by_text(place).tap()


def test_a_familys_evening(yatzy, laptop, phone):
    page = phone(laptop.link()["url"])
    assert page.evaluate("isSecureContext") is False
    page.get_by_text("More", exact=True).tap()
    assert "Yatzy" in opened_pdf(page, laptop, "A blank sheet")[0]
    page.get_by_text("New game").tap()
    page.get_by_label("The names").fill("Ib, Evaa, Ole")
    page.get_by_label("Rules").select_option("american")
    tap(page, "Start the game")
    expect(whose(page)).to_have_text("Ib")
    television = phone(page.url, viewport=TELEVISION)

    # Mormor comes late, Eva's name is mended, and Ole leaves. The game is deleted by mistake, and restored.
    page.get_by_text("More", exact=True).tap()
    page.get_by_label("comes late").fill("Mormor")
    tap(page, "Join")
    says(page, "New player: Mormor")
    expect(page.get_by_label("comes late")).to_have_value("")
    page.get_by_label("The name on the card").select_option("Evaa")
    page.get_by_label("The right name").fill("Eva")
    tap(page, "Mend", exact=True)
    tap(page, "Everywhere")
    expect(page.locator(".players")).not_to_contain_text("Evaa")
    page.locator(".seated li", has_text="Ole").get_by_text("Leaves").tap()
    expect(television.locator(".board h3")).to_have_text(["Ib", "Eva", "Ole (no-show)", "Mormor"])
    tap(page, "Delete the game")
    page.locator("#doubt").get_by_text("Delete the game").tap()
    expect(page.locator("#faces")).to_be_hidden()
    tap(page, "Restore the game")

    # Ib asks for a hint, and scores.
    throw(page, "66665")
    tap(page, "Hint")
    expect(page.locator("#advice .lines")).to_contain_text("Keep 6 6 6 6", timeout=120_000)
    tap(page, "Close")
    box(page, "four_of_a_kind").tap()
    says(page, "Saved. Ib, Four of a kind")
    # The rest of the game is no part of this test.
    yatzy("record --game 1 Eva=250 Mormor=240")
    boxes = yatzy.json("board --game 1")["players"][0]["columns"][0]["boxes"]
    ibs_other_turns = [f"{field} 0" for field, points in boxes.items() if points is None]
    yatzy("play --game 1", stdin="\n".join(ibs_other_turns))

    # They look at the review and the PDF, start a rematch, and see who leads.
    page.get_by_text("Review").tap()
    expect(page.locator(".panel").first).to_contain_text("Ib", timeout=120_000)
    page.get_by_text("Game 1").tap()
    open_more(page)
    assert "Eva" in opened_pdf(page, laptop, "As a PDF")[0]
    tap(page, "Rematch")
    for screen in (page, television):
        expect(screen.locator("h1")).to_have_text("Game 2")
    go_to(page, "Standings")
    expect(page.locator(".figures tbody tr").first).to_contain_text("Eva")

    # They type in an old paper sheet.
    go_to(page, "Games")
    page.get_by_text("New game").tap()
    page.get_by_label("Someone else").fill("Ib, Mormo")
    page.get_by_text("It was played on paper").tap()
    page.get_by_label("The day").fill("2026-01-02")
    tap(page, "Type its sheet in")
    tap(page, "Mormo is a new player")
    expect(page.locator("#sheet h3").first).to_be_in_viewport()
    fill_sheet(page, [700, 701])
    assert yatzy.totals()[-1] == {"date": "2026-01-02", "totals": {"Ib": 700, "Mormo": 701}}


def test_a_clubs_night(yatzy, laptop, phone):
    page = phone(laptop.link()["url"], viewport=PHONE)
    page.get_by_text("More", exact=True).tap()
    page.get_by_text("A new league's night").tap()
    page.get_by_label("The league's name").fill("Fredag & co")
    page.get_by_label("Newcomers").fill("Anna, Bo, Carl, Dorte, Erik, Freja")
    tap(page, "Draw the tables")
    first_sheet, second_sheet = opened_pdf(page, laptop, "The sheets, as a PDF")
    assert "Score on a phone" in first_sheet
    assert "Score on a phone" in second_sheet

    # Both tables' sheets are typed in.
    go_to(page, "Tonight")
    page.get_by_text("Tonight's tables").tap()
    for table in (1, 2):
        page.get_by_text(f"Table {table}").tap()
        tap(page, "Send in the paper sheet")
        fill_sheet(page, [700, 650, 600])
        page.get_by_text("Back to the club night").tap()
    expect(page.locator(".ticks :checked")).to_have_count(6)
    assert sorted(row["points"] for row in yatzy.rows("'Fredag & co'").values()) == [0, 0, 3, 3, 6, 6]

    # The league's evening is copied for the chat. To read the clipboard, the test pastes it into a field.
    yatzy("record Mor=700 Far=600")
    go_to(page, "Tonight")
    page.locator("a[href*='evening?league=']").tap()
    tap(page, "Copy for the chat")
    says(page, "Copied")
    page.goto(page.url.replace("evening?league=", "night?copied="))
    page.get_by_label("Newcomers").press("ControlOrMeta+v")
    pasted = page.get_by_label("Newcomers").input_value()
    assert pasted.startswith("Fredag & co · ")
    assert "Table 2: " in pasted
    go_to(page, "Standings")
    page.get_by_text("Standings and high scores").first.tap()
    page.get_by_text("More", exact=True).tap()
    assert "Freja" in opened_pdf(page, laptop, "As a PDF")[0]


def test_a_watcher_can_follow_the_turn_again_and_hears_of_an_undo(game, server, phone):
    page = phone(server.link(1)["url"])
    show_card(page, "Åse")
    tap(page, "Next: Anna")
    game("score chance 20")
    expect(whose(page)).to_have_text("Søren")
    game("undo")
    says(page, "Taken back: Anna, Chance")


def test_every_page_knows_what_waits(game, server, phone):
    page = phone(server.link()["url"])
    page.goto(f"{server.url}games/1")

    # Sharing cannot wait for a connection, so it is only warned about.
    page.route("**/link", lose_the_request)
    tap(page, "Share")
    warns(page, "No connection")

    # A turn that waits is shown on another page, and is sent from there.
    throw(page, "66655")
    page.route("**/boxes?page", lose_the_request)
    box(page, "full_house").tap()
    page.goto(f"{server.url}players")
    expect(page.locator("#unsent")).to_contain_text("Game 1: Anna, Full house")
    page.unroute("**/boxes?page")
    says(page, "Saved. Anna")

    # A new game that waits can be dropped on another page.
    page.route("**/api/games?page", lose_the_request)
    page.goto(f"{server.url}new")
    tap(page, "Anna")
    tap(page, "Start the game")
    expect(page.locator("#unsent")).to_contain_text("Waiting to be saved: 1")
    page.goto(server.url)
    page.unroute_all()
    expect(page.locator("#unsent")).to_contain_text("New game: Anna")
    tap(page, "Drop it")
    expect(page.locator("#unsent li")).to_have_count(0)
    assert len(game.totals()) == 1


def test_a_deleted_game_is_restored_from_its_page(game, server, phone):
    game("new-game Carl")
    deleted = server.link(2)["url"]
    game("delete 2")
    organiser = phone(server.link()["url"])
    organiser.goto(deleted)
    tap(organiser, "Restore the game")
    expect(whose(organiser)).to_have_text("Carl")

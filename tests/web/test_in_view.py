"""What matters is on the screen, whole and not covered."""

import pytest
from playwright.sync_api import expect
from tapping import PHONE, TABLET, TELEVISION, box, hidden_among, tap, throw

ON_ITS_SIDE = {"width": 640, "height": 360}
EIGHT = ["Anna", "Christoffer", "Marie-Louise", "Bo", "Åse", "Søren", "Dorte", "Erik"]


@pytest.mark.parametrize("locale", ["en-GB", "da-DK"])
@pytest.mark.parametrize(
    ("command", "boxes"),
    [
        pytest.param("new-game", 3 * 15, id="three_columns"),
        pytest.param("new-game --rules maxi", 20, id="one_long_column"),
        pytest.param("draw Friday", 3 * 15, id="a_drawn_table"),
    ],
)
def test_a_whole_card_and_its_owner_on_a_small_phone(yatzy, server, phone, command, boxes, locale):
    yatzy(command, *EIGHT)
    yatzy("score chance 20 --game 1")
    page = phone(server.link(1)["url"], viewport=PHONE, locale=locale)
    expect(page.locator(".card button[data-field]")).to_have_count(boxes)
    assert hidden_among(page, ".card button[data-field], .owner b, #faces button") == []

    # The boxes do not move when another card is shown, or when the connection is lost.
    place = box(page, "chance").bounding_box()
    page.locator(".players [aria-current=false]").first.tap()
    expect(page.locator(".owner.out-of-turn")).to_be_visible()
    server.kill()
    expect(page.locator("#offline")).to_be_visible()
    assert box(page, "chance").bounding_box() == place


def test_a_phone_on_its_side_shows_the_last_row_with_the_owner_and_the_dice(game, server, phone):
    page = phone(server.link(1)["url"], viewport=ON_ITS_SIDE)
    throw(page, "66666")
    box(page, "yatzy", 3).evaluate("box => box.scrollIntoView({ block: 'end' })")
    assert hidden_among(page, "[data-field=yatzy], .owner b, #faces button") == []


def test_what_more_opens_is_not_behind_the_dice(game, server, phone):
    page = phone(server.link()["url"], viewport=PHONE)
    page.goto(f"{server.url}games/1")
    summary = page.locator("#more > summary")
    summary.evaluate("summary => summary.click()")  # A tap by the test would first scroll to it.
    expect(page.locator("#more button").first).to_be_in_viewport()
    assert hidden_among(page, "#more > .chips:first-of-type > *") == []


def test_the_dice_give_way_to_a_sheet_and_a_result(yatzy, server, phone):
    yatzy("draw Friday Anna Bo Carl Dorte")
    page = phone(server.link(1)["url"], viewport=PHONE)
    tap(page, "Send in the paper sheet")
    page.get_by_text("Send the result").scroll_into_view_if_needed()
    assert hidden_among(page, "#sheet .primary") == []
    yatzy.play_out(4, game="--game 1")
    expect(page.locator(".tiles")).to_be_attached()
    expect(page.locator("#faces")).to_be_hidden()


@pytest.mark.parametrize(
    ("screen", "has_key"),
    [
        pytest.param(TABLET, False, id="a_tablet_that_watches"),
        pytest.param(TELEVISION, False, id="a_television_that_watches"),
        pytest.param(TELEVISION, True, id="a_television_that_scores"),
    ],
)
def test_eight_players_are_in_view_and_equally_wide_on_a_large_screen(yatzy, server, phone, screen, has_key):
    yatzy("new-game", *EIGHT)
    # Everyone fills two rows in all three columns, but for the very last box.
    yatzies = ["yatzy 50"] * (8 * 3)
    fours = ["fours 11112"] * (8 * 3 - 1)
    yatzy("play", stdin="\n".join(yatzies + fours))
    url = server.link(1)["url"] if has_key else f"{server.url}games/1"
    page = phone(url, viewport=screen)
    assert hidden_among(page, ".board h3, .board .sums td") == []
    widths = {round(cell.bounding_box()["width"]) for cell in page.locator(".board [colspan]").all()}
    assert max(widths) - min(widths) <= 1


def font_size(page, selector):
    return page.locator(selector).first.evaluate("part => parseFloat(getComputedStyle(part).fontSize)")


def test_a_tablet_that_scores_has_letters_that_can_be_read(yatzy, server, phone):
    yatzy("new-game", *EIGHT)
    page = phone(server.link(1)["url"], viewport=TABLET)
    assert font_size(page, ".board td") >= 13


def test_on_a_television_the_winners_are_larger_than_the_boxes(game, server, phone):
    game.play_out(3)
    page = phone(f"{server.url}games/1", viewport=TELEVISION)
    assert font_size(page, ".prize b") > 1.5 * font_size(page, ".board td")
    assert hidden_among(page, ".prize b, .board .sums td") == []

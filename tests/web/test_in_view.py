"""What matters is on the screen, whole and not covered."""

import pytest
from playwright.sync_api import expect
from tapping import box, hidden_among, tap, throw

PHONE, ON_ITS_SIDE = {"width": 360, "height": 640}, {"width": 640, "height": 360}
TABLET, TELEVISION = {"width": 1024, "height": 768}, {"width": 1920, "height": 1080}
EIGHT = ["Anna", "Christoffer", "Marie-Louise", "Bo", "Åse", "Søren", "Dorte", "Erik"]


@pytest.mark.parametrize("locale", ["en-GB", "da-DK"])
@pytest.mark.parametrize(("line", "boxes"), [("new-game", 45), ("new-game --rules maxi", 20), ("draw F", 45)])
def test_a_whole_card_and_its_owner_on_a_small_phone(yatzy, server, phone, line, boxes, locale):
    yatzy(line, *EIGHT)
    yatzy("score chance 20 --game 1")
    page = phone(server.link(1)["url"], viewport=PHONE, locale=locale)
    expect(page.locator(".card [data-field]")).to_have_count(boxes)
    assert hidden_among(page, ".card [data-field], .owner b, #faces button") == []
    place = box(page, "chance").bounding_box()
    page.locator(".players a:not([aria-current])").first.tap()
    expect(page.locator(".owner.banner")).to_be_visible()
    server.kill()
    expect(page.locator("#offline")).to_be_visible()
    assert box(page, "chance").bounding_box() == place


def test_a_phone_on_its_side(game, server, phone):
    page = phone(server.link(1)["url"], viewport=ON_ITS_SIDE)
    throw(page, "66666")
    box(page, "yatzy", 3).evaluate("box => box.scrollIntoView({ block: 'end' })")
    assert hidden_among(page, "[data-field=yatzy], .owner b, #faces button") == []


def test_the_dice_give_way_to_a_sheet_and_a_result(yatzy, server, phone):
    yatzy("draw F Anna Bo Carl Dorte")
    page = phone(server.link(1)["url"], viewport=PHONE)
    tap(page, "Send in the paper sheet")
    page.get_by_text("Send the result").scroll_into_view_if_needed()
    assert hidden_among(page, "#sheet .primary") == []
    yatzy.play_out(4, game="--game 1")
    expect(page.locator(".tiles")).to_be_attached()
    expect(page.locator("#faces")).to_be_hidden()


@pytest.mark.parametrize("screen", [TABLET, TELEVISION])
@pytest.mark.parametrize("has_key", [False, True])
def test_eight_players_on_a_large_screen(yatzy, server, phone, screen, has_key):
    yatzy("new-game", *EIGHT)
    yatzy("play", stdin="\n".join(["yatzy 50"] * 24 + ["fours 11112"] * 23))
    page = phone(server.link(1)["url"] if has_key else f"{server.url}games/1", viewport=screen)
    assert hidden_among(page, ".board thead th, .board .sums td") == []


@pytest.fixture
def hall(yatzy):
    """After its only round, with the second and the third tied across the cut."""
    names = ["Søren Bæk", "Åse O'Brien", *(f"Anne-Marie Kristoffersen-Lund (Klub {n})" for n in range(10, 68))]
    yatzy("tournament new Cup --rounds 1 --final 2 --table-size 60", *names)
    yatzy("tournament next Cup")
    totals = [800, 790, 790, *range(780, 723, -1)]
    yatzy("record --game 1", *(f"{name}=260,260,{total - 520}" for name, total in zip(names, totals, strict=True)))
    return yatzy


@pytest.mark.parametrize("screen", [TABLET, TELEVISION])
def test_the_projector_is_true_and_whole(hall, server, phone, screen):
    wall = phone(f"{server.url}projector/Cup?seconds=0.2", viewport=screen)
    wall.keyboard.press(" ")
    names, marked = set(), 0
    for _slide in range(wall.locator("#live section").count()):
        wall.keyboard.press("ArrowRight")
        assert hidden_among(wall, "section:not([hidden]) :is(h2, li span, li b), aside img") == []
        names.update(wall.locator("section:not([hidden]) li span").all_inner_texts())
        marked += wall.locator("section:not([hidden]) li", has_text="roll-off").count()
    assert (len(names), marked) == (60, 2)
    paused_at = wall.inner_text("#slide")
    wall.wait_for_timeout(500)
    assert wall.inner_text("#slide") == paused_at
    for line in ("rolloff Cup Åse", "next Cup", "record Cup 1 700 700", "rolloff Cup Åse"):
        hall(f"tournament {line}")
    expect(wall.locator(".awards:visible p").first).to_have_text("Champion · 700 points in the finalÅse O'Brien")
    expect(wall.locator(".awards:visible")).to_contain_text("Highest column · 280 pointsSøren Bæk")
    assert hidden_among(wall, ".awards:not([hidden]) b") == []


def test_a_tie_and_the_deciding_figures_on_a_phone(hall, server, phone):
    page = phone(f"{server.url}standings/Cup", viewport=PHONE)
    assert "a roll-off to come: " in page.locator(".leader").last.inner_text()
    assert page.locator("thead th").all_inner_texts()[:3] == ["#", "Player", "Sum"]
    assert hidden_among(page, ".leader, thead th:nth-child(3)") == []
    assert "a roll-off to come" in server.get("/entrants/Cup/2").text
    assert "roll-off" not in server.get("/entrants/Cup/1").text


def test_names_are_found_as_people_type_them(hall, server, phone):
    page = phone(f"{server.url}tournaments/Cup")
    for typed, number in {"soren": 1, "soeren": 1, "baek": 1, "aase": 2, "o’brien": 2, "07": 7}.items():
        page.get_by_label("Your name").fill(typed)
        expect(page.locator(".seats li:visible small")).to_have_text([str(number)])
    page.get_by_label("Your name").fill("xyz")
    expect(page.get_by_text("Nobody has that name")).to_be_visible()

"""A tournament's pages say what is so: on the projector, in the standings, and to each player."""

import random

import pytest
from playwright.sync_api import expect
from tapping import PHONE, TABLET, TELEVISION, faults_in_layout, hidden_among

FIRST_NAMES = ["Anne-Marie", "Bo", "Christoffer", "Søren Kjær", "Åse", "Mohammad", "Ib"]
LAST_NAMES = ["Kristoffersen-Lund", "Jensen", "Østergaard", "Wu", "O'Brien"]
# Entrants are numbered in the order that they were entered.
ANNA = 1
BO = 2
DORTE = 4


def one_table(yatzy, totals):
    """Play the only round of a tournament, at one table. Two players go on to the final."""
    yatzy(f"tournament new Cup --rounds 1 --table-size {len(totals)} --final 2", *totals)
    yatzy("tournament next Cup")
    yatzy("record --game 1", *(f"{name}={total}" for name, total in totals.items()))


def slides(wall):
    """Turn through all the slides, and yield each."""
    for _slide in range(wall.locator("#live section").count()):
        yield wall.locator(".showing")
        wall.keyboard.press("ArrowRight")


def projector(server, phone, screen=TELEVISION):
    """Open the projector's page, so slow that no slide turns by itself during a test."""
    return phone(f"{server.url}projector/Cup?seconds=999", viewport=screen)


def entrants_page(server, number):
    return server.get(f"/entrants/Cup/{number}").text


@pytest.mark.parametrize(
    ("players", "font", "screen", "smallest_font_size"),
    [
        pytest.param(8, "DejaVu Sans", TELEVISION, 60, id="a_few_players_on_a_television"),
        pytest.param(500, "DejaVu Sans", TELEVISION, 28, id="hundreds_on_a_television"),
        pytest.param(120, "DejaVu Sans Mono", TABLET, 14, id="a_wide_font_on_a_tablet"),
    ],
)
def test_the_projector_is_whole_and_large(yatzy, as_typed, server, phone, players, font, screen, smallest_font_size):
    randomness = random.Random(players)
    names = [f"{randomness.choice(FIRST_NAMES)} {randomness.choice(LAST_NAMES)} {number}" for number in range(players)]
    one_table(yatzy, {name: 1000 - position for position, name in enumerate(names)})
    wall = projector(server, phone, screen)
    wall.evaluate("font => { document.body.style.fontFamily = font; dispatchEvent(new Event('resize')); }", font)
    shown = []
    for slide in slides(wall):
        assert faults_in_layout(wall) == []
        font_size = slide.locator(".slide").evaluate("slide => parseFloat(slide.style.fontSize)")
        assert font_size >= smallest_font_size
        shown += slide.locator(".name").all_inner_texts()
    assert [name.strip() for name in shown] == names


def test_a_withdrawn_leader_does_not_seem_to_go_on(yatzy, server, phone):
    one_table(yatzy, {"Anna": 800, "Bo": 790, "Carl": 780, "Dorte": 770})
    yatzy("tournament withdraw Cup Anna")
    note = "Those above the line go on, except Anna."
    assert note in yatzy("standings Cup").out
    wall = projector(server, phone)
    expect(wall.locator(".name").first).to_have_text("Anna withdrawn")
    expect(wall.locator(".line .name")).to_have_text("Carl")
    expect(wall.locator(".legend")).to_have_text(note)
    assert "is withdrawn" in entrants_page(server, ANNA)
    assert "Bo goes on" in entrants_page(server, BO)
    assert "Dorte is out" in entrants_page(server, DORTE)

    yatzy("tournament next Cup")
    assert "is out" not in entrants_page(server, BO)
    assert "is out" in entrants_page(server, DORTE)


def test_no_line_parts_those_who_are_tied(yatzy, server, phone):
    one_table(yatzy, {"Anna": 800, "Bo": 790, "Carl": 790, "Dorte": 770})
    page = phone(f"{server.url}standings/Cup", viewport=PHONE)
    expect(page.locator(".line")).to_contain_text("Anna")
    expect(page.locator(".leader")).to_have_text("Bo and Carl are tied on 790, and roll off for 1 seat.")
    assert hidden_among(page, ".leader, thead th:nth-child(3)") == []
    assert "roll off" not in entrants_page(server, ANNA)
    assert "roll off" in entrants_page(server, BO)


def second_and_third_at(table):
    _first, second, third, _fourth = table["players"]
    return " and ".join(sorted([second, third]))


def test_ties_at_two_tables_are_two_roll_offs(yatzy, server, phone):
    yatzy("tournament new Cup --system knockout Anna Bo Carl Dorte Erik Freja Gitte Hans")
    table_1, table_2 = yatzy.json("tournament next Cup")["rounds"][0]["tables"]
    yatzy("tournament record Cup 1 800 700 700 600")
    yatzy("tournament record Cup 2 810 710 710 610")
    wall = projector(server, phone)
    expect(wall.locator(".roll-offs p")).to_have_text(
        [
            f"{second_and_third_at(table_1)} are tied on 700, and roll off for 1 seat.",
            f"{second_and_third_at(table_2)} are tied on 710, and roll off for 1 seat.",
        ]
    )
    expect(wall.locator(".line .figure")).to_have_text("800")
    expect(wall.locator(".legend")).to_have_text("Those above the line go on. The other seats wait for a roll-off.")
    assert "yatzy tournament rolloff" in server.get("/desk/Cup").text


def test_those_who_share_the_title_are_equally_large(yatzy, server, phone):
    one_table(yatzy, {"Anna": "260,260,280", "Bo": "260,270,270", "Carl": 700, "Dorte": 600})
    wall = projector(server, phone)
    yatzy("tournament next Cup")
    yatzy("tournament record Cup 1 700 700")
    expect(wall.locator(".showing .champion b")).to_have_text(["Anna", "Bo"])
    expect(wall.locator(".showing")).to_contain_text("Highest column · 280 points")
    assert faults_in_layout(wall) == []


def test_the_slides_turn_by_themselves_until_they_are_paused(yatzy, server, phone):
    one_table(yatzy, {"Anna": 800, "Bo": 790, "Carl": 790})
    wall = phone(f"{server.url}projector/Cup?seconds=0.1", viewport=TABLET)
    expect(wall.locator(".showing .standings")).to_be_visible()
    wall.keyboard.press(" ")
    paused_at = wall.inner_text("#slide")
    for _look in range(4):
        wall.wait_for_timeout(70)
        assert wall.inner_text("#slide") == paused_at


def test_names_are_found_as_people_type_them(yatzy, server, phone):
    yatzy("tournament new Cup", "Søren Kjær Jensen", "Åse O'Brien", "Bo Jensen")
    page = phone(f"{server.url}tournaments/Cup")
    entrant_found_by = {"soren": 1, "soeren": 1, "kjaer": 1, "søren jensen": 1, "aase": 2, "o’brien": 2, "03": 3}
    for typed, number in entrant_found_by.items():
        page.get_by_label("Your name").fill(typed)
        expect(page.locator(".seats li:visible small")).to_have_text([str(number)])
    page.get_by_label("Your name").fill("xyz")
    expect(page.get_by_text("Nobody has that name")).to_be_visible()

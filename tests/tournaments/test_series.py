"""Several tournaments ranked together, and a final that is entered from them."""

import pytest
from helpers import long_pdf_pages, write


def played(yatzy, name, **totals):
    yatzy(f"tournament new {name} --rounds 1 --final 0 --table-size 8", *totals)
    game = yatzy.json(f"tournament next {name}")["rounds"][0]["tables"][0]["game"]
    yatzy(f"record --game {game}", *(f"{player}={total}" for player, total in totals.items()))


@pytest.fixture
def tour(yatzy):
    played(yatzy, "Spring", Anna=750, Bo=700, Carl=700, Dorte=650, Erik=600)
    played(yatzy, "Summer", Bo=750, Anna=700, Freja=650)
    yatzy("tournament entrant Spring Anna --club Ærø --class Junior")
    return yatzy


def test_a_series(tour):
    answer = tour.json("standings Spring Summer")
    assert (answer["kind"], answer["names"]) == ("series", ["Spring", "Summer"])
    assert [tuple(row.values()) for row in answer["rows"]] == [
        (1, "Bo", 162.5, [62.5, 100]),
        (2, "Anna", 150, [100, 50]),
        (3, "Carl", 62.5, [62.5, None]),
        (4, "Dorte", 25, [25, None]),
        (5, "Erik", 0, [0, None]),
        (5, "Freja", 0, [None, 0]),
    ]
    assert [row["place"] for row in tour.json("standings Spring Summer --best 1")["rows"]][:3] == [1, 1, 3]
    assert tour("standings Spring Summer --format csv").out.splitlines()[1] == "1,Bo,162.5,62.5,100.0"
    tour("standings Spring Summer --pdf series.pdf")
    assert "162.5" in long_pdf_pages("series.pdf")[0]


def test_what_is_no_series(tour):
    tour("tournament new Autumn Anna Bo")
    tour("record Anna=700 Bo=650 --league Friday")
    assert "Autumn is not finished" in tour.refused("standings Spring Autumn")
    assert "Friday is a league" in tour.refused("standings Spring Friday")
    assert "once" in tour.refused("standings Spring spring", status=2)
    assert "Autumn is not finished" in tour.refused("tournament new Final --from Autumn")


def test_a_final_from_the_best(tour):
    tour("record Anna=700 Gorm=650 Hanne=600 Ida=590 --league Friday")
    assert "Bo and Carl are tied" in tour("tournament new Final --from Spring --from Summer --from Friday --top 2").err
    entrants = tour.json("tournament entrants Final")["entrants"]
    assert [each["player"] for each in entrants] == ["Anna", "Bo", "Carl", "Freja", "Gorm", "Hanne"]
    assert (entrants[0]["club"], entrants[0]["class"]) == ("Ærø", "Junior")


def test_check_in_after_the_first_round_says_that_it_is_over(yatzy):
    yatzy("tournament new Cup A B C D --rounds 2")
    yatzy("tournament next Cup")
    yatzy("tournament record Cup 1 700 701 702 703")
    for line in ("check-in Cup A B C", "next Cup --checked-in"):
        assert "yatzy tournament withdraw Cup" in yatzy(f"tournament {line}").err


def test_a_swap_in_a_planned_round_is_kept_or_named(yatzy):
    def table_of(name):
        tables = yatzy.json("tournament seating Cup --round 2")["rounds"][0]["tables"]
        return next(table["table"] for table in tables if name in table["players"])

    yatzy("tournament new Cup --seed 1", *"ABCDEFGHIJKLMNOP")
    other = next(name for name in "BCDEF" if table_of(name) != table_of("A"))
    yatzy(f"tournament swap Cup A {other} --round 2")
    assert "swap" not in yatzy("tournament entrant Cup P --class Junior").err
    said = yatzy(f"tournament entrant Cup A --fixed-table {table_of(other)}").err
    assert "in round 2 no longer holds" in said


def test_a_namesakes_club_is_shortened_to_fit(yatzy):
    rows = [f"Anne-Marie Kristoffersen,Yatzyklubben af 1987 i {town}" for town in ("Ribe", "Køge")]
    yatzy("tournament new Cup --players-file", write("names.csv", "\n".join(["Name,Club", *rows])))
    assert [name[-5:] for name in yatzy.json("tournament status Cup")["players"]] == ["Ribe)", "Køge)"]

"""Several tournaments ranked together, and a final that is entered from them."""

import pytest
from helpers import long_pdf_pages, write


def play_tournament(yatzy, name, **totals):
    yatzy(f"tournament new {name} --rounds 1 --final 0 --table-size 8", *totals)
    game = yatzy.json(f"tournament next {name}")["rounds"][0]["tables"][0]["game"]
    yatzy(f"record --game {game}", *(f"{player}={total}" for player, total in totals.items()))


@pytest.fixture
def tour(yatzy):
    play_tournament(yatzy, "Spring", Anna=750, Bo=700, Carl=700, Dorte=650, Erik=600)
    play_tournament(yatzy, "Summer", Bo=750, Anna=700, Freja=650)
    yatzy("tournament entrant Spring Anna --club Ærø --class Junior")
    return yatzy


def test_a_series_pays_from_100_for_the_first_place_to_0_for_the_last(tour):
    answer = tour.json("standings Spring Summer")
    assert answer["kind"] == "series"
    assert answer["names"] == ["Spring", "Summer"]
    assert answer["rows"] == [
        {"place": 1, "player": "Bo", "points": 162.5, "events": [62.5, 100]},
        {"place": 2, "player": "Anna", "points": 150, "events": [100, 50]},
        {"place": 3, "player": "Carl", "points": 62.5, "events": [62.5, None]},
        {"place": 4, "player": "Dorte", "points": 25, "events": [25, None]},
        {"place": 5, "player": "Erik", "points": 0, "events": [0, None]},
        {"place": 5, "player": "Freja", "points": 0, "events": [None, 0]},
    ]
    for row in answer["rows"]:
        assert list(row) == ["place", "player", "points", "events"]
    by_best_event = tour.json("standings Spring Summer --best 1")["rows"]
    assert [row["place"] for row in by_best_event[:3]] == [1, 1, 3]
    assert tour("standings Spring Summer --format csv").out.splitlines()[1] == "1,Bo,162.5,62.5,100.0"
    tour("standings Spring Summer --pdf series.pdf")
    assert "162.5" in long_pdf_pages("series.pdf")[0]


def test_a_series_takes_only_finished_tournaments_and_each_of_them_once(tour):
    tour("tournament new Autumn Anna Bo")
    tour("record Anna=700 Bo=650 --league Friday")
    assert "Autumn is not finished" in tour.refused("standings Spring Autumn")
    assert "Friday is a league" in tour.refused("standings Spring Friday")
    assert "once" in tour.refused("standings Spring spring", status=2)
    assert "Autumn is not finished" in tour.refused("tournament new Final --from Autumn")


def test_a_final_is_entered_from_the_best_of_each_event(tour):
    tour("record Anna=700 Gorm=650 Hanne=600 Ida=590 --league Friday")
    assert "Bo and Carl are tied" in tour("tournament new Final --from Spring --from Summer --from Friday --top 2").err
    entrants = tour.json("tournament entrants Final")["entrants"]
    assert [entrant["player"] for entrant in entrants] == ["Anna", "Bo", "Carl", "Freja", "Gorm", "Hanne"]
    assert entrants[0]["club"] == "Ærø"
    assert entrants[0]["class"] == "Junior"


def test_check_in_after_the_first_round_says_that_it_is_over(yatzy):
    yatzy("tournament new Cup Anna Bo Carl Dorte --rounds 2")
    yatzy("tournament next Cup")
    yatzy("tournament record Cup 1 700 701 702 703")
    assert "yatzy tournament withdraw Cup" in yatzy("tournament check-in Cup Anna Bo Carl").err
    assert "yatzy tournament withdraw Cup" in yatzy("tournament next Cup --checked-in").err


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
    namesakes = """\
Name,Club
Anne-Marie Kristoffersen,Yatzyklubben af 1987 i Ribe
Anne-Marie Kristoffersen,Yatzyklubben af 1987 i Køge"""
    yatzy("tournament new Cup --players-file", write("names.csv", namesakes))
    first, second = yatzy.json("tournament status Cup")["players"]
    assert first.endswith("Ribe)")
    assert second.endswith("Køge)")

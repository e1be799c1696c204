"""A club's own points, against figures that are worked out by hand."""

from pathlib import Path

import pytest
from helpers import pdf_pages

OWN_WAY = "The total gives 4, 3, 2 and 1. The best column gives 1 to its winner."


def points(yatzy, flags=""):
    return {name: row["points"] for name, row in yatzy.rows(f"Friday {flags}").items()}


@pytest.fixture
def club(yatzy, set_clock):
    """Spring was counted in the usual way, and Autumn has the club's own points."""
    set_clock("2026-10-01 20:00")
    yatzy("season start Friday Spring --date 2026-01-01")
    yatzy("record Anna=250,250,260 Bo=240,240,270 --league Friday --date 2026-01-09")
    yatzy("season start Friday Autumn --date 2026-08-01")
    yatzy("league set Friday --points 4,3,2,1 --column-points 1")
    games = {
        # The totals give 4, 3, 2 and 1. Carl has the column.
        "2026-08-07": "Anna=260,260,260 Bo=250,250,250 Carl=300,200,220 Dorte=230,230,230",
        # Anna and Bo share 4 and 3, and the column's 1 and 0. The fifth place pays nothing.
        "2026-08-14": "Anna=280,250,250 Bo=280,240,260 Carl=250,250,250 Dorte=240,240,240 Erik=230,230,230",
        # A table of two gets the list's first two. With only one player's columns known, nobody has that contest.
        "2026-08-21": "Dorte=260,260,250 Erik=700",
        # A game that is played alone pays nothing.
        "2026-08-28": "Erik=300,300,300",
    }
    for date, results in games.items():
        yatzy(f"record {results} --league Friday --date {date}")
    return yatzy


def test_a_season_under_the_clubs_own_points(club):
    assert points(club) == {"Anna": 8, "Bo": 7, "Dorte": 6, "Carl": 5, "Erik": 3}
    assert points(club, "--best 1") == {"Anna": 4, "Bo": 4, "Dorte": 4, "Carl": 3, "Erik": 3}
    assert club.json("stats Anna --league Friday --season Autumn")["points"] == 8
    evening = club.json("evening Friday --date 2026-08-14")
    assert [row["points"] for row in evening["rows"]] == [4, 4, 2, 1, 0]


def test_each_season_keeps_its_own_way(club):
    assert points(club, "--season Spring") == {"Anna": 6, "Bo": 6}
    assert points(club, "--season all")["Anna"] == 14
    assert f"Autumn: {OWN_WAY}" in club("standings Friday --season all", columns=300).out
    club("league set Friday --column-points 0 --from-season Spring")
    assert points(club, "--season Spring") == {"Anna": 6, "Bo": 0}
    assert points(club)["Carl"] == 4
    club("league set Friday --points share --column-points share")
    assert points(club)["Dorte"] == 9


def test_every_report_says_how_the_points_are_given(club):
    for line in ("standings Friday", "evening Friday", "league list", "league set Friday --best 0"):
        assert OWN_WAY in club(line, columns=300).out
    club("standings Friday --pdf table.pdf")
    assert OWN_WAY in " ".join(pdf_pages("table.pdf")[0].split())
    club("publish site")
    for page in ("index.html", "standings/index.html"):
        assert OWN_WAY in Path("site", page).read_text("utf-8")
    settings = club.json("league list")["leagues"][0]
    assert settings["points"] == [4, 3, 2, 1]
    assert settings["column_points"] == [1]


def test_the_points_go_with_an_export(club, other):
    other.take_in(club)
    assert points(other, "--season all") == points(club, "--season all")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        pytest.param("1,2,3,4", "a lower place gets more", id="rising_points"),
        pytest.param("4,3,x", "not a list", id="a_letter"),
        pytest.param("", "not a list", id="nothing"),
    ],
)
def test_a_list_that_cannot_be_meant_is_refused(club, typed, cause):
    assert cause in club.refused("league set Friday --points", typed, status=2)


def test_a_list_may_have_halves_and_spaces(club):
    assert club.json("league set Friday --points", "1, 0.5, 0")["points"] == [1, 0.5, 0]

"""Seasons, best N, adjustments and the evening, against figures that are worked out in the comments."""

import pytest
from helpers import pdf_pages, write

# Totals alone hold one contest, which pays 6/3/0 at a table of three and 6/0 for two.
GAMES = """date,game,player,total
,1,A,900
,1,B,500
2025-12-31,2,A,600
2025-12-31,2,B,700
2026-01-01,3,A,700
2026-01-01,3,B,600
2026-01-01,3,C,500
2026-03-01,4,A,600
2026-03-01,4,B,600
2026-03-01,4,C,500
2026-06-30,5,A,600
2026-06-30,5,B,700
2026-06-30,5,C,500
2026-07-01,6,B,500
2026-07-01,6,C,800
"""


@pytest.fixture
def club(yatzy):
    yatzy("import --league L", write("games.csv", GAMES))
    return yatzy


def points(club, flags=""):
    return {name: row["points"] for name, row in club.rows(f"L {flags}").items()}


def test_without_seasons_it_is_everything_or_a_year(club):
    assert points(club) == {"A": 6 + 6 + 4.5 + 3, "B": 6 + 3 + 4.5 + 6, "C": 6}
    assert club.json("standings L")["season"] is None
    assert points(club, "--season 2025") == {"B": 6, "A": 0}
    assert "Give a year" in club.refused("standings L --season Spring")


def test_seasons_laid_over_old_games(as_typed, club):
    club("season start L Autumn --date 2026-07-01")
    assert "2 games are in no season" in club("season start L Spring --date 2026-01-01").err
    # A and B have 13.5 points each in the spring, and the same totals.
    assert club.json("season list l") == {
        "league": "L",
        "seasons": [
            {"label": "Spring", "since": "2026-01-01", "until": "2026-06-30", "games": 3, "champions": ["A", "B"]},
            {"label": "Autumn", "since": "2026-07-01", "until": None, "games": 1, "champions": []},
        ],
        "unreadable": [],
    }
    assert points(club) == {"C": 6, "B": 0}
    assert points(club, "--season spring") == {"A": 13.5, "B": 13.5, "C": 0}
    assert [club.json(f"standings L {flags}")["games"] for flags in ("--season all", "--until 2026-03-01")] == [6, 3]
    assert club.json("stats A --league L --season Spring")["games"] == 3
    assert club.json("highscores --league L --season Spring")["records"]["highest_total"][0]["value"] == 700
    assert club.json("season end L --date 2026-03-01")["seasons"][0]["champions"] == ["A"]
    assert club.json("season end L --undo")["seasons"][0]["until"] == "2026-06-30"
    assert "in use" in club.refused("season start L SPRING --date 2026-02-01")
    assert "in use" in club.refused("season start L all --date 2026-02-01")
    assert "Spring starts on" in club.refused("season start L Other --date 2026-01-01")
    assert "no season to end" in club.refused("season end L --date 2025-01-01")
    club("season start L Autumn --undo")
    assert club.json("standings L")["games"] == 4


def test_best_games_and_adjustments(as_typed, club):
    club("season start L Spring --date 2026-01-01")
    club("league set L --best 2")
    club("season end L --date 2026-06-30")
    club("league adjust L A -3 --reason late --date 2026-06-30")
    club("league adjust L C 0,5 --reason cake --date 2026-01-01")
    assert "in no season" in club("league adjust L B +9 --reason early --date 2026-07-01").err
    row = club.rows("L")["A"]
    assert [row[key] for key in ("games", "counted", "points", "adjustment", "points_per_game")] == [3, 2, 7.5, -3, 4.5]
    assert points(club) == {"B": 6 + 4.5, "A": 6 + 4.5 - 3, "C": 0.5}
    assert points(club, "--best 0") == {"B": 13.5, "A": 10.5, "C": 0.5}
    assert points(club, "--season all") == {"B": 6 + 6 + 9, "A": 6 + 6 - 3, "C": 6.5}
    assert "A −3, 2026-06-30 (late)" in club("standings L").out
    assert club.json("season list L")["seasons"][0]["champions"] == ["B"]
    club("league adjust L A --undo")
    assert points(club)["A"] == 10.5
    assert "its reason" in club.refused("league adjust L A -3", status=2)
    assert "not points" in club.refused("league adjust L A 0 --reason x", status=2)


def test_who_moved_and_how_far_behind(club):
    club("record C=700 D=600 --league L --date 2026-07-01")
    # Since March, A had 7.5, B 10.5 and C 0. The last day gives C 12.
    rows = club.rows("L --since 2026-03-01")
    assert {name: row["moved"] for name, row in rows.items()} == {"C": 2, "B": -1, "A": -1, "D": None}
    lines = [line.split() for line in club("standings L --since 2026-03-01").out.split("\n")]
    assert ["2", "B", "↓1", "3", "10.5", "1.5"] in [line[:6] for line in lines]


def test_an_evening(club):
    club("season start L Autumn --date 2026-07-01")
    club("record A=300,305,300 B=310,200,200 --league L --date 2026-07-08")
    club("record A=320,200,200 B=240,240,250 --league L --date 2026-07-15")
    club("edit --game 8 --note 'Bo <b>baked'")
    assert club.json("evening L")["records"] == [
        {"kind": "highest_column", "player": "A", "value": 320, "before": 310},
        {"kind": "personal_total", "player": "B", "value": 730, "before": 710},
    ]
    evening = club.json("evening L --date 2026-07-08")
    assert evening["games"] == [club.json("board --game 7")]
    assert [(row["player"], row["points"]) for row in evening["rows"]] == [("A", 6), ("B", 6)]
    assert {"kind": "highest_total", "player": "A", "value": 905, "before": 900} in evening["records"]
    assert {row["player"]: row["games"] for row in evening["table"]} == {"A": 1, "B": 2, "C": 1}
    assert "★ total: B 730 · column: A 320\nBo <b>baked\n" in club("evening L").out
    assert "Bo &lt;b&gt;baked" in club("evening L --format html").out
    club("evening --pdf evening.pdf")
    assert "New record for the column: A 320 (was 310)" in pdf_pages("evening.pdf")[0]
    assert "A 720^, B 730*" in club("games").out
    assert "No game was finished on" in club.refused("evening L --date 2026-07-09")


def test_a_mistyped_player_is_deleted_once_the_game_is(club):
    club("record A=700 Typo=600")
    assert "yatzy board --game 7" in club.refused("player delete Typo")
    club("delete 7")
    club("player delete typo")
    assert "Typo" not in club("player list").out
    assert club.json("check")["ok"]
    club("restore 7")
    assert "Typo" in club("player list").out

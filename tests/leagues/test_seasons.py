"""Seasons, best N, adjustments and the evening, against figures that are worked out in the comments."""

import pytest
from helpers import pdf_pages, write

# Totals alone hold one contest, which pays 6/3/0 at a table of three and 6/0 for two.
GAMES = """date,game,player,total
,1,Anna,900
,1,Bo,500
2025-12-31,2,Anna,600
2025-12-31,2,Bo,700
2026-01-01,3,Anna,700
2026-01-01,3,Bo,600
2026-01-01,3,Carl,500
2026-03-01,4,Anna,600
2026-03-01,4,Bo,600
2026-03-01,4,Carl,500
2026-06-30,5,Anna,600
2026-06-30,5,Bo,700
2026-06-30,5,Carl,500
2026-07-01,6,Bo,500
2026-07-01,6,Carl,800
"""


@pytest.fixture
def club(yatzy):
    yatzy("import --league Friday", write("games.csv", GAMES))
    return yatzy


def points(club, flags=""):
    return {name: row["points"] for name, row in club.rows(f"Friday {flags}").items()}


def test_a_league_without_seasons_counts_everything_or_one_year(club):
    assert points(club) == {"Anna": 6 + 6 + 4.5 + 3, "Bo": 6 + 3 + 4.5 + 6, "Carl": 6}
    assert club.json("standings Friday")["season"] is None
    assert points(club, "--season 2025") == {"Bo": 6, "Anna": 0}
    assert "Give a year" in club.refused("standings Friday --season Spring")


def test_seasons_can_be_laid_over_old_games(as_typed, club):
    club("season start Friday Autumn --date 2026-07-01")
    assert "2 games are in no season" in club("season start Friday Spring --date 2026-01-01").err
    # Anna and Bo have 13.5 points each in the spring, and the same totals.
    assert club.json("season list friday") == {
        "league": "Friday",
        "seasons": [
            {"label": "Spring", "since": "2026-01-01", "until": "2026-06-30", "games": 3, "champions": ["Anna", "Bo"]},
            {"label": "Autumn", "since": "2026-07-01", "until": None, "games": 1, "champions": []},
        ],
        "unreadable": [],
    }
    assert points(club) == {"Carl": 6, "Bo": 0}
    assert points(club, "--season spring") == {"Anna": 13.5, "Bo": 13.5, "Carl": 0}
    assert club.json("standings Friday --season all")["games"] == 6
    assert club.json("standings Friday --until 2026-03-01")["games"] == 3
    assert club.json("stats Anna --league Friday --season Spring")["games"] == 3
    assert club.json("highscores --league Friday --season Spring")["records"]["highest_total"][0]["value"] == 700

    assert club.json("season end Friday --date 2026-03-01")["seasons"][0]["champions"] == ["Anna"]
    assert club.json("season end Friday --undo")["seasons"][0]["until"] == "2026-06-30"

    assert "in use" in club.refused("season start Friday SPRING --date 2026-02-01")
    assert "in use" in club.refused("season start Friday all --date 2026-02-01")
    assert "Spring starts on" in club.refused("season start Friday Other --date 2026-01-01")
    assert "no season to end" in club.refused("season end Friday --date 2025-01-01")

    club("season start Friday Autumn --undo")
    assert club.json("standings Friday")["games"] == 4


def test_only_the_best_games_count_and_adjustments_come_on_top(as_typed, club):
    club("season start Friday Spring --date 2026-01-01")
    club("league set Friday --best 2")
    club("season end Friday --date 2026-06-30")
    club("league adjust Friday Anna -3 --reason late --date 2026-06-30")
    club("league adjust Friday Carl 0,5 --reason cake --date 2026-01-01")
    assert "in no season" in club("league adjust Friday Bo +9 --reason early --date 2026-07-01").err
    anna = club.rows("Friday")["Anna"]
    assert anna["games"] == 3
    assert anna["counted"] == 2
    assert anna["points"] == 7.5
    assert anna["adjustment"] == -3
    assert anna["points_per_game"] == 4.5
    assert points(club) == {"Bo": 6 + 4.5, "Anna": 6 + 4.5 - 3, "Carl": 0.5}
    assert points(club, "--best 0") == {"Bo": 13.5, "Anna": 10.5, "Carl": 0.5}
    assert points(club, "--season all") == {"Bo": 6 + 6 + 9, "Anna": 6 + 6 - 3, "Carl": 6.5}
    assert "Anna −3, 2026-06-30 (late)" in club("standings Friday").out
    assert club.json("season list Friday")["seasons"][0]["champions"] == ["Bo"]
    club("league adjust Friday Anna --undo")
    assert points(club)["Anna"] == 10.5
    assert "its reason" in club.refused("league adjust Friday Anna -3", status=2)
    assert "not points" in club.refused("league adjust Friday Anna 0 --reason x", status=2)


def test_the_standings_say_who_moved_and_how_far_behind_they_are(club):
    club("record Carl=700 Dorte=600 --league Friday --date 2026-07-01")
    # Since March, Anna had 7.5, Bo 10.5 and Carl 0. The last day gives Carl 12.
    rows = club.rows("Friday --since 2026-03-01")
    assert {name: row["moved"] for name, row in rows.items()} == {"Carl": 2, "Bo": -1, "Anna": -1, "Dorte": None}
    lines = [line.split() for line in club("standings Friday --since 2026-03-01").out.split("\n")]
    # Bo is second and one place down, with 3 games and 10.5 points, which is 1.5 behind the leader.
    assert ["2", "Bo", "↓1", "3", "10.5", "1.5"] in [line[:6] for line in lines]


def test_an_evening_has_its_games_its_new_records_and_the_table_afterwards(club):
    club("season start Friday Autumn --date 2026-07-01")
    club("record Anna=300,305,300 Bo=310,200,200 --league Friday --date 2026-07-08")
    club("record Anna=320,200,200 Bo=240,240,250 --league Friday --date 2026-07-15")
    club("edit --game 8 --note 'Bo <b>baked'")
    assert club.json("evening Friday")["records"] == [
        {"kind": "highest_column", "player": "Anna", "value": 320, "before": 310},
        {"kind": "personal_total", "player": "Bo", "value": 730, "before": 710},
    ]
    evening = club.json("evening Friday --date 2026-07-08")
    assert evening["games"] == [club.json("board --game 7")]
    assert [(row["player"], row["points"]) for row in evening["rows"]] == [("Anna", 6), ("Bo", 6)]
    assert {"kind": "highest_total", "player": "Anna", "value": 905, "before": 900} in evening["records"]
    assert {row["player"]: row["games"] for row in evening["table"]} == {"Anna": 1, "Bo": 2, "Carl": 1}
    assert "★ total: Bo 730 · column: Anna 320\nBo <b>baked\n" in club("evening Friday").out
    assert "Bo &lt;b&gt;baked" in club("evening Friday --format html").out
    club("evening --pdf evening.pdf")
    assert "New record for the column: Anna 320 (was 310)" in pdf_pages("evening.pdf")[0]
    assert "Anna 720^, Bo 730*" in club("games").out
    assert "No game was finished on" in club.refused("evening Friday --date 2026-07-09")


def test_a_mistyped_player_is_deleted_once_the_game_is(club):
    club("record Anna=700 Typo=600")
    assert "yatzy board --game 7" in club.refused("player delete Typo")
    club("delete 7")
    club("player delete typo")
    assert "Typo" not in club("player list").out
    assert club.json("check")["ok"]
    club("restore 7")
    assert "Typo" in club("player list").out

"""How a season ends, and that nothing counts differently in silence."""

from pathlib import Path

import pytest
from helpers import pdf_pages


@pytest.fixture
def club(yatzy, set_clock):
    """In each season Anna has the most points, and Bo the best single game."""
    set_clock("2026-06-01 20:00")
    for year in (2024, 2025):
        for results in ("Anna=700 Bo=600 Carl=710", "Anna=700 Bo=600 Carl=710", "Bo=800 Anna=700", "Anna=700 Dan=700"):
            yatzy(f"record {results} --league Friday --date {year}-03-01 --as-typed")
        yatzy(f"season start Friday {year} --date {year}-01-01")
    yatzy("player guest Carl --from-season 2024")
    return yatzy


def champions(yatzy):
    return [season["champions"] for season in yatzy.json("season list Friday")["seasons"]]


def test_a_season_has_ended_once_its_last_day_or_the_next_season_has_come(club):
    assert club.json("standings Friday --season 2024")["champions"] == ["Anna"]
    assert club.json("standings Friday --season 2024 --best 1")["champions"] == ["Anna"]
    club("season start Friday Next --date 2026-06-02")
    assert club.json("standings Friday --season 2025")["champions"] == []
    assert champions(club) == [["Anna"], ["Anna"], []]
    assert club.json("season prizes Friday")["season"] == "2024"
    club("season end Friday")
    assert club.json("season prizes Friday")["season"] == "2025"
    for form in ("markdown", "html"):
        assert "Champion: Anna" in club(f"standings Friday --season 2025 --format {form}").out


def test_the_last_finished_season_has_prizes_and_a_diploma_for_each_winner(club):
    prizes = club.json("season prizes Friday --places 2")["prizes"]
    assert prizes == [
        {"kind": "place", "place": 1, "players": ["Anna"], "value": 9},
        {"kind": "place", "place": 2, "players": ["Bo"], "value": 6},
        {"kind": "total_wins", "place": 1, "players": ["Anna", "Bo", "Dan"], "value": 1},
        {"kind": "highest_total", "place": 1, "players": ["Bo"], "value": 800},
    ]
    for prize in prizes:
        assert list(prize) == ["kind", "place", "players", "value"]
    club("season diplomas Friday --places 1 -o diplomas.pdf")
    pages = pdf_pages("diplomas.pdf")
    assert len(pages) == 5
    for text in ("Champion", "Anna", "9.0 points", "Friday 2024"):
        assert text in pages[0]
    assert "not finished" in club("season prizes Friday --season 2025").err


def test_a_setting_can_count_from_one_season_on(club, other):
    club("season end Friday --date 2025-12-31")
    assert "champion of 2025 is now Bo, and was Anna" in club("league set Friday --best 1 --from-season 2025").err
    assert champions(club) == [["Anna"], ["Bo"]]
    assert club.json("standings Friday --season 2024")["best"] is None
    assert club.json("standings Friday --season 2025")["best"] == 1
    other.take_in(club)
    assert champions(other) == [["Anna"], ["Bo"]]
    club("league set Friday --best 0 --from-season 2024")
    assert champions(club) == [["Anna"], ["Anna"]]
    assert "There are: 2024" in club.refused("league set Friday --best 1 --from-season 2023")


def test_an_evening_outside_the_seasons_has_the_table_of_them_all(club):
    club("season end Friday --date 2025-12-31")
    club("record Anna=700 Bo=702 --league Friday --date 2026-01-02 --as-typed")
    assert "(All seasons)" in club("evening Friday").out


def test_a_game_without_the_last_games_league_gets_one_reminder(yatzy):
    yatzy("record Anna=700 Bo=701 --league Friday")
    assert "yatzy edit --game 2 --league Friday" in yatzy("record Anna=700 Bo=702").err
    assert "no league" not in yatzy("record Anna=700 Bo=703").err


def test_a_players_page_has_each_season_and_each_rule_set(club):
    club("record Anna=250 Bo=240 --rules classic")
    club("publish site --all")
    pages = [file.read_text("utf-8") for file in Path("site").rglob("*.html")]
    (page,) = [text for text in pages if "<h1>Anna" in text]
    assert (
        page.index("8 finished games")
        < page.index("Friday 2025")
        < page.index("Friday 2024")
        < page.index("1 finished game")
    )


def test_the_front_page_has_each_leagues_latest_evening_with_up_to_30_games(yatzy):
    yatzy("record Anna=600 Bo=700 --league Monday")
    for game in range(1, 34):
        yatzy(f"record Anna={600 + game} Bo=700 --league Friday")
    yatzy("publish site --league Friday --league Monday")
    page = Path("site/index.html").read_text("utf-8")
    assert page.count("The latest evening") == 2
    assert page.count('class="results"') == 30 + 1
    assert "3 more games" in page


def test_one_win_is_no_run(yatzy):
    yatzy("record Anna=700 Bo=650")
    assert "run" not in yatzy("highscores").out.lower()

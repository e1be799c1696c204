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
            yatzy(f"record {results} --league F --date {year}-03-01 --as-typed")
        yatzy(f"season start F {year} --date {year}-01-01")
    yatzy("player guest Carl --from-season 2024")
    return yatzy


def champions(yatzy):
    return [season["champions"] for season in yatzy.json("season list F")["seasons"]]


def test_a_season_has_ended_once_its_last_day_or_the_next_season_has_come(club):
    assert club.json("standings F --season 2024")["champions"] == ["Anna"]
    assert club.json("standings F --season 2024 --best 1")["champions"] == ["Anna"]
    club("season start F Next --date 2026-06-02")
    assert club.json("standings F --season 2025")["champions"] == []
    assert champions(club) == [["Anna"], ["Anna"], []]
    assert club.json("season prizes F")["season"] == "2024"
    club("season end F")
    assert club.json("season prizes F")["season"] == "2025"
    for form in ("markdown", "html"):
        assert "Champion: Anna" in club(f"standings F --season 2025 --format {form}").out


def test_prizes_and_diplomas(club):
    assert [tuple(each.values()) for each in club.json("season prizes F --places 2")["prizes"]] == [
        ("place", 1, ["Anna"], 9),
        ("place", 2, ["Bo"], 6),
        ("total_wins", 1, ["Anna", "Bo", "Dan"], 1),
        ("highest_total", 1, ["Bo"], 800),
    ]
    club("season diplomas F --places 1 -o diplomas.pdf")
    pages = pdf_pages("diplomas.pdf")
    assert len(pages) == 5
    assert all(text in pages[0] for text in ("Champion", "Anna", "9.0 points", "F 2024"))
    assert "not finished" in club("season prizes F --season 2025").err


def test_settings_from_one_season_on(club, other):
    club("season end F --date 2025-12-31")
    assert "champion of 2025 is now Bo, and was Anna" in club("league set F --best 1 --from-season 2025").err
    assert champions(club) == [["Anna"], ["Bo"]]
    assert [club.json(f"standings F --season {year}")["best"] for year in (2024, 2025)] == [None, 1]
    other.take_in(club)
    assert champions(other) == [["Anna"], ["Bo"]]
    club("league set F --best 0 --from-season 2024")
    assert champions(club) == [["Anna"], ["Anna"]]
    assert "There are: 2024" in club.refused("league set F --best 1 --from-season 2023")


def test_an_evening_outside_the_seasons_has_the_table_of_them_all(club):
    club("season end F --date 2025-12-31")
    club("record Anna=700 Bo=702 --league F --date 2026-01-02 --as-typed")
    assert "(All seasons)" in club("evening F").out


def test_a_forgotten_league(yatzy):
    yatzy("record Anna=700 Bo=701 --league F")
    assert "yatzy edit --game 2 --league F" in yatzy("record Anna=700 Bo=702").err
    assert "no league" not in yatzy("record Anna=700 Bo=703").err


def test_a_players_page_has_each_season_and_each_rule_set(club):
    club("record Anna=250 Bo=240 --rules classic")
    club("publish site --all")
    (page,) = (
        file.read_text("utf-8") for file in Path("site").rglob("*.html") if "<h1>Anna" in file.read_text("utf-8")
    )
    assert page.index("8 finished games") < page.index("F 2025") < page.index("F 2024") < page.index("1 finished game")


def test_the_front_page_has_the_whole_evening(yatzy):
    for number in range(34):
        yatzy(f"record Anna={600 + number} Bo=700 --league {'F' if number else 'G'}")
    yatzy("publish site --league F --league G")
    page = Path("site/index.html").read_text("utf-8")
    assert (page.count('class="results"'), page.count("The latest evening")) == (31, 2)
    assert "3 more games" in page


def test_one_win_is_no_run(yatzy):
    yatzy("record Anna=700 Bo=650")
    assert "run" not in yatzy("highscores").out.lower()

"""Which games a site shows."""

from pathlib import Path

import pytest
from helpers import write


@pytest.fixture
def club(yatzy):
    yatzy("record Anna=700 Bo=600 --league Friday")
    yatzy("record Anna=710 Lillebror=500")
    yatzy("edit --game 1 --note pancakes")
    yatzy("tournament new Cup Anna Carl")
    return yatzy


def text_of(folder):
    return " ".join(page.read_text("utf-8") for page in Path(folder).rglob("*.html"))


def test_by_default_a_site_shows_the_league_and_the_tournaments(club):
    site = club.json("publish site")
    assert site["leagues"] == ["Friday"]
    assert site["tournaments"] == ["Cup"]
    assert site["games"] == 1
    assert "Lillebror" not in text_of("site")
    assert "pancakes" not in text_of("site")


def test_the_folder_keeps_its_choice_until_another_is_given(club):
    club("publish site --league Friday")
    assert club.json("publish site")["tournaments"] == []
    assert club.json("publish site --notes")["tournaments"] == []
    club("publish site")
    assert "pancakes" in text_of("site")
    club("publish site --all")
    club("publish site")
    assert "Lillebror" in text_of("site")
    assert "pancakes" not in text_of("site")
    club("publish site --league Friday")
    assert "Lillebror" not in text_of("site")


def test_a_later_tournament_is_added_but_not_a_later_league(club):
    club("publish site")
    club("league rename Friday Fredag")
    club("record Anna=720 Lillebror=500 --league Family")
    club("tournament new Open Anna Bo")
    site = club.json("publish site")
    assert site["leagues"] == ["Fredag"]
    assert site["tournaments"] == ["Cup", "Open"]


def test_several_leagues_are_a_doubt(club):
    club("record Anna=720 Lillebror=500 --league Family")
    assert club.doubts("publish site") == ["several_leagues"]
    assert not Path("site").exists()
    assert "It shows Friday, with 1 game." in club.answered("publish site", "2").out
    assert club.json("publish both --as-typed")["leagues"] == ["Family", "Friday"]


def test_a_site_whose_league_is_gone_does_not_turn_to_another(club):
    club("publish site --league Friday")
    club("league delete Friday")
    club("record Anna=720 Lillebror=500 --league Family")
    assert "Choose anew" in club.refused("publish site")


def test_a_site_that_remembers_no_choice_loses_its_private_pages(club):
    club("publish site --all --notes")
    files = [line for line in Path("site/.yatzy-site").read_text().split() if "=" not in line]
    write("site/.yatzy-site", "\n".join(files))
    club("publish site")
    assert "Lillebror" not in text_of("site")
    assert not Path("site/games/2.html").exists()


def test_a_family_with_no_league_takes_all_and_gets_its_standings(yatzy):
    yatzy("record Mor=251,230,262 Far=198,305,230")
    assert "add --all" in yatzy.refused("publish site")
    yatzy("publish site --all")
    assert "Games in no league" in Path("site/index.html").read_text("utf-8")
    assert "Most wins of the column" in text_of("site/standings")

"""Every report has every form, and they say the same."""

import csv
import io
import re
from html import unescape
from pathlib import Path

import pytest
from helpers import pdf_pages

# Each report has a piece of text that must be in all of its forms.
REPORTS = {
    "games": "Anna 743*, Bo 733^",
    "stats Anna": "751.0",
    "highscores": "Narrowest win",
    "season list Friday": "Spring",
    "standings Friday": "751.0",
}


@pytest.fixture
def club(yatzy):
    yatzy("record Anna=251,230,262 Bo=198,305,230 --league Friday --date 2026-01-16")
    yatzy("record Anna=759 Bo=704 --league Friday --date 2026-01-23")
    yatzy("season start Friday Spring --date 2026-01-01")
    yatzy("season end Friday --date 2026-06-30")
    return yatzy


def csv_rows(yatzy, line):
    return list(csv.DictReader(io.StringIO(yatzy(f"{line} --format csv").out)))


@pytest.mark.parametrize("line", REPORTS)
def test_each_form_has_the_figures(club, line):
    assert REPORTS[line] in club(line).out
    assert club(f"{line} --format text").out == club(line).out
    assert REPORTS[line] in club(f"{line} --format markdown").out.replace("\\", "")
    club(f"{line} -o report.html")
    assert REPORTS[line] in "".join(re.findall("<td.*?</td>", Path("report.html").read_text("utf-8")))
    assert club.json(f"{line} --pdf report.pdf") == {"file": "report.pdf", "unreadable": []}
    assert REPORTS[line] in pdf_pages("report.pdf")[0]
    assert "--json does not go with" in club.refused(f"{line} --json --format csv", status=2)


def test_csv_has_plain_values_under_keys(club):
    header, anna, bo, *_later_game = club("games --format csv").out.splitlines()
    assert header.startswith("date,game,player,total,won_total,won_column,")
    assert anna.startswith("2026-01-16,1,Anna,743,1,0,")
    assert bo.startswith("2026-01-16,1,Bo,733,0,1,")

    figures = {(row["figure"], row["of"]): row["value"] for row in csv_rows(club, "stats Anna")}
    assert figures["average_total", ""] == "751.0"
    assert figures["won", "Bo"] == "2"

    best = {"record": "highest_total", "value": "759", "player": "Anna", "date": "2026-01-23", "game": "2", "new": "1"}
    assert csv_rows(club, "highscores")[0] == best

    season = {"label": "Spring", "since": "2026-01-01", "until": "2026-06-30", "games": "2", "champions": "Anna"}
    assert csv_rows(club, "season list Friday") == [season]


@pytest.mark.parametrize("line", ["games --deleted", "stats Anna --since 2027-01-01", "highscores --until 2020-01-01"])
def test_a_report_on_nothing_says_so_in_every_form(club, line):
    for form in ("text", "markdown", "html"):
        assert "There are no " in club(f"{line} --format {form}").out
    club(f"{line} --pdf none.pdf")
    assert "There are no " in pdf_pages("none.pdf")[0]
    assert club(f"{line} --format csv").out.count(",") >= 3


def test_a_printout_says_what_it_is_of(club):
    assert (
        "# Games · Friday · from 2026-01-20" in club("games --league Friday --since 2026-01-20 --format markdown").out
    )
    assert "# Anna · until 2026-01-20" in club("stats Anna --until 2026-01-20 --format markdown").out
    assert "# Deleted games" in club("games --deleted --format markdown").out


def test_the_prize_tables_are_tables(club):
    markdown = club("standings Friday --format markdown").out
    assert "## Most wins of the column\n\n| # | Player | Wins | Best |" in markdown

    page = club("standings Friday --format html").out
    table = page.split("<h2>Most wins of the column</h2>")[1].split("</table>")[0]
    assert re.findall(r">([^<]+)</td>", table) == ["1", "Bo", "1", "305"]

    club("standings Friday --pdf table.pdf")
    side_by_side = [
        "Most wins of the total Most wins of the column",
        "# Player Wins Best # Player Wins Best",
        "1 Anna 2 759 1 Bo 1 305",
    ]
    assert "\n".join(side_by_side) in pdf_pages("table.pdf")[0]


@pytest.mark.parametrize("line", ["games", "stats Anna", "highscores"])
def test_names_stay_text(yatzy, line):
    yatzy("record Anna=700 '<b>Bo</b>=701'")
    yatzy("record Anna=700 'A|B=702'")
    yatzy("record Anna=700 '=1+1=703'")
    page = yatzy(f"{line} --format html").out
    assert "<b>Bo" not in page
    assert "<b>Bo</b>" in unescape(page)
    assert "A\\|B" in yatzy(f"{line} --format markdown").out
    assert ",'=1+1," in yatzy(f"{line} --format csv").out

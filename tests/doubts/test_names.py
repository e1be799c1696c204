"""A name that is more likely a slip is asked about before anything is saved."""

import pytest
from helpers import write

ENTER = "\r"


@pytest.fixture
def club(yatzy):
    yatzy('record Søren=700 Anna=650 "O\'Brien=640" Bo=630 Team1=620 --league Friday')
    return yatzy


def seated(yatzy):
    return [player["name"] for player in yatzy.json("games")["games"][-1]["players"]]


@pytest.mark.parametrize(
    "line",
    [
        "new-game Soren Carl",
        "new-game Soeren Carl",
        "new-game Sørne Carl",
        "new-game Anne Carl",
        "record Soren=710 Carl=600",
        "draw Friday Soren Carl",
        "tournament new Cup Soren Carl",
        "record Anna=710 --league Fridy",
        "new-game Anna --league Fridy",
        "draw Fridy Anna Bo",
        "edit --game 1 --league Fridy",
        "season start Fridy 2026",
        "import later.csv",
    ],
)
def test_a_near_name_is_a_doubt_and_is_taken_as_typed(club, line):
    write("later.csv", "Date,Soren,Carl\n2026-01-09,700,600")
    assert club.doubts(line) == ["near_name"]
    club(f"{line} --as-typed")


@pytest.mark.parametrize(
    "line",
    [
        pytest.param("new-game Anne Anna", id="two_who_sit_in_one_game"),
        pytest.param("tournament new Cup Anne Anna", id="two_in_one_list"),
        pytest.param("new-game Bob", id="a_name_of_two_letters"),
        pytest.param("new-game Team2 Team12", id="only_the_digits_differ"),
        pytest.param("new-game 'Berg, Carl'", id="a_surname_first"),
        pytest.param("join Anne", id="joining_the_one_who_is_like_her"),
    ],
)
def test_these_are_no_doubt(club, line):
    assert "New player" in club(line).err


def test_all_the_doubts_are_listed_at_once(club):
    line = "record Soren=231 Anne=700 --league Fridy --date 2962-01-01"
    assert sorted(club.doubts(line)) == ["near_name"] * 3 + ["unlikely_date", "unlikely_score"]


def test_enter_gives_the_name_that_lacks_only_its_accents(club):
    assert "Soren is new. Do you mean Søren?" in club.answered("new-game Soren Carl", ENTER).err
    assert seated(club) == ["Søren", "Carl"]


@pytest.mark.parametrize(("key", "name"), [("1", "Anna"), ("2", "Anne")])
def test_anne_or_anna_takes_a_choice(club, key, name):
    club.answered("new-game Anne Carl", [ENTER, "x", key])
    assert seated(club) == [name, "Carl"]


@pytest.mark.parametrize("key", ["0", "\x1b"])
def test_giving_up_saves_nothing(club, key):
    before = club.files()
    run = club.answered("new-game Soren Carl", key)
    assert run.status == 1
    assert run.err.endswith("Nothing was saved.\n")
    assert club.files() == before


def test_a_mistyped_league_gives_the_game_the_right_ones_rules(yatzy):
    yatzy("record Anna=231 --rules classic --league Friday")
    yatzy.answered("record Anna=244 --league Fridy", ENTER)
    assert yatzy.rows("Friday")["Anna"]["games"] == 2


def test_apostrophes_and_a_final_comma_make_no_new_name(club):
    assert club("new-game O’Brien, Anna, --league Friday,").err == ""
    assert seated(club) == ["O'Brien", "Anna"]
    club("score O’Brien chance 22")
    assert club.json("stats O’Brien")["player"] == "O'Brien"


@pytest.mark.parametrize(
    ("names", "keys"),
    [
        ("Mor, Far og Søren", ENTER),
        ("Mor and Far and Søren", ENTER),
        ("Mor,Far,Søren", ENTER),
        ("'Mor, Far, Søren'", ENTER),
        ("'Mor og Far' Søren", "1"),
    ],
)
def test_a_list_as_it_is_spoken(yatzy, names, keys):
    assert yatzy.doubts(f"new-game {names}") == ["odd_name"]
    yatzy.answered(f"new-game {names}", keys)
    assert seated(yatzy) == ["Mor", "Far", "Søren"]


def test_and_between_two_results(yatzy):
    yatzy.answered("record Mor=700 og Far=650", ENTER)
    assert seated(yatzy) == ["Mor", "Far"]


def test_an_entry_lists_heading_and_its_clubs(yatzy):
    entries = """\
Navn;Klub
Anna;Odense YK
Bo;Odense Y.K.
Carl;-
Venteliste;
Dorte;Als
"""
    line = f"tournament new Cup --players-file {write('entries.csv', entries)}"
    assert yatzy.doubts(line) == ["odd_name"]
    yatzy.answered(line, ENTER)
    assert yatzy.doubts("tournament entrant Cup Carl --club 'Odnese YK'") == ["near_name"]
    clubs = {entrant["player"]: entrant["club"] for entrant in yatzy.json("tournament entrants Cup")["entrants"]}
    assert clubs == {"Anna": "Odense YK", "Bo": "Odense YK", "Carl": None, "Dorte": "Als"}

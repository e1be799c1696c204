"""A name that is more likely a slip is asked about before anything is saved."""

import pytest
from helpers import write

ENTER = "\r"
ESCAPE = "\x1b"


@pytest.fixture
def club(yatzy):
    yatzy('record Søren=700 Anna=650 "O\'Brien=640" Bo=630 Team1=620 --league Friday')
    return yatzy


def seated(yatzy):
    """Return the players of the latest game."""
    latest_game = yatzy.json("games")["games"][-1]
    return [player["name"] for player in latest_game["players"]]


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
def test_a_near_name_is_a_doubt_unless_it_is_given_as_typed(club, line):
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
def test_a_name_that_is_clearly_someone_else_is_no_doubt(club, line):
    assert "New player" in club(line).err


def test_all_the_doubts_are_listed_at_once(club):
    line = "record Soren=231 Anne=700 --league Fridy --date 2962-01-01"
    assert sorted(club.doubts(line)) == ["near_name", "near_name", "near_name", "unlikely_date", "unlikely_score"]


def test_enter_gives_the_name_that_lacks_only_its_accents(club):
    assert "Soren is new. Do you mean Søren?" in club.answered("new-game Soren Carl", ENTER).err
    assert seated(club) == ["Søren", "Carl"]


@pytest.mark.parametrize(("key", "name"), [("1", "Anna"), ("2", "Anne")])
def test_anne_or_anna_takes_a_choice(club, key, name):
    """Either can be meant, so Enter is no more an answer than x is."""
    club.answered("new-game Anne Carl", [ENTER, "x", key])
    assert seated(club) == [name, "Carl"]


@pytest.mark.parametrize("key", [pytest.param("0", id="zero"), pytest.param(ESCAPE, id="escape")])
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
    ("line", "key"),
    [
        pytest.param("new-game Mor, Far og Søren", ENTER, id="a_comma_and_the_danish_and"),
        pytest.param("new-game Mor and Far and Søren", ENTER, id="and_between_the_names"),
        pytest.param("new-game Mor,Far,Søren", ENTER, id="commas_without_spaces"),
        pytest.param("new-game 'Mor, Far, Søren'", ENTER, id="the_whole_list_in_quotes"),
        pytest.param("new-game 'Mor og Far' Søren", "1", id="two_in_quotes_may_be_a_team"),
    ],
)
def test_a_list_as_it_is_spoken_is_split_into_its_names(yatzy, line, key):
    assert yatzy.doubts(line) == ["odd_name"]
    yatzy.answered(line, key)
    assert seated(yatzy) == ["Mor", "Far", "Søren"]


def test_the_word_and_between_two_results_is_no_player(yatzy):
    yatzy.answered("record Mor=700 og Far=650", ENTER)
    assert seated(yatzy) == ["Mor", "Far"]


def test_a_heading_in_an_entry_list_is_no_entrant_and_a_club_has_one_spelling(yatzy):
    """The line "Venteliste" is the heading of the waiting list."""
    entries = """\
Navn;Klub
Anna;Odense YK
Bo;Odense Y.K.
Carl;-
Venteliste;
Dorte;Als
"""
    write("entries.csv", entries)
    line = "tournament new Cup --players-file entries.csv"
    assert yatzy.doubts(line) == ["odd_name"]
    yatzy.answered(line, ENTER)
    assert yatzy.doubts("tournament entrant Cup Carl --club 'Odnese YK'") == ["near_name"]
    clubs = {entrant["player"]: entrant["club"] for entrant in yatzy.json("tournament entrants Cup")["entrants"]}
    assert clubs == {"Anna": "Odense YK", "Bo": "Odense YK", "Carl": None, "Dorte": "Als"}


@pytest.mark.parametrize("line", ["record Hanne=743 Bo=701", "new-game Hanne Bo", "draw Friday Hanne Bo", "join Hanne"])
def test_a_members_first_name_alone_is_a_doubt(other, line):
    other("record 'Hanne Lund=700' Bo=650 --league Friday")
    other("new-game Bo")
    assert other.doubts(line) == ["near_name"]
    assert "Hanne is new. Do you mean Hanne Lund?" in other.answered(line, "1").err
    assert [player["name"] for player in other.json("player list")["players"]] == ["Bo", "Hanne Lund"]


def test_a_first_name_beside_its_full_name_is_someone_else(other):
    other("record 'Hanne Lund=700' Bo=650")
    assert "New player: Hanne." in other("new-game 'Hanne Lund' Hanne").err

"""An entry list that follows the organiser's spreadsheet."""

import pytest
from helpers import write

FIRST_LIST = """\
Nr;Navn;Klub
11;Anna;Ærø
12;Bo;Fanø
13;Carl;Ærø
"""


def entrants(yatzy):
    rows = yatzy.json("tournament entrants Cup")["entrants"]
    return [(row["number"], row["player"], row["club"]) for row in rows]


def follow(yatzy, text):
    """Bring the entrants in line with a file of that text, and return what is said."""
    return yatzy("tournament entrants Cup --players-file", write("list.csv", text)).out


@pytest.fixture
def cup(yatzy):
    yatzy("tournament new Cup --rounds 2 --players-file", write("list.csv", FIRST_LIST))
    return yatzy


def test_the_same_list_changes_nothing(cup):
    before = cup.files()
    assert "as the file has them" in follow(cup, FIRST_LIST)
    assert cup.files() == before


def test_numbers_can_change_hands_and_a_blank_one_is_given_out(cup):
    changed = """\
Nr;Navn;Klub
12;Anna;Ærø
11;Bo;-
;Carl;Ærø
;Dorte;Rømø
"""
    follow(cup, changed)
    assert entrants(cup) == [(11, "Bo", None), (12, "Anna", "Ærø"), (13, "Carl", "Ærø"), (14, "Dorte", "Rømø")]


def test_a_list_of_names_alone_leaves_the_clubs_and_numbers(cup):
    follow(cup, "Bo\nCarl\nDorte\n")
    assert entrants(cup) == [(12, "Bo", "Fanø"), (13, "Carl", "Ærø"), (14, "Dorte", None)]


def test_a_file_with_only_the_late_entries_takes_nobody_off_unasked(cup):
    late = write("late.txt", "Dorte\nErik\n")
    assert cup.doubts("tournament entrants Cup --players-file", late) == ["partial_list"]
    assert entrants(cup) == [(11, "Anna", "Ærø"), (12, "Bo", "Fanø"), (13, "Carl", "Ærø")]

    cup("tournament entrants Cup --as-typed --players-file", late)
    assert [name for _number, name, _club in entrants(cup)] == ["Dorte", "Erik"]


def test_once_play_has_begun_nobody_is_taken_off(cup):
    cup("tournament next Cup")
    said = follow(cup, "Nr;Navn\n11;Anna\n12;Bo\n20;Dorte\n")
    assert "still entered, since play has begun:\n  13. Carl · Ærø" in said
    assert cup.json("tournament status Cup")["players"] == ["Anna", "Bo", "Carl", "Dorte"]
    taken = write("list.csv", "Nr;Navn\n11;Anna\n13;Bo\n")
    assert "Carl has it" in cup.refused("tournament entrants Cup --players-file", taken)


def test_a_new_name_is_not_entered_when_no_round_is_left(cup):
    cup("tournament set Cup --rounds 1")
    cup("tournament next Cup")
    assert "no round for everybody is left:\n  Dorte" in follow(cup, f"{FIRST_LIST}14;Dorte;Ærø\n")
    assert len(cup.json("player list")["players"]) == 3


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        pytest.param(["Nr;Navn", "11;Anna", "11;Bo"], "line 3: Start number 11 is also on line 2", id="a_number_twice"),
        pytest.param(["Nr;Navn", "11;Anna", "A7;Bo"], "line 3: “A7” is not a start number", id="a_letter_in_a_number"),
        pytest.param(["Nr;Navn", "11;Anna"], "at least two players", id="one_player"),
        pytest.param(["Navn", "Anna", "Bo", "Venteliste", "Carl"], "Venteliste", id="a_waiting_lists_heading"),
        pytest.param(["Navn", "Anna", "Bo", "Karl"], "Do you mean Carl?", id="a_misspelt_name"),
    ],
)
def test_a_bad_list_changes_nothing(cup, lines, cause):
    file = write("list.csv", "\n".join(lines) + "\n")
    assert cause in cup.refused("tournament entrants Cup --players-file", file)


def test_a_latecomer_brings_her_club_and_class(cup):
    cup("tournament join Cup Freja --club ærø --class Junior")
    last = cup.json("tournament entrants Cup")["entrants"][-1]
    assert last["number"] == 14
    assert last["club"] == "Ærø"
    assert last["class"] == "Junior"

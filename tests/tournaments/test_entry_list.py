"""An entry list that follows the organiser's spreadsheet."""

import pytest
from helpers import write

FIRST = """\
Nr;Navn;Klub
11;Anna;Ærø
12;Bo;Fanø
13;Carl;Ærø
"""


def entrants(yatzy):
    rows = yatzy.json("tournament entrants Cup")["entrants"]
    return [(row["number"], row["player"], row["club"]) for row in rows]


def follow(yatzy, text):
    return yatzy("tournament entrants Cup --players-file", write("list.csv", text)).out


@pytest.fixture
def cup(yatzy):
    yatzy("tournament new Cup --rounds 2 --players-file", write("list.csv", FIRST))
    return yatzy


def test_the_same_list_changes_nothing(cup):
    before = cup.files()
    assert "as the file has them" in follow(cup, FIRST)
    assert cup.files() == before


def test_numbers_can_change_hands_and_a_blank_one_is_given_out(cup):
    follow(cup, "Nr;Navn;Klub\n12;Anna;Ærø\n11;Bo;-\n;Carl;Ærø\n;Dorte;Rømø\n")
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
    assert "no round for everybody is left:\n  Dorte" in follow(cup, f"{FIRST}14;Dorte;Ærø\n")
    assert len(cup.json("player list")["players"]) == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Nr;Navn\n11;Anna\n11;Bo\n", "line 3: Start number 11 is also on line 2"),
        ("Nr;Navn\n11;Anna\nA7;Bo\n", "line 3: “A7” is not a start number"),
        ("Nr;Navn\n11;Anna\n", "at least two players"),
        ("Navn\nAnna\nBo\nVenteliste\nCarl\n", "Venteliste"),
        ("Navn\nAnna\nBo\nKarl\n", "Do you mean Carl?"),
    ],
)
def test_a_bad_list_changes_nothing(cup, text, cause):
    assert cause in cup.refused("tournament entrants Cup --players-file", write("list.csv", text))


def test_a_latecomer_brings_her_club_and_class(cup):
    cup("tournament join Cup Freja --club ærø --class Junior")
    last = cup.json("tournament entrants Cup")["entrants"][-1]
    assert (last["number"], last["club"], last["class"]) == (14, "Ærø", "Junior")

"""The entry list, wishes for the seating, and a plan that holds still."""

from collections import Counter

import pytest
from helpers import reports, write


def new_cup(yatzy, players, flags=""):
    """Make a tournament for that many players, who are called P1, P2 and so on."""
    yatzy(f"tournament new Cup --seed 1 {flags}", *(f"P{number}" for number in range(1, players + 1)))


def plan(yatzy):
    """Return the rounds. A round is a list of tables, and a table is a list of names."""
    rounds = []
    for planned in yatzy.json("tournament seating Cup --all")["rounds"]:
        rounds.append([table["players"] for table in planned["tables"]])
    return rounds


def table_numbers(seating):
    return {name: number for number, table in enumerate(seating, 1) for name in table}


def moves(before, after):
    """Return the round, the name, the old table and the new table of everyone who moves between two plans."""
    found = set()
    for round_number, (old_seating, new_seating) in enumerate(zip(before, after, strict=True), 1):
        old_tables = table_numbers(old_seating)
        for name, new_table in table_numbers(new_seating).items():
            if name in old_tables and old_tables[name] != new_table:
                found.add((round_number, name, old_tables[name], new_table))
    return found


@pytest.mark.parametrize(
    ("lines", "entered", "notice"),
    [
        pytest.param(
            ["Berg, Anna", "Holm, Bo", ""],
            [("Berg, Anna", None, None), ("Holm, Bo", None, None)],
            "taken as one name",
            id="last_names_first",
        ),
        pytest.param(
            ["Anna,Ærø", "Bo,Vejle", ""],
            [("Anna", None, None), ("Bo", None, None)],
            "other columns are not used",
            id="clubs_without_a_heading",
        ),
        pytest.param(
            ["1. Anna", "2. Bo", ""],
            [("Anna", None, None), ("Bo", None, None)],
            "New players",
            id="a_numbered_list",
        ),
        pytest.param(
            ["Navn;Klub", "Anna;Ærø", "Bo;ærø"],
            [("Anna", "Ærø", None), ("Bo", "Ærø", None)],
            "New players",
            id="one_club_in_two_spellings",
        ),
        pytest.param(
            ["1, Anna", "2, Bo", ""],
            [("Anna", None, None), ("Bo", None, None)],
            "column 2",
            id="names_after_a_column_of_numbers",
        ),
        pytest.param(
            ["Class, Name, Club", "U12, Anna, Ærø", ", Bo,", ""],
            [("Anna", "Ærø", "U12"), ("Bo", None, None)],
            "New players",
            id="a_blank_class_and_club",
        ),
        pytest.param(
            ["Nr;Fornavn;Efternavn;Klub", "7;Lars;Jensen;Ærø", "9;Lars;Jensen;Vejle"],
            [("Lars Jensen (Ærø)", "Ærø", None), ("Lars Jensen (Vejle)", "Vejle", None)],
            "New players",
            id="namesakes_are_told_apart_by_their_clubs",
        ),
    ],
)
def test_an_entry_list_gives_names_clubs_and_classes(yatzy, lines, entered, notice):
    assert notice in yatzy("tournament new Cup --players-file", write("list.csv", "\n".join(lines))).err
    entrants = yatzy.json("tournament entrants Cup")["entrants"]
    assert [(entrant["player"], entrant["club"], entrant["class"]) for entrant in entrants] == entered


def test_a_name_goes_before_a_number_and_a_number_before_a_beginning(as_typed, yatzy):
    yatzy("new-game Ann")
    yatzy("tournament new Cup Anna Bodil Boris 2 '3 Musketeers' Carl")

    def checked_in(typed):
        entrants = yatzy.json(f"tournament check-in Cup {typed}")["entrants"]
        yatzy(f"tournament check-in Cup {typed} --undo")
        return [entrant["player"] for entrant in entrants if entrant["checked_in"]]

    assert checked_in("2") == ["2"]  # Bodil has start number 2, but this is someone's whole name.
    assert checked_in("3") == ["Boris"]  # He has start number 3, which is only the beginning of 3 Musketeers.
    assert checked_in("car") == ["Carl"]
    assert checked_in("an") == ["Anna"]
    assert "Bodil (2) or Boris (3)" in yatzy.refused("tournament check-in Cup Bo")
    assert "Nobody called “Ann”" in yatzy.refused("tournament check-in Cup Anna Ann")


def test_an_entry_that_is_taken_back_leaves_no_player_and_its_number_is_not_reused(yatzy):
    new_cup(yatzy, 6)
    yatzy("new-game Old")
    for name in ("Typo", "Old"):
        yatzy(f"tournament join Cup {name}")
        yatzy(f"tournament join Cup {name} --undo")
    assert "Typo" not in yatzy("player list").out
    assert "Old" in yatzy("player list").out
    yatzy("tournament join Cup Freja")
    assert yatzy.json("tournament entrants Cup")["entrants"][-1]["number"] == 9


@pytest.mark.parametrize("players", [88, 89, 90, 91])
@pytest.mark.parametrize("change", ["withdraw Cup P7", "join Cup Late"])
def test_a_withdrawal_or_a_late_entry_moves_few_players_and_names_them(yatzy, players, change):
    new_cup(yatzy, players, "--rounds 6")
    before = plan(yatzy)
    said = yatzy.json(f"tournament {change}")
    moved = moves(before, plan(yatzy))
    moves_per_round = Counter(round_number for round_number, *_move in moved)
    assert max(moves_per_round.values(), default=0) <= 8
    assert {(move["round"], move["player"], move["from"], move["to"]) for move in said["moved"]} == moved
    for move in said["moved"]:
        assert list(move) == ["round", "player", "from", "to"]
    assert said["repeats"] == 0
    assert {len(table) for seating in plan(yatzy) for table in seating} <= {3, 4}
    yatzy(f"tournament {change} --undo")
    assert plan(yatzy) == before


def test_more_players_move_rather_than_meet_twice(yatzy):
    new_cup(yatzy, 21, "--rounds 5")
    yatzy("tournament swap Cup 1 2 --round 3")
    yatzy("tournament swap Cup 1 3 --round 2")
    before = plan(yatzy)
    assert "So many move to avoid" in yatzy("tournament withdraw Cup P1").out
    assert yatzy.json("tournament status Cup")["repeats"] == 0
    yatzy("tournament withdraw Cup P1 --undo")
    assert plan(yatzy) == before


def test_taking_a_withdrawal_back_keeps_a_later_swap(yatzy):
    new_cup(yatzy, 91)
    yatzy("tournament withdraw Cup P1")
    first_round = plan(yatzy)[0]
    one = first_round[0][0]
    other = first_round[1][0]
    yatzy(f"tournament swap Cup {one} {other}")
    yatzy("tournament withdraw Cup P1 --undo")
    assert [table[0] for table in plan(yatzy)[0][:2]] == [other, one]


def test_wishes_hold_through_changes_and_those_that_cannot_are_refused(yatzy):
    new_cup(yatzy, 13, "--rounds 3")
    yatzy("tournament entrant Cup P1 --fixed-table 2")
    yatzy("tournament entrant Cup P2 --fixed-table 3")
    yatzy("tournament entrant Cup P3 --apart-from P4")
    yatzy("tournament entrant Cup P3 --apart-from P1")
    yatzy("tournament withdraw Cup P9")
    for seating in plan(yatzy):
        assert "P1" in seating[1]
        assert "P2" in seating[2]
        table_of = table_numbers(seating)
        assert table_of["P3"] not in (table_of["P1"], table_of["P4"])
    assert "The tables are 1 to 3" in yatzy.refused("tournament entrant Cup P5 --fixed-table 4")
    assert "no way to meet" in yatzy.refused("tournament entrant Cup P3 --fixed-table 2")
    assert "against a wish" in yatzy.refused("tournament swap Cup P1 P2")
    yatzy("tournament entrant Cup P3 --apart-from P1 --undo")
    yatzy("tournament entrant Cup P3 --fixed-table 2")
    assert yatzy.json("tournament entrants Cup")["apart"] == [["P3", "P4"]]


def test_a_swap_is_for_the_seated_round_until_a_table_has_a_score(yatzy):
    new_cup(yatzy, 8)
    yatzy("tournament next Cup")
    first, second = plan(yatzy)[0]
    later = plan(yatzy)[1:]
    yatzy("tournament swap Cup", first[0], second[2])
    yatzy("tournament swap Cup", first[1], first[3])
    swapped = [[second[2], first[3], first[2], first[1]], [*second[:2], first[0], second[3]]]
    assert plan(yatzy) == [swapped, *later]
    assert yatzy.json("board --game 1")["next_player"] == second[2]
    yatzy("score chance 20 --game 1")
    assert "has a score already" in yatzy.refused("tournament swap Cup --round 1", first[1], second[0])
    assert "Round 2 now has" in yatzy("tournament swap Cup", first[1], second[0]).out
    assert plan(yatzy)[0] == swapped


def test_half_a_swap_never_comes_in_from_another_store(yatzy, other):
    new_cup(yatzy, 8)
    yatzy("tournament next Cup")
    yatzy.copy_to(other)
    seated = plan(yatzy)[0]
    first, second = seated
    yatzy("tournament swap Cup", first[0], second[0])
    other("tournament record Cup 1 700 700 700 700")
    assert other.take_in(yatzy, "--skip-invalid")["invalid"] == 2
    assert plan(other)[0] == seated
    assert yatzy.take_in(other, "--skip-invalid")["invalid"] == 2
    yatzy.take_in(other, "--take-theirs")
    other.take_in(yatzy)
    assert plan(yatzy)[0] == seated
    assert reports(yatzy) == reports(other)


def test_a_sheet_for_a_table_that_is_only_begun_is_told_so(yatzy):
    yatzy("tournament new Cup Anna Bo Carl --rounds 2")
    yatzy("tournament next Cup")
    yatzy("score chance 22 --game 1")
    assert "Table 1 is being scored box by box" in yatzy.refused("tournament record Cup 1 700 650 600")


def test_a_late_entry_that_is_taken_back_and_made_again_is_one_player(yatzy):
    yatzy("tournament new Cup Anna Bo Carl --rounds 2")
    yatzy("tournament next Cup")
    yatzy("tournament join Cup Dorte --table 1")
    yatzy("tournament join Cup Dorte --undo")
    yatzy("tournament join Cup Dorte --table 1")
    yatzy("record --game 1 Anna=700 Bo=650 Carl=600 Dorte=750")
    yatzy("player rename Dorte Signe")
    assert yatzy.rows("Cup")["Signe"]["total_sum"] == 750
    yatzy("check")


def test_a_late_entrant_takes_a_no_shows_chair(yatzy):
    new_cup(yatzy, 4)
    yatzy("tournament next Cup")
    (table,) = plan(yatzy)[0]
    assert "no free seat" in yatzy.refused("tournament join Cup Late --table 1")
    yatzy("tournament no-show Cup", table[1])
    yatzy("tournament join Cup Late --table 1")
    assert plan(yatzy)[0] == [[table[0], "Late", *table[2:]]]
    yatzy("tournament join Cup Late --undo")
    assert "Late" not in yatzy("player list").out
    assert yatzy.json("check")["ok"]
    players = yatzy.json("board --game 1")["players"]
    assert [player["name"] for player in players] == table
    assert [player["left"] for player in players] == [False, True, False, False]


def test_a_list_with_clubs_needs_a_column_of_names(yatzy):
    file = write("list.csv", "Klub;Række\nÆrø;Junior\nVejle;\n")
    assert "no column of names" in yatzy.refused("tournament new Cup --players-file", file)

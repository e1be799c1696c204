"""An import never makes up a player, or drops one."""

import re

import pytest
from helpers import DATA, workbook, write
from openpyxl import load_workbook
from spreadsheets import rewritten, save_text

DOUBTFUL = DATA / "imports" / "doubtful"


def players(yatzy):
    """Return the names of all who have played a game."""
    names = set()
    for game in yatzy.totals():
        names.update(game["totals"])
    return names


@pytest.mark.parametrize(
    ("file", "games", "first_game"),
    [
        pytest.param("counter-column.csv", 120, {"Tilde": 259, "Urban": 270, "Vera": 160}, id="a_counter_column"),
        pytest.param("row-numbers.csv", 120, {"Tilde": 161, "Urban": 205}, id="row_numbers"),
        pytest.param("sections-side-by-side.csv", 1, {"Tilde": 248, "Urban": 215}, id="sections_side_by_side"),
    ],
)
def test_only_the_real_players_come_in_and_no_map_is_needed(yatzy, file, games, first_game):
    assert yatzy.json("import --rules classic", DOUBTFUL / file)["imported"] == games
    assert yatzy.totals()[0]["totals"] == first_game
    assert players(yatzy) == set(first_game)
    assert yatzy.json("import --rules classic", DOUBTFUL / file)["duplicates"] == games


def test_a_row_that_counts_the_games_is_no_player(yatzy):
    table = """
        ,2026-01-01,2026-01-02,2026-01-03,2026-01-04
        Ref,1,2,3,4
        Anna,710,650,733,701
        Bo,605,798,644,690
    """
    yatzy("import", save_text(table))
    assert players(yatzy) == {"Anna", "Bo"}


def test_one_mistyped_total_drops_nobody(yatzy):
    table = """
        Anna,Bo,Carl
        743,7010,690
    """
    assert "“Bo”" in yatzy.refused("import", save_text(table))


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        pytest.param("packed-scores.csv", "D2 and D3 are not whole numbers", id="several_scores_in_a_cell"),
        pytest.param("half-points.csv", "not whole numbers: “745.5”", id="half_points"),
    ],
)
def test_scores_that_are_no_numbers_are_named_and_no_harmful_flag_is_advised(yatzy, file, cause):
    said = yatzy.refused("import", DOUBTFUL / file)
    assert cause in said
    assert "--map" not in said


def card_with_its_sections_side_by_side():
    return (DOUBTFUL / "sections-side-by-side.csv").read_text("utf-8")


def test_several_games_may_each_have_their_sections_side_by_side(yatzy):
    card = card_with_its_sections_side_by_side()
    write("games.csv", f"2026-01-16\n{card}\n2026-01-23\n{card}")
    yatzy("import games.csv --rules classic")
    assert yatzy.totals() == [
        {"date": "2026-01-16", "totals": {"Tilde": 248, "Urban": 215}},
        {"date": "2026-01-23", "totals": {"Tilde": 248, "Urban": 215}},
    ]


def test_a_fault_in_the_right_section_is_named_by_its_own_cell(yatzy):
    card = card_with_its_sections_side_by_side()
    card = card.replace("One pair,12,10", "One pair,12,11")
    assert "cell G2" in yatzy.refused("import --rules classic", write("card.csv", card))
    card = card.replace(",Tilde,Urban,,,Tilde,Urban", ",Tilde,Urban,,,Urban,Tilde")
    assert "in the same order" in yatzy.refused("import --rules classic", write("card.csv", card))


def polish_file():
    return write("polish.csv", "Łukasz,Paweł\n743,701", "cp1250")


def test_an_encoding_that_is_guessed_is_said(yatzy):
    assert "Encoding: cp" in yatzy("import", polish_file()).err


def test_the_encoding_can_be_given(yatzy):
    (reading,) = yatzy.json("import --encoding windows-1250", polish_file())["read"]
    assert reading["encoding"] == "cp1250"
    assert players(yatzy) == {"Łukasz", "Paweł"}


def test_nothing_is_said_of_the_encoding_of_a_file_in_utf_8(yatzy):
    write("danish.csv", "Søren,Bo\n743,701", "utf-8-sig")
    assert "Encoding" not in yatzy("import danish.csv").err


def test_a_wrong_or_unknown_encoding_is_refused(yatzy):
    assert "is not a text in utf-8" in yatzy.refused("import --encoding utf-8", polish_file())
    assert "does not know “hex”" in yatzy.refused("import --encoding hex", polish_file(), status=2)


def test_a_text_with_a_zero_byte_is_refused_with_advice_to_give_the_encoding(yatzy):
    write("games.csv", "Anna,Bo\n743,701" + " " * 40 + "\0")
    assert "--encoding" in yatzy.refused("import games.csv")


def test_the_encoding_of_an_entry_list_can_be_given(yatzy):
    write("names.txt", "Łucja\nMichał", "cp1250")
    yatzy("tournament new Cup --encoding cp1250 --players-file names.txt")
    assert yatzy.json("tournament status Cup")["players"] == ["Łucja", "Michał"]


def test_an_empty_cell_with_a_months_format_is_no_damage(yatzy):
    file = workbook({"Games": [["Date", "Anna"], ["2026-01-16", 700]]})
    book = load_workbook(file)
    book.active["D4"].number_format = "mmm-yy"
    book.save(file)
    # The empty cell is written as <c ...></c>, and not as <c .../>.
    rewritten(file, lambda text: re.sub(r'(<c r="D4"[^>]*?) ?/>', r"\1></c>", text))
    assert yatzy.json("import", file)["imported"] == 1


def test_a_weak_player_is_asked_about_unless_the_club_knows_him(as_typed, yatzy):
    table = """
        Anna,Bo,Emil
        732,701,229
        673,688,159
        840,745,174
    """
    file = save_text(table)
    assert "“Emil”" in yatzy.refused("import", file)
    yatzy("record Emil=200")
    assert yatzy.json("import", file)["imported"] == 3


def test_a_weak_player_with_uneven_luck_comes_in_unasked(yatzy):
    table = """
        Anna,Ida
        231,84
        248,171
        219,92
        240,188
        226,105
        255,79
        237,196
        222,133
    """
    yatzy("import --rules classic", save_text(table))
    assert players(yatzy) == {"Anna", "Ida"}

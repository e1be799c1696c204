"""An import never makes up a player, or drops one."""

import re

import pytest
from helpers import DATA, workbook, write
from openpyxl import load_workbook
from spreadsheets import rewritten, save

DOUBTFUL = DATA / "imports" / "doubtful"


def players(yatzy):
    return {name for game in yatzy.totals() for name in game["totals"]}


@pytest.mark.parametrize(
    ("file", "count", "first"),
    [
        ("counter-column.csv", 120, {"Tilde": 259, "Urban": 270, "Vera": 160}),
        ("row-numbers.csv", 120, {"Tilde": 161, "Urban": 205}),
        ("sections-side-by-side.csv", 1, {"Tilde": 248, "Urban": 215}),
    ],
)
def test_files_that_come_in_with_no_flag(yatzy, file, count, first):
    assert yatzy.json("import --rules classic", DOUBTFUL / file)["imported"] == count
    assert (yatzy.totals()[0]["totals"], players(yatzy)) == (first, set(first))
    assert yatzy.json("import --rules classic", DOUBTFUL / file)["duplicates"] == count


def test_a_row_that_counts_the_games_is_no_player(yatzy):
    days = [f"2026-01-{day:02}" for day in range(1, 5)]
    yatzy("import", save([["", *days], ["Ref", 1, 2, 3, 4], ["Anna", 710, 650, 733, 701], ["Bo", 605, 798, 644, 690]]))
    assert players(yatzy) == {"Anna", "Bo"}


def test_one_mistyped_total_drops_nobody(yatzy):
    assert "“Bo”" in yatzy.refused("import", save([["Anna", "Bo", "Carl"], [743, 7010, 690]]))


@pytest.mark.parametrize(
    ("file", "cause"),
    [("packed-scores.csv", "D2 and D3 are not whole numbers"), ("half-points.csv", "not whole numbers: “745.5”")],
)
def test_scores_that_are_no_numbers_are_named_and_no_harmful_flag_is_advised(yatzy, file, cause):
    said = yatzy.refused("import", DOUBTFUL / file)
    assert cause in said
    assert "--map" not in said


def side_by_side():
    return [line.split(",") for line in (DOUBTFUL / "sections-side-by-side.csv").read_text("utf-8").splitlines()]


def test_sections_side_by_side_in_several_games(yatzy):
    yatzy("import --rules classic", save([["2026-01-16"], *side_by_side(), [], ["2026-01-23"], *side_by_side()]))
    assert yatzy.totals() == [{"date": f"2026-01-{day}", "totals": {"Tilde": 248, "Urban": 215}} for day in (16, 23)]


def test_a_fault_in_the_right_section_is_named_by_its_own_cell(yatzy):
    rows = side_by_side()
    rows[1][6] = "11"
    assert "cell G2" in yatzy.refused("import --rules classic", save(rows))
    rows[0][5:] = ["Urban", "Tilde"]
    assert "in the same order" in yatzy.refused("import --rules classic", save(rows))


def test_the_encoding_is_said_and_can_be_given(yatzy, other):
    file = write("a.csv", "Łukasz,Paweł\n743,701", "cp1250")
    assert "Encoding: cp" in other("import", file).err
    assert yatzy.json("import --encoding windows-1250", file)["read"][0]["encoding"] == "cp1250"
    assert players(yatzy) == {"Łukasz", "Paweł"}
    assert "Encoding" not in yatzy("import", write("b.csv", "Søren,Bo\n743,701", "utf-8-sig")).err
    assert "is not a text in utf-8" in yatzy.refused("import --encoding utf-8", file)
    assert "does not know “hex”" in yatzy.refused("import --encoding hex", file, status=2)
    assert "--encoding" in yatzy.refused("import", write("c.csv", "A,B\n743,701" + " " * 40 + "\0"))
    yatzy("tournament new Cup --encoding cp1250 --players-file", write("names.txt", "Łucja\nMichał", "cp1250"))
    assert yatzy.json("tournament status Cup")["players"] == ["Łucja", "Michał"]


def test_an_empty_cell_with_a_months_format_is_no_damage(yatzy):
    book = load_workbook(file := workbook({"A": [["Date", "Anna"], ["2026-01-16", 700]]}))
    book.active["D4"].number_format = "mmm-yy"
    book.save(file)
    rewritten(file, lambda text: re.sub(r'(<c r="D4"[^>]*?) ?/>', r"\1></c>", text))
    assert yatzy.json("import", file)["imported"] == 1


ANNA = [732, 673, 840, 794, 695, 778, 651, 722]
BO = [701, 688, 745, 733, 760, 690, 812, 640]


def test_a_weak_player_whom_the_club_knows_is_not(as_typed, yatzy):
    file = save([["Anna", "Bo", "Emil"], *zip(ANNA, BO, [229, 159, 174], strict=False)])
    assert "“Emil”" in yatzy.refused("import", file)
    yatzy("record Emil=200")
    assert yatzy.json("import", file)["imported"] == 3


def test_a_weak_player_with_uneven_luck_comes_in_unasked(yatzy):
    strong = [231, 248, 219, 240, 226, 255, 237, 222]
    weak = [84, 171, 92, 188, 105, 79, 196, 133]
    yatzy("import --rules classic", save([["Anna", "Ida"], *zip(strong, weak, strict=True)]))
    assert players(yatzy) == {"Anna", "Ida"}

"""Cells that a spreadsheet keeps in its own way, and files that are far too large."""

import csv
import sys
from pathlib import Path

import pytest
import xlwt
from helpers import workbook, write
from openpyxl import load_workbook
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from PIL import Image
from spreadsheets import ods


def test_an_error_in_an_xls_file_drops_nobody(yatzy):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Ark1")
    rows = [
        ["Anna", "Bo"],
        [743, 701],
        [759],
    ]
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            sheet.write(row, column, value)
    sheet.row(2).set_cell_error(1, "#REF!")
    book.save("games.xls")
    assert "cell B3: “#REF!” is not a whole number" in yatzy.refused("import games.xls")


def xls_with_a_merged_date():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Ark1")
    sheet.write_merge(r1=0, r2=0, c1=1, c2=2, label="2026-01-16")
    for column, value in enumerate(["Bo", 700, 701]):
        sheet.write(1, column, value)
    book.save("games.xls")
    return Path("games.xls")


def ods_with_a_merged_date():
    value = 'office:value-type="date" office:date-value="2026-01-16"'
    date = f'<table:table-cell {value} table:number-columns-spanned="2"/>'
    rows = [
        ["", date, "<table:covered-table-cell/>"],
        ["Bo", 700, 701],
    ]
    return ods(rows)


@pytest.mark.parametrize("save_the_file", [xls_with_a_merged_date, ods_with_a_merged_date])
def test_a_merged_date_holds_for_both_its_columns(yatzy, save_the_file):
    yatzy("import", save_the_file())
    assert yatzy.totals() == [
        {"date": "2026-01-16", "totals": {"Bo": 700}},
        {"date": "2026-01-16", "totals": {"Bo": 701}},
    ]


def test_a_date_as_a_number_is_counted_from_1904_if_the_workbook_says_so(yatzy):
    days_since_1904 = 44576
    book = load_workbook(workbook({"Ark1": [["Date", "Anna"], [days_since_1904, 743]]}))
    book.epoch = CALENDAR_MAC_1904
    book.save("mac.xlsx")
    yatzy("import mac.xlsx")
    assert yatzy.totals()[0]["date"] == "2026-01-16"


@pytest.mark.parametrize("file", ["games.xlsx", "games.csv"])
def test_names_that_a_spreadsheet_would_change_come_back(as_typed, yatzy, other, file):
    yatzy("record _x0041_=700 'March 2026=600' '3 maj=500' Maja=400")
    yatzy("export -o", file)
    other("import --as-typed", file)
    assert other.totals() == yatzy.totals()


def test_a_name_that_looks_like_a_month_is_guarded_in_csv(as_typed, yatzy):
    yatzy("record 'March 2026=600' 'Marcus 2=500' May=400")
    lines = yatzy("export --format csv").out.splitlines()
    rows = csv.DictReader(lines, quoting=csv.QUOTE_NONE)  # Any quotation marks would stay in the names.
    names = [row["player"] for row in rows]
    assert names == ["'March 2026", "Marcus 2", "May"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit the size of a process's files")
def test_a_workbook_that_cannot_be_put_together_blames_the_right_folder(yatzy):
    import resource

    def allow_only_small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))

    yatzy("import", write("games.csv", "Anna,Bo\n" + "743,701\n" * 100))
    yatzy("standings")
    run = yatzy.process("export -o a.xlsx", preexec_fn=allow_only_small_files)
    assert run.status == 1
    assert "in the folder for temporary files" in run.err
    assert len(run.err.splitlines()) == 2
    assert not Path("a.xlsx").exists()


def file_of_zeros(name, megabytes):
    with open(name, "wb") as file:
        file.truncate(megabytes * 2**20)
    return name


def test_a_line_in_a_rules_file_has_a_limit(yatzy):
    write("house.toml", "a." * 3000 + "a=1")
    assert "2,000 in a line" in yatzy.refused("rules house.toml")


def test_a_font_has_a_limit(yatzy):
    assert "more than 60 MB" in yatzy.refused("sheet -o a.pdf --font", file_of_zeros("font.ttf", megabytes=61))


def test_a_logo_has_a_limit_in_bytes(yatzy):
    write("club.toml", 'logo = "logo.png"')
    file_of_zeros("logo.png", megabytes=31)
    assert "more than 30 MB" in yatzy.refused("sheet -o a.pdf --template club.toml")


def test_a_logo_has_a_limit_in_pixels(yatzy):
    write("club.toml", 'logo = "logo.png"')
    Image.new("1", (8000, 8000)).save("logo.png")
    assert "50 million pixels" in yatzy.refused("sheet -o a.pdf --template club.toml")


def test_an_entry_list_has_a_limit(yatzy):
    assert "more than 5 MB" in yatzy.refused(
        "tournament new Cup --players-file", file_of_zeros("names.csv", megabytes=6)
    )


def test_a_piped_line_has_a_limit(yatzy):
    yatzy("new-game Anna")
    two_megabytes = "1" * 2 * 2**20
    assert "longer than 1 MB" in yatzy.refused("play", stdin=two_megabytes)


def test_a_file_in_the_store_has_a_limit(yatzy):
    yatzy("new-game Anna")
    file_of_zeros(yatzy.store / "games" / "1.json", megabytes=201)
    assert "far too large" in yatzy.run("board").err


def test_a_sheet_with_sums_and_no_known_box_asks_what_its_rows_are(yatzy):
    """This is a part of an export, with its rows and columns swapped."""
    swapped = """\
player,Anna,Bo
total,360,
ones.1,,
twos.1,10,
threes.1,,
fours.1,,
fives.1,,
sixes.1,,
three_of_a_kind.1,,
four_of_a_kind.1,,
full_house.1,,
small_straight.1,,
large_straight.1,,
yatzy.1,50,
chance.1,,
repeat_bonus.1,300,
"""
    assert "--map yatzy.1=FIELD" in yatzy.refused("import", write("swapped.csv", swapped))

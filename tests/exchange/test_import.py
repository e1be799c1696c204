"""Importing spreadsheets: the sample files, the ways in which people save them, and the files that are refused."""

import csv
import datetime
import json
import string
import zipfile
from pathlib import Path

import pytest
from helpers import DATA, date_in, workbook, write
from spreadsheets import save, save_text

SAMPLES = DATA / "imports"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
MORE_EXPECTED = json.loads((SAMPLES / "more" / "expected.json").read_text("utf-8"))
REFUSED = [name for name in EXPECTED if "refused_naming" in EXPECTED[name]]
READABLE = [name for name in EXPECTED if name not in REFUSED]
READABLE_CSV = [name for name in READABLE if name.endswith(".csv")]
SIZE_LIMIT = 200 * 2**20
ENTER = "\r"


def rows_of(name):
    """Return the rows of a sample CSV file."""
    if "excel" in name:
        lines = (SAMPLES / name).read_text("cp1252").splitlines()
        return list(csv.reader(lines, delimiter=";"))
    lines = (SAMPLES / name).read_text("utf-8").splitlines()
    return list(csv.reader(lines))


@pytest.mark.parametrize("name", READABLE)
def test_a_sample_gives_its_games_and_a_warning_only_if_a_sum_is_wrong(yatzy, name):
    expected = EXPECTED[name]
    warnings = yatzy("import", SAMPLES / name).err
    assert yatzy.totals() == expected["games"]
    if "warns_of" in expected:
        assert expected["warns_of"] in warnings
        assert "the sum says" in warnings
    else:
        assert "the sum says" not in warnings


@pytest.mark.parametrize("name", REFUSED)
def test_a_faulty_sample_is_refused_with_its_cause(yatzy, name):
    assert EXPECTED[name]["refused_naming"] in yatzy.refused("import", SAMPLES / name)


@pytest.mark.parametrize("name", MORE_EXPECTED)
def test_a_sample_in_a_rarer_layout_gives_its_games_once(yatzy, name):
    file = SAMPLES / "more" / name
    expected = MORE_EXPECTED[name]
    flags = expected.get("args", [])
    said = yatzy("import", file, *flags).err
    assert yatzy.totals() == expected["games"]
    if "warns_of" in expected:
        assert expected["warns_of"] in said
    assert said.startswith(str(file))
    assert yatzy.json("import", file, *flags)["imported"] == 0


def with_each_cell(rows, change):
    return [list(map(change, row)) for row in rows]


def below_notes_from_cell_c4(rows):
    notes = [["Our games, so far"], ["Kept by", "Anna"], []]
    indented = [["", "", *row] for row in rows]
    return save(notes + indented)


def with_empty_rows(rows):
    spaced = []
    for row in rows:
        spaced += [row, []]
    return save(spaced)


def with_empty_columns(rows):
    def spaced(row):
        cells = []
        for cell in row:
            cells += [cell, ""]
        return cells

    return save(map(spaced, rows))


def with_spaces_around_the_cells(rows):
    return save(with_each_cell(rows, lambda cell: f" {cell}\N{NO-BREAK SPACE}"))


def with_decimal_commas(rows):
    def as_decimal(cell):
        return f"{cell},0" if cell.isdigit() else cell

    return save(with_each_cell(rows, as_decimal), delimiter=";")


def in_capitals_but_for_the_names(rows):
    def in_capitals(cell):
        return cell if cell.strip() in ("Anna", "Søren", "Åse") else cell.upper()

    return save(with_each_cell(rows, in_capitals))


def with_dates_as(template):
    """Return a way of saving the rows in which each date is written by the template."""

    def rewrite(cell):
        if date := date_in(cell):
            return template.format(date=date)
        return cell

    return lambda rows: save(with_each_cell(rows, rewrite))


WAYS_OF_SAVING = {
    "semicolons, cp1252": lambda rows: save(rows, ";", "cp1252", "\r\n"),
    "tabs, UTF-16": lambda rows: save(rows, "\t", "utf-16", "\r\n"),
    "an old Mac": lambda rows: save(rows, ",", "mac-roman", "\r"),
    "sep=": lambda rows: save(rows, ";", "utf-8-sig", prefix="sep=;\n"),
    "notes, and from C4": below_notes_from_cell_c4,
    "empty rows": with_empty_rows,
    "empty columns": with_empty_columns,
    "spaces": with_spaces_around_the_cells,
    "decimals": with_decimal_commas,
    "capitals": in_capitals_but_for_the_names,
    "a workbook": lambda rows: workbook({"Ark1": rows}),
    "6.3.26": with_dates_as("{date.day}.{date.month}.{date:%y}"),
    "6/3-2026": with_dates_as("{date.day}/{date.month}-{date.year}"),
    "Fri 6 Mar 2026": with_dates_as("{date:%a} {date.day} {date:%b %Y}"),
    "March 6, 2026": with_dates_as("{date:%B} {date.day}, {date.year}"),
    "with a time": with_dates_as("{date:%Y/%m/%d} 19:30:00"),
}


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
@pytest.mark.parametrize("name", READABLE_CSV)
def test_a_sample_gives_the_same_games_however_it_is_saved(yatzy, name, way):
    save_that_way = WAYS_OF_SAVING[way]
    yatzy("import", save_that_way(rows_of(name)))
    assert yatzy.totals() == EXPECTED[name]["games"]


def test_columns_may_come_in_any_order_and_some_may_mean_nothing(yatzy):
    a_row_for_each_player = """
        Note;I alt;Øl;Navn;Dato
        sjovt;1.012;2;Anna;3. maj 2026
        ;743.0;3;Bo;
        ;700;1;Anna;46146
    """
    a_row_for_each_game = """
        Sted,Uge,Anna,Øl,Bo,Vinder
        hjemme,3,251+230+262,2,700,Anna
        ude,4,-,3,0,
        Gennemsnit,,743,2,700
    """
    yatzy("import", save_text(a_row_for_each_player, "players.csv"))
    said = yatzy("import --map Øl=skip", save_text(a_row_for_each_game, "games.csv")).err
    assert "not used: “Sted”, “Uge”, “Øl” and “Vinder”" in said
    assert yatzy.totals() == [
        {"date": "2026-05-03", "totals": {"Anna": 1012, "Bo": 743}},
        {"date": "2026-05-04", "totals": {"Anna": 700}},  # A spreadsheet keeps this date as 46146.
        {"date": None, "totals": {"Anna": 743, "Bo": 700}},
    ]
    assert yatzy.json("standings --since 2000-01-01")["games"] == 2


def test_the_order_of_day_and_month_is_given_by_a_flag_or_shown_by_a_date(yatzy):
    yatzy("import --date-order mdy", SAMPLES / "results-ambiguous-dates.csv")
    the_day_comes_first = """
        Date,Anna
        03/04/2026,700
        25/04/2026,701
    """
    yatzy("import", save_text(the_day_comes_first))
    assert [game["date"] for game in yatzy.totals()] == ["2026-03-04", "2026-01-05", "2026-04-03", "2026-04-25"]


def test_a_flag_or_the_total_tells_whether_the_groundplay_is_in_points_or_marks(yatzy):
    card = [
        ["", "Anna"],
        ["Ones", 1],
        ["Twos", 0],
        ["Threes", 0],
        ["Fours", 0],
        ["Fives", 0],
        ["Sixes", 0],
        ["One pair", 0],
        ["Two pairs", 0],
        ["Three of a kind", 0],
        ["Four of a kind", 0],
        ["Small straight", 0],
        ["Large straight", 0],
        ["Full house", 0],
        ["Chance", 0],
        ["Yatzy", 0],
    ]
    as_points = 1
    as_marks = 63 + 1 + 50  # The marks are 1 over the 63 that give the bonus of 50.
    assert "--groundplay" in yatzy.refused("import --rules classic", save(card))
    yatzy("import --rules classic --groundplay points", save(card))
    yatzy("import --rules classic", save([*card, ["I alt", as_marks]]))
    assert [game["totals"]["Anna"] for game in yatzy.totals()] == [as_points, as_marks]


def test_a_second_game_below_the_first_may_have_a_name_over_each_column(yatzy):
    first_game = rows_of("sheet-points.csv")
    _date, _names, _column_numbers, *boxes = first_game
    second_game = [
        ["2026-03-13"],
        ["Spiller", "Bo 1", "Bo 2", "Bo 3", "Åse 1", "Åse 2", "Åse 3"],
        *boxes,
    ]
    yatzy("import", save([*first_game, [], *second_game]))
    assert yatzy.totals()[1] == {"date": "2026-03-13", "totals": {"Bo": 535, "Åse": 730}}


SWEDISH_BOXES = {
    "Ettor": (4, 2),
    "Tvåor": (4, 8),
    "Treor": (6, 9),
    "Fyror": (16, 12),
    "Femmor": (20, 20),
    "Sexor": (12, 18),
    "Bonus": (0, 50, 0),  # The sheet works out a bonus for the empty third seat too.
    "Ett par": (12, 12),
    "Två par": (22, 22),
    "Tretal": (18, 18),
    "Fyrtal": (20, 24),
    "Liten stege": (15, 15),
    "Stor stege": (0, 0),
    "Kåk": (19, 14),
    "Chans": (27, 27),
    "Yatzy": (0, 0),
}


def swedish_sheet(changed_boxes=None, first_player="Anna", second_sum="=SUM(C3:C18)"):
    """Return the rows of a game that Anna lost to Søren by 195 to 251."""
    boxes = SWEDISH_BOXES | (changed_boxes or {})
    return [
        [""],
        ["", first_player, "Søren", "Spelare 3"],
        *([label, *points] for label, points in boxes.items()),
        ["Summa", "=SUM(B3:B18)", second_sum, 0],
        ["Plats", 2, 1, 3],
    ]


def a_familys_workbook():
    """Save a workbook with an overview, a blank form, 120 games with a wrong sum, and five odd sheets."""
    blank_boxes = dict.fromkeys(SWEDISH_BOXES, ("", "")) | {"Bonus": ("", "", 0)}
    sheets = {
        "Översikt": [["Spel", "Anna", "Søren"], [1, 195, 251]],
        "Mall": swedish_sheet(blank_boxes),
    }
    letters = string.ascii_lowercase
    for number in range(120):
        date = datetime.date(2020, 1, 1) + datetime.timedelta(days=number)
        title = f"Spel{date:%d%m%Y}-1" if number % 2 else f"Spel {number}"
        # Each game has an Anna of its own, so that none is a copy of another.
        surname = letters[number % 20] * 3 + letters[number // 20] * 3
        sheets[title] = swedish_sheet(first_player=f"Anna {surname}", second_sum=999 + number)
    sheets["Kopia"] = swedish_sheet()
    sheets["3.5.2021"] = swedish_sheet()
    sheets["Oklar"] = swedish_sheet({"Chans": ("", 27)})
    sheets["Fel"] = swedish_sheet({"Ettor": (17, 2)})
    sheets["Formel"] = swedish_sheet({"Tvåor": (4, "=2*4")})
    return workbook(sheets)


def test_a_familys_untidy_workbook_comes_in_by_following_the_advice(yatzy):
    file = a_familys_workbook()
    message = yatzy.refused("import", file)
    assert "fit other rules than standard (5 dice, 3 columns). Try --rules classic." in message

    message = yatzy.refused("import --rules classic", file)
    assert "“Kåk” (Full house)" in message
    assert "sheet “Fel”, cell B3: No throw scores 17" in message
    assert "sheet “Formel”, cell C4: This formula has no saved value" in message

    run = yatzy("import --rules classic --skip-invalid", file, columns=80)
    assert "Imported 122 games" in run.out
    assert "“Kopia” (of “3.5.2021”)" in " ".join(run.err.split())
    assert "and 117 more like that" in run.err
    assert len(run.err.splitlines()) <= 45
    games = yatzy.totals()
    assert games[1]["date"] == "2020-01-02"
    assert games[120] == {"date": "2021-05-03", "totals": {"Anna": 195, "Søren": 251}}
    assert yatzy.json("standings")["games"] == 121  # The game in “Oklar” is not finished.

    result = yatzy.json("import --rules classic --skip-invalid --keep-copies", file)
    assert result["imported"] == 1
    assert result["duplicates"] == 122
    assert result["invalid"] == 2


def test_every_problem_is_named_in_one_go_and_the_rest_can_be_imported(yatzy):
    table = """
        date,game,player,total
        2026-01-01,1,Anna,9999
        2026-01-01,1,Bo,x7
        soon,2,Anna,700
        2026-01-02,3,Anna\N{ESCAPE}[2J,700
        2026-01-02,4,Carl,700
    """
    message = yatzy.refused("import", save_text(table, "bad.csv"))
    for line in ("line 2", "line 3", "line 4", "line 5"):
        assert line in message
    assert "\N{ESCAPE}" not in message

    result = yatzy.json("import bad.csv --skip-invalid")
    assert result["imported"] == 1
    assert result["invalid"] == 3
    assert len(yatzy.json("player list")["players"]) == 1


def test_a_quotation_mark_that_is_never_closed_is_refused(yatzy):
    table = """
        Anna,Bo
        "700,600
        700,650
    """
    assert "never closed" in yatzy.refused("import", save_text(table))


def test_a_dry_run_writes_nothing(yatzy):
    yatzy("new-game Soren")
    before = yatzy.files()
    run = yatzy("import --dry-run", SAMPLES / "results.csv")
    assert "Anna 743, Søren 743, Åse 773" in run.out
    assert "Søren is new. Do you mean Soren?" in run.err
    assert yatzy.files() == before


def test_a_growing_file_brings_only_its_new_games_until_the_imports_are_taken_back(yatzy):
    def import_equal_games(count):
        write("log.csv", "Date,Anna,Bo\n" + "2026-01-01,700,600\n" * count)
        result = yatzy.json("import log.csv --league Friday")
        return {"imported": result["imported"], "duplicates": result["duplicates"]}

    assert import_equal_games(2) == {"imported": 2, "duplicates": 0}
    assert import_equal_games(2) == {"imported": 0, "duplicates": 2}

    # The games are still known after a correction, a deletion and a new name.
    yatzy("record --game 1 Anna=710")
    yatzy("delete 2")
    yatzy("player rename Bo Bob")
    assert import_equal_games(3) == {"imported": 1, "duplicates": 2}

    yatzy("unimport")
    assert [game["id"] for game in yatzy.json("games")["games"]] == [1]
    assert "Bob: called Bob" in yatzy.refused("unimport")
    yatzy("unimport --force")
    assert yatzy.json("player list") == {"players": [], "unreadable": []}
    assert yatzy.json("league list") == {"leagues": [], "unreadable": []}

    assert import_equal_games(3) == {"imported": 3, "duplicates": 0}
    assert yatzy.json("check")["ok"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        pytest.param(b"%PDF-1.4", "is a PDF file", id="a_pdf"),
        pytest.param(b"\xd0\xcf\x11\xe0\xa1\xb1", "not an .xlsx, .ods or .xls workbook", id="an_old_office_file"),
        pytest.param(b"\x89PNG\r\n", "is a PNG file", id="a_picture"),
        pytest.param(b"", "is empty", id="an_empty_file"),
        pytest.param(b"PK\x03\x04 cut short", "or it is damaged", id="a_workbook_that_is_cut_short"),
        pytest.param(bytes(range(256)), "not a text file", id="binary_data"),
        pytest.param(b"Dear Anna,\nsee you on Friday.", "no table of games", id="a_letter"),
        pytest.param(b'{"games": []}', "not an export", id="json_from_elsewhere"),
    ],
)
def test_a_file_that_is_no_table_is_refused_for_what_it_is(yatzy, content, said):
    Path("file.csv").write_bytes(content)
    assert said in yatzy.refused("import file.csv")


@pytest.mark.parametrize(
    ("size", "said"),
    [
        pytest.param(SIZE_LIMIT, "is a PDF file", id="at_the_limit_it_is_looked_into"),
        pytest.param(SIZE_LIMIT + 1, "more than 200 MB", id="one_byte_more_is_too_large"),
    ],
)
def test_a_file_may_have_200_megabytes(yatzy, size, said):
    with open("large.csv", "wb") as file:
        file.write(b"%PDF")
        file.truncate(size)
    assert said in yatzy.refused("import large.csv")


def workbook_that_unpacks_to(size):
    file = workbook({"Results": rows_of("results.csv")})
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        size_so_far = sum(part.file_size for part in archive.infolist())
        archive.writestr("padding", bytes(size - size_so_far))
    return file


def test_a_workbook_that_unpacks_to_the_limit_is_read(yatzy):
    run = yatzy("import", workbook_that_unpacks_to(SIZE_LIMIT))
    assert "more than 200 MB" not in run.err


def test_a_workbook_that_unpacks_to_more_than_the_limit_is_refused(yatzy):
    assert "more than 200 MB" in yatzy.refused("import", workbook_that_unpacks_to(SIZE_LIMIT + 1))


def test_a_list_of_boxes_may_have_a_number_with_an_exponent_and_a_row_with_the_total(yatzy):
    table = """
        date,game,player,column,field,dice,points
        2026-04-10,1,Anna,1,fours,44412,
        2026-04-10,1,Søren,3,Hus,66655,2.8E+01
        2026-04-10,1,Anna,2,2 par,,20
        Total,,,,,,48
    """
    yatzy("import", save_text(table))
    assert yatzy.totals() == [{"date": "2026-04-10", "totals": {"Anna": 32, "Søren": 28}}]


def test_a_list_of_boxes_without_their_fields_is_refused(yatzy):
    table = """
        date,game,player,column,dice,points
        2026-04-10,1,Anna,1,44412,
        2026-04-10,1,Søren,3,66655,28
        2026-04-10,1,Anna,2,,20
    """
    assert "names no field" in yatzy.refused("import", save_text(table))


def test_a_mistyped_game_number_and_a_misspelt_name_are_warned_of(yatzy):
    yatzy("import", SAMPLES / "entries.csv")
    results = (SAMPLES / "results.csv").read_text("utf-8")
    results = results.replace("1,Anna", "l,Anna")  # This is the letter l in place of the digit.
    results = results.replace("3,Åse", "3,Aase")
    warnings = yatzy.answered("import", ENTER + ENTER, write("mistyped.csv", results)).err
    assert "line 2: this row is a game by itself" in warnings
    assert "Aase is new. Do you mean Åse?" in warnings

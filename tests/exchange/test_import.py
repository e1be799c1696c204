import csv
import datetime
import json
import zipfile
from pathlib import Path

import pytest
from helpers import DATA, date_in, workbook, write
from spreadsheets import save

SAMPLES = DATA / "imports"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
MORE = json.loads((SAMPLES / "more" / "expected.json").read_text("utf-8"))
READABLE = [name for name, expected in EXPECTED.items() if "games" in expected and name.endswith(".csv")]


def rows_of(name):
    excel = "excel" in name
    text = (SAMPLES / name).read_text("cp1252" if excel else "utf-8")
    return list(csv.reader(text.splitlines(), delimiter=";" if excel else ","))


def each_cell(rows, change):
    return [[change(cell) for cell in row] for row in rows]


def dates_as(form):
    return lambda rows: save(each_cell(rows, lambda cell: form(date) if (date := date_in(cell)) else cell))


@pytest.mark.parametrize("name", EXPECTED)
def test_the_samples(yatzy, name):
    expected = EXPECTED[name]
    if "refused_naming" in expected:
        assert expected["refused_naming"] in yatzy.refused("import", SAMPLES / name)
        return
    warnings = yatzy("import", SAMPLES / name).err
    assert yatzy.totals() == expected["games"]
    assert expected.get("warns_of", "") in warnings
    assert ("the sum says" in warnings) == ("warns_of" in expected)


@pytest.mark.parametrize("name", MORE)
def test_more_samples(yatzy, name):
    expected = MORE[name]
    said = yatzy("import", file := SAMPLES / "more" / name, *expected.get("args", [])).err
    assert yatzy.totals() == expected["games"]
    assert expected.get("warns_of", "") in said
    assert said.startswith(str(file))
    assert yatzy.json("import", file, *expected.get("args", []))["imported"] == 0


RESAVED = {
    "semicolons, cp1252": lambda rows: save(rows, ";", "cp1252", "\r\n"),
    "tabs, UTF-16": lambda rows: save(rows, "\t", "utf-16", "\r\n"),
    "an old Mac": lambda rows: save(rows, ",", "mac-roman", "\r"),
    "sep=": lambda rows: save(rows, ";", "utf-8-sig", prefix="sep=;\n"),
    "notes, and from C4": lambda rows: save(
        [["Our games, so far"], ["Kept by", "Anna"], []] + [["", "", *r] for r in rows]
    ),
    "empty rows": lambda rows: save([each for row in rows for each in (row, [])]),
    "empty columns": lambda rows: save([[each for cell in row for each in (cell, "")] for row in rows]),
    "spaces": lambda rows: save(each_cell(rows, lambda cell: f" {cell}\xa0")),
    "decimals": lambda rows: save(each_cell(rows, lambda cell: f"{cell},0" if cell.isdigit() else cell), ";"),
    "capitals": lambda rows: save(each_cell(rows, lambda c: c if c.strip() in ("Anna", "Søren", "Åse") else c.upper())),
    "a workbook": lambda rows: workbook({"Ark1": rows}),
    "6.3.26": dates_as(lambda date: f"{date.day}.{date.month}.{date:%y}"),
    "6/3-2026": dates_as(lambda date: f"{date.day}/{date.month}-{date.year}"),
    "Fri 6 Mar 2026": dates_as(lambda date: f"{date:%a} {date.day} {date:%b %Y}"),
    "March 6, 2026": dates_as(lambda date: f"{date:%B} {date.day}, {date.year}"),
    "with a time": dates_as(lambda date: f"{date:%Y/%m/%d} 19:30:00"),
}


@pytest.mark.parametrize("form", RESAVED)
@pytest.mark.parametrize("name", READABLE)
def test_the_samples_as_people_save_them(yatzy, name, form):
    yatzy("import", RESAVED[form](rows_of(name)))
    assert yatzy.totals() == EXPECTED[name]["games"]


def test_columns_in_any_order_and_of_no_meaning(yatzy):
    text = "Note;I alt;Øl;Navn;Dato\nsjovt;1.012;2;Anna;3. maj 2026\n;743.0;3;Bo;\n;700;1;Anna;46146\n"
    yatzy("import", write("a.csv", text))
    wide = "Sted,Uge,Anna,Øl,Bo,Vinder\nhjemme,3,251+230+262,2,700,Anna\nude,4,-,3,0,\nGennemsnit,,743,2,700\n"
    assert "not used: “Sted”, “Uge”, “Øl” and “Vinder”" in yatzy("import --map Øl=skip", write("b.csv", wide)).err
    assert yatzy.totals() == [
        {"date": "2026-05-03", "totals": {"Anna": 1012, "Bo": 743}},
        {"date": "2026-05-04", "totals": {"Anna": 700}},
        {"date": None, "totals": {"Anna": 743, "Bo": 700}},
    ]
    assert yatzy.json("standings --since 2000-01-01")["games"] == 2


def test_date_order(yatzy):
    yatzy("import --date-order mdy", SAMPLES / "results-ambiguous-dates.csv")
    yatzy("import", write("shown.csv", "Date,A\n03/04/2026,700\n25/04/2026,701"))
    assert [game["date"] for game in yatzy.totals()] == ["2026-03-04", "2026-01-05", "2026-04-03", "2026-04-25"]


def test_points_or_marks(yatzy):
    rows = [["", "Anna"]] + [[label, "0"] for label, *_ in rows_of("sheet-points.csv")[3:-1] if label != "Bonus"]
    rows[1][1] = "1"
    assert "--groundplay" in yatzy.refused("import --rules classic", save(rows))
    yatzy("import --rules classic --groundplay points", save(rows))
    yatzy("import --rules classic", save([*rows, ["I alt", "114"]]))
    assert [game["totals"]["Anna"] for game in yatzy.totals()] == [1, 114]


def test_games_below_each_other_and_names_over_each_column(yatzy):
    first = rows_of("sheet-points.csv")
    second = [["2026-03-13"], ["Spiller", "Bo 1", "Bo 2", "Bo 3", "Åse 1", "Åse 2", "Åse 3"], *first[3:]]
    yatzy("import", save([*first, [], *second]))
    assert yatzy.totals()[1] == {"date": "2026-03-13", "totals": {"Bo": 535, "Åse": 730}}


SWEDISH = "Ettor Tvåor Treor Fyror Femmor Sexor Bonus Ett_par Två_par Tretal Fyrtal"
SWEDISH += " Liten_stege Stor_stege Kåk Chans Yatzy Summa"


def swedish_sheet(title="", played=True):
    labels = [label.replace("_", " ") for label in SWEDISH.split()]
    body = [
        [label, *((row[1], row[4]) if played else ("", ""))]
        for label, row in zip(labels, rows_of("sheet-points.csv")[3:], strict=True)
    ]
    body[6].append(0)
    body[-1][1:] = ["=SUM(B3:B18)", "=SUM(C3:C18)", 0]
    return [[title], ["", "Anna", "Søren", "Spelare 3"], *body, ["Plats", 2, 1, 3]]


def test_a_real_workbook(yatzy):
    sheets = {"Översikt": [["Spel", "Anna", "Søren"], [1, 195, 251]], "Mall": swedish_sheet(played=False)}
    for number in range(120):
        date = datetime.date(2020, 1, 1) + datetime.timedelta(number)
        sheet = sheets[f"Spel{date:%d%m%Y}-1" if number % 2 else f"Spel {number}"] = swedish_sheet()
        sheet[1][1] = f"Anna {chr(97 + number % 20) * 3}{chr(97 + number // 20) * 3}"
        sheet[-2][2] = 999 + number
    sheets |= {name: swedish_sheet() for name in ("Kopia", "3.5.2021", "Oklar", "Fel", "Formel")}
    sheets["Oklar"][-4][1] = ""
    sheets["Fel"][2][1] = 17
    sheets["Formel"][3][2] = "=2*4"
    file = workbook(sheets)
    assert "fit other rules than standard (5 dice, 3 columns). Try --rules classic." in yatzy.refused("import", file)
    message = yatzy.refused("import --rules classic", file)
    assert "“Kåk” (Full house)" in message
    assert "sheet “Fel”, cell B3: No throw scores 17" in message
    assert "sheet “Formel”, cell C4: This formula has no saved value" in message
    run = yatzy("import --rules classic --skip-invalid", file, columns=80)
    assert "Imported 122 games" in run.out
    assert "“Kopia” (of “3.5.2021”)" in " ".join(run.err.split())
    assert "and 117 more like that" in run.err
    assert len(run.err.splitlines()) <= 45
    assert yatzy.totals()[1]["date"] == "2020-01-02"
    assert yatzy.totals()[120] == {"date": "2021-05-03", "totals": {"Anna": 195, "Søren": 251}}
    assert yatzy.json("standings")["games"] == 121
    result = yatzy.json("import --rules classic --skip-invalid --keep-copies", file)
    assert (result["imported"], result["duplicates"], result["invalid"]) == (1, 122, 2)


def test_every_problem_in_one_go(yatzy):
    text = "date,game,player,total\n2026-01-01,1,A,9999\n2026-01-01,1,B,x7\nsoon,2,A,700\n"
    text += "2026-01-02,3,A\x1b[2J,700\n2026-01-02,4,C,700"
    message = yatzy.refused("import", write("bad.csv", text))
    assert all(f"line {line}" in message for line in (2, 3, 4, 5))
    assert "\x1b" not in message
    result = yatzy.json("import bad.csv --skip-invalid")
    assert result["imported"] == 1
    assert result["invalid"] == 3
    assert len(yatzy.json("player list")["players"]) == 1
    assert "never closed" in yatzy.refused("import", write("bad.csv", 'A,B\n"700,600\n700,650\n'))


def test_a_dry_run_writes_nothing(yatzy):
    yatzy("new-game Soren")
    before = yatzy.files()
    run = yatzy("import --dry-run", SAMPLES / "results.csv")
    assert "Anna 743, Søren 743, Åse 773" in run.out
    assert "Søren is new. Do you mean Soren?" in run.err
    assert yatzy.files() == before


def test_importing_again_and_taking_back(yatzy):
    def counts(games):
        result = yatzy.json("import --league L", write("log.csv", "Date,A,B\n" + "2026-01-01,700,600\n" * games))
        return result["imported"], result["duplicates"]

    assert [counts(2), counts(2)] == [(2, 0), (0, 2)]
    yatzy("record --game 1 A=710")
    yatzy("delete 2")
    yatzy("player rename B Bo")
    assert counts(3) == (1, 2)
    yatzy("unimport")
    assert [game["id"] for game in yatzy.json("games")["games"]] == [1]
    assert "Bo: called Bo" in yatzy.refused("unimport")
    yatzy("unimport --force")
    assert yatzy.json("player list") == {"players": [], "unreadable": []}
    assert yatzy.json("league list") == {"leagues": [], "unreadable": []}
    assert counts(3) == (3, 0)
    assert yatzy.json("check")["ok"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"%PDF-1.4", "is a PDF file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "not an .xlsx, .ods or .xls workbook"),
        (b"\x89PNG\r\n", "is a PNG file"),
        (b"", "is empty"),
        (b"PK\x03\x04 cut short", "or it is damaged"),
        (bytes(range(256)), "not a text file"),
        (b"Dear Anna,\nsee you on Friday.", "no table of games"),
        (b'{"games": []}', "not an export"),
    ],
)
def test_a_file_that_is_no_table(yatzy, content, said):
    Path("file.csv").write_bytes(content)
    assert said in yatzy.refused("import file.csv")


@pytest.mark.parametrize(("extra", "said"), [(0, "is a PDF file"), (1, "more than 200 MB")])
def test_the_size_limit(yatzy, extra, said):
    with open("large.csv", "wb") as file:
        file.write(b"%PDF")
        file.truncate(200 * 2**20 + extra)
    assert said in yatzy.refused("import large.csv")


@pytest.mark.parametrize("extra", [0, 1])
def test_a_workbook_is_measured_unpacked(yatzy, extra):
    with zipfile.ZipFile(
        workbook({"A": rows_of("results.csv")}), "a", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("padding", bytes(200 * 2**20 + extra - sum(part.file_size for part in archive.infolist())))
    run = yatzy.run("import book.xlsx")
    assert run.status == extra
    assert ("more than 200 MB" in run.err) == (bool(extra))


def test_rows_that_are_not_what_they_seem(yatzy):
    boxes = (SAMPLES / "entries.csv").read_text("utf-8")
    yatzy("import", write("a.csv", boxes.replace(",28", ",2.8E+01") + "Total,,,,,,48\n"))
    assert yatzy.totals() == EXPECTED["entries.csv"]["games"]
    assert "names no field" in yatzy.refused("import", save([row[:4] + row[5:] for row in rows_of("entries.csv")]))
    results = (SAMPLES / "results.csv").read_text("utf-8").replace("1,Anna", "l,Anna").replace("3,Åse", "3,Aase")
    warnings = yatzy.answered("import", "\r\r", write("b.csv", results)).err
    assert "line 2: this row is a game by itself" in warnings
    assert "Aase is new. Do you mean Åse?" in warnings

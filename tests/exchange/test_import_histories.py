"""Whole histories: their dates, languages, hidden parts and limits, and what is said of how they were read."""

import datetime
import re

import pytest
from helpers import DATA, workbook, write
from openpyxl import load_workbook
from spreadsheets import ods, rewritten, save, save_text

MORE_SAMPLES = DATA / "imports" / "more"
ANNAS_BOXES = {
    "Ones": 3,
    "Twos": 6,
    "Threes": 9,
    "Fours": 12,
    "Fives": 15,
    "Sixes": 18,
    "Pair": 12,
    "Two pairs": 22,
    "3 of a kind": 15,
    "4 of a kind": 20,
    "Small": 15,
    "Large": 20,
    "House": 28,
    "Chance": 23,
    "Yatzy": 50,
}
ANNAS_BONUS = 50
ANNAS_TOTAL = 318
ANNAS_CARD = [("", "Anna"), *ANNAS_BOXES.items()]
MEGABYTE = 2**20


@pytest.mark.parametrize(
    "labels",
    [
        pytest.param(
            "1:or, Tvaor, Treor, Fyror, Femmor, Sexor, Ett par, Två par, Triss, Fyrtal, "
            "Liten stege, Stor stege, Kåk, Chans, Yatzee, Bonus (50), Summa",
            id="swedish",
        ),
        pytest.param(
            "Enere, Toere, Treere, Firere, Femmere, Seksere, Ett par, To par, Tre like, 4 like, "
            "Liten straight, Stor straight, Hus, Sjanse, Yatzy, Bonus, Totalsum",
            id="norwegian",
        ),
        pytest.param(
            "1er, 2er, Dreier, Vierer, Fünfer, Sechser, Ein Paar, Zwei Paare, Dreierpasch, Viererpasch, "
            "Kleine Strasse, Große Straße, Full-House, Chance, Kniffel, Bonus bei 63 oder mehr, Endsumme",
            id="german",
        ),
        pytest.param(
            "Les 1, Les 2, Les 3, Les 4, Total des 5, Les 6, Paire, Double paire, Brelan, CARRE, "
            "Petite suite, Grande suite, Full, Chance, Yam's, Prime, Total général",
            id="french",
        ),
    ],
)
def test_labels_in_other_languages_are_read_down_the_side_and_along_the_top(yatzy, labels):
    labels = labels.split(", ")
    points = [*ANNAS_BOXES.values(), ANNAS_BONUS, ANNAS_TOTAL]
    down_the_side = [("", "Anna"), *zip(labels, points, strict=True)]
    along_the_top = [["Joueur", *labels], ["Anna", *points]]
    yatzy("import --rules classic", save(down_the_side))
    assert yatzy.json("import --rules classic", save(along_the_top))["duplicates"] == 1
    (anna,) = yatzy.json("board --game 1")["players"]
    assert list(anna["columns"][0]["boxes"].values()) == list(ANNAS_BOXES.values())


def test_a_sheets_name_gives_the_date_if_it_has_a_day(yatzy):
    names_with_a_day = [
        "Spil16012026-1",
        "Spil 16 01 2026 (2)",
        "1-16-01-2026",
        "16_01_2026_1_2",
        "2026-01-16 (3)",
        "Fre 16. jan. 26",
        "16jan2026",
        "160126",
        "Spel 2, 16 januari 2026",
        "16 janvier 2026",
        "Jan 16th, 2026",
        "20260116",
        "16.1.26 kl 19.30",
    ]
    names_with_only_a_month = [
        "Januar 2026",
        "Spil012026",
        "202601",
        "Spil 3 01-2026",
        "2026-01 (2)",
        "Game 3 - May 2021",
        "Spil3 maj 2021",
        "Spil nr 3 maj 2021",
    ]
    card_with_another_date = [("Saved", "1.2.2020"), *ANNAS_CARD]
    sheets = dict.fromkeys(names_with_a_day, card_with_another_date)
    sheets |= dict.fromkeys(names_with_only_a_month, ANNAS_CARD)
    yatzy("import --rules classic --keep-copies", workbook(sheets))

    dates = {name: yatzy.json(f"board --game {game}")["date"] for game, name in enumerate(sheets, 1)}
    for name in names_with_a_day:
        assert dates[name] == "2026-01-16", name
    for name in names_with_only_a_month:
        assert dates[name] is None, name


def test_a_month_is_not_a_day(yatzy):
    rows = [
        ["Date", "Anna"],
        [datetime.date(2026, 3, 1), 700],
        ["maj 2026", 701],
    ]
    file = workbook({"Games": rows})
    book = load_workbook(file)
    book.active["A2"].number_format = "mmm-yy"
    book.save(file)
    assert "row 2 and sheet “Games”, row 3: there is a month but no day" in yatzy("import", file).err
    assert [game["date"] for game in yatzy.totals()] == [None, None]


def test_a_date_that_is_merged_over_two_rows_holds_for_both(yatzy):
    date = '<table:table-cell office:value-type="date" office:date-value="2026-01-16" table:number-rows-spanned="2"/>'
    covered_by_the_date = "<table:covered-table-cell/>"
    rows = [
        ["Dato", "Bo"],
        [date, 700],
        [covered_by_the_date, 701],
    ]
    yatzy("import", ods(rows))
    assert yatzy.totals() == [
        {"date": "2026-01-16", "totals": {"Bo": 700}},
        {"date": "2026-01-16", "totals": {"Bo": 701}},
    ]


def test_a_date_may_be_merged_over_two_columns_and_a_name_broken_over_two_lines(yatzy):
    rows = [
        ["", "2026-01-16"],
        ["Anna_x000D_\nLund", 702, 703],  # A workbook writes a carriage return as _x000D_.
    ]
    file = workbook({"Games": rows})
    book = load_workbook(file)
    book.active.merge_cells("B1:C1")
    book.save(file)
    yatzy("import", file)
    assert yatzy.totals() == [
        {"date": "2026-01-16", "totals": {"Anna Lund": 702}},
        {"date": "2026-01-16", "totals": {"Anna Lund": 703}},
    ]


def test_cells_without_a_value_are_named(yatzy):
    rows = [
        ["Date", "Anna", "Bo"],
        ["2026-01-16", 700, "=B2+1"],
        ["2026-01-17", "#REF!", 700],
        ["2026-01-18", 700, True],
    ]
    message = yatzy.refused("import", workbook({"Games": rows}))
    assert "cell C2: This formula has no saved value" in message
    assert "cell B3: “#REF!” is not a whole number" in message
    assert "cell C4: “True”" in message


def test_a_formula_without_a_value_is_named_in_an_ods_file(yatzy):
    rows = [
        ["Date", "Anna", "Bo"],
        ["2026-01-16", 700, '<table:table-cell table:formula="of:=[.B2]+1"/>'],
    ]
    assert "cell C2: This formula has no saved value" in yatzy.refused("import", ods(rows))


def test_a_sheet_is_picked_by_its_name(yatzy):
    file = MORE_SAMPLES / "merged-and-hidden.xlsx"
    assert "“Sheet” and “Kladde”" in yatzy.refused("import --sheet Draft", file)
    assert yatzy.json("import --sheet kladde", file)["imported"] == 3


def test_a_sheet_in_another_layout_is_read_only_if_it_is_picked(yatzy):
    results = [
        ["Date", "Anna", "Bo"],
        ["2026-01-16", 243, 200],
    ]
    file = workbook({"Old": ANNAS_CARD, "New": results})
    assert "another layout: “New”. To read one" in yatzy("import --rules classic --dry-run", file).err
    assert yatzy.json("import --rules classic --sheet Old --sheet New", file)["imported"] == 2


def test_markdown_tables_get_their_dates_from_the_headings_over_them(yatzy):
    page = r"""
        ## 16 January 2026
        Name | Score
        -|-
        **Anna** | 743
        [Bo\_B](bo.html) | _700_

        Fun.
        ## 23.1.2026
        Name | Score
        -|-
        **Anna** | 743
        [Bo\_B](bo.html) | _701_
    """
    yatzy("import", save_text(page, "games.md"))
    assert yatzy.totals() == [
        {"date": "2026-01-16", "totals": {"Anna": 743, "Bo_B": 700}},
        {"date": "2026-01-23", "totals": {"Anna": 743, "Bo_B": 701}},
    ]


def test_an_import_says_how_it_read_the_file(yatzy):
    table = """
        Our games
        Dato,Anna,Bo,Øl
        2026-01-16,743,afbud,2
        2026-01-23,700,701,3
        Snit,721,701
    """
    file = save_text(table)
    assert yatzy("import --map Øl=skip", file).err.splitlines()[:6] == [
        "games.csv: 2 games, read as a row for each game, and a column for each player.",
        "  Dates: “Dato”",
        "  Players: Anna and Bo",
        "  Did not play: “afbud”",
        "  Columns that are not used: “Øl”",
        "  2 rows are not used: “Our games” and “Snit”",
    ]
    (reading,) = yatzy.json("import --map Øl=skip", file)["read"]
    assert reading["layout"] == "wide"
    assert reading["games"] == 2
    assert reading["taken"]["players"] == ["Anna", "Bo"]


def test_a_player_who_is_named_like_a_heading_can_be_mapped(yatzy):
    table = """
        Date,Anna,Point
        2026-01-16,743,700
    """
    yatzy("import --map Point=player", save_text(table))
    assert yatzy.totals()[0]["totals"] == {"Anna": 743, "Point": 700}


def test_other_rules_are_suggested_if_all_the_scores_fit_them(yatzy):
    all_low = """
        Anna,Bo
        243,200
        251,199
    """
    all_high = """
        Anna,Bo
        1243,1100
        1151,999
    """
    one_weak_player = """
        Anna,Bo
        743,300
        751,699
    """
    assert "Try --rules classic" in yatzy("import", save_text(all_low)).err
    assert "Try --rules six-dice" in yatzy.refused("import", save_text(all_high))
    assert "Try --rules classic." in yatzy.refused("import", MORE_SAMPLES / "a-column-for-each-box.csv")
    assert "other rules" not in yatzy("import", save_text(one_weak_player)).err


def test_a_game_that_has_got_its_date_is_not_added_again(yatzy):
    without_its_date = """
        Anna,Bo
        743,701
    """
    with_its_date = """
        Date,Anna,Bo
        2026-01-16,743,701
    """
    yatzy("import", save_text(without_its_date))
    file = save_text(with_its_date)
    assert yatzy.json("import", file)["could_add"] == [{"game": 1, "date": "2026-01-16", "boxes": False}]
    said = yatzy("import", file).err
    assert "back with yatzy unimport 1," in said

    advised_command = re.search("yatzy (edit .*)", said)[1]
    yatzy(advised_command)
    assert yatzy.totals() == [{"date": "2026-01-16", "totals": {"Anna": 743, "Bo": 701}}]
    assert yatzy.json("import", file)["could_add"] == []


def test_a_game_that_has_got_its_boxes_is_not_added_again(yatzy):
    yatzy("import --rules classic", save([["Player", "Total"], ["Anna", ANNAS_TOTAL]]))
    result = yatzy.json("import --rules classic", save(ANNAS_CARD))
    assert result["imported"] == 0
    assert result["could_add"] == [{"game": 1, "date": None, "boxes": True}]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        pytest.param("Anna,Bo", "700,701", id="a_column_for_each_player"),
        pytest.param("Game,Player,Total", "{number},Anna,700", id="numbered_games"),
        pytest.param("Player,Total", "Anna,700", id="a_row_for_each_player"),
        pytest.param("Winner,Score,Loser,Score", "Anna,701,Bo,700", id="pairs"),
    ],
)
def test_a_file_may_have_100_000_games(yatzy, header, row):
    rows = [row.format(number=number) for number in range(100_001)]
    write("games.csv", "\n".join([header, *rows]))
    assert "more than 100,000 games" in yatzy.refused("import games.csv")


def test_a_list_of_results_has_a_limit_in_lines(yatzy):
    write("games.csv", "Anna,Bo\n" + "700,701\n" * 1_048_576)
    assert "1,048,576 lines" in yatzy.refused("import games.csv")


def test_a_list_of_boxes_has_a_higher_limit_in_lines(yatzy):
    write("boxes.csv", "player,field,points\n" + "Anna,ones,3\n" * 2_500_000)
    assert "2.5 million lines" in yatzy.refused("import boxes.csv")


def test_a_csv_file_has_a_limit_in_bytes(yatzy):
    write("games.csv", "Anna,Bo\n700," + " " * 100 * MEGABYTE)
    assert "more than 100 MB" in yatzy.refused("import games.csv")


def test_a_csv_file_has_a_limit_in_cells(yatzy):
    write("games.csv", "Anna,Bo\n700" + "," * 25_000_000)
    assert "25 million cells" in yatzy.refused("import games.csv")


def test_a_stray_cell_in_a_workbooks_far_corner_is_named(yatzy):
    def move_a3_to_the_far_corner(xml):
        return xml.replace('r="A3"', 'r="XFD1048576"').replace('r="3"', 'r="1048576"')

    file = workbook({"Ark": [["Anna", "Bo"], [700, 701], ["stray"]]})
    rewritten(file, move_a3_to_the_far_corner)
    assert "“Ark” reaches to row 1048576 and column XFD" in yatzy.refused("import", file)


def test_an_ods_file_has_a_limit_in_cells(yatzy):
    repeated = '<table:table-cell table:number-columns-repeated="9000000" office:value-type="float" office:value="1"/>'
    assert "10 million cells" in yatzy.refused("import", ods([["Anna"], [repeated]]))

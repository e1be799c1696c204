"""Whole histories: their dates, languages, hidden parts and limits, and what is said of how they were read."""

import datetime
import re

import pytest
from helpers import DATA, workbook, write
from openpyxl import load_workbook
from spreadsheets import ods, rewritten, save

MORE = DATA / "imports" / "more"
POINTS = [3, 6, 9, 12, 15, 18, 12, 22, 15, 20, 15, 20, 28, 23, 50]
ENGLISH = "Ones,Twos,Threes,Fours,Fives,Sixes,Pair,Two pairs,3 of a kind,4 of a kind,Small,Large,House,Chance,Yatzy"


def paper(labels=ENGLISH, corner=""):
    return [[corner, "Anna"], *map(list, zip(labels.split(","), [*POINTS, 50, 318], strict=False))]


@pytest.mark.parametrize(
    "labels",
    [
        "1:or,Tvaor,Treor,Fyror,Femmor,Sexor,Ett par,Två par,Triss,Fyrtal,Liten stege,Stor stege,Kåk,Chans,Yatzee,"
        "Bonus (50),Summa",
        "Enere,Toere,Treere,Firere,Femmere,Seksere,Ett par,To par,Tre like,4 like,Liten straight,Stor straight,Hus,"
        "Sjanse,Yatzy,Bonus,Totalsum",
        "1er,2er,Dreier,Vierer,Fünfer,Sechser,Ein Paar,Zwei Paare,Dreierpasch,Viererpasch,Kleine Strasse,Große Straße,"
        "Full-House,Chance,Kniffel,Bonus bei 63 oder mehr,Endsumme",
        "Les 1,Les 2,Les 3,Les 4,Total des 5,Les 6,Paire,Double paire,Brelan,CARRE,Petite suite,Grande suite,Full,"
        "Chance,Yam's,Prime,Total général",
    ],
)
def test_labels_from_the_games_other_homelands(yatzy, labels):
    yatzy("import --rules classic", save(paper(labels)))
    names, points = zip(*paper(labels, "Joueur"), strict=True)
    assert yatzy.json("import --rules classic", save([names, points]))["duplicates"] == 1
    assert list(yatzy.json("board --game 1")["players"][0]["columns"][0]["boxes"].values()) == POINTS


DAYS = "Spil16012026-1|Spil 16 01 2026 (2)|1-16-01-2026|16_01_2026_1_2|2026-01-16 (3)|Fre 16. jan. 26|16jan2026|160126"
DAYS += "|Spel 2, 16 januari 2026|16 janvier 2026|Jan 16th, 2026|20260116|16.1.26 kl 19.30"
MONTHS = "Januar 2026|Spil012026|202601|Spil 3 01-2026|2026-01 (2)|Game 3 - May 2021|Spil3 maj 2021|Spil nr 3 maj 2021"


def test_dates_in_the_names_of_sheets(yatzy):
    names = [*DAYS.split("|"), *MONTHS.split("|")]
    yatzy(
        "import --rules classic --keep-copies",
        workbook({name: [["Saved", "1.2.2020"]] * (name in DAYS.split("|")) + paper() for name in names}),
    )
    dates = {name: yatzy.json(f"board --game {game}")["date"] for game, name in enumerate(names, 1)}
    assert dates == dict.fromkeys(DAYS.split("|"), "2026-01-16") | dict.fromkeys(MONTHS.split("|"))


def test_a_month_is_not_a_day(yatzy):
    book = load_workbook(file := workbook({"A": [["Date", "A"], [datetime.date(2026, 3, 1), 700], ["maj 2026", 701]]}))
    book.active["A2"].number_format = "mmm-yy"
    book.save(file)
    assert "row 2 and sheet “A”, row 3: there is a month but no day" in yatzy("import", file).err
    assert [game["date"] for game in yatzy.totals()] == [None, None]


def test_merged_dates_and_broken_names(yatzy):
    date = '<table:table-cell office:value-type="date" office:date-value="2026-01-16" table:number-rows-spanned="2"/>'
    yatzy("import", ods([["Dato", "Bo"], [date, 700], ["<table:covered-table-cell/>", 701]]))
    book = load_workbook(file := workbook({"A": [["", "2026-01-16"], ["Anna_x000D_\nLund", 702, 703]]}))
    book.active.merge_cells("B1:C1")
    book.save(file)
    yatzy("import", file)
    totals = [{"Bo": 700}, {"Bo": 701}, {"Anna Lund": 702}, {"Anna Lund": 703}]
    assert yatzy.totals() == [{"date": "2026-01-16", "totals": each} for each in totals]


def test_cells_without_a_value_are_named(yatzy):
    rows = [["Date", "A", "B"], ["2026-01-16", 700, "=B2+1"], ["2026-01-17", "#REF!", 700], ["2026-01-18", 700, True]]
    message = yatzy.refused("import", workbook({"A": rows}))
    assert "cell C2: This formula has no saved value" in message
    assert "cell B3: “#REF!” is not a whole number" in message
    assert "cell C4: “True”" in message
    rows[1][2] = '<table:table-cell table:formula="of:=[.B2]+1"/>'
    assert "cell C2: This formula has no saved value" in yatzy.refused("import", ods(rows[:2]))


def test_picking_sheets(yatzy):
    assert "“Sheet” and “Kladde”" in yatzy.refused("import --sheet Draft", MORE / "merged-and-hidden.xlsx")
    assert yatzy.json("import --sheet kladde", MORE / "merged-and-hidden.xlsx")["imported"] == 3
    file = workbook({"Old": paper(), "New": [["Date", "A", "B"], ["2026-01-16", 243, 200]]})
    assert "another layout: “New”. To read one" in yatzy("import --rules classic --dry-run", file).err
    assert yatzy.json("import --rules classic --sheet Old --sheet New", file)["imported"] == 2


def test_markdown_tables_under_their_dates(yatzy):
    table = "Name | Score\n-|-\n**Anna** | 743\n[Bo\\_B](bo.html) | _{}_\n"
    yatzy("import", write("a.md", f"## 16 January 2026\n{table.format(700)}\nFun.\n## 23.1.2026\n{table.format(701)}"))
    assert yatzy.totals() == [
        {"date": "2026-01-16", "totals": {"Anna": 743, "Bo_B": 700}},
        {"date": "2026-01-23", "totals": {"Anna": 743, "Bo_B": 701}},
    ]


def test_it_says_how_it_read_the_file(yatzy):
    write("a.csv", "Our games\nDato,Anna,Bo,Øl\n2026-01-16,743,afbud,2\n2026-01-23,700,701,3\nSnit,721,701\n")
    assert yatzy("import a.csv --map Øl=skip").err.splitlines()[:6] == [
        "a.csv: 2 games, read as a row for each game, and a column for each player.",
        "  Dates: “Dato”",
        "  Players: Anna and Bo",
        "  Did not play: “afbud”",
        "  Columns that are not used: “Øl”",
        "  2 rows are not used: “Our games” and “Snit”",
    ]
    (reading,) = yatzy.json("import a.csv --map Øl=skip")["read"]
    assert (reading["layout"], reading["games"], reading["taken"]["players"]) == ("wide", 2, ["Anna", "Bo"])


def test_a_player_who_is_named_like_a_heading(yatzy):
    yatzy("import --map Point=player", write("a.csv", "Date,Anna,Point\n2026-01-16,743,700"))
    assert yatzy.totals()[0]["totals"] == {"Anna": 743, "Point": 700}


def test_scores_that_fit_other_rules(yatzy):
    assert "Try --rules classic" in yatzy("import", write("a.csv", "A,B\n243,200\n251,199")).err
    assert "Try --rules six-dice" in yatzy.refused("import", write("a.csv", "A,B\n1243,1100\n1151,999"))
    assert "Try --rules classic." in yatzy.refused("import", MORE / "a-column-for-each-box.csv")
    assert "other rules" not in yatzy("import", write("a.csv", "A,B\n743,300\n751,699")).err


def test_a_game_that_has_got_its_date_is_not_added_again(yatzy):
    yatzy("import", write("games.csv", "Anna,Bo\n743,701"))
    write("games.csv", "Date,Anna,Bo\n2026-01-16,743,701")
    assert yatzy.json("import games.csv")["could_add"] == [{"game": 1, "date": "2026-01-16", "boxes": False}]
    said = yatzy("import games.csv").err
    assert "back with yatzy unimport 1," in said
    yatzy(re.search("yatzy (edit .*)", said)[1])
    assert yatzy.totals() == [{"date": "2026-01-16", "totals": {"Anna": 743, "Bo": 701}}]
    assert yatzy.json("import games.csv")["could_add"] == []


def test_a_game_that_has_got_its_boxes_is_not_added_again(yatzy):
    yatzy("import --rules classic", write("games.csv", "Player,Total\nAnna,318"))
    imported = yatzy.json("import --rules classic", save(paper()))
    assert imported["imported"] == 0
    assert imported["could_add"] == [{"game": 1, "date": None, "boxes": True}]


@pytest.mark.parametrize(
    ("header", "game"),
    [
        ("A,B", "700,701"),
        ("Game,Player,Total", "{},A,700"),
        ("Player,Total", "A,700"),
        ("Winner,Score,Loser,Score", "A,701,B,700"),
    ],
)
def test_the_limit_of_games(yatzy, header, game):
    write("a.csv", "\n".join([header, *map(game.format, range(100_001))]))
    assert "more than 100,000 games" in yatzy.refused("import a.csv")


def test_the_limits_of_lines_and_cells(yatzy):
    assert "1,048,576 lines" in yatzy.refused("import", write("a.csv", "A,B\n" + "700,701\n" * 2**20))
    boxes = "player,field,points\n" + "Anna,ones,3\n" * 2_500_000
    assert "2.5 million lines" in yatzy.refused("import", write("a.csv", boxes))
    assert "more than 100 MB" in yatzy.refused("import", write("a.csv", "A,B\n700," + " " * 100 * 2**20))
    assert "25 million cells" in yatzy.refused("import", write("a.csv", "A,B\n700" + "," * 25_000_000))
    file = workbook({"Ark": [["A", "B"], [700, 701], ["stray"]]})
    rewritten(file, lambda text: text.replace('r="A3"', 'r="XFD1048576"').replace('r="3"', 'r="1048576"'))
    assert "“Ark” reaches to row 1048576 and column XFD" in yatzy.refused("import", file)
    far = '<table:table-cell table:number-columns-repeated="9000000" office:value-type="float" office:value="1"/>'
    assert "10 million cells" in yatzy.refused("import", ods([["A"], [far]]))

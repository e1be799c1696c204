"""How families and clubs really lay their sheets out."""

import pytest
from helpers import DATA, Yatzy, workbook, write

BOXES = (
    "Ones,3,2|Twos,6,4|Threes,9,9|Fours,12,8|Fives,15,15|Sixes,18,12|Pair,12,10|Two pairs,22,0|3 of a kind,18,15|"
    "4 of a kind,0,0|Lille,15,0|Stor,20,0|House,0,28|Chance,21,22|Yatzy,0,50|Total,221,175"
)
PAPER = "Anna=221 Bo=175"


def imported(yatzy):
    return [" ".join([str(game["date"]), *(f"{n}={t}" for n, t in game["totals"].items())]) for game in yatzy.totals()]


def saved(text):
    return write("habit.csv", text.replace("BOXES", BOXES).replace("|", "\n"))


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Date,Max,Dag|2026-01-16,743,801", ["Max=743 Dag=801"]),
        ("Date,A,B,Max|2026-01-16,743,801,801||Max,743,801", ["A=743 B=801"]),
        ("Date,A,B|2026-01-16,743,700||Date,B,C|2026-01-16,759,704", ["A=743 B=700", "B=759 C=704"]),
        ("Date,A,,,B,,|2026-01-16,251,230,262,198,305,230", ["A=743 B=733"]),
        (",A,,,B,,|Date,1,2,3,1,2,3|2026-01-16,251,230,262,198,305,230", ["A=743 B=733"]),
        ("Date,A,B,Note|2026-01-16,743,700,Best", ["A=743 B=700"]),
        ("Date,A,B|2026-01-16,443,400|2026-01-16,459,404|,902,804", ["A=443 B=400", "A=459 B=404"]),
        ("Day,Kuupäev,Player,Points,Score|Friday,2026-01-16,A,6,743|Friday,2026-01-16,B,0,700", ["A=743 B=700"]),
        (
            "Date,Nr,Player,Total|2026-01-16,1,A,743|,1,B,700|2026-01-16,2,C,710|,2,D,720",
            ["A=743 B=700", "C=710 D=720"],
        ),
        ("Date,Player,Total|2026-01-16,A,743|,A,759|,B,700|,B,704", ["A=743 B=700", "A=759 B=704"]),
        ("Date,Player,Total|2026-01-16,A,743|,B,syg|,C,N/A|,D,700", ["A=743 D=700"]),
        ("Date,Player,1,2,3|2026-01-16,A,251,230,262|,B,198,305,230", ["A=743 B=733"]),
        ("Date,Anna's score,Bo's score,Average score|2026-01-16,743,700,721", ["Anna=743 Bo=700"]),
        ("Date,A 1,A 2,A 3,B 1,B 2,B 3|2026-01-16,251,230,262,198,305,230", ["A=743 B=733"]),
        ("Date,A,B|2026-01-16,743,700|2026-01-16,701,703|Yhteensä,1444,1403", ["A=743 B=700", "A=701 B=703"]),
        ("Date,Winner,Loser,Losing score,Winning score|2026-01-16,A,B,700,743", ["A=743 B=700"]),
        ("Dato,Vinder,Point,Taber,Point,Forskel|2026-01-16,A,743,B,700,43", ["A=743 B=700"]),
        ("Dato,Vinder,Vinderpoint,Taber,Taberpoint|2026-01-16,A,743,B,700", ["A=743 B=700"]),
        ("Date,Score,Name,Score,Name,Score,Name|2026-01-16,743,A,700,B,701,C", ["A=743 B=700 C=701"]),
        ("Date,Player 1,Score 1,Player 2,Score 2,Winner,Total|2026-01-16,A,443,B,400,A,843", ["A=443 B=400"]),
        ("Date,Name,Col 1,Col 2,Col 3,Name,Col 1,Col 2,Col 3|2026-01-16,A,251,230,262,B,198,305,230", ["A=743 B=733"]),
        ("Date,Player,Total,Winner,Winning score|2026-01-16,A,743,A,743|,B,700,A,743", ["A=743 B=700"]),
        ("Date,Player,Game 1,Game 2,Total|2026-01-16,A,743,759,1502|,B,700,704,1404", ["A=743 B=700", "A=759 B=704"]),
        ("Name,2026-01-16,2026-01-16,|A,743,759,1502|B,700,704,1404|,1443,1463", ["A=743 B=700", "A=759 B=704"]),
        ("Name,2026-01-16,,|A,251,230,262|B,198,305,230", ["A=743 B=733"]),
        ("Nr,Name,2026-01-16|1,A,743|2,B,700||Nr,Name,16.1.2026|1,C,759|2,A,704", ["A=743 B=700", "C=759 A=704"]),
        ("Player,Score|2026-01-16|A,743|B,700|16.1.2026|A,759|B,704", ["A=743 B=700", "A=759 B=704"]),
        ("Date,Player,Score|2026-01-16|,A,743|,B,700", ["A=743 B=700"]),
        ("Date,A,B|2026-01-16,743,700|Median,700,701|Best,743,700", ["A=743 B=700"]),
        ("Date,A,B|2026-01-16,743,700|2026-01-16,759,704|Jan 2026,751,702", ["A=743 B=700", "A=759 B=704"]),
        ("Date,A,Guest,Guest score|2026-01-16,743,C,701|2026-01-16,759,,", ["A=743 C=701", "A=759"]),
        (",A,,B,|Date,Score,Yatzys,Score,Yatzys|2026-01-16,743,1,700,0", ["A=743 B=700"]),
        ("Date,Player,Total|2026-01-16,A,743|,B,700||,C,759|,A,704", ["A=743 B=700", "C=759 A=704"]),
    ],
)
def test_lists(yatzy, text, games):
    yatzy("import", saved(text))
    assert imported(yatzy) == [f"2026-01-16 {game}" for game in games]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("6 mars 2026,Max,Dag|BOXES", ["Max=221 Dag=175"]),
        ("2026-03-06|Name,Anna,Bo|Place,1,2|Total,221,175|Team,Red,Blue|BOXES", [PAPER]),
        ("2026-03-06,1,2|,Anna,Bo|BOXES", [PAPER]),
        ("Yatzy,2026|Our club since 1 May 1998 or so|Date,2026-03-06|,Anna,Bo|BOXES", [PAPER]),
        ("YATZY,Anna,Bo|BOXES|Date,2026-03-06|YATZY,Bo,Anna|BOXES|Date,2026-03-06", [PAPER, "Bo=221 Anna=175"]),
        ("2026-03-06,Anna,Bo,Carl|BOXES,300", [f"{PAPER} Carl=300"]),
    ],
)
def test_paper_sheets(yatzy, text, games):
    yatzy("import --rules classic", saved(text))
    assert imported(yatzy) == [f"2026-03-06 {game}" for game in games]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Date,A,B,|2026-01-16,243,200,301", "no name over them"),
        ("Date,A,B|2026-01-16,243,won|2026-01-17,243,away|2026-01-18,243,300", "“won” is not a whole number"),
        (",Anna,Bo|Date,2026-03-06,2026-03-13|BOXES", "several dates"),
        ("Date,Player 1,Score 1,Player 2,Score 2|2026-01-16,Anna,243,,200", "no name beside it"),
        ("Date,A,B,C|2026-01-16,240 (Y),180,200|2026-01-17,,170,210", "“240 (Y)” is not a whole number"),
        ("Date,A,B|2026-01-16,240,180|Last year,211,207", '--map "Last year=skip"'),
        ("Date,A,B,,Date,A,B|2026-01-16,240,180,,2025-01-16,211,207", "side by side"),
        ("2026-01-16,2026-01-23|240,180|211,207", "hold the players' names"),
        ("Ones,Twos,Threes,Yatzy,Total|3,6,9,50,243", "hold the players' names"),
        ("Player,Ones,Twos,Threes,Total|Anna,3,6,9,243", "no column for Fours"),
    ],
)
def test_what_cannot_be_told_is_refused(yatzy, text, said):
    assert said in yatzy.refused("import --rules classic", saved(text))


def test_a_summary_sheet_is_never_taken_for_the_games(yatzy):
    results = [["Date", "A", "B"], ["2026-01-16", 243, 200]]
    run = yatzy(
        "import", workbook({"Records": [["Player", "Score", "Date"], ["A", 243, "2026-01-16"]], "All": results})
    )
    assert imported(yatzy) == ["2026-01-16 A=243 B=200"]
    assert "“Records”" in run.err
    unknown = [[f"Rivi {chr(97 + at)}", *row.split(",")[1:]] for at, row in enumerate(BOXES.split("|"))]
    book = workbook({"Peli": [["Name", "A", "B"], *unknown], "All": results})
    assert '--map "Rivi a=FIELD"' in yatzy.refused("import --rules classic", book)


def test_warnings_of_a_missing_date_and_of_a_game_finished_since(yatzy):
    assert "line 3: unlike the other games" in yatzy("import", saved("Date,A,B|2026-01-16,743,700|?,759,704")).err
    yatzy("import --rules classic", saved("2026-03-06,Anna,Bo|" + BOXES.replace("Chance,21", "Chance,")))
    assert (
        "looks like game 3" in yatzy.answered("import --rules classic", "\r\r", saved("2026-03-06,Anna,Bo|BOXES")).err
    )
    assert [game["finished"] for game in yatzy.json("games")["games"]] == [True, True, True]


def test_two_laptops_that_imported_the_same_file(yatzy, tmp_path):
    other = Yatzy(tmp_path / "other")
    for store in (yatzy, other):
        store("import", DATA / "imports" / "entries.csv")
        store("record Soren=700 --as-typed")
    yatzy("score Anna chance 22 --game 1")
    yatzy("player merge Soren Søren")
    yatzy("export -o all.json")
    assert "Soren: merged into Søren" in other("import all.json").out
    assert imported(other)[0] == "2026-04-10 Anna=54 Søren=28"
    assert len(other.totals()) == 2  # The sheet that both have typed counts once too.


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Player,Score|A,743|B,700||C,759|D,704", "it has an empty row in it"),
        ("Name,15/1,22. jan|A,743,700|B,759,704", "cell B1 (line 1) and cell C1 (line 1): the date has no year"),
    ],
)
def test_what_may_be_wrong_is_warned_of(yatzy, text, said):
    yatzy("import", saved("Date,A,B|2026-01-16,743,700"))
    assert said in yatzy("import", saved(text)).err


def test_equal_scores_are_not_taken_for_their_mean(yatzy):
    yatzy("import", saved("A,B,C" + "|700,700,700" * 4))
    assert imported(yatzy) == ["None A=700 B=700 C=700"] * 4

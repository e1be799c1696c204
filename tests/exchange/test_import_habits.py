"""How families and clubs really lay their sheets out."""

import string
import textwrap

import pytest
from helpers import DATA, workbook, write

BOXES = """Ones,3,2
Twos,6,4
Threes,9,9
Fours,12,8
Fives,15,15
Sixes,18,12
Pair,12,10
Two pairs,22,0
3 of a kind,18,15
4 of a kind,0,0
Lille,15,0
Stor,20,0
House,0,28
Chance,21,22
Yatzy,0,50
Total,221,175"""
ENTER = "\r"


def seating(yatzy):
    """Return the names in each game in the order of their seats, which a comparison of dicts does not see."""
    return [list(game["totals"]) for game in yatzy.totals()]


def saved(text):
    """Save the text as a file. The word BOXES stands for the rows of a full card of two players."""
    return write("habit.csv", textwrap.dedent(text).strip("\n").replace("BOXES", BOXES))


@pytest.mark.parametrize(
    ("text", "games"),
    [
        pytest.param(
            """
            Date,Max,Dag
            2026-01-16,743,801
            """,
            [{"Max": 743, "Dag": 801}],
            id="players_who_are_named_like_headings",
        ),
        pytest.param(
            """
            Date,Anna,Bo,Max
            2026-01-16,743,801,801

            Max,743,801
            """,
            [{"Anna": 743, "Bo": 801}],
            id="a_max_column_is_no_player",
        ),
        pytest.param(
            """
            Date,Anna,Bo
            2026-01-16,743,700

            Date,Bo,Carl
            2026-01-16,759,704
            """,
            [{"Anna": 743, "Bo": 700}, {"Bo": 759, "Carl": 704}],
            id="a_second_header",
        ),
        pytest.param(
            """
            Date,Anna,,,Bo,,
            2026-01-16,251,230,262,198,305,230
            """,
            [{"Anna": 743, "Bo": 733}],
            id="a_name_over_three_columns",
        ),
        pytest.param(
            """
            ,Anna,,,Bo,,
            Date,1,2,3,1,2,3
            2026-01-16,251,230,262,198,305,230
            """,
            [{"Anna": 743, "Bo": 733}],
            id="numbered_columns_under_the_names",
        ),
        pytest.param(
            """
            Date,Anna,Bo,Note
            2026-01-16,743,700,Best
            """,
            [{"Anna": 743, "Bo": 700}],
            id="a_note_that_says_best",
        ),
        pytest.param(
            """
            Date,Anna,Bo
            2026-01-16,443,400
            2026-01-16,459,404
            ,902,804
            """,
            [{"Anna": 443, "Bo": 400}, {"Anna": 459, "Bo": 404}],
            id="sums_with_no_label",
        ),
        pytest.param(
            """
            Day,Kuupäev,Player,Points,Score
            Friday,2026-01-16,Anna,6,743
            Friday,2026-01-16,Bo,0,700
            """,
            [{"Anna": 743, "Bo": 700}],
            id="league_points_beside_the_score",
        ),
        pytest.param(
            """
            Date,Nr,Player,Total
            2026-01-16,1,Anna,743
            ,1,Bo,700
            2026-01-16,2,Carl,710
            ,2,Dorte,720
            """,
            [{"Anna": 743, "Bo": 700}, {"Carl": 710, "Dorte": 720}],
            id="games_that_are_numbered",
        ),
        pytest.param(
            """
            Date,Player,Total
            2026-01-16,Anna,743
            ,Anna,759
            ,Bo,700
            ,Bo,704
            """,
            [{"Anna": 743, "Bo": 700}, {"Anna": 759, "Bo": 704}],
            id="a_players_games_below_each_other",
        ),
        pytest.param(
            """
            Date,Player,Total
            2026-01-16,Anna,743
            ,Bo,syg
            ,Carl,N/A
            ,Dorte,700
            """,
            [{"Anna": 743, "Dorte": 700}],
            id="absences_in_words",
        ),
        pytest.param(
            """
            Date,Player,1,2,3
            2026-01-16,Anna,251,230,262
            ,Bo,198,305,230
            """,
            [{"Anna": 743, "Bo": 733}],
            id="column_totals_headed_1_2_3",
        ),
        pytest.param(
            """
            Date,Anna's score,Bo's score,Average score
            2026-01-16,743,700,721
            """,
            [{"Anna": 743, "Bo": 700}],
            id="headings_that_say_whose_score",
        ),
        pytest.param(
            """
            Date,Anna 1,Anna 2,Anna 3,Bo 1,Bo 2,Bo 3
            2026-01-16,251,230,262,198,305,230
            """,
            [{"Anna": 743, "Bo": 733}],
            id="numbered_names_over_the_columns",
        ),
        pytest.param(
            """
            Date,Anna,Bo
            2026-01-16,743,700
            2026-01-16,701,703
            Yhteensä,1444,1403
            """,
            [{"Anna": 743, "Bo": 700}, {"Anna": 701, "Bo": 703}],
            id="sums_in_another_language",
        ),
        pytest.param(
            """
            Date,Winner,Loser,Losing score,Winning score
            2026-01-16,Anna,Bo,700,743
            """,
            [{"Anna": 743, "Bo": 700}],
            id="winner_and_loser_before_their_scores",
        ),
        pytest.param(
            """
            Dato,Vinder,Point,Taber,Point,Forskel
            2026-01-16,Anna,743,Bo,700,43
            """,
            [{"Anna": 743, "Bo": 700}],
            id="danish_pairs_with_a_margin",
        ),
        pytest.param(
            """
            Dato,Vinder,Vinderpoint,Taber,Taberpoint
            2026-01-16,Anna,743,Bo,700
            """,
            [{"Anna": 743, "Bo": 700}],
            id="danish_headings_in_one_word",
        ),
        pytest.param(
            """
            Date,Score,Name,Score,Name,Score,Name
            2026-01-16,743,Anna,700,Bo,701,Carl
            """,
            [{"Anna": 743, "Bo": 700, "Carl": 701}],
            id="scores_before_the_names",
        ),
        pytest.param(
            """
            Date,Player 1,Score 1,Player 2,Score 2,Winner,Total
            2026-01-16,Anna,443,Bo,400,Anna,843
            """,
            [{"Anna": 443, "Bo": 400}],
            id="pairs_with_the_winner_again",
        ),
        pytest.param(
            """
            Date,Name,Col 1,Col 2,Col 3,Name,Col 1,Col 2,Col 3
            2026-01-16,Anna,251,230,262,Bo,198,305,230
            """,
            [{"Anna": 743, "Bo": 733}],
            id="pairs_with_column_totals",
        ),
        pytest.param(
            """
            Date,Player,Total,Winner,Winning score
            2026-01-16,Anna,743,Anna,743
            ,Bo,700,Anna,743
            """,
            [{"Anna": 743, "Bo": 700}],
            id="a_list_with_the_winner_again",
        ),
        pytest.param(
            """
            Date,Player,Game 1,Game 2,Total
            2026-01-16,Anna,743,759,1502
            ,Bo,700,704,1404
            """,
            [{"Anna": 743, "Bo": 700}, {"Anna": 759, "Bo": 704}],
            id="two_games_and_their_total",
        ),
        pytest.param(
            """
            Name,2026-01-16,2026-01-16,
            Anna,743,759,1502
            Bo,700,704,1404
            ,1443,1463
            """,
            [{"Anna": 743, "Bo": 700}, {"Anna": 759, "Bo": 704}],
            id="games_across_with_bare_sums",
        ),
        pytest.param(
            """
            Name,2026-01-16,,
            Anna,251,230,262
            Bo,198,305,230
            """,
            [{"Anna": 743, "Bo": 733}],
            id="one_date_over_three_columns",
        ),
        pytest.param(
            """
            Nr,Name,2026-01-16
            1,Anna,743
            2,Bo,700

            Nr,Name,16.1.2026
            1,Carl,759
            2,Anna,704
            """,
            [{"Anna": 743, "Bo": 700}, {"Carl": 759, "Anna": 704}],
            id="two_tables_of_games_across",
        ),
        pytest.param(
            """
            Player,Score
            2026-01-16
            Anna,743
            Bo,700
            16.1.2026
            Anna,759
            Bo,704
            """,
            [{"Anna": 743, "Bo": 700}, {"Anna": 759, "Bo": 704}],
            id="dates_among_the_names",
        ),
        pytest.param(
            """
            Date,Player,Score
            2026-01-16
            ,Anna,743
            ,Bo,700
            """,
            [{"Anna": 743, "Bo": 700}],
            id="a_date_on_its_own_line",
        ),
        pytest.param(
            """
            Date,Anna,Bo
            2026-01-16,743,700
            Median,700,701
            Best,743,700
            """,
            [{"Anna": 743, "Bo": 700}],
            id="medians_and_bests_below",
        ),
        pytest.param(
            """
            Date,Anna,Bo
            2026-01-16,743,700
            2026-01-16,759,704
            Jan 2026,751,702
            """,
            [{"Anna": 743, "Bo": 700}, {"Anna": 759, "Bo": 704}],
            id="a_months_average",
        ),
        pytest.param(
            """
            Date,Anna,Guest,Guest score
            2026-01-16,743,Carl,701
            2026-01-16,759,,
            """,
            [{"Anna": 743, "Carl": 701}, {"Anna": 759}],
            id="a_guest_named_in_the_row",
        ),
        pytest.param(
            """
            ,Anna,,Bo,
            Date,Score,Yatzys,Score,Yatzys
            2026-01-16,743,1,700,0
            """,
            [{"Anna": 743, "Bo": 700}],
            id="a_count_beside_each_score",
        ),
        pytest.param(
            """
            Date,Player,Total
            2026-01-16,Anna,743
            ,Bo,700

            ,Carl,759
            ,Anna,704
            """,
            [{"Anna": 743, "Bo": 700}, {"Carl": 759, "Anna": 704}],
            id="an_empty_row_between_games",
        ),
    ],
)
def test_a_list_of_results_gives_its_games(yatzy, text, games):
    yatzy("import", saved(text))
    assert yatzy.totals() == [{"date": "2026-01-16", "totals": totals} for totals in games]
    assert seating(yatzy) == [list(totals) for totals in games]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        pytest.param(
            """
            6 mars 2026,Max,Dag
            BOXES
            """,
            [{"Max": 221, "Dag": 175}],
            id="players_who_are_named_like_headings",
        ),
        pytest.param(
            """
            2026-03-06
            Name,Anna,Bo
            Place,1,2
            Total,221,175
            Team,Red,Blue
            BOXES
            """,
            [{"Anna": 221, "Bo": 175}],
            id="other_rows_above_the_boxes",
        ),
        pytest.param(
            """
            2026-03-06,1,2
            ,Anna,Bo
            BOXES
            """,
            [{"Anna": 221, "Bo": 175}],
            id="seats_above_the_names",
        ),
        pytest.param(
            """
            Yatzy,2026
            Our club since 1 May 1998 or so
            Date,2026-03-06
            ,Anna,Bo
            BOXES
            """,
            [{"Anna": 221, "Bo": 175}],
            id="a_title_with_another_date",
        ),
        pytest.param(
            """
            YATZY,Anna,Bo
            BOXES
            Date,2026-03-06
            YATZY,Bo,Anna
            BOXES
            Date,2026-03-06
            """,
            [{"Anna": 221, "Bo": 175}, {"Bo": 221, "Anna": 175}],
            id="dates_below_the_games",
        ),
        pytest.param(
            """
            2026-03-06,Anna,Bo,Carl
            BOXES,300
            """,
            [{"Anna": 221, "Bo": 175, "Carl": 300}],
            id="a_player_with_only_a_total",
        ),
    ],
)
def test_a_sheet_that_is_laid_out_like_the_paper_one_gives_its_games(yatzy, text, games):
    yatzy("import --rules classic", saved(text))
    assert yatzy.totals() == [{"date": "2026-03-06", "totals": totals} for totals in games]
    assert seating(yatzy) == [list(totals) for totals in games]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        pytest.param(
            """
            Date,Anna,Bo,
            2026-01-16,243,200,301
            """,
            "no name over them",
            id="scores_with_no_name",
        ),
        pytest.param(
            """
            Date,Anna,Bo
            2026-01-16,243,won
            2026-01-17,243,away
            2026-01-18,243,300
            """,
            "“won” is not a whole number",
            id="words_in_place_of_a_score",
        ),
        pytest.param(
            """
            ,Anna,Bo
            Date,2026-03-06,2026-03-13
            BOXES
            """,
            "several dates",
            id="several_dates_over_a_sheet",
        ),
        pytest.param(
            """
            Date,Player 1,Score 1,Player 2,Score 2
            2026-01-16,Anna,243,,200
            """,
            "no name beside it",
            id="a_score_with_no_name_beside_it",
        ),
        pytest.param(
            """
            Date,Anna,Bo,Carl
            2026-01-16,240 (Y),180,200
            2026-01-17,,170,210
            """,
            "“240 (Y)” is not a whole number",
            id="a_score_with_a_remark",
        ),
        pytest.param(
            """
            Date,Anna,Bo
            2026-01-16,240,180
            Last year,211,207
            """,
            '--map "Last year=skip"',
            id="a_row_that_is_no_game",
        ),
        pytest.param(
            """
            Date,Anna,Bo,,Date,Anna,Bo
            2026-01-16,240,180,,2025-01-16,211,207
            """,
            "side by side",
            id="tables_side_by_side",
        ),
        pytest.param(
            """
            2026-01-16,2026-01-23
            240,180
            211,207
            """,
            "hold the players' names",
            id="no_names",
        ),
        pytest.param(
            """
            Ones,Twos,Threes,Yatzy,Total
            3,6,9,50,243
            """,
            "hold the players' names",
            id="boxes_with_no_names",
        ),
        pytest.param(
            """
            Player,Ones,Twos,Threes,Total
            Anna,3,6,9,243
            """,
            "no column for Fours",
            id="too_few_fields",
        ),
    ],
)
def test_what_cannot_be_told_is_refused(yatzy, text, said):
    assert said in yatzy.refused("import --rules classic", saved(text))


RESULTS_SHEET = [
    ["Date", "Anna", "Bo"],
    ["2026-01-16", 243, 200],
]


def test_a_sheet_of_records_is_not_taken_for_the_games(yatzy):
    records = [
        ["Player", "Score", "Date"],
        ["Anna", 243, "2026-01-16"],
    ]
    run = yatzy("import", workbook({"Records": records, "All": RESULTS_SHEET}))
    assert yatzy.totals() == [{"date": "2026-01-16", "totals": {"Anna": 243, "Bo": 200}}]
    assert seating(yatzy) == [["Anna", "Bo"]]
    assert "“Records”" in run.err


def test_a_card_with_unknown_labels_is_not_passed_over_for_a_summary_sheet(yatzy):
    card = [["Name", "Anna", "Bo"]]
    for letter, row in zip(string.ascii_lowercase, BOXES.splitlines(), strict=False):
        _label, *points = row.split(",")
        card.append([f"Rivi {letter}", *points])
    book = workbook({"Peli": card, "All": RESULTS_SHEET})
    assert '--map "Rivi a=FIELD"' in yatzy.refused("import --rules classic", book)


def test_a_game_that_alone_has_no_date_is_warned_of(yatzy):
    table = """
        Date,Anna,Bo
        2026-01-16,743,700
        ?,759,704
    """
    assert "line 3: unlike the other games" in yatzy("import", saved(table)).err
    assert [game["finished"] for game in yatzy.json("games")["games"]] == [True, True]


def test_a_card_that_is_finished_since_it_was_imported_finishes_its_game(yatzy):
    other_imported_games = """
        Date,Anna,Bo
        2026-01-16,743,700
        ?,759,704
    """
    yatzy("import", saved(other_imported_games))
    finished_card = "2026-03-06,Anna,Bo\n" + BOXES
    without_annas_chance = finished_card.replace("Chance,21,22", "Chance,,22")
    yatzy("import --rules classic", saved(without_annas_chance))
    run = yatzy.answered("import --rules classic", ENTER + ENTER, saved(finished_card))
    assert "looks like game 3" in run.err
    assert [game["finished"] for game in yatzy.json("games")["games"]] == [True, True, True]


def test_a_file_that_two_laptops_have_imported_counts_once_when_they_are_combined(yatzy, other):
    for laptop in (yatzy, other):
        laptop("import", DATA / "imports" / "entries.csv")
        laptop("record Soren=700 --as-typed")
    yatzy("score Anna chance 22 --game 1")
    yatzy("player merge Soren Søren")
    yatzy("export -o all.json")
    assert "Soren: merged into Søren" in other("import all.json").out
    assert other.totals()[0] == {"date": "2026-04-10", "totals": {"Anna": 32 + 22, "Søren": 28}}
    assert seating(other)[0] == ["Anna", "Søren"]
    assert len(other.totals()) == 2  # The sheet that both have typed counts once too.


@pytest.mark.parametrize(
    ("text", "said"),
    [
        pytest.param(
            """
            Player,Score
            Anna,743
            Bo,700

            Carl,759
            Dorte,704
            """,
            "it has an empty row in it",
            id="an_empty_row_in_a_game",
        ),
        pytest.param(
            """
            Name,15/1,22. jan
            Anna,743,700
            Bo,759,704
            """,
            "cell B1 (line 1) and cell C1 (line 1): the date has no year",
            id="dates_with_no_year",
        ),
    ],
)
def test_what_may_be_wrong_is_warned_of(yatzy, text, said):
    earlier_games = """
        Date,Anna,Bo
        2026-01-16,743,700
    """
    yatzy("import", saved(earlier_games))
    assert said in yatzy("import", saved(text)).err


def test_equal_scores_are_not_taken_for_their_mean(yatzy):
    table = """
        Anna,Bo,Carl
        700,700,700
        700,700,700
        700,700,700
        700,700,700
    """
    yatzy("import", saved(table))
    assert yatzy.totals() == [{"date": None, "totals": {"Anna": 700, "Bo": 700, "Carl": 700}}] * 4
    assert seating(yatzy) == [["Anna", "Bo", "Carl"]] * 4

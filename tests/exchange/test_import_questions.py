"""An import uses every column of numbers, names its reason for leaving it out, or asks."""

import re

import pytest
from helpers import DATA
from spreadsheets import save, save_text

SAMPLES = DATA / "imports"
UNACCOUNTED = SAMPLES / "unaccounted"
YES = "\r"
FIRST_CHOICE = "1"


def games(yatzy):
    return [game["totals"] for game in yatzy.totals()]


def asked_about(refusal):
    """Return the labels that a refusal offers to skip, each on its own. A line with several flags does not count."""
    labels = re.findall(r"--map (.+)=skip", refusal)
    return [label.strip('"') for label in labels if "--map" not in label]


UNCLEAR_TABLES = [
    pytest.param(
        """
        Date,Anna,Bo,Carl
        2026-01-16,310,405,715
        """,
        ["Carl"],
        "--map Carl=player",
        [{"Anna": 310, "Bo": 405, "Carl": 715}],
        id="a_player_who_looks_like_a_sum",
    ),
    pytest.param(
        """
        ,2026-01-16,2026-01-23
        Anna,310,350
        Bo,405,398
        Carl,715,748
        """,
        ["Carl"],
        "--map Carl=player",
        [{"Anna": 310, "Bo": 405, "Carl": 715}, {"Anna": 350, "Bo": 398, "Carl": 748}],
        id="a_row_that_looks_like_a_sum",
    ),
    pytest.param(
        """
        Anna,Bo,Promedio,Anna net,Start,Anna so far,Øl
        732,701,716.5,752,1900,732,2
        673,688,680.5,693,1930,1405,3
        """,
        ["Promedio", "Anna net", "Start", "Anna so far", "Øl"],
        "--map Promedio=skip --map 'Anna net=skip' --map Start=skip --map 'Anna so far=skip' --map Øl=skip",
        [{"Anna": 732, "Bo": 701}, {"Anna": 673, "Bo": 688}],
        id="a_mean_a_handicap_a_time_a_running_total_and_a_count",
    ),
    pytest.param(
        """
        Date,Anna,,Bo,
        2026-01-16,743,2,750,1
        2026-01-23,759,2,760,1
        """,
        ["C", "E"],
        "--map C=skip --map E=skip",
        [{"Anna": 743, "Bo": 750}, {"Anna": 759, "Bo": 760}],
        id="places_with_no_heading",
    ),
    pytest.param(
        """
        2026-01-16,Anna,743
        2026-01-16,Bo,700
        """,
        ["B", "C"],
        "--map B=player --map C=total",
        [{"Anna": 743, "Bo": 700}],
        id="no_header",
    ),
    pytest.param(
        """
        Date,Red,R,Blue,B
        2026-01-16,Anna,743,Bo,700
        """,
        ["Red", "Blue", "R", "B"],
        "--map Red=player --map Blue=player --map R=total --map B=total",
        [{"Anna": 743, "Bo": 700}],
        id="pairs_under_unknown_headings",
    ),
    pytest.param(
        """
        Date,Winner,Winning score
        2026-01-16,Anna,743
        """,
        ["Winner", "Winning score"],
        "--map Winner=player --map 'Winning score=total'",
        [{"Anna": 743}],
        id="only_the_winners",
    ),
    pytest.param(
        """
        Date,Player,Total,Tally
        2026-01-16,Anna,,736
        2026-01-16,Bo,,718
        """,
        ["Tally"],
        "--map Tally=total",
        [{"Anna": 736, "Bo": 718}],
        id="the_totals_are_not_under_their_heading",
    ),
    pytest.param(
        """
        Pelaaja,Peli 1,Peli 2
        Anna,732,701
        Bo,673,688
        """,
        ["Pelaaja", "Peli 1", "Peli 2"],
        "--map Pelaaja=player --map 'Peli 1=game' --map 'Peli 2=game'",
        [{"Anna": 732, "Bo": 673}, {"Anna": 701, "Bo": 688}],
        id="games_across_under_unknown_headings",
    ),
    pytest.param(
        """
        Story,,2026-01-16,Final
        close one,Anna,743,701
        new dice,Bo,690,755
        """,
        ["Story", "B"],
        "--map B=player --map Final=game",
        [{"Anna": 743, "Bo": 690}, {"Anna": 701, "Bo": 755}],
        id="remarks_before_the_names",
    ),
    pytest.param(
        """
        Date,Player,Early,Late,Total
        2026-01-16,Anna,443,459,902
        2026-01-16,Bo,400,404,804
        """,
        ["Early", "Late"],
        "--map Early=game --map Late=game",
        [{"Anna": 443, "Bo": 400}, {"Anna": 459, "Bo": 404}],
        id="games_that_add_up_to_the_total",
    ),
    pytest.param(
        """
        Date,Player,Score,Total
        2026-01-16,Anna,443,443
        2026-01-23,Anna,459,902
        """,
        ["Score", "Total"],
        "--map Score=total",
        [{"Anna": 443}, {"Anna": 459}],
        id="a_score_and_a_running_total",
    ),
]


@pytest.mark.parametrize(("table", "unclear", "flags", "expected"), UNCLEAR_TABLES)
def test_it_names_each_unclear_column_and_obeys_the_answers(yatzy, table, unclear, flags, expected):
    assert asked_about(yatzy.refused("import", save_text(table))) == unclear
    yatzy(f"import games.csv --as-typed {flags}")
    assert games(yatzy) == expected


@pytest.mark.parametrize(
    ("heading", "numbers"),
    [
        pytest.param("Klubrekord", [901, 901, 901, 901, 901, 915, 915, 915], id="never_falls"),
        pytest.param("Kasse", [300, 350, 300, 400, 350, 300, 450, 300], id="round_tens"),
    ],
)
def test_numbers_that_go_in_steps_are_asked_about(yatzy, heading, numbers):
    anna = [732, 673, 840, 794, 695, 778, 651, 722]
    file = save([["Anna", heading], *zip(anna, numbers, strict=True)])
    assert asked_about(yatzy.refused("import", file)) == [heading]


def test_a_refusal_shows_the_first_values_and_the_roles(yatzy):
    said = yatzy.refused("import --rules american", UNACCOUNTED / "small-child.csv")
    assert "what is “Ida”? It begins: 40, 45." in said
    assert "--map Ida=player  One player's totals" in said
    yatzy("import --rules american --map Ida=player", UNACCOUNTED / "small-child.csv")
    assert [game["Ida"] for game in games(yatzy)] == [40, 45]


def test_it_says_why_a_column_is_left_out(yatzy):
    table = """
        Lfd,Anna,Bo,,MatchId
        1,743,701,1444,512
        2,759,690,1449,208
    """
    said = " ".join(yatzy("import", save_text(table)).err.split())
    assert "“Lfd” (counts the rows), column D (sums up the others) and “MatchId” (headed as a number)" in said


def test_players_who_are_known_by_number_come_in_by_flags_or_by_answers(yatzy, other):
    file = UNACCOUNTED / "numbered-players.csv"
    expected = [{"12": 212, "31": 198}, {"12": 187, "31": 240}, {"12": 254, "31": 176}]
    assert "“Member”" in yatzy.refused("import --rules american", file)
    yatzy("import --rules american --map Member=player --map GameNum=game --map Score=total", file)
    assert games(yatzy) == expected
    other.answered("import --rules american", FIRST_CHOICE + YES, file)
    assert games(other) == expected


def test_member_numbers_that_could_be_scores_make_no_player_of_their_heading(yatzy):
    table = """
        Member,Score
        212,187
        231,240
    """
    assert "“Member”" in yatzy.refused("import --rules classic", save_text(table))
    yatzy("import games.csv --rules classic --map Member=player")
    assert games(yatzy) == [{"212": 187, "231": 240}]


def test_the_sum_of_a_nights_three_games_is_no_fourth_game(yatzy):
    yatzy("import --rules american", UNACCOUNTED / "three-games-and-their-sum.csv")
    assert [game["Anna"] for game in games(yatzy)] == [212, 187, 254, 231, 205, 169]
    assert [game["date"] for game in yatzy.totals()] == ["2026-03-20"] * 3 + ["2026-03-27"] * 3


def test_three_games_in_a_row_come_in_once_the_column_of_names_is_given(yatzy):
    file = UNACCOUNTED / "three-games-in-a-row.csv"
    assert asked_about(yatzy.refused("import --rules american", file)) == ["member_nickname", "venue_name"]
    yatzy("import --rules american --map member_nickname=player", file)
    assert yatzy.totals() == [
        {"date": "2026-03-20", "totals": {"Anna": 212, "Bo": 198, "Carl": 231}},
        {"date": "2026-03-20", "totals": {"Anna": 187, "Bo": 240, "Carl": 205}},
        {"date": "2026-03-20", "totals": {"Anna": 254, "Bo": 176, "Carl": 169}},
    ]


TWO_CARDS = [{"Anna": 398, "Bo": 148}, {"Anna": 160, "Bo": 262}]


def test_a_counter_of_games_in_a_list_of_boxes_is_asked_about(yatzy):
    file = UNACCOUNTED / "box-rows-game-counter.csv"
    assert asked_about(yatzy.refused("import --rules american", file)) == ["game_seq"]
    yatzy("import --rules american --map game_seq=game", file)
    assert games(yatzy) == TWO_CARDS


def test_a_list_of_boxes_may_have_a_row_for_the_bonus(yatzy):
    yatzy("import --rules american", UNACCOUNTED / "box-rows-upper-bonus.csv")
    assert games(yatzy) == TWO_CARDS


@pytest.mark.parametrize("label", ["Upper subtotal", "Upper Section Total", "Top total", "Øvre sum", "Delsum"])
def test_a_subtotal_is_known_by_its_usual_names(yatzy, label):
    card = (UNACCOUNTED / "card-subtotals.csv").read_text("utf-8").replace("Upper subtotal", label)
    assert label in card
    assert yatzy.json("import --rules american", save_text(card))["notes"] == []
    assert games(yatzy) == [{"Anna": 398, "Bo": 148}]


@pytest.mark.parametrize(
    "table",
    [
        pytest.param(
            """
            Date,Anna,Bo
            2026-01-16,243,201
            ,259,204
            ,502,405
            2026-01-23
            ,200,220
            """,
            id="a_column_for_each_player_and_the_nights_sum",
        ),
        pytest.param(
            """
            Date,Player 1,Score 1,Player 2,Score 2
            2026-01-16,Anna,243,Bo,201
            ,Anna,259,Bo,204
            2026-01-23,Anna,200,Bo,220
            """,
            id="pairs",
        ),
        pytest.param(
            """
            Date,Game,Player,Total
            2026-01-16,1,Anna,243
            ,1,Bo,201
            ,2,Anna,259
            ,2,Bo,204
            2026-01-23,1,Anna,200
            ,1,Bo,220
            """,
            id="a_row_for_each_player",
        ),
    ],
)
def test_a_date_holds_for_the_rows_below_it(yatzy, table):
    yatzy("import --rules american", save_text(table))
    assert yatzy.totals() == [
        {"date": "2026-01-16", "totals": {"Anna": 243, "Bo": 201}},
        {"date": "2026-01-16", "totals": {"Anna": 259, "Bo": 204}},
        {"date": "2026-01-23", "totals": {"Anna": 200, "Bo": 220}},
    ]


ONE_GAME = """
    Date,Anna,Bo
    2026-01-16,743,701
"""


def test_a_total_that_is_corrected_in_the_file_is_asked_about_and_corrects_the_game(yatzy):
    yatzy("import", save_text(ONE_GAME))
    corrected = """
        Date,Anna,Bo
        2026-01-16,743,710
    """
    assert yatzy.doubts("import", save_text(corrected)) == ["changed_game"]
    yatzy.answered("import games.csv", YES + YES)
    assert games(yatzy) == [{"Anna": 743, "Bo": 710}]


def test_a_game_with_one_more_player_is_not_skipped_as_the_same(yatzy):
    yatzy("import", save_text(ONE_GAME))
    with_carl = """
        Date,Anna,Bo,Carl
        2026-01-16,743,701,722
    """
    assert yatzy.doubts("import", save_text(with_carl)) == ["changed_game"]
    assert yatzy.json("import games.csv --as-typed")["imported"] == 1


def test_dates_in_an_entry_list_are_no_part_of_the_names(yatzy):
    yatzy("tournament new Cup --players-file", UNACCOUNTED / "entries-name-comma-date.csv")
    names = ["Anna Holm", "Marianne Kirstine Vestergaard Bach", "Bo Lund", "Carl Friis"]
    assert yatzy.json("tournament status Cup")["players"] == names


@pytest.mark.parametrize("heading", ["Score", "Total"])
def test_a_begun_card_with_no_name_is_refused(yatzy, heading):
    card = (UNACCOUNTED / "begun-card-no-name.csv").read_text("utf-8").replace("Score", heading)
    assert "These scores have no name over them" in yatzy.refused("import --rules american", save_text(card))


def test_a_form_that_is_not_filled_in_holds_no_games(yatzy):
    table = """
        Date,Player,Total
        2026-01-16,Anna,
        2026-01-16,Bo,
    """
    assert "holds no games" in yatzy("import", save_text(table)).err


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        pytest.param("Stde=skip", "--map names “Stde”, which no heading or row has.", id="a_misspelt_heading"),
        pytest.param("Beers=bonus", "--map Beers=bonus cannot be followed", id="a_role_that_the_table_has_no_use_for"),
    ],
)
def test_a_map_that_cannot_be_obeyed_is_refused(yatzy, flag, cause):
    table = """
        Player,Total,Beers
        Anna,743,2
    """
    assert cause in yatzy.refused(f"import --map {flag}", save_text(table))


def test_a_terminal_asks_and_then_prints_the_flags_that_do_the_same(yatzy, other):
    file = SAMPLES / "doubtful" / "foreign-headings.csv"
    # These keys answer the questions about NOMBRE, PEÑA, VENTAJA, TANTOS and PARTIDA.
    names = "1"
    club = "3"
    handicap = "2"
    total = "1"
    game = "1"
    run = yatzy.answered("import", names + club + handicap + total + game + YES, file)
    assert "2026-02-06  Tilde 701, Urban 688, Vera 745" in run.err
    assert "Import 2 games?" in run.err
    assert [list(totals) for totals in games(yatzy)] == [["Tilde", "Urban", "Vera"]] * 2
    printed_flags = run.out.splitlines()[-1]
    other(f"import {printed_flags}", file)
    assert other.totals() == yatzy.totals()


def test_a_terminal_asks_about_the_order_of_a_date_and_about_an_unknown_label(yatzy):
    card = (UNACCOUNTED / "card-subtotals.csv").read_text("utf-8")
    card = card.replace("Box", "03/04/2026")
    card = card.replace("Chance", "Sattuma")
    run = yatzy.answered("import --rules american", FIRST_CHOICE + FIRST_CHOICE + YES, save_text(card))
    printed_flags = run.out.splitlines()[-1]
    assert printed_flags.split() == ["--date-order", "dmy", "--map", "Sattuma=chance"]
    assert yatzy.totals() == [{"date": "2026-04-03", "totals": {"Anna": 398, "Bo": 148}}]


def test_a_terminal_asks_about_the_rules_if_the_totals_fit_others(yatzy):
    table = """
        Carl,Dorte
        243,200
        251,199
    """
    run = yatzy.answered("import", FIRST_CHOICE + YES, save_text(table))
    printed_flags = run.out.splitlines()[-1]
    assert printed_flags.strip() == "--rules classic"


@pytest.mark.parametrize(
    "keys",
    [
        pytest.param("0", id="giving_up_at_the_first_question"),
        pytest.param(FIRST_CHOICE + "n", id="a_no_to_the_last_question"),
    ],
)
def test_nothing_is_saved_unless_the_last_question_gets_a_yes(yatzy, keys):
    run = yatzy.answered("import --rules american", keys, UNACCOUNTED / "small-child.csv")
    assert run.status == 1
    assert yatzy.totals() == []


@pytest.mark.parametrize("name", ["results.csv", "results-wide.csv", "sheet-marks.xlsx", "more/players-down.csv"])
def test_a_plain_file_gets_only_the_last_question_and_as_typed_not_even_that(yatzy, other, name):
    run = yatzy.answered("import", "y", SAMPLES / name)
    assert "--" not in run.out  # There are no flags to print.
    assert yatzy.totals() != []
    no_keys = ""
    other.answered("import --as-typed", no_keys, SAMPLES / name)
    assert other.totals() == yatzy.totals()


@pytest.mark.parametrize(
    ("table", "flags", "expected"),
    [
        pytest.param(
            """
            Date,Anna 1,Anna 2,Anna 3,Bo 1,Bo 2,Bo 3
            2026-01-16,743,701,655,759,688,
            """,
            "",
            [{"Anna": 743, "Bo": 759}, {"Anna": 701, "Bo": 688}, {"Anna": 655}],
            id="several_games_in_a_row",
        ),
        pytest.param(
            """
            Date,Anna,Bo
            2026-01-16,743,701
            ,1,2
            2026-01-23,659,688
            2026-01-30,776,690
            ,776,701
            """,
            "",
            [{"Anna": 743, "Bo": 701}, {"Anna": 659, "Bo": 688}, {"Anna": 776, "Bo": 690}],
            id="rows_of_places_and_of_records",
        ),
        pytest.param(
            """
            Dato;Anna;Gæst;Gæstens point
            16-01-2026;743;Kim;655
            """,
            "",
            [{"Anna": 743, "Kim": 655}],
            id="a_guest_who_is_named_in_the_row",
        ),
        pytest.param(
            """
            Date,101,102,117
            2026-01-16,743,701,773
            """,
            "--map 101=player --map 102=player --map 117=player",
            [{"101": 743, "102": 701, "117": 773}],
            id="members_numbers_as_headings",
        ),
        pytest.param(
            """
            Date,Name,Score,Rematch
            2026-01-16,Anna,743,701
            ,Bo,759,688
            """,
            "--map Score=game --map Rematch=game",
            [{"Anna": 743, "Bo": 759}, {"Anna": 701, "Bo": 688}],
            id="a_rematch_beside_the_score",
        ),
        pytest.param(
            """
            Date,Name,Early,Late,Total
            2026-01-16,Anna,443,459,902
            ,Bo,400,404,804
            """,
            "--map Early=game --map Late=skip",
            [{"Anna": 443, "Bo": 400}],
            id="one_of_two_games",
        ),
    ],
)
def test_a_table_that_is_kept_in_an_unusual_way_gives_its_games(yatzy, table, flags, expected):
    yatzy(f"import --as-typed {flags}", save_text(table))
    assert games(yatzy) == expected


@pytest.mark.parametrize(
    ("table", "flags", "cause"),
    [
        pytest.param(
            """
            Date,Anna,Bo
            2026-01-16,743,701
            ,12,30
            """,
            "",
            "too low for totals",
            id="a_row_of_stakes",
        ),
        pytest.param(
            """
            Date,Anna,Bo
            2026-01-16,743 (1),701 (2)
            2026-01-23,700,690
            """,
            "",
            "cell B2",
            id="scores_with_their_places",
        ),
        pytest.param(
            """
            Anna,Bo,Ida
            743,701,ca. 120
            759,688,half: 88
            """,
            "",
            "“Ida”",
            id="scores_among_words",
        ),
        pytest.param(
            """
            Name,Score,Rematch
            Anna,743,701
            Bo,759,688
            """,
            "--map Rematch=game",
            "“Score”",
            id="only_one_of_two_games_is_mapped",
        ),
    ],
)
def test_numbers_that_may_be_scores_are_never_passed_over(yatzy, table, flags, cause):
    assert cause in yatzy.refused(f"import {flags}", save_text(table))

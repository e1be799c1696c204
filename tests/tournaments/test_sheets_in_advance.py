"""The day's sheets are printed from the plan, and only those that change are printed again."""

import shlex

import pytest
from helpers import long_pdf_pages, pdf_pages, write


def plan(yatzy):
    """Return the players at each table, by the numbers of the round and the table."""
    sheets = {}
    for planned in yatzy.json("tournament seating Cup --all")["rounds"]:
        for table in planned["tables"]:
            sheets[planned["round"], table["table"]] = table["players"]
    return sheets


@pytest.fixture
def cup(yatzy):
    yatzy("tournament new Cup --seed 1", *(f"P{number}" for number in range(1, 48)))
    return yatzy


@pytest.mark.parametrize(
    "change",
    [
        "withdraw Cup P7",
        "join Cup Freja",
        "join Cup P7 --undo",
        "disqualify Cup P7 --reason cheating",
        "swap Cup P1 P2 --round 2",
        "entrant Cup P1 --fixed-table 1",
        "set Cup --rounds 4",
    ],
)
def test_a_change_names_just_the_sheets_that_differ(cup, other, change):
    cup.copy_to(other)
    before = plan(cup)
    named = [(sheet["round"], sheet["table"]) for sheet in cup.json(f"tournament {change}")["sheets"]]
    differing = [place for place, players in plan(cup).items() if before.get(place) != players]
    assert named == differing
    assert 0 < len(named) <= 12

    # Without --json, the same change gives the commands that print those sheets.
    said = other(f"tournament {change}", columns=300).out
    commands = [line.strip().removeprefix("yatzy ") for line in said.splitlines() if "tournament sheets" in line]
    pages = []
    for command in commands:
        other(command)
        file = shlex.split(command)[-2]
        pages += long_pdf_pages(file)
    assert len(pages) == len(named)
    for (number, table), page in zip(named, pages, strict=True):
        assert f"Round {number} · Table {table}" in page


def test_a_sheet_that_cannot_be_known_is_refused(cup):
    assert "Round 4 of Cup is not seated" in cup.refused("tournament sheets Cup --round 4 -o x.pdf")
    assert "The tables are 1 to 12" in cup.refused("tournament sheets Cup --table 13 -o x.pdf")
    assert "either --round or --all" in cup.refused("tournament sheets Cup --round 1 --all -o x.pdf", status=2)


def columns_on(file):
    """Return how many players each page has room for, by the numbers over their first columns."""
    counts = []
    for page in pdf_pages(file):
        heading = next(line for line in page.splitlines() if line.startswith("1 2 3"))
        counts.append(heading.count("1"))
    return counts


def test_a_short_table_has_a_column_for_a_latecomer(yatzy):
    yatzy("tournament new Cup Anna Bo Carl Dorte Erik Freja --rounds 1 --final 2")
    yatzy("tournament sheets Cup -o planned.pdf")
    assert columns_on("planned.pdf") == [4, 4]

    yatzy("draw Friday Anna Bo Carl Dorte Erik Freja Gorm -o night.pdf")
    assert columns_on("night.pdf") == [4, 4]

    yatzy("tournament new Threes Anna Bo Carl --table-size 3")
    yatzy("tournament sheets Threes -o full.pdf")
    assert columns_on("full.pdf") == [3]


@pytest.mark.parametrize(
    "line", ["board --game 1", "tournament entrants Cup", "tournament seating Cup", "standings Cup"]
)
def test_the_output_flag_prints_the_same_as_the_pdf_flag(yatzy, line):
    yatzy("tournament new Cup Anna Bo")
    yatzy("tournament next Cup")
    yatzy(f"{line} -o one.pdf")
    yatzy(f"{line} --pdf other.pdf")
    assert long_pdf_pages("one.pdf") == long_pdf_pages("other.pdf")


@pytest.mark.parametrize(
    ("players", "rounds"),
    [
        pytest.param(20, 5, id="20_players_for_5_rounds"),
        pytest.param(16, 3, id="16_players_for_3_rounds"),
        pytest.param(28, 4, id="28_players_for_4_rounds"),
        pytest.param(43, 2, id="43_players_for_2_rounds"),
    ],
)
def test_only_a_fixed_table_keeps_a_player_in_one_place(yatzy, players, rounds):
    yatzy(f"tournament new Cup --seed 1 --rounds {rounds}", *(f"P{number}" for number in range(players)))

    def always_at_one_table():
        tables_of = {}
        for (_round, table), names in plan(yatzy).items():
            for name in names:
                tables_of.setdefault(name, set()).add(table)
        return [name for name, tables in tables_of.items() if len(tables) == 1]

    assert always_at_one_table() == []
    yatzy("tournament entrant Cup P3 --fixed-table 1")
    assert always_at_one_table() == ["P3"]
    assert yatzy.json("tournament status Cup")["repeats"] == 0


def test_the_walls_lists_of_57_are_a_page_each(yatzy):
    names = [f"P{number}" for number in range(57)]
    yatzy("tournament new Cup --rounds 1 --final 0 --table-size 57", *names)
    yatzy("tournament next Cup")
    yatzy("tournament seating Cup --address 10.0.0.5 -o seating.pdf")
    assert set(names) <= set(long_pdf_pages("seating.pdf")[0].split())
    yatzy("tournament record Cup 1", *range(700, 757))
    for line in ("standings Cup", "tournament entrants Cup"):
        yatzy(f"{line} -o list.pdf --force")
        assert len(long_pdf_pages("list.pdf")) == 1


def test_a_field_that_grows_before_round_1_repeats_no_opponents(as_typed, yatzy):
    names = [f"Player {number}" for number in range(1, 21)]
    yatzy("tournament new Open --rounds 5 --seed 1 --players-file", write("first.txt", "\n".join(names[:12])))
    said = yatzy("tournament entrants Open --players-file", write("all.txt", "\n".join(names))).out
    assert "Nobody meets the same opponent twice" in said

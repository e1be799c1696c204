"""A whole day in a hall, through the command line.

The 93 entrants are Anna A, Bo A, Carl A, Åse A, Søren A, Ida A, Anna B and so on, with start numbers in that order.
"""

import random
from collections import Counter
from itertools import product

from helpers import long_pdf_pages, write

FIRST_NAMES = ["Anna", "Bo", "Carl", "Åse", "Søren", "Ida"]
ENTERED = [f"{first} {last}" for last, first in product("ABCDEFGHIJKLMNOP", FIRST_NAMES)][:93]
CLUBS = ["Ærø", "Vejle", "Århus", "Odense", "Skagen", "Rønne", "Tønder", "Køge"]
CLUB_OF = {name: CLUBS[number % len(CLUBS)] for number, name in enumerate(ENTERED)}
JUNIORS = ENTERED[10::7]

# These five have the same columns in every round, and the others have lower ones at random.
# The last two tie for the last seat in the final, and the one with the lower best column wins the roll-off.
THE_BEST = {
    "Carl D": [310, 310, 310],
    "Åse D": [300, 300, 300],
    "Søren D": [290, 290, 290],
    "Ida D": [340, 250, 250],
    "Anna E": [280, 280, 280],
}


def tables_of(yatzy, flags="--all"):
    """Return, for each round, the number of every player's table."""
    rounds = []
    for seated in yatzy.json(f"tournament seating Cup {flags}")["rounds"]:
        rounds.append({name: table["table"] for table in seated["tables"] for name in table["players"]})
    return rounds


def prepare(yatzy):
    lines = ["Navn;Klub;Række;Telefon"]
    for name in ENTERED:
        age_class = "Junior" if name in JUNIORS else ""
        lines.append(f"{name};{CLUB_OF[name]};{age_class};12345678")
    entries = write("entries.csv", "\n".join(lines))
    made = yatzy("tournament new Cup --rounds 3 --seed 1 --date 2026-11-07 --players-file", entries)
    assert "the column Telefon is not used" in made.err

    yatzy("tournament entrant Cup 5 --fixed-table 1")  # Number 5 is Søren A.
    yatzy("tournament entrant Cup Anna A --apart-from 2")  # Number 2 is Bo A.
    planned = tables_of(yatzy)
    assert len(planned) == 3
    for table_of in planned:
        assert table_of["Søren A"] == 1
        assert table_of["Anna A"] != table_of["Bo A"]
        clubmates_at_a_table = Counter((table, CLUB_OF[name]) for name, table in table_of.items())
        assert max(clubmates_at_a_table.values()) == 1

    yatzy("tournament slips Cup -o slips.pdf")
    assert len(long_pdf_pages("slips.pdf")) == 10
    yatzy("tournament entrants Cup --pdf door.pdf")
    door_list = "\n".join(long_pdf_pages("door.pdf"))
    assert all(name in door_list for name in ENTERED)


def check_in_and_seat_round_1(yatzy):
    yatzy("tournament check-in Cup", *range(1, 91), "Anna", "P")
    assert "2 players have not checked in: Bo P (92) and Carl P (93)" in yatzy.refused("tournament next Cup")
    yatzy("tournament next Cup --checked-in")
    assert yatzy.json("tournament status Cup")["withdrawn"] == ["Bo P", "Carl P"]

    (before,) = tables_of(yatzy, "")
    without_wishes = ENTERED[5:]
    at_table_3 = next(name for name in without_wishes if before[name] == 3)
    at_table_9 = next(name for name in without_wishes if before[name] == 9)
    yatzy("tournament swap Cup", at_table_3, at_table_9)
    assert tables_of(yatzy, "") == [before | {at_table_3: 9, at_table_9: 3}]


def play_the_seated_round(yatzy, dice):
    """Type every table's sheet at the desk, and return the players' totals."""
    totals = {}
    sheets = []
    for table in yatzy.json("tournament seating Cup")["rounds"][0]["tables"]:
        sheet = str(table["table"])
        for name in table["players"]:
            columns = THE_BEST.get(name) or [dice.randint(180, 260) for _column in range(3)]
            totals[name] = sum(columns)
            sheet += f" {columns[0]},{columns[1]},{columns[2]}={totals[name]}"
        sheets.append(sheet)
    with_a_digit_too_many = sheets[0] + "1"
    assert "Check the sheet" in yatzy.refused("tournament desk Cup", stdin=with_a_digit_too_many)
    yatzy("tournament desk Cup", stdin="\n".join(sheets))
    return totals


def play_three_rounds(yatzy):
    """Return each player's sum. Number 50, who is Bo I, goes home after the first round."""
    dice = random.Random(1)
    sums = Counter(play_the_seated_round(yatzy, dice))
    moved = yatzy.json("tournament withdraw Cup 50")["moved"]
    moves_per_round = Counter(move["round"] for move in moved)
    assert max(moves_per_round.values(), default=0) <= 8
    for _round in (2, 3):
        yatzy("tournament next Cup")
        sums.update(play_the_seated_round(yatzy, dice))
    assert "Bo I" not in tables_of(yatzy)[2]
    return sums


def roll_off_and_play_the_final(yatzy, sums):
    assert {row["through"] for row in yatzy.rows("Cup").values()} == {None}
    assert "tied on 2520 for 1 seat" in yatzy.refused("tournament next Cup")
    yatzy("tournament rolloff Cup 25")  # Number 25 is Anna E.
    rows = yatzy.rows("Cup")
    assert {name: row["total_sum"] for name, row in rows.items() if row["games"]} == sums
    assert list(rows)[:5] == ["Carl D", "Åse D", "Søren D", "Anna E", "Ida D"]
    assert [row["through"] for row in rows.values()] == [True] * 4 + [False] * 89

    yatzy("tournament next Cup")
    yatzy("tournament record Cup 1 200,200,200 210,210,210 220,220,220 230,230,230=690")
    assert yatzy.json("standings Cup")["champions"] == ["Anna E"]


def give_the_prizes(yatzy, sums):
    teams = {}
    for club in CLUBS:
        members_sums = [sums[name] for name in ENTERED if CLUB_OF[name] == club]
        best_three = sorted(members_sums, reverse=True)[:3]
        teams[club] = sum(best_three)
    assert {row["club"]: row["total_sum"] for row in yatzy.json("standings Cup --clubs")["rows"]} == teams

    finalist, *others = yatzy.rows("Cup --class junior")
    assert finalist == "Anna E"
    other_juniors_sums = [sums[name] for name in JUNIORS if name != finalist]
    assert [sums[name] for name in others] == sorted(other_juniors_sums, reverse=True)

    yatzy("tournament diplomas Cup -o diplomas.pdf")
    expected = [
        ("Champion", "Anna E"),
        ("Second place", "Søren D"),
        ("Third place", "Åse D"),
        ("Winner of the class Junior", "Anna E"),
        ("Best club", max(teams, key=teams.get)),
        ("Highest column", "Ida D"),
    ]
    for page, (prize, winner) in zip(long_pdf_pages("diplomas.pdf"), expected, strict=True):
        assert f"{prize}\n{winner}\n" in page


def test_a_day_with_93_players(yatzy):
    prepare(yatzy)
    check_in_and_seat_round_1(yatzy)
    sums = play_three_rounds(yatzy)
    roll_off_and_play_the_final(yatzy, sums)
    give_the_prizes(yatzy, sums)
    assert yatzy.json("check")["ok"]

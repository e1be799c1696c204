"""A whole day in a hall, through the command line."""

import random
from collections import Counter

from helpers import long_pdf_pages, write

CLUBS = ["Ærø", "Vejle", "Århus", "Odense", "Skagen", "Rønne", "Tønder", "Køge"]
NAMES = [f"{first} {last}" for last in "ABCDEFGHIJKLMNOP" for first in ("Anna", "Bo", "Carl", "Åse", "Søren", "Ida")]


def tables_of(yatzy, flags="--all"):
    rounds = yatzy.json(f"tournament seating Cup {flags}")["rounds"]
    return [{name: table["table"] for table in each["tables"] for name in table["players"]} for each in rounds]


def test_a_day_with_93_players(yatzy):
    entered = NAMES[:93]
    dice = random.Random(1)
    club = {name: CLUBS[number % 8] for number, name in enumerate(entered)}
    juniors = entered[10::7]
    lines = [f"{name};{club[name]};{'Junior' * (name in juniors)};12345678" for name in entered]
    entries = write("entries.csv", "\n".join(["Navn;Klub;Række;Telefon", *lines]))
    made = yatzy("tournament new Cup --rounds 3 --seed 1 --date 2026-11-07 --players-file", entries)
    assert "the column Telefon is not used" in made.err
    yatzy("tournament entrant Cup 5 --fixed-table 1")
    yatzy("tournament entrant Cup Anna A --apart-from 2")
    planned = tables_of(yatzy)
    assert [each[entered[4]] for each in planned] == [1, 1, 1]
    assert all(each[entered[0]] != each[entered[1]] for each in planned)
    assert all(max(Counter((table, club[name]) for name, table in each.items()).values()) == 1 for each in planned)
    yatzy("tournament slips Cup -o slips.pdf")
    assert len(long_pdf_pages("slips.pdf")) == 10
    yatzy("tournament entrants Cup --pdf door.pdf")
    assert all(name in "\n".join(long_pdf_pages("door.pdf")) for name in entered)

    yatzy("tournament check-in Cup", *range(1, 91), *entered[90].split())
    assert "2 players have not checked in: Bo P (92) and Carl P (93)" in yatzy.refused("tournament next Cup")
    yatzy("tournament next Cup --checked-in")
    assert yatzy.json("tournament status Cup")["withdrawn"] == entered[91:]

    (before,) = tables_of(yatzy, "")
    one, other = (next(name for name in entered[5:] if before[name] == table) for table in (3, 9))
    yatzy("tournament swap Cup", one, other)
    assert tables_of(yatzy, "") == [before | {one: 9, other: 3}]

    # Two of them tie for the last seat in the final, and the one with the lower best column wins the roll-off.
    fixed = dict(
        zip(entered[20:25], ["310,310,310", "300,300,300", "290,290,290", "340,250,250", "280,280,280"], strict=True)
    )
    sums = Counter()
    for number in (1, 2, 3):
        if number == 2:
            moved = yatzy.json("tournament withdraw Cup 50")["moved"]
            assert max(Counter(move["round"] for move in moved).values(), default=0) <= 8
        if number > 1:
            yatzy("tournament next Cup")
        sheets = []
        for table in yatzy.json("tournament seating Cup")["rounds"][0]["tables"]:
            scores = []
            for name in table["players"]:
                columns = fixed.get(name) or ",".join(str(dice.randint(180, 260)) for _column in range(3))
                sums[name] += (total := sum(map(int, columns.split(","))))
                scores.append(f"{columns}={total}")
            sheets.append(f"{table['table']} {' '.join(scores)}")
        assert "Check the sheet" in yatzy.refused("tournament desk Cup", stdin=sheets[0] + "1")
        yatzy("tournament desk Cup", stdin="\n".join(sheets))
    assert entered[49] not in tables_of(yatzy)[2]
    assert {row["through"] for row in yatzy.rows("Cup").values()} == {None}
    assert "tied on 2520 for 1 seat" in yatzy.refused("tournament next Cup")
    yatzy("tournament rolloff Cup 25")
    rows = yatzy.rows("Cup")
    assert {name: row["total_sum"] for name, row in rows.items() if row["games"]} == sums
    assert list(rows)[:5] == [*entered[20:23], entered[24], entered[23]]
    assert [row["through"] for row in rows.values()] == [True] * 4 + [False] * 89

    yatzy("tournament next Cup")
    yatzy("tournament record Cup 1 200,200,200 210,210,210 220,220,220 230,230,230=690")
    assert yatzy.json("standings Cup")["champions"] == [entered[24]]
    teams = {
        each: sum(sorted((sums[name] for name in entered if club[name] == each), reverse=True)[:3]) for each in CLUBS
    }
    assert {row["club"]: row["total_sum"] for row in yatzy.json("standings Cup --clubs")["rows"]} == teams
    finalist, *others = yatzy.rows("Cup --class junior")
    assert finalist == entered[24]
    assert [sums[name] for name in others] == sorted((sums[name] for name in juniors if name != finalist), reverse=True)
    yatzy("tournament diplomas Cup -o diplomas.pdf")
    expected = [
        ("Champion", entered[24]),
        ("Second place", entered[22]),
        ("Third place", entered[21]),
        ("Winner of the class Junior", entered[24]),
        ("Best club", max(teams, key=teams.get)),
        ("Highest column", entered[23]),
    ]
    for page, (prize, winner) in zip(long_pdf_pages("diplomas.pdf"), expected, strict=True):
        assert f"{prize}\n{winner}\n" in page
    assert yatzy.json("check")["ok"]

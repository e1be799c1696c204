"""Sixty players, from a changing entry list to the diplomas, against figures that are worked out by hand.

The player with start number 100 + n is called Pn. She has 800 − n in every round, so her sum is 2400 − 3n.
Her best column is 300 − n. The clubs take turns, so North has P1, P4, P7 and so on. The even numbers are juniors.
"""

import re
from urllib.parse import urlsplit

from helpers import code_on, long_pdf_pages, write
from server import Server

CLUBS = ["West", "North", "South"]


def entry_list(numbers, **other_clubs):
    """Write the list of those players. A keyword such as P5="East" gives one of them another club."""
    lines = ["Start no.;Name;Club;Class"]
    for n in numbers:
        name = f"P{n}"
        club = other_clubs.get(name, CLUBS[n % 3])
        age_class = "Senior" if n % 2 else "Junior"
        lines.append(f"{100 + n};{name};{club};{age_class}")
    return write("entries.csv", "\n".join(lines))


def score_of(name):
    return f"{300 - int(name[1:])},250,250"


def seat_next(yatzy):
    return yatzy.json("tournament next Cup")["rounds"][0]["tables"]


def hand_in(yatzy, tables):
    sheets = (" ".join([str(table["table"]), *map(score_of, table["players"])]) for table in tables)
    yatzy("tournament desk Cup", stdin="\n".join(sheets))


def names_on(page):
    return re.findall(r"\bP[0-9]+\b", page)


def test_a_championship_of_sixty(yatzy):
    yatzy("tournament new Cup --seed 1 --players-file", entry_list([*range(1, 57), 70, 71], P5="East"))
    file = entry_list(range(1, 61))
    before = yatzy.files()
    planned = yatzy.json("tournament entrants Cup --dry-run --players-file", file)
    assert yatzy.files() == before
    done = yatzy.json("tournament entrants Cup --players-file", file)
    assert done == planned | {"dry_run": False}
    assert done["entered"] == ["P57", "P58", "P59", "P60"]
    assert done["changed"] == ["P5"]
    assert done["taken_off"] == ["P70", "P71"]
    assert [entrant["number"] for entrant in done["entrants"]] == list(range(101, 161))
    assert len(yatzy.json("player list")["players"]) == 60
    assert yatzy.json("tournament status Cup")["repeats"] == 0

    yatzy("tournament sheets Cup --all --address 127.0.0.1 -o day.pdf")
    printed = long_pdf_pages("day.pdf")
    assert len(printed) == 3 * 15  # There are three rounds of fifteen tables.
    round_3_table_2 = 2 * 15 + 1
    assert "Round 3 · Table 2" in printed[round_3_table_2]

    for rounds_sheets in (printed[:15], printed[15:30]):
        tables = seat_next(yatzy)
        assert [table["players"] for table in tables] == [names_on(sheet) for sheet in rounds_sheets]
        hand_in(yatzy, tables)
    yatzy("tournament penalty Cup 102 10 --reason late --round 1")

    # In round 3, table 2 sends in its result with the code on its sheet. That code is no good for table 1.
    first, second, *others = seat_next(yatzy)
    code = urlsplit(code_on("day.pdf", round_3_table_2))
    with Server(yatzy) as server:
        assert server.get(code.path).headers["location"] == f"/games/{second['game']}"
        sheet = [score_of(name) for name in names_on(printed[round_3_table_2])]
        assert server.post(f"/{first['game']}/result", code.fragment, scores=sheet).status_code == 401
        assert server.post(f"/{second['game']}/result", code.fragment, scores=sheet).status_code == 200
    yatzy("tournament confirm Cup 2")
    hand_in(yatzy, [first, *others])

    # The penalty leaves P2 with 2384, which is one short of P5.
    (final,) = seat_next(yatzy)
    assert sorted(final["players"]) == ["P1", "P3", "P4", "P5"]
    hand_in(yatzy, [final])
    yatzy("tournament penalty Cup P3 5 --reason 'a fourth throw'")
    yatzy("tournament disqualify Cup P1 --reason 'loaded dice'")

    rows = yatzy.json("standings Cup")["rows"]
    figures = [(row["place"], row["player"], row["total_sum"], row["final_total"]) for row in rows]
    assert figures[:5] == [
        (1, "P4", 2388, 796),
        (2, "P5", 2385, 795),
        (3, "P3", 2391, 792),
        (4, "P2", 2384, None),
        (5, "P6", 2382, None),
    ]
    assert figures[-2:] == [(59, "P60", 2220, None), (None, "P1", 2397, 799)]
    assert [row["player"] for row in rows if row["disqualified"]] == ["P1"]
    prizes = yatzy.json("tournament prizes Cup")["prizes"]
    assert [(prize["kind"], prize["winner"], prize["score"]) for prize in prizes] == [
        ("place", "P4", 796),
        ("place", "P5", 795),
        ("place", "P3", 792),
        ("class", "P4", 796),
        ("class", "P5", 795),
        ("club", "West", 2391 + 2382 + 2373),  # With P1, North would have had 7164. South has 7145.
        ("column", "P2", 298),
    ]
    yatzy("tournament diplomas Cup -o diplomas.pdf")
    diplomas = long_pdf_pages("diplomas.pdf")
    assert "Champion" in diplomas[0]
    assert names_on(diplomas[0]) == ["P4"]
    assert "P1" not in names_on(" ".join(diplomas))
    yatzy("standings Cup -o result.pdf")
    result = " ".join(long_pdf_pages("result.pdf"))
    assert "1 P4 North Junior 796 796 796" in result
    assert "P1 (disqualified)" in result

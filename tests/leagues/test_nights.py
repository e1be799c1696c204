"""A club's night: the draw, the list to tick and the desk."""

import json
import random
from collections import Counter
from itertools import combinations

import pytest
from helpers import pdf_pages, reports
from server import Server
from terminal import Terminal, on_a_terminal

from yatzy_cli.core.seating.night import mixed

MEMBERS = ["Anna", "Bo", "Carl", "Dorte", "Erik", "Freja", "Gorm", "Hanne", "Ida", "Jens", "Kaj", "Lis"]


def tables(drawn):
    return [table["players"] for table in drawn["tables"]]


def enter(yatzy, drawn, score=lambda name: "200,210,220"):
    lines = (f"{table['table']} {' '.join(map(score, table['players']))}" for table in drawn["tables"])
    return yatzy("desk Friday", stdin="\n".join(lines))


@pytest.mark.parametrize(
    ("count", "flags", "sizes"),
    [(2, "", [2]), (5, "", [3, 2]), (7, "", [4, 3]), (9, "", [3, 3, 3]), (5, "--table-size 2", [3, 2])],
)
def test_tables_are_even_and_nobody_sits_alone_or_out(yatzy, count, flags, sizes):
    drawn = yatzy.json(f"draw Friday --date 2026-01-02 {flags}", *MEMBERS[:count])
    assert (drawn["league"], drawn["date"], drawn["round"]) == ("Friday", "2026-01-02", 1)
    assert list(map(len, tables(drawn))) == sizes
    assert sorted(name for table in tables(drawn) for name in table) == MEMBERS[:count]
    assert [game["league"] for game in yatzy.json("games")["games"]] == ["Friday"] * len(sizes)


def test_a_seed_repeats_a_draw(yatzy, other):
    assert yatzy.json("draw Friday --seed 3", *MEMBERS) == other.json("draw Friday --seed 3", *MEMBERS[::-1])


def test_a_second_round_has_the_late_arrival_and_waits_for_the_first(yatzy):
    assert "Name those who have come" in yatzy.refused("draw Friday")
    assert "at least two" in yatzy.refused("draw Friday Anna")
    yatzy("draw Friday", *MEMBERS[:7])
    yatzy("join Hanne --game 2")
    assert "no result from tables 1 and 2" in yatzy.refused("draw Friday")
    assert "Still out: tables 1 and 2" in yatzy("").out
    first = yatzy.json("draw Friday --show")
    assert "The table afterwards" in enter(yatzy, first).out
    assert yatzy.json("")["tables_out"] == []
    second = yatzy.json("draw Friday")
    assert second["round"] == 2
    assert [len(set(old) & set(new)) for old in tables(first) for new in tables(second)] == [2] * 4


def test_a_wrong_draw_is_cancelled_until_a_table_has_a_score(yatzy):
    yatzy("draw Friday", *MEMBERS[:8])
    yatzy("score y 66666 --game 2")
    assert "Table 2 has a score" in yatzy.refused("draw Friday --undo")
    yatzy("undo --game 2")
    yatzy("draw Friday --undo")
    assert yatzy.totals() == []
    assert "no drawn round" in yatzy.refused("desk Friday")
    assert yatzy.json("draw Friday Anna Bo")["round"] == 1


def test_by_standings_with_newcomers_last(yatzy):
    yatzy("record --league Friday", *(f"{name}={600 + 10 * at}" for at, name in enumerate(MEMBERS[:7])))
    drawn = yatzy.json("draw Friday --by standings", *MEMBERS[:9])
    assert list(map(set, tables(drawn))) == [
        {"Gorm", "Freja", "Erik"},
        {"Dorte", "Carl", "Bo"},
        {"Anna", "Hanne", "Ida"},
    ]


def test_only_the_seasons_meetings_count(as_typed, yatzy):
    for _game in range(2):
        yatzy("record Anna=700 Carl=700 --league Friday --date 2025-12-01")
    for line in ("Anna=700 Bo=700", "Anna=700 Dorte=700"):
        yatzy(f"record {line} --league Friday --date 2026-01-02")
    line = "draw Friday Anna Bo Carl Dorte --table-size 2 --date 2026-01-09"
    assert {"Anna", "Carl"} not in map(set, tables(yatzy.json(line)))
    yatzy("draw Friday --undo")
    yatzy("season start Friday 2026 --date 2026-01-01")
    assert {"Anna", "Carl"} in map(set, tables(yatzy.json(line)))


def test_short_tables_and_first_throws_go_round(yatzy):
    starts = Counter()
    shorts = Counter()
    for night in range(1, 8):
        drawn = yatzy.json(f"draw Friday --date 2026-01-0{night} --seed {night}", *MEMBERS[:7])
        starts.update(table[0] for table in tables(drawn))
        shorts.update(tables(drawn)[1])
    assert (min(starts[name] for name in MEMBERS[:7]), max(starts.values())) in [(2, 2), (1, 3)]
    assert 2 <= min(shorts[name] for name in MEMBERS[:7]) <= max(shorts.values()) <= 4


def test_twelve_players_meet_evenly_over_eleven_nights():
    spans = []
    for seed in range(20):
        met = [Counter() for _player in MEMBERS]
        dice = random.Random(seed)
        for table in (table for _night in range(11) for table in mixed([4] * 3, met, Counter(), dice)):
            for player in table:
                met[player].update(set(table) - {player})
        meetings = [met[one][other] for one, other in combinations(range(12), 2)]
        spans.append((min(meetings), max(meetings)))
    assert all(low >= 1 and high <= 5 for low, high in spans)
    assert sum(low >= 2 and high <= 4 for low, high in spans) > 10, spans


def test_each_table_gets_its_sheet_and_a_refused_file_draws_nothing(yatzy):
    drawn = yatzy.json("draw Friday --date 2026-01-02 --pdf sheets.pdf", *MEMBERS[:7])
    assert drawn["file"] == "sheets.pdf"
    for table, page in zip(drawn["tables"], pdf_pages("sheets.pdf"), strict=True):
        assert all(text in page for text in (f"Table {table['table']}", "Friday", "2026-01-02", *table["players"]))
    assert "already exists" in yatzy.refused("draw Friday Anna Bo --pdf sheets.pdf")
    yatzy.refused("draw Friday Anna Bo --pdf nowhere/sheets.pdf")
    with Server(yatzy):
        assert "codes work on this computer alone" in yatzy("draw Friday --show --pdf coded.pdf").err
    assert pdf_pages("coded.pdf") != pdf_pages("sheets.pdf")


def test_the_desk_from_a_pipe(yatzy):
    yatzy("draw Friday --date 2026-01-02", *MEMBERS[:4], "--table-size", 2)
    yatzy("draw Friday --date 2026-01-09 Anna Bo")
    assert "Line 1" in yatzy.refused("desk Friday", stdin="2 700 701")
    answer = json.loads(yatzy("desk Friday --date 2026-01-02 --json", stdin="2 700 -").out)
    assert (answer["tables_out"], answer["evening"]["date"]) == ([1], "2026-01-02")
    assert "yatzy record" in yatzy.refused("desk Friday --date 2026-01-02", stdin="2 700 701")


def test_two_laptops_that_each_draw_the_night(yatzy, other):
    yatzy("record Anna=700 Bo=650 --league Friday --date 2026-01-02")
    other.take_in(yatzy)
    enter(yatzy, yatzy.json("draw Friday", *MEMBERS[:8]))
    other("draw Friday", *MEMBERS[:8])
    results = yatzy.totals()
    assert [conflict["code"] for conflict in yatzy.take_in(other)["conflicts"]] == ["drawn_twice"]
    yatzy("draw Friday --undo")
    other.take_in(yatzy)
    assert yatzy.totals() == results
    assert reports(other) == reports(yatzy)


@on_a_terminal
def test_a_night_of_three_tables_in_two_commands_and_200_keys(yatzy):
    yatzy("record Ida=700 Jens=700 --league Friday --date 2026-01-02")
    yatzy("record --league Friday --date 2026-01-09", *(f"{name}=700" for name in [*MEMBERS[:8], "Kaj", "Lis"]))
    ticking = ["\x1b[B", " ", *"id\r", *"je\r", *"+Ann\r", "\r"]
    screen = Terminal(yatzy, "draw Friday")
    screen.wait("10 ticked")
    screen.type("".join(ticking[:-1]), "12 ticked")
    assert "[ ] Bo" in "\n".join(screen.lines)
    assert screen.end("\r") == 0
    seated = sorted(name for table in tables(yatzy.json("draw Friday --show")) for name in table)
    assert seated == ["Ann", "Anna", *MEMBERS[2:]]
    sheets = "".join(f"{table}\r{'251230262743' * 4}\r" for table in "123")
    screen = Terminal(yatzy, "desk Friday")
    screen.wait("Still out: 1–3")
    screen.type(f"\x1b[200~{sheets[:51]}\x1b[201~{sheets[51:]}", "Every table is in")  # The first is pasted.
    assert screen.end("q") == 0
    assert "The table afterwards" in screen.raw
    assert len(ticking) + len(sheets) + 1 <= 200
    assert yatzy.rows("Friday")["Ann"]["best_total"] == 743


@on_a_terminal
def test_leaving_the_list_draws_nothing(yatzy):
    screen = Terminal(yatzy, "draw Friday")
    screen.type("Anna\r\r", "at least two players")
    assert screen.end("\x03") == 1
    assert yatzy.totals() == []


def test_a_season_of_eleven_nights(yatzy):
    """Anna wins both prizes whenever she comes, and Bo or the guest loses both. So their figures need no draw."""
    scores = {"Anna": "260,270,280=810", "Bo": "190,191,192=573", "Gæst": "180,181,182=543"}
    counts = [7, 8, 12, 9, 10, 11, 12, 7, 8, 10, 12]
    for night, count in enumerate(counts, 1):
        came = [{3: {"Bo": "Gæst"}, 5: {"Anna": "Lis"}}.get(night, {}).get(name, name) for name in MEMBERS[:count]]
        yatzy(f"draw Friday --date 2026-01-{night:02}", *came)
        if night == 1:
            yatzy("season start Friday Winter --date 2026-01-01")
            yatzy("join Lis --game 2")
        if night == 3:
            yatzy("player guest Gæst")
        if night == 4:
            assert "add up to 810" in yatzy.refused("desk Friday", stdin="1" + " 260,270,280=801" * 3)
        enter(yatzy, yatzy.json("draw Friday --show"), lambda name: scores.get(name, "220,230,240=690"))
    assert yatzy.json("standings Friday")["champions"] == []
    assert "No season of Friday has ended" in yatzy.refused("season prizes Friday")
    yatzy("season end Friday --date 2026-01-31")
    rows = yatzy.rows("Friday")
    assert {name: row["games"] for name, row in rows.items()} == {
        **dict.fromkeys(MEMBERS[2:7], 11),
        "Anna": 10,
        "Bo": 10,
        "Hanne": 9,
        "Ida": 7,
        "Jens": 6,
        "Kaj": 4,
        "Lis": 5,
    }
    assert [rows["Anna"][key] for key in ("place", "points", "total_wins", "average_total")] == [1, 120, 10, 810]
    assert [rows["Bo"][key] for key in ("place", "points", "column_wins", "best_column")] == [12, 0, 0, 192]
    assert sum(row["points"] for row in rows.values()) == pytest.approx(6 * 107)  # Each seat pays 6 on average.
    prizes = {(each["kind"], each["place"]): each for each in yatzy.json("season prizes Friday")["prizes"]}
    assert prizes["place", 1] == {"kind": "place", "place": 1, "players": ["Anna"], "value": 120.0}
    assert [prizes[kind, 1]["value"] for kind in ("total_wins", "highest_total", "highest_column")] == [10, 810, 280]
    shown = yatzy("standings Friday", columns=80).out.splitlines()
    assert "Champion: Anna" in shown
    assert len(shown) <= 22
    assert max(map(len, shown)) <= 80
    assert "Champion: Anna" in yatzy("evening Friday").out


def test_the_slips_of_a_night(yatzy):
    drawn = yatzy.json("draw Friday --date 2026-01-02", *(f"{name}," for name in MEMBERS[:7]))
    assert sorted(name for table in tables(drawn) for name in table) == MEMBERS[:7]
    assert "Anna is a player, and no league" in yatzy.refused("draw Anna Bo Carl")
    assert "2026-01-02 still has no result" in yatzy("draw Friday", *MEMBERS[:7]).err
    assert "yatzy desk Friday --date 2026-01-02" in yatzy("").out
    first = tables(yatzy.json("draw Friday --show"))[0][0]
    assert "sits at table 1" in yatzy.refused(f"join {first} --game 4")
    assert "yatzy join Ida --game 4" in yatzy.refused("join Ida")


def test_a_late_arrival_is_seated_by_the_tables_number(as_typed, yatzy):
    yatzy("record Anna=700 Bo=650 --league Friday --date 2025-03-07")
    assert "No club night is being played" in yatzy.refused("join Ida --table 1")
    assert "yatzy join NAME --table 2" in yatzy("draw Friday Anna Bo Carl Dorte Erik").out
    yatzy("draw Friday Anna Bo --date 2099-01-01")
    assert "Table 1" in yatzy("join Ida --table 1").out
    assert [player["left"] for player in yatzy.json("leave Ida --table 1")["players"]] == [False] * 3 + [True]
    assert yatzy.json("board --game 2")["players"][-1]["name"] == "Ida"
    assert "no table 3" in yatzy.refused("join Ole --table 3")
    yatzy.refused("join Ole --table 1 --game 1", status=2)


def test_joining_a_finished_game_opens_it_again_until_that_is_undone(yatzy):
    yatzy("record Anna=700 Bo=650 --league Friday --date 2025-03-07")
    said = yatzy("join Ida --game 1").err
    assert "Game 1 is open again" in said
    yatzy("undo")
    assert yatzy.rows("Friday")["Anna"]["points"] == 6


def test_the_evening_and_the_seasons_end_tell_of_tables_that_are_out(as_typed, yatzy):
    yatzy("record Anna=700 Bo=650 --league Friday --date 2025-03-07")
    yatzy("season start Friday Spring --date 2025-01-01")
    yatzy("draw Friday Anna Bo Carl --date 2025-03-14")
    yatzy("season end Friday --date 2025-06-30")
    for line in ("evening Friday", "season prizes Friday"):
        assert "2025-03-14 still has no result from table 1" in yatzy(line).err, line
    assert yatzy("evening Friday --date 2025-03-07").err == ""

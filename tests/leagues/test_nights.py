"""A club's night: the draw, the list to tick and the desk."""

import json
import random
from collections import Counter
from itertools import combinations, product

import pytest
from helpers import pdf_pages, reports
from server import Server
from terminal import Terminal, on_a_terminal

from yatzy_cli.core.seating.night import mix_tables

MEMBERS = ["Anna", "Bo", "Carl", "Dorte", "Erik", "Freja", "Gorm", "Hanne", "Ida", "Jens", "Kaj", "Lis"]


def tables(drawn):
    return [table["players"] for table in drawn["tables"]]


def everyone(drawn):
    return sorted(name for table in tables(drawn) for name in table)


def hand_in(yatzy, drawn, score=lambda name: "200,210,220"):
    """Type each table's sheet at the desk, as the table's number and a score for each seat."""
    lines = []
    for table in drawn["tables"]:
        scores = " ".join(score(name) for name in table["players"])
        lines.append(f"{table['table']} {scores}")
    return yatzy("desk Friday", stdin="\n".join(lines))


@pytest.mark.parametrize(
    ("count", "flags", "sizes"),
    [
        pytest.param(2, "", [2], id="two_players"),
        pytest.param(5, "", [3, 2], id="five_players"),
        pytest.param(7, "", [4, 3], id="seven_players"),
        pytest.param(9, "", [3, 3, 3], id="nine_players"),
        pytest.param(5, "--table-size 2", [3, 2], id="the_odd_one_joins_a_table_for_two"),
    ],
)
def test_tables_are_even_and_nobody_sits_alone_or_out(yatzy, count, flags, sizes):
    drawn = yatzy.json(f"draw Friday --date 2026-01-02 {flags}", *MEMBERS[:count])
    assert drawn["league"] == "Friday"
    assert drawn["date"] == "2026-01-02"
    assert drawn["round"] == 1
    assert [len(table) for table in tables(drawn)] == sizes
    assert everyone(drawn) == MEMBERS[:count]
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
    assert "The table afterwards" in hand_in(yatzy, first).out
    assert yatzy.json("")["tables_out"] == []
    second = yatzy.json("draw Friday")
    assert second["round"] == 2
    # Each new table has two players from each old one.
    in_common = [len(set(old) & set(new)) for old, new in product(tables(first), tables(second))]
    assert in_common == [2, 2, 2, 2]


def test_a_wrong_draw_is_cancelled_until_a_table_has_a_score(yatzy):
    yatzy("draw Friday", *MEMBERS[:8])
    yatzy("score y 66666 --game 2")
    assert "Table 2 has a score" in yatzy.refused("draw Friday --undo")
    yatzy("undo --game 2")
    yatzy("draw Friday --undo")
    assert yatzy.totals() == []
    assert "no drawn round" in yatzy.refused("desk Friday")
    assert yatzy.json("draw Friday Anna Bo")["round"] == 1


def test_a_draw_by_standings_seats_newcomers_last(yatzy):
    yatzy("record --league Friday Anna=600 Bo=610 Carl=620 Dorte=630 Erik=640 Freja=650 Gorm=660")
    drawn = yatzy.json("draw Friday --by standings Anna Bo Carl Dorte Erik Freja Gorm Hanne Ida")
    assert [set(table) for table in tables(drawn)] == [
        {"Gorm", "Freja", "Erik"},
        {"Dorte", "Carl", "Bo"},
        {"Anna", "Hanne", "Ida"},
    ]


def test_only_the_seasons_meetings_count(as_typed, yatzy):
    yatzy("record Anna=700 Carl=700 --league Friday --date 2025-12-01")
    yatzy("record Anna=700 Carl=700 --league Friday --date 2025-12-01")
    yatzy("record Anna=700 Bo=700 --league Friday --date 2026-01-02")
    yatzy("record Anna=700 Dorte=700 --league Friday --date 2026-01-02")
    draw = "draw Friday Anna Bo Carl Dorte --table-size 2 --date 2026-01-09"
    assert {"Anna", "Carl"} not in map(set, tables(yatzy.json(draw)))
    yatzy("draw Friday --undo")
    yatzy("season start Friday 2026 --date 2026-01-01")
    assert {"Anna", "Carl"} in map(set, tables(yatzy.json(draw)))


def test_short_tables_and_first_throws_go_round(yatzy):
    players = MEMBERS[:7]
    first_throws = Counter()
    short_tables = Counter()
    for night in range(1, 8):
        drawn = yatzy.json(f"draw Friday --date 2026-01-0{night} --seed {night}", *players)
        table_of_four, table_of_three = tables(drawn)
        first_throws.update([table_of_four[0], table_of_three[0]])
        short_tables.update(table_of_three)
    # An even share is two first throws each, and three nights at the short table.
    fewest = min(first_throws[name] for name in players)
    most = max(first_throws.values())
    assert (fewest, most) in [(2, 2), (1, 3)]
    for name in players:
        assert 2 <= short_tables[name] <= 4, name


def test_twelve_players_meet_evenly_over_eleven_nights():
    """Each player has 33 opponents in all, so an even share is three meetings with each of the others."""
    spans = []
    for seed in range(20):
        met = [Counter() for _player in MEMBERS]
        dice = random.Random(seed)
        for _night in range(11):
            for table in mix_tables([4, 4, 4], met, Counter(), dice):
                for player in table:
                    met[player].update(set(table) - {player})
        meetings = [met[one][other] for one, other in combinations(range(12), 2)]
        spans.append((min(meetings), max(meetings)))
    assert all(fewest >= 1 and most <= 5 for fewest, most in spans)
    nearly_even = [(fewest, most) for fewest, most in spans if fewest >= 2 and most <= 4]
    assert len(nearly_even) > 10, spans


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


def test_the_desk_reads_a_pipe_for_the_latest_night_or_a_given_date(yatzy):
    yatzy("draw Friday --date 2026-01-02 Anna Bo Carl Dorte --table-size 2")
    yatzy("draw Friday --date 2026-01-09 Anna Bo")
    assert "Line 1" in yatzy.refused("desk Friday", stdin="2 700 701")
    answer = json.loads(yatzy("desk Friday --date 2026-01-02 --json", stdin="2 700 -").out)
    assert answer["tables_out"] == [1]
    assert answer["evening"]["date"] == "2026-01-02"
    assert "yatzy record" in yatzy.refused("desk Friday --date 2026-01-02", stdin="2 700 701")


def test_a_night_drawn_on_two_laptops_is_a_conflict_until_one_draw_is_undone(yatzy, other):
    yatzy("record Anna=700 Bo=650 --league Friday --date 2026-01-02")
    other.take_in(yatzy)
    hand_in(yatzy, yatzy.json("draw Friday", *MEMBERS[:8]))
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
    came_last_time = ["Anna", "Bo", "Carl", "Dorte", "Erik", "Freja", "Gorm", "Hanne", "Kaj", "Lis"]
    yatzy("record --league Friday --date 2026-01-09", *(f"{name}=700" for name in came_last_time))

    # These keys untick Bo, tick Ida and Jens, and add the newcomer Ann.
    arrow_down = "\x1b[B"
    ticking = [arrow_down, " ", *"id\r", *"je\r", *"+Ann\r"]
    screen = Terminal(yatzy, "draw Friday")
    screen.wait("10 ticked")
    screen.type("".join(ticking), "12 ticked")
    assert "[ ] Bo" in "\n".join(screen.lines)
    assert screen.end("\r") == 0
    assert everyone(yatzy.json("draw Friday --show")) == ["Ann", "Anna", *MEMBERS[2:]]

    four_scores = "251230262743" * 4  # Everybody has the columns 251, 230 and 262, and the total 743.
    first, second, third = (f"{table}\r{four_scores}\r" for table in (1, 2, 3))
    first_pasted = f"\x1b[200~{first}\x1b[201~"
    screen = Terminal(yatzy, "desk Friday")
    screen.wait("Still out: 1–3")
    screen.type(first_pasted + second + third, "Every table is in")
    assert screen.end("q") == 0
    assert "The table afterwards" in screen.raw
    all_keys = [*ticking, "\r", *first, *second, *third, "q"]
    assert len(all_keys) <= 200
    assert yatzy.rows("Friday")["Ann"]["best_total"] == 743


@on_a_terminal
def test_leaving_the_list_draws_nothing(yatzy):
    screen = Terminal(yatzy, "draw Friday")
    screen.type("Anna\r\r", "at least two players")
    assert screen.end("\x03") == 1
    assert yatzy.totals() == []


def play_eleven_nights(yatzy):
    """Anna wins both prizes whenever she comes, and Bo or the guest loses both. So their figures need no draw."""
    scores = {"Anna": "260,270,280=810", "Bo": "190,191,192=573", "Gæst": "180,181,182=543"}
    turnouts = [7, 8, 12, 9, 10, 11, 12, 7, 8, 10, 12]
    for night, turnout in enumerate(turnouts, 1):
        came = MEMBERS[:turnout]
        if night == 3:
            came[came.index("Bo")] = "Gæst"
        if night == 5:
            came[came.index("Anna")] = "Lis"
        yatzy(f"draw Friday --date 2026-01-{night:02}", *came)
        if night == 1:
            yatzy("season start Friday Winter --date 2026-01-01")
            yatzy("join Lis --game 2")
        if night == 3:
            yatzy("player guest Gæst")
        if night == 4:
            wrong_sums = "1 260,270,280=801 260,270,280=801 260,270,280=801"
            assert "add up to 810" in yatzy.refused("desk Friday", stdin=wrong_sums)
        hand_in(yatzy, yatzy.json("draw Friday --show"), lambda name: scores.get(name, "220,230,240=690"))


def test_a_season_of_eleven_nights(yatzy):
    play_eleven_nights(yatzy)
    assert yatzy.json("standings Friday")["champions"] == []
    assert "No season of Friday has ended" in yatzy.refused("season prizes Friday")
    yatzy("season end Friday --date 2026-01-31")

    rows = yatzy.rows("Friday")
    games = {name: row["games"] for name, row in rows.items()}
    assert games == {
        "Anna": 10,
        "Bo": 10,
        "Carl": 11,
        "Dorte": 11,
        "Erik": 11,
        "Freja": 11,
        "Gorm": 11,
        "Hanne": 9,
        "Ida": 7,
        "Jens": 6,
        "Kaj": 4,
        "Lis": 5,
    }
    assert rows["Anna"]["place"] == 1
    assert rows["Anna"]["points"] == 120
    assert rows["Anna"]["total_wins"] == 10
    assert rows["Anna"]["average_total"] == 810
    assert rows["Bo"]["place"] == 12
    assert rows["Bo"]["points"] == 0
    assert rows["Bo"]["column_wins"] == 0
    assert rows["Bo"]["best_column"] == 192
    seats = sum(games.values()) + 1  # The guest had one. Each seat pays 6 on average.
    assert sum(row["points"] for row in rows.values()) == pytest.approx(6 * seats)

    prizes = yatzy.json("season prizes Friday")["prizes"]
    first_prizes = {prize["kind"]: prize for prize in prizes if prize["place"] == 1}
    assert first_prizes["place"] == {"kind": "place", "place": 1, "players": ["Anna"], "value": 120.0}
    assert first_prizes["total_wins"]["value"] == 10
    assert first_prizes["highest_total"]["value"] == 810
    assert first_prizes["highest_column"]["value"] == 280

    shown = yatzy("standings Friday", columns=80).out.splitlines()
    assert "Champion: Anna" in shown
    assert len(shown) <= 22
    assert max(map(len, shown)) <= 80
    assert "Champion: Anna" in yatzy("evening Friday").out


def test_an_organisers_slips_are_forgiven_or_explained(yatzy):
    drawn = yatzy.json("draw Friday --date 2026-01-02 Anna, Bo, Carl, Dorte, Erik, Freja, Gorm,")
    assert everyone(drawn) == MEMBERS[:7]
    assert "Anna is a player, and no league" in yatzy.refused("draw Anna Bo Carl")
    assert "2026-01-02 still has no result" in yatzy("draw Friday", *MEMBERS[:7]).err
    assert "yatzy desk Friday --date 2026-01-02" in yatzy("").out
    at_table_1 = tables(yatzy.json("draw Friday --show"))[0][0]
    assert "sits at table 1" in yatzy.refused(f"join {at_table_1} --game 4")
    assert "yatzy join Ida --game 4" in yatzy.refused("join Ida")


def test_a_late_arrival_is_seated_by_the_tables_number(as_typed, yatzy):
    yatzy("record Anna=700 Bo=650 --league Friday --date 2025-03-07")
    assert "No club night is being played" in yatzy.refused("join Ida --table 1")
    assert "yatzy join NAME --table 2" in yatzy("draw Friday Anna Bo Carl Dorte Erik").out
    yatzy("draw Friday Anna Bo --date 2099-01-01")
    assert "Table 1" in yatzy("join Ida --table 1").out
    players = yatzy.json("leave Ida --table 1")["players"]
    assert [player["left"] for player in players] == [False, False, False, True]
    assert yatzy.json("board --game 2")["players"][-1]["name"] == "Ida"
    assert "no table 3" in yatzy.refused("join Ole --table 3")
    yatzy.refused("join Ole --table 1 --game 1", status=2)


def test_joining_a_finished_game_opens_it_again_until_that_is_undone(yatzy):
    yatzy("record Anna=700 Bo=650 --league Friday --date 2025-03-07")
    said = yatzy("join Ida --game 1").err
    assert "Game 1 is open again" in said
    yatzy("undo")
    assert yatzy.rows("Friday")["Anna"]["points"] == 6


def test_an_evening_of_two_rounds_names_both(yatzy):
    yatzy("draw Friday Anna Bo")
    yatzy("record --game 1 Anna=700 Bo=650")
    assert "\nTable 1: Anna 700" in yatzy("evening Friday").out
    yatzy("draw Friday Anna Bo")
    yatzy("record --game 2 Anna=710 Bo=660")
    evening = yatzy("evening Friday").out
    assert "Round 1 · Table 1: Anna 700" in evening
    assert "Round 2 · Table 1: Anna 710" in evening


def test_the_evening_and_the_seasons_end_tell_of_tables_that_are_out(as_typed, yatzy):
    yatzy("record Anna=700 Bo=650 --league Friday --date 2025-03-07")
    yatzy("season start Friday Spring --date 2025-01-01")
    yatzy("draw Friday Anna Bo Carl --date 2025-03-14")
    yatzy("season end Friday --date 2025-06-30")
    for line in ("evening Friday", "season prizes Friday"):
        assert "2025-03-14 still has no result from table 1" in yatzy(line).err, line
    assert yatzy("evening Friday --date 2025-03-07").err == ""


def test_another_round_of_an_earlier_night_is_suggested_with_its_date(yatzy):
    yatzy("draw Friday Anna Bo --date 2026-01-09")
    said = yatzy("desk Friday", stdin="1 743 701").out
    assert "For another round: yatzy draw Friday --date 2026-01-09" in said

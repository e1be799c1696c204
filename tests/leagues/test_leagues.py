import csv
import shutil
from fractions import Fraction

import pytest
from helpers import AWKWARD_NAMES, scratch, write
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import escape


def points(yatzy, name="L"):
    return {player: row["points"] for player, row in yatzy.rows(name).items()}


def test_standings_worked_out_by_hand(yatzy):
    # Totals 750 750 720 600 pay 5 5 2 0; best columns 250 300 300 200 pay 2 5 5 0.
    yatzy("record A=250,250,250 B=300,225,225 C=300,210,210 D=200,200,200 --league L")
    # Totals 600 690 720 pay 0 3 6, and one total alone means no column contest.
    yatzy("record A=600 B=230,230,230 G=240,240,240 --league L")
    yatzy("record D=310,250,250 --league L")
    yatzy("new-game A B --league L")
    yatzy("score y 50")
    yatzy("player guest G")
    table = yatzy.json("standings l")
    assert table["kind"] == "league"
    assert table["name"] == "L"
    assert table["games"] == 3
    assert [list(row.values())[:11] for row in table["rows"]] == [
        [1, "B", 2, 13, 6.5, 1, 1, 1440, 720, 750, 300],
        [2, "C", 1, 7, 7, 0, 1, 720, 720, 720, 300],
        [3, "A", 2, 7, 3.5, 1, 0, 1350, 675, 750, 250],
        [4, "D", 2, 0, 0, 0, 0, 1410, 705, 810, 310],
    ]
    yatzy("record --game 1 D=320,250,250")
    assert points(yatzy) == {"D": 12, "B": 9, "A": 3, "C": 3}
    yatzy("undo --game 1")
    assert yatzy.json("standings L") == table
    yatzy("player guest G --undo")
    assert points(yatzy)["G"] == 12


def test_equal_players_share_a_place(yatzy):
    yatzy("record B=700 A=700 C=600 --league L")
    assert [(name, row["place"]) for name, row in yatzy.rows("L").items()] == [("A", 1), ("B", 1), ("C", 3)]


def test_someone_who_left_is_nobodys_opponent(yatzy):
    yatzy("new-game A B C --league L")
    yatzy("leave C")
    yatzy("record --game 1 A=700 B=600")
    assert points(yatzy) == {"A": 6, "B": 0}


def test_order_minimum_and_season(as_typed, yatzy):
    yatzy("record A=700 B=600 --league L --date 2025-12-31")
    yatzy("record A=700 C=690 --league L --date 2026-01-01")
    yatzy("record B=900 C=100 --league L --date 2026-06-30")
    yatzy("record D=800 B=100 --league L --date 2026-07-01")
    assert list(yatzy.rows("L --rank-by best_total")) == ["B", "D", "A", "C"]
    assert list(yatzy.rows("L --since 2026-01-01 --until 2026-06-30")) == ["B", "A", "C"]
    yatzy("league set L --rank-by average_total --min-games 2")
    assert [(name, row["place"]) for name, row in yatzy.rows("L").items()] == [
        ("A", 1),
        ("B", 2),
        ("C", 3),
        ("D", None),
    ]
    assert yatzy.rows("L --min-games 0")["D"]["place"] == 1
    assert "Did you mean points" in yatzy.refused("standings L --rank-by pionts", status=2)


def test_a_league_has_one_rule_set(as_typed, yatzy):
    yatzy("record A=200 B=210 --league L --rules classic --date 2026-01-02")
    assert yatzy.json("record A=220 B=210 --league L --date 2026-01-01")["rules"] == "classic"
    yatzy("record A=220 B=210 --league L --rules standard --columns 1 --date 2026-01-01")
    assert "other rules" in yatzy.refused("record A=700 --league L --rules standard")
    yatzy("new-game A --league M --rules maxi")
    assert "other rules" in yatzy.refused("new-game A --league M --dice 5")
    yatzy("record A=700 B=710 --date 2026-01-01")
    assert "other rules" in yatzy.refused("edit --game 5 --league L")
    assert yatzy.json("standings")["games"] == 3
    assert yatzy.json("stats A")["games"] == 3
    assert "1 game under other rules is left out" in yatzy("standings").out
    assert yatzy.json("stats A --rules standard")["best_total"] == 700


def test_moving_and_deleting(yatzy):
    yatzy("record A=700 B=600 --league L")
    yatzy("record A=600 B=700")
    assert yatzy.json("edit --game 2 --league L --date 2020-01-01")["date"] == "2020-01-01"
    assert points(yatzy) == {"A": 6, "B": 6}
    yatzy("edit --game 1 --no-league")
    assert points(yatzy) == {"A": 0, "B": 6}
    yatzy("league rename L M")
    assert [(league["name"], league["games"]) for league in yatzy.json("league list")["leagues"]] == [("M", 1)]
    yatzy("delete 2")
    assert points(yatzy, "M") == {}
    yatzy("restore 2")
    yatzy("league delete M")
    assert "no league or tournament" in yatzy.refused("standings M")
    yatzy("record C=700 D=600 --league M")
    assert list(points(yatzy, "M")) == ["C", "D"]
    assert yatzy.json("standings")["games"] == 3


def test_rename_merge_and_unmerge(as_typed, yatzy):
    yatzy("record Søren=700 Bo=600 --league L")
    yatzy("record Soren=700 Bo=600 --league L")
    before = yatzy.rows("L")
    assert "game 1" in yatzy.refused("player merge Bo Søren")
    assert "yatzy player merge" in yatzy.refused("player rename Soren Søren")
    yatzy("player merge Soren Søren")
    assert points(yatzy) == {"Søren": 12, "Bo": 0}
    assert "given twice" in yatzy.refused("new-game Soren Søren")
    assert yatzy.json("new-game soren")["next_player"] == "Søren"
    yatzy("player unmerge Soren")
    assert yatzy.rows("L") == before
    yatzy("player rename bo 'Bo B'")
    assert yatzy.json("board --game 1")["players"][1]["name"] == "Bo B"
    assert len(yatzy.json("games --player 'bo b'")["games"]) == 2


def test_record(as_typed, game):
    recorded = game.json("record 'A=B=251+230+262' Anna Marie=743 C=251, 230, 262")
    first, second, third = recorded["players"]
    assert first["name"] == "A=B"
    assert second["name"] == "Anna Marie"
    assert third["total"] == 743
    assert first["columns"][0] == dict.fromkeys(
        ["boxes", "groundplay", "balance", "bonus", "bonus_status", "repeat_bonus"]
    ) | {"total": 251}
    assert second["columns"] == []
    assert second["best_column"] is None
    assert recorded["winners"]["column"] == ["A=B", "C"]
    assert game.json("board")["id"] == 1
    game("record A=374,0,0 B=1122")
    game("record B=1122 A=374")
    for wrong, said in [
        ("A=375,0,0", "column of 375"),
        ("A=1123", "total of 1123"),
        ("A=1,2", "all 3"),
        ("A=-5", "-5"),
    ]:
        assert said in game.refused(f"record {wrong}")


column = st.sampled_from([200, 210, 220])
results = st.dictionaries(st.sampled_from("ABCDEFGH"), st.tuples(column, column, column), min_size=2)


@given(st.lists(results, min_size=1, max_size=4), st.randoms())
def test_order_never_matters_and_a_contest_pays_3_each(games, random):
    tables = []
    for _shuffle in range(2):
        with scratch(as_typed=True) as yatzy:
            for game in random.sample(games, len(games)):
                yatzy(
                    "record",
                    *(f"{name}={a},{b},{c}" for name, (a, b, c) in random.sample(list(game.items()), len(game))),
                )
            tables.append(yatzy.json("standings")["rows"])
    assert tables[0] == tables[1]
    assert sum(row["points"] for row in tables[0]) == pytest.approx(2 * 3 * sum(map(len, games)))


def test_points_are_exact(yatzy):
    yatzy("record", *(f"P{number}={600 + number}" for number in range(8)))
    assert points(yatzy, "")["P1"] == pytest.approx(float(Fraction(6, 7)), abs=1e-6)


def test_names_stay_text(as_typed, yatzy, tmp_path):
    yatzy("record", *(f"{name}=700" for name in AWKWARD_NAMES), "W" * 40 + "=600")
    text, page, markdown = (yatzy(f"standings --format {form}").out for form in ("text", "html", "markdown"))
    assert all(name in text and escape(name) in page for name in AWKWARD_NAMES)
    assert max(map(len, text.splitlines())) <= 80
    assert "<b>" not in page + markdown
    assert "http" not in page
    tables = [part.replace("\\|", "").splitlines() for part in markdown.split("\n\n") if part.startswith("|")]
    assert [len({line.count("|") for line in table}) for table in tables] == [1, 1]
    yatzy("standings -o table.csv")
    names = {row["player"] for row in csv.DictReader((tmp_path / "table.csv").read_text("utf-8-sig").splitlines())}
    assert {"'=1+1", "'007", "'+45 Bo", "'@home", "A|B", "Å & ø"} <= names


def test_the_cache_notices_a_file_restored_by_hand(yatzy):
    yatzy("import", write("many.csv", "A,B\n" + "".join(f"{700 + game},600\n" for game in range(30))))
    file = yatzy.store / "games/1.json"
    cache = yatzy.store / "summaries.cache"
    shutil.copy2(file, "backup.json")
    yatzy("record --game 1 B=800")
    assert points(yatzy, "")["B"] == 6
    assert cache.exists()
    shutil.copy2("backup.json", file)
    assert points(yatzy, "")["B"] == 0
    cache.write_bytes(cache.read_bytes().replace(b"600", b"900"))
    assert points(yatzy, "")["B"] == 0


def test_statistics(yatzy):
    yatzy("new-game A B --rules classic --date 2026-01-01")
    strikes = ["1p", "2p", "3k", "4k", "lo", "hi", "h"]
    lines = [f"A {face} ok\nB {face} 0" for face in range(1, 7)] + [f"A {f} 0\nB {f} 0" for f in strikes]
    yatzy("play", stdin="\n".join([*lines, "A c 20\nB c 10\nA y 50\nB y 0"]))
    yatzy("record A=100 B=200 C=100 --rules classic --date 2026-01-02")
    stats = yatzy.json("stats a")
    assert stats["games"] == 2
    assert stats["games_with_boxes"] == 1
    assert stats["form"] == [183, 100]
    assert stats["total_wins"] == 1
    assert stats["bonus_rate"] == 1
    assert stats["yatzys_per_game"] == 1
    assert stats["club"]["bonus_rate"] == 0.5
    assert stats["fields"]["chance"] == {"average": 20, "strike_rate": 0}
    assert stats["club"]["fields"]["yatzy"] == {"average": 25, "strike_rate": 0.5}
    assert [list(rival.values()) for rival in stats["head_to_head"]] == [["B", 2, 1, 0, 1], ["C", 1, 0, 1, 0]]
    text = yatzy("stats A").out
    assert "█▁" in text
    assert "From 1 game with boxes" in text
    assert yatzy.json("highscores")["records"]["most_yatzys"][0]["player"] == "A"


def test_highscores(yatzy):
    yatzy("record A=250,250,250 B=300,100,100 --date 2026-01-01")
    yatzy("record B=700 C=710 --date 2026-01-03")
    yatzy("record A=701 B=700 --date 2026-01-02")
    yatzy("record A=800 --date 2026-01-03")
    records = {kind: [list(r.values()) for r in found] for kind, found in yatzy.json("highscores")["records"].items()}
    assert records["highest_total"][0] == [800, "A", "2026-01-03", 4, True]
    assert records["highest_column"][0] == [300, "B", "2026-01-01", 1, False]
    assert records["lowest_total"] == [[500, "B", "2026-01-01", 1, False]]
    assert records["biggest_win"] == [[250, "A", "2026-01-01", 1, False]]
    assert records["narrowest_win"] == [[1, "A", "2026-01-02", 3, False]]
    assert records["longest_run"] == [[2, "A", "2026-01-02", 3, False]]
    assert yatzy.json("highscores --until 2026-01-01")["records"]["highest_total"][0]["new"]


def test_fields_are_matched_by_id_whatever_their_order(yatzy):
    for name, fields in (("a.toml", '"chance", "yatzy"'), ("b.toml", '"yatzy", "chance"')):
        yatzy("new-game A --rules", write(name, f"dice = 5\ncolumns = 1\nbonus = 0\nfields = [{fields}]"))
        yatzy("play", stdin="c 20\ny 50")
    stats = yatzy.json("stats A")
    assert {field: figures["average"] for field, figures in stats["fields"].items()} == {"chance": 20, "yatzy": 50}


def test_dice_that_agree_with_the_league_or_the_game(yatzy):
    yatzy("new-game A --league M --rules maxi")
    assert yatzy.json("new-game A --league M --dice 6")["rules"] == "maxi"
    assert yatzy.json("rules --game 1 --dice 6")["name"] == "maxi"
    assert "played with 6 dice" in yatzy.refused("rules --game 1 --dice 5")

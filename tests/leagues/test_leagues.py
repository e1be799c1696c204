"""A league's standings, statistics and records."""

import csv
import shutil
from fractions import Fraction

import pytest
from helpers import AWKWARD_NAMES, scratch, write
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import escape


def points(yatzy, league=""):
    """Return each player's points in that league, or in all games if no league is named."""
    return {player: row["points"] for player, row in yatzy.rows(league).items()}


def places(yatzy, league):
    return [(player, row["place"]) for player, row in yatzy.rows(league).items()]


def test_standings_worked_out_by_hand(yatzy):
    # Totals 750 750 720 600 pay 5 5 2 0; best columns 250 300 300 200 pay 2 5 5 0.
    yatzy("record Anna=250,250,250 Bo=300,225,225 Carl=300,210,210 Dorte=200,200,200 --league Friday")
    # Totals 600 690 720 pay 0 3 6, and one total alone means no column contest.
    yatzy("record Anna=600 Bo=230,230,230 Gorm=240,240,240 --league Friday")
    yatzy("record Dorte=310,250,250 --league Friday")
    yatzy("new-game Anna Bo --league Friday")
    yatzy("score yatzy 50")
    yatzy("player guest Gorm")

    table = yatzy.json("standings friday")
    assert table["kind"] == "league"
    assert table["name"] == "Friday"
    assert table["games"] == 3
    expected = {
        "place": [1, 2, 3, 4],
        "player": ["Bo", "Carl", "Anna", "Dorte"],
        "games": [2, 1, 2, 2],
        "points": [13, 7, 7, 0],
        "points_per_game": [6.5, 7, 3.5, 0],
        "total_wins": [1, 0, 1, 0],
        "column_wins": [1, 1, 0, 0],
        "total_sum": [1440, 720, 1350, 1410],
        "average_total": [720, 720, 675, 705],
        "best_total": [750, 720, 750, 810],
        "best_column": [300, 300, 250, 310],
    }
    for row in table["rows"]:
        assert list(row)[: len(expected)] == list(expected)
    for heading, values in expected.items():
        assert [row[heading] for row in table["rows"]] == values, heading

    yatzy("record --game 1 Dorte=320,250,250")
    assert points(yatzy, "Friday") == {"Dorte": 12, "Bo": 9, "Anna": 3, "Carl": 3}
    yatzy("undo --game 1")
    assert yatzy.json("standings Friday") == table
    yatzy("player guest Gorm --undo")
    assert points(yatzy, "Friday")["Gorm"] == 12


def test_equal_players_share_a_place(yatzy):
    yatzy("record Bo=700 Anna=700 Carl=600 --league Friday")
    assert places(yatzy, "Friday") == [("Anna", 1), ("Bo", 1), ("Carl", 3)]


def test_someone_who_left_is_nobodys_opponent(yatzy):
    yatzy("new-game Anna Bo Carl --league Friday")
    yatzy("leave Carl")
    yatzy("record --game 1 Anna=700 Bo=600")
    assert points(yatzy, "Friday") == {"Anna": 6, "Bo": 0}


def test_standings_take_an_order_a_period_and_a_minimum_of_games(as_typed, yatzy):
    yatzy("record Anna=700 Bo=600 --league Friday --date 2025-12-31")
    yatzy("record Anna=700 Carl=690 --league Friday --date 2026-01-01")
    yatzy("record Bo=900 Carl=100 --league Friday --date 2026-06-30")
    yatzy("record Dorte=800 Bo=100 --league Friday --date 2026-07-01")
    assert list(yatzy.rows("Friday --rank-by best_total")) == ["Bo", "Dorte", "Anna", "Carl"]
    assert list(yatzy.rows("Friday --since 2026-01-01 --until 2026-06-30")) == ["Bo", "Anna", "Carl"]
    yatzy("league set Friday --rank-by average_total --min-games 2")
    assert places(yatzy, "Friday") == [("Anna", 1), ("Bo", 2), ("Carl", 3), ("Dorte", None)]
    assert yatzy.rows("Friday --min-games 0")["Dorte"]["place"] == 1
    assert "Did you mean points" in yatzy.refused("standings Friday --rank-by pionts", status=2)


def test_a_league_has_one_rule_set(as_typed, yatzy):
    yatzy("record Anna=200 Bo=210 --league Friday --rules classic --date 2026-01-02")
    assert yatzy.json("record Anna=220 Bo=210 --league Friday --date 2026-01-01")["rules"] == "classic"
    yatzy("record Anna=220 Bo=210 --league Friday --rules standard --columns 1 --date 2026-01-01")
    assert "other rules" in yatzy.refused("record Anna=700 --league Friday --rules standard")
    yatzy("new-game Anna --league Monday --rules maxi")
    assert "other rules" in yatzy.refused("new-game Anna --league Monday --dice 5")
    yatzy("record Anna=700 Bo=710 --date 2026-01-01")
    assert "other rules" in yatzy.refused("edit --game 5 --league Friday")
    assert yatzy.json("standings")["games"] == 3
    assert yatzy.json("stats Anna")["games"] == 3
    assert "1 game under other rules is left out" in yatzy("standings").out
    assert yatzy.json("stats Anna --rules standard")["best_total"] == 700


def test_standings_follow_when_games_and_leagues_are_moved_or_deleted(yatzy):
    yatzy("record Anna=700 Bo=600 --league Friday")
    yatzy("record Anna=600 Bo=700")
    assert yatzy.json("edit --game 2 --league Friday --date 2020-01-01")["date"] == "2020-01-01"
    assert points(yatzy, "Friday") == {"Anna": 6, "Bo": 6}
    yatzy("edit --game 1 --no-league")
    assert points(yatzy, "Friday") == {"Anna": 0, "Bo": 6}

    yatzy("league rename Friday Monday")
    leagues = yatzy.json("league list")["leagues"]
    assert [(league["name"], league["games"]) for league in leagues] == [("Monday", 1)]
    yatzy("delete 2")
    assert points(yatzy, "Monday") == {}
    yatzy("restore 2")

    yatzy("league delete Monday")
    assert "no league or tournament" in yatzy.refused("standings Monday")
    yatzy("record Carl=700 Dorte=600 --league Monday")
    assert list(points(yatzy, "Monday")) == ["Carl", "Dorte"]
    assert yatzy.json("standings")["games"] == 3


def test_a_player_can_be_merged_unmerged_and_renamed(as_typed, yatzy):
    yatzy("record Søren=700 Bo=600 --league Friday")
    yatzy("record Soren=700 Bo=600 --league Friday")
    before = yatzy.rows("Friday")
    assert "game 1" in yatzy.refused("player merge Bo Søren")
    assert "yatzy player merge" in yatzy.refused("player rename Soren Søren")

    yatzy("player merge Soren Søren")
    assert points(yatzy, "Friday") == {"Søren": 12, "Bo": 0}
    assert "given twice" in yatzy.refused("new-game Soren Søren")
    assert yatzy.json("new-game soren")["next_player"] == "Søren"
    yatzy("player unmerge Soren")
    assert yatzy.rows("Friday") == before

    yatzy("player rename bo 'Bo B'")
    assert yatzy.json("board --game 1")["players"][1]["name"] == "Bo B"
    assert len(yatzy.json("games --player 'bo b'")["games"]) == 2


def test_record_takes_columns_or_a_total_and_leaves_the_open_game_current(as_typed, game):
    recorded = game.json("record 'A=B=251+230+262' Anna Marie=743 Carl=251, 230, 262")
    first, second, third = recorded["players"]
    assert first["name"] == "A=B"
    assert second["name"] == "Anna Marie"
    assert third["total"] == 743
    assert first["columns"][0] == {
        "boxes": None,
        "groundplay": None,
        "balance": None,
        "bonus": None,
        "bonus_status": None,
        "repeat_bonus": None,
        "total": 251,
    }
    assert second["columns"] == []
    assert second["best_column"] is None
    assert recorded["winners"]["column"] == ["A=B", "Carl"]
    assert game.json("board")["id"] == 1


def test_record_takes_the_highest_possible_scores_and_refuses_impossible_ones(as_typed, yatzy):
    yatzy("record Anna=374,0,0 Bo=1122")
    yatzy("record Bo=1122 Anna=374")
    assert "column of 375" in yatzy.refused("record Anna=375,0,0")
    assert "total of 1123" in yatzy.refused("record Anna=1123")
    assert "all 3" in yatzy.refused("record Anna=1,2")
    assert "-5" in yatzy.refused("record Anna=-5")


any_name = st.sampled_from(["Anna", "Bo", "Carl", "Dorte", "Erik", "Freja", "Gorm", "Hanne"])
any_column = st.sampled_from([200, 210, 220])
any_game = st.dictionaries(any_name, st.tuples(any_column, any_column, any_column), min_size=2)


def standings_when_shuffled(games, random):
    """Record the games in a fresh store, with the games and their players in a random order."""
    with scratch(as_typed=True) as yatzy:
        for game in random.sample(games, len(games)):
            seats = random.sample(list(game.items()), len(game))
            results = [f"{name}={first},{second},{third}" for name, (first, second, third) in seats]
            yatzy("record", *results)
        return yatzy.json("standings")["rows"]


@given(st.lists(any_game, min_size=1, max_size=4), st.randoms())
def test_order_never_matters_and_a_contest_pays_3_each(games, random):
    rows = standings_when_shuffled(games, random)
    assert standings_when_shuffled(games, random) == rows
    contests = 2  # One is for the total, and one for the best column.
    seats = sum(len(game) for game in games)
    assert sum(row["points"] for row in rows) == pytest.approx(contests * 3 * seats)


def test_points_are_exact(yatzy):
    yatzy("record Anna=600 Bo=601 Carl=602 Dorte=603 Erik=604 Freja=605 Gorm=606 Hanne=607")
    # Bo beat one of his seven opponents, so he gets a seventh of 6 points.
    assert points(yatzy)["Bo"] == pytest.approx(float(Fraction(6, 7)), abs=1e-6)


def test_awkward_names_stay_text_in_the_standings(as_typed, yatzy, tmp_path):
    long_name = "W" * 40
    yatzy("record", *(f"{name}=700" for name in AWKWARD_NAMES), f"{long_name}=600")
    text = yatzy("standings --format text").out
    page = yatzy("standings --format html").out
    markdown = yatzy("standings --format markdown").out
    for name in AWKWARD_NAMES:
        assert name in text
        assert escape(name) in page
    assert max(map(len, text.splitlines())) <= 80
    assert "<b>" not in page + markdown
    assert "http" not in page

    tables = [part for part in markdown.split("\n\n") if part.startswith("|")]
    assert len(tables) == 2
    for table in tables:
        bars_in_a_line = {line.count("|") for line in table.replace("\\|", "").splitlines()}
        assert len(bars_in_a_line) == 1

    yatzy("standings -o table.csv")
    lines = (tmp_path / "table.csv").read_text("utf-8-sig").splitlines()
    names = {row["player"] for row in csv.DictReader(lines)}
    assert {"'=1+1", "'007", "'+45 Bo", "'@home", "A|B", "Å & ø"} <= names


def test_the_cache_notices_a_file_restored_by_hand(yatzy):
    annas_wins = [f"{total},600\n" for total in range(700, 730)]
    yatzy("import", write("many.csv", "Anna,Bo\n" + "".join(annas_wins)))
    file = yatzy.store / "games/1.json"
    cache = yatzy.store / "summaries.cache"
    shutil.copy2(file, "backup.json")
    yatzy("record --game 1 Bo=800")
    assert points(yatzy)["Bo"] == 6
    assert cache.exists()
    shutil.copy2("backup.json", file)
    assert points(yatzy)["Bo"] == 0
    cache.write_bytes(cache.read_bytes().replace(b"600", b"900"))
    assert points(yatzy)["Bo"] == 0


def test_statistics_of_a_game_with_boxes_and_a_game_of_totals(yatzy):
    yatzy("new-game Anna Bo --rules classic --date 2026-01-01")
    turns = []
    for face in range(1, 7):
        turns += [f"Anna {face} ok", f"Bo {face} 0"]
    for struck_field in ("1p", "2p", "3k", "4k", "lo", "hi", "h"):
        turns += [f"Anna {struck_field} 0", f"Bo {struck_field} 0"]
    turns += ["Anna chance 20", "Bo chance 10", "Anna yatzy 50", "Bo yatzy 0"]
    yatzy("play", stdin="\n".join(turns))
    yatzy("record Anna=100 Bo=200 Carl=100 --rules classic --date 2026-01-02")

    stats = yatzy.json("stats anna")
    assert stats["games"] == 2
    assert stats["games_with_boxes"] == 1
    assert stats["form"] == [183, 100]
    assert stats["total_wins"] == 1
    assert stats["bonus_rate"] == 1
    assert stats["yatzys_per_game"] == 1
    assert stats["club"]["bonus_rate"] == 0.5
    assert stats["fields"]["chance"] == {"average": 20, "strike_rate": 0}
    assert stats["club"]["fields"]["yatzy"] == {"average": 25, "strike_rate": 0.5}
    assert stats["head_to_head"] == [
        {"opponent": "Bo", "games": 2, "won": 1, "tied": 0, "lost": 1},
        {"opponent": "Carl", "games": 1, "won": 0, "tied": 1, "lost": 0},
    ]
    for rival in stats["head_to_head"]:
        assert list(rival) == ["opponent", "games", "won", "tied", "lost"]
    text = yatzy("stats Anna").out
    assert "█▁" in text
    assert "From 1 game with boxes" in text
    assert yatzy.json("highscores")["records"]["most_yatzys"][0]["player"] == "Anna"


def test_highscores_say_who_set_each_record_and_whether_it_is_new(yatzy):
    yatzy("record Anna=250,250,250 Bo=300,100,100 --date 2026-01-01")
    yatzy("record Bo=700 Carl=710 --date 2026-01-03")
    yatzy("record Anna=701 Bo=700 --date 2026-01-02")
    yatzy("record Anna=800 --date 2026-01-03")
    records = yatzy.json("highscores")["records"]
    assert records["highest_total"][0] == {"value": 800, "player": "Anna", "date": "2026-01-03", "game": 4, "new": True}
    assert records["highest_column"][0] == {"value": 300, "player": "Bo", "date": "2026-01-01", "game": 1, "new": False}
    assert records["lowest_total"] == [{"value": 500, "player": "Bo", "date": "2026-01-01", "game": 1, "new": False}]
    assert records["biggest_win"] == [{"value": 250, "player": "Anna", "date": "2026-01-01", "game": 1, "new": False}]
    assert records["narrowest_win"] == [{"value": 1, "player": "Anna", "date": "2026-01-02", "game": 3, "new": False}]
    assert records["longest_run"] == [{"value": 2, "player": "Anna", "date": "2026-01-02", "game": 3, "new": False}]
    for holders in records.values():
        for record in holders:
            assert list(record) == ["value", "player", "date", "game", "new"]
    assert yatzy.json("highscores --until 2026-01-01")["records"]["highest_total"][0]["new"]


def test_fields_are_matched_by_id_whatever_their_order(yatzy):
    write("chance-first.toml", 'dice = 5\ncolumns = 1\nbonus = 0\nfields = ["chance", "yatzy"]')
    write("yatzy-first.toml", 'dice = 5\ncolumns = 1\nbonus = 0\nfields = ["yatzy", "chance"]')
    for rules in ("chance-first.toml", "yatzy-first.toml"):
        yatzy("new-game Anna --rules", rules)
        yatzy("play", stdin="chance 20\nyatzy 50")
    fields = yatzy.json("stats Anna")["fields"]
    assert {field: figures["average"] for field, figures in fields.items()} == {"chance": 20, "yatzy": 50}


def test_a_number_of_dice_is_taken_if_it_agrees_with_the_league_or_the_game(yatzy):
    yatzy("new-game Anna --league Monday --rules maxi")
    assert yatzy.json("new-game Anna --league Monday --dice 6")["rules"] == "maxi"
    assert yatzy.json("rules --game 1 --dice 6")["name"] == "maxi"
    assert "played with 6 dice" in yatzy.refused("rules --game 1 --dice 5")

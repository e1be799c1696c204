"""A season that has ended stays as it was."""

import shutil

import pytest
from helpers import DATA, write


@pytest.fixture
def club(yatzy, set_clock):
    """Anna has won 2025 and Bo has its best game. Carl, its guest, has scored the most. 2026 is running."""
    set_clock("2025-12-01 20:00")
    yatzy("season start F 2025 --date 2025-01-01")
    yatzy("record Anna=700 Bo=600 --league F --date 2025-03-01")
    yatzy("record Anna=710 Bo=610 Carl=900 --league F --date 2025-03-08")
    yatzy("record Anna=720 Bo=800 --league F --date 2025-03-15")
    yatzy("player guest Carl")
    set_clock("2026-03-01 20:00")
    yatzy("season start F 2026 --date 2026-01-01")
    yatzy("record Anna=690 Bo=680 Carl=670 --league F")
    return yatzy


def last_season(yatzy):
    lines = ("standings F", "season prizes F", "highscores --league F")
    return [yatzy.json(f"{line} --season 2025") for line in lines]


@pytest.mark.parametrize(
    "line",
    [
        "league set F --rank-by best_total",
        "league set F --best 1",
        "league set F --min-games 4",
        "player guest Anna",
        "player guest Anna --league F",
        "player guest Carl --undo",
    ],
)
@pytest.mark.parametrize("all_have_ended", [False, True])
def test_a_new_way_of_counting_and_a_guest_leave_the_past_alone(club, other, line, all_have_ended):
    if all_have_ended:
        club("season end F --date 2026-03-01")
        club("season start F 2026 --undo")
        club("season end F --date 2025-12-31 --as-typed")
    before = last_season(club)
    assert before[0]["champions"] == ["Anna"]
    club(line)
    if all_have_ended:
        club("season start F 2026 --date 2026-01-01")
    assert last_season(club) == before
    other.take_in(club)
    assert last_season(other) == before


def test_they_apply_to_the_running_season(club):
    assert "From the season 2026 on:" in club("league set F --best 1").out
    club("player guest Anna")
    club("player guest Carl --undo")
    standings = club.json("standings F")
    assert standings["best"] == 1
    assert [row["player"] for row in standings["rows"]] == ["Bo", "Carl"]
    assert club.json("league list")["leagues"][0]["from_season"] == [{"season": "2026", "best": 1}]


def test_or_to_the_next_one_if_all_have_ended(club, set_clock):
    club("season end F")
    set_clock("2026-03-02 12:00")
    assert "From the next season on:" in club("league set F --best 1").out
    club("season start F Autumn")
    assert [club.json(f"standings F --season {label}")["best"] for label in ("2026", "Autumn")] == [None, 1]


@pytest.mark.parametrize("scope", ["", "--league F"])
def test_the_records_of_all_time_stay_too(club, scope):
    def highest():
        return [record["player"] for record in club.json(f"highscores {scope}")["records"]["highest_total"]][:2]

    club("player guest Bo")
    club("player guest Carl --undo")
    assert highest() == ["Bo", "Anna"]


def test_from_season_reaches_back(club):
    club("league set F --min-games 2")
    club("league set F --rank-by best_total --from-season 2025")
    assert club.json("standings F --season 2025")["champions"] == ["Bo"]
    club("player guest Bo")
    club("player guest Bo --from-season 2025")
    assert club.json("standings F --season 2025")["champions"] == ["Anna"]
    assert "There are: 2025 and 2026" in club.refused("player guest Bo --from-season 2024")


def test_two_laptops_can_each_change_one_setting(club, other):
    before = last_season(club)
    club.copy_to(other)
    club("league set F --best 1")
    club("player guest Anna")
    other("league set F --min-games 4")
    other("player guest Carl --undo")
    assert club.take_in(other)["conflicts"] == []
    assert last_season(club) == before
    assert [club.json("standings F")[key] for key in ("best", "min_games")] == [1, 4]


@pytest.mark.parametrize(
    "line",
    [
        "record Anna=600 Bo=790 Carl=500 --league F --date 2025-04-01",
        "record --game 1 Bo=701",
        "edit --game 1 --date 2026-02-01",
        "edit --game 1 --no-league",
        "delete 1",
        "undo --game 1",
        "leave Anna --game 1",
        "league adjust F Anna -9 --reason late --date 2025-04-01",
        "season end F --date 2025-03-10",
        "season start F Summer --date 2025-03-10",
        "import late.csv --league F",
    ],
)
def test_a_change_to_its_places_or_prizes_is_a_doubt(club, line):
    write("late.csv", "Date,Anna,Bo\n2025-04-01,600,790")
    before = last_season(club)
    assert club.doubts(line) == ["ended_season"]
    club(f"{line} --as-typed")
    assert last_season(club) != before


def test_the_doubt_says_how(club):
    assert club.refused("delete 1").splitlines()[:2] == [
        "This changes the season 2025 of F, which has ended.",
        "Champion: Bo, and no longer Anna.",
    ]


@pytest.mark.parametrize("line", ["record --game 1 Anna=701", "edit --game 1 --note Fun", "player rename Anna Annie"])
def test_a_change_that_alters_neither_is_none(club, line):
    club(line)
    assert len(club.json("standings F --season 2025")["champions"]) == 1


def test_nor_is_filling_a_table_or_scoring_a_turn(club):
    club("draw F Anna Bo --date 2025-04-01")
    club("record Anna=600 Bo=790 --league F --date 2025-04-01")
    assert club.json("standings F --season 2025")["champions"] == ["Bo"]
    club("new-game Dorte Anna --league F --date 2025-04-08")
    club.play_out(2)
    assert "Dorte" in club.rows("F --season 2025")


def test_combining_two_stores_only_says_so(club, other):
    club.copy_to(other)
    other("delete 1 --as-typed")
    assert "Champion: Bo, and no longer Anna." in club("import", other.store).err


def test_a_season_that_is_started_ahead_is_not_the_default(club):
    club("season start F 2027 --date 2027-01-01")
    assert club.json("standings F")["season"] == "2026"
    club("publish site")
    with open("site/index.html", encoding="utf-8") as page:
        assert "2027" not in page.read()


@pytest.mark.parametrize(
    "line",
    ["record Anna=700 --league F", "new-game Anna --league F", "draw F Anna Bo Carl Dorte Erik", "edit --game 4"],
)
def test_a_game_between_two_seasons_is_a_doubt(club, line):
    club("season end F --date 2025-12-01")
    assert club.doubts(f"{line} --date 2025-12-24") == ["no_season"]


@pytest.mark.parametrize("line", ["season end F", "season start F Summer --date 2026-03-01"])
def test_so_is_ending_a_season_with_a_table_out(club, line):
    club("draw F Anna Bo --date 2026-02-27")
    assert club.doubts(line) == ["tables_out"]


def test_an_old_stores_ended_seasons_keep_their_column_points(yatzy, set_clock):
    """Each season has the same game, in which Carl has only a total. Autumn is running when the store is migrated."""
    shutil.copytree(DATA / "format-3/mixed-sheets/store", yatzy.store)
    set_clock("2026-09-10 20:00")

    def points(season):
        return [row["points"] for _name, row in sorted(yatzy.rows(f"F --season {season}").items())]

    for _before_and_after_the_rewriting in range(2):
        assert points("Spring") == [3, 3, 6, 0]
        assert points("Autumn") == [6, 9, 6, 0]
        yatzy("edit --game 1 --note Seen")
    set_clock("2027-09-10 20:00")
    yatzy("import", DATA / "format-3/mixed-sheets/backup.json")
    assert points("Autumn") == [6, 9, 6, 0]


def test_a_season_started_on_prize_night_leaves_that_night_to_the_old_one(yatzy, set_clock):
    set_clock("2026-06-26 23:00")
    yatzy("season start F Spring --date 2026-01-01")
    yatzy("record Anna=600 Bo=720 --league F")
    yatzy("season end F")
    spring, autumn = yatzy.json("season start F Autumn")["seasons"]
    assert (spring["until"], spring["champions"], autumn["since"]) == ("2026-06-26", ["Bo"], "2026-06-27")


def test_taking_away_a_season_that_has_a_champion_is_a_doubt(yatzy):
    yatzy("season start F Spring --date 2026-01-01")
    yatzy("record Anna=600 Bo=720 --league F --date 2026-01-09")
    yatzy("season end F --date 2026-06-30")
    assert yatzy.doubts("season start F Spring --undo") == ["ended_season"]
    assert "ended seasons of F stay as they were" in yatzy("player guest Bo").err
    assert "is now Anna, and was Bo" in yatzy("player guest Bo --from-season Spring").err

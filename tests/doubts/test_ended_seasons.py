"""A season that has ended stays as it was."""

import shutil

import pytest
from helpers import DATA, write


@pytest.fixture
def club(yatzy, set_clock):
    """Anna has won 2025 and Bo has its best game. Carl, its guest, has scored the most. 2026 is running."""
    set_clock("2025-12-01 20:00")
    yatzy("season start Friday 2025 --date 2025-01-01")
    yatzy("record Anna=700 Bo=600 --league Friday --date 2025-03-01")
    yatzy("record Anna=710 Bo=610 Carl=900 --league Friday --date 2025-03-08")
    yatzy("record Anna=720 Bo=800 --league Friday --date 2025-03-15")
    yatzy("player guest Carl")
    set_clock("2026-03-01 20:00")
    yatzy("season start Friday 2026 --date 2026-01-01")
    yatzy("record Anna=690 Bo=680 Carl=670 --league Friday")
    return yatzy


def last_season(yatzy):
    """Return all that is shown about 2025."""
    return {
        "standings": yatzy.json("standings Friday --season 2025"),
        "prizes": yatzy.json("season prizes Friday --season 2025"),
        "highscores": yatzy.json("highscores --league Friday --season 2025"),
    }


@pytest.mark.parametrize(
    "line",
    [
        "league set Friday --rank-by best_total",
        "league set Friday --best 1",
        "league set Friday --min-games 4",
        "player guest Anna",
        "player guest Anna --league Friday",
        "player guest Carl --undo",
    ],
)
@pytest.mark.parametrize(
    "all_have_ended", [pytest.param(False, id="while_a_season_runs"), pytest.param(True, id="between_two_seasons")]
)
def test_a_new_way_of_counting_and_a_guest_leave_the_past_alone(club, other, line, all_have_ended):
    if all_have_ended:
        club("season end Friday --date 2026-03-01")
        club("season start Friday 2026 --undo")
        club("season end Friday --date 2025-12-31 --as-typed")
    before = last_season(club)
    assert before["standings"]["champions"] == ["Anna"]
    club(line)
    if all_have_ended:
        club("season start Friday 2026 --date 2026-01-01")
    assert last_season(club) == before
    other.take_in(club)
    assert last_season(other) == before


def test_a_new_way_of_counting_and_a_guest_apply_to_the_running_season(club):
    assert "From the season 2026 on:" in club("league set Friday --best 1").out
    club("player guest Anna")
    club("player guest Carl --undo")
    standings = club.json("standings Friday")
    assert standings["best"] == 1
    assert [row["player"] for row in standings["rows"]] == ["Bo", "Carl"]
    assert club.json("league list")["leagues"][0]["from_season"] == [{"season": "2026", "best": 1}]


def test_a_new_way_of_counting_applies_to_the_next_season_if_all_have_ended(club, set_clock):
    club("season end Friday")
    set_clock("2026-03-02 12:00")
    assert "From the next season on:" in club("league set Friday --best 1").out
    club("season start Friday Autumn")
    assert club.json("standings Friday --season 2026")["best"] is None
    assert club.json("standings Friday --season Autumn")["best"] == 1


@pytest.mark.parametrize("line", ["highscores", "highscores --league Friday"])
def test_a_change_of_guests_leaves_the_records_of_all_time_alone(club, line):
    club("player guest Bo")
    club("player guest Carl --undo")
    highest_totals = club.json(line)["records"]["highest_total"]
    assert [record["player"] for record in highest_totals[:2]] == ["Bo", "Anna"]


def test_the_from_season_option_reaches_back_to_an_ended_season(club):
    club("league set Friday --min-games 2")
    club("league set Friday --rank-by best_total --from-season 2025")
    assert club.json("standings Friday --season 2025")["champions"] == ["Bo"]
    club("player guest Bo")
    club("player guest Bo --from-season 2025")
    assert club.json("standings Friday --season 2025")["champions"] == ["Anna"]
    assert "There are: 2025 and 2026" in club.refused("player guest Bo --from-season 2024")


def test_two_laptops_can_each_change_one_setting(club, other):
    before = last_season(club)
    club.copy_to(other)
    club("league set Friday --best 1")
    club("player guest Anna")
    other("league set Friday --min-games 4")
    other("player guest Carl --undo")
    assert club.take_in(other)["conflicts"] == []
    assert last_season(club) == before
    standings = club.json("standings Friday")
    assert standings["best"] == 1
    assert standings["min_games"] == 4


@pytest.mark.parametrize(
    "line",
    [
        "record Anna=600 Bo=790 Carl=500 --league Friday --date 2025-04-01",
        "record --game 1 Bo=701",
        "edit --game 1 --date 2026-02-01",
        "edit --game 1 --no-league",
        "delete 1",
        "undo --game 1",
        "leave Anna --game 1",
        "league adjust Friday Anna -9 --reason late --date 2025-04-01",
        "season end Friday --date 2025-03-10",
        "season start Friday Summer --date 2025-03-10",
        "import late.csv --league Friday",
    ],
)
def test_a_change_to_an_ended_seasons_places_or_prizes_is_a_doubt(club, line):
    write("late.csv", "Date,Anna,Bo\n2025-04-01,600,790")
    before = last_season(club)
    assert club.doubts(line) == ["ended_season"]
    club(f"{line} --as-typed")
    assert last_season(club) != before


def test_the_doubt_says_how_the_season_would_change(club):
    assert club.refused("delete 1").splitlines()[:2] == [
        "This changes the season 2025 of Friday, which has ended.",
        "Champion: Bo, and no longer Anna.",
    ]


@pytest.mark.parametrize("line", ["record --game 1 Anna=701", "edit --game 1 --note Fun", "player rename Anna Annie"])
def test_a_change_that_alters_no_place_or_prize_is_no_doubt(club, line):
    club(line)
    assert len(club.json("standings Friday --season 2025")["champions"]) == 1


def test_filling_a_table_or_scoring_a_turn_in_an_ended_season_is_no_doubt(club):
    club("draw Friday Anna Bo --date 2025-04-01")
    club("record Anna=600 Bo=790 --league Friday --date 2025-04-01")
    assert club.json("standings Friday --season 2025")["champions"] == ["Bo"]
    club("new-game Dorte Anna --league Friday --date 2025-04-08")
    club.play_out(players=2)
    assert "Dorte" in club.rows("Friday --season 2025")


def test_combining_two_stores_tells_of_a_new_champion_without_asking(club, other):
    club.copy_to(other)
    other("delete 1 --as-typed")
    assert "Champion: Bo, and no longer Anna." in club("import", other.store).err


def test_a_season_that_is_started_ahead_is_not_the_default(club):
    club("season start Friday 2027 --date 2027-01-01")
    assert club.json("standings Friday")["season"] == "2026"
    club("publish site")
    with open("site/index.html", encoding="utf-8") as page:
        assert "2027" not in page.read()


@pytest.mark.parametrize(
    "line",
    [
        "record Anna=700 --league Friday",
        "new-game Anna --league Friday",
        "draw Friday Anna Bo Carl Dorte Erik",
        "edit --game 4",
    ],
)
def test_a_game_between_two_seasons_is_a_doubt(club, line):
    club("season end Friday --date 2025-12-01")
    assert club.doubts(f"{line} --date 2025-12-24") == ["no_season"]


@pytest.mark.parametrize("line", ["season end Friday", "season start Friday Summer --date 2026-03-01"])
def test_ending_a_season_with_a_table_out_is_a_doubt(club, line):
    club("draw Friday Anna Bo --date 2026-02-27")
    assert club.doubts(line) == ["tables_out"]


def test_an_old_stores_ended_seasons_keep_their_column_points(yatzy, set_clock):
    """Each season has the same game, in which Carl has only a total. Autumn is running when the store is migrated."""
    shutil.copytree(DATA / "format-3/mixed-sheets/store", yatzy.store)
    set_clock("2026-09-10 20:00")
    without_column_points = {"Anna": 3, "Bo": 3, "Carl": 6, "Dorte": 0}
    with_column_points = {"Anna": 6, "Bo": 9, "Carl": 6, "Dorte": 0}

    def points(season):
        return {name: row["points"] for name, row in yatzy.rows(f"F --season {season}").items()}

    # The first edit rewrites the store in the current format.
    for _before_and_after_the_rewriting in range(2):
        assert points("Spring") == without_column_points
        assert points("Autumn") == with_column_points
        yatzy("edit --game 1 --note Seen")
    set_clock("2027-09-10 20:00")
    yatzy("import", DATA / "format-3/mixed-sheets/backup.json")
    assert points("Autumn") == with_column_points


def test_a_season_started_on_prize_night_leaves_that_night_to_the_old_one(yatzy, set_clock):
    set_clock("2026-06-26 23:00")
    yatzy("season start Friday Spring --date 2026-01-01")
    yatzy("record Anna=600 Bo=720 --league Friday")
    yatzy("season end Friday")
    spring, autumn = yatzy.json("season start Friday Autumn")["seasons"]
    assert spring["until"] == "2026-06-26"
    assert spring["champions"] == ["Bo"]
    assert autumn["since"] == "2026-06-27"


@pytest.fixture
def bo_has_won_the_spring(yatzy):
    yatzy("season start Friday Spring --date 2026-01-01")
    yatzy("record Anna=600 Bo=720 --league Friday --date 2026-01-09")
    yatzy("season end Friday --date 2026-06-30")


def test_taking_away_a_season_that_has_a_champion_is_a_doubt(yatzy, bo_has_won_the_spring):
    assert yatzy.doubts("season start Friday Spring --undo") == ["ended_season"]


def test_making_a_champion_a_guest_says_what_becomes_of_the_title(yatzy, bo_has_won_the_spring):
    assert "ended seasons of Friday stay as they were" in yatzy("player guest Bo").err
    assert "is now Anna, and was Bo" in yatzy("player guest Bo --from-season Spring").err


@pytest.mark.parametrize("line", ["record --game 4 Bo=790", "delete 4"])
def test_on_the_night_of_the_prizes_a_change_to_a_result_is_asked_about(club, line):
    club("season end Friday")
    assert club.json("standings Friday")["champions"] == ["Anna"]
    assert club.doubts(line) == ["ended_season"]


def test_the_last_nights_own_results_come_in_unasked(club):
    club("season end Friday")
    club("record Anna=600 Bo=790 --league Friday")
    assert club.json("standings Friday")["champions"] == ["Bo"]

"""Two copies of a game or a league end the same, and nothing goes because it is absent."""

import pytest
from helpers import reports

from yatzy_cli.club.games.lifecycle import Setup, read_game
from yatzy_cli.club.games.remote import Sender, send_entry, send_result, start_game
from yatzy_cli.club.use_case import Club


def both_ways(one, other):
    """Exchange exports until both laptops show the same, and return the codes of the conflicts on the way."""
    conflicts = one.take_in(other)["conflicts"]
    conflicts += other.take_in(one)["conflicts"]
    conflicts += one.take_in(other)["conflicts"]
    assert reports(one) == reports(other)
    return [conflict["code"] for conflict in conflicts]


def from_a_phone(request):
    """Return a player's phone as the sender. A request that is sent again has the same name."""
    return Sender(is_organiser=False, request=request)


def version_of_game_1(yatzy):
    return read_game(Club(yatzy.store), 1).value.game.version


@pytest.fixture
def cup(yatzy, other):
    """Both laptops have a tournament whose first round is seated at one table."""
    yatzy("tournament new Cup Anna Bo Carl Dorte --rounds 2")
    yatzy("tournament next Cup")
    other.take_in(yatzy)


def test_an_old_copy_of_a_damaged_tournament_deletes_no_later_round(yatzy, cup):
    yatzy("export -o old.json")
    yatzy("tournament record Cup 1 701 702 703 704")
    yatzy("tournament next Cup")
    yatzy("tournament record Cup 1 601 602 603 604")
    totals = yatzy.totals()
    standings = yatzy.rows("Cup")
    (file,) = (yatzy.store / "tournaments").iterdir()
    file.write_text("{")
    yatzy("check --set-aside", f"tournaments/{file.name}")
    yatzy("import old.json")
    assert yatzy.totals() == totals
    assert yatzy.rows("Cup") == standings
    assert yatzy.json("check")["ok"]


def test_an_old_backup_does_not_bring_back_what_was_undone(yatzy, other, monkeypatch):
    yatzy("new-game Anna Bo")
    other.take_in(yatzy)
    yatzy("record --game 1 Anna=700 Bo=650")
    monkeypatch.setattr("yatzy_cli.club.games.access.now", lambda: "2026-01-01T20:00:00+01:00")
    other("record --game 1 Anna=700 Bo=650")
    yatzy("record --game 1 Anna=600")
    yatzy("export -o old.json")
    yatzy("undo --game 1")
    other.take_in(yatzy)
    other("import old.json")
    assert other.totals()[0]["totals"] == {"Anna": 700, "Bo": 650}


def test_a_swap_at_a_table_leaves_the_result_that_the_other_laptop_has(yatzy, other, cup):
    yatzy("tournament swap Cup Anna Bo")
    other("tournament record Cup 1 701 702 703 704")
    results = other.totals()
    both_ways(yatzy, other)
    assert yatzy.totals() == results


def test_a_result_from_a_phone_is_confirmed_when_the_other_laptop_has_typed_the_same(yatzy, other, cup):
    send_result(Club(yatzy.store), 1, from_a_phone("result"), ["701", "702", "703", "704"])
    other("tournament record Cup 1 701 702 703 704")
    assert both_ways(yatzy, other) == []
    assert not read_game(Club(yatzy.store), 1).value.unconfirmed


@pytest.fixture
def league(yatzy, other):
    """Both laptops have a league with one game."""
    yatzy("record Anna=700 Bo=650 --league Fri --date 2026-09-04")
    other.take_in(yatzy)


def test_the_same_adjustment_on_both_laptops_is_named(yatzy, other, league):
    for store in (yatzy, other):
        store("league adjust Fri Anna -3 --reason late")
    assert both_ways(yatzy, other) == ["adjustment_twice"]


def test_two_seasons_from_one_day_become_one(yatzy, other, league):
    yatzy("season start Fri 2026/27 --date 2026-09-01")
    other("season start Fri 2026-27 --date 2026-09-01")
    assert both_ways(yatzy, other) == ["season_twice"]
    (season,) = yatzy.json("season list Fri")["seasons"]
    assert season["since"] == "2026-09-01"
    assert season["until"] is None


@pytest.mark.parametrize(
    "meanwhile",
    [
        pytest.param(["delete 1"], id="after_the_game_is_deleted"),
        pytest.param(["new-game Carl Dorte"] * 21, id="after_many_other_games"),
    ],
)
def test_a_start_that_is_sent_again_writes_nothing(yatzy, meanwhile):
    def send_the_start():
        return start_game(Club(yatzy.store), "once", ["Anna", "Bo"], Setup(), on_paper=False).value

    yatzy("link --organiser")
    send_the_start()
    for line in meanwhile:
        yatzy(line)
    before = yatzy.files()
    assert send_the_start().game.id == 1
    assert yatzy.files() == before


def test_a_version_rises_whatever_an_import_does_and_a_request_stays_done(yatzy, other):
    yatzy("new-game Anna Bo")
    other.take_in(yatzy)
    other("score yatzy 11111 --game 1")
    send_entry(Club(yatzy.store), 1, from_a_phone("first"), "chance 12346")
    send_entry(Club(yatzy.store), 1, from_a_phone("second"), "chance 12346")
    before_the_import = version_of_game_1(yatzy)

    yatzy.take_in(other, "--take-theirs")
    sent_again = send_entry(Club(yatzy.store), 1, from_a_phone("second"), "chance 12346").value
    assert sent_again.before is None
    after_the_import = version_of_game_1(yatzy)

    yatzy("unimport")
    after_the_unimport = version_of_game_1(yatzy)
    assert before_the_import < after_the_import < after_the_unimport


def test_an_old_backup_does_not_repeat_a_game_that_was_restored_from_a_cancelled_round(yatzy, other, cup):
    yatzy("tournament record Cup 1 701 702 703 704")
    other("tournament cancel Cup")
    yatzy.take_in(other, "--take-theirs")
    yatzy("export -o old.json")
    yatzy("restore 1")
    before = yatzy.files()
    yatzy("import old.json")
    assert yatzy.files() == before

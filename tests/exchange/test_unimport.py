"""Taking an import back."""

import shutil

from helpers import DATA, reports

FORMAT_1 = DATA / "format-1"


def test_unimport_is_refused_for_a_turn_scored_since(yatzy, other):
    other("new-game Anna Bo")
    yatzy.take_in(other)
    yatzy("score --game 1 yatzy 11111")
    assert "Game 1: Anna, Yatzy in column 1: 50" in yatzy.refused("unimport")

    # By force the game is deleted, with the turn in it.
    yatzy("unimport --force")
    assert yatzy.totals() == []
    anna, _bo = yatzy.json("games --deleted")["games"][0]["players"]
    assert anna["total"] == 50

    # The other laptop keeps its game, and importing it again brings the turn back.
    assert other.take_in(yatzy)["changes"] == 0
    assert len(other.totals()) == 1
    yatzy.take_in(other)
    assert yatzy.totals()[0]["totals"] == {"Anna": 50, "Bo": 0}


def test_a_backup_keeps_what_was_scored_in_a_game_that_was_taken_back(yatzy, other):
    yatzy("import", DATA / "imports" / "entries.csv")
    yatzy("score --game 1 Anna yatzy 11111")
    yatzy("unimport --force")
    other.take_in(yatzy)
    assert other.totals() == []
    anna, _soren = other.json("restore 1")["players"]
    assert anna["columns"][0]["boxes"]["yatzy"] == 50
    assert other.json("check")["ok"]


def test_unimport_of_further_entries_keeps_those_scored_after_them(yatzy, other):
    yatzy("new-game Anna Bo")
    yatzy.copy_to(other)
    other("score chance 20")
    yatzy.take_in(other)
    yatzy("score chance 21")
    assert "Bo, Chance in column 1: 21" in yatzy.refused("unimport")
    yatzy("unimport --force")
    assert yatzy.totals()[0]["totals"] == {"Anna": 0, "Bo": 0}
    assert [player["total"] for player in yatzy.json("restore 2")["players"]] == [20, 21]


def test_unimport_is_refused_for_a_tournament_played_since(yatzy, other):
    other("tournament new Cup Anna Bo")
    other("tournament next Cup")
    yatzy.take_in(other)
    yatzy("record --game 1 Anna=700 Bo=600")
    yatzy("tournament penalty Cup Bo 25 --reason late")
    message = yatzy.refused("unimport")
    assert "Anna=700" in message
    assert "Bo has a penalty of 25 (late)" in message

    yatzy("unimport --force")
    assert yatzy.json("tournament list")["tournaments"] == []

    # Importing again brings the result and the penalty back.
    yatzy.take_in(other)
    assert yatzy.rows("Cup")["Bo"]["total_sum"] == 600 - 25

    # The game can also be restored without its tournament.
    yatzy("unimport --force")
    assert yatzy.json("restore 1")["winners"]["total"] == ["Anna"]
    assert yatzy.json("check")["ok"]


def test_unimport_takes_changes_back_and_importing_again_brings_them(yatzy, other):
    yatzy("record Anna=700 Bo=600 --league Friday")
    yatzy("tournament new Cup Anna Bo")
    yatzy.copy_to(other)
    before = reports(yatzy)
    other("player rename Bo Bob")
    other("edit --game 1 --no-league")
    other("league set Friday --min-games 2")
    other("tournament join Cup Carl")

    yatzy.take_in(other)
    yatzy("unimport")
    assert reports(yatzy) == before
    assert other.take_in(yatzy)["changes"] == 0

    yatzy.take_in(other)
    assert reports(yatzy) == reports(other)


def test_an_import_of_format_1_can_still_be_taken_back(yatzy):
    shutil.copytree(FORMAT_1 / "store", yatzy.store)
    yatzy("correct Anna chance.1 5 --game 4")
    assert "Corrected: Anna" in yatzy.refused("unimport")
    assert yatzy.json("unimport --force")["games"] == [4]


def test_an_unimport_by_the_first_release_stays_local(yatzy, other):
    shutil.copytree(FORMAT_1 / "unimported-store", yatzy.store)
    other("import", FORMAT_1 / "export.json")
    before = reports(other)
    yatzy("record Xenia=700 Yrsa=600")
    assert other.take_in(yatzy)["changes"] == 0
    assert reports(other)["Friday"] == before["Friday"]
    yatzy("import", FORMAT_1 / "export.json")
    after = reports(yatzy)
    assert after["Friday"] == before["Friday"]
    assert after["Cup"] == before["Cup"]


def test_unimport_leaves_a_game_that_an_earlier_import_brought(yatzy, other, played):
    other("export -o results.csv")
    yatzy("import results.csv")
    yatzy.take_in(other)
    yatzy("unimport")
    assert [game["tournament"] for game in yatzy.json("games")["games"]] == [None]
    assert yatzy.json("check")["ok"]

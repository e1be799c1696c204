"""A penalty counts where it was given, and a disqualified player wins nothing."""

import pytest
from server import Server


def seat_next(yatzy):
    """Seat the next round, and return its first table."""
    return yatzy.json("tournament next Cup")["rounds"][0]["tables"][0]


@pytest.fixture
def cup(yatzy):
    """Its two rounds leave Anna and Bo for the final."""
    yatzy("tournament new Cup Anna Bo Carl Dorte --rounds 2 --final 2 --best 1")
    yatzy("tournament next Cup")
    yatzy("record --game 1 Anna=800 Bo=750 Carl=700 Dorte=650")
    yatzy("tournament next Cup")
    yatzy("record --game 2 Anna=600 Bo=610 Carl=620 Dorte=630")
    return yatzy


def play_the_final(yatzy):
    game = seat_next(yatzy)["game"]
    yatzy(f"record --game {game} Anna=720 Bo=700")


def champions(yatzy):
    return yatzy.json("standings Cup")["champions"]


def test_a_penalty_in_the_final_comes_off_the_finals_total(cup):
    play_the_final(cup)
    said = cup("tournament penalty Cup Anna 25 --reason late")
    assert "off the final's total" in said.out
    assert said.err == ""
    anna = cup.rows("Cup")["Anna"]
    assert anna["final_total"] == 720 - 25
    assert anna["total_sum"] == 800
    assert anna["best_total"] == 800
    assert champions(cup) == ["Bo"]
    cup("tournament penalty Cup Anna --undo")
    assert champions(cup) == ["Anna"]


def test_someone_who_is_disqualified_or_goes_home_is_not_called_a_no_show(yatzy):
    yatzy("tournament new Cup Anna Bo Carl Dorte --rounds 2")
    yatzy("tournament next Cup")
    yatzy("score Anna chance 22 --game 1")
    yatzy("leave Anna --game 1")
    yatzy("tournament disqualify Cup Bo --reason cheating")
    yatzy("tournament no-show Cup Carl")
    seating = yatzy("tournament seating Cup", columns=200).out
    results = yatzy("tournament results Cup").out.splitlines()
    for name, reason in [("Anna", "left"), ("Bo", "disqualified"), ("Carl", "no-show")]:
        assert f"{name} ({reason})" in seating
        assert any(name in line and line.endswith(reason) for line in results)


def test_a_penalty_counts_though_its_round_is_dropped(cup):
    cup("tournament penalty Cup Bo 60 --reason late")
    assert cup.json("tournament status Cup")["penalties"][0]["round"] == 2
    assert [name for name, row in cup.rows("Cup").items() if row["through"]] == ["Anna", "Carl"]


def test_a_penalty_outlives_its_rounds_cancelling(cup):
    cup("tournament next Cup")
    cup("tournament penalty Cup Anna 100 --reason late")
    cup("tournament cancel Cup")
    assert cup.rows("Cup")["Anna"]["total_sum"] == 800
    play_the_final(cup)
    assert champions(cup) == ["Bo"]


def test_a_penalty_needs_a_round_that_the_player_can_have(cup):
    play_the_final(cup)
    assert "The last is round 3" in cup.refused("tournament penalty Cup Anna 5 --reason late --round 4")
    assert "no seat in that round" in cup.refused("tournament penalty Cup Carl 5 --reason late --round 3")


def test_a_penalty_at_a_knockouts_table_decides_who_goes_on(yatzy):
    yatzy("tournament new Cup Anna Bo Carl Dorte Erik Freja Gorm Hanne --system knockout")
    first, second, third, _fourth = seat_next(yatzy)["players"]
    yatzy("tournament record Cup 1 800 750 700 650")
    yatzy("tournament record Cup 2 800 750 700 650")
    yatzy(f"tournament penalty Cup {first} 101 --reason late")
    finalists = seat_next(yatzy)["players"]
    assert first not in finalists
    assert second in finalists
    assert third in finalists


def test_a_disqualified_champion_stands_last_everywhere(cup):
    play_the_final(cup)
    cup("tournament disqualify Cup Anna --reason 'loaded dice'")
    assert {name: row["place"] for name, row in cup.rows("Cup").items()} == {
        "Bo": 1,
        "Carl": 2,
        "Dorte": 3,
        "Anna": None,
    }
    assert "Disqualified: Anna (loaded dice)" in cup("standings Cup").out
    assert "is disqualified" in cup.refused("tournament withdraw Cup Anna")
    with Server(cup) as server:
        assert "Anna <small>disqualified" in server.get("/projector/Cup").text
        assert "Anna is disqualified" in server.get("/entrants/Cup/1").text
    cup("tournament new Open Anna Bo --rounds 1 --final 0")
    cup("tournament next Open")
    cup("record --game 4 Anna=600 Bo=700")
    series = {row["player"]: row["points"] for row in cup.json("standings Cup Open")["rows"]}
    assert series == {"Bo": 200, "Carl": 50, "Anna": 0, "Dorte": 0}
    cup("tournament disqualify Cup Anna --undo")
    assert champions(cup) == ["Anna"]


def test_a_disqualified_finalist_gives_way_to_the_next(cup):
    cup("tournament next Cup")
    assert "yatzy tournament cancel Cup" in cup("tournament disqualify Cup Anna --reason cheating").err
    cup("tournament cancel Cup")
    assert sorted(seat_next(cup)["players"]) == ["Bo", "Carl"]


def test_a_table_plays_on_without_someone_who_is_disqualified(yatzy):
    def gone_from_the_table():
        return [player["name"] for player in yatzy.json("board --game 1")["players"] if player["left"]]

    yatzy("tournament new Cup Anna Bo Carl --rounds 2")
    yatzy("tournament next Cup")
    assert "needs its reason" in yatzy.refused("tournament disqualify Cup Bo", status=2)
    yatzy("tournament disqualify Cup Bo --reason cheating")
    assert gone_from_the_table() == ["Bo"]
    yatzy("tournament disqualify Cup Bo --undo")
    assert gone_from_the_table() == []
    yatzy("tournament disqualify Cup Bo --reason cheating")
    assert gone_from_the_table() == ["Bo"]
    assert "is disqualified" in yatzy.refused("tournament join Cup Bo")
    yatzy("record --game 1 Anna=700 Carl=600")
    assert sorted(seat_next(yatzy)["players"]) == ["Anna", "Carl"]

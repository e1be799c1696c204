"""Tournaments in rounds and knockouts, from the entries to the champion."""

import pytest
from helpers import write


def names(count):
    return [f"P{number}" for number in range(1, count + 1)]


def by_number(name):
    """The higher the number, the better the player: P1 has a total of 601, P2 of 602 and so on."""
    return f"{200 + int(name[1:])},200,200"


def play_round(yatzy, score=by_number):
    seated = yatzy.json("tournament next Cup")["rounds"][0]
    record_results(yatzy, seated, score)
    return seated


def record_results(yatzy, seated, score=by_number):
    for table in seated["tables"]:
        yatzy(f"record --game {table['game']}", *(f"{name}={score(name)}" for name in table["players"]))


def everyone(seated):
    return sorted(name for table in seated["tables"] for name in table["players"])


def game_of(seated, name):
    return next(table["game"] for table in seated["tables"] if name in table["players"])


def test_a_whole_tournament_in_rounds(as_typed, yatzy):
    yatzy("tournament new Cup --rounds 2 --seed 1", *names(13))
    first = yatzy.json("tournament next Cup")["rounds"][0]
    assert [len(table["players"]) for table in first["tables"]] == [4, 3, 3, 3]
    assert "4 tables have no result" in yatzy.refused("tournament next Cup")
    assert len(yatzy.json("tournament status Cup")["tables_out"]) == 4
    record_results(yatzy, first)
    yatzy("tournament join Cup P14")
    yatzy("tournament withdraw Cup P13")
    assert yatzy.json("tournament seating Cup")["rounds"] == [first]
    assert everyone(play_round(yatzy)) == sorted([*names(12), "P14"])
    yatzy("tournament penalty Cup P9 2 --reason late")
    tie = yatzy.refused("tournament next Cup")
    assert "P8 and P9 are tied on 1216 for 1 seat" in tie
    assert "yatzy tournament rolloff Cup" in tie
    assert "winners of one tie" in yatzy.refused("tournament rolloff Cup P1")
    yatzy("tournament rolloff Cup p8")

    final = play_round(yatzy, {"P8": "300,200,200", "P10": "200,200,200", "P11": "200,200,200", "P12": "310,0,0"}.get)
    assert final["final"] is True
    assert everyone(final) == ["P10", "P11", "P12", "P8"]
    table = yatzy.json("standings Cup")
    rows = yatzy.rows("Cup")
    assert table["kind"] == "tournament"
    assert table["finished"] is True
    assert table["champions"] == ["P8"]
    assert table["column_winners"] == ["P12"]
    assert [(name, row["place"]) for name, row in rows.items()][:5] == [
        ("P8", 1),
        ("P10", 2),
        ("P11", 2),
        ("P12", 4),
        ("P9", 5),
    ]
    assert rows["P9"]["rounds"] == [609, 609]
    assert rows["P9"]["penalty"] == 2
    assert rows["P9"]["total_sum"] == 609 + 609 - 2
    assert rows["P9"]["final_total"] is None
    assert rows["P9"]["points"] is None
    assert rows["P13"]["rounds"] == [613, None]
    assert rows["P13"]["withdrawn"] is True
    assert rows["P14"]["rounds"] == [None, 614]
    assert "is finished" in yatzy.refused("tournament next Cup")
    assert yatzy.json("stats P8")["games"] == 3
    for form in ("text", "markdown", "html"):
        assert "Champion: P8" in yatzy(f"standings Cup --format {form}").out
    assert "P9,609,609,2,1216" in yatzy("standings Cup --format csv").out
    assert "own order" in yatzy.refused("standings Cup --min-games 1")

    warning = yatzy(f"record --game {game_of(first, 'P1')} P1=300,300,300").err
    assert "P1 should have gone through. P8 should not have gone through." in warning
    assert yatzy.json("tournament seating Cup")["rounds"] == [final]


def test_a_knockout_of_90_takes_six_rounds_and_ranks_by_how_far_each_came(yatzy):
    yatzy("tournament new Cup --system knockout", *names(90))
    rounds = []
    while not yatzy.json("standings Cup")["finished"]:
        rounds.append(play_round(yatzy))
    assert [len(everyone(seated)) for seated in rounds] == [90, 48, 24, 12, 8, 4]
    assert [seated["final"] for seated in rounds] == [False, False, False, False, False, True]
    rows = yatzy.rows("Cup")
    assert list(rows)[:2] == ["P90", "P89"]
    for seated in rounds:
        still_in = everyone(seated)
        assert all(rows[name]["place"] <= len(still_in) for name in still_in)


def test_a_knockout_with_a_latecomer_a_tie_and_a_withdrawal(yatzy):
    yatzy("tournament new Cup --system knockout", *names(9))
    yatzy("tournament next Cup")
    yatzy("tournament join Cup P10 --table 3")
    first = yatzy.json("tournament seating Cup")["rounds"][0]
    table_1, table_2, table_3 = (table["players"] for table in first["tables"])
    scores = dict(zip(table_1, [900, 700, 700], strict=True))
    scores |= zip(table_2, [900, 800, 600], strict=True)
    scores |= zip(table_3, [900, 800, 600, 500], strict=True)
    record_results(yatzy, first, scores.get)
    third_at_table_2 = table_2[2]
    third_at_table_3 = table_3[2]
    last_at_table_3 = table_3[3]

    # The tie for second at the first table needs no roll-off, since both go on; the one for the last seat does.
    tie = yatzy.refused("tournament next Cup")
    assert third_at_table_2 in tie
    assert third_at_table_3 in tie
    assert "700" not in tie
    yatzy("tournament rolloff Cup", third_at_table_3)
    yatzy("tournament rolloff Cup --undo")
    yatzy("tournament withdraw Cup", third_at_table_3)

    second = play_round(yatzy)
    assert everyone(second) == sorted(table_1 + table_2 + table_3[:2])
    assert "too late" in yatzy.refused("tournament join Cup P11")
    assert f"{last_at_table_3} should have gone through" in yatzy(f"record --game 3 {last_at_table_3}=850").err
    assert play_round(yatzy)["final"]
    assert len(yatzy.json("standings Cup")["champions"]) == 1


def test_a_seed_gives_one_plan_and_the_rounds_are_seated_by_it(yatzy):
    yatzy("tournament new Cup --seed 7 --rounds 5", *names(16))
    plan = yatzy.json("tournament seating Cup --all")
    yatzy("tournament new Again --seed 7 --rounds 5", *names(16))
    assert yatzy.json("tournament seating Again --all")["rounds"] == plan["rounds"]
    assert plan["repeats"] == 0
    assert plan["rounds"][4]["tables"][0]["game"] is None
    assert "yatzy tournament next" in yatzy.refused("tournament seating Cup")

    seated = play_round(yatzy)["tables"]
    planned = plan["rounds"][0]["tables"]
    assert [table["players"] for table in seated] == [table["players"] for table in planned]
    assert "Find your table" in yatzy("tournament seating Cup").out
    yatzy("tournament withdraw Cup P1")
    assert yatzy.json("tournament status Cup")["repeats"] == 0


def test_a_field_too_small_to_avoid_repeats_is_told_so(yatzy):
    assert "pairs of opponents are repeated" in yatzy("tournament new Tight --rounds 3", *names(12)).out


def test_a_score_never_goes_to_a_longer_name(yatzy):
    yatzy("tournament new Cup Bo Bodil Anna Carl Dorte Erik --table-size 2 --rounds 5 --final 0 --seed 1")
    seated = yatzy.json("tournament next Cup")["rounds"][0]
    bo = game_of(seated, "Bo")
    bodil = game_of(seated, "Bodil")
    assert bo != bodil
    for line in ("score Bo c 20", "record Bo=700"):
        assert f"Bo sits at table {bo}, which is game {bo}" in yatzy.refused(f"{line} --game {bodil}")
    yatzy(f"score Bod c 20 --game {bodil}")


def test_a_tournaments_game_gets_no_advice_and_cannot_be_deleted(yatzy):
    yatzy("tournament new Cup Anna Bo")
    yatzy("tournament next Cup")
    for line in ("hint 12345", "review", "board --forecast"):
        assert "no advice in a tournament" in yatzy.refused(f"{line} --game 1")
    assert "belongs to the tournament" in yatzy.refused("delete 1")


def test_every_change_can_be_taken_back(yatzy):
    yatzy("tournament new Cup", *names(7))
    yatzy("tournament next Cup")

    def state():
        return yatzy.json("standings Cup"), yatzy.json("tournament seating Cup")["rounds"], yatzy.json("games")

    before = state()
    for action, details in [
        ("join Cup P8", "--table 2"),
        ("withdraw Cup P1", ""),
        ("no-show Cup P2", ""),
        ("penalty Cup P3", "5 --reason x"),
    ]:
        yatzy(f"tournament {action} {details}")
        assert state() != before
        yatzy(f"tournament {action} --undo")
        assert state() == before
    assert "no free seat" in yatzy.refused("tournament join Cup P8 --table 1")
    assert "keeps a row" in yatzy.refused("tournament join Cup P1 --undo")


def test_a_no_show_misses_the_round(yatzy):
    yatzy("tournament new Cup P1 P2 P3 --rounds 1 --final 0")
    yatzy("tournament next Cup")
    yatzy("tournament no-show Cup P3")
    yatzy("record --game 1 P1=700 P2=700")
    assert yatzy.json("standings Cup")["champions"] == ["P1", "P2"]
    assert yatzy.rows("Cup")["P3"]["rounds"] == [None]


def test_a_round_without_results_can_be_cancelled_and_the_format_changed(yatzy):
    yatzy("tournament new Cup", *names(8))
    first = yatzy.json("tournament next Cup")["rounds"][0]
    yatzy(f"record --game 1 {first['tables'][0]['players'][0]}=700")
    assert "has results" in yatzy.refused("tournament cancel Cup")
    yatzy("undo --game 1")
    yatzy("tournament cancel Cup")
    assert yatzy.json("games")["games"] == []
    yatzy("tournament set Cup --rounds 1 --final 2")
    assert [table["game"] for table in play_round(yatzy)["tables"]] == [3, 4]
    assert everyone(play_round(yatzy)) == ["P7", "P8"]
    assert "cannot be deleted" in yatzy.refused("tournament delete Cup")


def test_a_format_that_cannot_be_played_is_refused(yatzy):
    assert "sit alone" in yatzy.refused("tournament new Cup Anna Bo Carl --table-size 2")
    assert "sit alone" in yatzy.refused("tournament new Cup Anna")
    assert "4 or more" in yatzy.refused("tournament new Cup Anna Bo Carl --table-size 3 --system knockout")


def test_a_league_and_a_tournament_cannot_share_a_name(yatzy):
    yatzy("record Anna=700 --league Friday")
    assert "already a league" in yatzy.refused("tournament new friday Anna Bo")
    yatzy("tournament new Cup Anna Bo")
    assert "already a tournament" in yatzy.refused("record Anna=700 --league CUP")
    yatzy("tournament delete Cup")
    assert yatzy.json("tournament list") == {"tournaments": [], "unreadable": []}


def test_two_entrants_cannot_be_merged(yatzy):
    yatzy("tournament new Cup Anna Bo")
    assert "both entered" in yatzy.refused("player merge Anna Bo")


def test_a_tournament_has_at_most_5000_entrants(yatzy):
    assert "at most 5000" in yatzy.refused("tournament new Cup", *names(5001))
    assert len(yatzy.json("tournament new Cup --rounds 1", *names(5000))["players"]) == 5000
    assert "at most 5000" in yatzy.refused("tournament join Cup Late")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        pytest.param("Anna Berg\nSøren Å\n", "utf-8", id="a_name_on_each_line"),
        pytest.param("\r\n Anna Berg \r\n\r\nSøren\xa0Å", "cp1252", id="stray_spaces_and_blank_lines_from_windows"),
        pytest.param("Navn\nAnna Berg\nSøren Å", "utf-8-sig", id="a_heading_after_a_byte_order_mark"),
        pytest.param(
            "Entries 2026\nNr;Klub;Spiller\n1;X;Anna Berg\n;;\n2;Y;Søren Å", "utf-16", id="a_title_and_an_empty_row"
        ),
        pytest.param("Email,First name,Last name\na@b,Anna,Berg\nc@d,Søren,Å", "utf-8", id="first_and_last_names"),
        pytest.param("1\tAnna Berg\tX\n2\tSøren Å\tY", "utf-8", id="tabs_and_no_heading"),
        pytest.param("Anna Berg, Søren Å", "utf-8", id="all_on_one_line"),
        pytest.param("Name,Fee\nAnna Berg,50\nSøren Å,50\nTotal,100", "utf-8", id="a_total_is_no_player"),
    ],
)
def test_names_are_found_in_a_file_of_any_usual_form(yatzy, text, encoding):
    made = yatzy.json("tournament new Cup --players-file", write("names.csv", text, encoding))
    assert made["players"] == ["Anna Berg", "Søren Å"]


def test_a_name_given_twice_names_both_lines(yatzy):
    message = yatzy.refused("tournament new Cup --players-file", write("names.txt", "Anna\nBo\n\nANNA\n"))
    assert "line 4: ANNA is also on line 1" in message


def test_an_old_name_never_becomes_a_prefix(yatzy):
    yatzy("record Robert=500")
    yatzy("tournament new Cup Bo Bodil Carl Carla")
    yatzy("tournament next Cup")
    yatzy("player merge Bo Robert")
    yatzy("player rename Carl Karl")
    game = yatzy.json("record --game 2 Bo=700 Carl=600")
    totals = {player["name"]: player["total"] for player in game["players"]}
    assert totals == {"Robert": 700, "Bodil": 0, "Karl": 600, "Carla": 0}
    yatzy("new-game Bodil Bo")
    assert yatzy.json("score Bo hus 28")["players"][1]["total"] == 28


def test_a_merge_of_an_entrant_can_be_taken_back(yatzy):
    yatzy("record Kept=500")
    yatzy("tournament new Cup P1 P2 P3")
    yatzy("tournament next Cup")
    yatzy("tournament join Cup Late")
    yatzy("player merge Late Kept")
    yatzy("tournament join Cup Kept --table 1")
    yatzy("record --game 2 P1=601 P2=602 P3=603 Kept=900")
    yatzy("player unmerge Late")
    assert yatzy.rows("Cup")["Late"]["rounds"] == [900]


def test_the_last_one_left_is_champion_and_so_is_the_better_of_two_no_shows(yatzy):
    yatzy("tournament new Cup P1 P2 P3 --rounds 1 --final 2")
    play_round(yatzy)
    yatzy("tournament withdraw Cup P2")
    yatzy("tournament withdraw Cup P3")
    assert yatzy.json("standings Cup")["champions"] == ["P1"]
    yatzy("tournament withdraw Cup P2 --undo")
    yatzy("tournament withdraw Cup P3 --undo")
    assert yatzy.json("standings Cup")["champions"] == []

    yatzy("tournament next Cup")
    yatzy("tournament no-show Cup P2")
    yatzy("tournament no-show Cup P3")
    assert yatzy.json("standings Cup")["champions"] == ["P3"]
    assert "no longer counts" in yatzy("tournament no-show Cup P1 --round 1").err


def test_a_roll_off_outlasts_a_withdrawal_and_can_follow_a_correction(yatzy):
    yatzy("tournament new Cup --rounds 1 --final 2", *names(5))
    first = play_round(yatzy, {"P1": 900, "P2": 600, "P3": 600, "P4": 600, "P5": 500}.get)
    yatzy("tournament rolloff Cup P2")
    yatzy("tournament withdraw Cup P4")
    assert everyone(play_round(yatzy)) == ["P1", "P2"]
    assert "too late" in yatzy.refused("tournament join Cup P4")
    assert "yatzy tournament rolloff" in yatzy(f"record --game {game_of(first, 'P5')} P5=600").err
    assert yatzy("tournament rolloff Cup P2").err == ""


def test_a_file_of_names_says_its_encoding_and_the_names_that_show_it(yatzy):
    said = yatzy("tournament new Cup --players-file", write("names.txt", "Anna Berg\nSøren Kjær", "cp1252")).err
    assert "names.txt: Encoding: cp1252 (--encoding sets another)\nnames.txt: Players: Søren Kjær and Anna Berg" in said

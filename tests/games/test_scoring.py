import pytest
from helpers import STANDARD, scratch, turns
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

FIRST_SEAT = 0
SECOND_SEAT = 1


@pytest.mark.parametrize(
    ("typed", "field", "column", "points"),
    [
        ("hus 66655", "full_house", 1, 28),
        ("Full-House.2 6 6 6 5 5", "full_house", 2, 28),
        ("fullhouse 6,6,6,5,5 --column 3", "full_house", 3, 28),
        ("66655 hus.2", "full_house", 2, 28),
        ("anna 66655 full house", "full_house", 1, 28),
        ("2 par 20", "two_pairs", 1, 20),
        ("'2 par.3' 20", "two_pairs", 3, 20),
        ("An 3e 55521", "three_of_a_kind", 1, 15),
        ("4.3 55126/55444/44412", "fours", 3, 12),
        ("4 -4", "fours", 1, 8),
        ("4 −4", "fours", 1, 8),
        ("4 - 4", "fours", 1, 8),
        ("6 -18", "sixes", 1, 0),
        ("firere +4", "fours", 1, 16),
        ("4 ok", "fours", 1, 12),
        ("4 OK", "fours", 1, 12),
        ("4 v", "fours", 1, 12),
        ("4 ✓", "fours", 1, 12),
        ("4 +0", "fours", 1, 12),
        ("4 0", "fours", 1, 0),
        ("4 -", "fours", 1, 0),
        ("y -", "yatzy", 1, 0),
        ("1 1 1 1 1 1", "ones", 1, 5),
        ("stor 23456", "large_straight", 1, 20),
        ("fuldt hus 66655", "full_house", 1, 28),
        ("lille straight 54321", "small_straight", 1, 15),
    ],
)
def test_every_form_of_an_entry_fills_the_right_box(game, typed, field, column, points):
    game(f"score {typed}")
    assert game.box(FIRST_SEAT, field, column) == points


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("hus 25", "nearest possible are 24 and 26"),
        ("hus 6665", "That is 4 dice"),
        ("hus 6 6 6 5 5 5", "That is 6 dice"),
        ("hus 66657", "cannot be 7"),
        ("hsu 6 6 6 5 5", "Did you mean Hus?"),
        ("Anna hsu 28", "no field called “hsu”"),
        ("Anna chanse", "no field called “chanse”"),
        ("Ana hus 28", "Did you mean Anna?"),
        ("Ase hus 28", "Did you mean Åse?"),
        ("ls 15", "ambiguous"),
        ("ss 15", "ambiguous"),
        ("hus.4 28", "columns are 1 to 3"),
        ("hus.1 28 --column 2", "Give only one"),
        ("hus +4", "marks belong in the groundplay"),
        ("4 +3", "Its marks are −12, −8, −4, ✓, +4 or +8"),
        ("hus many", "is not a value"),
        ("hus", "both a box and a value"),
    ],
)
def test_a_refusal_names_the_cause(game, typed, said):
    assert said in game.refused(f"score {typed}")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        pytest.param("Anna Berg", "both a box and a value", id="the_name_alone"),
        pytest.param("Anna Berg 20", "both a box and a value", id="no_box"),
        pytest.param("Anna Berg chanse", "no field called “chanse”", id="a_misspelt_field"),
        pytest.param("Husum chanse.2", "no field called “chanse”", id="a_misspelt_field_with_its_column"),
        pytest.param("hus many", "is not a value", id="a_field_that_begins_a_name"),
        pytest.param("Bo h 2o", "is not a value", id="a_field_that_begins_a_surname"),
    ],
)
def test_a_refusal_does_not_blame_a_players_name(yatzy, typed, said):
    yatzy("new-game 'Anna Berg' Husum 'Bo Hansen'")
    assert said in yatzy.refused(f"score {typed}")


def test_a_filled_box_says_where_the_field_is_empty(game):
    game("score Anna hus.2 28")
    message = game.refused("score Anna hus.2 66644")
    assert "already holds 28. It is empty in columns 1 and 3." in message
    suggested_command = message.split("yatzy ")[-1]
    game(suggested_command)
    assert game.box(FIRST_SEAT, "full_house", column=2) == 26


def test_two_readings_are_both_shown(yatzy):
    yatzy("new-game Bo 'Bo 2' 2")
    assert yatzy.json("score Bo 2 hus 28")["players"][1]["total"] == 28
    yatzy("new-game Anna '2 x'  --dice 6")
    message = yatzy.refused("score 2 x 3 ens 18")
    assert "Anna two_triples.1 18" in message
    assert '"2 x" three_of_a_kind.1 18' in message


def test_an_everyday_name_gives_way_to_a_fields_own(yatzy):
    yatzy("new-game Anna Fuller")
    anna, fuller = yatzy.json("score full house 28")["players"]
    assert anna["total"] == 28
    assert fuller["total"] == 0


def test_a_player_is_found_by_any_spelling_that_fits_only_them(yatzy):
    yatzy("new-game Bodil Bo 'Anna Marie' Åse Ase")
    meant_by = {
        "bo": "Bo",
        "Bod": "Bodil",
        "anna  marie": "Anna Marie",
        "A\N{COMBINING RING ABOVE}SE": "Åse",
        "ase": "Ase",
    }
    for typed, name in meant_by.items():
        players = yatzy.json(f"score {typed} c 20")["players"]
        totals = {player["name"]: player["total"] for player in players}
        assert totals[name] == 20
        assert list(totals) == ["Bodil", "Bo", "Anna Marie", "Åse", "Ase"]
    assert "Bodil or Bo" in yatzy.refused("score B c 20")
    assert "given twice" in yatzy.refused("new-game Anna ' ANNA '")
    assert "Bodli is new. Do you mean Bodil?" in yatzy.refused("new-game Bodli")


def test_a_score_says_what_it_wrote_and_warns_of_likely_slips(game):
    assert game("score 4.2 44123").out.splitlines() == [
        "Anna, Fours in column 2: −4 (8 points)",
        "Column 2: balance −4. The bonus needs +4 from the other boxes.",
        "Anna has 8. Next: Søren",
    ]
    assert game("score 4 4").err == "4 points is written −8. For four Fours: yatzy correct Søren 4.1 +4\n"
    assert "does not fit" in game("score y 12345").err
    assert "out of turn" in game("score Åse c 20").err
    assert game.json("board")["next_player"] == "Anna"


def test_a_bonus_is_announced_only_in_the_turn_that_wins_or_loses_it(yatzy):
    yatzy("new-game Anna")
    first_column = ["6 30", "5 25", "4 8", "3 9"]
    second_column = ["6 0", "5 0", "4 0"]
    said = {entry: yatzy(f"score {entry}").out for entry in first_column + second_column}
    assert [entry for entry in said if "Bonus won" in said[entry]] == ["4 8"]
    assert [entry for entry in said if "Bonus lost" in said[entry]] == ["5 0"]


def test_a_finished_game_has_winners_and_can_still_be_mended(yatzy):
    yatzy("new-game Anna Bo")
    chance_by_column = {"Anna": [30, 5, 5], "Bo": [20, 20, 20]}
    for field in STANDARD.fields:
        for column in range(3):
            for name in ("Anna", "Bo"):
                points = chance_by_column[name][column] if field.id == "chance" else 0
                last_turn = yatzy(f"score {name} {field.id} {points}")
    assert "Highest total: Bo, 60\nHighest column: Anna, 30" in last_turn.out
    game = yatzy.json("board")
    assert game["finished"] is True
    assert game["next_player"] is None
    assert game["winners"] == {"total": ["Bo"], "column": ["Anna"]}
    assert "is finished" in yatzy.refused("score c 20")

    tied = yatzy.json("correct Anna c.2 25")
    anna, bo = tied["players"]
    assert anna["place"] == bo["place"] == 1
    assert anna["column_place"] == 1
    assert bo["column_place"] == 2
    assert not yatzy.json("clear Anna c.2")["finished"]
    assert yatzy.json("undo") == tied


def test_the_json_of_a_game(yatzy):
    yatzy("new-game Anna Bo --date 24.12.2026")
    game = yatzy.json("score 4 -4")
    column = game["players"][0]["columns"][0]
    ones, twos, threes, fours, *other_boxes = column.pop("boxes").values()
    assert fours == 8
    assert [ones, twos, threes, *other_boxes] == [None] * 14
    assert column == {"groundplay": 8, "balance": -4, "bonus": 0, "bonus_status": "open", "total": 8, "repeat_bonus": 0}
    assert game["date"] == "2026-12-24"
    assert game["league"] is None
    assert game["next_player"] == "Bo"
    assert game["winners"] == {"total": [], "column": []}


def test_correct_needs_to_know_the_box(game):
    assert "is empty" in game.refused("correct Anna hus 28")
    game("score Anna hus.2 28")
    assert "whose box" in game.refused("correct hus 27")
    assert "It was 28." in game("correct Anna hus 27").out
    game("score Anna hus 7")
    assert "h.1 or h.2" in game.refused("correct Anna hus 28")


def test_an_entry_moves_to_another_box_or_player_where_it_fits(game):
    game("score hus 66655")
    game("move Anna hus to 3k.2")
    assert game.box(FIRST_SEAT, "full_house") is None
    assert game.box(FIRST_SEAT, "three_of_a_kind", column=2) == 18
    game("move Anna 3k to Søren")
    assert game.box(SECOND_SEAT, "three_of_a_kind") == 18
    assert game.json("board")["next_player"] == "Anna"
    game("score c 29")
    assert "No throw scores 29" in game.refused("move Anna c til Åse hus")
    assert "already holds" in game.refused("move Søren 3k to Anna c.1")


def test_players_can_join_late_and_leave_early(yatzy):
    yatzy("new-game Anna Bo --rules classic")
    yatzy("score c 20")
    yatzy("join Typo")
    assert len(yatzy.json("join Typo --undo")["players"]) == 2
    yatzy("join Carl")
    assert "has scored" in yatzy.refused("join Anna --undo")
    assert yatzy.json("leave Bo")["next_player"] == "Carl"
    assert "Bo is marked as a no-show" in yatzy.refused("score Bo c 20")

    players = yatzy.json("record --game 1 Anna=200 Carl=210")["players"]
    assert {player["name"]: player["left"] for player in players} == {"Anna": False, "Bo": True, "Carl": False}
    assert [player["place"] for player in players] == [2, None, 1]
    assert [player["column_place"] for player in players] == [None, None, None]
    assert yatzy.json("leave Bo --undo")["next_player"] == "Bo"


def test_a_score_without_a_game_is_refused_and_makes_no_store(yatzy):
    assert "no current game" in yatzy.refused("score c 20")
    assert not yatzy.store.exists()


def test_a_deleted_game_keeps_its_id_and_can_be_restored_and_resumed(yatzy):
    yatzy("new-game Anna")
    yatzy("new-game Bo")
    yatzy("delete 2")
    assert "yatzy restore 2" in yatzy.refused("board")
    assert yatzy.json("new-game Carl")["id"] == 3
    assert [game["id"] for game in yatzy.json("games")["games"]] == [1, 3]
    yatzy("restore 2")
    yatzy("resume 2")
    assert yatzy.json("score c 20")["players"][0]["name"] == "Bo"
    assert "no game 9" in yatzy.refused("resume 9")


def test_undo_asks_which_game(game):
    game("score c 20")
    game("record Anna=700 Bo=600")
    message = game.refused("undo")
    assert "yatzy undo --game 1" in message
    assert "yatzy undo --game 2" in message
    game("resume 1")
    assert game.json("undo")["players"][0]["total"] == 0
    assert "nothing to take back" in game.refused("undo")


def test_a_new_game_tells_of_the_unfinished_one(game):
    game("score c 20")
    assert "yatzy play --game 1" in game("new-game Anna").err


def test_the_log_shows_the_throws_and_what_was_taken_back(game):
    game("play", stdin="4 55126/55444/44412\ncorrect Anna 4 +4\nundo")
    lines = game("log").out.splitlines()
    assert "✓ (12 points)  55126/55444/44412" in lines[1]
    assert lines[2].endswith("(taken back)")
    assert [(entry["kind"], entry["undone"]) for entry in game.json("log")["entries"]] == [
        ("score", False),
        ("correct", True),
        ("undo", False),
    ]


@pytest.mark.parametrize(
    ("players", "blocks"),
    [
        pytest.param(["Anna", "李小龍", "Zoe\N{COMBINING DIAERESIS}", "W" * 40], 1, id="wide_and_long_names"),
        pytest.param(["A", "B", "C", "D", "E", "F", "G", "H", "I"], 3, id="nine_players_take_three_blocks"),
    ],
)
def test_the_board_fits_and_lines_up(yatzy, players, blocks):
    yatzy("new-game", *players)
    yatzy("play", stdin="4 0\ny 0")
    lines = yatzy("board").out.splitlines()
    assert max(map(wcswidth, lines)) <= 80
    places_of_the_last_bar = {wcswidth(line.rpartition("│")[0]) for line in lines if "│" in line}
    assert len(places_of_the_last_bar) == 1

    fours_rows = [line for line in lines if line.startswith("Fours")]
    first_players_fours = fours_rows[0].split()[2:5]
    assert first_players_fours == ["−12", "·", "·"]

    yatzy_rows = [line for line in lines if line.startswith("Yatzy")]
    assert len(yatzy_rows) == blocks
    second_players_yatzy = yatzy_rows[0].split("│")[2].split()
    assert second_players_yatzy == ["×", "·", "·"]


SOME_TURNS = list(turns(players=1))[:20]
SOME_MENDING = ["correct Anna 1.1 5", "clear Bo 2.1", "move Anna 1.1 to Bo", "move Bo 2 to c.3"]
changes = st.sampled_from(SOME_TURNS + SOME_MENDING)


@given(st.lists(changes, max_size=12))
def test_an_undo_gives_back_the_game_before_it(lines):
    with scratch() as yatzy:
        history = [yatzy.json("new-game Anna Bo")]
        for line in lines:
            if yatzy.run("play", stdin=line).status == 0:
                history.append(yatzy.json("board"))
        for before in reversed(history[:-1]):
            assert yatzy.json("undo") == before


def test_a_move_to_a_player_who_has_a_fields_name(yatzy):
    yatzy("new-game Anna Chance")
    yatzy("score hus 66655")
    cause, to_the_player, to_the_field = yatzy.refused("move Anna hus to Chance").splitlines()
    assert "both a player and a field" in cause
    yatzy(f"move Anna hus to {to_the_player}")
    assert yatzy.box(SECOND_SEAT, "full_house") == 28
    yatzy("undo")
    yatzy(f"move Anna hus to {to_the_field}")
    assert yatzy.box(FIRST_SEAT, "chance") == 28

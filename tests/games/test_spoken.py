"""What people say at the table."""

import datetime

import pytest

from yatzy_cli.base.vocabulary import words_for
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.names import Ref
from yatzy_cli.core.notation.dates import parse_date
from yatzy_cli.core.notation.entries import EntryReader
from yatzy_cli.core.notation.turns import EntryMaker
from yatzy_cli.exchange.rule_files import load_rules

SEATS = {"Anna": 0, "Bo": 1}

# Each row holds what is typed in Anna's turn, and then the player, field, column and points that it means.
SPOKEN_ENTRIES = [
    ("stor", "Anna", "large_straight", 1, 20),
    ("lille.2", "Anna", "small_straight", 2, 15),
    ("yatzy", "Anna", "yatzy", 1, 50),
    ("Bo hi", "Bo", "large_straight", 1, 20),
    ("stor straight 3", "Anna", "large_straight", 3, 20),
    ("Bo yatzy i kolonne 2", "Bo", "yatzy", 2, 50),
    ("tre seksere", "Anna", "sixes", 1, 18),
    ("Bo 4 femmere i anden kolonne", "Bo", "fives", 2, 20),
    ("two fours", "Anna", "fours", 1, 8),
    ("seksere plus 6", "Anna", "sixes", 1, 24),
    ("firere minus 4", "Anna", "fours", 1, 8),
    ("par i seksere", "Anna", "one_pair", 1, 12),
    ("three of a kind of fives", "Anna", "three_of_a_kind", 1, 15),
    ("28 i hus", "Anna", "full_house", 1, 28),
    ("en stor", "Anna", "large_straight", 1, 20),
    ("hus anden kolonne 28", "Anna", "full_house", 2, 28),
    ("streg enerne", "Anna", "ones", 1, 0),
    ("yatzy!", "Anna", "yatzy", 1, 50),
    ("big", "Anna", "large_straight", 1, 20),
    ("streg yatzy", "Anna", "yatzy", 1, 0),
    ("yatzy streg", "Anna", "yatzy", 1, 0),
    ("strike hus.3", "Anna", "full_house", 3, 0),
    ("Bo streg 2 par", "Bo", "two_pairs", 1, 0),
    ("streg Bo stor 2", "Bo", "large_straight", 2, 0),
    ("Streg ettere", "Anna", "ones", 1, 0),
    ("hus 2 streg", "Anna", "full_house", 2, 0),
    ("h2 66655", "Anna", "full_house", 2, 28),
    ("66655 h2", "Anna", "full_house", 2, 28),
    ("66655 hus 3", "Anna", "full_house", 3, 28),
    ("2p3 20", "Anna", "two_pairs", 3, 20),
    ("hus 2 28", "Anna", "full_house", 2, 28),
    ("hus 2 66655", "Anna", "full_house", 2, 28),
    ("hus kolonne 2 28", "Anna", "full_house", 2, 28),
    ("hus søjle 2 28", "Anna", "full_house", 2, 28),
    ("hus 28 i kolonne 2", "Anna", "full_house", 2, 28),
    ("hus kolonne 2 6 6 6 5 5", "Anna", "full_house", 2, 28),
    ("full house column 2 28", "Anna", "full_house", 2, 28),
    ("Bo full house in col3 28 pts", "Bo", "full_house", 3, 28),
    ("4 2 -4", "Anna", "fours", 2, 8),
    ("6'ere 66612", "Anna", "sixes", 1, 18),
    ("6’ere 2 ok", "Anna", "sixes", 2, 18),
    ("6ere +6", "Anna", "sixes", 1, 24),
    ("6s ok", "Anna", "sixes", 1, 18),
    ("6's.3 ok", "Anna", "sixes", 3, 18),
    ("sekser flueben", "Anna", "sixes", 1, 18),
    ("Bo femmer.2 -5", "Bo", "fives", 2, 10),
]


@pytest.mark.parametrize(("typed", "player", "field", "column", "points"), SPOKEN_ENTRIES)
def test_score_takes_an_entry_as_it_is_spoken(yatzy, typed, player, field, column, points):
    yatzy("new-game Anna Bo")
    yatzy("score", *typed.split())
    assert yatzy.box(SEATS[player], field, column) == points
    assert yatzy.json("log")["entries"][-1]["kind"] == "score"


@pytest.mark.parametrize(("typed", "player", "field", "column", "points"), SPOKEN_ENTRIES)
def test_the_prompt_takes_an_entry_as_it_is_spoken(yatzy, typed, player, field, column, points):
    yatzy("new-game Anna Bo")
    yatzy("play", stdin=typed)
    assert yatzy.box(SEATS[player], field, column) == points
    assert yatzy.json("log")["entries"][-1]["kind"] == "score"


@pytest.mark.parametrize(("typed", "player", "field", "column", "points"), SPOKEN_ENTRIES)
def test_correct_takes_an_entry_as_it_is_spoken(yatzy, typed, player, field, column, points):
    yatzy("new-game Anna Bo")
    yatzy(f"score {player} {field}.{column} 11234")
    correction = typed if player in typed else f"{player} {typed}"
    yatzy("correct", *correction.split())
    assert yatzy.box(SEATS[player], field, column) == points
    assert yatzy.json("log")["entries"][-1]["kind"] == "correct"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("hus 2 25", "nearest possible are 24 and 26"),
        ("h2 25", "nearest possible are 24 and 26"),
        ("h4 28", "columns are 1 to 3"),
        ("stor.4", "columns are 1 to 3"),
        ("hus 2 2 2 3 3 3", "That is 6 dice"),
        ("h2 28 --column 3", "Give only one"),
        ("stor 15", "No throw scores 15"),
        ("h2", "both a box and a value"),
        ("streg", "both a box and a value"),
        ("Anna streg", "both a box and a value"),
        ("yatyz", "Did you mean Yatzy?"),
    ],
)
def test_a_refusal_names_the_cause(game, typed, said):
    assert said in game.refused(f"score {typed}")


def test_a_name_that_is_also_a_word_is_never_guessed(yatzy):
    yatzy("new-game Anna Streg")
    assert "more than one way" in yatzy.refused("score streg yatzy")


def test_a_box_to_move_or_clear_is_said_in_the_same_ways(game):
    game("score h2 28")
    game("move Anna hus kolonne 2 til h3")
    assert game.box(SEATS["Anna"], "full_house", 3) == 28
    game("clear Anna hus 3")
    assert game.box(SEATS["Anna"], "full_house", 3) is None


@pytest.mark.parametrize(
    ("line", "status"),
    [
        pytest.param("score streg 20", 1, id="a_word_for_striking_in_place_of_a_field"),
        pytest.param("score xyzzy 20", 1, id="an_unknown_field"),
        pytest.param("board --season 1", 2, id="an_unknown_flag"),
        pytest.param("stats Bent", 1, id="an_unknown_player"),
        pytest.param("kaffe", 2, id="an_unknown_command"),
    ],
)
def test_nothing_is_suggested_when_nothing_is_close(game, line, status):
    assert "Did you mean" not in game.refused(line, status=status)


@pytest.mark.parametrize("rules", ["standard", "maxi"])
def test_every_name_of_a_field_can_be_typed(rules):
    players = (Ref("a", "Anna"), Ref("b", "Bo"))
    state = GameState(Game(1, "a", None, load_rules(rules), players))
    for field in state.rules.fields:
        for name in (*field.spellings, *words_for("fields", field.id)):
            entry = EntryMaker(EntryReader(state)).score(f"Bo {name}.1 -".split(), None)
            assert entry.seat == SEATS["Bo"], name
            assert entry.field == field.id, name


def test_a_fields_own_name_goes_before_the_start_of_a_players(yatzy):
    yatzy("new-game Anna Fuller")
    yatzy("score full house 28")
    assert yatzy.box(SEATS["Anna"], "full_house") == 28


@pytest.mark.parametrize(
    ("typed", "date"),
    [
        ("18/12-26", "2026-12-18"),
        ("3/4-2026", "2026-04-03"),
        ("18. december 2026", "2026-12-18"),
        ("Dec 18 2026", "2026-12-18"),
        ("December 18th, 2026", "2026-12-18"),
        ("18.12.26", "2026-12-18"),
        ("18/12", "2026-12-18"),
        ("25/12", "2026-12-25"),
        ("26/12", "2025-12-26"),
        ("3.4.", "2026-04-03"),
        ("29/2", "2024-02-29"),
        ("den 6. maj", "2026-05-06"),
        ("fredag", "2026-12-25"),
        ("Friday", "2026-12-25"),
        ("lørdag", "2026-12-19"),
        ("i fredags", "2026-12-18"),
        ("last Tuesday", "2026-12-22"),
        ("fredag d. 18/12", "2026-12-18"),
        ("i går", "2026-12-24"),
        ("igår", "2026-12-24"),
    ],
)
def test_a_spoken_date_is_read_as_today_or_earlier(typed, date):
    today = datetime.date(2026, 12, 25)  # It is a Friday.
    assert parse_date(typed, today).isoformat() == date


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        pytest.param("3/4", "can be", id="april_or_march"),
        pytest.param("3/4/26", "can be", id="april_or_march_with_a_year"),
        pytest.param("31/2", "not a date", id="a_day_that_february_lacks"),
        pytest.param("mandag 18/12-26", "another day", id="the_wrong_weekday"),
        pytest.param("december", "not a date", id="a_month_alone"),
    ],
)
def test_an_unclear_or_impossible_date_is_refused(yatzy, typed, said):
    assert said in yatzy.refused("new-game Anna --date", typed)


def test_points_that_may_be_a_count_of_dice_say_how_to_type_that(game):
    assert "For four Twos: yatzy correct Anna 2.1 +2" in game.run("score twos 4").err

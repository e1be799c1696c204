"""Advice for a high score: how exact it is, and what `hint` and `review` say."""

import csv
import random
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from helpers import DATA, PERFECT, STANDARD, write

from yatzy_cli import Scorecard, load_rules
from yatzy_cli.adviser import Adviser, selfplay
from yatzy_cli.adviser.cards import POINTS
from yatzy_cli.base.places import user_folder

CLASSIC = load_rules("classic")
MEAN_OF_ONE_COLUMN = 248.44  # This is what perfect play scores on average.
PERFECT_COLUMN = 374
SMALL_RULES = """\
dice = 3
columns = 2
checkmark = 2
bonus = 20
fields = ["fives", "sixes", "one_pair", "chance", "yatzy"]
"""


@pytest.fixture(scope="module")
def adviser():
    return Adviser(STANDARD)


def dice_of(digits):
    return tuple(map(int, digits))


def is_best_first(options, measure):
    values = [option[measure] for option in options]
    return values == sorted(values, reverse=True)


def test_one_column_is_exact():
    adviser = Adviser(CLASSIC)
    assert adviser.expected_total(Scorecard(CLASSIC)) == pytest.approx(MEAN_OF_ONE_COLUMN, abs=0.005)
    positions = list(csv.DictReader((DATA / "one-column-values.csv").read_text().splitlines()))
    assert len(positions) == 120
    for position in positions:
        card = Scorecard(CLASSIC)
        for box in position["filled"].split():
            field, points = box.split("=")
            card = card.scored(field, 1, points=int(points))
        best = adviser.options(card, dice_of(position["dice"]), int(position["throws_left"]))[0]
        assert best.expected - card.total == pytest.approx(float(position["best_future_points"]), abs=0.001)


def test_three_columns_are_exact_when_one_is_left(adviser):
    card = Scorecard(STANDARD)
    for column in (1, 3):
        for field, throw in zip(STANDARD.index, PERFECT, strict=True):
            card = card.scored(field, column, dice_of(throw))
    assert adviser.expected_total(card) == pytest.approx(2 * PERFECT_COLUMN + MEAN_OF_ONE_COLUMN, abs=0.005)


def test_the_last_turns_agree_with_plain_recursion(yatzy):
    rules = load_rules(write("small.toml", SMALL_RULES))

    @cache
    def between_turns(card):
        return after_keeping(card, (), 2) if card.empty else card.total

    @cache
    def after_keeping(card, keep, throws_left):
        thrown = product(range(1, 7), repeat=rules.dice - len(keep))
        totals = [with_dice(card, tuple(sorted(keep + rest)), throws_left) for rest in thrown]
        return sum(totals) / len(totals)

    @cache
    def with_dice(card, dice, throws_left):
        totals = []
        if throws_left:
            for size in range(rules.dice + 1):
                totals += [after_keeping(card, keep, throws_left - 1) for keep in combinations(dice, size)]
        else:
            for field in rules.index:
                totals += [between_turns(card.scored(field, column, dice)) for column in card.empty_columns(field)]
        return max(totals)

    card = Scorecard(rules, [[10, None, 8, 9, 0], [None, 18, 12, None, 50]])
    best = Adviser(rules).options(card, (1, 5, 6))[0]
    assert best.expected == pytest.approx(with_dice(card, (1, 5, 6), throws_left=2), abs=0.001)


def check_the_forecast_in_play(adviser):
    """Play 60 games by the advice, and return their mean total. The forecast must hold early, midway and late."""
    aim = adviser._aim("total")
    turns = list(selfplay.play([aim], games=60, random=np.random.default_rng(5)))
    # Adding up what each turn's exact look ahead finds gives the mean result, without the dice's noise.
    surprises = [(turn.expected - aim.worth(turn.cards)).mean() for turn in turns]
    for start in (0, len(turns) // 2, len(turns) - 8):
        assert abs(sum(surprises[start:])) < 2
    first_forecast = aim.worth(turns[0].cards)[0]
    return first_forecast + sum(surprises)


def test_the_advice_is_strong_and_its_forecast_honest(adviser):
    mean_total = check_the_forecast_in_play(adviser)
    assert mean_total > 820


def test_the_forecast_is_honest_under_house_rules(yatzy):
    house_rules = load_rules(write("small.toml", SMALL_RULES))
    check_the_forecast_in_play(Adviser(house_rules))


def test_the_column_aim_raises_the_best_column(adviser):
    games = 60

    def best_columns(aim):
        aims = [adviser._aim(aim), adviser._aim("total")]
        *_earlier, last_turn = selfplay.play(aims, games, np.random.default_rng(6))
        return last_turn.after[..., POINTS].max(axis=1)

    for_the_total = best_columns("total")
    for_the_column = best_columns("column")
    standard_error = np.hypot(for_the_total.std(), for_the_column.std()) / games**0.5
    assert for_the_column.mean() - for_the_total.mean() > 4 * standard_error


def test_a_hint_lists_every_way_to_keep_the_dice(game):
    options = game.json("hint 1 3 3 5 6")["options"]
    keeps = [option["keep"] for option in options]
    assert len(keeps) == 2 * 3 * 2 * 2  # The 1, the 5 and the 6 are kept or not, and none, one or both of the 3s.
    assert [] in keeps
    assert [1, 3, 3, 5, 6] in keeps
    assert set(options[0]) == {"keep", "field", "column", "expected"}
    assert options[0]["field"] is None
    assert is_best_first(options, "expected")


def test_a_hint_after_the_last_throw_lists_every_empty_box(game):
    game("score yatzy.1 50")
    options = game.json("hint anna 66666 --throws-left 0")["options"]
    assert len(options) == 3 * 15 - 1
    assert options[0]["field"] == "yatzy"
    assert options[0]["keep"] is None
    assert is_best_first(options, "expected")


def test_a_hint_can_aim_for_the_best_column(game):
    game("score yatzy.1 50")
    options = game.json("hint Anna 66655 --throws-left 0 --aim column")["options"]
    assert options[0]["field"] == "full_house"
    assert options[0]["column"] == 1
    assert is_best_first(options, "expected_best_column")


def test_a_hint_at_the_prompt_takes_the_throws_left_and_the_aim_after_the_dice(game):
    game("score yatzy.1 50")
    assert "Keep all" in game("play", stdin="hint 23456 1").out
    for line in ("hint Anna 2 3 4 5 1 0 column", "hint 23451 --aim column --throws-left=0"):
        said = game("play", stdin=line).out
        assert "1 2 3 4 5, 0 throws left:\n" in said
        assert "Best column" in said
    assert "1 1 2 2 2, 2 throws left" in game("play", stdin="hint 2 2 2 1 1").out
    assert [player["total"] for player in game.json("board")["players"]] == [50, 0, 0]


def test_a_hint_needs_all_five_dice(game):
    assert "That is 4 dice" in game.refused("hint 1335")


def test_a_yatzy_raises_the_players_forecast(game):
    game("score yatzy.1 50")
    anna, soren, aase = game.json("board --forecast")["players"]
    assert anna["forecast"] > soren["forecast"] == aase["forecast"] > 820


def test_there_are_no_hints_for_seven_dice(yatzy):
    six_dice = yatzy("rules --rules six-dice --toml").out
    write("seven.toml", six_dice.replace("dice = 6", "dice = 7"))
    yatzy("new-game Anna --rules seven.toml")
    assert "too large" in yatzy.refused("hint 1234561")


def test_there_are_no_hints_where_throws_can_be_saved(yatzy):
    yatzy("new-game Anna --rules maxi")
    assert "can be saved" in yatzy.refused("hint 123456")


def test_a_damaged_cache_is_rebuilt(yatzy, monkeypatch, tmp_path):
    for name in ("XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "cache"))
    yatzy("new-game Anna --columns 1 --rules", write("small.toml", SMALL_RULES))
    advice = yatzy.json("hint 156")
    (file,) = user_folder(cache=True).iterdir()
    whole = file.read_bytes()
    emptied = b""
    cut_short = whole[:-99]
    partly_overwritten = whole[:4000] + b"\x7f" * 999 + whole[4999:]
    for damaged in (emptied, cut_short, partly_overwritten):
        file.write_bytes(damaged)
        assert yatzy.json("hint 156") == advice
        assert len(file.read_bytes()) == len(whole)
        assert file.read_bytes() != damaged


def annas_game_by_the_advice():
    """Return her full card, and her turns as they are typed, such as "Anna sixes 12466/66135/66623"."""
    adviser = Adviser(CLASSIC)
    card = Scorecard(CLASSIC)
    dice = random.Random(3)
    lines = []
    while card.empty:
        throws = []
        kept = ()
        for throws_left in (2, 1, 0):
            throw = kept + tuple(dice.choices(range(1, 7), k=5 - len(kept)))
            throws.append("".join(map(str, throw)))
            best = adviser.options(card, throw, throws_left)[0]
            kept = best.keep
        card = card.scored(best.field, 1, throw)
        lines.append(f"Anna {best.field} {'/'.join(throws)}")
    return card, lines


def test_a_review_tells_luck_from_mistakes(yatzy):
    annas_card, annas_turns = annas_game_by_the_advice()
    bos_turns = ["Bo ones 66666", "Bo chance 20", "Bo twos 66661/12345/22345"]
    yatzy("new-game Anna Bo --rules classic")
    yatzy("play", stdin="\n".join(annas_turns + bos_turns))
    anna, bo = yatzy.json("review")["players"]
    assert anna["lost"] == 0
    assert anna["luck"] == pytest.approx(annas_card.total - MEAN_OF_ONE_COLUMN, abs=0.005)
    assert bo["luck"] is None
    assert bo["turns_without_dice"] == 1
    assert bo["turns_without_keeps"] == 1
    assert bo["mistakes"][0]["better"]["field"] == "yatzy"
    throws_left_in_turn_three = {mistake["throws_left"] for mistake in bo["mistakes"] if mistake["turn"] == 3}
    assert throws_left_in_turn_three >= {2, 1}
    assert "Better: Write 50 in Yatzy" in yatzy("review").out

import csv
import random
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from helpers import DATA, PERFECT, STANDARD, write

from yatzy_cli import Scorecard, load_rules
from yatzy_cli.adviser import Adviser, selfplay
from yatzy_cli.base.places import user_folder

CLASSIC = load_rules("classic")
SMALL = 'dice = 3\ncolumns = 2\ncheckmark = 2\nbonus = 20\nfields = ["fives", "sixes", "one_pair", "chance", "yatzy"]'


@pytest.fixture(scope="module")
def adviser():
    return Adviser(STANDARD)


def test_one_column_is_exact():
    adviser = Adviser(CLASSIC)
    assert adviser.expected_total(Scorecard(CLASSIC)) == pytest.approx(248.44, abs=0.005)
    rows = list(csv.DictReader((DATA / "one-column-values.csv").read_text().splitlines()))
    assert len(rows) == 120
    for row in rows:
        card = Scorecard(CLASSIC)
        for field, points in (box.split("=") for box in row["filled"].split()):
            card = card.scored(field, 1, points=int(points))
        best = adviser.options(card, tuple(map(int, row["dice"])), int(row["throws_left"]))[0]
        assert best.expected - card.total == pytest.approx(float(row["best_future_points"]), abs=0.001)


def test_three_columns_are_exact_when_one_is_left(adviser):
    card = Scorecard(STANDARD)
    for column, (field, throw) in product((1, 3), zip(STANDARD.index, PERFECT, strict=True)):
        card = card.scored(field, column, tuple(map(int, throw)))
    assert adviser.expected_total(card) == pytest.approx(748 + 248.44, abs=0.005)


def test_the_end_agrees_with_plain_recursion(yatzy):
    rules = load_rules(write("small.toml", SMALL))

    @cache
    def between_turns(card):
        return after_keeping(card, (), 2) if card.empty else card.total

    @cache
    def after_keeping(card, keep, left):
        throws = [tuple(sorted(keep + rest)) for rest in product(range(1, 7), repeat=3 - len(keep))]
        return sum(with_dice(card, dice, left) for dice in throws) / len(throws)

    @cache
    def with_dice(card, dice, left):
        if left:
            return max(after_keeping(card, keep, left - 1) for size in range(4) for keep in combinations(dice, size))
        return max(between_turns(card.scored(f, c, dice)) for f in rules.index for c in card.empty_columns(f))

    card = Scorecard(rules, [[10, None, 8, 9, 0], [None, 18, 12, None, 50]])
    assert Adviser(rules).options(card, (1, 5, 6))[0].expected == pytest.approx(
        with_dice(card, (1, 5, 6), 2), abs=0.001
    )


@pytest.mark.parametrize("house", [False, True])
def test_the_advice_is_strong_and_its_forecast_honest(yatzy, adviser, house):
    aim = (Adviser(load_rules(write("small.toml", SMALL))) if house else adviser)._aim("total")
    turns = list(selfplay.play([aim], 60, np.random.default_rng(5)))
    # Adding up what each turn's exact look ahead finds gives the mean result, without the dice's noise.
    surprises = [(turn.expected - aim.worth(turn.cards)).mean() for turn in turns]
    for start in (0, len(turns) // 2, len(turns) - 8):
        assert abs(sum(surprises[start:])) < 2
    assert house or aim.worth(turns[0].cards)[0] + sum(surprises) > 820


def test_the_column_aim_raises_the_best_column(adviser):
    best = [
        list(selfplay.play([adviser._aim(aim), adviser._aim("total")], 60, np.random.default_rng(6)))[-1]
        .after[..., 2]
        .max(axis=1)
        for aim in ("total", "column")
    ]
    assert best[1].mean() - best[0].mean() > 4 * np.hypot(best[0].std(), best[1].std()) / 60**0.5


def test_hint(game):
    keeps = game.json("hint 1 3 3 5 6")["options"]
    assert len(keeps) == 24
    assert [] in [o["keep"] for o in keeps]
    assert [1, 3, 3, 5, 6] in [o["keep"] for o in keeps]
    assert set(keeps[0]) == {"keep", "field", "column", "expected"}
    assert keeps[0]["field"] is None
    game("score y.1 50")
    boxes = game.json("hint anna 66666 --throws-left 0")["options"]
    assert len(boxes) == 44
    assert boxes[0]["field"] == "yatzy"
    assert boxes[0]["keep"] is None
    aimed = game.json("hint Anna 66655 --throws-left 0 --aim column")["options"]
    assert aimed[0]["field"] == "full_house"
    assert aimed[0]["column"] == 1
    for options, key in ((keeps, "expected"), (boxes, "expected"), (aimed, "expected_best_column")):
        assert [o[key] for o in options] == sorted((o[key] for o in options), reverse=True)
    assert "Keep all" in game("play", stdin="hint 23456 1").out
    for line in ("hint Anna 2 3 4 5 1 0 column", "hint 23451 --aim column --throws-left=0"):
        assert "1 2 3 4 5, 0 throws left:\n" in (said := game("play", stdin=line).out)
        assert "Best column" in said
    assert "1 1 2 2 2, 2 throws left" in game("play", stdin="hint 2 2 2 1 1").out
    assert "That is 4 dice" in game.refused("hint 1335")
    forecasts = [player["forecast"] for player in game.json("board --forecast")["players"]]
    assert forecasts[0] > forecasts[1] == forecasts[2] > 820


@pytest.mark.parametrize(("rules", "said"), [("seven.toml", "too large"), ("maxi", "can be saved")])
def test_rules_that_cannot_be_solved(yatzy, rules, said):
    write("seven.toml", yatzy("rules --rules six-dice --toml").out.replace("dice = 6", "dice = 7"))
    yatzy(f"new-game Anna --rules {rules}")
    assert said in yatzy.refused("hint 123456" + "1" * ("seven" in rules))


def test_a_damaged_cache_is_rebuilt(yatzy, monkeypatch, tmp_path):
    for name in ("XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "cache"))
    yatzy("new-game Anna --columns 1 --rules", write("small.toml", SMALL))
    advice = yatzy.json("hint 156")
    (file,) = user_folder(cache=True).iterdir()
    whole = file.read_bytes()
    for damaged in (b"", whole[:-99], whole[:4000] + b"\x7f" * 999 + whole[4999:]):
        file.write_bytes(damaged)
        assert yatzy.json("hint 156") == advice
        assert len(file.read_bytes()) == len(whole)
        assert file.read_bytes() != damaged


def test_review(yatzy):
    adviser = Adviser(CLASSIC)
    card = Scorecard(CLASSIC)
    dice = random.Random(3)
    lines = []
    while card.empty:
        throws = []
        kept = ()
        for left in (2, 1, 0):
            throws.append(kept + tuple(dice.choices(range(1, 7), k=5 - len(kept))))
            best = adviser.options(card, throws[-1], left)[0]
            kept = best.keep
        card = card.scored(best.field, 1, throws[-1])
        lines.append(f"Anna {best.field} " + "/".join("".join(map(str, throw)) for throw in throws))
    yatzy("new-game Anna Bo --rules classic")
    yatzy("play", stdin="\n".join([*lines, "Bo 1 66666", "Bo c 20", "Bo 2 66661/12345/22345"]))
    anna, bo = yatzy.json("review")["players"]
    assert anna["lost"] == 0
    assert anna["luck"] == pytest.approx(card.total - 248.44, abs=0.005)
    assert bo["luck"] is None
    assert bo["turns_without_dice"] == 1
    assert bo["turns_without_keeps"] == 1
    assert bo["mistakes"][0]["better"]["field"] == "yatzy"
    assert {(m["turn"], m["throws_left"]) for m in bo["mistakes"]} >= {(3, 2), (3, 1)}
    assert "Better: Write 50 in Yatzy" in yatzy("review").out

"""The chances in the last turns, against endings that can be worked out by hand."""

import random
from itertools import product
from math import comb

import numpy as np
import pytest
from helpers import PERFECT, STANDARD
from test_winning import card_with

from yatzy_cli import Scorecard, load_rules
from yatzy_cli.adviser import Adviser
from yatzy_cli.adviser.cards import COLUMN, TOTAL

# These are the chances in one turn that is played for nothing else.
CHANCE_OF_A_YATZY = 0.046029
CHANCE_OF_A_STRAIGHT = 0.196829


@pytest.fixture(scope="module")
def adviser():
    return Adviser(STANDARD)


def in_columns(field, count):
    """Return that field's boxes in the first so many columns."""
    return [(field, column) for column in range(1, count + 1)]


def chance_of_more_hits(boxes, chance):
    """Return the chance that one player fills more of so many boxes than another."""
    by_hits = [comb(boxes, hits) * chance**hits * (1 - chance) ** (boxes - hits) for hits in range(boxes + 1)]
    equally_many = sum(chance_of_so_many**2 for chance_of_so_many in by_hits)
    return (1 - equally_many) / 2


@pytest.mark.parametrize("boxes", [1, 2, 3])
@pytest.mark.parametrize(
    ("field", "chance"),
    [
        pytest.param("yatzy", CHANCE_OF_A_YATZY, id="yatzy"),
        pytest.param("large_straight", CHANCE_OF_A_STRAIGHT, id="large_straight"),
    ],
)
def test_whoever_is_nine_behind_must_hit_more_often(adviser, field, chance, boxes):
    ahead = card_with((260, 230, 229), empty=in_columns(field, boxes))
    behind = card_with((220, 220, 270), empty=in_columns(field, boxes))
    assert ahead.total - behind.total == 9
    _chances_ahead, chances_behind = adviser.chances([ahead, behind])
    assert chances_behind[TOTAL] == pytest.approx(chance_of_more_hits(boxes, chance), abs=1e-4)


def test_bo_wins_the_column_if_he_gets_a_yatzy_and_anna_does_not(adviser):
    anna = card_with((280, 200, 200), empty=in_columns("yatzy", 2))
    bo = card_with((271, 200, 200), empty=in_columns("yatzy", 2))
    # Each would rather strike the other column first, so that both turns can give the Yatzy in the best one.
    at_least_one = 1 - (1 - CHANCE_OF_A_YATZY) ** 2
    _annas_chances, bos_chances = adviser.chances([anna, bo])
    assert bos_chances[COLUMN] == pytest.approx(at_least_one * (1 - at_least_one), abs=1e-4)


@pytest.mark.parametrize("players", [3, 4, 8, 20])
def test_any_number_of_players_share_a_tie(adviser, players):
    ahead = card_with((250, 250, 259), empty=[("yatzy", 1)])
    behind = card_with((250, 250, 250), empty=[("yatzy", 1)])
    pursuers = players - 1
    chances = adviser.chances([ahead] + [behind] * pursuers)
    nobody_gets_a_yatzy = (1 - CHANCE_OF_A_YATZY) ** players
    stays_ahead = CHANCE_OF_A_YATZY + nobody_gets_a_yatzy
    assert chances[0][TOTAL] == pytest.approx(stays_ahead, abs=1e-4)
    assert chances[-1][TOTAL] == pytest.approx((1 - stays_ahead) / pursuers, abs=1e-4)


def test_a_hint_gives_the_chances_that_the_player_has_after_following_it(adviser):
    ahead = card_with((260, 230, 229), empty=in_columns("yatzy", 3))
    behind = card_with((220, 220, 270), empty=in_columns("yatzy", 3))
    dice = (1, 2, 3, 4, 6)
    best = adviser.options(behind, dice, 0, aim="win", opponents=[ahead])[0]
    struck = behind.scored(best.field, best.column, dice)
    chances_afterwards = adviser.chances([struck, ahead])[0]
    assert (best.win_total, best.win_column) == pytest.approx(chances_afterwards, abs=1e-6)


def careless_ending(dice, players, boxes):
    """Return cards with so many boxes left, picked at random. The rest are alike, so that the game is close."""
    throws = [dice.choices(range(1, 7), k=5) for _throw in range(8)]
    full_column = [max(map(field.score, throws)) for field in STANDARD.fields]
    every_box = list(product(range(len(STANDARD.fields)), range(3)))
    cards = []
    for _player in range(players):
        columns = [full_column.copy() for _column in range(3)]
        for row, column in dice.sample(every_box, boxes):
            columns[column][row] = None
        cards.append(Scorecard(STANDARD, columns))
    return cards


@pytest.mark.parametrize(("seed", "players"), [(0, 2), (1, 3), (2, 2), (3, 3)])
def test_what_the_next_turn_leads_to_is_on_average_the_chance_that_is_shown(adviser, seed, players):
    cards = careless_ending(random.Random(seed), players, boxes=3)
    first, *others = cards
    tables = adviser._tables
    solution = adviser._table_chances.solve(tables.encode(cards), contests=2)
    mean_after_the_turn = np.zeros((players, 2))
    for column, outcome, chance in zip(solution.columns, solution.outcomes, solution.move_chances, strict=True):
        if chance > 1e-4:
            field = STANDARD.fields[tables.outcome_fields[outcome]]
            after_the_turn = first.with_box(field, column + 1, int(tables.outcome_points[outcome]))
            mean_after_the_turn += chance * np.array(adviser.chances([after_the_turn, *others]))
    shown = np.array(adviser.chances(cards))
    assert shown == pytest.approx(mean_after_the_turn, abs=0.03)
    assert shown.sum(axis=0) == pytest.approx([1, 1])


def test_a_total_alone_leaves_the_column_to_the_others(adviser):
    at_the_start = [Scorecard(STANDARD), Scorecard(STANDARD)]
    near_the_end = careless_ending(random.Random(1), players=2, boxes=2)
    only_a_total = (1100,)
    for cards in (at_the_start, near_the_end):
        column_chances = [chances[COLUMN] for chances in adviser.chances([*cards, only_a_total])]
        assert column_chances[2] == 0
        assert sum(column_chances) == pytest.approx(1)


def test_the_deciding_turn_is_one_that_moved_the_chance(yatzy):
    """Anna gets nine more in her last Chance, and then both strike three Yatzys."""
    column = [f"{field} {throw}" for field, throw in zip(STANDARD.index, PERFECT, strict=True) if field != "yatzy"]
    three_struck_yatzys = ["yatzy 12346"] * 3
    anna = column + column + column + three_struck_yatzys
    bo = column + column + [*column[:-1], "chance 66612"] + three_struck_yatzys
    lines = []
    for annas_turn, bos_turn in zip(anna, bo, strict=True):
        lines += [annas_turn, bos_turn]
    yatzy("new-game Anna Bo")
    yatzy("play", stdin="\n".join(lines))
    review = yatzy.json("review")
    assert review["decided"]["total"]["field"] == "chance"
    after_bos_turns = review["chances"][1::2]
    bos_last_chances = [step["win_total"][1] for step in after_bos_turns[-4:]]
    assert bos_last_chances == pytest.approx([0.115, 0.082, 0.044, 0], abs=0.001)
    assert "Luck cannot be told without the throws" in yatzy("review").out


@pytest.mark.parametrize("name", ["standard", "classic", "american", "forced"])
def test_nothing_is_built_for_the_built_in_rules_with_five_dice(name, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    rules = load_rules(name)
    adviser = Adviser(rules, progress=lambda _steps, label: pytest.fail(label))
    card = Scorecard(rules)
    assert adviser.options(card, (1, 3, 3, 5, 6), aim="column")
    assert len(adviser.chances([card, card])) == 2

"""The chances in the last turns, against endings that can be worked out by hand."""

import random
from math import comb

import numpy as np
import pytest
from helpers import PERFECT, STANDARD
from test_winning import card_with

from yatzy_cli import Scorecard, load_rules
from yatzy_cli.adviser import Adviser

# These are the chances in one turn that is played for nothing else.
YATZY = 0.046029
STRAIGHT = 0.196829


@pytest.fixture(scope="module")
def adviser():
    return Adviser(STANDARD)


def in_columns(field, count):
    return [(field, column) for column in range(1, count + 1)]


def chance_of_more_hits(boxes, chance):
    """Return the chance that one player fills more of so many boxes than another."""
    hits = [comb(boxes, count) * chance**count * (1 - chance) ** (boxes - count) for count in range(boxes + 1)]
    return (1 - sum(equal**2 for equal in hits)) / 2


@pytest.mark.parametrize("boxes", [1, 2, 3])
@pytest.mark.parametrize(("field", "chance"), [("yatzy", YATZY), ("large_straight", STRAIGHT)])
def test_whoever_is_nine_behind_must_hit_more_often(adviser, field, chance, boxes):
    ahead = card_with((260, 230, 229), in_columns(field, boxes))
    behind = card_with((220, 220, 270), in_columns(field, boxes))
    assert ahead.total - behind.total == 9
    assert adviser.chances([ahead, behind])[1][0] == pytest.approx(chance_of_more_hits(boxes, chance), abs=1e-4)


def test_the_chance_of_the_column(adviser):
    anna = card_with((280, 200, 200), in_columns("yatzy", 2))
    bo = card_with((271, 200, 200), in_columns("yatzy", 2))
    at_least_one = 1 - (1 - YATZY) ** 2
    # Each would rather strike the other column first, so that both turns can give the Yatzy in the best one.
    assert adviser.chances([anna, bo])[1][1] == pytest.approx(at_least_one * (1 - at_least_one), abs=1e-4)


@pytest.mark.parametrize("players", [3, 4, 8, 20])
def test_any_number_of_players_share_a_tie(adviser, players):
    ahead = card_with((250, 250, 259), [("yatzy", 1)])
    behind = card_with((250, 250, 250), [("yatzy", 1)])
    chances = adviser.chances([ahead, *[behind] * (players - 1)])
    stays_ahead = YATZY + (1 - YATZY) ** players
    assert chances[0][0] == pytest.approx(stays_ahead, abs=1e-4)
    assert chances[-1][0] == pytest.approx((1 - stays_ahead) / (players - 1), abs=1e-4)


def test_a_hint_gives_the_same_chances(adviser):
    ahead = card_with((260, 230, 229), in_columns("yatzy", 3))
    behind = card_with((220, 220, 270), in_columns("yatzy", 3))
    best = adviser.options(behind, (1, 2, 3, 4, 6), 0, "win", [ahead])[0]
    struck = behind.scored(best.field, best.column, (1, 2, 3, 4, 6))
    assert (best.win_total, best.win_column) == pytest.approx(adviser.chances([struck, ahead])[0], abs=1e-6)


def careless_ending(dice, players, boxes):
    """Return cards with any boxes left. The rest are alike, so that the game is close."""
    throws = [dice.choices(range(1, 7), k=5) for _throw in range(8)]

    def card():
        empty = dice.sample([(field, column) for field in STANDARD.fields for column in range(3)], boxes)
        columns = [
            [None if (field, column) in empty else max(map(field.score, throws)) for field in STANDARD.fields]
            for column in range(3)
        ]
        return Scorecard(STANDARD, columns)

    return [card() for _player in range(players)]


@pytest.mark.parametrize("seed", range(4))
def test_what_the_next_turn_leads_to_is_on_average_the_chance_that_is_shown(adviser, seed):
    cards = careless_ending(random.Random(seed), players=2 + seed % 2, boxes=3)
    table = adviser._tables.encode(cards)
    solution = adviser._table_chances.solve(table, contests=2)
    later = np.zeros((len(cards), 2))
    for column, outcome, chance in zip(solution.columns, solution.outcomes, solution.move_chances, strict=True):
        if chance > 1e-4:
            field = STANDARD.fields[adviser._tables.outcome_fields[outcome]]
            card = cards[0].with_box(field, column + 1, int(adviser._tables.outcome_points[outcome]))
            later += chance * np.array(adviser.chances([card, *cards[1:]]))
    assert np.array(adviser.chances(cards)) == pytest.approx(later, abs=0.03)
    assert np.sum(adviser.chances(cards), axis=0) == pytest.approx([1, 1])


def test_a_total_alone_leaves_the_column_to_the_others(adviser):
    for cards in ([Scorecard(STANDARD)] * 2, careless_ending(random.Random(1), players=2, boxes=2)):
        columns = [column for _total, column in adviser.chances([*cards, (1100,)])]
        assert columns[2] == 0
        assert sum(columns) == pytest.approx(1)


def test_the_deciding_turn_is_one_that_moved_the_chance(yatzy):
    """Anna gets nine more in Chance, and then both strike three Yatzys."""
    boxes = [f"{field} {throw}" for field, throw in zip(STANDARD.index, PERFECT, strict=True) if field != "yatzy"] * 3
    anna = [*boxes, *["yatzy 12346"] * 3]
    bo = [*boxes[:-1], "chance 66612", *["yatzy 12346"] * 3]
    yatzy("new-game Anna Bo")
    yatzy("play", stdin="\n".join(turn for both in zip(anna, bo, strict=True) for turn in both))
    review = yatzy.json("review")
    assert review["decided"]["total"]["field"] == "chance"
    bos_chances = [step["win_total"][1] for step in review["chances"][-7::2]]
    assert bos_chances == pytest.approx([0.115, 0.082, 0.044, 0], abs=0.001)
    assert "Luck cannot be told without the throws" in yatzy("review").out


@pytest.mark.parametrize("name", ["standard", "classic", "american", "forced"])
def test_nothing_is_built_for_the_built_in_rules_with_five_dice(name, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    rules = load_rules(name)
    adviser = Adviser(rules, progress=lambda _steps, label: pytest.fail(label))
    card = Scorecard(rules)
    assert adviser.options(card, (1, 3, 3, 5, 6), aim="column")
    assert len(adviser.chances([card, card])) == 2

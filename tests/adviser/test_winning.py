"""Playing for both prizes, and everyone's chances of them."""

import json
import random
from collections import Counter
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from helpers import PERFECT, STANDARD, write
from terminal import Terminal, on_a_terminal

from yatzy_cli import Scorecard, load_rules
from yatzy_cli.adviser import Adviser, matches, selfplay
from yatzy_cli.adviser.cards import prizes


@pytest.fixture(scope="module")
def adviser():
    return Adviser(STANDARD)


@cache
def throws_of(count):
    return Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count))


class Enumeration:
    """Every throw and every choice, in plain Python. A worth is the two chances, and the total that settles a tie."""

    def __init__(self, opponents):
        self.opponents = opponents
        self.between_turns, self.keeping, self.holding = map(cache, (self.between_turns, self.keeping, self.holding))

    def between_turns(self, card):
        if card.empty:
            return self.keeping(card, (), 3)
        contests = zip(*((each.total, each.best_column) for each in (card, *self.opponents)), strict=True)
        return *((scores[0] == max(scores)) / scores.count(max(scores)) for scores in contests), card.total

    def keeping(self, card, keep, left):
        throws = throws_of(card.rules.dice - len(keep))
        worths = [self.holding(card, tuple(sorted(keep + rest)), left - 1) for rest in throws]
        return tuple(np.average(worths, axis=0, weights=list(throws.values())))

    def holding(self, card, dice, left):
        if left:
            keeps = {keep for size in range(len(dice) + 1) for keep in combinations(dice, size)}
            worths = [self.keeping(card, keep, left) for keep in keeps]
        else:
            boxes = [(field, column) for field in card.rules.index for column in card.empty_columns(field)]
            worths = [self.between_turns(card.scored(*box, dice)) for box in boxes]
        return max(worths, key=lambda worth: (round(worth[0] + worth[1], 12), worth[2]))


def card_with(columns, empty=()):
    """Boxes are thrown again until each column has its total."""
    dice = random.Random(1)
    boxes = []
    for column, total in enumerate(columns, 1):
        points = [None if (field.id, column) in empty else 0 for field in STANDARD.fields]
        while off := abs(Scorecard(STANDARD, [points] * 3).best_column - total):
            at = dice.randrange(len(points))
            other = points.copy()
            other[at] = STANDARD.fields[at].score(dice.choices(range(1, 7), k=5))
            if points[at] is not None and abs(Scorecard(STANDARD, [other] * 3).best_column - total) <= off + 2:
                points = other
        boxes.append(points)
    return Scorecard(STANDARD, boxes)


def test_a_certain_loss_is_not_worth_eight_points(adviser):
    anna = card_with((251, 251, 251), [("yatzy", 1), ("one_pair", 2)])
    bo = card_with((305, 240, 238))
    assert (anna.total, bo.total) == (753, 783)
    assert adviser.options(anna, (1, 2, 3, 4, 6), 0)[0].field == "yatzy"
    best, other = adviser.options(anna, (1, 2, 3, 4, 6), 0, aim="win", opponents=[bo])
    assert best.field == "one_pair"
    assert best.win_total == pytest.approx(0.04602864, abs=1e-7)  # a Yatzy in one turn
    assert other.win_total == 0
    assert other.expected - best.expected == pytest.approx(8, abs=0.5)
    assert_exact(adviser, anna, [bo], (1, 2, 3, 4, 6))


def assert_exact(adviser, card, opponents, dice):
    plain = Enumeration(opponents)
    for left in (0, 1, 2):
        options = adviser.options(card, dice, left, "win", opponents)
        for option in options:
            if left:
                worth = plain.keeping(card, option.keep, left)
            else:
                worth = plain.between_turns(card.scored(option.field, option.column, dice))
            assert (option.win_total, option.win_column) == pytest.approx(worth[:2], abs=1e-6)
        merits = [(option.win_total + option.win_column, option.expected) for option in options]
        assert merits == sorted(merits, reverse=True)
    chances = adviser.chances([card, *opponents])
    assert chances[0] == pytest.approx(plain.between_turns(card)[:2], abs=1e-6)
    assert np.sum(chances, axis=0) == pytest.approx([1, 1])


@pytest.mark.parametrize(
    ("empty", "own", "others"),
    [
        ([("fives", 1), ("two_pairs", 3)], (200, 190, 205), [(215, 205, 200), (215, 205, 200)]),
        ([("sixes", 2), ("large_straight", 2)], (210, 185, 200), [(220, 200, 199), (190, 223, 180)]),
        ([("chance", 3)], (200, 200, 190), [(212, 200, 200)]),
    ],
)
def test_the_last_two_turns_are_exact(adviser, empty, own, others):
    assert_exact(adviser, card_with(own, empty), [card_with(columns) for columns in others], (2, 3, 5, 5, 6))


def test_it_wins_more_prizes_than_playing_for_the_total(adviser):
    dice = np.random.default_rng(7)
    blind = {1: selfplay.play([adviser._aim("total")], 120, dice)}
    *_earlier, last = matches.play(adviser._winning, 120, [0, 1] * 45, dice, blind)
    assert prizes(last.tables)[:, 0].sum(axis=1).mean() > 1.1


def test_the_chances_come_true(adviser):
    turns = list(matches.play(adviser._winning, 40, [0, 1, 2] * 45, np.random.default_rng(8)))
    won = prizes(turns[-1].tables)
    luck = list(matches.luck(turns))
    for had in (9, 66, 126):
        chances = adviser._winning.chances(turns[had - 1].tables)
        results = won - sum(luck[had:])
        assert chances.sum(axis=1) == pytest.approx(np.ones((40, 2)))
        for some in (chances < 0.3, chances >= 0.3):
            assert abs((results - chances)[some].mean()) < 0.05


def test_what_a_keep_hopes_for_is_as_likely_as_it_says(adviser):
    card = Scorecard(STANDARD)
    dice = random.Random(4)
    made = Counter()
    advice = adviser.advice(card, (2, 3, 4, 5, 5), 2, "total", [])
    best = cache(lambda roll, left: adviser.options(card, roll, left)[0])
    for _turn in range(1500):
        option = advice.options[0]
        for left in (1, 0):
            roll = tuple(sorted((*option.keep, *dice.choices(range(1, 7), k=5 - len(option.keep)))))
            option = best(roll, left)
        field = STANDARD.field(option.field)
        made[field.id] += field.score(roll) >= max(1, STANDARD.par(field))
    assert advice.hopes
    for hope in advice.hopes:
        assert made[hope.field] / 1500 == pytest.approx(hope.chance, abs=0.04)


def test_contests_that_are_not_held(game):
    def chances():
        return [(p["win_total"], p["win_column"]) for p in game.json("board --forecast")["players"]]

    assert np.array(chances()) == pytest.approx(np.full((3, 2), 1 / 3))
    game("leave Åse")
    assert np.array(chances()) == pytest.approx(np.array([[0.5, 0.5], [0.5, 0.5], [0, 0]]))
    game("record --game 1 Søren=1000")
    anna, soren, _ = chances()
    assert anna[1] is soren[1] is None
    assert anna[0] < 0.03
    assert game.json("hint 13356 --aim win")["options"][0]["win_column"] is None
    game("new-game Anna")
    assert chances() == [(None, None)]
    options = game.json("hint 13356 --aim win")["options"]
    assert options == [each | {"win_total": None, "win_column": None} for each in game.json("hint 13356")["options"]]


def test_hints_in_words(game):
    assert "Keep 6 6 6. It hopes for " in game("hint 66612").out
    assert "Write 28 in Full house, column 1, 2 or 3." in game("hint 66655 --throws-left 0").out
    assert "Keep all. Write 50 in Yatzy" in game("hint 66666").out
    said = game("hint 22221 --throws-left 0 --aim win").out
    assert "Write +2 in Twos, column 1, 2 or 3. It keeps the bonus alive: 55 to go." in said
    assert "Your chance of winning the" in said
    assert "Chances" not in game("board").out + game("play", stdin="hint 66612").out


def test_review_follows_the_chances(yatzy):
    yatzy("new-game Anna Bo")
    turns = [(field, throw) for _column in range(3) for field, throw in zip(STANDARD.index, PERFECT, strict=True)]
    # Their cards are alike, until Bo has to strike his second Yatzy. His is typed in after hers.
    lines = [f"{name} {field} {throw}" for name in ("Anna", "Bo") for field, throw in turns]
    lines[45 + 44] = "Bo yatzy 12346"
    yatzy("play", stdin="\n".join(lines))
    review = yatzy.json("review")
    assert [step["player"] for step in review["chances"]] == ["Anna", "Bo"] * 45
    assert review["chances"][-1]["win_total"] == [1, 0]
    assert review["decided"]["total"]["turn"] == 45
    assert review["decided"]["total"]["player"] == "Anna"
    assert review["decided"]["column"] is None  # It was shared.
    assert "Decided in turn 45, when Anna got 50 in Yatzy in column 3." in yatzy("review").out
    assert max(map(len, yatzy("review", columns=40).out.splitlines())) <= 40


def test_review_says_when_too_few_turns_can_be_judged(game):
    game("play", stdin="\n".join(["Anna y 66666", *(f"Anna {field} 0" for field in ("1", "2", "3", "4"))]))
    said = game("review").out
    assert "Too few turns can be judged: 1 of 5." in said
    assert "Lost by choices" not in said


def test_six_dice_agree_with_a_plain_solver(yatzy):
    fields = json.dumps(["sixes", "three_pairs", "two_triples", "full_straight"])
    rules = load_rules(write("six.toml", f"dice = 6\ncolumns = 1\ncheckmark = 4\nbonus = 50\nfields = {fields}"))
    adviser = Adviser(rules)
    card = Scorecard(rules, [[None, None, 0, 0]])
    unbeatable = Scorecard(rules, [[36, 30, 33, rules.highest(rules.fields[3])]])
    assert adviser.expected_total(card) == pytest.approx(Enumeration([unbeatable]).between_turns(card)[2], abs=1e-3)
    *_earlier, last = selfplay.play([adviser._aim("total")], 2000, np.random.default_rng(9))
    totals = last.after[:, 0, 2]
    assert totals.mean() == pytest.approx(adviser.expected_total(Scorecard(rules)), abs=4 * totals.std() / 2000**0.5)


@on_a_terminal
def test_the_prompt_goes_on_while_the_tables_are_built(game, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    house = write("house.toml", game("rules american --toml").out.replace("bonus = 35", "bonus = 40"))
    game("new-game Anna Søren Åse --rules", house)  # The built-in rules' tables come with the program.
    play = Terminal(game, "play")
    play.wait(play.prompt("Anna>"))
    play.type("hint 66612\r", "You can go on scoring")
    play.type("y 50\r", play.prompt("Søren>"))
    assert not list((tmp_path / "cache").rglob("*.npz"))
    play.wait("so ask again")
    assert play.end("quit\r") == 0


@on_a_terminal
def test_the_prompt_plays_to_win(game):
    game("score y 50")
    play = Terminal(game, "play")
    play.wait(play.prompt("Søren>"))
    play.type("hint 66612\r", "Next best: ")
    play.type("\r", "total goes from")
    play.type("\r", "winning the column goes from")
    play.type("\r", "Chances: total")
    assert play.row("Total, best col.")
    play.type("forecast\r", "Wins column: Anna")
    assert play.end("quit\r") == 0

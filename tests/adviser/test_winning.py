"""Playing for both prizes, and everyone's chances of them."""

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
from yatzy_cli.adviser.cards import POINTS, prizes

TURNS = 45  # A card has three columns of 15 boxes.


@pytest.fixture(scope="module")
def adviser():
    return Adviser(STANDARD)


@cache
def throws_of(count):
    """Return each throw of so many dice, with the number of ways to get it."""
    return Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count))


def share_of_the_prize(own_score, other_scores):
    if own_score < max(other_scores):
        return 0
    return 1 / (1 + other_scores.count(own_score))


class Enumeration:
    """Tries every throw and every choice in plain Python, against opponents who have finished.

    Each method returns a worth: the chance of winning the total, that of winning the column, and the expected total.
    """

    def __init__(self, opponents):
        self.their_totals = [opponent.total for opponent in opponents]
        self.their_best_columns = [opponent.best_column for opponent in opponents]
        self.between_turns = cache(self.between_turns)
        self.keeping = cache(self.keeping)
        self.holding = cache(self.holding)

    def between_turns(self, card):
        if card.empty:
            return self.keeping(card, (), 3)
        win_total = share_of_the_prize(card.total, self.their_totals)
        win_column = share_of_the_prize(card.best_column, self.their_best_columns)
        return win_total, win_column, card.total

    def keeping(self, card, keep, throws_left):
        throws = throws_of(card.rules.dice - len(keep))
        worths = [self.holding(card, tuple(sorted(keep + rest)), throws_left - 1) for rest in throws]
        return tuple(np.average(worths, axis=0, weights=list(throws.values())))

    def holding(self, card, dice, throws_left):
        worths = []
        if throws_left:
            for size in range(len(dice) + 1):
                worths += [self.keeping(card, keep, throws_left) for keep in set(combinations(dice, size))]
        else:
            for field in card.rules.index:
                worths += [self.between_turns(card.scored(field, column, dice)) for column in card.empty_columns(field)]
        return max(worths, key=self.merit)

    @staticmethod
    def merit(worth):
        """The prizes count first, and the total settles a tie."""
        win_total, win_column, expected_total = worth
        return round(win_total + win_column, 12), expected_total


def card_with(columns, empty=()):
    """Return a card whose columns have these totals, and which is full but for the `empty` (field, column) boxes.

    Random boxes are thrown again until each column has its total.
    """

    def distance(points, total):
        return abs(Scorecard(STANDARD, [points] * 3).best_column - total)

    dice = random.Random(1)
    boxes = []
    for column, total in enumerate(columns, 1):
        points = [None if (field.id, column) in empty else 0 for field in STANDARD.fields]
        while off_by := distance(points, total):
            row = dice.randrange(len(points))
            thrown_again = points.copy()
            thrown_again[row] = STANDARD.fields[row].score(dice.choices(range(1, 7), k=5))
            # A small step away from the total is allowed, so that the search cannot get stuck.
            if points[row] is not None and distance(thrown_again, total) <= off_by + 2:
                points = thrown_again
        boxes.append(points)
    return Scorecard(STANDARD, boxes)


def assert_exact(adviser, card, opponents, dice):
    """Check the chances of each option, and of the card itself, against trying every throw."""
    plain = Enumeration(opponents)
    for throws_left in (0, 1, 2):
        options = adviser.options(card, dice, throws_left, aim="win", opponents=opponents)
        for option in options:
            if throws_left:
                worth = plain.keeping(card, option.keep, throws_left)
            else:
                worth = plain.between_turns(card.scored(option.field, option.column, dice))
            win_total, win_column, _expected_total = worth
            assert (option.win_total, option.win_column) == pytest.approx((win_total, win_column), abs=1e-6)
        merits = [(option.win_total + option.win_column, option.expected) for option in options]
        assert merits == sorted(merits, reverse=True)
    chances = adviser.chances([card, *opponents])
    win_total, win_column, _expected_total = plain.between_turns(card)
    assert chances[0] == pytest.approx((win_total, win_column), abs=1e-6)
    assert np.sum(chances, axis=0) == pytest.approx([1, 1])


def test_a_certain_loss_is_not_worth_eight_points(adviser):
    """Anna is 30 behind, and must strike Yatzy or One pair. Only a Yatzy in her last turn can win."""
    anna = card_with((251, 251, 251), empty=[("yatzy", 1), ("one_pair", 2)])
    bo = card_with((305, 240, 238))
    assert anna.total == 753
    assert bo.total == 783
    dice = (1, 2, 3, 4, 6)
    best_for_the_total = adviser.options(anna, dice, 0)[0]
    assert best_for_the_total.field == "yatzy"
    best, other = adviser.options(anna, dice, 0, aim="win", opponents=[bo])
    assert best.field == "one_pair"
    chance_of_a_yatzy = 0.04602864
    assert best.win_total == pytest.approx(chance_of_a_yatzy, abs=1e-7)
    assert other.win_total == 0
    assert other.expected - best.expected == pytest.approx(8, abs=0.5)
    assert_exact(adviser, anna, [bo], dice)


@pytest.mark.parametrize(
    ("empty", "own_columns", "opponents_columns"),
    [
        pytest.param(
            [("fives", 1), ("two_pairs", 3)],
            (200, 190, 205),
            [(215, 205, 200), (215, 205, 200)],
            id="boxes_in_two_columns_against_two_who_are_tied",
        ),
        pytest.param(
            [("sixes", 2), ("large_straight", 2)],
            (210, 185, 200),
            [(220, 200, 199), (190, 223, 180)],
            id="boxes_in_one_column_against_a_leader_of_each_contest",
        ),
        pytest.param([("chance", 3)], (200, 200, 190), [(212, 200, 200)], id="only_chance_is_left"),
    ],
)
def test_the_last_two_turns_are_exact(adviser, empty, own_columns, opponents_columns):
    opponents = [card_with(columns) for columns in opponents_columns]
    assert_exact(adviser, card_with(own_columns, empty), opponents, dice=(2, 3, 5, 5, 6))


def test_playing_to_win_takes_more_prizes_than_playing_for_the_total(adviser):
    """Seat 0 plays to win, and seat 1 for its own total. Equal players would take one of the two prizes each."""
    games = 120
    dice = np.random.default_rng(7)
    for_the_total = selfplay.play([adviser._aim("total")], games, dice)
    *_earlier, last_turn = matches.play(adviser._winning, games, [0, 1] * TURNS, dice, blind={1: for_the_total})
    prizes_of_seat_0 = prizes(last_turn.tables)[:, 0].sum(axis=1)
    assert prizes_of_seat_0.mean() > 1.1


def test_the_chances_come_true(adviser):
    games = 40
    seats = [0, 1, 2]
    turns = list(matches.play(adviser._winning, games, seats * TURNS, np.random.default_rng(8)))
    won = prizes(turns[-1].tables)
    luck = list(matches.luck(turns))
    for rounds_played in (3, 22, 42):
        turns_played = rounds_played * len(seats)
        chances = adviser._winning.chances(turns[turns_played - 1].tables)
        assert chances.sum(axis=1) == pytest.approx(np.ones((games, 2)))
        won_without_later_luck = won - sum(luck[turns_played:])
        errors = won_without_later_luck - chances
        assert abs(errors[chances < 0.3].mean()) < 0.05
        assert abs(errors[chances >= 0.3].mean()) < 0.05


def test_what_a_keep_hopes_for_is_as_likely_as_it_says(adviser):
    card = Scorecard(STANDARD)
    advice = adviser.advice(card, (2, 3, 4, 5, 5), 2, "total", [])

    @cache
    def best_option(roll, throws_left):
        return adviser.options(card, roll, throws_left)[0]

    tries = 1500
    dice = random.Random(4)
    made = Counter()
    for _try in range(tries):
        option = advice.options[0]
        for throws_left in (1, 0):
            thrown = dice.choices(range(1, 7), k=5 - len(option.keep))
            roll = tuple(sorted([*option.keep, *thrown]))
            option = best_option(roll, throws_left)
        field = STANDARD.field(option.field)
        enough_points = max(1, STANDARD.par(field))
        if field.score(roll) >= enough_points:
            made[field.id] += 1
    assert advice.hopes
    for hope in advice.hopes:
        assert made[hope.field] / tries == pytest.approx(hope.chance, abs=0.04)


def chances_on_the_board(yatzy):
    """Return each player's chance of winning the total, and of winning the column."""
    return [(player["win_total"], player["win_column"]) for player in yatzy.json("board --forecast")["players"]]


def test_the_chances_are_equal_at_the_start_among_those_who_stay(game):
    assert np.array(chances_on_the_board(game)) == pytest.approx(np.full((3, 2), 1 / 3))
    game("leave Åse")
    assert np.array(chances_on_the_board(game)) == pytest.approx(np.array([[0.5, 0.5], [0.5, 0.5], [0, 0]]))


def test_there_is_no_contest_for_the_column_if_the_only_opponent_has_just_a_total(game):
    game("leave Åse")
    game("record --game 1 Søren=1000")
    anna, soren, _aase = game.json("board --forecast")["players"]
    assert anna["win_column"] is None
    assert soren["win_column"] is None
    assert anna["win_total"] < 0.03
    assert game.json("hint 13356 --aim win")["options"][0]["win_column"] is None


def test_a_player_alone_has_no_contests_and_is_advised_for_the_total(yatzy):
    yatzy("new-game Anna")
    assert chances_on_the_board(yatzy) == [(None, None)]
    to_win = yatzy.json("hint 13356 --aim win")["options"]
    for_the_total = yatzy.json("hint 13356")["options"]
    assert to_win == [option | {"win_total": None, "win_column": None} for option in for_the_total]


def test_hints_in_words(game):
    assert "Keep 6 6 6. It hopes for " in game("hint 66612").out
    assert "Write 28 in Full house, column 1, 2 or 3." in game("hint 66655 --throws-left 0").out
    assert "Keep all. Write 50 in Yatzy" in game("hint 66666").out
    said = game("hint 22221 --throws-left 0 --aim win").out
    assert "Write +2 in Twos, column 1, 2 or 3. It keeps the bonus alive: 55 to go." in said
    assert "Your chance of winning the" in said
    assert "Chances" not in game("board").out
    assert "Chances" not in game("play", stdin="hint 66612").out


def test_review_follows_the_chances(yatzy):
    yatzy("new-game Anna Bo")
    perfect_column = [f"{field} {throw}" for field, throw in zip(STANDARD.index, PERFECT, strict=True)]
    # Their cards are alike, until Bo has to strike his last Yatzy. His card is typed in after hers.
    annas_turns = [f"Anna {turn}" for turn in perfect_column * 3]
    bos_turns = [f"Bo {turn}" for turn in perfect_column * 3]
    bos_turns[-1] = "Bo yatzy 12346"
    yatzy("play", stdin="\n".join(annas_turns + bos_turns))
    review = yatzy.json("review")
    assert [step["player"] for step in review["chances"]] == ["Anna", "Bo"] * TURNS
    assert review["chances"][-1]["win_total"] == [1, 0]
    assert review["decided"]["total"]["turn"] == 45
    assert review["decided"]["total"]["player"] == "Anna"
    assert review["decided"]["column"] is None  # It was shared.
    assert "Decided in turn 45, when Anna got 50 in Yatzy in column 3." in yatzy("review").out
    on_a_narrow_screen = yatzy("review", columns=40).out.splitlines()
    assert max(map(len, on_a_narrow_screen)) <= 40


def test_review_says_when_too_few_turns_can_be_judged(game):
    only_the_first_has_dice = """\
Anna yatzy 66666
Anna ones 0
Anna twos 0
Anna threes 0
Anna fours 0
"""
    game("play", stdin=only_the_first_has_dice)
    said = game("review").out
    assert "Too few turns can be judged: 1 of 5." in said
    assert "Lost by choices" not in said


def test_six_dice_agree_with_a_plain_solver(yatzy):
    six_dice = """\
dice = 6
columns = 1
checkmark = 4
bonus = 50
fields = ["sixes", "three_pairs", "two_triples", "full_straight"]
"""
    rules = load_rules(write("six.toml", six_dice))
    adviser = Adviser(rules)
    card = Scorecard(rules, [[None, None, 0, 0]])
    # Against a card that cannot be beaten, the plain solver plays for the total alone.
    unbeatable = Scorecard(rules, [[36, 30, 33, rules.highest(rules.field("full_straight"))]])
    _win_total, _win_column, expected_total = Enumeration([unbeatable]).between_turns(card)
    assert adviser.expected_total(card) == pytest.approx(expected_total, abs=1e-3)

    games = 2000
    *_earlier, last_turn = selfplay.play([adviser._aim("total")], games, np.random.default_rng(9))
    totals = last_turn.after[:, 0, POINTS]
    standard_error = totals.std() / games**0.5
    assert totals.mean() == pytest.approx(adviser.expected_total(Scorecard(rules)), abs=4 * standard_error)


@on_a_terminal
def test_the_prompt_goes_on_while_the_tables_are_built(game, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    house = write("house.toml", game("rules american --toml").out.replace("bonus = 35", "bonus = 40"))
    game("new-game Anna Søren Åse --rules", house)  # The built-in rules' tables come with the program.
    play = Terminal(game, "play")
    play.wait(play.prompt("Anna>"))
    play.type("hint 66612\r", "You can go on scoring")
    play.type("yatzy 50\r", play.prompt("Søren>"))
    assert not list((tmp_path / "cache").rglob("*.npz"))
    play.wait("so ask again")
    assert play.end("quit\r") == 0


@on_a_terminal
def test_the_prompt_plays_to_win(game):
    game("score yatzy 50")
    play = Terminal(game, "play")
    play.wait(play.prompt("Søren>"))
    play.type("hint 66612\r", "Next best: ")
    play.type("\r", "total goes from")
    play.type("\r", "winning the column goes from")
    play.type("\r", "Chances: total")
    assert play.row("Total, best col.")
    play.type("forecast\r", "Wins column: Anna")
    assert play.end("quit\r") == 0

"""This module plays many tables at once for both prizes, to fit the chances of winning and to measure them.

The prizes are those of the two contests: the total, and the best column. `tables` has encoded cards (see `cards.py`)
by game and seat, whereas `win.tables` has the lookup tables of the rules. `win` estimates the chances of winning.
An outcome is a field with a number of points. A slip is a box that is chosen carelessly.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser import network, selfplay
from yatzy_cli.adviser.cards import COLUMN, prizes
from yatzy_cli.adviser.rivals import Forecaster, Rivals
from yatzy_cli.adviser.throws import Array
from yatzy_cli.adviser.winning import Winning, corrected_chances, is_as_good_as_best
from yatzy_cli.adviser.worth import POINT_IN_PRIZES, keep_worths, worth_before_throwing
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.game.scorecard import Scorecard

_HIDDEN_LAYERS = (64, 32)
_OUTPUTS = 4  # The network shifts and stretches the odds of each contest.
_SLIPS = 0.1
_SLIP_SIZES = (0.01, 0.03, 0.2)  # A slip misjudges the boxes by about one of these parts of a prize.
_CARRY = 0.8  # This is how much of a later turn's surprise is charged to the turn before.
_ROUNDS_KEPT = 4


class Turn(NamedTuple):
    """One seat's turn in every game. Chances are by game and contest, as the player sees them."""

    seat: int
    tables: Array  # This is everyone's cards after the turn.
    before: Array | None = None  # This is the player's card. It and the rest are only given for those who play to win.
    rivals: Rivals | None = None
    expected: Array = np.zeros(0)  # These are the chances before the dice, from a look through the whole turn.
    reached: Array = np.zeros(0)  # These are the chances once the box is written.


class _Lesson(NamedTuple):
    """What the network is to learn about some cards."""

    features: Array
    odds: Array  # These are the log odds before the network corrects them.
    chances: Array  # These are the chances that it should come to, or NaN where the contest is decided.


class _TableKind(NamedTuple):
    seats: int
    stagger: int  # A seat may start up to so many turns late.
    share: float  # This is its part of a round's cards.


def _play_turn(win: Winning, tables: Array, seat: int, random: np.random.Generator, carelessness: Array) -> Turn:
    """Throw and write one seat's turn in every game, playing to win. `carelessness` is each game's chance of a slip."""
    rule_tables = win.tables
    throws = rule_tables.throws
    cards = tables[:, seat].copy()
    games = np.arange(len(tables))
    rivals = win.rivals(np.delete(tables, seat, axis=1))
    totals = win.forecaster.total.by_outcome(cards)
    worth = win.by_outcome(cards, rivals, totals)
    is_estimated = ~win.is_solved(cards, rivals, games)

    def choose(measures: list[Array]) -> Array:
        """Return each game's option with the most prizes. The total decides between estimates too close to call."""
        option_prizes, option_totals = measures
        is_raised = is_as_good_as_best(option_prizes) & is_estimated[:, None]
        levelled = np.where(is_raised, option_prizes.max(axis=1, keepdims=True), option_prizes)
        best: Array = (levelled + POINT_IN_PRIZES * option_totals).argmax(axis=1)
        return best

    worth_of_keeps = keep_worths(rule_tables, worth)
    prizes_of_keeps = [keeps.prizes for keeps in worth_of_keeps]
    totals_of_keeps = throws.keep_values(rule_tables.in_best_box(totals))
    rolls = selfplay.throw_three_times(throws, [prizes_of_keeps, totals_of_keeps], choose, random)

    outcome_by_field = rule_tables.outcomes.T[rolls]
    box_prizes = _by_box(worth.prizes, outcome_by_field)
    noise = selfplay.slip_noise(carelessness, _SLIP_SIZES, box_prizes.shape[1], random)
    box = choose([box_prizes + noise, _by_box(totals, outcome_by_field)])
    column, field = np.divmod(box, len(rule_tables.scores))
    outcome = outcome_by_field[games, field]

    tables_after = tables.copy()
    tables_after[:, seat] = rule_tables.filled(cards, column, field, rule_tables.outcome_points[outcome])
    expected = worth_before_throwing(worth_of_keeps).chances()
    reached = worth[games, column, outcome].chances()
    return Turn(seat, tables_after, cards, rivals, expected, reached)


def _by_box(by_outcome: Array, outcome_by_field: Array) -> Array:
    """Return what each game's roll is worth in each box, by game and box. The boxes go column by column.

    `by_outcome` is by game, column and outcome. `outcome_by_field` has the roll's outcomes, by game and field.
    """
    by_column_and_field = np.take_along_axis(by_outcome, outcome_by_field[:, None], axis=2)
    return by_column_and_field.reshape(len(by_outcome), -1)


def play(
    win: Winning,
    games: int,
    order: Sequence[int],
    random: np.random.Generator,
    blind: Mapping[int, Iterator[selfplay.Turn]] | None = None,
    slips: float = 0,
    start: Array | None = None,
) -> Iterator[Turn]:
    """Yield the turns, whose seats are in `order`. A seat in `blind` takes its turns from there; the rest play to win.

    Every game starts from the cards in `start`, or else from empty ones. `slips` is the share of careless choices.
    """
    if start is None:
        seats = max(order) + 1
        start = win.tables.encode([Scorecard(win.tables.rules)] * seats)
    tables = np.tile(start, (games, 1, 1, 1))
    carelessness = 2 * slips * random.random(tables.shape[:2])  # It is by game and seat, and its mean is `slips`.
    for seat in order:
        if blind and seat in blind:
            turn = Turn(seat, tables.copy())
            turn.tables[:, seat] = next(blind[seat]).after
        else:
            turn = _play_turn(win, tables, seat, random, carelessness[:, seat])
        yield turn
        tables = turn.tables


def _draw_order(seats: int, turns: int, stagger: int, random: np.random.Generator) -> list[int]:
    """Return the seat of each turn.

    People do not always keep to their turns, so each seat may start up to `stagger` turns late.
    """
    starts = random.integers(stagger + 1, size=seats)
    times_and_seats = [(starts[seat] + turn, seat) for seat in range(seats) for turn in range(turns)]
    return [seat for _time, seat in sorted(times_and_seats)]


def luck(turns: Sequence[Turn], first_chances: Array | None = None) -> Iterator[Array]:
    """Yield what each turn's dice did for everyone's chances, by game, seat and contest. It is nothing on average.

    Taking it out of a result leaves the mean as it is, with far less noise.
    `first_chances` are the chances before the first turn. By default, all seats have the same.
    """
    games, seats = turns[0].tables.shape[:2]
    chances_at_start = 1 / seats if first_chances is None else first_chances
    latest_chances = np.full((games, seats, 2), chances_at_start)
    for turn in turns:
        # What the player gains, the others lose in proportion to their chances.
        others_chances = latest_chances + 1e-3  # The little extra keeps their sum above 0.
        others_chances[:, turn.seat] = 0
        share = -others_chances / others_chances.sum(axis=1, keepdims=True)
        share[:, turn.seat] = 1
        latest_chances[:, turn.seat] = turn.reached
        gain = turn.reached - turn.expected
        yield share * gain[:, None]


def _lesson(win: Winning, cards: Array, rivals: Rivals, chances: Array) -> _Lesson:
    guess = win.guess(cards, rivals, np.arange(len(cards)))
    is_decided = guess.is_won | guess.is_lost
    return _Lesson(guess.features, guess.odds, np.where(is_decided, np.nan, chances))


def _lessons(win: Winning, turns: list[Turn]) -> Iterator[_Lesson]:
    """Yield lessons on the player's card after and before each turn, from the last turn to the first.

    The chances to learn start as the games' results, and have each turn's luck taken out on the way back.
    """
    chances = prizes(turns[-1].tables)
    if win.tables.rules.columns == 1:
        chances[..., COLUMN] = 0  # There is no contest for the best column.
    turns_with_luck = list(zip(turns, luck(turns), strict=True))
    for turn, turn_luck in reversed(turns_with_luck):
        assert turn.rivals and turn.before is not None
        chances_after = chances[:, turn.seat].copy()
        surprise = chances_after - turn.reached  # This is how far the estimate after the turn proved to be off.
        chances_before = turn.expected + _CARRY * surprise
        # The rivals' chances only lose the turn's luck. The player's own go by what was expected of the turn.
        chances -= turn_luck
        chances[:, turn.seat] = chances_before
        yield _lesson(win, turn.tables[:, turn.seat], turn.rivals, chances_after)
        yield _lesson(win, turn.before, turn.rivals, chances_before)


def _practise(win: Winning, cards: int, round_: int, random: np.random.Generator) -> list[_Lesson]:
    """Play about so many cards, at tables of every common size, and return what they teach.

    `round_` is the round of practice. Tables with a long stagger have two seats in even rounds, and three in odd ones.
    """
    turns = win.tables.boxes_on_a_card
    unusual_size = int(random.choice([3, 5, 8]))
    long_stagger = int(random.choice([turns // 3, turns, 3 * turns]))
    kinds = [
        _TableKind(seats=2, stagger=0, share=0.45),
        _TableKind(seats=4, stagger=0, share=0.25),
        _TableKind(seats=unusual_size, stagger=2, share=0.15),
        _TableKind(seats=2 + round_ % 2, stagger=long_stagger, share=0.15),
    ]
    lessons: list[_Lesson] = []
    for kind in kinds:
        games = max(1, round(cards * kind.share / kind.seats))
        order = _draw_order(kind.seats, turns, kind.stagger, random)
        played = list(play(win, games, order, random, slips=_SLIPS))
        lessons += _lessons(win, played)
    return lessons


def _cross_entropy(odds: Array, targets: Array) -> network.Slope:
    """Return the function that gives the slope of the cross entropy, for the two shifts and the two stretches."""

    def slope(outputs: Array, rows: Array) -> Array:
        # A decided contest has NaN for its target, and so no error. A stretch is 1 plus half its output, hence the 2.
        error = np.nan_to_num(corrected_chances(odds[rows], outputs) - targets[rows])
        return np.hstack([error, error * odds[rows] / 2])

    return slope


def _train(weights: network.Weights, lessons: list[_Lesson], rate: float, random: np.random.Generator) -> None:
    features = np.concatenate([lesson.features for lesson in lessons], dtype=np.float32)
    odds = np.concatenate([lesson.odds for lesson in lessons], dtype=np.float32)
    targets = np.concatenate([lesson.chances for lesson in lessons], dtype=np.float32)
    steps = max(600, len(odds) // 80)  # A step takes 256 rows, so each row is seen about three times, or more.
    network.train(weights, features, _cross_entropy(odds, targets), steps, rate, random)


def fit(forecaster: Forecaster, rounds: int, cards: int, seed: int, progress: Progress) -> network.Weights:
    """Return weights for the chances. Each round plays about so many cards, and learns from the last few rounds."""
    random = np.random.default_rng(seed)
    win = Winning(forecaster, [])
    empty_card = forecaster.tables.encode([Scorecard(forecaster.tables.rules)])
    first_guess = win.guess(empty_card, win.rivals(empty_card[None]), game=np.zeros(1, int))
    win.weights = network.untrained((first_guess.features.shape[1], *_HIDDEN_LAYERS, _OUTPUTS), random)
    recent_rounds: deque[list[_Lesson]] = deque()
    for round_ in progress(range(rounds), _("Practising")):
        if len(recent_rounds) == _ROUNDS_KEPT:
            recent_rounds.popleft()
        recent_rounds.append(_practise(win, cards, round_, random))
        lessons = [lesson for round_lessons in recent_rounds for lesson in round_lessons]
        # The learning rate holds for about the first two fifths of the rounds, and then falls evenly.
        rate = 0.0015 * min(1, 0.08 + 1.5 * (1 - round_ / rounds))
        _train(win.weights, lessons, rate, random)
    return win.weights

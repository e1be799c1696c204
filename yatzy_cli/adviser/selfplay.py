"""This module plays many one-player games at once by the advice, to fit an aim's correction and to measure it.

An aim (see `aims.py`) says what a card is worth. Its correction is a level for each number of empty boxes, and a
network's weights. A roll is the index of a set of all the dice, and a keep that of the dice not thrown again.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser import network
from yatzy_cli.adviser.aims import POINTS_PER_OUTPUT, Aim
from yatzy_cli.adviser.throws import Array, Throws, value_before_throwing
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.rules.patterns import FACES

_HIDDEN_LAYERS = (96, 48)
_SLIPS = 0.2
_SLIP_SIZES = (3, 8, 40)  # A careless choice misjudges the boxes by about one of these numbers of points.
_CARRY = 0.7  # This is how much of a later turn's surprise is charged to the turn before.
# These weights are so small that they only settle ties.
_SECOND_AIM_WEIGHT = 1e-5
_PROSPECT_WEIGHT = 1e-7

# It is given the options' worth by each measure, as arrays by game and option. It returns each game's best option.
Choose = Callable[[list[Array]], Array]


class Turn(NamedTuple):
    """One turn of every game."""

    cards: Array  # These are from before the turn.
    expected: Array  # This is their worth to the first aim, from an exact look through the whole turn.
    after: Array  # These are the cards after the turn.


def throw_three_times(
    throws: Throws, keep_values: list[list[Array]], choose: Choose, random: np.random.Generator
) -> Array:
    """Play one turn's throws in every game, and return the roll that each ends in.

    A measure is one way to value the keeps, and `choose` picks by all of them. `keep_values` has, for each measure and
    for one, two and three throws left, the worth by keep and game.
    """
    game_count = keep_values[0][0].shape[1]
    games = np.arange(game_count)
    held = np.zeros(game_count, int)  # This is the index of each game's dice, among the keeps.
    for throws_left in (2, 1, 0):
        for faces in random.integers(len(FACES), size=(throws.dice, game_count)):
            held = throws.with_die[held, faces]  # Once all the dice are there, this adds none.
        if throws_left:
            keeps = throws.keeps_by_roll[held - throws.first_roll]
            worths = [measure[throws_left - 1][keeps, games[:, None]] for measure in keep_values]
            held = keeps[games, choose(worths)]
    return held - throws.first_roll


def slip_noise(carelessness: Array, sizes: Sequence[float], options: int, random: np.random.Generator) -> Array:
    """Return errors to add to the options' worth, by game and option. They are 0 in the games that have no slip.

    `carelessness` is each game's chance of a slip, and a slip has one of the `sizes`.
    """
    games = len(carelessness)
    has_slip = random.random(games) < carelessness
    size = np.where(has_slip, random.choice(sizes, games), 0)
    noise: Array = size[:, None] * random.gumbel(size=(games, options))
    return noise


def play(aims: Sequence[Aim], games: int, random: np.random.Generator, slips: float = 0) -> Iterator[Turn]:
    """Yield the turns of games that are played for the first aim. A second settles its ties, as in the advice.

    `slips` is the share of boxes that are chosen carelessly, to reach the cards that people do.
    """
    tables = aims[0].tables
    cards = tables.encode([Scorecard(tables.rules)]).repeat(games, axis=0)
    carelessness = 2 * slips * random.random(games)  # This is each game's chance of a slip. Its mean is `slips`.

    def choose(worths: list[Array]) -> Array:
        merit = worths[0]
        if len(worths) > 1:
            merit = aims[0].levelled(merit) + _SECOND_AIM_WEIGHT * worths[1]
        best: Array = merit.argmax(axis=1)
        return best

    for _turn in range(tables.boxes_on_a_card):
        keep_values = [tables.throws.keep_values(aim.roll_values(cards)) for aim in aims]
        rolls = throw_three_times(tables.throws, keep_values, choose, random)
        boxes_by_aim = [aim.boxes(cards, rolls) for aim in aims]
        worths = [(boxes.worth + _PROSPECT_WEIGHT * boxes.best_prospect).reshape(games, -1) for boxes in boxes_by_aim]
        worths[0] += slip_noise(carelessness, _SLIP_SIZES, worths[0].shape[1], random)
        after_each_box = boxes_by_aim[0].after.reshape(games, -1, *cards.shape[1:])
        after = after_each_box[np.arange(games), choose(worths)]
        yield Turn(cards, value_before_throwing(keep_values[0]), after)
        cards = after


class _Lesson(NamedTuple):
    """What one turn of every game teaches."""

    features: Array
    correction: Array  # This is what should have been added to each card's first guess.
    drift: float  # This is the sum of the mean surprises, from this turn to the end of the game.


def _lessons(aim: Aim, games: int, random: np.random.Generator, slips: float) -> list[_Lesson]:
    """Play some games, and return a lesson for each turn, the last turn first.

    A turn's surprise is the card's worth by an exact look through that turn, less the worth that the aim gave it.
    """
    turns = list(play([aim], games, random, slips))
    lessons = []
    surprise = np.zeros(games)
    drift = 0.0
    for turn in reversed(turns):
        worth = aim.worth(turn.cards)
        guess, features = aim.guess(turn.cards)
        surprise = turn.expected - worth + _CARRY * (surprise - surprise.mean())
        correction = worth + surprise + drift - guess
        drift += surprise.mean()
        lessons.append(_Lesson(features, correction, drift))
    return lessons


def _least_squares(targets: Array) -> network.Slope:
    def slope(outputs: Array, rows: Array) -> Array:
        error: Array = outputs - targets[rows, None]
        return error

    return slope


def _train(aim: Aim, lessons: list[_Lesson], rate: float, random: np.random.Generator) -> None:
    """Set the aim's levels to the mean corrections, and train its network on what is left of them."""
    levels = [lesson.correction.mean() for lesson in lessons]
    aim.levels = np.array([0.0, *levels])
    # Left in, the level would be learnt through whichever boxes are usually open, and bend the advice.
    targets = [lesson.correction - level for lesson, level in zip(lessons, levels, strict=True)]
    slope = _least_squares(np.concatenate(targets, dtype=np.float32) / POINTS_PER_OUTPUT)
    features = np.concatenate([lesson.features for lesson in lessons])
    steps = max(1000, len(features) // 25)  # A step takes 256 rows, so each row is seen about ten times, or more.
    network.train(aim.weights, features, slope, steps, rate, random)


def fit(aim: Aim, rounds: int, games: int, seed: int, progress: Progress) -> list[Array]:
    """Fit the aim's correction in place, and return it: the levels, and then the weights.

    Each round plays by it, and trains it on what one turn's exact look ahead finds. The look ahead averages the
    dice's luck out, so few games are enough. The aim is left with `exact_boxes` at 0, so it solves no last turns.
    """
    random = np.random.default_rng(seed)
    tables = aim.tables
    aim.exact_boxes = 0
    aim.levels = np.zeros(tables.boxes_on_a_card + 1)
    _guess, features = aim.guess(tables.encode([Scorecard(tables.rules)]))
    aim.weights = network.untrained((features.shape[1], *_HIDDEN_LAYERS, 1), random)
    for round_ in progress(range(rounds + 1), _("Practising")):
        if round_ < rounds:
            # The learning rate holds for about the first half of the rounds, and then falls evenly.
            rate = 0.002 * min(1, 0.1 + 2 * (1 - round_ / rounds))
            _train(aim, _lessons(aim, games, random, _SLIPS), rate, random)
        else:
            # The last round only sets the levels, on the cards that the advice itself leads to.
            drifts = [lesson.drift for lesson in _lessons(aim, games, random, slips=0)]
            aim.levels = aim.levels + np.array([0.0, *drifts])
    return [aim.levels, *aim.weights]

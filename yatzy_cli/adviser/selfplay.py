"""Playing many games at once by the advice: to fit its correction, and to measure it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser import network
from yatzy_cli.adviser.aims import POINTS_PER_OUTPUT, Aim
from yatzy_cli.adviser.throws import Array, Throws
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.game.scorecard import Scorecard

_HIDDEN = (96, 48)
_SLIPS = 0.2
_CARRY = 0.7  # This is how much of a later turn's surprise is charged to the turn before.


class Turn(NamedTuple):
    cards: Array  # These are from before the turn.
    expected: Array  # It looks through the whole turn.
    after: Array


def thrown(
    throws: Throws, values: list[list[Array]], best: Callable[[list[Array]], Array], random: np.random.Generator
) -> Array:
    """Return the roll that each game's three throws end in. `values` has the keeps' worth by one or more measures."""
    every = np.arange(values[0][0].shape[1])
    kept = np.zeros(len(every), int)
    for throws_left in (2, 1, 0):
        for faces in random.integers(6, size=(throws.dice, len(every))):
            kept = throws.with_die[kept, faces]
        if throws_left:
            choices = throws.choices[kept - throws.first_roll]
            kept = choices[every, best([by_measure[throws_left - 1][choices, every[:, None]] for by_measure in values])]
    return kept - throws.first_roll


def play(aims: Sequence[Aim], games: int, random: np.random.Generator, slips: float = 0) -> Iterator[Turn]:
    """Play for the first aim, and let a second settle its ties, as the advice does.

    `slips` is the share of boxes that are chosen carelessly, to reach the cards that people do.
    """
    tables = aims[0].tables
    throws = aims[0].tables.throws
    every = np.arange(games)
    cards = tables.encode([Scorecard(tables.rules)]).repeat(games, axis=0)
    carelessness = 2 * slips * random.random(games)

    def best(worths: list[Array]) -> Array:
        merit = aims[0].levelled(worths[0]) + 1e-5 * worths[1] if len(worths) > 1 else worths[0]
        chosen: Array = merit.argmax(axis=1)
        return chosen

    for _turn in range(tables.rules.columns * len(tables.rules.fields)):
        values = [throws.keep_values(aim.written(cards)) for aim in aims]
        rolls = thrown(throws, values, best, random)
        boxes = [aim.boxes(cards, rolls) for aim in aims]
        worths = [(offered.worth + 1e-7 * offered.best_prospect).reshape(games, -1) for offered in boxes]
        noise = (random.random(games) < carelessness) * random.choice([3, 8, 40], games)
        worths[0] += noise[:, None] * random.gumbel(size=worths[0].shape)
        after = boxes[0].after.reshape(games, -1, *cards.shape[1:])[every, best(worths)]
        yield Turn(cards, values[0][2][0], after)
        cards = after


def _least_squares(targets: Array) -> network.Slope:
    return lambda outputs, rows: outputs - targets[rows, None]


def fit(aim: Aim, rounds: int, games: int, seed: int, progress: Progress) -> list[Array]:
    """Return a correction. Each round plays by it, and trains it on what one turn's exact look ahead finds.

    The look ahead averages the dice's luck out, so few games are enough.
    """
    random = np.random.default_rng(seed)
    tables = aim.tables
    aim.exact_boxes = 0
    aim.levels = np.zeros(tables.rules.columns * len(tables.rules.fields) + 1)
    inputs = aim.guess(tables.encode([Scorecard(tables.rules)]))[1].shape[1]
    aim.weights = network.blank((inputs, *_HIDDEN, 1), random)
    for round_ in progress(range(rounds + 1), _("Practising")):
        last = round_ == rounds  # It only sets the levels, on the cards that the advice itself leads to.
        features = []
        targets = []
        levels = [0.0]
        surprise = np.zeros(games)
        drift = 0.0
        for turn in reversed(list(play([aim], games, random, slips=0 if last else _SLIPS))):
            worth = aim.worth(turn.cards)
            (guess, seen) = aim.guess(turn.cards)
            surprise = turn.expected - worth + _CARRY * (surprise - surprise.mean())
            target = worth + surprise + drift - guess
            drift += surprise.mean()
            levels.append(aim.levels[len(levels)] + drift if last else target.mean())
            features.append(seen)
            # Left in, the level would be learnt through whichever boxes are usually open, and bend the advice.
            targets.append(target - target.mean())
        aim.levels = np.array(levels)
        if not last:
            samples = np.concatenate(features)
            rate = 0.002 * min(1, 0.1 + 2 * (1 - round_ / rounds))
            slope = _least_squares(np.concatenate(targets, dtype=np.float32) / POINTS_PER_OUTPUT)
            network.train(aim.weights, samples, slope, max(1000, len(samples) // 25), rate, random)
    return [aim.levels, *aim.weights]

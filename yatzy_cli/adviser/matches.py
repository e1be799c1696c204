"""Playing many tables at once for both prizes: to fit the chances, and to measure them."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser import network, selfplay
from yatzy_cli.adviser.cards import prizes
from yatzy_cli.adviser.rivals import Forecaster, Rivals
from yatzy_cli.adviser.throws import Array
from yatzy_cli.adviser.winning import Winning, corrected, levelled, unpacked
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.game.scorecard import Scorecard

_HIDDEN = (64, 32)
_SLIPS = 0.1
_CARRY = 0.8  # This is how much of a later turn's surprise is charged to the turn before.
_ROUNDS_KEPT = 4


class Turn(NamedTuple):
    """Chances are by game and contest, as the player sees them."""

    seat: int
    tables: Array  # This is everyone's cards after the turn, by game and seat.
    before: Array | None = None  # This is the player's card. It and the rest are only given for those who play to win.
    rivals: Rivals | None = None
    expected: Array = np.zeros(0)  # It looks through the whole turn.
    reached: Array = np.zeros(0)


def _turn(win: Winning, tables: Array, seat: int, random: np.random.Generator, careless: Array) -> Turn:
    cards = tables[:, seat].copy()
    known = win.tables
    every = np.arange(len(tables))
    rivals = win.rivals(np.delete(tables, seat, axis=1))
    totals = win.forecaster.total.by_outcome(cards)
    measures = [win.by_outcome(cards, rivals, totals), totals]
    solved = win.is_solved(cards, rivals, every)

    def best(worths: list[Array]) -> Array:
        chosen: Array = (levelled(worths[0], solved).real + 1e-12 * worths[1]).argmax(axis=1)
        return chosen

    values = [known.throws.keep_values(known.by_roll(measure)) for measure in measures]
    outcomes = known.outcomes.T[selfplay.thrown(known.throws, values, best, random)]
    worth, total = (
        np.take_along_axis(measure, outcomes[:, None], axis=2).reshape(len(cards), -1) for measure in measures
    )
    noise = (random.random(len(cards)) < careless) * random.choice([0.01, 0.03, 0.2], len(cards))
    box = best([worth + noise[:, None] * random.gumbel(size=worth.shape), total])
    column, field = np.divmod(box, len(known.scores))
    tables = tables.copy()
    tables[:, seat] = known.filled(cards, column, field, known.outcome_points[outcomes[every, field]])
    return Turn(seat, tables, cards, rivals, unpacked(values[0][2][0]), unpacked(worth[every, box]))


def play(
    win: Winning,
    games: int,
    order: Sequence[int],
    random: np.random.Generator,
    blind: Mapping[int, Iterator[selfplay.Turn]] | None = None,
    slips: float = 0,
    start: Array | None = None,
) -> Iterator[Turn]:
    """Yield the turns, whose seats are in `order`. Those in `blind` play on their own, and the rest play to win.

    Every game starts from the cards in `start`, or else from empty ones.
    """
    if start is None:
        start = win.tables.encode([Scorecard(win.tables.rules)] * (max(order) + 1))
    tables = np.tile(start, (games, 1, 1, 1))
    careless = 2 * slips * random.random(tables.shape[:2])
    for seat in order:
        if blind and seat in blind:
            turn = Turn(seat, tables.copy())
            turn.tables[:, seat] = next(blind[seat]).after
        else:
            turn = _turn(win, tables, seat, random, careless[:, seat])
        yield turn
        tables = turn.tables


def _order(seats: int, turns: int, stagger: int, random: np.random.Generator) -> list[int]:
    """Return the seat of each turn.

    People do not always keep to their turns, so the seats may start at different times.
    """
    starts = random.integers(stagger + 1, size=seats)
    return [seat for _at, seat in sorted((starts[seat] + turn, seat) for seat in range(seats) for turn in range(turns))]


def luck(turns: Sequence[Turn], first_chances: Array | None = None) -> Iterator[Array]:
    """Yield what each turn's dice did for everyone, by game, seat and contest. It is nothing on average.

    Taking it out of a result leaves the mean as it is, with far less noise.
    """
    games, seats = turns[0].tables.shape[:2]
    seen = np.full((games, seats, 2), 1 / seats if first_chances is None else first_chances)
    for turn in turns:
        others = (seen + 1e-3) * (np.arange(seats) != turn.seat)[:, None]
        share = -others / others.sum(axis=1, keepdims=True)
        share[:, turn.seat] = 1
        seen[:, turn.seat] = turn.reached
        yield share * (turn.reached - turn.expected)[:, None]


def _lessons(win: Winning, turns: list[Turn]) -> Iterator[tuple[Array, Array, Array]]:
    """Yield the features, plain odds and truer chances of each player's card, before and after each of their turns."""
    every = np.arange(len(turns[0].tables))
    truth = prizes(turns[-1].tables)
    truth[..., win.tables.rules.columns :] = 0
    for turn, by_chance in reversed(list(zip(turns, luck(turns), strict=True))):
        assert turn.rivals and turn.before is not None
        after = truth[:, turn.seat].copy()
        truth -= by_chance
        truth[:, turn.seat] = turn.expected + _CARRY * (after - turn.reached)
        for cards, target in ((turn.tables[:, turn.seat], after), (turn.before, truth[:, turn.seat].copy())):
            guess = win.guess(cards, turn.rivals, every)
            yield guess.features, guess.odds, np.where(guess.won | guess.lost, np.nan, target)


def _cross_entropy(odds: Array, targets: Array) -> network.Slope:
    def slope(outputs: Array, rows: Array) -> Array:
        # There is nothing to learn where it is certain.
        error = np.nan_to_num(corrected(odds[rows], outputs) - targets[rows])
        return np.hstack([error, error * odds[rows] / 2])

    return slope


def fit(forecaster: Forecaster, rounds: int, cards: int, seed: int, progress: Progress) -> network.Weights:
    """Return weights for the chances. Each round plays about so many cards, at tables of every common size."""
    random = np.random.default_rng(seed)
    win = Winning(forecaster, [])
    rules = forecaster.tables.rules
    turns = rules.columns * len(rules.fields)
    blank = forecaster.tables.encode([Scorecard(rules)])
    inputs = win.guess(blank, win.rivals(blank[None]), np.zeros(1, int)).features.shape[1]
    win.weights = network.blank((inputs, *_HIDDEN, 4), random)
    kept: deque[list[tuple[Array, Array, Array]]] = deque(maxlen=_ROUNDS_KEPT)
    for round_ in progress(range(rounds), _("Practising")):
        kept.append([])
        odd_size = int(random.choice([3, 5, 8]))
        any_lag = int(random.choice([turns // 3, turns, 3 * turns]))
        for seats, stagger, share in ((2, 0, 0.45), (4, 0, 0.25), (odd_size, 2, 0.15), (2 + round_ % 2, any_lag, 0.15)):
            games = max(1, round(cards * share / seats))
            order = _order(seats, turns, stagger, random)
            kept[-1] += _lessons(win, list(play(win, games, order, random, slips=_SLIPS)))
        lessons = [lesson for round_lessons in kept for lesson in round_lessons]
        features, odds, targets = (np.concatenate(part, dtype=np.float32) for part in zip(*lessons, strict=True))
        rate = 0.0015 * min(1, 0.08 + 1.5 * (1 - round_ / rounds))
        network.train(win.weights, features, _cross_entropy(odds, targets), max(600, len(odds) // 80), rate, random)
    return win.weights

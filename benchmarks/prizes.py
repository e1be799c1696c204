"""These parts of the benchmark measure how many prizes the aim "win" takes, and how honest its chances are.

They use dice that no fitting has seen. The two contests, each with a prize, are for the total and the best column.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from strength import SEED, standard_error
from timing import Row

from yatzy_cli import load_rules
from yatzy_cli.adviser import Adviser, matches, selfplay
from yatzy_cli.adviser.aims import Aim, BestColumn
from yatzy_cli.adviser.cards import prizes as shares_of_prizes
from yatzy_cli.adviser.rivals import Rivals
from yatzy_cli.adviser.throws import Array
from yatzy_cli.adviser.winning import Winning
from yatzy_cli.adviser.worth import Worth

BATCH = 250
TURNS = 45
MOMENTS = {"start": 3, "middle": 22, "end": 42}  # Everyone has had so many turns, of TURNS.
# A tenth of the scale must have so many forecasts, for its own noise to be a third of the target.
FEWEST = {"": 900, ", luck taken out": 100}


class BlindBlend(BestColumn):
    """This aim plays for the total and 1.3 times the best column, blind to the opponents."""

    too_close = 0

    def __init__(self, total: Aim, column: Aim) -> None:
        super().__init__(total.tables, [])
        self.total = total
        self.column = column

    def worth(self, cards: Array, *, alike_equal: bool = False) -> Array:
        return self.total.worth(cards) + 1.3 * self.column.worth(cards)

    def by_outcome(self, cards: Array) -> Array:
        return self.total.by_outcome(cards) + 1.3 * self.column.by_outcome(cards)


def against(win: Winning, opponents: Sequence[Aim], games: int, seed: int = SEED) -> Array:
    """Return the share of the prizes that playing to win gets, by game and contest. It takes the seats in turn."""
    random = np.random.default_rng(seed)
    seats = range(len(opponents) + 1)
    won = []
    for batch in range(games // BATCH):
        own_seat = batch % len(seats)
        other_seats = [seat for seat in seats if seat != own_seat]
        blind = {seat: selfplay.play([aim], BATCH, random) for seat, aim in zip(other_seats, opponents, strict=True)}
        *_earlier, last = matches.play(win, BATCH, list(seats) * TURNS, random, blind)
        won.append(shares_of_prizes(last.tables)[:, own_seat])
    return np.concatenate(won)


def prizes(_folder: Path) -> Iterator[Row]:
    adviser = Adviser(load_rules("standard"))
    total = adviser._aim("total")
    blend = BlindBlend(adviser._aim("total"), adviser._aim("column"))
    for name, opponents, games, target in (
        ("one aim total", [total], 6000, None),
        ("three aim total", [total] * 3, 2000, None),
        ("the blind blend", [blend], 3000, 1.09),
    ):
        won = against(adviser._winning, opponents, games)
        by_game = won.sum(axis=1)
        of_total, of_column = won.mean(axis=0)
        detail = f"± {standard_error(by_game):.3f}; total {of_total:.3f}, column {of_column:.3f}"
        yield Row(f"aim win: prizes against {name}", by_game.mean(), target, detail, at_least=True)


class Advised(Winning):
    """This plays as the hints do: it solves each game's ending, where the others here go by the estimate."""

    def __init__(self, adviser: Adviser) -> None:
        super().__init__(adviser._forecaster, adviser._winning.weights)
        self._chances = adviser._table_chances

    def by_outcome(self, cards: Array, rivals: Rivals, totals: Array) -> Worth:
        worth = super().by_outcome(cards, rivals, totals)
        for game, (card, opponents) in enumerate(zip(cards, rivals.cards, strict=True)):
            table = np.concatenate([card[None], opponents])
            if self._chances.weight_of_solving(table):
                as_in_a_hint, _is_solved = self._chances.by_outcome(card, opponents, rivals.contests)
                worth[game] = as_in_a_hint[0]
        return worth


def solved_endings(_folder: Path) -> Iterator[Row]:
    """Measure what solving the endings gains. Both ways of playing get the same dice, so few games tell them apart."""
    adviser = Adviser(load_rules("standard"))
    for name, opponents, games in (("one", 1, 1000), ("three", 3, 250)):
        blind = [adviser._aim("total")] * opponents
        by_solving = against(Advised(adviser), blind, games)
        by_estimating = against(adviser._winning, blind, games)
        gain = (by_solving - by_estimating).sum(axis=1)
        detail = f"± {standard_error(gain):.3f}"
        yield Row(f"aim win: gain by solving, against {name}", gain.mean(), 0, detail, at_least=True)


def forecasts(win: Winning, seats: int, games: int, seed: int = SEED) -> dict[str, Array]:
    """Return three arrays in one for each moment: the chances, what came of them, and that without the later luck.

    Each of the three is by game, seat and contest.
    """
    random = np.random.default_rng(seed + seats)
    turns = win.tables.boxes_on_a_card
    batches: dict[str, list[Array]] = {moment: [] for moment in MOMENTS}
    for _batch in range(games // BATCH):
        played = list(matches.play(win, BATCH, list(range(seats)) * turns, random))
        won = shares_of_prizes(played[-1].tables)
        luck = list(matches.luck(played))
        for moment, turn in MOMENTS.items():
            rounds_played = turn * turns // TURNS
            turns_played = rounds_played * seats
            chances = win.chances(played[turns_played - 1].tables)
            later_luck = sum(luck[turns_played:])
            batches[moment].append(np.stack([chances, won, won - later_luck]))
    return {moment: np.concatenate(parts, axis=1) for moment, parts in batches.items()}


def worst_gap(chances: Array, results: Array, fewest: int) -> tuple[float, str]:
    """Return the largest mean error in any tenth of the scale that has enough forecasts, and the row's detail."""
    tenths = np.minimum(chances * 10, 9).astype(int)
    errors = results - chances
    gaps = []
    for contest in range(chances.shape[-1]):
        for tenth in range(10):
            in_tenth = errors[..., contest][tenths[..., contest] == tenth]
            if len(in_tenth) >= fewest:
                gaps.append((abs(float(in_tenth.mean())), standard_error(in_tenth)))
    gap, noise = max(gaps)
    return gap, f"± {noise:.3f}; the worst of {len(gaps)} tenths"


def honesty(_folder: Path) -> Iterator[Row]:
    win = Adviser(load_rules("standard"))._winning
    for seats, games in ((2, 3000), (4, 1500)):
        for moment, (chances, *results) in forecasts(win, seats, games).items():
            for (label, fewest), result in zip(FEWEST.items(), results, strict=True):
                gap, detail = worst_gap(chances, result, fewest)
                yield Row(f"chances, {seats} players, {moment}{label}", gap, 0.05, detail)

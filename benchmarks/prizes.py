"""How many prizes the aim "win" takes, and how honest its chances are, on dice that no fitting has seen."""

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

BATCH = 250
TURNS = 45
MOMENTS = {"start": 3, "middle": 22, "end": 42}  # the turns that everyone has had
FEWEST = {"": 900, ", luck taken out": 100}  # forecasts in a tenth, for its own noise to be a third of the target


class BlindBlend(BestColumn):
    """Plays for the total and 1.3 times the best column, blind to the opponents."""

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
    """The share of each prize in each game, with the seats taken in turn."""
    random = np.random.default_rng(seed)
    seats = range(len(opponents) + 1)
    won = []
    for batch in range(games // BATCH):
        own = batch % len(seats)
        others = zip((seat for seat in seats if seat != own), opponents, strict=True)
        blind = {seat: selfplay.play([aim], BATCH, random) for seat, aim in others}
        *_earlier, last = matches.play(win, BATCH, list(seats) * TURNS, random, blind)
        won.append(shares_of_prizes(last.tables)[:, own])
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
        detail = "± {:.3f}; total {:.3f}, column {:.3f}".format(standard_error(won.sum(axis=1)), *won.mean(axis=0))
        yield Row(f"aim win: prizes against {name}", won.sum(axis=1).mean(), target, detail, True)


class Advised(Winning):
    """Plays as the hints do: it solves each game's ending, where the others here go by the estimate."""

    def __init__(self, adviser: Adviser) -> None:
        super().__init__(adviser._forecaster, adviser._winning.weights)
        self._chances = adviser._table_chances

    def by_outcome(self, cards: Array, rivals: Rivals, totals: Array) -> Array:
        worth = super().by_outcome(cards, rivals, totals)
        for game, (card, opponents) in enumerate(zip(cards, rivals.cards, strict=True)):
            if self._chances.weight_of_solving(np.concatenate([card[None], opponents])):
                worth[game] = self._chances.by_outcome(card, opponents, rivals.contests)[0][0]
        return worth


def solved_endings(_folder: Path) -> Iterator[Row]:
    """The same dice are thrown for both ways of playing, so few games tell them apart."""
    adviser = Adviser(load_rules("standard"))
    for name, opponents, games in (("one", 1, 1000), ("three", 3, 250)):
        blind = [adviser._aim("total")] * opponents
        gain = (against(Advised(adviser), blind, games) - against(adviser._winning, blind, games)).sum(axis=1)
        yield Row(f"aim win: gain by solving, against {name}", gain.mean(), 0, f"± {standard_error(gain):.3f}", True)


def forecasts(win: Winning, seats: int, games: int, seed: int = SEED) -> dict[str, Array]:
    """For each moment: the chances, what came of them, and that with the later luck taken out."""
    random = np.random.default_rng(seed + seats)
    turns = win.tables.rules.columns * len(win.tables.scores)
    found: dict[str, list[Array]] = {moment: [] for moment in MOMENTS}
    for _batch in range(games // BATCH):
        played = list(matches.play(win, BATCH, list(range(seats)) * turns, random))
        won = shares_of_prizes(played[-1].tables)
        luck = list(matches.luck(played))
        for moment, turn in MOMENTS.items():
            had = turn * turns // TURNS * seats
            found[moment].append(np.stack([win.chances(played[had - 1].tables), won, won - sum(luck[had:])]))
    return {moment: np.concatenate(parts, axis=1) for moment, parts in found.items()}


def worst_gap(chances: Array, results: Array, fewest: int) -> tuple[float, str]:
    tenths = np.minimum(chances * 10, 9).astype(int)
    gaps = []
    for contest in range(chances.shape[-1]):
        for tenth in range(10):
            off = (results - chances)[..., contest][tenths[..., contest] == tenth]
            if len(off) >= fewest:
                gaps.append((abs(float(off.mean())), standard_error(off)))
    return max(gaps)[0], f"± {max(gaps)[1]:.3f}; the worst of {len(gaps)} tenths"


def honesty(_folder: Path) -> Iterator[Row]:
    win = Adviser(load_rules("standard"))._winning
    for seats, games in ((2, 3000), (4, 1500)):
        for moment, (chances, *results) in forecasts(win, seats, games).items():
            for (label, fewest), result in zip(FEWEST.items(), results, strict=True):
                gap, detail = worst_gap(chances, result, fewest)
                yield Row(f"chances, {seats} players, {moment}{label}", gap, 0.05, detail)

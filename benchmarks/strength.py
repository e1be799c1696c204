"""These parts of the benchmark measure how well the advice plays, on dice that no fitting has seen."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from timing import Row

from yatzy_cli import Scorecard, load_rules
from yatzy_cli.adviser import Adviser, selfplay
from yatzy_cli.adviser.aims import Aim, Total
from yatzy_cli.adviser.cards import POINTS
from yatzy_cli.adviser.throws import Array

GAMES = 10_000
BATCH = 1_000
SEED = 2026  # Fitting uses 0 and 1.


class Greedy(Total):
    """This aim plays each turn for the most points now."""

    def worth(self, cards: Array, *, alike_equal: bool = False) -> Array:
        points: Array = cards[..., POINTS].sum(axis=1).astype(float)
        return points


def standard_error(values: Array) -> float:
    return float(values.std(ddof=1) / len(values) ** 0.5)


def _forecast_errors(name: str, batches: list[list[selfplay.Turn]], totals: Array) -> Iterator[Row]:
    """Yield how far the expected total is from the final one on average, early, midway and late in the games."""
    for turn in (0, 22, 40):
        errors = np.concatenate([turns[turn].expected for turns in batches]) - totals
        detail = f"± {standard_error(errors):.2f}"
        yield Row(f"{name}: forecast's error at turn {turn + 1}", abs(errors.mean()), 5, detail)


def strength(_folder: Path) -> Iterator[Row]:
    adviser = Adviser(load_rules("standard"))
    total = adviser._aim("total")
    best_columns = {}
    players: dict[str, list[Aim]] = {
        "greedy": [Greedy(total.tables, [])],
        "aim total": [total],
        "aim column": [adviser._aim("column"), total],
    }
    for name, aims in players.items():
        random = np.random.default_rng(SEED)
        batches = [list(selfplay.play(aims, BATCH, random)) for _batch in range(GAMES // BATCH)]
        points = np.concatenate([turns[-1].after[..., POINTS] for turns in batches])
        totals = points.sum(axis=1)
        best = points.max(axis=1)
        best_columns[name] = best
        target = 820 if name == "aim total" else None
        yield Row(f"{name}: mean total", totals.mean(), target, f"± {standard_error(totals):.2f}", at_least=True)
        yield Row(f"{name}: mean best column", best.mean(), None, f"± {standard_error(best):.2f}")
        if name == "aim total":
            yield from _forecast_errors(name, batches, totals)
    gain = best_columns["aim column"] - best_columns["aim total"]
    yield Row(
        "the column aim's gain, in standard errors",
        gain.mean() / standard_error(gain),
        4,
        f"{gain.mean():.1f} points",
        at_least=True,
    )


def six_dice(_folder: Path) -> Iterator[Row]:
    rules = load_rules("six-dice").with_columns(1)
    adviser = Adviser(rules)
    *_earlier, last = selfplay.play([adviser._aim("total")], GAMES, np.random.default_rng(SEED))
    totals = last.after[:, 0, POINTS]
    solved = adviser.expected_total(Scorecard(rules))
    detail = f"solved {solved:.2f}, played {totals.mean():.2f} ± {standard_error(totals):.2f}"
    yield Row(
        "six dice: play-outs off, in standard errors", abs(totals.mean() - solved) / standard_error(totals), 3, detail
    )

"""Fit the adviser's corrections for the standard rules by self-play: python tools/fit_adviser.py NAME

NAME is total, column, blend or win. The blend rests on the total, and the chances of winning on both.
"""

import sys
from collections.abc import Iterator, Sequence
from typing import TypeVar

from yatzy_cli import load_rules
from yatzy_cli.adviser import Adviser, cache, matches, selfplay
from yatzy_cli.base.places import shipped

T = TypeVar("T")
SEED = 1  # The benchmark's dice come from other seeds.
ROUNDS = 40
GAMES = {"total": 1500, "column": 1000, "blend": 1000}
WIN_ROUNDS, WIN_CARDS = 30, 1200


def counted(items: Sequence[T], label: str) -> Iterator[T]:
    for number, item in enumerate(items, 1):
        print(f"\r{label}: {number} of {len(items)}", end="", file=sys.stderr)
        yield item
    print(file=sys.stderr)


def main(aim: str) -> None:
    rules = load_rules("standard")
    adviser = Adviser(rules, counted)
    if aim == "win":
        weights = matches.fit(adviser._forecaster, WIN_ROUNDS, WIN_CARDS, SEED, counted)
    else:
        weights = selfplay.fit(adviser._unfitted(aim), ROUNDS, GAMES[aim], SEED, counted)
    cache.save(shipped("data", f"adviser-{aim}.npz"), cache.key_of(aim, rules), weights)


if __name__ == "__main__":
    main(sys.argv[1])

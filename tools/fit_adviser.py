"""Fit the corrections that come with the program, by self-play: python tools/fit_adviser.py NAME [RULES]

NAME is total, column, blend or win. The blend rests on the total, and the chances of winning on both. RULES is standard
by default. With one column, as in classic, only win is needed.
"""

import sys
from collections.abc import Iterator, Sequence
from typing import TypeVar

from yatzy_cli import load_rules
from yatzy_cli.adviser import Adviser, cache, matches, selfplay

T = TypeVar("T")
SEED = 1  # The benchmark's dice come from other seeds.
ROUNDS = 40
GAMES = {"total": 1500, "column": 1000, "blend": 1000}
WIN_ROUNDS = 30
WIN_CARDS = 1200


def counted(items: Sequence[T], label: str) -> Iterator[T]:
    """Yield the items, and show on standard error how far it has come."""
    for number, item in enumerate(items, 1):
        print(f"\r{label}: {number} of {len(items)}", end="", file=sys.stderr)
        yield item
    print(file=sys.stderr)


def main(aim: str, rules_name: str = "standard") -> None:
    rules = load_rules(rules_name)
    adviser = Adviser(rules, counted)
    if aim == "win":
        weights = matches.fit(adviser._forecaster, WIN_ROUNDS, WIN_CARDS, SEED, counted)
    else:
        weights = selfplay.fit(adviser._unfitted_aim(aim), ROUNDS, GAMES[aim], SEED, counted)
    key = cache.key_of(aim, rules)
    cache.save(cache.shipped_file(key), key, weights)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""This part of the benchmark holds what perfect play averages under other houses' rules against yatzy-solver 1.0.0."""

import time
from collections.abc import Iterator
from pathlib import Path

from timing import Row, python, run

from yatzy_cli import Scorecard, load_rules
from yatzy_cli.adviser import Adviser
from yatzy_cli.core.rules.rulebook import parse_rules, rules_document

# Each has a rule set, the changes to it, the solver's name for the result, and the solver's mean.
MEANS: list[tuple[str, dict[str, object], str, float]] = [
    ("american", {}, "american+forced-joker", 254.5877),
    ("american", {"joker": "free"}, "american", 254.5896),
    ("american", {"joker": "none"}, "american+no-joker", 253.9702),
    ("american", {"joker": "none", "repeat_bonus": 0}, "american+no-bonus", 245.8708),
    ("classic", {"order": "fixed"}, "yatzy-scandinavian+forced", 122.5585),
]


def houses(_folder: Path) -> Iterator[Row]:
    for name, changes, variant, their_mean in MEANS:
        rules = parse_rules(rules_document(load_rules(name)) | changes)
        start = time.perf_counter()
        mean = Adviser(rules).expected_total(Scorecard(rules))
        seconds = time.perf_counter() - start
        their_seconds = run(
            python(f"from yatzy_solver import Solver, Variant; Solver.build(Variant({variant!r}))")
        ).seconds
        detail = f"{mean:.4f} in {seconds:.1f} s; yatzy-solver takes {their_seconds:.1f} s"
        yield Row(f"{variant}, off by thousandths", 1000 * abs(mean - their_mean), 1, detail)

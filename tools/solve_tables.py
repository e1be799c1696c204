"""Make the tables that come with the program, so that no first hint under built-in five-dice rules has to wait."""

from yatzy_cli import load_rules
from yatzy_cli.adviser import cache, column
from yatzy_cli.adviser.throws import Throws
from yatzy_cli.adviser.variants import VariantSolver
from yatzy_cli.base.progress import no_progress


def solve_standard() -> None:
    """Make the table that `standard` and `classic` share."""
    rules = load_rules("standard")
    throws = Throws(rules.dice)
    values = column.solve(rules, throws, column.score_table(rules, throws), no_progress)
    key = cache.key_of("tables", rules, any_columns=True)
    cache.save(cache.shipped_file(key), key, [column.pack_values(values)], compress=True)


def solve_american() -> None:
    solver = VariantSolver(load_rules("american"), no_progress)
    halves = [column.pack_values(half) for half in solver.solve_every_state()]
    cache.save(cache.shipped_file(solver.key), solver.key, halves, compress=True)


if __name__ == "__main__":
    solve_standard()
    solve_american()

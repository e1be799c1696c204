"""Results from paper: which column totals and totals the rules can reach."""

from collections.abc import Iterable
from functools import cache

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.rules.ruleset import Field, Rules, nearest_possible


def _sums(sets: Iterable[Iterable[int]]) -> int:
    """Return every sum of one number from each set, as the bits of an integer."""
    sums = 1
    for numbers in sets:
        previous = sums
        sums = 0
        for number in numbers:
            sums |= previous << number
    return sums


def _members(bits: int) -> list[int]:
    return [number for number, bit in enumerate(reversed(bin(bits)[2:])) if bit == "1"]


@cache
def _reachable(rules: Rules, columns: int) -> frozenset[int]:
    def sums(fields: Iterable[Field]) -> list[int]:
        return _members(_sums(map(rules.possible, fields)))

    groundplay = [points + rules.bonus.earned(points) for points in sums(rules.groundplay)]
    return frozenset(_members(_sums([groundplay, sums(rules.lower)] * columns)))


@cache
def _with_repeats(rules: Rules, columns: int) -> frozenset[int]:
    return frozenset(_members(_sums([_reachable(rules, columns), rules.repeat_bonuses])))


def highest_column(rules: Rules) -> int:
    """Return the most that a column can come to, without a repeat bonus."""
    return max(_reachable(rules, 1))


def checked_result(rules: Rules, name: str, numbers: tuple[int, ...]) -> tuple[int, ...]:
    """Return the numbers if they are a possible result: one total for each column, or the total alone."""
    if len(numbers) not in (1, rules.columns):
        message = plural(
            "{name} has {given} numbers, and this game has one column. Give the total alone.",
            "{name} has {given} numbers. Give all {count} column totals, or the total alone.",
            rules.columns,
            name=name,
            given=len(numbers),
        )
        raise YatzyError("wrong_column_count", message)
    alone = len(numbers) == 1
    reachable = _with_repeats(rules, rules.columns if alone else 1)
    for points in numbers:
        if points not in reachable:
            cause = (
                _("{name} cannot have a total of {points} under these rules.", name=name, points=points)
                if alone
                else _("{name} cannot have a column of {points} under these rules.", name=name, points=points)
            )
            raise YatzyError("impossible_score", f"{cause} {nearest_possible(points, sorted(reachable))}")
    return numbers

"""This module checks results from paper against the column totals and totals that the rules can reach.

The groundplay is the upper section, which can earn a bonus. A repeat bonus is what some rules pay for an extra Yatzy.
"""

from collections.abc import Iterable
from functools import cache

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.rules.ruleset import Rules, nearest_possible


def _possible_sums(sets: Iterable[Iterable[int]]) -> list[int]:
    """Return every sum of one number from each set, in rising order."""
    # For speed, the sums are the bits of an integer: bit n is set if n is a sum. A shift then adds to all of them.
    bits = 1
    for numbers in sets:
        previous_bits = bits
        bits = 0
        for number in numbers:
            bits |= previous_bits << number
    lowest_first = reversed(f"{bits:b}")
    return [number for number, bit in enumerate(lowest_first) if bit == "1"]


@cache
def _reachable(rules: Rules, columns: int) -> frozenset[int]:
    """Return every total that so many columns can come to, without a repeat bonus."""
    groundplay_sums = _possible_sums(rules.possible(field) for field in rules.groundplay)
    with_bonus = [points + rules.bonus.earned(points) for points in groundplay_sums]
    lower_sums = _possible_sums(rules.possible(field) for field in rules.lower)
    parts_of_a_column = [with_bonus, lower_sums]
    return frozenset(_possible_sums(parts_of_a_column * columns))


@cache
def _reachable_with_repeats(rules: Rules, columns: int) -> frozenset[int]:
    totals = _possible_sums([_reachable(rules, columns), rules.repeat_bonuses])
    return frozenset(totals)


def highest_column(rules: Rules) -> int:
    """Return the most that a column can come to, without a repeat bonus."""
    return max(_reachable(rules, 1))


def checked_result(rules: Rules, name: str, numbers: tuple[int, ...]) -> tuple[int, ...]:
    """Return the numbers if they are a possible result, and else raise a YatzyError that names the player.

    A result is one total for each column, or the total alone.
    """
    if len(numbers) not in (1, rules.columns):
        message = plural(
            "{name} has {given} numbers, and this game has one column. Give the total alone.",
            "{name} has {given} numbers. Give all {count} column totals, or the total alone.",
            rules.columns,
            name=name,
            given=len(numbers),
        )
        raise YatzyError("wrong_column_count", message)
    is_total_alone = len(numbers) == 1
    columns_in_each = rules.columns if is_total_alone else 1
    reachable = _reachable_with_repeats(rules, columns_in_each)
    for points in numbers:
        if points not in reachable:
            if is_total_alone:
                cause = _("{name} cannot have a total of {points} under these rules.", name=name, points=points)
            else:
                cause = _("{name} cannot have a column of {points} under these rules.", name=name, points=points)
            raise YatzyError("impossible_score", f"{cause} {nearest_possible(points, sorted(reachable))}")
    return numbers

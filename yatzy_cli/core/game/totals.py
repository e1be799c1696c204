"""Results from paper: which column totals and totals the rules can reach."""

import re
from collections.abc import Iterable
from functools import cache

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.rules.ruleset import Field, Rules, nearest_possible


def _sums(sets: Iterable[Iterable[int]]) -> int:
    """Every sum of one number from each set, as the bits of an integer."""
    sums = 1
    for numbers in sets:
        previous, sums = sums, 0
        for number in numbers:
            sums |= previous << number
    return sums


def _members(bits: int) -> list[int]:
    return [number for number, bit in enumerate(reversed(bin(bits)[2:])) if bit == "1"]


@cache
def _reachable(rules: Rules, columns: int) -> frozenset[int]:
    def sums(fields: Iterable[Field]) -> list[int]:
        return _members(_sums(map(rules.possible, fields)))

    bonus = rules.bonus
    groundplay = [points + bonus.points * (points >= bonus.threshold) for points in sums(rules.groundplay)]
    return frozenset(_members(_sums([groundplay, sums(rules.lower)] * columns)))


def checked_result(rules: Rules, name: str, numbers: tuple[int, ...]) -> tuple[int, ...]:
    """A result is one total for each column, or the total alone."""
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
    reachable = _reachable(rules, rules.columns if alone else 1)
    for points in numbers:
        if points not in reachable:
            cause = (
                _("{name} cannot have a total of {points} under these rules.", name=name, points=points)
                if alone
                else _("{name} cannot have a column of {points} under these rules.", name=name, points=points)
            )
            raise YatzyError("impossible_score", f"{cause} {nearest_possible(points, sorted(reachable))}")
    return numbers


def parse_results(arguments: Iterable[str]) -> list[tuple[str, tuple[int, ...]]]:
    """Read Anna=251,230,262 and Bo=743. A name may have spaces, with or without quotes."""
    results: list[tuple[str, str]] = []
    waiting: list[str] = []
    for argument in arguments:
        name, equals, score = argument.rpartition("=")
        if equals:
            results.append((" ".join([*waiting, name]), score))
            waiting = []
        elif results and not waiting and _continues(results[-1][1], argument):
            results[-1] = (results[-1][0], results[-1][1] + argument)
        else:
            waiting.append(argument)
    unreadable = [f"{name}={score}" for name, score in results if not re.fullmatch(_SCORE, score)]
    for text in [*unreadable, " ".join(waiting)] if waiting else unreadable:
        raise UsageError(
            _("“{text}” is not a result.", text=text[:80]),
            _("Write the column totals as Anna=251,230,262, or the total alone as Anna=743."),
        )
    return [(name, tuple(map(int, re.split("[,+]", score)))) for name, score in results]


_SCORE = r"\s*-?[0-9]{1,9}\s*([,+]\s*-?[0-9]{1,9}\s*)*"


def _continues(score: str, argument: str) -> bool:
    """Whether the shell split one score at its spaces, as in Anna=251, 230, 262."""
    return bool(re.fullmatch("[0-9,+ ]+", argument)) and (score[-1:] in ",+" or argument[0] in ",+")

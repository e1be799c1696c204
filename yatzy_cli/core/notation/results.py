"""Results from paper, as they are typed."""

import re
from collections.abc import Iterable

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _

_SCORE = r"\s*-?[0-9]{1,9}\s*([,+]\s*-?[0-9]{1,9}\s*)*"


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
    if waiting:
        unreadable.append(" ".join(waiting))
    if unreadable:
        raise UsageError(
            _("“{text}” is not a result.", text=unreadable[0][:80]),
            _("Write the column totals as Anna=251,230,262, or the total alone as Anna=743."),
        )
    return [(name, tuple(map(int, re.split("[,+]", score)))) for name, score in results]


def _continues(score: str, argument: str) -> bool:
    """Whether the shell split one score at its spaces, as in Anna=251, 230, 262."""
    return bool(re.fullmatch("[0-9,+ ]+", argument)) and (score[-1:] in ",+" or argument[0] in ",+")

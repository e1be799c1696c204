"""This module finds out whether a file's scores fit other built-in rules than those that were given.

A *draft* is a game as it was read from the file, and a *misfit* is one that cannot be read under the rules.
"""

from collections.abc import Callable, Iterator, Sequence

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.core.game.totals import highest_column
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.questions import Choice, Flag
from yatzy_cli.exchange.rule_files import OTHER_HOUSES, OWN_HOUSES, load_rules

_MANY_MISFITS = 0.25  # This is a share of the games.
# These are tried in turn: the names of rule sets, and the number of columns to give them, or None for their own.
_ALTERNATIVES = ((OWN_HOUSES, None), (OTHER_HOUSES, None), (OWN_HOUSES, 1), (OWN_HOUSES, 3))


def _share_of_misfits(drafts: Sequence[Draft]) -> float:
    """Return the share of the games that cannot be read. It is 1 if there are none, or the totals are far too low."""
    if not drafts or _are_totals_too_low(drafts):
        return 1
    return sum(not draft.valid for draft in drafts) / len(drafts)


def _are_totals_too_low(drafts: Sequence[Draft]) -> bool:
    """Tell whether the games have no boxes, and even their highest total is far too low for the rules."""
    rules = drafts[0].rules
    totals = []
    for draft in drafts:
        for result in draft.results:
            if len(result.totals) == 1:
                totals.append(result.totals[0])
    too_low = highest_column(rules) if rules.columns > 1 else highest_column(rules) / 4
    return bool(totals) and max(totals) <= too_low and not any(draft.scores for draft in drafts)


def _rule_sets(names: Sequence[str], columns: int | None) -> Iterator[tuple[tuple[Flag, ...], Rules]]:
    """Yield the flags that choose each built-in rule set, with the rules.

    If `columns` is given, each set is changed to have so many, and one that has so many already is left out.
    """
    for name in names:
        rules = load_rules(name)
        if columns is None:
            yield (Flag("--rules", name),), rules
        elif rules.columns != columns:
            yield (Flag("--rules", name), Flag("--columns", str(columns))), rules.with_columns(columns)


def better_rules(drafts: Sequence[Draft], read_with: Callable[[Rules], list[Draft]]) -> list[Choice]:
    """Return a choice for each built-in rule set that the scores fit much better than those they were read by.

    `read_with` reads the beginning of the file again under other rules.
    """

    def misfits_under(rules: Rules) -> float:
        try:
            return _share_of_misfits(read_with(rules))
        except YatzyError:
            return 1

    if not drafts or _share_of_misfits(drafts) < _MANY_MISFITS:
        return []
    present_misfits = misfits_under(drafts[0].rules)
    if present_misfits < _MANY_MISFITS:
        return []
    for names, columns in _ALTERNATIVES:
        fitting = []
        for flags, rules in _rule_sets(names, columns):
            if misfits_under(rules) <= present_misfits / 4:
                fitting.append(Choice(rules.summary, flags))
        if fitting:
            return fitting
    return []

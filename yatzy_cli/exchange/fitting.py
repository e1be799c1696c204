"""Whether a file's scores fit other built-in rules than those that were given."""

from collections.abc import Callable, Iterator, Sequence

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.core.game.totals import highest_column
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.questions import Choice, Flag
from yatzy_cli.exchange.rule_files import OTHER_HOUSES, OWN_HOUSES, load_rules

_MANY_MISFITS = 0.25


def _misfits(drafts: Sequence[Draft]) -> float:
    """Return the part of the games that cannot be read; all of them if the totals are far too low for the rules."""
    if not drafts:
        return 1
    rules = drafts[0].rules
    totals = [result.totals[0] for draft in drafts for result in draft.results if len(result.totals) == 1]
    too_low = highest_column(rules) * (1 if rules.columns > 1 else 0.25)
    if totals and max(totals) <= too_low and not any(draft.scores for draft in drafts):
        return 1
    return sum(not draft.valid for draft in drafts) / len(drafts)


def _others(names: Sequence[str], columns: int | None) -> Iterator[tuple[tuple[Flag, ...], Rules]]:
    for name in names:
        rules = load_rules(name)
        if columns is None:
            yield (Flag("--rules", name),), rules
        elif rules.columns != columns:
            yield (Flag("--rules", name), Flag("--columns", str(columns))), rules.with_columns(columns)


def better_rules(drafts: Sequence[Draft], read_with: Callable[[Rules], list[Draft]]) -> list[Choice]:
    """Return the built-in rules that the scores fit much better than those that they were read by."""

    def misfits_under(rules: Rules) -> float:
        try:
            return _misfits(read_with(rules))
        except YatzyError:
            return 1

    if not drafts or _misfits(drafts) < _MANY_MISFITS:
        return []
    own = misfits_under(drafts[0].rules)
    if own < _MANY_MISFITS:
        return []
    for names, columns in ((OWN_HOUSES, None), (OTHER_HOUSES, None), (OWN_HOUSES, 1), (OWN_HOUSES, 3)):
        others = _others(names, columns)
        if fitting := [Choice(rules.summary, flags) for flags, rules in others if misfits_under(rules) <= own / 4]:
            return fitting
    return []

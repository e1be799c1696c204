"""One column solved exactly, by backward induction.

A column's state is its open fields, as bits in the order of the rules' fields, and how many points its bonus
still needs. A need of 0 means that no bonus is at stake, because it is won or lost.
"""

import numpy as np

from yatzy_cli.adviser.throws import Array, Throws
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.rules.ruleset import Rules

_CHUNK = 400  # states solved together; more would fall out of the processor's cache


def score_table(rules: Rules, throws: Throws) -> Array:
    return np.array([[field.score(roll) for roll in throws.rolls] for field in rules.fields])


def within_reach(rules: Rules) -> Array:
    """The most points that each set of open groundplay fields can hold."""
    most = [field.pattern.face * rules.dice for field in rules.groundplay]
    return np.array([sum(points for at, points in enumerate(most) if bits >> at & 1) for bits in range(2 ** len(most))])


def solve(rules: Rules, throws: Throws, scores: Array, progress: Progress) -> Array:
    """The points still to come with the best play, a bonus still at stake included, by open fields and need."""
    fields, top, reach = len(rules.fields), rules.bonus.at_stake, within_reach(rules)
    masks, needs = np.arange(2**fields), np.arange(top + 1)
    open_reach = reach[masks % len(reach), None]
    at_stake = (needs <= open_reach) & (needs >= top - (reach[-1] - open_reach))
    at_stake[:, 0] = True
    values = np.zeros((2**fields, top + 1), np.float32)
    chunks = []
    for count in range(1, fields + 1):
        level = masks[np.bitwise_count(masks) == count]
        rows, columns = np.nonzero(at_stake[level])
        chunks += [(level[rows[at : at + _CHUNK]], columns[at : at + _CHUNK]) for at in range(0, len(rows), _CHUNK)]
    outcomes = [np.unique(row, return_inverse=True) for row in scores]
    for mask, need in progress(chunks, _("Solving one column")):
        written = np.full((len(throws.rolls), len(mask)), -np.inf, np.float32)
        for field, (possible, outcome) in enumerate(outcomes):
            if not (is_open := (mask >> field & 1).astype(bool)).any():
                continue
            points, rest = possible[:, None], mask & ~(1 << field)
            if field < len(rules.groundplay):
                worth = points + rules.bonus.paid_for(points, need) + values[rest, np.maximum(need - points, 0)]
            else:
                worth = points + values[rest, need]
            np.maximum(written, np.where(is_open, worth, -np.inf).astype(np.float32)[outcome], out=written)
        solved = throws.turn_value(written)
        # Need 0 comes first for each mask, and stands in for every need that is out of reach.
        values[mask[need == 0]] = solved[need == 0, None]
        values[mask, need] = solved
    return values

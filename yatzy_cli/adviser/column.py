"""One column solved exactly, by backward induction.

A column's state is its open fields, as bits in the order of the rules' fields, and how many points its bonus
still needs. A need of 0 means that no bonus is at stake, because it is won or lost.
"""

import numpy as np

from yatzy_cli.adviser.throws import Array, Throws
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.rules.ruleset import Rules

_CHUNK = 400  # So many states are solved together. More would fall out of the processor's cache.


def score_table(rules: Rules, throws: Throws) -> Array:
    return np.array([[field.score(roll) for roll in throws.rolls] for field in rules.fields])


def within_reach(rules: Rules) -> Array:
    """Return the most points that each set of open groundplay fields can hold."""
    most = [field.pattern.face * rules.dice for field in rules.groundplay]
    return np.array([sum(points for at, points in enumerate(most) if bits >> at & 1) for bits in range(2 ** len(most))])


def in_solving_order(rules: Rules, masks: Array) -> list[tuple[Array, Array]]:
    """Return the states that these open fields can come with, in chunks of masks and needs.

    Fewer open fields come first.
    """
    top = rules.bonus.at_stake
    reach = within_reach(rules)
    needs = np.arange(top + 1)
    open_reach = reach[masks % len(reach), None]
    at_stake = (needs <= open_reach) & (needs >= top - (reach[-1] - open_reach))
    at_stake[:, 0] = True
    chunks = []
    for count in range(1, len(rules.fields) + 1):
        on_level = np.bitwise_count(masks) == count
        level = masks[on_level]
        (rows, columns) = np.nonzero(at_stake[on_level])
        chunks += [(level[rows[at : at + _CHUNK]], columns[at : at + _CHUNK]) for at in range(0, len(rows), _CHUNK)]
    return chunks


def keep_solved(values: Array, mask: Array, need: Array, solved: Array) -> None:
    """Write solved states into `values`.

    Need 0 comes first for each mask, and stands in for every need out of reach.
    """
    values[mask[need == 0]] = solved[need == 0, None]
    values[mask, need] = solved


def solve(rules: Rules, throws: Throws, scores: Array, progress: Progress) -> Array:
    """Return the points still to come with the best play, a bonus still at stake included, by open fields and need."""
    values = np.zeros((2 ** len(rules.fields), rules.bonus.at_stake + 1), np.float32)
    chunks = in_solving_order(rules, np.arange(len(values)))
    outcomes = [np.unique(row, return_inverse=True) for row in scores]
    for mask, need in progress(chunks, _("Solving one column")):
        written = np.full((len(throws.rolls), len(mask)), -np.inf, np.float32)
        for field, (possible, outcome) in enumerate(outcomes):
            if not (is_open := (mask >> field & 1).astype(bool)).any():
                continue
            points = possible[:, None]
            rest = mask & ~(1 << field)
            if field < len(rules.groundplay):
                worth = points + rules.bonus.paid_for(points, need) + values[rest, np.maximum(need - points, 0)]
            else:
                worth = points + values[rest, need]
            np.maximum(written, np.where(is_open, worth, -np.inf).astype(np.float32)[outcome], out=written)
        keep_solved(values, mask, need, throws.turn_value(written))
    return values


def packed(values: Array) -> Array:
    """Return the values in a form that compresses well: the steps from need to need, a byte of them at a time."""
    steps: Array = np.diff(values.view(np.int32), axis=1, prepend=np.int32(0))
    folded = ((steps << 1) ^ (steps >> 31)).astype("<i4")  # A small step then has zeros on top, either way.
    return np.ascontiguousarray(folded.view(np.uint8).reshape(*values.shape, 4).transpose(2, 1, 0))


def unpacked(planes: Array) -> Array:
    folded = np.ascontiguousarray(planes.transpose(2, 1, 0)).view("<u4")[..., 0]
    steps = ((folded >> 1) ^ -(folded & 1)).astype(np.int32)
    values: Array = steps.cumsum(axis=1, dtype=np.int32).view(np.float32)
    return values

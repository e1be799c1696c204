"""This module solves one column exactly, by backward induction.

A column's state is its mask and its need. The mask has a bit for each open field, in the order of the rules' fields.
The need is how many points its bonus still needs. It is 0 when no bonus is at stake, because it is won or lost.
The groundplay is the upper section, whose fields come first.
"""

import numpy as np

from yatzy_cli.adviser.throws import Array, Throws
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.game.scorecard import Column
from yatzy_cli.core.rules.ruleset import Rules

_CHUNK = 400  # So many states are solved together. More would fall out of the processor's cache.


def column_state(rules: Rules, column: Column) -> tuple[int, int]:
    """Return the mask and the need of a scorecard's column."""
    mask = sum(1 << field for field, box in enumerate(column.boxes) if box is None)
    if rules.bonus.points and column.bonus_status == "open":
        return mask, rules.bonus.needed(column.groundplay)
    return mask, 0


def score_table(rules: Rules, throws: Throws) -> Array:
    """Return the points by field and roll."""
    return np.array([[field.score(roll) for roll in throws.rolls] for field in rules.fields])


def groundplay_reach(rules: Rules) -> Array:
    """Return the most points that each set of open groundplay fields can hold, by its mask."""
    most_by_field = [field.pattern.face * rules.dice for field in rules.groundplay]
    reach = []
    for mask in range(2 ** len(most_by_field)):
        reach.append(sum(points for field, points in enumerate(most_by_field) if (mask >> field) & 1))
    return np.array(reach)


def in_solving_order(rules: Rules, masks: Array) -> list[tuple[Array, Array]]:
    """Return the states that these open fields can come with, in chunks of masks and needs.

    Fewer open fields come first.
    """
    is_possible = _possible_needs(rules, masks)
    chunks = []
    for open_fields in range(1, len(rules.fields) + 1):
        is_on_level = np.bitwise_count(masks) == open_fields
        level_masks = masks[is_on_level]
        rows, needs = np.nonzero(is_possible[is_on_level])
        for start in range(0, len(rows), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            chunks.append((level_masks[rows[chunk]], needs[chunk]))
    return chunks


def _possible_needs(rules: Rules, masks: Array) -> Array:
    """Return whether a column can have each need, by mask and need."""
    whole_need = rules.bonus.at_stake
    needs = np.arange(whole_need + 1)
    reach = groundplay_reach(rules)
    groundplay_masks = masks % len(reach)  # This keeps only the groundplay's bits.
    most_in_open_fields = reach[groundplay_masks, None]
    most_in_filled_fields = reach[-1] - most_in_open_fields
    is_possible: Array = (needs <= most_in_open_fields) & (needs >= whole_need - most_in_filled_fields)
    is_possible[:, 0] = True
    return is_possible


def store_solved(values: Array, mask: Array, need: Array, solved: Array) -> None:
    """Write solved states into `values`.

    `values` is by mask and need, and the other arguments have an item for each state. A state with need 0 fills its
    mask's whole row, since a bonus out of reach is as good as none. So it must not come after that mask's other states.
    """
    values[mask[need == 0]] = solved[need == 0, None]
    values[mask, need] = solved


def solve(rules: Rules, throws: Throws, scores: Array, progress: Progress) -> Array:
    """Return the points still to come with the best play, a bonus still at stake included, by mask and need."""
    values = np.zeros((2 ** len(rules.fields), rules.bonus.at_stake + 1), np.float32)
    chunks = in_solving_order(rules, np.arange(len(values)))
    # A field has few different scores, so each is worked out once, and then looked up for the rolls that give it.
    distinct_scores = [np.unique(row, return_inverse=True) for row in scores]
    for mask, need in progress(chunks, _("Solving one column")):
        in_best_field = np.full((len(throws.rolls), len(mask)), -np.inf, np.float32)  # It is by roll and state.
        for field, (field_scores, score_index_by_roll) in enumerate(distinct_scores):
            is_open = ((mask >> field) & 1).astype(bool)
            if not is_open.any():
                continue
            points = field_scores[:, None]
            mask_after = mask & ~(1 << field)
            if field < len(rules.groundplay):
                need_after = np.maximum(need - points, 0)
                worth = points + rules.bonus.paid_for(points, need) + values[mask_after, need_after]
            else:
                worth = points + values[mask_after, need]
            by_score = np.where(is_open, worth, -np.inf).astype(np.float32)
            np.maximum(in_best_field, by_score[score_index_by_roll], out=in_best_field)
        store_solved(values, mask, need, throws.turn_value(in_best_field))
    return values


def pack_values(values: Array) -> Array:
    """Return the values in a form that compresses well: the steps from need to need, by byte, need and mask."""
    steps: Array = np.diff(values.view(np.int32), axis=1, prepend=np.int32(0))
    # The sign moves to the lowest bit. A small step then has zeros on top, whether it goes up or down.
    folded = ((steps << 1) ^ (steps >> 31)).astype("<i4")
    as_bytes = folded.view(np.uint8).reshape(*values.shape, 4)
    return np.ascontiguousarray(as_bytes.transpose(2, 1, 0))


def unpack_values(planes: Array) -> Array:
    """Return the values that `pack_values` was given, exactly."""
    as_bytes = np.ascontiguousarray(planes.transpose(2, 1, 0))
    folded = as_bytes.view("<u4")[..., 0]
    steps = ((folded >> 1) ^ -(folded & 1)).astype(np.int32)
    values: Array = steps.cumsum(axis=1, dtype=np.int32).view(np.float32)
    return values

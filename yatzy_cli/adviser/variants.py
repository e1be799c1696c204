"""This module solves one column exactly, under rules in which the card decides where dice may go and what they give.

Its states are those of `column.py`: a mask with a bit for each open field, and the points that the bonus needs.
Each is there twice: `earns` is 1 for a card whose extra Yatzys earn the repeat bonus, and 0 for one where they do not.
An extra Yatzy is one that is thrown when the Yatzy box is filled. As a joker, it may count for a lower field.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from yatzy_cli.adviser import cache
from yatzy_cli.adviser.column import column_state, in_solving_order, score_table, store_solved, unpack_values
from yatzy_cli.adviser.moves import hopes
from yatzy_cli.adviser.throws import Array, Throws
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress, no_progress
from yatzy_cli.core.game.advice import Advice, Option
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.rules.patterns import FACES, Dice
from yatzy_cli.core.rules.ruleset import YATZY, Rules

_DECIMALS = 6


class _State(NamedTuple):
    earns: int
    mask: int
    need: int


class VariantSolver:
    def __init__(self, rules: Rules, progress: Progress) -> None:
        self._rules = rules
        self._progress = progress
        self._throws = Throws(rules.dice)
        self._scores = score_table(rules, self._throws)
        # For each field, these are its different scores, and which of them each roll gives.
        self._distinct_scores = [np.unique(row, return_inverse=True) for row in self._scores]
        self._yatzy_bit = (1 << rules.index[YATZY]) if rules.variant.has_extras else 0
        self._lower_bits = sum(1 << rules.index[field.id] for field in rules.lower)

    def _solve(self, masks: Array, progress: Progress) -> Array:
        """Return the points to come, by `earns`, mask and need. Only the given masks are solved."""
        rules = self._rules
        values = np.zeros((2, 2 ** len(rules.fields), rules.bonus.at_stake + 1), np.float32)
        # The earning states come first, since a Yatzy in its own box leads to them from the others.
        chunks = []
        if rules.variant.repeat_bonus:
            with_yatzy_filled = masks[(masks & self._yatzy_bit) == 0]
            chunks += [(1, mask, need) for mask, need in in_solving_order(rules, with_yatzy_filled)]
        chunks += [(0, mask, need) for mask, need in in_solving_order(rules, masks)]
        for earns, mask, need in progress(chunks, _("Solving one column")):
            in_best_field = np.full((len(self._throws.rolls), len(mask)), -np.inf, np.float32)
            for _field, worth in self._worth_by_field(values, earns, mask, need):
                np.maximum(in_best_field, worth, out=in_best_field)
            store_solved(values[earns], mask, need, self._throws.turn_value(in_best_field))
        return values

    def _worth_by_field(self, values: Array, earns: int, mask: Array, need: Array) -> Iterator[tuple[int, Array]]:
        """Yield the index of each field that some state may use, and the points to come if a roll is written there.

        Those are by roll and state, with minus infinity where the roll may not go there.
        """
        rules = self._rules
        first_open_field = mask & -mask  # This leaves only the lowest bit.
        allowed_fields = first_open_field if rules.variant.is_fixed else mask
        for field, (field_scores, score_index_by_roll) in enumerate(self._distinct_scores):
            field_bit = 1 << field
            is_allowed = (allowed_fields & field_bit) != 0
            if not is_allowed.any():
                continue
            points = field_scores[:, None]
            mask_after = mask & ~field_bit
            if field < len(rules.groundplay):
                need_after = np.maximum(need - points, 0)
                worth = points + rules.bonus.paid_for(points, need) + values[earns, mask_after, need_after]
            elif field_bit == self._yatzy_bit and rules.variant.repeat_bonus:
                earns_after = (points > 0).astype(int)
                worth = points + values[earns_after, mask_after, need]
            else:
                worth = points + values[earns, mask_after, need]
            by_score = np.where(is_allowed, worth, -np.inf).astype(np.float32)
            by_roll = by_score[score_index_by_roll]
            if self._yatzy_bit:
                self._allow_for_extra_yatzys(by_roll, field, mask, values[earns, mask_after, need], earns)
            yield field, by_roll

    def _allow_for_extra_yatzys(self, by_roll: Array, field: int, mask: Array, afterwards: Array, earns: int) -> None:
        """Change the six Yatzys' rows of `by_roll` in place, for the joker and the repeat bonus.

        `by_roll` is the worth of writing in this field, by roll and state. `afterwards` is each state's points to come
        once the field is filled. It is only used for a joker in a lower field.
        """
        rules = self._rules
        is_extra = (mask & self._yatzy_bit) == 0
        for face in FACES:
            worth = by_roll[self._throws.roll_index((face,) * rules.dice)]  # This is a view, by state.
            face_bit = sum(1 << place for place, field_face in enumerate(rules.faces) if field_face == face)
            is_face_open = (mask & face_bit) != 0
            if joker_points := rules.joker_points(rules.fields[field]):
                is_joker = is_extra & ~is_face_open & np.isfinite(worth)
                np.copyto(worth, joker_points + afterwards, where=is_joker)
            if rules.variant.joker == "forced":
                # It must go in its own face's field if that is open, or else in a lower one if any is open.
                open_below = mask & self._lower_bits
                lower_or_any = np.where(open_below, open_below, mask)
                allowed_fields = np.where(is_face_open, face_bit, lower_or_any)
                is_forbidden = (allowed_fields & (1 << field)) == 0
                worth[is_extra & is_forbidden] = -np.inf
            if earns:
                worth += rules.variant.repeat_bonus

    @property
    def key(self) -> str:
        """Return the key that the solved values are saved under. It ignores `marks`, which changes no score."""
        variant = self._rules.variant._replace(marks=True)
        return cache.key_of(str(variant), self._rules)

    def solve_every_state(self) -> Array:
        """Return the points to come, by `earns`, mask and need."""
        every_mask = np.arange(2 ** len(self._rules.fields))
        return self._solve(every_mask, self._progress)

    @cached_property
    def _values_of_every_state(self) -> Array:
        def build() -> list[Array]:
            if shipped := cache.shipped_arrays(self.key):
                return [np.stack([unpack_values(half) for half in shipped])]
            return [self.solve_every_state()]

        return cache.cached(self.key, build)[0]

    def _card_state(self, card: Scorecard) -> _State:
        (column,) = card.columns
        mask, need = column_state(self._rules, column)
        any_yatzy = (1,) * self._rules.dice
        earns = 1 if card.repeat_for(any_yatzy) > 0 else 0
        return _State(earns, mask, need)

    def _values_from(self, mask: int) -> Array:
        """Return the points to come, by `earns`, mask and need, for at least all that can follow these open fields.

        A fixed order has so few states that they are solved each time.
        """
        if not self._rules.variant.is_fixed:
            return self._values_of_every_state
        # Each of these masks has the fields before one field cleared.
        following = [(mask >> field) << field for field in range(len(self._rules.fields))]
        return self._solve(np.unique(following), no_progress)

    def expected_total(self, card: Scorecard) -> float:
        earns, mask, need = self._card_state(card)
        values = self._values_from(mask)
        return card.total + float(values[earns, mask, need])

    def _totals_by_field(self, card: Scorecard) -> Array:
        """Return the final total to expect, by field and roll. It is minus infinity where the roll may not go."""
        earns, mask, need = self._card_state(card)
        values = self._values_from(mask)
        totals = np.full(self._scores.shape, -np.inf)
        for field, worth in self._worth_by_field(values, earns, np.array([mask]), np.array([need])):
            totals[field] = card.total + worth[:, 0].astype(float)
        return totals

    def _box_options(self, totals_by_field: Array, roll: Dice) -> list[Option]:
        """Return the boxes that the roll may go in, the best first."""
        totals = totals_by_field[:, self._throws.roll_index(roll)].round(_DECIMALS).tolist()
        options = [
            Option(keep=None, field=field.id, column=1, expected=total)
            for field, total in zip(self._rules.fields, totals, strict=True)
            if total > -np.inf
        ]
        return sorted(options, key=lambda option: -option.expected)

    def _keep_options(self, totals_by_field: Array, roll: Dice, throws_left: int) -> list[Option]:
        """Return the different sets of dice that can be kept, the best first. Of equals, the largest comes first."""
        throws = self._throws
        in_best_field = totals_by_field.max(axis=0)[:, None]
        keep_values = throws.keep_values(in_best_field)[throws_left - 1]
        totals = keep_values[:, 0].round(_DECIMALS).tolist()
        options = [Option(keep, None, None, totals[throws.index[keep]]) for keep in throws.distinct_keeps_from(roll)]
        return sorted(options, key=lambda option: (-option.expected, -len(option.keep or ())))

    def advice(self, card: Scorecard, roll: Dice, throws_left: int) -> Advice:
        """Return the options, with what the best keep hopes for, or else with the box that the dice should go in."""
        rules = self._rules
        totals_by_field = self._totals_by_field(card)
        boxes = self._box_options(totals_by_field, roll)
        options = self._keep_options(totals_by_field, roll, throws_left) if throws_left else boxes
        best_keep = options[0].keep
        if best_keep is not None and len(best_keep) < rules.dice:
            keep_hopes = hopes(rules, self._throws, self._scores, totals_by_field, best_keep, throws_left)
            return Advice(options, keep_hopes, box=None, strongest_column=None, best_odds=0)
        box = boxes[0]
        assert box.field is not None
        gives_points = self._scores[rules.index[box.field], :, None] > 0
        # This is the chance of any points in that field, in a turn that is played for nothing else.
        best_odds = float(self._throws.turn_value(gives_points.astype(float))[0])
        return Advice(options, hopes=[], box=box, strongest_column=None, best_odds=best_odds)

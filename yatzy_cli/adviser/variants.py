"""One column solved exactly, under rules in which the card decides where dice may go and what they give.

Its states are those of `column.py`, once for a card whose extra Yatzys earn nothing, and once for one where they do.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from yatzy_cli.adviser import cache
from yatzy_cli.adviser.column import in_solving_order, keep_solved, score_table, unpacked
from yatzy_cli.adviser.moves import hopes
from yatzy_cli.adviser.throws import Array, Throws
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress, unseen
from yatzy_cli.core.game.advice import Advice, Option
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.rules.patterns import FACES, Dice
from yatzy_cli.core.rules.ruleset import YATZY, Rules


class VariantSolver:
    def __init__(self, rules: Rules, progress: Progress) -> None:
        self._rules = rules
        self._progress = progress
        self._throws = Throws(rules.dice)
        self._scores = score_table(rules, self._throws)
        self._outcomes = [np.unique(row, return_inverse=True) for row in self._scores]
        self._yatzy = 1 << rules.index[YATZY] if rules.variant.has_extras else 0
        self._lower = sum(1 << rules.index[field.id] for field in rules.lower)

    def _solved(self, masks: Array, progress: Progress) -> Array:
        """Return the points to come, by whether repeats are earned, by open fields and by need."""
        rules = self._rules
        values = np.zeros((2, 2 ** len(rules.fields), rules.bonus.at_stake + 1), np.float32)
        earning = masks[masks & self._yatzy == 0] if rules.variant.repeat_bonus else masks[:0]
        work = [(earns, *chunk) for earns, own in ((1, earning), (0, masks)) for chunk in in_solving_order(rules, own)]
        for earns, mask, need in progress(work, _("Solving one column")):
            written = np.full((len(self._throws.rolls), len(mask)), -np.inf, np.float32)
            for _field, worth in self._by_field(values, earns, mask, need):
                np.maximum(written, worth, out=written)
            keep_solved(values[earns], mask, need, self._throws.turn_value(written))
        return values

    def _by_field(self, values: Array, earns: int, mask: Array, need: Array) -> Iterator[tuple[int, Array]]:
        """Yield what each roll is worth in a field, by roll and state; minus infinity where it may not go there."""
        rules = self._rules
        allowed = mask & -mask if rules.variant.is_fixed else mask
        for at, (possible, outcome) in enumerate(self._outcomes):
            if not (is_open := (allowed >> at & 1).astype(bool)).any():
                continue
            points = possible[:, None]
            rest = mask & ~(1 << at)
            if at < len(rules.groundplay):
                worth = points + rules.bonus.paid_for(points, need) + values[earns, rest, np.maximum(need - points, 0)]
            elif 1 << at == self._yatzy and rules.variant.repeat_bonus:
                worth = points + values[(points > 0).astype(int), rest, need]
            else:
                worth = points + values[earns, rest, need]
            by_roll = np.where(is_open, worth, -np.inf).astype(np.float32)[outcome]
            if self._yatzy:
                self._with_extras(by_roll, at, mask, values[earns, rest, need], earns)
            yield at, by_roll

    def _with_extras(self, by_roll: Array, at: int, mask: Array, afterwards: Array, earns: int) -> None:
        """Mend the worth of the six Yatzys in one field. `afterwards` is what is left to come if it is a lower one."""
        rules = self._rules
        is_extra = mask & self._yatzy == 0
        for face in FACES:
            row = by_roll[self._throws.index[(face,) * rules.dice] - self._throws.first_roll]
            own = mask & sum(1 << place for place, own_face in enumerate(rules.faces) if own_face == face)
            if points := rules.joker_points(rules.fields[at]):
                np.copyto(row, points + afterwards, where=is_extra & (own == 0) & np.isfinite(row))
            if rules.variant.joker == "forced":
                wanted = np.where(own, own, np.where(mask & self._lower, mask & self._lower, mask))
                row[is_extra & (wanted >> at & 1 == 0)] = -np.inf
            row += earns * rules.variant.repeat_bonus

    @property
    def key(self) -> str:
        return cache.key_of(str(self._rules.variant._replace(marks=True)), self._rules)

    def solve_every_state(self) -> Array:
        return self._solved(np.arange(2 ** len(self._rules.fields)), self._progress)

    @cached_property
    def _every_state(self) -> Array:
        def build() -> list[Array]:
            ready = cache.shipped_arrays(self.key)
            return [np.stack(list(map(unpacked, ready))) if ready else self.solve_every_state()]

        return cache.cached(self.key, build)[0]

    def _state(self, card: Scorecard) -> tuple[Array, int, int, int]:
        """Return the values of all that can follow the card, and its place among them.

        A fixed order has so few that they are solved each time.
        """
        rules = self._rules
        (column,) = card.columns
        mask = sum(1 << at for at, box in enumerate(column.boxes) if box is None)
        need = rules.bonus.needed(column.groundplay) if rules.bonus.points and column.bonus_status == "open" else 0
        earns = int(card.repeat_for((1,) * rules.dice) > 0)
        if not rules.variant.is_fixed:
            return self._every_state, earns, mask, need
        following = np.unique([mask >> at << at for at in range(len(rules.fields))])
        return self._solved(following, unseen), earns, mask, need

    def expected_total(self, card: Scorecard) -> float:
        values, *state = self._state(card)
        return card.total + float(values[tuple(state)])

    def advice(self, card: Scorecard, roll: Dice, throws_left: int) -> Advice:
        rules = self._rules
        throws = self._throws
        (values, earns, mask, need) = self._state(card)
        by_field = np.full(self._scores.shape, -np.inf)
        for at, worth in self._by_field(values, earns, np.array([mask]), np.array([need])):
            by_field[at] = card.total + worth[:, 0].astype(float)
        now = by_field[:, throws.index[roll] - throws.first_roll].round(6).tolist()
        boxes = [
            Option(None, field.id, 1, worth) for field, worth in zip(rules.fields, now, strict=True) if worth > -np.inf
        ]
        options = boxes = sorted(boxes, key=lambda option: -option.expected)
        if throws_left:
            keeps = throws.keep_values(by_field.max(axis=0)[:, None])[throws_left - 1][:, 0].round(6).tolist()
            options = [
                Option(keep, None, None, keeps[throws.index[keep]]) for keep in dict.fromkeys(throws.parts(roll))
            ]
            options.sort(key=lambda option: (-option.expected, -len(option.keep or ())))
        if (keep := options[0].keep) is not None and len(keep) < rules.dice:
            return Advice(options, hopes(rules, throws, self._scores, by_field, keep, throws_left), None, None, 0)
        odds = throws.turn_value((self._scores[[rules.index[boxes[0].field or ""]]].T > 0).astype(float))
        return Advice(options, [], boxes[0], None, float(odds[0]))

"""This module works out what each keep of one turn is worth, and what the best keep hopes for.

A roll is a set of all the dice, a keep is those that are not thrown again, and an outcome is a field with its points.
A hope is a field that the turn may end in, with the chance that it ends there with good points.
"""

from functools import cached_property

import numpy as np

from yatzy_cli.adviser.cards import Tables
from yatzy_cli.adviser.throws import Array, Throws
from yatzy_cli.core.game.advice import Hope
from yatzy_cli.core.rules.patterns import Dice
from yatzy_cli.core.rules.ruleset import Rules

_MOST_HOPES = 2
_MINOR_SHARE = 0.15  # A hope that holds less than this part of the first one's promise is not worth naming.
_NO_PROMISE = 1e-9


class Moves:
    """One card's turn. `by_outcome` is what the card is worth after it, by card (only one), column and outcome."""

    def __init__(self, tables: Tables, by_outcome: Array) -> None:
        self.tables = tables
        self.by_outcome = by_outcome

    @cached_property
    def _by_throws_left(self) -> list[Array]:
        return self.tables.throws.keep_values(self.tables.in_best_box(self.by_outcome))

    def keep_values(self, keeps: list[Dice], throws_left: int) -> Array:
        """Return what each of these keeps is worth."""
        rows = [self.tables.throws.index[keep] for keep in keeps]
        return self._by_throws_left[throws_left - 1][rows, 0]

    def hopes(self, keep: Dice, throws_left: int) -> list[Hope]:
        """Return up to two hopes of this keep, the most promising first."""
        tables = self.tables
        in_best_column = self.by_outcome[0].max(axis=0)
        by_field = in_best_column[tables.outcomes]
        return hopes(tables.rules, tables.throws, tables.scores, by_field, keep, throws_left)


def hopes(rules: Rules, throws: Throws, scores: Array, by_field: Array, keep: Dice, throws_left: int) -> list[Hope]:
    """Return the keep's hopes for up to two fields, the most promising first, if the rest of the turn is played well.

    `scores` has the points, and `by_field` the card's worth once they are written. Both are by field and roll.
    A turn ends well in a field if that is its best field, and it gets points there: in the upper section, at least par.
    A field's promise is how much such turns are worth above the keep's expected worth, weighted by their chances.
    """
    best_field = by_field.argmax(axis=0)
    roll_values = by_field.max(axis=0)
    keep_values = throws.keep_values(roll_values[:, None])
    expected = keep_values[throws_left - 1][throws.index[keep], 0]
    gain = np.maximum(roll_values - expected, 0)

    good_points = np.array([[max(1, rules.par(field))] for field in rules.fields])
    is_best_field = best_field == np.arange(len(rules.fields))[:, None]
    ends_well = ((scores >= good_points) & is_best_field).T.astype(float)  # It is by roll and field.

    # The chances and the promises are worked out side by side, as the two halves of one array.
    by_keep = throws.after_throwing(np.hstack([ends_well, ends_well * gain[:, None]]))
    if throws_left == 2:
        next_keep_by_roll = throws.best_keep_indexes(keep_values[0][:, 0])
        by_keep = throws.after_throwing(by_keep[next_keep_by_roll])
    chances, promise = by_keep[throws.index[keep]].reshape(2, -1)

    most_promising = np.argsort(-promise)[:_MOST_HOPES]
    too_little = max(_NO_PROMISE, _MINOR_SHARE * promise.max())
    named_fields = [field for field in most_promising if promise[field] > too_little]
    return [Hope(rules.fields[field].id, float(chances[field])) for field in named_fields]

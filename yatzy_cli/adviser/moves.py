"""One turn as an aim sees it: what each move is worth, and what the best of them hopes for."""

from functools import cached_property

import numpy as np

from yatzy_cli.adviser.cards import Tables
from yatzy_cli.adviser.throws import Array, Throws
from yatzy_cli.core.game.advice import Hope
from yatzy_cli.core.rules.patterns import Dice
from yatzy_cli.core.rules.ruleset import Rules

_HOPES = 2
_MINOR = 0.15  # A hope that holds less than this part of the first one's promise is not worth naming.


class Moves:
    def __init__(self, tables: Tables, by_outcome: Array) -> None:
        """`by_outcome` is for one card."""
        self.tables = tables
        self.by_outcome = by_outcome

    @cached_property
    def _keeps(self) -> list[Array]:
        return self.tables.throws.keep_values(self.tables.by_roll(self.by_outcome))

    def of_keeps(self, keeps: list[Dice], throws_left: int) -> Array:
        return self._keeps[throws_left - 1][[self.tables.throws.index[keep] for keep in keeps], 0]

    def of_boxes(self, roll: int, columns: Array, fields: Array) -> Array:
        worth: Array = self.by_outcome[0, columns, self.tables.outcomes[fields, roll]]
        return worth

    def hopes(self, keep: Dice, throws_left: int) -> list[Hope]:
        tables = self.tables
        by_field = self.by_outcome[0].real.max(axis=0)[tables.outcomes]
        return hopes(tables.rules, tables.throws, tables.scores, by_field, keep, throws_left)


def hopes(rules: Rules, throws: Throws, scores: Array, by_field: Array, keep: Dice, throws_left: int) -> list[Hope]:
    """Return the fields where most of what can go better than expected lies, if the advice is followed to the end.

    `scores` and `by_field`, which is what the card is then worth, are by field and roll.
    """
    fields = by_field.argmax(axis=0)
    worth = by_field.max(axis=0)
    keeps = throws.keep_values(worth[:, None])
    enough = np.array([[max(1, rules.par(field))] for field in rules.fields])
    made = ((scores >= enough) & (fields == np.arange(len(enough))[:, None])).T.astype(float)
    gain = np.maximum(worth - keeps[throws_left - 1][throws.index[keep], 0], 0)
    by_keep = throws.after_throwing(np.hstack([made, made * gain[:, None]]))
    if throws_left == 2:
        by_keep = throws.after_throwing(by_keep[throws.which_keep(keeps[0][:, 0])])
    chances, promise = by_keep[throws.index[keep]].reshape(2, -1)
    best = [at for at in np.argsort(-promise)[:_HOPES] if promise[at] > max(1e-9, _MINOR * promise.max())]
    return [Hope(rules.fields[at].id, float(chances[at])) for at in best]

"""The adviser's public face."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from yatzy_cli.adviser import cache, column
from yatzy_cli.adviser.aims import AIMS, Aim
from yatzy_cli.adviser.cards import Tables
from yatzy_cli.adviser.throws import Array, Throws
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, either
from yatzy_cli.base.progress import Progress, unseen
from yatzy_cli.base.resources import shipped
from yatzy_cli.core.game.advice import Option
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.rules.ruleset import Rules

_PRACTICE_ROUNDS = 8
_PRACTICE_TURNS = 11_000  # in each round


class Adviser:
    """Its tables are built on first use, which takes a while, and are then cached."""

    def __init__(self, rules: Rules, progress: Progress = unseen) -> None:
        column.refuse_unsolvable(rules)
        self.rules = rules
        self._progress = progress
        self._aims: dict[str, Aim] = {}

    @cached_property
    def _tables(self) -> Tables:
        rules, throws = self.rules, Throws(self.rules.dice)

        def build() -> list[Array]:
            scores = column.score_table(rules, throws)
            return [scores, column.solve(rules, throws, scores, self._progress)]

        return Tables(rules, throws, *cache.cached(cache.key_of("tables", rules, any_columns=True), build))

    def _aim(self, name: str) -> Aim:
        if name not in self._aims:
            self._aims[name] = AIMS[name](self._tables, self._correction(name) if self.rules.columns > 1 else [])
        return self._aims[name]

    def _correction(self, name: str) -> list[Array]:
        def practise() -> list[Array]:
            from yatzy_cli.adviser.selfplay import fit

            games = _PRACTICE_TURNS // (self.rules.columns * len(self.rules.fields))
            return fit(self._tables, name, _PRACTICE_ROUNDS, games, seed=0, progress=self._progress)

        key = cache.key_of(name, self.rules)
        return cache.load(shipped("data", f"adviser-{name}.npz"), key) or cache.cached(key, practise)

    def _encoded(self, card: Scorecard) -> Array:
        if [field.pattern for field in card.rules.fields] != [
            field.pattern for field in self.rules.fields
        ] or card.rules != self.rules:
            raise YatzyError("rules_differ", _("The card and the adviser have different rules."))
        return self._tables.encode([card])

    def expected_total(self, card: Scorecard) -> float:
        """The final total to expect, between turns, by following the advice."""
        return float(self._aim("total").worth(self._encoded(card))[0])

    def options(self, card: Scorecard, dice: Sequence[int], throws_left: int = 2, aim: str = "total") -> list[Option]:
        """Every distinct keep, or with no throws left every empty box, the best first."""
        roll = tuple(sorted(self.rules.checked_dice(dice)))
        if throws_left not in (0, 1, 2) or aim not in AIMS:
            raise YatzyError(
                "invalid_value", _("The throws left must be 0, 1 or 2, and the aim {aims}.", aims=either(AIMS))
            )
        if not card.empty:
            raise YatzyError("card_full", _("The card is full, so there is nothing left to choose."))
        cards, throws = self._encoded(card), self._tables.throws
        # With one column, the best column is the total.
        aims = [self._aim(name) for name in dict.fromkeys(["total", aim if self.rules.columns > 1 else "total"])]
        moves: list[tuple[tuple[int, ...] | None, str | None, int | None]]
        if throws_left:
            keeps = list(dict.fromkeys(throws.parts(roll)))
            rows = [throws.index[keep] for keep in keeps]
            worths = [throws.keep_values(each.written(cards))[throws_left - 1][rows, 0] for each in aims]
            moves, ties = [(keep, None, None) for keep in keeps], np.array([len(keep) for keep in keeps])
        else:
            boxes = [each.boxes(cards, np.array([throws.index[roll] - throws.first_roll])) for each in aims]
            worths, ties = [found.worth for found in boxes], boxes[0].best_prospect
            moves = [
                (None, self.rules.fields[field].id, int(at) + 1)
                for at, field in zip(boxes[0].column, boxes[0].field, strict=True)
            ]
        total, aimed = worths[0].round(6), aims[-1].levelled(worths[-1]).round(6)
        return [
            Option(*moves[at], float(total[at]), float(aimed[at]) if aim == "column" else None)
            for at in map(int, np.lexsort((-ties, -total, -aimed)))
        ]

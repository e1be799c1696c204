"""The adviser's public face."""

import operator
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from yatzy_cli.adviser import cache, column, matches, selfplay
from yatzy_cli.adviser.aims import BLIND_AIMS, Aim, BestColumn, Blend, Total
from yatzy_cli.adviser.cards import Tables
from yatzy_cli.adviser.chances import Movement, TableChances
from yatzy_cli.adviser.rivals import Forecaster
from yatzy_cli.adviser.throws import Array, Throws
from yatzy_cli.adviser.turns import ColumnTurn, Turn, WinningTurn
from yatzy_cli.adviser.variants import VariantSolver
from yatzy_cli.adviser.winning import Winning
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, either
from yatzy_cli.base.progress import Progress, unseen
from yatzy_cli.core.game.advice import AIMS, Advice, Chances, Option, has_chances, no_chances, obstacle_in_rules
from yatzy_cli.core.game.contests import contest_scores
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.rules.ruleset import Rules

_PRACTICE_ROUNDS = 8
_PRACTICE_TURNS = 11_000  # So many are played in each round.
Holding = Scorecard | tuple[int, ...]  # This is a card, or a result from paper: its column totals, or its total alone.


class Adviser:
    """Its tables are built on first use, which takes a while, and are then cached."""

    def __init__(self, rules: Rules, progress: Progress = unseen) -> None:
        if obstacle := obstacle_in_rules(rules):
            raise obstacle
        self.rules = rules
        self._progress = progress
        self._aims: dict[str, Aim] = {}
        self._variant = None if has_chances(rules) else VariantSolver(rules, progress)

    @cached_property
    def _tables(self) -> Tables:
        rules = self.rules
        throws = Throws(self.rules.dice)

        key = cache.key_of("tables", rules, any_columns=True)

        def build() -> list[Array]:
            scores = column.score_table(rules, throws)
            ready = cache.shipped_arrays(key)
            return [scores, column.unpacked(*ready) if ready else column.solve(rules, throws, scores, self._progress)]

        return Tables(rules, throws, *cache.cached(key, build))

    def _aim(self, name: str) -> Aim:
        if name not in self._aims:
            self._aims[name] = BLIND_AIMS[name](self._tables, self._correction(name))
        return self._aims[name]

    def _unfitted(self, name: str) -> Aim:
        return Blend(self._aim("total")) if name == "blend" else BLIND_AIMS[name](self._tables, [])

    @cached_property
    def _forecaster(self) -> Forecaster:
        total = Total(self._tables, [self._aim("total").levels, *self._aim("total").weights])
        total.exact_boxes = 0  # Solving every opponent's last turns would be slow.
        return Forecaster(total, BestColumn(self._tables, self._correction("blend")))

    @cached_property
    def _winning(self) -> Winning:
        def practise(cards: int) -> list[Array]:
            return matches.fit(self._forecaster, _PRACTICE_ROUNDS, cards, seed=0, progress=self._progress)

        return Winning(self._forecaster, self._fitted("win", practise))

    @cached_property
    def _table_chances(self) -> TableChances:
        return TableChances(self._tables, lambda: self._winning)

    def _correction(self, name: str) -> list[Array]:
        def practise(cards: int) -> list[Array]:
            return selfplay.fit(self._unfitted(name), _PRACTICE_ROUNDS, cards, seed=0, progress=self._progress)

        return self._fitted(name, practise) if self.rules.columns > 1 else []

    def _fitted(self, name: str, practise: Callable[[int], list[Array]]) -> list[Array]:
        key = cache.key_of(name, self.rules)
        cards = _PRACTICE_TURNS // (self.rules.columns * len(self.rules.fields))
        return cache.shipped_arrays(key) or cache.cached(key, lambda: practise(cards))

    def _encoded(self, card: Holding) -> Array:
        if not isinstance(card, Scorecard):
            return self._tables.encode_result(card)
        return self._tables.encode([self._own(card)])

    def _own(self, card: Scorecard) -> Scorecard:
        patterns = ([field.pattern for field in rules.fields] for rules in (card.rules, self.rules))
        if operator.ne(*patterns) or card.rules != self.rules:
            raise YatzyError("rules_differ", _("The card and the adviser have different rules."))
        return card

    def _contests(self, cards: Sequence[Holding]) -> int:
        columns = [[0] * (self.rules.columns if isinstance(card, Scorecard) else len(card)) for card in cards]
        return sum(map(bool, contest_scores([0] * len(cards), columns)))

    def expected_total(self, card: Scorecard) -> float:
        """Return the final total to expect, between turns, by following the advice."""
        if self._variant:
            return self._variant.expected_total(self._own(card))
        return float(self._aim("total").worth(self._encoded(card))[0])

    def chances(self, cards: Sequence[Holding]) -> list[Chances]:
        """Return each player's chance of the total and of the column, between turns, if all play to win."""
        movement = self.chances_through([cards])
        if not movement:
            return [(None, None)] * len(cards)
        by_player = movement.chances[0].tolist()
        if self._contests(cards) == 1:
            return [(of_total, None) for (of_total,) in by_player]
        return [(of_total, of_column) for of_total, of_column in by_player]

    def chances_through(self, moments: Sequence[Sequence[Holding]]) -> Movement | None:
        """Return the chances at moments of one game that are a turn apart, for the contests that are held."""
        contests = 0 if self._variant else self._contests(moments[0])
        if not contests:
            return None
        encoded = {card: self._encoded(card)[0] for card in set().union(*moments)}
        tables = np.array([[encoded[card] for card in cards] for cards in moments])
        chances, moved = self._table_chances.through(tables, contests)
        return Movement(chances[..., :contests], moved[..., :contests])

    def options(
        self,
        card: Scorecard,
        dice: Sequence[int],
        throws_left: int = 2,
        aim: str = "total",
        opponents: Sequence[Holding] = (),
    ) -> list[Option]:
        """Return every distinct keep, or with no throws left every empty box, the best first."""
        if self._variant:
            return self.advice(card, dice, throws_left, aim, opponents).options
        return self._turn(card, dice, throws_left, aim, opponents).options(throws_left)

    def advice(
        self, card: Scorecard, dice: Sequence[int], throws_left: int, aim: str, opponents: Sequence[Holding]
    ) -> Advice:
        """Return the options, with what the best of them rests on."""
        if not self._variant:
            return self._turn(card, dice, throws_left, aim, opponents).advice(throws_left)
        if aim == "win" and opponents:
            raise no_chances(self.rules)
        advice = self._variant.advice(self._own(card), self._roll(card, dice, throws_left, aim), throws_left)
        best_columns = [option._replace(expected_best_column=option.expected) for option in advice.options]
        return advice._replace(options=best_columns) if aim == "column" else advice

    def _roll(self, card: Scorecard, dice: Sequence[int], throws_left: int, aim: str) -> tuple[int, ...]:
        roll = tuple(sorted(self.rules.checked_dice(dice)))
        if throws_left not in (0, 1, 2) or aim not in AIMS:
            raise YatzyError(
                "invalid_value", _("The throws left must be 0, 1 or 2, and the aim {aims}.", aims=either(AIMS))
            )
        if not card.empty:
            raise YatzyError("card_full", _("The card is full, so there is nothing left to choose."))
        return roll

    def _turn(
        self, card: Scorecard, dice: Sequence[int], throws_left: int, aim: str, opponents: Sequence[Holding]
    ) -> Turn:
        roll = self._roll(card, dice, throws_left, aim)
        cards = self._encoded(card)
        total = self._aim("total")
        if aim == "column":  # With one column, the best column is the total.
            return ColumnTurn(cards, roll, total, self._aim("column") if self.rules.columns > 1 else total)
        if aim == "win" and opponents:
            others = np.concatenate([self._encoded(other) for other in opponents])
            return WinningTurn(cards, roll, total, self._table_chances, others, self._contests([card, *opponents]))
        return Turn(cards, roll, total)

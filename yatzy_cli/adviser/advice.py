"""This module holds `Adviser`, through which everything else asks for advice and for chances of winning.

A game has up to two contests: for the total, and for the best column. An aim is what is played for: "total", "column"
or "win". A variant is a set of rules with a fixed order or with extra Yatzys; it has a solver of its own.
"""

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
from yatzy_cli.base.progress import Progress, no_progress
from yatzy_cli.core.game.advice import AIMS, Advice, Chances, Option, has_chances, no_chances_error, obstacle_in_rules
from yatzy_cli.core.game.contests import contest_scores
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.rules.ruleset import Rules

_PRACTICE_ROUNDS = 8
_PRACTICE_TURNS = 11_000  # So many are played in each round.
Holding = Scorecard | tuple[int, ...]  # This is a card, or a result from paper: its column totals, or its total alone.


class Adviser:
    """Advice under one set of rules. Its tables are built on first use, which takes a while, and are then cached."""

    def __init__(self, rules: Rules, progress: Progress = no_progress) -> None:
        if obstacle := obstacle_in_rules(rules):
            raise obstacle
        self.rules = rules
        self._progress = progress
        self._aims: dict[str, Aim] = {}
        self._variant_solver = None if has_chances(rules) else VariantSolver(rules, progress)

    @cached_property
    def _tables(self) -> Tables:
        rules = self.rules
        throws = Throws(rules.dice)
        key = cache.key_of("tables", rules, any_columns=True)

        def build() -> list[Array]:
            scores = column.score_table(rules, throws)
            if shipped := cache.shipped_arrays(key):
                return [scores, column.unpack_values(*shipped)]
            return [scores, column.solve(rules, throws, scores, self._progress)]

        scores, values = cache.cached(key, build)
        return Tables(rules, throws, scores, values)

    def _aim(self, name: str) -> Aim:
        """Return the aim "total" or "column", with its correction. Each is made only once."""
        if name not in self._aims:
            aim_class = BLIND_AIMS[name]
            self._aims[name] = aim_class(self._tables, self._correction(name))
        return self._aims[name]

    def _unfitted_aim(self, name: str) -> Aim:
        """Return a new aim "total", "column" or "blend", which has no correction yet."""
        if name == "blend":
            return Blend(self._aim("total"))
        aim_class = BLIND_AIMS[name]
        return aim_class(self._tables, correction=[])

    @cached_property
    def _forecaster(self) -> Forecaster:
        total = Total(self._tables, [self._aim("total").levels, *self._aim("total").weights])
        # This is a copy of the aim that never solves a card's last turns. Solving every opponent's would be slow.
        total.exact_boxes = 0
        return Forecaster(total, BestColumn(self._tables, self._correction("blend")))

    @cached_property
    def _winning(self) -> Winning:
        def practise(cards: int) -> list[Array]:
            return matches.fit(self._forecaster, _PRACTICE_ROUNDS, cards, seed=0, progress=self._progress)

        return Winning(self._forecaster, self._fitted_arrays("win", practise))

    @cached_property
    def _table_chances(self) -> TableChances:
        return TableChances(self._tables, lambda: self._winning)

    def _correction(self, name: str) -> list[Array]:
        """Return the arrays that correct an aim's first guess. With one column, the list is empty: none is needed."""
        if self.rules.columns <= 1:
            return []

        def practise(cards: int) -> list[Array]:
            return selfplay.fit(self._unfitted_aim(name), _PRACTICE_ROUNDS, cards, seed=0, progress=self._progress)

        return self._fitted_arrays(name, practise)

    def _fitted_arrays(self, name: str, practise: Callable[[int], list[Array]]) -> list[Array]:
        """Return the arrays that are shipped or cached under a name, or else fit and cache them.

        `practise` fits them, and is given the number of cards to play in each round.
        """
        key = cache.key_of(name, self.rules)
        cards = _PRACTICE_TURNS // (self.rules.columns * len(self.rules.fields))
        return cache.shipped_arrays(key) or cache.cached(key, lambda: practise(cards))

    def _encode(self, card: Holding) -> Array:
        """Return an array that holds this one card, as `cards.py` describes."""
        if not isinstance(card, Scorecard):
            return self._tables.encode_result(card)
        return self._tables.encode([self._checked_card(card)])

    def _checked_card(self, card: Scorecard) -> Scorecard:
        """Return the card as it is. Refuse it if its rules are not the adviser's."""
        card_patterns = [field.pattern for field in card.rules.fields]
        own_patterns = [field.pattern for field in self.rules.fields]
        if card_patterns != own_patterns or card.rules != self.rules:
            raise YatzyError("rules_differ", _("The card and the adviser have different rules."))
        return card

    def _count_contests(self, cards: Sequence[Holding]) -> int:
        """Return how many contests these players hold: 0, 1 for the total alone, or 2."""
        # Only the number of each player's columns matters, so all the scores are left at 0.
        totals = [0] * len(cards)
        columns = []
        for card in cards:
            column_count = self.rules.columns if isinstance(card, Scorecard) else len(card)
            columns.append([0] * column_count)
        return sum(1 for scores in contest_scores(totals, columns) if scores)

    def expected_total(self, card: Scorecard) -> float:
        """Return the final total to expect, between turns, by following the advice."""
        if self._variant_solver:
            return self._variant_solver.expected_total(self._checked_card(card))
        return float(self._aim("total").worth(self._encode(card))[0])

    def chances(self, cards: Sequence[Holding]) -> list[Chances]:
        """Return each player's chance of the total and of the column, between turns, if all play to win.

        A contest that is not held has None, and so have both under a variant.
        """
        movement = self.chances_through([cards])
        if not movement:
            return [(None, None)] * len(cards)
        by_player = movement.chances[0].tolist()  # There is only one moment. Each player has a chance by contest.
        if self._count_contests(cards) == 1:
            return [(of_total, None) for (of_total,) in by_player]
        return [(of_total, of_column) for of_total, of_column in by_player]

    def chances_through(self, moments: Sequence[Sequence[Holding]]) -> Movement | None:
        """Return the chances at moments of one game that are a turn apart, for the contests that are held.

        Each moment has everyone's cards. Return None if no contest is held, or if the rules are a variant.
        """
        if self._variant_solver:
            return None
        contests = self._count_contests(moments[0])
        if not contests:
            return None
        distinct_cards = {card for cards in moments for card in cards}
        encoded = {card: self._encode(card)[0] for card in distinct_cards}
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
        if self._variant_solver:
            return self.advice(card, dice, throws_left, aim, opponents).options
        return self._turn(card, dice, throws_left, aim, opponents).options(throws_left)

    def advice(
        self, card: Scorecard, dice: Sequence[int], throws_left: int, aim: str, opponents: Sequence[Holding]
    ) -> Advice:
        """Return the options, with what the best keep hopes for, or else with the box that the dice should go in.

        Under a variant, playing to win against opponents is refused.
        """
        if not self._variant_solver:
            return self._turn(card, dice, throws_left, aim, opponents).advice(throws_left)
        if aim == "win" and opponents:
            raise no_chances_error(self.rules)
        card = self._checked_card(card)
        roll = self._checked_roll(card, dice, throws_left, aim)
        advice = self._variant_solver.advice(card, roll, throws_left)
        if aim != "column":
            return advice
        # A variant has one column, so the best column is the total.
        options = [option._replace(expected_best_column=option.expected) for option in advice.options]
        return advice._replace(options=options)

    def _checked_roll(self, card: Scorecard, dice: Sequence[int], throws_left: int, aim: str) -> tuple[int, ...]:
        """Return the dice, sorted. Refuse impossible dice or throws left, an unknown aim, and a full card."""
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
        """Return the turn as the aim sees it. With no opponents, playing to win is playing for the total."""
        roll = self._checked_roll(card, dice, throws_left, aim)
        cards = self._encode(card)
        total = self._aim("total")
        if aim == "column":
            # With one column, the best column is the total.
            best_column = self._aim("column") if self.rules.columns > 1 else total
            return ColumnTurn(cards, roll, total, best_column)
        if aim == "win" and opponents:
            opponents_cards = np.concatenate([self._encode(opponent) for opponent in opponents])
            contests = self._count_contests([card, *opponents])
            return WinningTurn(cards, roll, total, self._table_chances, opponents_cards, contests)
        return Turn(cards, roll, total)

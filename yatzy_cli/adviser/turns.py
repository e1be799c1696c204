"""This module ranks a player's options with the dice on the table. It has a class for each aim.

An option is a keep (the dice that are not thrown again) while there are throws left, and otherwise an empty box.
The aim is what the player wants: the highest total, the highest column, or to win the prizes for those two.
`cards` is an array of one encoded card, as `cards.py` describes. `tables` has the lookup tables of the rules.
`Moves` says what each keep is worth, and which fields it hopes for. A `Worth` holds the chances of the two prizes.
"""

from functools import cached_property

import numpy as np

from yatzy_cli.adviser.aims import Aim
from yatzy_cli.adviser.cards import OPEN
from yatzy_cli.adviser.chances import TableChances
from yatzy_cli.adviser.moves import Moves
from yatzy_cli.adviser.throws import Array
from yatzy_cli.adviser.winning import is_as_good_as_best
from yatzy_cli.adviser.worth import Worth, keep_worths
from yatzy_cli.core.game.advice import Advice, Option
from yatzy_cli.core.rules.patterns import Dice

_DECIMALS = 6


class Turn:
    """A turn that is played for the total."""

    def __init__(self, cards: Array, dice: Dice, total: Aim) -> None:
        self.cards = cards
        self.total = total
        self.tables = total.tables
        self.roll = self.tables.throws.roll_index(dice)
        self.keeps = self.tables.throws.distinct_keeps_from(dice)
        # These two have an item for each empty box.
        self.columns, self.fields = np.nonzero(self.tables.open_fields(cards[0, :, OPEN]))

    @cached_property
    def moves_for_total(self) -> Moves:
        return Moves(self.tables, self.total.by_outcome(self.cards))

    @cached_property
    def moves_for_aim(self) -> Moves:
        return self.moves_for_total

    def with_worth_to_aim(self, options: list[Option], throws_left: int) -> list[Option]:
        """Return the options with what each is worth to the aim. For the total, they have that already."""
        return options

    def options(self, throws_left: int) -> list[Option]:
        """Return every distinct keep, or with no throws left every empty box, the best first."""
        if throws_left:
            options, tie_breaks = self._keep_options(throws_left)
        else:
            options, tie_breaks = self._box_options()
        options = self.with_worth_to_aim(options, throws_left)
        ranked = sorted(zip(options, tie_breaks, strict=True), key=_merit, reverse=True)
        return [option for option, _tie_break in ranked]

    def _keep_options(self, throws_left: int) -> tuple[list[Option], list[float]]:
        """Return the keeps, and for each the number that settles a tie: how many dice it has."""
        totals = self.moves_for_total.keep_values(self.keeps, throws_left).round(_DECIMALS).tolist()
        options = [Option(keep, None, None, total) for keep, total in zip(self.keeps, totals, strict=True)]
        return options, [len(keep) for keep in self.keeps]

    def _box_options(self) -> tuple[list[Option], list[float]]:
        """Return the empty boxes, and for each the number that settles a tie: what the best column can then expect."""
        boxes = self.total.boxes(self.cards, np.array([self.roll]))
        totals = boxes.worth.round(_DECIMALS).tolist()
        options = [
            Option(None, self.tables.rules.fields[field].id, int(column) + 1, total)
            for column, field, total in zip(self.columns, self.fields, totals, strict=True)
        ]
        return options, boxes.best_prospect.tolist()

    def advice(self, throws_left: int) -> Advice:
        """Return the options, with what the best keep hopes for, or else with the box that the dice should go in."""
        tables = self.tables
        options = self.options(throws_left)
        best_keep = options[0].keep
        if best_keep is not None and len(best_keep) < tables.rules.dice:
            hopes = self.moves_for_aim.hopes(best_keep, throws_left)
            return Advice(options, hopes, box=None, strongest_column=None, best_odds=0)
        box = self.options(throws_left=0)[0] if throws_left else options[0]
        assert box.field is not None and box.column is not None
        column = np.array([box.column - 1])
        field = np.array([tables.rules.index[box.field]])
        after = tables.filled(self.cards, column, field, tables.scores[field, self.roll])
        strongest_column = _strongest_column(tables.prospects(after)[0])
        gives_points = tables.scores[field].T > 0
        # This is the chance of any points in that field, in a turn that is played for nothing else.
        best_odds = float(tables.throws.turn_value(gives_points.astype(float))[0])
        return Advice(options, hopes=[], box=box, strongest_column=strongest_column, best_odds=best_odds)


def _merit(option_and_tie_break: tuple[Option, float]) -> tuple[float, float, float]:
    """Return what an option is ranked by: its worth to the aim, then the expected total, then the tie-break."""
    option, tie_break = option_and_tie_break
    worth_to_aim = option.prizes or option.expected_best_column or 0
    return worth_to_aim, option.expected, tie_break


def _strongest_column(prospects: Array) -> int | None:
    """Return the number, from 1, of the column that can expect most. Return None for a tie, or for a lone column."""
    leaders = np.count_nonzero(prospects == prospects.max())
    if leaders == 1 and len(prospects) > 1:
        return int(prospects.argmax()) + 1
    return None


class ColumnTurn(Turn):
    """A turn that is played for the player's own highest column."""

    def __init__(self, cards: Array, dice: Dice, total: Aim, column: Aim) -> None:
        super().__init__(cards, dice, total)
        self.column = column

    @cached_property
    def moves_for_aim(self) -> Moves:
        return Moves(self.tables, self.column.by_outcome(self.cards))

    def with_worth_to_aim(self, options: list[Option], throws_left: int) -> list[Option]:
        """Return the options with their expected best column. Those too close to call all get that of the best."""
        if throws_left:
            worth = self.moves_for_aim.keep_values(self.keeps, throws_left)
        else:
            worth = self.column.boxes(self.cards, np.array([self.roll])).worth
        best_columns = self.column.levelled(worth).round(_DECIMALS).tolist()
        return [option._replace(expected_best_column=best) for option, best in zip(options, best_columns, strict=True)]


class WinningTurn(Turn):
    """A turn that is played for the prizes. `contests` is 2, or less if the column's is not held."""

    def __init__(
        self, cards: Array, dice: Dice, total: Aim, chances: TableChances, opponents: Array, contests: int
    ) -> None:
        super().__init__(cards, dice, total)
        self._contests = contests
        self._by_outcome, self._is_solved = chances.by_outcome(cards[0], opponents, contests)

    @cached_property
    def moves_for_aim(self) -> Moves:
        return Moves(self.tables, self._by_outcome.prizes)

    def with_worth_to_aim(self, options: list[Option], throws_left: int) -> list[Option]:
        """Return the options with their chances of winning. Estimates too close to call all get those of the best."""
        worth = self._worth_of_options(throws_left)
        if not self._is_solved:
            worth[is_as_good_as_best(worth.prizes)] = worth.best_along(axis=0)
        with_chances = []
        for option, (total_chance, column_chance) in zip(options, worth.chances().tolist(), strict=True):
            win_column = column_chance if self._contests > 1 else None
            with_chances.append(option._replace(win_total=total_chance, win_column=win_column))
        return with_chances

    def _worth_of_options(self, throws_left: int) -> Worth:
        """Return the worth of each keep, or with no throws left of each empty box, in arrays of their own."""
        tables = self.tables
        if throws_left:
            by_keep = keep_worths(tables, self._by_outcome)[throws_left - 1]
            rows = [tables.throws.index[keep] for keep in self.keeps]
            return by_keep[rows, 0]
        outcomes = tables.outcomes[self.fields, self.roll]
        return self._by_outcome[0, self.columns, outcomes]

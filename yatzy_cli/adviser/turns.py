"""A player's options with the dice on the table, for each aim."""

from functools import cached_property

import numpy as np

from yatzy_cli.adviser import winning
from yatzy_cli.adviser.aims import Aim
from yatzy_cli.adviser.cards import OPEN, bits
from yatzy_cli.adviser.chances import TableChances
from yatzy_cli.adviser.moves import Moves
from yatzy_cli.adviser.throws import Array
from yatzy_cli.core.game.advice import Advice, Option
from yatzy_cli.core.rules.patterns import Dice


class Turn:
    """Played for the total."""

    def __init__(self, cards: Array, dice: Dice, total: Aim) -> None:
        self.cards = cards
        self.total = total
        self.tables = total.tables
        throws = total.tables.throws
        self.roll = throws.index[dice] - throws.first_roll
        self.keeps = list(dict.fromkeys(throws.parts(dice)))
        self.columns, self.fields = np.nonzero(bits(cards[0, :, OPEN], len(self.tables.scores)))

    @cached_property
    def for_total(self) -> Moves:
        return Moves(self.tables, self.total.by_outcome(self.cards))

    @cached_property
    def for_aim(self) -> Moves:
        return self.for_total

    def aimed(self, options: list[Option], throws_left: int) -> list[Option]:
        """Return the options with what each is worth to the aim."""
        return options

    def options(self, throws_left: int) -> list[Option]:
        if throws_left:
            expected = self.for_total.of_keeps(self.keeps, throws_left)
            ties = list(map(len, self.keeps))
            options = [Option(keep, None, None, 0) for keep in self.keeps]
        else:
            boxes = self.total.boxes(self.cards, np.array([self.roll]))
            fields = self.tables.rules.fields
            expected = boxes.worth
            ties = boxes.best_prospect.tolist()
            options = [
                Option(None, fields[f].id, int(c) + 1, 0) for c, f in zip(self.columns, self.fields, strict=True)
            ]
        options = [
            option._replace(expected=mean) for option, mean in zip(options, expected.round(6).tolist(), strict=True)
        ]

        def merit(pair: tuple[Option, float]) -> tuple[float, ...]:
            option, tie = pair
            return option.prizes or option.expected_best_column or 0, option.expected, tie

        ranked = sorted(zip(self.aimed(options, throws_left), ties, strict=True), key=merit, reverse=True)
        return [option for option, _tie in ranked]

    def advice(self, throws_left: int) -> Advice:
        tables = self.tables
        options = self.options(throws_left)
        if (keep := options[0].keep) is not None and len(keep) < tables.rules.dice:
            return Advice(options, self.for_aim.hopes(keep, throws_left), None, None, 0)
        box = self.options(0)[0] if throws_left else options[0]
        column, field = np.array([[(box.column or 1) - 1], [tables.rules.index[box.field or ""]]])
        prospects = tables.prospects(tables.filled(self.cards, column, field, tables.scores[field, self.roll]))[0]
        is_clear = np.count_nonzero(prospects == prospects.max()) == 1 < len(prospects)
        odds = tables.throws.turn_value((tables.scores[field].T > 0).astype(float))
        return Advice(options, [], box, int(prospects.argmax()) + 1 if is_clear else None, float(odds[0]))


class ColumnTurn(Turn):
    def __init__(self, cards: Array, dice: Dice, total: Aim, column: Aim) -> None:
        super().__init__(cards, dice, total)
        self.column = column

    @cached_property
    def for_aim(self) -> Moves:
        return Moves(self.tables, self.column.by_outcome(self.cards))

    def aimed(self, options: list[Option], throws_left: int) -> list[Option]:
        if throws_left:
            worth = self.for_aim.of_keeps(self.keeps, throws_left)
        else:
            worth = self.column.boxes(self.cards, np.array([self.roll])).worth
        best_columns = self.column.levelled(worth).round(6).tolist()
        return [option._replace(expected_best_column=best) for option, best in zip(options, best_columns, strict=True)]


class WinningTurn(Turn):
    def __init__(
        self, cards: Array, dice: Dice, total: Aim, chances: TableChances, opponents: Array, contests: int
    ) -> None:
        super().__init__(cards, dice, total)
        self._contests = contests
        self._by_outcome, self._is_solved = chances.by_outcome(cards[0], opponents, contests)

    @cached_property
    def for_aim(self) -> Moves:
        return Moves(self.tables, self._by_outcome)

    def aimed(self, options: list[Option], throws_left: int) -> list[Option]:
        if throws_left:
            worth = self.for_aim.of_keeps(self.keeps, throws_left)
        else:
            worth = self.for_aim.of_boxes(self.roll, self.columns, self.fields)
        solved = np.array([self._is_solved])
        chances = winning.unpacked(winning.levelled(worth[None], solved))[0].tolist()
        return [
            option._replace(win_total=total, win_column=column if self._contests > 1 else None)
            for option, (total, column) in zip(options, chances, strict=True)
        ]

"""One player's boxes, and everything that follows from them."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.rules.bonus import BonusStatus
from yatzy_cli.core.rules.ruleset import Field, Rules

Boxes = tuple[int | None, ...]  # in the order of the rules' fields; None is empty


class Column(NamedTuple):
    boxes: Boxes
    groundplay: int
    balance: int
    bonus: int
    bonus_status: BonusStatus
    total: int


class Choice(NamedTuple):
    """A box that some dice may go in, and what they give there."""

    field: str
    column: int
    points: int


def add_up(rules: Rules, boxes: Boxes) -> Column:
    groundplay = faces_filled = faces_empty = 0
    for face, points in zip(rules.faces, boxes, strict=False):
        if points is None:
            faces_empty += face
        else:
            groundplay += points
            faces_filled += face
    balance = groundplay - faces_filled * rules.bonus.checkmark
    bonus, status = rules.bonus.earned(groundplay), rules.bonus.status(groundplay, faces_empty * rules.dice)
    return Column(boxes, groundplay, balance, bonus, status, sum(filter(None, boxes)) + bonus)


class Scorecard:
    """An immutable card, with columns numbered from 1. It alone says where dice may be written, and for how much."""

    def __init__(self, rules: Rules, boxes: Sequence[Sequence[int | None]] | None = None) -> None:
        self.rules = rules
        self.boxes: tuple[Boxes, ...] = tuple(map(tuple, boxes or [[None] * len(rules.fields)] * rules.columns))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scorecard) and (self.rules, self.boxes) == (other.rules, other.boxes)

    def __hash__(self) -> int:
        return hash(self.boxes)

    def __repr__(self) -> str:
        return f"<Scorecard {self.rules.name}: {self.total} in {self.filled} boxes>"

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        return tuple(add_up(self.rules, boxes) for boxes in self.boxes)

    @property
    def total(self) -> int:
        return sum(column.total for column in self.columns)

    @property
    def best_column(self) -> int:
        return max(column.total for column in self.columns)

    @property
    def empty(self) -> int:
        return sum(boxes.count(None) for boxes in self.boxes)

    @property
    def filled(self) -> int:
        return self.rules.columns * len(self.rules.fields) - self.empty

    def points(self, field: str, column: int) -> int | None:
        """What a box holds; None if it is empty."""
        return self.boxes[self.rules.checked_column(column) - 1][self.rules.index[self.rules.field(field).id]]

    def empty_columns(self, field: str) -> list[int]:
        return [column for column in range(1, self.rules.columns + 1) if self.points(field, column) is None]

    def choices(self, dice: Sequence[int]) -> list[Choice]:
        """Every box that the dice may go in, in the sheet's order."""
        dice = self.rules.checked_dice(dice)
        return [
            Choice(field.id, column, self.worth(field, dice))
            for field in self.rules.fields
            for column in self.empty_columns(field.id)
        ]

    def open_columns(self, field: Field, dice: Sequence[int] | None) -> list[int]:
        """The columns of a field that a turn may go in. Its dice are None if only the points are known."""
        if dice is None:
            return self.empty_columns(field.id)
        return [choice.column for choice in self.choices(dice) if choice.field == field.id]

    def worth(self, field: Field, dice: Sequence[int] | str) -> int:
        """What dice give in a field of this card, also in a box that is being mended."""
        return field.score(dice)

    def can_hold(self, field: Field, points: int, dice: str | None = None) -> bool:
        """Whether an entry that is read from a file can be right, whatever else stood on the card at the time."""
        return points in self.rules.possible(field) if dice is None else points == field.score(dice)

    def scored(
        self, field: str, column: int | None = None, dice: Sequence[int] | None = None, *, points: int | None = None
    ) -> "Scorecard":
        """A new card with one more box filled, by dice or by points. The leftmost empty column is the default."""
        found = self.rules.field(field)
        if dice is not None and points is None:
            points = self.worth(found, self.rules.checked_dice(dice))
        elif dice is not None or points is None:
            raise TypeError("give either dice or points")
        columns = self.open_columns(found, dice)
        if column is None:
            column = next(iter(columns), 1)
        if self.rules.checked_column(column) not in columns:
            message = _("{field} in column {column} is already filled.", field=found.name, column=column)
            raise YatzyError("box_filled", message)
        boxes = [list(boxes) for boxes in self.boxes]
        boxes[column - 1][self.rules.index[found.id]] = self.rules.checked_points(found, points)
        return Scorecard(self.rules, boxes)

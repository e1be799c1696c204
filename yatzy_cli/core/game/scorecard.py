"""This module holds one player's boxes, and everything that follows from them.

The groundplay is the upper section. Its balance is how far its filled boxes are above par, which is a checkmark in
each. An extra Yatzy is one thrown with the Yatzy box filled. Some rules pay a repeat bonus for it, and some make it a
joker, which takes another field's fixed points once the groundplay box of its face is filled.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, either
from yatzy_cli.core.rules.bonus import BonusStatus
from yatzy_cli.core.rules.ruleset import YATZY, Field, Rules

Boxes = tuple[int | None, ...]  # It is in the order of the rules' fields; None is empty.


class Column(NamedTuple):
    boxes: Boxes
    groundplay: int
    balance: int
    bonus: int
    bonus_status: BonusStatus
    total: int
    repeat_bonus: int


class Choice(NamedTuple):
    """A box that some dice may go in, and what they give there."""

    field: str
    column: int
    points: int


def add_up(rules: Rules, boxes: Boxes, repeat_bonus: int = 0) -> Column:
    """Return a column with its sums, from its boxes."""
    groundplay = 0
    faces_filled = 0  # This is the sum of the faces whose groundplay boxes are filled.
    faces_empty = 0
    for face, points in zip(rules.faces, boxes, strict=False):
        if points is None:
            faces_empty += face
        else:
            groundplay += points
            faces_filled += face
    balance = groundplay - faces_filled * rules.bonus.checkmark
    bonus = rules.bonus.earned(groundplay)
    status = rules.bonus.status(groundplay, within_reach=faces_empty * rules.dice)
    total = sum(filter(None, boxes)) + bonus + repeat_bonus
    return Column(boxes, groundplay, balance, bonus, status, total, repeat_bonus)


class Scorecard:
    """An immutable card, with columns numbered from 1. It alone says where dice may be written, and for how much."""

    def __init__(
        self, rules: Rules, boxes: Sequence[Sequence[int | None]] | None = None, repeat_bonus: int = 0
    ) -> None:
        self.rules = rules
        self.repeat_bonus = repeat_bonus
        if not boxes:
            empty_column = [None] * len(rules.fields)
            boxes = [empty_column] * rules.columns
        self.boxes: tuple[Boxes, ...] = tuple(map(tuple, boxes))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scorecard) and (self.rules, self.columns) == (other.rules, other.columns)

    def __hash__(self) -> int:
        return hash(self.boxes)

    def __repr__(self) -> str:
        return f"<Scorecard {self.rules.name}: {self.total} in {self.filled} boxes>"

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        return tuple(add_up(self.rules, boxes, self.repeat_bonus) for boxes in self.boxes)

    @property
    def total(self) -> int:
        return sum(column.total for column in self.columns)

    @property
    def best_column(self) -> int:
        """Return the total of the highest column."""
        return max(column.total for column in self.columns)

    @property
    def empty(self) -> int:
        """Return the number of empty boxes."""
        return sum(boxes.count(None) for boxes in self.boxes)

    @property
    def filled(self) -> int:
        """Return the number of filled boxes."""
        return self.rules.columns * len(self.rules.fields) - self.empty

    def points(self, field: str, column: int) -> int | None:
        """Return what a box holds, or None if it is empty."""
        boxes = self.boxes[self.rules.checked_column(column) - 1]
        field_id = self.rules.field(field).id
        return boxes[self.rules.index[field_id]]

    def empty_columns(self, field: str) -> list[int]:
        return [column for column in range(1, self.rules.columns + 1) if self.points(field, column) is None]

    def choices(self, dice: Sequence[int]) -> list[Choice]:
        """Return every box that the dice may go in, in the sheet's order."""
        dice = self.rules.checked_dice(dice)
        choices = []
        for field in self.rules.fields:
            for column in self.open_columns(field, dice):
                choices.append(Choice(field.id, column, self.worth(field, dice)))
        return choices

    def open_columns(self, field: Field, dice: Sequence[int] | None) -> list[int]:
        """Return the columns of a field that a turn may go in. Its dice are None if only the points are known."""
        columns = self.empty_columns(field.id)
        if self.rules.variant.is_fixed:
            return [column for column in columns if self._is_topmost_empty(field, column)]
        if self.rules.variant.joker == "forced" and dice and self.is_extra(dice):
            forced_fields = self._fields_forced_on_joker(dice[0])
            if forced_fields and field not in forced_fields:
                return []
        return columns

    def _is_topmost_empty(self, field: Field, column: int) -> bool:
        return self.boxes[column - 1].index(None) == self.rules.index[field.id]

    def _fields_forced_on_joker(self, face: int) -> list[Field]:
        """Return the fields that a forced joker must go in: that of its face if it is empty, or else any empty one
        below the groundplay. If there are none, it may go anywhere.
        """
        if fields := self._empty_fields_of_face(face):
            return fields
        return [field for field in self.rules.lower if self.empty_columns(field.id)]

    def is_extra(self, dice: Sequence[int] | str) -> bool:
        """Tell whether the dice are an extra Yatzy, under rules that make something of one."""
        return self.rules.variant.has_extras and len(set(dice)) == 1 and self.points(YATZY, 1) is not None

    def is_extra_for_its_own_box(self, field: Field, dice: Sequence[int] | None) -> bool:
        """Tell whether the dice are an extra Yatzy aimed at the filled Yatzy box, while another box is empty."""
        return bool(field.id == YATZY and self.empty and dice and self.is_extra(dice))

    def _empty_fields_of_face(self, face: int) -> list[Field]:
        return [field for field in self.rules.groundplay if field.pattern.face == face and self.empty_columns(field.id)]

    def worth(self, field: Field, dice: Sequence[int] | str) -> int:
        """Return what dice give in a field of this card, also in a box that is being mended."""
        is_joker = self.is_extra(dice) and not self._empty_fields_of_face(int(dice[0]))
        if is_joker and (joker_points := self.rules.joker_points(field)):
            return joker_points
        return field.score(dice)

    def repeat_for(self, dice: Sequence[int] | str) -> int:
        """Return the repeat bonus that dice earn, wherever they are written."""
        if self.is_extra(dice) and self.points(YATZY, 1):  # A Yatzy box that holds 0 earns none.
            return self.rules.variant.repeat_bonus
        return 0

    def can_hold(self, field: Field, points: int, dice: str | None = None) -> bool:
        """Tell whether an entry that is read from a file can be right, whatever else stood on the card at the time."""
        if dice is None:
            return points in self.rules.possible(field)
        if points == field.score(dice):
            return True
        may_be_joker = len(set(dice)) == 1
        return may_be_joker and points > 0 and points == self.rules.joker_points(field)

    def scored(
        self, field: str, column: int | None = None, dice: Sequence[int] | None = None, *, points: int | None = None
    ) -> "Scorecard":
        """Return a new card with one more box filled, by dice or by points. The leftmost open column is the default.

        Raise a YatzyError if the box is filled, the turn may not go there, or no throw scores those points.
        """
        named_field = self.rules.field(field)
        if dice is not None and points is None:
            dice = self.rules.checked_dice(dice)
            points = self.worth(named_field, dice)
        elif dice is not None or points is None:
            raise TypeError("give either dice or points")
        open_columns = self.open_columns(named_field, dice)
        if column is None:
            # With no open column, the one that is picked here is refused below.
            candidates = open_columns or self.empty_columns(named_field.id)
            column = candidates[0] if candidates else 1
        is_empty = self.points(named_field.id, column) is None
        if is_empty and column not in open_columns:
            raise self.not_allowed(named_field, dice)
        return self.with_box(named_field, column, points, dice or ())

    def with_box(self, field: Field, column: int, points: int, dice: Sequence[int] | str = ()) -> "Scorecard":
        """Return the card with a box filled as it stands on a sheet, whether or not a turn could go there now."""
        if self.points(field.id, column) is not None:
            message = _("{field} in column {column} is already filled.", field=field.name, column=column)
            raise YatzyError("box_filled", message)
        boxes = [list(column_boxes) for column_boxes in self.boxes]
        boxes[column - 1][self.rules.index[field.id]] = self.rules.checked_points(field, points)
        return Scorecard(self.rules, boxes, self.repeat_bonus + self.repeat_for(dice))

    def with_repeat_bonus(self, points: int) -> "Scorecard":
        """Return the card with the repeat bonus that is stated for it, where there are no dice."""
        per_extra_yatzy = self.rules.variant.repeat_bonus
        if points and not (per_extra_yatzy and self.points(YATZY, 1)):
            raise YatzyError("impossible_points", _("A repeat bonus takes a Yatzy box that is scored."))
        if points not in self.rules.repeat_bonuses:
            cause = _(
                "A repeat bonus is {each} for each extra Yatzy, so it cannot be {points}.",
                each=per_extra_yatzy,
                points=points,
            )
            raise YatzyError("impossible_points", cause)
        return Scorecard(self.rules, self.boxes, points)

    def open_boxes(self, dice: Sequence[int] | None) -> str:
        """Return the boxes that the dice may go in, in words, as in "Fours or Chance"."""
        names = []
        for field in self.rules.fields:
            for column in self.open_columns(field, dice):
                if self.rules.columns > 1:
                    names.append(_("{field} in column {column}", field=field.name, column=column))
                else:
                    names.append(field.name)
        return either(names)

    def not_allowed(self, field: Field, dice: Sequence[int] | None) -> YatzyError:
        """Return the error for a turn that a fixed order or an extra Yatzy keeps out of this field."""
        if self.rules.variant.is_fixed:
            cause = _("The boxes are filled from the top down, so {field} must wait.", field=field.name)
        else:
            cause = _("This is an extra Yatzy, which cannot go in {field}.", field=field.name)
        return YatzyError("box_not_allowed", cause, _("It must go in {boxes}.", boxes=self.open_boxes(dice)))

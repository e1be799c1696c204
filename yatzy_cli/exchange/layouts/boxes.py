"""This module fills a game's boxes from cells, and checks the sums that the file has.

The *groundplay* is the upper section. It is written as points, or as *marks*: the points over or under par, as in +4.
Its *balance* is the sum of the marks. The *repeat* bonus is for extra Yatzys. A *draft* is a game as it is read.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.rules.ruleset import Field
from yatzy_cli.exchange.cells import box_points, repeat_points, whole_number
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import Row


class BoxCell(NamedTuple):
    """This is a cell that holds one box of a player's card."""

    seat: int
    field: Field
    card_column: int  # The card's columns are counted from 0.
    row: Row
    sheet_column: int


class SumCell(NamedTuple):
    """This is a cell that holds a sum or a bonus of a player's card."""

    seat: int
    kind: str  # It is "bonus", "repeat", "groundplay" or "total".
    card_column: int | None  # None stands for all of them.
    row: Row
    sheet_column: int
    is_alone: bool = False  # Its player has no other, so it may be of all the columns.

    @property
    def text(self) -> str:
        return self.row.at(self.sheet_column)

    def right_values(self, card: Scorecard) -> list[int]:
        """Return every number that the cell could rightly hold for this card, the likeliest first."""
        columns = card.columns if self.card_column is None else [card.columns[self.card_column]]
        if self.kind == "repeat":
            return [card.repeat_bonus]
        bonus = sum(column.bonus for column in columns)
        if self.kind == "bonus":
            return [bonus]
        groundplay = sum(column.groundplay for column in columns)
        balance = sum(column.balance for column in columns)
        upper_sums = [groundplay, balance, groundplay + bonus]
        if self.kind == "groundplay":
            return upper_sums
        total = sum(column.total for column in columns)
        lower_sum = total - groundplay - bonus
        sums_of_the_card = [card.total, card.best_column] if self.is_alone else []
        return [*sums_of_the_card, total, lower_sum, *upper_sums]


class _Problem(NamedTuple):
    row: Row
    sheet_column: int
    error: YatzyError


class _WrongSum(NamedTuple):
    cell: SumCell
    written: int
    counted: int


class _Reading(NamedTuple):
    """This is what the cells come to, with the groundplay read one way."""

    cards: dict[int, Scorecard]  # It is by seat.
    problems: list[_Problem]
    wrong_sums: list[_WrongSum]


def fill_boxes(draft: Draft, boxes: Sequence[BoxCell], sums: Sequence[SumCell], as_marks: bool | None) -> None:
    """Give the draft its scores, with a problem for each bad box and a warning for each wrong sum.

    If `as_marks` is None, the groundplay is read both as points and as marks, and the reading that fits best is taken.
    """
    if as_marks is None:
        reading = _choose_reading(draft, boxes, sums)
    else:
        reading = _read_cards(draft, boxes, sums, as_marks=as_marks)
    for problem in reading.problems:
        draft.refuse(problem.row, problem.sheet_column, problem.error)
    if draft.valid:
        for cell, written, counted in reading.wrong_sums:
            draft.warn_of_wrong_sum(cell.row, cell.sheet_column, written, counted)
    for seat, card in reading.cards.items():
        for card_column, column_boxes in enumerate(card.boxes, 1):
            for field, points in zip(draft.rules.fields, column_boxes, strict=True):
                if points is not None:
                    draft.add_score(seat, field.id, card_column, points)
        draft.state_repeat_bonus(seat, card.repeat_bonus)


def _choose_reading(draft: Draft, boxes: Sequence[BoxCell], sums: Sequence[SumCell]) -> _Reading:
    """Return the better reading of the groundplay. Give the draft a problem if they differ and are equally good."""
    readings = [_read_cards(draft, boxes, sums, as_marks=False), _read_cards(draft, boxes, sums, as_marks=True)]
    best, other = sorted(readings, key=lambda reading: (len(reading.problems), len(reading.wrong_sums)))
    are_equally_good = not other.problems and len(best.wrong_sums) == len(other.wrong_sums)
    if are_equally_good and best.cards != other.cards and draft.valid:
        problem = _("The groundplay can be read as points and as marks. Add --groundplay points or --groundplay marks.")
        draft.refuse(None, None, YatzyError("ambiguous_groundplay", problem))
    return best


def _read_cards(draft: Draft, boxes: Sequence[BoxCell], sums: Sequence[SumCell], *, as_marks: bool) -> _Reading:
    rules = draft.rules
    problems = []
    grids: dict[int, list[list[int | None]]] = {}  # These are the points by seat, card column and field.
    for seat in sorted({box.seat for box in boxes}):
        grids[seat] = [[None] * len(rules.fields) for _column in range(rules.columns)]
    for seat, field, card_column, row, sheet_column in boxes:
        try:
            if text := row.at(sheet_column):
                grids[seat][card_column][rules.index[field.id]] = box_points(rules, field, text, as_marks=as_marks)
        except YatzyError as error:
            problems.append(_Problem(row, sheet_column, error.with_traceback(None)))
    cards = {seat: Scorecard(rules, grid) for seat, grid in grids.items()}
    for cell in sums:
        if cell.kind == "repeat" and cell.seat in cards:
            try:
                points = repeat_points(rules, cell.text)
                cards[cell.seat] = cards[cell.seat].with_repeat_bonus(points)
            except YatzyError as error:
                problems.append(_Problem(cell.row, cell.sheet_column, error.with_traceback(None)))
    return _Reading(cards, problems, list(_find_wrong_sums(cards, sums)))


def _find_wrong_sums(cards: dict[int, Scorecard], sums: Sequence[SumCell]) -> Iterator[_WrongSum]:
    """Yield each sum that can mean nothing right, with the nearest of the numbers that it is likely to mean."""
    for cell in sums:
        written = whole_number(cell.text)
        if written is None or cell.seat not in cards:  # A seat has no card if none of the sheet's boxes is known.
            continue
        right_values = cell.right_values(cards[cell.seat])
        if written not in right_values:
            likely_values = right_values[:3] if cell.is_alone else right_values[:1]
            yield _WrongSum(cell, written, _nearest(likely_values, written))


def _nearest(values: list[int], target: int) -> int:
    return min(values, key=lambda value: abs(value - target))

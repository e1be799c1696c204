"""Filling a game's boxes from cells, with the groundplay read as points or as marks, and its sums checked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.rules.ruleset import Field
from yatzy_cli.exchange.cells import box_points, number, repeat_points
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import Row


class BoxCell(NamedTuple):
    seat: int
    field: Field
    column: int  # The card's columns are counted from 0.
    row: Row
    at: int


class SumCell(NamedTuple):
    seat: int
    kind: str  # It is "bonus", "repeat", "groundplay" or "total".
    column: int | None  # None stands for all of them.
    row: Row
    at: int
    is_alone: bool = False  # Its player has no other, so it may be of all the columns.

    def meanings(self, card: Scorecard) -> list[int]:
        """Return all that the sum can mean, the likeliest first."""
        columns = card.columns if self.column is None else [card.columns[self.column]]
        groundplay, balance, bonus, total = (
            sum(getattr(column, part) for column in columns) for part in ("groundplay", "balance", "bonus", "total")
        )
        upper = [groundplay, balance, groundplay + bonus]
        if self.kind == "repeat":
            return [card.repeat_bonus]
        if self.kind != "total":
            return [bonus] if self.kind == "bonus" else upper
        of_the_card = [card.total, card.best_column] if self.is_alone else []
        return [*of_the_card, total, total - upper[2], *upper]


class _Reading(NamedTuple):
    """With the groundplay read one way."""

    cards: dict[int, Scorecard]  # It is by seat.
    problems: list[tuple[Row, int, YatzyError]]
    wrong_sums: list[tuple[Row, int, int, int]]


def fill(draft: Draft, boxes: Sequence[BoxCell], sums: Sequence[SumCell], as_marks: bool | None) -> None:
    readings = [_read(draft, boxes, sums, way) for way in ((False, True) if as_marks is None else (as_marks,))]
    readings.sort(key=lambda reading: (len(reading.problems), len(reading.wrong_sums)))
    best = readings[0]
    other = readings[-1]
    undecided = not other.problems and best.cards != other.cards and len(best.wrong_sums) == len(other.wrong_sums)
    if undecided and draft.valid:
        problem = _("The groundplay can be read as points and as marks. Add --groundplay points or --groundplay marks.")
        draft.refuse(None, None, YatzyError("ambiguous_groundplay", problem))
    for row, column, error in best.problems:
        draft.refuse(row, column, error)
    for wrong_sum in best.wrong_sums if draft.valid else ():
        draft.disagree(*wrong_sum)
    for seat, card in best.cards.items():
        for column, filled in enumerate(card.boxes, 1):
            for field, points in zip(draft.rules.fields, filled, strict=True):
                if points is not None:
                    draft.score(seat, field.id, column, points)
        draft.state_repeat_bonus(seat, card.repeat_bonus)


def _read(draft: Draft, boxes: Sequence[BoxCell], sums: Sequence[SumCell], as_marks: bool) -> _Reading:
    rules = draft.rules
    problems = []
    grids: dict[int, list[list[int | None]]] = {
        seat: [[None] * len(rules.fields) for _column in range(rules.columns)]
        for seat in sorted({box.seat for box in boxes})
    }
    for seat, field, column, row, at in boxes:
        try:
            if text := row.at(at):
                grids[seat][column][rules.index[field.id]] = box_points(rules, field, text, as_marks=as_marks)
        except YatzyError as error:
            problems.append((row, at, error.with_traceback(None)))
    cards = {seat: Scorecard(rules, grid) for seat, grid in grids.items()}
    for cell in (cell for cell in sums if cell.kind == "repeat" and cell.seat in cards):
        try:
            cards[cell.seat] = cards[cell.seat].with_repeat_bonus(repeat_points(rules, cell.row.at(cell.at)))
        except YatzyError as error:
            problems.append((cell.row, cell.at, error.with_traceback(None)))
    return _Reading(cards, problems, list(_wrong_sums(cards, sums)))


def _wrong_sums(cards: dict[int, Scorecard], sums: Sequence[SumCell]) -> Iterator[tuple[Row, int, int, int]]:
    for cell in sums:
        if (written := number(cell.row.at(cell.at))) is not None and written not in (
            meant := cell.meanings(cards[cell.seat])
        ):
            likely = meant[:3] if cell.is_alone else meant[:1]
            yield cell.row, cell.at, written, min(likely, key=lambda candidate: abs(candidate - written))

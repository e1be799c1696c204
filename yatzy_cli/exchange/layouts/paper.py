"""Reading the games on a paper sheet: fields down, players across."""

from collections.abc import Iterator
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.exchange.cells import box_points, is_value, number
from yatzy_cli.exchange.drafts import Draft, unnamed, wrong_columns
from yatzy_cli.exchange.grid import UNSAVED, Row, Sheet
from yatzy_cli.exchange.layouts.paper_parts import Paper, Player
from yatzy_cli.exchange.words import Labels


class Reading(NamedTuple):
    """The boxes, with the groundplay read one way."""

    cards: dict[int, Scorecard]  # by seat
    problems: list[tuple[Row, int, str]]
    wrong_sums: list[tuple[Row, int, int, int]]


def read_paper(sheet: Sheet, labels: Labels, column: int, as_marks: bool | None) -> list[Draft]:
    drafts, rows = [], sheet.rows
    while rows:
        paper = Paper(sheet, labels, column, rows)
        drafts.append(_draft(paper, as_marks))
        rows = paper.rest
    return [draft for draft in drafts if draft]


def _draft(paper: Paper, as_marks: bool | None) -> Draft | None:
    """None for a sheet that nobody has played on."""
    draft, at, fields = (
        Draft(paper.sheet, paper.sheet.title, paper.rules),
        paper.at,
        [paper.field(row) for row in paper.body],
    )
    field_rows = [row for row, field in zip(paper.body, fields, strict=True) if field]
    unknown = [row for row in paper.body if row.at(at) and not (paper.labels.field(row.at(at)) or paper.kind(row))]
    missing = [field.name for field in paper.rules.fields if field not in fields]
    with_boxes = paper.players(field_rows + unknown * bool(missing))
    # Someone whose boxes were not copied in may still have a total.
    totals = (
        [row for row in paper.body if paper.kind(row) == "total" and row.number > field_rows[-1].number][:1]
        if field_rows
        else []
    )
    named = {player.name for player in with_boxes}
    without = [
        player
        for player in paper.players(totals)
        if player.name and player.name not in named and max(number(totals[0].at(c)) or 0 for c in player.columns) > 70
    ]
    if not (players := sorted(with_boxes + without, key=lambda player: player.columns)):
        return None
    columns = [column for player in players for column in player.columns]
    draft.unknown_labels = [
        row.at(at) for row in unknown if missing or any(is_value(row.at(c)) and row.at(c) != UNSAVED for c in columns)
    ]
    if missing and not draft.unknown_labels:
        draft.problems.append(
            f"{draft.where}: " + _("There is no row for {fields}. Give the right --rules.", fields=listed(missing))
        )
    for position, (row, field) in enumerate(zip(paper.body, fields, strict=True)):
        if field and field in fields[:position]:
            draft.refuse(row, at, _("An earlier row is for the same field. Use --map to say what this one is."))
    if dates := paper.row_of_several_dates():
        draft.refuse(
            dates,
            None,
            _("There are several dates over one table. Put the games below each other, or on sheets of their own."),
        )
    for player in players:
        with draft.checking(paper.names_row or paper.body[0], player.columns[0]):
            if not player.name:
                raise unnamed()
            seat = draft.seat(player.name)
            if len(player.columns) != paper.rules.columns:
                raise wrong_columns(paper.rules, len(player.columns))
            if player in without:
                filled = [column for column in player.columns if totals[0].at(column)]
                draft.record(seat, totals[0], *((filled, None) if len(filled) > 1 else ([], filled[0])))
    draft.written_date = paper.date()
    if not draft.problems:
        _fill(paper, draft, {seat: player for seat, player in enumerate(players) if player in with_boxes}, as_marks)
    return draft


def _fill(paper: Paper, draft: Draft, players: dict[int, Player], as_marks: bool | None) -> None:
    readings = [_read(paper, players, way) for way in ((False, True) if as_marks is None else (as_marks,))]
    readings.sort(key=lambda reading: (len(reading.problems), len(reading.wrong_sums)))
    best, other = readings[0], readings[-1]
    undecided = not other.problems and best.cards != other.cards and len(best.wrong_sums) == len(other.wrong_sums)
    if undecided and draft.valid:
        problem = _("The groundplay can be read as points and as marks. Add --groundplay points or --groundplay marks.")
        draft.problems.append(f"{draft.where}: {problem}")
    for row, column, problem in best.problems:
        draft.refuse(row, column, problem)
    for wrong_sum in best.wrong_sums if draft.valid else ():
        draft.disagree(*wrong_sum)
    for seat, card in best.cards.items():
        for column, boxes in enumerate(card.boxes, 1):
            for field, points in zip(paper.rules.fields, boxes, strict=True):
                if points is not None:
                    draft.score(seat, field.id, column, points)


def _read(paper: Paper, players: dict[int, Player], as_marks: bool) -> Reading:
    rules, reading = paper.rules, Reading({}, [], [])
    rows = [(row, field) for row in paper.body if (field := paper.field(row))]
    for seat, player in players.items():
        boxes: list[list[int | None]] = [[None] * len(rules.fields) for _column in player.columns]
        for row, field in rows:
            for points, column in zip(boxes, player.columns, strict=True):
                try:
                    if row.at(column):
                        points[rules.index[field.id]] = box_points(rules, field, row.at(column), as_marks=as_marks)
                except YatzyError as error:
                    reading.problems.append((row, column, error.message))
        reading.cards[seat] = Scorecard(rules, boxes)
        reading.wrong_sums.extend(_wrong_sums(paper, player, reading.cards[seat]))
    return reading


def _wrong_sums(paper: Paper, player: Player, card: Scorecard) -> Iterator[tuple[Row, int, int, int]]:
    """A sum row can mean several things, so it is wrong only if it is none of them."""
    below_groundplay = False
    for row in paper.body:
        field, kind = paper.field(row), paper.kind(row)
        below_groundplay |= bool(field and not field.pattern.face)
        alone = sum(bool(row.at(column)) for column in player.columns) == 1
        for column, sums in zip(player.columns, card.columns, strict=True):
            if kind not in ("total", "bonus") or (written := number(row.at(column))) is None:
                continue
            upper = [sums.groundplay, sums.balance, sums.groundplay + sums.bonus]
            if kind == "bonus":
                meanings = [sums.bonus]
            elif below_groundplay:
                meanings = [*[card.total, card.best_column] * alone, sums.total, sums.total - upper[2], *upper]
            else:
                meanings = upper
            if written not in meanings:
                likely = meanings[:3] if alone else meanings[:1]
                yield row, column, written, min(likely, key=lambda meant: abs(meant - written))

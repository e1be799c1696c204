"""The layouts with a header: a row for each player, for each box, or for each game."""

import re
from collections.abc import Callable, Iterable, Iterator
from statistics import median
from typing import NamedTuple

from yatzy_cli.core.game import dice_of
from yatzy_cli.core.names import name_key
from yatzy_cli.core.rules import Rules
from yatzy_cli.core.values import parse_throws
from yatzy_cli.errors import YatzyError
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import box_points, find_date, is_strike, is_value, number, required_number
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import UNSAVED, Row, Sheet
from yatzy_cli.exchange.words import Labels
from yatzy_cli.i18n import _

HEADER_WITHIN = 60  # rows
Rows = Callable[[list[Row]], Iterable[Row]]  # goes through them, showing its progress


class Header(NamedTuple):
    row: Row
    columns: dict[str, int]  # by what they hold
    sheet_rows: list[Row]

    @property
    def body(self) -> list[Row]:
        # The header is often repeated further down, as on each printed page.
        return [row for row in self.sheet_rows if row.number > self.row.number and row.cells != self.row.cells]

    def first(self, *meanings: str) -> int | None:
        return next((self.columns[meaning] for meaning in meanings if meaning in self.columns), None)

    @property
    def totals(self) -> list[int]:
        return [column for meaning, column in sorted(self.columns.items()) if meaning.startswith("column ")]


def headers(sheet: Sheet, labels: Labels) -> Iterator[Header]:
    """Each of the first rows, read as if it were the header."""
    for row in sheet.rows[:HEADER_WITHIN]:
        columns: dict[str, int] = {}
        for column, text in enumerate(row.cells):
            if text and not labels.skipped(text) and (meaning := words.heading(text)):
                columns.setdefault(meaning, column)
        yield Header(row, columns, sheet.rows)


def games_of(
    sheet: Sheet, header: Header, labels: Labels, rows: Iterable[Row], *, by_players: bool
) -> Iterator[tuple[Draft, Row]]:
    """Each row with its game. A blank date and game continue the row above, as merged cells do.

    With `by_players` and no game column, a player's second row on one date starts the next game.
    """
    date, player = header.first("date"), header.columns["player"]
    ids = [header.columns[name] for name in ("uid", "game", "round", "table") if name in header.columns]
    drafts: dict[tuple[object, ...], Draft] = {}
    dated, numbers = None, tuple("" for _column in ids)
    for row in rows:
        own = tuple(str(number(row.at(column)) or name_key(row.at(column))) for column in ids)
        if row.at(date) or (any(own) and own != numbers):
            dated = row
        numbers = own if any(own) else numbers
        text = dated.at(date) if dated else ""
        key = ((find_date(text, bare_numbers=True) or (text,))[:2], numbers)
        if key not in drafts or (by_players and not ids and name_key(row.at(player)) in drafts[key].names):
            drafts[key] = Draft(sheet, sheet.where(row), labels.rules)
            drafts[key].read_date(dated or row, date)
        yield drafts[key], row


def _is_footer(row: Row, columns: Iterable[int | None], labels: Labels) -> bool:
    """A row of sums or averages under the games."""
    return any(
        words.heading(row.at(column)) in ("total", "points", "summary") or labels.skipped(row.at(column))
        for column in columns
        if row.at(column)
    )


def read_results(sheet: Sheet, header: Header, labels: Labels, rows: Rows) -> list[Draft]:
    player, total, totals = header.columns["player"], header.first("total", "points"), header.totals
    filled = (
        row
        for row in rows(header.body)
        if (
            any(row.at(column) for column in (total, *totals))
            or (row.at(player) and len(list(filter(None, row.cells))) > 1)
        )
        and not _is_footer(row, (player, header.first("date"), header.first("game")), labels)
    )
    drafts: dict[Draft, None] = {}
    for draft, row in games_of(sheet, header, labels, filled, by_players=True):
        parts = [row.at(column) for column in totals]
        if not any(text and not is_strike(text) for text in (row.at(total), *parts)):
            draft.warnings.append(
                f"{sheet.where(row)}: {_('{name} has no score, and is left out.', name=row.at(player)[:40])}"
            )
            continue
        drafts[draft] = None
        with draft.checking(row):
            record_row(draft, draft.seat(row.at(player)), row, total, parts)
    alone = [draft for draft in drafts if len(draft.names) == 1]
    for draft in alone if 2 * len(alone) < len(drafts) else ():
        draft.warnings.append(f"{draft.where}: {_('this row is a game by itself. Check its date and game.')}")
    return list(drafts)


def record_row(draft: Draft, seat: int, row: Row, total: int | None, parts: list[str]) -> None:
    parts = parts if any(parts[draft.rules.columns :]) else parts[: draft.rules.columns]
    if not any(parts):
        draft.record(seat, _summands(row.at(total)))
    elif len(parts) != draft.rules.columns:
        raise wrong_columns(draft.rules, len(parts))
    elif not all(parts):
        raise YatzyError("invalid_value", _("A column's total is missing. Give them all, or the total alone."))
    elif (counted := draft.record(seat, parts)) != (written := number(row.at(total))) and written is not None:
        draft.disagree(row, total, written, counted)


def wrong_columns(rules: Rules, found: int) -> YatzyError:
    message = _(
        "The rules have {columns} columns and the file has {found}. Give the right --rules or --columns.",
        columns=rules.columns,
        found=found,
    )
    return YatzyError("wrong_column_count", message)


def _summands(text: str) -> list[str]:
    return [part.strip() for part in text.split("+")] if re.fullmatch(r"[0-9 ]+(\+[0-9 ]+)+", text) else [text]


def read_boxes(sheet: Sheet, header: Header, labels: Labels, rows: Rows, as_marks: bool | None) -> list[Draft]:
    rules, player, label = labels.rules, header.columns["player"], header.first("field")
    dice, points, column = header.first("dice"), header.first("points", "total"), header.first("column")
    filled = (
        row
        for row in rows(header.body)
        if (row.at(dice) or row.at(points))
        and (
            labels.field(row.at(label))
            or not (labels.other(row.at(label)) or _is_footer(row, range(len(row.cells)), labels))
        )
    )
    taken: dict[Draft, set[tuple[int, str, int]]] = {}
    for draft, row in games_of(sheet, header, labels, filled, by_players=False):
        boxes = taken.setdefault(draft, set())
        if not (field := labels.field(row.at(label))) and row.at(label):
            draft.unknown_labels.append(row.at(label))
            continue
        with draft.checking(row):
            if field is None:
                raise YatzyError("unknown_field", _("This row names no field. Put it in a column headed Field."))
            seat = draft.seat(row.at(player), again=True)
            free = (at for at in range(1, rules.columns + 1) if (seat, field.id, at) not in boxes)
            at = rules.checked_column(required_number(row.at(column))) if row.at(column) else next(free, 1)
            if (seat, field.id, at) in boxes:
                raise YatzyError(
                    "box_filled", _("{field} in column {column} is already filled.", field=field.name, column=at)
                )
            boxes.add((seat, field.id, at))
            throws = parse_throws(rules, re.sub(r"[.,]0+$|[-']", "", row.at(dice))) if row.at(dice) else ()
            scored = (
                field.pattern.score(dice_of(throws[-1]))
                if throws
                else box_points(rules, field, row.at(points), as_marks=as_marks)
            )
            if (
                throws
                and row.at(points) not in ("", UNSAVED)
                and number(row.at(points)) != scored != box_points(rules, field, row.at(points), as_marks=as_marks)
            ):
                message = _(
                    "The dice {dice} score {scored}, not {points}.",
                    dice=throws[-1],
                    scored=scored,
                    points=row.at(points),
                )
                raise YatzyError("impossible_points", message)
            draft.score(seat, field.id, at, scored, throws)
    return list(taken)


def has_scores(row: Row) -> bool:
    texts = [text for text in row.cells if text and not (find_date(text) or words.heading(text))]
    scores = sum(is_value(_summands(text)[0]) and not text.startswith("00") for text in texts)
    return scores > 0 and not any(words.heading(text) == "date" for text in row.cells) and 4 * scores >= len(texts)


def player_columns(header: Header, labels: Labels, notices: list[str]) -> list[int]:
    """In a table with a row for each game: the columns that have a name over scores."""
    body = [row for row in header.body if not _is_footer(row, range(len(row.cells)), labels)]
    highest = {}
    for column, name in enumerate(header.row.cells):
        texts = [row.at(column) for row in body if row.at(column) and not is_strike(row.at(column))]
        scores = [sum(number(part) or 0 for part in _summands(text)) for text in texts if is_value(_summands(text)[0])]
        if (
            name
            and not (words.heading(name) or labels.skipped(name) or name == "#")
            and scores
            and 2 * len(scores) >= len(texts)
        ):
            highest[column] = max(scores) or (UNSAVED in texts) * 10**6
    usual = median(filter(None, highest.values())) if any(highest.values()) else 1
    small = [column for column, most in highest.items() if most < min(usual / 5, 50 * labels.rules.columns)]
    notices += [
        _("The column “{name}” does not hold scores, and is left out.", name=header.row.cells[c][:40])
        for c in small
        if highest[c]
    ]
    return [column for column in highest if column not in small]


def read_wide(sheet: Sheet, header: Header, labels: Labels, rows: Rows, notices: list[str]) -> list[Draft]:
    players = player_columns(header, labels, notices)
    others = [column for column in range(len(header.row.cells)) if column not in players]
    date = header.first("date")
    if date is None:  # Its heading may be missing, or in another language.
        date = next((column for column in others if find_date(header.body[0].at(column))), None)
    drafts = []
    for row in rows(header.body):
        present = [
            column
            for column in players
            if row.at(column) and number(row.at(column)) != 0 and not is_strike(row.at(column))
        ]
        is_note = not any(is_value(_summands(row.at(column))[0]) for column in present) and not find_date(row.at(date))
        if not present or is_note or _is_footer(row, others, labels):
            continue
        drafts.append(draft := Draft(sheet, sheet.where(row), labels.rules))
        draft.read_date(row, date)
        for column in present:
            with draft.checking(row, column):
                draft.record(draft.seat(header.row.cells[column]), _summands(row.at(column)))
    return drafts

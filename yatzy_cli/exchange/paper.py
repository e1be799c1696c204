"""The paper sheet's layout: fields down, players across."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from yatzy_cli.core.names import name_key
from yatzy_cli.core.rules import Field
from yatzy_cli.core.scorecard import Scorecard
from yatzy_cli.errors import YatzyError
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import box_points, find_date, is_value, number
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import UNSAVED, Row, Sheet
from yatzy_cli.exchange.lists import wrong_columns
from yatzy_cli.exchange.words import Labels
from yatzy_cli.i18n import _, listed

_ORDINALS = {"i": 1, "ii": 2, "iii": 3, "a": 1, "b": 2, "c": 3}
_LABELS_WITHIN = 12  # columns


class Player(NamedTuple):
    name: str
    columns: list[int]


class Reading(NamedTuple):
    """The boxes, with the groundplay read one way."""

    cards: list[Scorecard]
    problems: list[tuple[Row, int, str]]
    wrong_sums: list[tuple[Row, int, int, int]]


def label_column(sheet: Sheet, labels: Labels, *, guess: bool = False) -> int | None:
    """Where the fields are listed. With `guess`, the labels may all be in an unknown language."""
    rows, wanted = sheet.rows[:200], min(3, len(labels.rules.fields))
    for column in range(_LABELS_WITHIN):
        texts = {
            row.at(column)
            for row in rows
            if len(row.at(column)) > 1 and not is_value(row.at(column)) and not find_date(row.at(column))
        }
        known = sum(bool(labels.field(text)) or labels.other(text) == "bonus" for text in texts if len(text) > 2)
        many = len({re.sub("[0-9]", "", text) for text in texts}) >= 0.7 * len(labels.rules.fields)
        if known >= wanted or (many and (known or guess)):
            return column
    return None


def _column_number(text: str) -> int | None:
    meaning = words.heading(text) or ""
    return (
        int(meaning[-1]) if meaning.startswith("column ") else number(text.rstrip(".")) or _ORDINALS.get(text.lower())
    )


class Paper:
    """One game on a sheet. `rows` starts where its heading may be."""

    def __init__(self, sheet: Sheet, labels: Labels, label_column: int, rows: list[Row]) -> None:
        self.sheet, self.labels, self.rules, self.at = sheet, labels, labels.rules, label_column
        start = next((at for at, row in enumerate(rows) if self._starts_table(row, rows[:at])), len(rows))
        self.head, self.body = rows[:start], rows[start:]
        self.rest: list[Row] = []  # the games below this one
        seen: set[str] = set()
        for at, row in enumerate(self.body):
            if (field := self._field(row)) and field.id in seen and field.id == self._first_field():
                end = max(
                    before
                    for before in range(at)
                    if labels.field(self.body[before].at(self.at))
                    or labels.other(self.body[before].at(self.at)) in ("total", "bonus")
                )
                self.body, self.rest = self.body[: end + 1], self.body[end + 1 :]
                break
            seen.add(field.id if field else "")

    def _field(self, row: Row) -> Field | None:
        return self.labels.field(row.at(self.at))

    def _first_field(self) -> str:
        return next(field.id for row in self.body if (field := self._field(row)))

    def _right(self, row: Row) -> dict[int, str]:
        return {column: text for column, text in enumerate(row.cells) if column > self.at and text}

    def _numbering(self, row: Row) -> dict[int, int]:
        """For a row such as 1 2 3 1 2 3, the number over each column."""
        numbers = {column: found for column, text in self._right(row).items() if (found := _column_number(text))}
        order = list(numbers.values())
        counts_up = order[:2] == [1, 2] and all(after in (1, before + 1) for before, after in pairwise(order))
        return numbers if counts_up and not self._field(row) and 3 * len(order) >= 2 * len(self._right(row)) else {}

    def _names(self, row: Row) -> dict[int, str]:
        texts = {} if self._numbering(row) else self._right(row)
        return {
            column: text
            for column, text in texts.items()
            if text != UNSAVED and not find_date(text) and words.heading(text) in (None, "total")
        }

    def _starts_table(self, row: Row, above: list[Row]) -> bool:
        label, values = row.at(self.at), self._right(row).values()
        if not label or not any(map(self._names, above[-8:])):
            return bool(self._field(row)) and any(map(is_value, values)) and not is_value(label)
        unknown = not (self.labels.other(label) or words.heading(label) or self._numbering(row) or find_date(label))
        return bool(self._field(row)) or (unknown and bool(values) and all(map(is_value, values)))

    def _players(self, names: dict[int, str], field_rows: list[Row]) -> list[Player]:
        count = self.rules.columns
        used = {
            column
            for row in field_rows
            for column, text in self._right(row).items()
            if is_value(text) and number(text) != 0
        }
        numbers = next(filter(None, map(self._numbering, reversed(self.head))), {})
        groups: list[list[int]] = []
        if numbers:
            for column, found in numbers.items():
                groups += [[]] * (found == 1)
                groups[-1] = [*groups[-1], column]
            spans = [range(group[0], group[-1] + 1) for group in groups]
        else:
            # A name may stand over its first column only, or over each, as "Anna 1", "Anna 2".
            if (
                count > 1
                and all(re.search(" [1-9]$", name) for name in names.values())
                and any(column + 1 in names for column in names)
            ):
                names = {column: name[:-2] for column, name in names.items()}
            starts = [
                column
                for column in names
                if name_key(names.get(column - 1, "")) != name_key(names[column]) or count == 1
            ]
            spans = [range(start, end) for start, end in pairwise([*starts, max([*starts, *used], default=0) + count])]
            shown = {column for row in self.body for column in self._right(row)}
            for span in spans:
                # An empty column is a spacer if the player has enough without it.
                columns = list(span) if len(shown.intersection(span)) < count else sorted(shown.intersection(span))
                groups.append(columns[:count] + [column for column in columns[count:] if column in used])
            if len(spans) == 1 and count > 1 and len(shown) == 1 and all(row.at(spans[0][0]) for row in field_rows):
                groups = [groups[0][:1]]
        named = (
            Player(next((names[column] for column in span if column in names), ""), group)
            for span, group in zip(spans, groups, strict=True)
        )
        players = [
            player
            for player in named
            if used.intersection(player.columns)
            and not words.heading(player.name)
            and not self.labels.skipped(player.name)
        ]
        stray = used.difference(*spans, names)
        return players + [Player("", sorted(stray))] * bool(
            stray and (not players or min(stray) > self.at + 1 or (len(stray) > 1 and not numbers))
        )

    def draft(self, as_marks: bool | None) -> Draft | None:
        """None for a sheet that nobody has played on."""
        draft = Draft(self.sheet, self.sheet.title, self.rules)
        unknown = [row for row in self.body if row.at(self.at) and not self.labels.knows(row.at(self.at))]
        field_rows = [row for row in self.body if self._field(row)]
        names_row = next((row for row in reversed(self.head) if self._names(row)), None)
        missing = [field.name for field in self.rules.fields if field not in map(self._field, field_rows)]
        players = self._players(self._names(names_row) if names_row else {}, field_rows + unknown * bool(missing))
        if not players:
            return None
        columns = [column for player in players for column in player.columns]
        draft.unknown_labels = [
            row.at(self.at)
            for row in unknown
            if missing or any(is_value(row.at(c)) and row.at(c) != UNSAVED for c in columns)
        ]
        if missing and not draft.unknown_labels:
            problem = _("There is no row for {fields}. Give the right --rules.", fields=listed(missing))
            draft.problems.append(f"{self.sheet.title}: {problem}")
        for at, row in enumerate(field_rows):
            if self._field(row) in map(self._field, field_rows[:at]):
                draft.refuse(
                    row, self.at, _("An earlier row is for the same field. Use --map to say what this one is.")
                )
        for player in players:
            with draft.checking(names_row or self.body[0], player.columns[0]):
                if not player.name:
                    raise YatzyError(
                        "invalid_name", _("These scores have no name over them. Write the player's name there.")
                    )
                draft.seat(player.name)
                if len(player.columns) != self.rules.columns:
                    raise wrong_columns(self.rules, len(player.columns))
        dates = [
            (find_date(text), self.sheet.where(row, at))
            for row in self.head
            for at, text in enumerate(row.cells)
            if text
        ]
        draft.written_date = next(
            ((date, where) for date, where in [*dates, (find_date(self.sheet.name), draft.where)] if date), None
        )
        if not draft.problems:
            self._fill(draft, players, as_marks)
        return draft

    def _fill(self, draft: Draft, players: list[Player], as_marks: bool | None) -> None:
        readings = [self._read(players, way) for way in ((False, True) if as_marks is None else (as_marks,))]
        readings.sort(key=lambda reading: (len(reading.problems), len(reading.wrong_sums)))
        best, other = readings[0], readings[-1]
        if (
            not other.problems
            and best.cards != other.cards
            and len(best.wrong_sums) == len(other.wrong_sums)
            and draft.valid
        ):
            problem = _(
                "The groundplay can be read as points and as marks. Add --groundplay points or --groundplay marks."
            )
            draft.problems.append(f"{draft.where}: {problem}")
        for row, column, problem in best.problems:
            draft.refuse(row, column, problem)
        for wrong_sum in best.wrong_sums if draft.valid else ():
            draft.disagree(*wrong_sum)
        for seat, card in enumerate(best.cards):
            for column, boxes in enumerate(card.boxes, 1):
                for field, points in zip(self.rules.fields, boxes, strict=True):
                    if points is not None:
                        draft.score(seat, field.id, column, points)

    def _read(self, players: list[Player], as_marks: bool) -> Reading:
        rules, reading = self.rules, Reading([], [], [])
        rows = [(row, field) for row in self.body if (field := self._field(row))]
        for player in players:
            boxes: list[list[int | None]] = [[None] * len(rules.fields) for _column in player.columns]
            for row, field in rows:
                for points, column in zip(boxes, player.columns, strict=True):
                    try:
                        if row.at(column):
                            points[rules.index[field.id]] = box_points(rules, field, row.at(column), as_marks=as_marks)
                    except YatzyError as error:
                        reading.problems.append((row, column, error.message))
            reading.cards.append(card := Scorecard(rules, boxes))
            reading.wrong_sums.extend(self._wrong_sums(player, card))
        return reading

    def _wrong_sums(self, player: Player, card: Scorecard) -> Iterator[tuple[Row, int, int, int]]:
        """A sum row can mean several things, so it is wrong only if it is none of them."""
        below_groundplay = False
        for row in self.body:
            field, kind = self._field(row), self.labels.other(row.at(self.at))
            below_groundplay |= bool(field and not field.pattern.face)
            alone = sum(bool(row.at(column)) for column in player.columns) == 1
            for column, sums in zip(player.columns, card.columns, strict=True):
                if field or kind not in ("total", "bonus") or (written := number(row.at(column))) is None:
                    continue
                upper = [sums.groundplay, sums.balance, sums.groundplay + sums.bonus]
                if kind == "bonus":
                    meanings = [sums.bonus]
                elif below_groundplay:
                    whole = [card.total, card.best_column] * alone
                    meanings = [*whole, sums.total, sums.total - upper[2], *upper]
                else:
                    meanings = upper
                if written not in meanings:
                    yield (
                        row,
                        column,
                        written,
                        min(meanings[:3] if alone else meanings[:1], key=lambda meant: abs(meant - written)),
                    )


def read_paper(sheet: Sheet, labels: Labels, column: int, as_marks: bool | None) -> list[Draft]:
    drafts, rows = [], sheet.rows
    while rows:
        paper = Paper(sheet, labels, column, rows)
        drafts.append(paper.draft(as_marks))
        rows = paper.rest
    return [draft for draft in drafts if draft]

"""This module finds the parts of a paper sheet: its labels, its games, and each game's names and date.

On a *paper sheet*, a column of labels names the fields and sums, and the players stand across.
A game's *head* is the rows over its table, and its *body* is the table. A *value* is a number, a dash or a tick.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from yatzy_cli.core.notation.dates import WrittenDate, date_in_name, find_date
from yatzy_cli.core.rules.ruleset import Field
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import is_value, whole_number
from yatzy_cli.exchange.grid import UNSAVED, Row, Sheet
from yatzy_cli.exchange.layouts.header import roles_by_letter
from yatzy_cli.exchange.words import SUMS, Labels

_ORDINALS = {"i": 1, "ii": 2, "iii": 3, "a": 1, "b": 2, "c": 3}
_LABELS_WITHIN = 12  # The labels must be among so many columns.
_ROWS_LOOKED_AT = 200  # They are looked for in so many rows.
_NAMES_WITHIN = 8  # The names must be among so many rows over a table.
_HIGHEST_IN_ONES = 6
_BARE_DATE = 22  # A text of more characters is a sentence that has a date in it.


def find_label_column(sheet: Sheet, labels: Labels) -> int | None:
    """Return the column that lists the fields, or None. They may all be in an unknown language."""
    for column in range(_LABELS_WITHIN):
        if _lists_the_fields(sheet, labels, column):
            return column
    return None


def _lists_the_fields(sheet: Sheet, labels: Labels, column: int) -> bool:
    """Tell whether the column names some known fields, or has about as many labels as there are fields."""
    field_count = len(labels.rules.fields)
    rows = [row for row in sheet.rows[:_ROWS_LOOKED_AT] if _may_be_a_label(row.at(column))]
    texts = {row.at(column) for row in rows}
    known = [text for text in texts if len(text) > 2 and (labels.field(text) or labels.row_kind(text) == "bonus")]
    if len(known) >= min(3, field_count):
        return True
    without_digits = {re.sub("[0-9]", "", text) for text in texts}
    has_many_labels = len(without_digits) >= 0.7 * field_count
    return has_many_labels and (bool(known) or _starts_with_ones(rows, column))


def _may_be_a_label(text: str) -> bool:
    return len(text) > 1 and not (is_value(text) or find_date(text))


def _starts_with_ones(rows: list[Row], label_column: int) -> bool:
    """Tell whether the first row that has numbers, other than 0, right of its label could be that of the Ones."""
    for row in rows:
        numbers = map(whole_number, row.cells[label_column + 1 :])
        sizes = [abs(number) for number in numbers if number]
        if sizes:
            return max(sizes) <= _HIGHEST_IN_ONES
    return False


def _column_number(text: str) -> int | None:
    """Return the number in a heading such as "Column 2", "2.", "II" or "B", or None."""
    meaning = words.heading_meaning(text) or ""
    if meaning.startswith("column "):
        return int(meaning[-1])
    return whole_number(text.rstrip(".")) or _ORDINALS.get(text.lower())


class FoundDate(NamedTuple):
    written: WrittenDate
    row: Row | None  # It is None for the sheet's name.
    column: int = 0

    @property
    def texts_before(self) -> list[str]:
        """Return the cells to its left."""
        return self.row.cells[: self.column] if self.row else []

    @property
    def stands_alone(self) -> bool:
        """Tell whether it is in its row's first text, and that is too short to be a sentence."""
        return self.row is not None and len(self.row.at(self.column)) <= _BARE_DATE and not any(self.texts_before)


def _find_dates(rows: list[Row]) -> list[FoundDate]:
    dates = []
    for row in rows:
        for column, text in enumerate(row.cells):
            if text != UNSAVED and (date := find_date(text)):
                dates.append(FoundDate(date, row, column))
    return dates


class Paper:
    """This is one game on a sheet. `rows` starts where its head may be, and may go on past its end."""

    def __init__(self, sheet: Sheet, labels: Labels, label_column: int, rows: list[Row]) -> None:
        self.sheet = sheet
        self.labels = labels
        self.rules = labels.rules
        self.label_column = label_column
        self.mapped = roles_by_letter(sheet, labels)
        self._skipped_columns = {column for column, role in self.mapped.items() if role == "skip"}
        start = self._find_table_start(rows)
        self.head = rows[:start]
        end = start + self._table_length(rows[start:])
        self.body = rows[start:end]
        self.names_row = self._find_names_row()

    def _find_table_start(self, rows: list[Row]) -> int:
        """Return the index of the table's first row, or the number of rows if there is no table.

        A table that has no names over it starts at its first field.
        """
        for index, row in enumerate(rows):
            above = rows[max(0, index - _NAMES_WITHIN) : index]
            if self._starts_table(row, above):
                return index
        for index, row in enumerate(rows):
            if self.field(row) == self.rules.fields[0] and not is_value(self.label(row)):
                return index
        return len(rows)

    def _starts_table(self, row: Row, above: list[Row]) -> bool:
        """Tell whether the row is a table's first. Under names, that may be any field, or values with a new label."""
        label = self.label(row)
        texts = self.texts_beside_label(row).values()
        field = self.field(row)
        is_first_field = field == self.rules.fields[0]
        is_labelled_under_names = label and any(map(self.names_in, above))
        if not is_labelled_under_names:
            return is_first_field and any(map(is_value, texts)) and not is_value(label)
        if field:
            return is_first_field or not self.rules.is_yatzy(field)  # "Yatzy" may be the sheet's title.
        if self.row_kind(row) or self._label_meaning(row) or self.numbering(row) or find_date(label):
            return False
        return bool(texts) and all(map(is_value, texts))

    def _table_length(self, rows: list[Row]) -> int:
        """Return how many of the rows are this game's.

        A game ends with its last field or sum before its first field comes again, or with a date just under that.
        """
        first_field = None
        length = 0
        for index, row in enumerate(rows):
            field = self.field(row)
            if field and field == first_field:
                has_date_below = self._label_meaning(rows[length]) == "date" and not _find_dates(self.head)
                return length + 1 if has_date_below else length
            first_field = first_field or field
            if field or self.row_kind(row) in SUMS:
                length = index + 1
        return len(rows)

    def label(self, row: Row) -> str:
        return row.at(self.label_column)

    def _label_meaning(self, row: Row) -> str | None:
        """Return what the row's label means as a heading, such as "date" or "player", or None."""
        return self.labels.heading_meaning(self.label(row))

    def field(self, row: Row) -> Field | None:
        """Return the field that the row is for, or None. "Yatzy" with only words beside it is a title."""
        field = self.labels.field(row.at(self.label_column))
        if field and self.rules.is_yatzy(field):
            texts = self.texts_beside_label(row).values()
            if len(texts) > 1 and not any(map(is_value, texts)):
                return None
        return field

    def row_kind(self, row: Row) -> str | None:
        """Return "total", "bonus", "repeat" (for extra Yatzys) or "skip", or None for a field or an unknown row."""
        if self.field(row):
            return None
        return self.labels.row_kind(self.label(row))

    def texts_beside_label(self, row: Row) -> dict[int, str]:
        """Return the texts to the right of the row's label, by column, without the columns that --map skips."""
        return {
            column: text
            for column, text in enumerate(row.cells)
            if column > self.label_column and text and column not in self._skipped_columns
        }

    def numbering(self, row: Row) -> dict[int, int]:
        """Return the number over each column, for a row such as 1 2 3 1 2 3. For any other row it is empty."""
        texts = self.texts_beside_label(row)
        numbers = {}
        for column, text in texts.items():
            if number := _column_number(text):
                numbers[column] = number
        sequence = list(numbers.values())
        counts_up = sequence[:2] == [1, 2] and all(after in (1, before + 1) for before, after in pairwise(sequence))
        is_mostly_numbers = 3 * len(numbers) >= 2 * len(texts)
        has_other_use = self.field(row) or self.row_kind(row) == "skip" or self._label_meaning(row) == "player"
        return numbers if counts_up and is_mostly_numbers and not has_other_use else {}

    def names_in(self, row: Row) -> dict[int, str]:
        """Return the row's texts that may be players' names, by column."""
        if self.numbering(row):
            return {}
        if self.row_kind(row) and self._label_meaning(row) not in ("date", "game"):
            return {}
        return {column: text for column, text in self.texts_beside_label(row).items() if self._may_be_a_name(text)}

    def _may_be_a_name(self, text: str) -> bool:
        is_a_score = is_value(text) and not text.startswith("00")  # 007 is a name.
        if is_a_score or find_date(text):
            return False
        return words.heading_meaning(text) in (None, "total") or self.labels.mapped_role(text) == "player"

    def _find_names_row(self) -> Row | None:
        """Return the row of names, or None.

        It is the nearest, unless that has a label of its own, such as Team, and another has none.
        """
        nearest_first = [row for row in reversed(self.head) if self.names_in(row)]
        if not nearest_first:
            return None
        nearest = nearest_first[0]
        name_count = len(self.names_in(nearest))
        for row in nearest_first:
            if len(self.names_in(row)) < name_count:
                continue
            if not self.label(row) or self._label_meaning(row) == "player":
                return row
        return nearest

    def row_of_several_dates(self) -> Row | None:
        """Return the first row of the head that has different dates, or None."""
        for row in self.head:
            dates = {date.written for date in _find_dates([row])}
            if len(dates) > 1:
                return row
        return None

    def find_game_date(self) -> FoundDate | None:
        """Return the game's date, or None.

        A labelled date goes first, then one that stands alone over the table, and then one in the sheet's name.
        One with other words goes last, since it may say when the file was made.
        """
        dates_above = _find_dates(self.head)
        all_dates = dates_above + _find_dates(self.body)
        candidates = [date for date in all_dates if self._is_labelled(date)]
        candidates += [date for date in dates_above if date.stands_alone]
        if in_sheet_name := date_in_name(self.sheet.name):
            candidates.append(FoundDate(in_sheet_name, row=None))
        candidates += dates_above
        return candidates[0] if candidates else None

    def _is_labelled(self, date: FoundDate) -> bool:
        return any(self.labels.heading_meaning(text) == "date" for text in date.texts_before)

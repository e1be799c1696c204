"""Finding the parts of a paper sheet: its labels, its games, and each game's names, columns and date."""

import re
from itertools import chain, pairwise
from typing import NamedTuple

from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.dates import WrittenDate, date_in_name, find_date
from yatzy_cli.core.rules.ruleset import Field
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import is_strike, is_value, number
from yatzy_cli.exchange.grid import UNSAVED, Row, Sheet
from yatzy_cli.exchange.layouts.header import by_letter
from yatzy_cli.exchange.words import SUMS, Labels

_ORDINALS = {"i": 1, "ii": 2, "iii": 3, "a": 1, "b": 2, "c": 3}
_LABELS_WITHIN = 12  # The labels must be among so many columns.
_BARE_DATE = 22  # A text of more characters is a sentence that has a date in it.


class Player(NamedTuple):
    name: str
    columns: list[int]


def label_column(sheet: Sheet, labels: Labels) -> int | None:
    """Return the column that lists the fields. They may all be in an unknown language."""
    rules = labels.rules
    for column in range(_LABELS_WITHIN):
        rows = [
            row
            for row in sheet.rows[:200]
            if len(text := row.at(column)) > 1 and not (is_value(text) or find_date(text))
        ]
        texts = {row.at(column) for row in rows}
        known = sum(bool(labels.field(text)) or labels.other(text) == "bonus" for text in texts if len(text) > 2)
        numbers = ([abs(found) for text in row.cells[column + 1 :] if (found := number(text))] for row in rows)
        starts_with_ones = max(next(filter(None, numbers), [99])) <= 6
        many = len({re.sub("[0-9]", "", text) for text in texts}) >= 0.7 * len(rules.fields)
        if known >= min(3, len(rules.fields)) or (many and (known or starts_with_ones)):
            return column
    return None


def _column_number(text: str) -> int | None:
    meaning = words.heading(text) or ""
    return (
        int(meaning[-1]) if meaning.startswith("column ") else number(text.rstrip(".")) or _ORDINALS.get(text.lower())
    )


class FoundDate(NamedTuple):
    written: WrittenDate
    row: Row | None  # It is None for the sheet's name.
    column: int = 0


class Paper:
    """One game on a sheet. `rows` starts where its heading may be."""

    def __init__(self, sheet: Sheet, labels: Labels, label_column: int, rows: list[Row]) -> None:
        self.sheet = sheet
        self.labels = labels
        self.rules = labels.rules
        self.at = label_column
        self.mapped = by_letter(sheet, labels)
        self._skipped = {at for at, role in self.mapped.items() if role == "skip"}
        start = self._start(rows)
        self.head = rows[:start]
        end = start + self._length(rows[start:])
        self.body = rows[start:end]
        self.names_row = self._names_row()

    def _start(self, rows: list[Row]) -> int:
        """Return where the table starts. One that has no names over it starts at its first field."""
        under_names = (at for at, row in enumerate(rows) if self._starts_table(row, rows[max(0, at - 8) : at]))
        first_fields = (at for at, row in enumerate(rows) if self.field(row) == self.rules.fields[0])
        bare = (at for at in first_fields if not is_value(rows[at].at(self.at)))
        return next(chain(under_names, bare), len(rows))

    def _length(self, rows: list[Row]) -> int:
        """A game ends with its last field or sum, before its first field comes again."""
        first = None
        end = 0
        for at, row in enumerate(rows):
            if (field := self.field(row)) and field == first:
                dated_below = self.labels.heading(rows[end].at(self.at)) == "date" and not self._dates(self.head)
                return end + dated_below
            first = first or field
            if field or self.kind(row) in SUMS:
                end = at + 1
        return len(rows)

    def field(self, row: Row) -> Field | None:
        field = self.labels.field(row.at(self.at))
        texts = self._right(row).values()
        is_title = field and self.rules.is_yatzy(field) and len(texts) > 1 and not any(map(is_value, texts))
        return None if is_title else field

    def kind(self, row: Row) -> str | None:
        return None if self.field(row) else self.labels.other(row.at(self.at))

    def _right(self, row: Row) -> dict[int, str]:
        return {
            column: text
            for column, text in enumerate(row.cells)
            if column > self.at and text and column not in self._skipped
        }

    def numbering(self, row: Row) -> dict[int, int]:
        """Return the number over each column, for a row such as 1 2 3 1 2 3."""
        numbers = {column: found for column, text in self._right(row).items() if (found := _column_number(text))}
        order = list(numbers.values())
        counts_up = order[:2] == [1, 2] and all(after in (1, before + 1) for before, after in pairwise(order))
        mostly = 3 * len(order) >= 2 * len(self._right(row))
        labelled = self.field(row) or self.kind(row) == "skip" or self.labels.heading(row.at(self.at)) == "player"
        return numbers if counts_up and mostly and not labelled else {}

    def _names(self, row: Row) -> dict[int, str]:
        if self.numbering(row) or (self.kind(row) and self.labels.heading(row.at(self.at)) not in ("date", "game")):
            return {}
        return {
            column: text
            for column, text in self._right(row).items()
            if (text.startswith("00") or not is_value(text))
            and not find_date(text)
            and (words.heading(text) in (None, "total") or self.labels.role(text) == "player")
        }

    def _names_row(self) -> Row | None:
        """Return the row of names.

        It is the nearest, unless that has a label of its own, such as Team, and another has none.
        """
        rows = [row for row in reversed(self.head) if self._names(row)]
        width = len(self._names(rows[0])) if rows else 0
        unlabelled = (
            row
            for row in rows
            if len(self._names(row)) >= width
            and (not row.at(self.at) or self.labels.heading(row.at(self.at)) == "player")
        )
        return next(unlabelled, rows[0] if rows else None)

    def _starts_table(self, row: Row, above: list[Row]) -> bool:
        label = row.at(self.at)
        values = self._right(row).values()
        field = self.field(row)
        if not label or not any(map(self._names, above)):
            return field == self.rules.fields[0] and any(map(is_value, values)) and not is_value(label)
        unknown = not (field or self.kind(row) or self.labels.heading(label) or self.numbering(row) or find_date(label))
        if unknown:
            return bool(values) and all(map(is_value, values))
        return bool(field and (field == self.rules.fields[0] or not self.rules.is_yatzy(field)))

    def players(self, rows: list[Row]) -> list[Player]:
        """Return the players who have something other than zeros and dashes in these rows."""
        used = {
            at
            for row in rows
            for at, text in self._right(row).items()
            if is_value(text) and number(text) != 0 and not is_strike(text)
        }
        names = self._names(self.names_row) if self.names_row else {}
        numbers = next(filter(None, map(self.numbering, reversed(self.head))), {})
        starts = [column for column, found in numbers.items() if found == 1]
        groups = [[at for at in numbers if start <= at < end] for start, end in pairwise([*starts, 10**6])]
        spans = [range(group[0], group[-1] + 1) for group in groups]
        # With a different name over each number, the numbers are seats.
        if not groups or any(
            len({name_key(names[at]).rstrip("123456789 ") for at in span if at in names}) > 1 for span in spans
        ):
            if (
                self.rules.columns > 1
                and all(re.search(" [1-9]$", name) for name in names.values())
                and any(at + 1 in names for at in names)
            ):
                # The names are as "Anna 1", "Anna 2" and "Anna 3".
                names = {column: name[:-2] for column, name in names.items()}
            spans, groups = self._columns_by_names(names, used, rows)
        players = [
            Player(next((names[at] for at in span if at in names), ""), group)
            for span, group in zip(spans, groups, strict=True)
        ]
        players = [player for player in players if used.intersection(player.columns) and not self._is_hint(player)]
        named = [player for player in players if self._is_somebody(player)]
        stray = sorted(used.difference(*spans, names))
        if not named:  # A column that is headed as a sum has nothing to sum up.
            stray += [at for player in players if not self.labels.role(player.name) for at in player.columns]
        unnamed = [at for at in stray if not self._is_hint(Player("", [at]))]
        return [*named, Player("", unnamed)] if unnamed else named

    def _columns_by_names(
        self, names: dict[int, str], used: set[int], rows: list[Row]
    ) -> tuple[list[range], list[list[int]]]:
        """A name stands over its player's first column, or over each of them."""
        count = self.rules.columns
        starts = [at for at in names if count == 1 or name_key(names.get(at - 1, "")) != name_key(names[at])]
        spans = [range(start, end) for start, end in pairwise([*starts, max([*starts, *used], default=0) + count])]
        shown = {column for row in self.body for column in self._right(row)}
        if len(spans) == len(shown) == 1 and all(row.at(starts[0]) for row in rows):
            return spans, [starts]  # One full column and nothing else is a one-column game.
        groups = []
        for span in spans:
            # An empty column is a spacer if the player has enough without it.
            columns = list(span) if len(shown.intersection(span)) < count else sorted(shown.intersection(span))
            groups.append(columns[:count] + [column for column in columns[count:] if column in used])
        return spans, groups

    def _is_somebody(self, player: Player) -> bool:
        if role := self.labels.role(player.name):
            return role == "player"
        return not words.heading(player.name)

    def _is_hint(self, player: Player) -> bool:
        """Tell whether it is a printed column that gives each field's highest score, or what the bonus takes."""
        if len(player.columns) > 1 or self.labels.role(player.name):
            return False
        printed = [(field, number(row.at(player.columns[0]))) for row in self.body if (field := self.field(row))]
        if player.name:
            return len(printed) > 6 and all(points == self.rules.highest(field) for field, points in printed)
        hints = [points in self._hints(field) for field, points in printed if points]
        return len(hints) > 2 and all(hints) and player.columns == [self.at + 1] and self.names_row is not None

    def _hints(self, field: Field) -> list[int]:
        highest = self.rules.highest(field)
        return [highest, self.rules.par(field)] if field.pattern.face else [highest]

    def _dates(self, rows: list[Row]) -> list[tuple[WrittenDate, Row, int]]:
        return [
            (date, row, at)
            for row in rows
            for at, text in enumerate(row.cells)
            if text != UNSAVED and (date := find_date(text))
        ]

    def row_of_several_dates(self) -> Row | None:
        return next((row for row in self.head if len({found[0] for found in self._dates([row])}) > 1), None)

    def date(self) -> FoundDate | None:
        """A labelled date goes first, and one with other words last, such as when the file was made."""

        def is_labelled(row: Row, at: int) -> bool:
            return any(self.labels.heading(text) == "date" for text in row.cells[:at])

        above = self._dates(self.head)
        found = [
            (0, FoundDate(date, row, at)) for date, row, at in above + self._dates(self.body) if is_labelled(row, at)
        ]
        found += [
            (1 if len(row.at(at)) <= _BARE_DATE and not any(row.cells[:at]) else 3, FoundDate(date, row, at))
            for date, row, at in above
        ]
        if named := date_in_name(self.sheet.name):
            found.append((2, FoundDate(named, None)))
        return min(found, key=lambda ranked: ranked[0])[1] if found else None

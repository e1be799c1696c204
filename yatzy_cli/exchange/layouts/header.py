"""This module finds a table's header, and tells what the columns under it hold.

A column's *meaning* is a word such as "date", "player" or "total", which its heading or --map gives it.
A column is *mapped* if --map gives it a role, by its heading or its letters. A *series* is a heading with its cells.
A scorecard has columns too, and their totals are the *column totals*.
A series' `values` are its numbers other than 0. A number up to HIGHEST_BOX is too low to be taken for a game's total.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from yatzy_cli.core.game.totals import highest_column
from yatzy_cli.core.notation.dates import find_date
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import amount, is_absence, whole_number
from yatzy_cli.exchange.grid import Row, Sheet, column_index, column_letters, widest
from yatzy_cli.exchange.series import HIGHEST_BOX, Series, cell_kind, highest_value
from yatzy_cli.exchange.words import Labels

HEADER_WITHIN = 60  # The header must be among so many rows.
_SAMPLE = 200  # A layout is told by so many rows.
_WIDEST = 2000  # No more columns than this are looked at for that.
_FOOTERS = {"total", "points", "summary", "skip"}  # A label with one of these meanings marks a row that is no game.
_LONG_HEADING = 40  # A column whose heading is so long is named by its letters.
_TOO_LONG_FOR_A_DATE = 30


class Header:
    """This is a row, read as if it were the header. `position` is the index of the next row in the sheet's rows."""

    def __init__(self, sheet: Sheet, labels: Labels, row: Row, position: int) -> None:
        self.sheet = sheet
        self.labels = labels
        self.row = row
        self.position = position
        self._roles_by_letter = roles_by_letter(sheet, labels)
        self._sample_columns: dict[int, Series] = {}
        self.mapped: dict[int, str] = {}  # These are the roles that --map gives, by column.
        for column, text in enumerate(row.cells):
            if role := labels.mapped_role(text):
                self.mapped[column] = role
        self.mapped.update(self._roles_by_letter)
        last_mapped = max(self.mapped, default=-1)
        width = max(len(row.cells), last_mapped + 1)
        self.meanings = [self.mapped.get(column) or words.heading_meaning(row.at(column)) for column in range(width)]
        numeric = [column for column in self.mapped_as("player") if self.column_kind(column) == "scores"]
        if numeric and not self._numbers_the_players(numeric):
            for column in numeric:
                self.meanings[column] = None  # The heading is the player's name, as it is where nothing is mapped.

    def _numbers_the_players(self, columns: list[int]) -> bool:
        """Tell whether columns of numbers that --map calls players say who played, and hold nobody's scores."""
        if "field" in self:
            return True
        totals = self.headed_as_scores()
        if not totals:
            return False
        unknown = [self.column(column) for column in self.columns if self.meaning(column) is None]
        scores = [series for series in unknown if series.highest > HIGHEST_BOX and not series.is_called_a_number]
        parts = scores + [self.column(column) for column in columns]
        if any(total.mostly_adds_up(parts) for total in totals):
            return False
        return "total" in self.mapped.values() or not scores

    def __contains__(self, meaning: str) -> bool:
        return meaning in self.meanings

    def meaning(self, column: int) -> str | None:
        return self.meanings[column] if column < len(self.meanings) else None

    def _columns_meaning(self, meaning: str) -> list[int]:
        return [column for column, its_meaning in enumerate(self.meanings) if its_meaning == meaning]

    def first_column(self, *meanings: str) -> int | None:
        """Return the first column that has one of the meanings, or None.

        A mapped column goes before the others, and after that an earlier meaning goes before a later.
        """
        columns = []
        for meaning in meanings:
            columns += self._columns_meaning(meaning)
        for column in columns:
            if column in self.mapped:
                return column
        return columns[0] if columns else None

    def headed_as_scores(self) -> list[Series]:
        """Return the columns that are headed as points or totals."""
        return [self.column(column) for column, meaning in enumerate(self.meanings) if meaning in words.SCORES]

    @cached_property
    def body(self) -> list[Row]:
        """Return the rows under the header, without its repeats. It often comes again, as on each printed page."""
        return [row for row in self.sheet.rows[self.position :] if row.cells != self.row.cells]

    @cached_property
    def sample(self) -> list[Row]:
        """Return the first rows of the body, by which the layout is told."""
        return [row for row in self.sheet.rows[self.position : self.position + _SAMPLE] if row.cells != self.row.cells]

    @cached_property
    def columns(self) -> list[int]:
        """Return the columns, without the empty ones that are put in for space."""
        filled: set[int] = set()
        for row in [self.row, *self.sample]:
            filled.update(column for column, text in enumerate(row.cells[:_WIDEST]) if text)
        return sorted(filled)

    def column(self, index: int, rows: Sequence[Row] | None = None) -> Series:
        """Return a column of the sample, or of the rows if they are given."""
        if rows is None:
            if index not in self._sample_columns:
                self._sample_columns[index] = self.column(index, self.sample)
            return self._sample_columns[index]
        texts = [row.at(index) for row in rows]
        return Series(self.row.at(index), texts, index=index, address=self._address(index))

    def _address(self, column: int) -> str:
        """Return how --map names a column: by its heading if that is short and unique, and else by its letters."""
        label = self.row.at(column)
        key = words.label_key(label)
        namesakes = sum(words.label_key(text) == key for text in self.row.cells)
        if namesakes == 1 and 0 < len(label) < _LONG_HEADING and column not in self._roles_by_letter:
            return label
        return column_letters(column)

    def column_kind(self, column: int) -> str | None:
        """Return what most of a column's cells are: "dates", "scores" or "names". Return None if it is empty."""
        return self.column(column).kind

    def highest(self, columns: Iterable[int]) -> float:
        """Return the highest number that the sample has in these columns, or 0."""
        return highest_value(map(self.column, columns))

    def unknown_columns(self, kind: str) -> list[Series]:
        """Return the columns of "scores" or of "names" whose headings give them no part in the table."""
        unknown = []
        for column in self.columns:
            has_no_part = self.meaning(column) in (None, "other") and column != self.date_column
            if has_no_part and self.column_kind(column) == kind:
                unknown.append(self.column(column))
        return unknown

    @property
    def has_totals(self) -> bool:
        return self.total_column is not None and bool(self.column(self.total_column).values)

    def could_be_one_column(self, columns: Iterable[int]) -> bool:
        """Tell whether the rules' card has several columns, and each of these scores is low enough for one of them."""
        rules = self.labels.rules
        rows = [row for row in self.sample if not self.is_footer(row, range(3))]
        if rules.columns == 1:
            return False
        limit = highest_column(rules)
        return all(amount(row.at(column)) <= limit for column in columns for row in rows)

    @cached_property
    def date_column(self) -> int | None:
        """Return the column of dates, or None.

        It is known by its content if the heading is missing, or is in another language.
        """
        if "date" in self:
            return self.first_column("date")
        for row in self.sample[:5]:
            for column, text in enumerate(row.cells):
                if len(text) < _TOO_LONG_FOR_A_DATE and find_date(text) and column not in self.mapped:
                    return column
        return None

    @cached_property
    def total_column(self) -> int | None:
        """Return the column of totals, or None.

        If several are headed as points and none as the total, the one with the highest numbers is taken. The others are
        likely to hold league points.
        """

        def sum_of_first_rows(column: int) -> int:
            return sum(whole_number(row.at(column)) or 0 for row in self.sample[:20])

        if "total" in self:
            return self.first_column("total")
        return max(self._columns_meaning("points"), key=sum_of_first_rows, default=None)

    @cached_property
    def column_totals(self) -> list[int]:
        """Return where the totals of the card's columns are: under "Column 1" and so on, or under a bare 1, 2, 3."""
        named = self._first_column_of_each(f"column {number}" for number in range(1, 10))
        bare_numbers = {}
        for column, text in enumerate(self.row.cells):
            number = whole_number(text)
            if number and column not in self.mapped:
                bare_numbers[column] = number
        if named:
            return named
        card_columns = list(range(1, self.labels.rules.columns + 1))
        if list(bare_numbers.values()) == card_columns and self.could_be_one_column(bare_numbers):
            return list(bare_numbers)
        return []

    def _first_column_of_each(self, meanings: Iterable[str]) -> list[int]:
        columns = [self.first_column(meaning) for meaning in meanings]
        return [column for column in columns if column is not None]

    @cached_property
    def mapped_games(self) -> list[int]:
        """Return the columns that --map calls games, and that hold a game's totals.

        The other columns with that role say which game a row belongs to. Their numbers are low, or are often repeated.
        """
        games = []
        for column in self.mapped_as("game"):
            series = self.column(column)
            if series.highest <= HIGHEST_BOX:
                continue
            numbers_the_games = self.has_totals and 2 * series.variety <= len(series.values)
            if not numbers_the_games:
                games.append(column)
        return games

    @cached_property
    def id_columns(self) -> list[int]:
        """Return the columns that tell one game from another."""
        columns = self._first_column_of_each(("uid", "game", "round", "table"))
        columns += [column for column in self.mapped_as("game") if column not in columns]
        columns = [column for column in columns if column not in self.mapped_games]
        if columns:
            return columns
        number_column = self.first_column("number")
        if number_column is None or len(self.sample) < 2:
            return []
        first_number = self.sample[0].at(number_column)
        second_number = self.sample[1].at(number_column)
        if first_number and first_number == second_number:
            return [number_column]  # It numbers the games, not the rows.
        return []

    @property
    def roles(self) -> dict[int | None, str]:
        """Return the roles that every list has, by their columns. The key None is for a column that is not there."""
        roles: dict[int | None, str] = dict.fromkeys(self.id_columns, "game")
        roles[self.date_column] = "date"
        roles[self.first_column("player")] = "player"
        return roles

    def mapped_as(self, *roles: str) -> dict[int, str]:
        """Return the columns that --map gives one of these roles, each with its role."""
        return {column: role for column, role in self.mapped.items() if role in roles}

    def is_footer(self, row: Row, columns: Iterable[int | None]) -> bool:
        """Tell whether the row has sums or averages of the games, by a label in these columns."""
        texts = map(row.at, columns)
        meanings = map(self.labels.heading_meaning, texts)
        return not _FOOTERS.isdisjoint(meanings)


def roles_by_letter(sheet: Sheet, labels: Labels) -> dict[int, str]:
    """Return the role of each column that --map names by its letters. A heading that is a letter goes first."""
    short_labels = [label for label in labels.mapped if re.fullmatch("[a-z]{1,2}", label)]
    if not short_labels:
        return {}
    top_rows = sheet.rows[:HEADER_WITHIN]
    headings: set[str] = set()
    for row in top_rows:
        if not any(map(whole_number, row.cells)):
            headings.update(map(words.label_key, row.cells))
    width = widest(top_rows)
    roles = {}
    for label in short_labels:
        column = column_index(label)
        if label not in headings and column < width and (role := labels.mapped_role(label)):
            roles[column] = role
    return roles


def possible_headers(sheet: Sheet, labels: Labels) -> list[Header]:
    """Return those of the sheet's first rows that may be its header, from the top."""
    if header := _header_by_letters(sheet, labels):
        return [header]
    headers = []
    date_column = None
    for position, row in enumerate(sheet.rows[:HEADER_WITHIN], 1):
        if find_date(row.at(date_column)):
            continue  # Under a heading for dates, a row with a date is data.
        header = Header(sheet, labels, row, position)
        headers.append(header)
        known_headings = [meaning for meaning in header.meanings if meaning]
        if len(known_headings) > 1:
            date_column = header.first_column("date")
    return headers


def _header_by_letters(sheet: Sheet, labels: Labels) -> Header | None:
    """Return whatever stands over the first results, if --map names the dates or the totals by their letters."""
    columns = [column for column, role in roles_by_letter(sheet, labels).items() if role in ("date", "total")]
    for position, row in enumerate(sheet.rows[:HEADER_WITHIN]):
        texts = [row.at(column) for column in columns if row.at(column)]
        if len(row.cells) > 1 and any(is_absence(text) or cell_kind(text) != "names" for text in texts):
            return header_over(sheet, labels, position)
    return None


def header_over(sheet: Sheet, labels: Labels, position: int) -> Header:
    """Return the row over the one with this index as a header. Over the first row there is an empty one."""
    row = sheet.rows[position - 1] if position > 0 else Row(0, [])
    return Header(sheet, labels, row, position)


def with_header_above(headers: list[Header]) -> Iterator[tuple[Header | None, Header]]:
    """Yield a pair for each header: the one above it, which is None for the first, and the header itself."""
    above = None
    for header in headers:
        yield above, header
        above = header

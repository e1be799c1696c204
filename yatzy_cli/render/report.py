"""A report is a title and sections of plain values. Each form (text, CSV, Markdown, HTML, PDF) has one renderer."""

import datetime
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from yatzy_cli.base.i18n import day, decimal
from yatzy_cli.core.documents import Document

Value = str | int | float | Fraction | datetime.date | None


class Heading(NamedTuple):
    title: str
    numeric: bool = True
    decimals: int = 1
    key: str = ""  # It names the column in CSV.
    is_optional: bool = False  # It is left out where a terminal or a phone has no room for it.

    def shown(self, value: Value) -> str:
        """Return a value of this column as people read it. None is a dash."""
        if isinstance(value, float | Fraction):
            return decimal(value, self.decimals)
        if isinstance(value, datetime.date):
            return day(value)
        if isinstance(value, int):
            return str(value).replace("-", "−")
        return "–" if value is None else value


def text_heading(title: str, key: str = "") -> Heading:
    """Return the heading of a column of text."""
    return Heading(title, numeric=False, key=key)


TableColumn = tuple[Heading, Sequence[Value]]


class Table(NamedTuple):
    headings: Sequence[Heading]
    rows: Sequence[Sequence[Value]]
    title: str = ""
    keep: int = 1  # This is how many of the first columns are repeated when the table has to be split.
    lines_after: Collection[int] = ()  # This is how many rows stand above each line that is drawn across it.

    @staticmethod
    def of_columns(columns: Sequence[TableColumn], lines_after: Collection[int] = ()) -> "Table":
        """Return a ranking or a list of players, whose first two columns say who a row is about."""
        rows = list(zip(*(values for _heading, values in columns), strict=True))
        return Table([heading for heading, _values in columns], rows, keep=2, lines_after=lines_after)

    @staticmethod
    def for_programs(keys: Sequence[str], rows: Iterable[Sequence[Value]]) -> "Table":
        """Return a table for CSV, whose columns have keys and no titles."""
        return Table([Heading("", key=key) for key in keys], list(rows))

    def only(self, columns: Sequence[int]) -> "Table":
        """Return the table with only the columns at these positions."""
        headings = [self.headings[column] for column in columns]
        rows = []
        for row in self.rows:
            rows.append([row[column] for column in columns])
        return self._replace(headings=headings, rows=rows)

    def texts(self) -> list[list[str]]:
        """Return the rows as people read them."""
        rows = []
        for row in self.rows:
            rows.append([heading.shown(value) for heading, value in zip(self.headings, row, strict=True)])
        return rows


class SideBySide(NamedTuple):
    """Two small tables, beside each other where there is room."""

    tables: Sequence[Table]


class Lines(NamedTuple):
    texts: Sequence[str]  # An empty one is left out.
    style: Literal["plain", "leader", "note"] = "plain"  # Who leads or has won stands out, and a note is small.


class Chart(NamedTuple):
    """Some players' points over time. Only a page and a PDF show it."""

    title: str
    days: Sequence[datetime.date | None]
    series: Mapping[str, Sequence[float]]  # It is by name, with a value for each day.

    def behind_the_leader(self) -> dict[str, list[float]]:
        """Return, by name, how far each was behind the best of them on each day."""
        best_by_day = [max(points) for points in zip(*self.series.values(), strict=True)]
        gaps = {}
        for name, points_by_day in self.series.items():
            gaps[name] = [best - points for best, points in zip(best_by_day, points_by_day, strict=True)]
        return gaps


class BracketSeat(NamedTuple):
    name: str
    total: int | None
    went_on: bool
    next_table: str  # This is a text such as "→ 3", and is empty for whoever is out.


class Bracket(NamedTuple):
    """A knockout's tables, by the names of their round and their table. Only a PDF shows it."""

    rounds: Mapping[str, Mapping[str, Sequence[BracketSeat]]]


Section = Table | SideBySide | Lines | Chart | Bracket


class Report(NamedTuple):
    title: str
    subtitle: str
    sections: Sequence[Section]
    document: Document  # This is what --json prints.
    data: Table | None = None  # This is what CSV holds, if not the first table.
    has_title_in_text: bool = True

    def shown(self) -> Iterator[Section]:
        """Yield the sections, without what is empty."""
        for section in self.sections:
            match section:
                case Lines(texts) if any(texts):
                    yield section._replace(texts=[text for text in texts if text])
                case SideBySide(tables) if any(table.rows for table in tables):
                    yield SideBySide([table for table in tables if table.rows])
                case Table() if section.rows:
                    yield section
                case Chart() if section.series:
                    yield section
                case Bracket() if section.rounds:
                    yield section

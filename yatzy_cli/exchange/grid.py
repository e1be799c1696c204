"""A file as sheets of cells, whatever program saved it, and how large it may be."""

import contextlib
import datetime
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.names import tidy

MAX_MEGABYTES = 200
MAX_GAMES = 100_000
MAX_ROWS = 2_500_000  # That is as many as 100 MB has, with a row for each box.
MAX_CELLS = 25_000_000
UNSAVED = "=\0"  # It stands for a formula whose value the file does not hold.


class Row(NamedTuple):
    number: int
    cells: list[str]  # Every value is a text. A date cell is as 2026-12-24.
    moved: int = 0  # This is how many columns further right its cells are in the file.

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(NamedTuple):
    file: Path
    name: str  # A CSV file has none, and a Markdown table has the heading over it.
    rows: list[Row]  # The empty ones are left out.
    is_text: bool = False
    hidden: bool = False
    merged: Mapping[tuple[int, int], str] = MappingProxyType({})  # It is by row number and column.
    encoding: str | None = None  # It is given for a text that is not UTF-8.
    counts_from_1904: bool = False  # Workbooks from old Macs number their days so.

    @property
    def title(self) -> str:
        if self.is_text:
            return f"{self.file}, “{self.name}”" if self.name else str(self.file)
        return _("{file}, sheet “{sheet}”", file=self.file, sheet=self.name)

    def where(self, row: Row, column: int | None = None) -> str:
        if column is not None:
            cell = _("{place}, cell {cell}", place=self.title, cell=f"{letters(column + row.moved)}{row.number}")
            return _("{cell} (line {line})", cell=cell, line=row.number) if self.is_text else cell
        if self.is_text:
            return _("{place}, line {line}", place=self.title, line=row.number)
        return _("{place}, row {row}", place=self.title, row=row.number)

    def shown(self, row: Row, column: int | None) -> str:
        """Return a cell's text, or that of the merged cell that covers it."""
        return row.at(column) or ("" if column is None else self.merged.get((row.number, column), ""))


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def column_of(name: str) -> int:
    """Return a column's number from its letters, with 0 for A."""
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(name.upper()))) - 1


def not_a_table(path: Path, cause: str) -> YatzyError:
    return YatzyError("not_a_table", cause, _("Save {file} as .xlsx or CSV, and try again.", file=path.name))


def beyond_limit(cause: str) -> YatzyError:
    return YatzyError("file_too_large", cause, _("Check that it is the right file, or split it into smaller ones."))


def check_games(path: Path, games: int) -> None:
    if games > MAX_GAMES:
        raise beyond_limit(_("{file} holds more than 100,000 games, which is the limit.", file=path))


@contextlib.contextmanager
def ticking(progress: Progress, rows: int) -> Iterator[Iterator[int]]:
    """Yield a ticker for rows that come as a stream, of which only the number is known ahead."""
    ticks = iter(progress(range(rows), _("Reading the file")))
    yield ticks
    deque(ticks, maxlen=0)


class _Texts(dict[object, str]):
    """A long file repeats the same few values, and then holds each once."""

    def __missing__(self, value: object) -> str:
        if isinstance(value, datetime.date):
            text = value.isoformat()[:10]
        else:
            text = f"{value:.12g}" if isinstance(value, float) else _trimmed(str(value))
        if len(self) < 50_000:
            self[value] = text
        return text


def _trimmed(text: str) -> str:
    if text.isprintable():
        return tidy(text) if "  " in text else text.strip(" ")
    # Control characters are left in, for a name that holds one to be refused.
    return re.sub(r"[^\S\x1c-\x1f\x85]+", " ", text.replace("\u200b", "")).strip(" ")


def rows_of(numbered: Iterable[tuple[int, Sequence[object]]]) -> list[Row]:
    rows = []
    text_of = _Texts().__getitem__
    for number, values in numbered:
        cells = list(map(text_of, values))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
    return rows

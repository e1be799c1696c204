"""This module holds a file as sheets of cells, whatever program saved it, and says how large it may be."""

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
_ALPHABET = 26
_MOST_SHARED_TEXTS = 50_000


class Row(NamedTuple):
    number: int  # This is its number in the file, from 1.
    cells: list[str]  # Every value is a text. A date cell is as 2026-12-24.
    moved: int = 0  # This is how many columns further right its cells are in the file.

    def at(self, column: int | None) -> str:
        """Return the cell's text, which is empty if the column is None or lies beyond the row's end."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def first_text(self) -> str:
        """Return the text of the first cell that is not empty."""
        return next(filter(None, self.cells))

    def count_filled(self) -> int:
        """Return how many of its cells are not empty."""
        return len(self.cells) - self.cells.count("")


class Sheet(NamedTuple):
    file: Path
    name: str  # A CSV file has none, and a Markdown table has the heading over it.
    rows: list[Row]  # The empty ones are left out.
    is_text: bool = False
    hidden: bool = False
    # This has the text of each merged cell, by every row number and column that it covers.
    merged: Mapping[tuple[int, int], str] = MappingProxyType({})
    encoding: str | None = None  # It is given for a text that is not UTF-8.
    counts_from_1904: bool = False  # Workbooks from old Macs number their days so.

    @property
    def title(self) -> str:
        if self.is_text:
            return f"{self.file}, “{self.name}”" if self.name else str(self.file)
        return _("{file}, sheet “{sheet}”", file=self.file, sheet=self.name)

    def where(self, row: Row, column: int | None = None) -> str:
        """Return the place of a cell in words, for a message, or that of the whole row if no column is given."""
        if column is not None:
            address = f"{column_letters(column + row.moved)}{row.number}"
            cell = _("{place}, cell {cell}", place=self.title, cell=address)
            return _("{cell} (line {line})", cell=cell, line=row.number) if self.is_text else cell
        if self.is_text:
            return _("{place}, line {line}", place=self.title, line=row.number)
        return _("{place}, row {row}", place=self.title, row=row.number)

    def shown(self, row: Row, column: int | None) -> str:
        """Return a cell's text, or that of the merged cell that covers it."""
        if column is None:
            return ""
        return row.at(column) or self.merged.get((row.number, column), "")


def column_letters(column: int) -> str:
    """Return a column's name in a spreadsheet: A for 0, Z for 25, and AA for 26."""
    last_letter = chr(ord("A") + column % _ALPHABET)
    if column < _ALPHABET:
        return last_letter
    return column_letters(column // _ALPHABET - 1) + last_letter


def column_index(letters: str) -> int:
    """Return a column's number from its letters, with 0 for A."""
    number = 0
    for letter in letters.upper():
        number = number * _ALPHABET + ord(letter) - ord("A") + 1
    return number - 1


def widest(rows: Iterable[Row]) -> int:
    """Return the number of cells in the longest row, or 0 if there are no rows."""
    return max((len(row.cells) for row in rows), default=0)


def not_a_table(path: Path, cause: str) -> YatzyError:
    return YatzyError("not_a_table", cause, _("Save {file} as .xlsx or CSV, and try again.", file=path.name))


def beyond_limit(cause: str) -> YatzyError:
    return YatzyError("file_too_large", cause, _("Check that it is the right file, or split it into smaller ones."))


def check_game_limit(path: Path, games: int) -> None:
    """Refuse a file that holds more games than the limit."""
    if games > MAX_GAMES:
        raise beyond_limit(_("{file} holds more than 100,000 games, which is the limit.", file=path))


@contextlib.contextmanager
def ticking(progress: Progress, rows: int) -> Iterator[Iterator[int]]:
    """Yield an iterator that moves the progress on by one row each time that it is advanced.

    It is for rows that come as a stream, of which only the number is known ahead.
    """
    ticks = iter(progress(range(rows), _("Reading the file")))
    yield ticks
    deque(ticks, maxlen=0)  # This uses up the ticks that are left, so that the progress ends.


class _Texts(dict[object, str]):
    """This gives the text of a cell's value. A long file repeats the same few values, and then holds each once."""

    def __missing__(self, value: object) -> str:
        if isinstance(value, datetime.date):
            text = value.isoformat()[:10]  # Any time of day is cut off.
        elif isinstance(value, float):
            text = f"{value:.12g}"
        else:
            text = _trimmed(str(value))
        if len(self) < _MOST_SHARED_TEXTS:
            self[value] = text
        return text


def _trimmed(text: str) -> str:
    """Return the text with single spaces for its white space, and none at its ends."""
    if text.isprintable():
        return tidy(text) if "  " in text else text.strip(" ")
    # Control characters are left in, for a name that holds one to be refused.
    return re.sub(r"[^\S\x1c-\x1f\x85]+", " ", text.replace("\u200b", "")).strip(" ")


def make_rows(numbered: Iterable[tuple[int, Sequence[object]]]) -> list[Row]:
    """Return a row of texts for each row number and its values. Empty rows, and empty last cells, are left out."""
    rows = []
    text_of = _Texts().__getitem__
    for number, values in numbered:
        cells = list(map(text_of, values))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
    return rows

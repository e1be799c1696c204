"""A CSV file or a workbook as sheets of cells, whatever program saved it."""

import contextlib
import csv
import datetime
import io
import re
import warnings
import zipfile
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import MEGABYTE, decode, too_large
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress, unseen
from yatzy_cli.base.spreadsheet import unguarded
from yatzy_cli.core.names import tidy

MAX_MEGABYTES = 200
UNSAVED = "=\0"  # stands for a formula whose value the file does not hold
_END = "\uffff"
_NOT_TABLES = {
    b"%PDF": "PDF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"GIF8": "GIF",
    b"RIFF": "WebP",
    b"{\\rtf": "RTF",
}


class Row(NamedTuple):
    number: int
    cells: list[str]  # every value as text; a date cell as 2026-12-24

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(NamedTuple):
    file: Path
    name: str  # empty for a CSV file
    rows: list[Row]  # without the empty ones

    @property
    def title(self) -> str:
        return _("{file}, sheet “{sheet}”", file=self.file, sheet=self.name) if self.name else str(self.file)

    def where(self, row: Row, column: int | None = None) -> str:
        if column is not None:
            cell = _("{place}, cell {cell}", place=self.title, cell=f"{_letters(column)}{row.number}")
            return cell if self.name else _("{cell} (line {line})", cell=cell, line=row.number)
        if self.name:
            return _("{place}, row {row}", place=self.title, row=row.number)
        return _("{place}, line {line}", place=self.title, line=row.number)


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def not_a_table(path: Path, cause: str) -> YatzyError:
    return YatzyError("not_a_table", cause, _("Save {file} as .xlsx or CSV, and try again.", file=path.name))


def read_sheets(path: Path, data: bytes, progress: Progress = unseen) -> list[Sheet]:
    for magic, kind in _NOT_TABLES.items():
        if data.startswith(magic):
            raise not_a_table(path, _("{file} is a {kind} file, not a table.", file=path, kind=kind))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise not_a_table(path, _("{file} is an old .xls file, or a workbook with a password.", file=path))
    sheets = (
        _workbook(path, data, progress)
        if data.startswith(b"PK\x03\x04")
        else [_csv(path, decode(data, path), progress)]
    )
    if not any(sheet.rows for sheet in sheets):
        raise YatzyError("not_a_table", _("{file} is empty. Check that it is the right file.", file=path))
    return sheets


@contextlib.contextmanager
def _ticking(progress: Progress, rows: int) -> Iterator[Iterator[int]]:
    """For rows that come as a stream, of which only the number is known ahead."""
    ticks = iter(progress(range(rows), _("Reading the file")))
    yield ticks
    deque(ticks, maxlen=0)


def _rows(numbered: Iterable[tuple[int, list[str]]], ticks: Iterator[int]) -> list[Row]:
    rows, seen = [], {"": ""}  # A long file repeats the same few texts, and then holds each once.
    for number, texts in numbered:
        next(ticks, None)
        cells = [seen[text] if text in seen else seen.setdefault(text, _trimmed(text)) for text in texts]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
    return rows


def _trimmed(text: str) -> str:
    # Control characters are left in, for a name that holds one to be refused.
    return (
        tidy(text) if text.isprintable() else re.sub(r"[^\S\x1c-\x1f\x85]+", " ", text.replace("\u200b", "")).strip(" ")
    )


def _csv(path: Path, text: str, progress: Progress) -> Sheet:
    declared = re.match(r'\s*"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    delimiter = declared[1] if declared and declared[1] != '"' else _delimiter(text[:100_000])
    body = "\n" * declared[0].count("\n") + text[declared.end() :] if declared else text
    reader = csv.reader(io.StringIO(f"{body}\n{_END}"), delimiter=delimiter, skipinitialspace=True)

    def numbered() -> Iterator[tuple[int, list[str]]]:
        line = 1
        for texts in reader:
            if texts and texts[-1].endswith(_END):  # A stray quotation mark would swallow every later line.
                if texts == [_END]:
                    return
                raise YatzyError(
                    "not_a_table",
                    _("{file}, line {line}: a quotation mark is never closed. Remove it.", file=path, line=line),
                )
            yield line, [unguarded(text) if text[:1] == "'" else text for text in texts]
            line = reader.line_num + 1

    try:
        with _ticking(progress, text.count("\n")) as ticks:
            return Sheet(path, "", _rows(numbered(), ticks))
    except csv.Error as error:
        raise not_a_table(
            path, _("{file} is not a table: line {line} cannot be read.", file=path, line=reader.line_num)
        ) from error


def _delimiter(sample: str) -> str:
    """The one that splits most lines. Commas come last, since numbers and notes have them too."""
    lines = [re.sub(r'"[^"]*"', "", line) for line in islice(filter(str.strip, sample.split("\n")), 200)]
    splits = {mark: sum(mark in line.strip() for line in lines) for mark in "\t;,"}
    if not any(splits.values()):
        return "\t"
    return next(mark for mark, count in splits.items() if count >= 0.7 * max(splits.values()))


def _workbook(path: Path, data: bytes, progress: Progress) -> list[Sheet]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_MEGABYTES * MEGABYTE:
                raise too_large(path, MAX_MEGABYTES)
            rows, has_formulas = 0, False
            for part in (archive.read(name) for name in archive.namelist() if "worksheets/" in name):
                rows += part.count(b"<row")
                has_formulas |= bool(re.search(rb"[<:]f[ >/]", part))
        with warnings.catch_warnings(), _ticking(progress, rows) as ticks:
            warnings.simplefilter("ignore")  # openpyxl warns of styles and extensions, which do not matter here.
            # It gives either the saved values or the formulas, so telling an empty cell from an unsaved one takes both.
            books = [
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=saved)
                for saved in (True, False)[: 1 + has_formulas]
            ]
            return [
                Sheet(path, tidy(views[0].title) or "–", _rows(_worksheet_rows(views), ticks))
                for views in zip(*(book.worksheets for book in books), strict=True)
            ]
    except YatzyError:
        raise
    except Exception as error:  # openpyxl raises whatever its parsers run into.
        raise not_a_table(path, _("{file} is not an .xlsx workbook, or it is damaged.", file=path)) from error


def _worksheet_rows(views: tuple[Any, ...]) -> Iterator[tuple[int, list[str]]]:
    for view in views:
        view.reset_dimensions()  # Some programs write a wrong size.
    for number, rows in enumerate(zip(*(view.iter_rows() for view in views), strict=True), 1):
        if rows[0]:
            yield (
                number,
                [
                    UNSAVED
                    if cell.value is None and source.data_type == "f" and cell.data_type != "str"
                    else _text(cell.value)
                    for cell, source in zip(rows[0], rows[-1], strict=True)
                ],
            )


def _text(value: object) -> str:
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        return f"{value:.12g}"
    return "" if value is None else str(value)

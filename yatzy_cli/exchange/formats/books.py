"""Workbooks: .xlsx, .ods and .xls, read by calamine."""

import datetime
import io
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import MEGABYTE, too_large
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.names import tidy
from yatzy_cli.exchange.formats.ods import survey_ods
from yatzy_cli.exchange.formats.survey import MAX_AREA, Cell, Survey
from yatzy_cli.exchange.formats.xls import survey_xls
from yatzy_cli.exchange.formats.xlsx import survey_xlsx
from yatzy_cli.exchange.grid import MAX_MEGABYTES, Row, Sheet, beyond_limit, not_a_table, rows_of

_LARGEST_MERGE = 2000


def read_book(path: Path, data: bytes, progress: Progress) -> list[Sheet]:
    try:
        surveys = _surveys(path, data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = []
        for about in progress(book.sheets_metadata, _("Reading the file")):
            if about.typ == SheetTypeEnum.WorkSheet:
                cells = book.get_sheet_by_name(about.name)
                survey = surveys.get(about.name, Survey())
                rows = rows_of(_values(cells, survey))
                hidden = about.visible != SheetVisibleEnum.Visible
                merged = _merged(rows, cells.merged_cell_ranges or survey.merged)
                sheet = Sheet(path, tidy(about.name) or "–", rows, hidden=hidden, merged=merged)
                sheets.append(sheet._replace(counts_from_1904=survey.counts_from_1904))
    except (YatzyError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in calamine is no Exception.
        if isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in data:
            raise not_a_table(path, _("{file} has a password. Remove it.", file=path)) from error
        cause = _("{file} is not an .xlsx, .ods or .xls workbook, or it is damaged.", file=path)
        raise not_a_table(path, cause) from error
    return sheets


def _survey_archive(path: Path, data: bytes) -> dict[str, Survey]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_MEGABYTES * MEGABYTE:
            raise too_large(path, MAX_MEGABYTES)
        survey = survey_ods if "content.xml" in archive.namelist() else survey_xlsx
        return survey(path, archive)


def _surveys(path: Path, data: bytes) -> dict[str, Survey]:
    surveys = _survey_archive(path, data) if data.startswith(b"PK") else survey_xls(data)
    if sum(survey.height * survey.width for survey in surveys.values()) > MAX_AREA:
        raise beyond_limit(_("The sheets of {file} span more than 10 million cells, which is the limit.", file=path))
    return surveys


def _values(cells: CalamineSheet, survey: Survey) -> Iterator[tuple[int, Sequence[object]]]:
    rows: list[list[object]] = list(cells.to_python(skip_empty_area=False))  # type: ignore[arg-type]
    for (row, column), text in survey.texts.items():
        rows += ([] for _missing in range(row + 1 - len(rows)))
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = text
    for row, column in survey.months:
        if isinstance(date := rows[row][column], datetime.date) and date.day == 1:
            rows[row][column] = f"{date:%Y-%m}"
    for number, values in enumerate(rows, 1):
        has_truths = bool in map(type, values)  # True would pass for the number 1.
        yield number, [str(value) if isinstance(value, bool) else value for value in values] if has_truths else values


def _merged(rows: list[Row], ranges: Sequence[tuple[Cell, Cell]]) -> dict[Cell, str]:
    by_number = {row.number: row for row in rows} if ranges else {}
    return {
        (row + 1, column): text
        for (top, left), (bottom, right) in ranges
        if top + 1 in by_number and (text := by_number[top + 1].at(left))
        if (bottom - top + 1) * (right - left + 1) <= _LARGEST_MERGE
        for row in range(top, bottom + 1)
        if row + 1 in by_number
        for column in range(left, right + 1)
    }

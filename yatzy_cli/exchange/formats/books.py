"""This module reads .xlsx, .ods and .xls workbooks with the library calamine.

A *survey* is a first look through a sheet, for its size and for what calamine does not tell of it.
"""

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
from yatzy_cli.exchange.grid import MAX_MEGABYTES, Row, Sheet, beyond_limit, make_rows, not_a_table

_LARGEST_MERGE = 2000
_START_OF_ZIP = b"PK"


def read_book(path: Path, data: bytes, progress: Progress) -> list[Sheet]:
    """Return the workbook's worksheets. Refuse one that is damaged, too large, or has a password."""
    try:
        surveys = _survey_sheets(path, data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        is_ods = _is_ods(data)  # calamine cannot read the merged cells of an .ods, so its survey has them.
        sheets = []
        for metadata in progress(book.sheets_metadata, _("Reading the file")):
            if metadata.typ == SheetTypeEnum.WorkSheet:
                cells = book.get_sheet_by_name(metadata.name, load_merged_cells=not is_ods)
                survey = surveys.get(metadata.name, Survey())
                rows = make_rows(_numbered_values(cells, survey))
                merged_ranges = survey.merged if is_ods else cells.merged_cell_ranges
                sheet = Sheet(
                    path,
                    tidy(metadata.name) or "–",
                    rows,
                    hidden=metadata.visible != SheetVisibleEnum.Visible,
                    merged=_merged_texts(rows, merged_ranges),
                    counts_from_1904=survey.counts_from_1904,
                )
                sheets.append(sheet)
    except (YatzyError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in calamine is no Exception.
        if isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in data:
            raise not_a_table(path, _("{file} has a password. Remove it.", file=path)) from error
        cause = _("{file} is not an .xlsx, .ods or .xls workbook, or it is damaged.", file=path)
        raise not_a_table(path, cause) from error
    return sheets


def _is_ods(data: bytes) -> bool:
    if not data.startswith(_START_OF_ZIP):
        return False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return "content.xml" in archive.namelist()


def _survey_archive(path: Path, data: bytes) -> dict[str, Survey]:
    """Return the surveys of an .ods or an .xlsx workbook, both of which are zip archives."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_MEGABYTES * MEGABYTE:
            raise too_large(path, MAX_MEGABYTES)
        if _is_ods(data):
            return survey_ods(path, archive)
        return survey_xlsx(path, archive)


def _survey_sheets(path: Path, data: bytes) -> dict[str, Survey]:
    """Return a survey of each sheet by its name, and refuse a workbook whose sheets span too many cells."""
    surveys = _survey_archive(path, data) if data.startswith(_START_OF_ZIP) else survey_xls(data)
    if sum(survey.height * survey.width for survey in surveys.values()) > MAX_AREA:
        raise beyond_limit(_("The sheets of {file} span more than 10 million cells, which is the limit.", file=path))
    return surveys


def _numbered_values(cells: CalamineSheet, survey: Survey) -> Iterator[tuple[int, Sequence[object]]]:
    """Yield each row's number, from 1, and its values, with what the survey knows better put in."""
    rows: list[list[object]] = list(cells.to_python(skip_empty_area=False))  # type: ignore[arg-type]
    for (row, column), text in survey.texts.items():
        while len(rows) <= row:
            rows.append([])
        missing_cells = column + 1 - len(rows[row])
        rows[row] += [""] * missing_cells
        rows[row][column] = text
    for row, column in survey.months:
        date = rows[row][column]
        if isinstance(date, datetime.date) and date.day == 1:
            rows[row][column] = f"{date:%Y-%m}"
    for number, values in enumerate(rows, 1):
        if bool in map(type, values):  # True would pass for the number 1.
            values = [str(value) if isinstance(value, bool) else value for value in values]
        yield number, values


def _merged_texts(rows: list[Row], ranges: Sequence[tuple[Cell, Cell]]) -> dict[Cell, str]:
    """Return the text of each merged cell, by every row number and column that it covers.

    The ranges count rows from 0, and row numbers count from 1.
    """
    if not ranges:
        return {}
    rows_by_number = {row.number: row for row in rows}
    texts = {}
    for (top, left), (bottom, right) in ranges:
        top_row = rows_by_number.get(top + 1)
        text = top_row.at(left) if top_row else ""
        area = (bottom - top + 1) * (right - left + 1)
        if not text or area > _LARGEST_MERGE:
            continue
        for number in range(top + 1, bottom + 2):
            if number in rows_by_number:
                for column in range(left, right + 1):
                    texts[number, column] = text
    return texts

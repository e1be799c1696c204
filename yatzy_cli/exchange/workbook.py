"""This module writes an .xlsx workbook."""

import contextlib
import datetime
import io
import re
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import cause
from yatzy_cli.base.i18n import _

if TYPE_CHECKING:
    from openpyxl.worksheet._write_only import WriteOnlyWorksheet

_WIDTHS = {"date": 12, "player": 24, "league": 18, "tournament": 18, "uid": 40}
_FIRST_YEAR = 1901  # Excel's calendar starts about then.
_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # In a workbook, _x0041_ stands for the letter A.


def workbook_bytes(sheets: Mapping[str, tuple[Sequence[str], Iterable[Sequence[object]]]]) -> bytes:
    """Return a workbook of these sheets, each of which is a header and its rows."""
    book = Workbook(write_only=True)
    file = io.BytesIO()
    try:
        for name, (header, rows) in sheets.items():
            sheet = book.create_sheet(name)
            _add_header(sheet, header)
            for row in rows:
                sheet.append([_cell(sheet, value) for value in row])
            sheet.close()
        book.save(file)
    except OSError as error:
        _abandon(book)
        message = _(
            "Cannot put the workbook together in the folder for temporary files, {folder}: {cause}.",
            folder=tempfile.tempdir or "",
            cause=cause(error),
        )
        raise YatzyError("unwritable_file", message, _("Make room there, or export as CSV.")) from error
    return file.getvalue()


def _abandon(book: Workbook) -> None:
    """Close the sheets that are open. They would otherwise fail again at the program's end, with a traceback."""
    for sheet in book.worksheets:
        with contextlib.suppress(Exception):
            sheet.close()


def _add_header(sheet: "WriteOnlyWorksheet", header: Sequence[str]) -> None:
    sheet.freeze_panes = "A2"
    titles = []
    for column, text in enumerate(header, 1):
        dimensions = sheet.column_dimensions[get_column_letter(column)]  # type: ignore[attr-defined]
        dimensions.width = _WIDTHS.get(text, max(8, len(text) + 3))
        title = WriteOnlyCell(sheet, text)
        title.font = Font(bold=True)
        titles.append(title)
    sheet.append(titles)


def _cell(sheet: "WriteOnlyWorksheet", value: object) -> object:
    """Return what openpyxl must be given for the workbook to show this value: itself, a stand-in, or a cell."""
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, str):
        text = _ESCAPE.sub("_x005F_", value)
        if not text.startswith(("=", "#")):
            return text
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"  # openpyxl would write a formula, or an error.
        return cell
    if isinstance(value, datetime.date) and value.year < _FIRST_YEAR:
        return value.isoformat()
    if isinstance(value, Fraction):
        return round(float(value), 4)
    return value

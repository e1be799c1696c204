"""Writing an .xlsx workbook."""

import datetime
import io
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

_WIDTHS = {"date": 12, "player": 24, "league": 18, "tournament": 18, "uid": 40}


def workbook_bytes(sheets: Mapping[str, tuple[Sequence[str], Iterable[Sequence[object]]]]) -> bytes:
    """Each sheet is its header and its rows."""
    book, bold = Workbook(write_only=True), Font(bold=True)
    for name, (header, rows) in sheets.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "A2"
        titles = []
        for column, text in enumerate(header, 1):
            sheet.column_dimensions[get_column_letter(column)].width = _WIDTHS.get(text, max(8, len(text) + 3))
            titles.append(title := WriteOnlyCell(sheet, text))
            title.font = bold
        sheet.append(titles)
        for row in rows:
            cells = [round(float(value), 4) if isinstance(value, Fraction) else value for value in row]
            for at, value in enumerate(cells):
                if isinstance(value, str) and value[:1] in "=#":  # openpyxl would write a formula, or an error.
                    cells[at] = cell = WriteOnlyCell(sheet, value)
                    cell.data_type = "s"
                elif isinstance(value, datetime.date) and value.year < 1901:  # Excel's calendar starts about then.
                    cells[at] = value.isoformat()
            sheet.append(cells)
    book.save(file := io.BytesIO())
    return file.getvalue()

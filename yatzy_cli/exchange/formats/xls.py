"""This module surveys the sheets of an .xls workbook: their sizes, their errors, and how they count days."""

import io

import xlrd

from yatzy_cli.exchange.formats.survey import Survey


def survey_xls(data: bytes) -> dict[str, Survey]:
    """Return a survey of each sheet, by the sheet's name."""
    # xlrd prints remarks on odd files, unless it is given a log.
    book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), on_demand=True, ragged_rows=True)
    surveys = {}
    for name in book.sheet_names():
        sheet = book.sheet_by_name(name)
        survey = Survey()
        survey.height = sheet.nrows
        survey.width = sheet.ncols
        survey.counts_from_1904 = book.datemode == 1
        for row in range(sheet.nrows):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind == xlrd.XL_CELL_ERROR:
                    survey.texts[row, column] = xlrd.error_text_from_code.get(sheet.cell_value(row, column), "#ERROR")
        surveys[name] = survey
        book.unload_sheet(name)
    return surveys

"""Rows saved in each format that an import reads."""

import csv
import datetime
import io
import re
import textwrap
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import xlwt
from helpers import workbook, write
from openpyxl import Workbook


def save(rows, delimiter=",", encoding="utf-8", newline="\n", prefix=""):
    """Save the rows as a CSV file, and return its name."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=newline).writerows(rows)
    return write("saved.csv", prefix + text.getvalue(), encoding)


def save_text(text, file="games.csv"):
    """Save a file that is written out in a test, without the indentation and the line break before it."""
    return write(file, textwrap.dedent(text).lstrip("\n"))


def padded(cells, width):
    """Return the cells with as many empty ones after them as it takes to fill the width."""
    return [*cells, *[""] * (width - len(cells))]


def _markdown_line(cells):
    escaped = [re.sub(r"([|*_\\])", r"\\\1", str(cell)) for cell in cells]
    return f"| {' | '.join(escaped)} |\n"


def markdown(rows):
    width = max(map(len, rows))
    header, *body = rows
    rule = ["---"] * width
    lines = [_markdown_line(padded(row, width)) for row in [header, rule, *body]]
    return write("saved.md", "# Yatzy\n\n" + "".join(lines))


def rewritten(file, change):
    """Pass the XML text of each part of a workbook through `change`, and return the workbook's name."""
    with zipfile.ZipFile(file) as old:
        parts = {name: change(old.read(name).decode()) for name in old.namelist()}
    with zipfile.ZipFile(file, "w") as new:
        for name, text in parts.items():
            new.writestr(name, text)
    return file


def strict(rows):
    """Save the rows as Strict Open XML, which has other namespaces than a usual workbook, and its dates as text."""
    book = Workbook(iso_dates=True)
    for row in rows:
        book.active.append(row)
    book.save("strict.xlsx")
    usual = r"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/"
    return rewritten("strict.xlsx", lambda text: re.sub(usual, r"http://purl.oclc.org/ooxml/\1/", text))


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Ark1")
    as_date = xlwt.easyxf(num_format_str="dd-mm-yyyy")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            if isinstance(value, datetime.date):
                sheet.write(number, column, value, as_date)
            else:
                sheet.write(number, column, value)
    book.save("saved.xls")
    return Path("saved.xls")


def _ods_cell(value):
    if isinstance(value, datetime.date):
        return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
    if isinstance(value, int | float):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    if value.startswith("<table:"):
        return value
    if not value:
        return "<table:table-cell/>"
    return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'


def _ods_row(row):
    cells = "".join(map(_ods_cell, row))
    return f"<table:table-row>{cells}</table:table-row>"


def ods(rows):
    """Save the rows as an OpenDocument spreadsheet. A cell that begins with `<table:` is written as the XML it is."""
    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    table = "".join(map(_ods_row, rows))
    with zipfile.ZipFile("saved.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f"<office:document-content {namespaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Ark1">{table}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return Path("saved.ods")


FORMATS = {
    "csv": save,
    "Excel's CSV": lambda rows: save(rows, ";", "cp1252", "\r\n"),
    "MS-DOS": lambda rows: save(rows, ";", "cp850", "\r\n"),
    "Mac": lambda rows: save(rows, ";", "mac-roman", "\r"),
    "tsv": lambda rows: save(rows, "\t", "utf-16"),
    "markdown": markdown,
    "xlsx": lambda rows: workbook({"Ark1": rows}),
    "strict": strict,
    "xls": xls,
    "ods": ods,
}

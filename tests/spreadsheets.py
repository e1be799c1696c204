"""Rows saved in each format that an import reads."""

import csv
import datetime
import io
import re
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import xlwt
from helpers import workbook, write
from openpyxl import Workbook


def save(rows, delimiter=",", encoding="utf-8", newline="\n", prefix=""):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=newline).writerows(rows)
    return write("saved.csv", prefix + text.getvalue(), encoding)


def markdown(rows):
    width = max(map(len, rows))
    lines = [[re.sub(r"([|*_\\])", r"\\\1", str(cell)) for cell in [*row, *[""] * (width - len(row))]] for row in rows]
    lines.insert(1, ["---"] * width)
    return write("saved.md", "# Yatzy\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines))


def rewritten(file, change):
    """A workbook with the text of each of its parts changed."""
    with zipfile.ZipFile(file) as old:
        parts = {name: change(old.read(name).decode()) for name in old.namelist()}
    with zipfile.ZipFile(file, "w") as new:
        for name, text in parts.items():
            new.writestr(name, text)
    return file


def strict(rows):
    """Strict Open XML has other namespaces, and its dates as text."""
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
            sheet.write(number, column, value, *[as_date] * isinstance(value, datetime.date))
    book.save("saved.xls")
    return Path("saved.xls")


def _ods_cell(value):
    if isinstance(value, datetime.date):
        return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
    if isinstance(value, int | float):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    if value.startswith("<table:"):
        return value
    text = f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
    return text if value else "<table:table-cell/>"


def ods(rows):
    spaces = (
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    cells = "".join(f"<table:table-row>{''.join(map(_ods_cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile("saved.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f"<office:document-content {' '.join(spaces)}><office:body><office:spreadsheet>"
            f'<table:table table:name="Ark1">{cells}</table:table>'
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

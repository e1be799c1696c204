"""Surveying the sheets of an .xlsx workbook, Strict or not. An XML parser would take longer than reading them."""

import html
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

from yatzy_cli.base.files import MEGABYTE
from yatzy_cli.exchange.formats.survey import Cell, Survey
from yatzy_cli.exchange.grid import UNSAVED, column_of

_FILLED = re.compile(rb""" r=["']([A-Z]{1,3})([0-9]{1,9})["'][^<>]*(?<!/)>""")
_FORMULA = rb"\s*<(?:\w+:)?f\b[^<>]*(?:/>|>[^<]*</[^<>]*>)\s*"
_UNSAVED = re.compile(rb"c( [^<>]*)>%s(?:<(?:\w+:)?v\s*(?:/>|>\s*</[^<>]*>)\s*)?</" % _FORMULA)
_ERROR = re.compile(rb'c( [^<>]*t="e"[^<>]*)>(?:%s)?\s*<(?:\w+:)?v>([^<]*)' % _FORMULA)


def survey_xlsx(path: Path, archive: ZipFile) -> dict[str, Survey]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))) for link in links}
    names = {f"/{name.lower()}": name for name in archive.namelist()}
    months = _month_styles(archive)
    surveys = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        name = sheet.get("name", "")
        part = next(parts[value] for key, value in sheet.items() if key.endswith("}id"))
        survey = surveys[name] = Survey()
        for rows in _in_portions(archive, names[part.lower()]):
            if cells := _FILLED.findall(rows):
                columns, numbers = map(set, zip(*cells, strict=True))
                survey.reach(path, name, max(map(int, numbers)), max(column_of(c.decode()) for c in columns) + 1)
                _note_odd_cells(survey, rows, months)
    return surveys


def _in_portions(archive: ZipFile, part: str) -> Iterator[bytes]:
    with archive.open(part) as file:
        rest = b""
        while more := file.read(MEGABYTE):
            rows, end, rest = (rest + more).rpartition(b"row>")
            yield rows + end
        yield rest


def _month_styles(archive: ZipFile) -> list[bytes]:
    """Excel stores a typed "Jan 2026" as 1 January, and only its format tells that there was no day."""
    if "xl/styles.xml" not in archive.namelist():
        return []
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = {"17": "mmm-yy"} | {
        each.get("numFmtId", ""): re.sub(r'"[^"]*"|\[[^]]*\]|\\.', "", each.get("formatCode", "")).lower()
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    formats = (codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return [b"%d" % at for at, code in enumerate(formats) if "m" in code and "y" in code and "d" not in code]


def _place(attributes: bytes) -> Iterator[Cell]:
    for column, row in _FILLED.findall(attributes + b">"):
        yield int(row) - 1, column_of(column.decode())


def _note_odd_cells(survey: Survey, rows: bytes, months: list[bytes]) -> None:
    if b"<f" in rows or b":f" in rows:
        unsaved = (attributes for attributes in _UNSAVED.findall(rows) if b't="str"' not in attributes)
        survey.texts.update((cell, UNSAVED) for attributes in unsaved for cell in _place(attributes))
    for attributes, error in _ERROR.findall(rows) if b't="e"' in rows else ():
        survey.texts.update((cell, html.unescape(error.decode())) for cell in _place(attributes))
    for attributes in re.findall(rb'c( [^<>]*s="(?:%s)"[^<>]*)>' % b"|".join(months), rows) if months else ():
        survey.months += _place(attributes)

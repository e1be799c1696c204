"""Surveying the sheets of an .xlsx workbook, Strict or not."""

import posixpath
import re
from collections.abc import Container
from functools import cache
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from yatzy_cli.exchange.formats.survey import Survey
from yatzy_cli.exchange.grid import UNSAVED, column_of

_column_of = cache(column_of)


class _Walk:
    """Through one sheet. A row or a cell that gives no address follows the one before it."""

    def __init__(self, path: Path, name: str, months: Container[str]) -> None:
        self.path = path
        self.name = name
        self.months = months
        self.survey = Survey()
        self.row = self.column = -1
        self.cell: dict[str, str] = {}
        self.takes_text = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        self.takes_text = False
        if tag == "c":
            self.cell = attributes
            self.column = _column_of(attributes["r"].rstrip("0123456789")) if "r" in attributes else self.column + 1
        elif tag == "row":
            self.row = int(attributes.get("r", self.row + 2)) - 1
            self.column = -1
        elif tag == "extLst":  # What follows the cells has formulas of its own.
            self.column = -1
        elif tag in ("v", "f", "is") and self.column >= 0:
            self._content(tag)

    def _content(self, tag: str) -> None:
        survey = self.survey
        place = (self.row, self.column)
        if self.row >= survey.height or self.column >= survey.width:
            survey.reach(self.path, self.name, self.row + 1, self.column + 1)
        if tag == "f" and self.cell.get("t") != "str":
            survey.texts[place] = UNSAVED  # It stays so until its value comes.
        self.takes_text = tag == "v"

    def text(self, text: str) -> None:
        if self.takes_text and text.strip():
            place = self.row, self.column
            self.survey.texts.pop(place, None)
            if self.cell.get("t") == "e":
                self.survey.texts[place] = text.strip()
            elif self.cell.get("s") in self.months:
                self.survey.months.append(place)


def survey_xlsx(path: Path, archive: ZipFile) -> dict[str, Survey]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))) for link in links}
    names = {f"/{name.lower()}": name for name in archive.namelist()}
    months = _month_styles(archive)
    surveys = {}
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    counts_from_1904 = any(settings.get("date1904") in ("1", "true") for settings in book.iterfind("{*}workbookPr"))
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        name = sheet.get("name", "")
        part = next(parts[value] for key, value in sheet.items() if key.endswith("}id"))
        walk = _Walk(path, name, months)
        parser = expat.ParserCreate()
        parser.StartElementHandler = walk.start
        parser.CharacterDataHandler = walk.text
        parser.buffer_text = True
        with archive.open(names[part.lower()]) as file:
            parser.ParseFile(file)
        walk.survey.counts_from_1904 = counts_from_1904
        surveys[name] = walk.survey
    return surveys


def _month_styles(archive: ZipFile) -> list[str]:
    """Excel stores a typed "Jan 2026" as 1 January, and only its format tells that there was no day."""
    if "xl/styles.xml" not in archive.namelist():
        return []
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = {"17": "mmm-yy"} | {
        number_format.get("numFmtId", ""): re.sub(
            r'"[^"]*"|\[[^]]*\]|\\.', "", number_format.get("formatCode", "")
        ).lower()
        for number_format in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    formats = (codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return [str(at) for at, code in enumerate(formats) if "m" in code and "y" in code and "d" not in code]

"""This module surveys the sheets of an .xlsx workbook, Strict or not: their sizes, errors, formulas and months."""

import posixpath
import re
from collections.abc import Container
from functools import cache
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from yatzy_cli.exchange.formats.survey import Survey
from yatzy_cli.exchange.grid import UNSAVED, column_index

_cached_column_index = cache(column_index)


class _Walk:
    """This surveys one sheet as the XML parser goes through it.

    A row or a cell that gives no address follows the one before it. The tag "c" is a cell, "v" its value, "f" its
    formula, and "is" a text that is written in it. A cell's attribute "r" is its address, "t" its type, "s" its style.
    """

    def __init__(self, path: Path, name: str, month_styles: Container[str]) -> None:
        self.path = path
        self.name = name
        self.month_styles = month_styles
        self.survey = Survey()
        self.row = -1
        self.column = -1
        self.cell_attributes: dict[str, str] = {}
        self.is_in_value = False

    def start_element(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        self.is_in_value = False
        if tag == "c":
            self.cell_attributes = attributes
            if "r" in attributes:
                self.column = _cached_column_index(attributes["r"].rstrip("0123456789"))
            else:
                self.column += 1
        elif tag == "row":
            if "r" in attributes:
                self.row = int(attributes["r"]) - 1
            else:
                self.row += 1
            self.column = -1
        elif tag == "extLst":  # What follows the cells has formulas of its own.
            self.column = -1
        elif tag in ("v", "f", "is") and self.column >= 0:
            self._start_content(tag)

    def _start_content(self, tag: str) -> None:
        survey = self.survey
        if self.row >= survey.height or self.column >= survey.width:
            survey.reach(self.path, self.name, self.row + 1, self.column + 1)
        if tag == "f" and self.cell_attributes.get("t") != "str":
            survey.texts[self.row, self.column] = UNSAVED  # It stays so until its value comes.
        self.is_in_value = tag == "v"

    def read_text(self, text: str) -> None:
        """If the text is a cell's value, note that its formula is saved, and whether it is an error or a month."""
        if self.is_in_value and text.strip():
            place = self.row, self.column
            self.survey.texts.pop(place, None)
            if self.cell_attributes.get("t") == "e":
                self.survey.texts[place] = text.strip()
            elif self.cell_attributes.get("s") in self.month_styles:
                self.survey.months.append(place)


def survey_xlsx(path: Path, archive: ZipFile) -> dict[str, Survey]:
    """Return a survey of each sheet, by the sheet's name."""
    link_targets = _link_targets(archive)
    files = {f"/{name.lower()}": name for name in archive.namelist()}
    month_styles = _month_styles(archive)
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    counts_from_1904 = any(settings.get("date1904") in ("1", "true") for settings in book.iterfind("{*}workbookPr"))
    surveys = {}
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        name = sheet.get("name", "")
        link_ids = [value for attribute, value in sheet.items() if attribute.endswith("}id")]
        target = link_targets[link_ids[0]]
        walk = _Walk(path, name, month_styles)
        parser = expat.ParserCreate()
        parser.StartElementHandler = walk.start_element
        parser.CharacterDataHandler = walk.read_text
        parser.buffer_text = True
        with archive.open(files[target.lower()]) as file:
            parser.ParseFile(file)
        walk.survey.counts_from_1904 = counts_from_1904
        surveys[name] = walk.survey
    return surveys


def _link_targets(archive: ZipFile) -> dict[str | None, str]:
    """Return the full path in the archive of each part that the workbook links to, by the link's id."""
    targets = {}
    for link in ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels")):
        target = posixpath.join("/xl", link.get("Target", ""))
        targets[link.get("Id")] = posixpath.normpath(target)
    return targets


def _month_styles(archive: ZipFile) -> list[str]:
    """Return the numbers, as texts, of the cell styles that show a month and a year but no day.

    Excel stores a typed "Jan 2026" as 1 January, and only its format tells that there was no day.
    """
    if "xl/styles.xml" not in archive.namelist():
        return []
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    format_codes = {"17": "mmm-yy"}  # This one is built into Excel.
    for number_format in styles.iterfind("{*}numFmts/{*}numFmt"):
        # Quoted text, parts in brackets and escaped characters say nothing of the date.
        code = re.sub(r'"[^"]*"|\[[^]]*\]|\\.', "", number_format.get("formatCode", ""))
        format_codes[number_format.get("numFmtId", "")] = code.lower()
    month_styles = []
    for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        code = format_codes.get(style.get("numFmtId", ""), "")
        if "m" in code and "y" in code and "d" not in code:
            month_styles.append(str(index))
    return month_styles

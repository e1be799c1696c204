"""This module surveys the sheets of an .ods workbook: their sizes, errors, unsaved formulas and merged cells."""

from pathlib import Path
from xml.parsers import expat
from zipfile import ZipFile

from yatzy_cli.exchange.formats.survey import Survey
from yatzy_cli.exchange.grid import UNSAVED


class _Walk:
    """This surveys the sheets as the XML parser goes through them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = ""
        self.survey = Survey()
        self.surveys: dict[str, Survey] = {}
        self.row = 0
        self.next_row = 0  # One element can stand for many rows, or many cells, that are alike.
        self.column = 0
        self.counts_from_1904 = False

    def start_element(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            self._survey_cell(attributes)
        elif tag == "table:table-row":
            self.row = self.next_row
            self.column = 0
            self.next_row += int(attributes.get("table:number-rows-repeated", 1))
        elif tag == "table:table":
            self.name = attributes.get("table:name", "")
            self.next_row = 0
            self.survey = Survey()
            self.surveys[self.name] = self.survey
            self.survey.counts_from_1904 = self.counts_from_1904
        elif tag == "table:null-date":
            self.counts_from_1904 = attributes.get("table:date-value", "").startswith("1904")

    def _survey_cell(self, attributes: dict[str, str]) -> None:
        """Step past the cell, and note how far the sheet reaches, any error or unsaved formula, and any merge."""
        cell = (self.row, self.column)
        survey = self.survey
        self.column += int(attributes.get("table:number-columns-repeated", 1))
        has_value = "office:value-type" in attributes
        if not (has_value or "table:formula" in attributes):
            return
        if self.next_row > survey.height or self.column > survey.width:
            survey.reach(self.path, self.name, self.next_row, self.column)
        if attributes.get("calcext:value-type") == "error":
            survey.texts[cell] = "#ERROR"
        elif not has_value:
            survey.texts[cell] = UNSAVED
        if "table:number-rows-spanned" in attributes or "table:number-columns-spanned" in attributes:
            top, left = cell
            rows = int(attributes.get("table:number-rows-spanned", 1))
            columns = int(attributes.get("table:number-columns-spanned", 1))
            last_cell = (top + rows - 1, left + columns - 1)
            survey.merged.append((cell, last_cell))


def survey_ods(path: Path, archive: ZipFile) -> dict[str, Survey]:
    """Return a survey of each sheet, by the sheet's name."""
    walk = _Walk(path)
    parser = expat.ParserCreate()
    parser.StartElementHandler = walk.start_element
    with archive.open("content.xml") as file:
        parser.ParseFile(file)
    return walk.surveys

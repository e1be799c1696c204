"""This module reads CSV and TSV files."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.base.spreadsheet import unguarded
from yatzy_cli.exchange.grid import Sheet, make_rows, not_a_table, ticking

_END = "\uffff"  # It is put after the last line, to show whether a stray quotation mark has swallowed the lines.
_SAMPLE_LENGTH = 100_000  # The delimiter is told from so many characters,
_SAMPLE_LINES = 200  # and from so many of their lines.


def read_delimited(path: Path, text: str, progress: Progress) -> Sheet:
    """Return the text as one sheet, and refuse a text that is not well-formed CSV."""
    delimiter, body = _delimiter_and_body(text)
    lines = (line[0] for line in re.finditer(r".*\n|.+", body))  # StringIO would hold four bytes a character.
    reader = csv.reader(chain(lines, [_END]), delimiter=delimiter, skipinitialspace=True)
    may_have_guards = "'" in text  # A guard is an apostrophe that keeps a spreadsheet from interpreting a cell.

    def numbered_rows(ticks: Iterator[int]) -> Iterator[tuple[int, list[str]]]:
        """Yield the number of the line on which each row begins, and its cells."""
        line = 1
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if cells == [_END]:
                    return
                raise YatzyError(
                    "not_a_table",
                    _("{file}, line {line}: a quotation mark is never closed. Remove it.", file=path, line=line),
                )
            if may_have_guards:
                cells = [unguarded(cell) if cell[:1] == "'" else cell for cell in cells]
            yield line, cells
            line = reader.line_num + 1
            next(ticks, None)

    try:
        with ticking(progress, text.count("\n")) as ticks:
            rows = make_rows(numbered_rows(ticks))
            return Sheet(path, "", rows, is_text=True)
    except csv.Error as error:
        cause = _("{file} is not a table: line {line} cannot be read.", file=path, line=reader.line_num)
        raise not_a_table(path, cause) from error


def _delimiter_and_body(text: str) -> tuple[str, str]:
    """Return the delimiter, and the text without any first line such as "sep=;", by which Excel declares it."""
    declaration = re.match(r'\s*"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    if not declaration:
        return _guess_delimiter(text), text
    delimiter = _guess_delimiter(text) if declaration[1] == '"' else declaration[1]
    blank_lines = "\n" * declaration[0].count("\n")  # They keep the line numbers right.
    return delimiter, blank_lines + text[declaration.end() :]


def _guess_delimiter(text: str) -> str:
    """Return the first of tab, semicolon and comma that splits nearly as many lines as any of them.

    Commas come last, since numbers and notes have them too. If none splits a line, it is a bar or a tab.
    """
    unquoted = re.sub(r'"[^"]*"', "", text[:_SAMPLE_LENGTH])
    filled_lines = (line for line in unquoted.split("\n") if line.strip())
    lines = list(islice(filled_lines, _SAMPLE_LINES))
    lines_split_by = {mark: sum(mark in line.strip() for line in lines) for mark in "\t;,"}
    most_lines = max(lines_split_by.values())
    if most_lines == 0:
        ends_with_bars = len(lines) > 1 and all("|" in line for line in lines[-2:])
        return "|" if ends_with_bars else "\t"
    likely_marks = [mark for mark, count in lines_split_by.items() if count >= 0.7 * most_lines]
    return likely_marks[0]

"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.base.spreadsheet import unguarded
from yatzy_cli.exchange.grid import Sheet, not_a_table, rows_of, ticking

_END = "\uffff"


def read_delimited(path: Path, text: str, progress: Progress) -> Sheet:
    declared = re.match(r'\s*"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    delimiter = declared[1] if declared and declared[1] != '"' else _delimiter(text[:100_000])
    body = "\n" * declared[0].count("\n") + text[declared.end() :] if declared else text
    lines = (line[0] for line in re.finditer(r".*\n|.+", body))  # StringIO would hold four bytes a character.
    reader = csv.reader(chain(lines, [_END]), delimiter=delimiter, skipinitialspace=True)
    has_guards = "'" in text

    def numbered(ticks: Iterator[int]) -> Iterator[tuple[int, list[str]]]:
        line = 1
        for texts in reader:
            if texts and texts[-1].endswith(_END):  # A stray quotation mark would swallow every later line.
                if texts == [_END]:
                    return
                raise YatzyError(
                    "not_a_table",
                    _("{file}, line {line}: a quotation mark is never closed. Remove it.", file=path, line=line),
                )
            yield line, [unguarded(text) if text[:1] == "'" else text for text in texts] if has_guards else texts
            line = reader.line_num + 1
            next(ticks, None)

    try:
        with ticking(progress, text.count("\n")) as ticks:
            return Sheet(path, "", rows_of(numbered(ticks)), is_text=True)
    except csv.Error as error:
        raise not_a_table(
            path, _("{file} is not a table: line {line} cannot be read.", file=path, line=reader.line_num)
        ) from error


def _delimiter(sample: str) -> str:
    """Return the mark that splits most lines. Commas come late, since numbers and notes have them too."""
    unquoted = re.sub(r'"[^"]*"', "", sample)
    lines = list(islice(filter(str.strip, unquoted.split("\n")), 200))
    splits = {mark: sum(mark in line.strip() for line in lines) for mark in "\t;,"}
    if not any(splits.values()):
        return "|" if len(lines) > 1 and all("|" in line for line in lines[-2:]) else "\t"
    return next(mark for mark, count in splits.items() if count >= 0.7 * max(splits.values()))

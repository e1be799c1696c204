"""A tournament's entries, from a text file, a CSV file or a workbook."""

from collections.abc import Callable
from pathlib import Path

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import read_bytes
from yatzy_cli.base.i18n import _
from yatzy_cli.core.names import clean_name, name_key
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import number
from yatzy_cli.exchange.grid import MAX_MEGABYTES, Row, read_sheets


def _name_columns(row: Row) -> list[int]:
    """Where the names are, if this row is a header."""
    parts = [
        "whole" if words.heading(text) == "player" else words.meaning_of("name_headings", text) for text in row.cells
    ]
    whole, first, last = ([parts.index(part)] if part in parts else [] for part in ("whole", "first", "last"))
    return (first or whole) + last


def _is_remark(text: str) -> bool:
    """A comment, a ruled line, or a row of sums."""
    return text.startswith(("# ", "```", "---", "===")) or words.heading(text) == "total"


def _entries(path: Path, rows: list[Row], notify: Callable[[str], None]) -> list[tuple[int, str]]:
    for at, header in enumerate(rows[:20]):
        if columns := _name_columns(header):
            body = [row for row in rows[at + 1 :] if row.cells != header.cells]
            if len(header.cells) == 1 and not columns[0]:  # With one column, a comma is part of the name.
                return [(row.number, ", ".join(filter(None, row.cells))) for row in body]
            return [(row.number, " ".join(filter(None, map(row.at, columns)))) for row in body]
    filled = [[text for text in row.cells if text] for row in rows]
    if len(rows) == 1:
        return [(rows[0].number, text) for text in filled[0]]
    if 2 * sum(len(texts) > 1 for texts in filled) <= len(rows):
        return [(row.number, ", ".join(texts)) for row, texts in zip(rows, filled, strict=True)]
    # A numbered list has its names in the first column that is not numbers.
    wordy = (
        at
        for at in range(len(rows[-1].cells))
        if 2 * sum(bool(row.at(at)) and number(row.at(at).rstrip(".")) is None for row in rows) > len(rows)
    )
    column = next(wordy, 0)
    notify(
        _(
            "{file} has no heading such as Name, so the names are taken from column {column}.",
            file=path,
            column=column + 1,
        )
    )
    return [(row.number, row.at(column)) for row in rows]


def read_names(path: Path, notify: Callable[[str], None]) -> list[str]:
    sheet = next(sheet for sheet in read_sheets(path, read_bytes(path, MAX_MEGABYTES)) if sheet.rows)
    rows = [row for row in sheet.rows if _name_columns(row) or not _is_remark(next(filter(None, row.cells)))]
    names, problems = [], []
    lines: dict[str, int] = {}
    for line, text in _entries(path, rows, notify) if rows else ():
        try:
            if text and name_key(text) in lines:
                first = lines[name_key(text)]
                raise YatzyError(
                    "duplicate_player",
                    _("{name} is also on line {line}. Remove one, or tell them apart.", name=text, line=first),
                )
            if text:
                names.append(clean_name(text))
                lines[name_key(text)] = line
        except YatzyError as error:
            problems.append((error.code, f"{_('{place}, line {line}', place=sheet.title, line=line)}: {error.message}"))
    if problems:
        raise YatzyError(problems[0][0], *(message for _code, message in problems))
    if not names:
        raise YatzyError("no_players", _("{file} holds no names. Write one on each line.", file=path))
    return names

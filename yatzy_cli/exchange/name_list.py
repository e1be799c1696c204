"""A tournament's entries, from a text file, a CSV file or a workbook."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.decoding import decode
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import read_bytes
from yatzy_cli.base.i18n import _, listed, plural
from yatzy_cli.core.names import MAX_NAME, Ref, clean_name, club_key, name_key
from yatzy_cli.core.notation.dates import find_date
from yatzy_cli.core.tournament.entry_list import Entry
from yatzy_cli.exchange import words
from yatzy_cli.exchange.account import encoding_line
from yatzy_cli.exchange.cells import amount, number
from yatzy_cli.exchange.formats.any_format import read_sheets
from yatzy_cli.exchange.grid import Row, Sheet

_MEGABYTES = 5
_HIGHEST_NUMBER = 99_999
_NUMBERING = re.compile(r"[0-9]{1,4}[.)] +(?=\S)")


class Listed(NamedTuple):
    line: int
    name: str
    club: str | None = None  # It is None if the file has no such column.
    class_: str | None = None
    number: str = ""  # This is the start number, as it is written.

    def as_entry(self, player: Ref) -> Entry:
        return Entry(player, self.club, self.class_, int(self.number) if self.number else None)


def _name_columns(row: Row) -> list[int]:
    """Return the columns of the names, if this row is a header."""
    parts = [
        "whole" if words.heading(text) == "player" else words.meaning_of("name_headings", text) for text in row.cells
    ]
    whole, first, last = ([parts.index(part)] if part in parts else [] for part in ("whole", "first", "last"))
    return (first or whole) + last


def _is_remark(text: str) -> bool:
    """Tell whether the text begins a comment, a ruled line, or a row of sums."""
    return text.startswith(("# ", "```", "---", "===")) or words.heading(text) == "total"


def _whole_line(row: Row) -> Listed:
    """Return the line as one name, which may be written "Holm, Anna". A date or a number after a comma is left out."""
    name, *rest = filter(None, row.cells)
    more = [text for text in rest if not (find_date(text) or amount(text))]
    return Listed(row.number, ", ".join([name, *more]))


def _under_header(path: Path, header: Row, body: list[Row], notify: Callable[[str], None]) -> list[Listed]:
    names = _name_columns(header)
    if len(header.cells) == 1 and not names[0]:  # With one column, a comma is part of the name.
        return [_whole_line(row) for row in body]
    meanings = [words.meaning_of("name_headings", text) for text in header.cells]
    club, class_, start = (meanings.index(part) if part in meanings else None for part in ("club", "class", "number"))
    columns = range(max(len(row.cells) for row in [header, *body]))
    unused = [
        header.at(at)[:40] or str(at + 1)
        for at in columns
        if at not in (*names, club, class_, start) and any(row.at(at) for row in body)
    ]
    if unused:
        notify(
            plural(
                "{file}: the column {columns} is not used.",
                "{file}: the columns {columns} are not used.",
                len(unused),
                file=path,
                columns=listed(unused),
            )
            + " "
            + _("Those that are read are headed Name, Club, Class and Start number.")
        )
    return [
        Listed(
            row.number,
            " ".join(filter(None, map(row.at, names))),
            club=None if club is None else row.at(club),
            class_=None if class_ is None else row.at(class_),
            number=row.at(start),
        )
        for row in body
    ]


def _entries(path: Path, rows: list[Row], commas_are_text: bool, notify: Callable[[str], None]) -> list[Listed]:
    for at, header in enumerate(rows[:20]):
        if _name_columns(header):
            return _under_header(path, header, [row for row in rows[at + 1 :] if row.cells != header.cells], notify)
    if any(words.meaning_of("name_headings", text) in ("club", "class") for text in rows[0].cells):
        raise YatzyError("no_players", _("{file} has no column of names. Head that column Name.", file=path))
    filled = [[text for text in row.cells if text] for row in rows]
    if len(rows) == 1:
        return [Listed(rows[0].number, text) for text in filled[0] if not find_date(text)]
    whole_lines = [_whole_line(row) for row in rows]
    if 2 * sum(len(texts) > 1 for texts in filled) <= len(rows):
        return whole_lines
    # A numbered list has its names in the first column that is not numbers.
    wordy = (
        at
        for at in range(len(rows[-1].cells))
        if 2 * sum(bool(row.at(at)) and number(row.at(at).rstrip(".")) is None for row in rows) > len(rows)
    )
    column = next(wordy, 0)
    if commas_are_text and not column:
        notify(
            _(
                "Each line of {file} is taken as one name, such as “{name}”. For columns, add a heading: Name, Club.",
                file=path,
                name=whole_lines[0].name[:60],
            )
        )
        return whole_lines
    notify(
        _(
            "{file} has no heading such as Name, so the names are taken from column {column}.",
            file=path,
            column=column + 1,
        )
        + " "
        + _("The other columns are not used.")
    )
    return [Listed(row.number, row.at(column)) for row in rows]


def _has_commas_as_in_prose(path: Path, data: bytes, sheet: Sheet, encoding: str | None) -> bool:
    text = decode(data, path, encoding).text if sheet.is_text else ""
    return ", " in text and not re.search(r",(?! )|[;\t] *\S", text)


def _with_club(entry: Listed) -> str:
    """Return the name with as much of the club as there is room for."""
    room = max(3, MAX_NAME - len(entry.name) - 3)
    club = entry.club or ""
    if len(club) > room:
        club = f"{club[: room // 2]}…{club[len(club) - (room - 1) // 2 :]}"
    return f"{entry.name[: MAX_NAME - len(club) - 3].strip()} ({club})" if len(entry.name) <= MAX_NAME else entry.name


def _told_apart(entries: list[Listed]) -> list[Listed]:
    """Namesakes from different clubs get their club in their name."""
    clubs: dict[str, set[str]] = {}
    for entry in entries:
        clubs.setdefault(name_key(entry.name), set()).add(club_key(entry.club or ""))
    return [
        entry._replace(name=_with_club(entry))
        if club_key(entry.club or "") and len(clubs[name_key(entry.name)]) > 1
        else entry
        for entry in entries
    ]


def _start_number(text: str) -> str:
    found = number(text.rstrip("."))
    if text and not (found and 0 < found <= _HIGHEST_NUMBER):
        cause = _(
            "“{text}” is not a start number. If the column holds something else, give it another heading.",
            text=text[:40],
        )
        raise YatzyError("invalid_value", cause)
    return str(found or "")


def _checked(entries: list[Listed], sheet: Sheet) -> list[Listed]:
    """Return them with clean names and numbers, and one spelling of each club. Every bad line is named at once."""
    by_name: dict[str, Listed] = {}
    by_number: dict[str, Listed] = {}
    spellings: dict[str, str] = {}
    problems = []

    def spelt_once(text: str | None) -> str | None:
        return text and club_key(text) and spellings.setdefault(club_key(text), clean_name(text))

    for typed in entries:
        try:
            entry = Listed(
                typed.line,
                clean_name(typed.name),
                spelt_once(typed.club),
                spelt_once(typed.class_),
                _start_number(typed.number),
            )
            if (first := by_name.setdefault(name_key(entry.name), entry)) is not entry:
                cause = _(
                    "{name} is also on line {line}. Remove one, or tell them apart.", name=entry.name, line=first.line
                )
                raise YatzyError("duplicate_player", cause)
            if entry.number and (first := by_number.setdefault(entry.number, entry)) is not entry:
                cause = _(
                    "Start number {number} is also on line {line}. Change one.", number=entry.number, line=first.line
                )
                raise YatzyError("start_number_taken", cause)
        except YatzyError as error:
            problems.append(
                (error.code, f"{_('{place}, line {line}', place=sheet.title, line=typed.line)}: {error.message}")
            )
    if problems:
        raise YatzyError(problems[0][0], *(message for _code, message in problems))
    return list(by_name.values())


def read_entry_list(path: Path, notify: Callable[[str], None], encoding: str | None = None) -> list[Listed]:
    data = read_bytes(path, _MEGABYTES)
    sheets = read_sheets(path, data, encoding=encoding)
    sheet = min((sheet for sheet in sheets if sheet.rows), key=lambda sheet: sheet.hidden)
    rows = [row for row in sheet.rows if _name_columns(row) or not _is_remark(next(filter(None, row.cells)))]
    entries = _entries(path, rows, _has_commas_as_in_prose(path, data, sheet, encoding), notify) if rows else []
    if len(entries) > 1 and all(_NUMBERING.match(entry.name) for entry in entries):
        entries = [entry._replace(name=_NUMBERING.sub("", entry.name, 1)) for entry in entries]
    found = _checked(_told_apart([entry for entry in entries if entry.name]), sheet)
    if not found:
        raise YatzyError("no_players", _("{file} holds no names. Write one on each line.", file=path))
    if sheet.encoding:
        # The names with special letters come first, since they show whether the encoding is the right one.
        names = sorted((entry.name for entry in found), key=str.isascii)
        notify(f"{path}: {encoding_line(sheet.encoding)}")
        notify(f"{path}: {_('Players: {names}', names=listed(names))}")
    return found

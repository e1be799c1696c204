"""A tournament's entries, from a text file, a CSV file or a workbook."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.decoding import decode
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import read_bytes
from yatzy_cli.base.i18n import _, listed, plural
from yatzy_cli.core.names import MAX_NAME, clean_name, club_key, name_key
from yatzy_cli.exchange import words
from yatzy_cli.exchange.account import encoding_line
from yatzy_cli.exchange.cells import number
from yatzy_cli.exchange.formats.sheets import read_sheets
from yatzy_cli.exchange.grid import MAX_MEGABYTES, Row, Sheet

_NUMBERING = re.compile(r"[0-9]{1,4}[.)] +(?=\S)")


class Listed(NamedTuple):
    line: int
    name: str
    club: str = ""
    class_: str = ""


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


def _under_header(path: Path, header: Row, body: list[Row], notify: Callable[[str], None]) -> list[Listed]:
    names = _name_columns(header)
    if len(header.cells) == 1 and not names[0]:  # With one column, a comma is part of the name.
        return [Listed(row.number, ", ".join(filter(None, row.cells))) for row in body]
    meanings = [words.meaning_of("name_headings", text) for text in header.cells]
    club, class_ = (meanings.index(part) if part in meanings else None for part in ("club", "class"))
    columns = range(max(len(row.cells) for row in [header, *body]))
    unused = [
        header.at(at)[:40] or str(at + 1)
        for at in columns
        if at not in (*names, club, class_) and any(row.at(at) for row in body)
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
            + _("Those that are read are headed Name, Club and Class.")
        )
    return [
        Listed(row.number, " ".join(filter(None, map(row.at, names))), row.at(club), row.at(class_)) for row in body
    ]


def _entries(path: Path, rows: list[Row], commas_are_text: bool, notify: Callable[[str], None]) -> list[Listed]:
    for at, header in enumerate(rows[:20]):
        if _name_columns(header):
            return _under_header(path, header, [row for row in rows[at + 1 :] if row.cells != header.cells], notify)
    if any(words.meaning_of("name_headings", text) in ("club", "class") for text in rows[0].cells):
        raise YatzyError("no_players", _("{file} has no column of names. Head that column Name.", file=path))
    filled = [[text for text in row.cells if text] for row in rows]
    if len(rows) == 1:
        return [Listed(rows[0].number, text) for text in filled[0]]
    whole_lines = [Listed(row.number, ", ".join(texts)) for row, texts in zip(rows, filled, strict=True)]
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
    """As much of the club as there is room for."""
    room = max(3, MAX_NAME - len(entry.name) - 3)
    club = (
        entry.club
        if len(entry.club) <= room
        else f"{entry.club[: room // 2]}…{entry.club[len(entry.club) - (room - 1) // 2 :]}"
    )
    return f"{entry.name[: MAX_NAME - len(club) - 3].strip()} ({club})" if len(entry.name) <= MAX_NAME else entry.name


def _told_apart(entries: list[Listed]) -> list[Listed]:
    """Namesakes from different clubs get their club in their name."""
    clubs: dict[str, set[str]] = {}
    for each in entries:
        clubs.setdefault(name_key(each.name), set()).add(club_key(each.club))
    return [
        each._replace(name=_with_club(each)) if club_key(each.club) and len(clubs[name_key(each.name)]) > 1 else each
        for each in entries
    ]


def read_entry_list(path: Path, notify: Callable[[str], None], encoding: str | None = None) -> list[Listed]:
    data = read_bytes(path, MAX_MEGABYTES)
    sheets = read_sheets(path, data, encoding=encoding)
    sheet = min((sheet for sheet in sheets if sheet.rows), key=lambda sheet: sheet.hidden)
    rows = [row for row in sheet.rows if _name_columns(row) or not _is_remark(next(filter(None, row.cells)))]
    entries = _entries(path, rows, _has_commas_as_in_prose(path, data, sheet, encoding), notify) if rows else []
    if len(entries) > 1 and all(_NUMBERING.match(each.name) for each in entries):
        entries = [each._replace(name=_NUMBERING.sub("", each.name, 1)) for each in entries]
    found: dict[str, Listed] = {}
    spellings: dict[str, str] = {}  # the first of each club and class
    problems = []
    for line, name, club, class_ in _told_apart([each for each in entries if each.name]):
        try:
            if first := found.get(name_key(name)):
                raise YatzyError(
                    "duplicate_player",
                    _("{name} is also on line {line}. Remove one, or tell them apart.", name=name, line=first.line),
                )
            club, class_ = (
                club_key(text) and spellings.setdefault(club_key(text), clean_name(text)) for text in (club, class_)
            )
            found[name_key(name)] = Listed(line, clean_name(name), club, class_)
        except YatzyError as error:
            problems.append((error.code, f"{_('{place}, line {line}', place=sheet.title, line=line)}: {error.message}"))
    if problems:
        raise YatzyError(problems[0][0], *(message for _code, message in problems))
    if not found:
        raise YatzyError("no_players", _("{file} holds no names. Write one on each line.", file=path))
    if sheet.encoding:
        # The names with special letters come first, since they show whether the encoding is the right one.
        names = sorted((entry.name for entry in found.values()), key=str.isascii)
        notify(f"{path}: {encoding_line(sheet.encoding)}")
        notify(f"{path}: {_('Players: {names}', names=listed(names))}")
    return list(found.values())

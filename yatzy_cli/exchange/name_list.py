"""This module reads a tournament's entries from a text file, a CSV file or a workbook."""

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
from yatzy_cli.exchange.cells import amount, whole_number
from yatzy_cli.exchange.formats.any_format import read_sheets
from yatzy_cli.exchange.grid import Row, Sheet, widest

_HEADER_WITHIN = 20  # The header must be among so many rows.
_MEGABYTES = 5
_HIGHEST_NUMBER = 99_999
_NUMBERING = re.compile(r"[0-9]{1,4}[.)] +(?=\S)")


class ListedEntrant(NamedTuple):
    """This is one entrant, as a line of the file has them."""

    line: int
    name: str
    club: str | None = None  # It is None if the file has no such column.
    class_: str | None = None
    number: str = ""  # This is the start number, as it is written.

    def as_entry(self, player: Ref) -> Entry:
        return Entry(player, self.club, self.class_, int(self.number) if self.number else None)


def _name_columns(row: Row) -> list[int]:
    """Return the columns of the names if this row is a header, with that of the last names last. Else return none."""
    first_column_of: dict[str | None, int] = {}
    for column, text in enumerate(row.cells):
        meaning = "whole" if words.heading_meaning(text) == "player" else words.meaning_of("name_headings", text)
        first_column_of.setdefault(meaning, column)
    name_parts = ("first", "last") if "first" in first_column_of else ("whole", "last")
    return [first_column_of[part] for part in name_parts if part in first_column_of]


def _is_remark(text: str) -> bool:
    """Tell whether the text begins a comment, a ruled line, or a row of sums."""
    return text.startswith(("# ", "```", "---", "===")) or words.heading_meaning(text) == "total"


def _whole_line(row: Row) -> ListedEntrant:
    """Return the line as one name, which may be written "Holm, Anna". A date or a number after a comma is left out."""
    name, *rest = filter(None, row.cells)
    more = [text for text in rest if not (find_date(text) or amount(text))]
    return ListedEntrant(row.number, ", ".join([name, *more]))


def _column_headed(header: Row, meaning: str) -> int | None:
    """Return the first column whose heading has this meaning, or None."""
    for column, text in enumerate(header.cells):
        if words.meaning_of("name_headings", text) == meaning:
            return column
    return None


def _entries_under_header(
    path: Path, header: Row, body: list[Row], notify: Callable[[str], None]
) -> list[ListedEntrant]:
    """Return an entry for each row of the body, and tell `notify` of any columns that are not used."""
    name_columns = _name_columns(header)
    if len(header.cells) == 1:  # With one column, a comma is part of the name.
        return [_whole_line(row) for row in body]
    club_column = _column_headed(header, "club")
    class_column = _column_headed(header, "class")
    number_column = _column_headed(header, "number")
    used_columns = (*name_columns, club_column, class_column, number_column)
    unused_headings = []
    for column in range(widest([header, *body])):
        if column not in used_columns and any(row.at(column) for row in body):
            unused_headings.append(header.at(column)[:40] or str(column + 1))
    if unused_headings:
        notify(_unused_columns_notice(path, unused_headings))
    entries = []
    for row in body:
        name = " ".join(row.at(column) for column in name_columns if row.at(column))
        club = None if club_column is None else row.at(club_column)
        class_ = None if class_column is None else row.at(class_column)
        entries.append(ListedEntrant(row.number, name, club, class_, row.at(number_column)))
    return entries


def _unused_columns_notice(path: Path, headings: list[str]) -> str:
    notice = plural(
        "{file}: the column {columns} is not used.",
        "{file}: the columns {columns} are not used.",
        len(headings),
        file=path,
        columns=listed(headings),
    )
    return notice + " " + _("Those that are read are headed Name, Club, Class and Start number.")


def _read_entries(
    path: Path, rows: list[Row], commas_are_text: bool, notify: Callable[[str], None]
) -> list[ListedEntrant]:
    """Return the entries as they are written, whether the rows have a header or not."""
    for position, header in enumerate(rows[:_HEADER_WITHIN]):
        if _name_columns(header):
            body = [row for row in rows[position + 1 :] if row.cells != header.cells]
            return _entries_under_header(path, header, body, notify)
    if any(words.meaning_of("name_headings", text) in ("club", "class") for text in rows[0].cells):
        raise YatzyError("no_players", _("{file} has no column of names. Head that column Name.", file=path))
    return _entries_without_header(path, rows, commas_are_text, notify)


def _entries_without_header(
    path: Path, rows: list[Row], commas_are_text: bool, notify: Callable[[str], None]
) -> list[ListedEntrant]:
    """Return the names in a lone row's cells, or one for each whole line, or those in one column.

    `commas_are_text` says that the file's commas look like those in "Holm, Anna", and so may part no columns.
    """
    if len(rows) == 1:
        return [ListedEntrant(rows[0].number, text) for text in rows[0].cells if text and not find_date(text)]
    whole_lines = [_whole_line(row) for row in rows]
    rows_with_several_texts = sum(row.count_filled() > 1 for row in rows)
    if 2 * rows_with_several_texts <= len(rows):
        return whole_lines
    column = _first_column_of_words(rows)
    if commas_are_text and column == 0:
        notice = _(
            "Each line of {file} is taken as one name, such as “{name}”. For columns, add a heading: Name, Club.",
            file=path,
            name=whole_lines[0].name[:60],
        )
        notify(notice)
        return whole_lines
    notice = _(
        "{file} has no heading such as Name, so the names are taken from column {column}.", file=path, column=column + 1
    )
    notify(notice + " " + _("The other columns are not used."))
    return [ListedEntrant(row.number, row.at(column)) for row in rows]


def _first_column_of_words(rows: list[Row]) -> int:
    """Return the first column that has words in most rows, or else 0. A numbered list has its names there."""
    for column in range(len(rows[-1].cells)):
        texts = [row.at(column) for row in rows]
        wordy_texts = [text for text in texts if text and whole_number(text.rstrip(".")) is None]
        if 2 * len(wordy_texts) > len(rows):
            return column
    return 0


def _has_commas_as_in_prose(path: Path, data: bytes, sheet: Sheet, encoding: str | None) -> bool:
    """Tell whether the file is a text that has commas, each with a space after it, and no other separators."""
    if not sheet.is_text:
        return False
    text = decode(data, path, encoding).text
    return ", " in text and not re.search(r",(?! )|[;\t] *\S", text)


def _name_with_club(entry: ListedEntrant) -> str:
    """Return the name with as much of the club, in brackets, as there is room for."""
    if len(entry.name) > MAX_NAME:
        return entry.name
    room_for_both = MAX_NAME - len(" ()")
    room_for_club = max(3, room_for_both - len(entry.name))
    club = entry.club or ""
    if len(club) > room_for_club:
        start_length = room_for_club // 2
        end_length = (room_for_club - 1) // 2
        club = f"{club[:start_length]}…{club[-end_length:]}"
    name = entry.name[: room_for_both - len(club)].strip()
    return f"{name} ({club})"


def _tell_namesakes_apart(entries: list[ListedEntrant]) -> list[ListedEntrant]:
    """Return the entries, in which namesakes from different clubs have their club in their name."""
    clubs_by_name: dict[str, set[str]] = {}
    for entry in entries:
        clubs = clubs_by_name.setdefault(name_key(entry.name), set())
        clubs.add(club_key(entry.club or ""))
    told_apart = []
    for entry in entries:
        has_namesake_elsewhere = len(clubs_by_name[name_key(entry.name)]) > 1
        if has_namesake_elsewhere and club_key(entry.club or ""):
            entry = entry._replace(name=_name_with_club(entry))
        told_apart.append(entry)
    return told_apart


def _clean_start_number(text: str) -> str:
    """Return the start number in plain digits, or "" for an empty text. Refuse anything else."""
    if not text:
        return ""
    number = whole_number(text.rstrip("."))
    if number is None or not 0 < number <= _HIGHEST_NUMBER:
        cause = _(
            "“{text}” is not a start number. If the column holds something else, give it another heading.",
            text=text[:40],
        )
        raise YatzyError("invalid_value", cause)
    return str(number)


def _first_spelling(text: str | None, spellings: dict[str, str]) -> str | None:
    """Return a club or a class as it was first spelt, which `spellings` remembers. A dash alone gives ""."""
    if not text:
        return text
    key = club_key(text)
    if not key:
        return ""
    return spellings.setdefault(key, clean_name(text))


def _claim_name_and_number(
    entry: ListedEntrant, by_name: dict[str, ListedEntrant], by_number: dict[str, ListedEntrant]
) -> None:
    """Put the entry under its name and its start number, and refuse it if an earlier one has either."""
    first = by_name.setdefault(name_key(entry.name), entry)
    if first is not entry:
        cause = _("{name} is also on line {line}. Remove one, or tell them apart.", name=entry.name, line=first.line)
        raise YatzyError("duplicate_player", cause)
    if not entry.number:
        return
    first = by_number.setdefault(entry.number, entry)
    if first is not entry:
        cause = _("Start number {number} is also on line {line}. Change one.", number=entry.number, line=first.line)
        raise YatzyError("start_number_taken", cause)


def _check_entries(entries: list[ListedEntrant], sheet: Sheet) -> list[ListedEntrant]:
    """Return the entries with clean names and numbers, and one spelling of each club.

    Every bad line is named at once, in one error.
    """
    by_name: dict[str, ListedEntrant] = {}
    by_number: dict[str, ListedEntrant] = {}
    spellings: dict[str, str] = {}
    codes = []
    messages = []
    for written in entries:
        try:
            entry = ListedEntrant(
                written.line,
                clean_name(written.name),
                _first_spelling(written.club, spellings),
                _first_spelling(written.class_, spellings),
                _clean_start_number(written.number),
            )
            _claim_name_and_number(entry, by_name, by_number)
        except YatzyError as error:
            place = _("{place}, line {line}", place=sheet.title, line=written.line)
            codes.append(error.code)
            messages.append(f"{place}: {error.message}")
    if messages:
        raise YatzyError(codes[0], *messages)
    return list(by_name.values())


def read_entry_list(path: Path, notify: Callable[[str], None], encoding: str | None = None) -> list[ListedEntrant]:
    """Return the file's entries, and refuse a file that has none. `notify` is told how the file was understood."""
    data = read_bytes(path, _MEGABYTES)
    sheets = [sheet for sheet in read_sheets(path, data, encoding=encoding) if sheet.rows]
    visible_sheets = [sheet for sheet in sheets if not sheet.hidden]
    sheet = visible_sheets[0] if visible_sheets else sheets[0]
    rows = [row for row in sheet.rows if _name_columns(row) or not _is_remark(row.first_text())]
    entries = []
    if rows:
        commas_are_text = _has_commas_as_in_prose(path, data, sheet, encoding)
        entries = _read_entries(path, rows, commas_are_text, notify)
    if len(entries) > 1 and all(_NUMBERING.match(entry.name) for entry in entries):
        entries = [entry._replace(name=_NUMBERING.sub("", entry.name, count=1)) for entry in entries]
    named_entries = [entry for entry in entries if entry.name]
    entries = _check_entries(_tell_namesakes_apart(named_entries), sheet)
    if not entries:
        raise YatzyError("no_players", _("{file} holds no names. Write one on each line.", file=path))
    if sheet.encoding:
        # The names with special letters come first, since they show whether the encoding is the right one.
        names = sorted((entry.name for entry in entries), key=str.isascii)
        notify(f"{path}: {encoding_line(sheet.encoding)}")
        players = _("Players: {names}", names=listed(names))
        notify(f"{path}: {players}")
    return entries

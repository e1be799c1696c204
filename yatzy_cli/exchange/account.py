"""This module tells how a file was read: what each part of it was taken for, and what was not used."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.i18n import _, listed, plural, speaking, translatable
from yatzy_cli.core.rules.ruleset import Field
from yatzy_cli.exchange.grid import UNSAVED, Row, Sheet, column_letters, widest
from yatzy_cli.exchange.words import label_key

LAYOUTS = {
    "results": translatable("a row for each player in each game"),
    "wide": translatable("a row for each game, and a column for each player"),
    "pairs": translatable("a row for each game, with names and scores in pairs"),
    "across": translatable("players down, and games across"),
    "cards": translatable("a column for each box"),
    "boxes": translatable("a row for each box"),
    "paper": translatable("the paper sheet, with fields down and players across"),
    "export": translatable("a table that yatzy has exported"),
}
_ROLES = {
    "date": translatable("Dates"),
    "game": translatable("Games"),
    "player": translatable("Names"),
    "players": translatable("Players"),
    "field": translatable("Fields"),
    "column": translatable("Columns"),
    "dice": translatable("Dice"),
    "points": translatable("Points"),
    "boxes": translatable("Boxes"),
    "column_totals": translatable("Column totals"),
    "total": translatable("Totals"),
    "sums": translatable("Sums that are checked"),
    "absence": translatable("Did not play"),
}
_LONGEST_QUOTE = 30
_MOST_BOXES_LISTED = 24
_MOST_PARTS_LISTED = 8
_MOST_ROWS_LISTED = 6


def quoted(text: str) -> str:
    """Return the text in quotation marks, cut short if it is long."""
    if len(text) > _LONGEST_QUOTE:
        text = f"{text[:_LONGEST_QUOTE]}…"
    return _("“{text}”", text=text)


class Part(NamedTuple):
    """This names something in a file, such as a column or a row."""

    shown: str  # This is in the user's language.
    for_scripts: str  # This is for JSON, which has it in English whatever the language.

    @staticmethod
    def worded(describe: Callable[..., str], *arguments: object) -> "Part":
        """Return the part that `describe(*arguments)` names, by calling it in both languages."""
        with speaking("en"):
            for_scripts = describe(*arguments)
        return Part(describe(*arguments), for_scripts)


def _box_name(label: str, field: Field) -> str:
    """Return the field's name, after the file's label for it if that is another."""
    if label_key(label) in (label_key(field.name), label_key(field.id)):
        return field.name
    return f"{quoted(label)} ({field.name})"


def _without_repeats(lists: Iterable[Iterable[Part]]) -> list[Part]:
    """Return the parts of all the lists in order, each once."""
    return list(dict.fromkeys(chain.from_iterable(lists)))


def _shown(parts: Iterable[Part]) -> list[str]:
    return [part.shown for part in parts]


def _for_scripts(parts: Iterable[Part]) -> list[str]:
    return [part.for_scripts for part in parts]


def column_name(header: Row, column: int) -> str:
    """Return the column's heading in quotation marks, or its letters if it has none."""
    if heading := header.at(column):
        return quoted(heading)
    return _("column {column}", column=column_letters(column))


def _row_name(row: Row) -> str:
    """Return the row's first text in quotation marks, or the row's number if that text is only digits."""
    start = row.first_text().replace(UNSAVED, "=")
    return _("row {row}", row=row.number) if start.isdigit() else quoted(start)


def encoding_line(encoding: str) -> str:
    return _("Encoding: {encoding} (--encoding sets another)", encoding=encoding)


class Account:
    """This collects what the parts of one sheet were taken for.

    A row that no layout uses is reported, so none can be dropped in silence.
    """

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        # A dict whose values are None is a set that keeps its order.
        self.taken: dict[str, dict[Part, None]] = {role: {} for role in _ROLES}
        self.unused_columns: dict[Part, None] = {}
        self._used_rows: set[int] = set()
        self._reasons: dict[int, str] = {}  # They say why columns are left out, and are not yet translated.

    def take(self, role: str, *parts: Part) -> None:
        """Note that the parts were taken for this role, which is a key of _ROLES."""
        self.taken[role].update(dict.fromkeys(parts))

    def take_players(self, names: Iterable[str]) -> None:
        self.take("players", *(Part(name, name) for name in names))

    def take_box(self, label: str, field: Field) -> None:
        self.take("boxes", Part.worded(_box_name, label, field))

    def leave_out(self, column: int, reason: str) -> None:
        """Note why a column is left out, for `take_table` to say."""
        self._reasons[column] = reason

    def use_rows(self, rows: Iterable[Row]) -> None:
        self._used_rows.update(row.number for row in rows)

    def take_table(self, header: Row, rows: Sequence[Row], roles: Mapping[int | None, str]) -> None:
        """Note that the rows are used, and what each column was taken for. `roles` is by column.

        A column whose role is "" is used, and is told of in another way. One that has no role is noted as unused.
        """
        self.use_rows([header, *rows])
        for column in range(widest(rows)):
            if role := roles.get(column):
                self.take(role, Part.worded(column_name, header, column))
            elif column not in roles and any(row.at(column) for row in rows):
                part = Part.worded(column_name, header, column)
                if reason := self._reasons.pop(column, None):
                    part = part._replace(shown=f"{part.shown} ({_(reason)})")
                self.unused_columns[part] = None

    def unused_rows(self) -> list[Part]:
        return [Part.worded(_row_name, row) for row in self.sheet.rows if row.number not in self._used_rows]


class Reading(NamedTuple):
    """This tells how all the sheets of a file that have one layout were read."""

    file: Path
    layout: str  # This is a key of LAYOUTS.
    sheets: list[str]
    games: int
    taken: dict[str, list[Part]]  # It is by role.
    unused_columns: list[Part]
    unused_rows: list[Part]  # Each is named by how it begins.
    encoding: str | None  # It is given for a text that is not UTF-8.

    @classmethod
    def from_accounts(cls, layout: str, accounts: Sequence[Account], games: int) -> "Reading":
        taken = {}
        for role in _ROLES:
            if parts := _without_repeats(account.taken[role] for account in accounts):
                taken[role] = parts
        first_sheet = accounts[0].sheet
        return cls(
            file=first_sheet.file,
            layout=layout,
            sheets=[account.sheet.name for account in accounts if not account.sheet.is_text],
            games=games,
            taken=taken,
            unused_columns=_without_repeats(account.unused_columns for account in accounts),
            unused_rows=[row for account in accounts for row in account.unused_rows()],
            encoding=first_sheet.encoding,
        )

    def document(self) -> dict[str, object]:
        """Return the fields by their names, as --json prints them."""
        return self._asdict() | {
            "file": str(self.file),
            "taken": {role: _for_scripts(parts) for role, parts in self.taken.items()},
            "unused_columns": _for_scripts(self.unused_columns),
            "unused_rows": _for_scripts(self.unused_rows),
        }

    def lines(self) -> list[str]:
        """Return a title, and indented under it what was taken for each role and what was not used."""
        title = self._title()
        details = []
        if self.encoding:
            details.append(encoding_line(self.encoding))
        for role, parts in self.taken.items():
            most = _MOST_BOXES_LISTED if role == "boxes" else _MOST_PARTS_LISTED
            details.append(f"{_(_ROLES[role])}: {listed(_shown(parts), most)}")
        if self.unused_columns:
            columns = listed(_shown(self.unused_columns), _MOST_PARTS_LISTED)
            details.append(_("Columns that are not used: {columns}", columns=columns))
        if self.unused_rows:
            count = len(self.unused_rows)
            distinct_names = dict.fromkeys(_shown(self.unused_rows))
            rows = listed(distinct_names, _MOST_ROWS_LISTED)
            details.append(
                plural("{count} row is not used: {rows}", "{count} rows are not used: {rows}", count, rows=rows)
            )
        return [title, *(f"  {detail}" for detail in details)]

    def _title(self) -> str:
        place = str(self.file)
        if self.sheets:
            sheets = plural("sheet {name}", "{count} sheets", len(self.sheets), name=quoted(self.sheets[0]))
            place = f"{place}, {sheets}"
        return plural(
            "{place}: {count} game, read as {layout}.",
            "{place}: {count} games, read as {layout}.",
            self.games,
            place=place,
            layout=_(LAYOUTS[self.layout]),
        )

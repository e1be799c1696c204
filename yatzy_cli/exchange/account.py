"""How a file was read: what each part was taken for, and what was not used."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.i18n import _, listed, plural, speaking, translatable
from yatzy_cli.core.rules.ruleset import Field
from yatzy_cli.exchange.grid import UNSAVED, Row, Sheet, letters
from yatzy_cli.exchange.words import key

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


def quoted(text: str) -> str:
    return _("“{text}”", text=text if len(text) <= 30 else f"{text[:30]}…")


class Part(NamedTuple):
    """Something in a file, as people are told of it. JSON has it in English, whatever the language."""

    shown: str
    for_scripts: str

    @staticmethod
    def worded(word: Callable[..., str], *arguments: object) -> "Part":
        with speaking("en"):
            for_scripts = word(*arguments)
        return Part(word(*arguments), for_scripts)


def _box_name(label: str, field: Field) -> str:
    is_plain = key(label) in map(key, (field.name, field.id))
    return field.name if is_plain else f"{quoted(label)} ({field.name})"


def _shown(parts: Iterable[Part]) -> list[str]:
    return [part.shown for part in parts]


def _for_scripts(parts: Iterable[Part]) -> list[str]:
    return [part.for_scripts for part in parts]


def column_name(header: Row, column: int) -> str:
    return quoted(header.at(column)) if header.at(column) else _("column {column}", column=letters(column))


def _row_name(row: Row) -> str:
    start = next(filter(None, row.cells)).replace(UNSAVED, "=")
    return _("row {row}", row=row.number) if start.isdigit() else quoted(start)


def encoding_line(encoding: str) -> str:
    return _("Encoding: {encoding} (--encoding sets another)", encoding=encoding)


class Account:
    """Of one sheet. A row that no layout takes is reported, so none can be dropped in silence."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.taken: dict[str, dict[Part, None]] = {role: {} for role in _ROLES}
        self.unused_columns: dict[Part, None] = {}
        self._used_rows: set[int] = set()
        self._reasons: dict[int, str] = {}  # They say why columns are left out, and are not yet translated.

    def take(self, role: str, *parts: Part) -> None:
        self.taken[role].update(dict.fromkeys(parts))

    def take_players(self, names: Iterable[str]) -> None:
        self.take("players", *(Part(name, name) for name in names))

    def take_box(self, label: str, field: Field) -> None:
        self.take("boxes", Part.worded(_box_name, label, field))

    def leave_out(self, column: int, reason: str) -> None:
        self._reasons[column] = reason

    def use(self, rows: Iterable[Row]) -> None:
        self._used_rows.update(row.number for row in rows)

    def table(self, header: Row, rows: Sequence[Row], roles: Mapping[int | None, str]) -> None:
        """A column whose role is empty is used, and is told of in another way."""
        self.use([header, *rows])
        for column in range(max((len(row.cells) for row in rows), default=0)):
            if roles.get(column):
                self.take(roles[column], Part.worded(column_name, header, column))
            elif column not in roles and any(row.at(column) for row in rows):
                part = Part.worded(column_name, header, column)
                if reason := self._reasons.pop(column, None):
                    part = part._replace(shown=f"{part.shown} ({_(reason)})")
                self.unused_columns[part] = None

    def unused_rows(self) -> list[Part]:
        rows = (row for row in self.sheet.rows if row.number not in self._used_rows)
        return [Part.worded(_row_name, row) for row in rows]


class Reading(NamedTuple):
    """Of all the sheets of a file that have one layout."""

    file: Path
    layout: str
    sheets: list[str]
    games: int
    taken: dict[str, list[Part]]  # It is by role.
    unused_columns: list[Part]
    unused_rows: list[Part]  # Each is named by how it begins.
    encoding: str | None  # It is given for a text that is not UTF-8.

    @classmethod
    def of(cls, layout: str, accounts: Sequence[Account], games: int) -> "Reading":
        def merged(lists: Iterable[Iterable[Part]]) -> list[Part]:
            return list(dict.fromkeys(name for names in lists for name in names))

        taken = {role: names for role in _ROLES if (names := merged(account.taken[role] for account in accounts))}
        columns = merged(account.unused_columns for account in accounts)
        rows = [row for account in accounts for row in account.unused_rows()]
        sheets = [account.sheet.name for account in accounts if not account.sheet.is_text]
        return cls(accounts[0].sheet.file, layout, sheets, games, taken, columns, rows, accounts[0].sheet.encoding)

    def document(self) -> dict[str, object]:
        return self._asdict() | {
            "file": str(self.file),
            "taken": {role: _for_scripts(parts) for role, parts in self.taken.items()},
            "unused_columns": _for_scripts(self.unused_columns),
            "unused_rows": _for_scripts(self.unused_rows),
        }

    def lines(self) -> list[str]:
        count = len(self.sheets)
        sheets = plural("sheet {name}", "{count} sheets", count, name=quoted(self.sheets[0])) if count else ""
        title = plural(
            "{place}: {count} game, read as {layout}.",
            "{place}: {count} games, read as {layout}.",
            self.games,
            place=", ".join(filter(None, (str(self.file), sheets))),
            layout=_(LAYOUTS[self.layout]),
        )
        parts = [
            f"{_(_ROLES[role])}: {listed(_shown(names), 24 if role == 'boxes' else 8)}"
            for role, names in self.taken.items()
        ]
        if self.encoding:
            parts.insert(0, encoding_line(self.encoding))
        if self.unused_columns:
            parts.append(_("Columns that are not used: {columns}", columns=listed(_shown(self.unused_columns), 8)))
        if rows := self.unused_rows:
            parts.append(
                plural(
                    "{count} row is not used: {rows}",
                    "{count} rows are not used: {rows}",
                    len(rows),
                    rows=listed(dict.fromkeys(_shown(rows)), 6),
                )
            )
        return [title, *(f"  {part}" for part in parts)]

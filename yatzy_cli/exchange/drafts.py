"""This module holds a draft, which is a game as it is read from a table, before it has a place in a store.

A player's *seat* is their place in the game's order, from 0. The *repeat bonus* is paid for extra Yatzys.
"""

import contextlib
import datetime
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.game.entries import AnyEntry, Left, PaperResult, Recorded, RepeatStated, Scored
from yatzy_cli.core.game.facts import MAX_PLAYERS, Game
from yatzy_cli.core.game.totals import checked_result
from yatzy_cli.core.names import Ref, clean_name, name_key
from yatzy_cli.core.notation.dates import WrittenDate, counted_from_1900, date_in_name, find_date, month_alone
from yatzy_cli.core.rules.ruleset import Field, Rules
from yatzy_cli.exchange.cells import is_absence, required_number, summands, whole_number
from yatzy_cli.exchange.grid import Row, Sheet
from yatzy_cli.exchange.notes import Note
from yatzy_cli.exchange.questions import map_flag


@lru_cache(maxsize=20_000)
def _score_entry(seat: int, field: str, column: int, points: int, throws: tuple[str, ...]) -> Scored:
    """Return an entry that is shared between games, which keeps a large import small."""
    return Scored(seat, field, column, points, throws)


def wrong_columns_error(rules: Rules, columns_in_file: int) -> YatzyError:
    message = plural(
        "The rules have {count} column and the file has {found}. Give the right --rules or --columns.",
        "The rules have {count} columns and the file has {found}. Give the right --rules or --columns.",
        rules.columns,
        found=columns_in_file,
    )
    return YatzyError("wrong_column_count", message)


def unnamed_scores_error() -> YatzyError:
    return YatzyError("invalid_name", _("These scores have no name over them. Write the player's name there."))


class PlacedDate(NamedTuple):
    written: WrittenDate
    place: str  # This says in words where in the file the date stands.


class Draft:
    def __init__(self, sheet: Sheet, where: str, rules: Rules) -> None:
        self.sheet = sheet
        self.where = where  # This says in words where in the file the game begins.
        self.rules = rules
        self.written_date: PlacedDate | None = None
        self.date: datetime.date | None = None  # It is set once the file's order of day and month is known.
        self.league: str | None = None
        self.uid: str | None = None
        self.names: dict[str, str] = {}  # These are the players' names by their keys, in seat order.
        self.scores: list[Scored | RepeatStated] = []  # These are for players whose boxes are given.
        self.results: list[PaperResult] = []  # These are for players of whom only the totals are given.
        self.left: list[int] = []  # These are the seats of those who left the game.
        self.month: datetime.date | None = None  # It is given where only the month is written.
        self.problems: list[Note] = []
        self.warnings: list[Note] = []
        self.unknown_labels: list[str] = []
        self.missing_fields: Sequence[Field] = rules.fields  # The unknown labels may stand for these.

    @property
    def valid(self) -> bool:
        return not (self.problems or self.unknown_labels)

    @contextlib.contextmanager
    def checking(self, row: Row, column: int | None = None) -> Iterator[None]:
        """Make a YatzyError inside the block one of the game's problems, so that all are reported in one go."""
        try:
            yield
        except YatzyError as error:
            self.refuse(row, column, error)

    def refuse(self, row: Row | None, column: int | None, error: YatzyError) -> None:
        """Add the error to the game's problems: at a cell, at a row, or with no row at the game's own place."""
        where = self.sheet.where(row, column) if row else self.where
        self.problems.append(Note(error.code, where, " ".join(error.message.splitlines())))

    def read_date(self, row: Row, column: int | None) -> None:
        """Take the game's date or month from a cell. With no column for dates, the sheet's name may have one."""
        text = self.sheet.shown(row, column)
        if self.sheet.counts_from_1904:
            text = counted_from_1900(text)
        if column is None and (date := date_in_name(self.sheet.name)):
            self.written_date = PlacedDate(date, self.sheet.title)
        elif date := find_date(text, bare_numbers=True):
            self.written_date = PlacedDate(date, self.sheet.where(row, column))
        elif month := month_alone(text):
            self.month = month
        elif not is_absence(text) and text != "?":
            problem = _("“{text}” is not a date. Write it as 2026-12-24.", text=text[:40])
            if not re.search("[0-9]{2}", text):
                problem += " " + _("If it is no game: {flags}", flags=map_flag(text[:40], "skip"))
            self.refuse(row, column, YatzyError("invalid_date", problem))

    def take_seat(self, name: str, *, again: bool = False) -> int:
        """Seat a player, and return the seat, from 0. A player who has one already is refused, unless `again`."""
        name = clean_name(name)
        key = name_key(name)
        if key in self.names:
            if not again:
                raise YatzyError("duplicate_player", _("{name} is in this game twice.", name=name))
            return list(self.names).index(key)
        if len(self.names) == MAX_PLAYERS:
            raise YatzyError("too_many_players", _("A game takes at most {limit} players.", limit=MAX_PLAYERS))
        self.names[key] = name
        return len(self.names) - 1

    def add_score(self, seat: int, field: str, column: int, points: int, throws: tuple[str, ...] = ()) -> None:
        self.scores.append(_score_entry(seat, field, column, points, throws))

    def state_repeat_bonus(self, seat: int, points: int) -> None:
        if points:
            self.scores.append(RepeatStated(seat, points))

    def record(self, seat: int, row: Row, columns: list[int], total_column: int | None) -> None:
        """Record a result from the cells of a row: the column totals if they are there, or else the total.

        `columns` are where the row has the totals of the card's columns. Totals that are incomplete or impossible are
        refused. A written total that is not their sum gives a warning.
        """
        count = self.rules.columns
        parts = [row.at(column) for column in columns]
        if not any(parts[count:]):
            parts = parts[:count]
        if not any(parts):
            parts = summands(row.at(total_column))
        elif len(parts) != count:
            raise wrong_columns_error(self.rules, len(parts))
        elif not all(parts):
            raise YatzyError("invalid_value", _("A column's total is missing. Give them all, or the total alone."))
        numbers = tuple(map(required_number, parts))
        name = list(self.names.values())[seat]
        totals = checked_result(self.rules, name, numbers)
        self.results.append(PaperResult(seat, totals))
        written = whole_number(row.at(total_column))
        if written is not None and written != sum(numbers):
            self.warn_of_wrong_sum(row, total_column, written, sum(numbers))

    def record_side_by_side(self, seat: int, row: Row, columns: list[int]) -> None:
        """Record a result from cells side by side: the total, the column totals, or those and then the total."""
        if len(columns) == 1:
            self.record(seat, row, [], total_column=columns[0])
        elif len(columns) == self.rules.columns + 1:
            self.record(seat, row, columns[:-1], total_column=columns[-1])
        else:
            self.record(seat, row, columns, total_column=None)

    def warn(self, kind: str, where: str, warning: str) -> None:
        self.warnings.append(Note(kind, where, warning))

    def warn_of_no_score(self, row: Row, name: str) -> None:
        self.warn("no_score", self.sheet.where(row), _("{name} has no score, and is left out.", name=name[:40]))

    def warn_of_wrong_sum(self, row: Row, column: int | None, written: int, counted: int) -> None:
        warning = _(
            "the sum says {written}, but its parts add up to {counted}, which is used.",
            written=written,
            counted=counted,
        )
        self.warn("wrong_sum", self.sheet.where(row, column), warning)

    def game(self) -> Game:
        """Return the game, with the keys of their names for its players' ids, and no id of its own."""
        entries: list[AnyEntry] = list(self.scores)
        if self.results:
            entries.append(Recorded(results=tuple(self.results)))
        entries += (Left(seat=seat) for seat in self.left)
        players = tuple(Ref(key, name) for key, name in self.names.items())
        return Game(0, self.uid or "", self.date, self.rules, players, tuple(entries))

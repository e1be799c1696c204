"""A game as it is read from a table, before it has a place in a store."""

import contextlib
import datetime
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.game.entries import AnyEntry, Left, PaperResult, Recorded, RepeatStated, Scored
from yatzy_cli.core.game.facts import MAX_PLAYERS, Game
from yatzy_cli.core.game.totals import checked_result
from yatzy_cli.core.names import Ref, clean_name, name_key
from yatzy_cli.core.notation.dates import WrittenDate, counted_from_1900, date_in_name, find_date, month_alone
from yatzy_cli.core.rules.ruleset import Field, Rules
from yatzy_cli.exchange.cells import is_absence, number, required_number, summands
from yatzy_cli.exchange.grid import Row, Sheet
from yatzy_cli.exchange.notes import Note
from yatzy_cli.exchange.questions import map_flag


@lru_cache(maxsize=20_000)
def _score_entry(seat: int, field: str, column: int, points: int, throws: tuple[str, ...]) -> Scored:
    """Return an entry that is shared between games, which keeps a large import small."""
    return Scored(seat, field, column, points, throws)


def wrong_columns(rules: Rules, found: int) -> YatzyError:
    message = plural(
        "The rules have {count} column and the file has {found}. Give the right --rules or --columns.",
        "The rules have {count} columns and the file has {found}. Give the right --rules or --columns.",
        rules.columns,
        found=found,
    )
    return YatzyError("wrong_column_count", message)


def unnamed() -> YatzyError:
    return YatzyError("invalid_name", _("These scores have no name over them. Write the player's name there."))


class Draft:
    def __init__(self, sheet: Sheet, where: str, rules: Rules) -> None:
        self.sheet = sheet
        self.where = where
        self.rules = rules
        self.written_date: tuple[WrittenDate, str] | None = None  # It comes with the place where it stands.
        self.date: datetime.date | None = None
        self.league: str | None = None
        self.uid: str | None = None
        self.names: dict[str, str] = {}  # It is by their keys, in seat order.
        self.scores: list[Scored | RepeatStated] = []
        self.results: list[PaperResult] = []
        self.left: list[int] = []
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
        """A refusal inside becomes one of the game's problems, so that all are reported in one go."""
        try:
            yield
        except YatzyError as error:
            self.refuse(row, column, error)

    def refuse(self, row: Row | None, column: int | None, error: YatzyError) -> None:
        where = self.sheet.where(row, column) if row else self.where
        self.problems.append(Note(error.code, where, " ".join(error.message.splitlines())))

    def read_date(self, row: Row, column: int | None) -> None:
        """With no column for dates, the sheet's name may have one."""
        text = self.sheet.shown(row, column)
        if self.sheet.counts_from_1904:
            text = counted_from_1900(text)
        if column is None and (date := date_in_name(self.sheet.name)):
            self.written_date = date, self.sheet.title
        elif date := find_date(text, bare_numbers=True):
            self.written_date = date, self.sheet.where(row, column)
        elif month := month_alone(text):
            self.month = month
        elif not is_absence(text) and text != "?":
            problem = _("“{text}” is not a date. Write it as 2026-12-24.", text=text[:40])
            if not re.search("[0-9]{2}", text):
                problem += " " + _("If it is no game: {flags}", flags=map_flag(text[:40], "skip"))
            self.refuse(row, column, YatzyError("invalid_date", problem))

    def seat(self, name: str, *, again: bool = False) -> int:
        """Return a player's seat. Unless `again`, they must not have one yet."""
        if (key := name_key(name := clean_name(name))) in self.names:
            if not again:
                raise YatzyError("duplicate_player", _("{name} is in this game twice.", name=name))
            return list(self.names).index(key)
        if len(self.names) == MAX_PLAYERS:
            raise YatzyError("too_many_players", _("A game takes at most {limit} players.", limit=MAX_PLAYERS))
        self.names[key] = name
        return len(self.names) - 1

    def score(self, seat: int, field: str, column: int, points: int, throws: tuple[str, ...] = ()) -> None:
        self.scores.append(_score_entry(seat, field, column, points, throws))

    def state_repeat_bonus(self, seat: int, points: int) -> None:
        if points:
            self.scores.append(RepeatStated(seat, points))

    def record(self, seat: int, row: Row, columns: list[int], total: int | None) -> None:
        """Record a result from the cells of a row: the column totals if they are there, or else the total."""
        parts = [row.at(column) for column in columns]
        parts = parts if any(parts[self.rules.columns :]) else parts[: self.rules.columns]
        if any(parts) and len(parts) != self.rules.columns:
            raise wrong_columns(self.rules, len(parts))
        if any(parts) and not all(parts):
            raise YatzyError("invalid_value", _("A column's total is missing. Give them all, or the total alone."))
        numbers = tuple(map(required_number, parts if any(parts) else summands(row.at(total))))
        self.results.append(PaperResult(seat, checked_result(self.rules, list(self.names.values())[seat], numbers)))
        if (written := number(row.at(total))) is not None and written != sum(numbers):
            self.disagree(row, total, written, sum(numbers))

    def record_from(self, seat: int, row: Row, columns: list[int]) -> None:
        """Record a result from cells side by side: the total, the column totals, or those and then the total."""
        count = self.rules.columns
        parts = columns[:count] if len(columns) == count + 1 else columns
        self.record(
            seat, row, parts if len(columns) > 1 else [], columns[-1] if len(columns) in (1, count + 1) else None
        )

    def warn(self, kind: str, where: str, warning: str) -> None:
        self.warnings.append(Note(kind, where, warning))

    def warn_of_no_score(self, row: Row, name: str) -> None:
        self.warn("no_score", self.sheet.where(row), _("{name} has no score, and is left out.", name=name[:40]))

    def disagree(self, row: Row, column: int | None, written: int, counted: int) -> None:
        warning = _(
            "the sum says {written}, but its parts add up to {counted}, which is used.",
            written=written,
            counted=counted,
        )
        self.warn("wrong_sum", self.sheet.where(row, column), warning)

    def game(self) -> Game:
        """Return the game, with names for its players' ids, and no id of its own."""
        recorded = [Recorded(results=tuple(self.results))] if self.results else []
        entries: tuple[AnyEntry, ...] = (*self.scores, *recorded, *(Left(seat=seat) for seat in self.left))
        return Game(0, self.uid or "", self.date, self.rules, tuple(Ref(*pair) for pair in self.names.items()), entries)

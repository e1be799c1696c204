"""A table's header, and what the columns under it hold."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from yatzy_cli.core.game.totals import highest_column
from yatzy_cli.core.notation.dates import find_date
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import amount, is_absence, number
from yatzy_cli.exchange.grid import Row, Sheet, column_of, letters
from yatzy_cli.exchange.series import HIGHEST_BOX, Series, highest_of, kind_of
from yatzy_cli.exchange.words import Labels

HEADER_WITHIN = 60  # The header must be among so many rows.
_SAMPLE = 200  # A layout is told by so many rows.
_FOOTERS = {"total", "points", "summary", "skip"}
_WIDEST = 2000  # No more columns than this are looked at for that.


class Header:
    """A row, read as if it were the header. `position` is that of the next row."""

    def __init__(self, sheet: Sheet, labels: Labels, row: Row, position: int) -> None:
        self.sheet = sheet
        self.labels = labels
        self.row = row
        self.position = position
        self._lettered = by_letter(sheet, labels)
        self._profiles: dict[int, Series] = {}
        self.mapped = {at: role for at, text in enumerate(row.cells) if (role := labels.role(text))} | self._lettered
        columns = range(max([len(row.cells), *(at + 1 for at in self.mapped)]))
        self.meanings = [self.mapped.get(at) or words.heading(row.at(at)) for at in columns]
        numeric = [at for at, role in self.mapped.items() if role == "player" and self.holds(at) == "scores"]
        if numeric and not self._numbers_the_players(numeric):
            for at in numeric:
                self.meanings[at] = None  # The heading is the player's name, as it is where nothing is mapped.

    def _numbers_the_players(self, columns: list[int]) -> bool:
        """Tell whether columns of numbers that --map calls players say who played, and hold nobody's scores."""
        if "field" in self:
            return True
        totals = [self.column(at) for at, meaning in enumerate(self.meanings) if meaning in words.SCORES]
        others = [self.column(at) for at in self.columns if self.meaning(at) is None]
        scores = [series for series in others if series.highest > HIGHEST_BOX and not series.is_called_a_number]
        if not totals or any(total.mostly_adds_up([*scores, *map(self.column, columns)]) for total in totals):
            return False
        return "total" in self.mapped.values() or not scores

    def __contains__(self, meaning: str) -> bool:
        return meaning in self.meanings

    def meaning(self, column: int) -> str | None:
        return self.meanings[column] if column < len(self.meanings) else None

    def first(self, *meanings: str) -> int | None:
        found = [at for meaning in meanings for at, meant in enumerate(self.meanings) if meant == meaning]
        return min(found, key=lambda at: at not in self.mapped, default=None)

    @cached_property
    def body(self) -> list[Row]:
        # The header is often repeated further down, as on each printed page.
        return [row for row in self.sheet.rows[self.position :] if row.cells != self.row.cells]

    @cached_property
    def sample(self) -> list[Row]:
        return [row for row in self.sheet.rows[self.position : self.position + _SAMPLE] if row.cells != self.row.cells]

    @cached_property
    def columns(self) -> list[int]:
        """Return the columns, without the empty ones that are put in for space."""
        return sorted({at for row in [self.row, *self.sample] for at, text in enumerate(row.cells[:_WIDEST]) if text})

    def column(self, at: int, rows: Sequence[Row] | None = None) -> Series:
        """Return a column of the sample, or of the rows if they are given."""
        if rows is None:
            self._profiles[at] = self._profiles.get(at) or self.column(at, self.sample)
            return self._profiles[at]
        label = self.row.at(at)
        namesakes = sum(words.key(text) == words.key(label) for text in self.row.cells)
        is_own = label and namesakes == 1 and len(label) < 40 and at not in self._lettered
        return Series(label, [row.at(at) for row in rows], at=at, address=label if is_own else letters(at))

    def holds(self, column: int) -> str | None:
        return self.column(column).kind

    def highest(self, columns: Iterable[int]) -> float:
        return highest_of(map(self.column, columns))

    def unknown(self, kind: str) -> list[Series]:
        """Return the columns of that kind whose headings give them no part."""
        free = (at for at in self.columns if self.meaning(at) in (None, "other") and at != self.date)
        return [series for series in map(self.column, free) if series.kind == kind]

    @property
    def has_totals(self) -> bool:
        return self.total is not None and bool(self.column(self.total).values)

    def could_be_one_column(self, columns: Iterable[int]) -> bool:
        """Tell whether their scores are too low to be the totals of several columns."""
        rules = self.labels.rules
        rows = [row for row in self.sample if not self.is_footer(row, range(3))]
        return rules.columns > 1 and all(amount(row.at(at)) <= highest_column(rules) for at in columns for row in rows)

    @cached_property
    def date(self) -> int | None:
        """Return the column of dates.

        It is known by its content if the heading is missing, or is in another language.
        """
        cells = (cell for row in self.sample[:5] for cell in enumerate(row.cells))
        dated = (at for at, text in cells if len(text) < 30 and find_date(text) and at not in self.mapped)
        return self.first("date") if "date" in self else next(dated, None)

    @cached_property
    def total(self) -> int | None:
        """Return the column of totals.

        Of Points and Score side by side it has the higher numbers, and the other is league points.
        """
        candidates = [column for column, meaning in enumerate(self.meanings) if meaning == "points"]
        highest = max(candidates, key=lambda at: sum(number(row.at(at)) or 0 for row in self.sample[:20]), default=None)
        return self.first("total") if "total" in self else highest

    @cached_property
    def column_totals(self) -> list[int]:
        named = [at for number_ in range(1, 10) if (at := self.first(f"column {number_}")) is not None]
        bare = {at: number(text) for at, text in enumerate(self.row.cells) if number(text) and at not in self.mapped}
        counts_up = list(bare.values()) == list(range(1, self.labels.rules.columns + 1))
        return named or (list(bare) if counts_up and self.could_be_one_column(bare) else [])

    @cached_property
    def mapped_games(self) -> list[int]:
        """Return the columns that hold a game's totals, by --map. One that numbers a list's games repeats itself."""
        mapped = [self.column(at) for at, role in self.mapped.items() if role == "game"]
        high = [series for series in mapped if series.highest > HIGHEST_BOX]
        return [series.at for series in high if not (self.has_totals and 2 * series.variety <= len(series.values))]

    @cached_property
    def ids(self) -> list[int]:
        """Return the columns that tell one game from another."""
        ids = [at for name in ("uid", "game", "round", "table") if (at := self.first(name)) is not None]
        ids += [at for at, role in self.mapped.items() if role == "game" and at not in ids]
        ids = [at for at in ids if at not in self.mapped_games]
        at = self.first("number")
        rows = self.sample
        if not ids and at is not None and len(rows) > 1 and rows[0].at(at) == rows[1].at(at) != "":
            return [at]  # It numbers the games, not the rows.
        return ids

    @property
    def roles(self) -> dict[int | None, str]:
        """Return the roles that every list has, by their columns."""
        return {**dict.fromkeys(self.ids, "game"), self.date: "date", self.first("player"): "player"}

    def mapped_as(self, *roles: str) -> dict[int | None, str]:
        """Return the columns that --map gives one of these roles."""
        return {at: role for at, role in self.mapped.items() if role in roles}

    def is_footer(self, row: Row, columns: Iterable[int | None]) -> bool:
        """Tell whether the row has sums or averages of the games, by a label in these columns."""
        return not _FOOTERS.isdisjoint(map(self.labels.heading, map(row.at, columns)))


def by_letter(sheet: Sheet, labels: Labels) -> dict[int, str]:
    """Return what --map says of columns by their letters. A heading that is a letter goes first."""
    if not (named := [label for label in labels.mapped if re.fullmatch("[a-z]{1,2}", label)]):
        return {}
    top = sheet.rows[:HEADER_WITHIN]
    headings = {words.key(text) for row in top if not any(map(number, row.cells)) for text in row.cells}
    width = max(len(row.cells) for row in top)
    found = [label for label in named if label not in headings and column_of(label) < width]
    return {column_of(label): role for label in found if (role := labels.role(label))}


def headers(sheet: Sheet, labels: Labels) -> list[Header]:
    """Where columns are named by their letters, the header is whatever stands over the first results."""
    lettered = {at: role for at, role in by_letter(sheet, labels).items() if role in ("date", "total")}
    top = [Row(0, []), *sheet.rows[:HEADER_WITHIN]]
    for position, row in enumerate(top[1:]):
        texts = [text for at in lettered if (text := row.at(at))]
        if len(row.cells) > 1 and any(is_absence(text) or kind_of(text) != "names" for text in texts):
            return [Header(sheet, labels, top[position], position)]
    found = []
    dates = None
    for position, row in enumerate(top[1:], 1):
        if not find_date(row.at(dates)):  # Under a heading for dates, a row with a date is data.
            header = Header(sheet, labels, row, position)
            found.append(header)
            dates = header.first("date") if sum(map(bool, header.meanings)) > 1 else dates
    return found

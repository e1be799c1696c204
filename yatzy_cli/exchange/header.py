"""A table's header, and which of the rows under it belong to one game."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import groupby

from yatzy_cli.core.names import name_key
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import find_date, number
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import Row, Sheet
from yatzy_cli.exchange.words import Labels

HEADER_WITHIN = 60  # rows
Rows = Callable[[list[Row]], Iterable[Row]]  # goes through them, showing its progress


class Header:
    """A row, read as if it were the header."""

    def __init__(self, sheet: Sheet, labels: Labels, row: Row) -> None:
        self.sheet, self.labels, self.row = sheet, labels, row
        self.meanings = [None if labels.skipped(text) else words.heading(text) for text in row.cells]

    def __contains__(self, meaning: str) -> bool:
        return meaning in self.meanings

    def first(self, *meanings: str) -> int | None:
        return next((self.meanings.index(meaning) for meaning in meanings if meaning in self), None)

    @cached_property
    def body(self) -> list[Row]:
        # The header is often repeated further down, as on each printed page.
        return [row for row in self.sheet.rows if row.number > self.row.number and row.cells != self.row.cells]

    @cached_property
    def date(self) -> int | None:
        """Known by its content if the heading is missing, or is in another language."""
        cells = (cell for row in self.body[:5] for cell in enumerate(row.cells))
        dated = (
            column
            for column, text in cells
            if len(text) < 30 and find_date(text) and not self.labels.skipped(self.row.at(column))
        )
        return self.first("date") if "date" in self else next(dated, None)

    @cached_property
    def total(self) -> int | None:
        """Of Points and Score side by side, the one with the higher numbers; the other is league points."""
        candidates = [column for column, meaning in enumerate(self.meanings) if meaning == "points"]
        highest = max(candidates, key=lambda at: sum(number(row.at(at)) or 0 for row in self.body[:20]), default=None)
        return self.first("total") if "total" in self else highest

    @cached_property
    def column_totals(self) -> list[int]:
        return [at for number_ in range(1, 10) if (at := self.first(f"column {number_}")) is not None]

    @property
    def sums_up(self) -> bool:
        """Whether its totals are over several games: it has averages, or a column for each game."""
        numbered = (words.heading(text.rstrip("0123456789 ")) for text in self.row.cells if text[-1:].isdigit())
        return "summary" in self or any(meaning in ("game", "round") for meaning in numbered)

    def is_footer(self, row: Row, columns: Iterable[int | None]) -> bool:
        """Whether it is a row of sums or averages under the games, by a label in these columns."""
        texts = [text for column in columns if (text := row.at(column))]
        if any(map(self.labels.skipped, texts)):
            return True
        return any(words.heading(text) in ("total", "points", "summary") for text in texts)

    def games(self, rows: list[Row], progress: Rows, *, row_per_player: bool) -> Iterator[tuple[Draft, Row]]:
        """Each row with its game. A blank date and game continue the row above, as merged cells do."""
        ids = [self.first(name) for name in ("uid", "game", "round", "table") if name in self]
        if not ids and len(rows) > 1 and rows[0].at(at := self.first("number")) == rows[1].at(at) != "":
            ids = [at]  # It numbers the games, not the rows.
        keyed: list[tuple[object, Row, Row]] = []
        dated, numbers = None, tuple("" for _column in ids)
        for row in rows:
            own = tuple(str(number(row.at(column)) or name_key(row.at(column))) for column in ids)
            if row.at(self.date) or (any(own) and own != numbers):
                dated = row
            numbers = own if any(own) else numbers
            text = dated.at(self.date) if dated else ""
            keyed.append((((find_date(text, bare_numbers=True) or (text,))[:2], numbers), dated or row, row))
        turns = self._games_of_a_day(keyed) if row_per_player and not ids else {}
        drafts: dict[object, Draft] = {}
        for (key, dated, row), _shown in zip(keyed, progress(rows), strict=True):
            if (key := (key, turns.get(row.number))) not in drafts:
                drafts[key] = Draft(self.sheet, self.sheet.where(row), self.labels.rules)
                drafts[key].read_date(dated, self.date)
            yield drafts[key], row

    def _games_of_a_day(self, keyed: list[tuple[object, Row, Row]]) -> dict[int, int]:
        """With no game column: for each row's number, which of its day's games it is in."""
        days: dict[object, list[tuple[int, str]]] = {}
        for key, _dated, row in keyed:
            days.setdefault(key, []).append((row.number, name_key(row.at(self.first("player")))))
        games: dict[int, int] = {}
        for day in days.values():
            counts = Counter(name for _line, name in day)
            runs = [len(list(run)) for _gap, run in groupby(enumerate(day), lambda pair: pair[1][0] - pair[0])]
            by_player = len(list(groupby(name for _line, name in day))) == len(counts) and min(counts.values()) > 1
            by_gaps = len(counts) < len(day) and min(runs) > 1
            seen: Counter[str] = Counter()
            game, previous = 0, day[0][0]
            for line, name in day:
                if not by_player and (name in seen or (by_gaps and line > previous + 1)):
                    game, seen = game + 1, Counter()
                games[line], previous = game + seen[name], line
                seen[name] += 1
        return games


def headers(sheet: Sheet, labels: Labels) -> list[Header]:
    return [Header(sheet, labels, row) for row in sheet.rows[:HEADER_WITHIN]]

"""This module holds a survey: what the library calamine does not tell of a sheet, and whether it is safe to read."""

from pathlib import Path

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.exchange.grid import column_letters

Cell = tuple[int, int]  # This is its row and column, from 0.
MAX_AREA = 10_000_000  # calamine sets memory aside for every cell from a sheet's first to its last.


class Survey:
    def __init__(self) -> None:
        self.height = 0
        self.width = 0
        self.texts: dict[Cell, str] = {}  # These stand for errors and unsaved formulas, which calamine gives as empty.
        self.months: list[Cell] = []  # These are dates that are shown without their day.
        self.counts_from_1904 = False
        self.merged: list[tuple[Cell, Cell]] = []  # These are the first and the last cell of each merged range.

    def reach(self, path: Path, name: str, height: int, width: int) -> None:
        """Note that the sheet has at least so many rows and columns, and refuse it if that makes it too large."""
        self.height = max(self.height, height)
        self.width = max(self.width, width)
        if self.height * self.width > MAX_AREA:
            cause = _(
                "{file}, sheet “{sheet}” reaches to row {row} and column {column}. The limit is 10 million cells.",
                file=path,
                sheet=name[:40],
                row=self.height,
                column=column_letters(self.width - 1),
            )
            raise YatzyError("file_too_large", cause, _("Delete any stray cell out there, or split the file."))

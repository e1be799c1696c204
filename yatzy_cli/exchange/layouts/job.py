"""What every layout is given to read a sheet with."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.exchange.account import Account, Part, quoted
from yatzy_cli.exchange.cells import is_absence, number
from yatzy_cli.exchange.grid import check_games

T = TypeVar("T")


class Job(NamedTuple):
    account: Account
    as_marks: bool | None
    progress: Progress
    games_before: int  # on the file's earlier sheets

    def expect(self, games: int) -> None:
        """Refuse a file with too many games before the slow work on them."""
        check_games(self.account.sheet.file, self.games_before + games)

    def through(self, rows: Sequence[T]) -> Iterable[T]:
        return self.progress(rows, _("Reading rows"))

    def is_absent(self, texts: Sequence[str]) -> bool:
        """By a player's scores."""
        if absent := all(is_absence(text) or number(text) == 0 for text in texts):
            self.account.take("absence", *(Part.worded(quoted, text) for text in texts if text))
        return absent

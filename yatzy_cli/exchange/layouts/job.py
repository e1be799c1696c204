"""What every layout is given to read a sheet with."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.exchange.account import Account, Part, quoted
from yatzy_cli.exchange.cells import is_absence, number
from yatzy_cli.exchange.grid import Row, Sheet, check_games
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.questions import Flag, map_flag

T = TypeVar("T")


class Job(NamedTuple):
    account: Account
    as_marks: bool | None
    progress: Progress
    games_before: int  # These are on the file's earlier sheets and tables.

    def expect(self, games: int) -> None:
        """Refuse a file with too many games before the slow work on them."""
        check_games(self.account.sheet.file, self.games_before + games)

    def after(self, games: int) -> "Job":
        return self._replace(games_before=self.games_before + games)

    def through(self, rows: Sequence[T]) -> Iterable[T]:
        return self.progress(rows, _("Reading rows"))

    def is_absent(self, scores: Sequence[str]) -> bool:
        if not all(is_absence(text) or number(text) == 0 for text in scores):
            return False
        self.account.take("absence", *(Part.worded(quoted, text) for text in scores if text))
        return True

    def account_for(self, header: Header, rows: Sequence[Row], roles: Mapping[int | None, str]) -> None:
        """Note what the table's columns were taken for. Refuse a --map that this has not followed."""
        for at, role in header.mapped.items():
            series = header.column(at)
            if (at in roles) == (role == "skip") and series.kind:
                raise cannot_follow(header.sheet, map_flag(series.address, role))
        self.account.table(header.row, rows, roles)


def cannot_follow(sheet: Sheet, flag: Flag) -> YatzyError:
    cause = _("{place}: {flag} cannot be followed.", place=sheet.title, flag=flag)
    way_out = _(
        "This table has no use for such a column, or has one already. Leave the flag out, or give another role."
    )
    return YatzyError("unknown_layout", cause, way_out)

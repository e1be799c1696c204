"""This module holds what every layout is given to read a sheet with.

An *account* says what the parts of a sheet were taken for. --map gives a column a role by hand.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.exchange.account import Account, Part, quoted
from yatzy_cli.exchange.cells import is_absence, whole_number
from yatzy_cli.exchange.grid import Row, Sheet, check_game_limit
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.questions import Flag, map_flag

T = TypeVar("T")


class Job(NamedTuple):
    """This is the work of reading one sheet."""

    account: Account
    as_marks: bool | None  # It says whether the upper section is written as marks (+4), if the user has said.
    progress: Progress
    games_before: int  # These are on the file's earlier sheets and tables.

    def check_game_count(self, games: int) -> None:
        """Refuse the file if so many more games are too many. Call this before the slow work on them."""
        check_game_limit(self.account.sheet.file, self.games_before + games)

    def after_games(self, games: int) -> "Job":
        """Return the job for the sheet's next table, when so many more games have been read."""
        return self._replace(games_before=self.games_before + games)

    def with_progress(self, rows: Sequence[T]) -> Iterable[T]:
        return self.progress(rows, _("Reading rows"))

    def note_if_absent(self, scores: Sequence[str]) -> bool:
        """Tell whether a player's cells all say that they did not play. If so, note those texts in the account."""
        if not all(is_absence(text) or whole_number(text) == 0 for text in scores):
            return False
        self.account.take("absence", *(Part.worded(quoted, text) for text in scores if text))
        return True

    def account_for(self, header: Header, rows: Sequence[Row], roles: Mapping[int | None, str]) -> None:
        """Note what the table's columns were taken for, which `roles` says. Refuse a --map that was not followed."""
        for column, mapped_role in header.mapped.items():
            series = header.column(column)
            is_used = column in roles
            should_be_used = mapped_role != "skip"
            if is_used != should_be_used and series.kind is not None:  # An empty column has no kind.
                raise cannot_follow(header.sheet, map_flag(series.address, mapped_role))
        self.account.take_table(header.row, rows, roles)


def cannot_follow(sheet: Sheet, flag: Flag) -> YatzyError:
    """Return the error for a --map that the table has no use for."""
    cause = _("{place}: {flag} cannot be followed.", place=sheet.title, flag=flag)
    way_out = _(
        "This table has no use for such a column, or has one already. Leave the flag out, or give another role."
    )
    return YatzyError("unknown_layout", cause, way_out)

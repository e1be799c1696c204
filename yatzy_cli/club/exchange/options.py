"""What the user has said about an import."""

from collections.abc import Sequence
from typing import NamedTuple


class ImportOptions(NamedTuple):
    rules: str | None = None
    dice: int | None = None
    columns: int | None = None
    league: str | None = None
    mapped: Sequence[str] = ()
    date_order: str | None = None
    groundplay: str | None = None
    skip_invalid: bool = False
    take_theirs: bool = False  # where no choice is safe
    dry_run: bool = False
    sheets: Sequence[str] = ()
    keep_copies: bool = False

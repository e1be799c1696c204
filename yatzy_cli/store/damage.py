"""This module describes the files in the store that cannot be counted: damaged, stray and missing ones."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed, plural
from yatzy_cli.base.messages import Command, Text, remedy, sentences


class DamagedFileError(YatzyError):
    def __init__(self, root: Path, name: str, problem: str) -> None:
        self.name = name
        self.cause = _("{file} is damaged: {problem}", file=root / name, problem=problem)
        way_out = remedy("For the ways to mend it, run: {command}", command=Command("check"))
        super().__init__("damaged_file", self.cause, sentences(_("It is left as it is."), way_out))


class Stray(NamedTuple):
    """A file that is not counted, such as a sync tool's conflict copy."""

    name: str
    cause: str
    imported: bool = False  # Then all that it holds is in the store, and it does no harm.


def stray_file(root: Path, name: str, *, imported: bool) -> Stray:
    cause = _("{file} is not counted: it is a conflict copy, or some other stray file.", file=root / name)
    return Stray(name, cause, imported)


def files_left_out() -> Text:
    """Return the notice that follows a list of such files, and says how to mend them."""
    way_out = remedy("For the ways to mend them, run: {command}", command=Command("check"))
    return sentences(_("Those files are left out."), way_out)


def missing_games(games: Sequence[int]) -> str:
    """Return a sentence that says that the files of the games with these ids are missing."""
    return plural(
        "The file of game {games} is missing.",
        "The files of games {games} are missing.",
        len(games),
        games=listed(games),
    )

"""Rewriting an old store in today's format, as part of the commit that first changes it."""

import contextlib
from collections.abc import Callable
from itertools import count
from typing import Any

from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.combining.receipts import Receipt
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.history import History
from yatzy_cli.core.league.history import checked_roster
from yatzy_cli.core.stored import Stored
from yatzy_cli.store.damage import DamagedFileError
from yatzy_cli.store.files import Files
from yatzy_cli.store.formats.game import GameFile, checked_game
from yatzy_cli.store.formats.tournament import read_tournament
from yatzy_cli.store.layout import CLUB, DATABASE_FILE, OLD_FILES, STATE, SUBFOLDERS, kind_of
from yatzy_cli.store.records import ClubFile, RequestFile, StateFile, TournamentFile

# Each kind of file has its record, and a function that refuses a damaged one.
_KINDS: dict[str, tuple[type[Stored], Callable[[Any], object]]] = {
    "club": (ClubFile, lambda file: checked_roster(History(file.changes))),
    "state": (StateFile, lambda _file: None),
    "games": (GameFile, lambda file: GameState(checked_game(file.read(0)))),
    "tournaments": (TournamentFile, lambda file: read_tournament(file, {})),
    "imports": (Receipt, lambda _file: None),
    "requests": (RequestFile, lambda _file: None),
}


def stage_rewriting(files: Files, progress: Progress) -> str:
    """Add a copy of every file, and its new form, to what is about to be committed. Return a notice that says so."""
    kept_in = _free_folder(files)
    for name in progress(_names(files), _("Upgrading the store")):
        # A file that cannot be read is left as it is, and `check` goes on naming it.
        with contextlib.suppress(DamagedFileError, IsADirectoryError, PermissionError):
            _stage_file(files, name, kept_in)
    return _("The store is upgraded. Its files as they were are kept in {folder}.", folder=files.root / kept_in)


def _free_folder(files: Files) -> str:
    """Return a name for the copy. An earlier copy is there if someone has put old files back."""
    names = (OLD_FILES if number == 1 else f"{OLD_FILES}-{number}" for number in count(1))
    return next(name for name in names if not any(files.folder.exists(f"{name}/{file}") for file in (CLUB, STATE)))


def _names(files: Files) -> list[str]:
    in_subfolders = [f"{subfolder}/{name}" for subfolder in SUBFOLDERS for name in files.folder.listing(subfolder)]
    return [name for name in (CLUB, STATE, *in_subfolders) if DATABASE_FILE.fullmatch(name)]


def _stage_file(files: Files, name: str, kept_in: str) -> None:
    old = files.folder.read(name)
    if old is None:
        return
    files.changed[f"{kept_in}/{name}"] = files.folder.spool.put(old)
    if name in files.changed:
        return
    record, check = _KINDS[kind_of(name)]

    def checked(file: Stored) -> Stored:
        check(file)
        return file

    if file := files.load(name, record, checked):
        files.changed[name] = files.spooled(file)

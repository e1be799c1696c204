"""Rewriting an old store in today's format, as part of the commit that first changes it."""

import contextlib
from itertools import count

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.codec import from_document
from yatzy_cli.core.combining.receipts import Receipt
from yatzy_cli.core.stored import Stored
from yatzy_cli.store.files import Files
from yatzy_cli.store.formats import database
from yatzy_cli.store.formats.database import Contents, Tables
from yatzy_cli.store.formats.game import GameFile
from yatzy_cli.store.layout import CLUB, DATABASE_FILE, OLD_FILES, STATE, SUBFOLDERS, kind_of
from yatzy_cli.store.migrations.reading import OldFiles
from yatzy_cli.store.records import ClubFile, RequestFile, StateFile, TournamentFile

_RECORDS: dict[str, type[Stored]] = {
    "club": ClubFile,
    "state": StateFile,
    "games": GameFile,
    "tournaments": TournamentFile,
    "imports": Receipt,
    "requests": RequestFile,
}


def stage_rewriting(files: Files, progress: Progress) -> str:
    """Add a copy of every file, and its new form, to what is about to be committed. Return a notice that says so."""
    kept_in = _free_folder(files)
    old_files = OldFiles(files.folder)
    for name in progress(_names(files), _("Upgrading the store")):
        with contextlib.suppress(IsADirectoryError, PermissionError):
            _stage_file(files, old_files, name, kept_in)
    return _("The store is upgraded. Its files as they were are kept in {folder}.", folder=files.root / kept_in)


def _free_folder(files: Files) -> str:
    """Return a name for the copy. An earlier copy is there if someone has put old files back."""
    names = (OLD_FILES if number == 1 else f"{OLD_FILES}-{number}" for number in count(1))
    return next(name for name in names if not any(files.folder.exists(f"{name}/{file}") for file in (CLUB, STATE)))


def _names(files: Files) -> list[str]:
    in_subfolders = [f"{subfolder}/{name}" for subfolder in SUBFOLDERS for name in files.folder.listing(subfolder)]
    return [name for name in (CLUB, STATE, *in_subfolders) if DATABASE_FILE.fullmatch(name)]


def _stage_file(files: Files, old_files: OldFiles, name: str, kept_in: str) -> None:
    def migrate(contents: Contents) -> Tables:
        database.refuse_repeated_numbers(old or b"")
        tables = old_files.migrated(name, contents)
        from_document(tables, _RECORDS[kind_of(name)])
        return tables

    old = files.folder.read(name)
    if old is None:
        return
    files.changed[f"{kept_in}/{name}"] = files.folder.spool.put(old)
    rewritten: list[bytes] = []
    if name not in files.changed:
        # A file that cannot be read is left as it is, and `check` goes on naming it.
        with contextlib.suppress(YatzyError):
            database.rewrite(old, name, migrate, rewritten.append)
    if rewritten:
        files.changed[name] = files.folder.spool.put(rewritten[0])

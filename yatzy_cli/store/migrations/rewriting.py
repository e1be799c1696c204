"""This module rewrites an old store in today's format, as part of the commit that first changes it."""

import contextlib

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
    backup_folder = _free_backup_folder(files)
    old_files = OldFiles(files.folder)
    for name in progress(_database_files(files), _("Upgrading the store")):
        with contextlib.suppress(IsADirectoryError, PermissionError):
            _stage_file(files, old_files, name, backup_folder)
    backup_path = files.root / backup_folder
    return _("The store is upgraded. Its files as they were are kept in {folder}.", folder=backup_path)


def _free_backup_folder(files: Files) -> str:
    """Return a name for the folder of copies. An earlier one is there if someone has put old files back."""
    name = OLD_FILES
    number = 1
    while files.folder.exists(f"{name}/{CLUB}") or files.folder.exists(f"{name}/{STATE}"):
        number += 1
        name = f"{OLD_FILES}-{number}"
    return name


def _database_files(files: Files) -> list[str]:
    names = [CLUB, STATE]
    for subfolder in SUBFOLDERS:
        names += [f"{subfolder}/{name}" for name in files.folder.listing(subfolder)]
    return [name for name in names if DATABASE_FILE.fullmatch(name)]


def _stage_file(files: Files, old_files: OldFiles, name: str, backup_folder: str) -> None:
    """Stage a copy of the file as it is, and its new form unless the transaction has saved one already."""
    old_data = files.folder.read(name)
    if old_data is None:
        return
    files.changed[f"{backup_folder}/{name}"] = files.folder.spool.put(old_data)
    if name in files.changed:
        return

    def migrate(contents: Contents) -> Tables:
        database.refuse_repeated_numbers(old_data)
        tables = old_files.migrated(name, contents)
        from_document(tables, _RECORDS[kind_of(name)])  # It refuses tables that could not be read back.
        return tables

    rewritten: list[bytes] = []
    # A file that cannot be read is left as it is, and `check` goes on naming it.
    with contextlib.suppress(YatzyError):
        database.rewrite(old_data, name, migrate, rewritten.append)
    if rewritten:
        files.changed[name] = files.folder.spool.put(rewritten[0])

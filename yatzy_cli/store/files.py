"""This module gives the store's files as one transaction sees them: what is on the disk, and what it has saved since.

A file's name is its path within the store, such as games/1.json.
The spool is a folder where a large change's files wait.
"""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import cause
from yatzy_cli.core.codec import from_document
from yatzy_cli.core.stored import Stored
from yatzy_cli.store.damage import DamagedFileError
from yatzy_cli.store.folder import Folder
from yatzy_cli.store.formats import database
from yatzy_cli.store.formats.database import FORMAT, Contents, Tables

if TYPE_CHECKING:
    from yatzy_cli.store.migrations.reading import OldFiles

T = TypeVar("T")
F = TypeVar("F", bound=Stored)
Content = bytes | Path  # A file that is to be committed is in memory, or in the spool.


class Files:
    def __init__(self, root: Path, *, thorough: bool) -> None:
        """With `thorough`, files are searched for a number that stands twice, which takes longer."""
        self.root = root
        self.thorough = thorough
        self.folder = Folder(root)
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget what has been saved but not committed, and what is known of the files' formats."""
        self.changed: dict[str, Content] = {}
        self._formats: dict[str, int] = {}
        self._old_files: OldFiles | None = None

    def names_in(self, subfolder: str) -> set[str]:
        """Return the names within the subfolder, of both the files on the disk and those that wait for the commit."""
        names = set(self.folder.listing(subfolder))
        for changed_file in self.changed:
            folder, _slash, name = changed_file.partition("/")
            if folder == subfolder:
                names.add(name)
        return names

    def content(self, name: str) -> bytes | None:
        """Return the file as it was last saved, committed or not, or None if there is no such file."""
        staged = self.changed.get(name)
        if staged is None:
            return self.folder.read(name)
        self.folder.spool.wait()
        return staged.read_bytes() if isinstance(staged, Path) else staged

    def load(self, name: str, kind: type[F], read: Callable[[F], T], *, as_committed: bool = False) -> T | None:
        """Return what `read` makes of the file, or None if there is none. If `read` refuses it, it is damaged.

        A damaged file raises DamagedFileError. With `as_committed`, what this transaction has saved is passed over.
        """
        read_bytes = self.folder.read if as_committed else self.content
        fetch = cache(partial(read_bytes, name))
        try:
            contents = database.read(fetch, self.root / name)
            if contents is None:
                return None
            if self.thorough:
                database.refuse_repeated_numbers(fetch() or b"")
            self._formats.setdefault(name, contents.version)
            tables = self._in_todays_format(name, contents)
            return read(from_document(tables, kind))
        except database.NewerFormatError:
            raise
        except YatzyError as error:
            raise DamagedFileError(self.root, name, error.message) from error
        except (IsADirectoryError, PermissionError) as error:
            raise DamagedFileError(self.root, name, cause(error)) from error

    def _in_todays_format(self, name: str, contents: Contents) -> Tables:
        if contents.version == FORMAT:
            return contents.tables
        from yatzy_cli.store.migrations.reading import OldFiles  # It loads the tournaments.

        self._old_files = self._old_files or OldFiles(self.folder)
        return self._old_files.migrated(name, contents)

    def format_of(self, name: str) -> int:
        """Return the format that a file had when this transaction first read it, or today's if it has not read it."""
        return self._formats.get(name, FORMAT)

    def save(self, name: str, file: Stored) -> None:
        """Keep the file in memory until the commit."""

        def stage(data: bytes) -> None:
            self.changed[name] = data

        database.write(file, stage)

    def spooled(self, file: Stored) -> Content:
        """Return the file's bytes or its path in the spool. It is only committed if it gets a name in `changed`."""
        staged: list[bytes] = []
        database.write(file, staged.append)
        return self.folder.spool.put(staged[0])

    def commit(self) -> None:
        self.folder.commit(self.changed)
        self.start_afresh()

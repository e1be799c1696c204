"""This module handles the store's folder, where a change to any number of files happens wholly or not at all.

Files are written under staging/, which is renamed to commit/ (the moment that the change happens) and
then emptied into place. Whoever next takes the lock finishes a commit/ and deletes a staging/.
Only files with the store's own names are moved or deleted, since the folder may be someone else's.
"""

import contextlib
import errno
import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import MEGABYTE, TooLargeError, flush, replace, retry_while_locked, write_durably
from yatzy_cli.base.i18n import _
from yatzy_cli.store import lock
from yatzy_cli.store.layout import COMMITTED_FILE
from yatzy_cli.store.spool import Spool

MAX_FILE_MEGABYTES = 200
_CLUTTER = (".ds_store", "desktop.ini", "thumbs.db", "icon\r")  # This is what Windows and macOS leave in any folder.


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._staging = root / "staging"
        self._commit = root / "commit"
        self._lock: int | None = None
        self._writing = False
        self._as_source = False
        self.spool = Spool(root)
        self._layers = [root]  # A file is read from the first of these folders that has it.

    @contextlib.contextmanager
    def locked(self, *, writing: bool, as_source: bool = False) -> Iterator[None]:
        """Hold the store's lock. With `as_source`, this is a store that is being imported, and nothing is written."""
        existed = self.root.exists()
        if existed and not self.root.is_dir():
            raise NotADirectoryError(errno.ENOTDIR, "not a folder")
        try:
            self._writing = writing
            self._as_source = as_source
            self._take_lock()
            yield
        finally:
            self.spool.close()
            if writing and not existed:
                self._remove_if_unwritten()
            self.release()

    @contextlib.contextmanager
    def released(self) -> Iterator[None]:
        """Let the lock go, so that others get in during slow work, and take it again afterwards."""
        if self._lock is None:
            yield
            return
        self.release()
        try:
            yield
        finally:
            self._take_lock()

    def _take_lock(self) -> None:
        """Take the lock, and tidy up after any command that was cut off."""
        self._lock = lock.acquire(self.root / "lock", writing=self._writing, may_make=not self._as_source)
        try:
            if self._lock is not None and not self._as_source:
                self._recover()
        except OSError:
            if self._writing:
                raise
        # In a source or on a read-only disk a commit cannot be finished. It has happened, so it is read where it lies.
        self._layers = [self._commit, self.root] if self._commit.is_dir() else [self.root]

    def release(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _remove_if_unwritten(self) -> None:
        """Delete the store's folder if it holds nothing but the lock."""
        with contextlib.suppress(OSError):
            if self._lock is not None and os.listdir(self.root) == ["lock"]:
                held = self._lock
                self._lock = None
                lock.remove(self.root / "lock", held)
                self.root.rmdir()

    def read(self, name: str) -> bytes | None:
        """Return the content of the file at that path within the store, or None if there is no such file."""
        for layer in self._layers:
            with contextlib.suppress(FileNotFoundError):
                path = f"{layer}/{name}"
                return retry_while_locked(partial(_read_file, path), path, changes=False)
        return None

    def exists(self, name: str) -> bool:
        return any(os.path.exists(f"{layer}/{name}") for layer in self._layers)

    def exists_or_is_set_aside(self, name: str) -> bool:
        return self.exists(name) or self.exists(f"set-aside/{name}")

    def listing(self, subfolder: str) -> dict[str, os.DirEntry[str]]:
        """Return what is in the subfolder by name, apart from hidden files and clutter. An empty name is the root."""
        by_name: dict[str, os.DirEntry[str]] = {}
        for layer in reversed(self._layers):
            with contextlib.suppress(FileNotFoundError), os.scandir(layer / subfolder) as entries:
                for entry in entries:
                    if _is_listed(entry.name):
                        by_name[entry.name] = entry
        return by_name

    def versions(self, subfolder: str) -> dict[str, str]:
        """Return for each file's name a text that changes whenever the file does."""
        versions = {}
        for name, entry in self.listing(subfolder).items():
            with contextlib.suppress(FileNotFoundError):  # It may be a link that leads nowhere.
                stat = entry.stat()
                versions[name] = f"{stat.st_mtime_ns} {stat.st_ctime_ns} {stat.st_size} {stat.st_ino}"
        return versions

    def commit(self, files: Mapping[str, bytes | Path]) -> None:
        """Put all of these files in place, or none of them. Each is given as its bytes, or as its path in the spool."""
        self.spool.wait()
        self._refuse_what_is_in_the_way()
        subfolders = {os.path.dirname(name) for name in files}
        try:
            self._write_to_staging(files, subfolders)
            # What could fail after the rename to commit/ is tried before it.
            for subfolder in subfolders:
                self._make_writable_folder(self.root / subfolder)
            if len(files) == 1:  # One rename is atomic as it is.
                self._move_into_place(self._staging)
                return
            for subfolder in subfolders:
                _sync_folder(self._staging / subfolder)
            replace(self._staging, self._commit)
        finally:
            with contextlib.suppress(OSError):
                _delete_if_ours(self._staging)
        # The change has happened, so a failure from here on is not a refusal: the next command finishes the job.
        with contextlib.suppress(OSError):
            _sync_folder(self.root)
            self._recover()

    def _refuse_what_is_in_the_way(self) -> None:
        """Refuse if something is called staging or commit. Taking the lock has cleared any that yatzy wrote."""
        for folder in (self._staging, self._commit):
            if os.path.lexists(folder):
                raise YatzyError(
                    "store_unavailable",
                    _(
                        "{file} is in the way: yatzy needs that name, and did not write it. Nothing was changed.",
                        file=folder,
                    ),
                    _("Move it out of the store's folder, or choose another folder with --store."),
                )

    def _write_to_staging(self, files: Mapping[str, bytes | Path], subfolders: set[str]) -> None:
        for subfolder in subfolders:
            (self._staging / subfolder).mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            if isinstance(data, Path):
                replace(data, f"{self._staging}/{name}")
            else:
                write_durably(self._staging / name, data)

    def _make_writable_folder(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        if not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, "read-only")

    def _recover(self) -> None:
        """Drop a change that never happened, and finish one that has."""
        self.spool.clear_if_abandoned()
        _delete_if_ours(self._staging)
        self._move_into_place(self._commit)
        _delete_if_ours(self._commit)

    def _move_into_place(self, source: Path) -> None:
        names = [name for name in _files_in(source) if COMMITTED_FILE.fullmatch(name)]
        folders = {self.root / os.path.dirname(name) for name in names}
        for folder in folders:
            folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            replace(f"{source}/{name}", f"{self.root}/{name}")
        for folder in folders:
            _sync_folder(folder)

    def set_aside(self, name: str) -> str:
        """Move a file to set-aside/, never over another, and return its new name.

        If the file is missing, an empty one is made there, so that it counts as set aside all the same.
        """
        target = f"set-aside/{name}"
        copy = 1
        while self.exists(target):
            copy += 1
            target = f"set-aside/{name}.{copy}"
        (self.root / target).parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(self.root / name):
            replace(self.root / name, self.root / target)
        else:
            (self.root / target).touch()
        return target


def _files_in(folder: Path) -> list[str]:
    """Return the folder's files at any depth, by their paths within it. A link to a folder has none."""
    if folder.is_symlink():
        return []
    paths = []
    for place, _folders, names in os.walk(folder):
        subfolder = Path(place).relative_to(folder).as_posix()
        prefix = "" if subfolder == "." else f"{subfolder}/"
        paths += [prefix + name for name in names]
    return paths


def _delete_if_ours(folder: Path) -> None:
    """Delete the folder, if it holds only clutter and what a commit writes."""
    names = (name for name in _files_in(folder) if not _is_clutter(os.path.basename(name)))
    is_real_folder = folder.is_dir() and not folder.is_symlink()
    if is_real_folder and all(COMMITTED_FILE.fullmatch(name) for name in names):
        retry_while_locked(partial(shutil.rmtree, folder), folder)


def _is_clutter(name: str) -> bool:
    return name.lower() in _CLUTTER or name.startswith("._")


def _read_file(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        size = os.fstat(file.fileno()).st_size
        if size > MAX_FILE_MEGABYTES * MEGABYTE:
            raise TooLargeError(errno.EFBIG, "too large", path)
        return file.read(size)


def _sync_folder(folder: Path) -> None:
    """Make renames in a folder survive a power cut, on the file systems that can."""
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                flush(descriptor)
            finally:
                os.close(descriptor)


def _is_listed(name: str) -> bool:
    return not name.startswith(".") and not _is_clutter(name)

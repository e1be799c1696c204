"""The store's files by name, as one transaction sees them: what is on the disk, and what it has saved since."""

import contextlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import cause
from yatzy_cli.core.codec import from_json
from yatzy_cli.core.stored import Stored
from yatzy_cli.store.damage import DamagedFileError
from yatzy_cli.store.folder import Folder
from yatzy_cli.store.formats import database
from yatzy_cli.store.formats.game import GameFile, uid_in

T = TypeVar("T")
F = TypeVar("F", bound=Stored)
CLUB, STATE = "club.json", "state.json"
_OWN_NAMES = {CLUB, STATE, "games", "tournaments", "imports", "requests", "keys", "set-aside", "summaries.cache"}
_OWN_NAMES |= {"lock", "staging", "commit", "incoming", "incoming.lock", "serving"}
GAME_FILE = re.compile(r"([1-9][0-9]{0,8})\.json")
Content = bytes | Path  # of a file to be: in memory, or in the spool


def game_file(game_id: int) -> str:
    return f"games/{game_id}.json"


def is_stores_own(root: Path, path: Path) -> bool:
    """Whether the store uses that name, or one of the folders on the way to it."""
    with contextlib.suppress(ValueError):
        parts = path.resolve().relative_to(root.resolve()).parts
        return not parts or parts[0].lower() in _OWN_NAMES
    return False


class Files:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = Folder(root)
        self.changed: dict[str, Content] = {}
        self._upgraded: dict[str, Stored] = {}
        self._formats: dict[str, int] = {}

    def drop_changes(self) -> None:
        self.changed, self._upgraded = {}, {}

    def names_in(self, subfolder: str) -> set[str]:
        added = (name.partition("/") for name in self.changed)
        return {*self.folder.listing(subfolder), *(name for folder, _slash, name in added if folder == subfolder)}

    def content(self, name: str) -> bytes | None:
        if (staged := self.changed.get(name)) is None:
            return self.folder.read(name)
        self.folder.spool.wait()
        return staged.read_bytes() if isinstance(staged, Path) else staged

    def uid_of(self, game_id: int) -> str | None:
        with contextlib.suppress(OSError):
            return uid_in(self.content(game_file(game_id)) or b"")
        return None

    def load(
        self,
        name: str,
        kind: type[F],
        read: Callable[[F], T],
        *,
        as_committed: bool = False,
        was_unimported: Callable[[str], bool] = lambda _id: False,
    ) -> T | None:
        """None if there is no such file. If `read` refuses it, it is damaged."""
        try:
            data = self.folder.read(name) if as_committed else self.content(name)
            if data is None:
                return None
            tables, version = database.decode(data, self.root / name)
            self._formats[name] = version
            if version == database.FORMAT:
                return read(from_json(tables, kind))
            from yatzy_cli.store.formats.upgrade import Surroundings, upgrade  # It loads the tournaments.

            file = upgrade(tables, kind, version, Surroundings(self.uid_of, was_unimported))
            value = read(file)
            if kind is not GameFile:  # A game is as quick to read in either format.
                self._upgraded[name] = file
            return value
        except database.NewerFormatError:
            raise
        except YatzyError as error:
            raise DamagedFileError(self.root, name, error.message) from error
        except (IsADirectoryError, PermissionError) as error:
            raise DamagedFileError(self.root, name, cause(error)) from error

    def format_of(self, name: str) -> int:
        """Of a file that has been read."""
        return self._formats.get(name, database.FORMAT)

    def save(self, name: str, file: Stored) -> None:
        self.changed[name] = database.encode(file)

    def commit(self) -> None:
        # With the club and the state upgraded, an older release leaves the whole store alone.
        upgraded = {name: database.encode(file) for name, file in self._upgraded.items() if name not in self.changed}
        self.folder.commit(upgraded | self.changed)
        self.drop_changes()

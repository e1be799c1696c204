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
GAME_FILE = re.compile(r"([1-9][0-9]{0,8})\.json")
Content = bytes | Path | Callable[[], bytes]  # of a file to be: in memory, in the spool, or made when it is asked for


def game_file(game_id: int) -> str:
    return f"games/{game_id}.json"


def is_store_file(root: Path, path: Path) -> bool:
    root, path = root.resolve(), path.resolve()
    return path in (root / CLUB, root / STATE, root / "keys") or (
        path.parent.parent == root and path.parent.name in ("games", "tournaments", "imports")
    )


class Files:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = Folder(root)
        self.changed: dict[str, Content] = {}
        self._upgraded: dict[str, Stored] = {}
        self._old: set[str] = set()

    def drop_changes(self) -> None:
        self.changed, self._upgraded = {}, {}

    def names_in(self, subfolder: str) -> set[str]:
        added = (name.partition("/") for name in self.changed)
        return {*self.folder.listing(subfolder), *(name for folder, _slash, name in added if folder == subfolder)}

    def content(self, name: str) -> bytes | None:
        if (staged := self.changed.get(name)) is None:
            return self.folder.read(name)
        self.folder.spool.wait()
        if isinstance(staged, Path):
            return staged.read_bytes()
        return staged() if callable(staged) else staged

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
            if version == database.FORMAT:
                self._old.discard(name)
                return read(from_json(tables, kind))
            from yatzy_cli.store.formats.upgrade import Surroundings, upgrade  # It loads the tournaments.

            self._old.add(name)
            file = upgrade(tables, kind, Surroundings(self.uid_of, was_unimported))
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

    def is_old(self, name: str) -> bool:
        """Whether a file that has been read is in an older format."""
        return name in self._old

    def save(self, name: str, file: Stored) -> None:
        self.changed[name] = database.encode(file)

    def commit(self) -> None:
        # With the club and the state upgraded, an older release leaves the whole store alone.
        upgraded = {name: database.encode(file) for name, file in self._upgraded.items() if name not in self.changed}
        self.folder.commit(upgraded | {name: each() if callable(each) else each for name, each in self.changed.items()})
        self.drop_changes()

"""The store as the use cases see it: read and change it under one lock, and commit once."""

import contextlib
import os
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from yatzy_cli.core.board import Board
from yatzy_cli.core.game import Game
from yatzy_cli.core.roster import Roster
from yatzy_cli.core.shape import Shape
from yatzy_cli.errors import YatzyError
from yatzy_cli.files import cause
from yatzy_cli.i18n import _
from yatzy_cli.progress import Progress
from yatzy_cli.store import database
from yatzy_cli.store.club_format import State, club_tables, read_club, read_state, state_tables
from yatzy_cli.store.folder import Folder
from yatzy_cli.store.game_format import MAX_ID, game_tables, read_game

T = TypeVar("T")
CLUB, STATE = "club.json", "state.json"
GAME_FILE = re.compile(r"([1-9][0-9]{0,8})\.json")


class DamagedFileError(YatzyError):
    def __init__(self, root: Path, name: str, problem: str) -> None:
        self.name = name
        self.cause = _("{file} is damaged: {problem}", file=root / name, problem=problem)
        super().__init__(
            "damaged_file", self.cause, _("It is left as it is. For the ways to mend it, run: yatzy check")
        )


def new_id(size: int = 6) -> str:
    return os.urandom(size).hex()


def game_file(game_id: int) -> str:
    return f"games/{game_id}.json"


class Store:
    """`notify` is told of warnings at once, and of a change's notices once the change has happened."""

    def __init__(self, root: Path, notify: Callable[[str], None], progress: Progress) -> None:
        self.root = root
        self.notify = notify
        self.progress = progress

    def version_of(self, game_id: int) -> tuple[int, int] | None:
        """Changes whenever the game does, and is cheap enough to ask for twice a second."""
        with contextlib.suppress(OSError):
            stat = (self.root / game_file(game_id)).stat()
            return stat.st_mtime_ns, stat.st_size
        return None

    @contextlib.contextmanager
    def open(self, *, writing: bool = False) -> Iterator["Ledger"]:
        """Without `writing`, whatever is saved in the ledger is dropped, which makes a dry run."""
        ledger = Ledger(self, writing)
        try:
            with ledger.folder.locked(writing=writing):
                ledger.refuse_newer_format()
                yield ledger
                if writing:
                    ledger.commit()
        except BrokenPipeError:
            raise
        except OSError as error:
            raise YatzyError(
                "store_unavailable",
                _(
                    "Cannot use the store in {folder}: {cause}. Nothing was changed.",
                    folder=self.root,
                    cause=cause(error),
                ),
                _("Put that right, or choose another folder with --store."),
            ) from error
        for notice in dict.fromkeys(ledger.notices):
            self.notify(notice)


class Ledger:
    def __init__(self, store: Store, writing: bool) -> None:
        self.store = store
        self.writing = writing
        self.folder = Folder(store.root)
        self.notices: list[str] = []
        self.damage: dict[str, DamagedFileError] = {}  # of the club and state files, which the games can do without
        self._files: dict[str, bytes] = {}
        self._state: State | None = None

    def load(self, name: str, read: Callable[[Shape], T]) -> T | None:
        try:
            data = self._files.get(name) or self.folder.read(name)
            return None if data is None else read(database.decode(data, self.store.root / name))
        except database.NewerFormatError:
            raise
        except YatzyError as error:
            raise DamagedFileError(self.store.root, name, error.message) from error
        except (IsADirectoryError, PermissionError) as error:
            raise DamagedFileError(self.store.root, name, cause(error)) from error

    def save(self, name: str, tables: database.Tables) -> None:
        self._files[name] = database.encode(tables)

    def _load_or_warn(self, name: str, read: Callable[[Shape], T]) -> T | None:
        try:
            return self.load(name, read)
        except DamagedFileError as error:
            self.damage[name] = error
            self.notices.append(error.message)
            return None

    def refuse_newer_format(self) -> None:
        """Reading these two files raises if a newer release has taken the store over."""
        self.roster, self.state  # noqa: B018

    def refresh(self) -> None:
        """Forget what was read before the lock was let go."""
        self.notices.clear()
        self.damage.clear()
        self._state = None
        del self.roster, self._stored_state

    @cached_property
    def roster(self) -> Roster:
        roster = self._load_or_warn(CLUB, read_club)
        if (
            roster is None
            and CLUB not in self.damage
            and (self.folder.listing("games") or self.folder.listing("tournaments"))
        ):
            # A new club file would give the players of the old games new ids.
            self.damage[CLUB] = DamagedFileError(self.store.root, CLUB, _("it is missing"))
            self.notices.append(self.damage[CLUB].message)
        return roster or Roster()

    def whole_roster(self) -> Roster:
        """For looking up names, which must not be answered from the stand-in for a damaged club file."""
        if CLUB in self.damage:
            raise self.damage[CLUB]
        return self.roster

    @cached_property
    def _stored_state(self) -> State:
        return self._load_or_warn(STATE, read_state) or State(next_game=self.highest_game_id() + 1)

    @property
    def state(self) -> State:
        return self._state or self._stored_state

    def highest_game_id(self) -> int:
        names = [*self.folder.listing("games"), *self.folder.listing("set-aside/games")]
        return max((int(found[1]) for name in names if (found := GAME_FILE.match(name))), default=0)

    def new_game_id(self) -> int:
        game_id = self.state.next_game
        if self.folder.exists(game_file(game_id)):  # The state file was restored from an older backup.
            game_id = self.highest_game_id() + 1
        while self.folder.exists(game_file(game_id)) or self.folder.exists(f"set-aside/{game_file(game_id)}"):
            game_id += 1
        self._state = self.state._replace(next_game=game_id + 1)
        return game_id

    def make_current(self, game_id: int) -> None:
        if STATE in self.damage:
            raise self.damage[STATE]
        self._state = self.state._replace(current=game_id, latest=game_id)

    def stored_board(self, game_id: int, *, as_today: bool = True) -> Board | None:
        def read(tables: Shape) -> Board:
            game = read_game(tables)
            if game.id != game_id:
                raise tables.error("game.id", _("is {id}, so the file is a copy of another game", id=game.id))
            return self.board_of(game) if as_today else Board(game)

        return self.load(game_file(game_id), read) if 0 < game_id <= MAX_ID else None

    def board_of(self, game: Game) -> Board:
        league = self.roster.league_of(game.league)
        return Board(game, self.roster.identify, league and league.name)

    def save_game(self, game: Game) -> None:
        self.save(game_file(game.id), game_tables(game))
        if game.entries or (game.deleted and not game.table):
            self._state = self.state._replace(latest=game.id)

    def commit(self) -> None:
        if self.roster.changed:
            self.save(CLUB, club_tables(self.whole_roster()))
        if STATE not in self.damage and self.state != self._stored_state:
            self.save(STATE, state_tables(self.state))
        if self._files:
            self.folder.commit(self._files)
            self._files = {}

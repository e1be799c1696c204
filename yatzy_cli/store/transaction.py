"""The store as the use cases see it: read and change it under one lock, and commit once."""

import contextlib
import os
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import cause
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Text
from yatzy_cli.base.progress import Progress, unseen
from yatzy_cli.core.documents import Section
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.store.damage import DamagedFileError
from yatzy_cli.store.folder import Folder
from yatzy_cli.store.formats import database
from yatzy_cli.store.formats.club import Bookmarks, bookmark_tables, club_tables, read_bookmarks, read_club
from yatzy_cli.store.formats.game import MAX_ID, game_tables, read_game

if TYPE_CHECKING:
    from yatzy_cli.store.receipts import Receipts
    from yatzy_cli.store.summaries import Summaries
    from yatzy_cli.store.tournaments import Tournaments

T = TypeVar("T")
CLUB, STATE = "club.json", "state.json"
GAME_FILE = re.compile(r"([1-9][0-9]{0,8})\.json")


def new_id(size: int = 6) -> str:
    return os.urandom(size).hex()


def game_file(game_id: int) -> str:
    return f"games/{game_id}.json"


def version_of(root: Path, game_id: int) -> tuple[int, int] | None:
    """Changes whenever the game does, and is cheap enough to ask for twice a second."""
    with contextlib.suppress(OSError):
        stat = (root / game_file(game_id)).stat()
        return stat.st_mtime_ns, stat.st_size
    return None


@contextlib.contextmanager
def open_store(root: Path, progress: Progress = unseen, *, writing: bool = False) -> Iterator["Transaction"]:
    """Without `writing`, whatever is saved is dropped, which makes a dry run."""
    store = Transaction(root, progress, writing)
    try:
        with store.folder.locked(writing=writing):
            store.refuse_newer_format()
            yield store
            if writing:
                store.commit()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise YatzyError(
            "store_unavailable",
            _("Cannot use the store in {folder}: {cause}. Nothing was changed.", folder=root, cause=cause(error)),
            _("Put that right, or choose another folder with --store."),
        ) from error


class Transaction:
    def __init__(self, root: Path, progress: Progress, writing: bool) -> None:
        self.root = root
        self.progress = progress
        self.writing = writing
        self.folder = Folder(root)
        self.notices: list[Text] = []
        self.damage: dict[str, DamagedFileError] = {}  # of the club and state files, which the games can do without
        self._files: dict[str, bytes] = {}
        self._bookmarks: Bookmarks | None = None

    # An ordinary `score` needs none of these three, so each is imported when it is first used.
    @cached_property
    def summaries(self) -> "Summaries":
        from yatzy_cli.store.summaries import Summaries

        return Summaries(self)

    @cached_property
    def tournaments(self) -> "Tournaments":
        from yatzy_cli.store.tournaments import Tournaments

        return Tournaments(self)

    @cached_property
    def receipts(self) -> "Receipts":
        from yatzy_cli.store.receipts import Receipts

        return Receipts(self)

    @property
    def has_tournaments(self) -> bool:
        return self.folder.exists("tournaments")

    def has_file(self, name: str) -> bool:
        return self.folder.exists(name)

    def set_aside(self, name: str) -> str:
        """Move a file out of the way, at once. Returns its new name."""
        return self.folder.set_aside(name)

    def release(self) -> None:
        """For a reader that has all that it needs, and has slow work left to do."""
        self.folder.release()

    def load(self, name: str, read: Callable[[Section], T]) -> T | None:
        try:
            data = self._files.get(name) or self.folder.read(name)
            return None if data is None else read(database.decode(data, self.root / name))
        except database.NewerFormatError:
            raise
        except YatzyError as error:
            raise DamagedFileError(self.root, name, error.message) from error
        except (IsADirectoryError, PermissionError) as error:
            raise DamagedFileError(self.root, name, cause(error)) from error

    def save(self, name: str, tables: database.Tables) -> None:
        self._files[name] = database.encode(tables)

    def _load_or_warn(self, name: str, read: Callable[[Section], T]) -> T | None:
        try:
            return self.load(name, read)
        except DamagedFileError as error:
            self.damage[name] = error
            self.notices.append(error.text)
            return None

    def refuse_newer_format(self) -> None:
        """Reading these two files raises if a newer release has taken the store over."""
        self.roster, self.bookmarks  # noqa: B018

    def refresh(self) -> None:
        """Forget what was read before the lock was let go."""
        self.notices.clear()
        self.damage.clear()
        self._bookmarks = None
        del self.roster, self._stored_bookmarks

    @cached_property
    def roster(self) -> Roster:
        roster = self._load_or_warn(CLUB, read_club)
        if (
            roster is None
            and CLUB not in self.damage
            and (self.folder.listing("games") or self.folder.listing("tournaments"))
        ):
            # A new club file would give the players of the old games new ids.
            self.damage[CLUB] = DamagedFileError(self.root, CLUB, _("it is missing"))
            self.notices.append(self.damage[CLUB].text)
        return roster or Roster()

    def whole_roster(self) -> Roster:
        """For looking up names, which must not be answered from the stand-in for a damaged club file."""
        if CLUB in self.damage:
            raise self.damage[CLUB]
        return self.roster

    @cached_property
    def _stored_bookmarks(self) -> Bookmarks:
        return self._load_or_warn(STATE, read_bookmarks) or Bookmarks(next_game=self.highest_game_id() + 1)

    @property
    def bookmarks(self) -> Bookmarks:
        return self._bookmarks or self._stored_bookmarks

    def highest_game_id(self) -> int:
        names = [*self.folder.listing("games"), *self.folder.listing("set-aside/games")]
        return max((int(found[1]) for name in names if (found := GAME_FILE.match(name))), default=0)

    def lost_games(self) -> list[int]:
        """Ids are given in order and no file is ever removed, so a gap is a loss."""
        present = {*self.folder.listing("games"), *self.folder.listing("set-aside/games")}
        last = min(max(self.bookmarks.next_game - 1, self.highest_game_id()), len(present) + 1000)
        return [game_id for game_id in range(1, last + 1) if f"{game_id}.json" not in present]

    def new_game_id(self) -> int:
        game_id = self.bookmarks.next_game
        if self.folder.exists(game_file(game_id)):  # The state file was restored from an older backup.
            game_id = self.highest_game_id() + 1
        while self.folder.exists(game_file(game_id)) or self.folder.exists(f"set-aside/{game_file(game_id)}"):
            game_id += 1
        self._bookmarks = self.bookmarks._replace(next_game=game_id + 1)
        return game_id

    def make_current(self, game_id: int) -> None:
        if STATE in self.damage:
            raise self.damage[STATE]
        self._bookmarks = self.bookmarks._replace(current=game_id, latest=game_id)

    def game(self, game_id: int, *, as_today: bool = True) -> GameState | None:
        def read(tables: Section) -> GameState:
            game = read_game(tables)
            if game.id != game_id:
                raise tables.error("game.id", _("is {id}, so the file is a copy of another game", id=game.id))
            return self.state_of(game) if as_today else GameState(game)

        return self.load(game_file(game_id), read) if 0 < game_id <= MAX_ID else None

    def state_of(self, game: Game) -> GameState:
        league = self.roster.league_of(game.league)
        return GameState(game, self.roster.identify, league and league.name)

    def save_game(self, game: Game) -> None:
        self.save(game_file(game.id), game_tables(game))
        if game.entries or (game.deleted and not game.table):
            self._bookmarks = self.bookmarks._replace(latest=game.id)

    def commit(self) -> None:
        if self.roster.changed:
            self.save(CLUB, club_tables(self.whole_roster()))
        if STATE not in self.damage and self.bookmarks != self._stored_bookmarks:
            self.save(STATE, bookmark_tables(self.bookmarks))
        if self._files:
            self.folder.commit(self._files)
            self._files = {}

"""The store as the use cases see it: read and change it under one lock, and commit once."""

import contextlib
import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import InUseError, cause
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Text
from yatzy_cli.base.progress import Progress, unseen
from yatzy_cli.core.documents import MAX_NUMBER, Section
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.league.history import recorded_club
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.names import Ref
from yatzy_cli.store.damage import DamagedFileError
from yatzy_cli.store.folder import Folder
from yatzy_cli.store.formats import database
from yatzy_cli.store.formats.club import Bookmarks, bookmark_tables, club_tables, read_bookmarks, read_club
from yatzy_cli.store.formats.game import game_tables, read_game, uid_in

if TYPE_CHECKING:
    from yatzy_cli.core.game.summary import Summary
    from yatzy_cli.store.receipts import Receipts
    from yatzy_cli.store.scanning import Scan
    from yatzy_cli.store.summaries import Summaries
    from yatzy_cli.store.tournaments import Tournaments

T = TypeVar("T")
CLUB, STATE = "club.json", "state.json"
GAME_FILE = re.compile(r"([1-9][0-9]{0,8})\.json")
Content = bytes | Path | Callable[[], bytes]  # of a file to be: in memory, in the spool, or made when it is asked for
_TRIES_WITHOUT_THE_LOCK = 2


def new_id(size: int = 6) -> str:
    return os.urandom(size).hex()


def game_file(game_id: int) -> str:
    return f"games/{game_id}.json"


def is_store_file(root: Path, path: Path) -> bool:
    root, path = root.resolve(), path.resolve()
    return path in (root / CLUB, root / STATE, root / "keys") or (
        path.parent.parent == root and path.parent.name in ("games", "tournaments", "imports")
    )


@contextlib.contextmanager
def open_store(root: Path, progress: Progress = unseen, *, writing: bool = False) -> Iterator["Transaction"]:
    """Without `writing`, whatever is saved is dropped, which makes a dry run."""
    store = Transaction(root, progress, writing)
    try:
        with store.folder.locked(writing=writing):
            store.begin()
            yield store
            if writing:
                store.commit()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise YatzyError(
            "store_unavailable",
            _("Cannot use the store in {folder}: {cause}. Nothing was changed.", folder=root, cause=cause(error)),
            _("Close it there, and try again.")
            if isinstance(error, InUseError)
            else _("Put that right, or choose another folder with --store."),
        ) from error


class Transaction:
    def __init__(self, root: Path, progress: Progress, writing: bool) -> None:
        self.root = root
        self.progress = progress
        self.writing = writing
        self.folder = Folder(root)
        self.saved = False
        self._old: set[str] = set()
        self._new_ids: dict[object, str] = {}

    def begin(self) -> None:
        """Start afresh. Reading the club and the state refuses a store that a newer release has taken over."""
        self.notices: list[Text] = []
        self.unreadable: set[int] | None = None  # the games that a report on several had to leave out
        self.damage: dict[str, DamagedFileError] = {}  # of the club and state files, which the games can do without
        self._files: dict[str, Content] = {}
        self._upgraded: dict[str, database.Tables] = {}
        self._moved_bookmarks: dict[str, Any] = {}
        self.roster = self._read_roster()
        self._stored_bookmarks = self._read_bookmarks()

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

    def names_in(self, subfolder: str) -> set[str]:
        """Of its files, with those that this transaction adds."""
        added = (name.partition("/") for name in self._files)
        return {*self.folder.listing(subfolder), *(name for folder, _slash, name in added if folder == subfolder)}

    def set_aside(self, name: str) -> str:
        """Move a file out of the way, at once. Returns its new name."""
        return self.folder.set_aside(name)

    def release(self) -> None:
        """For a reader that has all that it needs, and has slow work left to do."""
        self.folder.release()

    def without_holding_others_up(self, work: Callable[[], T]) -> T:
        """For a slow change. It is worked out with the lock let go, and again if others changed what it rests on."""
        for _try in range(_TRIES_WITHOUT_THE_LOCK):
            foundations, games = self._foundations(), self.folder.versions("games")
            try:
                with self.folder.released():
                    value = work()
            except YatzyError:
                if foundations == self._foundations():
                    raise
            else:
                changed = {
                    f"games/{name}"
                    for name, version in self.folder.versions("games").items()
                    if games.get(name) != version
                }
                if foundations == self._foundations() and changed.isdisjoint(self._files):
                    self._stored_bookmarks = self._read_bookmarks()
                    return value
            self.begin()
        return work()

    def _foundations(self) -> object:
        others = self.folder.versions("tournaments"), self.folder.versions("imports")
        return self.folder.versions("").get(CLUB), self.folder.listing("games").keys(), others

    def leave_out(self, games: Iterable[int]) -> None:
        self.unreadable = {*(self.unreadable or ()), *games}

    def content(self, name: str) -> bytes | None:
        if (staged := self._files.get(name)) is None:
            return self.folder.read(name)
        self.folder.spool.wait()
        return staged.read_bytes() if isinstance(staged, Path) else staged() if callable(staged) else staged

    def load(self, name: str, read: Callable[[Section], T], *, as_committed: bool = False) -> T | None:
        try:
            data = self.folder.read(name) if as_committed else self.content(name)
            if data is None:
                return None
            tables, version = database.decode(data, self.root / name)
            if version == database.FORMAT:
                self._old.discard(name)
                return read(tables)
            from yatzy_cli.store.formats.upgrade import upgrade

            self._old.add(name)
            value = read(tables := upgrade(tables, self.uid_of, lambda item: self.receipts.has_taken_back(item)))
            if not name.startswith("games/"):  # A game is as quick to read in either format.
                self._upgraded[name] = {key: table for key, table in tables.document.items() if key != "format"}
            return value
        except database.NewerFormatError:
            raise
        except YatzyError as error:
            raise DamagedFileError(self.root, name, error.message) from error
        except (IsADirectoryError, PermissionError) as error:
            raise DamagedFileError(self.root, name, cause(error)) from error

    def save(self, name: str, tables: database.Tables) -> None:
        self._files[name] = database.encode(tables)

    def is_old(self, name: str) -> bool:
        """Whether a file that has been read is in an older format."""
        return name in self._old

    def _load_or_warn(self, name: str, read: Callable[[Section], T]) -> T | None:
        try:
            return self.load(name, read)
        except DamagedFileError as error:
            self.damage[name] = error
            self.notices.append(error.text)
            return None

    def _read_roster(self) -> Roster:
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

    def replace_roster(self, roster: Roster) -> None:
        roster.changed = roster.changed or self.roster.changed or roster.history != self.roster.history
        self.roster = roster

    def _read_bookmarks(self) -> Bookmarks:
        return self._load_or_warn(STATE, read_bookmarks) or Bookmarks(next_game=self.highest_game_id() + 1)

    @property
    def bookmarks(self) -> Bookmarks:
        return self._stored_bookmarks._replace(**self._moved_bookmarks)

    def move_bookmarks(self, **bookmarks: Any) -> None:
        self._moved_bookmarks |= bookmarks

    @property
    def stored_next_game(self) -> int:
        return self._stored_bookmarks.next_game

    def make_current(self, game_id: int) -> None:
        if STATE in self.damage:
            raise self.damage[STATE]
        self.move_bookmarks(current=game_id, latest=game_id)

    def highest_game_id(self) -> int:
        names = [*self.folder.listing("games"), *self.folder.listing("set-aside/games")]
        return max((int(found[1]) for name in names if (found := GAME_FILE.match(name))), default=0)

    def new_game_ids(self, count: int) -> list[int]:
        start = self.bookmarks.next_game
        # The state file may have been restored from an older backup.
        if count > 1 or any(self.has_file(f"{place}{game_file(start)}") for place in ("", "set-aside/")):
            start = max(start, self.highest_game_id() + 1)
        if count:
            self.move_bookmarks(next_game=start + count)
        return list(range(start, start + count))

    def new_game_id(self) -> int:
        return self.new_game_ids(1)[0]

    def id_for(self, kind: str, name: str) -> str:
        """A new player's or league's id, which stays the same if the work has to be done again."""
        return self._new_ids.setdefault((kind, name), new_id())

    def uid_of(self, game_id: int) -> str | None:
        with contextlib.suppress(OSError):
            return uid_in(self.content(game_file(game_id)) or b"")
        return None

    def game(self, game_id: int) -> GameState | None:
        """With its players, league and tournament by the names that they have today."""
        return self._game(game_id, self.state_of, as_committed=False)

    def committed_game(self, game_id: int) -> GameState | None:
        """As its file has it."""
        return self._game(game_id, GameState, as_committed=True)

    def read_every_game(self, make: Callable[[GameState], T], label: str) -> "Scan[T]":
        """For a reader, with a warning for each file that had to be left out."""
        from yatzy_cli.store.scanning import scan, tell_what_is_left_out

        tell_what_is_left_out(self, found := scan(self, {}, make, label, let_go=True))
        return found

    def _game(self, game_id: int, state_of: Callable[[Game], GameState], *, as_committed: bool) -> GameState | None:
        def read(tables: Section) -> GameState:
            named = database.only_document(tables, "game").get("id", int, game_id)  # Only format 1 has it.
            if named != game_id:
                raise tables.error("game.id", _("is {id}, so the file is a copy of another game", id=named))
            return state_of(read_game(tables, game_id))

        return self.load(game_file(game_id), read, as_committed=as_committed) if 0 < game_id <= MAX_NUMBER else None

    def tournament_today(self, ref: Ref) -> Ref:
        return next((renamed for renamed in self.bookmarks.renamed if renamed.id == ref.id), ref)

    def summary_today(self, game: "Summary") -> "Summary":
        """With its league and tournament by the names that they have today."""
        table = game.table and game.table._replace(tournament=self.tournament_today(game.table.tournament))
        return game._replace(league=self.roster.league_of(game.league), table=table)

    def state_of(self, game: Game) -> GameState:
        league = self.roster.league_of(game.league)
        if game.table:
            game = game._replace(table=game.table._replace(tournament=self.tournament_today(game.table.tournament)))
        return GameState(game, self.roster.identify, league and league.name)

    def save_game(self, game: Game) -> None:
        self.put_game(game.id, database.encode(game_tables(game)))
        if game.entries or (game.deleted and not game.table):
            self.move_bookmarks(latest=game.id)

    def prepare_game(self, game: Game, again: Callable[[], Game] | None = None) -> Content:
        """Its file, for a change to very many games. A dry run keeps only `again`, which makes the game anew."""
        if again and not self.writing:
            return lambda: database.encode(game_tables(again()))
        data = database.encode(game_tables(game))
        return self.folder.spool.put(data) if self.writing else data

    def put_game(self, game_id: int, content: Content) -> None:
        self._files[game_file(game_id)] = content

    def commit(self) -> None:
        is_first = self._files and not (self.roster.history or CLUB in self.damage or self.has_file(CLUB))
        if self.roster.changed or is_first:
            self.save(CLUB, club_tables(recorded_club(self.whole_roster())))
        if STATE not in self.damage and self.bookmarks != self._stored_bookmarks:
            self.save(STATE, bookmark_tables(self.bookmarks))
        if not self._files:
            return
        # With the club and the state upgraded, an older release leaves the whole store alone.
        upgraded = {name: database.encode(tables) for name, tables in self._upgraded.items() if name not in self._files}
        self.folder.commit(upgraded | {name: each() if callable(each) else each for name, each in self._files.items()})
        self._files, self._upgraded, self.saved = {}, {}, True

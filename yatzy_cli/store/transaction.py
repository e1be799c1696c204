"""This module gives the store as the use cases see it: they read and change it under one lock, and commit once."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from yatzy_cli.base.doubts import Answers
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import InUseError, cause
from yatzy_cli.base.i18n import _
from yatzy_cli.base.places import user_folder, windows_app_data
from yatzy_cli.base.progress import Progress, no_progress
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.league.view import View
from yatzy_cli.store.games import GameStore
from yatzy_cli.store.layout import CLUB
from yatzy_cli.store.migrations.windows import move_old_store
from yatzy_cli.store.scanning import Scan, scan, tell_what_is_left_out
from yatzy_cli.store.summaries import Summaries

if TYPE_CHECKING:
    from yatzy_cli.store.tournaments import Tournaments

T = TypeVar("T")
_TRIES_WITHOUT_THE_LOCK = 2
_UNANSWERED = Answers()


@contextlib.contextmanager
def open_store(
    root: Path,
    progress: Progress = no_progress,
    *,
    writing: bool = False,
    as_source: bool = False,
    answers: Answers = _UNANSWERED,
    view: View | None = None,
) -> Iterator["Transaction"]:
    """Lock the store and yield a transaction, which is committed at the end if it is for `writing`.

    Without `writing`, whatever is saved is dropped, which makes a dry run.
    A doubt is a question for the user that the work has noted. If one has no answer in `answers`, DoubtError is raised
    at the end, and nothing is committed. With a `view`, only the games that it shows can be read.
    With `as_source`, it is another store that is being imported, and it is not even tidied.
    """
    store = Transaction(root, progress, writing, answers)
    try:
        with store.folder.locked(writing=writing, as_source=as_source):
            store.begin()
            store.look_through(view)
            yield store
            store.refuse_open_doubts()
            if writing:
                store.commit()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _store_unavailable(root, error) from error


def _store_unavailable(root: Path, error: OSError) -> YatzyError:
    problem = _("Cannot use the store in {folder}: {cause}. Nothing was changed.", folder=root, cause=cause(error))
    if isinstance(error, InUseError):
        way_out = _("Close it there, and try again.")
    else:
        way_out = _("Put that right, or choose another folder with --store.")
    return YatzyError("store_unavailable", problem, way_out)


class Transaction(GameStore):
    @cached_property
    def summaries(self) -> Summaries:
        return Summaries(self)

    @cached_property
    def tournaments(self) -> "Tournaments":
        from yatzy_cli.store.tournaments import Tournaments  # An ordinary `score` loads nothing of tournaments.

        return Tournaments(self)

    @property
    def has_tournaments(self) -> bool:
        return self.folder.exists("tournaments")

    def begin_thoroughly(self) -> None:
        """Start afresh, and from now on search each file for a number that stands twice, as a change does."""
        self.files.thorough = True
        self.begin()

    def has_file(self, name: str) -> bool:
        return self.folder.exists(name)

    def set_aside(self, name: str) -> str:
        """Move a file out of the way at once, without waiting for the commit. Return its new name."""
        return self.folder.set_aside(name)

    def release(self) -> None:
        """Let the store go. This is for a reader that has all that it needs, and has slow work left to do."""
        self.folder.release()

    def without_holding_others_up(self, work: Callable[[], T]) -> T:
        """Do a slow change with the lock let go, and return what `work` returns.

        The work is done again if others changed what it rests on meanwhile. The last try holds the lock.
        """
        for _try in range(_TRIES_WITHOUT_THE_LOCK):
            foundations = self._foundations()
            game_versions = self.folder.versions("games")
            try:
                with self.folder.released():
                    value = work()
            except YatzyError:
                if foundations == self._foundations():
                    raise
            else:
                changed_by_others = self._games_changed_since(game_versions)
                if foundations == self._foundations() and changed_by_others.isdisjoint(self.files.changed):
                    self._state = self._read_state()
                    return value
            self.begin()
        return work()

    def _games_changed_since(self, earlier_versions: dict[str, str]) -> set[str]:
        """Return the names of the games' files that are new, or have another version than they had."""
        versions = self.folder.versions("games")
        return {f"games/{name}" for name, version in versions.items() if earlier_versions.get(name) != version}

    def _foundations(self) -> object:
        """Return a value that changes with the club, the tournaments, the imports, and which games there are."""
        tournaments = self.folder.versions("tournaments")
        imports = self.folder.versions("imports")
        club = self.folder.versions("").get(CLUB)
        game_names = self.folder.listing("games").keys()
        return club, game_names, tournaments, imports

    def read_every_game(self, make: Callable[[GameState], T], label: str) -> Scan[T]:
        """Return what `make` makes of every game, for a reader. Each file that had to be left out gets a warning."""
        scanned = scan(self, {}, make, label, let_go=True)
        tell_what_is_left_out(self, scanned)
        return scanned


def usual_folder() -> Path | None:
    """Return the folder of the user's own store, or None for a user with no home.

    On Windows, a store that still lies in AppData is first moved, if it can be.
    """
    folder = user_folder()
    if folder and sys.platform == "win32":
        return move_old_store(folder, windows_app_data())
    return folder

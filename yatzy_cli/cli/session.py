"""What --store, --json and --as-typed chose for this run, and how a result is given."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar

from yatzy_cli.base.doubts import Answers, DoubtError
from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.files import check_output, write_file
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Text
from yatzy_cli.base.places import with_home
from yatzy_cli.cli import asking, terminal
from yatzy_cli.cli.endings import refuse_misleading_ending
from yatzy_cli.club.use_case import Club, Outcome, UseCase
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.state import GameState
from yatzy_cli.render.game.board import board_lines
from yatzy_cli.render.game.for_scripts import game_json

T = TypeVar("T")
P = ParamSpec("P")

store_folder: str | None = None
as_json = False
has_saved = False  # It tells whether this run has changed the store or written a file.
_unreadable: list[int] | None = None
_answers = Answers()


def start(store: str | None, *, for_scripts: bool, as_typed: bool) -> None:
    global store_folder, as_json, has_saved, _unreadable, _answers
    store_folder = store
    as_json = for_scripts
    has_saved = False
    _unreadable = None
    _answers = Answers(as_typed)


def _root() -> Path | None:
    chosen = store_folder or os.environ.get("YATZY_STORE")
    return with_home(chosen) if chosen else Club.usual_folder()


def club() -> Club:
    if (root := _root()) is None:
        raise YatzyError(
            "no_store", _("You have no home folder to keep the games in. Choose one with --store or YATZY_STORE.")
        )
    return Club(root, terminal.progress, answers=_answers)


def run(use_case: UseCase[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Call a use case on this run's club, and show its notices."""
    return with_notices_shown(with_doubts_settled(lambda: use_case(club(), *arguments, **options)))


def with_doubts_settled(work: Callable[[], T]) -> T:
    """Do the work, and do it again with the user's answers for as long as it raises doubts. It must call `club`."""
    global _answers
    while True:
        try:
            return work()
        except DoubtError as error:
            if not can_ask():
                raise
            _answers = asking.ask(error.doubts, _answers)


def can_ask() -> bool:
    return sys.stdin.isatty() and not as_json


def is_as_typed() -> bool:
    return _answers.as_typed


def forget_answers() -> None:
    """Ask anew from here on. An answer holds for one line of many, and no longer."""
    global _answers
    _answers = Answers(_answers.as_typed)


def with_notices_shown(outcome: Outcome[T]) -> T:
    global has_saved, _unreadable
    has_saved = has_saved or outcome.saved
    if outcome.unreadable is not None:  # A command's later use case may read no games.
        _unreadable = outcome.unreadable
    for notice in outcome.notices:
        terminal.warn(notice)
    return outcome.value


def _say_json(document: Document) -> None:
    terminal.say_json(document if _unreadable is None else {**document, "unreadable": _unreadable})


def answer(document: Document, *lines: Text) -> None:
    if as_json:
        _say_json(document)
    else:
        terminal.say(*filter(None, lines))


def answer_game(state: GameState, *lines: Text, with_board: bool = False) -> None:
    if as_json:
        terminal.say_json(game_json(state))
        return
    if lines:
        terminal.say(*lines, *([""] if with_board else []))
    if with_board:
        terminal.say_styled(board_lines(state, terminal.columns()))


def refuse_as_output(path: Path, form: str, force: bool) -> None:
    refuse_misleading_ending(path, form)
    if root := _root():
        Club(root).refuse_own_file(path)
    check_output(path, force=force)


def answer_file(
    path: Path, form: str, data: bytes, force: bool, show: bool = False, about: Document | None = None
) -> None:
    """`about` is what --json says besides the file's name."""
    refuse_as_output(path, form, force)
    write_file(path, data, force=force)
    answer_written(path, show, about)


def answer_written(path: Path, show: bool, about: Document | None = None, *more: str) -> None:
    global has_saved
    has_saved = True
    about = about or {}
    if "game" in about:
        said = _("Wrote game {game} to {file}.", game=about["game"], file=path)
    else:
        said = _("Wrote {file}.", file=path)
    answer({**about, "file": str(path)}, said, *more)
    if show:
        open_in_viewer(path)


def refuse_json(other: str) -> None:
    if as_json:
        raise UsageError(_("--json does not go with {other}. Leave one of them out.", other=other))


_QUICK_FAILURE = 1  # A viewer that lives for more seconds than this has opened.


def open_in_viewer(path: Path) -> None:
    """Show the file in the system's viewer. typer.launch would let that write into our output, and does not notice a
    failure.
    """
    try:
        if sys.platform == "win32":
            os.startfile(path.absolute())
        else:
            command = ["open" if sys.platform == "darwin" else "xdg-open", str(path.absolute())]
            silent = subprocess.DEVNULL
            viewer = subprocess.Popen(command, stdin=silent, stdout=silent, stderr=silent, start_new_session=True)
            with contextlib.suppress(subprocess.TimeoutExpired):
                if viewer.wait(_QUICK_FAILURE):
                    raise OSError
    except OSError:
        terminal.warn(_("No program here could show {file}. Open it yourself.", file=path))

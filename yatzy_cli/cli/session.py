"""This module keeps what --store, --json and --as-typed chose for this run, runs use cases, and prints their results.

A notice is a remark that comes with a result. A doubt is a question that must be answered before anything is saved.
"""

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
from yatzy_cli.base.places import expand_home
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
_unreadable_games: list[int] | None = None  # A report had to leave out the games with these ids.
_answers = Answers()

_QUICK_FAILURE_SECONDS = 1  # A viewer that lives for longer than this has opened.


def start(store: str | None, *, for_scripts: bool, as_typed: bool) -> None:
    global store_folder, as_json, has_saved, _unreadable_games, _answers
    store_folder = store
    as_json = for_scripts
    has_saved = False
    _unreadable_games = None
    _answers = Answers(as_typed)


def _chosen_folder() -> Path | None:
    """Return the store's folder: by --store, by YATZY_STORE, or the usual one. That is None with no home folder."""
    chosen = store_folder or os.environ.get("YATZY_STORE")
    return expand_home(chosen) if chosen else Club.usual_folder()


def club() -> Club:
    """Return what a use case takes: this run's store, with the answers to doubts that have been given so far."""
    folder = _chosen_folder()
    if folder is None:
        raise YatzyError(
            "no_store", _("You have no home folder to keep the games in. Choose one with --store or YATZY_STORE.")
        )
    return Club(folder, terminal.progress, answers=_answers)


def run(use_case: UseCase[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Call a use case on this run's club, ask about its doubts, show its notices, and return its result."""
    outcome = with_doubts_settled(lambda: use_case(club(), *arguments, **options))
    return with_notices_shown(outcome)


def with_doubts_settled(work: Callable[[], T]) -> T:
    """Return the work's result. While it fails with a DoubtError, ask the user and do the work again.

    The work must call `club` each time, to get the answers. If nobody can be asked, the DoubtError is passed on. If the
    user declines, a refusal is raised and the work is not saved.
    """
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
    """Return whether --as-typed was given, which settles every doubt without asking."""
    return _answers.as_typed


def forget_answers() -> None:
    """Ask anew from here on. Where a command reads many lines, an answer holds only for its own line."""
    global _answers
    _answers = Answers(_answers.as_typed)


def with_notices_shown(outcome: Outcome[T]) -> T:
    """Show the outcome's notices, note what it saved and what it could not read, and return its result."""
    global has_saved, _unreadable_games
    has_saved = has_saved or outcome.saved
    if outcome.unreadable is not None:  # A command's later use case may read no games.
        _unreadable_games = outcome.unreadable
    for notice in outcome.notices:
        terminal.warn(notice)
    return outcome.value


def _say_json(document: Document) -> None:
    if _unreadable_games is not None:
        document = {**document, "unreadable": _unreadable_games}
    terminal.say_json(document)


def answer(document: Document, *lines: Text) -> None:
    """Print a command's result: the document under --json, or else those of the lines that are not empty."""
    if as_json:
        _say_json(document)
    else:
        terminal.say(*(line for line in lines if line))


def answer_game(state: GameState, *lines: Text, with_board: bool = False) -> None:
    """Print the game under --json, or else the lines and, if it is asked for, the board."""
    if as_json:
        terminal.say_json(game_json(state))
        return
    if lines and with_board:
        terminal.say(*lines, "")
    elif lines:
        terminal.say(*lines)
    if with_board:
        terminal.say_styled(board_lines(state, terminal.columns()))


def check_output_file(path: Path, form: str, force: bool) -> None:
    """Refuse a path that has another form's ending, is one of the store's own files, or may not be written."""
    refuse_misleading_ending(path, form)
    if folder := _chosen_folder():
        Club(folder).refuse_own_file(path)
    check_output(path, force=force)


def answer_file(
    path: Path, form: str, data: bytes, force: bool, show: bool = False, about: Document | None = None
) -> None:
    """Write the data to a file, and say so. `show` opens it, and `about` is what --json says besides its name."""
    check_output_file(path, form, force)
    write_file(path, data, force=force)
    answer_written(path, show, about)


def answer_written(path: Path, show: bool, about: Document | None = None, *more_lines: str) -> None:
    """Say that a file has been written. `show` opens it, and `about` is what --json says besides its name."""
    global has_saved
    has_saved = True
    about = about or {}
    if "game" in about:
        message = _("Wrote game {game} to {file}.", game=about["game"], file=path)
    else:
        message = _("Wrote {file}.", file=path)
    answer({**about, "file": str(path)}, message, *more_lines)
    if show:
        open_in_viewer(path)


def refuse_json(other: str) -> None:
    """Refuse --json, if it was given. `other` names the command or the option that it does not go with."""
    if as_json:
        raise UsageError(_("--json does not go with {other}. Leave one of them out.", other=other))


def open_in_viewer(path: Path) -> None:
    """Show the file in the system's viewer, or warn that it cannot be shown.

    typer.launch would let the viewer write into our output, and does not notice a failure.
    """
    try:
        if sys.platform == "win32":
            os.startfile(path.absolute())
        else:
            _start_viewer(path)
    except OSError:
        terminal.warn(_("No program here could show {file}. Open it yourself.", file=path))


def _start_viewer(path: Path) -> None:
    """Start the viewer of macOS or Linux. Raise OSError if there is none, or if it fails at once."""
    program = "open" if sys.platform == "darwin" else "xdg-open"
    silent = subprocess.DEVNULL
    viewer = subprocess.Popen(
        [program, str(path.absolute())], stdin=silent, stdout=silent, stderr=silent, start_new_session=True
    )
    with contextlib.suppress(subprocess.TimeoutExpired):
        exit_status = viewer.wait(_QUICK_FAILURE_SECONDS)
        if exit_status:
            raise OSError

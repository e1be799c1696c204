"""What --store and --json chose for this run, and how a result is given."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.files import user_folder, write_file
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Text
from yatzy_cli.cli import terminal
from yatzy_cli.club.use_case import Club, Outcome, UseCase
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.state import GameState

T = TypeVar("T")
P = ParamSpec("P")

store_folder: str | None = None
as_json = False


def club() -> Club:
    chosen = store_folder or os.environ.get("YATZY_STORE")
    root = Path(os.path.expanduser(chosen)) if chosen else user_folder()
    if root is None:
        raise YatzyError(
            "no_store", _("You have no home folder to keep the games in. Choose one with --store or YATZY_STORE.")
        )
    return Club(root, terminal.progress)


def run(use_case: UseCase[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Call a use case on this run's club, and show its notices."""
    return told(use_case(club(), *arguments, **options))


def told(outcome: Outcome[T]) -> T:
    for notice in outcome.notices:
        terminal.warn(notice)
    return outcome.value


def answer(document: Document, *lines: Text) -> None:
    if as_json:
        terminal.say_json(document)
    else:
        terminal.say(*filter(None, lines))


def answer_lazily(document: Callable[[], Document], text: Callable[[int], str]) -> None:
    """For results that are costly to lay out. `text` is given the terminal's width."""
    if as_json:
        terminal.say_json(document())
    else:
        terminal.say(text(terminal.columns()))


def answer_game(state: GameState, *lines: Text, with_board: bool = False) -> None:
    if as_json:
        from yatzy_cli.render.game.for_scripts import game_json

        terminal.say_json(game_json(state))
        return
    if lines:
        terminal.say(*lines, *([""] if with_board else []))
    if with_board:
        from yatzy_cli.render.game.board import board_lines

        terminal.say_styled(board_lines(state, terminal.columns()))


def answer_file(path: Path, data: bytes, force: bool) -> None:
    write_file(path.expanduser() if str(path).startswith("~/") else path, data, force=force)
    answer({"file": str(path)}, _("Wrote {file}.", file=path))


def refuse_json(other: str) -> None:
    if as_json:
        raise UsageError(_("--json does not go with {other}. Leave one of them out.", other=other))

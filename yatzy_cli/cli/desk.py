"""This module takes the paper sheets of a round's tables: on the desk's full screen, or as a line for each."""

import sys
from typing import ParamSpec

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import no_progress
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.asking import refusal_at_line
from yatzy_cli.cli.terminal import for_shell
from yatzy_cli.club.games.table_sheets import DeskRound, TableSheet, record_game_sheet
from yatzy_cli.club.use_case import UseCase
from yatzy_cli.core.notation.results import table_number
from yatzy_cli.render.game.scoreboard import table_line

P = ParamSpec("P")


def has_a_screen() -> bool:
    return sys.stdin.isatty() and terminal.is_capable(sys.stdout)


def take_sheets(find_round: UseCase[P, DeskRound], *arguments: P.args, **options: P.kwargs) -> DeskRound:
    """Take sheets until the user stops, for the round that the use case finds. Return the round as it was at first."""
    opened = session.run(find_round, *arguments, **options)
    if has_a_screen():
        from yatzy_cli.cli.screens.desk import DeskScreen
        from yatzy_cli.cli.screens.desk_form import DeskForm

        session.refuse_json("desk")
        club = session.club()._replace(progress=no_progress)  # A bar would be drawn across the screen.

        def load_latest() -> DeskRound:
            return find_round(club, *arguments, **options).value

        DeskScreen(DeskForm(club, opened, load_latest)).run()
    else:
        _take_sheets_line_by_line(opened)
    return opened


def _take_sheets_line_by_line(opened: DeskRound) -> None:
    """Read lines of TABLE SCORE.... A line that is refused ends a pipe, while a terminal goes on to the next."""
    lines = terminal.input_lines(prompt=lambda: _("Table and scores:") + " ")
    for number, line in enumerate(lines, 1):
        session.forget_answers()
        try:
            if words := line.split():
                _record_sheet(opened, words)
        except YatzyError as error:
            if not sys.stdin.isatty():
                raise refusal_at_line(number, error, for_shell(error.text)) from error
            terminal.warn(error.text)


def _record_sheet(opened: DeskRound, words: list[str]) -> None:
    """Save the scores for the table whose number is the first word, and print its result unless --json is given."""
    table, *scores = words
    game = opened.table(table_number(table)).game
    state = session.run(record_game_sheet, game.id, TableSheet(scores))
    if not session.as_json:
        terminal.say(table_line(state))

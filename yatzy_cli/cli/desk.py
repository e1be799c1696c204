"""Taking a round's sheets: on the desk's screen, or a line for each from a pipe."""

import sys
from typing import ParamSpec

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import unseen
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.asking import at_line
from yatzy_cli.cli.terminal import for_shell
from yatzy_cli.club.games.table_sheets import DeskRound, TableSheet, record_game_sheet
from yatzy_cli.club.use_case import UseCase
from yatzy_cli.core.notation.results import table_number
from yatzy_cli.render.game.scoreboard import table_line

P = ParamSpec("P")


def has_a_screen() -> bool:
    return sys.stdin.isatty() and terminal.is_capable(sys.stdout)


def take_sheets(find_round: UseCase[P, DeskRound], *arguments: P.args, **options: P.kwargs) -> DeskRound:
    """Return the round as it was at first."""
    opened = session.run(find_round, *arguments, **options)
    if has_a_screen():
        from yatzy_cli.cli.screens.desk import DeskScreen
        from yatzy_cli.cli.screens.desk_form import DeskForm

        session.refuse_json("desk")
        club = session.club()._replace(progress=unseen)  # A bar would be drawn across the screen.
        DeskScreen(DeskForm(club, opened, lambda: find_round(club, *arguments, **options).value)).run()
    else:
        _by_lines(opened)
    return opened


def _by_lines(opened: DeskRound) -> None:
    for number, line in enumerate(terminal.input_lines(lambda: _("Table and scores:") + " "), 1):
        session.forget_answers()
        try:
            if words := line.split():
                game = opened.table(table_number(words[0])).game
                state = session.run(record_game_sheet, game.id, TableSheet(words[1:]))
                if not session.as_json:
                    terminal.say(table_line(state))
        except YatzyError as error:
            if not sys.stdin.isatty():
                raise at_line(number, error, for_shell(error.text)) from error
            terminal.warn(error.text)

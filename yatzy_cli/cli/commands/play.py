"""`yatzy play`: a whole game at one prompt."""

import sys
from typing import Annotated

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.asking import at_line
from yatzy_cli.cli.choosing import SetupOptions
from yatzy_cli.cli.options import Game, argument
from yatzy_cli.cli.registry import command
from yatzy_cli.cli.screens.dialogue import Dialogue, Reply
from yatzy_cli.cli.screens.phrases import for_prompt
from yatzy_cli.club.games import lifecycle
from yatzy_cli.render.game.board import board_lines
from yatzy_cli.render.game.scoreboard import outcome, title


@command(
    "play",
    "Keep score on one screen, a short line for each turn.",
    "Anna Søren Åse",
    "",
    details="With players it starts a game; without, it picks the current one up again. Every entry is saved at once.\n"
    "Type the dice alone to pick their box with the arrow keys. "
    "Tab completes, the up arrow recalls a line, and PgUp, PgDn and Shift with ← or → scroll a large board.",
)
def play(
    players: Annotated[list[str] | None, argument("[PLAYER...]", "The players, in the order that they throw.")] = None,
    game: Game = None,
    *,
    setup: SetupOptions,
) -> None:
    session.refuse_json("play")
    if (players and game is not None) or (not players and setup != lifecycle.Setup()):
        raise UsageError(_("Name the players to start a new game with these options, or go on with a game as it is."))
    if players:
        opened = session.with_doubts_settled(lambda: lifecycle.new_game(session.club(), players, setup))
    else:
        opened = lifecycle.look(session.club(), None) if game is None else lifecycle.resume(session.club(), game)
    session.forget_answers()
    dialogue = Dialogue(session.club(), session.with_notices_shown(opened), interactive=sys.stdin.isatty())
    session.has_saved = False  # The lines to come are what was asked for.
    if dialogue.interactive and terminal.is_capable(sys.stdout):
        _on_screen(dialogue, [for_prompt(notice) for notice in opened.notices])
    else:
        _line_by_line(dialogue)


def _on_screen(dialogue: Dialogue, notices: list[str]) -> None:
    from yatzy_cli.cli.screens.play import Screen

    try:
        Screen(dialogue, notices).run()
    finally:
        state = dialogue.state
        if state.finished:
            terminal.say_styled(board_lines(state, terminal.columns(), ending=dialogue.finale()))
        else:
            terminal.say(
                _("Game {game} is saved. To go on with it: {command}", game=state.game.id, command="yatzy play")
            )


def _answered(dialogue: Dialogue, line: str) -> Reply:
    session.forget_answers()
    return session.with_doubts_settled(lambda: dialogue.answer(line, session.club().answers))


def _line_by_line(dialogue: Dialogue) -> None:
    terminal.say(title(dialogue.state), *outcome(dialogue.state))
    for number, line in enumerate(terminal.input_lines(dialogue.prompt), 1):
        try:
            reply = _answered(dialogue, line)
        except YatzyError as error:
            if not dialogue.interactive:
                raise at_line(number, error, for_prompt(error.text)) from error
            terminal.warn(for_prompt(error.text))
            continue
        for notice in reply.notices:
            terminal.warn(notice)
        if reply.quit:
            return
        closing = [" ".join([reply.totals, *outcome(dialogue.state)])] if reply.totals and not reply.show_board else []
        if reply.lines or closing:
            terminal.say(*reply.lines, *closing, *([""] if reply.show_board else []))
        if reply.show_board:
            ending = dialogue.finale() if dialogue.state.finished else ()
            terminal.say_styled(board_lines(dialogue.state, terminal.columns(), ending=ending))

"""This module holds `yatzy play`, which scores a whole game at one prompt."""

import sys
from typing import Annotated

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.asking import refusal_at_line
from yatzy_cli.cli.game_options import SetupOptions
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
    has_players_and_game = bool(players) and game is not None
    has_options_without_players = not players and setup != lifecycle.Setup()
    if has_players_and_game or has_options_without_players:
        raise UsageError(_("Name the players to start a new game with these options, or go on with a game as it is."))
    if players:
        opened = session.with_doubts_settled(lambda: lifecycle.new_game(session.club(), players, setup))
    elif game is None:
        opened = lifecycle.read_game(session.club(), None)
    else:
        opened = lifecycle.resume(session.club(), game)
    session.forget_answers()
    club = session.club()
    state = session.with_notices_shown(opened)
    dialogue = Dialogue(club, state, interactive=sys.stdin.isatty())
    session.has_saved = False  # The lines to come are what was asked for, so only they count for the exit status.
    if dialogue.interactive and terminal.is_capable(sys.stdout):
        _play_on_screen(dialogue, [for_prompt(notice) for notice in opened.notices])
    else:
        _play_line_by_line(dialogue)


def _play_on_screen(dialogue: Dialogue, notices: list[str]) -> None:
    """Run the full screen. When it closes, print the finished board, or how to go on with the game."""
    from yatzy_cli.cli.screens.play import Screen

    try:
        Screen(dialogue, notices).run()
    finally:
        if dialogue.state.finished:
            _show_board(dialogue)
        else:
            game_id = dialogue.state.game.id
            terminal.say(_("Game {game} is saved. To go on with it: {command}", game=game_id, command="yatzy play"))


def _answer_line(dialogue: Dialogue, line: str) -> Reply:
    """Carry the line out, and first ask the user if it looks like a slip. No earlier line's answers hold for it."""
    session.forget_answers()
    return session.with_doubts_settled(lambda: dialogue.answer(line, session.club().answers))


def _play_line_by_line(dialogue: Dialogue) -> None:
    """Play without the full screen. A line that is refused ends a pipe, while a terminal goes on to the next."""
    terminal.say(title(dialogue.state), *outcome(dialogue.state))
    for number, line in enumerate(terminal.input_lines(dialogue.prompt), 1):
        try:
            reply = _answer_line(dialogue, line)
        except YatzyError as error:
            if not dialogue.interactive:
                raise refusal_at_line(number, error, for_prompt(error.text)) from error
            terminal.warn(for_prompt(error.text))
            continue
        for notice in reply.notices:
            terminal.warn(notice)
        if reply.quit:
            return
        _show_reply(dialogue, reply)


def _show_reply(dialogue: Dialogue, reply: Reply) -> None:
    """Print the reply's lines, and then either the board or the totals and who is next."""
    if reply.show_board:
        if reply.lines:
            terminal.say(*reply.lines, "")
        _show_board(dialogue)
    elif reply.totals:
        closing = " ".join([reply.totals, *outcome(dialogue.state)])
        terminal.say(*reply.lines, closing)
    elif reply.lines:
        terminal.say(*reply.lines)


def _show_board(dialogue: Dialogue) -> None:
    ending = dialogue.finale() if dialogue.state.finished else ()
    terminal.say_styled(board_lines(dialogue.state, terminal.columns(), ending=ending))

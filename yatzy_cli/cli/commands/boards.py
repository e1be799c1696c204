"""These commands show one game."""

from typing import Annotated

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _
from yatzy_cli.cli import session
from yatzy_cli.cli.commands.advice import show_forecast
from yatzy_cli.cli.delivery import PdfOptions
from yatzy_cli.cli.options import Game, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.games import lifecycle
from yatzy_cli.render.game.log import log_json, log_lines
from yatzy_cli.render.game.scoreboard import title


@command("board", "Show the score sheet.", "", "--game 7 --pdf game7.pdf")
def board(
    game: Game = None,
    forecast: Annotated[
        bool, option("--forecast", text="Add each player's expected total, and chance of each prize.")
    ] = False,
    *,
    printer: PdfOptions,
) -> None:
    if forecast:
        if printer.wants_pdf():
            raise UsageError(_("--forecast is not printed on the sheet. Leave out --pdf."))
        show_forecast(game)
        return
    state = session.run(lifecycle.read_game_for_report, game)
    if printer.wants_pdf():
        from yatzy_cli.render.pdf.sheet import filled_sheets

        printer.print(lambda style: filled_sheets(style, title(state), [state]), about={"game": state.game.id})
    else:
        session.answer_game(state, with_board=True)


@command("log", "Show who scored what, with the throws and the corrections.", "", "--game 7")
def log(game: Game = None) -> None:
    state = session.run(lifecycle.read_game_for_report, game)
    session.answer(log_json(state), *log_lines(state))

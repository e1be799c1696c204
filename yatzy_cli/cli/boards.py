"""The commands that show one game."""

from yatzy_cli.cli import session
from yatzy_cli.cli.options import Game
from yatzy_cli.cli.registry import command
from yatzy_cli.club import games
from yatzy_cli.i18n import later
from yatzy_cli.render.log import log_json, log_lines


@command("board", later("Show the score sheet."), "", "--game 7")
def board(game: Game = None) -> None:
    session.answer_game(games.look(session.store(), game), with_board=True)


@command("log", later("Show who scored what, with the throws and the corrections."), "", "--game 7")
def log(game: Game = None) -> None:
    found = games.look(session.store(), game)
    session.answer(log_json(found), *log_lines(found))

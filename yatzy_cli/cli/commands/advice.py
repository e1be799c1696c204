"""The commands that ask the adviser."""

from typing import Annotated, Literal

from yatzy_cli.base.i18n import later
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.options import Game, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.games import advice
from yatzy_cli.core.notation.prompt import HintRequest
from yatzy_cli.render.game.advice import hint_text, option_json, review_json, review_lines


@command(
    "hint",
    later("Ask what to keep, or where to write the dice."),
    "13356",
    "Anna 66655 --throws-left 0 --aim column",
    details=later("The first hint builds its tables, which takes seconds, or minutes for many columns."),
)
def hint(
    dice: Annotated[list[str], argument("[PLAYER] DICE", later("Without a player, whoever is next."))],
    throws_left: Annotated[
        int,
        option("--throws-left", value="0|1|2", text=later("How many throws are left; 2 if not given."), low=0, high=2),
    ] = 2,
    aim: Annotated[
        Literal["total", "column"], option("--aim", value="total|column", text=later("The prize to play for."))
    ] = "total",
    game: Game = None,
) -> None:
    found = session.run(advice.hint, game, HintRequest(dice, throws_left, aim))
    session.answer({"player": found.player.name, "options": list(map(option_json, found.options))}, *hint_text(found))


@command(
    "review",
    later("See what the choices in a game cost, and what was luck."),
    "",
    "--game 7",
    details=later("Type a turn's throws as 55126/55444/44412 to have the keeps judged too."),
)
def review(game: Game = None) -> None:
    state, reviews = session.run(advice.review, game)
    text = "\n\n".join("\n".join(review_lines(each)) for each in reviews)
    session.answer({"game": state.game.id, "players": list(map(review_json, reviews))}, text)


def show_forecast(game: int | None) -> None:
    from yatzy_cli.render.game.board import board_lines
    from yatzy_cli.render.game.for_scripts import game_json

    state, forecast = session.run(advice.forecast, game)
    if session.as_json:
        document = game_json(state)
        for player, expected in zip(document["players"], forecast.values(), strict=True):
            player["forecast"] = round(expected, 6)
        terminal.say_json(document)
    else:
        terminal.say_styled(board_lines(state, terminal.columns(), forecast))

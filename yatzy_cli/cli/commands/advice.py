"""These commands ask the adviser."""

from typing import Annotated, Literal

from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.options import Game, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.games import advice
from yatzy_cli.core.notation.prompt import HintRequest
from yatzy_cli.render.game.board import board_lines
from yatzy_cli.render.game.chances import course_json, forecast_json, forecast_rows
from yatzy_cli.render.game.for_scripts import game_json
from yatzy_cli.render.game.hints import hint_text, option_json
from yatzy_cli.render.game.review import review_json, review_text


@command(
    "hint",
    "Ask what to keep, or where to write the dice.",
    "13356",
    "Anna 66655 --throws-left 0 --aim win",
    details="Under other rules than the standard, the first hint builds its tables. That takes seconds or minutes.",
)
def hint(
    dice: Annotated[list[str], argument("[PLAYER] DICE", "Without a player, whoever is next.")],
    throws_left: Annotated[
        int, option("--throws-left", value="0|1|2", text="How many throws are left; 2 if not given.", low=0, high=2)
    ] = 2,
    aim: Annotated[
        Literal["total", "column", "win"],
        option(
            "--aim",
            value="total|column|win",
            text="Your own total or best column, or the most prizes against the others.",
        ),
    ] = "total",
    game: Game = None,
) -> None:
    result = session.run(advice.hint, game, HintRequest(dice, throws_left, aim))
    options = [option_json(advised, aim) for advised in result.advice.options]
    lines = hint_text(result, terminal.columns())
    session.answer({"player": result.player.name, "options": options}, "\n".join(lines))


@command(
    "review",
    "See what decided a game, and what the choices cost.",
    "",
    "--game 7",
    details="Type a turn's throws as 55126/55444/44412 to have the keeps judged too.",
)
def review(game: Game = None) -> None:
    course, reviews = session.run(advice.review, game)
    players = [review_json(player_review) for player_review in reviews]
    document = {"game": course.state.game.id, "players": players, **course_json(course)}
    session.answer(document, review_text(course, reviews, terminal.columns()))


def show_forecast(game: int | None) -> None:
    """Show the board with each player's expected total and chances, or add those to the game's JSON."""
    forecast = session.run(advice.forecast, game)
    if session.as_json:
        document = game_json(forecast.state)
        for player, seat in zip(document["players"], forecast.totals, strict=True):
            player.update(forecast_json(forecast, seat))
        terminal.say_json(document)
    else:
        lines = board_lines(forecast.state, terminal.columns(), forecast_rows(forecast))
        terminal.say_styled(lines)

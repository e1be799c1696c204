"""These commands change a game's boxes."""

from typing import Annotated

from yatzy_cli.base.i18n import translatable
from yatzy_cli.cli import session
from yatzy_cli.cli.options import Column, Game, argument
from yatzy_cli.cli.registry import command
from yatzy_cli.club.games import scoring
from yatzy_cli.render.game.scoreboard import next_turn
from yatzy_cli.render.game.turn import change_lines, totals_line

_NOTATION = translatable(
    "BOX is a field by any of its names, and optionally a column: hus, h.2, 4.3, 2 par. "
    "yatzy rules lists the fields.\n"
    "VALUE is the dice (66655), the turn's throws (55126/55444/44412), the points (28), "
    "a groundplay mark (-4, ok, +4), or 0 to strike the box.\n"
    "What people say works too: large, strike yatzy, h2 66655, house column 2 28."
)


def _show_change(change: scoring.BoxChange) -> None:
    """Say what changed, the new totals and who is next. If nobody is next, the board takes the place of those two."""
    before, after = change
    lines = change_lines(before, after)
    if not after.next_player:
        session.answer_game(after, *lines, with_board=True)
        return
    totals = totals_line(before, after)
    closing = next_turn(after.next_player)
    if totals:
        closing = f"{totals} {closing}"
    session.answer_game(after, *lines, closing)


@command(
    "score", "Write a turn on the sheet.", "hus 66655", "4.2 -4", "Anna 2 par 20", details=_NOTATION, takes_marks=True
)
def score(
    entry: Annotated[list[str], argument("[PLAYER] BOX VALUE", "Without a player, whoever is next.")],
    column: Column = None,
    game: Game = None,
) -> None:
    _show_change(session.run(scoring.score, game, entry, column))


@command("correct", "Change what a box holds.", "Anna hus.2 66644", details=_NOTATION, takes_marks=True)
def correct(
    entry: Annotated[list[str], argument("PLAYER BOX VALUE", "The box, and its right value.")],
    column: Column = None,
    game: Game = None,
) -> None:
    _show_change(session.run(scoring.correct, game, entry, column))


@command(
    "move",
    "Move a score to another box or another player.",
    "Anna hus.1 to hus.2",
    "Anna chance.1 to Bo",
    details="If the dice were typed, they are scored again in the new field.",
)
def move(
    boxes: Annotated[list[str], argument("PLAYER BOX to [PLAYER] [BOX]", "Where it is, and where it belongs.")],
    game: Game = None,
) -> None:
    _show_change(session.run(scoring.move, game, boxes))


@command("clear", "Empty a box.", "Anna hus.2")
def clear(
    box: Annotated[list[str], argument("PLAYER BOX", "The box to empty.")], column: Column = None, game: Game = None
) -> None:
    _show_change(session.run(scoring.clear, game, box, column))


@command("undo", "Take back the latest score, join or leave. Repeat it to go further.", "", "--game 7")
def undo(game: Game = None) -> None:
    _show_change(session.run(scoring.undo, game))

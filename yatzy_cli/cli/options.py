"""This module declares the arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer


def option(*names: str, value: str | None = None, text: str, low: int | None = None, high: int = 10**9) -> Any:
    """Return typer's declaration of an option.

    `value` stands for the option's value in the help; a flag has none. `text` is translated when it is shown.
    A number must be from `low` to `high`, but only if `low` is given.
    """
    return typer.Option(
        *names,
        metavar=value,
        help=text,
        min=low,
        max=None if low is None else high,
        readable=False,
        case_sensitive=False,
    )


def argument(value: str, text: str) -> Any:
    """Return typer's declaration of an argument. `value` stands for it in the help, and `text` explains it."""
    return typer.Argument(metavar=value, help=text, readable=False)


Game = Annotated[int | None, option("--game", value="ID", text="A game other than the current one.")]
GameId = Annotated[int, argument("ID", "The game's id, as yatzy games shows it.")]
Column = Annotated[int | None, option("--column", value="N", text="The column, if the box does not give it.")]
RuleSet = Annotated[
    str | None,
    option("--rules", value="NAME|FILE", text="standard, classic, six-dice, maxi, american, forced, or a rules file."),
]
Dice = Annotated[int | None, option("--dice", value="N", text="The number of dice; 6 is short for --rules six-dice.")]
Columns = Annotated[int | None, option("--columns", value="N", text="The number of columns for each player.")]
League = Annotated[str | None, option("--league", value="NAME", text="The league that the game counts in.")]
OnlyLeague = Annotated[str | None, option("--league", value="NAME", text="Only this league's or tournament's games.")]
Date = Annotated[str | None, option("--date", value="DATE", text="The day of play, such as 2026-12-24 or yesterday.")]
Since = Annotated[str | None, option("--since", value="DATE", text="Only games on or after this day.")]
Until = Annotated[str | None, option("--until", value="DATE", text="Only games on or before this day.")]
Undo = Annotated[bool, option("--undo", text="Take it back instead.")]
Output = Annotated[Path | None, option("--output", "-o", value="FILE", text="The file to write.")]
Force = Annotated[bool, option("--force", text="Replace the file if it exists.")]
Open = Annotated[bool, option("--open", text="Show the file when it is written.")]
RankBy = Annotated[
    str | None,
    option(
        "--rank-by",
        value="KEY,...",
        text="The order: any of points, points_per_game, total_wins, column_wins, total_sum, average_total, "
        "best_total and best_column.",
    ),
]
MinGames = Annotated[
    int | None, option("--min-games", value="N", text="How many games it takes to get a place.", low=0)
]
TeamSize = Annotated[
    int | None, option("--team-size", value="N", text="How many players count for a club; 3 at first.", low=1)
]


Season = Annotated[str | None, option("--season", value="LABEL", text="A season, or all. With no seasons, a year.")]
Best = Annotated[
    int | None, option("--best", value="N", text="Count the points of each player's best N games; 0 for all.", low=0)
]
Encoding = Annotated[
    str | None, option("--encoding", value="NAME", text="How a text file's letters are stored, such as cp1250.")
]
Places = Annotated[int, option("--places", value="N", text="How many places get a prize.", low=1)]
PdfOutput = Annotated[Path, option("--output", "-o", value="FILE", text="The file to write.")]
Address = Annotated[str | None, option("--address", value="HOST:PORT", text="Where the server will be, for QR codes.")]

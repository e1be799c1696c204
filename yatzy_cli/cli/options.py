"""The arguments and options that several commands share."""

import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from yatzy_cli.i18n import later


def option(
    *names: str, value: str | None = None, text: str, low: int | None = None, high: int = 10**9
) -> Any:
    """`value` stands for the option's value in the help; a flag has none."""
    return typer.Option(
        *names, metavar=value, help=text, min=low, max=None if low is None else high, readable=False
    )


def argument(value: str, text: str) -> Any:
    return typer.Argument(metavar=value, help=text, readable=False)


def date_of(text: str | None) -> datetime.date | None:
    from yatzy_cli.core.dates import parse_date

    return None if text is None else parse_date(text, datetime.date.today())


Game = Annotated[int | None, option("--game", value="ID", text=later("A game other than the current one."))]
GameId = Annotated[int, argument("ID", later("The game's id, as yatzy games shows it."))]
Column = Annotated[
    int | None, option("--column", value="N", text=later("The column, if the box does not give it."))
]
RuleSet = Annotated[
    str | None,
    option("--rules", value="NAME|FILE", text=later("standard, classic, six-dice, maxi, or a rules file.")),
]
Dice = Annotated[
    int | None,
    option("--dice", value="N", text=later("The number of dice; 6 is short for --rules six-dice.")),
]
Columns = Annotated[
    int | None, option("--columns", value="N", text=later("The number of columns for each player."))
]
League = Annotated[
    str | None, option("--league", value="NAME", text=later("The league that the game counts in."))
]
OnlyLeague = Annotated[str | None, option("--league", value="NAME", text=later("Only this league's games."))]
Date = Annotated[
    str | None,
    option("--date", value="DATE", text=later("The day of play, such as 2026-12-24 or yesterday.")),
]
Since = Annotated[str | None, option("--since", value="DATE", text=later("Only games on or after this day."))]
Until = Annotated[
    str | None, option("--until", value="DATE", text=later("Only games on or before this day."))
]
Undo = Annotated[bool, option("--undo", text=later("Take it back instead."))]
Output = Annotated[Path | None, option("--output", "-o", value="FILE", text=later("The file to write."))]
Force = Annotated[bool, option("--force", text=later("Replace the file if it exists."))]

"""This module holds the arguments and the answers that the tournament commands share.

An event is a tournament's state. A change holds the event after it, whom it moved, and the sheets to print again.
"""

from pathlib import Path
from typing import Annotated

from yatzy_cli.base.messages import Text
from yatzy_cli.cli import session
from yatzy_cli.cli.options import argument, option
from yatzy_cli.club.tournaments.rounds import Changed
from yatzy_cli.core.documents import Document
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.tournament.reprints import reprint_json, reprint_lines
from yatzy_cli.render.tournament.seating import repeats_line
from yatzy_cli.render.tournament.status import moved_json, moved_lines, next_steps, status_json

Name = Annotated[str, argument("NAME", "The tournament.")]
Who = Annotated[list[str], argument("PLAYER", "The player's name or start number.")]
PlayersFile = Annotated[
    Path | None,
    option(
        "--players-file", value="FILE", text="A text, CSV or Excel file of names, with any clubs, classes and numbers."
    ),
]
Round = Annotated[int | None, option("--round", value="N", text="A round other than the latest.", low=1)]


def answer_with_status(event: TournamentState, *lines: str) -> None:
    """Print the lines and the commands to type next, or the tournament's status under --json."""
    session.answer(status_json(event), *lines, *next_steps(event))


def change_json(change: Changed) -> Document:
    return {"moved": moved_json(change.event, change.moved), "sheets": reprint_json(change.sheets)}


def change_lines(change: Changed) -> list[Text]:
    event = change.event
    return [*moved_lines(event, change.moved), *reprint_lines(event.tournament.name, change.sheets)]


def answer_with_change(change: Changed, *lines: str) -> None:
    """Print as `answer_with_status` does, and add who was moved, what to print again, and who meets again."""
    event = change.event
    document = status_json(event) | change_json(change)
    repeats = repeats_line(event) if event.tournament.open_rounds else ""
    session.answer(document, *lines, *change_lines(change), repeats, *next_steps(event))

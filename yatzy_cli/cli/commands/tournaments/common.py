"""What the tournament commands share."""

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


def report(event: TournamentState, *lines: str) -> None:
    session.answer(status_json(event), *lines, *next_steps(event))


def change_json(change: Changed) -> Document:
    return {"moved": moved_json(change.event, change.moved), "sheets": reprint_json(change.sheets)}


def change_lines(change: Changed) -> list[Text]:
    event = change.event
    return [*moved_lines(event, change.moved), *reprint_lines(event.tournament.name, change.sheets)]


def report_change(change: Changed, *lines: str) -> None:
    event = change.event
    document = status_json(event) | change_json(change)
    repeats = repeats_line(event) if event.tournament.open_rounds else ""
    session.answer(document, *lines, *change_lines(change), repeats, *next_steps(event))

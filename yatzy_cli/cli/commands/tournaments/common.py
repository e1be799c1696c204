"""What the tournament commands share."""

from typing import Annotated

from yatzy_cli.cli import session
from yatzy_cli.cli.options import argument, option
from yatzy_cli.club.tournaments.rounds import Changed
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.tournament.seating import repeats_line
from yatzy_cli.render.tournament.status import moved_json, moved_lines, next_steps, status_json

Name = Annotated[str, argument("NAME", "The tournament.")]
Who = Annotated[list[str], argument("PLAYER", "The player's name or start number.")]
Round = Annotated[int | None, option("--round", value="N", text="A round other than the latest.", low=1)]


def report(event: TournamentState, *lines: str) -> None:
    session.answer(status_json(event), *lines, *next_steps(event))


def report_change(change: Changed, *lines: str) -> None:
    event = change.event
    document = {**status_json(event), "moved": moved_json(event, change.moved)}
    session.answer(document, *lines, *moved_lines(event, change.moved), repeats_line(event), *next_steps(event))

"""These commands give penalties in a tournament, and disqualify players."""

from typing import Annotated

from yatzy_cli.base.i18n import _
from yatzy_cli.cli import session
from yatzy_cli.cli.commands.tournaments.common import Name, Who, answer_with_change, answer_with_status
from yatzy_cli.cli.options import Undo, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.tournaments import sanctions
from yatzy_cli.render.tournament.status import penalty_lines

Reason = Annotated[str, option("--reason", value="TEXT", text="Why; it is shown with the standings.")]


@command(
    "tournament penalty",
    "Take points off a player, in the round where they were given.",
    'Cup Bo 25 --reason "late to the table"',
    "Cup Bo --undo",
    details="They come off the sum of the rounds, the total in a final, or the total at a knockout's table.",
    takes_marks=True,
)
def penalty(
    name: Name,
    player: Annotated[str, argument("PLAYER", "The player's name or start number.")],
    points: Annotated[int | None, argument("POINTS", "How many points to take off.")] = None,
    reason: Reason = "",
    round_: Annotated[
        int | None, option("--round", value="N", text="A round other than the player's latest.", low=1)
    ] = None,
    undo: Undo = False,
) -> None:
    if undo:
        change, taken_back = session.run(sanctions.take_penalty_back, name, player, round_)
        message = _(
            "{name}'s penalty of {points} ({reason}) is taken back.",
            name=change.players[0],
            points=taken_back.points,
            reason=taken_back.reason,
        )
        answer_with_status(change.event, message)
    else:
        event = session.run(sanctions.penalise, name, player, points, reason, round_).event
        answer_with_status(event, penalty_lines(event)[-1])


@command(
    "tournament disqualify",
    "Take a player out of the tournament, its places and its prizes.",
    'Cup Bo --reason "loaded dice"',
    "Cup Bo --undo",
)
def disqualify(name: Name, player: Who, reason: Reason = "", undo: Undo = False) -> None:
    if undo:
        change = session.run(sanctions.reinstate, name, " ".join(player))
        answer_with_change(change, _("{name} is no longer disqualified.", name=change.players[0]))
    else:
        change = session.run(sanctions.disqualify, name, " ".join(player), reason)
        answer_with_change(change, _("{name} is disqualified, and has no place and no prize.", name=change.players[0]))

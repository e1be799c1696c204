"""This module makes a cut: it draws a line through a list of scores, and the players above it go on.

A tie across the line is never settled silently. The tied players throw dice for the seats, which is a "roll-off".
Players go by their ids.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from yatzy_cli.core.stored import Stored


class Tie(NamedTuple):
    players: tuple[str, ...]
    seats: int  # This is how many of them go on.
    score: int


class Cut(NamedTuple):
    through: list[str]  # The best is first.
    ties: list[Tie]  # A roll-off must settle these before the rest is known.


class RollOff(Stored, frozen=True):
    """The result of a roll-off.

    It holds as long as it settles the tie, so a correction that ties others asks for a new one.
    """

    after_round: int
    tied: tuple[str, ...]
    winners: tuple[str, ...]
    id: str = ""


def best_of(scores: Mapping[str, int], seats: int, roll_offs: Iterable[RollOff]) -> Cut:
    """Return the cut that gives so many seats to the highest scores.

    If a tie across the line is settled by none of the roll-offs, only those above that tie are through.
    """
    ranked = sorted(scores, key=lambda player: -scores[player])
    has_line = 0 < seats < len(ranked)
    is_tied_across_line = has_line and scores[ranked[seats - 1]] == scores[ranked[seats]]
    if not is_tied_across_line:
        return Cut(through=ranked[:seats], ties=[])
    tied_score = scores[ranked[seats]]
    above = [player for player in ranked if scores[player] > tied_score]
    tied = tuple(player for player in ranked if scores[player] == tied_score)
    seats_left = seats - len(above)
    for roll_off in roll_offs:
        winners = [player for player in roll_off.winners if player in tied]
        if set(tied) <= set(roll_off.tied) and len(winners) == seats_left:
            return Cut(through=above + winners, ties=[])
    return Cut(through=above, ties=[Tie(tied, seats_left, tied_score)])

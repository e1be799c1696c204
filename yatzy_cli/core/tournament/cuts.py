"""Drawing a line through a list of scores. A tie across the line is never settled silently."""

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
    """It holds as long as it settles the tie, so a correction that ties others asks for a new one."""

    after_round: int
    tied: tuple[str, ...]
    winners: tuple[str, ...]
    id: str = ""


def best_of(scores: Mapping[str, int], seats: int, roll_offs: Iterable[RollOff]) -> Cut:
    ranked = sorted(scores, key=lambda player: -scores[player])
    if not 0 < seats < len(ranked) or scores[ranked[seats - 1]] > scores[ranked[seats]]:
        return Cut(ranked[:seats], [])
    score = scores[ranked[seats]]
    clear = [player for player in ranked if scores[player] > score]
    tie = Tie(tuple(player for player in ranked if scores[player] == score), seats - len(clear), score)
    for roll_off in roll_offs:
        winners = [player for player in roll_off.winners if player in tie.players]
        if set(tie.players) <= set(roll_off.tied) and len(winners) == tie.seats:
            return Cut([*clear, *winners], [])
    return Cut(clear, [tie])

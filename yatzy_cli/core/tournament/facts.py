"""The facts of a tournament. Its results are in its games."""

import datetime
from typing import NamedTuple

from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.ruleset import Rules

MAX_ENTRANTS = 5000
MAX_ROUNDS = 100
SYSTEMS = ("rounds", "knockout")
Seating = tuple[tuple[str, ...], ...]  # tables of player ids, the starter first


class Entrant(NamedTuple):
    player: Ref
    withdrawn: bool = False


class Round(NamedTuple):
    final: bool
    games: tuple[int, ...]  # by table
    passed_over: tuple[str, ...] = ()  # who was withdrawn when it was seated


class Penalty(NamedTuple):
    player: str
    points: int
    reason: str


class RollOff(NamedTuple):
    """It holds as long as it settles the tie, so a correction that ties others asks for a new one."""

    after_round: int
    tied: tuple[str, ...]
    winners: tuple[str, ...]


class Tournament(NamedTuple):
    id: str
    name: str
    rules: Rules
    date: datetime.date | None
    system: str
    rounds: int  # the ordinary ones; a knockout has as many as it takes
    table_size: int
    final: int  # how many play it
    seed: int
    entrants: tuple[Entrant, ...]
    seated: tuple[Round, ...] = ()
    plan: tuple[Seating, ...] = ()  # for the ordinary rounds still to come
    penalties: tuple[Penalty, ...] = ()
    roll_offs: tuple[RollOff, ...] = ()
    deleted: bool = False

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    @property
    def knockout(self) -> bool:
        return self.system == "knockout"

    @property
    def open_rounds(self) -> int:
        """How many rounds for everybody are still to be seated."""
        return max(0, (1 if self.knockout else self.rounds) - len(self.seated))

    @property
    def active(self) -> list[str]:
        return [entrant.player.id for entrant in self.entrants if not entrant.withdrawn]

    def follows_cut(self, number: int) -> bool:
        """Whether it took a result to get into this round."""
        return number > (1 if self.knockout else self.rounds)

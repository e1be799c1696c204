"""The facts of a tournament. Its results are in its games."""

import datetime
from typing import NamedTuple

from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.core.tournament.cuts import RollOff
from yatzy_cli.core.tournament.systems import System

MAX_ENTRANTS = 5000
MAX_ROUNDS = 100
MAX_REASON = 200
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


class Tournament(NamedTuple):
    id: str
    name: str
    rules: Rules
    date: datetime.date | None
    system: System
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
    def open_rounds(self) -> int:
        """How many rounds for everybody are still to be seated."""
        return max(0, self.system.rounds_for_everybody(self) - len(self.seated))

    @property
    def active(self) -> list[str]:
        return [entrant.player.id for entrant in self.entrants if not entrant.withdrawn]

    def follows_cut(self, number: int) -> bool:
        """Whether it took a result to get into this round."""
        return number > self.system.rounds_for_everybody(self)

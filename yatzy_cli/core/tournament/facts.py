"""This module holds the facts of a tournament. Its results are in its games.

A round is "seated" once its games have been made. The `plan` has the seating of the rounds to come.
A game's id is its number in this store, and its uid is the same in every store.
"""

import datetime
import math
from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta, field

from yatzy_cli.core.game.facts import MAX_PLAYERS, Game
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.history import NO_HISTORY, History, id_from
from yatzy_cli.core.names import Name, Ref, Remark
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.core.stored import FromOne, Id, Stored
from yatzy_cli.core.tournament.cuts import RollOff
from yatzy_cli.core.tournament.systems import SYSTEMS, System

MAX_ENTRANTS = 5000
MAX_ROUNDS = 100
Seating = tuple[tuple[str, ...], ...]  # It has a round's tables, each with its players' ids, the starter first.


class Entrant(Stored, frozen=True):
    player: Ref
    number: FromOne  # This is the start number.
    withdrawn: bool = False
    club: Name | None = None
    class_: Name | None = field(default=None, name="class")
    fixed_table: FromOne | None = None
    checked_in: bool = False
    disqualified: Remark | None = None  # This is the reason.

    @property
    def is_active(self) -> bool:
        return not (self.withdrawn or self.disqualified)


class Round(NamedTuple):
    """A round that has been seated."""

    final: bool
    uids: tuple[str, ...]  # These are the uids of its games, by table.
    games: tuple[int, ...]  # These are their ids in this store, without any that has been set aside.
    passed_over: tuple[str, ...] = ()  # These players were withdrawn or disqualified when it was seated.

    def has(self, game: Game | Summary) -> bool:
        """Tell whether this is one of its games. A synced folder can put another game's file under a table's number."""
        if game.table is None or game.id not in self.games:
            return False
        expected_uids = self.uids
        if len(self.uids) == len(self.games):  # No game is missing, so each id stands opposite its uid.
            position = self.games.index(game.id)
            expected_uids = (self.uids[position],)
        return game.uid in expected_uids or stand_in_uid(game.table.tournament.id, game.id) in expected_uids


def stand_in_uid(tournament_id: str, game_id: int) -> str:
    """Return what a round has in place of a uid, for a game whose file was lost before rounds listed uids."""
    return id_from(tournament_id, game_id)


class Penalty(Stored, frozen=True, omit_defaults=True):
    player: str
    points: FromOne
    reason: Remark
    id: str
    round: FromOne | None = None  # One with no round comes off the sum.
    final: bool = False  # It stays with the final, also if the number of rounds is changed.


class Tournament(Stored, frozen=True, kw_only=True):
    id: Id
    name: Name
    rules: Rules
    date: datetime.date | None = None
    system_name: str = field(name="system")
    # This counts the rounds before the final. A knockout has as many as it takes.
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
    table_size: Annotated[int, Meta(ge=2, le=MAX_PLAYERS)]
    final: Annotated[int, Meta(ge=0, le=MAX_PLAYERS)]  # This is how many play the final; 0 for no final.
    seed: int
    entrants: tuple[Entrant, ...] = ()
    seated: tuple[Round, ...] = ()
    plan: tuple[Seating, ...] = ()  # It is for the ordinary rounds that are still to come.
    penalties: tuple[Penalty, ...] = ()
    roll_offs: tuple[RollOff, ...] = ()
    apart: frozenset[frozenset[str]] = frozenset()  # These are pairs who never share a table before the final.
    best: Annotated[int, Meta(ge=0, le=MAX_ROUNDS)] = 0  # This is how many of a player's rounds count; 0 for all.
    ended: bool = False  # The organiser has ended it early.
    deleted: bool = False
    unimported: bool = False  # The import that brought it has been taken back. That holds in this store alone.
    history: History = NO_HISTORY  # It is as it was read; what is replaced here since is added when it is saved.

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    @property
    def system(self) -> System:
        return SYSTEMS[self.system_name](self.rounds, self.table_size, self.final, self.best)

    @property
    def is_live(self) -> bool:
        return not (self.deleted or self.unimported)

    @property
    def open_rounds(self) -> int:
        """Return how many rounds for everybody are still to be seated."""
        return max(0, self.system.rounds_for_everybody() - len(self.seated))

    @property
    def active(self) -> list[str]:
        """Return the ids of the players who are neither withdrawn nor disqualified."""
        return [entrant.player.id for entrant in self.entrants if entrant.is_active]

    @property
    def disqualified(self) -> set[str]:
        """Return the ids of the players who are disqualified."""
        return {entrant.player.id for entrant in self.entrants if entrant.disqualified}

    @property
    def next_number(self) -> int:
        """Return the next start number. One is never given again, even if its entry has been taken back."""
        ever_given = [
            change.value for change in self.history if change.key.part == "number" and type(change.value) is int
        ]
        in_use = [entrant.number for entrant in self.entrants]
        return 1 + max([0, *ever_given, *in_use])

    @property
    def can_be_seated(self) -> bool:
        """Tell whether the active players can be seated with nobody alone at a table."""
        players = len(self.active)
        return players > 0 and players >= 2 * self._tables_for(players)

    def _tables_for(self, players: int) -> int:
        return math.ceil(players / self.table_size)

    def with_entrants(self, changed: Iterable[Entrant]) -> "Tournament":
        """Return the tournament with these entrants. Each replaces the one with that player, or else comes last."""
        entrants = {entrant.player.id: entrant for entrant in (*self.entrants, *changed)}
        return self._replace(entrants=tuple(entrants.values()))

    def fits(self, plan: Sequence[Seating]) -> bool:
        """Tell whether a plan is for these players, these tables and the rounds to come."""
        active = sorted(self.active)
        table_count = self._tables_for(len(active))
        if len(plan) != self.open_rounds:
            return False
        for seating in plan:
            players = sorted(player for table in seating for player in table)
            if players != active or len(seating) != table_count:
                return False
            if not all(2 <= len(table) <= self.table_size for table in seating):
                return False
        return True

    def follows_cut(self, number: int) -> bool:
        """Tell whether it took a result to get into this round."""
        return number > self.system.rounds_for_everybody()

    def is_final(self, number: int) -> bool:
        """Tell whether that round is the final, or is known to become it."""
        if number <= len(self.seated):
            return self.seated[number - 1].final
        return self.system.is_final(number, len(self.active))

    @property
    def last_known_round(self) -> int:
        """Return the number of the last round that is sure to come, as far as can be told."""
        if self.system.has_fixed_rounds:
            return self.rounds + 1 if self.final else self.rounds
        if any(seated.final for seated in self.seated):
            return len(self.seated)
        return len(self.seated) + 1

"""This module holds the ways to run a tournament. Everything that differs between them is in their classes.

A "cut" picks who goes on after a round, and those who are tied across it settle that by a "roll-off".
A round is "seated" once its games have been made.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.tournament.cuts import Cut, RollOff, Tie, best_of

Merit = tuple[int, ...]  # Higher is better.
Scores = Mapping[str, int]  # It is by player.


class Run(NamedTuple):
    """How a player has done before the final."""

    reached: int  # This is the last round that they had a seat in.
    total_there: int  # This is their total in that round.
    went_on: bool  # They went on from the latest cut.
    total_sum: int
    bests: tuple[int, int]  # These are the best total and the best column.


class System(ABC):
    name: str
    has_fixed_rounds: bool  # It tells whether its rounds and its final are set beforehand, and the rounds added up.

    def __init__(self, rounds: int, table_size: int, final: int, best: int) -> None:
        self.rounds = rounds
        self.table_size = table_size
        self.final = final  # This is how many play the final; 0 for no final.
        self.best = best  # This is how many of a player's rounds count; 0 for all.

    @abstractmethod
    def rounds_for_everybody(self) -> int:
        """Return how many rounds come before the first cut."""

    @abstractmethod
    def check_format(self, seated: int) -> None:
        """Refuse settings that this system cannot be played with, once so many rounds are seated."""

    def check_settings(self, *, rounds: int | None, final: int | None, best: int | None) -> None:  # noqa: B027
        """Refuse settings that were given and mean nothing in this system."""

    @abstractmethod
    def cut(self, sums: Scores, tables: Sequence[Scores], roll_offs: Sequence[RollOff]) -> Cut:
        """Return who goes on from a round, given everyone's sum so far and each table's totals in it."""

    @abstractmethod
    def is_final(self, number: int, players: int) -> bool:
        """Tell whether a round with so many players is the final."""

    @abstractmethod
    def merit(self, run: Run) -> Merit:
        """Return what places a player, apart from the final."""

    def seats_at_stake(self) -> int:
        """Return how many from the top of the standings will go on, if that can be said before the results are in."""
        return 0

    @abstractmethod
    def describe(self) -> list[str]:
        """Return the format as short phrases, such as "3 rounds" and "tables of 4"."""

    @abstractmethod
    def ranking_note(self) -> str:
        """Return the note that tells how the standings are ranked."""


class Rounds(System):
    """Everybody plays each round, and the best sums may then play a final."""

    name = "rounds"
    has_fixed_rounds = True

    def rounds_for_everybody(self) -> int:
        return self.rounds

    def check_format(self, seated: int) -> None:
        if self.final == 1:
            raise YatzyError("invalid_format", _("A final takes at least two players. For none, give --final 0."))
        if self.rounds < seated:
            message = _("Round {round} is already seated. Cancel it first, or keep more rounds.", round=seated)
            raise YatzyError("invalid_format", message)

    def cut(self, sums: Scores, tables: Sequence[Scores], roll_offs: Sequence[RollOff]) -> Cut:
        return best_of(sums, self.final, roll_offs)

    def is_final(self, number: int, players: int) -> bool:
        return number > self.rounds

    def merit(self, run: Run) -> Merit:
        return run.total_sum, run.went_on, *run.bests

    def seats_at_stake(self) -> int:
        return self.final

    def describe(self) -> list[str]:
        parts = [plural("{count} round", "{count} rounds", self.rounds)]
        if self.best:
            parts.append(plural("the best {count} counts", "the best {count} count", self.best))
        parts.append(_("tables of {size}", size=self.table_size))
        if self.final:
            parts.append(_("a final of {size}", size=self.final))
        return parts

    def ranking_note(self) -> str:
        sentences = [_("Ranked by the sum of the rounds, less penalties, then by best total and best column.")]
        if self.best:
            sentences.append(_("Rounds in brackets do not count."))
        if self.final:
            sentences.append(_("The final's totals alone place its players."))
        return " ".join(sentences)


class Knockout(System):
    """The best two at each table go on, with the highest other totals that it takes to fill the tables."""

    name = "knockout"
    has_fixed_rounds = False
    _ON_FROM_EACH_TABLE = 2
    _SMALLEST_TABLE = 4

    def rounds_for_everybody(self) -> int:
        return 1

    def check_format(self, seated: int) -> None:
        if self.table_size < self._SMALLEST_TABLE:
            raise YatzyError(
                "invalid_format", _("Two go on from each table in a knockout, so give a --table-size of 4 or more.")
            )

    def check_settings(self, *, rounds: int | None, final: int | None, best: int | None) -> None:
        if best:
            raise YatzyError("invalid_format", _("A knockout does not add its rounds up. Leave out --best."))
        if rounds is not None or final is not None:
            message = _(
                "A knockout goes on until one table is left, and that is its final. Leave out --rounds and --final."
            )
            raise YatzyError("invalid_format", message)

    def cut(self, sums: Scores, tables: Sequence[Scores], roll_offs: Sequence[RollOff]) -> Cut:
        """Return each table's best two and, once no table has a tie left, the best others for the spare seats."""
        totals = {player: total for table in tables for player, total in table.items()}
        spare_seats = self._spare_seats(tables)
        best_to_go_out = self._best_total_that_goes_out(tables, spare_seats)
        through: list[str] = []
        ties: list[Tie] = []
        for table in tables:
            table_cut = best_of(table, self._ON_FROM_EACH_TABLE, roll_offs)
            through += table_cut.through
            for tie in table_cut.ties:
                if best_to_go_out is None or tie.score > best_to_go_out:  # All of them go on, some in spare seats.
                    through += tie.players[: tie.seats]
                else:
                    ties.append(tie)
        if not ties:
            others = without(totals, set(through))
            spare_cut = best_of(others, spare_seats, roll_offs)
            through += spare_cut.through
            ties = spare_cut.ties
        through.sort(key=lambda player: -totals[player])
        return Cut(through, ties)

    def _spare_seats(self, tables: Sequence[Scores]) -> int:
        """Return how many it takes, besides the best at each table, to have only full tables."""
        direct = sum(min(self._ON_FROM_EACH_TABLE, len(table)) for table in tables)
        return math.ceil(direct / self.table_size) * self.table_size - direct

    def _best_total_that_goes_out(self, tables: Sequence[Scores], spare_seats: int) -> int | None:
        """Return the highest total that gets neither a table's seat nor a spare one, or None if everyone goes on."""
        other_totals = []
        for table in tables:
            highest_first = sorted(table.values(), reverse=True)
            other_totals += highest_first[self._ON_FROM_EACH_TABLE :]
        other_totals.sort(reverse=True)
        return other_totals[spare_seats] if spare_seats < len(other_totals) else None

    def is_final(self, number: int, players: int) -> bool:
        return players <= self.table_size

    def merit(self, run: Run) -> Merit:
        return run.reached, run.went_on, run.total_there

    def describe(self) -> list[str]:
        return [_("knockout"), _("tables of {size}", size=self.table_size)]

    def ranking_note(self) -> str:
        return _("Ranked by the round reached, then by the total in it, less any penalty there.")


SYSTEMS: dict[str, type[Rounds | Knockout]] = {Rounds.name: Rounds, Knockout.name: Knockout}


def without(scores: Scores, out: Collection[str]) -> dict[str, int]:
    return {player: score for player, score in scores.items() if player not in out}

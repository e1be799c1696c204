"""The ways to run a tournament. Everything that differs between them is in their classes."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.tournament.cuts import Cut, Tie, best_of

if TYPE_CHECKING:
    from yatzy_cli.core.tournament.facts import Tournament
    from yatzy_cli.core.tournament.state import TournamentState

Merit = tuple[int, ...]  # higher is better


class Run(NamedTuple):
    """How a player has done before the final."""

    reached: int  # the last round that they had a seat in
    total_there: int
    went_on: bool  # from the latest cut
    total_sum: int
    bests: tuple[int, int]  # total and column


class System(ABC):
    name: str
    has_fixed_rounds: bool  # whether its rounds and its final are set beforehand, and the rounds added up

    @abstractmethod
    def rounds_for_everybody(self, tournament: "Tournament") -> int: ...

    @abstractmethod
    def check_format(self, tournament: "Tournament") -> None:
        """Refuse settings that this system cannot be played with."""

    def check_settings(self, *, rounds: int | None, final: int | None, best: int | None) -> None:  # noqa: B027
        """Refuse settings that were given and mean nothing in this system."""

    @abstractmethod
    def cut(self, event: "TournamentState", number: int, withdrawn: Collection[str]) -> Cut:
        """Who goes on from a round, passing over those who are withdrawn."""

    @abstractmethod
    def is_final(self, tournament: "Tournament", number: int, players: int) -> bool:
        """Whether a round with so many players is the final."""

    @abstractmethod
    def merit(self, run: Run) -> Merit:
        """What places a player, apart from the final."""

    def seats_at_stake(self, tournament: "Tournament") -> int:
        """How many from the top of the standings will go on, if that can be said before the results are in."""
        return 0

    @abstractmethod
    def describe(self, tournament: "Tournament") -> list[str]: ...

    @abstractmethod
    def ranking_note(self, tournament: "Tournament") -> str: ...

    def penalty_note(self) -> str:
        return ""


class Rounds(System):
    """Everybody plays each round, and the best sums may then play a final."""

    name = "rounds"
    has_fixed_rounds = True

    def rounds_for_everybody(self, tournament: "Tournament") -> int:
        return tournament.rounds

    def check_format(self, tournament: "Tournament") -> None:
        if tournament.final == 1:
            raise YatzyError("invalid_format", _("A final takes at least two players. For none, give --final 0."))
        if tournament.rounds < len(tournament.seated):
            message = _(
                "Round {round} is already seated. Cancel it first, or keep more rounds.", round=len(tournament.seated)
            )
            raise YatzyError("invalid_format", message)

    def cut(self, event: "TournamentState", number: int, withdrawn: Collection[str]) -> Cut:
        return best_of(_without(event.sums(), withdrawn), event.tournament.final, event.roll_offs_after(number))

    def is_final(self, tournament: "Tournament", number: int, players: int) -> bool:
        return number > tournament.rounds

    def merit(self, run: Run) -> Merit:
        return run.total_sum, run.went_on, *run.bests

    def seats_at_stake(self, tournament: "Tournament") -> int:
        return tournament.final

    def describe(self, tournament: "Tournament") -> list[str]:
        parts = [
            plural("{count} round", "{count} rounds", tournament.rounds),
            _("tables of {size}", size=tournament.table_size),
        ]
        if tournament.best:
            parts.insert(1, plural("the best {count} counts", "the best {count} count", tournament.best))
        return [*parts, _("a final of {size}", size=tournament.final)] if tournament.final else parts

    def ranking_note(self, tournament: "Tournament") -> str:
        note = _("Ranked by the sum of the rounds, less penalties, then by best total and best column.")
        if tournament.best:
            note += " " + _("Rounds in brackets do not count.")
        return note + " " + _("The final's totals alone place its players.") if tournament.final else note


class Knockout(System):
    """The best two at each table go on, with the highest other totals that it takes to fill the tables."""

    name = "knockout"
    has_fixed_rounds = False
    _ON_FROM_EACH_TABLE = 2
    _SMALLEST_TABLE = 4

    def rounds_for_everybody(self, tournament: "Tournament") -> int:
        return 1

    def check_format(self, tournament: "Tournament") -> None:
        if tournament.table_size < self._SMALLEST_TABLE:
            raise YatzyError(
                "invalid_format", _("Two go on from each table in a knockout, so give a --table-size of 4 or more.")
            )

    def check_settings(self, *, rounds: int | None, final: int | None, best: int | None) -> None:
        if best:
            raise YatzyError("invalid_format", _("A knockout does not add its rounds up. Leave out --best."))
        if (rounds, final) != (None, None):
            message = _(
                "A knockout goes on until one table is left, and that is its final. Leave out --rounds and --final."
            )
            raise YatzyError("invalid_format", message)

    def cut(self, event: "TournamentState", number: int, withdrawn: Collection[str]) -> Cut:
        roll_offs = event.roll_offs_after(number)
        tables = [_without(event.table_totals(game), withdrawn) for game in event.games[number - 1]]
        totals = {player: total for table in tables for player, total in table.items()}
        spare_seats = self._spare_seats(tables, event.tournament.table_size)
        best_to_go_out = self._best_total_that_goes_out(tables, spare_seats)
        through: list[str] = []
        ties: list[Tie] = []
        for table in tables:
            cut = best_of(table, self._ON_FROM_EACH_TABLE, roll_offs)
            through += cut.through
            for tie in cut.ties:
                if best_to_go_out is None or tie.score > best_to_go_out:  # All of them go on, some in spare seats.
                    through += tie.players[: tie.seats]
                else:
                    ties.append(tie)
        if not ties:
            cut = best_of(_without(totals, set(through)), spare_seats, roll_offs)
            through, ties = through + cut.through, cut.ties
        return Cut(sorted(through, key=lambda player: -totals[player]), ties)

    def _spare_seats(self, tables: Sequence[Mapping[str, int]], table_size: int) -> int:
        """How many it takes, besides the best at each table, to have only full tables."""
        direct = sum(min(self._ON_FROM_EACH_TABLE, len(table)) for table in tables)
        return math.ceil(direct / table_size) * table_size - direct

    def _best_total_that_goes_out(self, tables: Sequence[Mapping[str, int]], spare_seats: int) -> int | None:
        ranked = (sorted(table.values(), reverse=True) for table in tables)
        others = sorted((total for totals in ranked for total in totals[self._ON_FROM_EACH_TABLE :]), reverse=True)
        return others[spare_seats] if spare_seats < len(others) else None

    def is_final(self, tournament: "Tournament", number: int, players: int) -> bool:
        return players <= tournament.table_size

    def merit(self, run: Run) -> Merit:
        return run.reached, run.went_on, run.total_there

    def describe(self, tournament: "Tournament") -> list[str]:
        return [_("knockout"), _("tables of {size}", size=tournament.table_size)]

    def ranking_note(self, tournament: "Tournament") -> str:
        return _("Ranked by the round reached, then by the total in it.")

    def penalty_note(self) -> str:
        return _("In a knockout a penalty shows in the standings, but the totals alone decide who goes on.")


SYSTEMS = {system.name: system for system in (Rounds(), Knockout())}


def _without(scores: Mapping[str, int], out: Collection[str]) -> dict[str, int]:
    return {player: score for player, score in scores.items() if player not in out}

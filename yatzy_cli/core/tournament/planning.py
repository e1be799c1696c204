"""This module plans a tournament's rounds. It hands the entrants and their wishes to the seating search.

A `Seating` is one round's tables, each with its players' ids, and a `Plan` has one for each round to come.
A `Schedule` is the same for the search, which knows the players as numbers.
A "wish" is that a player has a fixed table, or that two are kept apart. A "repeat" is two opponents meeting again.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, Text, remedy, sentences
from yatzy_cli.core.names import name_key
from yatzy_cli.core.seating import plans
from yatzy_cli.core.seating.designs import Schedule
from yatzy_cli.core.seating.granting import grant_wishes
from yatzy_cli.core.seating.moving import move_everyone
from yatzy_cli.core.seating.wishes import Wishes
from yatzy_cli.core.tournament.facts import Seating, Tournament
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.core.tournament.tournament_keys import every_plan, plans_changed_alone

Plan = tuple[Seating, ...]
_Seats = dict[str, tuple[int, int]]  # It has each player's table and their seat at it, both counted from 0.


class Reseated(NamedTuple):
    """A player who is moved from the table `before` to `table`."""

    round: int
    player: str
    before: int
    table: int


class Planner:
    """It plans rounds for the players with these ids, who by default are all the active entrants."""

    def __init__(self, event: TournamentState, players: Sequence[str] | None = None) -> None:
        tournament = event.tournament
        if players is None:
            players = tournament.active
        self._tournament = tournament
        self._player_count = len(set(players))
        # Those who play get the lowest numbers. The others have numbers too, since they are in earlier rounds.
        self._ids = list(dict.fromkeys([*players, *event.people]))
        self._numbers = {player: number for number, player in enumerate(self._ids)}
        self._history = self._to_schedule(event.past_seatings())
        self._seed = f"{tournament.seed} {len(tournament.seated)}"
        self._wishes = self._gather_wishes()

    def _gather_wishes(self) -> Wishes:
        fixed_tables = {}
        clubs = {}
        for entrant in self._tournament.entrants:
            number = self._numbers[entrant.player.id]
            if entrant.fixed_table:
                fixed_tables[number] = entrant.fixed_table - 1  # The search counts tables from 0.
            if entrant.club:
                clubs[number] = name_key(entrant.club)
        apart = [frozenset(self._numbers[player] for player in pair) for pair in self._tournament.apart]
        return Wishes(fixed_tables, frozenset(apart), clubs)

    def _to_schedule(self, plan: Sequence[Sequence[Sequence[str]]]) -> Schedule:
        """Return the rounds with numbers for the players, without empty rounds and those who are not entered."""

        def numbers_at(table: Sequence[str]) -> list[int]:
            return [self._numbers[player] for player in table if player in self._numbers]

        return [[numbers_at(table) for table in tables] for tables in plan if tables]

    def _to_plan(self, schedule: Schedule) -> Plan:
        seatings = [tuple(self._ids_of(table) for table in tables) for tables in schedule]
        return tuple(seatings)

    def _ids_of(self, numbers: Sequence[int]) -> tuple[str, ...]:
        return tuple(self._ids[number] for number in numbers)

    def fresh(self, rounds: int) -> Plan:
        """Return a plan for so many rounds, with no regard to any earlier plan."""
        size = self._tournament.table_size
        schedule = plans.plan(self._player_count, size, rounds, self._history, [], self._seed, self._wishes)
        return self._to_plan(schedule)

    def replanned(self, earlier: Sequence[Seating]) -> Plan:
        """Return the rounds to come, as near to an earlier plan as can be."""
        size = self._tournament.table_size
        rounds = self._tournament.open_rounds
        if not rounds:
            return ()
        earlier_schedule = self._to_schedule(earlier)
        schedule = plans.replan(
            self._player_count, size, rounds, self._history, earlier_schedule, self._seed, self._wishes
        )
        return self._to_plan(schedule)

    def restored(self, earlier: Sequence[Seating]) -> Plan:
        """Return the latest stored plan that fits these very players, or else `earlier` mended to fit them.

        `earlier` is the plan from before the entrants changed. The mended plan is also taken if the stored one is
        worse, or if going back to it would undo a swap that the organiser has made.
        """
        tournament = self._tournament
        mended = self.replanned(earlier)
        later_players: set[str] | None = None
        for stored in every_plan(tournament.history):
            old_plan = stored.after(len(tournament.seated))
            if tournament.fits(old_plan):
                # Its repeats were there before, unless rounds have been seated since by another plan.
                has_rounds_seated_since = stored.first_round <= len(tournament.seated)
                if has_rounds_seated_since:
                    return min(old_plan, mended, key=self.faults)
                return min(old_plan, mended, key=self._count_unmet)
            players = set(_players_in(old_plan))
            if players == later_players:  # Of two plans in a row for the same players, the later one has a swap.
                break
            later_players = players
        return mended

    def with_wishes_granted(self, plan: Plan, concerning: Collection[str] | None = None) -> Plan:
        """Return the plan changed to meet the wishes, or only those `concerning` these players.

        A wholly new plan is taken only if it meets more wishes, or as many with fewer repeats.
        """
        numbers = None if concerning is None else {self._numbers[player] for player in concerning}
        schedule = grant_wishes(self._to_schedule(plan), self._history, self._wishes, Random(self._seed), numbers)
        if self._wishes.fixed_tables:  # Giving someone a table has renumbered others.
            move_everyone(schedule, self._history, self._wishes)
        changed = self._to_plan(schedule)
        if not plan:
            return changed
        unmet_count, repeats = self.faults(changed)
        _unmet_before, repeats_before = self.faults(plan)
        if unmet_count == 0 and repeats <= repeats_before:
            return changed
        return min(changed, self.fresh(len(plan)), key=self.faults)

    def repaired(self, earlier: Sequence[Seating]) -> Plan:
        """Return a plan that fits after two stores are combined.

        One store may have changed the entrants or the plan, and the other a wish.
        `earlier` is the stored plan, which is mended if the tournament has no plan that fits. Unmet wishes are then
        granted, if that leaves fewer of them.
        """
        tournament = self._tournament
        plan = tournament.plan if tournament.fits(tournament.plan) else self.replanned(earlier)
        unmet = self.unmet(plan)
        if not unmet:
            return plan
        concerned = {player for wish in unmet for player in wish}
        changed = self.with_wishes_granted(plan, concerned)
        return changed if self._count_unmet(changed) < len(unmet) else plan

    def faults(self, plan: Plan) -> tuple[int, int]:
        """Return how many wishes the plan does not meet, and how many repeats it has."""
        return plans.count_faults(self._to_schedule(plan), self._history, self._wishes)

    def unmet(self, plan: Sequence[Sequence[Sequence[str]]]) -> list[tuple[str, ...]]:
        """Return the ids in each unmet wish, round by round: one for a fixed table, and two for a pair kept apart."""
        unmet = self._wishes.unmet(self._to_schedule(plan))
        return [self._ids_of(sorted(wish)) for wish in unmet]

    def _count_unmet(self, plan: Plan) -> int:
        return len(self.unmet(plan))


def _players_in(plan: Plan) -> Iterator[str]:
    for seating in plan:
        for table in seating:
            yield from table


def reseated(before: Tournament, after: Tournament) -> Iterator[Reseated]:
    """Yield who has another table in a planned round."""
    first_planned = len(after.seated) + 1
    for number, (old_seating, new_seating) in enumerate(zip(before.plan, after.plan, strict=False), first_planned):
        old_tables = _table_numbers(old_seating)
        for player, table in _table_numbers(new_seating).items():
            if player in old_tables and old_tables[player] != table:
                yield Reseated(number, player, old_tables[player], table)


def _table_numbers(seating: Seating) -> dict[str, int]:
    """Return the number of each player's table, from 1."""
    return {player: number for number, table in enumerate(seating, 1) for player in table}


def swapped(seating: Sequence[Sequence[str]], one: str, other: str) -> Seating:
    """Return the seating with the two players in each other's seats."""
    replacements = {one: other, other: one}
    tables = [tuple(replacements.get(player, player) for player in table) for table in seating]
    return tuple(tables)


def _swaps_by_hand(tournament: Tournament) -> Iterator[tuple[int, _Seats]]:
    """Yield the round of each swap that the organiser has made, and the seats that it gave its two players.

    A swap is a plan that was saved with no other change, and has two seats changed.
    """
    for earlier, later in plans_changed_alone(tournament.history):
        earlier_seatings = dict(enumerate(earlier.rounds, earlier.first_round))
        for number, seating in enumerate(later.rounds, later.first_round):
            old_seats = _seats(earlier_seatings.get(number, ()))
            moved = {player: seat for player, seat in _seats(seating).items() if old_seats.get(player) != seat}
            if len(moved) == 2 and all(player in old_seats for player in moved):
                yield number, moved


def _seats(seating: Seating) -> _Seats:
    seats = {}
    for table, players in enumerate(seating):
        for seat, player in enumerate(players):
            seats[player] = (table, seat)
    return seats


def _swap_holds(swap: _Seats, seats: _Seats) -> bool:
    """Tell whether both players sit where the swap put them.

    For a swap between two tables it is the tables that matter, and for one at a single table the seats.
    """
    is_at_one_table = len({table for table, _seat in swap.values()}) == 1
    for player, (swapped_table, swapped_seat) in swap.items():
        if player not in seats:
            return False
        table, seat = seats[player]
        if table != swapped_table or (is_at_one_table and seat != swapped_seat):
            return False
    return True


def undone_swaps(event: TournamentState, plan: Plan) -> Iterator[Text]:
    """Yield a notice for each of the organiser's swaps that holds in the tournament's plan, and not in this one."""
    tournament = event.tournament
    first_planned = len(tournament.seated) + 1
    old_seatings = dict(enumerate(tournament.plan, first_planned))
    new_seatings = dict(enumerate(plan, first_planned))
    for number, swap in _swaps_by_hand(tournament):
        old_seats = _seats(old_seatings.get(number, ()))
        new_seats = _seats(new_seatings.get(number, ()))
        are_both_playing = all(player in new_seats for player in swap)
        if are_both_playing and _swap_holds(swap, old_seats) and not _swap_holds(swap, new_seats):
            one, other = [event.name(player) for player in swap]
            cause = _(
                "The swap of {one} and {other} in round {round} no longer holds.", one=one, other=other, round=number
            )
            command = Command("tournament seating", tournament.name, round=number)
            yield sentences(cause, remedy("See: {command}", command=command))


def unmet_wishes(event: TournamentState, plan: Sequence[Sequence[Sequence[str]]]) -> list[str]:
    """Return a sentence for each wish that the plan does not meet. With fewer entrants there may be no way to."""
    entrants = event.tournament.entrants
    fixed_tables = {entrant.player.id: entrant.fixed_table for entrant in entrants if entrant.fixed_table}
    if not fixed_tables and not event.tournament.apart:
        return []
    wishes = Planner(event).unmet(plan)
    wishes += [(player,) for player in _beyond_the_last_table(plan, fixed_tables)]
    lines = []
    for wish in dict.fromkeys(wishes):
        names = [event.name(player) for player in wish]
        if len(wish) == 1:
            table = fixed_tables[wish[0]]
            lines.append(_("{name} does not sit at their fixed table, {table}.", name=names[0], table=table))
        else:
            lines.append(_("{names} share a table, though they are to be kept apart.", names=listed(names)))
    return lines


def _beyond_the_last_table(plan: Sequence[Sequence[Sequence[str]]], fixed_tables: Mapping[str, int]) -> Iterator[str]:
    """Yield each player whose fixed table does not exist in a round, once for each such round."""
    for tables in plan:
        for table in tables:
            for player in table:
                if fixed_tables.get(player, 0) > len(tables):
                    yield player

"""Planning a tournament's rounds: from its entrants and their wishes to the seating search, and back."""

from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple

from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, Text, remedy, sentences
from yatzy_cli.core.names import name_key
from yatzy_cli.core.seating import plans
from yatzy_cli.core.seating.designs import Schedule
from yatzy_cli.core.seating.granting import granted
from yatzy_cli.core.seating.moving import move_everyone
from yatzy_cli.core.seating.wishes import Wishes
from yatzy_cli.core.tournament.facts import Seating, Tournament
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.core.tournament.tournament_keys import every_plan, plans_changed_alone

Plan = tuple[Seating, ...]


class Reseated(NamedTuple):
    round: int
    player: str
    before: int
    table: int


class Planner:
    """For these players; by default those who are not withdrawn."""

    def __init__(self, event: TournamentState, players: Sequence[str] | None = None) -> None:
        self._tournament = tournament = event.tournament
        playing = dict.fromkeys(tournament.active if players is None else players)
        self._count = len(playing)
        self._everyone = list(playing | dict.fromkeys(event.people))
        self._numbers = numbers = {player: number for number, player in enumerate(self._everyone)}
        self._history = self._numbered(event.history())
        self._seed = f"{tournament.seed} {len(tournament.seated)}"
        entrants = {numbers[entrant.player.id]: entrant for entrant in tournament.entrants}
        self._wishes = Wishes(
            {number: entrant.fixed_table - 1 for number, entrant in entrants.items() if entrant.fixed_table},
            frozenset(frozenset(numbers[player] for player in pair) for pair in tournament.apart),
            {number: name_key(entrant.club) for number, entrant in entrants.items() if entrant.club},
        )

    def _numbered(self, plan: Sequence[Sequence[Sequence[str]]]) -> Schedule:
        numbers = self._numbers
        return [[[numbers[p] for p in table if p in numbers] for table in tables] for tables in plan if tables]

    def _named(self, schedule: Schedule) -> Plan:
        return tuple(tuple(tuple(self._everyone[p] for p in table) for table in tables) for tables in schedule)

    def fresh(self, rounds: int) -> Plan:
        size = self._tournament.table_size
        return self._named(plans.plan(self._count, size, rounds, self._history, [], self._seed, self._wishes))

    def replanned(self, earlier: Sequence[Seating]) -> Plan:
        """Return the rounds to come, as near to an earlier plan as can be."""
        size = self._tournament.table_size
        rounds = self._tournament.open_rounds
        if not rounds:
            return ()
        schedule = plans.replanned(
            self._count, size, rounds, self._history, self._numbered(earlier), self._seed, self._wishes
        )
        return self._named(schedule)

    def restored(self, earlier: Sequence[Seating]) -> Plan:
        """Return the plan that these very players last had, unless that would be worse or would undo a swap."""
        tournament = self._tournament
        mended = self.replanned(earlier)
        later_players: set[str] | None = None
        for stored in every_plan(tournament.history):
            plan = stored.after(len(tournament.seated))
            if tournament.fits(plan):
                # Its repeats were there before, unless rounds have been seated since by another plan.
                if stored.first_round > len(tournament.seated):
                    return plan if len(self.unmet(plan)) <= len(self.unmet(mended)) else mended
                return min(plan, mended, key=self.faults)
            players = {player for tables in plan for table in tables for player in table}
            if players == later_players:  # Two plans in a row for the same players: the later one has a swap.
                break
            later_players = players
        return mended

    def granting(self, plan: Plan, concerning: Collection[str] | None = None) -> Plan:
        """Return the plan with the wishes met.

        A new plan is taken only if it meets more, or has fewer repeats than they cost.
        """
        numbers = None if concerning is None else {self._numbers[player] for player in concerning}
        schedule = granted(self._numbered(plan), self._history, self._wishes, Random(self._seed), numbers)
        if self._wishes.fixed_tables:  # Giving someone a table has renumbered others.
            move_everyone(schedule, self._history, self._wishes)
        changed = self._named(schedule)
        if not plan or self.faults(changed) <= (0, self.faults(plan)[1]):
            return changed
        return min(changed, self.fresh(len(plan)), key=self.faults)

    def repaired(self, earlier: Sequence[Seating]) -> Plan:
        """Return a plan that fits after combining, where one store may have changed the field or the plan and the other
        a wish.
        """
        tournament = self._tournament
        plan = tournament.plan if tournament.fits(tournament.plan) else self.replanned(earlier)
        unmet = self.unmet(plan)
        better = self.granting(plan, {player for wish in unmet for player in wish}) if unmet else plan
        return better if len(self.unmet(better)) < len(unmet) else plan

    def faults(self, plan: Plan) -> tuple[int, int]:
        return plans.faults(self._numbered(plan), self._history, self._wishes)

    def unmet(self, plan: Sequence[Sequence[Sequence[str]]]) -> list[tuple[str, ...]]:
        unmet = self._wishes.unmet(self._numbered(plan))
        return [tuple(self._everyone[number] for number in sorted(wish)) for wish in unmet]


def reseated(before: Tournament, after: Tournament) -> Iterator[Reseated]:
    """Yield who has another table in a planned round."""
    for number, seatings in enumerate(zip(before.plan, after.plan, strict=False), len(after.seated) + 1):
        was, now = ({p: at for at, table in enumerate(seating, 1) for p in table} for seating in seatings)
        yield from (Reseated(number, p, was[p], table) for p, table in now.items() if was.get(p, table) != table)


def swapped(seating: Sequence[Sequence[str]], one: str, other: str) -> Seating:
    return tuple(tuple({one: other, other: one}.get(player, player) for player in table) for table in seating)


def _swaps_by_hand(tournament: Tournament) -> Iterator[tuple[int, dict[str, tuple[int, int]]]]:
    """Yield each swap's round and the seats that it gave.

    A swap is a plan that came by itself and has two seats changed.
    """
    for earlier, later in plans_changed_alone(tournament.history):
        for number, seating in enumerate(later.rounds, later.first_round):
            before = (
                _seats(earlier.after(number - 1)[0])
                if number >= earlier.first_round and earlier.after(number - 1)
                else {}
            )
            moved = {player: seat for player, seat in _seats(seating).items() if before.get(player) != seat}
            if len(moved) == 2 and moved.keys() <= before.keys():
                yield number, moved


def _seats(seating: Seating) -> dict[str, tuple[int, int]]:
    return {player: (table, seat) for table, players in enumerate(seating) for seat, player in enumerate(players)}


def undone_swaps(event: TournamentState, plan: Plan) -> Iterator[Text]:
    """Yield the organiser's swaps that hold in the tournament's plan, and not in this one."""
    tournament = event.tournament
    pairs = dict(enumerate(zip(tournament.plan, plan, strict=False), len(tournament.seated) + 1))
    for number, moved in _swaps_by_hand(tournament):
        was, now = map(_seats, pairs.get(number, ((), ())))
        # Between two tables it is the tables that matter, and at one table the seats.
        part = slice(1) if len({table for table, _seat in moved.values()}) > 1 else slice(2)
        held, holds = (
            all(seats.get(player, ())[part] == seat[part] for player, seat in moved.items()) for seats in (was, now)
        )
        if held and not holds and moved.keys() <= now.keys():
            one, other = map(event.name, moved)
            cause = _(
                "The swap of {one} and {other} in round {round} no longer holds.", one=one, other=other, round=number
            )
            see = Command("tournament seating", tournament.name, round=number)
            yield sentences(cause, remedy("See: {command}", command=see))


def unmet_wishes(event: TournamentState, plan: Sequence[Sequence[Sequence[str]]]) -> list[str]:
    """Describe the wishes that the plan does not meet. A field that has shrunk may have no way to meet one."""
    fixed = {entrant.player.id: entrant.fixed_table for entrant in event.tournament.entrants if entrant.fixed_table}
    if not (fixed or event.tournament.apart):
        return []
    beyond = [(p,) for tables in plan for table in tables for p in table if fixed.get(p, 0) > len(tables)]
    return [
        _("{name} does not sit at their fixed table, {table}.", name=event.name(wish[0]), table=fixed[wish[0]])
        if len(wish) == 1
        else _("{names} share a table, though they are to be kept apart.", names=listed(map(event.name, wish)))
        for wish in dict.fromkeys([*Planner(event).unmet(plan), *beyond])
    ]

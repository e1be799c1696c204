"""What a seating is asked for besides new opponents, and what each seat costs in those terms."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from yatzy_cli.core.seating.designs import Schedule

# Each outweighs any number of those after it that one swap can touch.
WISH = 10**9
REPEAT = 10**5
CLUBMATE = 10
MOVE = 1


class Wishes(NamedTuple):
    fixed_tables: Mapping[int, int] = {}  # It is by player, and counted from 0.
    apart: frozenset[frozenset[int]] = frozenset()
    clubs: Mapping[int, str] = {}

    def table_of(self, player: int, tables: int) -> int | None:
        """When the field has shrunk below a fixed table, the last one stands in for it."""
        return min(self.fixed_tables[player], tables - 1) if player in self.fixed_tables else None

    def unmet(self, schedule: Schedule) -> Iterator[tuple[int, ...]]:
        """Yield each player who is away from their table, and each pair that should have been apart."""
        for tables in schedule if self.fixed_tables or self.apart else ():
            for number, table in enumerate(tables):
                yield from ((player,) for player in table if self.table_of(player, len(tables)) not in (None, number))
                yield from (pair for pair in combinations(table, 2) if frozenset(pair) in self.apart)


NO_WISHES = Wishes()


class Hall:
    """A schedule that is being changed, with who has met whom kept up to date."""

    def __init__(self, schedule: Schedule, history: Schedule, wishes: Wishes) -> None:
        self.schedule = [[table.copy() for table in tables] for tables in schedule]
        self.wishes = wishes
        self.met: dict[int, Counter[int]] = defaultdict(Counter)
        for table in (table for tables in [*history, *schedule] for table in tables):
            for player, other in permutations(table, 2):
                self.met[player][other] += 1
        self.where = [{player: at for at, table in enumerate(tables) for player in table} for tables in schedule]
        fixed = wishes.fixed_tables
        self._apart = {order for pair in wishes.apart for order in permutations(pair)}
        # Two who have each their own table cannot share one, whatever the tables are numbered.
        self._apart |= {(one, other) for one, other in permutations(fixed, 2) if fixed[one] != fixed[other]}

    def dislike(self, player: int, other: int) -> int:
        clubs = self.wishes.clubs
        return WISH * ((player, other) in self._apart) + CLUBMATE * (clubs.get(player, 0) == clubs.get(other))

    def cost(self, round_: int, player: int, number: int, instead_of: int | None = None) -> int:
        """Return the cost of a player's seat at a table, whether they have it or not."""
        tables = self.schedule[round_]
        met = self.met[player]
        is_there = self.where[round_].get(player) == number
        return WISH * (self.wishes.table_of(player, len(tables)) not in (None, number)) + sum(
            self.dislike(player, other) + REPEAT * (met[other] - is_there)
            for other in tables[number]
            if other not in (player, instead_of)
        )

    def cost_of_swap(self, round_: int, one: int, other: int) -> int:
        here = self.where[round_][one]
        there = self.where[round_][other]
        after = self.cost(round_, one, there, other) + self.cost(round_, other, here, one)
        return after - self.cost(round_, one, here) - self.cost(round_, other, there)

    def _meet(self, player: int, others: Sequence[int], change: int) -> None:
        for other in others:
            self.met[player][other] += change
            self.met[other][player] += change

    def lift(self, round_: int, player: int) -> int:
        """Take the player from their table, and return which seat they had."""
        table = self.schedule[round_][self.where[round_].pop(player)]
        seat = table.index(player)
        del table[seat]
        self._meet(player, table, -1)
        return seat

    def seat(self, round_: int, player: int, number: int, seat: int | None = None) -> None:
        table = self.schedule[round_][number]
        self._meet(player, table, 1)
        table.insert(len(table) if seat is None else seat, player)
        self.where[round_][player] = number

    def swap(self, round_: int, one: int, other: int) -> None:
        here = self.where[round_][one]
        there = self.where[round_][other]
        if here != there:
            own_seat = self.lift(round_, one)
            other_seat = self.lift(round_, other)
            self.seat(round_, one, there, other_seat)
            self.seat(round_, other, here, own_seat)

    def exchange_tables(self, round_: int, one: int, other: int) -> None:
        tables = self.schedule[round_]
        tables[one], tables[other] = tables[other], tables[one]
        self.where[round_] |= {player: at for at in (one, other) for player in tables[at]}

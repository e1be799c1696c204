"""This module holds what a seating is asked for besides new opponents, and what each seat costs in those terms.

Players are numbers, and a schedule is rounds of tables of players. A table's `number` is counted from 0.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from yatzy_cli.core.seating.designs import Schedule

# These are the costs of an unmet wish, of meeting an opponent again, of meeting a clubmate, and of being moved.
# Each outweighs any number of those after it that one swap can touch.
WISH = 10**9
REPEAT = 10**5
CLUBMATE = 10
MOVE = 1


class Wishes(NamedTuple):
    fixed_tables: Mapping[int, int] = {}  # This is the number of the table that a player must have, by player.
    apart: frozenset[frozenset[int]] = frozenset()  # These pairs of players are not to meet.
    clubs: Mapping[int, str] = {}  # It is by player. Clubmates would rather not meet.

    def fixed_table(self, player: int, table_count: int) -> int | None:
        """Return the number of the table that the player must have, or None if any will do.

        If there are no longer so many tables, it is the last one.
        """
        if player not in self.fixed_tables:
            return None
        return min(self.fixed_tables[player], table_count - 1)

    def unmet(self, schedule: Schedule) -> Iterator[tuple[int, ...]]:
        """Yield `(player,)` whenever one is away from their fixed table, and each pair who meet against a wish."""
        if not self.fixed_tables and not self.apart:
            return
        for tables in schedule:
            for number, table in enumerate(tables):
                for player in table:
                    if self.fixed_table(player, len(tables)) not in (None, number):
                        yield (player,)
                for pair in combinations(table, 2):
                    if frozenset(pair) in self.apart:
                        yield pair


NO_WISHES = Wishes()


class Hall:
    """A copy of a schedule that is being changed, with who has met whom kept up to date."""

    def __init__(self, schedule: Schedule, history: Schedule, wishes: Wishes) -> None:
        self.schedule = [[table.copy() for table in tables] for tables in schedule]
        self.wishes = wishes
        self.meetings: dict[int, Counter[int]] = defaultdict(Counter)  # It is by player and opponent.
        for tables in [*history, *schedule]:
            for table in tables:
                for player, other in permutations(table, 2):
                    self.meetings[player][other] += 1
        self.table_numbers: list[dict[int, int]] = []  # It is by round and player.
        for tables in schedule:
            self.table_numbers.append({player: number for number, table in enumerate(tables) for player in table})
        self._apart = {ordered_pair for pair in wishes.apart for ordered_pair in permutations(pair)}
        # Two who have each their own table cannot share one, whatever the tables are numbered.
        fixed = wishes.fixed_tables
        self._apart |= {(player, other) for player, other in permutations(fixed, 2) if fixed[player] != fixed[other]}

    def cost_of_pair(self, player: int, other: int) -> int:
        """Return the cost of two players' sharing a table, whether or not they have met before."""
        cost = 0
        if (player, other) in self._apart:
            cost += WISH
        clubs = self.wishes.clubs
        if player in clubs and clubs[player] == clubs.get(other):
            cost += CLUBMATE
        return cost

    def cost(self, round_: int, player: int, number: int, instead_of: int | None = None) -> int:
        """Return the cost of a player's seat at a table, whether they have it or not.

        `instead_of` is someone at that table who would give up their seat, and so is not counted.
        """
        tables = self.schedule[round_]
        is_at_wrong_table = self.wishes.fixed_table(player, len(tables)) not in (None, number)
        cost = WISH if is_at_wrong_table else 0
        meetings = self.meetings[player]
        # If the player sits there already, the meetings include this one, which is no repeat.
        this_meeting = 1 if self.table_numbers[round_].get(player) == number else 0
        for other in tables[number]:
            if other not in (player, instead_of):
                cost += self.cost_of_pair(player, other) + REPEAT * (meetings[other] - this_meeting)
        return cost

    def cost_of_swap(self, round_: int, player: int, other: int) -> int:
        """Return what it would add to the cost if the two swapped seats. It is negative for an improvement."""
        here = self.table_numbers[round_][player]
        there = self.table_numbers[round_][other]
        before = self.cost(round_, player, here) + self.cost(round_, other, there)
        after = self.cost(round_, player, there, instead_of=other) + self.cost(round_, other, here, instead_of=player)
        return after - before

    def _count_meetings(self, player: int, others: Sequence[int], change: int) -> None:
        for other in others:
            self.meetings[player][other] += change
            self.meetings[other][player] += change

    def unseat(self, round_: int, player: int) -> int:
        """Take the player from their table, and return which seat they had."""
        number = self.table_numbers[round_].pop(player)
        table = self.schedule[round_][number]
        seat = table.index(player)
        del table[seat]
        self._count_meetings(player, table, change=-1)
        return seat

    def seat(self, round_: int, player: int, number: int, seat: int | None = None) -> None:
        """Put a player who has no table at one, in the given seat or else last."""
        table = self.schedule[round_][number]
        self._count_meetings(player, table, change=1)
        if seat is None:
            table.append(player)
        else:
            table.insert(seat, player)
        self.table_numbers[round_][player] = number

    def swap(self, round_: int, player: int, other: int) -> None:
        """Let two players swap seats, unless they are at the same table."""
        here = self.table_numbers[round_][player]
        there = self.table_numbers[round_][other]
        if here != there:
            own_seat = self.unseat(round_, player)
            other_seat = self.unseat(round_, other)
            self.seat(round_, player, there, other_seat)
            self.seat(round_, other, here, own_seat)

    def exchange_tables(self, round_: int, first: int, second: int) -> None:
        """Let two whole tables exchange their numbers."""
        tables = self.schedule[round_]
        tables[first], tables[second] = tables[second], tables[first]
        for number in (first, second):
            for player in tables[number]:
                self.table_numbers[round_][player] = number

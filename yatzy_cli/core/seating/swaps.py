"""This module holds a tabu search that swaps players between tables until nobody meets twice, or its work is used up.

Players are numbers, and a schedule is rounds of tables of players. A clash is a pair who meet more than once.
A short table has one player fewer than the others. `shorts` is how many of those each player has had before.
The numbers that are added to the work are what each step takes, measured in seats looked at.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import itemgetter
from random import Random
from typing import TypeVar

from yatzy_cli.core.seating.designs import Schedule, Table

T = TypeVar("T")
# This is its change in cost, the two players, and the rounds that they swap in. A plain tuple is the quickest to make.
Swap = tuple[int, int, int, list[int]]

_WORK = 1_500_000  # So many seats are looked at, which takes under a second.
_ROUNDS_TRIED = 2
_TABLES_TRIED = 12
_WORST_CHANGE_TRIED = 2
_UPHILL = 0.3  # This is the chance of taking a swap that makes things one worse.
_TENURE = (10, 30)  # A player stays away from a table just left for about so many steps.
# With many clashes, the list of them is only made anew once in some steps.
_MANY_CLASHES = 200
_STEPS_PER_LISTING = 50


class _Seating:
    """A schedule that is changed in place, with its meetings, clashes and cost kept up to date."""

    def __init__(self, schedule: Schedule, past: Schedule, shorts: list[int]) -> None:
        self.schedule = schedule
        self.shorts = shorts
        players = len(shorts)
        self.meetings = [bytearray(players) for _player in range(players)]  # It is by player and opponent.
        self.cost = 0  # These are pairs of meetings between the same two players, so that a third meeting costs more.
        self.clashes: dict[tuple[int, int], None] = {}  # It serves as a set that keeps its order.
        self.table_numbers = [[0] * players for _tables in schedule]  # It is by round and player.
        self.work = 0
        for tables in past:
            for table in tables:
                for a, b in combinations(table, 2):
                    self.meetings[a][b] += 1
                    self.meetings[b][a] += 1
        for tables, table_numbers in zip(schedule, self.table_numbers, strict=True):
            for number, table in enumerate(tables):
                for seat, player in enumerate(table):
                    table_numbers[player] = number
                    self._count_meetings(player, table[:seat], change=1)

    def _count_meetings(self, player: int, others: Sequence[int], change: int) -> None:
        """Add a meeting between the player and each of the others if `change` is 1, or take one away if it is -1."""
        own_meetings = self.meetings[player]
        for other in others:
            count = own_meetings[other] + change
            own_meetings[other] = count
            self.meetings[other][player] = count
            # A meeting costs one for each other meeting of the same two.
            if change > 0:
                self.cost += count - 1
            else:
                self.cost -= count
            pair = (player, other) if player < other else (other, player)
            if count > 1:
                self.clashes[pair] = None
            elif count == 1:
                self.clashes.pop(pair, None)

    def table(self, round_: int, player: int) -> Table:
        return self.schedule[round_][self.table_numbers[round_][player]]

    def swap(self, round_: int, a: int, b: int) -> None:
        table_a = self.table(round_, a)
        table_b = self.table(round_, b)
        for leaving, table in ((a, table_a), (b, table_b)):
            table.remove(leaving)
            self._count_meetings(leaving, table, change=-1)
        for coming, table in ((b, table_a), (a, table_b)):
            self._count_meetings(coming, table, change=1)
            table.append(coming)
        numbers = self.table_numbers[round_]
        numbers[a], numbers[b] = numbers[b], numbers[a]

    def cost_of_swap(self, round_: int, a: int, b: int) -> int:
        """Return what a swap would add to the cost."""
        table_a = self.table(round_, a)
        table_b = self.table(round_, b)
        # Each of these picks the meetings with one table's players out of a player's meetings.
        with_table_a = itemgetter(*table_a)
        with_table_b = itemgetter(*table_b)
        meetings_a = self.meetings[a]
        meetings_b = self.meetings[b]
        # Neither meets the other at the new table.
        added: int = sum(with_table_b(meetings_a)) + sum(with_table_a(meetings_b)) - 2 * meetings_a[b]
        # The meetings at the old tables are among those counted, and cost nothing by themselves.
        old_opponents = len(table_a) + len(table_b) - 2
        saved: int = sum(with_table_a(meetings_a)) + sum(with_table_b(meetings_b)) - old_opponents
        return added - saved

    def rounds_to_swap(self, round_: int, a: int, b: int) -> list[int]:
        """Return the rounds in which the two must swap for the short tables to stay fair, or none if they cannot.

        Just one of the two has a short table in this round. The swap is evened out by another, in the next or the
        previous round in which their tables differ in size. If they have had equally many short tables so far, and no
        such round follows, this round alone is enough.
        """
        lead = self.shorts[a] - self.shorts[b]  # By this round, a will have had so many more short tables than b.
        previous = None  # This is the last earlier round in which their tables differ, if they were level before it.
        coming = []  # These are the rounds from this one on in which they differ, with what each adds to the lead.
        for number, (tables, table_numbers) in enumerate(zip(self.schedule, self.table_numbers, strict=True)):
            gain = len(tables[table_numbers[b]]) - len(tables[table_numbers[a]])
            if not gain:
                continue
            if number < round_:
                previous = number if lead == 0 else None
                lead += gain
            else:
                coming.append((number, gain))
        if lead == 0:
            return [number for number, _gain in coming[:2]]
        _this_round, gain = coming[0]
        if previous is not None and lead + gain == 0:
            return [round_, previous]
        return []

    def promising_swaps(self, round_: int, clash: tuple[int, int], other_table: Table) -> Iterator[Swap]:
        """Yield the swaps worth a thought between two players who clash and those at another table."""
        own_table = self.table(round_, clash[0])
        is_same_size = len(other_table) == len(own_table)
        self.work += 2 * len(other_table) * len(own_table)
        # What follows is `cost_of_swap`, with the sums that the swaps share worked out once.
        with_own = itemgetter(*own_table)
        with_other = itemgetter(*other_table)
        old_opponents = len(own_table) + len(other_table) - 2
        changes_for_b = [(b, sum(with_own(self.meetings[b])) - sum(with_other(self.meetings[b]))) for b in other_table]
        for a in clash:
            meetings_a = self.meetings[a]
            change_for_a = sum(with_other(meetings_a)) - sum(with_own(meetings_a)) + old_opponents
            for b, change_for_b in changes_for_b:
                change = change_for_a + change_for_b - 2 * meetings_a[b]
                if change > _WORST_CHANGE_TRIED:
                    continue
                rounds = [round_] if is_same_size else self.rounds_to_swap(round_, a, b)
                if len(rounds) > 1:
                    change += self.cost_of_swap(rounds[1], a, b)
                    self.work += 40
                if rounds:
                    yield change, a, b, rounds


class _TabuSearch:
    """At each step it takes the best swap that parts some clash, but lets nobody soon return to a table just left."""

    def __init__(self, seating: _Seating, random: Random) -> None:
        self._seating = seating
        self._random = random
        self._step = 0
        self._lowest_cost = seating.cost
        self._clashes = list(seating.clashes)
        # This is the step until which a player stays away from a table, by round, player and table number.
        self._banned_until: dict[tuple[int, int, int], int] = {}

    def run(self) -> Schedule:
        """Return the schedule with the lowest cost that the search comes by."""
        seating = self._seating
        random = self._random
        best = _copy(seating.schedule)
        while seating.cost and seating.work < _WORK:
            self._step += 1
            swaps = self._allowed_swaps(self._draw_clash())
            if not swaps:
                continue
            change, a, b, rounds = min(swaps, key=lambda swap: swap[0] + random.random())  # The lot settles ties.
            if change > 0 and random.random() > _UPHILL**change:
                continue
            may_get_worse = change > 0 or len(rounds) > 1  # A double swap's change is an estimate.
            if seating.cost == self._lowest_cost and may_get_worse:
                best = _copy(seating.schedule)
                seating.work += len(seating.shorts) * len(seating.schedule) // 5
            self._swap_and_ban(a, b, rounds)
        return seating.schedule if seating.cost == self._lowest_cost else best

    def _draw_clash(self) -> tuple[int, int]:
        """Return a clash by lot. Where there are many, it may be one that has just been parted."""
        seating = self._seating
        if len(seating.clashes) < _MANY_CLASHES or self._step % _STEPS_PER_LISTING == 0:
            self._clashes = list(seating.clashes)
            seating.work += 30 + len(self._clashes) // 20
        return self._random.choice(self._clashes)

    def _allowed_swaps(self, clash: tuple[int, int]) -> list[Swap]:
        """Return swaps that part the two players, from a sample of their rounds together and of the other tables."""
        seating = self._seating
        first, second = clash
        rounds_together = [
            round_ for round_, numbers in enumerate(seating.table_numbers) if numbers[first] == numbers[second]
        ]
        swaps: list[Swap] = []
        for round_ in _sample(rounds_together, _ROUNDS_TRIED, self._random):
            for table in _sample(seating.schedule[round_], _TABLES_TRIED, self._random):
                if first not in table:
                    swaps += filter(self._is_allowed, seating.promising_swaps(round_, clash, table))
        seating.work += 10 + 3 * len(swaps)
        return swaps

    def _is_allowed(self, swap: Swap) -> bool:
        """Tell whether neither player is banned from the other's table, or else the swap gives the lowest cost yet."""
        change, a, b, rounds = swap
        round_ = rounds[0]
        numbers = self._seating.table_numbers[round_]
        ban_on_a = self._banned_until.get((round_, a, numbers[b]), 0)
        ban_on_b = self._banned_until.get((round_, b, numbers[a]), 0)
        return max(ban_on_a, ban_on_b) <= self._step or self._seating.cost + change < self._lowest_cost

    def _swap_and_ban(self, a: int, b: int, rounds: list[int]) -> None:
        seating = self._seating
        for round_ in rounds:
            for player in (a, b):
                table_left = seating.table_numbers[round_][player]
                self._banned_until[round_, player, table_left] = self._step + self._random.randint(*_TENURE)
            seating.swap(round_, a, b)
        self._lowest_cost = min(self._lowest_cost, seating.cost)


def swap_away_repeats(schedule: Schedule, past: Schedule, shorts: list[int], random: Random) -> Schedule:
    """Return the rounds to come with as few repeated meetings as the search finds. The given schedule is changed.

    `past` has the rounds that have been seated. The short tables stay as evenly shared after each round as they were.
    """
    if not schedule or len(schedule[0]) == 1:
        return schedule
    return _TabuSearch(_Seating(schedule, past, shorts), random).run()


def _sample(items: list[T], most: int, random: Random) -> list[T]:
    """Return all the items, or `most` of them by lot if there are more."""
    return items if len(items) <= most else random.sample(items, most)


def _copy(schedule: Schedule) -> Schedule:
    return [[table.copy() for table in tables] for tables in schedule]

"""A tabu search that swaps players between tables until nobody meets twice, or its work is used up."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import itemgetter
from random import Random
from typing import TypeVar

from yatzy_cli.core.seating.designs import Schedule

T = TypeVar("T")
Swap = tuple[int, int, int, list[int]]  # This is its change in cost, the two players, and the rounds that they swap in.

_WORK = 1_500_000  # So many seats are looked at, which takes under a second.
_TABLES_TRIED = 12
_UPHILL = 0.3  # This is the chance of taking a swap that makes things one worse.
_TENURE = (10, 30)  # A player stays away from a table just left for about so many steps.


class _Search:
    def __init__(self, schedule: Schedule, past: Schedule, shorts: list[int]) -> None:
        self.schedule = schedule
        self.shorts = shorts
        self.met = [bytearray(len(shorts)) for _player in shorts]
        self.cost = 0  # These are pairs of meetings between the same two players, so that a third meeting costs more.
        self.clashes: dict[tuple[int, int], None] = {}
        for table in (table for tables in past for table in tables):
            for a, b in combinations(table, 2):
                self.met[a][b] = self.met[b][a] = self.met[a][b] + 1
        self.where = [[0] * len(shorts) for _tables in schedule]
        self.work = 0
        for tables, where in zip(schedule, self.where, strict=True):
            for number, table in enumerate(tables):
                for at, player in enumerate(table):
                    where[player] = number
                    self._meet(player, table[:at], 1)

    def _meet(self, player: int, others: Sequence[int], change: int) -> None:
        row = self.met[player]
        for other in others:
            count = self.met[other][player] = row[other] = row[other] + change
            self.cost += count - 1 if change > 0 else -count
            pair = (player, other) if player < other else (other, player)
            if count > 1:
                self.clashes[pair] = None
            elif count:
                self.clashes.pop(pair, None)

    def table(self, round_: int, player: int) -> list[int]:
        return self.schedule[round_][self.where[round_][player]]

    def swap(self, round_: int, a: int, b: int) -> None:
        moves = (a, b, self.table(round_, a)), (b, a, self.table(round_, b))
        for leaving, _coming, table in moves:
            table.remove(leaving)
            self._meet(leaving, table, -1)
        for _leaving, coming, table in moves:
            self._meet(coming, table, 1)
            table.append(coming)
        where = self.where[round_]
        where[a], where[b] = where[b], where[a]

    def change(self, round_: int, a: int, b: int) -> int:
        """Return what a swap would add to the cost."""
        own = itemgetter(*self.table(round_, a))
        other = itemgetter(*self.table(round_, b))
        row_a = self.met[a]
        row_b = self.met[b]
        gained: int = sum(other(row_a)) + sum(own(row_b)) - 2 * row_a[b]
        lost: int = sum(own(row_a)) + sum(other(row_b)) - len(own(row_a)) - len(other(row_b)) + 2
        return gained - lost

    def rounds_to_swap(self, round_: int, a: int, b: int) -> list[int]:
        """Between a short table and a full one, a swap stays fair only with a swap back in a neighbouring round."""
        lead = self.shorts[a] - self.shorts[b]
        previous = None
        differing = []
        for number, (tables, where) in enumerate(zip(self.schedule, self.where, strict=True)):
            if step := len(tables[where[b]]) - len(tables[where[a]]):
                if number < round_:
                    lead, previous = lead + step, None if lead else number
                else:
                    differing.append((number, step))
        step = differing[0][1]
        if lead == 0:
            return [number for number, _step in differing[:2]]
        return [round_, previous] if previous is not None and lead + step == 0 else []

    def moves(self, round_: int, pair: tuple[int, int], table: list[int]) -> Iterator[Swap]:
        """Yield the swaps worth a thought between two players who clash and those at another table."""
        own = self.table(round_, pair[0])
        at_own = itemgetter(*own)
        at_table = itemgetter(*table)
        self.work += 2 * len(table) * len(own)
        # This is `change`, with the sums that the swaps share worked out once.
        theirs = [(b, sum(at_own(self.met[b])) - sum(at_table(self.met[b]))) for b in table]
        for a in pair:
            row = self.met[a]
            base = sum(at_table(row)) - sum(at_own(row)) + len(own) + len(table) - 2
            for b, gain in theirs:
                if (change := base + gain - 2 * row[b]) <= 2:
                    rounds = [round_] if len(table) == len(own) else self.rounds_to_swap(round_, a, b)
                    if len(rounds) > 1:
                        change += self.change(rounds[1], a, b)
                        self.work += 40
                    if rounds:
                        yield change, a, b, rounds


def improve(schedule: Schedule, past: Schedule, shorts: list[int], random: Random) -> Schedule:
    """`shorts` is how many short tables each player has had. Their spread after each round is kept as it is."""
    if not schedule or len(schedule[0]) == 1:
        return schedule
    search = _Search(schedule, past, shorts)
    best = _copy(schedule)
    lowest = search.cost
    # This is the step until which a player stays away from a round's table.
    banned: dict[tuple[int, int, int], int] = {}
    step = 0
    clashes = list(search.clashes)

    def allowed(move: Swap) -> bool:
        change, a, b, (round_, *_other) = move
        where = search.where[round_]
        until = max(banned.get((round_, a, where[b]), 0), banned.get((round_, b, where[a]), 0))
        return until <= step or search.cost + change < lowest

    while search.cost and search.work < _WORK:
        step += 1
        if len(search.clashes) < 200 or step % 50 == 0:
            clashes = list(search.clashes)
            search.work += 30 + len(clashes) // 20
        pair = random.choice(clashes)
        shared = [number for number, where in enumerate(search.where) if where[pair[0]] == where[pair[1]]]
        moves = [
            move
            for round_ in _some(shared, 2, random)
            for table in _some(schedule[round_], _TABLES_TRIED, random)
            if pair[0] not in table
            for move in search.moves(round_, pair, table)
            if allowed(move)
        ]
        search.work += 10 + 3 * len(moves)
        if not moves:
            continue
        change, a, b, rounds = min(moves, key=lambda move: move[0] + random.random())
        if change > 0 and random.random() > _UPHILL**change:
            continue
        if search.cost == lowest and (change > 0 or len(rounds) > 1):  # A double swap's change is an estimate.
            best = _copy(schedule)
            search.work += len(shorts) * len(schedule) // 5
        for round_ in rounds:
            for player in (a, b):
                banned[round_, player, search.where[round_][player]] = step + random.randint(*_TENURE)
            search.swap(round_, a, b)
        lowest = min(lowest, search.cost)
    return schedule if search.cost == lowest else best


def _some(items: list[T], most: int, random: Random) -> list[T]:
    return items if len(items) <= most else random.sample(items, most)


def _copy(schedule: Schedule) -> Schedule:
    return [[table.copy() for table in tables] for tables in schedule]

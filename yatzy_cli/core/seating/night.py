"""This module seats one round of a club's night. Who will come next time is not known, so nothing is planned ahead.

Players are numbers from 0. `sizes` has the tables' sizes, the larger first, and a short table is one of the smaller.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from random import Random

Tables = list[list[int]]
_MEETING_COST = 10_000  # A meeting weighs more than all the short tables.
_SHORT_TABLE_COST = 2
_PARTNERS_TRIED = 40  # A seat is tried against so many others, so that a crowd takes no longer for each player.
_SEATS_TRIED = 600


def at_tables(players: Sequence[int], sizes: Sequence[int]) -> Tables:
    """Return the players at tables of these sizes, in the order given."""
    boundaries = [0, *accumulate(sizes)]
    return [list(players[start:end]) for start, end in pairwise(boundaries)]


def mix_tables(sizes: Sequence[int], met: Sequence[Counter[int]], shorts: Mapping[int, int], random: Random) -> Tables:
    """Return tables whose players have met as little as the search finds. Next, it spreads the short tables fairly.

    `met` is how often each player has met each other, and `shorts` is how many short tables each has had.
    """
    mixer = _Mixer(sizes[0], met, shorts, random)
    players = sum(sizes)
    attempts = []
    for _try in range(1 + _SEATS_TRIED // (2 * players)):
        tables = at_tables(random.sample(range(players), players), sizes)
        mixer.improve(tables)
        attempts.append(tables)
    return min(attempts, key=mixer.total_cost)


class _Mixer:
    def __init__(self, full_size: int, met: Sequence[Counter[int]], shorts: Mapping[int, int], random: Random) -> None:
        self._full_size = full_size
        self._met = met
        self._shorts = shorts
        self._random = random

    def _cost(self, player: int, table: Sequence[int], in_seat_of: int) -> int:
        """Return what it costs if the player has the seat of `in_seat_of` at the table. That may be their own seat."""
        # Squares keep the pairs level: two third meetings are better than a second and a fourth.
        meetings = self._met[player]
        cost = _MEETING_COST * sum(meetings[other] ** 2 for other in table if other != in_seat_of)
        if len(table) < self._full_size:
            cost += _SHORT_TABLE_COST * self._shorts[player]
        return cost

    def total_cost(self, tables: Tables) -> int:
        return sum(self._cost(player, table, player) for table in tables for player in table)

    def improve(self, tables: Tables) -> None:
        """Swap players between the tables, in place, until a whole pass finds no swap that lowers the cost."""
        if len(tables) <= 1:
            return
        table_by_player = {player: table for table in tables for player in table}
        players = list(table_by_player)
        has_changed = True
        while has_changed:
            has_changed = False
            for player in players:
                if not self._cost(player, table_by_player[player], player):
                    continue
                for other in self._random.sample(players, min(_PARTNERS_TRIED, len(players))):
                    here = table_by_player[player]
                    there = table_by_player[other]
                    if here is there:
                        continue
                    before = self._cost(player, here, player) + self._cost(other, there, other)
                    after = self._cost(player, there, other) + self._cost(other, here, player)
                    if after < before:
                        here[here.index(player)] = other
                        there[there.index(other)] = player
                        table_by_player[player] = there
                        table_by_player[other] = here
                        has_changed = True

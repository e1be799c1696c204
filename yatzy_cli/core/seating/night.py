"""Seating one round of a club's night. Who will come next time is not known, so nothing is planned ahead."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from random import Random

Tables = list[list[int]]
_MEETING = 10_000  # A meeting weighs more than all the short tables.
_PARTNERS = 40  # A seat is tried against so many others, so that a crowd takes no longer for each player.
_SEATS_TRIED = 600


def at_tables(players: Sequence[int], sizes: Sequence[int]) -> Tables:
    return [list(players[start:end]) for start, end in pairwise([0, *accumulate(sizes)])]


def mixed(sizes: Sequence[int], met: Sequence[Counter[int]], shorts: Mapping[int, int], random: Random) -> Tables:
    """Return tables with the fewest earlier meetings. The short ones then go to those who have had the fewest."""

    def cost(player: int, table: Sequence[int], instead_of: int) -> int:
        # Squares keep the pairs level: two third meetings are better than a second and a fourth.
        meetings = sum(met[player][other] ** 2 for other in table if other != instead_of)
        return _MEETING * meetings + 2 * shorts[player] * (len(table) < sizes[0])

    def improved(tables: Tables) -> Tables:
        where = {player: table for table in tables for player in table}
        players = list(where)
        has_changed = len(tables) > 1
        while has_changed:
            has_changed = False
            for one in (player for player in players if cost(player, where[player], player)):
                for other in random.sample(players, min(_PARTNERS, len(players))):
                    here = where[one]
                    there = where[other]
                    now = cost(one, here, one) + cost(other, there, other)
                    if here is not there and cost(one, there, other) + cost(other, here, one) < now:
                        here[here.index(one)] = other
                        there[there.index(other)] = one
                        where[one] = there
                        where[other] = here
                        has_changed = True
        return tables

    count = sum(sizes)
    tries = (at_tables(random.sample(range(count), count), sizes) for _try in range(1 + _SEATS_TRIED // (2 * count)))
    return min(map(improved, tries), key=lambda tables: sum(cost(one, table, one) for table in tables for one in table))

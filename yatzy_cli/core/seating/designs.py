"""Known schedules in which no two players meet twice, for full tables."""

from itertools import combinations, product
from random import Random

Schedule = list[list[list[int]]]  # This is rounds of tables of players.

_TRIES = 500

# Base rounds whose shifts are all the others. Players are numbered in orbits as large as the group of shifts,
# whose cyclic factors are given; those after the last whole orbit stay put. Found by an exact-cover search.
_BASE_ROUNDS: dict[tuple[int, int], tuple[tuple[int, ...], list[str]]] = {
    (5, 3): ((7,), ["0 4 10, 1 2 9, 3 5 7, 6 11 14, 8 12 13"]),
    (6, 4): ((7,), ["0 15 19 20, 1 2 4 9, 3 7 17 22, 5 8 14 23, 6 12 16 21, 10 11 13 18"]),
    (7, 4): ((3, 3), ["0 9 20 21, 1 2 8 14, 3 7 17 18, 4 11 12 26, 5 10 19 27, 6 22 24 25, 13 15 16 23"]),
    (8, 4): (
        (4, 4),
        [
            "0 4 16 23, 1 5 17 20, 2 6 18 21, 3 7 19 22, 8 12 24 31, 9 13 25 28, 10 14 26 29, 11 15 27 30",
            "0 6 17 26, 2 4 19 24, 5 11 22 31, 7 9 20 29, 8 14 18 25, 10 12 16 27, 3 13 23 30, 1 15 21 28",
            "0 7 24 30, 1 4 25 31, 2 5 26 28, 3 6 27 29, 8 15 16 22, 9 12 17 23, 10 13 18 20, 11 14 19 21",
            "0 9 18 22, 2 11 16 20, 5 14 23 27, 7 12 21 25, 1 8 26 30, 3 10 24 28, 6 13 19 31, 4 15 17 29",
            "0 5 10 15, 1 6 11 12, 2 7 8 13, 3 4 9 14, 16 21 26 31, 17 22 27 28, 18 23 24 29, 19 20 25 30",
            "0 1 2 3, 4 5 6 7, 8 9 10 11, 12 13 14 15, 16 17 18 19, 20 21 22 23, 24 25 26 27, 28 29 30 31",
        ],
    ),
    (10, 4): (
        (13,),
        [
            "0 13 26 39, 1 2 6 38, 3 14 21 30, 4 11 32 33, 5 8 20 25, "
            "7 9 23 27, 10 16 18 19, 12 22 29 37, 15 24 34 36, 17 28 31 35"
        ],
    ),
}


def design(tables: int, size: int) -> Schedule:
    """Return as many rounds as are known for these tables; perhaps none."""
    if (tables, size) in _BASE_ROUNDS:
        moduli, base_rounds = _BASE_ROUNDS[tables, size]
        shifts = (design for base in base_rounds for design in _shifted(moduli, base, tables * size))
        return list({frozenset(map(frozenset, shift)): shift for shift in shifts}.values())
    return _transversal(tables, size) if size <= tables else []


def design_for(players: int, size: int, rounds: int, random: Random) -> Schedule:
    """Return rounds without a repeat for any number of players; perhaps too few.

    The players who are left out of a design never meet in the rounds that are kept, so no table lacks two.
    """
    tables = -(-players // size)
    seats = tables * size
    best = list[list[list[int]]]()
    for known in (design(tables, size), _rotations(tables, size, rounds, random)):
        for _try in range(_TRIES if known else 0):
            empty = set(random.sample(range(seats), seats - players))
            fitting = [seating for seating in known if all(len(empty.intersection(table)) < 2 for table in seating)]
            kept = fitting[:rounds]
            if len(kept) > len(best):
                labels = dict(zip(set(range(seats)) - empty, random.sample(range(players), players), strict=True))
                best = [
                    sorted(
                        ([labels[seat] for seat in table if seat in labels] for table in seating), key=len, reverse=True
                    )
                    for seating in kept
                ]
            if len(best) == rounds:
                return best
    return best


def _rotations(tables: int, size: int, rounds: int, random: Random) -> Schedule:
    """Players stand in rows, and each round turns the rows by amounts whose differences have not been used."""
    used: set[tuple[int, int, int]] = set()
    schedule: Schedule = []
    for _try in range(10 * _TRIES):
        turns = [random.randrange(tables) for _row in range(size)]
        differences = {(a, b, (turns[a] - turns[b]) % tables) for a, b in combinations(range(size), 2)}
        if used.isdisjoint(differences):
            used |= differences
            schedule.append(
                [[row * tables + (at + turn) % tables for row, turn in enumerate(turns)] for at in range(tables)]
            )
        if len(schedule) == rounds:
            break
    return schedule


def _shifted(moduli: tuple[int, ...], first_round: str, players: int) -> Schedule:
    group = list(product(*map(range, moduli)))

    def shift(player: int, by: tuple[int, ...]) -> int:
        orbit, at = divmod(player, len(group))
        moved = tuple((a + b) % modulus for a, b, modulus in zip(group[at], by, moduli, strict=True))
        return orbit * len(group) + group.index(moved) if orbit < players // len(group) else player

    return [[[shift(int(player), by) for player in table.split()] for table in first_round.split(",")] for by in group]


def _transversal(tables: int, size: int) -> Schedule:
    """Players stand in rows. In round r, table t takes from row i the player t + r × i, in a finite field."""
    prime = next(factor for factor in range(2, tables + 1) if tables % factor == 0) if tables > 1 else 1
    degree = next((power for power in range(1, 7) if prime**power == tables), 0)
    if not degree or tables > 64:  # With more tables than that, a plain search has it easy.
        return []
    elements = list(product(range(prime), repeat=degree))
    index = {element: number for number, element in enumerate(elements)}
    cycle = next(powers for tail in elements if len(powers := _powers_of_x(tail, prime)) == tables - 1)

    def seat(table: int, row: int, turn: int) -> int:
        offset = cycle[(row + turn - 2) % len(cycle)] if row and turn else elements[0]
        return row * tables + index[tuple((a + b) % prime for a, b in zip(elements[table], offset, strict=True))]

    rounds = [[[seat(table, row, turn) for row in range(size)] for table in range(tables)] for turn in range(tables)]
    if tables % size == 0:  # Players of one row have not met, and here they fill whole tables.
        rounds.append([list(range(table * size, (table + 1) * size)) for table in range(tables)])
    return rounds


def _powers_of_x(tail: tuple[int, ...], prime: int) -> list[tuple[int, ...]]:
    """Return 1, x, x², … where x to the degree is `tail`, if they come back to 1. All but zero makes a field."""
    powers = [(1, *[0] * (len(tail) - 1))]
    while tail[0]:
        *lower, top = powers[-1]
        following = tuple((a + top * b) % prime for a, b in zip((0, *lower), tail, strict=True))
        if following == powers[0]:
            return powers
        powers.append(following)
    return []

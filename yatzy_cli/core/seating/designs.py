"""Known schedules in which no two players meet twice, for full tables."""

from itertools import product

Schedule = list[list[list[int]]]  # rounds of tables of players

# A first round whose shifts are all the others. Players are numbered in orbits as large as the group of shifts,
# whose cyclic factors are given; those after the last whole orbit stay put. Found by an exact-cover search.
_FIRST_ROUNDS: dict[tuple[int, int], tuple[tuple[int, ...], str]] = {
    (5, 3): ((7,), "0 4 10, 1 2 9, 3 5 7, 6 11 14, 8 12 13"),
    (6, 4): ((7,), "0 15 19 20, 1 2 4 9, 3 7 17 22, 5 8 14 23, 6 12 16 21, 10 11 13 18"),
    (7, 4): ((3, 3), "0 9 20 21, 1 2 8 14, 3 7 17 18, 4 11 12 26, 5 10 19 27, 6 22 24 25, 13 15 16 23"),
    (10, 4): (
        (13,),
        "0 13 26 39, 1 2 6 38, 3 14 21 30, 4 11 32 33, 5 8 20 25, "
        "7 9 23 27, 10 16 18 19, 12 22 29 37, 15 24 34 36, 17 28 31 35",
    ),
}


def design(tables: int, size: int) -> Schedule:
    """As many rounds as are known for these tables; perhaps none."""
    if (tables, size) in _FIRST_ROUNDS:
        return _shifted(*_FIRST_ROUNDS[tables, size], tables * size)
    return _transversal(tables, size) if size <= tables else []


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
    """1, x, x², … where x to the degree is `tail`, if they come back to 1. All but zero makes a field."""
    powers = [(1, *[0] * (len(tail) - 1))]
    while tail[0]:
        *lower, top = powers[-1]
        following = tuple((a + top * b) % prime for a, b in zip((0, *lower), tail, strict=True))
        if following == powers[0]:
            return powers
        powers.append(following)
    return []

"""This module holds designs: known schedules for full tables, in which no two players meet twice."""

import math
from itertools import combinations, product
from random import Random

Table = list[int]  # These are the numbers of its players.
Schedule = list[list[Table]]  # This is rounds of tables of players.
_Element = tuple[int, ...]  # This is a member of a group or a finite field. Each of its numbers is a remainder.

_EMPTY_SEAT_TRIES = 500
_ROTATION_TRIES = 5000
_MOST_TABLES_IN_A_FIELD = 64  # With more tables than that, a plain search has it easy.

# The key is the number of tables and their size. The value is the cyclic factors of a group of shifts, and base rounds
# whose shifts are all the other rounds. Players are numbered in orbits as large as the group, and those after the last
# whole orbit stay put. The rounds were found by an exact-cover search.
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


def known_design(tables: int, size: int) -> Schedule:
    """Return as many rounds without a repeat as are known for so many tables of this size; perhaps none."""
    if (tables, size) in _BASE_ROUNDS:
        return _shifted_base_rounds(tables, size)
    if size <= tables:
        return _transversal_design(tables, size)
    return []


def design_for(players: int, size: int, rounds: int, random: Random) -> Schedule:
    """Return rounds without a repeat for any number of players; perhaps too few.

    A design is for full tables, so some seats may stay empty. Only rounds with at most one such seat a table are kept.
    """
    tables = math.ceil(players / size)
    seats = tables * size
    best: Schedule = []
    for design in (known_design(tables, size), _rotated_rows(tables, size, rounds, random)):
        if not design:
            continue
        for _try in range(_EMPTY_SEAT_TRIES):
            empty_seats = set(random.sample(range(seats), seats - players))
            usable_rounds = [seating for seating in design if _are_all_apart(empty_seats, seating)][:rounds]
            if len(usable_rounds) > len(best):
                taken_seats = set(range(seats)) - empty_seats
                player_by_seat = dict(zip(taken_seats, random.sample(range(players), players), strict=True))
                best = [_with_players_seated(seating, player_by_seat) for seating in usable_rounds]
            if len(best) == rounds:
                return best
    return best


def _are_all_apart(seats: set[int], seating: list[Table]) -> bool:
    return all(len(seats.intersection(table)) < 2 for table in seating)


def _with_players_seated(seating: list[Table], player_by_seat: dict[int, int]) -> list[Table]:
    """Return one round with players in place of its seats, and with the full tables first."""
    tables = [[player_by_seat[seat] for seat in table if seat in player_by_seat] for table in seating]
    return sorted(tables, key=len, reverse=True)


def _rotated_rows(tables: int, size: int, rounds: int, random: Random) -> Schedule:
    """Return up to so many rounds without a repeat, found by lot.

    Players stand in rows, and each table takes one from each row. Each round turns the rows by amounts whose
    differences have not been used, since the same difference between two rows would bring the same pairs together.
    """
    used_differences: set[tuple[int, int, int]] = set()
    schedule: Schedule = []
    for _try in range(_ROTATION_TRIES):
        turns = [random.randrange(tables) for _row in range(size)]
        differences = {(a, b, (turns[a] - turns[b]) % tables) for a, b in combinations(range(size), 2)}
        if used_differences.isdisjoint(differences):
            used_differences |= differences
            seating = []
            for table in range(tables):
                seating.append([row * tables + (table + turn) % tables for row, turn in enumerate(turns)])
            schedule.append(seating)
        if len(schedule) == rounds:
            break
    return schedule


def _shifted_base_rounds(tables: int, size: int) -> Schedule:
    """Return the different rounds that come from shifting the base rounds for these tables."""
    moduli, base_rounds = _BASE_ROUNDS[tables, size]
    rounds_by_company = {}
    for base_round in base_rounds:
        for seating in _every_shift(moduli, base_round, players=tables * size):
            company = frozenset(frozenset(table) for table in seating)
            rounds_by_company[company] = seating
    return list(rounds_by_company.values())


def _every_shift(moduli: tuple[int, ...], base_round: str, players: int) -> Schedule:
    """Return the base round shifted by each element of the group whose cyclic factors are `moduli`."""
    group = list(product(*(range(modulus) for modulus in moduli)))
    whole_orbits = players // len(group)

    def shifted(player: int, shift: _Element) -> int:
        orbit, place = divmod(player, len(group))
        if orbit >= whole_orbits:
            return player
        element = tuple((a + b) % modulus for a, b, modulus in zip(group[place], shift, moduli, strict=True))
        return orbit * len(group) + group.index(element)

    base_tables = [[int(player) for player in table.split()] for table in base_round.split(",")]
    schedule = []
    for shift in group:
        schedule.append([[shifted(player, shift) for player in table] for table in base_tables])
    return schedule


def _transversal_design(tables: int, size: int) -> Schedule:
    """Return rounds without a repeat if the number of tables is a power of a prime, and otherwise none.

    Players stand in rows. In round r, table t takes from row i the player t + r × i, in a finite field.
    """
    if tables > _MOST_TABLES_IN_A_FIELD:
        return []
    prime_power = _as_prime_power(tables)
    if prime_power is None:
        return []
    prime, degree = prime_power
    elements = list(product(range(prime), repeat=degree))
    index = {element: number for number, element in enumerate(elements)}
    zero = elements[0]
    powers = _nonzero_elements_as_powers(elements, prime)

    def seat(table: int, row: int, round_: int) -> int:
        # Row or round 0 stands for zero, and n for x to the power of n - 1. So a product adds the exponents.
        if row and round_:
            exponent = (row - 1) + (round_ - 1)
            offset = powers[exponent % len(powers)]
        else:
            offset = zero
        element = tuple((a + b) % prime for a, b in zip(elements[table], offset, strict=True))
        return row * tables + index[element]

    schedule = []
    for round_ in range(tables):
        schedule.append([[seat(table, row, round_) for row in range(size)] for table in range(tables)])
    if tables % size == 0:  # Players of one row have not met, and here they fill whole tables.
        schedule.append([list(range(table * size, (table + 1) * size)) for table in range(tables)])
    return schedule


def _as_prime_power(number: int) -> tuple[int, int] | None:
    """Return the prime and the exponent that give this number, or None if there are none. 1 counts as 1 to the 1st."""
    if number <= 1:
        return 1, 1
    prime = next(factor for factor in range(2, number + 1) if number % factor == 0)
    degree = 1
    while prime**degree < number:
        degree += 1
    return (prime, degree) if prime**degree == number else None


def _nonzero_elements_as_powers(elements: list[_Element], prime: int) -> list[_Element]:
    """Return 1, x, x², … in a finite field where the powers of x are all the elements but zero."""
    for tail in elements:
        powers = _powers_of_x(tail, prime)
        if len(powers) == len(elements) - 1:
            return powers
    raise AssertionError("Every prime power has such a field.")


def _powers_of_x(tail: _Element, prime: int) -> list[_Element]:
    """Return 1, x, x², … until they come back to 1, or an empty list if they never do.

    An element is a polynomial's coefficients, the lowest first. `tail` is what x to the degree is taken to be.
    """
    if tail[0] == 0:
        return []
    zeros = [0] * (len(tail) - 1)
    one = (1, *zeros)
    powers = [one]
    while True:
        # Multiplying by x moves each coefficient up, and the top one comes back as a multiple of the tail.
        *lower, top = powers[-1]
        following = tuple((a + top * b) % prime for a, b in zip((0, *lower), tail, strict=True))
        if following == one:
            return powers
        powers.append(following)

"""This module changes a schedule so that it meets the wishes. It prefers the changes that add no repeat.

The wishes are for fixed tables, for pairs to be kept apart, and for clubmates not to meet. A repeat is a meeting of
two who have met before. A `Hall` holds the schedule while it is changed, and says what each seat costs.
A seat costs `WISH` for an unmet wish, far less for a `REPEAT`, and far less again for a `CLUBMATE`.
A schedule is rounds of tables of players, and `history` has the rounds that have been seated already.
"""

from collections.abc import Collection
from random import Random

from yatzy_cli.core.seating.designs import Schedule
from yatzy_cli.core.seating.wishes import CLUBMATE, REPEAT, WISH, Hall, Wishes

# Clubs get a limited search, since in one club's own tournament no swap helps.
_TRADES_TRIED = 3000
_SWAPS_TRIED = 30_000
_PARTNERS_TRIED = 100
_PASSES = 6


def grant_wishes(
    schedule: Schedule, history: Schedule, wishes: Wishes, random: Random, concerning: Collection[int] | None = None
) -> Schedule:
    """Return the schedule with the wishes met as far as can be. The given one is not changed.

    Only the players in `concerning` look for better seats; by default everyone does.
    """
    has_wishes = wishes.fixed_tables or wishes.apart or wishes.clubs
    if not schedule or not has_wishes:
        return schedule
    hall = Hall(schedule, history, wishes)
    players = _everyone(hall)
    if concerning is not None:
        players = [player for player in players if player in concerning]
    if not history:
        _trade_schedules(hall, players, random)
    for round_ in range(len(schedule)):
        _number_tables(hall, round_)
    _swap_seats(hall, players, random)
    return hall.schedule


def _everyone(hall: Hall) -> list[int]:
    return sorted(hall.table_numbers[0])


def _draw_partners(players: list[int], random: Random) -> list[int]:
    return random.sample(players, min(len(players), _PARTNERS_TRIED))


def _trade_schedules(hall: Hall, players: list[int], random: Random) -> None:
    """Let pairs of players trade all their seats, where that meets more wishes.

    Before the first round, such a trade keeps the repeats and the fairness as they are.
    """
    partners = [player for player in _everyone(hall) if player not in hall.wishes.fixed_tables]

    def cost(player: int, in_seats_of: int) -> int:
        """Return the cost in wishes and clubmates if the player had all the seats of `in_seats_of`."""
        total = 0
        for opponent, times in hall.meetings[in_seats_of].items():
            if opponent == player:  # Where the two meet, they still do after a trade.
                opponent = in_seats_of
            total += times * hall.cost_of_pair(player, opponent)
        return total

    costliest_first = sorted(players, key=lambda player: -cost(player, player))
    tries = 0
    for player in costliest_first * _PASSES:
        own_cost = cost(player, player)
        if not own_cost:
            continue
        has_unmet_wish = own_cost >= WISH
        for other in _draw_partners(partners, random):
            tries += 1
            if tries > _TRADES_TRIED and not has_unmet_wish:
                break
            if other == player:
                continue
            if cost(player, other) + cost(other, player) < own_cost + cost(other, other):
                for round_ in range(len(hall.schedule)):
                    hall.swap(round_, player, other)
                break


def _number_tables(hall: Hall, round_: int) -> None:
    """Renumber a round's tables, so that players with a fixed table get its number without changing opponents."""
    tables = hall.schedule[round_]
    owners_by_number: dict[int | None, set[int]] = {}
    for player in hall.wishes.fixed_tables:
        fixed_table = hall.wishes.fixed_table(player, len(tables))
        owners_by_number.setdefault(fixed_table, set()).add(player)
    free_numbers = list(range(len(tables)))
    for number in range(len(tables)):
        if number not in owners_by_number:
            continue
        owners = owners_by_number[number]
        merit = {}
        for candidate in free_numbers:
            has_room = len(tables[candidate]) >= len(owners)
            owners_there = len(owners.intersection(tables[candidate]))
            merit[candidate] = (has_room, owners_there, candidate == number)
        best = max(free_numbers, key=lambda candidate: merit[candidate])
        hall.exchange_tables(round_, number, best)
        free_numbers.remove(number)


def _swap_seats(hall: Hall, players: list[int], random: Random) -> None:
    """Swap single seats for those with an unmet wish or a clubmate at the table, until a pass changes nothing."""
    everyone = _everyone(hall)
    tries = 0
    for _pass in range(_PASSES):
        before = [table_numbers.copy() for table_numbers in hall.table_numbers]
        for round_, table_numbers in enumerate(hall.table_numbers):
            for player in players:
                cost = hall.cost(round_, player, table_numbers[player])
                has_unmet_wish = cost >= WISH
                meets_a_clubmate = cost % REPEAT >= CLUBMATE  # The remainder is the cost without wishes and repeats.
                if has_unmet_wish:
                    _make_best_swap(hall, round_, player, everyone)
                elif meets_a_clubmate and tries < _SWAPS_TRIED:
                    tries += _make_first_good_swap(hall, round_, player, _draw_partners(everyone, random))
        if before == hall.table_numbers:
            return


def _make_best_swap(hall: Hall, round_: int, player: int, partners: list[int]) -> None:
    """Swap the player with the partner who lowers the cost most, if any lowers it."""
    table_numbers = hall.table_numbers[round_]
    at_other_tables = [other for other in partners if table_numbers[other] != table_numbers[player]]
    if not at_other_tables:
        return
    change, best = min((hall.cost_of_swap(round_, player, other), other) for other in at_other_tables)
    if change < 0:
        hall.swap(round_, player, best)


def _make_first_good_swap(hall: Hall, round_: int, player: int, partners: list[int]) -> int:
    """Swap the player with the first partner who lowers the cost, if any does. Return how many were tried."""
    table_numbers = hall.table_numbers[round_]
    for tried, other in enumerate(partners, 1):
        if table_numbers[other] != table_numbers[player] and hall.cost_of_swap(round_, player, other) < 0:
            hall.swap(round_, player, other)
            return tried
    return len(partners)

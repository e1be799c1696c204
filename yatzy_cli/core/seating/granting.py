"""Changing a schedule so that it meets the wishes, by ways that add no repeat wherever there are such."""

from collections.abc import Collection
from random import Random

from yatzy_cli.core.seating.designs import Schedule
from yatzy_cli.core.seating.wishes import CLUBMATE, REPEAT, WISH, Hall, Wishes

# Clubs get a limited search, since in one club's own tournament no swap helps.
_TRADES_TRIED = 3000
_SWAPS_TRIED = 30_000
_PARTNERS = 100
_PASSES = 6


def granted(
    schedule: Schedule, history: Schedule, wishes: Wishes, random: Random, concerning: Collection[int] | None = None
) -> Schedule:
    """Only those whom it is `concerning` look for better seats; by default everyone."""
    if not (schedule and any(wishes)):
        return schedule
    hall = Hall(schedule, history, wishes)
    players = [player for player in sorted(hall.where[0]) if concerning is None or player in concerning]
    if not history:
        _trade_schedules(hall, players, random)
    for round_ in range(len(schedule)):
        _number_tables(hall, round_)
    _swap_seats(hall, players, random)
    return hall.schedule


def _trade_schedules(hall: Hall, players: list[int], random: Random) -> None:
    """Before the first round two players can trade all their seats, which keeps the repeats and the fairness."""
    partners = [player for player in sorted(hall.where[0]) if player not in hall.wishes.fixed_tables]

    def cost(player: int, in_seats_of: int) -> int:
        opponents = hall.met[in_seats_of].items()
        return sum(
            times * hall.dislike(player, in_seats_of if other == player else other) for other, times in opponents
        )

    tries = 0
    for player in sorted(players, key=lambda player: -cost(player, player)) * _PASSES:
        now = cost(player, player)
        for other in random.sample(partners, min(len(partners), _PARTNERS)) if now else ():
            if (tries := tries + 1) > _TRADES_TRIED and now < WISH:
                break
            if other != player and cost(player, other) + cost(other, player) < now + cost(other, other):
                for round_ in range(len(hall.schedule)):
                    hall.swap(round_, player, other)
                break


def _number_tables(hall: Hall, round_: int) -> None:
    """A fixed table gets the company that its players have, so that nobody has new opponents."""
    tables = hall.schedule[round_]
    groups: dict[int | None, set[int]] = {}
    for player in hall.wishes.fixed_tables:
        groups.setdefault(hall.wishes.table_of(player, len(tables)), set()).add(player)
    free = set(range(len(tables)))
    for number in sorted(free.intersection(groups)):
        group = groups[number]
        merit = {at: (len(tables[at]) >= len(group), len(group.intersection(tables[at])), at == number) for at in free}
        hall.exchange_tables(round_, number, max(sorted(free), key=merit.__getitem__))
        free.remove(number)


def _swap_seats(hall: Hall, players: list[int], random: Random) -> None:
    everyone = sorted(hall.where[0])
    tries = 0
    for _pass in range(_PASSES):
        before = [where.copy() for where in hall.where]
        for round_, where in enumerate(hall.where):
            for player in players:
                cost = hall.cost(round_, player, where[player])
                if cost >= WISH:
                    others = [other for other in everyone if where[other] != where[player]]
                    change, other = min(((hall.cost_of_swap(round_, player, b), b) for b in others), default=(0, 0))
                    if change < 0:
                        hall.swap(round_, player, other)
                elif cost % REPEAT >= CLUBMATE and tries < _SWAPS_TRIED:
                    for other in random.sample(everyone, min(len(everyone), _PARTNERS)):
                        tries += 1
                        if where[other] != where[player] and hall.cost_of_swap(round_, player, other) < 0:
                            hall.swap(round_, player, other)
                            break
        if before == hall.where:
            return

"""Fitting a plan to a field that has changed, with few players moved. They may hold slips with their tables."""

from yatzy_cli.core.seating.designs import Schedule
from yatzy_cli.core.seating.wishes import MOVE, REPEAT, WISH, Hall, Wishes

_TABLES_WORTH_OF_MOVES = 2


def mended(earlier: Schedule, sizes: list[int], history: Schedule, wishes: Wishes, *, at_any_price: bool) -> Schedule:
    """A number past the last player is someone who is out. `at_any_price` moves any number to avoid a repeat."""
    hall = Hall(earlier, history, wishes)
    rounds = [_Round(hall, number, sizes) for number in range(len(earlier))]
    for mender in rounds:
        mender.clear_away()
    for mender in rounds:
        mender.seat_everyone()
        mender.even_out()
        mender.swap_away_faults(at_any_price)
    return hall.schedule


class _Round:
    def __init__(self, hall: Hall, number: int, sizes: list[int]) -> None:
        self.hall = hall
        self.number = number
        self.sizes = sizes
        self.players = range(sum(sizes))
        self.tables = hall.schedule[number]
        self.where = hall.where[number]
        self.planned = self.where.copy()

    def clear_away(self) -> None:
        """Take away those who are out, and the last tables if there are to be fewer."""
        for player, table in self.planned.items():
            if player not in self.players or table >= len(self.sizes):
                self.hall.lift(self.number, player)
        del self.tables[len(self.sizes) :]
        self.tables += [[] for _missing in range(len(self.sizes) - len(self.tables))]

    def _of_size(self, size: int) -> list[int]:
        return [at for at, table in enumerate(self.tables) if len(table) == size]

    def seat_everyone(self) -> None:
        for player in self.players:
            if player not in self.where:
                smallest = self._of_size(min(map(len, self.tables)))
                _cost, table = min((self.hall.cost(self.number, player, at), at) for at in smallest)
                self.hall.seat(self.number, player, table)

    def even_out(self) -> None:
        hall = self.hall
        number = self.number
        while (most := max(map(len, self.tables))) - (fewest := min(map(len, self.tables))) > 1:
            short = self._of_size(fewest)[0]
            # Of equals, the last seat at the last table goes, which leaves the starters where they are.
            movers = [player for at in self._of_size(most) for player in self.tables[at]][::-1]
            player = min(movers, key=lambda p: hall.cost(number, p, short) - hall.cost(number, p, self.where[p]))
            hall.lift(number, player)
            hall.seat(number, player, short)

    def _is_moved(self, player: int, table: int) -> bool:
        return self.planned.get(player, table) != table

    def _moves_added(self, one: int, other: int) -> int:
        here = self.where[one]
        there = self.where[other]
        after = self._is_moved(one, there) + self._is_moved(other, here)
        return after - self._is_moved(one, here) - self._is_moved(other, there)

    def swap_away_faults(self, at_any_price: bool) -> None:
        hall = self.hall
        number = self.number
        where = self.where
        waiting = [player for player in self.players if where[player] != self.planned.get(player)]
        while waiting:
            player = waiting.pop(0)
            if not hall.cost(number, player, where[player]):
                continue
            spare = _TABLES_WORTH_OF_MOVES * self.sizes[0] - sum(self._is_moved(*seat) for seat in where.items())
            swaps = (
                (hall.cost_of_swap(number, player, other), self._moves_added(player, other), other)
                for other in self.players
                if where[other] != where[player]
            )
            worth_more_moves = -(REPEAT if at_any_price else WISH) // 2
            allowed = (
                (gain + MOVE * moves, other)
                for gain, moves, other in swaps
                if moves <= spare or gain < worth_more_moves
            )
            change, other = min(allowed, default=(0, player))
            if change < 0:
                hall.swap(number, player, other)
                waiting += [player, other]

"""This module fits a plan to players who have come or gone. It moves few, since they may have been told their tables.

Players are numbers, and a schedule is rounds of tables of players. A repeat is a meeting of two who have met before.
A `Hall` holds the schedule while it is changed, and says what each seat costs in repeats and unmet wishes.
"""

from yatzy_cli.core.seating.designs import Schedule
from yatzy_cli.core.seating.wishes import MOVE, REPEAT, WISH, Hall, Wishes

_TABLES_WORTH_OF_MOVES = 2  # A round may move enough players to fill so many tables, however small the gain.


def mend_plan(
    earlier: Schedule, sizes: list[int], history: Schedule, wishes: Wishes, *, at_any_price: bool
) -> Schedule:
    """Return a copy of the `earlier` plan for the rounds to come, fitted to as many tables and players as `sizes` has.

    `history` has the rounds that have been seated. A number past the last player is someone who is out.
    `at_any_price` moves any number of players to avoid a repeat.
    """
    hall = Hall(earlier, history, wishes)
    menders = [_RoundMender(hall, round_, sizes) for round_ in range(len(earlier))]
    for mender in menders:
        mender.clear_away()
    for mender in menders:
        mender.seat_everyone()
        mender.even_out()
        mender.swap_away_faults(at_any_price=at_any_price)
    return hall.schedule


class _RoundMender:
    def __init__(self, hall: Hall, round_: int, sizes: list[int]) -> None:
        self.hall = hall
        self.round = round_
        self.sizes = sizes
        self.players = range(sum(sizes))
        # These two are the hall's own, and so follow its changes.
        self.tables = hall.schedule[round_]
        self.table_numbers = hall.table_numbers[round_]
        self.planned_numbers = self.table_numbers.copy()

    def clear_away(self) -> None:
        """Take away those who are out, and take away the last tables or add empty ones until their number is right."""
        table_count = len(self.sizes)
        for player, number in self.planned_numbers.items():
            if player not in self.players or number >= table_count:
                self.hall.unseat(self.round, player)
        del self.tables[table_count:]
        while len(self.tables) < table_count:
            self.tables.append([])

    def _numbers_of_tables_with(self, size: int) -> list[int]:
        return [number for number, table in enumerate(self.tables) if len(table) == size]

    def seat_everyone(self) -> None:
        """Put each player who has no seat at the cheapest of the smallest tables."""
        for player in self.players:
            if player not in self.table_numbers:
                smallest = self._numbers_of_tables_with(min(map(len, self.tables)))
                _cost, cheapest = min((self.hall.cost(self.round, player, number), number) for number in smallest)
                self.hall.seat(self.round, player, cheapest)

    def even_out(self) -> None:
        """Move players from the largest tables to the smallest, until their sizes differ by at most one."""
        while True:
            sizes = [len(table) for table in self.tables]
            if max(sizes) - min(sizes) <= 1:
                return
            smallest = sizes.index(min(sizes))
            self._move_cheapest_player(self._numbers_of_tables_with(max(sizes)), smallest)

    def _move_cheapest_player(self, from_numbers: list[int], to_number: int) -> None:
        def cost_of_moving(player: int) -> int:
            cost_now = self.hall.cost(self.round, player, self.table_numbers[player])
            return self.hall.cost(self.round, player, to_number) - cost_now

        candidates = [player for number in from_numbers for player in self.tables[number]]
        # Of equals, the last seat at the last table goes, which leaves the starters where they are.
        player = min(reversed(candidates), key=cost_of_moving)
        self.hall.unseat(self.round, player)
        self.hall.seat(self.round, player, to_number)

    def _moves_needed(self, player: int, number: int) -> int:
        """Return 1 if the player was planned at another table than this, and otherwise 0. A newcomer needs none."""
        return 0 if self.planned_numbers.get(player, number) == number else 1

    def _moves_added_by_swap(self, player: int, other: int) -> int:
        here = self.table_numbers[player]
        there = self.table_numbers[other]
        before = self._moves_needed(player, here) + self._moves_needed(other, there)
        after = self._moves_needed(player, there) + self._moves_needed(other, here)
        return after - before

    def swap_away_faults(self, *, at_any_price: bool) -> None:
        """Look for better seats for the newcomers and for those who were moved, and then for whom they swap with."""
        numbers = self.table_numbers
        waiting = [player for player in self.players if numbers[player] != self.planned_numbers.get(player)]
        while waiting:
            player = waiting.pop(0)
            if not self.hall.cost(self.round, player, numbers[player]):
                continue
            partner = self._best_partner(player, at_any_price=at_any_price)
            if partner is not None:
                self.hall.swap(self.round, player, partner)
                waiting += [player, partner]

    def _best_partner(self, player: int, *, at_any_price: bool) -> int | None:
        """Return whom it is best for the player to swap with, or None if no swap that is allowed is a gain.

        A swap that moves more players than the round has left to move is only allowed if it meets a wish.
        With `at_any_price`, it is enough that it saves a repeat.
        """
        numbers = self.table_numbers
        moves_made = sum(self._moves_needed(seated, number) for seated, number in numbers.items())
        spare_moves = _TABLES_WORTH_OF_MOVES * self.sizes[0] - moves_made
        fault_to_mend = REPEAT if at_any_price else WISH
        large_saving = fault_to_mend // 2  # The half leaves room for lesser costs that the swap adds.
        best = None
        best_change = 0
        for other in self.players:
            if numbers[other] == numbers[player]:
                continue
            added_cost = self.hall.cost_of_swap(self.round, player, other)
            added_moves = self._moves_added_by_swap(player, other)
            is_allowed = added_moves <= spare_moves or added_cost < -large_saving
            change = added_cost + MOVE * added_moves
            if is_allowed and change < best_change:
                best = other
                best_change = change
        return best

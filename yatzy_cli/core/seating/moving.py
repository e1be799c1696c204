"""This module sees that nobody is stuck at one table all day without having asked for it. Who meets whom stays."""

from yatzy_cli.core.seating.designs import Schedule
from yatzy_cli.core.seating.wishes import Wishes


def move_everyone(schedule: Schedule, history: Schedule, wishes: Wishes) -> None:
    """Let tables of one size trade numbers in the schedule, in place, wherever that leaves fewer players stuck."""
    all_rounds = history + schedule
    if len(all_rounds) <= 1:
        return
    day = _Day(all_rounds)
    for round_ in reversed(range(len(history), len(all_rounds))):
        tables = all_rounds[round_]
        # A table keeps its number if anyone at it has asked for a fixed one.
        free_numbers = [number for number, table in enumerate(tables) if wishes.fixed_tables.keys().isdisjoint(table)]
        for first in free_numbers:
            for second in free_numbers:
                if not day.count_stuck(tables[first]):
                    break
                if len(tables[first]) == len(tables[second]):
                    day.trade_if_better(round_, first, second)


class _Day:
    """All the rounds, past and to come, with each player's table number in each."""

    def __init__(self, rounds: Schedule) -> None:
        self._rounds = rounds
        self._table_numbers: list[dict[int, int]] = []  # It is by round and player.
        for tables in rounds:
            self._table_numbers.append({player: number for number, table in enumerate(tables) for player in table})

    def count_stuck(self, players: list[int]) -> int:
        """Return how many of the players have the same table number in every round."""
        stuck = 0
        for player in players:
            own_numbers = {numbers.get(player) for numbers in self._table_numbers}
            if len(own_numbers) == 1:
                stuck += 1
        return stuck

    def trade_if_better(self, round_: int, first: int, second: int) -> None:
        """Let two tables trade numbers, and take that back unless fewer of their players are then stuck."""
        tables = self._rounds[round_]
        players = tables[first] + tables[second]
        stuck_before = self.count_stuck(players)
        self._trade(round_, first, second)
        if self.count_stuck(players) >= stuck_before:
            self._trade(round_, first, second)

    def _trade(self, round_: int, first: int, second: int) -> None:
        tables = self._rounds[round_]
        tables[first], tables[second] = tables[second], tables[first]
        for number in (first, second):
            for player in tables[number]:
                self._table_numbers[round_][player] = number

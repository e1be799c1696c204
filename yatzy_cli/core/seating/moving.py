"""Seeing that nobody has one table all day without having asked for it. Who meets whom is not changed."""

from yatzy_cli.core.seating.designs import Schedule
from yatzy_cli.core.seating.wishes import Wishes


def move_everyone(schedule: Schedule, history: Schedule, wishes: Wishes) -> None:
    """Let tables of one size trade numbers, wherever that leaves fewer players stuck."""
    whole = history + schedule
    table_of = [{player: number for number, table in enumerate(tables) for player in table} for tables in whole]

    def stuck_among(players: list[int]) -> int:
        return sum(len({seating.get(player) for seating in table_of}) == 1 for player in players)

    def trade(round_: int, one: int, other: int) -> None:
        tables = whole[round_]
        tables[one], tables[other] = tables[other], tables[one]
        for number in (one, other):
            table_of[round_].update(dict.fromkeys(tables[number], number))

    def trade_if_better(round_: int, one: int, other: int) -> None:
        tables = whole[round_]
        both = tables[one] + tables[other]
        before = stuck_among(both)
        trade(round_, one, other)
        if stuck_among(both) >= before:
            trade(round_, one, other)

    for round_ in reversed(range(len(history), len(whole)) if len(whole) > 1 else []):
        tables = whole[round_]
        free = [number for number, table in enumerate(tables) if wishes.fixed_tables.keys().isdisjoint(table)]
        for one in free:
            for other in free:
                if not stuck_among(tables[one]):
                    break
                if len(tables[one]) == len(tables[other]):
                    trade_if_better(round_, one, other)

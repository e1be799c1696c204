"""The whole board of a game, as the rows and cells of a table on a page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yatzy_cli.core.game.entries import Box
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.render.game import scoreboard

Cell = tuple[str, str]  # its classes, and its text


class BoardRow(NamedTuple):
    section: str
    label: str
    span: int  # how many of a player's columns each cell covers
    cells: list[Cell]


def board_rows(state: GameState, players: Sequence[Contestant], last_box: Box | None) -> Iterator[BoardRow]:
    is_from_paper = scoreboard.is_from_paper(state)
    leaders = dict(zip(("total", "best"), state.leaders, strict=True))
    for row in scoreboard.sheet_rows(state.rules):
        if is_from_paper and scoreboard.section(row) != "sums":
            continue
        cells: list[Cell] = []
        for player in players:
            first = "first won" if player.seat in leaders.get(row.kind, ()) else "first"
            for column, text in enumerate(scoreboard.cells(state, player, row).texts, 1):
                is_last = last_box and row.field and last_box == Box(player.seat, row.field.id, column)
                cells.append(((first if column == 1 else "") + (" last" if is_last else ""), text))
        yield BoardRow(scoreboard.section(row), row.label, state.rules.columns if row.kind in leaders else 1, cells)

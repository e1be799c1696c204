"""The whole board of a game. Each player has a table, and a screen puts as many side by side as it has room for."""

from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.core.game.entries import Box
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.render.game import scoreboard
from yatzy_cli.render.text import spread

_COLUMNS_ACROSS = {"small": 6, "medium": 12, "large": 24}  # The style sheet says how wide each of these screens is.
_NARROWEST_PLAYER = 2  # A name takes the room of so many columns.


class BoardRow(NamedTuple):
    classes: str
    label: str
    cells: list[tuple[str, str]]  # Each has its classes and its text.


class PlayersBoard(NamedTuple):
    player: Contestant
    starts_a_line: str  # It names the screens on which the player is the first from the left.
    rows: list[BoardRow]


def board_of(state: GameState, players: Sequence[Contestant], last_box: Box | None) -> list[PlayersBoard]:
    width = max(state.rules.columns, _NARROWEST_PLAYER)
    starts = {
        screen: {line.start for line in spread(len(players), max(1, columns // width))}
        for screen, columns in _COLUMNS_ACROSS.items()
    }
    rows = scoreboard.sheet_rows(state.rules)
    return [
        PlayersBoard(
            player,
            " ".join(screen for screen in starts if position in starts[screen]),
            [_row(state, player, row, last_box) for row in rows],
        )
        for position, player in enumerate(players)
    ]


def _row(state: GameState, player: Contestant, row: scoreboard.Row, last_box: Box | None) -> BoardRow:
    texts = scoreboard.cells(state, player, row).texts
    cells = [("", text) for text in texts]
    total_leaders, column_leaders = state.leaders
    if player.seat in {"total": total_leaders, "best": column_leaders}.get(row.kind, ()):
        cells[0] = "won", texts[0]
    if last_box and row.field and (last_box.seat, last_box.field) == (player.seat, row.field.id):
        cells[last_box.column - 1] = "last", texts[last_box.column - 1]
    return BoardRow(scoreboard.section(row), row.label, cells)

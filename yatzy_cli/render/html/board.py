"""Lay out a game's whole board. Each player has a table, and a screen puts as many side by side as it has room for."""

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


def players_boards(state: GameState, players: Sequence[Contestant], last_box: Box | None) -> list[PlayersBoard]:
    """Return a table for each of these players, in which `last_box` is marked."""
    player_width = max(state.rules.columns, _NARROWEST_PLAYER)
    starts_by_screen = {}
    for screen, columns in _COLUMNS_ACROSS.items():
        players_across = max(1, columns // player_width)
        starts_by_screen[screen] = {line.start for line in spread(len(players), players_across)}

    sheet_rows = scoreboard.sheet_rows(state.rules)
    boards = []
    for position, player in enumerate(players):
        screens = [screen for screen, starts in starts_by_screen.items() if position in starts]
        rows = [_board_row(state, player, row, last_box) for row in sheet_rows]
        boards.append(PlayersBoard(player, " ".join(screens), rows))
    return boards


def _board_row(state: GameState, player: Contestant, row: scoreboard.Row, last_box: Box | None) -> BoardRow:
    """Return a player's row. A leading score has the class "won", and the last box that was filled has "last"."""
    texts = scoreboard.cells(state, player, row).texts
    cells = [("", text) for text in texts]
    total_leaders, column_leaders = state.leaders
    leads_the_total = row.kind == "total" and player.seat in total_leaders
    leads_the_column = row.kind == "best" and player.seat in column_leaders
    if leads_the_total or leads_the_column:
        cells[0] = ("won", texts[0])
    if last_box and row.field and last_box.seat == player.seat and last_box.field == row.field.id:
        position = last_box.column - 1
        cells[position] = ("last", texts[position])
    return BoardRow(scoreboard.section(row), row.label, cells)

"""The score sheet in a terminal."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from yatzy_cli.core.game.entries import Box
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.render.game import scoreboard
from yatzy_cli.render.game.scoreboard import Cells, Row
from yatzy_cli.render.text import Line, pad, plain, shorten, spread, width, wrap

EMPTY = "·"
_NAME_WIDTH = 10  # A player with few columns still gets so much room for a name.


class Shown(NamedTuple):
    """What a box shows instead of its own content."""

    style: str
    text: str | None = None
    sign: str = " "  # It follows the text, so that it is told from an entry without colour too.


Overlay = Mapping[Box, Shown]
_AS_IT_IS = Shown("")


class Grid:
    """The widths that every block of players shares."""

    def __init__(self, state: GameState, columns: int, rows: Sequence[Row]) -> None:
        self.state = state
        rules = state.rules
        highest = max((total for player in state.players for total in player.column_totals), default=0)
        self.cell = max(3, len(str(highest)), *(len(str(rules.highest(field))) for field in rules.fields)) + 1
        self.player = max(self.cell * rules.columns + 2, _NAME_WIDTH)
        self.label = max(3, min(max(width(row.label) for row in rows) + 1, columns - self.player - 1))
        self.capacity = max(1, (columns - self.label) // (self.player + 1))
        self.columns = columns

    def widen(self, players: int) -> None:
        """Give long names the room that a block of so many players leaves."""
        longest = max(width(scoreboard.heading(player)) for player in self.state.players) + 2
        self.player = max(self.player, min(longest, (self.columns - self.label) // players - 1))

    def line(self, label: str, parts: Sequence[Line]) -> Line:
        line = plain(pad(shorten(label, self.label), self.label))
        for part in parts:
            room = max(0, self.player - sum(width(text) for _style, text in part))
            line += [("faint", "│"), ("", " " * (room // 2)), *part, ("", " " * (room - room // 2))]
        return line

    def rule(self, players: int) -> Line:
        return [("faint", "─" * self.label + ("┼" + "─" * self.player) * players)]

    def column_numbers(self, players: int) -> Line:
        numbers = "".join(pad(str(number), self.cell, "right") for number in range(1, self.state.rules.columns + 1))
        return self.line("", [[("faint", numbers + " ")]] * players)

    def row(self, row: Row, players: Sequence[Contestant], overlay: Overlay) -> Line:
        return self.line(row.label, [self._part(row, player, overlay) for player in players])

    def _part(self, row: Row, player: Contestant, overlay: Overlay) -> Line:
        found = scoreboard.cells(self.state, player, row)
        if row.kind in ("total", "best"):
            return self.across(found)
        part = [("", " ")]
        for column, text in enumerate(found.texts, 1):
            style, shown, sign = (row.field and overlay.get(Box(player.seat, row.field.id, column))) or _AS_IT_IS
            if shown is None and not text and row.field and not player.recorded:
                style = "faint"
                shown = EMPTY
            if found.winning and found.winning[column - 1]:
                style = "bold"
            part += [(style, pad(shown or text, self.cell - 1, "right")), (style if sign != " " else "", sign)]
        return part

    def across(self, found: Cells) -> Line:
        won = any(found.winning)
        return [("bold" if won else "", pad(found.texts[0], self.cell, "right") + ("*" if won else " "))]


def board_lines(
    state: GameState, columns: int, forecast: Mapping[str, Mapping[int, str]] | None = None, ending: Sequence[str] = ()
) -> list[Line]:
    rows = scoreboard.sheet_rows(state.rules)
    if scoreboard.is_from_paper(state):
        known = any(player.column_totals and player.recorded for player in state.players)
        rows = [row for row in rows if row.kind == "total" or (known and row.kind in ("columns", "best"))]
    lines = [[("bold", text)] for text in wrap(scoreboard.title(state), columns)]
    extra = [Row("total", label) for label in forecast or ()]
    grid = Grid(state, columns, rows + extra)
    blocks = spread(len(state.players), grid.capacity)
    grid.widen(len(blocks[0]))
    for block in blocks:
        players = state.players[block.start : block.stop]
        lines += [[], *_block(grid, rows, players)]
        for label, by_seat in (forecast or {}).items():
            lines.append(grid.line(label, [grid.across(Cells([by_seat[player.seat]])) for player in players]))
    return [*lines, [], *(plain(part) for text in ending or scoreboard.outcome(state) for part in wrap(text, columns))]


def _block(grid: Grid, rows: Sequence[Row], players: Sequence[Contestant]) -> list[Line]:
    names = [wrap(scoreboard.heading(player), grid.player) for player in players]
    lines = [
        grid.line("", [[("bold", "".join(name[depth : depth + 1]))] for name in names])
        for depth in range(max(map(len, names)))
    ]
    if grid.state.rules.columns > 1 and len(rows) > 1:
        lines.append(grid.column_numbers(len(players)))
    for _section, own_rows in groupby(rows, scoreboard.section):
        lines.append(grid.rule(len(players)))
        lines += [grid.row(row, players, {}) for row in own_rows]
    return lines

"""Draw the score sheet in a terminal.

A `Line` is a list of pieces, each a style and a text. A "block" is as many players as fit side by side.
A player's "part" of a line is what stands between two upright rules.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from yatzy_cli.core.game.entries import Box
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.render.game import scoreboard
from yatzy_cli.render.game.scoreboard import Cells, Row
from yatzy_cli.render.text import Line, pad, plain, shorten, spread, width, wrap

_EMPTY_BOX = "·"
_NAME_WIDTH = 10  # A player with few columns still gets so much room for a name.
_NO_SIGN = " "


class BoxLook(NamedTuple):
    """How a box is shown. A `text` takes the place of the box's own content."""

    style: str
    text: str | None = None
    sign: str = _NO_SIGN  # It follows the text, so that it is told from an entry without colour too.


Overlay = Mapping[Box, BoxLook]
_PLAIN_LOOK = BoxLook("")


class Grid:
    """The widths that every block of players shares. `capacity` is how many players fit in a block."""

    def __init__(self, state: GameState, terminal_width: int, rows: Sequence[Row]) -> None:
        self.state = state
        self.terminal_width = terminal_width
        self.cell_width = _most_digits(state) + 1  # A sign may follow the number.
        self.player_width = max(self.cell_width * state.rules.columns + 2, _NAME_WIDTH)
        longest_label = max(width(row.label) for row in rows)
        room_beside_one_player = terminal_width - self.player_width - 1
        self.label_width = max(3, min(longest_label + 1, room_beside_one_player))
        self.capacity = max(1, (terminal_width - self.label_width) // (self.player_width + 1))

    def widen(self, player_count: int) -> None:
        """Give long names the room that a block of so many players leaves."""
        longest_name = max(width(scoreboard.heading(player)) for player in self.state.players)
        room_for_each = (self.terminal_width - self.label_width) // player_count - 1
        self.player_width = max(self.player_width, min(longest_name + 2, room_for_each))

    def line(self, label: str, parts: Sequence[Line]) -> Line:
        """Return the label, and then each player's part, centred after an upright rule."""
        short_label = shorten(label, self.label_width)
        line = plain(pad(short_label, self.label_width))
        for part in parts:
            part_width = sum(width(text) for _style, text in part)
            room = max(0, self.player_width - part_width)
            left = room // 2
            line += [("faint", "│"), ("", " " * left), *part, ("", " " * (room - left))]
        return line

    def rule(self, player_count: int) -> Line:
        """Return a line across the block."""
        under_a_player = "┼" + "─" * self.player_width
        return [("faint", "─" * self.label_width + under_a_player * player_count)]

    def column_numbers(self, player_count: int) -> Line:
        columns = range(1, self.state.rules.columns + 1)
        numbers = "".join(pad(str(column), self.cell_width, "right") for column in columns)
        part = [("faint", numbers + " ")]
        return self.line("", [part] * player_count)

    def row(self, row: Row, players: Sequence[Contestant], overlay: Overlay) -> Line:
        """Return a row of the sheet. The boxes in the overlay look as it says."""
        return self.line(row.label, [self._part(row, player, overlay) for player in players])

    def _part(self, row: Row, player: Contestant, overlay: Overlay) -> Line:
        cells = scoreboard.cells(self.state, player, row)
        if row.kind in ("total", "best"):
            return self.single_figure(cells)
        part = [("", " ")]
        for column, text in enumerate(cells.texts, 1):
            look = _PLAIN_LOOK
            if row.field:
                look = overlay.get(Box(player.seat, row.field.id, column), _PLAIN_LOOK)
                is_empty = look.text is None and not text
                if is_empty and not player.recorded:
                    look = BoxLook("faint", _EMPTY_BOX, look.sign)
            has_won = bool(cells.winning) and cells.winning[column - 1]
            style = "bold" if has_won else look.style
            sign_style = "" if look.sign == _NO_SIGN else style
            part.append((style, pad(look.text or text, self.cell_width - 1, "right")))
            part.append((sign_style, look.sign))
        return part

    def single_figure(self, cells: Cells) -> Line:
        """Return a part with one figure for all of a player's columns. It is bold and starred if it won."""
        figure = pad(cells.texts[0], self.cell_width, "right")
        if any(cells.winning):
            return [("bold", figure + "*")]
        return [("", figure + " ")]


def _most_digits(state: GameState) -> int:
    """Return the most digits that a box may need or a column's total has, and at least three."""
    highest = max(state.rules.highest(field) for field in state.rules.fields)
    for player in state.players:
        highest = max([highest, *player.column_totals])
    return max(3, len(str(highest)))


def board_lines(
    state: GameState, columns: int, forecast: Mapping[str, Mapping[int, str]] | None = None, ending: Sequence[str] = ()
) -> list[Line]:
    """Return the whole board, for a terminal that is `columns` characters wide.

    `forecast` adds rows under the sums, by label and then by seat. `ending` replaces the closing lines, which
    otherwise say who is next or who won.
    """
    forecast = forecast or {}
    rows = _rows_to_show(state)
    forecast_rows = [Row("total", label) for label in forecast]
    grid = Grid(state, columns, rows + forecast_rows)
    blocks = spread(len(state.players), grid.capacity)
    grid.widen(len(blocks[0]))

    lines = [[("bold", text)] for text in wrap(scoreboard.title(state), columns)]
    for block in blocks:
        players = state.players[block.start : block.stop]
        lines.append([])
        lines += _block_lines(grid, rows, players)
        for label, by_seat in forecast.items():
            parts = [grid.single_figure(Cells([by_seat[player.seat]])) for player in players]
            lines.append(grid.line(label, parts))
    lines.append([])
    for sentence in ending or scoreboard.outcome(state):
        lines += [plain(text) for text in wrap(sentence, columns)]
    return lines


def _rows_to_show(state: GameState) -> list[Row]:
    """Return the sheet's rows. A game from paper has no boxes, so it gets only the sums that were recorded."""
    rows = scoreboard.sheet_rows(state.rules)
    if not scoreboard.is_from_paper(state):
        return rows
    has_columns = any(player.column_totals and player.recorded for player in state.players)
    kinds = ("columns", "total", "best") if has_columns else ("total",)
    return [row for row in rows if row.kind in kinds]


def _block_lines(grid: Grid, rows: Sequence[Row], players: Sequence[Contestant]) -> list[Line]:
    """Return these players' names, wrapped if they are long, and their rows, with a rule above each section."""
    wrapped_names = [wrap(scoreboard.heading(player), grid.player_width) for player in players]
    lines = []
    for pieces in zip_longest(*wrapped_names, fillvalue=""):
        parts = [[("bold", piece)] for piece in pieces]
        lines.append(grid.line("", parts))
    if grid.state.rules.columns > 1 and len(rows) > 1:
        lines.append(grid.column_numbers(len(players)))
    for _section, section_rows in groupby(rows, scoreboard.section):
        lines.append(grid.rule(len(players)))
        lines += [grid.row(row, players, overlay={}) for row in section_rows]
    return lines

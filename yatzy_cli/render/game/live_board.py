"""Draw the board in a window of a given size, for `play`: names and both contests stay, and the rest scrolls.

The two contests are for the highest total and the best column. The "strip" is two lines at the bottom with everyone's
name and scores, for when not all the players fit side by side. A `Line` is a list of pieces, each a style and a text.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.entries import Box
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.notation.prompt import Thrown
from yatzy_cli.core.notation.values import box_text
from yatzy_cli.render.game import scoreboard
from yatzy_cli.render.game.board import BoxLook, Grid, Overlay
from yatzy_cli.render.game.scoreboard import Row
from yatzy_cli.render.text import Line, pad, shorten, width

_STRIP_CELL = 10  # That is room for "743*/262*" and a space.
_STRIP_HEIGHT = 2
_THE_SAME = '"'  # This ditto mark stands for the preview that is written out in the same row.
_NAMES_HEIGHT = 1
_MOST_LINES_BESIDES_ROWS = 9  # They are for the title, the names, the columns' numbers and the rules across.


class Scroll(NamedTuple):
    row: int = 0  # This is how many rows are hidden above.
    player: int = 0  # This is how far the players are moved from where the one in turn is in view.


class View(NamedTuple):
    """What the scorer is doing."""

    scroll: Scroll
    reveal: Box | None = None  # This box is brought into view.
    thrown: Thrown | None = None  # These are dice whose scores are shown in the empty boxes.
    picked: Box | None = None  # This is the one of those boxes that the scorer points at.


class _Layout:
    """Which rows a window has room for. The boxes and both contests go first, and rules and a title last.

    `body` is the rows that scroll, of which `room` are seen at a time. `sums` is the rows that stay under them.
    """

    def __init__(self, state: GameState, rows: Sequence[Row], height: int, *, shows_everyone: bool) -> None:
        self.body = [row for row in rows if row.kind in ("box", "balance", "bonus", "repeat")]
        self.sums = rows[len(self.body) :]
        self.has_strip = not shows_everyone
        if self.has_strip and state.rules.columns > 1:
            self.sums = self.sums[:1]  # The strip has both contests, so only the columns' totals stay.
        free = height - _NAMES_HEIGHT
        if self.has_strip:
            free -= _STRIP_HEIGHT
        spare = free - len(self.body) - len(self.sums)
        if spare < 0 and state.finished:  # The bonus is settled, so its balance can make room for the winners.
            self.body = [row for row in self.body if row.kind != "balance"]
        if spare == 0 and self.sums[-1].kind == "best" and not state.finished:
            # The two contests share a line, which makes room for the columns' numbers.
            self.sums = [*self.sums[:-2], Row("contests", _("Total, best col."))]
            spare += 1
        self.has_column_numbers = spare > 0 and state.rules.columns > 1
        if self.has_column_numbers:
            free -= 1
        self.is_roomy = spare > 5
        self.room = max(1, free - len(self.sums))


def rows_needed(state: GameState) -> int:
    """Return how many lines the whole board takes, with its rules and its title."""
    return len(scoreboard.sheet_rows(state.rules)) + _MOST_LINES_BESIDES_ROWS


def live_lines(state: GameState, columns: int, height: int, view: View) -> tuple[list[Line], Scroll]:
    """Return the board's lines for a window of `columns` by `height` characters, and the scroll that was used.

    That is the view's own, held within the board, and moved as far as it takes to reveal the box.
    """
    rows = [_explain_the_star(row) for row in scoreboard.sheet_rows(state.rules)]
    grid = Grid(state, columns, rows)
    count = min(grid.capacity, len(state.players))
    grid.widen(count)
    latest_first = len(state.players) - count
    unscrolled_first = _clamp(_first_player_wanted(state, view, count), latest_first)
    first = _clamp(unscrolled_first + view.scroll.player, latest_first)
    players = state.players[first : first + count]
    layout = _Layout(state, rows, height, shows_everyone=count == len(state.players))
    top = _top_row(layout, view)
    bottom = top + layout.room

    has_more = {"←": first > 0, "↑": top > 0, "↓": bottom < len(layout.body), "→": first < latest_first}
    arrows = "".join(arrow for arrow in has_more if has_more[arrow])
    lines = []
    if layout.is_roomy:
        lines.append([("bold", shorten(scoreboard.title(state), columns))])
    corner = _corner_text(state, arrows, grid.label_width)
    lines.append(grid.line(corner, [_styled_name(grid, player) for player in players]))
    if layout.has_column_numbers:
        lines.append(grid.column_numbers(count))

    overlay = _overlay(state, view)
    for _section, section_rows in groupby([*layout.body[top:bottom], *layout.sums], scoreboard.section):
        if layout.is_roomy:
            lines.append(grid.rule(count))
        lines += [_row_line(grid, row, players, overlay) for row in section_rows]
    if layout.has_strip:
        lines += _strip_lines(state, columns)
    return lines, Scroll(top, first - unscrolled_first)


def _clamp(position: int, highest: int) -> int:
    """Return the position, held between 0 and `highest`."""
    return min(max(0, position), highest)


def _explain_the_star(row: Row) -> Row:
    """Return the row, and for the total with a label that says what a star means."""
    if row.kind == "total":
        return row._replace(label=_("Total (* leads)"))
    return row


def _first_player_wanted(state: GameState, view: View, count: int) -> int:
    """Return the position of the player before the one in turn, or of that one if only one fits. It may be -1."""
    in_turn = view.thrown.player if view.thrown else state.next_player
    position = state.players.index(in_turn) if in_turn else 0
    return position - 1 if count > 1 else position


def _top_row(layout: _Layout, view: View) -> int:
    """Return the position of the first row in view, scrolled no further than it takes to reveal the view's box."""
    top = view.scroll.row
    if box := view.picked or view.reveal:
        field_ids = [row.field.id if row.field else None for row in layout.body]
        position = field_ids.index(box.field)
        top = max(top, position - layout.room + 1)
        top = min(top, position)
    hidden_rows = max(0, len(layout.body) - layout.room)
    return _clamp(top, hidden_rows)


def _overlay(state: GameState, view: View) -> Overlay:
    """Return the boxes that stand out: the last one filled, what the thrown dice would give, and the one picked."""
    overlay = {}
    last = state.game.last_box
    if last and not view.picked:
        overlay[last] = BoxLook("last")
    if view.thrown:
        # A field gives the same in each column. A long mark is shown once, since several would run together.
        shown_fields = {view.picked.field} if view.picked else set()
        for field, column, points in view.thrown.choices:
            box = Box(view.thrown.player.seat, field, column)
            text = box_text(state.rules, state.rules.field(field), points)
            is_repeat = len(text) > 2 and field in shown_fields and box != view.picked
            style = "preview" if points else "preview-zero"
            overlay[box] = BoxLook(style, _THE_SAME if is_repeat else text, sign="?")
            shown_fields.add(field)
    if view.picked:
        overlay[view.picked] = overlay[view.picked]._replace(style="picked", sign="◂")
    return overlay


def _corner_text(state: GameState, arrows: str, size: int) -> str:
    """Return the turn, in short if the long form does not fit, and the arrows that show where there is more to see."""
    if state.finished:
        return f"{_('Finished')} {arrows}".rstrip()
    turn, turns = state.turn
    in_words = _("Turn {turn} of {turns}", turn=turn, turns=turns)
    long_form = f"{in_words} {arrows}".rstrip()
    if width(long_form) <= size:
        return long_form
    return f"{turn}/{turns} {arrows}".rstrip()


def _styled_name(grid: Grid, player: Contestant) -> Line:
    if player is grid.state.next_player:
        name = shorten(f"▸ {player.name}", grid.player_width)
        return [("turn", pad(name, grid.player_width, "center"))]
    return [("bold", shorten(scoreboard.heading(player), grid.player_width))]


def _row_line(grid: Grid, row: Row, players: Sequence[Contestant], overlay: Overlay) -> Line:
    size = grid.cell_width + 1
    if row.kind == "contests":
        parts = [_both_scores(grid.state, player, size) for player in players]
        return grid.line(row.label, parts)
    if row.kind in ("total", "best"):
        parts = [[_styled_score(grid.state, player, row.kind, size)] for player in players]
        return grid.line(row.label, parts)
    line = grid.row(row, players, overlay)
    if row.field:
        return line
    return [(style or "sum", text) for style, text in line]


def _styled_score(state: GameState, player: Contestant, kind: str, size: int = 0) -> tuple[str, str]:
    """Return the style and the text of the player's "total" or "best" column, with a star if it leads.

    With a `size`, it is aligned to the right in that width, and room is kept for the star.
    """
    total_leaders, column_leaders = state.leaders
    score = player.total if kind == "total" else player.best_column
    leaders = total_leaders if kind == "total" else column_leaders
    text = "" if score is None else str(score)
    if player.seat in leaders:
        return "leader", pad(f"{text}*", size, "right")
    if size:
        text = pad(f"{text} ", size, "right")
    return "sum", text


def _both_scores(state: GameState, player: Contestant, size: int) -> Line:
    return [_styled_score(state, player, "total", size), ("", " "), _styled_score(state, player, "best", size)]


def _players_in_the_strip(state: GameState, most: int) -> list[Contestant]:
    """Return the players in their order. Of too many, keep whoever is next, the leaders, and the highest totals."""
    if len(state.players) <= most:
        return state.players
    total_leaders, column_leaders = state.leaders
    important_seats = {state.next_seat, *total_leaders, *column_leaders}

    def rank(player: Contestant) -> tuple[bool, bool, int]:
        return player.seat != state.next_seat, player.seat not in important_seats, -player.total

    chosen = sorted(state.players, key=rank)[:most]
    return [player for player in state.players if player in chosen]


def _strip_lines(state: GameState, columns: int) -> list[Line]:
    """Return a line of names, and under it a line with each one's total and best column."""
    players = _players_in_the_strip(state, most=max(1, columns // _STRIP_CELL))
    size = columns // len(players)
    names: Line = []
    scores: Line = []
    for player in players:
        if player is state.next_player:
            style = "turn"
            name = shorten(f"▸{player.name}", size - 1)
        else:
            style = "bold"
            name = shorten(player.name, size - 1)
        names += [(style, name), ("", " " * (size - width(name)))]
        pieces = [_styled_score(state, player, "total")]
        if state.rules.columns > 1:
            pieces += [("sum", "/"), _styled_score(state, player, "best")]
        used = sum(len(text) for _style, text in pieces)
        scores += [*pieces, ("", " " * (size - used))]
    return [names, scores]

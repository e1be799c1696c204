"""The board in a window of a given size, for `play`: names and both contests stay, and the rest scrolls."""

from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.entries import Box
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.notation.prompt import Thrown
from yatzy_cli.core.notation.values import written
from yatzy_cli.render.game import scoreboard
from yatzy_cli.render.game.board import Grid, Overlay, Shown
from yatzy_cli.render.game.scoreboard import Row
from yatzy_cli.render.text import Line, pad, shorten, width

_STRIP_CELL = 10  # That is room for "743*/262*" and a space.


class Scroll(NamedTuple):
    row: int = 0
    player: int = 0  # This is how far the players are moved from where the one in turn is in view.


class View(NamedTuple):
    """What the scorer is doing."""

    scroll: Scroll
    reveal: Box | None = None  # This box is brought into view.
    thrown: Thrown | None = None  # These are dice whose scores are shown in the empty boxes.
    picked: Box | None = None


def _overlay(state: GameState, view: View) -> Overlay:
    last = state.game.last_box
    overlay = {last: Shown("last")} if last and not view.picked else {}
    if view.thrown:
        # A field gives the same in each column. A long mark is shown once, since several would run together.
        shown_fields = {view.picked.field} if view.picked else set()
        for field, column, points in view.thrown.choices:
            box = Box(view.thrown.player.seat, field, column)
            text = written(state.rules, state.rules.field(field), points)
            is_repeat = len(text) > 2 and field in shown_fields and box != view.picked
            if not is_repeat:
                overlay[box] = Shown("preview" if points else "preview-zero", text, "?")
            shown_fields.add(field)
    if view.picked:
        overlay[view.picked] = overlay[view.picked]._replace(style="picked", sign="◂")
    return overlay


class _Layout:
    """Which rows a window has room for. The boxes and both contests go first, and rules and a title last."""

    def __init__(self, state: GameState, rows: Sequence[Row], height: int, *, shows_everyone: bool) -> None:
        self.body = [row for row in rows if row.kind in ("box", "balance", "bonus", "repeat")]
        self.sums = rows[len(self.body) :]
        self.has_strip = not shows_everyone
        if self.has_strip and state.rules.columns > 1:
            self.sums = self.sums[:1]
        spare = height - 1 - len(self.body) - len(self.sums) - 2 * self.has_strip
        if spare < 0 and state.finished:  # The bonus is settled, so its balance can make room for the winners.
            self.body = [row for row in self.body if row.kind != "balance"]
        if spare == 0 and self.sums[-1].kind == "best" and not state.finished:
            # The two contests share a line, which makes room for the columns' numbers.
            self.sums = [*self.sums[:-2], Row("contests", _("Total, best col."))]
            spare += 1
        self.has_column_numbers = spare > 0 and state.rules.columns > 1
        self.is_roomy = spare > 5
        self.room = max(1, height - 1 - self.has_column_numbers - len(self.sums) - 2 * self.has_strip)


def rows_needed(state: GameState) -> int:
    """Return how many lines the whole board takes, with its rules and its title."""
    return len(scoreboard.sheet_rows(state.rules)) + 9


def live_lines(state: GameState, columns: int, height: int, view: View) -> tuple[list[Line], Scroll]:
    """Return the board's lines, and the scroll.

    That is held within the board, and moved as far as it takes to reveal the box.
    """
    rows = [_with_key(row) for row in scoreboard.sheet_rows(state.rules)]
    grid = Grid(state, columns, rows)
    count = min(grid.capacity, len(state.players))
    grid.widen(count)
    in_view = view.thrown.player if view.thrown else state.next_player
    due = state.players.index(in_view) if in_view else 0
    home = min(max(0, due - 1 if count > 1 else due), len(state.players) - count)
    first = min(max(0, home + view.scroll.player), len(state.players) - count)
    players = state.players[first : first + count]
    layout = _Layout(state, rows, height, shows_everyone=count == len(state.players))
    body = layout.body
    room = layout.room
    top = view.scroll.row
    if reveal := view.picked or view.reveal:
        at = next(at for at, row in enumerate(body) if row.field and row.field.id == reveal.field)
        top = min(at, max(top, at - room + 1))
    top = min(max(0, top), max(0, len(body) - room))

    more = {"←": first > 0, "↑": top > 0, "↓": top + room < len(body), "→": first + count < len(state.players)}
    arrows = "".join(arrow for arrow, has_more in more.items() if has_more)
    lines = [[("bold", shorten(scoreboard.title(state), columns))]] if layout.is_roomy else []
    lines.append(grid.line(_corner(state, arrows, grid.label), [_name(grid, player) for player in players]))
    if layout.has_column_numbers:
        lines.append(grid.column_numbers(count))
    overlay = _overlay(state, view)
    section = None
    for row in [*body[top : top + room], *layout.sums]:
        if layout.is_roomy and section != scoreboard.section(row):
            lines.append(grid.rule(count))
        section = scoreboard.section(row)
        if row.kind == "contests":
            lines.append(grid.line(row.label, [_both_contests(state, player, grid.cell + 1) for player in players]))
        elif row.kind in ("total", "best"):
            lines.append(
                grid.line(row.label, [[_contest(state, player, row.kind, grid.cell + 1)] for player in players])
            )
        else:
            line = grid.row(row, players, overlay)
            lines.append(line if row.field else [(style or "sum", text) for style, text in line])
    return lines + (_strip(state, columns) if layout.has_strip else []), Scroll(top, first - home)


def _with_key(row: Row) -> Row:
    return row._replace(label=_("Total (* leads)")) if row.kind == "total" else row


def _corner(state: GameState, arrows: str, size: int) -> str:
    turn, turns = state.turn
    forms = (
        [_("Finished")] if state.finished else [_("Turn {turn} of {turns}", turn=turn, turns=turns), f"{turn}/{turns}"]
    )
    texts = [f"{form} {arrows}".rstrip() for form in forms]
    return next((text for text in texts if width(text) <= size), texts[-1])


def _name(grid: Grid, player: Contestant) -> Line:
    if player is grid.state.next_player:
        return [("turn", pad(shorten(f"▸ {player.name}", grid.player), grid.player, "center"))]
    return [("bold", shorten(scoreboard.heading(player), grid.player))]


def _contest(state: GameState, player: Contestant, kind: str, size: int = 0) -> tuple[str, str]:
    score, leaders = (player.total, state.leaders[0]) if kind == "total" else (player.best_column, state.leaders[1])
    text = "" if score is None else str(score)
    if player.seat in leaders:
        return "leader", pad(f"{text}*", size, "right")
    return "sum", pad(f"{text} " if size else text, size, "right")


def _both_contests(state: GameState, player: Contestant, size: int) -> Line:
    return [_contest(state, player, "total", size), ("", " "), _contest(state, player, "best", size)]


def _strip(state: GameState, columns: int) -> list[Line]:
    """Return everyone's total and best column. If they do not all fit, it has whoever is next and those who do best."""
    players = state.players
    most = max(1, columns // _STRIP_CELL)
    if len(players) > most:
        first = {state.next_seat, *state.leaders[0], *state.leaders[1]}
        chosen = sorted(
            players, key=lambda player: (player.seat != state.next_seat, player.seat not in first, -player.total)
        )[:most]
        players = [player for player in players if player in chosen]
    size = columns // len(players)
    names: Line = []
    scores: Line = []
    for player in players:
        is_next = player is state.next_player
        name = shorten(f"▸{player.name}" if is_next else player.name, size - 1)
        names += [("turn" if is_next else "bold", name), ("", " " * (size - width(name)))]
        parts = [_contest(state, player, "total")]
        if state.rules.columns > 1:
            parts += [("sum", "/"), _contest(state, player, "best")]
        scores += [*parts, ("", " " * (size - sum(len(text) for _style, text in parts)))]
    return [names, scores]

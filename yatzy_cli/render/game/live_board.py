"""The board in a window of a given size, for `play`: names and totals stay, and the rest scrolls."""

import re
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.core.game.facts import Box, dice_of
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.notation.entries import EntryReader
from yatzy_cli.core.notation.values import parse_throw, written
from yatzy_cli.render.game import scoreboard
from yatzy_cli.render.game.board import Grid, Overlay
from yatzy_cli.render.text import Line, pad, shorten


class Scroll(NamedTuple):
    row: int = 0
    player: int = 0  # how far the players are moved from where the one in turn is in view


def last_box(state: GameState) -> Box | None:
    entries = state.game.standing_entries()
    return entries[-1].box if entries else None


def preview(state: GameState, typed: str) -> Overlay:
    """What the dice in a half-typed line would score in each of the player's empty boxes."""
    rules = state.rules
    found = re.search(rf"(?<![^\s/])[1-6](?:[ ,]?[1-6]){{{rules.dice - 1}}}(?![0-9/,]| [0-9](\s|$))", typed)
    if not found:
        return {}
    player, before = state.next_player, typed[: found.start()].split()
    for length in range(len(before), 0, -1):
        try:
            if length < len(before) or not rules.find_field(" ".join(before).split(".")[0]):
                player = EntryReader(state).player(" ".join(before[:length]))
                break
        except YatzyError:
            continue
    if player is None or not player.playing:
        return {}
    dice = dice_of(parse_throw(rules, found[0]))
    return {
        Box(player.seat, field.id, column): ("preview" if points else "preview-zero", written(rules, field, points))
        for field in rules.fields
        for points in [field.score(dice)]
        for column in player.card.empty_columns(field.id)
    }


def live_lines(
    state: GameState, typed: str, columns: int, height: int, scroll: Scroll, reveal: Box | None
) -> tuple[list[Line], Scroll]:
    """Also returns the scroll, held within the board and moved as far as it takes to reveal the box."""
    rows = scoreboard.sheet_rows(state.rules)
    grid = Grid(state, columns, rows)
    count = min(grid.capacity, len(state.players))
    grid.widen(count)
    due = state.players.index(state.next_player) if state.next_player else 0
    home = min(max(0, due - 1 if count > 1 else due), len(state.players) - count)
    first = min(max(0, home + scroll.player), len(state.players) - count)
    players = state.players[first : first + count]
    overlay = {**({box: ("last", None)} if (box := last_box(state)) else {}), **preview(state, typed)}

    body = [row for row in rows if row.kind in ("box", "balance", "bonus")]
    sums = rows[len(body) :]
    head = 2 if state.rules.columns > 1 else 1
    roomy = height >= head + len(rows) + 5
    if not roomy:  # The best column can be read off the column totals.
        sums = [row for row in sums if row.kind != "best"]
    room = max(1, height - head - len(sums))
    top = scroll.row
    if reveal:
        at = next(at for at, row in enumerate(body) if row.field and row.field.id == reveal.field)
        top = min(at, max(top, at - room + 1))
    top = min(max(0, top), max(0, len(body) - room))

    more = (
        "←" * (first > 0)
        + "↑" * (top > 0)
        + "↓" * (top + room < len(body))
        + "→" * (first + count < len(state.players))
    )
    names: list[Line] = [
        [("turn", pad(shorten(f"▸ {player.name}", grid.player), grid.player, "center"))]
        if player is state.next_player
        else [("bold", shorten(scoreboard.heading(player), grid.player))]
        for player in players
    ]
    lines = [[("bold", shorten(scoreboard.title(state), columns))]] if roomy else []
    lines += [grid.line(more + " PgUp PgDn" * (room < len(body)), names), grid.column_numbers(count)][:head]
    section = None
    for row in [*body[top : top + room], *sums]:
        if section != (section := scoreboard.section(row)) and roomy:
            lines.append(grid.rule(count))
        line = grid.row(row, players, overlay)
        lines.append(line if row.field else [(style or "sum", text) for style, text in line])
    return lines, Scroll(top, first - home)

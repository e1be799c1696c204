"""List a game's entries in order: who scored what, with the throws and the corrections. They are numbered from 1."""

from yatzy_cli.base.i18n import _
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.entries import Box, BoxFilled, Cleared, Entry, Moved, Recorded, RepeatStated, SeatChange
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.undoing import is_undo, undos
from yatzy_cli.core.notation.describing import describe
from yatzy_cli.render.game.scoreboard import title
from yatzy_cli.render.text import without_empty

_HOUR_AND_MINUTE = slice(11, 16)  # They stand here in a time such as "2026-01-09T23:15:00".


def _undone_by_undo(state: GameState) -> dict[int, int]:
    """Return, by the number of each undo, the number of the entry that it takes back."""
    return {undo + 1: entry + 1 for undo, entry in undos(state.game.entries).items()}


def log_lines(state: GameState) -> list[str]:
    """Return the game's title, and a line for each entry."""
    undone_by_undo = _undone_by_undo(state)
    undone = set(undone_by_undo.values())
    lines = [title(state)]
    for number, entry in enumerate(state.game.entries, 1):
        parts = [f"{number:>3}", entry.at[_HOUR_AND_MINUTE]]
        if is_undo(entry):
            parts.append(_("Undo of entry {number}", number=undone_by_undo.get(number, "–")))
        else:
            parts.append(describe(state, entry))
        if isinstance(entry, BoxFilled):
            parts.append("/".join(entry.throws))
        if number in undone:
            parts.append(_("(taken back)"))
        lines.append("  ".join(without_empty(parts)))
    if not state.game.entries:
        lines.append(_("Nothing has been scored yet."))
    return lines


def log_json(state: GameState) -> Document:
    undone = set(_undone_by_undo(state).values())
    entries = [
        _entry_json(state, number, entry, is_undone=number in undone)
        for number, entry in enumerate(state.game.entries, 1)
    ]
    return {"game": state.game.id, "entries": entries}


def _entry_json(state: GameState, number: int, entry: Entry, *, is_undone: bool) -> Document:
    """Return the entry with every key, whatever its kind."""
    row: Document = {
        "number": number,
        "kind": entry.kind,
        "time": entry.at or None,
        "player": None,
        "field": None,
        "column": None,
        "points": None,
        "throws": [],
        "emptied": None,
        "results": [],
        "undone": is_undone,
    }
    if isinstance(entry, BoxFilled):
        row |= _box_json(state, entry.box)
        row["points"] = entry.points
        row["throws"] = entry.throws
    if isinstance(entry, Cleared | Moved):
        row["emptied"] = _box_json(state, entry.emptied)
    if isinstance(entry, Recorded):
        row["results"] = [
            {"player": state.by_seat[result.seat].name, "totals": result.totals} for result in entry.results
        ]
    if isinstance(entry, RepeatStated):
        row["player"] = state.by_seat[entry.seat].name
        row["points"] = entry.points
    if isinstance(entry, SeatChange):
        row["player"] = state.by_seat[entry.seat].name
    return row


def _box_json(state: GameState, box: Box) -> Document:
    return {"player": state.by_seat[box.seat].name, "field": box.field, "column": box.column}

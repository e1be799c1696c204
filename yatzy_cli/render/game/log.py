"""A game's entries in order: who scored what, with the throws and the corrections."""

from yatzy_cli.base.i18n import _
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.entries import (
    Box,
    BoxFilled,
    Cleared,
    Moved,
    Recorded,
    RepeatStated,
    SeatChange,
)
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.undoing import is_undo, undos
from yatzy_cli.core.notation.describing import describe
from yatzy_cli.render.game.scoreboard import title


def log_lines(state: GameState) -> list[str]:
    taken_back = {undo + 1: entry + 1 for undo, entry in undos(state.game.entries).items()}
    undone = set(taken_back.values())
    lines = [title(state)]
    for number, entry in enumerate(state.game.entries, 1):
        text = (
            _("Undo of entry {number}", number=taken_back.get(number, "–"))
            if is_undo(entry)
            else describe(state, entry)
        )
        notes = [
            "/".join(entry.throws) if isinstance(entry, BoxFilled) else "",
            _("(taken back)") if number in undone else "",
        ]
        lines.append("  ".join(filter(None, [f"{number:>3}", entry.at[11:16], text, *notes])))
    return lines if state.game.entries else [*lines, _("Nothing has been scored yet.")]


def log_json(state: GameState) -> Document:
    """Every entry has every key, whatever its kind."""

    def name(seat: int) -> str:
        return state.by_seat[seat].name

    def place(box: Box) -> Document:
        return {"player": name(box.seat), "field": box.field, "column": box.column}

    undone = {position + 1 for position in undos(state.game.entries).values()}
    entries = []
    for number, entry in enumerate(state.game.entries, 1):
        row: Document = {"number": number, "kind": entry.kind, "time": entry.at or None}
        row |= dict.fromkeys(("player", "field", "column", "points"))
        row |= {"throws": [], "emptied": None, "results": [], "undone": number in undone}
        if isinstance(entry, BoxFilled):
            row |= place(entry.box) | {"points": entry.points, "throws": entry.throws}
        if isinstance(entry, Cleared | Moved):
            row["emptied"] = place(entry.emptied)
        if isinstance(entry, Recorded):
            row["results"] = [{"player": name(result.seat), "totals": result.totals} for result in entry.results]
        if isinstance(entry, RepeatStated):
            row |= {"player": name(entry.seat), "points": entry.points}
        if isinstance(entry, SeatChange):
            row["player"] = name(entry.seat)
        entries.append(row)
    return {"game": state.game.id, "entries": entries}

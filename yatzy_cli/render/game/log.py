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
    ScoreChange,
    SeatChange,
    Undone,
)
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.notation.describing import describe
from yatzy_cli.render.game.scoreboard import title


def _undos(game: Game) -> dict[int, int]:
    """For each undo's number, the number of the entry that it took back."""
    standing, undos = [], {}
    for number, entry in enumerate(game.entries, 1):
        if isinstance(entry, ScoreChange):
            standing.append(number)
        elif isinstance(entry, Undone) and standing:
            undos[number] = standing.pop()
    return undos


def log_lines(state: GameState) -> list[str]:
    undos = _undos(state.game)
    undone = set(undos.values())
    lines = [title(state)]
    for number, entry in enumerate(state.game.entries, 1):
        text = (
            _("Undo of entry {number}", number=undos.get(number, "–"))
            if isinstance(entry, Undone)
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

    undone, entries = set(_undos(state.game).values()), []
    for number, entry in enumerate(state.game.entries, 1):
        row: Document = {"number": number, "kind": entry.kind, "time": entry.at or None}
        row |= dict.fromkeys(("player", "field", "column", "points"))
        row |= {"throws": [], "emptied": None, "results": [], "undone": number in undone}
        if isinstance(entry, BoxFilled):
            row |= place(entry.box) | {"points": entry.points, "throws": entry.throws}
        if isinstance(entry, Cleared | Moved):
            row["emptied"] = place(entry.emptied)
        if isinstance(entry, Recorded):
            row["results"] = [{"player": name(each.seat), "totals": each.totals} for each in entry.results]
        if isinstance(entry, RepeatStated):
            row |= {"player": name(entry.seat), "points": entry.points}
        if isinstance(entry, SeatChange):
            row["player"] = name(entry.seat)
        entries.append(row)
    return {"game": state.game.id, "entries": entries}

"""A game's entries in order: who scored what, with the throws and the corrections."""

from yatzy_cli.base.i18n import _
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.facts import SCORE_CHANGES, Box, Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.render.game.scoreboard import title
from yatzy_cli.render.game.turn import describe


def _undos(game: Game) -> dict[int, int]:
    """For each undo's number, the number of the entry that it took back."""
    standing, undos = [], {}
    for number, entry in enumerate(game.entries, 1):
        if entry.kind in SCORE_CHANGES:
            standing.append(number)
        elif entry.kind == "undo" and standing:
            undos[number] = standing.pop()
    return undos


def log_lines(state: GameState) -> list[str]:
    undos = _undos(state.game)
    undone = set(undos.values())
    lines = [title(state)]
    for number, entry in enumerate(state.game.entries, 1):
        text = (
            _("Undo of entry {number}", number=undos.get(number, "–"))
            if entry.kind == "undo"
            else describe(state, entry)
        )
        notes = ["/".join(entry.throws), _("(taken back)") if number in undone else ""]
        lines.append("  ".join(filter(None, [f"{number:>3}", entry.at[11:16], text, *notes])))
    return lines if state.game.entries else [*lines, _("Nothing has been scored yet.")]


def log_json(state: GameState) -> Document:
    def place(box: Box | None) -> Document:
        return {
            "player": box and state.by_seat[box.seat].name,
            "field": box and box.field,
            "column": box and box.column,
        }

    undone = set(_undos(state.game).values())
    entries = [
        {
            "number": number,
            "kind": entry.kind,
            "time": entry.at or None,
            **place(entry.box),
            **({} if entry.seat is None else {"player": state.by_seat[entry.seat].name}),
            "points": entry.points if entry.box else None,
            "throws": list(entry.throws),
            "emptied": entry.emptied and place(entry.emptied),
            "results": [{"player": state.by_seat[seat].name, "totals": totals} for seat, totals in entry.results],
            "undone": number in undone,
        }
        for number, entry in enumerate(state.game.entries, 1)
    ]
    return {"game": state.game.id, "entries": entries}

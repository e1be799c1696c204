"""A game's entries in order: who scored what, with the throws and the corrections."""

from yatzy_cli.core.board import Board
from yatzy_cli.core.game import SCORE_CHANGES, Box, Game
from yatzy_cli.core.shape import Document
from yatzy_cli.i18n import _
from yatzy_cli.render.scoreboard import title
from yatzy_cli.render.turn import describe


def _undos(game: Game) -> dict[int, int]:
    """For each undo's number, the number of the entry that it took back."""
    standing, undos = [], {}
    for number, entry in enumerate(game.entries, 1):
        if entry.kind in SCORE_CHANGES:
            standing.append(number)
        elif entry.kind == "undo" and standing:
            undos[number] = standing.pop()
    return undos


def log_lines(board: Board) -> list[str]:
    undos = _undos(board.game)
    undone = set(undos.values())
    lines = [title(board)]
    for number, entry in enumerate(board.game.entries, 1):
        text = (
            _("Undo of entry {number}", number=undos.get(number, "–"))
            if entry.kind == "undo"
            else describe(board, entry)
        )
        notes = ["/".join(entry.throws), _("(taken back)") if number in undone else ""]
        lines.append("  ".join(filter(None, [f"{number:>3}", entry.at[11:16], text, *notes])))
    return lines if board.game.entries else [*lines, _("Nothing has been scored yet.")]


def log_json(board: Board) -> Document:
    def place(box: Box | None) -> Document:
        return {
            "player": box and board.by_seat[box.seat].name,
            "field": box and box.field,
            "column": box and box.column,
        }

    undone = set(_undos(board.game).values())
    entries = [
        {
            "number": number,
            "kind": entry.kind,
            "time": entry.at or None,
            **place(entry.box),
            **({} if entry.seat is None else {"player": board.by_seat[entry.seat].name}),
            "points": entry.points if entry.box else None,
            "throws": list(entry.throws),
            "emptied": entry.emptied and place(entry.emptied),
            "results": [{"player": board.by_seat[seat].name, "totals": totals} for seat, totals in entry.results],
            "undone": number in undone,
        }
        for number, entry in enumerate(board.game.entries, 1)
    ]
    return {"game": board.game.id, "entries": entries}

"""This module finds what an undo takes back: the game's latest change, be it to the scores or to the seats.

A position is an index in the game's entries. A change is standing until an undo takes it back. A paper sheet can bring
changes to the seats along with its result. They are marked `with_next`, and one undo takes back all of them.
"""

from collections.abc import Sequence

from yatzy_cli.core.game.entries import (
    AnyEntry,
    Joined,
    Left,
    Returned,
    ScoreChange,
    SeatChange,
    Swapped,
    Traded,
    Undone,
    Unseated,
)
from yatzy_cli.core.game.facts import Game


def undos(entries: Sequence[AnyEntry]) -> dict[int, int]:
    """Map the position of each entry that is an undo to the position of the entry that it took back."""
    score_changes: list[int] = []
    seat_changes: list[int] = []
    taken_back = {}
    for position, entry in enumerate(entries):
        standing = seat_changes if isinstance(entry, SeatChange) else score_changes
        if not is_undo(entry):
            standing.append(position)
        elif standing:
            taken_back[position] = standing.pop()
    return taken_back


def is_undo(entry: AnyEntry) -> bool:
    return isinstance(entry, Undone) or (isinstance(entry, SeatChange) and entry.is_undo)


def just_taken_back(game: Game) -> AnyEntry | None:
    """Return what the game's last entry took back, or None if it is no undo. Of a whole sheet, return the result."""
    taken_back = undos(game.entries)
    position = len(game.entries) - 1
    while position in taken_back:
        entry = game.entries[taken_back[position]]
        if not _goes_with_next(entry):
            return entry
        position -= 1
    return None


def standing_changes(game: Game) -> list[int]:
    """Return the positions of the changes that have not been taken back, the oldest first."""
    taken_back = set(undos(game.entries).values())
    return [
        position for position, entry in enumerate(game.entries) if not is_undo(entry) and position not in taken_back
    ]


def latest_change(game: Game) -> list[int]:
    """Return the positions of the entries that an undo would take back, the latest first."""
    undoable = _undoable_changes(game)
    if not undoable:
        return []
    positions = [undoable.pop()]
    for position in reversed(undoable):
        is_just_before = position == positions[-1] - 1
        if not (is_just_before and _goes_with_next(game.entries[position])):
            break
        positions.append(position)
    return positions


def _undoable_changes(game: Game) -> list[int]:
    """Return the positions of the standing changes that an undo can reach, the oldest first.

    In a tournament's game, the tournament decides who sits at the table. So an undo cannot reach the latest join,
    unseating or swap, nor any change to the seats before that. It can reach later ones, such as a no-show.
    """
    standing = standing_changes(game)
    if not game.table:
        return standing
    seatings = [position for position in standing if _is_seating(game.entries[position])]
    last_seating = max(seatings, default=-1)
    return [
        position for position in standing if isinstance(game.entries[position], ScoreChange) or position > last_seating
    ]


def _is_seating(entry: AnyEntry) -> bool:
    return isinstance(entry, Joined | Unseated | Swapped)


def _goes_with_next(entry: AnyEntry) -> bool:
    return isinstance(entry, SeatChange) and entry.with_next


def inverse_of(game: Game, position: int) -> AnyEntry:
    """Return the entry that takes back the one at that position."""
    entry = game.entries[position]
    if not isinstance(entry, SeatChange):
        return Undone()
    if isinstance(entry, Swapped | Traded):
        return type(entry)(entry.seat, entry.other_seat, is_undo=True)  # Doing it again puts them back.
    previous = _last_coming_or_going(game.entries[:position], entry.seat)
    if isinstance(entry, Joined) or isinstance(previous, Unseated):
        return Unseated(entry.seat, is_undo=True)
    if isinstance(previous, Left):
        return Left(entry.seat, is_undo=True)
    return Returned(entry.seat, is_undo=True)


def _last_coming_or_going(entries: Sequence[AnyEntry], seat: int) -> SeatChange | None:
    for entry in reversed(entries):
        if isinstance(entry, Joined | Left | Returned | Unseated) and entry.seat == seat:
            return entry
    return None

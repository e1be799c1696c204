"""What an undo takes back: the game's latest change, be it to the scores or to the seats."""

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
    scores: list[int] = []
    seats: list[int] = []
    taken_back = {}
    for position, entry in enumerate(entries):
        standing = seats if isinstance(entry, SeatChange) else scores
        if not is_undo(entry):
            standing.append(position)
        elif standing:
            taken_back[position] = standing.pop()
    return taken_back


def is_undo(entry: AnyEntry) -> bool:
    return isinstance(entry, Undone) or (isinstance(entry, SeatChange) and entry.is_undo)


def just_taken_back(game: Game) -> AnyEntry | None:
    """Return what the game's last entry took back, if it is an undo. Of a whole sheet, it is the result."""
    taken_back = undos(game.entries)
    position = len(game.entries) - 1
    while position in taken_back and _goes_with_next(game.entries[taken_back[position]]):
        position -= 1
    return game.entries[taken_back[position]] if position in taken_back else None


def standing_changes(game: Game) -> list[int]:
    """Return the positions of the changes that have not been taken back, the oldest first."""
    taken_back = set(undos(game.entries).values())
    return [
        position for position, entry in enumerate(game.entries) if not is_undo(entry) and position not in taken_back
    ]


def latest_change(game: Game) -> list[int]:
    """Return the positions of the entries that an undo would take back, the latest first.

    Who sits at a tournament's table is the tournament's affair, so there it looks past all but no-shows.
    """
    standing = standing_changes(game)
    if game.table:
        seatings = [position for position in standing if _is_seating(game.entries[position])]
        standing = [
            position
            for position in standing
            if isinstance(game.entries[position], ScoreChange) or position > max(seatings, default=-1)
        ]
    change = standing[-1:]
    for position in reversed(standing[:-1]):
        if not (_goes_with_next(game.entries[position]) and position == change[-1] - 1):
            break
        change.append(position)
    return change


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
        return type(entry)(entry.seat, entry.other_seat, is_undo=True)
    comings_and_goings = [
        earlier
        for earlier in game.entries[:position]
        if isinstance(earlier, Joined | Left | Returned | Unseated) and earlier.seat == entry.seat
    ]
    before = comings_and_goings[-1] if comings_and_goings else None
    if isinstance(entry, Joined) or isinstance(before, Unseated):
        return Unseated(entry.seat, is_undo=True)
    return Left(entry.seat, is_undo=True) if isinstance(before, Left) else Returned(entry.seat, is_undo=True)

"""This module puts a game's entries into words.

A mark is how a box of the upper section is written: its distance from par, such as −4, ✓ or +4.
"""

from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.game.entries import (
    Box,
    BoxFilled,
    Cleared,
    Corrected,
    Entry,
    Joined,
    Left,
    Moved,
    Recorded,
    RepeatStated,
    Returned,
    Scored,
    SeatChange,
    Swapped,
    Traded,
    Unseated,
)
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.notation.turns import box_name
from yatzy_cli.core.notation.values import box_text


def value_in_words(state: GameState, box: Box, points: int) -> str:
    """Return a box's points as in "28", "struck", or with a mark "−4 (8 points)"."""
    field = state.rules.field(box.field)
    if field.pattern.face and state.rules.variant.marks:
        mark = box_text(state.rules, field, points)
        return plural("{mark} ({count} point)", "{mark} ({count} points)", points, mark=mark)
    return str(points) if points else _("struck")


def _owner_and_box(state: GameState, box: Box) -> str:
    return f"{state.by_seat[box.seat].name}, {box_name(state, box)}"


def _describe_filling(state: GameState, entry: BoxFilled) -> str:
    return f"{_owner_and_box(state, entry.box)}: {value_in_words(state, entry.box, entry.points)}"


def _is_new_at_the_table(state: GameState, entry: Joined | Returned) -> bool:
    """Tell whether the entry brings a new player, as it also does if their earlier joining was taken back."""
    if isinstance(entry, Joined):
        return True
    last_going = None
    for earlier in state.game.entries:
        if earlier is entry:
            break
        if isinstance(earlier, Left | Unseated) and earlier.seat == entry.seat:
            last_going = earlier
    return isinstance(last_going, Unseated)


def _seat_names(state: GameState, entry: Entry) -> list[str]:
    """Return each seat's name. Scores go with the card, but who came and went is told as it was then."""
    names = [player.name for player in state.by_seat]
    if not isinstance(entry, SeatChange):
        return names
    # The trades of seats since then are undone, the latest first.
    for later in reversed(state.game.entries):
        if later is entry:
            break
        if isinstance(later, Traded):
            names[later.seat], names[later.other_seat] = names[later.other_seat], names[later.seat]
    return names


def describe(state: GameState, entry: Entry) -> str:
    """Return a line that says what the entry did. It must be the very object that is among the game's entries."""
    names = _seat_names(state, entry)
    match entry:
        case Corrected():
            return _("Corrected: {entry}", entry=_describe_filling(state, entry))
        case Moved():
            source = _owner_and_box(state, entry.emptied)
            return _("Moved from {source} to {entry}", source=source, entry=_describe_filling(state, entry))
        case Scored():
            return _describe_filling(state, entry)
        case Cleared():
            return _("Cleared: {box}", box=_owner_and_box(state, entry.emptied))
        case Recorded():
            results = []
            for result in entry.results:
                totals = ",".join(str(total) for total in result.totals)
                results.append(f"{names[result.seat]}={totals}")
            return _("Result {results}", results=" ".join(results))
        case RepeatStated():
            return _("{name}, repeat bonus: {points} in all", name=names[entry.seat], points=entry.points)
        case Joined() | Returned() if _is_new_at_the_table(state, entry):
            return _("{name} joins the game.", name=names[entry.seat])
        case Left() if not state.by_seat[entry.seat].total:
            return _("{name} is marked as a no-show.", name=names[entry.seat])
        case Left():
            return _("{name} has left the game.", name=names[entry.seat])
        case Returned():
            return _("{name} is back in the game.", name=names[entry.seat])
        case Unseated():
            return _("{name} is taken off the board.", name=names[entry.seat])
        case Traded():
            return _("{name} takes over the card of {former}.", name=names[entry.seat], former=names[entry.other_seat])
        case Swapped():
            return _("{one} and {other} change seats", one=names[entry.seat], other=names[entry.other_seat])
    return _("undo")

"""An entry in words."""

from itertools import takewhile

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
from yatzy_cli.core.notation.values import written


def value_in_words(state: GameState, box: Box, points: int) -> str:
    field = state.rules.field(box.field)
    if field.pattern.face and state.rules.variant.marks:
        return plural(
            "{mark} ({count} point)", "{mark} ({count} points)", points, mark=written(state.rules, field, points)
        )
    return str(points) if points else _("struck")


def _whose(state: GameState, box: Box) -> str:
    return f"{state.by_seat[box.seat].name}, {box_name(state, box)}"


def _filled(state: GameState, entry: BoxFilled) -> str:
    return f"{_whose(state, entry.box)}: {value_in_words(state, entry.box, entry.points)}"


def _was_not_at_the_table(state: GameState, entry: Joined | Returned) -> bool:
    """Tell whether the player is new, as someone also is whose joining was taken back."""
    before = takewhile(lambda earlier: earlier is not entry, state.game.entries)
    own = [earlier for earlier in before if isinstance(earlier, Left | Unseated) and earlier.seat == entry.seat]
    return isinstance(entry, Joined) or (bool(own) and isinstance(own[-1], Unseated))


def _names_at(state: GameState, entry: Entry) -> list[str]:
    """Return each seat's name. Scores go with the card, but who came and went is told as it was then."""
    names = [player.name for player in state.by_seat]
    if not isinstance(entry, SeatChange):
        return names
    for later in takewhile(lambda later: later is not entry, reversed(state.game.entries)):
        if isinstance(later, Traded):
            names[later.seat], names[later.other_seat] = names[later.other_seat], names[later.seat]
    return names


def describe(state: GameState, entry: Entry) -> str:
    names = _names_at(state, entry)
    match entry:
        case Corrected():
            return _("Corrected: {entry}", entry=_filled(state, entry))
        case Moved():
            return _("Moved from {source} to {entry}", source=_whose(state, entry.emptied), entry=_filled(state, entry))
        case Scored():
            return _filled(state, entry)
        case Cleared():
            return _("Cleared: {box}", box=_whose(state, entry.emptied))
        case Recorded():
            results = (f"{names[result.seat]}={','.join(map(str, result.totals))}" for result in entry.results)
            return _("Result {results}", results=" ".join(results))
        case RepeatStated():
            return _("{name}, repeat bonus: {points} in all", name=names[entry.seat], points=entry.points)
        case Joined() | Returned() if _was_not_at_the_table(state, entry):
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

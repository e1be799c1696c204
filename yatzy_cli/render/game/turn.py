"""What the table wants to know after an entry, in about three lines."""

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
    Returned,
    Scored,
    Swapped,
    Undone,
    Unseated,
)
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.notation.turns import box_name
from yatzy_cli.core.notation.values import mark, written


def _value(state: GameState, box: Box, points: int) -> str:
    field = state.rules.field(box.field)
    if field.pattern.face:
        return plural(
            "{mark} ({count} point)", "{mark} ({count} points)", points, mark=written(state.rules, field, points)
        )
    return str(points) if points else _("struck")


def _whose(state: GameState, box: Box) -> str:
    return f"{state.by_seat[box.seat].name}, {box_name(state, box)}"


def _filled(state: GameState, entry: BoxFilled) -> str:
    return f"{_whose(state, entry.box)}: {_value(state, entry.box, entry.points)}"


def describe(state: GameState, entry: Entry) -> str:
    names = [player.name for player in state.by_seat]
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
            results = (f"{names[each.seat]}={','.join(map(str, each.totals))}" for each in entry.results)
            return _("Result {results}", results=" ".join(results))
        case Joined():
            return _("{name} joins the game.", name=names[entry.seat])
        case Left():
            return _("{name} has left the game.", name=names[entry.seat])
        case Returned():
            return _("{name} is back in the game.", name=names[entry.seat])
        case Unseated():
            return _("{name} is taken off the board.", name=names[entry.seat])
        case Swapped():
            return _("{one} and {other} change seats", one=names[entry.seat], other=names[entry.other_seat])
    return _("undo")


def change_lines(before: GameState, after: GameState) -> list[str]:
    """What was written where, and how that column's bonus stands."""
    undone = isinstance(after.game.entries[-1], Undone)
    entry = before.game.standing_entries()[-1] if undone else after.game.entries[-1]
    lines = [_("Taken back: {entry}", entry=describe(after, entry)) if undone else describe(after, entry)]
    if isinstance(entry, Corrected) and (earlier := (after if undone else before).written.get(entry.box)):
        value = _value(after, entry.box, earlier.points)
        lines[0] += ". " + (_("It is {value} again.", value=value) if undone else _("It was {value}.", value=value))
    touched = dict.fromkeys((box.seat, box.column) for box in entry.boxes)
    return lines + [
        line for seat, column in touched if (line := _column_line(before, after, seat, column, len(touched) > 1))
    ]


def _column_line(before: GameState, after: GameState, seat: int, number: int, with_name: bool) -> str:
    bonus = after.rules.bonus
    if not bonus.points:
        return ""
    was, column = (state.by_seat[seat].card.columns[number - 1] for state in (before, after))
    just_now = was.bonus_status != column.bonus_status
    if column.bonus_status == "won":
        status = _("Bonus won: {points} points!", points=bonus.points) if just_now else _("It has its bonus.")
    elif column.bonus_status == "lost":
        status = (
            _("Bonus lost: {threshold} is out of reach.", threshold=bonus.threshold)
            if just_now
            else _("It has no bonus.")
        )
    else:
        status = _("The bonus needs {points} more.", points=bonus.needed(column.groundplay))
    line = _(
        "Column {column}: balance {balance}.", column=number, balance=mark(column.balance) if column.balance else "0"
    )
    return f"{after.by_seat[seat].name + ', ' if with_name else ''}{line} {status}"


def totals_line(before: GameState, after: GameState) -> str:
    """The totals of those whose boxes changed."""
    changed = (
        new for old, new in zip(before.by_seat, after.by_seat, strict=False)
        if (old.card.boxes, old.recorded) != (new.card.boxes, new.recorded)
    )  # fmt: skip
    return " ".join(_("{name} has {total}.", name=player.name, total=player.total) for player in changed)

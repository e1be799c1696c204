"""What the table wants to know after an entry, in about three lines."""

from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.entries import (
    Corrected,
    RepeatStated,
)
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.undoing import just_taken_back
from yatzy_cli.core.notation.describing import describe, value_in_words
from yatzy_cli.core.notation.values import mark


def change_lines(before: GameState, after: GameState) -> list[str]:
    """Return what was written where, and how that column's bonus stands."""
    undone = just_taken_back(after.game)
    entry = undone or after.game.entries[-1]
    said = describe(after, entry)
    remarks = []
    if isinstance(entry, Corrected) and (earlier := (after if undone else before).written.get(entry.box)):
        value = value_in_words(after, entry.box, earlier.points)
        remarks.append(_("It is {value} again.", value=value) if undone else _("It was {value}.", value=value))
    for was, now in zip(before.by_seat, after.by_seat, strict=False):
        gain = now.card.repeat_bonus - was.card.repeat_bonus
        if gain and not isinstance(entry, RepeatStated):
            remarks.append(_("Repeat bonus: {points}", points=mark(gain)))
        elif gain and not undone and was.card.repeat_bonus:
            remarks.append(_("It was {value}.", value=was.card.repeat_bonus))
    line = (_("Taken back: {entry}", entry=said) if undone else said) + (f". {' '.join(remarks)}" if remarks else "")
    touched = dict.fromkeys((box.seat, box.column) for box in entry.boxes if after.rules.field(box.field).pattern.face)
    columns = (_column_line(before, after, seat, column, len(touched) > 1) for seat, column in touched)
    return [line, *filter(None, columns)]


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
    elif not after.rules.variant.marks:
        status = _("The bonus needs {points} more.", points=bonus.needed(column.groundplay))
    elif (lacking := bonus.threshold - sum(map(after.rules.par, after.rules.groundplay)) - column.balance) > 0:
        status = _("The bonus needs {mark} from the other boxes.", mark=mark(lacking))
    else:
        status = _("It is on course for the bonus.")
    if after.rules.variant.marks:
        stands = _("balance {balance}", balance=mark(column.balance) if column.balance else "0")
    else:
        stands = _("sum {points}", points=column.groundplay)
    where = _("Column {column}", column=number) if after.rules.columns > 1 else _("Upper boxes")
    return f"{after.by_seat[seat].name + ', ' if with_name else ''}{where}: {stands}. {status}"


def totals_line(before: GameState, after: GameState) -> str:
    """Return the totals of those whose boxes changed."""
    changed = (
        new for old, new in zip(before.by_seat, after.by_seat, strict=False)
        if (old.card, old.recorded) != (new.card, new.recorded)
    )  # fmt: skip
    return " ".join(_("{name} has {total}.", name=player.name, total=player.total) for player in changed)

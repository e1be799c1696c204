"""Say what the table wants to know after an entry, in about three lines.

`before` and `after` are the game on each side of the entry. The "groundplay" is the upper section, and its "balance"
is how far its boxes are over or under their "par". The "repeat bonus" is paid for each extra Yatzy.
"""

from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.entries import Corrected, Entry, RepeatStated
from yatzy_cli.core.game.scorecard import Column
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.undoing import just_taken_back
from yatzy_cli.core.notation.describing import describe, value_in_words
from yatzy_cli.core.notation.values import mark
from yatzy_cli.core.rules.ruleset import Rules


def change_lines(before: GameState, after: GameState) -> list[str]:
    """Return what was written where, and then how the bonus stands in each column whose groundplay it touched."""
    undone = just_taken_back(after.game)
    entry = undone or after.game.entries[-1]
    line = describe(after, entry)
    if undone:
        line = _("Taken back: {entry}", entry=line)
    if remarks := _remarks(before, after, entry, is_undone=bool(undone)):
        line += ". " + " ".join(remarks)
    lines = [line]
    if after.rules.bonus.points:
        lines += _bonus_lines(before, after, entry)
    return lines


def _remarks(before: GameState, after: GameState, entry: Entry, *, is_undone: bool) -> list[str]:
    """Return sentences about what a corrected box held without the correction, and about changed repeat bonuses."""
    remarks = []
    if isinstance(entry, Corrected):
        uncorrected = after if is_undone else before
        if earlier := uncorrected.written.get(entry.box):
            value = value_in_words(after, entry.box, earlier.points)
            if is_undone:
                remarks.append(_("It is {value} again.", value=value))
            else:
                remarks.append(_("It was {value}.", value=value))
    for old, new in zip(before.by_seat, after.by_seat, strict=False):
        gain = new.card.repeat_bonus - old.card.repeat_bonus
        if not gain:
            continue
        if not isinstance(entry, RepeatStated):
            remarks.append(_("Repeat bonus: {points}", points=mark(gain)))
        elif old.card.repeat_bonus and not is_undone:
            remarks.append(_("It was {value}.", value=old.card.repeat_bonus))
    return remarks


def _bonus_lines(before: GameState, after: GameState, entry: Entry) -> list[str]:
    """Return a line for each column whose groundplay the entry touched. If there are several, each names its player."""
    rules = after.rules
    upper_boxes = [box for box in entry.boxes if rules.field(box.field).pattern.face]
    touched = dict.fromkeys((box.seat, box.column) for box in upper_boxes)
    lines = []
    for seat, number in touched:
        player = after.by_seat[seat]
        old = before.by_seat[seat].card.columns[number - 1]
        new = player.card.columns[number - 1]
        where = _("Column {column}", column=number) if rules.columns > 1 else _("Upper boxes")
        if len(touched) > 1:
            where = f"{player.name}, {where}"
        status = _bonus_status(rules, new, is_news=old.bonus_status != new.bonus_status)
        lines.append(f"{where}: {_groundplay_text(rules, new)}. {status}")
    return lines


def _groundplay_text(rules: Rules, column: Column) -> str:
    """Return the groundplay's balance, or its sum if the rules write it as points."""
    if not rules.variant.marks:
        return _("sum {points}", points=column.groundplay)
    balance = mark(column.balance) if column.balance else "0"
    return _("balance {balance}", balance=balance)


def _bonus_status(rules: Rules, column: Column, *, is_news: bool) -> str:
    """Say how the column's bonus stands. It is news if this entry won or lost it."""
    bonus = rules.bonus
    if column.bonus_status == "won":
        if is_news:
            return _("Bonus won: {points} points!", points=bonus.points)
        return _("It has its bonus.")
    if column.bonus_status == "lost":
        if is_news:
            return _("Bonus lost: {threshold} is out of reach.", threshold=bonus.threshold)
        return _("It has no bonus.")
    if not rules.variant.marks:
        return _("The bonus needs {points} more.", points=bonus.needed(column.groundplay))
    par = sum(rules.par(field) for field in rules.groundplay)
    lacking = bonus.threshold - par - column.balance
    if lacking > 0:
        return _("The bonus needs {mark} from the other boxes.", mark=mark(lacking))
    return _("It is on course for the bonus.")


def totals_line(before: GameState, after: GameState) -> str:
    """Return the totals of those whose boxes changed."""
    sentences = []
    for old, new in zip(before.by_seat, after.by_seat, strict=False):
        if old.card != new.card or old.recorded != new.recorded:
            sentences.append(_("{name} has {total}.", name=new.name, total=new.total))
    return " ".join(sentences)

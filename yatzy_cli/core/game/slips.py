"""This module spots results, dates and rules that are allowed, but are more likely slips.

A doubt is a question that the user must answer before anything is saved. It is only made here, and the caller asks it.
The groundplay is the upper section, in which a checkmark is par, and the balance is the distance from par.
"""

import contextlib
import datetime
from collections import Counter
from collections.abc import Iterable, Mapping

from yatzy_cli.base.doubts import Answer, Doubt
from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.game.totals import highest_column
from yatzy_cli.core.history import id_from
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.ruleset import Rules

_OLDEST_LIKELY = datetime.date(1950, 1, 1)
_LOW_TOTALS_TO_BE_USUAL = 3
Sheet = Mapping[str, tuple[int, ...]]  # Each name has its column totals, or its total alone.


def is_unlikely_date(date: datetime.date | None, today: datetime.date) -> bool:
    return date is not None and not _OLDEST_LIKELY <= date <= today


def unlikely_date(date: datetime.date, today: datetime.date) -> Doubt | None:
    """Return a doubt for a date in the future or very long ago, and else None. `today` is the calendar's.

    The doubt offers another answer: the same day and month, in the latest year in which that is not in the future.
    """
    if not is_unlikely_date(date, today):
        return None
    if date > today:
        message = _("{date} is in the future.", date=day(date))
    else:
        message = _("{date} is very long ago.", date=day(date))
    alternatives = []
    with contextlib.suppress(ValueError):  # That year has no 29 February.
        has_been = (date.month, date.day) <= (today.month, today.day)
        latest = date.replace(year=today.year if has_been else today.year - 1)
        alternatives.append(Answer(latest.isoformat(), _("It was {date}", date=day(latest))))
    return Doubt("unlikely_date", date.isoformat(), message, _("{date} is right", date=day(date)), alternatives)


def _is_like_a_column(rules: Rules, total: int) -> bool:
    """Tell whether a total is so low that it is more likely one column of the game."""
    return total <= highest_column(rules) * (rules.columns - 1) // 2


def usually_low(rules: Rules, games: Iterable[Summary]) -> set[Ref]:
    """Return the players who have had several totals under these rules that look like one column."""
    low_totals: Counter[Ref] = Counter()
    for game in games:
        if game.finished and not game.deleted and game.rules == rules:
            for result in game.stayed:
                if _is_like_a_column(rules, result.total):
                    low_totals[result.player] += 1
    return {player for player, count in low_totals.items() if count >= _LOW_TOTALS_TO_BE_USUAL}


def unlikely_score(rules: Rules, sheet: Sheet, *, may_change_rules: bool = False) -> Doubt | None:
    """Return one doubt for all the very low totals and columns on a sheet, or None if it has none.

    With `may_change_rules`, the doubt may have the alternative that the game had one column.
    """
    highest = highest_column(rules)
    very_low = highest // 8  # A digit that is left out takes a column to about a tenth.
    low_totals = {}
    low_columns = {}
    for name, numbers in sheet.items():
        is_total_alone = len(numbers) < rules.columns
        if is_total_alone:
            if _is_like_a_column(rules, numbers[0]):
                low_totals[name] = numbers[0]
        elif min(numbers) < very_low:
            low_columns[name] = min(numbers)
    lines = []
    if low_totals:
        line = plural(
            "{totals} looks like one column of {columns}.",
            "{totals} each look like one column of {columns}.",
            len(low_totals),
            totals=listed(f"{name} {total}" for name, total in low_totals.items()),
            columns=rules.columns,
        )
        lines.append(line)
    for name, points in low_columns.items():
        lines.append(_("{name}'s column of {points} is very low.", name=name, points=points))
    if not lines:
        return None
    alternatives = []
    fits_one_column = len(low_totals) == len(sheet) and max(low_totals.values()) <= highest
    if may_change_rules and fits_one_column:
        alternatives.append(Answer("1", _("The game had one column")))
    subject = id_from(low_totals, low_columns)
    return Doubt("unlikely_score", subject, "\n".join(lines), _("The sheet says so"), alternatives)


def same_sheet(state: GameState, games: Iterable[Summary]) -> Doubt | None:
    """Return a doubt if one of the games has this one's date, players and totals."""
    totals = {player.ref: player.total for player in state.players if not player.left}
    for game in games:
        is_rival = game.date == state.game.date and game.id != state.game.id and game.finished and not game.deleted
        if is_rival and totals and totals == {result.player: result.total for result in game.stayed}:
            message = _("Game {game} has that date, those players and those totals already.", game=game.id)
            return Doubt("same_sheet", game.uid, message, _("It is another game"))
    return None


def table_waiting(table: Summary) -> Doubt:
    """Return the doubt for a result whose players are just those of a table that has no result yet.

    `table` is that table's game, in a tournament or on a club's night. The answer "fill" is the one that Enter gives.
    """
    event = table.table.tournament if table.table else table.league
    seating = table.table or table.drawn
    assert event and seating
    message = _(
        "These players are table {table} of {name} on {date}, which has no result. Is this its sheet?",
        table=seating.number,
        name=event.name,
        date=day(table.date),
    )
    fill = Answer("fill", _("Yes, it is that table's sheet"))
    return Doubt("table_waiting", table.uid, message, _("It is another game"), [fill], is_first_certain=True)


def table_waiting_without(table: Summary, missing: Ref) -> Doubt:
    """Return the doubt for a result that has all but one of the players of a club night's table with no result."""
    assert table.drawn
    message = _(
        "Table {table} on {date} has no result, and has these players and {name}. Is this its sheet?",
        table=table.drawn.number,
        date=day(table.date),
        name=missing.name,
    )
    fill = Answer("fill", _("Yes, and {name} has left", name=missing.name))
    return Doubt("table_waiting", table.uid, message, _("It is another game"), [fill])


def unlikely_rules(rules: Rules) -> list[str]:
    """Return a warning if a checkmark in every box does not just reach the bonus, and else an empty list."""
    par = sum(map(rules.par, rules.groundplay))
    if not rules.bonus.points or par == rules.bonus.threshold:
        return []
    return [
        _(
            "Under these rules a checkmark in every box is {par} points, but the bonus comes at {threshold}, "
            "so a balance of 0 does not show it. Check checkmark and bonus_threshold.",
            par=par,
            threshold=rules.bonus.threshold,
        )
    ]


def replacement_notices(player: Contestant, totals: tuple[int, ...]) -> list[str]:
    """Return notices of what the player loses when these totals from paper take the place of their scores."""
    if player.recorded == totals or not (player.recorded or player.card.filled):
        return []
    notices = [_("{name}'s earlier result of {total} is replaced.", name=player.name, total=player.total)]
    if not player.recorded:
        notices.append(
            plural(
                "{name}'s {count} box no longer counts.",
                "{name}'s {count} boxes no longer count.",
                player.card.filled,
                name=player.name,
            )
        )
    if len(totals) < len(player.column_totals):
        notices.append(
            _(
                "{name}'s columns ({columns}) are gone too.",
                name=player.name,
                columns=listed(player.column_totals),
            )
        )
    return notices

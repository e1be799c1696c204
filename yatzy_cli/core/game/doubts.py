"""What is legal but unlikely, and so gets a notice."""

import datetime
from collections.abc import Iterable

from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.game.totals import highest_column
from yatzy_cli.core.rules.ruleset import Rules

_OLDEST_LIKELY = datetime.date(1950, 1, 1)


def unlikely_dates(dates: Iterable[datetime.date | None], today: datetime.date) -> list[str]:
    known = sorted(set(filter(None, dates)))
    notices = []
    if future := [day(date) for date in known if date > today]:
        notices.append(
            plural(
                "{dates} is in the future. Check the date.",
                "{dates} are in the future. Check the dates.",
                len(future),
                dates=listed(future),
            )
        )
    if past := [day(date) for date in known if date < _OLDEST_LIKELY]:
        notices.append(
            plural(
                "{dates} is very long ago. Check the year.",
                "{dates} are very long ago. Check the years.",
                len(past),
                dates=listed(past),
            )
        )
    return notices


def unlikely_result(rules: Rules, name: str, totals: tuple[int, ...]) -> list[str]:
    best = highest_column(rules)
    if len(totals) < rules.columns:
        is_one_column = totals[0] <= best * (rules.columns - 1) // 2
        return (
            [
                _(
                    "{name}'s total of {points} looks like one column of {columns}. Check the sheet.",
                    name=name,
                    points=totals[0],
                    columns=rules.columns,
                )
            ]
            if is_one_column
            else []
        )
    # A digit that is left out takes a column to about a tenth.
    low = [points for points in totals if points < best // 8]
    return [_("{name}'s column of {points} is very low. Check the sheet.", name=name, points=low[0])] if low else []


def unlikely_rules(rules: Rules) -> list[str]:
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


def lost_column_contest(state: GameState) -> list[str]:
    """In a league, where some have their columns, and others a total alone."""
    stayed = [player for player in state.players if not player.left]
    alone = [player.name for player in stayed if not player.column_totals]
    if state.game.table or not state.league or not 0 < len(alone) < len(stayed):
        return []
    cause = _("With a total alone for {names}, this game has no contest for the highest column.", names=listed(alone))
    return [f"{cause} {_('That contest pays half of the league points.')}"]


def what_is_replaced(player: Contestant, totals: tuple[int, ...]) -> list[str]:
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
                "{name}'s columns ({columns}) are gone too, so the game has no contest for the highest column.",
                name=player.name,
                columns=listed(player.column_totals),
            )
        )
    return notices

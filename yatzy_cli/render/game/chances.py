"""Show everyone's chance of each prize: as it stands, and as it moved through a game.

A `contest` is 0 for the highest total and 1 for the highest column. A `Course` is how the chances moved, with a
"step" for each box that was filled. A chance is from 0 to 1.
"""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, decimal, listed, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.advice import Chances, Course, Forecast, Step, has_chances
from yatzy_cli.core.notation.turns import box_name
from yatzy_cli.core.notation.values import box_text
from yatzy_cli.render.text import pad, shorten, width

_BARS = "▁▂▃▄▅▆▇█"
_BARS_BETWEEN_NUMBERS = 10
_WIDTH_AROUND_BARS = 9  # The indent, the spaces and the final chance take this much of a chart's line.


def percent(chance: float, places: int = 0) -> str:
    """Return a chance as a percentage with so many decimals. Only what is certain is shown as 0% or 100%."""
    least = 10**-places
    if 0 < 100 * chance < least:
        return f"<{decimal(least, places)}%"
    if 100 - least < 100 * chance < 100:
        return f">{decimal(100 - least, places)}%"
    return f"{decimal(100 * chance, places)}%"


def prize_names() -> tuple[str, str]:
    return _("Highest total"), _("Highest column")


def prize_chances(chances: Chances) -> str:
    """Return both chances in words, or the bare percentage if there is no contest for the column."""
    total, column = chances
    if total is None:
        return ""
    if column is None:
        return percent(total)
    return _("total {total}, column {column}", total=percent(total), column=percent(column))


def forecast_rows(forecast: Forecast) -> dict[str, dict[int, str]]:
    """Return the forecast's figures by label, and then by seat. The totals come before the chances."""
    totals = {seat: f"{total:.0f}" for seat, total in forecast.totals.items()}
    rows = {_("Forecast"): totals}
    for contest, label in enumerate((_("Wins total"), _("Wins column"))):
        row = {}
        for seat, chances in forecast.chances.items():
            chance = chances[contest]
            if chance is not None:
                row[seat] = percent(chance)
        if row:
            rows[label] = row
    return rows


def forecast_lines(forecast: Forecast) -> list[str]:
    """Return a line for each row of the forecast. The chances come first, since the screen shows two at a time."""
    lines = []
    for label, by_seat in forecast_rows(forecast).items():
        figures = " · ".join(f"{player.name} {by_seat[player.seat]}" for player in forecast.state.players)
        lines.append(f"{label}: {figures}")
    totals, *chances = lines
    return [*chances, totals]


def forecast_json(forecast: Forecast, seat: int) -> Document:
    win_total, win_column = forecast.chances[seat]
    return {"forecast": round(forecast.totals[seat], 6), "win_total": win_total, "win_column": win_column}


def deciding_turn_text(course: Course, contest: int) -> str:
    """Say which turn decided the contest, and what it did to the winners' chance. Return "" if none did."""
    decider = course.decider(contest)
    if not decider:
        return ""
    state = course.state
    turn, box, points = decider.step
    name = state.by_seat[box.seat].name
    place = box_name(state, box)
    if points:
        scored = box_text(state.rules, state.rules.field(box.field), points)
        when = _(
            "Decided in turn {turn}, when {name} got {points} in {box}.", turn=turn, name=name, points=scored, box=place
        )
    else:
        when = _("Decided in turn {turn}, when {name} struck {box}.", turn=turn, name=name, box=place)
    winners = [player.name for player in state.winners[contest]]
    change = plural(
        "The chance for {winners} went from {before} to {after}.",
        "The chance for {winners} together went from {before} to {after}.",
        len(winners),
        winners=listed(winners),
        before=percent(decider.before),
        after=percent(decider.after),
    )
    return f"{when} {change}"


def why_no_chart(course: Course) -> str:
    """Say why the chances are not charted. Return "" if they are, or if nobody would expect a chart."""
    if course.chances or len(course.players) < 2 or not has_chances(course.state.rules):
        return ""
    if course.state.game.origin or any(player.recorded for player in course.players):
        return _("The game came from paper, so its turns are not known, nor how the chances moved.")
    if any(player.card.filled for player in course.players):
        return _("There are too many players to chart.")
    return ""


def _axis(turns: Sequence[int]) -> str:
    """Return the line under the bars, which has the turn of every tenth bar."""
    axis = ""
    for position in range(0, len(turns), _BARS_BETWEEN_NUMBERS):
        axis = pad(axis, position) + str(turns[position])
    return axis


def _bar(chance: float) -> str:
    height = int(chance * len(_BARS))
    return _BARS[min(height, len(_BARS) - 1)]


def chart_lines(course: Course, contest: int, columns: int) -> list[str]:
    """Return a chart with a line of bars for each player. Turns are skipped, to fit in `columns` characters."""
    by_turn = course.by_turn(contest)
    longest_name = max(width(player.name) for player in course.players)
    name_width = min(columns // 4, longest_name)
    last_turn = len(by_turn[0]) - 1
    room = columns - name_width - _WIDTH_AROUND_BARS
    bar_count = max(2, min(last_turn + 1, room))
    turns = [round(position * last_turn / (bar_count - 1)) for position in range(bar_count)]

    lines = [_("{prize}: the chances, turn by turn", prize=prize_names()[contest])]
    for player, chances in zip(course.players, by_turn, strict=True):
        name = pad(shorten(player.name, name_width), name_width)
        bars = "".join(_bar(chances[turn]) for turn in turns)
        lines.append(f"  {name} {bars} {percent(chances[-1]):>4}")
    lines.append(" " * (name_width + 3) + _axis(turns))
    if decided := deciding_turn_text(course, contest):
        lines.append(decided)
    return lines


def course_json(course: Course) -> Document:
    """Return each step with the contestants' chances after it, and the step that decided each contest."""
    steps = []
    if course.chances:
        for number, step in enumerate(course.steps, 1):
            chances = {"win_total": _chances_after(course, 0, number), "win_column": _chances_after(course, 1, number)}
            steps.append(_step_json(course, step) | chances)
    return {
        "contestants": [player.name for player in course.players],
        "chances": steps,
        "decided": {"total": _decider_json(course, 0), "column": _decider_json(course, 1)},
    }


def _is_charted(course: Course, contest: int) -> bool:
    return contest < len(course.chances)


def _chances_after(course: Course, contest: int, step_count: int) -> list[float] | None:
    """Return each player's chance after so many steps, or None for a contest that is not charted."""
    if not _is_charted(course, contest):
        return None
    return [round(series[step_count], 6) for series in course.chances[contest]]


def _step_json(course: Course, step: Step) -> Document:
    turn, box, points = step
    player = course.state.by_seat[box.seat].name
    return {"turn": turn, "player": player, "field": box.field, "column": box.column, "points": points}


def _decider_json(course: Course, contest: int) -> Document | None:
    """Return the step that decided the contest, with the winners' chance before and after it.

    Return None if no step did, or if the contest's chances are not charted.
    """
    if not _is_charted(course, contest):
        return None
    decider = course.decider(contest)
    if not decider:
        return None
    return _step_json(course, decider.step) | {"before": round(decider.before, 6), "after": round(decider.after, 6)}

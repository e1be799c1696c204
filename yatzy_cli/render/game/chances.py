"""Everyone's chance of each prize: as it stands, and as it moved through a game."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, decimal, listed, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.advice import Chances, Course, Forecast, has_chances
from yatzy_cli.core.notation.turns import box_name
from yatzy_cli.core.notation.values import written
from yatzy_cli.render.text import pad, shorten, width

_BARS = "▁▂▃▄▅▆▇█"
_KEYS = ("win_total", "win_column")


def percent(chance: float, places: int = 0) -> str:
    """Only what is certain is shown as 0% or 100%."""
    least = 10**-places
    if 0 < 100 * chance < least:
        return f"<{decimal(least, places)}%"
    if 100 - least < 100 * chance < 100:
        return f">{decimal(100 - least, places)}%"
    return f"{decimal(100 * chance, places)}%"


def prize_names() -> tuple[str, str]:
    return _("Highest total"), _("Highest column")


def prize_chances(chances: Chances) -> str:
    total, column = (None if chance is None else percent(chance) for chance in chances)
    return _("total {total}, column {column}", total=total, column=column) if column else total or ""


def forecast_rows(forecast: Forecast) -> dict[str, dict[int, str]]:
    """Return the forecast's figures by label, and then by seat."""
    rows = {_("Forecast"): {seat: f"{total:.0f}" for seat, total in forecast.totals.items()}}
    for contest, label in enumerate((_("Wins total"), _("Wins column"))):
        chances = {seat: both[contest] for seat, both in forecast.chances.items()}
        if row := {seat: percent(chance) for seat, chance in chances.items() if chance is not None}:
            rows[label] = row
    return rows


def forecast_lines(forecast: Forecast) -> list[str]:
    """The chances come first, since the screen shows two lines at a time."""
    totals, *chances = (
        f"{label}: " + " · ".join(f"{player.name} {row[player.seat]}" for player in forecast.state.players)
        for label, row in forecast_rows(forecast).items()
    )
    return [*chances, totals]


def forecast_json(forecast: Forecast, seat: int) -> Document:
    return {"forecast": round(forecast.totals[seat], 6), **dict(zip(_KEYS, forecast.chances[seat], strict=True))}


def decided(course: Course, contest: int) -> str:
    if not (decider := course.decider(contest)):
        return ""
    state = course.state
    (turn, box, points) = decider.step
    field = state.rules.field(box.field)
    name = state.by_seat[box.seat].name
    place = box_name(state, box)
    if points:
        scored = written(state.rules, field, points)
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
    if course.chances or len(course.players) < 2 or not has_chances(course.state.rules):
        return ""
    if course.state.game.origin or any(player.recorded for player in course.players):
        return _("The game came from paper, so its turns are not known, nor how the chances moved.")
    return _("There are too many players to chart.") if any(player.card.filled for player in course.players) else ""


def _axis(turns: Sequence[int]) -> str:
    axis = ""
    for at, turn in enumerate(turns):
        if at % 10 == 0:
            axis = pad(axis, at) + str(turn)
    return axis


def chart_lines(course: Course, contest: int, columns: int) -> list[str]:
    by_turn = course.by_turn(contest)
    name_width = min(columns // 4, max(width(player.name) for player in course.players))
    last = len(by_turn[0]) - 1
    room = max(2, min(last + 1, columns - name_width - 9))
    turns = [round(at * last / (room - 1)) for at in range(room)]
    lines = [_("{prize}: the chances, turn by turn", prize=prize_names()[contest])]
    for player, chances in zip(course.players, by_turn, strict=True):
        bars = "".join(_BARS[min(len(_BARS) - 1, int(chances[turn] * len(_BARS)))] for turn in turns)
        lines.append(f"  {pad(shorten(player.name, name_width), name_width)} {bars} {percent(chances[-1]):>4}")
    return [*lines, " " * (name_width + 3) + _axis(turns), *filter(None, [decided(course, contest)])]


def course_json(course: Course) -> Document:
    def chances(at: int) -> Document:
        held = [[round(series[at], 6) for series in contest] for contest in course.chances]
        return dict(zip(_KEYS, [*held, None], strict=False))

    def step(at: int) -> Document:
        turn, box, points = course.steps[at]
        player = course.state.by_seat[box.seat].name
        return {"turn": turn, "player": player, "field": box.field, "column": box.column, "points": points}

    def decider(contest: int) -> Document | None:
        if contest < len(course.chances) and (found := course.decider(contest)):
            moved = {"before": round(found.before, 6), "after": round(found.after, 6)}
            return step(course.steps.index(found.step)) | moved
        return None

    return {
        "contestants": [player.name for player in course.players],
        "chances": [step(at) | chances(at + 1) for at in range(len(course.steps) if course.chances else 0)],
        "decided": {"total": decider(0), "column": decider(1)},
    }

"""How a league's points are given, in words and as JSON."""

from yatzy_cli.base.i18n import _, decimal, listed
from yatzy_cli.core.league.points import places_points
from yatzy_cli.core.league.scales import SHARE, Scale
from yatzy_cli.core.league.selection import Selection


def _way_in_words(way: str) -> str:
    if way == SHARE:
        return _("6, 4, 2 and 0 at a table of four, and 6, 3 and 0 at three")
    if not any(places_points(way)):
        return _("no points")
    figures = [decimal(float(part), len(part.partition(".")[2])) for part in way.split(",")]
    if len(figures) == 1:
        return _("{points} to its winner", points=figures[0])
    return listed(figures, len(figures))


def scale_line(scale: Scale) -> str:
    if scale == Scale():
        return _(
            "The total and the best column each give points: 6, 4, 2 and 0 at a table of four, and 6, 3 and 0 at three."
        )
    return _(
        "The total gives {total}. The best column gives {column}.",
        total=_way_in_words(scale.total),
        column=_way_in_words(scale.column),
    )


def _scales_used(chosen: Selection) -> dict[Scale, list[str]]:
    """Return the scales that the games were paid by, each with the labels of the seasons that have it."""
    dates = {game.date for game in chosen.games} or {chosen.period.since}
    used: dict[Scale, list[str]] = {}
    for season, scale in chosen.scales.by_season:
        if any(date and season.has(date) for date in dates):
            used.setdefault(scale, []).append(season.label)
    for date in dates:
        used.setdefault(chosen.scales.on(date), [])
    return used


def points_note(chosen: Selection, *, in_brief: bool = False) -> str:
    """Say how the points are given. In brief, nothing is said of the usual way."""
    used = _scales_used(chosen)
    if len(used) > 1:
        return " ".join(
            f"{listed(seasons) or _('Outside the seasons')}: {scale_line(scale)}" for scale, seasons in used.items()
        )
    (scale,) = used
    return "" if in_brief and scale == Scale() else scale_line(scale)


def way_json(way: str) -> str | list[float]:
    return way if way == SHARE else [float(points) for points in places_points(way)]

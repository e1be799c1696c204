"""Say how a league's points are given, in words and as JSON.

A "way" is how one contest pays: `SHARE`, by the share of the table that is beaten, or the points for each place, as in
"5,3,1". A `Scale` has a way for the total and one for the column, and `Scale()` is the usual one.
"""

from yatzy_cli.base.i18n import _, decimal, listed
from yatzy_cli.core.league.points import places_points
from yatzy_cli.core.league.scales import SHARE, Scale
from yatzy_cli.core.league.selection import Selection


def points_as_typed(points: str) -> str:
    """Return a number such as "1.50" with the language's decimal mark, and with as many decimals as it was typed."""
    _whole, _point, decimals = points.partition(".")
    return decimal(float(points), len(decimals))


def _way_in_words(way: str) -> str:
    if way == SHARE:
        return _("6, 4, 2 and 0 at a table of four, and 6, 3 and 0 at three")
    if not any(places_points(way)):
        return _("no points")
    figures = [points_as_typed(points) for points in way.split(",")]
    if len(figures) == 1:
        return _("{points} to its winner", points=figures[0])
    return listed(figures, most=len(figures))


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


def _scales_used(selection: Selection) -> dict[Scale, list[str]]:
    """Return the scales that the games were paid by, each with the labels of the seasons that have it."""
    dates = {game.date for game in selection.games} or {selection.period.since}
    used: dict[Scale, list[str]] = {}
    for season, scale in selection.scales.by_season:
        if any(date and season.has(date) for date in dates):
            used.setdefault(scale, []).append(season.label)
    for date in dates:
        used.setdefault(selection.scales.on(date), [])
    return used


def points_note(selection: Selection, *, in_brief: bool = False) -> str:
    """Say how the points are given. In brief, nothing is said of the usual way."""
    used = _scales_used(selection)
    if len(used) > 1:
        sentences = []
        for scale, seasons in used.items():
            when = listed(seasons) or _("Outside the seasons")
            sentences.append(f"{when}: {scale_line(scale)}")
        return " ".join(sentences)
    (scale,) = used
    if in_brief and scale == Scale():
        return ""
    return scale_line(scale)


def way_json(way: str) -> str | list[float]:
    """Return `SHARE` as it is, and any other way as the points for each place."""
    if way == SHARE:
        return way
    return [float(points) for points in places_points(way)]

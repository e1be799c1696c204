"""The standings of a series."""

from fractions import Fraction

from yatzy_cli.base.i18n import _, listed, plural
from yatzy_cli.core.tournament.series import Series
from yatzy_cli.render.league.table_report import heading
from yatzy_cli.render.report import Heading, Lines, Report, Table


def _number(points: Fraction | None) -> float | None:
    return None if points is None else round(float(points), 6)


def series_report(found: Series) -> Report:
    events = (Heading(name, key=f"event_{number}") for number, name in enumerate(found.names, 1))
    headings = [heading("place"), heading("player"), heading("points"), *events]
    table = Table(headings, [(row.place, row.player, row.points, *row.events) for row in found.rows], keep=2)
    notes = [
        _("Each tournament pays 100 × the share of its field beaten; a tie counts as half."),
        plural("Each player's best tournament counts.", "Each player's best {count} tournaments count.", found.best)
        if found.best
        else "",
        _("Equal points are ordered by the best single tournament."),
    ]
    rows = [
        row._asdict() | {"points": _number(row.points), "events": list(map(_number, row.events))} for row in found.rows
    ]
    document = {"kind": "series", "names": found.names, "best": found.best or None, "rows": rows}
    return Report(_("Standings: series"), listed(found.names, 20), [table, Lines(notes, "note")], document)

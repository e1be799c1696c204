"""Show the standings of a series: several tournaments, each of which pays points for a place in it."""

from yatzy_cli.base.i18n import _, listed, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.tournament.series import Series
from yatzy_cli.render.league.table_report import figure_json, heading
from yatzy_cli.render.report import Heading, Lines, Report, Table


def series_report(series: Series) -> Report:
    headings = [heading("place"), heading("player"), heading("points")]
    headings += [Heading(name, key=f"event_{number}") for number, name in enumerate(series.names, 1)]
    table = Table(headings, [(row.place, row.player, row.points, *row.events) for row in series.rows], keep=2)
    notes = [_("Each tournament pays 100 × the share of its field beaten; a tie counts as half.")]
    if best := series.best:
        notes.append(
            plural("Each player's best tournament counts.", "Each player's best {count} tournaments count.", best)
        )
    notes.append(_("Equal points are ordered by the best single tournament."))
    subtitle = listed(series.names, most=20)
    return Report(_("Standings: series"), subtitle, [table, Lines(notes, "note")], _series_json(series))


def _series_json(series: Series) -> Document:
    rows = []
    for row in series.rows:
        by_event = [figure_json(points) for points in row.events]
        rows.append({**row._asdict(), "points": figure_json(row.points), "events": by_event})
    return {"kind": "series", "names": series.names, "best": series.best or None, "rows": rows}

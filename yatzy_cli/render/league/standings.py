"""League standings as a report and as JSON."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from yatzy_cli.base.i18n import _, day, decimal, listed, plural, translatable
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.contests import shared_places
from yatzy_cli.core.league.seasons import Adjustment
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.core.league.standings import FIGURES, Standing
from yatzy_cli.render.report import Heading, Report, ReportTable, Value, words

_TITLES = {
    "games": translatable("Games"),
    "points": translatable("Points"),
    "points_per_game": translatable("Per game"),
    "total_wins": translatable("Total wins"),
    "column_wins": translatable("Column wins"),
    "total_sum": translatable("Sum"),
    "average_total": translatable("Average"),
    "best_total": translatable("Best total"),
    "best_column": translatable("Best column"),
}
_IN_A_PRIZE_TABLE = 5
_IN_PROSE = {
    "points": translatable("points"),
    "points_per_game": translatable("points per game"),
    "total_wins": translatable("wins of the total"),
    "column_wins": translatable("wins of the column"),
    "total_sum": translatable("sum of totals"),
    "average_total": translatable("average total"),
    "best_total": translatable("best total"),
    "best_column": translatable("best column"),
}


def heading(key: str) -> Heading:
    if key in ("place", "player"):
        return Heading("#", key=key) if key == "place" else words(_("Player"), key)
    return Heading(_(_TITLES[key]), decimals=2 if key == "points_per_game" else 1, key=key)


def order_in_prose(order: Sequence[str]) -> str:
    return ", ".join(_(_IN_PROSE[key]) for key in order)


def scope(chosen: Selection) -> str:
    """Which games a report rests on."""
    dates = [game.date for game in chosen.games if game.date]
    since, until = (chosen.period.since or min(dates, default=None), chosen.period.until or max(dates, default=None))
    days = " – ".join(dict.fromkeys(day(date) for date in (since, until) if date))
    if not (since and until):
        days = _("from {date}", date=days) if since else _("until {date}", date=days) if until else ""
    games = plural("{count} finished game", "{count} finished games", len(chosen.games))
    return " · ".join(
        filter(None, [chosen.season and chosen.season.label, games, days, chosen.rules.name if chosen.rules else ""])
    )


def left_out(chosen: Selection) -> str:
    if not chosen.left_out:
        return ""
    return plural(
        "{count} game under other rules is left out.", "{count} games under other rules are left out.", chosen.left_out
    )


def leaders(rows: Sequence[Standing], key: str) -> str:
    """Who has the most of something, and how much; nothing if nobody has any."""
    most = max((getattr(row, key) or 0 for row in rows), default=0)
    return f"{listed(row.player for row in rows if getattr(row, key) == most)}, {most}" if most else ""


def adjustment_line(each: Adjustment) -> str:
    points = "+" * (each.points[0] == "+") + decimal(float(each.points), len(each.points.partition(".")[2]))
    return _(
        "Adjustment: {name} {points}, {date} ({reason})",
        name=each.player.name,
        points=points,
        date=day(each.date),
        reason=each.reason,
    )


def _arrow(row: Standing) -> str:
    return "" if not row.moved else f"↑{row.moved}" if row.moved > 0 else f"↓{-row.moved}"


def _with_the_story(
    chosen: Selection, rows: Sequence[Standing], columns: Mapping[str, tuple[Heading, list[Value]]]
) -> list[tuple[Heading, list[Value]]]:
    """Who moved, and how far each is behind in what the table is ranked by."""
    shown, first = [], chosen.order[0]
    for key, (title, values) in columns.items():
        shown.append((title._replace(is_optional=key.startswith("best_") and key != first), values))
        if key == "player" and any(row.moved for row in rows):
            shown.append((Heading("±"), list(map(_arrow, rows))))
        if key == first and len(rows) > 1:
            gaps = ((getattr(rows[0], key) or 0) - (getattr(row, key) or 0) if row.place else 0 for row in rows)
            shown.append((title._replace(title=_("Behind"), key="behind"), [gap or "" for gap in gaps]))
    return shown


def _prize_tables(rows: Sequence[Standing]) -> list[tuple[str, ReportTable]]:
    tables = []
    for title, wins, best in (
        (_("Highest total"), "total_wins", "best_total"),
        (_("Highest column"), "column_wins", "best_column"),
    ):
        winners = sorted(
            ((getattr(row, wins), getattr(row, best), row.player) for row in rows if getattr(row, wins)),
            key=lambda each: each[:2],
            reverse=True,
        )
        places = shared_places([count for count, _best, _name in winners])
        lines = [(place, name, count, score) for place, (count, score, name) in zip(places, winners, strict=True)]
        if lines:
            tables.append(
                (
                    title,
                    ReportTable(
                        [heading("place"), heading("player"), Heading(_("Wins")), Heading(_("Best"))],
                        [line for line in lines if line[0] <= _IN_A_PRIZE_TABLE][: 2 * _IN_A_PRIZE_TABLE],
                        keep=2,
                    ),
                )
            )
    return tables


def short_table(rows: Sequence[Standing]) -> ReportTable:
    """Narrow enough for a phone."""
    headings = [heading("place"), heading("player"), heading("games"), heading("points"), Heading("±")]
    return ReportTable(headings, [(row.place, row.player, row.games, row.points, _arrow(row)) for row in rows], keep=2)


def league_report(chosen: Selection, rows: Sequence[Standing], *, every_column: bool = False) -> Report:
    optional = {"points_per_game", "total_sum"}
    if chosen.rules and chosen.rules.columns == 1:
        optional |= {"column_wins", "best_column"}
    hidden = set() if every_column else optional - (set(chosen.order) - {"best_column"})
    columns = {key: (heading(key), [getattr(row, key) for row in rows]) for key in FIGURES if key not in hidden}
    if every_column:
        columns |= {
            key: (Heading("", key=key), [getattr(row, key) for row in rows]) for key in Standing._fields[len(FIGURES) :]
        }
    shown = list(columns.values()) if every_column else _with_the_story(chosen, rows, columns)
    table = ReportTable(
        [title for title, _values in shown], list(zip(*(values for _title, values in shown), strict=True)), keep=2
    )
    total, column = leaders(rows, "total_wins"), leaders(rows, "column_wins")
    leading = [
        total and _("Most wins of the total: {who}", who=total),
        column and _("Most wins of the column: {who}", who=column),
    ]
    notes = [
        _("Each contest, total and column, pays 6 × the share of opponents beaten; a tie counts as half."),
        _("Ranked by {order}. Players still equal share the place.", order=order_in_prose(chosen.order)),
        plural("A place takes at least {count} game.", "A place takes at least {count} games.", chosen.min_games)
        if chosen.min_games
        else "",
        plural(
            "The points are those of each player's best game.",
            "The points are those of each player's best {count} games.",
            chosen.best,
        )
        if chosen.best
        else "",
    ]
    notes = [
        " ".join(filter(None, notes))
        if rows
        else _("There are no finished games here yet. Play one, or enter one with yatzy record."),
        left_out(chosen),
        *(adjustment_line(each) for each in chosen.adjustments),
    ]
    title = _("Standings: {name}", name=chosen.league) if chosen.league else _("Standings: all games")
    return Report(
        title, scope(chosen), table, list(filter(None, leading)), list(filter(None, notes)), more=_prize_tables(rows)
    )


def row_json(row: Standing, keys: Sequence[str] = FIGURES) -> Document:
    values = ((key, getattr(row, key)) for key in keys)
    return {key: round(float(value), 6) if isinstance(value, Fraction) else value for key, value in values}


def adjustment_json(each: Adjustment) -> Document:
    return {
        "player": each.player.name,
        "points": float(each.points),
        "reason": each.reason,
        "date": each.date.isoformat(),
    }


def selection_json(chosen: Selection) -> Document:
    return {"games": len(chosen.games), "rules": chosen.rules and chosen.rules.name, "left_out": chosen.left_out}


def league_json(chosen: Selection, rows: Sequence[Standing]) -> Document:
    return {
        "kind": "league" if chosen.league else "all",
        "name": chosen.league,
        **selection_json(chosen),
        "rank_by": chosen.order,
        "min_games": chosen.min_games,
        "season": chosen.season and chosen.season.label,
        "best": chosen.best or None,
        "rows": [row_json(row, Standing._fields) for row in rows],
        "adjustments": list(map(adjustment_json, chosen.adjustments)),
    }

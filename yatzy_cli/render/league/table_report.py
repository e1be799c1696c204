"""League standings as a report and as JSON."""

import datetime
from collections.abc import Iterable, Sequence
from fractions import Fraction

from yatzy_cli.base.i18n import _, day, decimal, listed, plural, translatable
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.contests import shared_places
from yatzy_cli.core.league.league_table import FIGURES, Standing
from yatzy_cli.core.league.roster import DEFAULT_ORDER
from yatzy_cli.core.league.seasons import Adjustment
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.core.league.yearbook import LeagueStandings
from yatzy_cli.render.league.points import points_note
from yatzy_cli.render.report import Chart, Heading, Lines, Report, Section, SideBySide, Table, TableColumn, text_heading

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
        return Heading("#", key=key) if key == "place" else text_heading(_("Player"), key)
    return Heading(_(_TITLES[key]), decimals=2 if key == "points_per_game" else 1, key=key)


def order_in_prose(order: Sequence[str]) -> str:
    return ", ".join(_(_IN_PROSE[key]) for key in order)


def days_of(since: datetime.date | None, until: datetime.date | None) -> str:
    if since and until:
        return " – ".join(dict.fromkeys([day(since), day(until)]))
    if since:
        return _("from {date}", date=day(since))
    return _("until {date}", date=day(until)) if until else ""


def scope(chosen: Selection) -> str:
    """Return which games a report rests on."""
    dates = [game.date for game in chosen.games if game.date]
    days = days_of(chosen.period.since or min(dates, default=None), chosen.period.until or max(dates, default=None))
    games = plural("{count} finished game", "{count} finished games", len(chosen.games))
    return " · ".join(filter(None, [chosen.season and chosen.season.label, games, days, chosen.rules_title]))


def left_out(chosen: Selection, *, with_flags: bool = True) -> str:
    """Say how many games are left out. `with_flags` is for a command that can be given other rules."""
    if not chosen.left_out:
        return ""
    how_many = plural(
        "{count} game under other rules is left out.", "{count} games under other rules are left out.", chosen.left_out
    )
    if not (with_flags and chosen.other_rules):
        return how_many
    return f"{how_many} {_('To see others, add {flags}.', flags=chosen.other_rules)}"


def leaders(rows: Sequence[Standing], key: str) -> str:
    """Return who has the most of something, and how much; nothing if nobody has any."""
    most = max((getattr(row, key) or 0 for row in rows), default=0)
    return f"{listed(row.player for row in rows if getattr(row, key) == most)}, {most}" if most else ""


def adjustment_line(adjustment: Adjustment) -> str:
    points = "+" * (adjustment.points[0] == "+") + decimal(
        float(adjustment.points), len(adjustment.points.partition(".")[2])
    )
    return _(
        "Adjustment: {name} {points}, {date} ({reason})",
        name=adjustment.player.name,
        points=points,
        date=day(adjustment.date),
        reason=adjustment.reason,
    )


def _arrow(row: Standing) -> str:
    return "" if not row.moved else f"↑{row.moved}" if row.moved > 0 else f"↓{-row.moved}"


def _standings_table(chosen: Selection, rows: Sequence[Standing], for_phones: bool) -> Table:
    """Return the table, with who moved, and how far each is behind in what it is ranked by."""
    hidden = {"points_per_game", "total_sum"} - set(chosen.order)
    if chosen.rules and chosen.rules.columns == 1:
        hidden |= {"best_column"} | ({"column_wins"} - set(chosen.order))
    first = chosen.order[0]
    columns = list[TableColumn]()
    for key in (key for key in FIGURES if key not in hidden):
        values = [getattr(row, key) for row in rows]
        columns.append((heading(key)._replace(is_optional=key.startswith("best_") and key != first), values))
        if key == "player" and any(row.moved for row in rows):
            columns.append((Heading("±"), list(map(_arrow, rows))))
        if key == first and len(rows) > 1:
            gaps = (
                (values[0] or 0) - (value or 0) if row.place else 0 for row, value in zip(rows, values, strict=True)
            )
            columns.append((heading(key)._replace(title=_("Behind")), [gap or "" for gap in gaps]))
    deciding = [column for column in columns if column[0].key == first and for_phones]
    return Table.of_columns([*columns[:2], *deciding, *(column for column in columns[2:] if column not in deciding)])


def _prize_table(title: str, winners: Iterable[tuple[int, int | None, str]], places: int) -> Table:
    """Return a table of the winners, each with their wins, their best score and their name."""
    ranked = sorted((winner for winner in winners if winner[0]), key=lambda entry: entry[:2], reverse=True)
    placed = zip(shared_places([wins for wins, _best, _name in ranked]), ranked, strict=True)
    rows = [(place, name, wins, best) for place, (wins, best, name) in placed if place <= places]
    headings = [heading("place"), heading("player"), Heading(_("Wins")), Heading(_("Best"))]
    return Table(headings, rows[: 2 * places], title, keep=2)


def short_table(rows: Sequence[Standing]) -> Table:
    """Return a table that is narrow enough for a phone."""
    headings = [heading("place"), heading("player"), heading("games"), heading("points"), Heading("±")]
    return Table(headings, [(row.place, row.player, row.games, row.points, _arrow(row)) for row in rows], keep=2)


def no_games() -> str:
    return _("There are no finished games here yet. Play one, or enter one with yatzy record.")


def champion_line(names: Sequence[str]) -> str:
    return plural("Champion: {names}", "Champions: {names}", len(names), names=listed(names)) if names else ""


def _how_it_counts(chosen: Selection, *, in_brief: bool) -> str:
    """Say how the table is counted. In brief, that is only what differs from the usual."""
    notes = [points_note(chosen, in_brief=in_brief)]
    order = order_in_prose(chosen.order)
    if not in_brief:
        notes.append(_("Ranked by {order}. Players still equal share the place.", order=order))
    elif chosen.order != DEFAULT_ORDER:
        notes.append(_("Ranked by {order}.", order=order))
    if count := chosen.min_games:
        notes.append(plural("A place takes at least {count} game.", "A place takes at least {count} games.", count))
    if chosen.best:
        notes.append(
            plural(
                "The points are those of each player's best game.",
                "The points are those of each player's best {count} games.",
                chosen.best,
            )
        )
    return " ".join(filter(None, notes))


def league_report(standings: LeagueStandings, prize_places: int = 5, *, for_phones: bool = False) -> Report:
    """With no `prize_places` it is for a terminal, where the leaders must not scroll away."""
    chosen = standings.games
    rows = standings.rows
    total = leaders(rows, "total_wins")
    column = leaders(rows, "column_wins")
    prize_tables = [
        _prize_table(
            _("Most wins of the total"), ((row.total_wins, row.best_total, row.player) for row in rows), prize_places
        ),
        _prize_table(
            _("Most wins of the column"), ((row.column_wins, row.best_column, row.player) for row in rows), prize_places
        ),
    ]
    leading = [
        total and _("Most wins of the total: {who}", who=total),
        column and _("Most wins of the column: {who}", who=column),
    ]
    notes = [
        _how_it_counts(chosen, in_brief=not prize_places) if rows else no_games(),
        left_out(chosen),
        *map(adjustment_line, chosen.adjustments),
    ]
    champion = champion_line(standings.champions)
    table = _standings_table(chosen, rows, for_phones)
    sections: list[Section] = [Lines([champion], "leader"), table, SideBySide(prize_tables), Lines(notes, "note")]
    if not prize_places:
        sections = [table, Lines([champion, *leading, *notes])]
    if race := standings.race:
        series = {name: [float(points[at]) for _day, points in race.steps] for at, name in enumerate(race.names)}
        sections.append(
            Chart(
                _("The leaders' race: points behind the best of them"), [date for date, _points in race.steps], series
            )
        )
    document = {
        "kind": "league" if chosen.league else "all",
        "name": chosen.league,
        **selection_json(chosen),
        "rank_by": chosen.order,
        "min_games": chosen.min_games,
        "season": chosen.season and chosen.season.label,
        "best": chosen.best or None,
        "champions": standings.champions,
        "rows": [row_json(row, Standing._fields) for row in rows],
        "adjustments": list(map(adjustment_json, chosen.adjustments)),
    }
    title = _("Standings: {name}", name=chosen.league) if chosen.league else _("Standings: all games")
    return Report(title, scope(chosen), sections, document, Table.for_programs(Standing._fields, rows))


def row_json(row: Standing, keys: Sequence[str] = FIGURES) -> Document:
    values = ((key, getattr(row, key)) for key in keys)
    return {key: round(float(value), 6) if isinstance(value, Fraction) else value for key, value in values}


def adjustment_json(adjustment: Adjustment) -> Document:
    return {
        "player": adjustment.player.name,
        "points": float(adjustment.points),
        "reason": adjustment.reason,
        "date": adjustment.date.isoformat(),
    }


def selection_json(chosen: Selection) -> Document:
    return {"games": len(chosen.games), "rules": chosen.rules and chosen.rules.name, "left_out": chosen.left_out}

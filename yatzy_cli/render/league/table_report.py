"""Show a league's standings, as a report and as JSON.

A `Selection` is the games that a report rests on. A `Standing` is a player's row, and a `key` names one of its figures.
An "adjustment" is points that were given or taken by hand.
"""

import datetime
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from yatzy_cli.base.i18n import _, day, listed, plural, translatable
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.contests import shared_places
from yatzy_cli.core.league.league_table import FIGURES, Race, Standing
from yatzy_cli.core.league.roster import DEFAULT_ORDER
from yatzy_cli.core.league.seasons import Adjustment
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.core.league.yearbook import LeagueStandings
from yatzy_cli.render.league.points import points_as_typed, points_note
from yatzy_cli.render.report import (
    Chart,
    Heading,
    Lines,
    Report,
    Section,
    SideBySide,
    Table,
    TableColumn,
    Value,
    text_heading,
)
from yatzy_cli.render.text import join_with_dots, without_empty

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


class _Wins(NamedTuple):
    """How a player has done in one of the two contests."""

    player: str
    wins: int
    best: int | None


def heading(key: str) -> Heading:
    """Return the heading of the column for one of a standing's figures."""
    if key == "place":
        return Heading("#", key=key)
    if key == "player":
        return text_heading(_("Player"), key)
    decimals = 2 if key == "points_per_game" else 1
    return Heading(_(_TITLES[key]), decimals=decimals, key=key)


def order_in_prose(order: Sequence[str]) -> str:
    return ", ".join(_(_IN_PROSE[key]) for key in order)


def period_text(since: datetime.date | None, until: datetime.date | None) -> str:
    """Return a period in words: one day, two with a dash between, only one end, or "" if it has neither."""
    if since and until:
        return day(since) if since == until else f"{day(since)} – {day(until)}"
    if since:
        return _("from {date}", date=day(since))
    if until:
        return _("until {date}", date=day(until))
    return ""


def scope_line(selection: Selection) -> str:
    """Say which games a report rests on: their season, their number, their days and their rules."""
    dates = [game.date for game in selection.games if game.date]
    since = selection.period.since or min(dates, default=None)
    until = selection.period.until or max(dates, default=None)
    season = selection.season.label if selection.season else ""
    games = plural("{count} finished game", "{count} finished games", len(selection.games))
    return join_with_dots(season, games, period_text(since, until), selection.rules_title)


def left_out_note(selection: Selection, *, with_flags: bool = True) -> str:
    """Say how many games are left out, or return "". `with_flags` is for a command that can be given other rules."""
    if not selection.left_out:
        return ""
    how_many = plural(
        "{count} game under other rules is left out.",
        "{count} games under other rules are left out.",
        selection.left_out,
    )
    if not (with_flags and selection.other_rules):
        return how_many
    return f"{how_many} {_('To see others, add {flags}.', flags=selection.other_rules)}"


def leaders_text(rows: Sequence[Standing], key: str) -> str:
    """Return who has the most of a figure and how much, as in "Anna and Bo, 4", or "" if nobody has any."""
    most = max((getattr(row, key) or 0 for row in rows), default=0)
    if not most:
        return ""
    names = listed(row.player for row in rows if getattr(row, key) == most)
    return f"{names}, {most}"


def adjustment_line(adjustment: Adjustment) -> str:
    points = points_as_typed(adjustment.points)
    if adjustment.points.startswith("+"):
        points = f"+{points}"
    return _(
        "Adjustment: {name} {points}, {date} ({reason})",
        name=adjustment.player.name,
        points=points,
        date=day(adjustment.date),
        reason=adjustment.reason,
    )


def _arrow(row: Standing) -> str:
    """Return how many places the player has moved, as in "↑2", or "" if none."""
    if not row.moved:
        return ""
    return f"↑{row.moved}" if row.moved > 0 else f"↓{-row.moved}"


def _keys_to_show(selection: Selection) -> list[str]:
    """Return the figures that get a column. Some get one only if the table is ranked by them."""
    only_if_ranked_by = {"points_per_game", "total_sum"}
    hidden = set()
    if selection.rules and selection.rules.columns == 1:
        only_if_ranked_by.add("column_wins")
        hidden.add("best_column")
    hidden |= only_if_ranked_by - set(selection.order)
    return [key for key in FIGURES if key not in hidden]


def _gaps_to_the_leader(rows: Sequence[Standing], key: str) -> list[Value]:
    """Return how far each is behind the first row in a figure. It is "" for who is level, or has no place."""
    leading = getattr(rows[0], key) or 0
    gaps: list[Value] = []
    for row in rows:
        gap = leading - (getattr(row, key) or 0)
        gaps.append(gap if gap and row.place else "")
    return gaps


def _standings_table(selection: Selection, rows: Sequence[Standing], for_phones: bool) -> Table:
    """Return the table, with who moved, and how far each is behind in what it is ranked by."""
    ranked_by = selection.order[0]
    columns: list[TableColumn] = []
    for key in _keys_to_show(selection):
        is_optional = key.startswith("best_") and key != ranked_by
        columns.append((heading(key)._replace(is_optional=is_optional), [getattr(row, key) for row in rows]))
        if key == "player" and any(row.moved for row in rows):
            columns.append((Heading("±"), [_arrow(row) for row in rows]))
        if key == ranked_by and len(rows) > 1:
            columns.append((heading(key)._replace(title=_("Behind")), _gaps_to_the_leader(rows, key)))
    if for_phones:  # A phone shows only the first columns, so what decides comes straight after the place and the name.
        place, player, *figures = columns
        deciding = [(title, values) for title, values in figures if title.key == ranked_by]
        others = [(title, values) for title, values in figures if title.key != ranked_by]
        columns = [place, player, *deciding, *others]
    return Table.of_columns(columns)


def _most_wins_tables(rows: Sequence[Standing], places: int) -> SideBySide:
    """Return who has won the total most often, beside who has won the column most often."""
    totals = [_Wins(row.player, row.total_wins, row.best_total) for row in rows]
    columns = [_Wins(row.player, row.column_wins, row.best_column) for row in rows]
    return SideBySide(
        [
            _most_wins_table(_("Most wins of the total"), totals, places),
            _most_wins_table(_("Most wins of the column"), columns, places),
        ]
    )


def _most_wins_table(title: str, players: Iterable[_Wins], places: int) -> Table:
    """Return so many places. Equal wins share a place, the best score first, in at most twice as many rows."""
    winners = [player for player in players if player.wins]
    winners.sort(key=lambda winner: (winner.wins, winner.best), reverse=True)
    winners_places = shared_places([winner.wins for winner in winners])
    rows = [
        (place, winner.player, winner.wins, winner.best)
        for place, winner in zip(winners_places, winners, strict=True)
        if place <= places
    ]
    headings = [heading("place"), heading("player"), Heading(_("Wins")), Heading(_("Best"))]
    return Table(headings, rows[: 2 * places], title, keep=2)


def _most_wins_lines(rows: Sequence[Standing]) -> list[str]:
    lines = []
    if of_the_total := leaders_text(rows, "total_wins"):
        lines.append(_("Most wins of the total: {who}", who=of_the_total))
    if of_the_column := leaders_text(rows, "column_wins"):
        lines.append(_("Most wins of the column: {who}", who=of_the_column))
    return lines


def short_table(rows: Sequence[Standing]) -> Table:
    """Return a table that is narrow enough for a phone."""
    headings = [heading("place"), heading("player"), heading("games"), heading("points"), Heading("±")]
    return Table(headings, [(row.place, row.player, row.games, row.points, _arrow(row)) for row in rows], keep=2)


def no_games_note() -> str:
    return _("There are no finished games here yet. Play one, or enter one with yatzy record.")


def champion_line(names: Sequence[str]) -> str:
    """Name the champions, or return "" if there are none."""
    if not names:
        return ""
    return plural("Champion: {names}", "Champions: {names}", len(names), names=listed(names))


def _how_it_counts(selection: Selection, *, in_brief: bool) -> str:
    """Say how the table is counted. In brief, that is only what differs from the usual."""
    notes = [points_note(selection, in_brief=in_brief)]
    order = order_in_prose(selection.order)
    if not in_brief:
        notes.append(_("Ranked by {order}. Players still equal share the place.", order=order))
    elif selection.order != DEFAULT_ORDER:
        notes.append(_("Ranked by {order}.", order=order))
    if count := selection.min_games:
        notes.append(plural("A place takes at least {count} game.", "A place takes at least {count} games.", count))
    if selection.best:
        notes.append(
            plural(
                "The points are those of each player's best game.",
                "The points are those of each player's best {count} games.",
                selection.best,
            )
        )
    return " ".join(without_empty(notes))


def league_report(standings: LeagueStandings, prize_places: int = 5, *, for_phones: bool = False) -> Report:
    """Return the standings, and under them so many places of those with most wins.

    With no `prize_places` it is for a terminal, where the leaders must not scroll away.
    """
    selection = standings.games
    rows = standings.rows
    is_for_a_terminal = not prize_places
    how_it_counts = _how_it_counts(selection, in_brief=is_for_a_terminal) if rows else no_games_note()
    notes = [how_it_counts, left_out_note(selection)]
    notes += [adjustment_line(adjustment) for adjustment in selection.adjustments]
    champion = champion_line(standings.champions)
    table = _standings_table(selection, rows, for_phones)
    sections: list[Section]
    if is_for_a_terminal:
        sections = [table, Lines([champion, *_most_wins_lines(rows), *notes])]
    else:
        sections = [Lines([champion], "leader"), table, _most_wins_tables(rows, prize_places), Lines(notes, "note")]
    if standings.race:
        sections.append(_race_chart(standings.race))
    title = _("Standings: {name}", name=selection.league) if selection.league else _("Standings: all games")
    data = Table.for_programs(Standing._fields, rows)
    return Report(title, scope_line(selection), sections, _standings_json(standings), data)


def _race_chart(race: Race) -> Chart:
    days = [date for date, _points in race.steps]
    series = {}
    for position, name in enumerate(race.names):
        series[name] = [float(points[position]) for _date, points in race.steps]
    return Chart(_("The leaders' race: points behind the best of them"), days, series)


def _standings_json(standings: LeagueStandings) -> Document:
    selection = standings.games
    return {
        "kind": "league" if selection.league else "all",
        "name": selection.league,
        **selection_json(selection),
        "rank_by": selection.order,
        "min_games": selection.min_games,
        "season": selection.season.label if selection.season else None,
        "best": selection.best or None,
        "champions": standings.champions,
        "rows": [row_json(row, Standing._fields) for row in standings.rows],
        "adjustments": [adjustment_json(adjustment) for adjustment in selection.adjustments],
    }


def row_json(row: Standing, keys: Sequence[str] = FIGURES) -> Document:
    return {key: figure_json(getattr(row, key)) for key in keys}


def figure_json(value: Value) -> Value:
    """Return a fraction as a number with six decimals, and anything else as it is."""
    if isinstance(value, Fraction):
        return round(float(value), 6)
    return value


def adjustment_json(adjustment: Adjustment) -> Document:
    return {
        "player": adjustment.player.name,
        "points": float(adjustment.points),
        "reason": adjustment.reason,
        "date": adjustment.date.isoformat(),
    }


def selection_json(selection: Selection) -> Document:
    rules = selection.rules.name if selection.rules else None
    return {"games": len(selection.games), "rules": rules, "left_out": selection.left_out}

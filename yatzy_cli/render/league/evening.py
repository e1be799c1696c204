"""Report on an evening, briefly enough for a chat, and on a league's seasons.

An `Evening` has the games `played` that day with their own table in `rows`, and the league's games `so_far` with
its `table` afterwards. A "feat" is a new record or a personal best.
"""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, day, decimal, listed, plural, translatable
from yatzy_cli.core.codec import to_document
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.summary import Result, Summary
from yatzy_cli.core.league.guests import Guests
from yatzy_cli.core.league.league_table import Standing
from yatzy_cli.core.league.yearbook import Evening, SeasonLine
from yatzy_cli.render.finale import personal_bests_line
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.league.points import points_note
from yatzy_cli.render.league.table_report import (
    adjustment_line,
    champion_line,
    leaders_text,
    left_out_note,
    row_json,
    short_table,
)
from yatzy_cli.render.report import Heading, Lines, Report, Section, Table, text_heading
from yatzy_cli.render.text import join_paragraphs, join_with_dots

_RECORD_SENTENCES = {
    "highest_total": translatable("New record for the total: {name} {value} (was {before})"),
    "highest_column": translatable("New record for the column: {name} {value} (was {before})"),
}


def _winners_text(game: Summary) -> str:
    """Return a text such as "total: Anna 812 · column: Bo 301", or "" if nobody has won."""
    total_winners, column_winners = game.winners
    parts = []
    if total_winners:
        parts.append(f"{_('total')}: {_names(total_winners)} {total_winners[0].total}")
    if column_winners:
        parts.append(f"{_('column')}: {_names(column_winners)} {max(column_winners[0].columns)}")
    return " · ".join(parts)


def _names(results: Sequence[Result]) -> str:
    return listed(result.player.name for result in results)


def _game_name(game: Summary, with_round: bool) -> str:
    """Name a game by its table if it was drawn, and otherwise by its number."""
    if not game.drawn:
        return _("Game {game}", game=game.id)
    table = _("Table {table}", table=game.drawn.number)
    if with_round:
        return f"{round_name(game.drawn.round, final=False)} · {table}"
    return table


def _totals_text(game: Summary, guests: Guests) -> str:
    """Return the name and total of everyone who stayed, the highest first."""
    totals = []
    for result in sorted(game.stayed, key=lambda result: -result.total):
        name = result.player.name
        if guests.in_game(result.player, game):
            name = _("{name} (guest)", name=name)
        totals.append(f"{name} {result.total}")
    return ", ".join(totals)


def _game_lines(evening: Evening) -> list[str]:
    """Return a line of totals for each game, followed by its winners and its note if it has them."""
    has_later_rounds = any(game.drawn and game.drawn.round > 1 for game in evening.played.games)
    lines = []
    for game in evening.played.games:
        lines.append(f"{_game_name(game, with_round=has_later_rounds)}: {_totals_text(game, evening.played.guests)}")
        if winners := _winners_text(game):
            lines.append(f"★ {winners}")
        if game.note:
            lines.append(game.note)
    return lines


def evening_title(evening: Evening) -> str:
    return join_with_dots(evening.played.league, day(evening.date))


def evening_bests(evening: Evening) -> list[str]:
    """Return the lines about who got most points, the highest scores of several games, and the feats."""
    rows = evening.rows
    lines = []
    most_points = max((row.points or 0 for row in rows), default=0)
    if most_points:
        names = listed(row.player for row in rows if row.points == most_points)
        if evening.played.league:
            lines.append(
                _("The evening's best: {names}, {points} league points", names=names, points=decimal(most_points))
            )
        else:
            lines.append(_("The evening's best: {names}", names=names))
    if len(evening.played.games) > 1:
        total = leaders_text(rows, "best_total")
        column = leaders_text(rows, "best_column")
        if total:
            lines.append(_("Highest total: {winners}", winners=total))
        if column and column != total:
            lines.append(_("Highest column: {winners}", winners=column))
    for feat in evening.feats:
        if feat.kind in _RECORD_SENTENCES:
            lines.append(_(_RECORD_SENTENCES[feat.kind], name=feat.player, value=feat.value, before=feat.before))
    if personal_bests := personal_bests_line(evening.feats):
        lines.append(personal_bests)
    return lines


def chat_text(evening: Evening) -> str:
    """Return the evening in lines that need no columns, since a chat has no fixed width of letters."""
    table = [f"{row.place or '–'}. {row.player} {decimal(row.points or 0)}" for row in evening.table]
    paragraphs = [
        [evening_title(evening)],
        _game_lines(evening),
        evening_bests(evening),
        [f"{afterwards_title(evening)}:", *table],
        [champion_line(evening.champions)],
        [points_note(evening.so_far, in_brief=True)],
    ]
    return join_paragraphs(paragraphs)


def afterwards_title(evening: Evening) -> str:
    if season := evening.so_far.season:
        return f"{_('The table afterwards')} ({season.label})"
    if evening.so_far.has_seasons:
        return f"{_('The table afterwards')} ({_('All seasons')})"
    return _("The table afterwards")


def evening_report(evening: Evening, games: Sequence[Document]) -> Report:
    """Return the evening's games and bests, and the table afterwards. `games` are those games as --json has them."""
    notes = [
        adjustment_line(adjustment) for adjustment in evening.so_far.adjustments if adjustment.date == evening.date
    ]
    notes.append(points_note(evening.so_far, in_brief=True))
    notes.append(left_out_note(evening.played, with_flags=False))
    subtitle = plural("{count} finished game", "{count} finished games", len(evening.played.games))
    sections: list[Section] = [
        Lines([*_game_lines(evening), *evening_bests(evening), f"{afterwards_title(evening)}:"]),
        short_table(evening.table),
        Lines([champion_line(evening.champions)], "leader"),
        Lines(notes, "note"),
    ]
    document = {
        "date": evening.date.isoformat(),
        "league": evening.played.league,
        "games": games,
        "rows": [row_json(row, Standing._fields) for row in evening.rows],
        "records": [feat._asdict() for feat in evening.feats],
        "table": [row_json(row, Standing._fields) for row in evening.table],
    }
    return Report(evening_title(evening), subtitle, sections, document)


def seasons_report(league: str, lines: Sequence[SeasonLine]) -> Report:
    headings = [
        text_heading(_("Season"), "label"),
        text_heading(_("From"), "since"),
        text_heading(_("Until"), "until"),
        Heading(_("Games"), key="games"),
        text_heading(_("Champion"), "champions"),
    ]
    rows = [
        (line.season.label, line.season.since, line.season.until, line.games, listed(line.champions)) for line in lines
    ]
    seasons = [
        {**to_document(line.season), "games": line.games, "champions": line.champions_at_its_end} for line in lines
    ]
    notes = [] if rows else [_("There are no seasons yet.")]
    sections: list[Section] = [Table(headings, rows), Lines(notes, "note")]
    return Report(_("Seasons: {name}", name=league), "", sections, {"league": league, "seasons": seasons})

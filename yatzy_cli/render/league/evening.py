"""An evening's report, short enough for a chat, and a league's seasons."""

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
    leaders,
    left_out,
    row_json,
    short_table,
)
from yatzy_cli.render.report import Heading, Lines, Report, Section, Table, text_heading

_FEATS = {
    "highest_total": translatable("New record for the total: {name} {value} (was {before})"),
    "highest_column": translatable("New record for the column: {name} {value} (was {before})"),
}


def _prizes(game: Summary) -> str:
    total_winners, column_winners = game.winners
    parts = []
    if total_winners:
        parts.append(f"{_('total')}: {_names(total_winners)} {total_winners[0].total}")
    if column_winners:
        parts.append(f"{_('column')}: {_names(column_winners)} {max(column_winners[0].columns)}")
    return " · ".join(parts)


def _names(results: Sequence[Result]) -> str:
    return listed(result.player.name for result in results)


def _game_lines(game: Summary, guests: Guests) -> list[str]:
    def shown(result: Result) -> str:
        name = result.player.name
        if guests.in_game(result.player, game):
            name = _("{name} (guest)", name=name)
        return f"{name} {result.total}"

    totals = ", ".join(map(shown, sorted(game.stayed, key=lambda result: -result.total)))
    prizes = _prizes(game)
    name = _("Table {table}", table=game.drawn.number) if game.drawn else _("Game {game}", game=game.id)
    if game.drawn and game.drawn.round > 1:
        name = f"{round_name(game.drawn.round, False)} · {name}"
    return list(filter(None, [f"{name}: {totals}", prizes and f"★ {prizes}", game.note]))


def evening_title(evening: Evening) -> str:
    return " · ".join(filter(None, [evening.played.league, day(evening.date)]))


def evening_bests(evening: Evening) -> list[str]:
    rows = evening.rows
    total = leaders(rows, "best_total")
    column = leaders(rows, "best_column")
    most = max((row.points or 0 for row in rows), default=0)
    names = listed(row.player for row in rows if row.points == most)
    if evening.played.league:
        best = _("The evening's best: {names}, {points} league points", names=names, points=decimal(most))
    else:
        best = _("The evening's best: {names}", names=names)
    lines = [
        most and best,
        len(evening.played.games) > 1 and total and _("Highest total: {winners}", winners=total),
        len(evening.played.games) > 1 and column != total and column and _("Highest column: {winners}", winners=column),
        *(
            _(_FEATS[feat.kind], name=feat.player, value=feat.value, before=feat.before)
            for feat in evening.feats
            if feat.kind in _FEATS
        ),
    ]
    return [line for line in lines if isinstance(line, str) and line] + personal_bests_line(evening.feats)


def chat_text(evening: Evening) -> str:
    """Return the evening in lines that need no columns, since a chat has no fixed width of letters."""
    games = [line for game in evening.played.games for line in _game_lines(game, evening.played.guests)]
    table = [f"{row.place or '–'}. {row.player} {decimal(row.points or 0)}" for row in evening.table]
    paragraphs = [
        [evening_title(evening)],
        games,
        evening_bests(evening),
        [f"{afterwards_title(evening)}:", *table],
        [champion_line(evening.champions)],
        [points_note(evening.so_far, in_brief=True)],
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if any(lines))


def afterwards_title(evening: Evening) -> str:
    if season := evening.so_far.season:
        return f"{_('The table afterwards')} ({season.label})"
    if evening.so_far.has_seasons:
        return f"{_('The table afterwards')} ({_('All seasons')})"
    return _("The table afterwards")


def evening_report(evening: Evening, games: Sequence[Document]) -> Report:
    """`games` are the evening's, as --json has them."""
    told = [line for game in evening.played.games for line in _game_lines(game, evening.played.guests)]
    afterwards = f"{afterwards_title(evening)}:"
    notes = [
        *map(
            adjustment_line,
            (adjustment for adjustment in evening.so_far.adjustments if adjustment.date == evening.date),
        ),
        points_note(evening.so_far, in_brief=True),
        left_out(evening.played, with_flags=False),
    ]
    subtitle = plural("{count} finished game", "{count} finished games", len(evening.played.games))
    sections: list[Section] = [
        Lines([*told, *evening_bests(evening), afterwards]),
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
        (season.label, season.since, season.until, games, listed(champions))
        for season, games, _rows, champions in lines
    ]
    seasons = [
        {**to_document(line.season), "games": line.games, "champions": line.champions_at_its_end} for line in lines
    ]
    sections: list[Section] = [Table(headings, rows), Lines([] if rows else [_("There are no seasons yet.")], "note")]
    return Report(_("Seasons: {name}", name=league), "", sections, {"league": league, "seasons": seasons})

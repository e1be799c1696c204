"""Lists of games."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, day
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.standings import scores_in
from yatzy_cli.render.report import Heading, ReportTable, Value, table_text, words

_NAMED = 8


def _winners(game: Summary) -> list[list[str]]:
    """Of the total, and of the column."""
    stayed = game.stayed if game.finished else []
    return [
        [each.player.name for each, score in zip(stayed, scores, strict=False) if score == best]
        for scores in scores_in(stayed)
        for best in [max(scores, default=0)]
    ]


def _results(game: Summary) -> str:
    total, column = _winners(game)
    marks = {r.player.name: "*" * (r.player.name in total) + "^" * (r.player.name in column) for r in game.results}
    results = [f"{r.player.name} {_('(left)') if r.left else r.total}{marks[r.player.name]}" for r in game.results]
    if len(results) > _NAMED:
        results[_NAMED - 1 :] = [_("{count} more", count=len(results) - _NAMED + 1)]
    return (
        ", ".join(results)
        + ("" if game.finished else " " + _("(not finished)"))
        + (f" · {game.note}" if game.note else "")
    )


def games_text(games: Sequence[Summary], columns: int) -> str:
    headings = [Heading(_("Game")), words(_("Date")), words(_("League")), words(_("Players"))]
    events = [game.league or (game.table and game.table.tournament) for game in games]
    rows: list[list[Value]] = [
        [game.id, day(game.date), event.name if event else "", _results(game)]
        for game, event in zip(games, events, strict=True)
    ]
    if not any(events):
        headings, rows = [*headings[:2], headings[3]], [[*row[:2], row[3]] for row in rows]
    key = [_("* won the total, and ^ the column.")] if any(game.finished for game in games) else []
    return "\n\n".join([table_text(ReportTable(headings, rows), columns), *key])


def summary_json(game: Summary) -> Document:
    return {
        "id": game.id,
        "date": game.date and game.date.isoformat(),
        "rules": game.rules.name,
        "league": game.league and game.league.name,
        "tournament": game.table and game.table.tournament.name,
        "finished": game.finished,
        "note": game.note,
        "winners": dict(zip(("total", "column"), _winners(game), strict=True)),
        "players": [
            {"name": result.player.name, "total": result.total, "left": result.left} for result in game.results
        ],
    }

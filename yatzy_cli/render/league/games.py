"""Lists of games."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, day
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.render.report import Heading, ReportTable, Value, table_text, words

_NAMED = 8


def _results(game: Summary) -> str:
    results = [f"{r.player.name} {_('(left)') if r.left else r.total}" for r in game.results]
    if len(results) > _NAMED:
        results[_NAMED - 1 :] = [_("{count} more", count=len(results) - _NAMED + 1)]
    return ", ".join(results) + ("" if game.finished else " " + _("(not finished)"))


def games_text(games: Sequence[Summary], columns: int) -> str:
    headings = [Heading(_("Game")), words(_("Date")), words(_("League")), words(_("Players"))]
    events = [game.league or (game.table and game.table.tournament) for game in games]
    rows: list[list[Value]] = [
        [game.id, day(game.date), event.name if event else "", _results(game)]
        for game, event in zip(games, events, strict=True)
    ]
    if not any(events):
        headings, rows = [*headings[:2], headings[3]], [[*row[:2], row[3]] for row in rows]
    return table_text(ReportTable(headings, rows), columns)


def summary_json(game: Summary) -> Document:
    return {
        "id": game.id,
        "date": game.date and game.date.isoformat(),
        "rules": game.rules.name,
        "league": game.league and game.league.name,
        "tournament": game.table and game.table.tournament.name,
        "finished": game.finished,
        "players": [
            {"name": result.player.name, "total": result.total, "left": result.left} for result in game.results
        ],
    }

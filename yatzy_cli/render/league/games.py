"""Lists of games."""

from collections.abc import Iterator, Sequence

from yatzy_cli.base.i18n import _, day
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.summary import Result, Summary
from yatzy_cli.render.game.scoreboard import absence
from yatzy_cli.render.report import Heading, Lines, Report, Section, Table, Value, text_heading

_NAMED = 8
_DATA_KEYS = (
    "date",
    "game",
    "player",
    "total",
    "won_total",
    "won_column",
    "left",
    "finished",
    "league",
    "tournament",
    "rules",
    "note",
)


def _winners(game: Summary) -> list[list[str]]:
    """Return the names of those who won the total, and of those who won the column."""
    return [[result.player.name for result in winners] for winners in game.winners]


def _total(result: Result) -> str:
    return f"({absence(result.total > 0)})" if result.left else str(result.total)


def _results(game: Summary) -> str:
    total, column = _winners(game)
    marks = {r.player.name: "*" * (r.player.name in total) + "^" * (r.player.name in column) for r in game.results}
    results = [f"{r.player.name} {_total(r)}{marks[r.player.name]}" for r in game.results]
    if len(results) > _NAMED:
        results[_NAMED - 1 :] = [_("{count} more", count=len(results) - _NAMED + 1)]
    return (
        ", ".join(results)
        + ("" if game.finished else " " + _("(not finished)"))
        + (f" · {game.note}" if game.note else "")
    )


def _event(game: Summary) -> str:
    event = game.league or (game.table and game.table.tournament)
    return event.name if event else ""


def games_report(games: Sequence[Summary], *about: str | None, deleted: bool = False) -> Report:
    headings = [Heading(_("Game")), text_heading(_("Date")), text_heading(_("League")), text_heading(_("Players"))]
    table = Table(headings, [(game.id, day(game.date), _event(game), _results(game)) for game in games])
    key = _("* won the total, and ^ the column.") if any(game.finished for game in games) else ""
    sections: list[Section] = [
        table if any(map(_event, games)) else table.only([0, 1, 3]),
        Lines([key if games else _("There are no such games.")], "note"),
    ]
    title = " · ".join(filter(None, [_("Deleted games") if deleted else _("Games"), *about]))
    data = Table.for_programs(_DATA_KEYS, (row for game in games for row in _data_rows(game)))
    return Report(title, "", sections, {"games": list(map(_summary_json, games))}, data, has_title_in_text=False)


def _data_rows(game: Summary) -> Iterator[list[Value]]:
    total, column = _winners(game)
    events: list[Value] = [game.league and game.league.name, game.table and game.table.tournament.name]
    for result in game.results:
        name = result.player.name
        own: list[Value] = [name, result.total, name in total, name in column, result.left]
        yield [game.date, game.id, *own, game.finished, *events, game.rules.name, game.note]


def _summary_json(game: Summary) -> Document:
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

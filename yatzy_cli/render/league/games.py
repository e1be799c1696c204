"""List games, for people, as CSV and as JSON."""

from collections.abc import Iterator, Sequence

from yatzy_cli.base.i18n import _, day
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.summary import Result, Summary
from yatzy_cli.render.game.scoreboard import absence
from yatzy_cli.render.report import Heading, Lines, Report, Section, Table, Value, text_heading
from yatzy_cli.render.text import join_with_dots

_MOST_NAMED = 8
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


def _winners(game: Summary) -> tuple[list[str], list[str]]:
    """Return the names of those who won the total, and of those who won the column."""
    of_the_total, of_the_column = game.winners
    return [result.player.name for result in of_the_total], [result.player.name for result in of_the_column]


def _total_text(result: Result) -> str:
    if result.left:
        return f"({absence(has_scored=result.total > 0)})"
    return str(result.total)


def _results_text(game: Summary) -> str:
    """Return the players with their totals, and the game's note. * marks who won the total, and ^ the column."""
    total_winners, column_winners = _winners(game)
    results = []
    for result in game.results:
        name = result.player.name
        star = "*" if name in total_winners else ""
        caret = "^" if name in column_winners else ""
        results.append(f"{name} {_total_text(result)}{star}{caret}")
    if len(results) > _MOST_NAMED:
        named = results[: _MOST_NAMED - 1]
        results = [*named, _("{count} more", count=len(results) - len(named))]
    text = ", ".join(results)
    if not game.finished:
        text += " " + _("(not finished)")
    if game.note:
        text += f" · {game.note}"
    return text


def _league_name(game: Summary) -> str | None:
    return game.league.name if game.league else None


def _tournament_name(game: Summary) -> str | None:
    return game.table.tournament.name if game.table else None


def _event_name(game: Summary) -> str:
    return _league_name(game) or _tournament_name(game) or ""


def games_report(games: Sequence[Summary], *about: str | None, deleted: bool = False) -> Report:
    """Return the list. `about` is what the games were chosen by, for the title."""
    headings = [Heading(_("Game")), text_heading(_("Date")), text_heading(_("League")), text_heading(_("Players"))]
    table = Table(headings, [(game.id, day(game.date), _event_name(game), _results_text(game)) for game in games])
    if not any(_event_name(game) for game in games):
        all_but_the_league = [0, 1, 3]
        table = table.only(all_but_the_league)
    if not games:
        note = _("There are no such games.")
    elif any(game.finished for game in games):
        note = _("* won the total, and ^ the column.")
    else:
        note = ""
    sections: list[Section] = [table, Lines([note], "note")]
    kind = _("Deleted games") if deleted else _("Games")
    document = {"games": [_summary_json(game) for game in games]}
    data = Table.for_programs(_DATA_KEYS, _data_rows(games))
    return Report(join_with_dots(kind, *about), "", sections, document, data, has_title_in_text=False)


def _data_rows(games: Sequence[Summary]) -> Iterator[list[Value]]:
    """Yield a row of CSV for each player in each game, in the order of `_DATA_KEYS`."""
    for game in games:
        total_winners, column_winners = _winners(game)
        league = _league_name(game)
        tournament = _tournament_name(game)
        for result in game.results:
            name = result.player.name
            yield [
                game.date,
                game.id,
                name,
                result.total,
                name in total_winners,
                name in column_winners,
                result.left,
                game.finished,
                league,
                tournament,
                game.rules.name,
                game.note,
            ]


def _summary_json(game: Summary) -> Document:
    total_winners, column_winners = _winners(game)
    return {
        "id": game.id,
        "date": game.date.isoformat() if game.date else None,
        "rules": game.rules.name,
        "league": _league_name(game),
        "tournament": _tournament_name(game),
        "finished": game.finished,
        "note": game.note,
        "winners": {"total": total_winners, "column": column_winners},
        "players": [
            {"name": result.player.name, "total": result.total, "left": result.left} for result in game.results
        ],
    }

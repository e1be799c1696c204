"""Show a round's results to pin up, and the prize list. An `event` is a tournament together with its games."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, day, listed
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.summary import Result, Summary
from yatzy_cli.core.tournament.placings import Prize
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.awards import Award, awards_table, place_name
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.report import Heading, Lines, Report, Section, Table, Value, text_heading
from yatzy_cli.render.text import join_with_dots
from yatzy_cli.render.tournament.status import (
    absence_at_table,
    dates_line,
    disqualification_lines,
    penalty_line,
    progress_line,
)


def _tables(event: TournamentState, number: int) -> list[tuple[int, Summary]]:
    """Return the games of the round with this number, each after the number of its table."""
    return [(game.table.number, game) for game in event.games[number - 1] if game.table]


def _has_total(result: Result) -> bool:
    return not (result.left or result.playing)


def _note(event: TournamentState, game: Summary, result: Result) -> str:
    """Say why a result is missing or not final, or return "" if it is final."""
    if result.left:
        return absence_at_table(event, result)
    if result.playing:
        return _("still out")
    return _("not confirmed") if game.unconfirmed else ""


def results_report(event: TournamentState, number: int) -> Report:
    """Return the results of the round with this number, table by table, with its highest scores and its penalties."""
    tournament = event.tournament
    tables = _tables(event, number)
    data = _results_table(event, tables)
    penalties = [penalty_line(event, penalty) for penalty in tournament.penalties if penalty.round == number]
    sections: list[Section] = [
        _tidy_for_people(data, tables),
        Lines(_highest_lines(event, tables), "leader"),
        Lines([*penalties, *disqualification_lines(event)], "note"),
    ]
    name = round_name(number, tournament.seated[number - 1].final)
    title = _("Results: {name}", name=f"{tournament.name} · {name}")
    return Report(title, day(event.date_of(number)), sections, _results_json(event, number), data)


def _results_table(event: TournamentState, tables: Sequence[tuple[int, Summary]]) -> Table:
    """Return a row for each player: the table, the name, the columns if there are several, the total and a note."""
    column_count = event.tournament.rules.columns
    columns = range(1, column_count + 1) if column_count > 1 else range(0)
    headings = [Heading(_("Table"), key="table"), text_heading(_("Player"), "player")]
    headings += [Heading(_("Column {column}", column=column), key=f"column_{column}") for column in columns]
    headings += [Heading(_("Total"), key="total"), text_heading("", "note")]
    rows: list[list[Value]] = []
    for table, game in tables:
        for result in game.results:
            total = result.total if _has_total(result) else None
            has_columns = _has_total(result) and bool(result.columns)
            column_totals = [result.columns[column - 1] if has_columns else None for column in columns]
            rows.append([table, result.player.name, *column_totals, total, _note(event, game, result)])
    return Table(headings, rows)


def _tidy_for_people(results: Table, tables: Sequence[tuple[int, Summary]]) -> Table:
    """Return the results with each table's number once, under a line, and with no column of notes if it is empty."""
    first_rows = []
    rows_above = 0
    for _table, game in tables:
        first_rows.append(rows_above)
        rows_above += len(game.results)
    rows = []
    for position, (table, *cells) in enumerate(results.rows):
        shown_table = table if position in first_rows else ""
        rows.append([shown_table, *cells])
    tidy = Table(results.headings, rows, keep=2, lines_after=first_rows[1:])
    has_notes = any(row[-1] for row in rows)
    if has_notes:
        return tidy
    return tidy.only(range(len(results.headings) - 1))


def _highest_lines(event: TournamentState, tables: Sequence[tuple[int, Summary]]) -> list[str]:
    """Return a line about the highest total and one about the highest column. The disqualified do not count."""
    disqualified = event.tournament.disqualified
    has_columns = event.tournament.rules.columns > 1
    totals = []
    best_columns = []
    for _table, game in tables:
        for result in game.results:
            if not _has_total(result) or event.entrant(result.player) in disqualified:
                continue
            totals.append((result.player.name, result.total))
            if has_columns and result.columns:
                best_columns.append((result.player.name, max(result.columns)))
    return [_highest_line(_("Highest total"), totals), _highest_line(_("Highest column"), best_columns)]


def _highest_line(label: str, scores: Sequence[tuple[str, int]]) -> str:
    """Return a line such as "Highest total: Anna, 812", or "" if there are no scores."""
    if not scores:
        return ""
    best = max(score for _name, score in scores)
    names = listed(name for name, score in scores if score == best)
    return f"{label}: {names}, {best}"


def _results_json(event: TournamentState, number: int) -> Document:
    tables = [
        {
            "table": table,
            "game": game.id,
            "finished": game.finished,
            "unconfirmed": game.unconfirmed,
            "players": [_result_json(result) for result in game.results],
        }
        for table, game in _tables(event, number)
    ]
    tournament = event.tournament
    date = event.date_of(number)
    return {
        "name": tournament.name,
        "round": number,
        "final": tournament.seated[number - 1].final,
        "date": date.isoformat() if date else None,
        "tables": tables,
    }


def _result_json(result: Result) -> Document:
    return {
        "player": result.player.name,
        "columns": list(result.columns) if _has_total(result) else [],
        "total": result.total if _has_total(result) else None,
        "no_show": result.left,
    }


def prize_name(prize: Prize) -> str:
    match prize.kind:
        case "class":
            return _("Winner of the class {name}", name=prize.class_)
        case "club":
            return _("Best club")
        case "column":
            return _("Highest column")
    return place_name(prize.place or 0)


def prize_reason(prize: Prize) -> str:
    if prize.score is None:
        return ""
    if prize.in_the_final:
        return _("{score} points in the final", score=prize.score)
    return _("{score} points", score=prize.score)


def awards(prizes: Sequence[Prize]) -> list[Award]:
    return [Award(prize_name(prize), prize.winner, prize_reason(prize), prize.team) for prize in prizes]


def prizes_report(event: TournamentState, prizes: Sequence[Prize]) -> Report:
    title = _("Prizes: {name}", name=event.tournament.name)
    subtitle = join_with_dots(dates_line(event), progress_line(event))
    listing = [_prize_json(prize) for prize in prizes]
    document = {"name": event.tournament.name, "finished": event.finished, "prizes": listing}
    return Report(title, subtitle, [awards_table(awards(prizes))], document)


def _prize_json(prize: Prize) -> Document:
    """Return the prize's fields, with `class_` as "class"."""
    return {key.rstrip("_"): value for key, value in prize._asdict().items()}

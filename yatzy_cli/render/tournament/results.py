"""A round's results to pin up, and the prize list."""

from collections.abc import Sequence
from itertools import accumulate

from yatzy_cli.base.i18n import _, day, listed
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.summary import Result, Summary
from yatzy_cli.core.tournament.placings import Prize
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.awards import Award, awards_table, place_name
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.report import Heading, Lines, Report, Section, Table, Value, text_heading
from yatzy_cli.render.tournament.status import dates_line, disqualification_lines, penalty_line, progress_line


def _games(event: TournamentState, number: int) -> list[tuple[int, Summary]]:
    return [(game.table.number, game) for game in event.games[number - 1] if game.table]


def _has_total(result: Result) -> bool:
    return not (result.left or result.playing)


def _note(game: Summary, result: Result) -> str:
    if result.left or result.playing:
        return _("no-show") if result.left else _("still out")
    return _("not confirmed") if game.unconfirmed else ""


def results_report(event: TournamentState, number: int) -> Report:
    tournament = event.tournament
    games = _games(event, number)
    columns = range(1, tournament.rules.columns + 1) if tournament.rules.columns > 1 else range(0)
    headings = [
        Heading(_("Table"), key="table"),
        text_heading(_("Player"), "player"),
        *(Heading(_("Column {column}", column=column), key=f"column_{column}") for column in columns),
        Heading(_("Total"), key="total"),
        text_heading("", "note"),
    ]
    rows: list[list[Value]] = []
    for table, game in games:
        for result in game.results:
            numbers = [*(result.columns[at - 1] if result.columns else None for at in columns), result.total]
            shown = numbers if _has_total(result) else [None] * len(numbers)
            rows.append([table, result.player.name, *shown, _note(game, result)])
    # People see a table's number once, under a line.
    starts = [0, *accumulate(len(game.results) for _table, game in games)][:-1]
    for_people = Table(
        headings,
        [row if at in starts else ["", *row[1:]] for at, row in enumerate(rows)],
        keep=2,
        lines_after=starts[1:],
    )
    if not any(row[-1] for row in rows):
        for_people = for_people.only(range(len(headings) - 1))
    disqualified = tournament.disqualified
    finished = [result for _table, game in games for result in game.results if _has_total(result)]
    finished = [result for result in finished if event.entrant(result.player) not in disqualified]
    bests = [
        _highest(_("Highest total"), [(result.player.name, result.total) for result in finished]),
        _highest(
            _("Highest column"),
            [(result.player.name, max(result.columns)) for result in finished if columns and result.columns],
        ),
    ]
    title = _("Results: {name}", name=f"{tournament.name} · {round_name(number, tournament.seated[number - 1].final)}")
    penalties = [penalty_line(event, penalty) for penalty in tournament.penalties if penalty.round == number]
    sections: list[Section] = [
        for_people,
        Lines(bests, "leader"),
        Lines([*penalties, *disqualification_lines(event)], "note"),
    ]
    return Report(title, day(event.date_of(number)), sections, _results_json(event, number), Table(headings, rows))


def _highest(label: str, scores: Sequence[tuple[str, int]]) -> str:
    best = max((score for _name, score in scores), default=0)
    return f"{label}: {listed(name for name, score in scores if score == best)}, {best}" if scores else ""


def _results_json(event: TournamentState, number: int) -> Document:
    def player(result: Result) -> Document:
        return {
            "player": result.player.name,
            "columns": list(result.columns) if _has_total(result) else [],
            "total": result.total if _has_total(result) else None,
            "no_show": result.left,
        }

    tables = [
        {
            "table": table,
            "game": game.id,
            "finished": game.finished,
            "unconfirmed": game.unconfirmed,
            "players": list(map(player, game.results)),
        }
        for table, game in _games(event, number)
    ]
    tournament = event.tournament
    date = event.date_of(number)
    return {
        "name": tournament.name,
        "round": number,
        "final": tournament.seated[number - 1].final,
        "date": date and date.isoformat(),
        "tables": tables,
    }


def prize_name(prize: Prize) -> str:
    match prize.kind, prize.place:
        case "class", _place:
            return _("Winner of the class {name}", name=prize.class_)
        case "club", _place:
            return _("Best club")
        case "column", _place:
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
    subtitle = " · ".join(filter(None, [dates_line(event), progress_line(event)]))
    listing = [{key.rstrip("_"): value for key, value in prize._asdict().items()} for prize in prizes]
    document = {"name": event.tournament.name, "finished": event.finished, "prizes": listing}
    return Report(_("Prizes: {name}", name=event.tournament.name), subtitle, [awards_table(awards(prizes))], document)

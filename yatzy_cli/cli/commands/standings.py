"""The standings of a league or a tournament, in every form."""

from pathlib import Path
from typing import Annotated, Literal

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, later
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.commands.printing import Printer
from yatzy_cli.cli.options import (
    Font,
    Force,
    MinGames,
    Output,
    Paper,
    Pdf,
    RankBy,
    Since,
    Template,
    Until,
    argument,
    option,
    period_of,
)
from yatzy_cli.cli.registry import command
from yatzy_cli.club.standings import league_or_tournament
from yatzy_cli.core.game.summary import Selection
from yatzy_cli.core.league.standings import Standing, league_table, parse_order, points_over_time
from yatzy_cli.core.tournament.standings import tournament_standings
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.league.standings import league_json, league_report, left_out
from yatzy_cli.render.report import Report, report_text
from yatzy_cli.render.tournament.status import tournament_json, tournament_report

_BY_SUFFIX = {".csv": "csv", ".md": "markdown", ".html": "html", ".htm": "html"}


@command(
    "standings",
    later("Show the table of a league or a tournament."),
    "Friday",
    "Friday --since 2026-01-01 --min-games 5 --pdf friday.pdf",
    "Cup --format html -o cup.html",
)
def standings(
    name: Annotated[
        str | None, argument("[NAME]", later("A league or a tournament. Without it, every finished game."))
    ] = None,
    since: Since = None,
    until: Until = None,
    rank_by: RankBy = None,
    min_games: MinGames = None,
    format_: Annotated[
        Literal["text", "csv", "markdown", "html"] | None,
        option("--format", value="FORMAT", text=later("text, csv, markdown or html.")),
    ] = None,
    output: Output = None,
    pdf: Pdf = None,
    paper: Paper = None,
    template: Template = None,
    font: Font = None,
    force: Force = False,
) -> None:
    if format_:
        session.refuse_json(f"--format {format_}")
    if output and not (pdf or format_) and output.suffix.lower() == ".pdf":
        pdf, output = output, None
    if pdf and (output or format_):
        raise UsageError(_("--pdf does not go with --output or --format. Make one file at a time."))
    form = format_ or (_BY_SUFFIX.get(output.suffix.lower(), "text") if output else "text")
    printer, order = (Printer(pdf, paper, template, font, force), None if rank_by is None else parse_order(rank_by))
    found = league_or_tournament(session.store(), name, period_of(since, until))
    rows: list[Standing] = []
    if isinstance(found, TournamentState):
        if (rank_by, min_games, since, until) != (None, None, None, None):
            message = _(
                "A tournament has its own order and rounds. Leave out --rank-by, --min-games, --since and --until."
            )
            raise YatzyError("not_for_tournaments", message)
        table = tournament_standings(found)
        report, document = tournament_report(found, table, every_column=form == "csv"), tournament_json(found, table)
    else:
        found = found._replace(
            order=order or found.order, min_games=found.min_games if min_games is None else min_games
        )
        rows = league_table(found.games, found.order, found.min_games, found.guests)
        report, document = league_report(found, rows, every_column=form == "csv"), league_json(found, rows)
        if found.left_out and (session.as_json or form == "csv"):  # The other forms say it under the table.
            terminal.warn(left_out(found))
    if printer.asked():
        _print(printer, report, None if isinstance(found, TournamentState) else found, rows)
    elif form == "text" and not output:
        session.answer_lazily(lambda: document, lambda width: report_text(report, width))
    else:
        _write(report, form, output, force)


def _write(report: Report, form: str, output: Path | None, force: bool) -> None:
    from yatzy_cli.render.documents import report_csv, report_html, report_markdown

    forms = {"csv": report_csv, "markdown": report_markdown, "html": report_html}
    text = forms[form](report) if form in forms else report_text(report, 80) + "\n"
    if output:
        # Excel needs the byte order mark to read a file as UTF-8.
        session.answer_file(output, text.encode("utf-8-sig" if form == "csv" else "utf-8"), force)
    else:
        terminal.say_bytes(text.encode())


def _print(printer: Printer, report: Report, league: Selection | None, rows: list[Standing]) -> None:
    from yatzy_cli.core.league.highscores import highscores
    from yatzy_cli.render.league.statistics import highscores_report
    from yatzy_cli.render.pdf.standings import CHART_LINES, Chart, standings_pdf

    chart = records = None
    if league:
        leaders = [row.player for row in rows[:CHART_LINES]]
        chart = Chart(leaders, list(points_over_time(league.games, leaders)))
        records = highscores_report(league, highscores(league.games, league.guests), most=3)
    printer.print(lambda style: standings_pdf(style, report, chart, records))

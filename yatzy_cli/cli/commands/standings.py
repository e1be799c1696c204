"""The standings of a league or a tournament, in every form."""

from pathlib import Path
from typing import Annotated, Literal

from yatzy_cli.base.errors import UsageError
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
from yatzy_cli.club.standings import LeagueStandings, StandingsRequest, find_standings
from yatzy_cli.render.league.standings import league_json, league_report, left_out
from yatzy_cli.render.report import Report, report_text
from yatzy_cli.render.tournament.standings import tournament_json, tournament_report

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
    printer = Printer(pdf, paper, template, font, force)
    request = StandingsRequest(name, period_of(since, until), rank_by, min_games, with_history=printer.asked())
    found = session.run(find_standings, request)
    if isinstance(found, LeagueStandings):
        report = league_report(found.games, found.rows, every_column=form == "csv")
        document = league_json(found.games, found.rows)
        if found.games.left_out and (session.as_json or form == "csv"):  # The other forms say it under the table.
            terminal.warn(left_out(found.games))
    else:
        report, document = tournament_report(found, every_column=form == "csv"), tournament_json(found)
    if printer.asked():
        _print(printer, report, found if isinstance(found, LeagueStandings) else None)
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


def _print(printer: Printer, report: Report, league: LeagueStandings | None) -> None:
    from yatzy_cli.render.league.statistics import highscores_report
    from yatzy_cli.render.pdf.standings import standings_pdf

    records = (
        [highscores_report(league.games, league.records, most) for most in (3, 2, 1)]
        if league and league.records
        else []
    )
    printer.print(lambda style: standings_pdf(style, report, league.race if league else None, records))

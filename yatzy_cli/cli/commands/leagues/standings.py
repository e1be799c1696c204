"""The standings of a league or a tournament, in every form."""

from typing import TYPE_CHECKING, Annotated

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, translatable
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.delivery import Delivery, Printer
from yatzy_cli.cli.options import (
    Best,
    Font,
    Force,
    Format,
    MinGames,
    Open,
    Output,
    Paper,
    Pdf,
    RankBy,
    Season,
    Since,
    TeamSize,
    Template,
    Until,
    argument,
    option,
    period_of,
)
from yatzy_cli.cli.registry import command
from yatzy_cli.club.standings import StandingsRequest, find_standings
from yatzy_cli.core.league.yearbook import LeagueStandings
from yatzy_cli.core.tournament.standings import TEAM_SIZE, TournamentStandings, club_table
from yatzy_cli.render.league.standings import league_json, league_report, left_out
from yatzy_cli.render.report import Report
from yatzy_cli.render.tournament.standings import clubs_json, clubs_report, tournament_json, tournament_report

if TYPE_CHECKING:
    from yatzy_cli.render.pdf.pen import Printed
    from yatzy_cli.render.pdf.style import PageStyle


@command(
    "standings",
    translatable("Show the table of a league or a tournament."),
    "Friday",
    "Friday --since 2026-01-01 --min-games 5 --pdf friday.pdf",
    "Cup --class Junior",
    "Cup --format html -o cup.html",
)
def standings(
    name: Annotated[
        str | None, argument("[NAME]", translatable("A league or a tournament. Without it, every finished game."))
    ] = None,
    since: Since = None,
    until: Until = None,
    rank_by: RankBy = None,
    min_games: MinGames = None,
    season: Season = None,
    best: Best = None,
    class_: Annotated[
        str | None,
        option("--class", value="NAME", text=translatable("One class of a tournament, with places of its own.")),
    ] = None,
    clubs: Annotated[
        bool, option("--clubs", text=translatable("A tournament's clubs instead of its players."))
    ] = False,
    team_size: TeamSize = None,
    format_: Format = None,
    output: Output = None,
    pdf: Pdf = None,
    paper: Paper = None,
    template: Template = None,
    font: Font = None,
    force: Force = False,
    show: Open = False,
) -> None:
    if team_size and not clubs:
        raise UsageError(_("--team-size goes with --clubs."))
    delivery = Delivery.chosen(format_, output, Printer(pdf, paper, template, font, force, show))
    request = StandingsRequest(
        name, period_of(since, until), rank_by, min_games, delivery.form == "pdf", class_, clubs, season, best
    )
    found, for_programs = session.run(find_standings, request), delivery.form == "csv"
    if isinstance(found, LeagueStandings):
        if found.games.left_out and (session.as_json or for_programs):  # The other forms say it under the table.
            terminal.warn(left_out(found.games))
        report = league_report(found.games, found.rows, every_column=for_programs)
        delivery.give(report, league_json(found.games, found.rows), lambda style: _pdf(style, report, found))
    elif clubs:
        rows = club_table(found, team_size := team_size or TEAM_SIZE)
        delivery.give(clubs_report(found, rows, team_size), clubs_json(found, rows))
    else:
        report = tournament_report(found, every_column=for_programs)
        delivery.give(report, tournament_json(found), lambda style: _pdf(style, report, found))


def _pdf(style: "PageStyle", report: Report, found: LeagueStandings | TournamentStandings) -> "Printed":
    from yatzy_cli.render.league.statistics import highscores_report
    from yatzy_cli.render.pdf.standings import standings_pdf
    from yatzy_cli.render.tournament.chart import knockout_chart

    if isinstance(found, TournamentStandings):
        return standings_pdf(style, report, knockout=knockout_chart(found))
    records = [highscores_report(found.games, found.records, most) for most in (3, 2, 1) if found.records]
    return standings_pdf(style, report, found.race, records)

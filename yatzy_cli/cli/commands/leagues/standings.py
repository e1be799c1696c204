"""The standings of a league or a tournament, in every form."""

from typing import Annotated

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.choosing import PeriodOptions, RulesOptions
from yatzy_cli.cli.delivery import ReportOptions
from yatzy_cli.cli.options import Best, MinGames, RankBy, Season, TeamSize, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.standings import StandingsRequest, find_series, find_standings
from yatzy_cli.core.tournament.placings import TEAM_SIZE, TournamentStandings
from yatzy_cli.render.league.statistics import wall_reports
from yatzy_cli.render.league.table_report import league_report, left_out
from yatzy_cli.render.tournament.placings_report import clubs_report, tournament_report
from yatzy_cli.render.tournament.series import series_report


@command(
    "standings",
    "Show the table of a league or a tournament.",
    "Friday",
    "Friday --since 2026-01-01 --min-games 5 --pdf friday.pdf",
    "Cup --class Junior",
    "Spring Summer Autumn --best 2",
    "Cup --format html -o cup.html",
)
def standings(
    names: Annotated[
        list[str] | None,
        argument("[NAME...]", "A league, a tournament, or a series of tournaments. Without it, every finished game."),
    ] = None,
    *,
    period: PeriodOptions,
    rules_choice: RulesOptions,
    rank_by: RankBy = None,
    min_games: MinGames = None,
    season: Season = None,
    best: Best = None,
    class_: Annotated[
        str | None, option("--class", value="NAME", text="One class of a tournament, with places of its own.")
    ] = None,
    clubs: Annotated[bool, option("--clubs", text="A tournament's clubs instead of its players.")] = False,
    team_size: TeamSize = None,
    delivery: ReportOptions,
) -> None:
    if team_size and not clubs:
        raise UsageError(_("--team-size goes with --clubs."))
    if names and len(names) > 1:
        if any(period) or clubs or rules_choice.is_given or (rank_by, min_games, season, class_) != (None,) * 4:
            raise UsageError(_("Of the options that choose what counts, a series takes only --best."))
        delivery.give(series_report(session.run(find_series, names, best or 0)))
        return
    name = names[0] if names else None
    request = StandingsRequest(
        name, period, rank_by, min_games, delivery.form == "pdf", class_, clubs, season, best, rules_choice
    )
    found = session.run(find_standings, request)
    if isinstance(found, TournamentStandings):
        delivery.give(clubs_report(found, team_size or TEAM_SIZE) if clubs else tournament_report(found))
    elif delivery.form == "pdf":
        delivery.give(*wall_reports(found))
    else:
        if found.games.left_out and (session.as_json or delivery.form == "csv"):  # The others say it under the table.
            terminal.warn(left_out(found.games))
        delivery.give(league_report(found, 0) if delivery.form == "text" else league_report(found))

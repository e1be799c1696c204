"""This module holds `yatzy standings`, for a league, a tournament or a series of tournaments."""

from typing import Annotated

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.delivery import Delivery, ReportOptions
from yatzy_cli.cli.game_options import PeriodOptions, RulesOptions
from yatzy_cli.cli.options import Best, MinGames, RankBy, Season, TeamSize, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.standings import StandingsRequest, find_series, find_standings
from yatzy_cli.core.league.yearbook import LeagueStandings
from yatzy_cli.core.tournament.placings import TEAM_SIZE, TournamentStandings
from yatzy_cli.render.league.statistics import wall_reports
from yatzy_cli.render.league.table_report import league_report, left_out_note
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
        has_table_option = any(value is not None for value in (rank_by, min_games, season, class_))
        if any(period) or clubs or rules_choice.is_given or has_table_option:
            raise UsageError(_("Of the options that choose what counts, a series takes only --best."))
        series = session.run(find_series, names, best or 0)
        delivery.give(series_report(series))
        return
    request = StandingsRequest(
        name=names[0] if names else None,
        period=period,
        rank_by=rank_by,
        min_games=min_games,
        with_history=delivery.form == "pdf",
        class_=class_,
        clubs=clubs,
        season=season,
        best=best,
        rules=rules_choice,
    )
    table = session.run(find_standings, request)
    if not isinstance(table, TournamentStandings):
        _give_league_table(table, delivery)
    elif clubs:
        delivery.give(clubs_report(table, team_size or TEAM_SIZE))
    else:
        delivery.give(tournament_report(table))


def _give_league_table(table: LeagueStandings, delivery: Delivery) -> None:
    """Print the league's standings, or write them to a file, in the form that was asked for."""
    if delivery.form == "pdf":
        delivery.give(*wall_reports(table))
        return
    if table.games.left_out and (session.as_json or delivery.form == "csv"):  # The other forms say it under the table.
        terminal.warn(left_out_note(table.games))
    if delivery.form == "text":  # At a terminal, a list of prizes would make the leaders scroll away.
        delivery.give(league_report(table, prize_places=0))
    else:
        delivery.give(league_report(table))

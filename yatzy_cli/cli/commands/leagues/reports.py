"""These commands list games and work out figures from them."""

from typing import Annotated

from yatzy_cli.base.i18n import translatable
from yatzy_cli.cli import session
from yatzy_cli.cli.delivery import ReportOptions
from yatzy_cli.cli.game_options import PeriodOptions, RulesOptions
from yatzy_cli.cli.options import OnlyLeague, Season, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.leagues import reports
from yatzy_cli.render.league.games import games_report
from yatzy_cli.render.league.statistics import highscores_report, stats_report
from yatzy_cli.render.league.table_report import period_text

_ONE_RULE_SET = translatable(
    "Games under different rules are never mixed. Without --rules, those of the latest game are used."
)


@command("games", "List the games.", "", "--player Anna --since 2026-01-01", "--league Friday -o games.csv")
def games(
    league: OnlyLeague = None,
    player: Annotated[str | None, option("--player", value="NAME", text="Only this player's games.")] = None,
    *,
    period: PeriodOptions,
    deleted: Annotated[bool, option("--deleted", text="List the deleted games instead.")] = False,
    delivery: ReportOptions,
) -> None:
    game_filter = reports.Filter(league, period, player)
    listed_games = session.run(reports.list_games, game_filter, deleted=deleted)
    delivery.give(games_report(listed_games, league, player, period_text(*period), deleted=deleted))


@command(
    "stats",
    "Show a player's figures beside the club's.",
    "Anna",
    "Anna --league Friday --pdf anna.pdf",
    details=_ONE_RULE_SET,
)
def stats(
    player: Annotated[list[str], argument("PLAYER", "The player's name.")],
    league: OnlyLeague = None,
    *,
    period: PeriodOptions,
    season: Season = None,
    rules_choice: RulesOptions,
    delivery: ReportOptions,
) -> None:
    game_filter = reports.Filter(league, period, rules=rules_choice, season=season)
    statistics = session.run(reports.player_statistics, " ".join(player), game_filter)
    delivery.give(stats_report(*statistics))


@command(
    "highscores",
    "Show the records.",
    "",
    "--league Friday --since 2026-01-01",
    "--pdf records.pdf",
    details=_ONE_RULE_SET,
)
def highscores(
    league: OnlyLeague = None,
    *,
    period: PeriodOptions,
    season: Season = None,
    rules_choice: RulesOptions,
    delivery: ReportOptions,
) -> None:
    game_filter = reports.Filter(league, period, rules=rules_choice, season=season)
    selection, records = session.run(reports.records, game_filter)
    delivery.give(highscores_report(selection, records))

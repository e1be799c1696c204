"""The commands that list games and work out figures from them."""

from typing import Annotated

from yatzy_cli.base.i18n import _, translatable
from yatzy_cli.cli import session
from yatzy_cli.cli.options import Columns, Dice, OnlyLeague, RuleSet, Season, Since, Until, argument, option, period_of
from yatzy_cli.cli.registry import command
from yatzy_cli.club.leagues import reports
from yatzy_cli.render.league.games import games_text, summary_json
from yatzy_cli.render.league.statistics import highscores_json, highscores_report, stats_json, stats_text
from yatzy_cli.render.report import report_text

_ONE_RULE_SET = translatable(
    "Games under different rules are never mixed. Without --rules, those of the latest game are used."
)


@command("games", translatable("List the games."), "", "--player Anna --since 2026-01-01")
def games(
    league: OnlyLeague = None,
    player: Annotated[
        str | None, option("--player", value="NAME", text=translatable("Only this player's games."))
    ] = None,
    since: Since = None,
    until: Until = None,
    deleted: Annotated[bool, option("--deleted", text=translatable("List the deleted games instead."))] = False,
) -> None:
    found = session.run(reports.list_games, reports.Filter(league, period_of(since, until), player), deleted=deleted)
    session.answer_lazily(
        lambda: {"games": list(map(summary_json, found))},
        lambda width: games_text(found, width) if found else _("There are no such games."),
    )


@command(
    "stats",
    translatable("Show a player's figures beside the club's."),
    "Anna",
    "Anna --league Friday",
    details=_ONE_RULE_SET,
)
def stats(
    player: Annotated[list[str], argument("PLAYER", translatable("The player's name."))],
    league: OnlyLeague = None,
    since: Since = None,
    until: Until = None,
    season: Season = None,
    rules: RuleSet = None,
    dice: Dice = None,
    columns: Columns = None,
) -> None:
    wanted = reports.Filter(league, period_of(since, until), rules=rules, dice=dice, columns=columns, season=season)
    chosen, found = session.run(reports.player_statistics, " ".join(player), wanted)
    session.answer_lazily(lambda: stats_json(chosen, found), lambda width: stats_text(chosen, found, width))


@command(
    "highscores", translatable("Show the records."), "", "--league Friday --since 2026-01-01", details=_ONE_RULE_SET
)
def highscores(
    league: OnlyLeague = None,
    since: Since = None,
    until: Until = None,
    season: Season = None,
    rules: RuleSet = None,
    dice: Dice = None,
    columns: Columns = None,
) -> None:
    wanted = reports.Filter(league, period_of(since, until), rules=rules, dice=dice, columns=columns, season=season)
    chosen, records = session.run(reports.records, wanted)
    session.answer_lazily(
        lambda: highscores_json(chosen, records), lambda width: report_text(highscores_report(chosen, records), width)
    )

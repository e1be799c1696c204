"""The standings of a league or a tournament, in every form."""

from typing import Annotated, Literal

from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.options import Force, MinGames, Output, RankBy, Since, Until, argument, option, period_of
from yatzy_cli.cli.registry import command
from yatzy_cli.club import reports
from yatzy_cli.core.standings import league_table, parse_order
from yatzy_cli.i18n import later
from yatzy_cli.render.standings import league_json, league_report
from yatzy_cli.render.table import report_text


@command("standings", later("Show the table of a league or a tournament."), "Friday")
def standings(
    name: Annotated[
        str | None, argument("[NAME]", later("A league or a tournament. Without it, every finished game."))
    ] = None,
    since: Since = None,
    until: Until = None,
    rank_by: RankBy = None,
    min_games: MinGames = None,
) -> None:
    chosen = reports.selection(session.store(), reports.Filter(name, period_of(since, until)))
    rows = league_table(
        chosen.games,
        parse_order(rank_by) if rank_by else chosen.order,
        min_games or chosen.min_games,
        chosen.guests,
    )
    session.answer_lazily(
        lambda: league_json(chosen, rows), lambda width: report_text(league_report(chosen, rows), width)
    )

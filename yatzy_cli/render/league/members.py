"""The club's lists of players and leagues."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.documents import Document
from yatzy_cli.core.league.roster import League, Member
from yatzy_cli.render.league.standings import order_in_prose
from yatzy_cli.render.report import Heading, ReportTable, table_text, words


def players_text(members: Sequence[Member], columns: int) -> str:
    if not members:
        return _("There are no players yet.")
    headings = [words(_("Player")), Heading(_("Games")), words(_("Guest")), words(_("Also called"))]
    rows = [
        (each.name, each.games, _("everywhere") if each.guest else listed(each.guest_in), listed(each.merged))
        for each in members
    ]
    return table_text(ReportTable(headings, rows), columns)


def leagues_text(leagues: Sequence[tuple[League, int]], columns: int) -> str:
    if not leagues:
        return _("There are no leagues yet. One is made the first time that --league names it.")
    headings = [
        words(_("League")),
        Heading(_("Games")),
        words(_("Rules")),
        Heading(_("Games for a place")),
        words(_("Ranked by")),
    ]
    rows = [
        (each.name, games, each.rules.name, each.min_games, order_in_prose(each.rank_by)) for each, games in leagues
    ]
    return table_text(ReportTable(headings, rows), columns)


def settings_json(league: League) -> Document:
    return {
        "name": league.name,
        "rules": league.rules.name,
        "rank_by": league.rank_by,
        "min_games": league.min_games,
        "best": league.best or None,
    }

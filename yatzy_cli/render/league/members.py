"""The club's lists of players and leagues."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.documents import Document
from yatzy_cli.core.league.roster import League, Member
from yatzy_cli.core.league.scales import Scale
from yatzy_cli.core.league.seasons import as_they_run
from yatzy_cli.render.league.points import scale_line, way_json
from yatzy_cli.render.league.table_report import order_in_prose
from yatzy_cli.render.report import Heading, Lines, Report, Table, text_heading


def players_report(members: Sequence[Member]) -> Report:
    headings = [
        text_heading(_("Player")),
        Heading(_("Games")),
        text_heading(_("Guest")),
        text_heading(_("Also called")),
    ]
    rows = [
        (member.name, member.games, _("everywhere") if member.guest else listed(member.guest_in), listed(member.merged))
        for member in members
    ]
    section = Table(headings, rows) if rows else Lines([_("There are no players yet.")])
    return Report("", "", [section], {"players": [member._asdict() for member in members]})


def leagues_report(leagues: Sequence[tuple[League, int]]) -> Report:
    """Return the list of leagues, each with its number of games."""
    headings = [
        text_heading(_("League")),
        Heading(_("Games")),
        text_heading(_("Rules")),
        Heading(_("Games for a place")),
        text_heading(_("Ranked by")),
    ]
    latest = [(league.as_in(None), games) for league, games in leagues]
    rows = [
        (league.name, games, league.rules.name, league.min_games or None, order_in_prose(league.rank_by))
        for league, games in latest
    ]
    none = Lines([_("There are no leagues yet. One is made the first time that --league names it.")])
    document = {"leagues": [{**settings_json(league), "games": games} for league, games in leagues]}
    own_points = [f"{league.name}: {scale_line(league.scale)}" for league, _games in latest if league.scale != Scale()]
    return Report("", "", [Table(headings, rows) if rows else none, Lines(own_points, "note")], document)


def settings_json(league: League) -> Document:
    """Return the settings of the league's latest season, and each season from which some of them change."""
    changes = _changes_by_season(league)
    league = league.as_in(None)
    return {
        "name": league.name,
        "rules": league.rules.name,
        "rank_by": league.rank_by,
        "min_games": league.min_games,
        "best": league.best or None,
        "points": way_json(league.points),
        "column_points": way_json(league.column_points),
        "from_season": changes,
    }


def _changes_by_season(league: League) -> list[Document]:
    given = {season.id: counting.given for season, counting in league.changes_of_counting()}
    changes = []
    before: Document = {}
    for season in as_they_run(league.seasons):
        settings = league.as_in(season).counting.given
        changed = {
            key: value
            for key, value in settings.items()
            if value != before.get(key, value) or key in given.get(season.id, ())
        }
        for key in changed.keys() & {"points", "column_points"}:
            changed[key] = way_json(changed[key])
        if changed:
            changes.append({"season": season.label, **changed})
        before = settings
    return changes

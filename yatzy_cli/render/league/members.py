"""List the club's players and leagues.

A league's settings may change from season to season. `league.as_in(None)` has those of its latest season.
"""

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
    rows = []
    for member in members:
        guest_in = _("everywhere") if member.guest else listed(member.guest_in)
        rows.append((member.name, member.games, guest_in, listed(member.merged)))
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
    no_leagues = Lines([_("There are no leagues yet. One is made the first time that --league names it.")])
    listing = Table(headings, rows) if rows else no_leagues
    document = {"leagues": [{**settings_json(league), "games": games} for league, games in leagues]}
    unusual_points = [
        f"{league.name}: {scale_line(league.scale)}" for league, _games in latest if league.scale != Scale()
    ]
    return Report("", "", [listing, Lines(unusual_points, "note")], document)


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
    """Return each season that has settings of its own, or others than the season before, with just those settings."""
    set_by_season = {season.id: counting.given for season, counting in league.changes_of_counting()}
    changes = []
    previous: Document = {}
    for season in as_they_run(league.seasons):
        settings = league.as_in(season).counting.given
        changed = {}
        for key, value in settings.items():
            differs = key in previous and value != previous[key]
            is_set_here = key in set_by_season.get(season.id, ())
            if differs or is_set_here:
                changed[key] = way_json(value) if key in ("points", "column_points") else value
        if changed:
            changes.append({"season": season.label, **changed})
        previous = settings
    return changes

"""Make the pages of leagues and players, and the lists of games. Each page is returned as HTML."""

from collections.abc import Sequence
from heapq import nlargest
from math import ceil

from yatzy_cli.base.i18n import _, decimal
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.seasons import EVERY_SEASON
from yatzy_cli.core.league.yearbook import Career, LeagueStandings
from yatzy_cli.render.html.lists import game_lines
from yatzy_cli.render.html.pages import Links, Tab, line_chart, page
from yatzy_cli.render.league.statistics import RECORDS, highscores_report, rivals_table
from yatzy_cli.render.league.table_report import heading, league_report, scope_line
from yatzy_cli.render.report import Table, text_heading
from yatzy_cli.render.text import join_with_dots

_LATEST_GAMES = 8
_RECORDS_OF_EACH_KIND = 3
_ON_A_PAGE = 50


def games_of(games: Sequence[Summary], name: str | None) -> list[Summary]:
    """Return the games of the league or the tournament with this name, or with no name all of them."""
    if name is None:
        return list(games)
    return [game for game in games if _belongs_to(game, name)]


def _belongs_to(game: Summary, name: str) -> bool:
    if game.league and game.league.name == name:
        return True
    return game.table is not None and game.table.tournament.name == name


def page_count(games: Sequence[Summary]) -> int:
    """Return how many pages it takes to list the games, which is at least one."""
    return max(1, ceil(len(games) / _ON_A_PAGE))


def games_page(links: Links, games: Sequence[Summary], league: str | None, number: int) -> str:
    """Return one page of the list. The pages are numbered from 1."""
    end = number * _ON_A_PAGE
    newer = links.games(league, number - 1) if number > 1 else None
    older = links.games(league, number + 1) if len(games) > end else None
    return page(
        "games",
        links,
        title=join_with_dots(_("Games"), league),
        games=game_lines(games[end - _ON_A_PAGE : end]),
        newer=newer,
        older=older,
    )


def deleted_games_page(links: Links, games: Sequence[Summary]) -> str:
    outside_tournaments = (game for game in games if not game.table)
    latest = nlargest(_ON_A_PAGE, outside_tournaments, key=lambda game: game.id)
    return page("games", links, title=_("Deleted games"), games=game_lines(latest), newer=None, older=None)


def league_page(links: Links, standings: LeagueStandings) -> str:
    selection = standings.games
    name = selection.league or ""
    season = None
    tabs = []
    if standings.seasons:
        season = selection.season.label if selection.season else EVERY_SEASON
        tabs = _season_tabs(links, standings, season)
    latest = nlargest(_LATEST_GAMES, selection.games, key=lambda game: game.when)
    return page(
        "league",
        links,
        title=name or _("Games in no league"),
        name=name,
        report=league_report(standings, for_phones=True),
        season=season,
        tabs=tabs,
        champions=[line for line in reversed(standings.seasons) if line.champions],
        records=highscores_report(selection, standings.records or {}, _RECORDS_OF_EACH_KIND),
        games=game_lines(latest),
    )


def _season_tabs(links: Links, standings: LeagueStandings, current: str) -> list[Tab]:
    """Return a tab for each season, the latest first, and one for all of them."""
    league = standings.games.league or ""
    titles = {line.season.label: line.season.label for line in reversed(standings.seasons)}
    titles[EVERY_SEASON] = _("All seasons")
    return [
        Tab(title, links.standings(league, season=label), is_current=label == current)
        for label, title in titles.items()
    ]


def players_page(links: Links, names: Sequence[str]) -> str:
    return page("players", links, title=_("Players"), names=names)


def player_page(links: Links, career: Career) -> str:
    """Return a player's page, which has their figures once for each set of rules that they have played by."""
    headings = [text_heading(_("Season"))]
    headings += [heading(key) for key in ("place", "games", "points", "average_total")]
    seasons = [
        (f"{league} {label}", row.place, row.games, row.points, row.average_total)
        for league, label, row in career.seasons
    ]
    careers = [
        {
            "scope": scope_line(selection),
            "own": figures.standing,
            "average": decimal(figures.standing.average_total or 0),
            "chart": line_chart({career.player: figures.form}, low=min(figures.form, default=0)),
            "rivals": rivals_table(figures),
        }
        for selection, figures in career.by_rules
    ]
    return page(
        "player",
        links,
        title=career.player,
        careers=careers,
        seasons=Table(headings, seasons),
        titles=career.titles,
        records=[(league, _(RECORDS[kind]), record) for league, kind, record in career.records],
        games=game_lines(career.latest),
    )

"""The pages of leagues and players, and lists of games."""

from collections.abc import Sequence
from heapq import nlargest

from yatzy_cli.base.i18n import _, decimal
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.seasons import EVERY_SEASON
from yatzy_cli.core.league.yearbook import Career, LeagueStandings
from yatzy_cli.render.html.lists import game_lines
from yatzy_cli.render.html.pages import Links, line_chart, page
from yatzy_cli.render.league.statistics import RECORDS, highscores_report, rivals_table
from yatzy_cli.render.league.table_report import heading, league_report, scope
from yatzy_cli.render.report import Table, text_heading

_LATEST = 8
_ON_A_PAGE = 50


def games_of(games: Sequence[Summary], name: str | None) -> list[Summary]:
    """Return the games of a league or a tournament."""
    return [
        game
        for game in games
        if name in (None, game.league and game.league.name, game.table and game.table.tournament.name)
    ]


def pages_for(games: Sequence[Summary]) -> int:
    return max(1, -(-len(games) // _ON_A_PAGE))


def games_page(links: Links, games: Sequence[Summary], league: str | None, number: int) -> str:
    return page(
        "games",
        links,
        title=" · ".join(filter(None, [_("Games"), league])),
        games=game_lines(games[(number - 1) * _ON_A_PAGE : number * _ON_A_PAGE]),
        newer=links.games(league, number - 1) if number > 1 else None,
        older=links.games(league, number + 1) if len(games) > number * _ON_A_PAGE else None,
    )


def deleted_games_page(links: Links, games: Sequence[Summary]) -> str:
    latest = nlargest(_ON_A_PAGE, (game for game in games if not game.table), key=lambda game: game.id)
    return page("games", links, title=_("Deleted games"), games=game_lines(latest), newer=None, older=None)


def league_page(links: Links, standings: LeagueStandings) -> str:
    chosen = standings.games
    seasons = standings.seasons
    name = chosen.league or ""
    current = chosen.season.label if chosen.season else EVERY_SEASON
    labels = {line.season.label: line.season.label for line in reversed(seasons)} | {EVERY_SEASON: _("All seasons")}
    return page(
        "league",
        links,
        title=name or _("Games in no league"),
        name=name,
        report=league_report(standings, for_phones=True),
        season=current if seasons else None,
        tabs=[
            (text, links.standings(name, season=label), label == current) for label, text in labels.items() if seasons
        ],
        champions=[line for line in reversed(seasons) if line.champions],
        records=highscores_report(chosen, standings.records or {}, 3),
        games=game_lines(nlargest(_LATEST, chosen.games, key=lambda game: game.when)),
    )


def players_page(links: Links, names: Sequence[str]) -> str:
    return page("players", links, title=_("Players"), names=names)


def player_page(links: Links, career: Career) -> str:
    headings = [text_heading(_("Season")), *map(heading, ("place", "games", "points", "average_total"))]
    seasons = [
        (f"{league} {label}", row.place, row.games, row.points, row.average_total)
        for league, label, row in career.seasons
    ]
    careers = [
        {
            "scope": scope(chosen),
            "own": figures.standing,
            "average": decimal(figures.standing.average_total or 0),
            "chart": line_chart({career.player: figures.form}, min(figures.form, default=0)),
            "rivals": rivals_table(figures),
        }
        for chosen, figures in career.by_rules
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

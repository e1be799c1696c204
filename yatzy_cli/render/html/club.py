"""The front page, the pages of leagues and players, and lists of games."""

from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

from yatzy_cli.base.i18n import _, day, decimal, plural
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.seasons import EVERY_SEASON
from yatzy_cli.core.league.yearbook import Career, Evening, LeagueStandings
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.html.pages import Links, line_chart, page
from yatzy_cli.render.league.evening import evening_bests, evening_title
from yatzy_cli.render.league.standings import champion_line, heading, league_report, scope, short_table
from yatzy_cli.render.league.statistics import RECORDS, highscores_report, rivals_table
from yatzy_cli.render.report import Table, text_heading
from yatzy_cli.render.tournament.status import progress_line

_LATEST, _ON_THE_FRONT, _ON_A_PAGE, _NAMED = 8, 30, 50, 8


class GameLine(NamedTuple):
    id: int
    about: str
    results: list[tuple[str, str, bool, int | None]]  # a name, its total, whether that won, and a column that did


def game_line(game: Summary) -> GameLine:
    total_winners, column_winners = game.winners
    event = game.league or (game.table and game.table.tournament)
    about = [
        _("Table {table}", table=game.drawn.number) if game.drawn else _("Game {game}", game=game.id),
        day(game.date),
        event and event.name,
        "" if game.finished else _("(not finished)"),
        game.note,
    ]
    results = [
        (each.player.name, "–", False, None)
        if each.left
        else (
            each.player.name,
            str(each.total),
            each in total_winners,
            max(each.columns) if each in column_winners else None,
        )
        for each in game.results[:_NAMED]
    ]
    return GameLine(game.id, " · ".join(filter(None, about)), results)


def _some_of(games: Sequence[Summary], left_out: int = 0) -> tuple[list[GameLine], str]:
    """With a line that counts the rest."""
    rest = len(games[_ON_THE_FRONT:]) + left_out
    more = plural("{count} more game", "{count} more games", rest) if rest else ""
    return list(map(game_line, games[:_ON_THE_FRONT])), more


def front_page(
    links: Links,
    games: Sequence[Summary],
    leagues: Sequence[LeagueStandings],
    events: Sequence[TournamentState],
    evenings: Sequence[Evening],
    usual_rules: str | None = None,
    *,
    is_partial: bool = False,
) -> str:
    playing = [game for game in games if links.is_live and not (game.table or game.finished)]
    return page(
        "front",
        links,
        title="Yatzy",
        playing=_some_of(playing),
        has_games=bool(games),
        is_partial=is_partial,
        usual=usual_rules,
        evenings=[
            (
                evening_title(each),
                each.played.league,
                _some_of(each.played.games, each.played.left_out),
                evening_bests(each),
            )
            for each in evenings
        ],
        leagues=[
            (each.games.league or "", each.games.season, short_table(each.rows[:10]), champion_line(each.champions))
            for each in leagues
        ],
        events=[
            (event.tournament.name, progress_line(event), links.is_live and not event.finished) for event in events
        ],
    )


def games_of(games: Sequence[Summary], name: str | None) -> list[Summary]:
    """Of a league or a tournament."""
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
        games=list(map(game_line, games[(number - 1) * _ON_A_PAGE : number * _ON_A_PAGE])),
        newer=links.games(league, number - 1) if number > 1 else None,
        older=links.games(league, number + 1) if len(games) > number * _ON_A_PAGE else None,
    )


def deleted_games_page(links: Links, games: Sequence[Summary]) -> str:
    latest = nlargest(_ON_A_PAGE, (game for game in games if not game.table), key=lambda game: game.id)
    return page("games", links, title=_("Deleted games"), games=list(map(game_line, latest)), newer=None, older=None)


def league_page(links: Links, standings: LeagueStandings) -> str:
    chosen, seasons = standings.games, standings.seasons
    name, current = chosen.league or "", chosen.season.label if chosen.season else EVERY_SEASON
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
        games=list(map(game_line, nlargest(_LATEST, chosen.games, key=lambda game: game.when))),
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
        games=list(map(game_line, career.latest)),
    )

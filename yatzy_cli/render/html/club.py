"""The front page, a league's page, and lists of games."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from yatzy_cli.base.i18n import _, day
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.highscores import Record
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.core.league.standings import Standing
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.html.pages import Links, page
from yatzy_cli.render.league.standings import league_report
from yatzy_cli.render.league.statistics import highscores_report
from yatzy_cli.render.tournament.status import progress_line

_ON_THE_FRONT, _ON_A_PAGE, _NAMED = 8, 50, 8


class GameLine(NamedTuple):
    id: int
    about: str
    results: list[tuple[str, str, bool]]  # a name, its total, and whether that won


def game_line(game: Summary) -> GameLine:
    best = max((result.total for result in game.stayed), default=0) if game.finished and len(game.stayed) > 1 else None
    event = game.league or (game.table and game.table.tournament)
    about = [
        _("Game {game}", game=game.id),
        day(game.date),
        event and event.name,
        "" if game.finished else _("(not finished)"),
    ]
    results = [
        (each.player.name, "–" if each.left else str(each.total), not each.left and each.total == best)
        for each in game.results[:_NAMED]
    ]
    return GameLine(game.id, " · ".join(filter(None, about)), results)


def front_page(
    links: Links, games: Sequence[Summary], leagues: Sequence[str], events: Sequence[TournamentState]
) -> str:
    own = [game for game in games if not game.table]
    return page(
        "front",
        links,
        title="Yatzy",
        playing=list(map(game_line, [game for game in own if not game.finished][:_ON_THE_FRONT])),
        finished=list(map(game_line, [game for game in own if game.finished][:_ON_THE_FRONT])),
        leagues=leagues,
        events=[(event.tournament.name, progress_line(event), event.finished) for event in events],
    )


def games_page(links: Links, games: Sequence[Summary], league: str | None, number: int) -> str:
    return page(
        "games",
        links,
        title=" · ".join(filter(None, [_("Games"), league])),
        games=list(map(game_line, games[(number - 1) * _ON_A_PAGE : number * _ON_A_PAGE])),
        newer=links.games(league, number - 1) if number > 1 else None,
        older=links.games(league, number + 1) if len(games) > number * _ON_A_PAGE else None,
    )


def league_page(
    links: Links, chosen: Selection, rows: Sequence[Standing], records: Mapping[str, Sequence[Record]]
) -> str:
    report, latest = league_report(chosen, rows), sorted(chosen.games, key=lambda game: game.when, reverse=True)
    return page(
        "league",
        links,
        title=chosen.league,
        report=report,
        records=highscores_report(chosen, records, 3),
        games=list(map(game_line, latest[:_ON_THE_FRONT])),
    )

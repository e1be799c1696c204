"""The front page, and the page that has every league's and tournament's standings."""

from typing import NamedTuple

from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.front import Front
from yatzy_cli.core.league.yearbook import EveningInTurn
from yatzy_cli.render.html.lists import GameLine, game_lines
from yatzy_cli.render.html.pages import Links, page
from yatzy_cli.render.league.evening import evening_bests, evening_title
from yatzy_cli.render.league.points import points_note
from yatzy_cli.render.league.table_report import champion_line, short_table
from yatzy_cli.render.report import Table
from yatzy_cli.render.tournament.status import progress_line

_MOST_GAMES = 30
_MOST_EVENINGS = 3
_LEADERS = 10


class Step(NamedTuple):
    label: str
    url: str
    is_for_the_organiser: bool = False


class EveningInBrief(NamedTuple):
    title: str
    league: str | None
    games: list[GameLine]
    more: str  # It counts the games that are left out.
    bests: list[str]


class LeagueInBrief(NamedTuple):
    name: str
    season: str
    champion: str
    table: Table
    points_note: str


def front_page(links: Links, front: Front, *, is_partial: bool = False) -> str:
    """Return the page. It is partial for a visitor, who may not see everything."""
    playing = front.being_played if links.is_live else []
    return page(
        "front",
        links,
        title="Yatzy",
        front=front,
        step=_next_step(links, front) if links.is_live else None,
        playing=game_lines(playing[:_MOST_GAMES]),
        more_playing=_more_games(len(playing[_MOST_GAMES:])),
        evenings=[_in_brief(found) for found in front.evenings[:_MOST_EVENINGS]],
        leagues=[] if links.is_live else _leagues(front, _LEADERS),
        progress_line=progress_line,
        is_partial=is_partial,
    )


def all_standings_page(links: Links, front: Front) -> str:
    leagues = _leagues(front, None if len(front.tables) == 1 else _LEADERS)
    return page("standings", links, title=_("Standings"), front=front, leagues=leagues, progress_line=progress_line)


def _next_step(links: Links, front: Front) -> Step:
    for event in front.running_events:
        if front.today == (event.date_of(len(event.games)) if event.games else event.tournament.date):
            return Step(_("Find your table"), links.of("tournaments", event.tournament.name))
    if drawn := front.round_being_played:
        return Step(_("Tonight's tables"), links.night(drawn.league.name))
    for game in front.being_played[:1]:
        if game.date == front.today:
            return Step(_("To game {game}", game=game.id), links.game(game.id))
    if league := front.usual_league:
        has_begun = any(game.drawn and game.date == front.today for game in front.games)
        label = _("Draw the next round") if has_begun else _("Draw tonight's tables")
        return Step(label, links.night(league), is_for_the_organiser=True)
    return Step(_("New game"), "/new", is_for_the_organiser=True)


def _more_games(count: int) -> str:
    return plural("{count} more game", "{count} more games", count) if count else ""


def _in_brief(found: EveningInTurn) -> EveningInBrief:
    played = found.evening.played
    return EveningInBrief(
        evening_title(found.evening),
        played.league,
        game_lines(played.games[:_MOST_GAMES], with_occasion=False),
        _more_games(len(played.games[_MOST_GAMES:]) + played.left_out),
        evening_bests(found.evening),
    )


def _leagues(front: Front, most_rows: int | None) -> list[LeagueInBrief]:
    return [
        LeagueInBrief(
            standings.games.league or "",
            standings.games.season.label if standings.games.season else "",
            champion_line(standings.champions),
            short_table(standings.rows[:most_rows]),
            points_note(standings.games),
        )
        for standings in front.tables
    ]

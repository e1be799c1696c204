"""Make the front page, and the page that has every league's and tournament's standings.

A `Front` is the club at a glance. Links are "live" on the server, and not on a published site.
"""

from typing import NamedTuple

from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.front import Front
from yatzy_cli.core.league.yearbook import Evening
from yatzy_cli.render.html.lists import GameLine, game_lines
from yatzy_cli.render.html.pages import Links, page
from yatzy_cli.render.league.evening import evening_bests, evening_title
from yatzy_cli.render.league.points import points_note
from yatzy_cli.render.league.table_report import champion_line, short_table
from yatzy_cli.render.report import Table
from yatzy_cli.render.tournament.status import progress_line

_MOST_GAMES = 30
_MOST_EVENINGS = 3
_MOST_LEADERS = 10


class Step(NamedTuple):
    """The front page's main button."""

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
    if links.is_live:
        playing = front.being_played
        step = _next_step(links, front)
        leagues = []
    else:
        playing = []
        step = None
        leagues = _leagues_in_brief(front, _MOST_LEADERS)
    return page(
        "front",
        links,
        title="Yatzy",
        front=front,
        step=step,
        playing=game_lines(playing[:_MOST_GAMES]),
        more_playing=_more_games(len(playing[_MOST_GAMES:])),
        evenings=[_evening_in_brief(in_turn.evening) for in_turn in front.evenings[:_MOST_EVENINGS]],
        leagues=leagues,
        progress_line=progress_line,
        is_partial=is_partial,
    )


def all_standings_page(links: Links, front: Front) -> str:
    """Return the page. A club's only league has its whole table there, and several have only their leaders."""
    most_rows = None if len(front.tables) == 1 else _MOST_LEADERS
    leagues = _leagues_in_brief(front, most_rows)
    return page("standings", links, title=_("Standings"), front=front, leagues=leagues, progress_line=progress_line)


def _next_step(links: Links, front: Front) -> Step:
    """Return the likeliest thing to do: go to what is being played today, or else start something."""
    for event in front.running_events:
        latest_day = event.date_of(len(event.games)) if event.games else event.tournament.date
        if latest_day == front.today:
            return Step(_("Find your table"), links.of("tournaments", event.tournament.name))
    if drawn := front.round_being_played:
        return Step(_("Tonight's tables"), links.night(drawn.league.name))
    if playing := front.being_played:
        game = playing[0]
        if game.date == front.today:
            return Step(_("To game {game}", game=game.id), links.game(game.id))
    if league := front.usual_league:
        has_begun = any(game.drawn and game.date == front.today for game in front.games)
        label = _("Draw the next round") if has_begun else _("Draw tonight's tables")
        return Step(label, links.night(league), is_for_the_organiser=True)
    return Step(_("New game"), "/new", is_for_the_organiser=True)


def _more_games(count: int) -> str:
    return plural("{count} more game", "{count} more games", count) if count else ""


def _evening_in_brief(evening: Evening) -> EveningInBrief:
    played = evening.played
    not_listed = len(played.games[_MOST_GAMES:]) + played.left_out
    return EveningInBrief(
        title=evening_title(evening),
        league=played.league,
        games=game_lines(played.games[:_MOST_GAMES], with_occasion=False),
        more=_more_games(not_listed),
        bests=evening_bests(evening),
    )


def _leagues_in_brief(front: Front, most_rows: int | None) -> list[LeagueInBrief]:
    """Return the top of each league's table, or with no `most_rows` all of it."""
    leagues = []
    for standings in front.tables:
        selection = standings.games
        league = LeagueInBrief(
            name=selection.league or "",
            season=selection.season.label if selection.season else "",
            champion=champion_line(standings.champions),
            table=short_table(standings.rows[:most_rows]),
            points_note=points_note(selection),
        )
        leagues.append(league)
    return leagues

"""Publish the club as a static site.

A view says which games and players may be shown. After `store.look_through(view)`, the store has nothing else.
`TOP` and `INNER` give the paths of the site's files, as seen from the front page and from any other page.
"""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.places import shipped
from yatzy_cli.club.audience import view_with_players
from yatzy_cli.club.browsing import build_front
from yatzy_cli.club.leagues import yearbook
from yatzy_cli.club.site_choice import SiteRequest, choose_site_content, site_view
from yatzy_cli.club.use_case import Club, reading
from yatzy_cli.core.front import Front
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary, summarise
from yatzy_cli.core.league.roster import League
from yatzy_cli.core.league.seasons import EVERY_SEASON
from yatzy_cli.core.league.yearbook import LeagueStandings, standings_in_full
from yatzy_cli.core.names import Ref, sort_key
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.placings import tournament_standings
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.exchange.site_folder import SiteChoice, check_folder, remembered_choice, write_site
from yatzy_cli.render.html import club, hall
from yatzy_cli.render.html.evening import evening_page
from yatzy_cli.render.html.front import all_standings_page, front_page
from yatzy_cli.render.html.game import game_page
from yatzy_cli.render.html.site import FRONT, INNER, STATIC_FILES, TOP
from yatzy_cli.store.transaction import Transaction

_Page = tuple[str, str]  # This is a page's path within the site, and its HTML.


class Published(NamedTuple):
    front_page: Path
    leagues: list[str]
    tournaments: list[str]
    left_out: list[str]  # These are the other leagues and tournaments.
    games: int
    choice: SiteChoice


@reading
def publish(store: Transaction, folder: Path, request: SiteRequest, *, force: bool) -> Published:
    """Write the site to the folder, and return what it shows. Refuse if it would show nothing.

    `force` allows a folder that has other files in it.
    """
    Club(store.root).refuse_own_file(folder)
    check_folder(folder, force=force)
    choice = choose_site_content(store, request, remembered_choice(folder))
    view = site_view(store, choice)
    every_event: list[League | Tournament] = [*store.roster.live_leagues(), *store.tournaments.live()]
    left_out = [event.name for event in every_event if event.id not in view.events]

    store.look_through(view)
    game_pages = _render_games_in_view(store)
    games = [game for game, _page in game_pages]
    tournaments = store.tournaments.live()
    store.release()
    store.look_through(view_with_players(store, view, games, tournaments))
    leagues = store.whole_roster().live_leagues()
    if not (games or leagues or tournaments):
        raise _nothing_to_show_error(folder, choice)

    files = {TOP.game(game.id): page for game, page in game_pages}
    for path, html in _other_pages(store, games, leagues, tournaments):
        files[path] = html.encode()
    for name in STATIC_FILES:
        files[TOP.static(name)] = shipped("templates", "static", name).read_bytes()
    write_site(folder, files, choice, force=force)
    league_names = sorted((league.name for league in leagues), key=sort_key)
    tournament_names = [tournament.name for tournament in tournaments]
    return Published(folder / FRONT, league_names, tournament_names, left_out, len(games), choice)


def _render_games_in_view(store: Transaction) -> list[tuple[Summary, bytes]]:
    """Return the summary and the page of each game that the store's view shows."""

    def render(stored: GameState) -> tuple[Summary, bytes] | None:
        state = store.as_seen(stored.game)
        if state is None:
            return None
        summary = store.summary_today(summarise(state))
        return summary, game_page(INNER, state).encode()

    scan = store.read_every_game(render, _("Publishing games"))
    return [rendered for rendered in scan.games if rendered]


def _nothing_to_show_error(folder: Path, choice: SiteChoice) -> YatzyError:
    if choice.games_in_no_league:
        cause = _("There are no games to show, even with --all.")
    elif choice.events:
        cause = _("What this site showed is gone. Choose anew, with --league or --all.")
    else:
        cause = _("There is no league or tournament to show. For the games in no league, add --all.")
    has_a_site = (folder / FRONT).exists()
    reassurance = _("The site that is there was not changed.") if has_a_site else ""
    return YatzyError("nothing_to_publish", cause, reassurance)


def _other_pages(
    store: Transaction, games: list[Summary], leagues: list[League], tournaments: list[Tournament]
) -> Iterator[_Page]:
    """Yield every page of the site but those of the single games."""
    front = build_front(store, games, leagues, tournaments)
    all_time = yearbook.all_time_standings(store, games, leagues)
    yield from _overview_pages(front)
    yield from _game_list_pages(front.games, [*leagues, *tournaments])
    for league in leagues:
        yield from _league_pages(store, games, league, all_time[league.name])
    for event in front.events:
        yield from _tournament_pages(event)
    yield from _player_pages(store, games, front.events, all_time)


def _overview_pages(front: Front) -> Iterator[_Page]:
    """Yield the front page, the page of all standings, that of the games in no league, and the latest evenings."""
    yield FRONT, front_page(TOP, front)
    yield TOP.all_standings(), all_standings_page(INNER, front)
    for standings in front.tables:
        if standings.games.league is None:
            yield TOP.standings(""), club.league_page(INNER, standings_in_full(standings.games))
    for latest in front.evenings:
        without_neighbours = latest._replace(earlier=None, later=None)
        yield TOP.evening(latest.evening.played.league), evening_page(INNER, without_neighbours)


def _game_list_pages(games: list[Summary], events: list[League | Tournament]) -> Iterator[_Page]:
    """Yield the numbered pages that list all the games, and then those that list each event's."""
    event_names = [event.name for event in events]
    for name in [None, *event_names]:
        listed_games = club.games_of(games, name)
        for number in range(1, club.page_count(listed_games) + 1):
            yield TOP.games(name, number), club.games_page(INNER, listed_games, name, number)


def _league_pages(
    store: Transaction, games: list[Summary], league: League, all_time: LeagueStandings
) -> Iterator[_Page]:
    """Yield a league's standings: the latest, each season's, and those of all its seasons together."""
    labels = [None, *(season.label for season in league.seasons)]
    standings_by_season = yearbook.standings_of_seasons(store, games, league, labels)
    for label, standings in zip(labels, standings_by_season, strict=True):
        yield TOP.standings(league.name, season=label), club.league_page(INNER, standings)
    if league.seasons:
        yield TOP.standings(league.name, season=EVERY_SEASON), club.league_page(INNER, all_time)


def _tournament_pages(event: TournamentState) -> Iterator[_Page]:
    """Yield a tournament's standings: everyone's, each class's and the clubs', as far as it has them."""
    standings = tournament_standings(event)
    for _label, class_, clubs in hall.standings_views(standings):
        path = TOP.standings(event.tournament.name, class_, clubs)
        yield path, hall.standings_page(INNER, standings, class_, clubs)


def _player_pages(
    store: Transaction, games: list[Summary], events: list[TournamentState], all_time: dict[str, LeagueStandings]
) -> Iterator[_Page]:
    """Yield the list of players, and a page for everyone who has a game, an entry or an adjustment of points."""
    games_by_player: dict[Ref, list[Summary]] = defaultdict(list)
    for game in games:
        for result in game.results:
            games_by_player[result.player].append(game)
    everyone = set(games_by_player)
    for event in events:
        everyone.update(event.people.values())
    for standings in all_time.values():
        everyone.update(adjustment.player for adjustment in standings.games.adjustments)
    players = sorted(everyone, key=lambda player: (sort_key(player.name), player.id))
    yield TOP.players(), club.players_page(INNER, [player.name for player in players])
    for player in players:
        career = yearbook.build_career(store, games_by_player[player], player, all_time)
        yield TOP.player(player.name), club.player_page(INNER, career)

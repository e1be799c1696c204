"""The club as a static site."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.places import shipped
from yatzy_cli.club.audience import with_its_players
from yatzy_cli.club.browsing import front_of
from yatzy_cli.club.leagues import yearbook
from yatzy_cli.club.site_choice import SiteRequest, choose, view_of
from yatzy_cli.club.use_case import Club, reading
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary, summarise
from yatzy_cli.core.league.roster import League
from yatzy_cli.core.league.seasons import EVERY_SEASON
from yatzy_cli.core.league.yearbook import with_history
from yatzy_cli.core.names import Ref, sort_key
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.placings import tournament_standings
from yatzy_cli.exchange.site_folder import SiteChoice, check_folder, remembered_choice, write_site
from yatzy_cli.render.html import club, hall
from yatzy_cli.render.html.evening import evening_page
from yatzy_cli.render.html.front import all_standings_page, front_page
from yatzy_cli.render.html.game import game_page
from yatzy_cli.render.html.site import FRONT, INNER, STATIC_FILES, TOP
from yatzy_cli.store.transaction import Transaction

_Page = tuple[str, str]  # This is its file, and its text.


class Published(NamedTuple):
    front_page: Path
    leagues: list[str]
    tournaments: list[str]
    left_out: list[str]  # These are the other leagues and tournaments.
    games: int
    choice: SiteChoice


@reading
def publish(store: Transaction, folder: Path, request: SiteRequest, *, force: bool) -> Published:
    Club(store.root).refuse_own_file(folder)
    check_folder(folder, force=force)
    choice = choose(store, request, remembered_choice(folder))
    view = view_of(store, choice)
    every_event: list[League | Tournament] = [*store.roster.live_leagues(), *store.tournaments.live()]
    left_out = [event.name for event in every_event if event.id not in view.events]
    store.look_through(view)

    def page_of(stored: GameState) -> tuple[Summary, bytes] | None:
        state = store.as_seen(stored.game)
        return (store.summary_today(summarise(state)), game_page(INNER, state).encode()) if state else None

    found = list(filter(None, store.read_every_game(page_of, _("Publishing games")).games))
    games = [game for game, _page in found]
    tournaments = store.tournaments.live()
    store.release()
    store.look_through(with_its_players(store, view, games, tournaments))
    leagues = store.whole_roster().live_leagues()
    if not (games or leagues or tournaments):
        raise _nothing_to_show(folder, choice)
    files = {TOP.game(game.id): page for game, page in found}
    files |= {name: text.encode() for name, text in _pages(store, games, leagues, tournaments)}
    files |= {TOP.static(name): shipped("templates", "static", name).read_bytes() for name in STATIC_FILES}
    write_site(folder, files, choice, force=force)
    league_names = sorted((league.name for league in leagues), key=sort_key)
    tournament_names = [tournament.name for tournament in tournaments]
    return Published(folder / FRONT, league_names, tournament_names, left_out, len(games), choice)


def _nothing_to_show(folder: Path, choice: SiteChoice) -> YatzyError:
    if choice.games_in_no_league:
        cause = _("There are no games to show, even with --all.")
    elif choice.events:
        cause = _("What this site showed is gone. Choose anew, with --league or --all.")
    else:
        cause = _("There is no league or tournament to show. For the games in no league, add --all.")
    is_there = (folder / FRONT).exists()
    return YatzyError("nothing_to_publish", cause, _("The site that is there was not changed.") if is_there else "")


def _pages(
    store: Transaction, games: list[Summary], leagues: list[League], tournaments: list[Tournament]
) -> Iterator[_Page]:
    front = front_of(store, games, leagues, tournaments)
    all_time = yearbook.all_time(store, games, leagues)
    yield FRONT, front_page(TOP, front)
    yield TOP.all_standings(), all_standings_page(INNER, front)
    for standings in front.tables:
        if standings.games.league is None:
            yield TOP.standings(""), club.league_page(INNER, with_history(standings.games))
    for found in front.evenings:
        latest_alone = found._replace(earlier=None, later=None)
        yield TOP.evening(found.evening.played.league), evening_page(INNER, latest_alone)
    for name in [None, *(league.name for league in leagues), *(tournament.name for tournament in tournaments)]:
        listed = club.games_of(front.games, name)
        for number in range(1, club.pages_for(listed) + 1):
            yield TOP.games(name, number), club.games_page(INNER, listed, name, number)
    for league in leagues:
        labels = [None, *(season.label for season in league.seasons)]
        for label, standings in zip(labels, yearbook.league_pages(store, games, league, labels), strict=True):
            yield TOP.standings(league.name, season=label), club.league_page(INNER, standings)
        if league.seasons:
            yield TOP.standings(league.name, season=EVERY_SEASON), club.league_page(INNER, all_time[league.name])
    for event in front.events:
        table = tournament_standings(event)
        for _label, class_, clubs in hall.views_of(table):
            yield TOP.standings(event.tournament.name, class_, clubs), hall.standings_page(INNER, table, class_, clubs)
    played: dict[Ref, list[Summary]] = defaultdict(list)
    for game in games:
        for result in game.results:
            played[result.player].append(game)
    others = [
        *(player for event in front.events for player in event.people.values()),
        *(adjustment.player for table in all_time.values() for adjustment in table.games.adjustments),
    ]
    players = sorted({*played, *others}, key=lambda player: (sort_key(player.name), player.id))
    yield TOP.players(), club.players_page(INNER, [player.name for player in players])
    for player in players:
        yield (
            TOP.player(player.name),
            club.player_page(INNER, yearbook.career_of(store, played[player], player, all_time)),
        )

"""The club as a static site."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from yatzy_cli.base.i18n import _
from yatzy_cli.base.places import shipped
from yatzy_cli.club.browsing import front_of
from yatzy_cli.club.leagues import yearbook
from yatzy_cli.club.leagues.reports import league_or_tournament
from yatzy_cli.club.use_case import Club, reading
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary, summarise
from yatzy_cli.core.league.roster import League
from yatzy_cli.core.league.seasons import EVERY_SEASON
from yatzy_cli.core.names import Ref, sort_key
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.standings import tournament_standings
from yatzy_cli.exchange.site_folder import check_folder, write_site
from yatzy_cli.render.html import club, hall
from yatzy_cli.render.html.game import game_page
from yatzy_cli.render.html.site import FRONT, INNER, STATIC_FILES, TOP
from yatzy_cli.store.transaction import Transaction

_Page = tuple[str, str]  # its file, and its text


@reading
def publish(store: Transaction, folder: Path, names: Sequence[str], *, force: bool) -> Path:
    """Of the named leagues and tournaments, or of everything. Returns the front page."""
    Club(store.root).refuse_own_file(folder)
    check_folder(folder, force=force)
    scopes = {scope.id for name in names if (scope := league_or_tournament(store, name))}

    def page_of(stored: GameState) -> tuple[Summary, bytes] | None:
        game, league = stored.game, store.roster.league_of(stored.game.league)
        is_wanted = not scopes or scopes & {league and league.id, game.table and game.table.tournament.id}
        if game.deleted or not is_wanted:
            return None
        state = store.state_of(game)
        return store.summary_today(summarise(state)), game_page(INNER, state).encode()

    found = list(filter(None, store.read_every_game(page_of, _("Publishing games")).games))
    tournaments = [each for each in store.tournaments.live() if not scopes or each.id in scopes]
    store.release()
    leagues = [each for each in store.whole_roster().live_leagues() if not scopes or each.id in scopes]
    files = {TOP.game(game.id): page for game, page in found}
    files |= {
        name: text.encode() for name, text in _pages(store, [game for game, _page in found], leagues, tournaments)
    }
    files |= {TOP.static(name): shipped("templates", "static", name).read_bytes() for name in STATIC_FILES}
    write_site(folder, files, force=force)
    return folder / FRONT


def _pages(
    store: Transaction, games: list[Summary], leagues: list[League], tournaments: list[Tournament]
) -> Iterator[_Page]:
    front, all_time = front_of(store, games, leagues, tournaments), yearbook.all_time(store, games, leagues)
    yield FRONT, club.front_page(TOP, front.games, front.leagues, front.events, front.evenings)
    for name in [None, *(each.name for each in leagues), *(each.name for each in tournaments)]:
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
        *(each.player for table in all_time.values() for each in table.games.adjustments),
    ]
    players = sorted({*played, *others}, key=lambda player: (sort_key(player.name), player.id))
    yield TOP.players(), club.players_page(INNER, [player.name for player in players])
    for player in players:
        yield (
            TOP.player(player.name),
            club.player_page(INNER, yearbook.career_of(store, played[player], player, all_time)),
        )

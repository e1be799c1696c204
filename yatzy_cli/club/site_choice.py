"""Which leagues, tournaments and games a site is to show."""

from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.doubts import Answer, Doubt
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.club.leagues.reports import league_or_tournament
from yatzy_cli.core.league.roster import League
from yatzy_cli.core.league.view import View
from yatzy_cli.core.names import sort_key
from yatzy_cli.exchange.site_folder import SiteChoice
from yatzy_cli.store.transaction import Transaction

_MOST_OFFERED = 8  # Each answer has one digit.


class SiteRequest(NamedTuple):
    names: Sequence[str] = ()  # These are leagues and tournaments.
    games_in_no_league: bool = False
    notes: bool = False


def choose(store: Transaction, request: SiteRequest, remembered: SiteChoice | None) -> SiteChoice:
    """Return what was asked for. A request that does not say which games it means keeps the folder's choice."""
    choice = SiteChoice(every_tournament=True, games_in_no_league=request.games_in_no_league, notes=request.notes)
    if request.names:
        events = frozenset(league_or_tournament(store, name).id for name in request.names)
        return choice._replace(events=events, every_tournament=False)
    if remembered and not request.games_in_no_league:
        return remembered._replace(notes=remembered.notes or request.notes)
    leagues = sorted(store.whole_roster().live_leagues(), key=lambda league: sort_key(league.name))
    only_league = store.doubt(_several_leagues(leagues)) if len(leagues) > 1 else None
    store.refuse_open_doubts()
    if only_league:
        return choice._replace(events=frozenset([only_league]), every_tournament=False)
    return choice._replace(events=frozenset(league.id for league in leagues))


def _several_leagues(leagues: Sequence[League]) -> Doubt:
    message = _(
        "There are several leagues: {names}. Which is the site for? You can also name them, each with --league. "
        "As typed, it shows them all.",
        names=listed(league.name for league in leagues),
    )
    offered = [Answer(league.id, league.name) for league in leagues[:_MOST_OFFERED]]
    return Doubt("several_leagues", "", message, _("All of them, and the tournaments"), offered)


def view_of(store: Transaction, choice: SiteChoice) -> View:
    events = set(map(store.roster.own_id, choice.events))
    if choice.every_tournament:
        events.update(tournament.id for tournament in store.tournaments.live())
    return View(frozenset(events), has_games_in_no_event=choice.games_in_no_league, has_notes=choice.notes)

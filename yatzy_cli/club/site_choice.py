"""Choose which leagues, tournaments and games a published site is to show.

An event is a league or a tournament.
`store.doubt` notes a question for the user, and returns the answer's value at once, which is empty for "as typed".
If it has no answer yet, `store.refuse_open_doubts` ends the use case, which is then run again with the answer.
"""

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


def choose_site_content(store: Transaction, request: SiteRequest, remembered: SiteChoice | None) -> SiteChoice:
    """Return what the site is to show.

    A request that does not say which games it means keeps the choice that is `remembered` in the site's folder.
    Otherwise, if it names no event and there are several leagues, the user is asked which one is meant.
    """
    choice = SiteChoice(every_tournament=True, games_in_no_league=request.games_in_no_league, notes=request.notes)
    if request.names:
        event_ids = frozenset(league_or_tournament(store, name).id for name in request.names)
        return choice._replace(events=event_ids, every_tournament=False)
    if remembered and not request.games_in_no_league:
        return remembered._replace(notes=remembered.notes or request.notes)
    leagues = sorted(store.whole_roster().live_leagues(), key=lambda league: sort_key(league.name))
    chosen_league_id = None
    if len(leagues) > 1:
        chosen_league_id = store.doubt(_which_league_question(leagues))
    store.refuse_open_doubts()
    if chosen_league_id:
        return choice._replace(events=frozenset([chosen_league_id]), every_tournament=False)
    return choice._replace(events=frozenset(league.id for league in leagues))


def _which_league_question(leagues: Sequence[League]) -> Doubt:
    message = _(
        "There are several leagues: {names}. Which is the site for? You can also name them, each with --league. "
        "As typed, it shows them all.",
        names=listed(league.name for league in leagues),
    )
    offered = [Answer(league.id, league.name) for league in leagues[:_MOST_OFFERED]]
    return Doubt("several_leagues", "", message, _("All of them, and the tournaments"), offered)


def site_view(store: Transaction, choice: SiteChoice) -> View:
    """Return the view of the store that has just the games that were chosen for the site."""
    events = {store.roster.own_id(event_id) for event_id in choice.events}
    if choice.every_tournament:
        events.update(tournament.id for tournament in store.tournaments.live())
    return View(frozenset(events), has_games_in_no_event=choice.games_in_no_league, has_notes=choice.notes)

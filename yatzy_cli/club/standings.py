"""Finding what a name in `yatzy standings` stands for."""

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.club.leagues.reports import Filter, select
from yatzy_cli.club.tournaments.access import find_tournament, load_event, warn_of_upsets
from yatzy_cli.core.game.summary import Period, Selection
from yatzy_cli.core.names import suggestion
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.formats.tournament import all_tournaments
from yatzy_cli.store.summaries import live_games
from yatzy_cli.store.transaction import Store


def league_or_tournament(store: Store, name: str | None, period: Period) -> Selection | TournamentState:
    with store.open() as ledger:
        if name is None or ledger.roster.find_league(name):
            return select(ledger, live_games(ledger), Filter(name, period))
        try:
            event = load_event(ledger, find_tournament(ledger, name))
        except YatzyError as error:
            if error.code != "unknown_tournament":
                raise
            names = [league.name for league in ledger.whole_roster().live_leagues()]
            names += [tournament.name for tournament in all_tournaments(ledger)]
            raise YatzyError(
                "unknown_league",
                _("There is no league or tournament called “{name}”.", name=name[:60]),
                suggestion(name, names)
                or (_("There are: {names}.", names=listed(names)) if names else _("Leave the name out for all games.")),
            ) from error
        warn_of_upsets(ledger, event)
        return event

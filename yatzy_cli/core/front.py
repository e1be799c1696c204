"""The whole club at a glance, as the front page of a server or a site has it."""

import datetime
from typing import NamedTuple

from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.nights import DrawnRound, drawn_rounds
from yatzy_cli.core.league.yearbook import EveningInTurn, LeagueStandings
from yatzy_cli.core.tournament.state import TournamentState


class Front(NamedTuple):
    """In each list, the latest comes first."""

    today: datetime.date
    games: list[Summary]
    tables: list[LeagueStandings]  # Each league has its running season's, and then come the games in no league.
    events: list[TournamentState]
    players: list[str]
    evenings: list[EveningInTurn]  # Each league has its latest, and so have the games in no league.
    usual_rules: str | None

    @property
    def leagues(self) -> list[str]:
        return [table.games.league for table in self.tables if table.games.league]

    @property
    def running_events(self) -> list[TournamentState]:
        return [event for event in self.events if not event.finished]

    @property
    def being_played(self) -> list[Summary]:
        """Return the unfinished games, other than a tournament's."""
        return [game for game in self.games if not (game.table or game.finished)]

    @property
    def round_being_played(self) -> DrawnRound | None:
        tonights = drawn_rounds(game for game in self.games if game.date == self.today)
        return next((drawn for drawn in reversed(tonights) if drawn.out), None)

    @property
    def usual_league(self) -> str | None:
        """Return the league whose night is most likely next: that of the latest game, if its table was drawn."""
        latest = next((game for game in self.games if not game.table), None)
        if latest is None:
            return next(iter(self.leagues), None)
        return latest.league.name if latest.league and latest.drawn else None

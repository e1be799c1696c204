"""This module holds the whole club at a glance, as the front page of a server or a site shows it.

An event is a tournament. A game has a `table` if it is a tournament's, and is `drawn` if it was seated on a club's
night.
"""

import datetime
from typing import NamedTuple

from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.nights import DrawnRound, drawn_rounds
from yatzy_cli.core.league.yearbook import EveningInTurn, LeagueStandings
from yatzy_cli.core.tournament.state import TournamentState


class Front(NamedTuple):
    """What the front page shows. In each list, the latest comes first."""

    today: datetime.date
    games: list[Summary]
    tables: list[LeagueStandings]  # Each league has its latest season's standings. Games in no league come last.
    events: list[TournamentState]
    players: list[str]
    evenings: list[EveningInTurn]  # These are the latest evening of each league, and of the games in no league.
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
        """Return today's latest drawn round in which some table has not finished, or None."""
        todays_rounds = drawn_rounds(game for game in self.games if game.date == self.today)
        for drawn_round in reversed(todays_rounds):
            if drawn_round.out:
                return drawn_round
        return None

    @property
    def usual_league(self) -> str | None:
        """Return the name of the league whose night is most likely next, or None.

        It is the league of the latest game outside tournaments, if that game's table was drawn. With no such game at
        all, it is the first league.
        """
        latest = next((game for game in self.games if not game.table), None)
        if latest is None:
            leagues = self.leagues
            return leagues[0] if leagues else None
        if latest.league and latest.drawn:
            return latest.league.name
        return None

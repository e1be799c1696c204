"""This module holds what a club tells about itself: an evening, a league's season, its champions, and a career."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.aftermath import Feat
from yatzy_cli.core.league.highscores import Record, highscores
from yatzy_cli.core.league.league_table import Race, Standing, champions, leaders_of, league_table, race
from yatzy_cli.core.league.seasons import Season
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.core.league.statistics import Statistics


class Evening(NamedTuple):
    date: datetime.date
    played: Selection  # These are that day's games alone.
    rows: list[Standing]
    feats: list[Feat]
    so_far: Selection  # This is the season up to and with that day.
    table: list[Standing]
    champions: list[str]  # They are named if it was the season's last evening.


class EveningInTurn(NamedTuple):
    """An evening among the others of its league."""

    evening: Evening
    games: list[Summary]  # These are all of that day's, finished or not.
    earlier: datetime.date | None = None
    later: datetime.date | None = None


class SeasonLine(NamedTuple):
    season: Season
    games: int
    rows: list[Standing]
    champions: list[str]  # There are none until it has ended.

    @property
    def champions_at_its_end(self) -> list[str]:
        """Return those who lead a season that has an end, also if that day has not come yet."""
        return leaders_of(self.rows) if self.season.until and self.games else []


class LeagueStandings(NamedTuple):
    games: Selection
    rows: list[Standing]
    champions: list[str]
    race: Race | None = None
    records: dict[str, list[Record]] | None = None
    seasons: Sequence[SeasonLine] = ()


def standings_of(selection: Selection) -> LeagueStandings:
    """Return the league's table and champions, without its race, records or seasons."""
    rows = league_table(selection)
    return LeagueStandings(selection, rows, champions(selection, rows))


def standings_in_full(selection: Selection, seasons: Sequence[SeasonLine] = ()) -> LeagueStandings:
    """Return the league's table and champions, with the leaders' points over time, the records and the seasons."""
    standings = standings_of(selection)
    records = highscores(selection.games, selection.guests)
    return standings._replace(race=race(selection, standings.rows), records=records, seasons=seasons)


class Career(NamedTuple):
    """A player's page."""

    player: str
    by_rules: list[tuple[Selection, Statistics]]  # The rules that are played most come first.
    seasons: list[tuple[str, str, Standing]]  # Each has its league and its season. The latest is first.
    latest: list[Summary]
    records: list[tuple[str, str, Record]]  # Each has its league and its kind.
    titles: list[tuple[str, str]]  # Each is a league and a season.

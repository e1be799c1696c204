"""What a club tells about itself: an evening, a league's season, and its roll of champions."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.aftermath import Feat
from yatzy_cli.core.league.highscores import Record, highscores
from yatzy_cli.core.league.seasons import Season
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.core.league.standings import Race, Standing, league_table, race
from yatzy_cli.core.league.statistics import Statistics


class Evening(NamedTuple):
    date: datetime.date
    played: Selection  # that day's games alone
    rows: list[Standing]
    feats: list[Feat]
    so_far: Selection  # the season up to and with that day
    table: list[Standing]


class SeasonLine(NamedTuple):
    season: Season
    games: int
    champions: list[str]


class LeagueStandings(NamedTuple):
    games: Selection
    rows: list[Standing]
    race: Race | None = None
    records: dict[str, list[Record]] | None = None
    seasons: Sequence[SeasonLine] = ()


def with_history(chosen: Selection, seasons: Sequence[SeasonLine] = ()) -> LeagueStandings:
    rows = league_table(chosen)
    return LeagueStandings(chosen, rows, race(chosen, rows), highscores(chosen.games, chosen.guests), seasons)


class Career(NamedTuple):
    """A player's page."""

    games: Selection
    figures: Statistics
    latest: list[Summary]
    records: list[tuple[str, str, Record]]  # with the league, and the kind
    titles: list[tuple[str, str]]  # a league and a season

"""This module holds the selection of games that a report rests on, and the period that they are taken from."""

import datetime
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, day
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.guests import Guests
from yatzy_cli.core.league.scales import Scales
from yatzy_cli.core.league.seasons import Adjustment, Season
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.ruleset import Rules


class Period(NamedTuple):
    """The days from `since` to `until`, both included. An end that is None is open."""

    since: datetime.date | None = None
    until: datetime.date | None = None

    @classmethod
    def between(cls, since: datetime.date | None, until: datetime.date | None) -> "Period":
        """Return the period, or refuse one that would end before it starts."""
        if since and until and since > until:
            message = _("--since {since} is after --until {until}. Swap them.", since=day(since), until=day(until))
            raise YatzyError("invalid_period", message)
        return cls(since, until)

    def has(self, date: datetime.date) -> bool:
        if self.since and date < self.since:
            return False
        return self.until is None or date <= self.until

    def within(self, season: Season) -> "Period":
        """Return the part of this period that is in the season."""
        since = max(season.since, self.since) if self.since else season.since
        ends = [end for end in (season.until, self.until) if end]
        return Period(since, min(ends, default=None))

    def select(self, games: Iterable[Summary]) -> list[Summary]:
        """Return the games in the period. A game with no date is in it only if both its ends are open."""
        if not (self.since or self.until):
            return list(games)
        since = self.since or datetime.date.min
        until = self.until or datetime.date.max
        return [game for game in games if game.date and since <= game.date <= until]


class Selection(NamedTuple):
    """The finished games, all under one rule set, that a report rests on."""

    league: str | None
    player: Ref | None
    period: Period
    rules: Rules | None  # It is None when there are no games.
    games: list[Summary]
    left_out: int  # This counts the games under other rules.
    guests: Guests
    order: tuple[str, ...]  # These are the figures that the players are ranked by.
    min_games: int  # It takes so many games to get a place.
    season: Season | None = None
    best: int = 0  # This is how many of a player's games give points; 0 for all.
    adjustments: Sequence[Adjustment] = ()  # These are those of the period, with the players' names as they are today.
    is_final: bool = False  # It tells whether it is the whole of a season that has ended.
    has_seasons: bool = False  # It tells whether its league has seasons.
    rules_title: str = ""  # It tells the rules from built-in ones of the same name.
    other_rules: str = ""  # These flags choose the most played of the games that are left out.
    scales: Scales = Scales()


def most_played_rules(games: Iterable[Summary]) -> Rules | None:
    """Return the rules that most of the games were played by. Of two with equally many, it is the latest game's."""
    counts: Counter[Rules] = Counter()
    latest: dict[Rules, Summary] = {}
    for game in sorted(games, key=lambda game: game.when):
        counts[game.rules] += 1
        latest[game.rules] = game
    if not counts:
        return None
    most_played = max(counts, key=lambda rules: (counts[rules], latest[rules].when))
    return latest[most_played].rules

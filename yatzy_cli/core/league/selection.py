"""The games that a report rests on."""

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
    since: datetime.date | None = None
    until: datetime.date | None = None

    @classmethod
    def between(cls, since: datetime.date | None, until: datetime.date | None) -> "Period":
        if since and until and since > until:
            message = _("--since {since} is after --until {until}. Swap them.", since=day(since), until=day(until))
            raise YatzyError("invalid_period", message)
        return cls(since, until)

    def has(self, date: datetime.date) -> bool:
        return (self.since or date) <= date <= (self.until or date)

    def within(self, season: Season) -> "Period":
        return Period(
            max(season.since, self.since or season.since), min(filter(None, (season.until, self.until)), default=None)
        )

    def select(self, games: Iterable[Summary]) -> list[Summary]:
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
    left_out: int  # These are games under other rules.
    guests: Guests
    order: tuple[str, ...]
    min_games: int
    season: Season | None = None
    best: int = 0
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
    return latest[max(counts, key=lambda rules: (counts[rules], latest[rules].when))].rules

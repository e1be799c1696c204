"""A league's seasons and adjustments."""

import datetime
import re
from collections.abc import Collection, Iterable
from typing import Any

from msgspec import field
from msgspec.structs import asdict

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.history import id_from
from yatzy_cli.core.names import Name, Ref, Remark, name_key
from yatzy_cli.core.stored import FromOne, FromZero, Id, Stored

EVERY_SEASON = "all"


class Season(Stored, frozen=True):
    label: Name
    since: datetime.date
    until: datetime.date | None = None

    @property
    def id(self) -> str:
        """By its label, so that two stores that each start it have one season."""
        return id_from(name_key(self.label))[:12]

    def has(self, date: datetime.date) -> bool:
        return self.since <= date <= (self.until or date)


class Counting(Stored, frozen=True):
    """How a league's table is counted. What is None stays as it was."""

    rank_by: tuple[str, ...] | None = None
    min_games: FromZero | None = None
    best: FromZero | None = None

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}


class Adjustment(Stored, frozen=True):
    id: str
    order: FromOne
    player_id: Id = field(name="player")
    name: Name  # the player's
    points: str  # as parse_points writes them
    reason: Remark
    date: datetime.date

    @property
    def player(self) -> Ref:
        return Ref(self.player_id, self.name)

    def for_player(self, player: Ref) -> "Adjustment":
        return self._replace(player_id=player.id, name=player.name)


def as_they_run(seasons: Iterable[Season]) -> list[Season]:
    """The oldest first, and each ended no later than the day before the next one starts."""
    ordered = sorted(seasons, key=lambda season: (season.since, season.label))
    running = []
    for season, following in zip(ordered, [*ordered[1:], None], strict=False):
        eve = following and datetime.date.fromordinal(max(1, following.since.toordinal() - 1))
        running.append(season._replace(until=min(filter(None, (season.until, eve)), default=None)))
    return running


def season_of(seasons: Iterable[Season], date: datetime.date | None) -> Season | None:
    """The one that a day is in; with no day, the latest."""
    return next((season for season in reversed(as_they_run(seasons)) if date is None or season.has(date)), None)


def ended_seasons(seasons: Collection[Season], today: datetime.date) -> list[str]:
    """Their labels, the oldest first: those whose last day has come, or after which another has begun."""
    begun = max((season.since for season in seasons if season.since <= today), default=datetime.date.min)
    ordered = sorted(seasons, key=lambda season: season.since)
    return [season.label for season in ordered if season.since < begun or (season.until and season.until <= today)]


def season_called(seasons: Iterable[Season], label: str, *, or_all: bool = False) -> Season:
    """Where there are none, a year will do."""
    running = as_they_run(seasons)
    for season in running:
        if name_key(season.label) == name_key(label):
            return season
    if not running and re.fullmatch("[1-9][0-9]{3}", year := label.strip()):
        return Season(year, datetime.date(int(year), 1, 1), datetime.date(int(year), 12, 31))
    labels = listed([*(season.label for season in running), *[EVERY_SEASON] * or_all], most=40)
    raise YatzyError(
        "unknown_season",
        _("There is no season called “{label}”.", label=label[:60]),
        _("There are: {names}.", names=labels) if running else _("Give a year, or a league that has seasons."),
    )


def parse_points(text: str) -> str:
    """With a sign and no spare zeros, as in +1.5."""
    typed = text.strip().replace("−", "-").replace(",", ".")
    if not re.fullmatch(r"[-+]?[0-9]{1,6}(\.[0-9]{1,2})?", typed) or not float(typed):
        raise UsageError(_("“{text}” is not points. Give 3 to add three, or -3 to take them away.", text=text[:40]))
    return f"{float(typed):+.2f}".rstrip("0").rstrip(".")

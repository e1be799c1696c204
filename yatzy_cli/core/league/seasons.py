"""This module holds a league's seasons, and its adjustments, which are points given or taken by hand.

A season runs from `since` to `until`, both days included. One with no `until` has not been given an end.
"""

import datetime
import re
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Any, Literal

from msgspec import field
from msgspec.structs import asdict

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.history import id_from
from yatzy_cli.core.names import Name, Ref, Remark, name_key
from yatzy_cli.core.stored import FromOne, FromZero, Id, Stored

EVERY_SEASON = "all"
_ONE_DAY = datetime.timedelta(days=1)


class Season(Stored, frozen=True):
    label: Name
    since: datetime.date
    until: datetime.date | None = None

    @property
    def id(self) -> str:
        """Return an id that follows from the label, so that two stores that each start the season have one."""
        return id_from(name_key(self.label))[:12]

    def has(self, date: datetime.date) -> bool:
        return self.since <= date and (self.until is None or date <= self.until)


class Counting(Stored, frozen=True):
    """How a league's table is counted. What is None stays as it was."""

    rank_by: tuple[str, ...] | None = None
    min_games: FromZero | None = None
    best: FromZero | None = None
    points: str | None = None
    column_points: str | None = None

    @property
    def given(self) -> dict[str, Any]:
        """Return the settings that are not None, by name."""
        return {name: value for name, value in asdict(self).items() if value is not None}


GuestStatus = Literal["member", "guest", "everywhere"]  # A "guest" is one in that league alone.


class Past(Stored, frozen=True):
    """What a season keeps, whatever is decided for the seasons after it."""

    counting: Counting | None = None
    guests: dict[str, GuestStatus] = field(default_factory=dict)  # By id, it has those whose status has changed since.
    needs_all_columns: bool = False  # A game has a contest for the column only if everyone's columns are known.


class Adjustment(Stored, frozen=True):
    id: str
    order: FromOne
    player_id: Id = field(name="player")
    name: Name  # This is the player's name.
    points: str  # It is as parse_points writes them.
    reason: Remark
    date: datetime.date

    @property
    def player(self) -> Ref:
        return Ref(self.player_id, self.name)

    def for_player(self, player: Ref) -> "Adjustment":
        return self._replace(player_id=player.id, name=player.name)


def as_they_run(seasons: Iterable[Season]) -> list[Season]:
    """Return the seasons, the oldest first. Each ends no later than the day before the next one starts."""
    ordered = sorted(seasons, key=lambda season: (season.since, season.label))
    running = []
    for season, following in pairwise(ordered):
        last_day = _day_before(following.since)
        if season.until:
            last_day = min(season.until, last_day)
        running.append(season._replace(until=last_day))
    return running + ordered[-1:]


def _day_before(date: datetime.date) -> datetime.date:
    """Return the day before. The very first date has none, and is returned as it is."""
    return date if date == datetime.date.min else date - _ONE_DAY


def season_of(seasons: Iterable[Season], date: datetime.date | None) -> Season | None:
    """Return the season that a day is in, or None if it is in none or is not known."""
    for season in reversed(as_they_run(seasons)):
        if date and season.has(date):
            return season
    return None


def first_free_day(seasons: Iterable[Season], today: datetime.date) -> datetime.date:
    """Return the day that a new season starts on, if none is given.

    That is today, unless today's season has been given an end, which it keeps. Then it is the day after.
    """
    ends = [season.until for season in seasons if season.until and season.has(today)]
    last_day = max(ends, default=None)
    if last_day and last_day < datetime.date.max:
        return last_day + _ONE_DAY
    return today


def latest_begun(seasons: Iterable[Season], today: datetime.date) -> Season | None:
    """Return the season that is running on that day, or else the latest that has begun, or None if none has."""
    for season in reversed(as_they_run(seasons)):
        if season.since <= today:
            return season
    return None


def closed_seasons(seasons: Iterable[Season], today: datetime.date) -> list[Season]:
    """Return the seasons whose last day of play is over, the oldest first. They are to stay as they were."""
    return [season for season in as_they_run(seasons) if season.until and season.until < today]


def ended_seasons(seasons: Collection[Season], today: datetime.date) -> list[str]:
    """Return the labels of the seasons whose last day has come, or after which another has begun.

    The oldest is first.
    """
    latest_start = max((season.since for season in seasons if season.since <= today), default=datetime.date.min)
    labels = []
    for season in sorted(seasons, key=lambda season: season.since):
        has_reached_its_end = season.until is not None and season.until <= today
        if season.since < latest_start or has_reached_its_end:
            labels.append(season.label)
    return labels


def season_called(seasons: Iterable[Season], label: str, *, or_all: bool = False, or_year: bool = True) -> Season:
    """Return the season with that label, or refuse the label.

    With `or_year`, a year will do where there are no seasons. With `or_all`, the refusal offers "all" too.
    """
    running = as_they_run(seasons)
    for season in running:
        if name_key(season.label) == name_key(label):
            return season
    year = label.strip()
    if or_year and not running and re.fullmatch("[1-9][0-9]{3}", year):
        return Season(year, datetime.date(int(year), 1, 1), datetime.date(int(year), 12, 31))
    if running:
        choices = list(dict.fromkeys(season.label for season in running))
        if or_all:
            choices.append(EVERY_SEASON)
        way_out = _("There are: {names}.", names=listed(choices, most=40))
    elif or_year:
        way_out = _("Give a year, or a league that has seasons.")
    else:
        way_out = _("There are no seasons yet.")
    raise YatzyError("unknown_season", _("There is no season called “{label}”.", label=label[:60]), way_out)


def parse_points(text: str) -> str:
    """Return the points with a sign and no spare zeros, as in +1.5. Refuse 0, and more than two decimals."""
    typed = text.strip().replace("−", "-").replace(",", ".")
    is_number = re.fullmatch(r"[-+]?[0-9]{1,6}(\.[0-9]{1,2})?", typed) is not None
    if not is_number or float(typed) == 0:
        raise UsageError(_("“{text}” is not points. Give 3 to add three, or -3 to take them away.", text=text[:40]))
    return f"{float(typed):+.2f}".rstrip("0").rstrip(".")

"""A league's seasons and adjustments."""

import datetime
import re
from collections.abc import Iterable

from msgspec import field

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.history import id_from
from yatzy_cli.core.names import Name, Ref, Remark, name_key
from yatzy_cli.core.stored import FromOne, Id, Stored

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


def season_called(seasons: Iterable[Season], label: str) -> Season:
    """Where there are none, a year will do."""
    running = as_they_run(seasons)
    for season in running:
        if name_key(season.label) == name_key(label):
            return season
    if not running and re.fullmatch("[1-9][0-9]{3}", year := label.strip()):
        return Season(year, datetime.date(int(year), 1, 1), datetime.date(int(year), 12, 31))
    labels = listed([*(season.label for season in running), EVERY_SEASON], most=40)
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

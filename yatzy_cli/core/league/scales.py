"""This module holds how a league gives points: by the share of opponents beaten, or by its own list for the places.

A game has two contests that pay points: the highest total, and the highest column.
"""

import datetime
import re
from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.league.seasons import Season

SHARE = "share"
_MOST_PLACES = 100
_SEPARATOR = r"\s*[,;]\s*|\s+"  # It is a comma, a semicolon or a space.
_POINTS = r"[0-9]{1,4}(\.[0-9]{1,2})?"  # It is a number with at most two decimals.


class Scale(NamedTuple):
    """How each contest pays. A way of paying is SHARE, or a list of the places' points, such as 4,3,2,1."""

    total: str = SHARE
    column: str = SHARE


class Scales(NamedTuple):
    """A league's scale in each of its seasons."""

    otherwise: Scale = Scale()
    by_season: Sequence[tuple[Season, Scale]] = ()

    def on(self, date: datetime.date | None) -> Scale:
        """Return the scale of that day's season, or `otherwise` if the day is unknown or in no season."""
        for season, scale in self.by_season:
            if date and season.has(date):
                return scale
        return self.otherwise


BY_SHARE = Scales()


def parse_way_of_paying(text: str) -> str:
    """Return a way of paying as it is stored: "share", or a list such as "4,3,2,1". Refuse a list that ever rises."""
    if text.strip().lower() == SHARE:
        return SHARE
    typed = re.split(_SEPARATOR, text.strip().rstrip(","))
    if len(typed) > _MOST_PLACES or not all(re.fullmatch(_POINTS, part) for part in typed):
        raise UsageError(
            _("“{text}” is not a list of points. Give it as 4,3,2,1 or 1,0.5, or give share.", text=text[:60])
        )
    points = [float(part) for part in typed]
    if points != sorted(points, reverse=True):
        raise UsageError(
            _("In “{text}” a lower place gets more. Begin with the winner's points, as in 4,3,2,1.", text=text[:60])
        )
    return ",".join(f"{number:g}" for number in points)

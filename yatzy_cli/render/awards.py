"""Put prizes in words, for a prize list and for diplomas."""

from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.i18n import _
from yatzy_cli.render.report import Table, text_heading


class Award(NamedTuple):
    prize: str
    winner: str
    reason: str  # This is the result that won, such as "812 points".
    team: Sequence[str] = ()  # These are the players, where the winner is a club.


def place_name(place: int) -> str:
    names = {1: _("Champion"), 2: _("Second place"), 3: _("Third place")}
    return names.get(place) or _("Place no. {place}", place=place)


def awards_table(awards: Sequence[Award]) -> Table:
    headings = [
        text_heading(_("Prize"), "prize"),
        text_heading(_("Winner"), "winner"),
        text_heading(_("Result"), "result"),
    ]
    rows = []
    for award in awards:
        winner = award.winner
        if award.team:
            winner += f" ({', '.join(award.team)})"
        rows.append((award.prize, winner, award.reason))
    return Table(headings, rows)

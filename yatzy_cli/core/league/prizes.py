"""This module finds the winners of a season's prizes."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from yatzy_cli.base.i18n import translatable
from yatzy_cli.core.league.league_table import Standing
from yatzy_cli.core.league.selection import Selection

PRIZE_NAMES = {
    "total_wins": translatable("Most wins of the total"),
    "column_wins": translatable("Most wins of the column"),
    "highest_total": translatable("Highest total"),
    "highest_column": translatable("Highest column"),
}
# Each prize goes to the highest value of this field of a Standing.
_FIGURE_BY_PRIZE = {
    "total_wins": "total_wins",
    "column_wins": "column_wins",
    "highest_total": "best_total",
    "highest_column": "best_column",
}


class SeasonPrize(NamedTuple):
    kind: str  # It is "place", or a key of PRIZE_NAMES.
    place: int
    players: list[str]
    value: Fraction | int | None  # For a place, it is the first figure that the table is ranked by.


def season_prizes(selection: Selection, rows: Sequence[Standing], places: int) -> Iterator[SeasonPrize]:
    """Yield the prizes for so many of the first places, and then the others.

    Guests have no rows, and so win none. Equals share.
    """
    rows_with_games = [row for row in rows if row.games]
    prize_places = {row.place for row in rows_with_games if row.place and row.place <= places}
    for place in sorted(prize_places):
        sharing = [row for row in rows_with_games if row.place == place]
        value = getattr(sharing[0], selection.order[0])
        yield SeasonPrize("place", place, [row.player for row in sharing], value)
    has_columns = selection.rules is not None and selection.rules.columns > 1
    for kind, figure in _FIGURE_BY_PRIZE.items():
        if "column" in kind and not has_columns:
            continue
        highest = max((getattr(row, figure) or 0 for row in rows), default=0)
        if highest:
            winners = [row.player for row in rows if getattr(row, figure) == highest]
            yield SeasonPrize(kind, place=1, players=winners, value=highest)

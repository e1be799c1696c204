"""A season's prizes."""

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
_FIGURES = {
    "total_wins": "total_wins",
    "column_wins": "column_wins",
    "highest_total": "best_total",
    "highest_column": "best_column",
}


class SeasonPrize(NamedTuple):
    kind: str  # It is "place", or a key of _FIGURES.
    place: int
    players: list[str]
    value: Fraction | int | None  # For a place, it is of what the table is ranked by.


def season_prizes(chosen: Selection, rows: Sequence[Standing], places: int) -> Iterator[SeasonPrize]:
    """Yield the season's prizes. Guests have no rows, and so win none. Equals share."""
    for place in sorted({row.place for row in rows if row.games and row.place and row.place <= places}):
        sharing = [row for row in rows if row.games and row.place == place]
        yield SeasonPrize("place", place, [row.player for row in sharing], getattr(sharing[0], chosen.order[0]))
    has_columns = bool(chosen.rules and chosen.rules.columns > 1)
    for kind, figure in _FIGURES.items():
        most = max((getattr(row, figure) or 0 for row in rows), default=0)
        if most and (has_columns or "column" not in kind):
            yield SeasonPrize(kind, 1, [row.player for row in rows if getattr(row, figure) == most], most)

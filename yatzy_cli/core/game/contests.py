"""The two contests of a game: the highest total and the highest single column."""

from collections.abc import Sequence
from typing import Any

PLACES = 3  # that get a prize


def shared_places(scores: Sequence[Any]) -> list[int]:
    """Rank from the highest score; equal scores share a place, as in 1, 1, 3."""
    first: dict[Any, int] = {}
    for place, score in enumerate(sorted(scores, reverse=True), 1):
        first.setdefault(score, place)
    return [first[score] for score in scores]


def contest_scores(totals: Sequence[int], columns: Sequence[Sequence[int]]) -> tuple[Sequence[int], Sequence[int]]:
    """What those who stayed to the end bring to each contest; nothing to one that is not held."""
    if len(totals) < 2:
        return (), ()
    return totals, list(map(max, columns)) if min(map(len, columns)) > 1 else ()

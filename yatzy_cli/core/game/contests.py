"""The two contests of a game: the highest total and the highest single column."""

from collections.abc import Sequence
from typing import Any

PLACES = 3  # So many get a prize.
Scores = dict[int, int]  # Each score is under its player's position among those who stayed.


def shared_places(scores: Sequence[Any]) -> list[int]:
    """Rank from the highest score; equal scores share a place, as in 1, 1, 3."""
    first: dict[Any, int] = {}
    for place, score in enumerate(sorted(scores, reverse=True), 1):
        first.setdefault(score, place)
    return [first[score] for score in scores]


def contest_scores(
    totals: Sequence[int], columns: Sequence[Sequence[int]], *, needs_all_columns: bool = False
) -> tuple[Scores, Scores]:
    """Return the scores in the contest for the total, and in that for the column. One that is not held has none.

    The arguments are of those who stayed to the end. Whoever has only a total takes no part in the column's contest.
    With `needs_all_columns`, that contest is then not held at all.
    """
    if len(totals) < 2:
        return {}, {}
    best_columns = {position: max(own) for position, own in enumerate(columns) if len(own) > 1}
    fewest = len(totals) if needs_all_columns else 2
    return dict(enumerate(totals)), best_columns if len(best_columns) >= fewest else {}


def winners_of(scores: Scores) -> list[int]:
    best = max(scores.values(), default=0)
    return [position for position, score in scores.items() if score == best]

"""This module decides the two contests of a game: the highest total and the highest single column."""

from collections.abc import Sequence
from typing import Any

PLACES = 3  # So many get a prize.
Scores = dict[int, int]  # Each score is under its player's position among those who stayed.


def shared_places(scores: Sequence[Any]) -> list[int]:
    """Return each score's place, in the scores' order. The highest is 1, and equals share a place, as in 1, 1, 3."""
    place_by_score: dict[Any, int] = {}
    for place, score in enumerate(sorted(scores, reverse=True), 1):
        place_by_score.setdefault(score, place)
    return [place_by_score[score] for score in scores]


def contest_scores(
    totals: Sequence[int], columns: Sequence[Sequence[int]], *, needs_all_columns: bool = False
) -> tuple[Scores, Scores]:
    """Return the scores in the contest for the total, and in that for the column. One that is not held has none.

    The arguments are of those who stayed to the end. Whoever has only a total takes no part in the column's contest.
    With `needs_all_columns`, that contest is then not held at all.
    """
    if len(totals) < 2:
        return {}, {}
    total_scores = dict(enumerate(totals))
    column_scores = {position: max(points) for position, points in enumerate(columns) if len(points) > 1}
    fewest_contestants = len(totals) if needs_all_columns else 2
    if len(column_scores) < fewest_contestants:
        return total_scores, {}
    return total_scores, column_scores


def winners_of(scores: Scores) -> list[int]:
    """Return the keys of all who have the highest score."""
    best = max(scores.values(), default=0)
    return [position for position, score in scores.items() if score == best]

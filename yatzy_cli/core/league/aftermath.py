"""This module works out what finished games have done: the records that they beat, and how they moved the league.

A game has two contests, "total" and "column": the highest total, and the highest single column.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.guests import Guests
from yatzy_cli.core.league.league_table import league_table
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.core.names import Ref


class Feat(NamedTuple):
    """A record or a personal best that has been beaten."""

    kind: str  # It is highest_total or highest_column for a record, or else personal_total or personal_column.
    player: str
    value: int
    before: int  # This is the score that was beaten.


class Move(NamedTuple):
    player: str
    gained: Fraction
    points: Fraction
    place: int | None
    place_before: int | None


class Aftermath(NamedTuple):
    league: str | None
    feats: list[Feat]
    moves: list[Move]  # Each of the game's players has one, in the order of the league's table.


def _best_scores(games: Iterable[Summary], guests: Guests | None = None) -> dict[str, dict[Ref, int]]:
    """Return each player's best score above 0, under "total" and under "column". Any `guests` are left out."""
    bests: dict[str, dict[Ref, int]] = {"total": {}, "column": {}}
    for game in games:
        for result in game.stayed:
            if guests and guests.in_game(result.player, game):
                continue
            best_column = max(result.columns) if len(result.columns) > 1 else 0
            scores = {"total": result.total, "column": best_column}
            for contest, score in scores.items():
                if score > bests[contest].get(result.player, 0):
                    bests[contest][result.player] = score
    return bests


def records_beaten(games: Iterable[Summary], earlier: Iterable[Summary], guests: Guests) -> list[Feat]:
    """Return the records of the `earlier` games that `games` beat. With no earlier score, there is none to beat."""
    records = []
    earlier_bests = _best_scores(earlier, guests)
    for contest, scores in _best_scores(games, guests).items():
        record = max(earlier_bests[contest].values(), default=0)
        best = max(scores.values(), default=0)
        if 0 < record < best:
            holders = [player for player, score in scores.items() if score == best]
            records += [Feat(f"highest_{contest}", player.name, best, record) for player in holders]
    return records


def personal_bests(games: Iterable[Summary], earlier: Iterable[Summary]) -> list[Feat]:
    """Return the personal bests of the `earlier` games that `games` beat. A player's first score beats none."""
    beaten = []
    earlier_bests = _best_scores(earlier)
    for contest, scores in _best_scores(games).items():
        for player, score in scores.items():
            earlier_best = earlier_bests[contest].get(player)
            if earlier_best is not None and score > earlier_best:
                beaten.append(Feat(f"personal_{contest}", player.name, score, earlier_best))
    return beaten


def moves(game: Summary, league: Selection) -> list[Move]:
    """Return how the game moved each of its players, by comparing the league's table with and without it."""
    other_games = [other for other in league.games if other.id != game.id]
    table_before = league_table(league._replace(games=other_games))
    points_before = {row.player: row.points for row in table_before}
    places_before = {row.player: row.place for row in table_before}
    players = {result.player.name for result in game.stayed}
    player_moves = []
    for row in league_table(league):
        if row.player in players:
            points = row.points or Fraction(0)
            gained = points - (points_before.get(row.player) or 0)
            player_moves.append(Move(row.player, gained, points, row.place, places_before.get(row.player)))
    return player_moves


def feats(
    games: Sequence[Summary], in_the_league: Iterable[Summary], anywhere: Iterable[Summary], guests: Guests
) -> list[Feat]:
    """Return the league's records that the games beat, and then the personal bests that are not also records.

    `in_the_league` are the league's earlier games, and `anywhere` are the earlier games of the whole club.
    """
    records = records_beaten(games, in_the_league, guests)
    record_scores = {(feat.player, feat.value) for feat in records}
    others = [feat for feat in personal_bests(games, anywhere) if (feat.player, feat.value) not in record_scores]
    return records + others

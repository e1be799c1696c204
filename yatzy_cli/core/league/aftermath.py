"""What finished games have done: the records that they beat, and how they moved the league."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.guests import Guests
from yatzy_cli.core.league.league_table import league_table
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.core.names import Ref


class Feat(NamedTuple):
    kind: str  # It is highest_total or highest_column for a record, or else personal_total or personal_column.
    player: str
    value: int
    before: int


class Move(NamedTuple):
    player: str
    gained: Fraction
    points: Fraction
    place: int | None
    place_before: int | None


class Aftermath(NamedTuple):
    league: str | None
    feats: list[Feat]
    moves: list[Move]  # These are its players', in the table's order.


def _bests(games: Iterable[Summary], guests: Guests | None = None) -> dict[str, dict[Ref, int]]:
    bests: dict[str, dict[Ref, int]] = {"total": {}, "column": {}}
    for game in games:
        for result in game.stayed:
            if guests and guests.in_game(result.player, game):
                continue
            scores = {"total": result.total, "column": max(result.columns) if len(result.columns) > 1 else 0}
            for contest, score in scores.items():
                if score > bests[contest].get(result.player, 0):
                    bests[contest][result.player] = score
    return bests


def records_beaten(games: Iterable[Summary], earlier: Iterable[Summary], guests: Guests) -> list[Feat]:
    """Return the records that the games beat. The first games set none, since there was none to beat."""
    feats = []
    old = _bests(earlier, guests)
    for contest, new in _bests(games, guests).items():
        record = max(old[contest].values(), default=0)
        best = max(new.values(), default=0)
        if 0 < record < best:
            feats += [Feat(f"highest_{contest}", who.name, best, record) for who, score in new.items() if score == best]
    return feats


def personal_bests(games: Iterable[Summary], earlier: Iterable[Summary]) -> list[Feat]:
    old = _bests(earlier)
    return [
        Feat(f"personal_{contest}", who.name, score, old[contest][who])
        for contest, new in _bests(games).items()
        for who, score in new.items()
        if score > old[contest].get(who, score)
    ]


def moves(game: Summary, league: Selection) -> list[Move]:
    """Return the league's table with the game, against that without it."""
    others = [other for other in league.games if other.id != game.id]
    before = {row.player: row for row in league_table(league._replace(games=others))}
    played = {result.player.name for result in game.stayed}
    found = []
    for row in league_table(league):
        if row.player in played:
            points = row.points or Fraction(0)
            old = before.get(row.player)
            found.append(Move(row.player, points - ((old and old.points) or 0), points, row.place, old and old.place))
    return found


def feats(
    games: Sequence[Summary], in_the_league: Iterable[Summary], anywhere: Iterable[Summary], guests: Guests
) -> list[Feat]:
    """Return the records that games beat among the league's earlier ones, and then the other personal bests."""
    records = records_beaten(games, in_the_league, guests)
    told = {(feat.player, feat.value) for feat in records}
    return records + [feat for feat in personal_bests(games, anywhere) if (feat.player, feat.value) not in told]

"""League standings: each contest pays 6 × the share of opponents beaten."""

import datetime
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.game.contests import contest_scores, shared_places
from yatzy_cli.core.game.summary import Result, Summary
from yatzy_cli.core.league.roster import RANK_KEYS
from yatzy_cli.core.names import Ref, sort_key, suggestion

CONTEST_POINTS = 6


class Standing(NamedTuple):
    """The fields are named as the keys of --rank-by and of JSON."""

    place: int | None
    player: str
    games: int
    points: Fraction | None
    points_per_game: Fraction | None
    total_wins: int
    column_wins: int
    total_sum: int
    average_total: Fraction | None
    best_total: int | None
    best_column: int | None


class Race(NamedTuple):
    names: Sequence[str]
    steps: Sequence[tuple[datetime.date | None, Sequence[Fraction]]]  # everyone's points so far


class Tally:
    """One player's games, added up."""

    def __init__(self) -> None:
        self.totals: list[int] = []
        self.columns: list[int] = []
        self.contested = 0
        self.wins = [0, 0]
        # Halves of opponents beaten, by the number of opponents. Adding fractions game by game is far slower.
        self.halves: dict[int, int] = defaultdict(int)

    @property
    def points(self) -> Fraction:
        return sum((Fraction(CONTEST_POINTS * halves, 2 * size) for size, halves in self.halves.items()), Fraction(0))

    def standing(self, name: str) -> Standing:
        games, total = len(self.totals), sum(self.totals)
        return Standing(
            None,
            name,
            games,
            self.points,
            self.points / self.contested if self.contested else None,
            self.wins[0],
            self.wins[1],
            total,
            Fraction(total, games) if games else None,
            max(self.totals, default=None),
            max(self.columns, default=None),
        )


def tally(games: Iterable[Summary], tallies: dict[Ref, Tally] | None = None) -> dict[Ref, Tally]:
    """Of finished games; added to `tallies` if given."""
    tallies = defaultdict(Tally) if tallies is None else tallies
    for game in games:
        stayed = game.stayed
        players = [tallies[result.player] for result in stayed]
        opponents = len(stayed) - 1
        for player, result in zip(players, stayed, strict=True):
            player.totals.append(result.total)
            player.columns += result.columns
            player.contested += opponents > 0
        for contest, scores in enumerate(scores_in(stayed)):
            ranked = sorted(scores)
            for player, score in zip(players, scores, strict=False):
                # Those below count twice and the others with the same score once.
                player.halves[opponents] += bisect_left(ranked, score) + bisect_right(ranked, score) - 1
                player.wins[contest] += score == ranked[-1]
    return tallies


def scores_in(stayed: Sequence[Result]) -> tuple[Sequence[int], Sequence[int]]:
    return contest_scores([result.total for result in stayed], [result.columns for result in stayed])


def parse_order(text: str) -> tuple[str, ...]:
    keys = tuple(key.strip().lower().replace("-", "_") for key in text.split(","))
    for key in keys:
        if key not in RANK_KEYS:
            raise UsageError(
                _("Players cannot be ranked by “{key}”.", key=key[:40]),
                suggestion(key, RANK_KEYS),
                _("The keys are {keys}.", keys=listed(RANK_KEYS)),
            )
    return tuple(dict.fromkeys(keys))


def league_table(
    games: Iterable[Summary], order: Sequence[str], min_games: int, guests: Collection[str]
) -> list[Standing]:
    def merit(row: Standing) -> tuple[Fraction | int, ...]:
        return tuple(-1 if getattr(row, key) is None else getattr(row, key) for key in order)

    rows = [player.standing(who.name) for who, player in tally(games).items() if who.id not in guests]
    rows.sort(key=lambda row: sort_key(row.player))
    rows.sort(key=merit, reverse=True)
    ranked = [row for row in rows if row.games >= min_games]
    places = shared_places([merit(row) for row in ranked])
    placed = [row._replace(place=place) for row, place in zip(ranked, places, strict=True)]
    return placed + [row for row in rows if row.games < min_games]


def points_over_time(
    games: Iterable[Summary], names: Sequence[str]
) -> Iterator[tuple[datetime.date | None, list[Fraction]]]:
    """The named players' points after each day of play, or after each game if all were played on one day."""
    ordered = sorted(games, key=lambda game: game.when)
    one_day = len({game.date for game in ordered}) == 1
    tallies: dict[Ref, Tally] = defaultdict(Tally)
    refs = {result.player.name: result.player for game in ordered for result in game.results}
    for game, following in zip(ordered, [*ordered[1:], None], strict=False):
        tally([game], tallies)
        if one_day or following is None or following.date != game.date:
            yield game.date, [tallies[refs[name]].points for name in names]

"""A league's standings: its games added up, and the players ranked."""

import datetime
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from heapq import nlargest
from itertools import chain
from typing import NamedTuple

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.game.contests import shared_places
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.guests import Guests
from yatzy_cli.core.league.points import pay
from yatzy_cli.core.league.roster import RANK_KEYS
from yatzy_cli.core.league.scales import BY_SHARE, Scales
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.core.names import Ref, sort_key, suggestion

_IN_THE_RACE = 5
_STEPS_IN_THE_RACE = 100
Placing = tuple[str, int, int, int]  # It holds the arguments of `pay`.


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
    # A league's table alone has these.
    counted: int = 0
    adjustment: Fraction = Fraction(0)
    moved: int | None = None


FIGURES = Standing._fields[: Standing._fields.index("counted")]


class Race(NamedTuple):
    names: Sequence[str]
    steps: Sequence[tuple[datetime.date | None, Sequence[Fraction]]]  # These are everyone's points so far.


class Tally:
    """One player's games, added up."""

    def __init__(self) -> None:
        self.totals: list[int] = []
        self.columns: list[int] = []
        self.contested = 0
        self.wins = [0, 0]
        # Few placings differ, so they are counted first and paid afterwards. Adding fractions is slow.
        self.placings: dict[Placing, int] = defaultdict(int)
        self.by_game: list[list[Placing]] = []

    @property
    def points(self) -> Fraction:
        return _paid_for(self.placings)

    def points_of_best(self, games: int) -> Fraction:
        """Return the points of so many of the best games, or with 0 of them all."""
        if not games:
            return self.points
        best = nlargest(games, self.by_game, key=lambda contests: sum(float(pay(*placing)) for placing in contests))
        return _paid_for(Counter(chain.from_iterable(best)))

    def standing(self, name: str) -> Standing:
        games = len(self.totals)
        total = sum(self.totals)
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


def _paid_for(placings: Mapping[Placing, int]) -> Fraction:
    return sum((times * pay(*placing) for placing, times in placings.items()), Fraction(0))


def tally(
    games: Iterable[Summary],
    tallies: dict[Ref, Tally] | None = None,
    guests: Guests | None = None,
    scales: Scales = BY_SHARE,
) -> dict[Ref, Tally]:
    """Add finished games up, on top of `tallies` if they are given. A guest is an opponent, and gets no tally."""
    tallies = defaultdict(Tally) if tallies is None else tallies
    for game in games:
        stayed = game.stayed
        players = [
            Tally() if guests and guests.in_game(result.player, game) else tallies[result.player] for result in stayed
        ]
        for player, result in zip(players, stayed, strict=True):
            player.totals.append(result.total)
            player.columns += result.columns
            player.contested += len(stayed) > 1
            player.by_game.append([])
        scale = scales.on(game.date)
        for contest, scores in enumerate(game.contests):
            ranked = sorted(scores.values())
            for position, score in scores.items():
                player = players[position]
                not_better = bisect_right(ranked, score)
                equal = not_better - bisect_left(ranked, score)
                placing = scale[contest], len(ranked) - not_better, equal, len(ranked)
                player.placings[placing] += 1
                player.by_game[-1].append(placing)
                player.wins[contest] += score == ranked[-1]
    return tallies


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


def _adjustments(chosen: Selection, until: datetime.date | None = None) -> dict[Ref, Fraction]:
    sums: dict[Ref, Fraction] = defaultdict(Fraction)
    for adjustment in chosen.adjustments:
        is_due = until is None or adjustment.date <= until
        if is_due and not chosen.guests.on(adjustment.player, adjustment.date):
            sums[adjustment.player] += Fraction(adjustment.points)
    return sums


def _ranked(chosen: Selection, tallies: dict[Ref, Tally]) -> list[Standing]:
    def merit(row: Standing) -> tuple[Fraction | int, ...]:
        return tuple(-1 if getattr(row, key) is None else getattr(row, key) for key in chosen.order)

    def row_of(who: Ref) -> Standing:
        own = tallies[who]
        row = own.standing(who.name)
        counted = min(len(own.totals), chosen.best or len(own.totals))
        return row._replace(points=own.points_of_best(chosen.best) + added[who], counted=counted, adjustment=added[who])

    added = _adjustments(chosen)
    rows = [row_of(who) for who in {*tallies, *added}]
    rows.sort(key=lambda row: sort_key(row.player))
    rows.sort(key=merit, reverse=True)
    ranked = [row for row in rows if row.games >= chosen.min_games]
    places = shared_places([merit(row) for row in ranked])
    placed = [row._replace(place=place) for row, place in zip(ranked, places, strict=True)]
    return placed + [row for row in rows if row.games < chosen.min_games]


def league_table(chosen: Selection) -> list[Standing]:
    """`moved` is against the table without the latest date's games."""
    latest = max((game.date for game in chosen.games if game.date), default=None)
    earlier_games = (game for game in chosen.games if game.date != latest)
    latest_games = (game for game in chosen.games if game.date == latest)
    tallies = tally(earlier_games, guests=chosen.guests, scales=chosen.scales)
    before = {row.player: row.place for row in _ranked(chosen, tallies) if row.games}
    rows = _ranked(chosen, tally(latest_games, tallies, chosen.guests, chosen.scales))
    return [
        row._replace(moved=was - row.place) if row.place and (was := before.get(row.player)) else row for row in rows
    ]


def leaders_of(rows: Iterable[Standing]) -> list[str]:
    return [row.player for row in rows if row.place == 1]


def champions(chosen: Selection, rows: Iterable[Standing]) -> list[str]:
    return leaders_of(rows) if chosen.is_final and chosen.games else []


def race(chosen: Selection, rows: Sequence[Standing]) -> Race:
    """Return the leaders' points after each day of play, or after each game if all were played on one day."""
    ordered = sorted(chosen.games, key=lambda game: game.when)
    one_day = len({game.date for game in ordered}) == 1
    tallies: dict[Ref, Tally] = defaultdict(Tally)
    refs = {result.player.name: result.player for game in ordered for result in game.results}
    leaders = [refs[row.player] for row in rows if row.games][:_IN_THE_RACE]
    ends = [at for at, game in enumerate(ordered, 1) if one_day or at == len(ordered) or ordered[at].date != game.date]
    ends = ends[:: -max(1, len(ends) // _STEPS_IN_THE_RACE)][::-1]
    steps = []
    for start, end in zip([0, *ends], ends, strict=False):
        tally(ordered[start:end], tallies, chosen.guests, chosen.scales)
        date = ordered[end - 1].date
        added = _adjustments(chosen, None if end == len(ordered) else date or datetime.date.min)
        steps.append(
            (date, [max(Fraction(0), tallies[who].points_of_best(chosen.best) + added[who]) for who in leaders])
        )
    return Race([who.name for who in leaders], steps)

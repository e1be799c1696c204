"""This module makes a league's standings: it adds up the games, and ranks the players.

A game has two contests, for the highest total and for the highest column, and a place in each pays points.
A `Selection` has the games to count and the league's settings. An adjustment is points given or taken by hand.
"""

import datetime
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from heapq import nlargest
from itertools import chain, pairwise
from typing import NamedTuple

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.game.contests import shared_places
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.guests import Guests
from yatzy_cli.core.league.points import points_for_place
from yatzy_cli.core.league.roster import RANK_KEYS
from yatzy_cli.core.league.scales import BY_SHARE, Scales
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.core.names import Ref, sort_key, suggestion

_LEADERS_IN_THE_RACE = 5
_STEPS_IN_THE_RACE = 100
_BELOW_EVERY_FIGURE = -1  # A figure that a player lacks is ranked as this.
# A placing holds the arguments of `points_for_place`: the way of paying, and how many were better, were equal and
# took part. It is a plain tuple, since one is made for every player in every contest.
Placing = tuple[str, int, int, int]


class Standing(NamedTuple):
    """One player's row in a table. The fields are named as the keys of --rank-by and of JSON."""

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
    counted: int = 0  # This is how many of the games give points.
    adjustment: Fraction = Fraction(0)
    moved: int | None = None  # This is how many places the player went up on the latest day of play.


FIGURES = Standing._fields[: Standing._fields.index("counted")]


class Race(NamedTuple):
    names: Sequence[str]
    steps: Sequence[tuple[datetime.date | None, Sequence[Fraction]]]  # These are everyone's points so far.


class Tally:
    """One player's games, added up."""

    def __init__(self) -> None:
        self.totals: list[int] = []
        self.columns: list[int] = []
        self.contested = 0  # This counts the games that had an opponent.
        self.wins = [0, 0]  # These are the wins of the total, and those of the column.
        # Few placings differ, so they are counted first and paid afterwards. Adding fractions is slow.
        self.placings: dict[Placing, int] = defaultdict(int)
        self.by_game: list[list[Placing]] = []

    @property
    def points(self) -> Fraction:
        return _points_for(self.placings)

    def points_of_best(self, games: int) -> Fraction:
        """Return the points of so many of the player's best games. With 0, all the games count."""
        if not games:
            return self.points
        best_games = nlargest(games, self.by_game, key=_rough_points)
        placings = Counter(chain.from_iterable(best_games))
        return _points_for(placings)

    def standing(self, name: str) -> Standing:
        """Return the player's row, which has no place yet."""
        games = len(self.totals)
        total_sum = sum(self.totals)
        total_wins, column_wins = self.wins
        points = self.points
        return Standing(
            place=None,
            player=name,
            games=games,
            points=points,
            points_per_game=points / self.contested if self.contested else None,
            total_wins=total_wins,
            column_wins=column_wins,
            total_sum=total_sum,
            average_total=Fraction(total_sum, games) if games else None,
            best_total=max(self.totals, default=None),
            best_column=max(self.columns, default=None),
        )


def _points_for(placings: Mapping[Placing, int]) -> Fraction:
    """Return the points for these placings, each of which comes with how often it was reached."""
    return sum((times * points_for_place(*placing) for placing, times in placings.items()), Fraction(0))


def _rough_points(placings: Iterable[Placing]) -> float:
    """Return one game's points as a float, which is quick and will do for finding the best games."""
    return sum(float(points_for_place(*placing)) for placing in placings)


def tally(
    games: Iterable[Summary],
    tallies: dict[Ref, Tally] | None = None,
    guests: Guests | None = None,
    scales: Scales = BY_SHARE,
) -> dict[Ref, Tally]:
    """Add finished games up, and return each player's tally. If `tallies` are given, the games are added to those.

    A guest is an opponent, and gets no tally.
    """
    if tallies is None:
        tallies = defaultdict(Tally)
    for game in games:
        stayed = game.stayed
        tallies_by_position = []
        for result in stayed:
            is_guest = guests is not None and guests.in_game(result.player, game)
            player = Tally() if is_guest else tallies[result.player]  # A guest's is thrown away.
            player.totals.append(result.total)
            player.columns += result.columns
            if len(stayed) > 1:
                player.contested += 1
            player.by_game.append([])
            tallies_by_position.append(player)
        scale = scales.on(game.date)
        for contest, scores in enumerate(game.contests):
            ascending = sorted(scores.values())
            for position, score in scores.items():
                not_better = bisect_right(ascending, score)
                better = len(ascending) - not_better
                equal = not_better - bisect_left(ascending, score)
                placing = (scale[contest], better, equal, len(ascending))
                player = tallies_by_position[position]
                player.placings[placing] += 1
                player.by_game[-1].append(placing)
                if better == 0:
                    player.wins[contest] += 1
    return tallies


def parse_order(text: str) -> tuple[str, ...]:
    """Return the keys in a text such as "points, best-total", each once. Refuse any that cannot be ranked by."""
    keys = tuple(key.strip().lower().replace("-", "_") for key in text.split(","))
    for key in keys:
        if key not in RANK_KEYS:
            raise UsageError(
                _("Players cannot be ranked by “{key}”.", key=key[:40]),
                suggestion(key, RANK_KEYS),
                _("The keys are {keys}.", keys=listed(RANK_KEYS)),
            )
    return tuple(dict.fromkeys(keys))


def _sum_adjustments(selection: Selection, until: datetime.date | None = None) -> dict[Ref, Fraction]:
    """Return the sum of each player's adjustments, up to and with the day `until`, or of all if it is None.

    A guest's are left out. Looking up a player who has none gives 0.
    """
    sums: dict[Ref, Fraction] = defaultdict(Fraction)
    for adjustment in selection.adjustments:
        is_due = until is None or adjustment.date <= until
        if is_due and not selection.guests.on(adjustment.player, adjustment.date):
            sums[adjustment.player] += Fraction(adjustment.points)
    return sums


def _ranked_rows(selection: Selection, tallies: dict[Ref, Tally]) -> list[Standing]:
    """Return the rows with their places, the best first. Those with too few games come last, and have no place."""

    def merit(row: Standing) -> tuple[Fraction | int, ...]:
        figures = [getattr(row, key) for key in selection.order]
        return tuple(_BELOW_EVERY_FIGURE if figure is None else figure for figure in figures)

    adjustments = _sum_adjustments(selection)
    rows = [
        _league_row(player, tallies[player], adjustments[player], selection.best) for player in {*tallies, *adjustments}
    ]
    rows.sort(key=lambda row: sort_key(row.player))
    rows.sort(key=merit, reverse=True)
    qualified = [row for row in rows if row.games >= selection.min_games]
    unqualified = [row for row in rows if row.games < selection.min_games]
    places = shared_places([merit(row) for row in qualified])
    placed = [row._replace(place=place) for row, place in zip(qualified, places, strict=True)]
    return placed + unqualified


def _league_row(player: Ref, player_tally: Tally, adjustment: Fraction, best_games: int) -> Standing:
    """Return the player's row, with the adjustment added to its points. `best_games` is how many count; 0 for all."""
    row = player_tally.standing(player.name)
    counted = min(row.games, best_games) if best_games else row.games
    points = player_tally.points_of_best(best_games) + adjustment
    return row._replace(points=points, counted=counted, adjustment=adjustment)


def league_table(selection: Selection) -> list[Standing]:
    """Return the league's rows, the best first. `moved` is against the table without the latest date's games."""
    latest_date = max((game.date for game in selection.games if game.date), default=None)
    earlier_games = (game for game in selection.games if game.date != latest_date)
    latest_games = (game for game in selection.games if game.date == latest_date)
    tallies = tally(earlier_games, guests=selection.guests, scales=selection.scales)
    places_before = {row.player: row.place for row in _ranked_rows(selection, tallies) if row.games}
    tally(latest_games, tallies, selection.guests, selection.scales)
    rows = []
    for row in _ranked_rows(selection, tallies):
        place_before = places_before.get(row.player)
        if row.place and place_before:
            row = row._replace(moved=place_before - row.place)
        rows.append(row)
    return rows


def leaders_of(rows: Iterable[Standing]) -> list[str]:
    return [row.player for row in rows if row.place == 1]


def champions(selection: Selection, rows: Iterable[Standing]) -> list[str]:
    """Return those in first place if the selection is a whole season that has ended and had games, or else nobody."""
    return leaders_of(rows) if selection.is_final and selection.games else []


def race(selection: Selection, rows: Sequence[Standing]) -> Race:
    """Return the leaders' points after each day of play, or after each game if all were played on one day."""
    games = sorted(selection.games, key=lambda game: game.when)
    players_by_name = {result.player.name: result.player for game in games for result in game.results}
    ranked_players = [players_by_name[row.player] for row in rows if row.games]
    leaders = ranked_players[:_LEADERS_IN_THE_RACE]
    tallies: dict[Ref, Tally] = defaultdict(Tally)
    steps = []
    for start, end in pairwise([0, *_step_ends(games)]):
        tally(games[start:end], tallies, selection.guests, selection.scales)
        date = games[end - 1].date
        if end == len(games):
            adjustments = _sum_adjustments(selection)
        else:
            adjustments = _sum_adjustments(selection, until=date or datetime.date.min)
        points_so_far = []
        for player in leaders:
            points = tallies[player].points_of_best(selection.best) + adjustments[player]
            points_so_far.append(max(Fraction(0), points))
        steps.append((date, points_so_far))
    return Race([player.name for player in leaders], steps)


def _step_ends(games: Sequence[Summary]) -> list[int]:
    """Return how many of the games, which are in order, have been played at each step of the race."""
    is_one_day = len({game.date for game in games}) == 1
    ends = []
    for played, game in enumerate(games, 1):
        is_last_of_its_day = played == len(games) or games[played].date != game.date
        if is_one_day or is_last_of_its_day:
            ends.append(played)
    # A long race is thinned out. That is done from the end, so that the last step stays.
    stride = max(1, len(ends) // _STEPS_IN_THE_RACE)
    return sorted(ends[::-stride])

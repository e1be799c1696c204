"""This module finds the club's records, such as the highest total and the longest run of wins."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.guests import Guests
from yatzy_cli.core.names import Ref

TOP = 5
# A candidate for a record is a value, with its player and its game. It is a plain tuple, since there are very many.
_Candidate = tuple[int, Ref, Summary]


class Record(NamedTuple):
    value: int
    player: str
    date: datetime.date | None
    game: int
    new: bool  # It tells whether the record was set on the latest day of play.


def highscores(games: Sequence[Summary], guests: Guests) -> dict[str, list[Record]]:
    """Return the records of finished games under one rule set, by the kind of record. Guests hold none.

    Everyone who equals one is listed, the earliest first.
    """
    games = sorted(games, key=lambda game: game.when)
    latest_date = games[-1].date if games else None

    def best(candidates: Iterable[_Candidate], count: int = 1, *, lowest: bool = False) -> list[Record]:
        records = []
        for value, player, game in _best_with_equals(candidates, guests, count, lowest=lowest):
            is_new = latest_date is not None and game.date == latest_date
            records.append(Record(value, player.name, game.date, game.id, is_new))
        return records

    totals = [(result.total, result.player, game) for game in games for result in game.stayed]
    margins = list(_winning_margins(games))
    return {
        "highest_total": best(totals, TOP),
        "highest_column": best(_column_totals(games), TOP),
        "lowest_total": best(totals, lowest=True),
        "most_yatzys": best(_yatzy_counts(games)),
        "biggest_win": best(margins),
        "narrowest_win": best(margins, lowest=True),
        "longest_run": best(_winning_runs(games)),
    }


def _best_with_equals(
    candidates: Iterable[_Candidate], guests: Guests, count: int, *, lowest: bool
) -> list[_Candidate]:
    """Return the `count` best candidates that are not guests', and any others that equal the last of those."""
    ranked = [(value, player, game) for value, player, game in candidates if not guests.in_game(player, game)]
    value_of = itemgetter(0)
    ranked.sort(key=value_of, reverse=not lowest)
    best = ranked[:count]
    for candidate in ranked[count:]:
        if value_of(candidate) != value_of(best[-1]):
            break
        best.append(candidate)
    return best


def _column_totals(games: Iterable[Summary]) -> Iterator[_Candidate]:
    """Yield the total of every column, in the games that have more than one."""
    for game in games:
        if game.rules.columns > 1:
            for result in game.stayed:
                for total in result.columns:
                    yield total, result.player, game


def _yatzy_counts(games: Iterable[Summary]) -> Iterator[_Candidate]:
    """Yield the number of Yatzys on each card that has any."""
    for game in games:
        yatzy_rows = [row for row, field in enumerate(game.rules.fields) if game.rules.is_yatzy(field)]
        for result in game.stayed:
            count = sum(column[row] > 0 for column in result.boxes for row in yatzy_rows)
            if count:
                yield count, result.player, game


def _winning_margins(games: Iterable[Summary]) -> Iterator[_Candidate]:
    """Yield the winner's lead over the runner-up, in each game that has a single winner."""
    for game in games:
        ranked = sorted(game.stayed, key=lambda result: -result.total)
        if len(ranked) < 2:
            continue
        margin = ranked[0].total - ranked[1].total
        if margin > 0:
            yield margin, ranked[0].player, game


def _winning_runs(games: Iterable[Summary]) -> Iterator[_Candidate]:
    """Yield the length of a player's run at each game that brings it to two or more.

    A run is a player's own games in a row with the highest total, shared or not. Games played alone are passed over.
    """
    run_lengths: dict[Ref, int] = defaultdict(int)
    for game in games:
        stayed = game.stayed
        if len(stayed) < 2:
            continue
        highest = max(result.total for result in stayed)
        for result in stayed:
            if result.total == highest:
                run_lengths[result.player] += 1
            else:
                run_lengths[result.player] = 0
            if run_lengths[result.player] > 1:
                yield run_lengths[result.player], result.player, game

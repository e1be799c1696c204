"""The club's records."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from yatzy_cli.core.game.summary import Result, Summary
from yatzy_cli.core.league.guests import Guests
from yatzy_cli.core.names import Ref

TOP = 5
_Candidate = tuple[int, Ref, Summary]


class Record(NamedTuple):
    value: int
    player: str
    date: datetime.date | None
    game: int
    new: bool  # It is set on the latest date played.


def highscores(games: Sequence[Summary], guests: Guests) -> dict[str, list[Record]]:
    """Return the records of finished games under one rule set.

    Everyone who equals one is listed, the earliest first.
    """
    games = sorted(games, key=lambda game: game.when)
    latest = games[-1].date if games else None

    def best(feats: Iterable[_Candidate], count: int = 1, *, lowest: bool = False) -> list[Record]:
        ranked = sorted(
            (feat for feat in feats if not guests.in_game(feat[1], feat[2])),
            key=lambda feat: feat[0],
            reverse=not lowest,
        )
        listed = ranked[:count] + [feat for feat in ranked[count:] if feat[0] == ranked[count - 1][0]]
        return [
            Record(value, who.name, game.date, game.id, bool(latest) and game.date == latest)
            for value, who, game in listed
        ]

    results = [(result, game) for game in games for result in game.stayed]
    totals = [(result.total, result.player, game) for result, game in results]
    columns = [(total, r.player, game) for r, game in results if game.rules.columns > 1 for total in r.columns]
    margins = list(_margins(games))
    return {
        "highest_total": best(totals, TOP),
        "highest_column": best(columns, TOP),
        "lowest_total": best(totals, lowest=True),
        "most_yatzys": best((count, r.player, game) for r, game in results if (count := _yatzys(r, game))),
        "biggest_win": best(margins),
        "narrowest_win": best(margins, lowest=True),
        "longest_run": best(_runs(games)),
    }


def _yatzys(result: Result, game: Summary) -> int:
    fields = [index for index, field in enumerate(game.rules.fields) if game.rules.is_yatzy(field)]
    return sum(column[index] > 0 for column in result.boxes for index in fields)


def _margins(games: Iterable[Summary]) -> Iterator[_Candidate]:
    for game in games:
        ranked = sorted(game.stayed, key=lambda result: -result.total)
        if len(ranked) > 1 and ranked[0].total > ranked[1].total:
            yield ranked[0].total - ranked[1].total, ranked[0].player, game


def _runs(games: Iterable[Summary]) -> Iterator[_Candidate]:
    """A run is a player's own games in a row with the highest total, shared or not. Games alone are passed over."""
    runs: dict[Ref, int] = defaultdict(int)
    for game in games:
        if len(stayed := game.stayed) > 1:
            highest = max(result.total for result in stayed)
            for result in stayed:
                runs[result.player] = runs[result.player] + 1 if result.total == highest else 0
                if runs[result.player] > 1:
                    yield runs[result.player], result.player, game

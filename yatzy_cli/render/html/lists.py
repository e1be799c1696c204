"""A game as one line of a list."""

from collections.abc import Iterable
from typing import NamedTuple

from yatzy_cli.base.i18n import _, day, plural
from yatzy_cli.core.game.summary import Result, Summary
from yatzy_cli.render.game.scoreboard import round_name

_MOST_NAMED = 8


class Named(NamedTuple):
    name: str
    total: str
    has_won: bool
    winning_column: int | None


class GameLine(NamedTuple):
    id: int
    about: str
    results: list[Named]
    others: str  # It counts the players who are not named.


def game_lines(games: Iterable[Summary], *, with_occasion: bool = True) -> list[GameLine]:
    """Return a line for each. The occasion is its day and league, which a heading may have told already."""
    return [_game_line(game, with_occasion) for game in games]


def _game_line(game: Summary, with_occasion: bool) -> GameLine:
    total_winners, column_winners = game.winners
    has_begun = any(result.total for result in game.results)

    def named(result: Result) -> Named:
        if result.left:
            return Named(result.player.name, "–", False, None)
        column = max(result.columns) if result in column_winners else None
        total = str(result.total) if has_begun or game.finished else ""
        return Named(result.player.name, total, result in total_winners, column)

    table = game.table or game.drawn
    about = [
        _("Table {table}", table=table.number) if table else _("Game {game}", game=game.id),
        _round(game),
        *(_occasion(game) if with_occasion else []),
        "" if game.finished else _("(not finished)"),
        game.note,
    ]
    results = list(game.results)
    if len(results) > _MOST_NAMED:
        results.sort(key=lambda result: (result.left, -result.total))
    unnamed = len(results[_MOST_NAMED:])
    others = plural("and {count} more player", "and {count} more players", unnamed) if unnamed else ""
    return GameLine(game.id, " · ".join(filter(None, about)), list(map(named, results[:_MOST_NAMED])), others)


def _round(game: Summary) -> str:
    if game.table:
        return round_name(game.table.round, game.table.final)
    return round_name(game.drawn.round, False) if game.drawn else ""


def _occasion(game: Summary) -> list[str]:
    event = game.table.tournament if game.table else game.league
    return [day(game.date), event.name if event else ""]

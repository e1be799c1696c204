"""Show a game as one line of a list. A game has a `table` in a tournament, and is `drawn` on a club night."""

from collections.abc import Iterable
from typing import NamedTuple

from yatzy_cli.base.i18n import _, day, plural
from yatzy_cli.core.game.summary import Result, Summary
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.text import join_with_dots

_MOST_NAMED = 8


class PlayerResult(NamedTuple):
    name: str
    total: str
    has_won: bool
    winning_column: int | None


class GameLine(NamedTuple):
    id: int
    about: str
    results: list[PlayerResult]
    others: str  # It counts the players who are not named.


def game_lines(games: Iterable[Summary], *, with_occasion: bool = True) -> list[GameLine]:
    """Return a line for each. The occasion is its day and league, which a heading may have told already."""
    return [_game_line(game, with_occasion) for game in games]


def _game_line(game: Summary, with_occasion: bool) -> GameLine:
    """Return the line. Of a crowd, it names only those with the highest totals."""
    total_winners, column_winners = game.winners
    shows_totals = game.finished or any(result.total for result in game.results)

    def player_result(result: Result) -> PlayerResult:
        name = result.player.name
        if result.left:
            return PlayerResult(name, "–", has_won=False, winning_column=None)
        total = str(result.total) if shows_totals else ""
        winning_column = max(result.columns) if result in column_winners else None
        return PlayerResult(name, total, has_won=result in total_winners, winning_column=winning_column)

    results = list(game.results)
    others = ""
    if len(results) > _MOST_NAMED:
        results.sort(key=lambda result: (result.left, -result.total))
        others = plural("and {count} more player", "and {count} more players", len(results) - _MOST_NAMED)
    named = [player_result(result) for result in results[:_MOST_NAMED]]
    return GameLine(game.id, _about_text(game, with_occasion), named, others)


def _about_text(game: Summary, with_occasion: bool) -> str:
    """Say which game it is, as in "Table 2 · Round 1 · (not finished)"."""
    table = game.table or game.drawn
    name = _("Table {table}", table=table.number) if table else _("Game {game}", game=game.id)
    parts = [name, _round_text(game)]
    if with_occasion:
        parts += _occasion(game)
    if not game.finished:
        parts.append(_("(not finished)"))
    return join_with_dots(*parts, game.note)


def _round_text(game: Summary) -> str:
    if game.table:
        return round_name(game.table.round, game.table.final)
    return round_name(game.drawn.round, final=False) if game.drawn else ""


def _occasion(game: Summary) -> list[str]:
    """Return the game's day, and the name of its tournament or league, which is "" if it has neither."""
    event = game.table.tournament if game.table else game.league
    return [day(game.date), event.name if event else ""]

"""This module holds the little that lists, standings and statistics need to know of a game.

A game has two contests: for the highest total, and for the highest single column.
"""

import datetime
from collections.abc import Callable
from typing import cast

from yatzy_cli.core.codec import to_json
from yatzy_cli.core.game.contests import Scores, contest_scores, winners_of
from yatzy_cli.core.game.facts import DrawnTable, Game, Origin, TournamentTable
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.history import digest
from yatzy_cli.core.names import Ref, name_key
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.core.stored import Stored

FullCard = tuple[tuple[int, ...], ...]  # This is each column's points.


class Result(Stored, frozen=True, array_like=True):
    player: Ref
    left: bool
    total: int
    columns: tuple[int, ...]  # A total alone has none.
    boxes: FullCard  # A result from paper has none, nor has a card with empty boxes.
    playing: bool


class Trace(Stored, frozen=True, array_like=True):
    """Enough of a game's entries and history to tell, without reading them, that another store's copy has the same."""

    entries: int
    digest: str  # It is made from the entries and the rules.
    changes: tuple[str, ...]  # These are their ids.
    began_in_a_table: bool  # It tells whether its first entries were read from a spreadsheet.


class Summary(Stored, frozen=True, array_like=True):
    id: int
    uid: str
    date: datetime.date | None
    rules: Rules
    league: Ref | None
    table: TournamentTable | None
    origin: Origin | None
    deleted: bool
    finished: bool
    results: tuple[Result, ...]
    unconfirmed: bool
    version: int
    note: str | None
    drawn: DrawnTable | None
    trace: Trace
    changed_on: datetime.date | None
    played_at: datetime.datetime | None
    needs_all_columns: bool = False  # Its season holds the column's contest only if everyone's columns are known.

    @property
    def stayed(self) -> list[Result]:
        return [result for result in self.results if not result.left]

    @property
    def contests(self) -> tuple[Scores, Scores]:
        """Return the scores for the total and for the column, by the players' positions in `stayed`."""
        stayed = self.stayed
        totals = [result.total for result in stayed]
        columns = [result.columns for result in stayed]
        return contest_scores(totals, columns, needs_all_columns=self.needs_all_columns)

    @property
    def winners(self) -> tuple[list[Result], list[Result]]:
        """Return those who won the total, and those who won the column. Nobody has until the game is finished."""
        if not self.finished:
            return [], []
        stayed = self.stayed
        total_scores, column_scores = self.contests
        total_winners = [stayed[position] for position in winners_of(total_scores)]
        column_winners = [stayed[position] for position in winners_of(column_scores)]
        return total_winners, column_winners

    @property
    def unimported(self) -> bool:
        """Tell whether the import that brought the game has been taken back."""
        return bool(self.origin and self.origin.unimported)

    @property
    def when(self) -> tuple[datetime.date, int]:
        """Return a key that sorts games in the order that they were played. Undated ones come first."""
        return self.date or datetime.date.min, self.id


def summarise(state: GameState) -> Summary:
    game = state.game
    return Summary(
        id=game.id,
        uid=game.uid,
        date=game.date,
        rules=game.rules,
        league=game.league,
        table=game.table,
        origin=game.origin,
        deleted=game.deleted,
        finished=state.finished,
        results=tuple(_result(player) for player in state.players),
        unconfirmed=state.unconfirmed,
        version=game.version,
        note=game.note,
        drawn=game.drawn,
        trace=_trace(game),
        changed_on=game.local.changed_on,
        played_at=game.local.played_at,
    )


def _result(player: Contestant) -> Result:
    has_full_card = not player.recorded and not player.card.empty
    boxes = cast(FullCard, player.card.boxes) if has_full_card else ()
    return Result(player.ref, player.left, player.total, player.column_totals, boxes, player.playing)


def _trace(game: Game) -> Trace:
    field_ids = list(game.rules.index)
    content = to_json((game.entries, field_ids))
    return Trace(
        entries=len(game.entries),
        digest=digest(content),
        changes=tuple(game.history.changes),
        began_in_a_table=bool(game.entries) and not game.entries[0].at,  # Only a spreadsheet's entries have no time.
    )


def with_current_players(game: Summary, identify: Callable[[Ref], Ref]) -> Summary:
    """Return the summary with each player as `identify` gives them, which is after renames and merges."""
    results = [result._replace(player=identify(result.player)) for result in game.results]
    return game._replace(results=tuple(results))


def fingerprint(game: Summary) -> str:
    """Return a digest of the date, names and totals. An imported game keeps it, so that it is not brought in again."""
    totals = sorted((name_key(result.player.name), result.total) for result in game.results)
    lines = [str(game.date), *(f"{name}={total}" for name, total in totals)]
    return digest("\n".join(lines).encode())

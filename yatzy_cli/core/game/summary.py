"""The little that lists, standings and statistics need to know of a game."""

import datetime
from collections.abc import Callable
from typing import cast

from yatzy_cli.core.codec import to_json
from yatzy_cli.core.game.contests import Scores, contest_scores, winners_of
from yatzy_cli.core.game.facts import DrawnTable, Origin, TournamentTable
from yatzy_cli.core.game.state import GameState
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
        total, column = ([stayed[position] for position in winners_of(scores)] for scores in self.contests)
        return total, column

    @property
    def unimported(self) -> bool:
        return bool(self.origin and self.origin.unimported)

    @property
    def when(self) -> tuple[datetime.date, int]:
        """Return the order in which games were played; undated ones come first."""
        return self.date or datetime.date.min, self.id


def summarise(state: GameState) -> Summary:
    results = tuple(
        Result(
            player.ref,
            player.left,
            player.total,
            player.column_totals,
            () if player.recorded or player.card.empty else cast(FullCard, player.card.boxes),
            player.playing,
        )
        for player in state.players
    )
    game = state.game
    return Summary(
        game.id,
        game.uid,
        game.date,
        game.rules,
        game.league,
        game.table,
        game.origin,
        game.deleted,
        state.finished,
        results,
        state.unconfirmed,
        game.version,
        game.note,
        game.drawn,
        Trace(
            len(game.entries),
            digest(to_json((game.entries, list(game.rules.index)))),
            tuple(game.history.changes),
            bool(game.entries) and not game.entries[0].at,
        ),
        game.local.changed_on,
        game.local.played_at,
    )


def as_today(game: Summary, identify: Callable[[Ref], Ref]) -> Summary:
    return game._replace(results=tuple(result._replace(player=identify(result.player)) for result in game.results))


def fingerprint(game: Summary) -> str:
    """Return a digest of the date, names and totals. An imported game keeps it, so that it is not brought in again."""
    totals = sorted((name_key(result.player.name), result.total) for result in game.results)
    lines = [str(game.date), *(f"{name}={total}" for name, total in totals)]
    return digest("\n".join(lines).encode())

"""The little that lists, standings and statistics need to know of a game."""

import datetime
from collections.abc import Callable
from typing import cast

from yatzy_cli.core.game.facts import Origin, TournamentTable
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.core.stored import Stored

FullCard = tuple[tuple[int, ...], ...]  # each column's points


class Result(Stored, frozen=True, array_like=True):
    player: Ref
    left: bool
    total: int
    columns: tuple[int, ...]  # none for a total alone
    boxes: FullCard  # none for a result from paper, or while the card has empty boxes
    playing: bool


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

    @property
    def stayed(self) -> list[Result]:
        return [result for result in self.results if not result.left]

    @property
    def unimported(self) -> bool:
        return bool(self.origin and self.origin.unimported)

    @property
    def when(self) -> tuple[datetime.date, int]:
        """The order in which games were played; undated ones come first."""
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
    )


def as_today(game: Summary, identify: Callable[[Ref], Ref]) -> Summary:
    return game._replace(results=tuple(result._replace(player=identify(result.player)) for result in game.results))

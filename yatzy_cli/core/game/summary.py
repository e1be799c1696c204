"""The little that lists, standings and statistics need to know of a game."""

import datetime
from collections.abc import Callable
from typing import NamedTuple

from yatzy_cli.core.game.facts import Origin, TournamentTable
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.ruleset import Rules

_PACKING = str.maketrans(")", "/", "(,")


class Result(NamedTuple):
    player: Ref
    left: bool
    total: int
    columns: tuple[int, ...]  # none for a total alone
    packed_boxes: str  # of a full card; as text, since only statistics need to pay for unpacking them
    playing: bool

    @property
    def boxes(self) -> list[list[int]]:
        """Each column's points; nothing for a recorded result."""
        return [list(map(int, column.split())) for column in self.packed_boxes.split("/") if column]


class Summary(NamedTuple):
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
    def taken_back(self) -> bool:
        return bool(self.origin and self.origin.taken_back)

    @property
    def when(self) -> tuple[datetime.date, int]:
        """The order in which games were played; undated ones come first."""
        return self.date or datetime.date.min, self.id


def _packed(player: Contestant) -> str:
    if player.recorded or player.card.empty:
        return ""
    return repr(player.card.boxes).translate(_PACKING).strip("/")


def summarise(state: GameState) -> Summary:
    results = tuple(
        Result(
            Ref(player.id, player.name),
            player.left,
            player.total,
            player.column_totals,
            _packed(player),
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

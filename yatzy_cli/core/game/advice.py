"""What the adviser answers with."""

from typing import NamedTuple

from yatzy_cli.core.game.state import Contestant


class Option(NamedTuple):
    """A keep while there are throws left, and otherwise a box."""

    keep: tuple[int, ...] | None
    field: str | None
    column: int | None
    expected: float  # the final total, after this move and playing for the total from then on
    expected_best_column: float | None = None  # with the aim "column"


class Hint(NamedTuple):
    player: Contestant
    dice: tuple[int, ...]
    throws_left: int
    options: list[Option]  # the best first


class Choice(NamedTuple):
    turn: int
    dice: str
    throws_left: int
    chosen: Option
    better: Option

    @property
    def cost(self) -> float:
        return self.better.expected - self.chosen.expected


class Review(NamedTuple):
    player: Contestant
    turns: int
    turns_without_dice: int
    turns_without_keeps: int  # besides those
    mistakes: list[Choice]  # the costliest first
    luck: float | None

    @property
    def lost(self) -> float:
        return sum(choice.cost for choice in self.mistakes)

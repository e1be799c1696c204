"""When there is advice, and what the adviser answers with."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.core.game.entries import Box
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.rules.ruleset import Rules

AIMS = ("total", "column", "win")
_MOST_WORK = 2**18 * 85 * 462  # This is states times rolls for six dice with 18 fields.
_FEWEST_JUDGED = 3
# They are of the total and of the column. A contest that is not held has None.
Chances = tuple[float | None, float | None]


def has_chances(rules: Rules) -> bool:
    """Tell whether the rules let any throw go in any empty box, which the forecast of who wins supposes."""
    return not (rules.variant.is_fixed or rules.variant.has_extras)


def no_chances(rules: Rules) -> YatzyError:
    cause = _(
        "Under the rules {name} the advice is for the total: no chances of winning are worked out.", name=rules.name
    )
    return YatzyError("rules_too_large", cause)


def obstacle_in_rules(rules: Rules) -> YatzyError | None:
    if rules.variant.is_fixed and rules.columns > 1:
        return YatzyError("rules_too_large", _("In a fixed order there is advice for one column only."))
    if rules.saved_throws:
        cause = _("There is no advice for {name}, since its throws can be saved.", name=rules.name)
        return YatzyError("rules_too_large", cause)
    work = 2 ** len(rules.fields) * (rules.bonus.at_stake + 1) * math.comb(rules.dice + 5, 5)
    if work > _MOST_WORK or rules.dice > 6 or len(rules.groundplay) > 6 or len(rules.fields) > 18:
        cause = _("The rules {name} are too large to solve.", name=rules.name)
        return YatzyError("rules_too_large", cause, _("There is advice for up to six dice and 18 fields."))
    return None


def obstacle_in_game(state: GameState) -> YatzyError | None:
    if state.game.table and not state.finished:
        way_out = remedy("When it is finished, {command} goes through it.", command=Command("review"))
        return YatzyError("advice_in_tournament", sentences(_("There is no advice in a tournament game."), way_out))
    return obstacle_in_rules(state.rules)


class Option(NamedTuple):
    """A keep while there are throws left, and otherwise a box."""

    keep: tuple[int, ...] | None
    field: str | None
    column: int | None
    expected: float  # This is the final total, after this move and playing for the total from then on.
    expected_best_column: float | None = None  # It is given with the aim "column".
    win_total: float | None = None  # This and the next are given with the aim "win".
    win_column: float | None = None

    @property
    def prizes(self) -> float | None:
        return None if self.win_total is None else self.win_total + (self.win_column or 0)


class Hope(NamedTuple):
    """The chance that the advice ends the turn with points in a field; in the groundplay, with ✓ or better."""

    field: str
    chance: float


class Advice(NamedTuple):
    options: list[Option]  # The best is first.
    hopes: list[Hope]  # These are what the best keep hopes for.
    box: Option | None  # This is where the dice go, if they are not to be thrown again.
    strongest_column: int | None  # It would end highest if each were played alone, once that box is filled.
    best_odds: float  # This is the chance of any points in that box, in one turn that is played for nothing else.


class Hint(NamedTuple):
    player: Contestant
    dice: tuple[int, ...]
    throws_left: int
    aim: str
    advice: Advice


class Forecast(NamedTuple):
    state: GameState
    totals: dict[int, float]  # It is by seat.
    chances: dict[int, Chances]


class Mistake(NamedTuple):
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
    turns_without_keeps: int  # These turns have dice, but only one throw.
    mistakes: list[Mistake]  # The costliest is first.
    luck: float | None

    @property
    def lost(self) -> float:
        return sum(choice.cost for choice in self.mistakes)

    @property
    def judged(self) -> int:
        return self.turns - self.turns_without_dice

    @property
    def enough_judged(self) -> bool:
        """Tell whether enough turns are judged for the points lost to say something of the game."""
        return self.judged >= max(_FEWEST_JUDGED, self.turns / 2)


class Step(NamedTuple):
    turn: int  # This is the player's own, from 1.
    box: Box
    points: int


class Decider(NamedTuple):
    step: Step
    before: float  # This is the winners' chance.
    after: float


class Course(NamedTuple):
    """How the chances moved through a game."""

    state: GameState
    players: list[Contestant]  # These are those who stayed.
    steps: list[Step]
    chances: list[Sequence[Sequence[float]]]  # It is by contest and player, at the start and after each step.
    moved: list[Sequence[Sequence[float]]]  # Likewise, this is what each step's dice and choice did to the chance.

    def by_turn(self, contest: int) -> list[list[float]]:
        """Return each player's chances at the start, and when everyone has had each turn."""
        ends = [0, *{step.turn: at for at, step in enumerate(self.steps, 1)}.values()]
        return [[series[at] for at in ends] for series in self.chances[contest]]

    def decider(self, contest: int) -> Decider | None:
        """Return the turn that did most for the winners, from the last time that they were not the favourites."""
        if not (winners := self.state.winners[contest]) or len(winners) == len(self.players):
            return None
        positions = [self.players.index(player) for player in winners]
        chance = [sum(moment) for moment in zip(*(self.chances[contest][at] for at in positions), strict=True)]
        moved = [sum(step) for step in zip(*(self.moved[contest][at] for at in positions), strict=True)]
        since = max((at for at, value in enumerate(chance[:-1]) if value <= 0.5), default=0)
        at = max(range(since, len(self.steps)), key=moved.__getitem__)
        return Decider(self.steps[at], chance[at], chance[at + 1])

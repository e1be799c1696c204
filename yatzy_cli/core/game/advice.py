"""This module says when there is advice, and declares what the adviser answers with.

A game has two contests: 0 is for the highest total, and 1 for the highest single column. A keep is the dice that are
not thrown again. The groundplay is the upper section, in which ✓ is par.
"""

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
_MOST_DICE = 6
_MOST_FIELDS = 18
_MOST_GROUNDPLAY_FIELDS = 6
# With 18 fields there are 2**18 sets of filled boxes, and the bonus can still need from 0 to 84 points.
# Six dice can fall in 462 ways.
_MOST_WORK = 2**18 * 85 * 462
_FEWEST_JUDGED = 3  # A review needs the dice of at least so many turns to say something of the game.
# These are a player's chances of winning the total and the column. A contest that is not held has None.
Chances = tuple[float | None, float | None]


def has_chances(rules: Rules) -> bool:
    """Tell whether the rules let any throw go in any empty box, which the forecast of who wins supposes."""
    return not (rules.variant.is_fixed or rules.variant.has_extras)


def no_chances_error(rules: Rules) -> YatzyError:
    """Return the error for asking who wins under rules that fail `has_chances`."""
    cause = _(
        "Under the rules {name} the advice is for the total: no chances of winning are worked out.", name=rules.name
    )
    return YatzyError("rules_too_large", cause)


def obstacle_in_rules(rules: Rules) -> YatzyError | None:
    """Return the error that says why these rules can have no advice, or None if they can."""
    if rules.variant.is_fixed and rules.columns > 1:
        return YatzyError("rules_too_large", _("In a fixed order there is advice for one column only."))
    if rules.saved_throws:
        cause = _("There is no advice for {name}, since its throws can be saved.", name=rules.name)
        return YatzyError("rules_too_large", cause)
    if _is_too_large_to_solve(rules):
        cause = _("The rules {name} are too large to solve.", name=rules.name)
        return YatzyError("rules_too_large", cause, _("There is advice for up to six dice and 18 fields."))
    return None


def _is_too_large_to_solve(rules: Rules) -> bool:
    # A column's state is which boxes are filled, and how many points its bonus still needs.
    states = 2 ** len(rules.fields) * (rules.bonus.at_stake + 1)
    rolls = math.comb(rules.dice + 5, 5)  # This is how many ways six-sided dice can fall, ignoring their order.
    return bool(
        states * rolls > _MOST_WORK
        or rules.dice > _MOST_DICE
        or len(rules.groundplay) > _MOST_GROUNDPLAY_FIELDS
        or len(rules.fields) > _MOST_FIELDS
    )


def obstacle_in_game(state: GameState) -> YatzyError | None:
    """Return the error that says why this game can have no advice, or None if it can."""
    if state.game.table and not state.finished:
        way_out = remedy("When it is finished, {command} goes through it.", command=Command("review"))
        return YatzyError("advice_in_tournament", sentences(_("There is no advice in a tournament game."), way_out))
    return obstacle_in_rules(state.rules)


class Option(NamedTuple):
    """A move that the adviser has weighed: a keep while there are throws left, and otherwise a box."""

    keep: tuple[int, ...] | None
    field: str | None
    column: int | None
    expected: float  # This is the final total, after this move and playing for the total from then on.
    expected_best_column: float | None = None  # It is given with the aim "column".
    win_total: float | None = None  # This and the next are given with the aim "win".
    win_column: float | None = None

    @property
    def prizes(self) -> float | None:
        """Return the expected number of contests won, or None unless the aim was "win"."""
        if self.win_total is None:
            return None
        return self.win_total + (self.win_column or 0)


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
    totals: dict[int, float]  # Each seat has its expected final total.
    chances: dict[int, Chances]


class Mistake(NamedTuple):
    turn: int
    dice: str
    throws_left: int
    chosen: Option
    better: Option

    @property
    def cost(self) -> float:
        """Return how many points of the expected total the choice gave away."""
        return self.better.expected - self.chosen.expected


class Review(NamedTuple):
    """What a player's choices in a game cost, and how the dice treated them."""

    player: Contestant
    turns: int
    turns_without_dice: int
    turns_without_keeps: int  # These turns have dice, but only one throw.
    mistakes: list[Mistake]  # The costliest is first.
    luck: float | None  # This is how far the total is above the expected one, once the mistakes' cost is added back.

    @property
    def lost(self) -> float:
        """Return the expected points that all the mistakes cost."""
        return sum(mistake.cost for mistake in self.mistakes)

    @property
    def judged(self) -> int:
        """Return the number of turns whose dice are known."""
        return self.turns - self.turns_without_dice

    @property
    def enough_judged(self) -> bool:
        """Tell whether enough turns are judged for the points lost to say something of the game."""
        return self.judged >= max(_FEWEST_JUDGED, self.turns / 2)


class Step(NamedTuple):
    turn: int  # It counts the player's own turns, from 1.
    box: Box
    points: int


class Decider(NamedTuple):
    """The turn that did most to decide a contest."""

    step: Step
    before: float  # This is the winners' chance.
    after: float


class Course(NamedTuple):
    """How the chances moved through a game."""

    state: GameState
    players: list[Contestant]  # These are the players who stayed to the end.
    steps: list[Step]
    # chances[contest][player] has the chance of winning at the start, and after each step.
    chances: list[Sequence[Sequence[float]]]
    # moved[contest][player] has what each step's dice and choice did to that chance.
    moved: list[Sequence[Sequence[float]]]

    def by_turn(self, contest: int) -> list[list[float]]:
        """Return each player's chances at the start, and when everyone has had each turn."""
        last_step_of_turn = {step.turn: number for number, step in enumerate(self.steps, 1)}
        moments = [0, *last_step_of_turn.values()]
        return [[series[moment] for moment in moments] for series in self.chances[contest]]

    def decider(self, contest: int) -> Decider | None:
        """Return the turn that did most for the winners, since their chance of winning was last at most a half.

        If it never was, every turn is considered. Return None if nobody won the contest, or everybody did.
        """
        winners = self.state.winners[contest]
        if not winners or len(winners) == len(self.players):
            return None
        positions = [self.players.index(player) for player in winners]
        chances = _add_series([self.chances[contest][position] for position in positions])
        moved = _add_series([self.moved[contest][position] for position in positions])
        steps_as_outsiders = [step for step, chance in enumerate(chances[:-1]) if chance <= 0.5]
        candidates = range(max(steps_as_outsiders, default=0), len(self.steps))
        best = max(candidates, key=lambda step: moved[step])
        return Decider(self.steps[best], before=chances[best], after=chances[best + 1])


def _add_series(series: Sequence[Sequence[float]]) -> list[float]:
    """Return the sum of the series' first values, that of their second values, and so on."""
    return [sum(values) for values in zip(*series, strict=True)]

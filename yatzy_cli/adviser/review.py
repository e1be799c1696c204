"""This module goes through a game afterwards: what the choices cost, what was luck, and how the chances moved.

A keep is the dice that are not thrown again. A `Mistake` pairs a choice with the best one, and may cost nothing.
A player who is `recorded` has only a result from paper, and no boxes.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from yatzy_cli.adviser.advice import Adviser, Holding
from yatzy_cli.core.game.advice import Course, Mistake, Option, Review, Step, has_chances
from yatzy_cli.core.game.entries import Box, BoxFilled, dice_of
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.game.state import Contestant, GameState

_NEGLIGIBLE_COST = 1e-3  # A cost below so many points is no mistake.
_MOST_PLAYERS_CHARTED = 16


def _turns(state: GameState, seat: int) -> list[tuple[Box, BoxFilled]]:
    """Return a player's filled boxes, each with the entry that now fills it, in the order that they were thrown."""
    thrown = state.thrown
    boxes_in_order = sorted(thrown, key=lambda box: thrown[box])
    return [(box, state.written[box]) for box in boxes_in_order if box.seat == seat]


def _could_be_kept(option: Option, throw: str, next_throw: str | None) -> bool:
    """Tell whether all the keep's dice are in the next throw. If there was none, all the dice were kept."""
    keep = option.keep or ()
    if next_throw is None:
        return len(keep) == len(throw)
    return Counter(keep) <= Counter(dice_of(next_throw))


def _judge_keeps(adviser: Adviser, card: Scorecard, turn: int, throws: Sequence[str]) -> Iterator[Mistake]:
    """Yield each keep of a turn, with the best one.

    A die that shows a face again may have been kept, so the best keep that fits is assumed.
    """
    for number, throw in enumerate(throws[:2]):
        throws_left = 2 - number
        next_throw = throws[number + 1] if number + 1 < len(throws) else None
        options = adviser.options(card, dice_of(throw), throws_left)
        chosen = next(option for option in options if _could_be_kept(option, throw, next_throw))
        yield Mistake(turn, throw, throws_left, chosen, better=options[0])


def _judge_box(adviser: Adviser, card: Scorecard, turn: int, throw: str, box: Box) -> Iterator[Mistake]:
    """Yield the box that a turn was written in, with the best one.

    A correction can fill a box that the rules forbade at the time. That is no option, so nothing is yielded for it.
    """
    options = adviser.options(card, dice_of(throw), throws_left=0)
    for option in options:
        if option.field == box.field and option.column == box.column:
            yield Mistake(turn, throw, throws_left=0, chosen=option, better=options[0])


def review(adviser: Adviser, state: GameState, player: Contestant) -> Review:
    """Return a player's mistakes, the costliest first, and their luck in points.

    The luck is None unless the card is full, every turn has its dice, and most turns have more than one throw.
    """
    turns = [] if player.recorded else _turns(state, player.seat)
    card = Scorecard(state.rules)
    choices: list[Mistake] = []
    without_dice = 0
    without_keeps = 0
    for number, (box, entry) in enumerate(turns, 1):
        last_throw = entry.throws[-1] if entry.throws else ""
        if not entry.throws:
            without_dice += 1
        else:
            if len(entry.throws) > 1:
                choices += _judge_keeps(adviser, card, number, entry.throws)
            else:
                without_keeps += 1  # One throw alone may be only the last of three, so it shows no keep.
            choices += _judge_box(adviser, card, number, last_throw, box)
        card = card.with_box(state.rules.field(box.field), box.column, entry.points, last_throw)

    mistakes = [choice for choice in choices if choice.cost > _NEGLIGIBLE_COST]
    mistakes.sort(key=lambda mistake: -mistake.cost)
    with_keeps = len(turns) - without_dice - without_keeps
    mostly_shows_keeps = 2 * with_keeps > len(turns)
    luck = None
    if mostly_shows_keeps and not without_dice and not card.empty:
        points_lost = sum(mistake.cost for mistake in mistakes)
        luck = card.total - adviser.expected_total(Scorecard(state.rules)) + points_lost
    return Review(player, len(turns), without_dice, without_keeps, mistakes, luck)


def _steps(state: GameState, players: list[Contestant]) -> list[Step]:
    """Return the turns in the order round the table, however the cards were typed in.

    A game with an `origin` was imported. Its order is not known, so it has no steps.
    """
    steps = []
    for player in players:
        if player.recorded or state.game.origin:
            continue
        for turn, (box, entry) in enumerate(_turns(state, player.seat), 1):
            steps.append(Step(turn, box, entry.points))
    return sorted(steps, key=lambda step: step.turn)


def _moments(state: GameState, players: list[Contestant], steps: list[Step]) -> list[list[Holding]]:
    """Return everyone's card or recorded result, at the start and after each step."""
    cards = {player.seat: Scorecard(state.rules) for player in players}

    def holdings() -> list[Holding]:
        return [player.recorded or cards[player.seat] for player in players]

    moments = [holdings()]
    for _turn, box, points in steps:
        cards[box.seat] = cards[box.seat].with_box(state.rules.field(box.field), box.column, points)
        moments.append(holdings())
    return moments


def course(adviser: Adviser, state: GameState) -> Course:
    """Return how the chances of those who stayed moved, turn by turn. Its lists are empty where that cannot be told."""
    players = [player for player in state.players if not player.left]
    steps = _steps(state, players)
    if not steps or len(players) > _MOST_PLAYERS_CHARTED or not has_chances(state.rules):
        return Course(state, players, steps=[], chances=[], moved=[])
    movement = adviser.chances_through(_moments(state, players, steps))
    if movement is None:
        return Course(state, players, steps, chances=[], moved=[])
    return Course(state, players, steps, movement.chances.T.tolist(), movement.moved.T.tolist())

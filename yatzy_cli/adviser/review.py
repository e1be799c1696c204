"""Going through a game afterwards: what the choices cost, and what was luck."""

from collections import Counter
from collections.abc import Iterator, Sequence

from yatzy_cli.adviser.advice import Adviser
from yatzy_cli.core.game.advice import Course, Mistake, Review, Step, has_chances
from yatzy_cli.core.game.entries import Box, BoxFilled, dice_of
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.game.state import Contestant, GameState

_NOTHING = 1e-3  # A cost below so many points is no mistake.
_MOST_CHARTED = 16


def _turns(state: GameState, seat: int) -> list[tuple[Box, BoxFilled]]:
    """Return a player's boxes as they now stand, in the order that they were thrown."""
    thrown = state.thrown
    return [(box, state.written[box]) for box in sorted(thrown, key=thrown.__getitem__) if box.seat == seat]


def _keeps(adviser: Adviser, card: Scorecard, turn: int, throws: Sequence[str]) -> Iterator[Mistake]:
    """Yield each keep of a turn, with the best one.

    A die that shows a face again may have been kept, so the best keep that fits is assumed.
    """
    for at, throw in enumerate(throws[:2]):
        options = adviser.options(card, dice_of(throw), throws_left=2 - at)
        if at + 1 < len(throws):
            fitting = (option for option in options if not Counter(option.keep) - Counter(dice_of(throws[at + 1])))
        else:
            fitting = (option for option in options if len(option.keep or ()) == len(throw))
        yield Mistake(turn, throw, 2 - at, next(fitting), options[0])


def review(adviser: Adviser, state: GameState, player: Contestant) -> Review:
    turns = [] if player.recorded else _turns(state, player.seat)
    keeps_throws = 2 * sum(len(entry.throws) > 1 for _box, entry in turns) > len(turns)
    card = Scorecard(state.rules)
    choices = []
    without_dice = 0
    without_keeps = 0
    for number, (box, entry) in enumerate(turns, 1):
        if entry.throws:
            # One throw alone may be only the last of three, so it shows no keep.
            keeps = list(_keeps(adviser, card, number, entry.throws)) if len(entry.throws) > 1 else []
            without_keeps += not keeps
            options = adviser.options(card, dice_of(entry.throws[-1]), throws_left=0)
            # A box that the rules forbade, and that a mended slip has filled, has no price.
            chosen = (option for option in options if (option.field, option.column) == (box.field, box.column))
            choices += [*keeps, *(Mistake(number, entry.throws[-1], 0, option, options[0]) for option in chosen)]
        else:
            without_dice += 1
        card = card.with_box(state.rules.field(box.field), box.column, entry.points, "".join(entry.throws[-1:]))
    mistakes = sorted((choice for choice in choices if choice.cost > _NOTHING), key=lambda choice: -choice.cost)
    luck = None
    if keeps_throws and not without_dice and not card.empty:
        luck = card.total - adviser.expected_total(Scorecard(state.rules)) + sum(choice.cost for choice in mistakes)
    return Review(player, len(turns), without_dice, without_keeps, mistakes, luck)


def course(adviser: Adviser, state: GameState) -> Course:
    """Turn by turn round the table, however the cards were typed in. A sheet that was imported has no order."""
    players = [player for player in state.players if not player.left]
    steps = [
        Step(turn, box, entry.points)
        for player in players
        if not (player.recorded or state.game.origin)
        for turn, (box, entry) in enumerate(_turns(state, player.seat), 1)
    ]
    steps.sort(key=lambda step: step.turn)
    if not steps or len(players) > _MOST_CHARTED or not has_chances(state.rules):
        return Course(state, players, [], [], [])
    cards = {player.seat: Scorecard(state.rules) for player in players}
    moments = [[player.recorded or cards[player.seat] for player in players]]
    for _turn, box, points in steps:
        cards[box.seat] = cards[box.seat].with_box(state.rules.field(box.field), box.column, points)
        moments.append([player.recorded or cards[player.seat] for player in players])
    movement = adviser.chances_through(moments)
    if movement is None:
        return Course(state, players, steps, [], [])
    return Course(state, players, steps, movement.chances.T.tolist(), movement.moved.T.tolist())

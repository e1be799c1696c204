"""Ask the adviser about a game. With no game id, each use case takes the current game.

The store's lock is let go first, since building the adviser's tables is slow.
A game has two contests: the highest total, and the highest column.
"""

from typing import TYPE_CHECKING

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.games.access import entry_reader, open_game
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.game.advice import Chances, Course, Forecast, Hint, Review, obstacle_in_game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.notation.entries import split_words
from yatzy_cli.core.notation.prompt import HintRequest, read_position
from yatzy_cli.core.notation.turns import refuse_if_left
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.store.transaction import Transaction

if TYPE_CHECKING:
    from yatzy_cli.adviser import Adviser


def _game_to_advise(store: Transaction, game_id: int | None) -> GameState:
    """Return the game, and let the store's lock go. Refuse a game that the adviser cannot advise on."""
    state = open_game(store, game_id)
    if obstacle := obstacle_in_game(state):
        raise obstacle
    store.release()
    return state


def _adviser(store: Transaction, rules: Rules) -> "Adviser":
    from yatzy_cli.adviser import Adviser  # The help lists these commands, and should not wait for numpy.

    return Adviser(rules, store.progress)


@reading
def hint(store: Transaction, game_id: int | None, request: HintRequest) -> Hint:
    """Return advice for the player and the dice that the request's words give.

    With no name, it is for whoever is next. Refuse a player who has left, or whose card is full.
    """
    state = _game_to_advise(store, game_id)
    player, dice = read_position(entry_reader(store, state), split_words(request.words))
    if player:
        refuse_if_left(state, player)
    if player is None or not player.playing:
        raise YatzyError(
            "card_full",
            _("The card is full, so there is nothing left to choose."),
            remedy("See: {command}", command=Command("review")),
        )
    opponents = [other for other in state.players if other is not player and not other.left]
    results_or_cards = [opponent.recorded or opponent.card for opponent in opponents]
    adviser = _adviser(store, state.rules)
    advice = adviser.advice(player.card, dice, request.throws_left, request.aim, results_or_cards)
    return Hint(player, dice, request.throws_left, request.aim, advice)


@reading
def review(store: Transaction, game_id: int | None) -> tuple[Course, list[Review]]:
    """Return how the chances moved through the game, and a review of each player's choices."""
    from yatzy_cli.adviser import review as reviewing

    state = _game_to_advise(store, game_id)
    adviser = _adviser(store, state.rules)
    course = reviewing.course(adviser, state)
    reviews = [reviewing.review(adviser, state, player) for player in state.players]
    return course, reviews


def _forecast(adviser: "Adviser", state: GameState) -> Forecast:
    """Return each seat's expected total, and its chances of winning the two contests."""
    totals: dict[int, float] = {}
    for player in state.players:
        totals[player.seat] = adviser.expected_total(player.card) if player.playing else player.total
    stayed = [player for player in state.players if not player.left]
    their_chances = adviser.chances([player.recorded or player.card for player in stayed])
    by_seat = dict(zip([player.seat for player in stayed], their_chances, strict=True))
    for_leavers = _chances_after_leaving(their_chances)
    return Forecast(state, totals, {seat: by_seat.get(seat, for_leavers) for seat in totals})


def _chances_after_leaving(of_those_who_stayed: list[Chances]) -> Chances:
    """Return the chances of a player who has left: 0 in each contest, or None where the others have None too."""
    if not of_those_who_stayed:
        return None, None
    others_total, others_column = of_those_who_stayed[0]
    total = None if others_total is None else 0.0
    column = None if others_column is None else 0.0
    return total, column


@reading
def forecast(store: Transaction, game_id: int | None) -> Forecast:
    """Return each seat's expected total and its chances, as the game stands."""
    state = _game_to_advise(store, game_id)
    return _forecast(_adviser(store, state.rules), state)


@reading
def chances(store: Transaction, game_id: int) -> tuple[Forecast, Course]:
    """Return the chances as they are now, and as they have moved."""
    from yatzy_cli.adviser.review import course

    state = _game_to_advise(store, game_id)
    adviser = _adviser(store, state.rules)
    return _forecast(adviser, state), course(adviser, state)

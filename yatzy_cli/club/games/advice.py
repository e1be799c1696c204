"""Asking the adviser about a game. The store is let go first, since building the adviser's tables is slow."""

from typing import TYPE_CHECKING

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.games.access import open_game, reader_for
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.game.advice import Course, Forecast, Hint, Review, obstacle_in_game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.notation.entries import split_words
from yatzy_cli.core.notation.prompt import HintRequest, read_position
from yatzy_cli.core.notation.turns import refuse_if_left
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.store.transaction import Transaction

if TYPE_CHECKING:
    from yatzy_cli.adviser import Adviser


def _game_to_advise(store: Transaction, game_id: int | None) -> GameState:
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
    state = _game_to_advise(store, game_id)
    player, dice = read_position(reader_for(store, state), split_words(request.words))
    if player:
        refuse_if_left(state, player)
    if not (player and player.playing):
        raise YatzyError(
            "card_full",
            _("The card is full, so there is nothing left to choose."),
            remedy("See: {command}", command=Command("review")),
        )
    opponents = [other.recorded or other.card for other in state.players if other is not player and not other.left]
    advice = _adviser(store, state.rules).advice(player.card, dice, request.throws_left, request.aim, opponents)
    return Hint(player, dice, request.throws_left, request.aim, advice)


@reading
def review(store: Transaction, game_id: int | None) -> tuple[Course, list[Review]]:
    from yatzy_cli.adviser import review as reviewing

    state = _game_to_advise(store, game_id)
    adviser = _adviser(store, state.rules)
    return reviewing.course(adviser, state), [reviewing.review(adviser, state, player) for player in state.players]


def _forecast(adviser: "Adviser", state: GameState) -> Forecast:
    totals = {p.seat: adviser.expected_total(p.card) if p.playing else p.total for p in state.players}
    stayed = {player.seat: player.recorded or player.card for player in state.players if not player.left}
    chances = dict(zip(stayed, adviser.chances(list(stayed.values())), strict=True))
    total, column = next(iter(chances.values()), (None, None))
    for_leavers = None if total is None else 0.0, None if column is None else 0.0
    return Forecast(state, totals, {seat: chances.get(seat, for_leavers) for seat in totals})


@reading
def forecast(store: Transaction, game_id: int | None) -> Forecast:
    state = _game_to_advise(store, game_id)
    return _forecast(_adviser(store, state.rules), state)


@reading
def chances(store: Transaction, game_id: int) -> tuple[Forecast, Course]:
    """Return the chances as they are now, and as they have moved."""
    from yatzy_cli.adviser.review import course

    state = _game_to_advise(store, game_id)
    adviser = _adviser(store, state.rules)
    return _forecast(adviser, state), course(adviser, state)

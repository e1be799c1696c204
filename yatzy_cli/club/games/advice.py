"""Asking the adviser about a game. The store is let go first, since building the adviser's tables is slow."""

from typing import TYPE_CHECKING, NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.games.access import open_game, reader_for
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.game.advice import Hint, Review
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.notation.entries import split_words
from yatzy_cli.core.notation.prompt import HintRequest, read_position
from yatzy_cli.core.notation.turns import refuse_if_left
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.store.transaction import Transaction

if TYPE_CHECKING:
    from yatzy_cli.adviser import Adviser


class Forecast(NamedTuple):
    state: GameState
    totals: dict[int, float]  # by seat


def _game_to_advise(store: Transaction, game_id: int | None) -> GameState:
    state = open_game(store, game_id)
    if state.game.table and not state.finished:
        way_out = remedy("When it is finished, {command} goes through it.", command=Command("review"))
        raise YatzyError("advice_in_tournament", sentences(_("There is no advice in a tournament game."), way_out))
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
    options = _adviser(store, state.rules).options(player.card, dice, request.throws_left, request.aim)
    return Hint(player, dice, request.throws_left, options)


@reading
def review(store: Transaction, game_id: int | None) -> tuple[GameState, list[Review]]:
    from yatzy_cli.adviser.review import review as review_card

    state = _game_to_advise(store, game_id)
    adviser = _adviser(store, state.rules)
    return state, [review_card(adviser, state, player) for player in state.players]


@reading
def forecast(store: Transaction, game_id: int | None) -> Forecast:
    state = _game_to_advise(store, game_id)
    adviser = _adviser(store, state.rules)
    return Forecast(state, {p.seat: adviser.expected_total(p.card) if p.playing else p.total for p in state.players})

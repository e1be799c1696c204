"""Finding the game and the player that advice is asked for."""

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club.games.access import open_game, reader_for
from yatzy_cli.core.game.facts import dice_of
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.notation.turns import refuse_if_left
from yatzy_cli.core.notation.values import parse_throw
from yatzy_cli.core.rules.patterns import Dice
from yatzy_cli.store.transaction import Store


def _allowed(state: GameState) -> GameState:
    if state.game.table and not state.finished:
        message = _("There is no advice in a tournament game. When it is finished, yatzy review goes through it.")
        raise YatzyError("advice_in_tournament", message)
    return state


def game_to_advise(store: Store, game_id: int | None) -> GameState:
    with store.open() as ledger:
        return _allowed(open_game(ledger, game_id))


def position(store: Store, game_id: int | None, words: list[str]) -> tuple[Contestant, Dice]:
    """The words are [PLAYER] DICE."""
    with store.open() as ledger:
        state = _allowed(open_game(ledger, game_id))
        reader = reader_for(ledger, state)
        starts = [at for at in range(len(words)) if not "".join(words[at:]).strip("0123456789,")]
        if not starts:
            raise UsageError(
                _("Give the dice on the table, such as: hint {dice}", dice=("13356" * 3)[: state.rules.dice])
            )
        # A name may end in a number, so the dice are the ending that is a whole throw.
        start = next((at for at in starts if len("".join(words[at:]).replace(",", "")) == state.rules.dice), starts[0])
        player = reader.player(" ".join(words[:start])) if start else state.next_player
    dice = dice_of(parse_throw(state.rules, "".join(words[start:])))
    if player:
        refuse_if_left(state, player)
    if not (player and player.playing):
        raise YatzyError(
            "card_full",
            _("The card is full, so there is nothing left to choose."),
            _("See: {command}", command="yatzy review"),
        )
    return player, dice

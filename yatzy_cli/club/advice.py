"""Finding the game and the player that advice is asked for."""

from yatzy_cli.club.access import open_board, reader_for
from yatzy_cli.core.board import Board, Contestant
from yatzy_cli.core.game import dice_of
from yatzy_cli.core.patterns import Dice
from yatzy_cli.core.turns import refuse_if_left
from yatzy_cli.core.values import parse_throw
from yatzy_cli.errors import UsageError, YatzyError
from yatzy_cli.i18n import _
from yatzy_cli.store.ledger import Store


def _allowed(board: Board) -> Board:
    if board.game.table and not board.finished:
        message = _("There is no advice in a tournament game. When it is finished, yatzy review goes through it.")
        raise YatzyError("advice_in_tournament", message)
    return board


def game_to_advise(store: Store, game_id: int | None) -> Board:
    with store.open() as ledger:
        return _allowed(open_board(ledger, game_id))


def position(store: Store, game_id: int | None, words: list[str]) -> tuple[Contestant, Dice]:
    """The words are [PLAYER] DICE."""
    with store.open() as ledger:
        board = _allowed(open_board(ledger, game_id))
        reader = reader_for(ledger, board)
        starts = [at for at in range(len(words)) if not "".join(words[at:]).strip("0123456789,")]
        if not starts:
            raise UsageError(
                _("Give the dice on the table, such as: hint {dice}", dice=("13356" * 3)[: board.rules.dice])
            )
        # A name may end in a number, so the dice are the ending that is a whole throw.
        start = next((at for at in starts if len("".join(words[at:]).replace(",", "")) == board.rules.dice), starts[0])
        player = reader.player(" ".join(words[:start])) if start else board.next_player
    dice = dice_of(parse_throw(board.rules, "".join(words[start:])))
    if player:
        refuse_if_left(board, player)
    if not (player and player.playing):
        raise YatzyError(
            "card_full",
            _("The card is full, so there is nothing left to choose."),
            _("See: {command}", command="yatzy review"),
        )
    return player, dice

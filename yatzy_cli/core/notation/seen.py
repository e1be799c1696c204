"""Whether a tap still fits the game. It may have waited on a phone while others scored."""

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.entries import Box
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.notation.turns import REPEAT_BONUS
from yatzy_cli.core.notation.values import written
from yatzy_cli.core.stored import Stored


class SeenCard(Stored, frozen=True):
    """A card as it was on the screen when one of its boxes was tapped."""

    player: str  # This is the player's id.
    filled: int  # So many of its boxes were filled, or were waiting to be.
    held: str  # The box had this text.


def refuse_unless_it_fits(state: GameState, box: Box, seen: SeenCard) -> None:
    """Refuse a tap if its card has changed hands, its box has changed, or its turn has been scored by someone else."""
    player = next((player for player in state.players if player.seat == box.seat), None)
    if player is None or player.id != seen.player:
        raise _changed(_("That seat has changed hands meanwhile."))
    holds = _text_in(player, box)
    if holds != seen.held:
        raise _changed(_("That box now holds {value}.", value=holds) if holds else _("That box is now empty."))
    if not holds and player.card.filled > seen.filled:
        raise _changed(_("A turn was scored for {name} on another screen meanwhile.", name=player.name))


def _text_in(player: Contestant, box: Box) -> str:
    card = player.card
    if box.field == REPEAT_BONUS:
        return str(card.repeat_bonus or "")
    points = card.points(box.field, box.column)
    return "" if points is None else written(card.rules, card.rules.field(box.field), points)


def _changed(cause: str) -> YatzyError:
    return YatzyError("game_changed", cause)

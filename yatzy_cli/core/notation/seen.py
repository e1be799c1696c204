"""Whether a tap still fits the game. It may have waited on a phone while others scored."""

from collections.abc import Collection

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.entries import Box, Scored
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.notation.turns import REPEAT_BONUS
from yatzy_cli.core.notation.values import written
from yatzy_cli.core.stored import Stored


class SeenCard(Stored, frozen=True):
    """A card as it was on the screen when one of its boxes was tapped."""

    player: str  # This is the player's id.
    filled: int  # So many of its boxes were filled, or were waiting to be.
    held: str  # The box had this text.
    entries: int | None = None  # The game had so many when the phone last heard of it.
    own: tuple[str, ...] = ()  # The phone had made these requests for the card since then.


def refuse_unless_it_fits(state: GameState, box: Box, seen: SeenCard) -> None:
    """Refuse a tap if its card has changed hands, or its box has changed."""
    player = next((player for player in state.players if player.seat == box.seat), None)
    if player is None or player.id != seen.player:
        raise _changed(_("That seat has changed hands meanwhile."))
    holds = _text_in(player, box)
    if holds != seen.held:
        raise _changed(_("That box now holds {value}.", value=holds) if holds else _("That box is now empty."))


def refuse_if_scored_elsewhere(state: GameState, turn: Scored, seen: SeenCard, own_requests: Collection[str]) -> None:
    """Refuse a turn that another screen seems to have scored: the card has got one more, or has got these dice."""
    player = state.by_seat[turn.seat]
    news = state.game.entries[seen.entries :] if seen.entries is not None else ()
    others = [entry for entry in news if isinstance(entry, Scored) and entry.request not in own_requests]
    standing = [entry for entry in others if entry.seat == turn.seat and state.written.get(entry.box) == entry]
    if turn.throws and any(entry.throws and sorted(entry.throws[-1]) == sorted(turn.throws[-1]) for entry in standing):
        cause = _("These dice were scored for {name} on another screen meanwhile.", name=player.name)
        raise YatzyError("turn_taken", cause)
    if player.card.filled > seen.filled:
        cause = _("A turn was scored for {name} on another screen meanwhile.", name=player.name)
        raise YatzyError("turn_taken", cause)


def _text_in(player: Contestant, box: Box) -> str:
    card = player.card
    if box.field == REPEAT_BONUS:
        return str(card.repeat_bonus or "")
    points = card.points(box.field, box.column)
    return "" if points is None else written(card.rules, card.rules.field(box.field), points)


def _changed(cause: str) -> YatzyError:
    return YatzyError("game_changed", cause)

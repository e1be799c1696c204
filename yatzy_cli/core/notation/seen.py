"""This module checks that a tap on a page still fits the game. It may have waited on a phone while others scored."""

from collections.abc import Collection

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.entries import Box, Scored
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.notation.turns import REPEAT_BONUS
from yatzy_cli.core.notation.values import box_text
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
        raise _game_changed_error(_("That seat has changed hands meanwhile."))
    text = _text_in_box(player, box)
    if text == seen.held:
        return
    if text:
        raise _game_changed_error(_("That box now holds {value}.", value=text))
    raise _game_changed_error(_("That box is now empty."))


def refuse_if_scored_elsewhere(state: GameState, turn: Scored, seen: SeenCard, own_requests: Collection[str]) -> None:
    """Refuse a turn that another screen seems to have scored already.

    That is so if the card has more boxes filled than the phone saw, or has got a turn with the same dice since.
    `own_requests` are this phone's requests, whose entries are not taken for another screen's.
    """
    player = state.by_seat[turn.seat]
    unseen_entries = state.game.entries[seen.entries :] if seen.entries is not None else ()
    for entry in unseen_entries:
        if not isinstance(entry, Scored) or entry.request in own_requests:
            continue
        is_on_this_card = entry.seat == turn.seat and state.written.get(entry.box) == entry
        if is_on_this_card and _have_same_dice(entry, turn):
            cause = _("These dice were scored for {name} on another screen meanwhile.", name=player.name)
            raise YatzyError("turn_taken", cause)
    if player.card.filled > seen.filled:
        cause = _("A turn was scored for {name} on another screen meanwhile.", name=player.name)
        raise YatzyError("turn_taken", cause)


def _have_same_dice(one: Scored, other: Scored) -> bool:
    """Tell whether two turns both have dice, and ended with the same ones."""
    if not one.throws or not other.throws:
        return False
    return sorted(one.throws[-1]) == sorted(other.throws[-1])


def _text_in_box(player: Contestant, box: Box) -> str:
    """Return what the page shows in the box, which is an empty text for an empty box."""
    card = player.card
    if box.field == REPEAT_BONUS:
        return str(card.repeat_bonus or "")
    points = card.points(box.field, box.column)
    if points is None:
        return ""
    return box_text(card.rules, card.rules.field(box.field), points)


def _game_changed_error(cause: str) -> YatzyError:
    return YatzyError("game_changed", cause)

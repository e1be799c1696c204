"""Changing a game's boxes."""

from collections.abc import Callable
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club.games.access import add_entry, open_game, reader_for
from yatzy_cli.core.game.facts import Entry
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.notation.turns import Scorer
from yatzy_cli.store.transaction import Store, Transaction


class Change(NamedTuple):
    before: GameState
    after: GameState


def change_boxes(
    store: Store, game_id: int | None, write: Callable[[Scorer], Entry], *, at_prompt: bool = False
) -> Change:
    """`write` is one of the Scorer's methods, with what was typed."""
    with store.open(writing=True) as ledger:
        state = open_game(ledger, game_id)
        command = "{}" if at_prompt else "yatzy {}" if game_id is None else f"yatzy {{}} --game {game_id}"
        scorer = Scorer(reader_for(ledger, state), command)
        entry = write(scorer)
        ledger.notices += scorer.notices
        return Change(state, add_entry(ledger, state, entry))


def undo(store: Store, game_id: int | None) -> Change:
    with store.open(writing=True) as ledger:
        if game_id is None and ledger.bookmarks.latest and not ledger.bookmarks.current:
            raise YatzyError(
                "no_current_game",
                _("There is no current game."),
                _("For the one that was last changed:"),
                f"  {_way_back(ledger)}",
            )
        state = open_game(ledger, game_id)
        if game_id is None and ledger.bookmarks.latest != state.game.id:
            raise _which_game(ledger)
        if not state.game.standing_entries():
            raise YatzyError("nothing_to_undo", _("Game {game} has no scores to take back.", game=state.game.id))
        return Change(state, add_entry(ledger, state, Entry("undo")))


def _way_back(ledger: Transaction) -> str:
    """The command that takes back what was last done, in whichever game."""
    latest = ledger.bookmarks.latest
    if (state := ledger.game(latest)) and state.game.deleted:
        return f"yatzy restore {latest}"
    only_recorded = state and not state.game.table and [entry.kind for entry in state.game.entries] == ["record"]
    return f"yatzy undo --game {latest}" + (f"\n  yatzy delete {latest}" if only_recorded else "")


def _which_game(ledger: Transaction) -> YatzyError:
    current, latest = ledger.bookmarks.current, ledger.bookmarks.latest
    cause = _(
        "Game {current} is the current game, but game {latest} was changed after it. Say which:",
        current=current,
        latest=latest,
    )
    return YatzyError("ambiguous_undo", cause, f"  yatzy undo --game {current}", f"  {_way_back(ledger)}")

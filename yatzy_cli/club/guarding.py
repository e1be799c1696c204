"""Any use case, for a phone: it is carried out once however often it is sent, and only on the game as it was seen."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from yatzy_cli.base.doubts import Doubt
from yatzy_cli.club.games.access import open_game, refuse_if_changed
from yatzy_cli.club.use_case import Club, Outcome
from yatzy_cli.core.history import id_from
from yatzy_cli.store.layout import game_file
from yatzy_cli.store.records import Done
from yatzy_cli.store.requests import carried_out, note_as_done
from yatzy_cli.store.transaction import Transaction


class Tap(NamedTuple):
    request: object  # It is the same when the tap is sent again.
    game: int | None = None
    version: int | None = None  # The game had this version on the screen.
    question: Callable[[Transaction], Doubt] | None = None  # It is asked before anything is saved.
    leads_to_rematch: bool = False


class _RepeatError(Exception):
    """Ends the use case before it begins."""


def once(club: Club, tap: Tap, change: Callable[[Club], Outcome[Any]]) -> Outcome[int | None]:
    """Return the game that the change leads to: the first that it started, or else the one that it was about."""
    digest = id_from(tap.request)
    done = Done(tap.game)

    @contextlib.contextmanager
    def guard(store: Transaction) -> Iterator[None]:
        nonlocal done
        if earlier := carried_out(store.files, digest):
            done = earlier
            raise _RepeatError
        if tap.game is not None:
            refuse_if_changed(open_game(store, tap.game, deleted_too=True), tap.version)
        first_new = store.first_free_id()
        if tap.question:
            store.doubt(tap.question(store))
        yield
        if tap.leads_to_rematch:
            done = Done(open_game(store, tap.game).game.local.rematch)
        elif game_file(first_new) in store.files.changed:
            done = Done(first_new)
        note_as_done(store.files, digest, done)

    try:
        notices = change(club._replace(guard=guard)).notices
    except _RepeatError:
        notices = ()
    return Outcome(done.game, notices)

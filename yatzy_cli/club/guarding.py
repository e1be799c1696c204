"""Guard a use case that a tap on a phone asks for.

It is carried out once however often it is sent, and only if the game is still as it was on the screen.
"""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from yatzy_cli.base.doubts import Doubt
from yatzy_cli.club.games.access import open_game, refuse_if_changed
from yatzy_cli.club.use_case import Club, Outcome
from yatzy_cli.core.history import id_from
from yatzy_cli.store.layout import game_file
from yatzy_cli.store.records import Done
from yatzy_cli.store.requests import find_done_request, note_as_done
from yatzy_cli.store.transaction import Transaction


class Tap(NamedTuple):
    request: object  # It identifies the tap, and is the same when the tap is sent again.
    game: int | None = None  # This is the id of the game that the tap is about.
    version: int | None = None  # The game had this version on the screen.
    question: Callable[[Transaction], Doubt] | None = None  # The user must answer it before anything is saved.
    leads_to_rematch: bool = False  # The tap's result is then the id of the game's rematch, new or not.


class _RepeatError(Exception):
    """The tap has been carried out already. Raising this ends the use case before it begins."""


def carry_out_once(club: Club, tap: Tap, change: Callable[[Club], Outcome[Any]]) -> Outcome[int | None]:
    """Run the use case `change`, unless this tap has been carried out already.

    Return the id of the game that the change leads to: the first that it started, or else the one that it was about.
    """
    digest = id_from(tap.request)
    done = Done(tap.game)

    @contextlib.contextmanager
    def guard(store: Transaction) -> Iterator[None]:
        """Check the tap before the change, and note it as done afterwards, within the change's own transaction."""
        nonlocal done
        if earlier := find_done_request(store.files, digest):
            done = earlier
            raise _RepeatError
        if tap.game is not None:
            state = open_game(store, tap.game, deleted_too=True)
            refuse_if_changed(state, tap.version)
        first_new_id = store.first_free_id()
        if tap.question:
            store.doubt(tap.question(store))
        yield
        if tap.leads_to_rematch:
            played = open_game(store, tap.game).game
            done = Done(played.local.rematch)
        elif game_file(first_new_id) in store.files.changed:
            done = Done(first_new_id)
        note_as_done(store.files, digest, done)

    guarded_club = club._replace(guard=guard)
    try:
        notices = change(guarded_club).notices
    except _RepeatError:
        notices = ()
    return Outcome(done.game, notices)

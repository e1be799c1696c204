"""Any use case, for a phone: it is carried out once however often it is sent, and only on the game as it was seen."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from yatzy_cli.club.games.access import open_game, refuse_if_changed
from yatzy_cli.club.use_case import Club, Outcome
from yatzy_cli.core.history import id_from
from yatzy_cli.store.layout import game_file
from yatzy_cli.store.records import Done
from yatzy_cli.store.requests import carried_out, note_as_done
from yatzy_cli.store.transaction import Transaction


class _RepeatError(Exception):
    """Ends the use case before it begins."""


def once(
    club: Club, request: object, change: Callable[[Club], Outcome[Any]], game_id: int | None, version: int | None
) -> Outcome[int | None]:
    """Gives the first game that the change started, or else the one that it was about."""
    digest, done = id_from(request), Done(game_id)

    @contextlib.contextmanager
    def guard(store: Transaction) -> Iterator[None]:
        nonlocal done
        if earlier := carried_out(store.files, digest):
            done = earlier
            raise _RepeatError
        if game_id is not None:
            refuse_if_changed(open_game(store, game_id, deleted_too=True), version)
        first_new = store.first_free_id()
        yield
        done = Done(first_new if game_file(first_new) in store.files.changed else game_id)
        note_as_done(store.files, digest, done)

    try:
        notices = change(club._replace(guard=guard)).notices
    except _RepeatError:
        notices = ()
    return Outcome(done.game, notices)

"""This module says what a migration step may ask about the other files, since an old file does not say everything."""

import datetime
from collections.abc import Callable, Sequence
from typing import NamedTuple

from yatzy_cli.base import clock
from yatzy_cli.core.documents import Document
from yatzy_cli.store.formats.database import Tables


class Surroundings(NamedTuple):
    """The questions that a step may ask. The default answers are those for a file that has come alone."""

    # For a game's id, it returns the game's uid.
    uid_of: Callable[[int], str | None] = lambda _game_id: None
    # For a file's name, it returns its tables in format 3 or later, or None if it is missing or damaged.
    file: Callable[[str], Tables | None] = lambda _name: None
    # The id of a league or a tournament is in this if the import that brought it was taken back.
    unimported_ids: Callable[[], Sequence[str]] = lambda: ()
    # For a game's uid, it returns the ids of the deleted games that keep a copy which gave way to it.
    copies_that_gave_way: Callable[[str], Sequence[int]] = lambda _uid: ()
    today: Callable[[], datetime.date] = clock.day_of_play


Step = Callable[[Tables, Surroundings], Tables]


def without(document: Document, key: str) -> Document:
    return {name: value for name, value in document.items() if name != key}

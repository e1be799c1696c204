"""What a step may ask about the other files, since an old file does not always say all by itself."""

import datetime
from collections.abc import Callable, Sequence
from typing import NamedTuple

from yatzy_cli.base import clock
from yatzy_cli.core.documents import Document
from yatzy_cli.store.formats.database import Tables


class Surroundings(NamedTuple):
    """The defaults are those of a file that has come alone. Other files are given in format 3 or later."""

    uid_of: Callable[[int], str | None] = lambda _game_id: None
    file: Callable[[str], Tables | None] = lambda _name: None  # It returns None for a damaged file too.
    # The id of a league or a tournament is in this if the import that brought it was taken back.
    unimported_ids: Callable[[], Sequence[str]] = tuple
    # For a game's uid, it returns the ids of the deleted games that keep a copy which gave way to it.
    copies_that_gave_way: Callable[[str], Sequence[int]] = lambda _uid: ()
    today: Callable[[], datetime.date] = clock.day_of_play


Step = Callable[[Tables, Surroundings], Tables]


def without(document: Document, key: str) -> Document:
    return {name: value for name, value in document.items() if name != key}

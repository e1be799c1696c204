"""This module keeps a game's details as keys in its history.

The details are its date, league, note, deletion, confirmation, and the table that was drawn for it on a club's night. A
game is unimported when the import that brought it is taken back. That deletes it in this store alone.
"""

import datetime
from collections.abc import Iterable
from typing import Any

from yatzy_cli.core.game.facts import DrawnTable, Game, Origin
from yatzy_cli.core.history import NO_HISTORY, History, Key, KeyedFields, Values, id_from
from yatzy_cli.core.names import Ref, Remark
from yatzy_cli.core.stored import Id, Stored


class _Details(Stored, frozen=True):
    date: datetime.date | None = None
    league: Id | None = None
    deleted: bool = False
    confirmed: str | None = None
    note: Remark | None = None
    drawn: DrawnTable | None = None


_KEYS = KeyedFields(_Details)


def game_values(game: Game) -> Values:
    """Return the game's details under their keys in a history. Being unimported does not count as being deleted."""
    is_deleted = _is_deleted_in_history(game) if game.unimported else game.deleted
    league_id = game.league.id if game.league else None
    details = _Details(game.date, league_id, is_deleted, game.confirmed, game.note, game.drawn)
    return _KEYS.values(details)


def _is_deleted_in_history(game: Game) -> bool:
    return Key("deleted") in game.history.values


def history_of(game: Game) -> History:
    """Return the game's history. A game that has none gets one with its details as they are."""
    return game.history or NO_HISTORY.with_values(game_values(game), oldest=True)


def at_drawn_table(game: Game, table: DrawnTable) -> Game:
    """Return a new game at a drawn table. Only its history holds the table."""
    game = game._replace(drawn=table)
    return game._replace(history=history_of(game))


def edited(game: Game, **fields: Any) -> Game:
    """Return the game with these fields changed, and with the changes recorded in its history."""
    after = game._replace(**fields)
    history = history_of(game).with_values(game_values(after))
    return after._replace(history=history)


def with_history(game: Game, history: History, leagues: Iterable[Ref | None] = ()) -> Game:
    """Return the game as that history has it. A league gets its name from `leagues`, or keeps the one that it has."""
    details = _KEYS.read(history.tree())
    names = {ref.id: ref.name for ref in (game.league, *leagues) if ref}
    league = None
    if details.league:
        league = Ref(details.league, names.get(details.league, "?"))
    return game._replace(
        date=details.date,
        league=league,
        deleted=details.deleted or game.unimported,
        history=history,
        confirmed=details.confirmed,
        note=details.note,
        drawn=details.drawn,
    )


def as_unimported(game: Game, *, worked_on: bool) -> Game:
    """Return the game deleted in this store alone. Its history gets no deletion, so no other store follows.

    `worked_on` tells whether the game has got entries here since it was imported. Then exports still hold it.
    """
    fingerprint = game.origin.fingerprint if game.origin else game.uid
    origin = Origin(fingerprint, unimported=True, worked_on=worked_on)
    history = history_of(game) if game.deleted else game.history  # An earlier deletion must not be forgotten.
    return game._replace(deleted=True, origin=origin, history=history)


def brought_back(game: Game) -> Game:
    """Return the game as neither deleted nor unimported."""
    if game.origin and game.unimported:
        game = game._replace(origin=Origin(game.origin.fingerprint), deleted=_is_deleted_in_history(game))
    return edited(game, deleted=False) if game.deleted else game


def uid_once_restored(uid: str) -> str:
    """Return the uid that a cancelled round's game gets if it is restored without its round.

    It follows from the old uid, so that an import can tell that an old backup's copy is the same game.
    """
    return id_from(uid, "restored")


def set_apart(game: Game, uid: str) -> Game:
    """Return the copy as a deleted game of its own, so that its entries are kept when another takes its place."""
    return game._replace(
        uid=uid, table=None, origin=None, deleted=True, history=NO_HISTORY, confirmed=None, note=None, drawn=None
    )

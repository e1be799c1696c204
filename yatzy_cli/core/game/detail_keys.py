"""A game's date, league, note, drawn table, deletion and confirmation as keys in its history."""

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
    deleted = Key("deleted") in game.history.values if game.unimported else game.deleted
    return _KEYS.values(
        _Details(game.date, game.league and game.league.id, deleted, game.confirmed, game.note, game.drawn)
    )


def history_of(game: Game) -> History:
    return game.history or NO_HISTORY.with_values(game_values(game), oldest=True)


def at_drawn_table(game: Game, table: DrawnTable) -> Game:
    """Return a new game at a drawn table. Only its history holds the table."""
    game = game._replace(drawn=table)
    return game._replace(history=history_of(game))


def edited(game: Game, **fields: Any) -> Game:
    after = game._replace(**fields)
    return after._replace(history=history_of(game).with_values(game_values(after)))


def with_history(game: Game, history: History, leagues: Iterable[Ref | None] = ()) -> Game:
    """Return the game as that history has it. A league gets its name from `leagues`, or keeps the one that it has."""
    details = _KEYS.read(history.tree())
    names = {ref.id: ref.name for ref in (game.league, *leagues) if ref}
    return game._replace(
        date=details.date,
        league=Ref(details.league, names.get(details.league, "?")) if details.league else None,
        deleted=details.deleted or game.unimported,
        history=history,
        confirmed=details.confirmed,
        note=details.note,
        drawn=details.drawn,
    )


def as_unimported(game: Game, *, worked_on: bool) -> Game:
    """Return the game deleted in this store alone. That is no change, so it never reaches another."""
    origin = Origin(game.origin.fingerprint if game.origin else game.uid, True, worked_on)
    return game._replace(deleted=True, origin=origin, history=history_of(game) if game.deleted else game.history)


def brought_back(game: Game) -> Game:
    """Return the game as neither deleted nor taken back."""
    if game.origin and game.unimported:
        game = game._replace(origin=Origin(game.origin.fingerprint), deleted=Key("deleted") in game.history.values)
    return edited(game, deleted=False) if game.deleted else game


def uid_once_restored(uid: str) -> str:
    """Return the uid of a cancelled round's game that is restored by itself. By it, an old backup's copy is known."""
    return id_from(uid, "restored")


def set_apart(game: Game, uid: str) -> Game:
    """Return the copy as a deleted game of its own, so that its entries are kept when another takes its place."""
    return game._replace(
        uid=uid, table=None, origin=None, deleted=True, history=NO_HISTORY, confirmed=None, note=None, drawn=None
    )

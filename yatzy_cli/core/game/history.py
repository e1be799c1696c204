"""A game's date, league, note, deletion and confirmation as keys in its history."""

from collections.abc import Iterable
from typing import Any

from yatzy_cli.core.game.facts import MAX_NOTE, Game, Origin
from yatzy_cli.core.history import NO_HISTORY, History, Values
from yatzy_cli.core.names import Ref


def game_values(game: Game) -> Values:
    deleted = game.history.values.get("deleted") if game.taken_back else game.deleted
    return {
        "date": game.date and game.date.isoformat(),
        "league": game.league and game.league.id,
        "deleted": deleted or None,
        "confirmed": game.confirmed,
        "note": game.note,
    }


def history_of(game: Game) -> History:
    return game.history or NO_HISTORY.with_values(game_values(game), oldest=True)


def edited(game: Game, **fields: Any) -> Game:
    after = game._replace(**fields)
    return after._replace(history=history_of(game).with_values(game_values(after)))


def with_history(game: Game, history: History, leagues: Iterable[Ref | None] = ()) -> Game:
    """As that history has it. A league gets its name from `leagues`, or keeps the one that it has."""
    values, league = history.tree(), None
    if "league" in values:
        names = {ref.id: ref.name for ref in (game.league, *leagues) if ref}
        league = Ref(values.id("league"), names.get(values.id("league"), "?"))
    deleted = values.get("deleted", bool, False) or game.taken_back
    return game._replace(
        date=values.date(),
        league=league,
        deleted=deleted,
        history=history,
        confirmed=values.get("confirmed", str, "") or None,
        note=values.name("note", MAX_NOTE) if "note" in values else None,
    )


def taken_back(game: Game, *, worked_on: bool) -> Game:
    """Deleted in this store alone: it is no change, so it never reaches another."""
    origin = Origin(game.origin.fingerprint if game.origin else game.uid, True, worked_on)
    return game._replace(deleted=True, origin=origin, history=history_of(game) if game.deleted else game.history)


def brought_back(game: Game) -> Game:
    """Neither deleted nor taken back."""
    if game.origin and game.taken_back:
        game = game._replace(origin=Origin(game.origin.fingerprint), deleted=bool(game_values(game)["deleted"]))
    return edited(game, deleted=False) if game.deleted else game


def set_apart(game: Game, uid: str) -> Game:
    """As a deleted game of its own, so that its entries are kept when another copy takes its place."""
    return game._replace(uid=uid, table=None, origin=None, deleted=True, history=NO_HISTORY, confirmed=None, note=None)

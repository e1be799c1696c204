"""This module declares a game's file, and checks what is read from one.

A game's id is the file's name and is not in the file, so that a file can be made before its id is known.
"""

import datetime
import re
from typing import Annotated

from msgspec import Meta

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, either
from yatzy_cli.core.documents import DocumentError
from yatzy_cli.core.game.copies import given_up_in
from yatzy_cli.core.game.detail_keys import with_history
from yatzy_cli.core.game.entries import (
    AnyEntry,
    Box,
    BoxFilled,
    Cleared,
    Corrected,
    Moved,
    PaperResult,
    Recorded,
    RepeatStated,
    Scored,
    SeatChange,
    Swapped,
    Traded,
)
from yatzy_cli.core.game.facts import MAX_PLAYERS, Game, Local, Origin, TournamentTable
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.game.totals import checked_result
from yatzy_cli.core.history import Change, History
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.core.stored import Id, Stored

Seats = Annotated[tuple[Ref, ...], Meta(min_length=1, max_length=2 * MAX_PLAYERS)]


class GameHead(Stored, frozen=True, kw_only=True):
    uid: Id
    date: datetime.date | None = None
    league: Ref | None = None
    table: TournamentTable | None = None
    origin: Origin | None = None
    deleted: bool

    @staticmethod
    def of(game: Game) -> "GameHead":
        return GameHead(
            uid=game.uid, date=game.date, league=game.league, table=game.table, origin=game.origin, deleted=game.deleted
        )


class GameFile(Stored, frozen=True):
    game: tuple[GameHead]
    rules: tuple[Rules]
    seats: Seats
    entries: tuple[AnyEntry, ...]
    changes: tuple[Change, ...]
    local: tuple[Local]

    @staticmethod
    def of(game: Game) -> "GameFile":
        return GameFile(
            game=(GameHead.of(game),),
            rules=(game.rules,),
            seats=game.seats,
            entries=game.entries,
            changes=tuple(game.history),
            local=(game.local,),
        )

    def read(self, game_id: int) -> Game:
        """Return the game that the file holds, under that id. Its entries are not checked here."""
        (head,) = self.game
        (rules,) = self.rules
        (local,) = self.local
        game = Game(
            game_id,
            head.uid,
            head.date,
            rules,
            self.seats,
            self.entries,
            head.league,
            head.table,
            head.origin,
            head.deleted,
            local=local,
        )
        return with_history(game, History(self.changes)) if self.changes else game


def checked_game(game: Game) -> Game:
    """Return the game as it is, or refuse it if a player has two seats or an entry does not fit the seats and rules."""
    if len({seat.id for seat in game.seats}) < len(game.seats):
        raise DocumentError("seats", _("must list each player once"))
    card = Scorecard(game.rules)
    for number, entry in enumerate(game.entries, 1):
        try:
            _check_entry(entry, card, len(game.seats))
        except DocumentError as error:
            raise DocumentError(f"entries.{number}.{error.key}", error.problem) from error
    given_up_in(game.history)  # It refuses a copy in the history that cannot be read.
    return game


def _check_entry(entry: AnyEntry, card: Scorecard, seats: int) -> None:
    if not entry.at.isprintable():
        raise DocumentError("at", _("must be a date, as in 2026-12-24"))
    match entry:
        case Scored() | Corrected():
            _check_box(entry, card.rules, seats)
            _check_points(entry, card)
        case Moved():
            _check_box(entry.emptied, card.rules, seats)
            _check_box(entry, card.rules, seats)
            _check_points(entry, card)
        case Cleared():
            _check_box(entry.emptied, card.rules, seats)
        case Recorded():
            for result in entry.results:
                _check_result(result, card.rules, seats)
        case RepeatStated():
            _check_seat(entry.seat, seats)
            if entry.points not in card.rules.repeat_bonuses:
                raise DocumentError("points", _("must be {choices}", choices=either(card.rules.repeat_bonuses)))
        case Swapped() | Traded():
            _check_seat(max(entry.seat, entry.other_seat), seats)
        case SeatChange():
            _check_seat(entry.seat, seats)


def _check_seat(seat: int, seats: int) -> None:
    if seat >= seats:
        raise DocumentError("seat", _("must be from {low} to {high}", low=0, high=seats - 1))


def _check_box(box: Box | BoxFilled, rules: Rules, seats: int) -> None:
    _check_seat(box.seat, seats)
    if box.field not in rules.index:
        raise DocumentError("field", _("must be {choices}", choices=either(rules.index)))
    if box.column > rules.columns:
        raise DocumentError("column", _("must be from {low} to {high}", low=1, high=rules.columns))


def _check_points(entry: BoxFilled, card: Scorecard) -> None:
    rules = card.rules
    for throw in entry.throws:
        has_other_characters = throw.strip("123456") != ""
        if len(throw) != rules.dice or has_other_characters:
            raise DocumentError("throws", _("must be throws of {dice} dice", dice=rules.dice))
    field = rules.fields[rules.index[entry.field]]
    last_throw = entry.throws[-1] if entry.throws else None
    if card.can_hold(field, entry.points, last_throw):
        return
    if entry.throws:
        raise DocumentError("points", _("is not what the throw scores"))
    raise DocumentError("points", _("No throw scores {points} in {field}.", points=entry.points, field=field.name))


def _check_result(result: PaperResult, rules: Rules, seats: int) -> None:
    _check_seat(result.seat, seats)
    try:
        checked_result(rules, _("Seat {seat}", seat=result.seat), result.totals)
    except YatzyError as error:
        raise DocumentError("results", error.message) from error


def uid_in(data: bytes) -> str | None:
    """Return the uid in a game's file, or None if it has none. The rest is not read, since it may be damaged."""
    match = re.search(rb'"uid": ?"([0-9a-f]{1,64})"', data)
    return match[1].decode() if match else None

"""This module declares the facts of a game: its rules, its seats, and a list of entries that only grows.

An entry is sent in if a phone at the table made it. A game is unimported if the import that brought it was taken back.
"""

import datetime
from typing import Annotated, NamedTuple

from msgspec import Meta, field

from yatzy_cli.core.game.entries import AnyEntry, Box, BoxFilled, Joined, ScoreChange, Traded, Undone
from yatzy_cli.core.history import NO_HISTORY, OLDEST, History
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.core.stored import FromOne, FromZero, Id, Stored

MAX_PLAYERS = 1000


class TournamentTable(Stored, frozen=True):
    """Where in a tournament a game is played."""

    tournament: Ref
    round: FromOne
    number: FromOne
    final: bool


class DrawnTable(Stored, frozen=True):
    """Where on a club's night a game is played."""

    draw: Id  # It is shared by the tables that were drawn together.
    round: FromOne
    number: FromOne


class Origin(Stored, frozen=True):
    """What an imported game was when it was read, so that it is not brought in again."""

    fingerprint: Id
    unimported: bool = field(default=False, name="taken_back")  # That holds in this store alone.
    worked_on: bool = False  # It tells whether it had got entries here by then, which a backup must keep.


class EarlierGame(Stored, frozen=True):
    id: FromOne
    uid: Id  # A number can be used again in a store that is put back from a copy.


class Local(Stored, frozen=True, omit_defaults=True):
    """What a game has in this store alone. No export holds it."""

    versions_before: FromZero = 0  # It is added to its version, which must rise even when entries are taken away.
    rematch: FromZero = 0  # This is the game that followed it, which its open pages go on to.
    rematch_of: EarlierGame | None = None  # That game's key opens this one too.
    changed_on: datetime.date | None = None  # This is a day of play. An import does not set it.
    played_at: Annotated[datetime.datetime, Meta(tz=True)] | None = None  # It was started, scored or resumed then.


class Game(NamedTuple):
    id: int
    uid: str  # It is the same in every store that has the game.
    date: datetime.date | None
    rules: Rules
    seats: tuple[Ref, ...]
    entries: tuple[AnyEntry, ...] = ()
    league: Ref | None = None
    table: TournamentTable | None = None
    origin: Origin | None = None
    deleted: bool = False
    history: History = NO_HISTORY  # It holds all but the seats and entries, and is empty until something changes.
    confirmed: str | None = None  # This is what `last_sent_in` was when the organiser confirmed it.
    note: str | None = None
    drawn: DrawnTable | None = None
    local: Local = Local()

    @property
    def table_number(self) -> int | None:
        """Return the number of the game's table, in a tournament or on a club's night, or None if it has none."""
        table = self.table or self.drawn
        return table.number if table else None

    @property
    def version(self) -> int:
        """Return a number that rises with every change."""
        edits = sum(change.stamp > OLDEST for change in self.history)
        return self.local.versions_before + len(self.entries) + edits

    def in_place_of(self, earlier: "Game") -> "Game":
        """Return this game with the earlier one's id and a higher version than that one had.

        A screen that still shows the earlier game then cannot write to this one.
        """
        game = self._replace(id=earlier.id, local=earlier.local)
        missing = max(0, earlier.version + 1 - game.version)
        return game.with_local(versions_before=game.local.versions_before + missing)

    def with_local(self, **changes: object) -> "Game":
        """Return the game with these fields of its `local` changed."""
        return self._replace(local=self.local._replace(**changes))

    def followed_by(self, rematch: int) -> "Game":
        """Return the game with its rematch. The version rises, so that two who ask for a rematch at once get one."""
        return self.with_local(rematch=rematch, versions_before=self.local.versions_before + 1)

    @property
    def last_sent_in(self) -> str | None:
        """Return the number and time of the latest entry that was sent in, as one text.

        Return None if there is none, or if this is not a tournament's game.
        """
        if not self.table:
            return None
        sent = [f"{number} {entry.at}" for number, entry in enumerate(self.entries, 1) if entry.sent_in]
        return sent[-1] if sent else None

    @property
    def unimported(self) -> bool:
        return bool(self.origin and self.origin.unimported)

    def occupants(self) -> list[Ref]:
        """Return the player whose card each seat holds, after any trades of seats."""
        players = list(self.seats)
        for entry in self.entries:
            if isinstance(entry, Traded):
                players[entry.seat], players[entry.other_seat] = players[entry.other_seat], players[entry.seat]
        return players

    def after(self, entry: AnyEntry) -> "Game":
        """Return the game with one more entry."""
        return self._replace(entries=(*self.entries, entry))

    def standing_entries(self) -> list[ScoreChange]:
        """Return the changes to the scores that no undo has taken back."""
        standing: list[ScoreChange] = []
        for entry in self.entries:
            if isinstance(entry, ScoreChange):
                standing.append(entry)
            elif isinstance(entry, Undone) and standing:
                standing.pop()
        return standing

    @property
    def last_box(self) -> Box | None:
        """Return the box that the latest change to the scores filled, if it filled one."""
        standing = self.standing_entries()
        if standing and isinstance(standing[-1], BoxFilled):
            return standing[-1].box
        return None

    def up_to(self, entries: int) -> "Game":
        """Return the game as it was when it had so many entries."""
        later_joins = sum(isinstance(entry, Joined) for entry in self.entries[entries:])
        seats_then = len(self.seats) - later_joins
        return self._replace(entries=self.entries[:entries], seats=self.seats[:seats_then])

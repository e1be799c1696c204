"""The facts of a game: its rules, its seats, and a list of entries that only grows."""

import datetime
from typing import NamedTuple

from yatzy_cli.core.history import NO_HISTORY, OLDEST, History
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.ruleset import Rules

MAX_PLAYERS = 1000
MAX_NOTE = 200
SCORE_CHANGES = ("score", "correct", "clear", "move", "record")  # what an undo takes back
SEAT_CHANGES = ("join", "leave", "return", "unseat", "swap")


class Box(NamedTuple):
    seat: int  # from 0
    field: str
    column: int  # from 1


class Entry(NamedTuple):
    kind: str  # one of SCORE_CHANGES or SEAT_CHANGES, or "undo"
    box: Box | None = None  # the box that is filled
    points: int = 0
    throws: tuple[str, ...] = ()
    emptied: Box | None = None  # by a clear or a move
    results: tuple[tuple[int, tuple[int, ...]], ...] = ()  # a seat, with its column totals or its total alone
    seat: int | None = None  # of a seat change
    at: str = ""
    other_seat: int | None = None  # that a swap changes places with
    sent_in: bool = False  # by a tournament's table itself, and so for the organiser to confirm
    request: str = ""  # stands for the request that a phone made it with, so that a retry is known


class TournamentTable(NamedTuple):
    """Where in a tournament a game is played."""

    tournament: Ref
    round: int
    number: int
    final: bool


class Origin(NamedTuple):
    """What an imported game was when it was read, so that it is not brought in again."""

    fingerprint: str
    taken_back: bool = False  # in this store alone
    worked_on: bool = False  # whether it had got entries here by then, which a backup must keep


class Game(NamedTuple):
    id: int
    uid: str  # the same in every store that has the game
    date: datetime.date | None
    rules: Rules
    seats: tuple[Ref, ...]
    entries: tuple[Entry, ...] = ()
    league: Ref | None = None
    table: TournamentTable | None = None
    origin: Origin | None = None
    deleted: bool = False
    history: History = NO_HISTORY  # of all but its seats and entries; empty until one of them changes
    confirmed: str | None = None  # what `last_sent_in` was when the organiser confirmed it
    note: str | None = None

    @property
    def version(self) -> int:
        """Rises with every change."""
        return len(self.entries) + sum(change.stamp > OLDEST for change in self.history)

    @property
    def last_sent_in(self) -> str | None:
        sent = (
            [f"{number} {entry.at}" for number, entry in enumerate(self.entries, 1) if entry.sent_in]
            if self.table
            else []
        )
        return sent[-1] if sent else None

    @property
    def taken_back(self) -> bool:
        return bool(self.origin and self.origin.taken_back)

    def after(self, entry: Entry) -> "Game":
        return self._replace(entries=(*self.entries, entry))

    def standing_entries(self) -> list[Entry]:
        """The changes to the scores that no undo has taken back."""
        standing: list[Entry] = []
        for entry in self.entries:
            if entry.kind in SCORE_CHANGES:
                standing.append(entry)
            elif entry.kind == "undo":
                del standing[-1:]
        return standing

    def up_to(self, entries: int) -> "Game":
        """As it was when it had so many entries."""
        later_seats = sum(entry.kind == "join" for entry in self.entries[entries:])
        return self._replace(entries=self.entries[:entries], seats=self.seats[: len(self.seats) - later_seats])


def dice_of(throw: str) -> tuple[int, ...]:
    return tuple(map(int, throw))

"""The facts of a game: its rules, its seats, and a list of entries that only grows."""

import datetime
from typing import NamedTuple

from yatzy_cli.core.history import NO_HISTORY, History
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.ruleset import Rules

MAX_PLAYERS = 1000
SCORE_CHANGES = ("score", "correct", "clear", "move", "record")  # what an undo takes back
SEAT_CHANGES = ("join", "leave", "return", "unseat")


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
    history: History = NO_HISTORY  # of its date, league and deletion; empty until one of them changes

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

"""This module declares the kinds of entry in a game. Each is declared here alone, and is stored with its tag as `kind`.

A throw is written as its dice, such as "66655". A change stands until an undo takes it back.
"""

from yatzy_cli.core.stored import FromOne, FromZero, Stored


class Box(Stored, frozen=True):
    seat: FromZero
    field: str
    column: FromOne


class PaperResult(Stored, frozen=True):
    seat: FromZero
    totals: tuple[int, ...]  # These are of each column, or the total alone.


class Entry(Stored, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    sent_in: bool = False  # It was made with the game's own key. In a tournament, the organiser confirms it.
    request: str = ""  # It stands for the request that a phone made it with, so that a retry is known.
    at: str = ""  # This is when it was made. An entry that was read from a spreadsheet has no time.

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def boxes(self) -> tuple[Box, ...]:
        """Return the boxes that it changes."""
        return ()


class ScoreChange(Entry, frozen=True):
    """Any entry that an `Undone` can take back."""


class BoxFilled(ScoreChange, frozen=True):
    """Any entry that writes points in a box."""

    seat: FromZero
    field: str
    column: FromOne
    points: int
    throws: tuple[str, ...] = ()

    @property
    def box(self) -> Box:
        return Box(self.seat, self.field, self.column)

    @property
    def boxes(self) -> tuple[Box, ...]:
        return (self.box,)


class Scored(BoxFilled, frozen=True, tag="score"):
    """A turn."""


class Corrected(BoxFilled, frozen=True, tag="correct"):
    """Another value for a box that is filled."""


class Moved(BoxFilled, frozen=True, kw_only=True, tag="move"):
    """Points that are moved to this box from another, which is emptied."""

    emptied: Box

    @property
    def boxes(self) -> tuple[Box, ...]:
        return self.emptied, self.box


class Cleared(ScoreChange, frozen=True, tag="clear"):
    emptied: Box

    @property
    def boxes(self) -> tuple[Box, ...]:
        return (self.emptied,)


class Recorded(ScoreChange, frozen=True, tag="record"):
    """Results from a paper sheet, which have totals and no boxes."""

    results: tuple[PaperResult, ...]


class RepeatStated(ScoreChange, frozen=True, tag="repeat"):
    """A card's repeat bonus so far, where its dice do not show it."""

    seat: FromZero
    points: int


class Undone(Entry, frozen=True, tag="undo"):
    """An undo of the latest change to the scores that still stands."""


class _Seating(Entry, frozen=True, kw_only=True):
    is_undo: bool = False  # It takes back the latest change to the seats that still stands.
    with_next: bool = False  # It came on one sheet with the next entry, and an undo takes back both.


class SeatChange(_Seating, frozen=True):
    """Any entry about who plays."""

    seat: FromZero


class Joined(SeatChange, frozen=True, tag="join"):
    """A late arrival, in a new seat."""


class Left(SeatChange, frozen=True, tag="leave"):
    """The player stays on the board, and takes no place."""


class Returned(SeatChange, frozen=True, tag="return"):
    """The player is back after leaving, or after being unseated."""


class Unseated(SeatChange, frozen=True, tag="unseat"):
    """The player is taken off the board altogether."""


class Swapped(SeatChange, frozen=True, tag="swap"):
    """Two players change places in the order of throwing, and take their cards with them."""

    other_seat: FromZero


class Traded(SeatChange, frozen=True, tag="trade"):
    """Two players change seats, and the cards stay. It mends a card that has the wrong name on it."""

    other_seat: FromZero


AnyEntry = (
    Scored
    | Corrected
    | Moved
    | Cleared
    | Recorded
    | RepeatStated
    | Undone
    | Joined
    | Left
    | Returned
    | Unseated
    | Swapped
    | Traded
)


def dice_of(throw: str) -> tuple[int, ...]:
    return tuple(map(int, throw))

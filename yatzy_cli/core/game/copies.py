"""This module compares two copies of one game, from two stores, and decides whose entries the game has.

One copy's entries are always taken whole. The other is kept in the game's history as given up, so that it is known
again in an old backup, and so that a third store which still shows it follows.
The "board" is each player's scores as they stand, whatever entries led to them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from yatzy_cli.core.codec import from_document, to_document, to_json
from yatzy_cli.core.game.entries import (
    AnyEntry,
    BoxFilled,
    Cleared,
    Joined,
    Left,
    Moved,
    Recorded,
    RepeatStated,
    ScoreChange,
    SeatChange,
    Swapped,
    Traded,
    Undone,
    Unseated,
)
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.history import NO_HISTORY, Change, History, Key, digest
from yatzy_cli.core.names import Ref
from yatzy_cli.core.stored import Stored

Who = Callable[[Ref], str]  # It returns a name for a seat's player, which is the same for one person in both copies.
Board = dict[str, object]  # Each such name has what the board shows of the player, or None if they are not on it.
_GIVEN_UP = "given_up"


class Log(Stored, frozen=True):
    """What can differ between two copies, besides their history."""

    seats: tuple[Ref, ...]
    entries: tuple[AnyEntry, ...]


class GivenUp(Log, frozen=True):
    shared: int = 0  # This is how many of its entries the copy that was chosen had too.
    kept_as: str | None = None  # This is the deleted game that has it, if a person chose the other copy.


AnyCopy = Game | Log


def shared_entries(one: AnyCopy, other: AnyCopy, who: Who) -> int:
    """Return how many entries the two copies have in common before they part."""
    for number, (entry, other_entry) in enumerate(zip(one.entries, other.entries, strict=False)):
        if entry != other_entry:
            return number
        # Two equal joins may still have seated different people.
        if isinstance(entry, Joined) and _player_in(one, entry.seat, who) != _player_in(other, entry.seat, who):
            return number
    return min(len(one.entries), len(other.entries))


def _player_in(copy: AnyCopy, seat: int, who: Who) -> str | None:
    """Return who has the seat, or None if the copy has no such seat."""
    return who(copy.seats[seat]) if seat < len(copy.seats) else None


def leads_to(earlier: AnyCopy, later: AnyCopy, who: Who) -> bool:
    """Tell whether the later copy begins with all the entries of the earlier. It may have more, or just the same."""
    return shared_entries(earlier, later, who) == len(earlier.entries)


def is_from_a_spreadsheet(copy: AnyCopy) -> bool:
    """Tell whether the copy was read from a spreadsheet. Entries that are typed have a time, and those have none."""
    return not any(entry.at for entry in copy.entries)


def given_up_in(changes: Iterable[Change]) -> list[GivenUp]:
    """Return the copies that these changes record as given up."""
    return [
        from_document(change.value, GivenUp, _GIVEN_UP)
        for change in changes
        if change.key.kind == _GIVEN_UP and change.value
    ]


def with_given_up(history: History, copy: GivenUp) -> History:
    """Return the history with a change that records the copy as given up.

    A person's choice is a new change each time. Any other is the same change in every store that makes it.
    """
    key = Key(_GIVEN_UP, digest(to_json(copy.entries)))
    values = {key: to_document(copy)}
    if copy.kept_as:
        return history.with_changes(values)
    return history.union(NO_HISTORY.with_changes(values, oldest=True))


def _newly_given_up(game: Game, other: Game) -> list[GivenUp]:
    """Return the copies that the other's history has as given up, and that this game's does not know of."""
    return given_up_in(change for change in other.history if change.id not in game.history.changes)


def find_given_up(game: Game, other: Game, who: Who) -> GivenUp | None:
    """Return the record in `other`'s history that `game`'s copy, or a later state of it, was given up, or None.

    Only records that `game`'s own history lacks count, and only if `game` has more entries than the two copies shared.
    Of several such records, one of a person's choice goes first.
    """
    matches = []
    for copy in _newly_given_up(game, other):
        if len(game.entries) > copy.shared and leads_to(game, copy, who):
            matches.append(copy)
    return max(matches, key=lambda copy: copy.kept_as or "", default=None)


def standing_copy(ours: Game, theirs: Game, who: Who) -> Game | None:
    """Return the copy that has all the scores of both, or None if they were scored in different ways.

    Of equals it is ours.
    """
    if ours.rules != theirs.rules or ours.rules.index.keys() != theirs.rules.index.keys():
        return None
    shared = shared_entries(ours, theirs, who)
    if shared == len(theirs.entries):
        return ours
    if shared == len(ours.entries):
        return theirs
    # Two layouts of one spreadsheet, which two laptops have each imported, may differ in their boxes.
    is_one_table = ours.uid != theirs.uid and (is_from_a_spreadsheet(ours) or is_from_a_spreadsheet(theirs))
    if is_one_table or _final_board(ours, who) == _final_board(theirs, who):
        return max(ours, theirs, key=_keeping_rank)
    is_ours_ahead = _has_gone_past(ours, theirs, shared, who)
    is_theirs_ahead = _has_gone_past(theirs, ours, shared, who)
    if is_ours_ahead == is_theirs_ahead:
        return None
    return ours if is_ours_ahead else theirs


def _keeping_rank(game: Game) -> tuple[object, ...]:
    """Return a rank among copies with the same scores, of which the highest is kept.

    A typed copy beats a spreadsheet's, then the one with more throws wins, and then the organiser's beats a phone's.
    """
    is_typed = not is_from_a_spreadsheet(game)
    throws = sum(len(entry.throws) for entry in game.entries if isinstance(entry, BoxFilled))
    is_organisers = not any(entry.sent_in for entry in game.entries)
    tie_break = to_json((game.entries, game.seats))  # It makes both stores pick the same copy.
    return is_typed, throws, is_organisers, len(game.entries), tie_break


def _has_gone_past(game: Game, other: Game, shared: int, who: Who) -> bool:
    """Tell whether `game` is ahead of `other`: at or after its `shared` entries, it showed `other`'s final board.

    It is not ahead if `other`'s store has also been past `game`'s final board, as a copy that it gave up can show.
    """
    if not _has_shown(game, _final_board(other, who), shared, who):
        return False
    board = _final_board(game, who)
    for copy in _newly_given_up(game, other):
        if copy.kept_as or _final_board(copy, who) == board:
            continue
        if _has_shown(copy, board, shared_entries(game, copy, who), who):
            return False
    return True


def _final_board(copy: AnyCopy, who: Who) -> Board:
    """Return the board after all the entries, with only the players who are on it."""
    board: Board = {}
    for change in _board_changes(copy, who):
        board |= change
    return {name: shown for name, shown in board.items() if shown is not None}


def _has_shown(copy: AnyCopy, board: Board, fewest_entries: int, who: Who) -> bool:
    """Tell whether the copy has shown this board at some time when it had at least so many entries."""
    # The entries from a spreadsheet came all at once, so the boards between them were never shown.
    imported_entries = sum(not entry.at for entry in copy.entries)
    fewest_entries = max(fewest_entries, imported_entries)
    differing_names = set(board)
    for entries, change in enumerate(_board_changes(copy, who)):
        differing_names.difference_update(change)
        differing_names.update(name for name, shown in change.items() if shown != board.get(name))
        if entries >= fewest_entries and not differing_names:
            return True
    return False


class _Seat(NamedTuple):
    """One seat's scores."""

    boxes: Mapping[tuple[str, int], int] = {}  # The points are under their field and column.
    recorded: tuple[int, ...] = ()  # These are totals from paper, which hide the boxes.


def _board_changes(copy: AnyCopy, who: Who) -> Iterator[Board]:
    """Yield the board at the start, and then only what each entry changes, which keeps large games quick."""
    names = {seat: who(player) for seat, player in enumerate(copy.seats)}
    latecomers = sum(isinstance(entry, Joined) for entry in copy.entries)
    first_seats = range(len(names) - latecomers)
    presence: dict[int, type[SeatChange]] = dict.fromkeys(first_seats, Joined)  # Each has its last coming or going.
    seats: dict[int, _Seat] = defaultdict(_Seat)
    undo_stack: list[dict[int, _Seat]] = []  # It has the seats as they were before each change to the scores.

    def part_of_board(wanted_seats: Iterable[int]) -> Board:
        board: Board = {}
        for seat in wanted_seats:
            name = names.get(seat, "")
            if presence.get(seat, Unseated) is Unseated:
                board[name] = None
            else:
                has_left = presence[seat] is Left
                board[name] = (has_left, seats[seat].recorded or seats[seat].boxes)
        return board

    yield part_of_board(first_seats)
    for entry in copy.entries:
        changed: dict[int, _Seat] = {}
        if isinstance(entry, ScoreChange):
            changed = _seats_after(entry, seats)
            undo_stack.append({seat: seats[seat] for seat in changed})
        elif isinstance(entry, Undone) and undo_stack:
            changed = undo_stack.pop()
        elif isinstance(entry, Traded):
            names[entry.seat], names[entry.other_seat] = names[entry.other_seat], names[entry.seat]
            changed = {seat: seats[seat] for seat in (entry.seat, entry.other_seat)}
        elif isinstance(entry, SeatChange) and not isinstance(entry, Swapped):
            presence[entry.seat] = type(entry)
            changed = {entry.seat: seats[entry.seat]}
        seats |= changed
        yield part_of_board(changed)


def _seats_after(entry: ScoreChange, seats: Mapping[int, _Seat]) -> dict[int, _Seat]:
    """Return the seats that the entry changes, as they are after it."""
    if isinstance(entry, Recorded):
        return {result.seat: seats[result.seat]._replace(recorded=result.totals) for result in entry.results}
    if isinstance(entry, RepeatStated):
        before = seats[entry.seat]
        stand_in_box = (entry.kind, 0)  # A repeat bonus is kept as a box in a column that no card has.
        return {entry.seat: before._replace(boxes={**before.boxes, stand_in_box: entry.points})}
    boxes_by_seat = {box.seat: dict(seats[box.seat].boxes) for box in entry.boxes}
    if isinstance(entry, Cleared | Moved):
        emptied = entry.emptied
        boxes_by_seat[emptied.seat].pop((emptied.field, emptied.column), None)
    if isinstance(entry, BoxFilled):
        boxes_by_seat[entry.seat][entry.field, entry.column] = entry.points
    return {seat: seats[seat]._replace(boxes=boxes) for seat, boxes in boxes_by_seat.items()}

"""Two copies of one game, from two stores: whose entries the one game has.

One copy's entries are always taken whole. The other is kept in the game's history as given up, so that it is known
again in an old backup, and so that a third store which still shows it follows.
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

Who = Callable[[Ref], str]  # It is the same for two seats of one person.
Scores = dict[str, object]  # This is what the board shows of each player; None for someone who is not on it.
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
    def newcomer(copy: AnyCopy, seat: int) -> list[str]:
        return list(map(who, copy.seats[seat : seat + 1]))

    for number, (own, theirs) in enumerate(zip(one.entries, other.entries, strict=False)):
        if own != theirs or (isinstance(own, Joined) and newcomer(one, own.seat) != newcomer(other, own.seat)):
            return number
    return min(len(one.entries), len(other.entries))


def leads_to(earlier: AnyCopy, later: AnyCopy, who: Who) -> bool:
    """Tell whether the later copy has all the entries of the earlier, and at most more."""
    return shared_entries(earlier, later, who) == len(earlier.entries)


def is_from_a_table(copy: AnyCopy) -> bool:
    """Tell whether the copy was read from a spreadsheet. Entries that are typed have a time, and those have none."""
    return not any(entry.at for entry in copy.entries)


def given_up_in(changes: Iterable[Change]) -> list[GivenUp]:
    return [
        from_document(change.value, GivenUp, _GIVEN_UP)
        for change in changes
        if change.key.kind == _GIVEN_UP and change.value
    ]


def with_given_up(history: History, copy: GivenUp) -> History:
    """A person's choice is a new change each time. Any other is the same change in every store that makes it."""
    values = {Key(_GIVEN_UP, digest(to_json(copy.entries))): to_document(copy)}
    return history.with_changes(values) if copy.kept_as else history.union(NO_HISTORY.with_changes(values, oldest=True))


def _news_to(game: Game, other: Game) -> list[GivenUp]:
    return given_up_in(change for change in other.history if change.id not in game.history.changes)


def as_given_up(game: Game, other: Game, who: Who) -> GivenUp | None:
    """Return the trace of this copy or a later state of it, if the other store has newly given that up."""
    found = (copy for copy in _news_to(game, other) if len(game.entries) > copy.shared and leads_to(game, copy, who))
    return max(found, key=lambda copy: copy.kept_as or "", default=None)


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
    is_one_table = ours.uid != theirs.uid and (is_from_a_table(ours) or is_from_a_table(theirs))
    if is_one_table or _scores(ours, who) == _scores(theirs, who):
        return max(ours, theirs, key=_worth_keeping)
    ahead = [one for one, other in ((ours, theirs), (theirs, ours)) if _has_gone_past(one, other, shared, who)]
    return ahead[0] if len(ahead) == 1 else None


def _worth_keeping(game: Game) -> tuple[object, ...]:
    """Return a rank among copies with the same scores.

    Throws count first, and then the organiser's before a phone's.
    """
    throws = sum(len(entry.throws) for entry in game.entries if isinstance(entry, BoxFilled))
    is_sent_in = any(entry.sent_in for entry in game.entries)
    return not is_from_a_table(game), throws, not is_sent_in, len(game.entries), to_json((game.entries, game.seats))


def _has_gone_past(game: Game, other: Game, shared: int, who: Who) -> bool:
    """Tell whether it showed the other's scores after they parted, while the other never went past its own."""
    if not _has_shown(game, _scores(other, who), shared, who):
        return False
    scores = _scores(game, who)
    earlier = (copy for copy in _news_to(game, other) if not copy.kept_as and _scores(copy, who) != scores)
    return not any(_has_shown(copy, scores, shared_entries(game, copy, who), who) for copy in earlier)


def _scores(copy: AnyCopy, who: Who) -> Scores:
    scores: Scores = {}
    for step in _steps(copy, who):
        scores |= step
    return {name: shown for name, shown in scores.items() if shown is not None}


def _has_shown(copy: AnyCopy, scores: Scores, earliest: int, who: Who) -> bool:
    """Tell whether the copy has shown these scores with at least so many entries.

    One from a spreadsheet was never half done.
    """
    earliest = max(earliest, sum(not entry.at for entry in copy.entries))
    differing = set(scores)
    for count, step in enumerate(_steps(copy, who)):
        differing.difference_update(step)
        differing.update(name for name, shown in step.items() if shown != scores.get(name))
        if count >= earliest and not differing:
            return True
    return False


class _Seat(NamedTuple):
    boxes: Mapping[tuple[str, int], int] = {}
    recorded: tuple[int, ...] = ()


def _steps(copy: AnyCopy, who: Who) -> Iterator[Scores]:
    """Yield the board at the start, and then only what each entry changes, which keeps large games quick."""
    names = dict(enumerate(map(who, copy.seats)))
    first_seats = range(len(names) - sum(isinstance(entry, Joined) for entry in copy.entries))
    presence: dict[int, type[SeatChange]] = dict.fromkeys(first_seats, Joined)
    seats: dict[int, _Seat] = defaultdict(_Seat)
    undone_by_undo: list[dict[int, _Seat]] = []

    def shown(touched: Iterable[int]) -> Scores:
        return {
            names.get(at, ""): (presence[at] is Left, seats[at].recorded or seats[at].boxes)
            if presence.get(at, Unseated) is not Unseated
            else None
            for at in touched
        }

    yield shown(first_seats)
    for entry in copy.entries:
        changed: dict[int, _Seat] = {}
        if isinstance(entry, ScoreChange):
            changed = _seats_after(entry, seats)
            undone_by_undo.append({at: seats[at] for at in changed})
        elif isinstance(entry, Undone) and undone_by_undo:
            changed = undone_by_undo.pop()
        elif isinstance(entry, Traded):
            names[entry.seat], names[entry.other_seat] = names[entry.other_seat], names[entry.seat]
            changed = {seat: seats[seat] for seat in (entry.seat, entry.other_seat)}
        elif isinstance(entry, SeatChange) and not isinstance(entry, Swapped):
            presence[entry.seat] = type(entry)
            changed = {entry.seat: seats[entry.seat]}
        seats |= changed
        yield shown(changed)


def _seats_after(entry: ScoreChange, seats: Mapping[int, _Seat]) -> dict[int, _Seat]:
    if isinstance(entry, Recorded):
        return {result.seat: seats[result.seat]._replace(recorded=result.totals) for result in entry.results}
    if isinstance(entry, RepeatStated):
        return {
            entry.seat: seats[entry.seat]._replace(boxes={**seats[entry.seat].boxes, (entry.kind, 0): entry.points})
        }
    boxes = {box.seat: dict(seats[box.seat].boxes) for box in entry.boxes}
    if isinstance(entry, Cleared | Moved):
        boxes[entry.emptied.seat].pop((entry.emptied.field, entry.emptied.column), None)
    if isinstance(entry, BoxFilled):
        boxes[entry.seat][entry.field, entry.column] = entry.points
    return {at: seats[at]._replace(boxes=own) for at, own in boxes.items()}

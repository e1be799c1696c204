"""This module brings a tournament's entrants in line with an entry list, which is a file of who is to play.

Each entrant has a start number. `identify` returns a player as the club knows them today.
A doubt is a question that the caller must have the user answer before anything is saved.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from yatzy_cli.base.doubts import Doubt
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.history import id_from
from yatzy_cli.core.names import Ref
from yatzy_cli.core.tournament.facts import Entrant, Tournament


class Entry(NamedTuple):
    """One line of the list. What the list does not say is None, and an empty club or class is none."""

    player: Ref
    club: str | None = None
    class_: str | None = None
    number: int | None = None


class ListChanges(NamedTuple):
    entered: list[Entrant]
    altered: list[tuple[Entrant, Entrant]]  # Each is as it was, and as it is.
    taken_off: list[Entrant]
    missing: list[Entrant]  # They have left the list, but play has begun.
    too_late: list[Entry]  # They are new, but no round for everybody is left.


def apply_entry_list(
    tournament: Tournament, entries: Sequence[Entry], identify: Callable[[Ref], Ref]
) -> tuple[Tournament, ListChanges]:
    """Return the tournament with the list's players, and what changed. Those to be taken off are still in it."""
    entrants_by_player = {identify(entrant.player): entrant for entrant in tournament.entrants}
    on_the_list = {entry.player for entry in entries}
    unlisted = [entrant for player, entrant in entrants_by_player.items() if player not in on_the_list]
    missing = unlisted if tournament.seated else []
    taken_off = [] if tournament.seated else unlisted

    takes_new_entrants = tournament.open_rounds > 0 and not tournament.ended
    accepted = []
    too_late = []
    for entry in entries:
        if takes_new_entrants or entry.player in entrants_by_player:
            accepted.append(entry)
        else:
            too_late.append(entry)

    listed_numbers = {entry.number for entry in accepted if entry.number}
    _refuse_taken_numbers(missing, listed_numbers, identify)
    entered, altered = _apply_entries(accepted, entrants_by_player, listed_numbers, tournament.next_number)
    updated = tournament.with_entrants(entered + [after for _before, after in altered])
    by_number = sorted(updated.entrants, key=lambda entrant: entrant.number)
    return updated._replace(entrants=tuple(by_number)), ListChanges(entered, altered, taken_off, missing, too_late)


def _refuse_taken_numbers(
    missing: Iterable[Entrant], listed_numbers: Container[int], identify: Callable[[Ref], Ref]
) -> None:
    """Refuse a list that gives away the start number of someone who is not on it, but stays entered."""
    for entrant in missing:
        if entrant.number in listed_numbers:
            cause = _(
                "The list gives start number {number} to another, but {name} has it, and play has begun.",
                number=entrant.number,
                name=identify(entrant.player).name,
            )
            raise YatzyError("start_number_taken", cause)


def _apply_entries(
    entries: Iterable[Entry], entrants_by_player: Mapping[Ref, Entrant], listed_numbers: set[int], next_number: int
) -> tuple[list[Entrant], list[tuple[Entrant, Entrant]]]:
    """Return the new entrants, and each altered one as it was and as it is.

    Whoever gets no start number from the list keeps their own if the list leaves it free, and else gets a new one.
    """
    highest_listed = max(listed_numbers, default=0)
    free_numbers = count(max(next_number, highest_listed + 1))
    entered = []
    altered = []
    for entry in entries:
        before = entrants_by_player.get(entry.player)
        if entry.number:
            number = entry.number
        elif before and before.number not in listed_numbers:
            number = before.number
        else:
            number = next(free_numbers)
        if before is None:
            entered.append(_with_club_and_class(Entrant(entry.player, number), entry))
            continue
        after = _with_club_and_class(before._replace(number=number), entry)
        if after != before:
            altered.append((before, after))
    return entered, altered


def doubt_partial_list(tournament: Tournament, changes: ListChanges, identify: Callable[[Ref], Ref]) -> Doubt | None:
    """Return a doubt if most entrants would be taken off, and else None. The file may hold only the late entries."""
    if 2 * len(changes.taken_off) <= len(tournament.entrants):
        return None
    names = [identify(entrant.player).name for entrant in changes.taken_off]
    message = _(
        "The file leaves out {count} of the {entrants} who are entered: {names}. It must list everyone who is to play.",
        count=len(names),
        entrants=len(tournament.entrants),
        names=listed(names),
    )
    return Doubt("partial_list", id_from(tournament.id, names), message, _("Take them off"))


def _with_club_and_class(entrant: Entrant, entry: Entry) -> Entrant:
    """Return the entrant with the entry's club and class, where the list says anything about them."""
    club = entrant.club if entry.club is None else entry.club
    class_ = entrant.class_ if entry.class_ is None else entry.class_
    return entrant._replace(club=club or None, class_=class_ or None)

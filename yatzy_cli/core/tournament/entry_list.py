"""What an entry list does to a tournament's entrants."""

from collections.abc import Callable, Sequence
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


def brought_up_to_date(
    tournament: Tournament, entries: Sequence[Entry], identify: Callable[[Ref], Ref]
) -> tuple[Tournament, ListChanges]:
    """Return the tournament with the list's players, and what changed. Those to be taken off are still in it."""
    known = {identify(entrant.player): entrant for entrant in tournament.entrants}
    on_the_list = {entry.player for entry in entries}
    absent = [entrant for player, entrant in known.items() if player not in on_the_list]
    missing = absent if tournament.seated else []
    is_open = bool(tournament.open_rounds) and not tournament.ended
    too_late = [entry for entry in entries if not is_open and entry.player not in known]
    entries = [entry for entry in entries if is_open or entry.player in known]
    given = {entry.number for entry in entries if entry.number}
    for entrant in missing:
        if entrant.number in given:
            cause = _(
                "The list gives start number {number} to another, but {name} has it, and play has begun.",
                number=entrant.number,
                name=identify(entrant.player).name,
            )
            raise YatzyError("start_number_taken", cause)
    free = count(max(tournament.next_number, 1 + max(given, default=0)))
    entered = []
    altered = []
    for entry in entries:
        was = known.get(entry.player)
        keeps_number = was and was.number not in given
        number = entry.number or (was.number if was and keeps_number else next(free))
        now = _with_belonging((was or Entrant(entry.player, number))._replace(number=number), entry)
        if was is None:
            entered.append(now)
        elif now != was:
            altered.append((was, now))
    after = tournament.with_entrants([*entered, *(now for _was, now in altered)])
    in_order = tuple(sorted(after.entrants, key=lambda entrant: entrant.number))
    taken_off = [] if tournament.seated else absent
    return after._replace(entrants=in_order), ListChanges(entered, altered, taken_off, missing, too_late)


def partial_list(tournament: Tournament, changes: ListChanges, identify: Callable[[Ref], Ref]) -> Doubt | None:
    """Return a doubt if most entrants would be taken off, since the file may hold only the late entries."""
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


def _with_belonging(entrant: Entrant, entry: Entry) -> Entrant:
    club = entrant.club if entry.club is None else entry.club
    class_ = entrant.class_ if entry.class_ is None else entry.class_
    return entrant._replace(club=club or None, class_=class_ or None)

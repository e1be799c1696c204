"""Bringing a tournament's entrants up to date with the organiser's list."""

from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club.leagues.enrolment import enrol_together
from yatzy_cli.club.tournaments.access import find_tournament
from yatzy_cli.club.tournaments.entrants import forget_if_unused, without_entrant
from yatzy_cli.club.tournaments.rounds import Changed, changed, replan_and_save
from yatzy_cli.club.tournaments.setup import names_in, refuse_too_many_entrants
from yatzy_cli.club.use_case import Club, Outcome, outcome_of
from yatzy_cli.core.names import Ref
from yatzy_cli.core.tournament.entry_list import ListChanges, brought_up_to_date, partial_list
from yatzy_cli.core.tournament.planning import Planner
from yatzy_cli.exchange.name_list import read_entry_list
from yatzy_cli.store.transaction import Transaction


class Updated(NamedTuple):
    change: Changed
    entrants: ListChanges
    names: dict[Ref, str]  # Each entrant has the name that the club knows today.


def update(club: Club, name: str, file: Path, encoding: str | None, *, dry_run: bool) -> Outcome[Updated]:
    with club.open(writing=not dry_run) as store:
        updated = _update(store, name, file, encoding)
        if dry_run:
            store.tell_open_doubts()
    return outcome_of(store, updated)


def _update(store: Transaction, name: str, file: Path, encoding: str | None) -> Updated:
    before = find_tournament(store, name)
    listed = names_in(store, read_entry_list(file, store.notices.append, encoding))
    refuse_too_many_entrants(len(listed))
    players = enrol_together(store, [line.name for line in listed])
    entries = [line.as_entry(player) for player, line in zip(players, listed, strict=True)]
    after, changes = brought_up_to_date(before, entries, store.roster.identify)
    store.doubt(partial_list(before, changes, store.roster.identify))
    for entrant in changes.taken_off:
        after = without_entrant(store, after, entrant)
    if len(after.active) < 2 and not after.seated:
        raise YatzyError("seated_alone", _("A tournament takes at least two players, so that nobody has to sit alone."))
    event = replan_and_save(store, after)
    if new_clubs := [now.player.id for was, now in changes.altered if now.club not in (None, was.club)]:
        plan = Planner(event).granting(event.tournament.plan, new_clubs)
        event = event.with_tournament(store.tournaments.save(event.tournament._replace(plan=plan)))
    names = {
        entrant.player: store.roster.identify(entrant.player).name for entrant in (*before.entrants, *after.entrants)
    }
    unused = [entrant.player for entrant in changes.taken_off] + [entry.player for entry in changes.too_late]
    forget_if_unused(store, list(map(store.roster.identify, unused)))
    return Updated(changed(before, event), changes, names)

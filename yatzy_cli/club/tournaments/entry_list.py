"""This module brings a tournament's entrants up to date with the organiser's list.

A doubt is a question that `store.doubt` notes for the user. Nothing is saved until the use case is run again with
the answer.
"""

from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club.leagues.enrolment import enrol_together
from yatzy_cli.club.leagues.forgetting import forget_if_unused
from yatzy_cli.club.tournaments.access import find_tournament
from yatzy_cli.club.tournaments.entrants import without_entrant
from yatzy_cli.club.tournaments.rounds import Changed, changed, replan_and_save
from yatzy_cli.club.tournaments.setup import names_in, refuse_too_many_entrants
from yatzy_cli.club.use_case import Club, Outcome, outcome_of
from yatzy_cli.core.names import Ref
from yatzy_cli.core.tournament.entry_list import ListChanges, apply_entry_list, doubt_partial_list
from yatzy_cli.core.tournament.planning import Planner
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.exchange.name_list import read_entry_list
from yatzy_cli.store.transaction import Transaction


class Updated(NamedTuple):
    change: Changed
    entrants: ListChanges
    names: dict[Ref, str]  # Each entrant has the name that the club knows today.


def update(club: Club, name: str, file: Path, encoding: str | None, *, dry_run: bool) -> Outcome[Updated]:
    """Make the entrants agree with the list in the file, and return what changed. A dry run saves nothing."""
    with club.open(writing=not dry_run) as store:
        updated = _apply_list(store, name, file, encoding)
        if dry_run:
            store.tell_open_doubts()  # The questions become notices, and are not asked.
    return outcome_of(store, updated)


def _apply_list(store: Transaction, name: str, file: Path, encoding: str | None) -> Updated:
    """Save the tournament with the file's entrants and a new plan, and return what changed.

    New names become players of the club. Those who end up not entered are removed from it, if nothing refers to them.
    """
    before = find_tournament(store, name)
    listed = names_in(store, read_entry_list(file, store.notices.append, encoding))
    refuse_too_many_entrants(len(listed))
    players = enrol_together(store, [line.name for line in listed])
    entries = [line.as_entry(player) for player, line in zip(players, listed, strict=True)]
    after, changes = apply_entry_list(before, entries, store.roster.identify)
    store.doubt(doubt_partial_list(before, changes, store.roster.identify))
    for entrant in changes.taken_off:
        after = without_entrant(store, after, entrant)
    if len(after.active) < 2 and not after.seated:
        raise YatzyError("seated_alone", _("A tournament takes at least two players, so that nobody has to sit alone."))
    event = replan_and_save(store, after)
    event = _replan_for_new_clubs(store, event, changes)
    everyone = before.entrants + after.entrants
    names = {entrant.player: store.roster.identify(entrant.player).name for entrant in everyone}
    not_entered = [entrant.player for entrant in changes.taken_off] + [entry.player for entry in changes.too_late]
    forget_if_unused(store, [store.roster.identify(player) for player in not_entered])
    return Updated(changed(before, event), changes, names)


def _replan_for_new_clubs(store: Transaction, event: TournamentState, changes: ListChanges) -> TournamentState:
    """If the list gave any entrants a new club, save a plan that takes that into account. Return the event."""
    player_ids = [new.player.id for old, new in changes.altered if new.club not in (None, old.club)]
    if not player_ids:
        return event
    plan = Planner(event).with_wishes_granted(event.tournament.plan, player_ids)
    saved = store.tournaments.save(event.tournament._replace(plan=plan))
    return event.with_tournament(saved)

"""This module sets what is known of an entrant before play: club, class, wishes for the seating, and check-in.

A wish is a fixed table, or two players who are to be kept apart. The plan has the tables of the rounds to come.
`store.doubt` notes a question for the user, and returns the answer's value at once, which is empty if there is none.
Nothing is saved until the use case is run again with the answer.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.tournaments.access import find_tournament, load_event
from yatzy_cli.club.tournaments.lookup import entrant_named, entrants_named
from yatzy_cli.club.tournaments.rounds import Changed, changed, check_in_is_over
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.league.name_slips import KnownNames, near_club
from yatzy_cli.core.names import clean_name, club_key
from yatzy_cli.core.tournament.facts import Entrant, Seating, Tournament
from yatzy_cli.core.tournament.next_round import no_such_table
from yatzy_cli.core.tournament.placings import sorted_distinct_names
from yatzy_cli.core.tournament.planning import Planner, undone_swaps, unmet_wishes
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.transaction import Transaction


class Details(NamedTuple):
    """The details to give an entrant. None leaves a detail as it is."""

    club: str | None = None
    class_: str | None = None
    fixed_table: int | None = None
    apart_from: str | None = None

    @property
    def is_empty(self) -> bool:
        return self == NO_DETAILS


NO_DETAILS = Details()


def _as_others_spell_it(store: Transaction, typed: str, others: Iterable[str | None]) -> str | None:
    """Return a club or a class as other entrants have it, or else as it was typed. A blank one is None.

    If it is only nearly the same as another's, the user is asked which is meant.
    """
    if not club_key(typed):
        return None
    known = sorted_distinct_names(others)
    for other in known:
        if club_key(other) == club_key(typed):
            return other
    name = clean_name(typed)
    similar = KnownNames(known).near(name)
    chosen = store.doubt(near_club(name, similar))
    return chosen or name


def with_details(store: Transaction, tournament: Tournament, entrant: Entrant, details: Details) -> Tournament:
    """Return the tournament with these details given to the entrant. Refuse a fixed table that does not exist."""
    others = [other for other in tournament.entrants if other != entrant]
    if details.club is not None:
        club = _as_others_spell_it(store, details.club, (other.club for other in others))
        entrant = entrant._replace(club=club)
    if details.class_ is not None:
        class_ = _as_others_spell_it(store, details.class_, (other.class_ for other in others))
        entrant = entrant._replace(class_=class_)
    if details.fixed_table is not None:
        table_count = math.ceil(len(tournament.active) / tournament.table_size)
        if not 1 <= details.fixed_table <= table_count:
            raise YatzyError("wish_not_met", no_such_table(details.fixed_table, table_count))
        entrant = entrant._replace(fixed_table=details.fixed_table)
    apart = tournament.apart | _pairs_to_keep_apart(store, tournament, entrant, details)
    return tournament.with_entrants([entrant])._replace(apart=apart)


def _without_details(store: Transaction, tournament: Tournament, entrant: Entrant, details: Details) -> Tournament:
    """Return the tournament without the entrant's details that are named, or without all of them if none is.

    Refuse if that changes nothing.
    """
    keys = ["club", "class_", "fixed_table"]
    if details.is_empty:
        lifted_pairs = {pair for pair in tournament.apart if entrant.player.id in pair}
    else:
        keys = [key for key in keys if getattr(details, key) is not None]
        lifted_pairs = _pairs_to_keep_apart(store, tournament, entrant, details)
    cleared = entrant._replace(**dict.fromkeys(keys, None))
    after = tournament.with_entrants([cleared])._replace(apart=tournament.apart - lifted_pairs)
    if after == tournament:
        raise YatzyError(
            "nothing_to_undo",
            _("{name} has nothing of that kind to take back.", name=store.roster.identify(entrant.player).name),
        )
    return after


def _pairs_to_keep_apart(
    store: Transaction, tournament: Tournament, entrant: Entrant, details: Details
) -> set[frozenset[str]]:
    """Return a set with the pair of player ids that `details.apart_from` asks for, or an empty set."""
    if details.apart_from is None:
        return set()
    other = entrant_named(store, tournament, details.apart_from)
    if other.player == entrant.player:
        raise YatzyError("wish_not_met", _("Name two players."))
    return {frozenset((entrant.player.id, other.player.id))}


@writing
def set_details(store: Transaction, name: str, player: str, details: Details, *, undo: bool) -> Changed:
    """Give an entrant these details and change the plan to suit them, or with `undo` take them back."""
    before = find_tournament(store, name)
    entrant = entrant_named(store, before, player)
    change_details = _without_details if undo else with_details
    after = change_details(store, before, entrant, details)
    event = load_event(store, after, whole=True)
    affects_seating = not details._replace(class_=None).is_empty  # Every detail but the class does.
    if not undo and affects_seating:
        pairs = _pairs_to_keep_apart(store, before, entrant, details)
        concerned_ids = {entrant.player.id}.union(*pairs)
        after = after._replace(plan=Planner(event).with_wishes_granted(after.plan, concerned_ids))
        _refuse_newly_unmet_wishes(event, before, after.plan)
        store.notices += undone_swaps(event, after.plan)
        _tell_if_seated_round_breaks_wish(store, event, entrant, concerned_ids)
    saved = store.tournaments.save(after)
    return changed(before, event.with_tournament(saved), event.name(entrant.player.id))


def _refuse_newly_unmet_wishes(event: TournamentState, before: Tournament, new_plan: Sequence[Seating]) -> None:
    """Refuse if the new plan leaves a wish unmet, other than those that were unmet before."""
    unmet_before = unmet_wishes(event.with_tournament(before), before.plan)
    newly_unmet = [wish for wish in unmet_wishes(event, new_plan) if wish not in unmet_before]
    if newly_unmet:
        cause = _("These tables have no way to meet that wish beside the others. At best:")
        way_out = remedy("See: {command}", command=Command("tournament entrants", before.name))
        raise YatzyError("wish_not_met", cause, *newly_unmet, way_out)


def _tell_if_seated_round_breaks_wish(
    store: Transaction, event: TournamentState, entrant: Entrant, concerned_ids: set[str]
) -> None:
    """Add a notice if the round that is being played goes against a wish that is about these players alone."""
    rounds_in_play = []
    if event.games and event.tables_out:
        tables = [event.seats(game) for game in event.games[-1]]
        rounds_in_play.append(tables)
    if any(concerned_ids.issuperset(wish) for wish in Planner(event).unmet(rounds_in_play)):
        command = Command("tournament swap", event.tournament.name, event.name(entrant.player.id), _("PLAYER"))
        way_out = remedy("To change it: {command}", command=command)
        store.notices.append(sentences(_("The round that is seated stays as it is."), way_out))


@writing
def check_in(store: Transaction, name: str, typed: Sequence[str], *, undo: bool) -> Changed:
    """Note that the entrants who are named have come, or with `undo` that they have not."""
    tournament = find_tournament(store, name)
    entrants = entrants_named(store, tournament, typed)
    if tournament.seated:
        store.notices.append(check_in_is_over(tournament))
    for entrant in entrants:
        _tell_of_odd_check_in(store, tournament, entrant, undo=undo)
    after = tournament.with_entrants(entrant._replace(checked_in=not undo) for entrant in entrants)
    event = load_event(store, store.tournaments.save(after))
    return Changed(event, [store.roster.identify(entrant.player).name for entrant in entrants])


def _tell_of_odd_check_in(store: Transaction, tournament: Tournament, entrant: Entrant, *, undo: bool) -> None:
    """Add a notice if the check-in or its undoing changes nothing, and another if a withdrawn entrant checks in."""
    who = store.roster.identify(entrant.player).name
    if undo:
        if not entrant.checked_in:
            store.notices.append(_("{name} had not checked in.", name=who))
        return
    if entrant.checked_in:
        store.notices.append(_("{name} had already checked in.", name=who))
    if entrant.withdrawn:
        command = Command("tournament withdraw", tournament.name, who, undo=True)
        way_out = remedy("To take that back: {command}", command=command)
        store.notices.append(sentences(_("{name} is withdrawn.", name=who), way_out))

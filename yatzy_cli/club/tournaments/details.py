"""What is known of an entrant before play: club, class, wishes for the seating, and that they have come."""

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
from yatzy_cli.core.tournament.facts import Entrant, Tournament
from yatzy_cli.core.tournament.next_round import no_such_table
from yatzy_cli.core.tournament.placings import distinct
from yatzy_cli.core.tournament.planning import Planner, undone_swaps, unmet_wishes
from yatzy_cli.store.transaction import Transaction


class Details(NamedTuple):
    """None leaves one as it is."""

    club: str | None = None
    class_: str | None = None
    fixed_table: int | None = None
    apart_from: str | None = None

    @property
    def is_empty(self) -> bool:
        return self == NO_DETAILS


NO_DETAILS = Details()


def _as_others_spell_it(store: Transaction, typed: str, others: Iterable[str | None]) -> str | None:
    """Return a club or a class as other entrants have it, or else as it was typed."""
    if not club_key(typed):
        return None
    known = distinct(others)
    for other in known:
        if club_key(other) == club_key(typed):
            return other
    name = clean_name(typed)
    return store.doubt(near_club(name, KnownNames(known).near(name))) or name


def with_details(store: Transaction, tournament: Tournament, entrant: Entrant, details: Details) -> Tournament:
    others = [other for other in tournament.entrants if other != entrant]
    if details.club is not None:
        entrant = entrant._replace(club=_as_others_spell_it(store, details.club, (entrant.club for entrant in others)))
    if details.class_ is not None:
        entrant = entrant._replace(
            class_=_as_others_spell_it(store, details.class_, (entrant.class_ for entrant in others))
        )
    if details.fixed_table is not None:
        tables = -(-len(tournament.active) // tournament.table_size)
        if not 1 <= details.fixed_table <= tables:
            raise YatzyError("wish_not_met", no_such_table(details.fixed_table, tables))
        entrant = entrant._replace(fixed_table=details.fixed_table)
    return tournament.with_entrants([entrant])._replace(
        apart=tournament.apart | _pairs(store, tournament, entrant, details)
    )


def _taken_back(store: Transaction, tournament: Tournament, entrant: Entrant, details: Details) -> Tournament:
    """Return the tournament without the entrant's details that are named, or without all of them if none is."""
    keys = [key for key in ("club", "class_", "fixed_table") if details.is_empty or getattr(details, key) is not None]
    own = {pair for pair in tournament.apart if entrant.player.id in pair}
    after = tournament.with_entrants([entrant._replace(**dict.fromkeys(keys))])
    after = after._replace(
        apart=tournament.apart - (own if details.is_empty else _pairs(store, tournament, entrant, details))
    )
    if after == tournament:
        raise YatzyError(
            "nothing_to_undo",
            _("{name} has nothing of that kind to take back.", name=store.roster.identify(entrant.player).name),
        )
    return after


def _pairs(store: Transaction, tournament: Tournament, entrant: Entrant, details: Details) -> set[frozenset[str]]:
    if details.apart_from is None:
        return set()
    other = entrant_named(store, tournament, details.apart_from)
    if other.player == entrant.player:
        raise YatzyError("wish_not_met", _("Name two players."))
    return {frozenset((entrant.player.id, other.player.id))}


@writing
def set_details(store: Transaction, name: str, player: str, details: Details, *, undo: bool) -> Changed:
    before = find_tournament(store, name)
    entrant = entrant_named(store, before, player)
    after = (_taken_back if undo else with_details)(store, before, entrant, details)
    event = load_event(store, after, whole=True)
    if not undo and not details._replace(class_=None).is_empty:
        pairs = _pairs(store, before, entrant, details)
        concerning = {entrant.player.id}.union(*pairs)
        after = after._replace(plan=Planner(event).granting(after.plan, concerning))
        known = unmet_wishes(event.with_tournament(before), before.plan)
        if unmet := [wish for wish in unmet_wishes(event, after.plan) if wish not in known]:
            cause = _("These tables have no way to meet that wish beside the others. At best:")
            raise YatzyError(
                "wish_not_met",
                cause,
                *unmet,
                remedy("See: {command}", command=Command("tournament entrants", before.name)),
            )
        store.notices += undone_swaps(event, after.plan)
        now = [[event.seats(game) for game in event.games[-1]]] if event.games and event.tables_out else []
        if any(concerning.issuperset(wish) for wish in Planner(event).unmet(now)):
            way_out = remedy(
                "To change it: {command}",
                command=Command("tournament swap", before.name, event.name(entrant.player.id), _("PLAYER")),
            )
            store.notices.append(sentences(_("The round that is seated stays as it is."), way_out))
    return changed(before, event.with_tournament(store.tournaments.save(after)), event.name(entrant.player.id))


@writing
def check_in(store: Transaction, name: str, typed: Sequence[str], *, undo: bool) -> Changed:
    tournament = find_tournament(store, name)
    entrants = entrants_named(store, tournament, typed)
    if tournament.seated:
        store.notices.append(check_in_is_over(tournament))
    for entrant in entrants:
        who = store.roster.identify(entrant.player).name
        if entrant.checked_in != undo:
            store.notices.append(
                _("{name} had not checked in.", name=who) if undo else _("{name} had already checked in.", name=who)
            )
        if entrant.withdrawn and not undo:
            way_out = remedy(
                "To take that back: {command}", command=Command("tournament withdraw", tournament.name, who, undo=True)
            )
            store.notices.append(sentences(_("{name} is withdrawn.", name=who), way_out))
    tournament = store.tournaments.save(
        tournament.with_entrants(entrant._replace(checked_in=not undo) for entrant in entrants)
    )
    return Changed(load_event(store, tournament), [store.roster.identify(entrant.player).name for entrant in entrants])

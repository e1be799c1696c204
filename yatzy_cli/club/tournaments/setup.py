"""Making a tournament, changing its format, and ending it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base import clock
from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, either, listed, plural
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.games.lifecycle import Setup, refuse_crowd
from yatzy_cli.club.leagues.enrolment import enrol_together, names_meant, refuse_taken_name
from yatzy_cli.club.standings import qualified
from yatzy_cli.club.tournaments.access import find_tournament, load_event
from yatzy_cli.club.tournaments.rounds import Changed, changed, past_the_cut, replan_and_save
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.names import clean_name, name_key, refuse_repeats
from yatzy_cli.core.seating.plans import table_sizes
from yatzy_cli.core.stored import MAX_NUMBER
from yatzy_cli.core.tournament.entry_list import brought_up_to_date
from yatzy_cli.core.tournament.facts import MAX_ENTRANTS, MAX_ROUNDS, Tournament
from yatzy_cli.core.tournament.next_round import refuse_if_ended, way_to_cancel
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.core.tournament.systems import SYSTEMS
from yatzy_cli.exchange.name_list import Listed, read_entry_list
from yatzy_cli.store.games import new_id
from yatzy_cli.store.transaction import Transaction

_LIMITS = {"rounds": (1, MAX_ROUNDS), "final": (0, MAX_NUMBER), "best": (0, MAX_ROUNDS)}


class Format(NamedTuple):
    """None leaves a setting as it is."""

    rounds: int | None = None
    table_size: int | None = None
    final: int | None = None
    best: int | None = None


def refuse_too_many_entrants(entrants: int) -> None:
    if entrants > MAX_ENTRANTS:
        message = _(
            "A tournament takes at most {limit} players, not {count}. Split it in two.",
            limit=MAX_ENTRANTS,
            count=entrants,
        )
        raise YatzyError("too_many_players", message)


def _with_format(tournament: Tournament, wanted: Format) -> Tournament:
    tournament.system.check_settings(rounds=wanted.rounds, final=wanted.final, best=wanted.best)
    for key, (low, high) in _LIMITS.items():
        if (value := getattr(wanted, key)) is not None and not low <= value <= high:
            raise UsageError(
                _("{option} must be a whole number from {low} to {high}.", option=f"--{key}", low=low, high=high)
            )
    tournament = tournament._replace(**{key: value for key, value in wanted._asdict().items() if value is not None})
    if wanted.best and wanted.best > tournament.rounds:
        raise YatzyError(
            "invalid_format",
            _(
                "--best {best} is more than the {rounds} rounds. Give fewer, or 0 for all.",
                best=wanted.best,
                rounds=tournament.rounds,
            ),
        )
    refuse_crowd(max(tournament.table_size, tournament.final))
    if len(tournament.active) < 2:
        raise YatzyError("seated_alone", _("A tournament takes at least two players, so that nobody has to sit alone."))
    table_sizes(len(tournament.active), tournament.table_size)
    tournament.system.check_format(len(tournament.seated))
    return tournament


class Entries(NamedTuple):
    """Where a new tournament's players come from, in the order of their start numbers."""

    names: Sequence[str] = ()
    file: Path | None = None
    encoding: str | None = None
    qualifiers: Sequence[str] = ()  # These are tournaments and leagues.
    top: int | None = None  # This is how many from each.


def _entered(store: Transaction, entries: Entries) -> list[Listed]:
    found = [Listed(0, name) for name in entries.names]
    if entries.file:
        found += read_entry_list(entries.file, store.notices.append, entries.encoding)
    events = {name_key(league.name) for league in store.roster.live_leagues()}
    events |= {name_key(tournament.name) for tournament in store.tournaments.live()}
    for name in (name for name in entries.names if entries.qualifiers and name_key(name) in events):
        if not store.roster.named(name):
            raise UsageError(_("{name} is no player. Put --from before each tournament or league.", name=name))
    for source in entries.qualifiers:
        known = filter(None, (store.roster.named(line.name) for line in found))
        entered = {name_key(store.roster.kept(player).name) for player in known}
        found += [
            Listed(0, best.name, best.club, best.class_) for best in qualified(store, source, entries.top, entered)
        ]
    return found


def names_in(store: Transaction, lines: Sequence[Listed]) -> list[Listed]:
    """Return a line for each player. One that was typed may turn out to be a heading, or several names."""
    return [
        line._replace(name=name)
        for line in lines
        for name in names_meant(store, line.name, may_split=not (line.club or line.number), may_leave_out=True)
    ]


@writing
def create(
    store: Transaction,
    name: str,
    entries: Entries,
    setup: Setup,
    system: str,
    wanted: Format,
    seed: int | None,
) -> TournamentState:
    entered = names_in(store, _entered(store, entries))
    refuse_too_many_entrants(len(entered))
    refuse_taken_name(store, name)
    if system not in SYSTEMS:
        raise UsageError(_("{option} must be {choices}.", option="--system", choices=either(SYSTEMS)))
    players = enrol_together(store, [line.name for line in entered])
    tournament = Tournament(
        id=new_id(16),
        name=clean_name(name),
        rules=setup.rules_in(store),
        date=setup.date or clock.day_of_play(),
        system_name=system,
        rounds=3,
        table_size=4,
        final=4,
        seed=int.from_bytes(os.urandom(3)) if seed is None else seed,
    )
    listed_players = [line.as_entry(player) for player, line in zip(players, entered, strict=True)]
    tournament, _changes = brought_up_to_date(tournament, listed_players, store.roster.identify)
    return replan_and_save(store, _with_format(tournament, wanted))


@writing
def change_format(store: Transaction, name: str, wanted: Format) -> Changed:
    before = find_tournament(store, name)
    refuse_if_ended(before)
    if before.follows_cut(len(before.seated)) or any(seated.final for seated in before.seated):
        raise past_the_cut(before)
    after = _with_format(before, wanted)
    if after.table_size == before.table_size:
        return changed(before, replan_and_save(store, after))
    if before.plan:
        store.notices.append(_("The rounds to come are planned anew, so slips that were printed are out of date."))
    return changed(before, replan_and_save(store, after, earlier=()))._replace(moved=())


@writing
def rename(store: Transaction, old: str, new: str) -> TournamentState:
    tournament = find_tournament(store, old)
    if name_key(new) != name_key(tournament.name):
        refuse_taken_name(store, new)
    return load_event(store, store.tournaments.save(tournament._replace(name=clean_name(new))))


@writing
def finish(store: Transaction, name: str, *, undo: bool) -> TournamentState:
    tournament = find_tournament(store, name)
    event = load_event(store, tournament, whole=True)
    if undo and not tournament.ended:
        raise YatzyError("nothing_to_undo", _("{name} was not ended early.", name=tournament.name))
    if not undo and event.finished:
        raise YatzyError("tournament_finished", _("{name} is finished.", name=tournament.name))
    if not tournament.seated:
        way_out = remedy("To delete it: {command}", command=Command("tournament delete", tournament.name))
        raise YatzyError("round_not_seated", _("No round is seated yet."), way_out)
    if not undo and (out := [game.table.number for game in event.tables_out if game.table]):
        store.notices.append(
            plural(
                "Table {tables} has no result, and counts for nothing until it has.",
                "Tables {tables} have no result, and count for nothing until they have.",
                len(out),
                tables=listed(out),
            )
        )
    return event.with_tournament(store.tournaments.save(tournament._replace(ended=not undo)))


@writing
def delete(store: Transaction, name: str) -> str:
    tournament = find_tournament(store, name)
    if tournament.seated:
        raise YatzyError(
            "round_seated",
            _("{name} has a seated round, so it cannot be deleted.", name=tournament.name),
            way_to_cancel(tournament.name),
        )
    store.tournaments.save(tournament._replace(deleted=True))
    return tournament.name


@writing
def restore(store: Transaction, name: str) -> str:
    """Bring back the latest deleted tournament of that name, and return its name."""
    deleted = [
        tournament
        for tournament in store.tournaments.survey().tournaments
        if tournament.deleted and not tournament.unimported and name_key(tournament.name) == name_key(name)
    ]
    if not deleted:
        raise YatzyError("nothing_to_undo", _("Nothing called “{name}” has been deleted.", name=name[:60]))
    refuse_taken_name(store, name)
    tournament = max(deleted, key=lambda tournament: str(tournament.date))
    entrants = [store.roster.identify(entrant.player) for entrant in tournament.entrants]
    refuse_repeats(entrants)
    return store.tournaments.save(tournament._replace(deleted=False)).name

"""This module makes a tournament, changes its format, and renames, ends, deletes or restores it.

A round is seated once its games have been made. The plan has the tables of the rounds that are still to come.
"""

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
from yatzy_cli.core.tournament.entry_list import apply_entry_list
from yatzy_cli.core.tournament.facts import MAX_ENTRANTS, MAX_ROUNDS, Tournament
from yatzy_cli.core.tournament.next_round import refuse_if_ended, way_to_cancel
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.core.tournament.systems import SYSTEMS
from yatzy_cli.exchange.name_list import ListedEntrant, read_entry_list
from yatzy_cli.store.games import new_id
from yatzy_cli.store.transaction import Transaction

# These are the lowest and the highest value of each setting.
_LIMITS = {"rounds": (1, MAX_ROUNDS), "final": (0, MAX_NUMBER), "best": (0, MAX_ROUNDS)}


class Format(NamedTuple):
    """The settings to give a tournament. None leaves a setting as it is."""

    rounds: int | None = None
    table_size: int | None = None
    final: int | None = None  # This is how many play the final.
    best: int | None = None  # This is how many of a player's rounds count, or 0 for all.


def refuse_too_many_entrants(entrants: int) -> None:
    if entrants > MAX_ENTRANTS:
        message = _(
            "A tournament takes at most {limit} players, not {count}. Split it in two.",
            limit=MAX_ENTRANTS,
            count=entrants,
        )
        raise YatzyError("too_many_players", message)


def _refuse_settings_out_of_range(wanted: Format) -> None:
    for key, (low, high) in _LIMITS.items():
        value = getattr(wanted, key)
        if value is not None and not low <= value <= high:
            raise UsageError(
                _("{option} must be a whole number from {low} to {high}.", option=f"--{key}", low=low, high=high)
            )


def _with_format(tournament: Tournament, wanted: Format) -> Tournament:
    """Return the tournament with these settings. Refuse any that its system or its players do not allow."""
    tournament.system.check_settings(rounds=wanted.rounds, final=wanted.final, best=wanted.best)
    _refuse_settings_out_of_range(wanted)
    settings = {key: value for key, value in wanted._asdict().items() if value is not None}
    tournament = tournament._replace(**settings)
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
    table_sizes(len(tournament.active), tournament.table_size)  # It refuses tables at which someone would sit alone.
    tournament.system.check_format(len(tournament.seated))
    return tournament


class Entries(NamedTuple):
    """Where a new tournament's players come from, in the order of their start numbers."""

    names: Sequence[str] = ()
    file: Path | None = None
    encoding: str | None = None
    qualifiers: Sequence[str] = ()  # These are tournaments and leagues.
    top: int | None = None  # This is how many from each.


def _gather_entries(store: Transaction, entries: Entries) -> list[ListedEntrant]:
    """Return a line for each name that was typed, then those of the file, and then those who have qualified."""
    lines = [ListedEntrant(0, name) for name in entries.names]
    if entries.file:
        lines += read_entry_list(entries.file, store.notices.append, entries.encoding)
    _refuse_events_among_names(store, entries)
    for source in entries.qualifiers:
        entered_keys = _keys_of_known_players(store, lines)
        for best in qualified(store, source, entries.top, entered_keys):
            lines.append(ListedEntrant(0, best.name, best.club, best.class_))
    return lines


def _refuse_events_among_names(store: Transaction, entries: Entries) -> None:
    """Refuse a league or a tournament that was typed as a player, as happens when several follow one --from."""
    event_keys = {name_key(league.name) for league in store.roster.live_leagues()}
    event_keys |= {name_key(tournament.name) for tournament in store.tournaments.live()}
    if not entries.qualifiers:
        return
    for name in entries.names:
        if name_key(name) in event_keys and not store.roster.named(name):
            raise UsageError(_("{name} is no player. Put --from before each tournament or league.", name=name))


def _keys_of_known_players(store: Transaction, lines: Sequence[ListedEntrant]) -> set[str]:
    """Return the key of today's name for each of the club's players that these lines name."""
    keys = set()
    for line in lines:
        if player := store.roster.named(line.name):
            keys.add(name_key(store.roster.kept(player).name))
    return keys


def names_in(store: Transaction, lines: Sequence[ListedEntrant]) -> list[ListedEntrant]:
    """Return a line for each player. If the user says so, an odd name is dropped as a heading, or split in several."""
    players = []
    for line in lines:
        is_name_alone = not (line.club or line.number)
        for name in names_meant(store, line.name, may_split=is_name_alone, may_leave_out=True):
            players.append(line._replace(name=name))
    return players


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
    """Make a tournament and plan its rounds. Without a seed for the seating, one is drawn at random.

    New names are added to the club's players.
    """
    entered = names_in(store, _gather_entries(store, entries))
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
    tournament, _changes = apply_entry_list(tournament, listed_players, store.roster.identify)
    return replan_and_save(store, _with_format(tournament, wanted))


@writing
def change_format(store: Transaction, name: str, wanted: Format) -> Changed:
    """Change the settings, and plan the rounds to come. It is refused once a round for only the best is seated."""
    before = find_tournament(store, name)
    refuse_if_ended(before)
    if before.follows_cut(len(before.seated)) or any(seated.final for seated in before.seated):
        raise past_the_cut(before)
    after = _with_format(before, wanted)
    if after.table_size == before.table_size:
        return changed(before, replan_and_save(store, after))
    if before.plan:
        store.notices.append(_("The rounds to come are planned anew, so slips that were printed are out of date."))
    event = replan_and_save(store, after, earlier=())
    return changed(before, event)._replace(moved=())


@writing
def rename(store: Transaction, old: str, new: str) -> TournamentState:
    tournament = find_tournament(store, old)
    if name_key(new) != name_key(tournament.name):
        refuse_taken_name(store, new)
    saved = store.tournaments.save(tournament._replace(name=clean_name(new)))
    return load_event(store, saved)


@writing
def finish(store: Transaction, name: str, *, undo: bool) -> TournamentState:
    """End the tournament early, or with `undo` let it go on."""
    tournament = find_tournament(store, name)
    event = load_event(store, tournament, whole=True)
    if undo and not tournament.ended:
        raise YatzyError("nothing_to_undo", _("{name} was not ended early.", name=tournament.name))
    if not undo and event.finished:
        raise YatzyError("tournament_finished", _("{name} is finished.", name=tournament.name))
    if not tournament.seated:
        way_out = remedy("To delete it: {command}", command=Command("tournament delete", tournament.name))
        raise YatzyError("round_not_seated", _("No round is seated yet."), way_out)
    if not undo:
        _tell_of_tables_without_results(store, event)
    saved = store.tournaments.save(tournament._replace(ended=not undo))
    return event.with_tournament(saved)


def _tell_of_tables_without_results(store: Transaction, event: TournamentState) -> None:
    if tables := [game.table.number for game in event.tables_out if game.table]:
        store.notices.append(
            plural(
                "Table {tables} has no result, and counts for nothing until it has.",
                "Tables {tables} have no result, and count for nothing until they have.",
                len(tables),
                tables=listed(tables),
            )
        )


@writing
def delete(store: Transaction, name: str) -> str:
    """Mark the tournament as deleted, and return its name. One with a seated round is refused."""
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

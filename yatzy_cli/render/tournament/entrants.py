"""List a tournament's entrants, and gather each one's slip: the paper that tells them their tables.

An `event` is the tournament together with its games.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.documents import Document
from yatzy_cli.core.names import Ref, sort_key
from yatzy_cli.core.tournament.entry_list import ListChanges
from yatzy_cli.core.tournament.facts import Entrant
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.report import Heading, Lines, Report, Table, TableColumn, text_heading
from yatzy_cli.render.text import join_with_dots, without_empty
from yatzy_cli.render.tournament.seating import round_views
from yatzy_cli.render.tournament.status import absence_mark, name_and_format_line


class Slip(NamedTuple):
    number: int
    name: str
    club_and_class: str
    tables: list[tuple[str, int]]  # Each is a round's name, and the number of their table in it.


def _notes(event: TournamentState, entrant: Entrant) -> list[str]:
    """Return whichever holds: that the entrant is out, has a fixed table, or is kept apart from others."""
    player_id = entrant.player.id
    kept_apart = []
    for pair in event.tournament.apart:
        if player_id in pair:
            kept_apart += [event.name(other) for other in pair - {player_id}]
    notes = [absence_mark(entrant), _fixed_table_note(entrant)]
    if kept_apart:
        notes.append(_("apart from {names}", names=listed(sorted(kept_apart))))
    return without_empty(notes)


def _fixed_table_note(entrant: Entrant) -> str:
    return _("always at table {table}", table=entrant.fixed_table) if entrant.fixed_table else ""


def _entrant_text(entrant: Entrant, name: str) -> str:
    """Return the entrant's start number, name, club and class."""
    return join_with_dots(f"{entrant.number}. {name}", entrant.club, entrant.class_)


def entrant_lines(event: TournamentState, names: Sequence[str]) -> Iterator[str]:
    """Yield a line about each of the entrants with these names."""
    by_name = {event.name(entrant.player.id): entrant for entrant in event.tournament.entrants}
    for name in names:
        entrant = by_name[name]
        yield join_with_dots(_entrant_text(entrant, name), *_notes(event, entrant))


def check_in_line(event: TournamentState) -> str:
    active = [entrant for entrant in event.tournament.entrants if entrant.is_active]
    checked_in = sum(entrant.checked_in for entrant in active)
    return _("{done} of {count} have checked in.", done=checked_in, count=len(active))


def entrants_report(event: TournamentState, *, on_paper: bool = False) -> Report:
    """Return the list of entrants, without the columns that are empty.

    On paper it is for the door: by name, with boxes to tick, and silent on who is kept apart.
    """
    entrants = list(event.tournament.entrants)
    not_here = ""
    if on_paper:
        entrants.sort(key=lambda entrant: sort_key(event.name(entrant.player.id)))
        not_here = "☐"
        event = event.with_tournament(event.tournament._replace(apart=frozenset()))
    columns: list[TableColumn] = [
        (Heading(_("No.")), [entrant.number for entrant in entrants]),
        (text_heading(_("Player")), [event.name(entrant.player.id) for entrant in entrants]),
        (text_heading(_("Club")), [entrant.club or "" for entrant in entrants]),
        (text_heading(_("Class")), [entrant.class_ or "" for entrant in entrants]),
        (text_heading(_("Here")), ["✓" if entrant.checked_in else not_here for entrant in entrants]),
        (text_heading(_("Notes")), [", ".join(_notes(event, entrant)) for entrant in entrants]),
    ]
    table = Table.of_columns([(title, values) for title, values in columns if any(values)])
    has_check_ins = any(entrant.checked_in for entrant in entrants)
    notes = [check_in_line(event)] if has_check_ins else []
    title = _("Entrants: {name}", name=event.tournament.name)
    return Report(title, name_and_format_line(event), [table, Lines(notes, "note")], entrants_json(event))


def entrants_json(event: TournamentState) -> Document:
    tournament = event.tournament
    fixed_tables = {
        event.name(entrant.player.id): entrant.fixed_table for entrant in tournament.entrants if entrant.fixed_table
    }
    pairs_apart = [sorted(map(event.name, pair)) for pair in tournament.apart]
    return {
        "name": tournament.name,
        "entrants": [_entrant_json(event, entrant) for entrant in tournament.entrants],
        "fixed_tables": fixed_tables,
        "apart": sorted(pairs_apart),
    }


def _entrant_json(event: TournamentState, entrant: Entrant) -> Document:
    return {
        "number": entrant.number,
        "player": event.name(entrant.player.id),
        "club": entrant.club,
        "class": entrant.class_,
        "checked_in": entrant.checked_in,
        "withdrawn": entrant.withdrawn,
        "disqualified": bool(entrant.disqualified),
    }


def slips(event: TournamentState) -> list[Slip]:
    """Return a slip for each entrant who is still in, with their tables in the seated and the planned rounds."""
    rounds = [(round_name(view.round, view.final), view.tables_by_player()) for view in round_views(event)]
    all_slips = []
    for entrant in event.tournament.entrants:
        if entrant.is_active:
            name = event.name(entrant.player.id)
            tables = [(title, by_player[name].table) for title, by_player in rounds if name in by_player]
            all_slips.append(Slip(entrant.number, name, join_with_dots(entrant.club, entrant.class_), tables))
    return all_slips


def list_change_lines(changes: ListChanges, names: Mapping[Ref, str]) -> list[str]:
    """Return a line for each entrant that a list has changed, under a heading for each kind of change."""

    def in_full(entrant: Entrant) -> str:
        return _entrant_text(entrant, names[entrant.player])

    def with_table(entrant: Entrant) -> str:
        return join_with_dots(in_full(entrant), _fixed_table_note(entrant))

    texts_by_heading = {
        _("Entered:"): [in_full(entrant) for entrant in changes.entered],
        _("Changed:"): [f"{in_full(was)} → {in_full(now)}" for was, now in changes.altered],
        _("Taken off:"): [with_table(entrant) for entrant in changes.taken_off],
        _("Not in the file, but still entered, since play has begun:"): [
            in_full(entrant) for entrant in changes.missing
        ],
        _("Not entered, since no round for everybody is left:"): [entry.player.name for entry in changes.too_late],
    }
    lines = []
    for heading, texts in texts_by_heading.items():
        if texts:
            lines.append(heading)
            lines += [f"  {text}" for text in texts]
    return lines or [_("The entrants are as the file has them.")]


def list_changes_json(changes: ListChanges, names: Mapping[Ref, str]) -> Document:
    return {
        "entered": [names[entrant.player] for entrant in changes.entered],
        "changed": [names[now.player] for _was, now in changes.altered],
        "taken_off": [names[entrant.player] for entrant in changes.taken_off],
        "missing": [names[entrant.player] for entrant in changes.missing],
        "too_late": [entry.player.name for entry in changes.too_late],
    }

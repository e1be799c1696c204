"""The list of entrants, and each one's slip."""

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
from yatzy_cli.render.tournament.seating import round_views
from yatzy_cli.render.tournament.status import absence_mark, format_line


class Slip(NamedTuple):
    number: int
    name: str
    belonging: str  # This is their club and class.
    tables: list[tuple[str, int]]  # It is by the round's name.


def _wishes(event: TournamentState, entrant: Entrant) -> list[str]:
    own = entrant.player.id
    others = sorted(event.name(other) for pair in event.tournament.apart if own in pair for other in pair - {own})
    notes = [
        absence_mark(entrant),
        _("always at table {table}", table=entrant.fixed_table) if entrant.fixed_table else "",
        _("apart from {names}", names=listed(others)) if others else "",
    ]
    return list(filter(None, notes))


def entrant_lines(event: TournamentState, names: Sequence[str]) -> Iterator[str]:
    by_name = {event.name(entrant.player.id): entrant for entrant in event.tournament.entrants}
    for name in names:
        entrant = by_name[name]
        parts = [f"{entrant.number}. {name}", entrant.club, entrant.class_, *_wishes(event, entrant)]
        yield " · ".join(filter(None, parts))


def check_in_line(event: TournamentState) -> str:
    entrants = [entrant for entrant in event.tournament.entrants if entrant.is_active]
    return _(
        "{done} of {count} have checked in.", done=sum(entrant.checked_in for entrant in entrants), count=len(entrants)
    )


def entrants_report(event: TournamentState, *, on_paper: bool = False) -> Report:
    """On paper it is for the door: by name, with boxes to tick, and silent on who is kept apart."""
    entrants = list(event.tournament.entrants)
    if on_paper:
        entrants.sort(key=lambda entrant: sort_key(event.name(entrant.player.id)))
        event = event.with_tournament(event.tournament._replace(apart=frozenset()))
    columns: list[TableColumn] = [
        (Heading(_("No.")), [entrant.number for entrant in entrants]),
        (text_heading(_("Player")), [event.name(entrant.player.id) for entrant in entrants]),
        (text_heading(_("Club")), [entrant.club or "" for entrant in entrants]),
        (text_heading(_("Class")), [entrant.class_ or "" for entrant in entrants]),
        (text_heading(_("Here")), ["✓" if entrant.checked_in else "☐" * on_paper for entrant in entrants]),
        (text_heading(_("Notes")), [", ".join(_wishes(event, entrant)) for entrant in entrants]),
    ]
    table = Table.of_columns([(title, values) for title, values in columns if any(values)])
    notes = Lines([check_in_line(event)] if any(entrant.checked_in for entrant in entrants) else [], "note")
    return Report(
        _("Entrants: {name}", name=event.tournament.name), format_line(event), [table, notes], entrants_json(event)
    )


def entrants_json(event: TournamentState) -> Document:
    def row(entrant: Entrant) -> Document:
        return {
            "number": entrant.number,
            "player": event.name(entrant.player.id),
            "club": entrant.club,
            "class": entrant.class_,
            "checked_in": entrant.checked_in,
            "withdrawn": entrant.withdrawn,
            "disqualified": bool(entrant.disqualified),
        }

    tournament = event.tournament
    return {
        "name": tournament.name,
        "entrants": list(map(row, tournament.entrants)),
        "fixed_tables": {
            event.name(entrant.player.id): entrant.fixed_table for entrant in tournament.entrants if entrant.fixed_table
        },
        "apart": sorted(sorted(map(event.name, pair)) for pair in tournament.apart),
    }


def slips(event: TournamentState) -> list[Slip]:
    rounds = [
        (round_name(view.round, view.final), {name: table.table for table in view.tables for name in table.players})
        for view in round_views(event)
    ]
    named = ((entrant, event.name(entrant.player.id)) for entrant in event.tournament.entrants if entrant.is_active)
    return [
        Slip(
            entrant.number,
            name,
            " · ".join(filter(None, [entrant.club, entrant.class_])),
            [(title, at[name]) for title, at in rounds if name in at],
        )
        for entrant, name in named
    ]


def list_change_lines(changes: ListChanges, names: Mapping[Ref, str]) -> list[str]:
    """Return a line for each entrant that a list has changed, under a heading for each kind of change."""

    def in_full(entrant: Entrant) -> str:
        return " · ".join(filter(None, [f"{entrant.number}. {names[entrant.player]}", entrant.club, entrant.class_]))

    def with_table(entrant: Entrant) -> str:
        table = _("always at table {table}", table=entrant.fixed_table) if entrant.fixed_table else ""
        return " · ".join(filter(None, [in_full(entrant), table]))

    kinds = {
        _("Entered:"): list(map(in_full, changes.entered)),
        _("Changed:"): [f"{in_full(was)} → {in_full(now)}" for was, now in changes.altered],
        _("Taken off:"): list(map(with_table, changes.taken_off)),
        _("Not in the file, but still entered, since play has begun:"): list(map(in_full, changes.missing)),
        _("Not entered, since no round for everybody is left:"): [entry.player.name for entry in changes.too_late],
    }
    lines = [line for heading, own in kinds.items() if own for line in (heading, *(f"  {text}" for text in own))]
    return lines or [_("The entrants are as the file has them.")]


def list_changes_json(changes: ListChanges, names: Mapping[Ref, str]) -> Document:
    return {
        "entered": [names[entrant.player] for entrant in changes.entered],
        "changed": [names[now.player] for _was, now in changes.altered],
        "taken_off": [names[entrant.player] for entrant in changes.taken_off],
        "missing": [names[entrant.player] for entrant in changes.missing],
        "too_late": [entry.player.name for entry in changes.too_late],
    }

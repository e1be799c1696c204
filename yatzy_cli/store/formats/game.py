"""A game as the tables of its file. Reading checks every box against the game's rules."""

import datetime
import re

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.documents import Document, Section
from yatzy_cli.core.game.facts import (
    MAX_PLAYERS,
    SCORE_CHANGES,
    SEAT_CHANGES,
    Box,
    Entry,
    Game,
    Origin,
    TournamentTable,
)
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.rulebook import parse_rules, rules_document
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.store.formats.database import Tables, only_document

MAX_ID = 10**9
_KINDS = (*SCORE_CHANGES, *SEAT_CHANGES, "undo")
_seen_rules: list[tuple[Document, Rules]] = []


def game_tables(game: Game) -> Tables:
    head = {
        "id": game.id,
        "uid": game.uid,
        "date": game.date and game.date.isoformat(),
        "league": game.league and game.league._asdict(),
        "table": game.table and {**game.table._asdict(), "tournament": game.table.tournament._asdict()},
        "origin": game.origin and game.origin._asdict(),
        "deleted": game.deleted,
    }
    return {
        "game": [head],
        "rules": [rules_document(game.rules)],
        "seats": [seat._asdict() for seat in game.seats],
        "entries": [_entry_document(entry) for entry in game.entries],
    }


def _entry_document(entry: Entry) -> Document:
    document: Document = {"kind": entry.kind}
    if entry.box:
        document.update(seat=entry.box.seat, field=entry.box.field, column=entry.box.column, points=entry.points)
    if entry.throws:
        document["throws"] = list(entry.throws)
    if entry.emptied:
        document["emptied"] = entry.emptied._asdict()
    if entry.results:
        document["results"] = [{"seat": seat, "totals": list(totals)} for seat, totals in entry.results]
    if entry.seat is not None:
        document["seat"] = entry.seat
    if entry.at:
        document["at"] = entry.at
    return document


def read_game(tables: Section) -> Game:
    head = only_document(tables, "game")
    rules = read_rules(only_document(tables, "rules").document)
    seats = tuple(map(read_ref, tables.tables("seats")))
    if not seats or len({seat.id for seat in seats}) < len(seats) or len(seats) > 2 * MAX_PLAYERS:
        raise tables.error("seats", _("must list each player once"))
    table = origin = None
    if "table" in head:
        at = head.table("table")
        numbers = at.number("round", 1, MAX_ID), at.number("number", 1, MAX_ID)
        table = TournamentTable(read_ref(at.table("tournament")), *numbers, at.get("final", bool))
    if "origin" in head:
        at = head.table("origin")
        origin = Origin(read_id(at, "fingerprint"), at.get("taken_back", bool))
    return Game(
        head.number("id", 1, MAX_ID),
        read_id(head, "uid"),
        read_date(head),
        rules,
        seats,
        tuple(_read_entry(entry, rules, len(seats)) for entry in tables.tables("entries")),
        read_ref(head.table("league")) if "league" in head else None,
        table,
        origin,
        head.get("deleted", bool),
    )


def read_rules(document: Document) -> Rules:
    """Thousands of games carry the same few rule sets, so each is parsed once."""
    for seen, rules in _seen_rules:
        if seen == document:
            return rules
    _seen_rules.append((document, rules := parse_rules(document)))
    return rules


def read_id(section: Section, key: str = "id") -> str:
    # An id can become a file's name, so nothing else may be in it.
    if not re.fullmatch("[0-9a-f]{1,64}", text := section.get(key, str)):
        raise section.error(key, _("is not an id"))
    return text


def read_ref(section: Section) -> Ref:
    return Ref(read_id(section), section.name("name"))


def read_date(section: Section) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(section.get("date", str)) if "date" in section else None
    except ValueError as error:
        raise section.error("date", _("must be a date, as in 2026-12-24")) from error


def _read_entry(section: Section, rules: Rules, seats: int) -> Entry:
    kind, at = section.choice("kind", _KINDS), section.get("at", str, "")
    if not at.isprintable():
        raise section.error("at", _("must be a date, as in 2026-12-24"))
    if kind in SEAT_CHANGES:
        return Entry(kind, seat=section.number("seat", 0, seats - 1), at=at)
    if kind == "record":
        results = tuple(_read_result(result, rules, seats) for result in section.tables("results"))
        return Entry(kind, results=results, at=at)
    emptied = _read_box(section.table("emptied"), rules, seats) if kind in ("clear", "move") else None
    if kind in ("clear", "undo"):
        return Entry(kind, emptied=emptied, at=at)
    box, points = _read_box(section, rules, seats), section.get("points", int)
    field = rules.fields[rules.index[box.field]]
    if points not in rules.possible(field):
        raise section.error("points", _("No throw scores {points} in {field}.", points=points, field=field.name))
    throws = section.each("throws", str) if "throws" in section else ()
    if any(len(throw) != rules.dice or throw.strip("123456") for throw in throws):
        raise section.error("throws", _("must be throws of {dice} dice", dice=rules.dice))
    if throws and field.score(throws[-1]) != points:
        raise section.error("points", _("is not what the throw scores"))
    return Entry(kind, box, points, throws, emptied, (), None, at)


def _read_box(section: Section, rules: Rules, seats: int) -> Box:
    return Box(
        section.number("seat", 0, seats - 1),
        section.choice("field", rules.index),
        section.number("column", 1, rules.columns),
    )


def _read_result(section: Section, rules: Rules, seats: int) -> tuple[int, tuple[int, ...]]:
    from yatzy_cli.core.game.totals import checked_result  # Most games have no recorded results.

    seat, totals = section.number("seat", 0, seats - 1), section.each("totals", int)
    try:
        return seat, checked_result(rules, _("Seat {seat}", seat=seat), totals)
    except YatzyError as error:
        raise section.error("totals", error.message) from error

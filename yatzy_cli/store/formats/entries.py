"""A game's entries as documents. Reading checks every box against the game's rules."""

from typing import Any

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.documents import Document, Section
from yatzy_cli.core.game.facts import SCORE_CHANGES, SEAT_CHANGES, Box, Entry
from yatzy_cli.core.game.totals import checked_result
from yatzy_cli.core.rules.ruleset import Field, Rules

# An export writes a score as a list of these, which halves the file.
SCORE_KEYS = ("seat", "field", "column", "points", "throws", "at")
_KINDS = (*SCORE_CHANGES, *SEAT_CHANGES, "undo")


def entry_document(entry: Entry) -> Document:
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
    if entry.other_seat is not None:
        document["other_seat"] = entry.other_seat
    if entry.sent_in:
        document["sent_in"] = True
    if entry.request:
        document["request"] = entry.request
    if entry.at:
        document["at"] = entry.at
    return document


class _Points(dict[str, int]):
    """What each throw scores in one field. Anything that is no throw is a KeyError."""

    def __init__(self, field: Field, dice: int) -> None:
        self.field, self.dice = field, dice

    def __missing__(self, throw: str) -> int:
        if type(throw) is not str or len(throw) != self.dice or throw.strip("123456"):
            raise KeyError(throw)
        self[throw] = self.field.score(throw)
        return self[throw]


class _Checked:
    """What has been found right under one rule set, so that the next million entries need only be looked up."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.boxes: dict[tuple[object, ...], Box] = {}
        self.points = {field.id: _Points(field, rules.dice) for field in rules.fields}
        self.without_dice: set[tuple[str, int]] = set()


_checked: dict[int, _Checked] = {}  # by the id of the rules, which it keeps alive


def read_entries(documents: list[Any], rules: Rules, seats: int) -> tuple[Entry, ...]:
    """A score that is like one that has been checked is taken as it is. All else gets the look that names a mistake."""
    known = _checked.get(id(rules)) or _checked.setdefault(id(rules), _Checked(rules))
    boxes, scores, without_dice, make = known.boxes, known.points, known.without_dice, tuple.__new__
    entries = []
    for document in documents:
        try:
            if type(document) is list:
                seat, field, column, points, throws, at = document
                sent_in, request = False, ""
            elif document["kind"] == "score":
                seat, field, column, points = (
                    document["seat"],
                    document["field"],
                    document["column"],
                    document["points"],
                )
                throws, at = document.get("throws"), document.get("at")
                sent_in, request = document.get("sent_in", False), document.get("request", "")
                if type(sent_in) is not bool or type(request) is not str:
                    raise TypeError
            else:
                raise KeyError("kind")
            if throws is None:
                fits, throws = (field, points) in without_dice, ()
            else:
                fits, scored = False, scores[field]
                for throw in throws:
                    fits = scored[throw] == points
            at = "" if at is None else at
            if fits and type(points) is int and seat < seats and at.isprintable():
                box = boxes[seat, field, column]
                entries.append(
                    make(Entry, ("score", box, points, tuple(throws), None, (), None, at, None, sent_in, request))
                )
                continue
        except (KeyError, TypeError, ValueError, AttributeError):
            pass
        if type(document) is list:
            document = dict(zip(SCORE_KEYS, document, strict=False), kind="score")
        section = Section(document, f"entries.{len(entries) + 1}")
        entry = _read_entry(section, rules, seats)
        entries.append(
            entry._replace(sent_in=section.get("sent_in", bool, False), request=section.get("request", str, ""))
        )
        if entry.box:
            boxes[entry.box] = entry.box
            without_dice.add((entry.box.field, entry.points))
    return tuple(entries)


def _read_entry(section: Section, rules: Rules, seats: int) -> Entry:
    kind, at = section.choice("kind", _KINDS), section.get("at", str, "")
    if not at.isprintable():
        raise section.error("at", _("must be a date, as in 2026-12-24"))
    if kind in SEAT_CHANGES:
        other_seat = section.number("other_seat", 0, seats - 1) if kind == "swap" else None
        return Entry(kind, seat=section.number("seat", 0, seats - 1), at=at, other_seat=other_seat)
    if kind == "record":
        results = tuple(_read_result(result, rules, seats) for result in section.tables("results"))
        return Entry(kind, results=results, at=at)
    emptied = _read_box(section.table("emptied"), rules, seats) if kind in ("clear", "move") else None
    if kind in ("clear", "undo"):
        return Entry(kind, emptied=emptied, at=at)
    box, points = _read_box(section, rules, seats), section.get("points", int)
    field = rules.fields[rules.index[box.field]]
    throws = section.each("throws", str) if "throws" in section else ()
    if not throws and points not in rules.possible(field):
        raise section.error("points", _("No throw scores {points} in {field}.", points=points, field=field.name))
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
    seat, totals = section.number("seat", 0, seats - 1), section.each("totals", int)
    try:
        return seat, checked_result(rules, _("Seat {seat}", seat=seat), totals)
    except YatzyError as error:
        raise section.error("totals", error.message) from error

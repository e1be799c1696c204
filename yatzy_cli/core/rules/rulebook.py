"""This module reads and writes rules as a document: a TOML file's content, or the copy that a game keeps.

The groundplay is the upper section, whose fields each count one face. `checkmark` is how many dice of that face are
par. Pips are the sum of the faces that some dice show.
"""

import re
from functools import cache
from typing import cast, get_args

import msgspec

from yatzy_cli.base.i18n import _, either
from yatzy_cli.core.documents import Document, DocumentError, Section
from yatzy_cli.core.names import suggestion
from yatzy_cli.core.rules.bonus import Bonus
from yatzy_cli.core.rules.patterns import FACES, Pattern
from yatzy_cli.core.rules.ruleset import MAX_COLUMNS, YATZY, Field, Rules, field_key
from yatzy_cli.core.rules.variant import USUAL, Joker, Order, Variant

MAX_DICE = 12
MAX_FIELDS = 40
MAX_POINTS = 1000
_RULES_KEYS = ("name", "dice", "columns", "checkmark", "bonus", "bonus_threshold", "saved_throws", "fields", "field")
_PATTERN_KINDS = ("face", "groups", "straight", "run", "all_dice")
_FIELD_KEYS = ("names", "short", *_PATTERN_KINDS, "same_face", "points", "add_pips", "all_pips")


def parse_rules(document: object, known_fields: Document | None = None) -> Rules:
    """Return the rules that a document describes, or raise a DocumentError that names the key at fault.

    `known_fields` has the tables of the built-in fields by their ids, which the document need only list.
    """
    section = Section(document)
    section.refuse_other_keys((*_RULES_KEYS, *Variant._fields))
    dice = section.number("dice", 1, MAX_DICE)
    fields = _read_fields(section, dice, known_fields or {})
    bonus = _read_bonus(section, dice, fields)
    columns = section.number("columns", 1, MAX_COLUMNS)
    variant = _read_variant(section, dice, columns, fields)
    name = section.name("name")
    saved_throws = section.get("saved_throws", bool, default=False)
    return Rules(name, dice, columns, bonus, fields, saved_throws, variant)


def _read_bonus(section: Section, dice: int, fields: list[Field]) -> Bonus:
    sum_of_faces = sum(field.pattern.face for field in fields)
    default_checkmark = None if sum_of_faces else 1  # Rules with a groundplay must give it.
    checkmark = section.number("checkmark", 1, dice, default=default_checkmark)
    points = section.number("bonus", 0, MAX_POINTS)
    par = checkmark * sum_of_faces
    threshold = section.number("bonus_threshold", 1, 100_000, default=max(1, par))
    highest_groundplay = dice * sum_of_faces
    if points and threshold > highest_groundplay:
        problem = _(
            "the bonus cannot be reached, since the groundplay holds at most {most}. Lower it, or set bonus = 0",
            most=highest_groundplay,
        )
        raise section.error("bonus_threshold", problem)
    return Bonus(checkmark, points, threshold)


def _read_variant(section: Section, dice: int, columns: int, fields: list[Field]) -> Variant:
    marks = section.get("marks", bool, default=True)
    order = section.choice("order", get_args(Order), default="free")
    repeat_bonus = section.number("repeat_bonus", 0, MAX_POINTS, default=0)
    joker = section.choice("joker", get_args(Joker), default="none")
    variant = Variant(marks, cast(Order, order), repeat_bonus, cast(Joker, joker))
    has_yatzy = any(field.id == YATZY and field.pattern.groups == (dice,) for field in fields)
    if variant.has_extras and not (columns == 1 and has_yatzy):
        key = "repeat_bonus" if variant.repeat_bonus else "joker"
        raise section.error(key, _("needs columns = 1, and the field yatzy"))
    if variant.joker == "forced" and variant.is_fixed:
        raise section.error("joker", _("cannot be forced in a fixed order. Make it free"))
    return variant


def _read_fields(section: Section, dice: int, built_in: Document) -> list[Field]:
    """Return the fields that the rules list. Each is built in, or has a [field.ID] table, or both."""
    ids = section.each("fields", str)
    if not 1 <= len(ids) <= MAX_FIELDS:
        raise section.error("fields", _("must list from 1 to {limit} fields", limit=MAX_FIELDS))
    described = Section(section.get("field", dict, default={}), "field")
    if unused_ids := described.document.keys() - set(ids):
        raise described.error(min(unused_ids)[:60], _("is not listed in fields. Add it there, or remove it here"))
    fields = []
    for field_id in ids:
        if ids.count(field_id) > 1:
            raise section.error("fields", _("lists {field} twice", field=field_id[:60]))
        if field_id not in built_in and field_id not in described:
            problem = _("{field} is not built in, so it needs a [field.{field}] table.", field=field_id[:60])
            raise section.error("fields", f"{problem} {suggestion(field_id, built_in)}".strip())
        if not re.fullmatch(r"\w{1,40}", field_id) or not field_key(field_id):
            raise described.error(field_id[:60], _("an id has at most 40 letters, digits and underscores"))
        overrides = described.get(field_id, dict, default={})
        table = _merge_field_tables(built_in.get(field_id, {}), overrides)
        field_section = Section(table, described.where(field_id))
        fields.append(_read_field(field_id, field_section, dice))
    _refuse_shared_names(fields)
    return fields


def _merge_field_tables(built_in: Document, overrides: Document) -> Document:
    """Return a built-in field's table with the rules' own keys laid over it.

    A new kind of pattern takes the place of the built-in kind, and names are merged language by language.
    """
    if any(kind in overrides for kind in _PATTERN_KINDS):
        built_in = {key: value for key, value in built_in.items() if key not in _PATTERN_KINDS}
    merged = built_in | overrides
    if isinstance(overrides.get("names"), dict):
        merged["names"] = built_in.get("names", {}) | overrides["names"]
    return merged


def _read_field(field_id: str, section: Section, dice: int) -> Field:
    section.refuse_other_keys(_FIELD_KEYS)
    names_section = Section(section.get("names", dict, default={}), section.where("names"))
    names = {language: names_section.name(language) for language in names_section.document}
    if not names:
        names = {"en": field_id.replace("_", " ").capitalize()}
    short_names = []
    for text in section.each("short", str, default=[]):
        # Each gets a section of its own, to be checked as any other name is.
        short_section = Section({"short": text}, section.path)
        short_names.append(short_section.name("short"))
    return Field(field_id, names, tuple(short_names), _read_pattern(section, dice))


def _read_pattern(section: Section, dice: int) -> Pattern:
    """Return how a field scores. Tables that score alike give equal patterns, however they are written."""
    kinds = [kind for kind in _PATTERN_KINDS if kind in section]
    if len(kinds) != 1:
        raise DocumentError(section.path, _("needs exactly one of {keys}", keys=either(_PATTERN_KINDS)))
    if "face" in section:
        section.refuse_other_keys(("names", "short", "face"))
        return Pattern(face=section.number("face", 1, 6))
    groups = _read_groups(section, dice)
    straight = _read_straight(section)
    same_face = section.get("same_face", bool, default=False) and len(groups) > 1
    points, pips = _read_points(section, straight)
    run = section.number("run", 2, 6) if "run" in section else 0
    all_pips = section.get("all_pips", bool, default=False)
    if run and not points:
        raise section.error("run", _("needs points"))
    if all_pips and not pips:
        raise section.error("all_pips", _("counts no pips here, since the points are fixed"))
    if run:
        all_pips = pips  # A run has no dice of its own, so it counts either all the pips or none.
    elif not 0 < sum(groups) < dice:
        all_pips = False  # It matters only where groups leave some dice over.
    pattern = Pattern(
        groups=groups, straight=straight, same_face=same_face, points=points, pips=pips, run=run, all_pips=all_pips
    )
    if pattern.dice_needed > dice:
        problem = _("needs {needed} dice, and there are only {dice}", needed=pattern.dice_needed, dice=dice)
        raise section.error(kinds[0], problem)
    return pattern


def _read_groups(section: Section, dice: int) -> tuple[int, ...]:
    """Return the sizes of the groups of equal dice that a field asks for, the largest first. It may ask for none."""
    if "all_dice" in section:
        must_be_alike = section.choice("all_dice", ("any", "alike")) == "alike"
        return (dice,) if must_be_alike else ()
    if "groups" not in section:
        return ()
    groups = section.each("groups", int)
    if not 1 <= len(groups) <= 6 or min(groups) < 1:
        raise section.error("groups", _("must list from 1 to 6 sizes of groups, such as [3, 2]"))
    return tuple(sorted(groups, reverse=True))


def _read_straight(section: Section) -> tuple[int, ...]:
    """Return the faces of a field's straight in rising order, or none if it is no straight."""
    if "straight" not in section:
        return ()
    faces = section.each("straight", int)
    different_faces = set(faces) & set(FACES)
    if not faces or len(different_faces) != len(faces):
        raise section.error("straight", _("must list different faces from 1 to 6, such as [1, 2, 3, 4, 5]"))
    return tuple(sorted(faces))


def _read_points(section: Section, straight: tuple[int, ...]) -> tuple[int, bool]:
    """Return a field's fixed points, and whether pips are added to them."""
    points = section.number("points", 0, MAX_POINTS, default=0)
    adds_pips = section.get("add_pips", bool, default=False) or not points
    if straight and adds_pips:
        # A straight's pips are always the same, so every way to write its points is one rule.
        return points + sum(straight), False
    return points, adds_pips


def _refuse_shared_names(fields: list[Field]) -> None:
    """Raise a DocumentError if two fields can be typed in the same way."""
    owners: dict[str, str] = {}
    for field in fields:
        for spelling in field.spellings:
            owner = owners.setdefault(field_key(spelling), field.id)
            if owner != field.id:
                problem = _("“{name}” is also a name of {other}. Give each field its own", name=spelling, other=owner)
                raise DocumentError(f"field.{field.id}", problem)


def rules_document(rules: Rules) -> Document:
    """Return the rules as a document that is complete, so that it means the same whatever a later release builds in."""
    variant = rules.variant._asdict()
    unusual = {key: value for key, value in variant.items() if value != getattr(USUAL, key)}
    return {
        "name": rules.name,
        "dice": rules.dice,
        "columns": rules.columns,
        "checkmark": rules.bonus.checkmark,
        "bonus": rules.bonus.points,
        "bonus_threshold": rules.bonus.threshold,
        "saved_throws": rules.saved_throws,
        **unusual,
        "fields": [field.id for field in rules.fields],
        "field": {field.id: _field_document(field, rules.dice) for field in rules.fields},
    }


def _field_document(field: Field, dice: int) -> Document:
    return {"names": dict(field.names), "short": list(field.short), **_pattern_document(field.pattern, dice)}


def _pattern_document(pattern: Pattern, dice: int) -> Document:
    """Return the keys of a field's table that say how it scores."""
    if pattern.face:
        return {"face": pattern.face}
    document: Document
    if pattern.straight:
        document = {"straight": list(pattern.straight)}
    elif pattern.run:
        document = {"run": pattern.run}
    elif not pattern.groups:
        document = {"all_dice": "any"}
    elif pattern.groups == (dice,):
        document = {"all_dice": "alike"}
    else:
        document = {"groups": list(pattern.groups)}
    if len(pattern.groups) > 1:
        document["same_face"] = pattern.same_face
    if pattern.points:
        document["points"] = pattern.points
        document["add_pips"] = pattern.pips
    if pattern.all_pips:
        document["all_pips"] = True
    return document


def stored_rules(document: object) -> Rules:
    """Return the rules in a stored document.

    Thousands of games carry the same few rule sets, so each is parsed once, and is then the same object.
    """
    return _parse_json(msgspec.json.encode(document))


@cache
def _parse_json(document: bytes) -> Rules:
    return parse_rules(msgspec.json.decode(document))

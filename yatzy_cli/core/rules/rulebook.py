"""Rules as a document: a TOML file's content, or the copy that a game keeps."""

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
from yatzy_cli.core.rules.variant import USUAL, Joker, Variant

MAX_DICE = 12
MAX_FIELDS = 40
MAX_POINTS = 1000
_RULES_KEYS = ("name", "dice", "columns", "checkmark", "bonus", "bonus_threshold", "saved_throws", "fields", "field")
_KINDS = ("face", "groups", "straight", "run", "all_dice")
_FIELD_KEYS = ("names", "short", *_KINDS, "same_face", "points", "add_pips", "all_pips")


def parse_rules(document: object, known_fields: Document | None = None) -> Rules:
    section = Section(document)
    section.only((*_RULES_KEYS, *Variant._fields))
    dice = section.number("dice", 1, MAX_DICE)
    fields = _fields(section, dice, known_fields or {})
    faces = sum(field.pattern.face for field in fields)
    checkmark = section.number("checkmark", 1, dice, default=None if faces else 1)
    points = section.number("bonus", 0, MAX_POINTS)
    threshold = section.number("bonus_threshold", 1, 100_000, default=max(1, checkmark * faces))
    if points and threshold > dice * faces:
        problem = _(
            "the bonus cannot be reached, since the groundplay holds at most {most}. Lower it, or set bonus = 0",
            most=dice * faces,
        )
        raise section.error("bonus_threshold", problem)
    columns = section.number("columns", 1, MAX_COLUMNS)
    bonus = Bonus(checkmark, points, threshold)
    variant = _variant(section, dice, columns, fields)
    return Rules(section.name("name"), dice, columns, bonus, fields, section.get("saved_throws", bool, False), variant)


def _variant(section: Section, dice: int, columns: int, fields: list[Field]) -> Variant:
    variant = Variant(
        section.get("marks", bool, True),
        "fixed" if section.choice("order", ("free", "fixed"), "free") == "fixed" else "free",
        section.number("repeat_bonus", 0, MAX_POINTS, default=0),
        cast(Joker, section.choice("joker", get_args(Joker), "none")),
    )
    has_yatzy = any(field.id == YATZY and field.pattern.groups == (dice,) for field in fields)
    if variant.has_extras and not (columns == 1 and has_yatzy):
        key = "repeat_bonus" if variant.repeat_bonus else "joker"
        raise section.error(key, _("needs columns = 1, and the field yatzy"))
    if variant.joker == "forced" and variant.is_fixed:
        raise section.error("joker", _("cannot be forced in a fixed order. Make it free"))
    return variant


def _fields(section: Section, dice: int, known: Document) -> list[Field]:
    ids = section.each("fields", str)
    if not 1 <= len(ids) <= MAX_FIELDS:
        raise section.error("fields", _("must list from 1 to {limit} fields", limit=MAX_FIELDS))
    described = Section(section.get("field", dict, {}), "field")
    for unused in sorted(described.document.keys() - set(ids)):
        raise described.error(unused[:60], _("is not listed in fields. Add it there, or remove it here"))
    fields = []
    for field_id in ids:
        if ids.count(field_id) > 1:
            raise section.error("fields", _("lists {field} twice", field=field_id[:60]))
        if field_id not in known and field_id not in described:
            problem = _("{field} is not built in, so it needs a [field.{field}] table.", field=field_id[:60])
            raise section.error("fields", f"{problem} {suggestion(field_id, known)}".strip())
        if not re.fullmatch(r"\w{1,40}", field_id) or not field_key(field_id):
            raise described.error(field_id[:60], _("an id has at most 40 letters, digits and underscores"))
        own = described.get(field_id, dict, {})
        inherited = known.get(field_id, {})
        if any(kind in own for kind in _KINDS):
            inherited = {key: value for key, value in inherited.items() if key not in _KINDS}
        if isinstance(own.get("names"), dict):
            own = {**own, "names": {**inherited.get("names", {}), **own["names"]}}
        fields.append(_field(field_id, Section({**inherited, **own}, described.where(field_id)), dice))
    _refuse_shared_names(fields)
    return fields


def _field(field_id: str, section: Section, dice: int) -> Field:
    section.only(_FIELD_KEYS)
    given = Section(section.get("names", dict, {}), section.where("names"))
    names = {code: given.name(code) for code in given.document} or {"en": field_id.replace("_", " ").capitalize()}
    short = tuple(Section({"short": text}, section.path).name("short") for text in section.each("short", str, []))
    return Field(field_id, names, short, _pattern(section, dice))


def _pattern(section: Section, dice: int) -> Pattern:
    kinds = [kind for kind in _KINDS if kind in section]
    if len(kinds) != 1:
        raise DocumentError(section.path, _("needs exactly one of {keys}", keys=either(_KINDS)))
    if "face" in section:
        section.only(("names", "short", "face"))
        return Pattern(face=section.number("face", 1, 6))
    groups = tuple(sorted(section.each("groups", int, []), reverse=True))
    straight = tuple(sorted(section.each("straight", int, [])))
    if "groups" in section and not (1 <= len(groups) <= 6 and min(groups) >= 1):
        raise section.error("groups", _("must list from 1 to 6 sizes of groups, such as [3, 2]"))
    if "straight" in section and not (straight and len(set(straight) & set(FACES)) == len(straight)):
        raise section.error("straight", _("must list different faces from 1 to 6, such as [1, 2, 3, 4, 5]"))
    if "all_dice" in section and section.choice("all_dice", ("any", "alike")) == "alike":
        groups = (dice,)
    same_face = section.get("same_face", bool, False) and len(groups) > 1
    points = section.number("points", 0, MAX_POINTS, default=0)
    pips = section.get("add_pips", bool, False) or not points
    if straight:  # A straight's pips are always the same, so every way to write its points is one rule.
        points = points + sum(straight) * pips
        pips = False
    run = section.number("run", 2, 6) if "run" in section else 0
    all_pips = section.get("all_pips", bool, False)
    if run and not points:
        raise section.error("run", _("needs points"))
    if pips and (run or all_pips):
        all_pips = True  # A run has no dice of its own.
    elif all_pips:
        raise section.error("all_pips", _("counts no pips here, since the points are fixed"))
    is_partial = bool(run) or 0 < sum(groups) < dice
    pattern = Pattern(0, groups, straight, same_face, points, pips, run, all_pips and is_partial)
    if pattern.dice_needed > dice:
        problem = _("needs {needed} dice, and there are only {dice}", needed=pattern.dice_needed, dice=dice)
        raise section.error(kinds[0], problem)
    return pattern


def _refuse_shared_names(fields: list[Field]) -> None:
    owners: dict[str, str] = {}
    for field in fields:
        for spelling in field.spellings:
            owner = owners.setdefault(field_key(spelling), field.id)
            if owner != field.id:
                problem = _("“{name}” is also a name of {other}. Give each field its own", name=spelling, other=owner)
                raise DocumentError(f"field.{field.id}", problem)


def rules_document(rules: Rules) -> Document:
    """Return the rules as a document that is complete, so that it means the same whatever a later release builds in."""
    return {
        "name": rules.name,
        "dice": rules.dice,
        "columns": rules.columns,
        "checkmark": rules.bonus.checkmark,
        "bonus": rules.bonus.points,
        "bonus_threshold": rules.bonus.threshold,
        "saved_throws": rules.saved_throws,
        **{key: value for key, value in rules.variant._asdict().items() if value != getattr(USUAL, key)},
        "fields": [field.id for field in rules.fields],
        "field": {
            field.id: {"names": dict(field.names), "short": list(field.short), **_scoring(field.pattern, rules.dice)}
            for field in rules.fields
        },
    }


def _scoring(pattern: Pattern, dice: int) -> Document:
    if pattern.face:
        return {"face": pattern.face}
    scoring: Document
    if pattern.straight:
        scoring = {"straight": list(pattern.straight)}
    elif pattern.run:
        scoring = {"run": pattern.run}
    elif pattern.groups in ((), (dice,)):
        scoring = {"all_dice": "alike" if pattern.groups else "any"}
    else:
        scoring = {"groups": list(pattern.groups)}
    if len(pattern.groups) > 1:
        scoring["same_face"] = pattern.same_face
    if pattern.points:
        scoring |= {"points": pattern.points, "add_pips": pattern.pips}
    return scoring | ({"all_pips": True} if pattern.all_pips else {})


def stored_rules(document: object) -> Rules:
    """Thousands of games carry the same few rule sets, so each is parsed once, and is then the same object."""
    return _parsed(msgspec.json.encode(document))


@cache
def _parsed(document: bytes) -> Rules:
    return parse_rules(msgspec.json.decode(document))

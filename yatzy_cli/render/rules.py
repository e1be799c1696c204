"""Explain a rule set for people, for scripts, and as a file to start a house's own from.

The "groundplay" is the upper section. A score there is written as a "mark": ✓ for the usual number of dice (its "par"),
and else the points over or under. A "field" is a row of the sheet, and its "pattern" is the dice that it asks for.
"""

import json

from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.notation.values import box_text, mark
from yatzy_cli.core.rules.patterns import FACES
from yatzy_cli.core.rules.rulebook import rules_document
from yatzy_cli.core.rules.ruleset import Field, Rules
from yatzy_cli.render.report import Heading, Lines, Report, Table, text_heading
from yatzy_cli.render.text import without_empty

_SPARE_FACES = (1, 3, 2, 4, 5, 6)  # An example's other dice are taken in this order.


def built_in_titles() -> dict[str, str]:
    return {
        "standard": _("Three columns (standard)"),
        "classic": _("One column (classic)"),
        "six-dice": _("Six dice, three columns (six-dice)"),
        "maxi": _("Maxi Yatzy (maxi)"),
        "american": _("Yahtzee (american)"),
        "forced": _("From the top down (forced)"),
    }


def other_name(field: Field) -> str:
    """Return the field's name in a second language (Danish, for English), or "" if that is missing or the same."""
    # Translators: the code of the language whose names for the fields are shown beside this one's.
    name = field.names.get(_("da"), "")
    return "" if name == field.name else name


def how_it_scores(rules: Rules, field: Field) -> str:
    """Return what the field needs and what it pays, as in "3+2 alike: their sum"."""
    pattern = field.pattern
    if pattern.face:
        return _("the dice showing {face}", face=pattern.face)
    if pattern.straight:
        needs = "-".join(map(str, pattern.straight))
    elif pattern.run:
        needs = _("{count} in a row", count=pattern.run)
    elif pattern.groups:
        needs = _("{groups} alike", groups="+".join(map(str, pattern.groups)))
    else:
        needs = _("any dice")
    if not pattern.pips:
        return f"{needs}: {pattern.points}"
    pips = _("all the dice") if pattern.all_pips else _("their sum")
    if pattern.points:
        return f"{needs}: {pattern.points} + {pips}"
    return f"{needs}: {pips}"


def _example_throw(rules: Rules, field: Field) -> tuple[int, ...]:
    """Return a whole throw that scores in the field: the dice that fit, and then some of other faces."""
    fitting = _fitting_dice(rules, field)
    spare_faces = [face for face in _SPARE_FACES if face not in fitting] or [1]
    spare_dice = [spare_faces[die % len(spare_faces)] for die in range(rules.dice - len(fitting))]
    return (*fitting, *spare_dice)


def _fitting_dice(rules: Rules, field: Field) -> tuple[int, ...]:
    """Return the highest dice that the field asks for, or in the groundplay those of a checkmark."""
    pattern = field.pattern
    if pattern.face:
        return (pattern.face,) * rules.bonus.checkmark
    if pattern.straight:
        return pattern.straight
    if pattern.run:
        return FACES[6 - pattern.run :]
    dice: tuple[int, ...] = ()
    for position, size in enumerate(pattern.groups):
        face = 6 - position
        dice += (face,) * size
    return dice


def _has_marks(rules: Rules) -> bool:
    return bool(rules.groundplay) and rules.variant.marks


def _groundplay_notes(rules: Rules) -> list[str]:
    """Return a line that explains −4, ✓ and +4, and one about the bonus, each only if the rules have that."""
    lines = []
    if _has_marks(rules):
        field = _example_field(rules)
        face = field.pattern.face
        lines.append(
            _(
                "Groundplay: ✓ is {count} of a kind. In {field}, one fewer is written {under} and one more {over}.",
                count=rules.bonus.checkmark,
                field=field.name,
                under=mark(-face),
                over=mark(face),
            )
        )
    if rules.bonus.points:
        lines.append(_bonus_note(rules))
    return lines


def _bonus_note(rules: Rules) -> str:
    if not _has_marks(rules):
        return _(
            "With {threshold} or more in the upper boxes, the bonus is {bonus}.",
            threshold=rules.bonus.threshold,
            bonus=rules.bonus.points,
        )
    par = sum(rules.par(field) for field in rules.groundplay)
    needed = rules.bonus.threshold - par
    balance = mark(needed) if needed else "0"
    return _(
        "The balance is the marks' sum. At {balance} or better ({threshold} points) the bonus is {bonus}.",
        balance=balance,
        threshold=rules.bonus.threshold,
        bonus=rules.bonus.points,
    )


def paper_key(rules: Rules) -> list[str]:
    """Return at most two lines to go under a sheet.

    The first has one field's every mark, or else the variant's chief note. The last is about dice that fit nowhere.
    """
    strike = _("Dice that do not fit a lower box strike it: write 0.")
    if rules.variant.joker != "none":
        return [_variant_notes(rules)[-1], f"{_joker_note()} {strike}"]
    if not _has_marks(rules):
        notes = _variant_notes(rules)
        return [notes[-1], strike] if notes else [strike]
    field = _example_field(rules)
    counts = range(min(rules.dice, 6) + 1)
    marks = [f"{count} = {box_text(rules, field, count * field.pattern.face)}" for count in counts]
    introduction = _("Marks in {field}, by how many you throw:", field=field.name)
    return [introduction + "   " + ",   ".join(marks), strike]


def _joker_note() -> str:
    return _("A joker gets a box's fixed points, such as a straight's.")


def _variant_notes(rules: Rules) -> list[str]:
    """Return a sentence for each departure from the usual play. What matters most at the table comes last."""
    variant = rules.variant
    notes = []
    if variant.has_extras:
        notes.append(_("An extra Yatzy is one that is thrown when the Yatzy box is filled."))
    if variant.repeat_bonus:
        notes.append(_("Each earns {points}, unless that box is struck.", points=variant.repeat_bonus))
    if variant.joker == "forced":
        notes.append(_joker_note())
        notes.append(_("An extra Yatzy must go in its number's upper box. If that is filled, it is a joker below."))
    elif variant.joker == "free":
        notes.append(_joker_note())
        notes.append(_("An extra Yatzy is a joker if its number's upper box is filled."))
    if variant.is_fixed:
        notes.append(_("The boxes are filled from the top down."))
    return notes


def _example_field(rules: Rules) -> Field:
    """Return the field that marks are explained by: the fours, or else the last of the groundplay."""
    for field in rules.groundplay:
        if field.pattern.face == 4:
            return field
    return rules.groundplay[-1]


def rules_report(rules: Rules) -> Report:
    title = _("Rules: {rules}", rules=rules.summary)
    return Report(title, _turn_text(rules), [_fields_table(rules), Lines(_notes(rules))], _rules_json(rules))


def _turn_text(rules: Rules) -> str:
    """Say how a turn is played."""
    throwing = _("A turn is up to three throws. Before each new throw, keep any dice you like.")
    saving = _("Throws that you do not use are saved for later turns.") if rules.saved_throws else ""
    filling = plural(
        "Then fill an empty box. Dice that do not fit it score 0.",
        "Then fill an empty box in any of your {count} columns. Dice that do not fit it score 0.",
        rules.columns,
    )
    return " ".join(without_empty([throwing, saving, filling]))


def _fields_table(rules: Rules) -> Table:
    headings = [
        text_heading(_("Field")),
        text_heading(_("Also called")),
        text_heading(_("Short")),
        text_heading(_("Scores")),
        Heading(_("Example")),
    ]
    rows = []
    for field in rules.fields:
        dice = _example_throw(rules, field)
        digits = "".join(map(str, dice))
        example = f"{digits} = {field.score(dice):>2}"
        rows.append((field.name, other_name(field), " ".join(field.short), how_it_scores(rules, field), example))
    return Table(headings, rows)


def _notes(rules: Rules) -> list[str]:
    """Return the lines under the table of fields."""
    notes = _groundplay_notes(rules)
    if _has_marks(rules):
        notes.append(_("The marks are only notation: totals count the points."))
    notes += _variant_notes(rules)
    for field in rules.lower:
        if field.pattern.same_face:
            notes.append(_("In {field}, the groups may show the same face.", field=field.name))
    if rules.columns > 1:
        notes.append(_("There are two prizes: the highest total, and the highest single column."))
    notes.append(_("Equal scores share the place."))
    return notes


def _rules_json(rules: Rules) -> Document:
    """Return the keys of a rules file, but with the fields as a list, each with its id and an example."""
    document = rules_document(rules)
    descriptions = document.pop("field")
    fields = []
    for field in rules.fields:
        dice = _example_throw(rules, field)
        example = {"dice": dice, "points": field.score(dice)}
        fields.append({"id": field.id, **descriptions[field.id], "example": example})
    return {**document, **rules.variant._asdict(), "fields": fields}


def _toml_value(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_toml_key(key)} = {_toml_value(item)}" for key, item in value.items())
        return "{ " + pairs + " }"
    return json.dumps(value, ensure_ascii=False)  # JSON's strings, numbers, booleans and lists are TOML's too.


def _toml_key(key: str) -> str:
    """Return the key, in quotes unless it is a plain word."""
    return key if key.isascii() and key.isidentifier() else _toml_value(key)


def rules_toml(rules: Rules) -> str:
    """Return the text of a rules file with these rules, and with comments that say how to change them."""
    document: Document = {**rules_document(rules), **rules.variant._asdict(), "name": _("house")}
    lines = ["# " + _("Edit this file, and play by it with: yatzy new-game Anna Bo --rules FILE"), ""]
    for key, comment in _comments_by_key().items():
        lines.append(f"# {comment}")
        if key == "fields":
            lines.append("fields = [")
            lines += [f"    {_toml_value(field)}," for field in document[key]]
            lines.append("]")
        else:
            lines.append(f"{key} = {_toml_value(document[key])}")
    lines.append("")
    lines += [f"# {line}" for line in _guide_to_fields()]
    for field, description in document["field"].items():
        lines += ["", f"[field.{_toml_key(field)}]"]
        lines += [f"{key} = {_toml_value(value)}" for key, value in description.items()]
    return "\n".join(lines) + "\n"


def _comments_by_key() -> dict[str, str]:
    """Return the comment above each key of a rules file, in the order that they are written."""
    return {
        "name": _("A label. Rules that score alike are the same rules, whatever their names."),
        "dice": _("From 1 to 12."),
        "columns": _("From 1 to 9."),
        "checkmark": _("How many of a face are written as a checkmark in the groundplay."),
        "bonus": _("The points that a column's groundplay can earn; 0 for no bonus."),
        "bonus_threshold": _("The groundplay points that earn the bonus."),
        "saved_throws": _("Whether unused throws are saved, so that a turn can have more than three."),
        "marks": _("Whether the groundplay is written as marks, or else as points."),
        "order": _('"free", or "fixed" to fill the boxes from the top down.'),
        "repeat_bonus": _("The points for each extra Yatzy; 0 for none. It takes one column."),
        "joker": _('"none", "free" or "forced": how an extra Yatzy fits boxes with fixed points.'),
        "fields": _("The fields, from the top of the sheet. Each is described below."),
    }


def _guide_to_fields() -> list[str]:
    return [
        _("A field asks for exactly one of these:"),
        "  face = 4                    " + _("the dice showing that face (groundplay)"),
        "  groups = [3, 2]             " + _("groups of alike dice"),
        "  straight = [1, 2, 3, 4, 5]  " + _("one of each of these faces"),
        "  run = 4                     " + _("any so many faces in a row; it needs points"),
        '  all_dice = "alike"          ' + _('all the dice alike; or "any", as in Chance'),
        _("It scores the pips of the dice that fit, unless it has:"),
        "  points = 50                 " + _("fixed points instead"),
        "  add_pips = true             " + _("the pips on top of the fixed points"),
        "  all_pips = true             " + _("the pips of all the dice"),
        _("With same_face = true, four alike are two pairs and five alike a full house."),
    ]

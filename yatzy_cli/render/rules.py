"""A rule set explained for people, for scripts, and as a file to start a house's own from."""

import json

from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.notation.values import mark, written
from yatzy_cli.core.rules.patterns import FACES
from yatzy_cli.core.rules.rulebook import rules_document
from yatzy_cli.core.rules.ruleset import Field, Rules
from yatzy_cli.render.report import Heading, Lines, Report, Table, text_heading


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
    # Translators: the code of the language whose names for the fields are shown beside this one's.
    name = field.names.get(_("da"), "")
    return "" if name == field.name else name


def how_it_scores(rules: Rules, field: Field) -> str:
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
    pips = _("all the dice") if pattern.all_pips else _("their sum")
    pays = f"{pattern.points} + {pips}" if pattern.points else pips
    return f"{needs}: {pays if pattern.pips else pattern.points}"


def example(rules: Rules, field: Field) -> tuple[int, ...]:
    pattern = field.pattern
    if pattern.face:
        fit = (pattern.face,) * rules.bonus.checkmark
    else:
        fit = (
            pattern.straight
            or FACES[6 - pattern.run :]
            or tuple(6 - at for at, size in enumerate(pattern.groups) for _die in range(size))
        )
    spare = [face for face in (1, 3, 2, 4, 5, 6) if face not in fit] or [1]
    return (*fit, *(spare[die % len(spare)] for die in range(rules.dice - len(fit))))


def mark_key(rules: Rules) -> list[str]:
    """Return two lines that explain −4, ✓ and +4."""
    if not (rules.groundplay and rules.variant.marks):
        bonus = _(
            "With {threshold} or more in the upper boxes, the bonus is {bonus}.",
            threshold=rules.bonus.threshold,
            bonus=rules.bonus.points,
        )
        return [bonus] if rules.bonus.points else []
    field = _example_field(rules)
    face = field.pattern.face
    count = rules.bonus.checkmark
    lines = [
        _(
            "Groundplay: ✓ is {count} of a kind. In {field}, one fewer is written {under} and one more {over}.",
            count=count,
            field=field.name,
            under=mark(-face),
            over=mark(face),
        )
    ]
    if rules.bonus.points:
        needed = rules.bonus.threshold - sum(map(rules.par, rules.groundplay))
        lines.append(
            _(
                "The balance is the marks' sum. At {balance} or better ({threshold} points) the bonus is {bonus}.",
                balance=mark(needed) if needed else 0,
                threshold=rules.bonus.threshold,
                bonus=rules.bonus.points,
            )
        )
    return lines


def paper_key(rules: Rules) -> list[str]:
    """Return two lines under a sheet: one field's every mark, and what to do with dice that fit nowhere."""
    strike = _("Dice that do not fit a lower box strike it: write 0.")
    if rules.variant.joker != "none":
        return [variant_notes(rules)[-1], f"{_joker_scores()} {strike}"]
    if not (rules.groundplay and rules.variant.marks):
        return [*variant_notes(rules)[-1:], strike]
    field = _example_field(rules)
    marks = (
        f"{count} = {written(rules, field, count * field.pattern.face)}" for count in range(min(rules.dice, 6) + 1)
    )
    return [_("Marks in {field}, by how many you throw:", field=field.name) + "   " + ",   ".join(marks), strike]


def _joker_scores() -> str:
    return _("A joker gets a box's fixed points, such as a straight's.")


def variant_notes(rules: Rules) -> list[str]:
    """What matters most at the table comes last."""
    variant = rules.variant
    jokers = {
        "forced": _("An extra Yatzy must go in its number's upper box. If that is filled, it is a joker below."),
        "free": _("An extra Yatzy is a joker if its number's upper box is filled."),
    }
    notes = [
        variant.has_extras and _("An extra Yatzy is one that is thrown when the Yatzy box is filled."),
        variant.repeat_bonus and _("Each earns {points}, unless that box is struck.", points=variant.repeat_bonus),
        variant.joker in jokers and _joker_scores(),
        jokers.get(variant.joker),
        variant.is_fixed and _("The boxes are filled from the top down."),
    ]
    return [note for note in notes if isinstance(note, str)]


def _example_field(rules: Rules) -> Field:
    return next((field for field in rules.groundplay if field.pattern.face == 4), rules.groundplay[-1])


def rules_report(rules: Rules) -> Report:
    rows = [
        (
            field.name,
            other_name(field),
            " ".join(field.short),
            how_it_scores(rules, field),
            "".join(map(str, dice := example(rules, field))) + f" = {field.score(dice):>2}",
        )
        for field in rules.fields
    ]
    headings = [
        text_heading(_("Field")),
        text_heading(_("Also called")),
        text_heading(_("Short")),
        text_heading(_("Scores")),
        Heading(_("Example")),
    ]
    turn = [
        _("A turn is up to three throws. Before each new throw, keep any dice you like."),
        _("Throws that you do not use are saved for later turns.") if rules.saved_throws else "",
        plural(
            "Then fill an empty box. Dice that do not fit it score 0.",
            "Then fill an empty box in any of your {count} columns. Dice that do not fit it score 0.",
            rules.columns,
        ),
    ]
    notes = [
        *mark_key(rules),
        _("The marks are only notation: totals count the points.") if rules.groundplay and rules.variant.marks else "",
        *variant_notes(rules),
        *(
            _("In {field}, the groups may show the same face.", field=f.name)
            for f in rules.lower
            if f.pattern.same_face
        ),
        _("There are two prizes: the highest total, and the highest single column.") if rules.columns > 1 else "",
        _("Equal scores share the place."),
    ]
    title = _("Rules: {rules}", rules=rules.summary)
    return Report(title, " ".join(filter(None, turn)), [Table(headings, rows), Lines(notes)], _rules_json(rules))


def _rules_json(rules: Rules) -> Document:
    document = rules_document(rules)
    described = document.pop("field")
    fields = [
        {
            "id": field.id,
            **described[field.id],
            "example": {"dice": (dice := example(rules, field)), "points": field.score(dice)},
        }
        for field in rules.fields
    ]
    return {**document, **rules.variant._asdict(), "fields": fields}


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_toml(item)}" for key, item in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)  # JSON's strings, numbers, booleans and lists are TOML's too.


def _key(key: str) -> str:
    return key if key.isascii() and key.isidentifier() else _toml(key)


def rules_toml(rules: Rules) -> str:
    document: Document = {**rules_document(rules), **rules.variant._asdict(), "name": _("house")}
    comments = {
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
    lines = ["# " + _("Edit this file, and play by it with: yatzy new-game Anna Bo --rules FILE"), ""]
    for key, comment in comments.items():
        value = _toml(document[key])
        if key == "fields":
            value = "[\n" + "".join(f"    {_toml(field)},\n" for field in document[key]) + "]"
        lines += [f"# {comment}", f"{key} = {value}"]
    guide = [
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
    lines += ["", *(f"# {line}" for line in guide)]
    for field, described in document["field"].items():
        lines += ["", f"[field.{_key(field)}]", *(f"{key} = {_toml(value)}" for key, value in described.items())]
    return "\n".join(lines) + "\n"

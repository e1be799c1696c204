"""This module reads and writes the VALUE of an entry: dice, throws, points, a groundplay mark or a strike.

The groundplay is the upper section. A mark is a box's distance from par there, such as −4, ✓ or +4. To strike a box is
to write 0 in it. A throw is its dice, as in 66655, and a turn's throws have slashes between them.
"""

import re
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, either
from yatzy_cli.core.game.entries import dice_of
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.rules.patterns import Dice
from yatzy_cli.core.rules.ruleset import Field, Rules

CHECKMARKS = ("ok", "v", "✓", "✔", "√")
STRIKES = ("-", "x", "×")
MINUS_SIGNS = str.maketrans("−–—", "---")
THROWS = 3


class Value(NamedTuple):
    points: int
    throws: tuple[str, ...] = ()
    unsigned: bool = False  # It is typed as a bare number, which may have been meant as a mark.

    @property
    def dice(self) -> Dice | None:
        """Return the dice of the last throw, or None if no dice were typed."""
        return dice_of(self.throws[-1]) if self.throws else None


def mark(distance: int) -> str:
    """Return the mark for a groundplay box that is so many points from par."""
    return f"{distance:+}".replace("-", "−") if distance else "✓"


def box_text(rules: Rules, field: Field, points: int) -> str:
    """Return a box's points as they stand on the sheet: as a mark, a number, or × for a strike."""
    is_groundplay = bool(field.pattern.face)
    if is_groundplay and rules.variant.marks:
        return mark(points - rules.par(field))
    if is_groundplay or points:
        return str(points)
    return "×"


def unmistakable(rules: Rules, value: Value) -> str:
    """Return a value typed so that dice cannot be points, nor points dice, even with two or three dice.

    Dice get commas. Points get a 0 in front if they have as many digits as there are dice.
    """
    if value.throws:
        return "/".join(_with_commas(throw) for throw in value.throws)
    digits = str(value.points)
    if len(digits) == rules.dice:
        return digits.zfill(rules.dice + 1)
    return digits


def _with_commas(throw: str) -> str:
    return f"{throw}," if len(throw) == 1 else ",".join(throw)


def looks_like_value(text: str) -> bool:
    """Tell whether the text has the form of a value, whether or not any field could take it."""
    text = text.lower().translate(MINUS_SIGNS)
    return text in CHECKMARKS + STRIKES or bool(re.fullmatch(r"[-+]? ?[0-9][0-9 ,/]*", text))


def parse_throw(rules: Rules, text: str) -> str:
    """Return a throw as its digits alone, as in "66655". Refuse a text that is not a whole throw."""
    digits = re.sub(r"[\s,]", "", text)
    if not re.fullmatch("[0-9]*", digits):
        example = ("66655" * 3)[: rules.dice]
        raise YatzyError("invalid_dice", _("“{text}” is not dice. Type them as {dice}.", text=text[:40], dice=example))
    rules.checked_dice(dice_of(digits))
    return digits


def parse_throws(rules: Rules, text: str) -> tuple[str, ...]:
    """Return the throws in a text such as 12355/55566. Refuse more than a turn can have."""
    throws = tuple(parse_throw(rules, throw) for throw in text.split("/"))
    if len(throws) > THROWS and not rules.saved_throws:
        message = _("That is {count} throws, and a turn has at most three. Leave one out.", count=len(throws))
        raise YatzyError("too_many_throws", message)
    return throws


def value_readings(card: Scorecard, field: Field, text: str) -> list[Value]:
    """Return what the text can mean in a field of the card, or raise a YatzyError if it means nothing.

    Only with very few dice can it mean more than one thing.
    """
    rules = card.rules
    text = text.lower().translate(MINUS_SIGNS)
    if not looks_like_value(text):
        raise YatzyError(
            "invalid_value",
            _("“{text}” is not a value.", text=text[:40]),
            _("Give the dice (66655), the points (28), a groundplay mark (-4, ok, +4), or 0 to strike the box."),
        )
    if text in STRIKES:
        return [Value(0)]
    if text in CHECKMARKS or text[0] in "+-":
        return [Value(_marked_points(rules, field, text))]
    could_be_points = text.isdigit() and len(text) <= 4
    could_be_dice = len(text) == rules.dice and set(text) <= set("123456")
    if could_be_points and int(text) in rules.possible(field):
        as_points = Value(int(text), unsigned=True)
        if could_be_dice:
            return [_value_of_throws(card, field, text), as_points]
        return [as_points]
    if could_be_points and len(text) < 4 and not could_be_dice:
        # So short a number was meant as points, so it is refused as points that the field cannot have.
        rules.checked_points(field, int(text))
    return [_value_of_throws(card, field, text)]


def _value_of_throws(card: Scorecard, field: Field, text: str) -> Value:
    throws = parse_throws(card.rules, text)
    return Value(card.worth(field, throws[-1]), throws)


def _marked_points(rules: Rules, field: Field, text: str) -> int:
    """Return the points that a mark stands for in the field. Refuse one that the field cannot have."""
    if not field.pattern.face:
        message = _(
            "{text} is a mark, and marks belong in the groundplay. Give {field} as dice or points.",
            text=text[:20],
            field=field.name,
        )
        raise YatzyError("mark_outside_groundplay", message)
    par = rules.par(field)
    if text in CHECKMARKS:
        return par
    possible = rules.possible(field)
    distance = text.replace(" ", "")
    if re.fullmatch("[-+][0-9]{1,4}", distance) and par + int(distance) in possible:
        return par + int(distance)
    marks = either(mark(points - par) for points in sorted(possible))
    message = _("{field} cannot be {text}. Its marks are {marks}.", field=field.name, text=text[:20], marks=marks)
    raise YatzyError("impossible_mark", message)


def is_dice_word(word: str, rules: Rules) -> bool:
    """Tell whether the word is dice written as one word, as 66655 is. Such dice can come before their box."""
    digits = word.split("/")[0].replace(",", "")
    return looks_like_value(word) and digits.isdigit() and len(digits) >= min(4, rules.dice)

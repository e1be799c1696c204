"""The VALUE of an entry: dice, throws, points, a groundplay mark or a strike."""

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
        return dice_of(self.throws[-1]) if self.throws else None


def mark(distance: int) -> str:
    return f"{distance:+}".replace("-", "−") if distance else "✓"


def written(rules: Rules, field: Field, points: int) -> str:
    """Return a box as it stands on the sheet."""
    if field.pattern.face:
        return mark(points - rules.par(field)) if rules.variant.marks else str(points)
    return str(points) if points else "×"


def unmistakable(rules: Rules, value: Value) -> str:
    """Return a value typed so that dice cannot be points, nor points dice, even with two or three dice."""
    if value.throws:
        return "/".join(f"{throw}," if len(throw) == 1 else ",".join(throw) for throw in value.throws)
    return str(value.points).zfill(rules.dice + 1 if len(str(value.points)) == rules.dice else 0)


def looks_like_value(text: str) -> bool:
    text = text.lower().translate(MINUS_SIGNS)
    return text in CHECKMARKS + STRIKES or bool(re.fullmatch(r"[-+]? ?[0-9][0-9 ,/]*", text))


def parse_throw(rules: Rules, text: str) -> str:
    digits = re.sub(r"[\s,]", "", text)
    if not re.fullmatch("[0-9]*", digits):
        example = ("66655" * 3)[: rules.dice]
        raise YatzyError("invalid_dice", _("“{text}” is not dice. Type them as {dice}.", text=text[:40], dice=example))
    rules.checked_dice(dice_of(digits))
    return digits


def parse_throws(rules: Rules, text: str) -> tuple[str, ...]:
    throws = tuple(parse_throw(rules, throw) for throw in text.split("/"))
    if len(throws) > THROWS and not rules.saved_throws:
        message = _("That is {count} throws, and a turn has at most three. Leave one out.", count=len(throws))
        raise YatzyError("too_many_throws", message)
    return throws


def value_readings(card: Scorecard, field: Field, text: str) -> list[Value]:
    """Return what the text can mean in a field. Only with very few dice is that more than one thing."""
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
    if could_be_points and int(text) in rules.possible(field):
        as_dice = len(text) == rules.dice and set(text) <= set("123456")
        return [*([_thrown(card, field, text)] if as_dice else []), Value(int(text), unsigned=True)]
    if could_be_points and len(text) < 4 and not (len(text) == rules.dice and set(text) <= set("123456")):
        rules.checked_points(field, int(text))
    return [_thrown(card, field, text)]


def _thrown(card: Scorecard, field: Field, text: str) -> Value:
    throws = parse_throws(card.rules, text)
    return Value(card.worth(field, throws[-1]), throws)


def _marked_points(rules: Rules, field: Field, text: str) -> int:
    if not field.pattern.face:
        message = _(
            "{text} is a mark, and marks belong in the groundplay. Give {field} as dice or points.",
            text=text[:20],
            field=field.name,
        )
        raise YatzyError("mark_outside_groundplay", message)
    if text in CHECKMARKS:
        return rules.par(field)
    number = text.replace(" ", "")
    if re.fullmatch("[-+][0-9]{1,4}", number) and rules.par(field) + int(number) in rules.possible(field):
        return rules.par(field) + int(number)
    marks = either(mark(points - rules.par(field)) for points in sorted(rules.possible(field)))
    message = _("{field} cannot be {text}. Its marks are {marks}.", field=field.name, text=text[:20], marks=marks)
    raise YatzyError("impossible_mark", message)


def is_dice_word(word: str, rules: Rules) -> bool:
    """Tell whether the word is dice written as one, which can come before their box."""
    digits = word.split("/")[0].replace(",", "")
    return looks_like_value(word) and digits.isdigit() and len(digits) >= min(4, rules.dice)

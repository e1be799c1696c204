"""This module reads scores as spreadsheets and people write them.

A *strike* is a dash or the like, for a box that was given up for 0 points.
The *groundplay* is the card's upper section. A *mark* there, such as +4, is the points over or under the field's par.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.values import CHECKMARKS, MINUS_SIGNS, STRIKES
from yatzy_cli.core.rules.ruleset import Field, Rules
from yatzy_cli.exchange.grid import UNSAVED
from yatzy_cli.exchange.words import meaning_of


@lru_cache(maxsize=4096)
def whole_number(text: str) -> int | None:
    """Return the whole number in 743, 743.0, 743,00, 7.43E+02, 1.012 or 1 012, and None for anything else."""
    if text.isdigit() and text.isascii() and len(text) < 10:
        return int(text)
    text = name_key(text).translate(MINUS_SIGNS)
    has_exponent = re.fullmatch(r"-?[0-9]([.,][0-9]{1,20})?e[-+]?0{0,2}[0-8]", text)
    if has_exponent:
        value = float(text.replace(",", "."))
        text = f"{value:.12g}"
    if with_thousands := re.fullmatch(r"([0-9])[., ']([0-9]{3})([.,]0+)?", text):
        return int(with_thousands[1] + with_thousands[2])
    if plain := re.fullmatch(r"([-+]? ?[0-9]{1,9})([.,]0+)?", text):
        return int(plain[1].replace(" ", ""))
    return None


def summands(text: str) -> list[str]:
    """Return the parts of a text such as 251+230+262. Any other text is its own only part."""
    if re.fullmatch(r"[0-9 ]+(\+[0-9 ]+)+", text):
        return [part.strip() for part in text.split("+")]
    return [text]


def is_strike(text: str) -> bool:
    return text.lower().translate(MINUS_SIGNS) in (*STRIKES, "--", "/", "÷")


def is_value(text: str) -> bool:
    """Tell whether a box could hold the text: a whole number, a strike, a tick, or a formula with no saved value."""
    return whole_number(text) is not None or is_strike(text) or text.lower() in CHECKMARKS or text == UNSAVED


def is_absence(text: str) -> bool:
    """Tell whether a text in place of a total says that the player was not there."""
    return not text or is_strike(text) or bool(meaning_of("absences", text))


@lru_cache(maxsize=4096)
def amount(text: str) -> float:
    """Return the number in the text, also in an average or in 251+230+262. It is 0 for what is no number."""
    whole = sum(whole_number(part) or 0 for part in summands(text))
    if not whole and re.fullmatch(r"[0-9]+[.,][0-9]+", text):
        return float(text.replace(",", "."))
    return whole


def is_annotated(text: str) -> bool:
    """Tell whether the text is like "240 (Y)" or "240*". Such a score is refused, and not passed over as a note."""
    return bool(re.fullmatch(r"\W{0,3}[1-9][0-9]{1,3}(?![0-9])\D{1,20}", text))


def is_sum_or_mean(
    texts: Sequence[str], parts: Iterable[Sequence[str]], fewest_sums: int = 2, fewest_means: int = 3
) -> bool:
    """Tell whether each text is the sum, or each the mean, of its parts, and too often for it to be chance.

    It takes `fewest_sums` sums of several scores, or `fewest_means` means of unequal scores. If a text has decimals,
    one such mean is enough.
    """
    are_sums = True
    are_means = True
    with_several_scores = 0
    with_unequal_scores = 0
    has_decimals = False
    for text, part_texts in zip(texts, parts, strict=True):
        value = amount(text)
        scores = list(filter(None, map(amount, part_texts)))
        total = sum(scores)
        mean = total / max(1, len(scores))
        are_sums = are_sums and value == total
        are_means = are_means and abs(value - mean) <= 0.5
        if not (are_sums or are_means):
            return False
        if len(set(scores)) > 1:  # Equal scores are their own mean.
            with_unequal_scores += 1
        if len(scores) > 1:
            with_several_scores += 1
        has_decimals = has_decimals or value != int(value)
    if are_sums:
        return with_several_scores >= fewest_sums
    if has_decimals:
        return with_unequal_scores >= 1
    return with_unequal_scores >= fewest_means


def required_number(text: str) -> int:
    """Return the whole number in the text, and refuse a text that is none."""
    if text == UNSAVED:
        raise YatzyError(
            "unsaved_formula",
            _("This formula has no saved value. Open the file in a spreadsheet program, and save it."),
        )
    number = whole_number(text)
    if number is None:
        raise YatzyError("invalid_value", _("“{text}” is not a whole number.", text=text[:40]))
    return number


def box_points(rules: Rules, field: Field, text: str, *, as_marks: bool | None = None) -> int:
    """Return the points that the text gives a box, and refuse those that the field cannot have.

    `as_marks` says whether the groundplay is written as marks or as points. If it is None, a groundplay box is a mark
    if it has a sign or is a tick, as at the prompt.
    """
    if is_strike(text):
        return 0
    is_groundplay = field.pattern.face != 0
    if is_groundplay and as_marks is not False:
        is_tick = text.lower() in CHECKMARKS
        if is_tick or as_marks or text.translate(MINUS_SIGNS)[:1] in "+-":
            mark = 0 if is_tick else required_number(text)
            points = rules.par(field) + mark
            if points not in rules.possible(field):
                raise YatzyError(
                    "impossible_mark", _("{text} is not a possible mark in {field}.", text=text, field=field.name)
                )
            return points
    if is_groundplay and text.startswith("+"):
        raise YatzyError("impossible_points", _("{text} is a mark, not points.", text=text))
    return rules.checked_points(field, required_number(text))


def repeat_points(rules: Rules, text: str) -> int:
    """Return the bonus for extra Yatzys, which is written as points, or as a tick for each."""
    if re.fullmatch("[✓✔√][✓✔√ ]*", text):
        ticks = len(text.replace(" ", ""))
        return rules.variant.repeat_bonus * ticks
    if not text or is_strike(text):
        return 0
    return required_number(text)
